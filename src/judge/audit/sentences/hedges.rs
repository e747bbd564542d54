//! Sentences whose states and numbers may each be true, but which offer another answer or take one back.

use super::{List, MOST_STATES, SentenceAudit, Zone};
use crate::answer::chain::PATH;
use crate::answer::number::Number;
use crate::answer::result::COST;
use crate::answer::token::{AND, FILLER, Token};
use crate::judge::Place;
use crate::judge::audit::Audit;
use crate::judge::audit::entries::{NOT, OR};
use crate::problem::State;

/// The words that the label of a cost may have beside its own.
const OF_COST: &str = "total totale final finale optimal optimale minimal minimale minimum trouve found the its son le la l un a of du de d est is vaut donc so g f";

const THROUGH: &str = "passer passe passant passera traverse traversant via through";

impl SentenceAudit<'_> {
    /// Whether it offers two answers: a state or a number, one word, and another.
    pub(super) fn is_hedged(&self) -> bool {
        let tokens = self.tokens;
        let is_claim = |&index: &usize| {
            matches!(
                tokens.token(index),
                Some(Token::State(_) | Token::Number(_))
            ) && !tokens.atom(index).struck
        };
        let claims = Vec::from_iter(tokens.indices().filter(is_claim));
        let has_path = self.lists.iter().any(|list| self.is_whole_path(list));
        claims
            .windows(2)
            .any(|pair| self.offers_two(pair[0], pair[1]))
            || (has_path && self.line.text.contains('?'))
    }

    fn offers_two(&self, one: usize, other: usize) -> bool {
        let tokens = self.tokens;
        let Audit { ledger, known, .. } = self.audit;
        let [word] = Vec::from_iter((one + 1..other).filter(|&index| !tokens.is_open(index)))[..]
        else {
            return false;
        };
        if !tokens.is_word(word)
            || tokens.is_word_among(word, AND)
            || (ledger.has(tokens.atom(one)) && ledger.has(tokens.atom(other)))
        {
            return false;
        }
        let is_or = tokens.is_word_among(word, OR);
        match [one, other].map(|index| tokens.lexemes[index].token) {
            [Token::Number(old), Token::Number(new)] => {
                let is_second = old.value.is_finite()
                    && new.value.is_finite()
                    && new.label.is_none()
                    && other == one + 2;
                is_or || (is_second && !self.is_update(old, new))
            }
            // After a whole path, another state may start another one.
            [Token::State(_), Token::State(state)] => {
                let ends_path =
                    |list: &List| list.lexemes.contains(&one) && self.is_whole_path(list);
                let is_last_but_one =
                    |path: &Vec<State>| matches!(path[..], [_, .., own, _] if own == state);
                is_or
                    || (self.lists.iter().any(ends_path)
                        && tokens.number(other).is_none()
                        && !known.paths.iter().any(is_last_but_one))
            }
            _ => is_or && tokens.number(one).and(tokens.number(other)).is_some(),
        }
    }

    /// Whether it takes back the result that the judge was given: `not 11`, or `Cost > 11`.
    pub(super) fn is_denied(&self) -> bool {
        let tokens = self.tokens;
        let follows_not = |index: usize| tokens.is_word_among(index.wrapping_sub(1), NOT);
        let is_compared = |index: usize| {
            index > 1 && tokens.atom(index - 1).is("<>") && tokens.is_word_among(index - 2, COST)
        };
        let paths = self
            .lists
            .iter()
            .filter(|list| self.audit.known.paths.contains(&list.states));
        paths.map(|list| list.lexemes.start).any(follows_not)
            || (self.is_on_result()
                && self
                    .costs()
                    .any(|index| follows_not(index) || is_compared(index)))
    }

    /// A cost that loses points must be understood: `Cost of printing: 50` is none.
    pub(super) fn has_guessed_cost(&self) -> bool {
        let is_unknown = |index: usize| {
            let is_among = |words: &&str| self.tokens.is_word_among(index, words);
            self.tokens.is_word(index) && ![COST, PATH, FILLER, OF_COST].iter().any(is_among)
        };
        self.audit.is_wrong(Place::Cost)
            && self.lists.iter().all(|list| list.states.len() < 3)
            && self.costs().next().is_some()
            && self.line.has(COST)
            && self.tokens.indices().any(is_unknown)
    }

    /// Whether it says that the path goes through a state that is not on it.
    pub(super) fn goes_astray(&self) -> bool {
        let paths = &self.audit.known.paths;
        let is_off = |list: &List| {
            self.tokens.is_plain_name(list.lexemes.start)
                && list
                    .states
                    .iter()
                    .any(|state| paths.iter().all(|path| !path.contains(state)))
        };
        let is_on_path = self.line.has(PATH) || self.audit.mark.evidence.stated.path.is_none();
        self.zone == Zone::Below
            && !paths.is_empty()
            && is_on_path
            && self.line.has(THROUGH)
            && !self.line.is_aside()
            && self.lists.iter().any(is_off)
    }

    /// The entry that a row is said to lack or to have wrong may be here, where the reader did not see it.
    pub(super) fn names_what_is_charged(&self) -> bool {
        let charged = self
            .row()
            .filter(|_| self.zone == Zone::Work)
            .map_or(&[][..], |row| &row.charged);
        let lists = self.lists.iter().filter(|list| !self.is_number(list));
        lists
            .flat_map(|list| &list.states)
            .any(|state| charged.contains(state))
    }

    /// `F falls from 13 to 9`, in either order.
    fn is_update(&self, one: Number, other: Number) -> bool {
        let has_both = |state: State| {
            let nodes = self.audit.known.of(state, self.horizon());
            self.audit.is_value_of(nodes.clone(), one) && self.audit.is_value_of(nodes, other)
        };
        one.value == other.value || self.tokens.states().take(MOST_STATES).any(has_both)
    }
}
