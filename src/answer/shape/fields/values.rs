//! Where the value of a field starts and ends.

use super::units::Unit;
use super::{FieldReader, LONGEST_CLAUSE};
use crate::answer::entries::PARENT;
use crate::answer::heading::{Column, Role};
use crate::answer::token::{AND, GAP};

/// In letters: "and", "et", "und".
const LONGEST_CONJUNCTION: usize = 3;

/// A value that names no state has no more. Longer ones are sentences.
const MOST_WORDS: usize = 3;

impl FieldReader<'_> {
    /// Where the value that starts at `at` ends, if one does. `has_colon` says that a label and a colon precede it.
    pub(super) fn value_at(&self, at: usize, has_colon: bool) -> Option<usize> {
        if self.is_value(at) || (at > 0 && self.is_number_first(at)) {
            return Some(self.end_of_value(at, has_colon));
        }
        let past = has_colon.then(|| self.end_of_words(at))?;
        match self.unit(past) {
            // `reached: same + F`
            Some(Unit::Plus) if self.is_value(past + 1) => Some(self.end_of_value(past + 1, true)),
            // `frontier: –`
            Some(Unit::Link)
                if past == at && matches!(self.unit(at + 1), None | Some(Unit::Separator(_))) =>
            {
                Some(at + 1)
            }
            // `frontier: empty`
            None | Some(Unit::Separator(_) | Unit::Link)
                if (1..=MOST_WORDS).contains(&(past - at)) =>
            {
                Some(past)
            }
            _ => None,
        }
    }

    fn end_of_value(&self, start: usize, has_colon: bool) -> usize {
        let (mut end, mut at, mut entries) = (start + 1, start + 1, 1);
        let is_announced = has_colon
            || matches!(self.units[..start], [.., (before, _), (Unit::Colon | Unit::Link, _)] if before != Unit::Number);
        let before = &self.units[..start];
        let is_first = !before.iter().any(|(unit, _)| unit.is_value());
        let is_labelled = is_announced || matches!(before, [.., (Unit::Word, _)]);
        let is_list = self.unit(start) == Some(Unit::List);
        while let Some(unit) = self.unit(at) {
            let after_comma = self.unit(at - 1) == Some(Unit::Separator(','));
            match unit {
                Unit::Separator('.' | GAP | '!' | '。') => break,
                Unit::Colon if self.is_value(at + 1) && self.unit(start) != Some(Unit::Number) => {
                    break;
                }
                Unit::Link if entries == 1 && !is_announced && self.opens_list(start, at) => break,
                Unit::Separator(_) | Unit::Colon | Unit::Link | Unit::Plus | Unit::Other => {}
                Unit::Word if (is_announced || !is_first) && self.is_conjunction(at, is_list) => {}
                Unit::Word if has_colon && self.gives_parent(at) => {}
                Unit::Word if is_list || self.unit(at - 1) == Some(Unit::Separator('|')) => break,
                Unit::Word => match self.past_remark(at, entries == 1 || !after_comma) {
                    Some(past) => at = past - 1,
                    None => break,
                },
                Unit::List if is_announced && self.is_label_of_state(at) => end = at + 1,
                // `[P, M 3] [P, L 7]` is one value, whose nodes are paths, if a label says whose it is.
                Unit::List if !(after_comma || (is_list && is_labelled)) => break,
                // In `L 7, M 3; g(n) = 0`, the last number is a field of its own.
                Unit::Number if end < at && self.is_lettered(at) && (is_list || !after_comma) => {
                    break;
                }
                _ => {
                    entries +=
                        usize::from(unit.is_value() && self.unit(at - 1) != Some(Unit::Link));
                    end = at + 1;
                }
            }
            at += 1;
        }
        end
    }

    fn is_value(&self, at: usize) -> bool {
        self.unit(at).is_some_and(Unit::is_value)
    }

    /// `9:F`, or `Open: 9 F`.
    pub(super) fn is_number_first(&self, at: usize) -> bool {
        let follows_label = || {
            self.unit(at.wrapping_sub(1)) == Some(Unit::Colon)
                && Column::read(&self.text(0..at)).role != Role::Turn
        };
        match [0, 1, 2].map(|ahead| self.unit(at + ahead)) {
            [Some(Unit::Number), Some(Unit::Colon), Some(Unit::State)] => !self.is_spaced(at + 2),
            [
                Some(Unit::Number | Unit::Aside),
                Some(Unit::State | Unit::Tuple),
                _,
            ]
            | [Some(Unit::Number), Some(Unit::Link), Some(Unit::State)] => {
                !self.lexicon.numeric && follows_label()
            }
            _ => false,
        }
    }

    /// The square brackets of `F [9, C]` or of `F(9) [C]`.
    fn is_label_of_state(&self, at: usize) -> bool {
        let lexemes = &self.units[at].1;
        match self.unit(at - 1) {
            Some(Unit::State) => self.tokens.is_number(lexemes.start + 1),
            Some(Unit::Aside) => lexemes.len() == 3,
            _ => false,
        }
    }

    /// `F 9 desde C`. Where labels have colons, a word with none is no label.
    fn gives_parent(&self, word: usize) -> bool {
        let has_number = self.tokens.number(self.units[word - 1].1.start).is_some();
        has_number && self.unit(word + 1) == Some(Unit::State)
    }

    fn is_spaced(&self, at: usize) -> bool {
        self.units
            .get(at)
            .is_some_and(|(_, lexemes)| self.tokens.atom(lexemes.start).spaced)
    }

    fn end_of_words(&self, at: usize) -> usize {
        (at..self.units.len())
            .find(|&end| self.unit(end) != Some(Unit::Word))
            .unwrap_or(self.units.len())
    }

    /// A short word between two values of one kind means "and".
    fn is_conjunction(&self, at: usize, is_list: bool) -> bool {
        self.is_value(at + 1)
            && is_list == (self.unit(at + 1) == Some(Unit::List))
            && self.text(at..at + 1).chars().count() <= LONGEST_CONJUNCTION
    }

    fn is_lettered(&self, at: usize) -> bool {
        let number = self.tokens.number(self.units[at].1.start);
        number.is_some_and(|number| number.label.is_some())
    }

    /// Whether a list, and no step of a path, follows the arrow at `arrow`: `P → L, M`.
    fn opens_list(&self, start: usize, arrow: usize) -> bool {
        let is_in_clause = |&at: &usize| {
            !matches!(
                self.unit(at),
                None | Some(Unit::Word | Unit::Separator('.' | GAP))
            )
        };
        let mut clause = (arrow + 1..arrow + LONGEST_CLAUSE).take_while(is_in_clause);
        let is_same_arrow = |at: usize| {
            self.unit(at) == Some(Unit::Link)
                && self.text(at..at + 1) == self.text(arrow..arrow + 1)
        };
        let opening = self.tokens.token(self.units[start].1.start);
        let is_from_start = opening
            .and_then(|token| token.state())
            .is_some_and(|state| self.lexicon.is_start(state));
        // `path P → L`, and the last arrow of `P → L → C`.
        let ends_path = if arrow >= start + 3 && is_same_arrow(arrow - 2) {
            clause.clone().filter(|&at| self.is_value(at)).count() == 1
        } else {
            is_from_start
                && matches!(self.units[..start], [.., (Unit::Word, _)])
                && clause.clone().count() == 1
        };
        matches!(self.unit(arrow + 1), Some(Unit::State | Unit::Tuple))
            && self.is_spaced(arrow + 1)
            && self.text(arrow..arrow + 1) != self.text(arrow + 1..arrow + 2)
            && !ends_path
            && !clause.any(is_same_arrow)
    }

    /// If the words at `at` belong to the value, as "and", "via" or a number's label do, the unit after them.
    fn past_remark(&self, at: usize, may_take_number: bool) -> Option<usize> {
        let past = self.end_of_words(at);
        let belongs = match [self.unit(past), self.unit(past + 1)] {
            [Some(Unit::Colon), _] if self.is_number_first(past + 1) => false,
            [Some(Unit::Number), _] | [Some(Unit::Colon), Some(Unit::Number)] => may_take_number,
            [Some(Unit::State | Unit::Tuple), _] => {
                (at..past).all(|word| self.is_word_among(word, AND))
                    || self.is_word_among(past - 1, PARENT)
            }
            _ => false,
        };
        belongs.then_some(past)
    }
}
