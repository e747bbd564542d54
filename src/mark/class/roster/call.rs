//! The roll call: whose each paper is, who is absent, and who holds another's code.

use std::collections::{BTreeMap, BTreeSet};

use super::{Roster, Words};
use crate::mark::class::person::person_in;
use crate::mark::class::student::Seat;
use crate::mark::class::{Flag, Owner, Student};
use crate::mark::doubt::Ownership;
use crate::mark::read::atom::among;

/// What people call a file that is not named after anyone.
const ANY_FILE: &str = "devoir sujet variant sheet answer answers reponse reponses examen exam test controle \
    document doc fichier file scan img image photo print printed imprime participant submission rendu travail \
    homework td tp ia ai recherche search ma mon my de sans titre untitled";

impl Roster {
    /// `signature` is the name on the sheet, and `codes` those that the paper bears.
    pub(in crate::mark::class) fn seat(
        &self,
        owner: &Owner,
        signature: Option<&str>,
        codes: &[&str],
    ) -> Seat {
        let has_code = |index: &usize| {
            self.entries[*index]
                .code
                .as_deref()
                .is_some_and(|code| codes.contains(&code))
        };
        let mut found = self.find(owner);
        if found.is_empty() {
            found = signature.map_or(Vec::new(), |name| self.find(&Owner::named(name)));
            if found.is_empty() {
                // A latecomer may have written their own name on the sheet of someone absent.
                let may_sign = |&index: &usize| {
                    signature.is_none_or(|name| self.entries[index].could_be(&Owner::named(name)))
                };
                found = (0..self.entries.len())
                    .filter(has_code)
                    .filter(may_sign)
                    .collect();
            }
            // A sheet says who it was given to, not who hands it in: a name on the file comes first.
            let mut named = Words::of(&person_in(&owner.name));
            let is_label = |word: &String| {
                word.contains(char::is_numeric) && word.contains(char::is_alphabetic)
            };
            named
                .0
                .retain(|word| !is_label(word) && !among(word, ANY_FILE));
            let is_nameless = !named
                .0
                .iter()
                .any(|word| word.contains(char::is_alphabetic));
            found.retain(|&index| {
                let listed = &self.entries[index].words;
                is_nameless || listed.holds(&named) || (listed.0.len() > 1 && named.holds(listed))
            });
        }
        if found.len() > 1 && found.iter().filter(|index| has_code(index)).count() == 1 {
            found.retain(has_code);
        }
        match found[..] {
            [] => Seat::None,
            [only] => Seat::Entry(only),
            _ => Seat::Namesakes(found),
        }
    }

    /// Whether the name on a sheet is another student's, or has nothing of the one who sits at `seat`.
    pub(in crate::mark::class) fn belies(&self, seat: &Seat, signature: &str) -> bool {
        let (Seat::Entry(index), signer) = (seat, Owner::named(signature)) else {
            return false;
        };
        match &self.find(&signer)[..] {
            // With a colon, it is the next label of a line that was left blank.
            [] => !signature.contains(':') && !self.entries[*index].could_be(&signer),
            signers => !signers.contains(index),
        }
    }

    /// The student to whom one of `codes` was given, if it is not the one who sits at `seat`.
    pub(in crate::mark::class) fn other_holder(
        &self,
        seat: &Seat,
        codes: &[&str],
    ) -> Option<Ownership> {
        let own = match seat {
            Seat::None => &[][..],
            Seat::Entry(index) => std::slice::from_ref(index),
            Seat::Namesakes(indices) => indices,
        };
        let is_own = |code: &str| {
            own.iter()
                .any(|&index| self.entries[index].code.as_deref() == Some(code))
        };
        self.entries.iter().find_map(|entry| {
            let code = entry
                .code
                .as_deref()
                .filter(|code| codes.contains(code) && !is_own(code))?;
            Some(Ownership::OtherCode {
                code: code.to_owned(),
                holder: entry.owner.label(),
            })
        })
    }
}

/// Gives each paper its student's name and flags, and returns the entries that no paper is for.
pub(in crate::mark::class) fn call(roster: &Roster, students: &mut [Student]) -> Vec<usize> {
    let mut present = BTreeSet::new();
    let mut accounts: BTreeMap<usize, BTreeSet<String>> = BTreeMap::new();
    for student in students.iter() {
        if let (Seat::Entry(index), Some(id)) = (&student.seat, &student.owner.id) {
            accounts.entry(*index).or_default().insert(id.clone());
        }
    }
    for student in students {
        match student.seat.clone() {
            Seat::None => student.flags.insert(0, Flag::NotOnRoster),
            Seat::Namesakes(indices) => {
                let names = indices
                    .iter()
                    .map(|&index| roster.entries[index].owner.label());
                student.doubt(&Ownership::Namesakes(names.collect()));
                present.extend(indices);
            }
            Seat::Entry(index) => {
                present.insert(index);
                let entry = &roster.entries[index];
                let is_shared = accounts.get(&index).is_some_and(|ids| ids.len() > 1);
                student.listed_id.clone_from(&entry.owner.id);
                if student.owner.id.is_none() {
                    student.owner = entry.owner.clone();
                } else if is_shared && student.owner.id != entry.owner.id {
                    student.doubt(&Ownership::SharedEntry(entry.owner.label()));
                }
            }
        }
    }
    (0..roster.entries.len())
        .filter(|index| !present.contains(index))
        .collect()
}

/// Where each student could have had a variant of their own, two with the same have likely shared a file.
pub(in crate::mark::class) fn flag_shared_codes(students: &mut [Student], variants: usize) {
    if students
        .iter()
        .filter(|student| !student.flags.contains(&Flag::Absent))
        .count()
        > variants
    {
        return;
    }
    let mut holders: BTreeMap<String, Vec<(usize, String)>> = BTreeMap::new();
    for (index, student) in students.iter().enumerate() {
        if let Some(code) = &student.code {
            holders
                .entry(code.clone())
                .or_default()
                .push((index, student.owner.label()));
        }
    }
    for (code, group) in holders {
        for (index, _) in &group {
            if let Some((_, other)) = group.iter().find(|(other, _)| other != index) {
                students[*index].flags.push(Flag::SharedCode);
                students[*index].doubt(&Ownership::SharedCode {
                    code: code.clone(),
                    other: other.clone(),
                });
            }
        }
    }
}
