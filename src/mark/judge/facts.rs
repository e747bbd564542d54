//! Marking one row of a table of facts.

use super::{Expected, Explanation, Finding, Mark, Mistake, Note, Place, Reason, Tally};
use crate::cost::{Cost, Margin};
use crate::mark::read::facts::{Fact, signed, yes_or_no};
use crate::mark::read::heading::{Column, Role};
use crate::mark::read::{Unreadable, quoted};
use crate::name::excerpt;

/// A row's cells, and the findings on them.
pub struct FactRow<'a> {
    pub columns: &'a [Column],
    pub cells: &'a [String],
    /// What a finding calls it: its step, or its state or edge.
    pub turn: Option<u64>,
    pub label: Option<String>,
    pub findings: Vec<Finding>,
}

/// The mark of an answer, as it builds up.
#[derive(Default)]
pub struct Sheets {
    pub tally: Tally,
    pub findings: Vec<Finding>,
    pub has_gaps: bool,
}

impl<'a> FactRow<'a> {
    pub fn new(columns: &'a [Column], cells: &'a [String]) -> Self {
        Self { columns, cells, turn: None, label: None, findings: Vec::new() }
    }

    /// None if there is no such column, or nothing but a dash in it.
    pub fn text(&self, fact: Fact) -> Option<&'a str> {
        let (_, cell) = self.columns.iter().zip(self.cells).find(|(column, _)| column.role == Role::Fact(fact))?;
        Some(cell.as_str()).filter(|cell| cell.contains(|sign: char| !sign.is_whitespace() && !"-–—_?".contains(sign)))
    }

    pub fn find(&mut self, fact: Fact, expected: Expected, mistake: Option<Mistake>) {
        let found = quoted(self.text(fact).unwrap_or_default());
        let finding = Finding::new(self.turn, Place::Fact(fact), expected, &found, Reason::Definition(mistake));
        self.findings.push(Finding { row: self.label.clone(), ..finding });
    }

    /// Judges a number, which may be any of `right`, and returns it. The first of them is what a finding expects.
    pub fn signed(
        &mut self,
        fact: Fact,
        right: &[Margin],
        agrees: impl Fn(Cost, Cost) -> bool,
    ) -> Result<Option<Margin>, Unreadable> {
        let Some(text) = self.text(fact) else { return Ok(None) };
        let written = signed(text).ok_or_else(|| not_a_value(text))?;
        let is_right = |right: &Margin| {
            agrees(right.size, written.size) && (right.is_negative == written.is_negative || !right.size.is_finite())
        };
        if !right.iter().any(is_right) {
            self.find(fact, Expected::Margin(right[0]), Some(Mistake::Arithmetic));
        }
        Ok(Some(written))
    }

    pub fn number(
        &mut self,
        fact: Fact,
        right: &[Cost],
        agrees: impl Fn(Cost, Cost) -> bool,
    ) -> Result<Option<Cost>, Unreadable> {
        let right: Vec<_> = right.iter().map(|&size| Margin { size, is_negative: false }).collect();
        Ok(self.signed(fact, &right, agrees)?.map(|written| written.size))
    }

    pub fn yes_or_no(&mut self, fact: Fact, right: &[bool]) -> Result<Option<bool>, Unreadable> {
        let Some(text) = self.text(fact) else { return Ok(None) };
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

impl Sheets {
    /// A row loses a point for each finding and for each cell that is `absent`, up to its `worth`.
    pub fn add(&mut self, row: FactRow, worth: usize, absent: usize) {
        self.tally.add(0, (row.findings.len() + absent).min(worth));
        self.has_gaps |= absent > 0;
        self.findings.extend(row.findings);
    }

    pub fn mark(self) -> Mark {
        let mut mistakes: Vec<_> =
            self.findings.iter().flat_map(|finding| &finding.reasons).flat_map(|reason| reason.mistakes()).collect();
        mistakes.sort_unstable();
        mistakes.dedup();
        let explanations = mistakes.into_iter().map(|mistake| Explanation { mistake, method: None }).collect();
        let said: Vec<_> = self.findings.iter().map(|finding| (&finding.row, &finding.found)).collect();
        let fingerprint = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, said);
        Mark {
            explanations,
            fingerprint,
            ..self.tally.mark(self.findings, self.has_gaps.then_some(Note::LacksCells).into_iter().collect())
        }
    }
}
