//! The states and numbers that stand in no entry: in a remark, a statement or a conclusion.
//!
//! A state alone among words claims nothing that can be seen. A list of states and a number do.

mod lists;
mod numbers;
mod words;

use self::lists::{List, lists};
use super::Audit;
use super::nodes::KnownRow;
use crate::answer::number::Number;
use crate::answer::result::{COST, ResultLine};
use crate::answer::token::{Token, Tokens};
use crate::engine::position::Waiting;

/// Where a line stands, for one answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    /// With the student's name, the date and the statement.
    Above,
    Work,
    Below,
    /// Outside the answer. Only a whole path matters there.
    Apart,
}

/// A sentence, and what its claims are held against.
struct SentenceAudit<'a> {
    audit: &'a Audit<'a>,
    line: &'a ResultLine,
    tokens: &'a Tokens,
    lists: Vec<List>,
    zone: Zone,
    turn: Option<usize>,
}

impl Audit<'_> {
    pub(super) fn sentence(&mut self, line: &ResultLine, zone: Zone) {
        let tokens = &line.sentence.tokens;
        let is_open = |index: usize| !self.ledger.has(tokens.atom(index));
        let context = SentenceAudit {
            audit: self,
            line,
            tokens,
            lists: lists(tokens, is_open),
            zone,
            turn: self.turn_of(line, zone),
        };
        if context.may_claim() && !context.holds() {
            self.ledger.leave(&line.text.atoms);
        }
    }

    /// The row in which a sentence stands, or the last one if it stands below.
    fn turn_of(&self, line: &ResultLine, zone: Zone) -> Option<usize> {
        let id = line.text.ids().last()?;
        let is_above =
            |row: &KnownRow| zone == Zone::Below || row.first.is_some_and(|first| first <= id);
        let rows = &self.known.rows;
        let has_row = !rows.is_empty() && matches!(zone, Zone::Work | Zone::Below);
        has_row.then(|| rows.iter().rposition(is_above).unwrap_or(0))
    }
}

impl SentenceAudit<'_> {
    fn holds(&self) -> bool {
        let is_true = |(index, number): (usize, Number)| {
            self.tokens.state(index).is_some()
                || self.audit.ledger.has(self.tokens.atom(index))
                || self.has_number(index, number)
        };
        !self.is_unsure()
            && !self.is_denied()
            && !self.line.has_unclear_actions
            && !self.has_guessed_number()
            && !self.lists_unknown_name()
            && !self.has_false_parent()
            && !self.goes_astray()
            && !self.names_what_is_charged()
            && self.lists.iter().all(|list| self.has_list(list))
            && self.tokens.numbers().all(is_true)
    }

    /// The lexemes that give the cost of the student's own result.
    fn costs(&self) -> impl Iterator<Item = usize> {
        let costs = self
            .tokens
            .numbers()
            .filter(|&(_, number)| self.is_cost(number));
        costs.map(|(index, _)| index)
    }

    /// Above the work, a name, a date or `L3` says nothing of the search.
    fn may_claim(&self) -> bool {
        match self.zone {
            Zone::Above => {
                self.lists.iter().any(|list| list.states.len() > 2)
                    || self.gives_cost()
                    || self.copies_h()
                    || self.is_bare_entry()
            }
            Zone::Apart => self.lists.iter().any(|list| self.is_whole_path(list)),
            Zone::Work | Zone::Below => true,
        }
    }

    fn gives_cost(&self) -> bool {
        let (tokens, mut indices) = (self.tokens, self.tokens.indices());
        indices.any(|index| {
            tokens.is_word_among(index, COST) && tokens.token(index + 1) == Some(Token::Colon)
        })
    }

    /// With no word beside it, a state is no part of a name. It may be turn 0.
    fn is_bare_entry(&self) -> bool {
        self.tokens.words() == 0
            && self
                .lists
                .iter()
                .any(|list| self.tokens.is_number(list.lexemes.end))
    }

    /// `L 6` or `L: 6`.
    fn copies_h(&self) -> bool {
        let tokens = self.tokens;
        let has_sign = matches!(tokens.token(1), Some(Token::Separator(_) | Token::Colon));
        tokens.state(0).is_some()
            && tokens.is_number(1 + usize::from(has_sign))
            && (has_sign || tokens.atom(1).spaced)
    }

    /// The last turn whose nodes it may speak of.
    fn horizon(&self) -> usize {
        self.turn.unwrap_or(usize::MAX)
    }

    fn row(&self) -> Option<&KnownRow> {
        self.audit.known.rows.get(self.turn?)
    }

    fn popped(&self) -> Option<&Waiting> {
        self.row()?.popped.as_ref()
    }

    /// Within the table, the result cannot stand there.
    fn is_before_last_turn(&self) -> bool {
        self.zone == Zone::Work && self.horizon() + 1 < self.audit.known.rows.len()
    }

    fn is_on_result(&self) -> bool {
        self.line.has(COST) || self.lists.iter().any(|list| self.is_whole_path(list))
    }
}
