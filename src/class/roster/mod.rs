//! The class list: who is expected, and which variant each was given.

mod call;
mod file;
mod identify;
mod name;

use std::collections::BTreeSet;

pub(super) use self::call::{call, flag_shared_codes};
pub use self::identify::Seat;
pub(super) use self::name::Name;
use super::Owner;

#[derive(Clone, Debug)]
pub struct RosterEntry {
    pub owner: Owner,
    /// That of the student's variant.
    pub code: Option<String>,
    /// In the roster's file.
    pub line: usize,
    name: Name,
}

#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub entries: Vec<RosterEntry>,
}

impl RosterEntry {
    pub fn new(owner: Owner, code: Option<String>, line: usize) -> Self {
        Self {
            name: Name::of(&owner.name),
            owner,
            code,
            line,
        }
    }
}

impl Roster {
    pub fn has_codes(&self) -> bool {
        self.entries.iter().any(|entry| entry.code.is_some())
    }

    /// A column of codes in an office's list may mean something else.
    pub fn with_codes_among<'a>(mut self, codes: impl IntoIterator<Item = &'a String>) -> Self {
        let codes: BTreeSet<_> = codes.into_iter().collect();
        for entry in &mut self.entries {
            entry.code.take_if(|code| !codes.contains(code));
        }
        self
    }

    /// Gives each student the code that they have in the roster of the exam, whose other students stay.
    pub fn with_codes_of(self, given: &Self) -> Self {
        let seats: Vec<_> = self
            .entries
            .iter()
            .map(|entry| given.find(&entry.owner))
            .collect();
        let (mut entries, mut taken) = (Vec::new(), BTreeSet::new());
        for (mut entry, seat) in self.entries.into_iter().zip(&seats) {
            entry.code = None;
            match *seat {
                Seat::Sure(index) if seats.iter().filter(|&other| other == seat).count() == 1 => {
                    let known = &given.entries[index];
                    taken.insert(index);
                    entry.code.clone_from(&known.code);
                    entry.owner.office_id = entry.owner.office_id.or(known.owner.office_id.clone());
                }
                // Namesakes keep the entries that have their codes.
                Seat::Uncertain(ref namesakes)
                    if namesakes.len() > 1 && given.entries[namesakes[0]].name == entry.name =>
                {
                    continue;
                }
                _ => {}
            }
            entries.push(entry);
        }
        let others = given
            .entries
            .iter()
            .enumerate()
            .filter(|(index, _)| !taken.contains(index));
        entries.extend(others.map(|(_, entry)| entry.clone()));
        Self { entries }
    }

    /// The roster of an exam with these codes. A student who has one of them keeps it, and the others take what is left.
    ///
    /// Fails with an entry whose code is taken or unknown, if the other codes are this exam's.
    pub fn deal(self, codes: &[Option<String>]) -> Result<Self, Box<RosterEntry>> {
        let place = |entry: &RosterEntry| {
            codes
                .iter()
                .position(|code| code.is_some() && *code == entry.code)
        };
        let is_this_exams = self.entries.iter().any(|entry| place(entry).is_some());
        let (mut owners, mut waiting) = (vec![None; codes.len()], Vec::new());
        for entry in self.entries {
            match place(&entry) {
                Some(place) if owners[place].is_none() => owners[place] = Some(entry.owner),
                _ if is_this_exams && entry.code.is_some() => return Err(Box::new(entry)),
                _ => waiting.push(entry.owner),
            }
        }
        let mut waiting = waiting.into_iter();
        let entry = |(owner, code): (Option<Owner>, &Option<String>)| {
            RosterEntry::new(
                owner.or_else(|| waiting.next()).unwrap_or_default(),
                code.clone(),
                0,
            )
        };
        Ok(Self {
            entries: owners.into_iter().zip(codes).map(entry).collect(),
        })
    }
}
