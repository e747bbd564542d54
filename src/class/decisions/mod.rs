//! The teacher's own marks, which replace the tool's and settle its doubts.

mod columns;
mod errors;
mod names;
mod sheet;

use std::collections::BTreeMap;

use super::roster::{Roster, RosterEntry};
use super::{OfficeId, Owner, Student, TeacherMark};
use crate::base::diagnostic::{Diagnostic, listing};
use crate::base::keyword::{Keyword, canonical};
use crate::base::message::Message;
use crate::base::name::{self, excerpt};
use crate::engine::rules::Algorithm;
use crate::judge::questions::label_words;
use crate::judge::scheme::{Question, Scheme};
pub use errors::MarksError;
use names::Directory;
use sheet::DecisionRow;

/// Two scores this close differ only by the rounding of a division.
const SAME_SCORE: f64 = 1e-9;

/// What a row gives a mark to: a question, or else the whole paper.
type MarkedPart = Option<usize>;

/// What a paper is out of.
#[derive(Clone, Copy)]
pub struct Scales {
    /// That of the gradebook.
    pub asked: f64,
    /// What it would be with no `--out-of`.
    pub own: f64,
    /// The teacher may well have marked out of either.
    pub is_in_doubt: bool,
}

/// Reads a marks file into `students`, and returns notes on what it left unread.
/// A mark is in its question's points.
/// `others` are known to exist, but have no paper: a row that may mean one of them is refused.
pub fn apply(
    bytes: &[u8],
    students: &mut [Student],
    others: &[Owner],
    subjects: &[&str],
    scheme: &Scheme,
    scales: Scales,
) -> Result<Vec<Diagnostic>, MarksError> {
    let directory = Directory::new(students, others);
    let (rows, mut notes) = sheet::rows(bytes, subjects, scheme, scales)?;
    let mut miscoded = Vec::new();
    let mut given = BTreeMap::new();
    let mut decided = Vec::new();
    for row in &rows {
        let at_line = |error| MarksError {
            line: Some(row.line),
            error,
        };
        let meant = directory.find(&row.student, &row.id).map_err(at_line)?;
        miscoded.extend(other_code(row, &meant, students));
        let target = target(&row.question, subjects, scheme).map_err(at_line)?;
        let score = row_score(row, target, scales, scheme).map_err(at_line)?;
        if let Some(score) = score {
            // A paper of one question is that question.
            let question = target.filter(|_| subjects.len() != 1);
            let (line, earlier) = *given
                .entry((meant.clone(), question))
                .or_insert((row.line, score));
            if (earlier - score).abs() > SAME_SCORE {
                return Err(at_line(errors::second_mark(
                    line,
                    students[meant[0]].owner.label(),
                )));
            }
        }
        decided.push((meant, target, score, row));
    }
    // A member's own mark comes after that of the group.
    decided.sort_by_key(|(meant, ..)| meant.len() == 1);
    for (meant, target, score, row) in decided {
        for index in meant {
            if subjects.len() == 1 && score.is_some() {
                students[index].decision.score = None;
                students[index].answers[0].decision.score = None;
            }
            students[index].decide(target, |decision| record(decision, score, row));
        }
    }
    students.iter_mut().for_each(Student::sit_on_paper);
    // A line of the file may make several rows.
    miscoded.dedup();
    notes.extend(listing(miscoded, errors::other_codes).map(Diagnostic::warning));
    Ok(notes)
}

/// The line, its student and both codes,
/// if the row's code is that of none of those who are `meant`.
fn other_code(row: &DecisionRow, meant: &[usize], students: &[Student]) -> Option<String> {
    let mut codes = meant.iter().flat_map(|&index| &students[index].code);
    let own = codes.clone().next()?;
    if row.code.is_empty() || codes.any(|code| code.eq_ignore_ascii_case(&row.code)) {
        return None;
    }
    let (name, typed) = (&students[meant[0]].owner.name, excerpt(&row.code));
    Some(format!("{} ({name}, {typed} ≠ {own})", row.line))
}

/// The students that a marks file names, for an exam that has neither a roster nor answers.
pub fn roster(
    bytes: &[u8],
    subjects: &[&str],
    scheme: &Scheme,
    scales: Scales,
) -> Result<Roster, MarksError> {
    let mut entries = BTreeMap::new();
    for row in sheet::rows(bytes, subjects, scheme, scales)?.0 {
        let given = |cell: &str| (!cell.is_empty()).then(|| cell.to_owned());
        let owner = Owner {
            office_id: given(&row.id).map(OfficeId),
            ..Owner::named(&given(&row.student).unwrap_or(row.id.clone()))
        };
        entries
            .entry((name::fold(&owner.name), row.id))
            .or_insert_with(|| RosterEntry::new(owner, given(&row.code), row.line));
    }
    Ok(Roster {
        entries: entries.into_values().collect(),
    })
}

impl Scales {
    fn only(points: f64) -> Self {
        Self {
            asked: points,
            own: points,
            is_in_doubt: false,
        }
    }

    fn has(self, scale: f64) -> bool {
        scale == self.asked || scale == self.own
    }
}

fn record(decision: &mut TeacherMark, score: Option<f64>, row: &DecisionRow) {
    decision.score = score.or(decision.score);
    match &mut decision.comment {
        _ if row.comment.is_empty() => {}
        Some(earlier) if earlier.ends_with(&row.comment) => {}
        Some(earlier) => earlier.extend([" ", &row.comment]),
        None => decision.comment = Some(row.comment.clone()),
    }
}

/// A question is named by its label or its algorithm.
fn target(typed: &str, subjects: &[&str], scheme: &Scheme) -> Result<MarkedPart, Diagnostic> {
    let word = canonical(typed);
    if word.is_empty() {
        return Ok(None);
    }
    if let Some(index) = by_label(typed, subjects.len(), scheme) {
        return Ok(Some(index));
    }

    let word = match word.as_str() {
        "hill" => "hill-climbing",
        "heuristique" => "heuristic",
        other => Algorithm::named(other).map_or(other, |algorithm| algorithm.word()),
    };
    let named: Vec<_> = (0..subjects.len())
        .filter(|&index| subjects[index] == word)
        .collect();
    let name = |(&subject, question): (&&str, &Question)| {
        if scheme.has_labels {
            question.id.clone()
        } else {
            subject.to_owned()
        }
    };
    let typed = excerpt(typed);
    let known = subjects.iter().zip(&scheme.questions).map(name);
    match named[..] {
        [only] => Ok(Some(only)),
        [] => Err(errors::unknown_question(typed, Message::list(known))),
        _ => Err(errors::several_questions(typed)),
    }
}

/// The question with this id. Or the one with this number, where no id could be taken for one.
fn by_label(typed: &str, count: usize, scheme: &Scheme) -> Option<usize> {
    let label = label_words(typed).concat();
    let bare = label.trim_start_matches("question");
    for label in [&label, bare, bare.trim_start_matches('q')] {
        let is_named = |question: &Question| label_words(&question.id).concat() == label;
        if let Some(index) = scheme.questions.iter().position(is_named) {
            return Some(index);
        }
    }
    let rank: usize = bare.trim_start_matches('q').parse().ok()?;
    let is_at_its_rank = |(Question { id, .. }, rank): (&Question, usize)| {
        !id.contains(char::is_numeric) || label_words(id).contains(&rank.to_string())
    };
    let are_in_order = scheme.questions.iter().zip(1..).all(is_at_its_rank);
    ((1..=count).contains(&rank) && are_in_order).then(|| rank - 1)
}

/// A question of an exam is marked in its own points, whatever scale the heading gives.
fn row_score(
    row: &DecisionRow,
    target: MarkedPart,
    scales: Scales,
    scheme: &Scheme,
) -> Result<Option<f64>, Diagnostic> {
    match target.filter(|_| scheme.has_labels) {
        Some(question) => {
            let points = Scales::only(scheme.questions[question].points);
            score(&row.mark, row.maximum, points, scheme)
        }
        None => score(&row.mark, row.maximum.or(row.heading_scale), scales, scheme),
    }
}

/// From 0 to 1. An empty cell decides nothing.
/// `stated` is the scale that its row or its heading gives.
fn score(
    cell: &str,
    stated: Option<f64>,
    scales: Scales,
    scheme: &Scheme,
) -> Result<Option<f64>, Diagnostic> {
    const ABSENT: [&str; 4] = ["abs", "absent", "absente", "absent(e)"];
    if cell.is_empty() || ABSENT.contains(&name::fold(cell).trim_end_matches('.')) {
        return Ok(None);
    }
    let (points, scale) = match cell.split_once('/') {
        Some((points, scale)) => (
            number(points).filter(|_| number(scale).is_some()),
            number(scale),
        ),
        None => (number(cell), stated),
    };
    let cell = excerpt(cell);
    let most = scale
        .filter(|&scale| scales.has(scale))
        .unwrap_or(scales.asked);
    let cause = match (points, scale) {
        (None, _) => errors::not_a_number(cell),
        (_, Some(scale)) if scale != most => errors::other_scale(cell, most),
        (Some(points), None) if scales.is_in_doubt && points > 0.0 && points <= scales.own => {
            return Err(errors::which_scale(cell, scales.own, scales.asked));
        }
        (Some(points), _) if !(0.0..=most).contains(&points) => errors::out_of_range(cell),
        (Some(points), _) => return Ok(Some(points.abs() / most)),
    };
    Err(if scheme.has_labels {
        errors::bad_points(cause, most)
    } else {
        errors::bad_mark(cause, most)
    })
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".").replace('−', "-");
    (!text.contains(char::is_alphabetic)).then(|| text.parse().ok())?
}
