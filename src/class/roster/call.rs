//! The roll call: who is present, who is absent, and who holds another's code.

use std::collections::BTreeMap;

use super::{Roster, Seat};
use crate::answer::doubt::Ownership;
use crate::class::{Flag, Student, namesakes};

/// The most students that a doubt names.
const MOST_NAMED: usize = 5;

impl Roster {
    /// The student to whom one of `codes` was given, if it is none of the entries in `own`.
    pub(in crate::class) fn other_holder(
        &self,
        own: &[usize],
        codes: &[&str],
    ) -> Option<Ownership> {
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

/// Gives each paper its student's name and flags.
/// Returns the entries that no paper is surely for, each with its flag.
pub(in crate::class) fn call(roster: &Roster, students: &mut [Student]) -> Vec<(usize, Flag)> {
    let mut flags = vec![Flag::Absent; roster.entries.len()];
    let mut papers: BTreeMap<usize, Vec<&mut Student>> = BTreeMap::new();
    for student in students {
        match student.seat.clone() {
            Seat::None => student.flags.insert(0, Flag::NotOnRoster),
            Seat::Sure(index) => papers.entry(index).or_default().push(student),
            Seat::Uncertain(indices) => {
                indices
                    .iter()
                    .for_each(|&index| flags[index] = Flag::Uncertain);
                let names = indices
                    .iter()
                    .take(MOST_NAMED)
                    .map(|&index| roster.entries[index].owner.label());
                student.flags.insert(0, Flag::Uncertain);
                student.doubt(&Ownership::Uncertain(names.collect()));
            }
        }
    }
    for (&index, papers) in &mut papers {
        let listed = &roster.entries[index].owner;
        let accounts: Vec<_> = papers
            .iter()
            .filter_map(|paper| paper.owner.account.clone())
            .collect();
        for paper in papers.iter_mut() {
            let Some(account) = &paper.owner.account else {
                paper.owner = listed.clone();
                continue;
            };
            if accounts.iter().any(|other| other.contradicts(account)) {
                paper.flags.insert(0, Flag::Uncertain);
                paper.doubt(&Ownership::SharedEntry(listed.label()));
            } else {
                paper.owner.office_id.clone_from(&listed.office_id);
            }
        }
        // A file that came by another way than the platform.
        if !accounts.is_empty() && accounts.len() < papers.len() {
            namesakes::doubt_differences(papers);
        }
    }
    flags
        .into_iter()
        .enumerate()
        .filter(|(index, _)| !papers.contains_key(index))
        .collect()
}

/// Where each student could have had a variant of their own,
/// two with the same have likely shared a file.
pub(in crate::class) fn flag_shared_codes(students: &mut [Student], variants: usize) {
    let with_paper = students.iter().filter(|student| !student.has_no_paper());
    if with_paper.count() > variants {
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
            if let Some((_, other)) = group
                .iter()
                .find(|(other, _)| students[*other].place != students[*index].place)
            {
                students[*index].flags.push(Flag::SharedCode);
                students[*index].doubt(&Ownership::SharedCode {
                    code: code.clone(),
                    other: other.clone(),
                });
            }
        }
    }
}
