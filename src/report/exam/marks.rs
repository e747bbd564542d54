//! The spreadsheet in which the teacher types the marks of papers.

use crate::base::lang::Lang;
use crate::class::roster::{Roster, RosterEntry};
use crate::document::{Document, Table, Text};
use crate::judge::scheme::{Question, Scheme};

/// A row for each entry of `roster`, and an empty column for each question.
pub fn marks_file(lang: Lang, scheme: &Scheme, roster: &Roster) -> Document {
    let heading = |question: &Question| {
        lang.question(question.id.as_str()) + " /" + lang.decimal(question.points)
    };
    let mut header = vec![lang.student(), lang.student_id(), lang.exam_variant()];
    header.extend(scheme.questions.iter().map(heading));
    header.push(lang.comment_heading());
    let row = |RosterEntry { owner, code, .. }: &RosterEntry| {
        let known = [
            Some(owner.name.as_str()),
            owner.roster_id(),
            code.as_deref(),
        ];
        let mut row = Vec::from(known.map(|cell| Text::from(cell.unwrap_or_default())));
        row.resize(header.len(), Text::default());
        row
    };
    let rows = Vec::from_iter(roster.entries.iter().map(row));
    let mut document = Document::new(lang, lang.marking());
    document.table(Table::new(header, rows));
    document
}
