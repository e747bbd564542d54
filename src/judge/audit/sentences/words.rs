//! Sentences whose states and numbers may each be true, but whose words may change what they claim.

use super::{List, SentenceAudit, Zone};
use crate::answer::chain::PATH;
use crate::answer::result::COST;
use crate::answer::token::FILLER;
use crate::judge::Place;
use crate::judge::audit::entries::NOT;

/// The words that the label of a cost may have beside its own.
const OF_COST: &str = "total totale final finale optimal optimale minimal minimale minimum trouve found the its son le la l un a of du de d est is vaut donc so g f";

const THROUGH: &str = "passer passe passant passera traverse traversant via through";

impl SentenceAudit<'_> {
    /// Whether it asks if the result is right.
    pub(super) fn is_unsure(&self) -> bool {
        let has_result =
            self.lists.iter().any(|list| self.is_whole_path(list)) || self.costs().next().is_some();
        has_result && self.zone != Zone::Work && self.line.text.contains('?')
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
}
