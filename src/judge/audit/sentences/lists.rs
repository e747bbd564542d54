//! Whether the states that a sentence lists are the result, an order, a set or a road that is known.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{SentenceAudit, Zone};
use crate::answer::chain::{ORDER, PATH};
use crate::answer::entries::PARENT;
use crate::answer::token::{AND, Token, Tokens};
use crate::engine::position::Waiting;
use crate::judge::audit::Audit;
use crate::judge::audit::turns::is_unreached;
use crate::problem::State;

/// With one of these words, "order" is not that of expansion.
const OTHER_ORDERS: &str =
    "atteints reached decouverte discovery generation alphabetique alphabetical";

/// States with no word between them.
pub(super) struct List {
    pub states: Vec<State>,
    pub lexemes: Range<usize>,
    /// Dashes or arrows join them.
    pub is_linked: bool,
}

impl List {
    /// Whether a number at this lexeme is that of one of its states.
    pub fn is_beside(&self, index: usize) -> bool {
        (self.lexemes.start..self.lexemes.end + 2).contains(&index)
    }
}

pub(super) fn lists(tokens: &Tokens, is_open: impl Fn(usize) -> bool) -> Vec<List> {
    // A small letter among words is a word too.
    let is_name = |&index: &usize| is_open(index) && tokens.state(index).is_some();
    let names: Vec<_> = tokens.indices().filter(is_name).collect();
    let gap = |pair: &[usize]| {
        let between = || (pair[0] + 1..pair[1]).map(|index| (index, tokens.lexemes[index].token));
        let parts = |(index, token): (usize, Token)| match token {
            Token::Word | Token::NearName => !tokens.is_word_among(index, AND),
            Token::Colon => !tokens.is_number(index + 1),
            _ => token.state().is_some() || token == Token::Plus,
        };
        (!between().any(parts)).then(|| {
            between().any(|(_, token)| matches!(token, Token::Link | Token::Back))
                && !between().any(|(_, token)| matches!(token, Token::Separator(_)))
        })
    };
    // None parts two lists. A comma beside an arrow does too: `P-M, P-L`.
    let gaps: Vec<_> = names.windows(2).map(gap).collect();
    let joins = |at: usize| {
        gaps[at].is_some_and(|is_link| {
            is_link
                || [at.wrapping_sub(1), at + 1]
                    .iter()
                    .all(|&other| gaps.get(other) != Some(&Some(true)))
        })
    };
    let mut lists: Vec<List> = Vec::new();
    for (at, &index) in names.iter().enumerate() {
        let states = Vec::from_iter(tokens.state(index));
        match lists.last_mut() {
            Some(list) if joins(at - 1) => {
                list.states.extend(states);
                (list.lexemes.end, list.is_linked) = (index + 1, gaps[at - 1] == Some(true));
            }
            _ => lists.push(List {
                states,
                lexemes: index..index + 1,
                is_linked: false,
            }),
        }
    }
    lists
}

impl SentenceAudit<'_> {
    pub(super) fn has_list(&self, list: &List) -> bool {
        if let [state] = list.states[..] {
            return self.has_lone_state(list, state);
        }
        let Audit { known, lexicon, .. } = self.audit;
        // Another path may then be the one that was meant, and this one may only list the pops or the reached states.
        if self.audit.has_stray_path() && self.is_whole_path(list) && lexicon.is_path(&list.states)
        {
            let is_list = self.is_order(list)
                || (!list.is_linked && known.sets.contains(&list.states.iter().copied().collect()));
            return known.is_result(&list.states) && (self.line.has(PATH) || !is_list);
        }
        (self.is_result(list) && !self.is_called_order())
            || (!self.may_be_result(list) && (self.is_order(list) || self.is_set(list)))
            || (self.zone == Zone::Work && self.is_of_its_turn(list))
            || self.is_of_the_statement(list)
            || (!known.facts.is_empty() && lexicon.is_path(&list.states))
            || self.is_road(list)
            || self.is_rejected(list)
    }

    /// Whether the line says that it gives the states that were searched, and not the path.
    fn is_called_order(&self) -> bool {
        // "Parcours" is a search, and also a route.
        self.zone == Zone::Below
            && self.line.has(ORDER)
            && !self.line.has(PATH)
            && !self.line.has("parcours")
    }

    /// Above the work: a pair of states, or states with the numbers that the statement gives them.
    fn is_of_the_statement(&self, list: &List) -> bool {
        let has_numbers = list
            .lexemes
            .clone()
            .any(|index| self.tokens.is_number(index));
        self.zone == Zone::Above
            && (list.states.len() == 2 || has_numbers)
            && !self.is_whole_path(list)
            && !list.is_linked
    }

    fn has_lone_state(&self, list: &List, state: State) -> bool {
        let (tokens, index) = (self.tokens, list.lexemes.start);
        if self.is_number(list) || (self.zone == Zone::Above && tokens.is_number(index + 1)) {
            true
        } else if self.zone == Zone::Work {
            self.is_offered(state)
                || !tokens.is_plain_name(index)
                || is_unreached(tokens, index + 1)
        } else {
            (tokens.number(index).is_none() || !self.may_be_cost(index, state))
                && (!self.is_labelled(list)
                    || self.audit.lexicon.is_end(state)
                    || self.is_set(list))
        }
    }

    /// `Meeting point: D` gives D as an answer, where a sentence only mentions it.
    fn is_labelled(&self, list: &List) -> bool {
        let (tokens, index) = (self.tokens, list.lexemes.start);
        self.zone == Zone::Below
            && self.lists.len() == 1
            && tokens.is_plain_name(index)
            && tokens.before(index) == Some(Token::Colon)
            && !(index..tokens.lexemes.len()).any(|later| tokens.is_word(later))
    }

    /// Where states are numbers, whether this lone one is true as a number.
    pub(super) fn is_number(&self, list: &List) -> bool {
        let number = self.tokens.number(list.lexemes.start);
        list.states.len() == 1 && number.is_some_and(|own| self.has_number(list.lexemes.start, own))
    }

    /// Where states are numbers, one may be a cost: beside the result, or after a label, as in `Kosten: 7`.
    fn may_be_cost(&self, index: usize, state: State) -> bool {
        const SHORTEST_SENTENCE: usize = 4;
        let is_labelled = self.zone == Zone::Below
            && self.tokens.before(index) == Some(Token::Colon)
            && (self.audit.mark.evidence.stated.cost.is_none() || !self.tokens.is_word(index + 1));
        let is_beside_result = self.is_on_result() || self.line.words.len() < SHORTEST_SENTENCE;
        let is_state = self.audit.lexicon.is_end(state)
            || self.tokens.is_word_among(index.wrapping_sub(1), PARENT);
        is_labelled || (is_beside_result && !is_state)
    }

    fn is_offered(&self, state: State) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        known.of(state, self.horizon()).next().is_some()
            || known.facts.contains_key(&state)
            || lexicon.is_goal(state)
    }

    fn is_result(&self, list: &List) -> bool {
        let (known, states) = (&self.audit.known, &list.states[..]);
        // Where states are numbers, a cost may seem to go on with its path.
        let ends_with_cost =
            !list.is_linked && self.costs().any(|index| index + 1 == list.lexemes.end);
        !self.is_before_last_turn()
            && (known.is_result(states)
                || (ends_with_cost && known.is_result(&states[..states.len() - 1])))
    }

    fn may_be_result(&self, list: &List) -> bool {
        let stated = &self.audit.mark.evidence.stated;
        let lacks_path = stated.path.is_none() && stated.cost.is_some();
        // Where no path was read, any list that a label sets off may be one, whatever it happens to be true of.
        let start = list.lexemes.start;
        let is_set_off = start == 0 || self.tokens.before(start) == Some(Token::Colon);
        let is_placed = match self.zone {
            Zone::Above => {
                self.audit.lexicon.ends_at_goal(&list.states)
                    && self.audit.lexicon.is_path(&list.states[1..])
            }
            zone => zone == Zone::Below,
        };
        let may_be_path = stated.path.is_none() && is_set_off && is_placed && !self.line.has(ORDER);
        list.states.len() > 2
            && (may_be_path || self.zone != Zone::Above)
            && (self.line.has(PATH)
                || may_be_path
                || self.costs().any(|index| index >= list.lexemes.end)
                || (lacks_path && (self.is_whole_path(list) || list.is_linked)))
    }

    /// The order of expansion, with or without the goal.
    fn is_order(&self, list: &List) -> bool {
        let order = &self.audit.known.order;
        order.starts_with(&list.states) && list.states.len() + 1 >= order.len()
    }

    /// States in no order: those that are reached or wait, the rest, or the neighbours of one.
    fn is_set(&self, list: &List) -> bool {
        let (Audit { known, lexicon, .. }, states) = (self.audit, &list.states);
        let set = FxHashSet::from_iter(states.iter().copied());
        let is_ordered = list.is_linked
            || (states.len() > 2 && self.audit.has_guessed_order())
            || (self.is_whole_path(list) && lexicon.is_path(states))
            || (self.line.has("ordre order") && !self.line.has(OTHER_ORDERS));
        !is_ordered
            && set.len() == states.len()
            && (known.sets.contains(&set)
                || (states.len() > 1 && self.are_neighbours(list))
                || states.iter().all(|&state| lexicon.is_end(state))
                || self.lists_the_rest(&set))
    }

    /// Whether they are the neighbours of a state that is named just before them.
    fn are_neighbours(&self, list: &List) -> bool {
        let subjects = (0..=list.lexemes.start).filter_map(|index| self.tokens.state(index));
        subjects.rev().take(3).any(|subject| {
            let mut states = list.states.iter();
            states.all(|&state| state == subject || self.audit.lexicon.leads(subject, state))
        })
    }

    /// Within the work, states that are known by then, or that are said to be unreached.
    fn is_of_its_turn(&self, list: &List) -> bool {
        // The last rows of a sheet may hold its conclusion.
        let may_conclude = list.lexemes == self.tokens.indices()
            && !self.is_before_last_turn()
            && self.audit.lexicon.ends_at_goal(&list.states);
        let is_path = (list.is_linked || may_conclude) && list.states.len() > 2;
        (list.states.iter().all(|&state| self.is_offered(state))
            && (!is_path || self.is_node(list)))
            || is_unreached(self.tokens, list.lexemes.end)
    }

    /// A path that stands alone in a step is that of the node that leaves, or of one of its children.
    fn is_node(&self, List { states, .. }: &List) -> bool {
        let popped = self.popped().filter(|_| self.lists.len() == 1);
        let is_in_turn = |node: &&Waiting| {
            popped.is_none_or(|popped| {
                node.visit == popped.visit || node.ancestors.last() == Some(&popped.visit.state)
            })
        };
        let ends = states.first().into_iter().chain(states.last());
        let nodes = ends.flat_map(|&end| self.audit.known.of(end, self.horizon()));
        nodes
            .filter(is_in_turn)
            .any(|node| self.audit.are_ancestors(states, node))
    }

    /// In either direction, and with a state between its ends.
    pub(super) fn is_whole_path(&self, list: &List) -> bool {
        let runs = |ends: [State; 2]| self.audit.lexicon.runs_to_goal(&ends);
        matches!(list.states[..], [first, _, .., last] if runs([first, last]) || runs([last, first]))
    }

    /// The states that are never reached or never popped, or all of them.
    fn lists_the_rest(&self, listed: &FxHashSet<State>) -> bool {
        let all: FxHashSet<_> = self.audit.lexicon.world.states().take(1000).collect();
        all == *listed
            || self.audit.known.sets.iter().any(|set| {
                !set.is_empty() && listed.is_disjoint(set) && listed.len() + set.len() == all.len()
            })
    }

    /// A road of the map, where it cannot be the result.
    pub(super) fn is_road(&self, list: &List) -> bool {
        let [from, to] = list.states[..] else {
            return false;
        };
        let has_number = self
            .tokens
            .numbers()
            .any(|(index, _)| list.is_beside(index));
        let lexicon = self.audit.lexicon;
        (lexicon.leads(from, to) || lexicon.leads(to, from))
            && (has_number || self.audit.mark.evidence.stated.path.is_some())
    }

    /// Another real path from the start, in a sentence that sets it apart from the stated one.
    pub(super) fn is_rejected(&self, list: &List) -> bool {
        self.line.is_aside()
            && self.audit.mark.evidence.stated.path.is_some()
            && self.audit.lexicon.is_start(list.states[0])
            && self.audit.lexicon.is_path(&list.states)
    }
}
