//! A marks file that has a row for each student, and a column for each question.

use super::errors::{self, MarksError};
use super::sheet::{CODE, COMMENT, DecisionRow, FIRST_NAME, ID, MARK, QUESTION, STUDENT, refusal};
use super::{number, target};
use crate::base::diagnostic::{Diagnostic, listing};
use crate::base::{csv, name};
use crate::class::table::{TableRow, column, heading};
use crate::judge::scheme::{HUNDREDTH, Scheme};

pub struct MarkColumns {
    student: usize,
    first_name: Option<usize>,
    id: Option<usize>,
    code: Option<usize>,
    comment: Option<usize>,
    /// A column of marks that is no question's. It is only checked against the others.
    total: Option<usize>,
    questions: Vec<QuestionColumn>,
    /// The headings of all the others.
    unread: Vec<String>,
    width: usize,
}

struct QuestionColumn {
    at: usize,
    label: String,
    /// What its heading says that it is out of.
    scale: Option<f64>,
}

impl QuestionColumn {
    /// From a heading such as `2`, `Q2`, `Question 2 /8` or `UCS (8 points)`.
    fn of(at: usize, cell: &str, subjects: &[&str], scheme: &Scheme) -> Option<Self> {
        let with_scale = |opening: &str| {
            let (label, scale) = cell.rsplit_once(opening)?;
            let scale = scale.trim_matches(|sign: char| !sign.is_ascii_digit());
            Some((label, Some(number(scale)?)))
        };
        // The scale is taken off first, or `1 /2` would be read as question 12.
        let readings = ["/", " sur ", " out of ", "("].into_iter();
        let mut readings = readings.filter_map(with_scale).chain([(cell, None)]);
        let is_question = |label| matches!(target(label, subjects, scheme), Ok(Some(_)));
        let (label, scale) =
            readings.find(|(label, _)| is_question(label.trim_end_matches([' ', '('])))?;
        Some(Self {
            at,
            label: label.trim_end_matches([' ', '(']).to_owned(),
            scale,
        })
    }
}

impl MarkColumns {
    /// None unless `record` is the header of such a file. A file with a column headed `question`
    /// has a row for each mark instead.
    pub fn of(record: &TableRow, subjects: &[&str], scheme: &Scheme) -> Option<Self> {
        let headings = record.headings();
        let [name, first_name, id, code, comment] =
            [STUDENT, FIRST_NAME, ID, CODE, COMMENT].map(|names| column(&headings, names));
        let is_of_marks = |cell: &String| {
            column(&[heading(cell)], MARK).is_some()
                && QuestionColumn::of(0, cell, subjects, scheme).is_none()
        };
        let total = record.cells.iter().position(is_of_marks);
        let comment = comment.filter(|&at| Some(at) != total);
        let (mut questions, mut unread) = (Vec::new(), Vec::new());
        for (at, cell) in record.cells.iter().enumerate() {
            if cell.is_empty() || [name, first_name, id, code, comment, total].contains(&Some(at)) {
                continue;
            }
            match QuestionColumn::of(at, cell, subjects, scheme) {
                Some(question) => questions.push(question),
                None => unread.push(name::excerpt(cell)),
            }
        }
        if total.is_some() && column(&headings, QUESTION).is_some() {
            return None;
        }
        (!questions.is_empty()).then_some(Self {
            student: name.or(id)?,
            first_name,
            id,
            code,
            comment,
            total,
            questions,
            unread,
            width: record.cells.len(),
        })
    }

    pub fn note(&self) -> Option<Diagnostic> {
        listing(self.unread.clone(), errors::unread_columns).map(Diagnostic::note)
    }

    /// One for each mark of a student's line, and one for its comment.
    pub fn rows(
        &self,
        record: &TableRow,
        separator: Option<u8>,
    ) -> Result<Vec<DecisionRow>, MarksError> {
        let cell = |column| csv::as_typed(record.cell(column)).to_owned();
        // A decimal comma that was taken for a separator moves each later mark to another question.
        let has_commas = separator == Some(b',');
        let beyond = record.cells.get(self.width..).unwrap_or_default();
        let overflows = beyond.iter().any(|cell| has_commas || !cell.is_empty());
        if overflows || (has_commas && number(&cell(self.comment)).is_some()) {
            return Err(refusal(record, errors::long_line()));
        }
        let marks = self
            .questions
            .iter()
            .filter_map(|own| number(&cell(Some(own.at))));
        let sum: f64 = marks.sum();
        if number(&cell(self.total)).is_some_and(|total| (total - sum).abs() > HUNDREDTH) {
            return Err(refusal(record, errors::other_total(cell(self.total))));
        }
        let student = format!("{} {}", cell(self.first_name), cell(Some(self.student)));
        let of_paper = DecisionRow {
            line: record.line,
            student: name::tidy(&student),
            id: cell(self.id),
            code: cell(self.code),
            ..DecisionRow::default()
        };
        let of_question = |column: &QuestionColumn| DecisionRow {
            question: column.label.clone(),
            mark: cell(Some(column.at)),
            maximum: column.scale,
            ..of_paper.clone()
        };
        let mut rows = Vec::from_iter(self.questions.iter().map(of_question));
        rows.push(DecisionRow {
            comment: cell(self.comment),
            ..of_paper
        });
        rows.retain(|row| !row.mark.is_empty() || !row.comment.is_empty());
        Ok(rows)
    }
}
