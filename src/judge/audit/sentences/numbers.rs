//! Whether a number in a sentence is true of the thing that it stands beside.

use super::{List, SentenceAudit, Zone};
use crate::answer::number::Number;
use crate::answer::result::{NODES, STEPS};
use crate::answer::token::Token;
use crate::base::cost::Cost;
use crate::engine::Priority;
use crate::engine::position::Waiting;
use crate::judge::Place;
use crate::judge::audit::Audit;
use crate::judge::audit::nodes::{KnownRow, Meaning, node};
use crate::problem::State;
use rustc_hash::FxHashSet;

impl SentenceAudit<'_> {
    pub(super) fn has_number(&self, index: usize, number: Number) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        let is = |value: Cost| lexicon.agrees(value, number.value);
        if let Some(holds) = self.is_of_its_step(index, number) {
            return holds;
        }
        // Once the cost is stated, a number alone is that of a page or a paragraph.
        let is_alone = self.tokens.atoms.len() == 1
            && self.zone == Zone::Below
            && self.audit.mark.evidence.stated.cost.is_some();
        let numbers_a_line =
            index == 0 && (is_alone || self.tokens.token(1) == Some(Token::Separator('.')));
        let numbers_a_turn = self.tokens.is_word_among(
            index.wrapping_sub(1),
            "tour turn etape step iteration table tableau figure question",
        );
        let is_of_row = |row: &KnownRow| {
            let compared = row.values.iter().filter(|_| self.numbers().count() > 1);
            row.numbers.iter().chain(compared).copied().any(is)
        };
        let is_in_row = self.zone == Zone::Work
            && number.label.is_none()
            && self.owner(index).is_none()
            && self.row().is_some_and(is_of_row);
        let is_cost_of = |list: &List| {
            (self.is_road(list) || self.is_rejected(list))
                && lexicon.length(&list.states).is_some_and(is)
        };
        // Under a climb, a row of figures is its last board.
        let words = &self.line.words;
        let figures = words
            .iter()
            .filter(|word| word.starts_with(char::is_numeric));
        if !known.board.is_empty()
            && self.zone == Zone::Below
            && figures.clone().count() >= known.board.len().max(3)
        {
            return figures.eq(&known.board);
        }
        !number.value.is_finite()
            || numbers_a_line
            || numbers_a_turn
            || is_in_row
            || (self.is_cost(number) && (self.is_on_result() || !self.line.has("frontiere frontier noeuds nodes")))
            || self.is_count(index, number.value)
            || self.lists.iter().any(is_cost_of)
            || self.is_of_a_state(index, number)
            // No way is free, so "exit code 0" is no result.
            || (number.value == Cost::ZERO && !self.is_on_result() && self.zone != Zone::Work && known.totals.is_empty())
    }

    /// Within a path, a number belongs to the step at which it stands. None if it is in no path.
    fn is_of_its_step(&self, index: usize, number: Number) -> Option<bool> {
        let Audit { known, lexicon, .. } = self.audit;
        let is_around = |list: &&List| list.is_linked && list.lexemes.contains(&index);
        let list = self.lists.iter().find(is_around)?;
        if !known.blamed.is_empty() || lexicon.has_numbers_for_names() {
            return None;
        }
        let names = (list.lexemes.start..index).filter_map(|own| self.tokens.token(own)?.state());
        let (passed, rest) = list.states.split_at_checked(names.count())?;
        let (&state, ancestors) = passed.split_last()?;
        let onward = lexicon.length(&[state, *rest.first()?])?;
        let is_step = lexicon.agrees(onward, number.value);
        // In `P -3-> M`, it stands on the road itself.
        if self.tokens.token(index - 1) == Some(Token::Link) {
            return Some(is_step);
        }
        let reached = node(state, lexicon.length(passed)?, ancestors.into());
        let is_result = known.paths.contains(&list.states);
        is_result.then(|| is_step || Meaning::any_holds(&reached, number, self.audit))
    }

    /// The cost of the student's own result, or the sum that gives it.
    pub(super) fn is_cost(&self, number: Number) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        let is_term = |term: Cost| {
            let is_part_of = |path: &Vec<State>| {
                let parts = (1..path.len()).flat_map(|end| [&path[..=end], &path[end - 1..=end]]);
                parts
                    .filter_map(|part| lexicon.length(part))
                    .any(|own| own == term)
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
        let (known, tokens, line) = (&self.audit.known, self.tokens, self.line);
        let lengths = self.lists.iter().map(|list| list.states.len());
        let mut counts = Vec::from_iter(lengths.filter(|&own| own > 2 && !self.is_on_result()));
        let has_unit = tokens.token(index + 1) == Some(Token::Word)
            && self.audit.lexicon.is_unit(tokens.atom(index + 1));
        let counts_roads = tokens.is_word_among(index + 1, "aretes edges arcs routes roads");
        // The goal, or the start of a path, may be counted or not.
        let either = |count: usize| [count, count.saturating_sub(1)];
        if line.has(NODES) || (line.has(STEPS) && !counts_roads) || (line.has("total") && !has_unit)
        {
            counts.extend(either(known.order.len()));
        }
        if line.has(STEPS)
            || line.has("longueur length")
            || (line.has(NODES) && self.is_on_result())
        {
            counts.extend(known.paths.iter().flat_map(|path| either(path.len())));
        }
        if line.has("atteints reached generes generated visites visited") {
            counts.extend(known.sets.iter().map(FxHashSet::len));
        }
        if line.has("frontiere frontier") {
            counts.push(known.widest);
        }
        let stated = self.audit.mark.evidence.stated.expanded;
        (stated == Some(value) && self.audit.is_wrong(Place::Count))
            || (known.totals.contains(&value) && self.owner(index).is_none())
            || counts.iter().any(|&own| Cost::whole(own as u32) == value)
    }

    /// The state that a number stands beside.
    fn owner(&self, index: usize) -> Option<State> {
        let is_cell_start = self.tokens.atom(index).follows_gap && self.zone == Zone::Work;
        let is_sign = |&other: &usize| {
            match self.tokens.token(other) {
                // A row of a CSV file: `L,6`.
                Some(Token::Separator(_)) => {
                    !self.tokens.atom(index).spaced && self.zone == Zone::Above
                }
                token => matches!(token, Some(Token::Open(_) | Token::Colon)),
            }
        };
        let owner = (0..index)
            .rev()
            .find(|other| !is_sign(other))
            .filter(|&other| !is_cell_start && self.tokens.is_plain_name(other))?;
        self.tokens.lexemes[owner].token.state()
    }

    fn is_of_a_state(&self, index: usize, number: Number) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        let is_valued = |list: &List| {
            let is_number = |own| matches!(self.tokens.token(own), Some(Token::Number(_)));
            list.is_beside(index) && list.lexemes.clone().any(is_number)
        };
        let is_plain = number.label.is_some() || self.zone != Zone::Below;
        let is_bare = number.label.is_none() && !self.lists.iter().any(is_valued);
        if self.is_on_result() && is_bare && self.zone != Zone::Work {
            return false;
        }
        // Under the table, the only value that is given for a state is the one that the search kept.
        let may_be_its = |&(other, _): &(usize, Number)| {
            number.label.is_none() || [None, self.owner(index)].contains(&self.owner(other))
        };
        let is_final = self.zone == Zone::Below
            && !known.kept.is_empty()
            && known.blamed.is_empty()
            && self.numbers().filter(may_be_its).count() == 1;
        let is_true = |node: &Waiting| {
            (!is_final || known.kept.contains(&node.visit))
                && Meaning::any_holds(node, number, self.audit)
        };
        let may_be_h = is_plain && number.label.is_none_or(|own| own == Priority::H);
        let holds = |state: State| {
            let mut roads = lexicon.moves(state).into_iter().flatten();
            let facts = known.facts.get(&state);
            // Beside the goal, an earlier value would be another result.
            let may_be_earlier = is_plain || !lexicon.is_goal(state) || self.costs().count() > 0;
            (may_be_h && lexicon.plain_h(state) == number.value)
                || (self.zone == Zone::Above && roads.any(|(_, cost)| cost == number.value))
                || facts.is_some_and(|facts| facts.contains(&number.value))
                || (may_be_earlier && known.of(state, self.horizon()).any(is_true))
        };
        // With no state beside it, it may be a number of the node that has just left.
        let popped = self
            .row()
            .filter(|_| is_plain)
            .and_then(|row| row.popped.as_ref());
        match self.owner(index) {
            Some(state) => holds(state),
            None => {
                self.tokens.states().take(50).any(holds)
                    || popped.is_some_and(|node| Meaning::any_holds(node, number, self.audit))
            }
        }
    }
}
