//! The states and numbers that stand in no entry: in a remark, a statement or a conclusion.
//!
//! A state alone among words claims nothing that can be seen. A list of states and a number do.

mod hedges;
mod numbers;

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Audit;
use super::nodes::KnownRow;
use super::turns::is_unreached;
use crate::answer::number::Number;
use crate::engine::position::Waiting;

use crate::answer::chain::PATH;
use crate::answer::result::{COST, ResultLine};
use crate::answer::token::{AND, Token, Tokens};
use crate::problem::State;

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

/// States with no word between them.
struct List {
    states: Vec<State>,
    lexemes: Range<usize>,
    /// Dashes or arrows join them.
    is_linked: bool,
}

impl List {
    /// Whether a number at this lexeme is that of one of its states.
    fn is_beside(&self, index: usize) -> bool {
        (self.lexemes.start..self.lexemes.end + 2).contains(&index)
    }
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

fn lists(tokens: &Tokens, is_open: impl Fn(usize) -> bool) -> Vec<List> {
    // A small letter among words is a word too.
    let is_name = |&index: &usize| is_open(index) && tokens.lexemes[index].token.state().is_some();
    let names: Vec<_> = (0..tokens.lexemes.len()).filter(is_name).collect();
    let gap = |pair: &[usize]| {
        let between = || (pair[0] + 1..pair[1]).map(|index| (index, tokens.lexemes[index].token));
        let parts = |(index, token): (usize, Token)| match token {
            Token::Word | Token::NearName => !tokens.is_word_among(index, AND),
            Token::Colon => !matches!(tokens.token(index + 1), Some(Token::Number(_))),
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
        let states = Vec::from_iter(tokens.lexemes[index].token.state());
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
    fn holds(&self) -> bool {
        let is_true = |(index, number): (usize, Number)| {
            self.tokens.lexemes[index].token.state().is_some()
                || self.audit.ledger.has(self.tokens.atom(index))
                || self.has_number(index, number)
        };
        !self.is_hedged()
            && !self.is_denied()
            && !self.has_guessed_result()
            && !self.goes_astray()
            && !self.names_what_is_charged()
            && self.lists.iter().all(|list| self.has_list(list))
            && self.numbers().all(is_true)
    }

    /// Each with its lexeme. Where states are numbers, they are among them.
    fn numbers(&self) -> impl Iterator<Item = (usize, Number)> {
        (0..self.tokens.lexemes.len()).filter_map(|index| Some((index, self.tokens.number(index)?)))
    }

    /// The lexemes that give the cost of the student's own result.
    fn costs(&self) -> impl Iterator<Item = usize> {
        let costs = self.numbers().filter(|&(_, number)| self.is_cost(number));
        costs.map(|(index, _)| index)
    }

    fn is_end(&self, state: State) -> bool {
        self.audit.lexicon.is_start(state) || self.audit.lexicon.is_goal(state)
    }

    fn is_whole_path(&self, list: &List) -> bool {
        let lexicon = self.audit.lexicon;
        let runs = |from, to| lexicon.is_start(from) && lexicon.is_goal(to);
        matches!(list.states[..], [first, _, .., last] if runs(first, last) || runs(last, first))
    }

    /// Above the work, a name, a date or `L3` says nothing of the search.
    fn may_claim(&self) -> bool {
        let gives_cost = || {
            let is_labelled = |index: usize| {
                self.tokens.is_word_among(index, COST)
                    && self.tokens.token(index + 1) == Some(Token::Colon)
            };
            (0..self.tokens.lexemes.len()).any(is_labelled)
        };
        match self.zone {
            Zone::Above => {
                // `L 6` copies an estimate.
                let number = 1 + usize::from(matches!(
                    self.tokens.token(1),
                    Some(Token::Separator(_) | Token::Colon)
                ));
                let copies_h = matches!(
                    [0, number].map(|index| self.tokens.token(index)),
                    [Some(Token::State(_)), Some(Token::Number(_))]
                ) && (number > 1 || self.tokens.atom(1).spaced);
                self.lists.iter().any(|list| list.states.len() > 2) || gives_cost() || copies_h
            }
            Zone::Apart => self.lists.iter().any(|list| self.is_whole_path(list)),
            Zone::Work | Zone::Below => true,
        }
    }

    /// The last turn whose nodes it may speak of.
    fn horizon(&self) -> usize {
        self.turn.unwrap_or(usize::MAX)
    }

    fn row(&self) -> Option<&KnownRow> {
        self.audit.known.rows.get(self.turn?)
    }

    /// Where states are numbers, whether this lone one is true as a number.
    fn is_number(&self, list: &List) -> bool {
        let (index, is_alone) = (list.lexemes.start, list.states.len() == 1);
        is_alone
            && self
                .tokens
                .number(index)
                .is_some_and(|own| self.has_number(index, own))
    }

    /// Where states are numbers and no cost was read, `Kosten: 7` may be one even if 7 is a state.
    fn may_be_cost(&self, list: &List) -> bool {
        let index = list.lexemes.start;
        list.states.len() == 1
            && self.zone == Zone::Below
            && self.audit.mark.evidence.stated.cost.is_none()
            && self.tokens.number(index).is_some()
            && self.tokens.token(index.wrapping_sub(1)) == Some(Token::Colon)
    }

    fn has_list(&self, list: &List) -> bool {
        if self.may_be_cost(list) {
            return self.is_number(list);
        }
        let Audit { known, lexicon, .. } = self.audit;
        let states = &list.states[..];
        // Within the table, the result cannot stand before the last turn.
        let is_too_soon = self.zone == Zone::Work
            && self.row().is_some_and(|row| row.popped.is_some())
            && self.turn.is_some_and(|turn| turn + 1 < known.rows.len());
        // Where states are numbers, a cost may seem to go on with its path.
        let ends_with_cost =
            self.costs().any(|index| index + 1 == list.lexemes.end) && !list.is_linked;
        let is_result = !is_too_soon
            && (known.is_result(states)
                || (ends_with_cost && known.is_result(&states[..states.len() - 1])));
        let is_offered = |&state: &State| {
            known.of(state, self.horizon()).next().is_some()
                || known.facts.contains_key(&state)
                || lexicon.is_goal(state)
        };
        if let [state] = *states {
            let (start, end) = (list.lexemes.start, list.lexemes.end);
            let has_value = matches!(self.tokens.token(end), Some(Token::Number(_)));
            return match self.tokens.number(start) {
                _ if self.is_number(list) || (has_value && self.zone == Zone::Above) => true,
                // Where states are numbers, one beside the result may be a cost.
                Some(_) if self.zone != Zone::Work => {
                    self.is_end(state) || !(self.is_on_result() || self.line.words.len() < 4)
                }
                _ => {
                    self.zone != Zone::Work
                        || is_offered(&state)
                        || !self.tokens.is_plain_name(start)
                        || is_unreached(self.tokens, end)
                }
            };
        }
        let set: FxHashSet<_> = states.iter().copied().collect();

        let is_node = || {
            // A path that stands alone in a step is that of the node that leaves, or of one of its children.
            let popped = self
                .row()
                .and_then(|row| row.popped.as_ref())
                .filter(|_| self.lists.len() == 1);
            let is_in_turn = |node: &&Waiting| {
                popped.is_none_or(|popped| {
                    node.visit == popped.visit || node.ancestors.last() == Some(&popped.visit.state)
                })
            };
            let is_path_of = |&state: &State| {
                known
                    .of(state, self.horizon())
                    .filter(is_in_turn)
                    .any(|node| self.audit.are_ancestors(states, node))
            };
            [states[0], states[states.len() - 1]].iter().any(is_path_of)
        };
        let is_remark = self.zone == Zone::Work
            && ((states.iter().all(is_offered)
                && (!list.is_linked || states.len() < 3 || is_node()))
                || is_unreached(self.tokens, list.lexemes.end));
        let is_best_way = !known.facts.is_empty() && lexicon.is_path(states);
        let are_neighbours = || {
            let subjects = self.tokens.lexemes[..=list.lexemes.start]
                .iter()
                .filter_map(|lexeme| lexeme.token.state());
            subjects.rev().take(3).any(|subject| {
                states
                    .iter()
                    .all(|&state| state == subject || lexicon.leads(subject, state))
            })
        };
        let stated = &self.audit.mark.evidence.stated;
        let may_be_result = states.len() > 2
            && self.zone != Zone::Above
            && (self.line.has(PATH)
                || self.costs().any(|index| index >= list.lexemes.end)
                || ((self.is_whole_path(list) || list.is_linked)
                    && stated.path.is_none()
                    && stated.cost.is_some()));
        let is_order = known.order.starts_with(states)
            && states.len() + 1 >= known.order.len()
            && !may_be_result;
        let is_ordered = self.line.has("ordre order")
            && !self
                .line
                .has("atteints reached decouverte discovery generation alphabetique alphabetical");
        let is_walk = self.is_whole_path(list) && lexicon.is_path(states);
        let is_set = !list.is_linked
            && !may_be_result
            && set.len() == states.len()
            && !is_ordered
            && !is_walk
            && (known.sets.contains(&set)
                || are_neighbours()
                || states.iter().all(|&state| self.is_end(state))
                || self.lists_the_rest(&set));
        is_result
            || is_order
            || is_remark
            || is_best_way
            || is_set
            || self.is_road(list)
            || self.is_rejected(list)
            || (self.zone == Zone::Above && !self.is_whole_path(list) && !list.is_linked)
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
    fn is_road(&self, list: &List) -> bool {
        let [from, to] = list.states[..] else {
            return false;
        };
        let has_number = self.numbers().any(|(index, _)| list.is_beside(index));
        let lexicon = self.audit.lexicon;
        (lexicon.leads(from, to) || lexicon.leads(to, from))
            && (has_number || self.audit.mark.evidence.stated.path.is_some())
    }

    /// Another real path, in a sentence that sets it apart from the stated one.
    fn is_rejected(&self, list: &List) -> bool {
        self.line.is_aside()
            && self.audit.mark.evidence.stated.path.is_some()
            && self.audit.lexicon.is_path(&list.states)
    }

    fn is_on_result(&self) -> bool {
        self.line.has(COST) || self.lists.iter().any(|list| self.is_whole_path(list))
    }
}
