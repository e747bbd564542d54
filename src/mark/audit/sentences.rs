//! The states and numbers that stand in no entry: in a remark, a statement or a conclusion.
//!
//! A state alone among words claims nothing that can be seen. A list of states and a number do.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Audit;
use super::nodes::Meaning;
use crate::base::cost::Cost;
use crate::mark::doubt::Cause;
use crate::mark::judge::Place;
use crate::mark::read::atom::AtomId;
use crate::mark::read::number::Number;
use crate::mark::read::result::{COST, Line, NODES, STEPS};
use crate::mark::read::token::{AND, Token, Tokens};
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

/// A sentence, and what its claims are held against.
struct Context<'a> {
    audit: &'a Audit<'a>,
    line: &'a Line,
    tokens: &'a Tokens,
    lists: Vec<List>,
    zone: Zone,
    /// Among the work, the turns that it stands beside.
    turns: Range<usize>,
}

impl Audit<'_> {
    /// `ids` are those of the sentence's passage.
    pub(super) fn sentence(&mut self, line: &Line, zone: Zone, ids: Range<AtomId>) {
        let tokens = &line.sentence.tokens;
        let is_open = |index: usize| !self.ledger.has(tokens.atom(index));
        let context = Context {
            audit: self,
            line,
            tokens,
            lists: lists(tokens, is_open),
            zone,
            turns: self.turns_near(zone, ids),
        };
        let is_true = |index: usize| match tokens.lexemes[index].token {
            Token::Number(number) => context.has_number(index, number),
            // In a sentence, a word that resembles several names is a word.
            _ => true,
        };
        let holds = !context.may_claim()
            || (context.lists.iter().all(|list| context.has_list(list))
                && (0..tokens.lexemes.len())
                    .filter(|&index| is_open(index))
                    .all(is_true));
        if !holds {
            self.ledger.doubt(&line.text.atoms, || {
                Cause::Leftover(super::quote(&line.text))
            });
        }
    }

    fn turns_near(&self, zone: Zone, ids: Range<AtomId>) -> Range<usize> {
        let rows = &self.known.rows;
        let last_before = |id: AtomId| {
            rows.iter()
                .rposition(|row| row.first.is_some_and(|first| first < id))
        };
        match last_before(ids.end) {
            _ if zone != Zone::Work => 0..0,
            Some(own) if rows[own].first >= Some(ids.start) => {
                own.saturating_sub(1)..rows.len().min(own + 2)
            }
            above => above.unwrap_or(0)..rows.len().min(above.unwrap_or(0) + 2),
        }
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

impl Context<'_> {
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
            Zone::Above => self.lists.iter().any(|list| list.states.len() > 2) || gives_cost(),
            Zone::Apart => self.lists.iter().any(|list| self.is_whole_path(list)),
            Zone::Work | Zone::Below => true,
        }
    }

    /// The last turn whose nodes it may speak of.
    fn horizon(&self) -> usize {
        self.turns.clone().last().unwrap_or(usize::MAX)
    }

    fn has_list(&self, list: &List) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        let states = &list.states[..];
        let backwards: Vec<_> = states.iter().rev().copied().collect();
        let is_result = known
            .paths
            .iter()
            .any(|path| path == states || *path == backwards);
        let is_offered = |&state: &State| {
            known.of(state, self.horizon()).next().is_some()
                || known.facts.contains_key(&state)
                || lexicon.is_goal(state)
        };
        if let [state] = *states {
            let number = self.tokens.number(list.lexemes.start);
            return match number {
                Some(number) if self.has_number(list.lexemes.start, number) => true,
                // Where states are numbers, one beside the result may be a cost.
                Some(_) if self.zone != Zone::Work => {
                    self.is_end(state) || !(self.is_on_result() || self.line.words.len() < 4)
                }
                _ => {
                    self.zone != Zone::Work
                        || is_offered(&state)
                        || !self.tokens.is_plain_name(list.lexemes.start)
                        || self.is_unreached(list)
                }
            };
        }
        let set: FxHashSet<_> = states.iter().copied().collect();
        let is_order = known.order.starts_with(states) && states.len() + 1 >= known.order.len();
        let is_node = || {
            let is_path_of = |&state: &State| {
                known
                    .of(state, self.horizon())
                    .any(|node| self.audit.are_ancestors(states, node))
            };
            [states[0], backwards[0]].iter().any(is_path_of)
        };
        let is_remark = self.zone == Zone::Work
            && ((states.iter().all(is_offered)
                && (!list.is_linked || states.len() < 3 || is_node()))
                || self.is_unreached(list));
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
        let is_set = !list.is_linked
            && !(self.is_whole_path(list) && lexicon.is_path(states))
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

    /// `F ∞, O ∞`
    fn is_unreached(&self, list: &List) -> bool {
        (list.lexemes.end..list.lexemes.end + 2).any(|index| {
            self.tokens
                .number(index)
                .is_some_and(|number| !number.value.is_finite())
        })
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
        let has_number = (list.lexemes.start..list.lexemes.end + 2)
            .any(|index| self.tokens.number(index).is_some());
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

    fn has_number(&self, index: usize, number: Number) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        let is = |value: Cost| lexicon.agrees(value, number.value);
        // Once the cost is stated, a number alone is that of a page or a paragraph.
let is_alone = self.tokens.lexemes.len() == 1 && self.audit.mark.evidence.stated.cost.is_some();
let numbers_a_line = index == 0 && (is_alone || self.tokens.token(1) == Some(Token::Separator('.')));
        let numbers_a_turn = self
            .tokens
            .is_word_among(index.wrapping_sub(1), "tour turn etape step iteration");
        let is_in_row = self.zone == Zone::Work
            && self.owner(index).is_none()
            && known.rows[self.turns.clone()]
                .iter()
                .any(|row| row.numbers.iter().copied().any(is));
        let is_cost_of = |list: &List| {
            (self.is_road(list) || self.is_rejected(list))
                && lexicon.length(&list.states).is_some_and(is)
        };
        let is_in_board = !known.board.is_empty()
            && self
                .line
                .words
                .windows(known.board.len())
                .any(|run| run == known.board)
            && known
                .board
                .iter()
                .any(|word| *word == self.tokens.atom(index).written);
        !number.value.is_finite()
            || numbers_a_line
            || numbers_a_turn
            || is_in_row
            || is_in_board
            || self.is_cost(number)
            || self.is_count(index, number.value)
            || self.lists.iter().any(is_cost_of)
            || self.is_of_a_state(index, number)
            // No way is free, so "exit code 0" is no result.
            || (number.value == Cost::ZERO && !self.is_on_result() && self.zone != Zone::Work && known.totals.is_empty())
    }

    /// The cost of the student's own result, or the sum that gives it.
    fn is_cost(&self, number: Number) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        let is_term = |term: Cost| {
            let is_part_of = |path: &Vec<State>| {
                (1..path.len()).any(|end| {
                    [
                        lexicon.length(&path[..=end]),
                        lexicon.length(&path[end - 1..=end]),
                    ]
                    .contains(&Some(term))
                })
            };
            term == Cost::ZERO || lexicon.has_roots() || known.paths.iter().any(is_part_of)
        };
        known
            .costs
            .iter()
            .any(|&cost| lexicon.agrees(cost, number.value))
            && !number.is_false_sum
            && number.terms.into_iter().flatten().all(is_term)
    }

    /// How many nodes, turns or roads the student's own work has, where the sentence says that it counts.
    fn is_count(&self, index: usize, value: Cost) -> bool {
        let Audit { known, mark, .. } = self.audit;
        let (pops, line) = (known.order.len(), self.line);
        let mut counts: Vec<_> = self
            .lists
            .iter()
            .map(|list| list.states.len())
            .filter(|&length| length > 2 && !self.is_on_result())
            .collect();
        if line.has(NODES) || line.has(STEPS) || line.has("total") {
            counts.extend([pops, pops.saturating_sub(1)]);
        }
        if line.has(STEPS)
            || line.has("longueur length")
            || (line.has(NODES) && self.is_on_result())
        {
            counts.extend(
                known
                    .paths
                    .iter()
                    .flat_map(|path| [path.len(), path.len().saturating_sub(1)]),
            );
        }
        if line.has("atteints reached generes generated visites visited") {
            counts.extend(known.sets.iter().map(FxHashSet::len));
        }
        if line.has("frontiere frontier") {
            counts.push(known.widest);
        }
        let is_charged = mark.evidence.stated.expanded == Some(value)
            && mark
                .findings
                .iter()
                .any(|finding| finding.place == Place::Count);
        let is_total = known.totals.contains(&value) && self.owner(index).is_none();
        is_charged
            || is_total
            || counts
                .into_iter()
                .any(|count| Cost::whole(count as u32) == value)
    }

    /// The state that a number stands beside.
    fn owner(&self, index: usize) -> Option<State> {
        let mut before = self.tokens.lexemes[..index]
            .iter()
            .rev()
            .map(|lexeme| lexeme.token);
        before
            .find(|token| !matches!(token, Token::Open(_) | Token::Colon))?
            .state()
    }

    fn is_of_a_state(&self, index: usize, number: Number) -> bool {
        let Audit {
            known,
            lexicon,
            answer,
            ..
        } = self.audit;
        let is_in_list = self.lists.iter().any(|list| list.lexemes.contains(&index));
        let is_plain = number.label.is_some() || self.zone != Zone::Below;
        if self.is_on_result() && !is_in_list && number.label.is_none() && self.zone != Zone::Work {
            return false;
        }
        let is_informed = answer
            .algorithm
            .is_none_or(|algorithm| algorithm.is_informed());
        let holds = |state: State| {
            // Beside the goal, an earlier value would be another result.
            let has_cost = || {
                (0..self.tokens.lexemes.len())
                    .filter_map(|other| self.tokens.number(other))
                    .any(|other| self.is_cost(other))
            };
            let meanings = Meaning::ALL.into_iter().filter(|meaning| {
                is_plain || is_informed || !matches!(meaning, Meaning::H | Meaning::F)
            });
            let is_true = |node| {
                meanings
                    .clone()
                    .any(|meaning| meaning.holds(node, number, lexicon))
            };
            let is_given = number
                .label
                .is_none_or(|letter| Meaning::from(letter) == Meaning::H)
                && is_plain
                && lexicon.plain_h(state) == number.value;
            let is_road = self.zone == Zone::Above
                && lexicon
                    .moves(state)
                    .into_iter()
                    .flatten()
                    .any(|(_, cost)| cost == number.value);
            is_given
                || is_road
                || known
                    .facts
                    .get(&state)
                    .is_some_and(|facts| facts.contains(&number.value))
                || ((is_plain || !lexicon.is_goal(state) || has_cost())
                    && known.of(state, self.horizon()).any(is_true))
        };
        let popped = known.rows[self.turns.clone()]
            .iter()
            .filter_map(|row| row.popped);
        match self.owner(index) {
            Some(state) => holds(state),
            None => self.tokens.states().take(50).chain(popped).any(holds),
        }
    }
}
