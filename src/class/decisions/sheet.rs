//! The rows of a marks file, however a spreadsheet saved it.

use super::columns::MarkColumns;
use super::errors::{self, MarksError};
use super::{Scales, number};
use crate::base::diagnostic::Diagnostic;
use crate::base::{csv, name};
use crate::class::table::{self, Split, TableRow, heading};
use crate::judge::scheme::Scheme;

/// A line with a mark or a comment.
#[derive(Clone, Default)]
pub struct DecisionRow {
    pub line: usize,
    pub student: String,
    pub id: String,
    /// That of the student's variant.
    pub code: String,
    pub question: String,
    pub mark: String,
    /// What the mark is out of, if its row says so, and if the heading of its column does.
    pub maximum: Option<f64>,
    pub heading_scale: Option<f64>,
    pub comment: String,
}

type DecisionRows = Result<Vec<DecisionRow>, MarksError>;

/// Where each column is.
struct SheetHeader {
    student: usize,
    first_name: Option<usize>,
    id: Option<usize>,
    code: Option<usize>,
    question: Option<usize>,
    mark: usize,
    maximum: Option<usize>,
    /// The number in the heading of the marks.
    scale: Option<String>,
    comment: Option<usize>,
    width: usize,
}

// Of two headings for one column, the earlier in its list wins: beside "mark", "note" is a comment.
pub const STUDENT: &str = "student, etudiant, etudiante, etudiant e, eleve, student name, \
                       full name, nom complet, nom de l etudiant, nom et prenom, nom prenom, \
                       prenom nom, name, nom, last name, nom de famille";
pub const FIRST_NAME: &str = "first name, prenom";
pub const ID: &str = "id, student id, identifier, identifiant, matricule, numero";
pub const CODE: &str = "code, variant, sujet";
pub const QUESTION: &str = "question, algorithm, algorithme, algo, exercise, exercice";
pub const MARK: &str = "mark, grade, note, score, point";
const MAXIMUM: &str = "maximum, max, bareme";
pub const COMMENT: &str =
    "comment, commentaire, remark, remarque, appreciation, observation, feedback, note";

/// The rows, and notes on what was not read.
pub fn rows(
    bytes: &[u8],
    subjects: &[&str],
    scheme: &Scheme,
    scales: Scales,
) -> Result<(Vec<DecisionRow>, Vec<Diagnostic>), MarksError> {
    let whole_file = |error| MarksError { line: None, error };
    let readings = table::readings(bytes).ok_or_else(|| whole_file(errors::not_a_table()))?;
    let read = |reading: &Split| {
        let (rows, note) = under_questions(reading, subjects, scheme)
            .or_else(|| Some((under_header(reading, scales)?, None)))?;
        Some(match reading.open_quote() {
            line @ Some(_) => Err(MarksError {
                line,
                error: table::open_quote(),
            }),
            None => rows.map(|rows| (rows, reading.note().into_iter().chain(note).collect())),
        })
    };
    readings
        .iter()
        .find_map(read)
        .unwrap_or_else(|| Err(whole_file(errors::no_header())))
}

pub fn refusal(record: &TableRow, error: Diagnostic) -> MarksError {
    MarksError {
        line: Some(record.line),
        error,
    }
}

/// None if no record is a header.
fn under_header(reading: &Split, scales: Scales) -> Option<DecisionRows> {
    let mut records = reading.records.iter();
    let (headings, header) = records.find_map(|record| Some((record, SheetHeader::of(record)?)))?;
    let below = records.filter(|record| record.cells != headings.cells);
    let rows = below.filter_map(|record| header.row(record, reading.separator).transpose());
    Some(header.check(headings, scales).and_then(|()| rows.collect()))
}

/// The same for a file that has a column for each question, with a note on its other columns.
fn under_questions(
    reading: &Split,
    subjects: &[&str],
    scheme: &Scheme,
) -> Option<(DecisionRows, Option<Diagnostic>)> {
    let mut records = reading.records.iter();
    let columns = |record| MarkColumns::of(record, subjects, scheme);
    let headings = records.find(|own| columns(own).is_some() || SheetHeader::of(own).is_some())?;
    let columns = columns(headings)?;
    let below = records.filter(|record| record.cells != headings.cells);
    let rows: Result<Vec<_>, _> = below
        .map(|record| columns.rows(record, reading.separator))
        .collect();
    Some((rows.map(|rows| rows.concat()), columns.note()))
}

impl SheetHeader {
    fn of(record: &TableRow) -> Option<Self> {
        let headings: Vec<_> = record.cells.iter().map(|cell| heading(cell)).collect();
        let find = |names| table::column(&headings, names);
        let mark = find(MARK)?;
        let numbers =
            record.cells[mark].split(|sign: char| !sign.is_ascii_digit() && !".,".contains(sign));
        let scale = numbers
            .map(|digits| digits.trim_matches(['.', ',']))
            .rfind(|digits| !digits.is_empty());
        Some(Self {
            student: find(STUDENT).or(find(ID))?,
            first_name: find(FIRST_NAME),
            id: find(ID),
            code: find(CODE),
            question: find(QUESTION),
            mark,
            maximum: find(MAXIMUM),
            scale: scale.map(str::to_owned),
            comment: find(COMMENT).filter(|&comment| comment != mark),
            width: record.cells.len(),
        })
    }

    fn check(&self, record: &TableRow, scales: Scales) -> Result<(), MarksError> {
        let mark = &record.cells[self.mark];
        let is_mark = |cell: &&String| heading(cell) == heading(mark);
        let known = [
            self.maximum,
            Some(self.student),
            self.first_name,
            self.id,
            Some(self.mark),
            self.comment,
        ];
        let is_unknown =
            |column: usize| !known.contains(&Some(column)) && !record.cells[column].is_empty();
        if record.cells.iter().filter(is_mark).count() > 1 {
            Err(refusal(record, errors::several_marks()))
        } else if let Some(scale) = &self.scale
            && !number(scale).is_some_and(|scale| scales.has(scale))
        {
            let error = errors::marks_out_of(name::excerpt(scale), scales.asked);
            Err(refusal(record, error))
        } else if self.question.is_none() && (0..self.width).any(is_unknown) {
            // One of the other columns may be meant for it.
            Err(refusal(record, errors::no_question()))
        } else {
            Ok(())
        }
    }

    /// None for a line that decides nothing.
    fn row(
        &self,
        record: &TableRow,
        separator: Option<u8>,
    ) -> Result<Option<DecisionRow>, MarksError> {
        let cell = |column| record.cell(column).to_owned();
        let (mark, mut comment) = (cell(Some(self.mark)), cell(self.comment));
        let filled = record
            .cells
            .iter()
            .rposition(|cell| !cell.is_empty())
            .map_or(0, |last| last + 1);
        if separator == Some(b',') && self.may_have_cut_the_mark(record) {
            let decimals = &record.cells[self.mark + 1];
            return Err(refusal(record, errors::cut_mark(mark, decimals)));
        }
        if let (Some(separator), Some(at)) = (separator, self.comment)
            && at + 1 == self.width
            && filled > self.width
        {
            comment = record.cells[at..filled].join(&format!("{} ", char::from(separator)));
        }
        let comment = csv::as_typed(&comment).to_owned();
        if mark.is_empty() && comment.is_empty() {
            return self.check_bare(record).map(|()| None);
        }
        let student = format!("{} {}", cell(self.first_name), cell(Some(self.student)));
        Ok(Some(DecisionRow {
            line: record.line,
            student: name::tidy(&student),
            id: cell(self.id),
            code: cell(self.code),
            question: cell(self.question),
            mark,
            maximum: number(&cell(self.maximum)),
            heading_scale: self.scale.as_deref().and_then(number),
            comment,
        }))
    }

    /// Whether a decimal comma may have been taken for a separator.
    fn may_have_cut_the_mark(&self, record: &TableRow) -> bool {
        let is_digits = |at: usize| {
            record.cells.get(at).is_some_and(|cell| {
                let number = cell.split('/').next().unwrap_or_default();
                !number.is_empty() && number.bytes().all(|digit| digit.is_ascii_digit())
            })
        };
        let is_out_of_place =
            record.cells.len() > self.width || self.comment == Some(self.mark + 1);
        is_digits(self.mark) && is_digits(self.mark + 1) && is_out_of_place
    }

    /// A line that stops short of the marks' column may hold a mark all the same.
    fn check_bare(&self, record: &TableRow) -> Result<(), MarksError> {
        let is_short = record.cells.len() <= self.mark;
        let has_digit = |cell: &String| cell.contains(|sign: char| sign.is_ascii_digit());
        let has_cells = match &record.cells[..] {
            [only] => only.contains([',', ';']) && has_digit(only),
            cells => cells.last().is_some_and(has_digit),
        };
        if is_short && has_cells {
            return Err(refusal(record, errors::short_line()));
        }
        Ok(())
    }
}
