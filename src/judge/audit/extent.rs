//! How far an answer reaches: from its title to that of the next question.

use std::ops::Range;

use super::Prints;
use super::sentences::Zone;
use crate::answer::atom::AtomId;
use crate::answer::lexicon::Lexicon;
use crate::answer::passage::Passage;
use crate::answer::{Section, title, words};
use crate::engine::rules::Algorithm;
use crate::judge::{Exercise, Terms};

/// A longer line that names a search is a remark on it, unless a table follows.
const LONGEST_TITLE: usize = 6;

/// One question, in one of a student's files.
pub struct AuditedAnswer<'a> {
    pub passages: &'a [Passage],
    /// The sections of this file that were marked for it.
    pub own: &'a [&'a Section],
    /// Those that answer other questions, or only repeat its own.
    pub others: &'a [&'a Section],
    /// None unless the question is a search.
    pub exercise: Option<&'a Exercise>,
    pub lexicon: &'a Lexicon,
    pub prints: &'a dyn Prints,
}

/// Which question a passage is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Own,
    Other,
    Nobody,
}

pub(super) fn is_in(passage: &Passage, tables: &[&Section]) -> bool {
    tables
        .iter()
        .any(|table| overlap(&passage.ids, &table.span))
}

fn overlap(one: &Range<AtomId>, other: &Range<AtomId>) -> bool {
    one.start < other.end.max(other.start + 1) && other.start < one.end
}

impl AuditedAnswer<'_> {
    /// Only the result is marked, so whatever the work says costs nothing.
    pub(super) fn is_result_only(&self) -> bool {
        self.terms().is_some_and(Terms::is_result_only)
    }

    pub(super) fn algorithm(&self) -> Option<Algorithm> {
        Some(self.exercise?.method.algorithm)
    }

    pub(super) fn terms(&self) -> Option<&Terms> {
        self.exercise.map(|exercise| &exercise.marking.terms)
    }

    /// One for each passage.
    pub fn topics(&self) -> Vec<Topic> {
        let tables = [(self.own, Topic::Own), (self.others, Topic::Other)];
        let in_table = |passage: &Passage| {
            let (_, topic) = tables.iter().find(|(tables, _)| is_in(passage, tables))?;
            Some(*topic)
        };
        let start = |tables: &[&Section]| tables.iter().map(|table| table.span.start).min();
        let starts = tables
            .iter()
            .filter_map(|&(tables, topic)| Some((start(tables)?, topic)));
        let mut topic = starts
            .min_by_key(|&(start, _)| start)
            .map_or(Topic::Nobody, |(_, topic)| topic);
        let (mut topics, mut title): (Vec<Topic>, Option<usize>) = Default::default();
        for (index, passage) in self.passages.iter().enumerate() {
            let table = in_table(passage);
            if table == Some(Topic::Own) {
                // Whatever its number, the heading just above the work is its own.
                let above = topics
                    .iter_mut()
                    .rev()
                    .take_while(|topic| **topic == Topic::Nobody);
                above.for_each(|topic| *topic = Topic::Own);
            }
            if let Some(title) = title.take_if(|_| table.is_some()) {
                if self.algorithm().is_none() && table == Some(Topic::Other) {
                    topics[title..].fill(Topic::Other);
                }
            } else if table.is_none() && title::is_on_theory(&passage.text()) {
                title = Some(index);
            }
            let heads_table = self.passages.get(index + 1).and_then(in_table).is_some();
            topic = table
                .or_else(|| self.announced(passage, heads_table))
                .unwrap_or(topic);
            topics.push(table.or_else(|| self.named(passage)).unwrap_or(topic));
        }
        topics
    }

    /// The topic that a title opens.
    fn announced(&self, passage: &Passage, heads_table: bool) -> Option<Topic> {
        let line = passage.text();
        if !title::is_bare_title(&line, self.lexicon) {
            return None;
        }
        let is_short = words(&line).len() <= LONGEST_TITLE && !line.ends_with('.');
        match title::algorithm(&line) {
            named @ Some(_) if named == self.algorithm() => Some(Topic::Own),
            Some(_) => (is_short || heads_table).then_some(Topic::Other),
            None if self.algorithm().is_none() && !title::is_numbered(&line) => None,
            None => title::round(&line).is_none().then_some(Topic::Nobody),
        }
    }

    /// A line that opens with the name of a search is about that one, wherever it stands.
    fn named(&self, passage: &Passage) -> Option<Topic> {
        let line = passage.cells().iter().find(|cell| !cell.is_empty())?;
        let named = title::algorithm(line)?;
        let opens = title::algorithm(&line.slice(0..line.atoms.len().min(2))).is_some();
        if Some(named) == self.algorithm() {
            Some(Topic::Own)
        } else {
            opens.then_some(Topic::Other)
        }
    }

    pub(super) fn zone(&self, passage: &Passage) -> Zone {
        let spans = || self.own.iter().map(|section| &section.span);
        if spans().any(|span| !span.is_empty() && overlap(&passage.ids, span)) {
            Zone::Work
        } else if spans().all(|span| passage.ids.end <= span.start) {
            Zone::Above
        } else {
            Zone::Below
        }
    }
}
