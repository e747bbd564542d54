//! Sentences whose states and numbers may each be true, but which offer another answer or take one back.

use super::{List, SentenceAudit, Zone};
use crate::answer::chain::PATH;
use crate::answer::number::Number;
use crate::answer::result::COST;
use crate::answer::token::{AND, FILLER, Token};
use crate::judge::Place;
use crate::judge::audit::Audit;
use crate::judge::audit::entries::{NOT, OR};
use crate::judge::audit::nodes::Meaning;
use crate::problem::State;

/// The words that the label of a cost may have beside its own.
const OF_COST: &str = "total totale final finale optimal optimale minimal minimale minimum trouve found the its son le la l un a of du de d est is vaut donc so g f km min minutes";

impl SentenceAudit<'_> {
    /// Whether it offers two answers: a state or a number, one word, and another.
    pub(super) fn is_hedged(&self) -> bool {
        let tokens = self.tokens;
        let claims: Vec<_> = (0..tokens.lexemes.len())
            .filter(|&index| {
                matches!(
                    tokens.token(index),
                    Some(Token::State(_) | Token::Number(_))
                ) && !tokens.atom(index).struck
            })
            .collect();
        let offers_two = |pair: &[usize]| {
            let between: Vec<_> = (pair[0] + 1..pair[1])
                .filter(|&index| !matches!(tokens.token(index), Some(Token::Open(_))))
                .collect();
            let [word] = between[..] else { return false };
            let is_plain = tokens.token(word) != Some(Token::Word)
                || tokens.is_word_among(word, AND)
                || self.audit.lexicon.is_unit(tokens.atom(word));
            let list = |index: usize| self.lists.iter().find(|list| list.lexemes.contains(&index));
            match [pair[0], pair[1]].map(|index| tokens.lexemes[index].token) {
                _ if is_plain
                    || pair
                        .iter()
                        .all(|&index| self.audit.ledger.has(tokens.atom(index))) =>
                {
                    false
                }
                _ if tokens.is_word_among(word, OR)
                    && pair.iter().all(|&index| tokens.number(index).is_some()) =>
                {
                    true
                }
                [Token::State(_), Token::Number(_)] | [Token::Number(_), Token::State(_)] => false,
                _ if tokens.is_word_among(word, OR) => true,
                [Token::Number(one), Token::Number(other)]
                    if !one.value.is_finite() || !other.value.is_finite() =>
                {
                    false
                }
                [Token::Number(old), Token::Number(new)] => {
                    new.label.is_none()
                        && between.len() + 1 == pair[1] - pair[0]
                        && !self.is_update(old, new)
                }
                [_, Token::State(state)] => {
                    list(pair[0]).is_some_and(|list| self.is_whole_path(list))
                        && tokens.number(pair[1]).is_none()
                        && !self
                            .audit
                            .known
                            .paths
                            .iter()
                            .any(|path| path.len() > 2 && path[path.len() - 2] == state)
                }
                _ => false,
            }
        };
        claims.windows(2).any(offers_two)
            || (self.line.text.contains('?')
                && self.lists.iter().any(|list| self.is_whole_path(list)))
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
        let mut costs = (0..tokens.lexemes.len()).filter(|&index| {
            tokens
                .number(index)
                .is_some_and(|number| self.is_cost(number))
        });
        paths.map(|list| list.lexemes.start).any(follows_not)
            || (self.is_on_result() && costs.any(|index| follows_not(index) || is_compared(index)))
    }

    /// A cost that loses points needs a label that is understood, which `Cost of printing: 50` is not.
    pub(super) fn has_guessed_cost(&self) -> bool {
        let (tokens, Audit { mark, lexicon, .. }) = (self.tokens, self.audit);
        let lexemes = || 0..tokens.lexemes.len();
        let is_unknown = |index: usize| {
            tokens.token(index) == Some(Token::Word)
                && !lexicon.is_unit(tokens.atom(index))
                && ![COST, PATH, FILLER, OF_COST]
                    .iter()
                    .any(|words| tokens.is_word_among(index, words))
        };
        mark.findings
            .iter()
            .any(|finding| finding.place == Place::Cost)
            && self.lists.iter().all(|list| list.states.len() < 3)
            && lexemes().any(|index| {
                tokens
                    .number(index)
                    .is_some_and(|number| self.is_cost(number))
            })
            && self.line.has(COST)
            && lexemes().any(is_unknown)
    }

    /// A path that loses points needs names that are not guessed: a short word may only resemble one.
    pub(super) fn has_guessed_path(&self) -> bool {
        let Audit { mark, known, .. } = self.audit;
        let is_wrong = mark
            .findings
            .iter()
            .any(|finding| finding.place == Place::Path);
        let is_stated = || known.paths.contains(&self.tokens.states().collect());
        is_wrong
            && !self.tokens.guesses.is_empty()
            && self.lists.iter().all(|list| !list.is_linked)
            && is_stated()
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
        self.zone == Zone::Below
            && !paths.is_empty()
            && self.line.has(PATH)
            && self.line.has("through passe traverse")
            && !self.line.is_aside()
            && self.lists.iter().any(is_off)
    }

    /// The entry that a row is said to lack or to have wrong may be here, where the reader did not see it.
    pub(super) fn names_what_is_charged(&self) -> bool {
        let charged = self
            .row()
            .filter(|_| self.zone == Zone::Work)
            .map_or(&[][..], |row| &row.charged);
        self.lists
            .iter()
            .flat_map(|list| &list.states)
            .any(|state| charged.contains(state))
    }

    /// `F falls from 13 to 9`, in either order.
    fn is_update(&self, one: Number, other: Number) -> bool {
        let known = &self.audit.known;
        let has_both = |state: State, meaning: Meaning| {
            [one, other].iter().all(|&number| {
                known
                    .of(state, self.horizon())
                    .any(|node| meaning.holds(node, number, self.audit))
            })
        };
        one.value == other.value
            || self
                .tokens
                .states()
                .take(50)
                .any(|state| has_both(state, Meaning::G) || has_both(state, Meaning::F))
    }
}
