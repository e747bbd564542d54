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

    /// Those who were given this code.
    pub fn holders<'a>(&'a self, code: &Option<String>) -> Vec<&'a Owner> {
        let entries = self.entries.iter().filter(|entry| entry.code == *code);
        entries.map(|entry| &entry.owner).collect()
    }

    /// A column of codes in an office's list may mean something else.
    pub fn with_codes_among<'a>(mut self, codes: impl IntoIterator<Item = &'a String>) -> Self {
        let codes: BTreeSet<_> = codes.into_iter().collect();
        for entry in &mut self.entries {
            entry.code.take_if(|code| !codes.contains(code));
        }
        self
    }

    /// Gives each student the code that they have in the roster of the exam,
    /// whose other students stay.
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

    /// The roster of an exam with these codes, in its own order,
    /// and then the codes that are nobody's.
    /// A student who has one of them keeps it, and the others take the least used in turn.
    ///
    /// Fails with an entry whose code is unknown, or is taken though there are enough,
    /// if the other codes are this exam's.
    pub fn deal(mut self, codes: &[Option<String>]) -> Result<Self, Box<RosterEntry>> {
        let place = |entry: &RosterEntry| {
            codes
                .iter()
                .position(|code| code.is_some() && *code == entry.code)
        };
        let is_this_exams = self.entries.iter().any(|entry| place(entry).is_some());
        let are_shared = self.entries.len() > codes.len();
        let mut holders = vec![0; codes.len()];
        for entry in &mut self.entries {
            match place(entry) {
                Some(place) if holders[place] == 0 || are_shared => holders[place] += 1,
                _ if is_this_exams && entry.code.is_some() => return Err(Box::new(entry.clone())),
                _ => entry.code = None,
            }
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.code.is_none()) {
            if let Some(place) = (0..codes.len()).min_by_key(|&place| holders[place]) {
                holders[place] += 1;
                entry.code.clone_from(&codes[place]);
            }
        }
        let spare = codes.iter().zip(holders).filter(|&(_, count)| count == 0);
        self.entries
            .extend(spare.map(|(code, _)| RosterEntry::new(Owner::default(), code.clone(), 0)));
        Ok(self)
    }
}
