//! The values of h that a student copies above the work.
//!
//! Where most numbers of a list are the h of their state, all of them are meant as such.

use super::Audit;
use super::extent::Topic;
use super::sentences::Zone;
use crate::answer::heading::{Column, Role};
use crate::answer::passage::Passage;
use crate::answer::rate::mostly;
use crate::answer::token::{NumberStyle, Token, Tokens};
use crate::engine::Priority;

/// A shorter list may be right by chance.
const FEWEST: usize = 3;
/// The share of true values that shows what a list with no heading holds.
const MOST: f64 = 0.66;

impl Audit<'_> {
    pub(super) fn copied_heuristic(&mut self, topics: &[Topic]) {
        let passages = self.answer.passages;
        let is_above = |index: usize| {
            topics[index] == Topic::Own && self.answer.zone(&passages[index]) == Zone::Above
        };
        let lines = (0..passages.len()).filter(|&index| is_above(index));
        let lines = Vec::from_iter(lines.map(|index| (index, self.values(&passages[index]))));
        for list in lines.chunk_by(|above, below| !above.1.is_empty() && !below.1.is_empty()) {
            let values = list.iter().flat_map(|(_, values)| values).copied();
            let is_headed = passages[..list[0].0].last().is_some_and(is_header);
            if values.clone().count() >= FEWEST && (is_headed || mostly(values, MOST)) {
                for (index, values) in list {
                    let atoms = &passages[*index].text().atoms;
                    if values.contains(&false) {
                        self.ledger.leave(atoms);
                    } else {
                        self.ledger.take(atoms);
                    }
                }
            }
        }
    }

    /// For each state of the line that has a number, whether its only number is its h.
    /// Empty if the line holds anything else, such as a road.
    fn values(&self, line: &Passage) -> Vec<bool> {
        let tokens = Tokens::read(&line.text(), self.lexicon, NumberStyle::Valued);
        let is_claim = |&index: &usize| tokens.state(index).is_some() || tokens.is_number(index);
        let claims = Vec::from_iter(tokens.indices().filter(is_claim));
        let starts_entry = |index: usize| {
            tokens.state(index).is_some()
                && (!self.lexicon.has_numbers_for_names()
                    || matches!(tokens.before(index), Some(Token::Separator(_)))
                        && tokens.atom(index).spaced)
        };
        let is_h = |entry: &[usize]| {
            let (state, number) = (tokens.state(entry[0])?, tokens.number(*entry.get(1)?)?);
            let is_of_h = number.label.is_none_or(|own| own == Priority::H);
            is_of_h.then(|| entry.len() == 2 && number.value == self.lexicon.plain_h(state))
        };
        let entries = claims.chunk_by(|_, &next| !starts_entry(next));
        Option::from_iter(entries.map(is_h)).unwrap_or_default()
    }
}

fn is_header(row: &Passage) -> bool {
    // Typed commas may have left the row in one piece.
    let text = row.text();
    let typed = text.split_once([',', ';']).map(|(_, value)| value);
    let value = match row.cells() {
        [_, value] => Some(&**value),
        _ => typed,
    };
    value.is_some_and(|value| Column::read(value).role == Role::Value(Priority::H))
}
