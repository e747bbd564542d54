//! What shows across a class: the common mistakes, and identical wrong answers.

use std::collections::BTreeMap;

use super::Student;
use crate::judge::scheme::Scheme;
use crate::judge::{Mistake, Verdict};

/// Each mistake with the number of students whose main cause it is, the commonest first.
pub fn frequencies(students: &[Student], scheme: &Scheme) -> Vec<(Mistake, usize)> {
    let mut counts = BTreeMap::new();
    for mistake in students.iter().filter_map(|own| own.main_cause(scheme)) {
        *counts.entry(mistake).or_insert(0) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// The groups of students who gave the same wrong answer, each with the index of its question.
pub fn identical(students: &[Student]) -> Vec<(usize, Vec<&Student>)> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for student in students {
        for (question, answer) in student.answers.iter().enumerate() {
            let mark = &answer.mark;
            // Two programs with the same fault are not copies of each other.
            if mark.verdict == Verdict::Wrong && answer.findings_stand() && mark.program.is_none() {
                let spots: Vec<_> = mark
                    .findings
                    .iter()
                    .map(|found| (found.turn, found.place))
                    .collect();
                groups
                    .entry((question, spots, mark.fingerprint))
                    .or_default()
                    .push(student);
            }
        }
    }
    // The members of a group have one paper.
    let shared = groups
        .into_iter()
        .filter(|(_, group)| group.iter().any(|student| student.place != group[0].place));
    shared
        .map(|((question, ..), group)| (question, group))
        .collect()
}
