//! Marking one row of a table of facts.

use super::assessment::{Assessment, Priced, RowId, RowPart};
use super::transcript::{ReadContent, TranscriptRow};
use super::{Expected, Finding, Mark, Mistake, Place, Reason, Transcript, Work};
use crate::answer::Fragment;
use crate::answer::facts::yes_or_no;
use crate::answer::heading::{Column, Fact, Role};
use crate::answer::lexicon::Lexicon;
use crate::answer::number::signed;
use crate::answer::{Unreadable, quoted};
use crate::base::cost::{Cost, Margin};
use crate::base::name::excerpt;

/// A row's cells, and the findings on them.
#[derive(Clone)]
pub struct FactRow<'a> {
    pub columns: &'a [Column],
    pub cells: &'a [Fragment],
    /// It tells how numbers may be rounded. With none, they must be exact.
    lexicon: Option<&'a Lexicon>,
    /// What a finding calls it: its step, or its state or edge.
    pub turn: Option<u64>,
    pub label: Option<String>,
    pub findings: Vec<Finding>,
}

impl<'a> FactRow<'a> {
    pub fn new(columns: &'a [Column], cells: &'a [Fragment], lexicon: Option<&'a Lexicon>) -> Self {
        Self {
            columns,
            cells,
            lexicon,
            turn: None,
            label: None,
            findings: Vec::new(),
        }
    }

    /// None if there is no such column, or nothing but a dash in it.
    pub fn text(&self, fact: Fact) -> Option<&'a str> {
        self.cell(fact).map(Fragment::as_str)
    }

    pub fn cell(&self, fact: Fact) -> Option<&'a Fragment> {
        let (_, cell) = self
            .columns
            .iter()
            .zip(self.cells)
            .find(|(column, _)| column.role == Role::Fact(fact))?;
        Some(cell).filter(|cell| {
            cell.cell().is_some_and(|own| !own.items.is_empty())
                || cell.contains(|sign: char| !sign.is_whitespace() && !"-–—_?".contains(sign))
        })
    }

    pub fn find(&mut self, fact: Fact, expected: Expected, mistake: Option<Mistake>) {
        let (found, reason) = (self.quoted(fact), Reason::Definition(mistake));
        let mut finding = Finding::new(self.turn, Place::Fact(fact), expected, &found, reason);
        finding.row.clone_from(&self.label);
        self.findings.push(finding);
    }

    pub fn quoted(&self, fact: Fact) -> String {
        quoted(self.text(fact).unwrap_or_default())
    }

    pub fn is_wrong(&self, fact: Fact) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.place == Place::Fact(fact))
    }

    /// Adds the row, which has done `work`.
    pub fn score(self, at: RowId, work: Work, assessment: &mut Assessment) {
        let wrong = self.findings.iter().map(|finding| finding.place).collect();
        assessment.add_row(at, self.turn, wrong, work);
        for finding in self.findings {
            let part = RowPart::Cell(finding.place);
            assessment.find(finding, at, part);
        }
    }

    /// Judges a number, which may be any of `right`, and returns it. The first of them is what a finding expects.
    pub fn signed(&mut self, fact: Fact, right: &[Margin]) -> Result<Option<Margin>, Unreadable> {
        let Some(text) = self.text(fact) else {
            return Ok(None);
        };
        let written = signed(text).ok_or_else(|| not_a_value(text))?;
        let agrees = |right| match self.lexicon {
            Some(lexicon) => lexicon.agrees(right, written.size),
            None => right == written.size,
        };
        let is_right = |right: &Margin| {
            agrees(right.size)
                && (right.is_negative == written.is_negative || !right.size.is_finite())
        };
        if !right.iter().any(is_right) {
            self.find(fact, Expected::Margin(right[0]), Some(Mistake::Arithmetic));
        }
        Ok(Some(written))
    }

    pub fn number(&mut self, fact: Fact, right: &[Cost]) -> Result<Option<Cost>, Unreadable> {
        let right = Vec::from_iter(right.iter().copied().map(Margin::from));
        Ok(self.signed(fact, &right)?.map(|written| written.size))
    }

    pub fn yes_or_no(&mut self, fact: Fact, right: &[bool]) -> Result<Option<bool>, Unreadable> {
        let Some(text) = self.text(fact) else {
            return Ok(None);
        };
        let written = yes_or_no(text).ok_or_else(|| not_a_value(text))?;
        if !right.contains(&written) {
            self.find(fact, Expected::YesOrNo(right[0]), None);
        }
        Ok(Some(written))
    }
}

pub fn not_a_value(cell: &str) -> Unreadable {
    Unreadable::Value(excerpt(&quoted(cell)))
}

/// The mark of an answer made of such rows.
pub fn mark(assessment: Assessment, priced: Option<Priced>, transcripts: Vec<Transcript>) -> Mark {
    let explanations = assessment.local_explanations();
    let said: Vec<_> = assessment
        .findings
        .iter()
        .map(|finding| (&finding.row, &finding.found))
        .collect();
    let fingerprint = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, said);
    Mark {
        explanations,
        fingerprint,
        ..assessment.into_mark(priced, transcripts)
    }
}

/// The columns that hold a fact, as they were read.
pub fn transcript(rows: &[FactRow]) -> Transcript {
    let fact = |column: &Column| match column.role {
        Role::Fact(fact) => Some(fact),
        _ => None,
    };
    let columns = rows.first().map_or(&[][..], |row| row.columns);
    let facts = Vec::from_iter(columns.iter().filter_map(fact));
    let content = |row: &FactRow, fact| {
        row.text(fact)
            .map_or(ReadContent::Blank, |text| ReadContent::Text(quoted(text)))
    };
    let lines = rows
        .iter()
        .map(|row| TranscriptRow::new(facts.iter().map(|&fact| content(row, fact)).collect()));
    Transcript::new(facts.iter().copied().map(Place::Fact).collect(), lines)
}
