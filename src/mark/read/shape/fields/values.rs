//! Where the value of a field ends.

use super::Line;
use super::units::Unit;
use crate::mark::read::atom::Kind;
use crate::mark::read::entries::PARENT;
use crate::mark::read::token::AND;
use crate::mark::read::token::{GAP, Token};

impl<'a> Line<'a> {
    /// Where the value that starts at `start` ends.
    pub(super) fn end_of_value(&self, start: usize, has_colon: bool) -> usize {
        let (mut end, mut at, mut entries) = (start + 1, start + 1, 1);
        let is_list = self.unit(start) == Some(Unit::List);
        let is_announced = has_colon
            || (start > 1
                && self.unit(start - 1) == Some(Unit::Colon)
                && self.unit(start - 2) != Some(Unit::Number)
                || start > 3 && self.unit(start - 1) == Some(Unit::Colon))
            || (start > 1
                && self.unit(start - 1) == Some(Unit::Link)
                && self.unit(start - 2) != Some(Unit::Number));
        let is_labelled = matches!(
            self.units[..start],
            [.., (Unit::Word, _)] | [.., (Unit::Word, _), (Unit::Separator(GAP), _)]
        );
        let is_next =
            |at: usize| self.unit(at).is_some_and(Unit::is_value) && !self.is_named_like_state(at);
        while let Some(unit) = self.unit(at) {
            let is_lone = entries == 1 && !has_colon;
            let after_comma = self.unit(at - 1) == Some(Unit::Separator(','));
            match unit {
                Unit::Separator('.' | GAP | '!' | '。') => break,

                Unit::Separator(';' | '|')
                    if !is_announced && (!is_labelled || self.has_commas(at)) =>
                {
                    break;
                }
                Unit::Colon if is_next(at + 1) && self.unit(start) != Some(Unit::Number) => break,
                Unit::Link
                    if is_lone
                        && !is_announced
                        && self.tokens.atom(self.units[at].1.start).kind != Kind::Word
                        && self.opens_list(start, at + 1) =>
                {
                    break;
                }
                Unit::Separator(_) | Unit::Colon | Unit::Link | Unit::Plus | Unit::Other => {}
                Unit::Word
                    if is_list
                        && self.is_word_among(at, AND)
                        && self.unit(at + 1) == Some(Unit::List) =>
                {
                    at += 1;
                    end = at + 1;
                }
                Unit::Word if is_list => break,
                // Where labels have a colon, a short word that has none means "and".
                Unit::Word
                    if is_announced
                        && self.text(at..at + 1).chars().count() <= 3
                        && is_next(at + 1)
                        && !after_comma => {}
                Unit::Word => match self.past_remark(at, entries == 1 || !after_comma) {
                    Some(past) => at = past - 1,
                    None => break,
                },
                // `[P, M 3], [P, L 7]` is one list, whose nodes are paths.
                Unit::List
                    if after_comma && self.opens_with_start(start) && self.opens_with_start(at) =>
                {
                    entries += 1;
                    end = at + 1;
                }
                Unit::List
                    if !(is_list
                        && matches!(self.unit(at - 1), Some(Unit::Separator(_)))
                        && (is_announced || is_labelled)) =>
                {
                    break;
                }
                Unit::State
                    if is_list
                        || self.is_named_like_state(at)
                        || self.starts_bare_list(start, at) =>
                {
                    break;
                }
                // `open = L, M | g=3`
                Unit::Number
                    if entries > 1
                        && matches!(self.unit(at - 1), Some(Unit::Separator(_)))
                        && self.has_letter(at) =>
                {
                    break;
                }
                Unit::Number | Unit::Aside if is_list && after_comma => break,
                _ => {
                    entries += usize::from(
                        unit.is_value()
                            && self.unit(at - 1) != Some(Unit::Link)
                            && !(unit == Unit::Tuple && at == end),
                    );
                    end = at + 1;
                }
            }
            at += 1;
        }
        end
    }

    fn opens_with_start(&self, at: usize) -> bool {
        let lexemes = &self.tokens.lexemes[self.units[at].1.clone()];
        lexemes
            .iter()
            .find_map(|lexeme| lexeme.token.state())
            .is_some_and(|first| self.lexicon.is_start(first))
    }

    fn has_letter(&self, at: usize) -> bool {
        matches!(self.tokens.token(self.units[at].1.start), Some(Token::Number(number)) if number.label.is_some())
    }

    fn has_commas(&self, from: usize) -> bool {
        let clause = self.units[from..].iter().map(|(unit, _)| *unit).take(200);
        clause
            .take_while(|unit| !matches!(unit, Unit::Word | Unit::Separator('.')))
            .collect::<Vec<_>>()
            .windows(2)
            .any(|pair| pair[0] == Unit::Separator(','))
    }

    /// Whether a list, and no path, follows an arrow: `P → L, M`.
    fn opens_list(&self, start: usize, at: usize) -> bool {
        let clause = self.units[at.min(self.units.len())..]
            .iter()
            .map(|(unit, _)| *unit)
            .take(200);
        let clause: Vec<_> = clause
            .take_while(|unit| !matches!(unit, Unit::Word | Unit::Separator('.' | GAP)))
            .collect();
        let is_spaced = self
            .units
            .get(at)
            .is_some_and(|(_, lexemes)| self.tokens.atom(lexemes.start).spaced);
        let is_start = self.opens_with_start(start);
        let is_labelled = start > 0 && self.unit(start - 1) == Some(Unit::Word);
        match clause[..] {
            [Unit::List, ..] => true,
            // `path P → L`
            [Unit::State] if is_start && is_labelled => false,
            // The last arrow of a path is like the one before.
            [Unit::State, ref others @ ..]
                if !others.iter().any(|unit| unit.is_value())
                    && at >= start + 4
                    && self.text(at - 1..at) == self.text(at - 3..at - 2) =>
            {
                false
            }
            [Unit::State | Unit::Tuple, ..] => {
                is_spaced
                    && (at..at + clause.len()).all(|link| {
                        self.unit(link) != Some(Unit::Link)
                            || self.text(link..link + 1) != self.text(at - 1..at)
                    })
            }
            _ => false,
        }
    }

    /// In a row set apart by single spaces, `2 M C 6, L 7`, the frontier starts after the first state.
    fn starts_bare_list(&self, start: usize, at: usize) -> bool {
        start == 1
            && self.unit(0) == Some(Unit::Number)
            && self.units[start + 1..at]
                .iter()
                .all(|(unit, _)| matches!(unit, Unit::Number | Unit::Aside))
    }

    /// If the words at `at` belong to the value, as "and", "via" or a unit do, the unit after them.
    fn past_remark(&self, at: usize, may_take_number: bool) -> Option<usize> {
        let past = self.end_of_words(at);
        let number = if self.unit(past) == Some(Unit::Colon) {
            past + 1
        } else {
            past
        };
        let is_valued = |at: usize| {
            matches!(
                self.unit(at + 1),
                Some(Unit::Number | Unit::Aside | Unit::Colon)
            )
        };
        let joins = (at..past).all(|word| self.is_word_among(word, AND))
            || self.is_word_among(past - 1, PARENT);
        // `M 3 von P`, in a language whose word is not known.
        let is_parent = past == at + 1
            && self.unit(at - 1) == Some(Unit::Number)
            && !is_valued(past)
            && matches!(self.unit(past + 1), None | Some(Unit::Separator(_)))
            && self.unit(past) == Some(Unit::State);
        let belongs = match self.unit(number) {
            Some(Unit::Number) if self.is_number_first(number, &(at..past)) => joins,
            Some(Unit::Number) => may_take_number,
            Some(Unit::Aside) => {
                number == past
                    && may_take_number
                    && self.unit(past + 1) != Some(Unit::Colon)
                    && self.unit(at - 1) == Some(Unit::State)
            }
            Some(Unit::Separator(',')) => number == past && past == at + 1,
            Some(Unit::State | Unit::Tuple) => number == past && (joins || is_parent),
            _ => false,
        };
        if belongs { Some(past) } else { None }
    }
}
