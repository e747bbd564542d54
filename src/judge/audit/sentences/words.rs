//! Sentences whose states and numbers may each be true, but whose words may change what they claim.

use super::{List, SentenceAudit, Zone};
use crate::answer::chain::PATH;
use crate::answer::result::{COST, NODES};
use crate::answer::token::{FILLER, Token};
use crate::base::cost::Cost;
use crate::judge::audit::entries::NOT;
use crate::judge::{Note, Place};
use crate::problem::State;

/// The words that the label of a cost may have beside its own.
const OF_COST: &str = "total totale final finale optimal optimale minimal minimale minimum trouve found the its son le la l un a of du de d est is vaut donc so g f";

/// Those that the label of a count may have.
const OF_COUNT: &str =
    "developpe developpes expanded nombre number nb on we ont ete were en tout in all au";
const PARENTS: &str =
    "parent parents pere peres predecesseur predecesseurs predecessor predecessors";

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

    /// A cost or a count that loses points must be understood: `Cost of printing: 50` is none.
    pub(super) fn has_guessed_number(&self) -> bool {
        let (audit, tokens) = (self.audit, self.tokens);
        let has_other_word = |known: &[&str]| {
            let is_known = |index| known.iter().any(|words| tokens.is_word_among(index, words));
            tokens
                .indices()
                .any(|index| tokens.is_word(index) && !is_known(index))
        };
        let stated = &audit.mark.evidence.stated;
        let has_cost = audit.is_wrong(Place::Cost) && self.costs().next().is_some();
        let lacks_cost = stated.cost.is_none() && audit.mark.notes.contains(&Note::LacksResult);
        let has_count = audit.is_wrong(Place::Count)
            && tokens
                .numbers()
                .any(|(_, own)| Some(own.value) == stated.expanded);
        // In a breadth-first search, a distance is often a number of steps.
        let steps = stated
            .path
            .as_ref()
            .map(|path| Cost::whole(path.len().saturating_sub(1) as u32));
        if has_cost && stated.cost == steps && self.line.has("distance") {
            return true;
        }
        self.lists.iter().all(|list| list.states.len() < 3)
            && (((has_cost || lacks_cost)
                && self.line.has(COST)
                && has_other_word(&[COST, PATH, FILLER, OF_COST]))
                || (has_count && has_other_word(&[NODES, OF_COUNT, OF_COST])))
    }

    /// A name that is no state's, where a list of states goes on: `S, A, E, G`.
    pub(super) fn lists_unknown_name(&self) -> bool {
        let tokens = self.tokens;
        let is_joint = |token| matches!(token, Some(Token::Link | Token::Separator(',')));
        let is_unknown = |index: usize| {
            tokens.is_word(index)
                && tokens.atom(index).is_capital()
                && tokens.state(index.wrapping_sub(2)).is_some()
                && is_joint(tokens.before(index))
                && (is_joint(tokens.token(index + 1)) || tokens.token(index + 1).is_none())
        };
        self.zone == Zone::Below && tokens.states().count() > 1 && tokens.indices().any(is_unknown)
    }

    /// Two states that are said to be parent and child, and are none in the student's own table.
    pub(super) fn has_false_parent(&self) -> bool {
        let states = Vec::from_iter(self.lists.iter().flat_map(|list| &list.states).copied());
        let has_no_words = self.tokens.words() == 0 && self.tokens.numbers().next().is_none();
        let is_false = |pair: &[State]| match *pair {
            [one, other] => !self.audit.known.is_branch(one, other),
            _ => false,
        };
        let mut linked = self.lists.iter().filter(|list| list.is_linked);
        self.zone == Zone::Below
            && (self.line.has(PARENTS) || has_no_words)
            && (is_false(&states) || linked.any(|list| is_false(&list.states)))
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
