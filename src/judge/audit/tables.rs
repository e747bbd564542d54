//! Headings, the tables of RBFS and of a bidirectional search, and the cells that hold one number.

use super::Audit;
use super::entries::NodeList;
use super::nodes::{KnownRow, node};
use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::number::{Number, number, signed};
use crate::answer::token::{NumberStyle, Tokens};
use crate::answer::{Fragment, Section, words};
use crate::base::cost::Cost;
use crate::engine::Visit;
use crate::engine::rules::Algorithm;
use crate::problem::State;

impl Audit<'_> {
    /// The headings of a table and the numbers of its turns are given.
    pub(super) fn frame(&mut self, section: &Section) {
        section
            .headings
            .iter()
            .for_each(|heading| self.heading(heading));
        let counters =
            (0..section.columns.len()).filter(|&column| section.columns[column].role == Role::Turn);
        for cell in counters.flat_map(|column| section.rows.iter().map(move |row| &row[column])) {
            if words(cell).len() <= 4
                && (self.lexicon.has_numbers_for_names() || self.parse(cell).names == 0)
            {
                self.ledger.take(&cell.atoms);
            }
        }
    }

    pub(super) fn table(&mut self, section: &Section) {
        let first = self
            .answer
            .own
            .iter()
            .find(|own| own.sheet() == section.sheet());
        let has_own_loop = self
            .answer
            .algorithm()
            .is_some_and(|own| own.has_own_loop());
        match section.sheet() {
            Some(sheet) if first.is_some_and(|own| std::ptr::eq(*own, section)) => {
                self.facts(section, sheet)
            }
            None if has_own_loop => self.own_loop(section),
            None if section.layout.is_none() => self.rounds(section),
            _ => {}
        }
    }

    pub(super) fn parse(&self, text: &Fragment) -> Cell {
        Cell::parse(text, self.lexicon, NumberStyle::Valued)
    }

    /// A heading may name a state or hold a number. One that lists entries is a row that was lost.
    fn heading(&mut self, heading: &Fragment) {
        let cell = self.parse(heading);
        let inner = cell.live().filter(|item| !self.lexicon.is_end(item.state));
        if cell.names > 1 && inner.count() > 1 && !self.lexicon.has_numbers_for_names() {
            self.leave_cell(&cell);
        }
        self.ledger.take(&heading.atoms);
    }

    pub(super) fn add_row(&mut self, row: &[Fragment], numbers: Vec<Cost>, charged: Vec<State>) {
        let first = row.iter().flat_map(Fragment::ids).min();
        self.known.rows.push(KnownRow {
            first,
            numbers,
            charged,
            ..KnownRow::default()
        });
    }

    /// The value of such a cell is judged. Any other number is working that leads to it, and must be `known`.
    pub(super) fn value(&mut self, text: &Fragment, known: &[Cost]) {
        let tokens = Tokens::read(text, self.lexicon, NumberStyle::Valued);
        let numbers = Vec::from_iter(tokens.numbers().map(|(_, number)| number));
        let value = signed(text).map(|value| value.size);
        let is_true = |number: &Number| {
            let is_known =
                |cost: Cost| Some(cost) == value || cost == Cost::ZERO || known.contains(&cost);
            is_known(number.value)
                && (self.lexicon.has_roots() || number.terms.into_iter().flatten().all(is_known))
        };
        // With no value, `signed` has found that the cell offers two.
        let is_one_sum = !text.contains(['=', '(', '[', '<', '>', '≤', '≥']);
        let sides = text.split('=').filter(|side| !side.ends_with(['<', '>']));
        let mut sides = sides.filter_map(signed).map(|side| side.size);
        if (is_one_sum || numbers.iter().all(is_true))
            && sides.all(|side| value.is_none_or(|value| self.lexicon.agrees(side, value)))
            && (value.is_some() || numbers.is_empty())
            && !text.contains(['?', '\u{fffd}'])
        {
            self.ledger.take(&text.atoms);
        } else {
            self.ledger.leave(&text.atoms);
        }
    }

    /// The judge has compared each entry of these columns with the key, and charged each row that is out of turn.
    fn own_loop(&mut self, section: &Section) {
        let judged = &self.mark.evidence.columns;
        let Some(&popped) = judged.first() else {
            return;
        };
        let notation = if section.columns.len() > 1 {
            NumberStyle::Valued
        } else {
            NumberStyle::Bare
        };
        let read = |text| Cell::parse(text, self.lexicon, notation);
        let rows = Vec::from_iter(
            section
                .rows
                .iter()
                .map(|row| Vec::from_iter(row.iter().map(read))),
        );
        let order: Vec<_> = rows.iter().flat_map(|row| row[popped].states()).collect();
        self.known.follow(&order, self.lexicon);
        self.known.order = order;
        if let Some(goal) = self.lexicon.only_goal() {
            self.known.add(&node(goal, Cost::ZERO, [].into()));
        }
        let turn = self.known.rows.len();
        self.add_row(&section.headings, Vec::new(), Vec::new());
        for &column in judged {
            let mut listings = Vec::new();
            for (index, (row, texts)) in rows.iter().zip(&section.rows).enumerate() {
                let (cell, is_judged) = (&row[column], !row[popped].items.is_empty());
                let offers_two =
                    column == popped && section.columns.len() > 1 && cell.items.len() > 1;
                // A value that is backed up is compared only beside its state.
                let is_nameless = cell.items.is_empty()
                    && number(&texts[column]).is_some()
                    && section.columns[column].role != Role::Bound
                    && self.answer.algorithm() == Some(Algorithm::Rbfs);
                // At turn 0, the two frontiers of a bidirectional search start from its two ends.
                let is_alike =
                    |&other: &usize| other < column && row[other].states() == cell.states();
                let is_copy = !is_judged && !cell.items.is_empty() && judged.iter().any(is_alike);
                if offers_two || is_nameless || is_copy {
                    self.leave_cell(cell);
                } else if is_judged
                    && (section.columns[column].role == Role::Bound || cell.items.is_empty())
                {
                    self.value(&texts[column], &[]);
                } else {
                    let plain = cell
                        .live()
                        .filter(|item| is_judged && item.parent.is_none());
                    listings.push(NodeList {
                        is_judged,
                        visits: Vec::from_iter(
                            cell.live()
                                .filter(|_| index == 0 && !is_judged)
                                .map(|item| Visit::new(item.state, Cost::ZERO)),
                        ),
                        charged: plain.map(|item| item.state).collect(),
                        ..NodeList::judged(cell, turn)
                    });
                }
            }
            self.entries(&listings);
        }
    }

    /// A column of numbers that is not judged has one meaning too. Each row comes with its value in every meaning.
    pub(super) fn extra_numbers(&mut self, column: usize, rows: &[(&[Fragment], Vec<Cost>)]) {
        let cells = rows.iter().map(|(row, values)| (&row[column], values));
        let cells = cells.filter(|(text, _)| self.parse(text).words == 0);
        let cells = Vec::from_iter(
            cells.filter_map(|(text, values)| Some((text, signed(text)?.size, values))),
        );
        let wrong = |meaning: usize| {
            let is_wrong = |own: &&(_, Cost, &Vec<Cost>)| {
                own.2
                    .get(meaning)
                    .is_some_and(|&due| !self.lexicon.agrees(due, own.1))
            };
            Vec::from_iter(cells.iter().filter(is_wrong).map(|own| own.0))
        };
        let meanings = 0..cells.first().map_or(0, |first| first.2.len());
        let fewest = meanings.map(wrong).min_by_key(Vec::len).unwrap_or_default();
        // A column that has none of these meanings is read as a remark is.
        if 2 * fewest.len() <= cells.len() {
            fewest
                .iter()
                .for_each(|text| self.ledger.leave(&text.atoms));
        }
    }
}
