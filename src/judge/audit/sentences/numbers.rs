//! Whether a number in a sentence is true of the thing that it stands beside.

use rustc_hash::FxHashSet;

use super::{List, SentenceAudit, Zone};
use crate::answer::number::Number;
use crate::answer::result::{COST, NODES, STEPS};
use crate::answer::token::Token;
use crate::base::cost::Cost;
use crate::engine::Priority;
use crate::engine::position::Waiting;
use crate::judge::Place;
use crate::judge::audit::Audit;
use crate::judge::audit::hedges::NUMBERED;
use crate::judge::audit::nodes::{KnownRow, Meaning, node};
use crate::problem::State;

/// A number is held against no more of the states in its sentence, so that a long one stays quick.
const MOST_STATES: usize = 50;
/// These count the moves of a path, and never its states or the turns.
const ROADS: &str =
    "aretes edges arcs routes roads moves coups deplacements actions profondeur depth";

impl SentenceAudit<'_> {
    pub(super) fn has_number(&self, index: usize, number: Number) -> bool {
        if let Some(holds) = self
            .is_of_its_step(index, number)
            .or_else(|| self.is_last_board())
        {
            return holds;
        }
        if self.tokens.is_number(index) && self.prices_another_path() {
            return self.is_cost_of_a_list(number)
                || (self.tokens.is_word(index + 1) && self.is_count(index, number));
        }
        // No way is free, so "exit code 0" is no result.
        let is_idle_zero = number.value == Cost::ZERO
            && !self.is_on_result()
            && self.zone != Zone::Work
            && self.audit.known.totals.is_empty();
        !number.value.is_finite()
            || is_idle_zero
            || self.is_ordinal(index)
            || self.is_of_its_row(index, number)
            || (self.is_cost(number) && self.may_give_cost())
            || self.is_count(index, number)
            || self.is_cost_of_a_list(number)
            || self.is_of_a_state(index, number)
    }

    fn may_give_cost(&self) -> bool {
        !self.is_before_last_turn()
            && (self.is_on_result() || !self.line.has("frontiere frontier noeuds nodes"))
    }

    /// Whether its one number stands beside a path that is not the student's result.
    fn prices_another_path(&self) -> bool {
        let (tokens, known) = (self.tokens, &self.audit.known);
        let mut paths = self.lists.iter().filter(|list| self.is_whole_path(list));
        tokens
            .indices()
            .filter(|&own| tokens.is_number(own))
            .count()
            == 1
            && paths.clone().any(|list| self.is_rejected(list))
            && !paths.any(|list| known.is_result(&list.states))
    }

    /// Under a climb, a row of figures is its last board. None for any other line.
    fn is_last_board(&self) -> Option<bool> {
        let board = &self.audit.known.board;
        let figures = self
            .line
            .words
            .iter()
            .filter(|word| word.starts_with(char::is_numeric));
        let is_row = !board.is_empty() && figures.clone().count() >= board.len().max(3);
        (is_row && self.zone == Zone::Below).then(|| figures.eq(board))
    }

    /// Whether it numbers a line or a turn. Once the cost is stated, a number alone is that of a page.
    fn is_ordinal(&self, index: usize) -> bool {
        let is_alone = self.tokens.atoms.len() == 1
            && self.zone == Zone::Below
            && self.audit.mark.evidence.stated.cost.is_some();
        match index {
            0 => is_alone || self.tokens.token(1) == Some(Token::Separator('.')),
            _ => self.tokens.is_word_among(index - 1, NUMBERED),
        }
    }

    /// With no state beside it: the row's number, a size, or one of the values that it compares.
    fn is_of_its_row(&self, index: usize, number: Number) -> bool {
        let is_among = |row: &KnownRow| {
            let compared = row
                .values
                .iter()
                .filter(|_| self.tokens.numbers().count() > 1);
            let mut all = row.numbers.iter().chain(compared);
            all.any(|&own| self.audit.lexicon.agrees(own, number.value))
        };
        self.zone == Zone::Work
            && number.label.is_none()
            && !self.tokens.is_word_among(index.wrapping_sub(2), COST)
            && self.owner(index).is_none()
            && self.row().is_some_and(is_among)
    }

    fn is_cost_of_a_list(&self, number: Number) -> bool {
        let lexicon = self.audit.lexicon;
        let ways = self
            .lists
            .iter()
            .filter(|list| self.is_road(list) || self.is_rejected(list));
        ways.filter_map(|list| lexicon.length(&list.states))
            .any(|cost| lexicon.agrees(cost, number.value))
    }

    /// Within a path, a number belongs to the step at which it stands. None if it is in no path.
    fn is_of_its_step(&self, index: usize, number: Number) -> Option<bool> {
        let Audit { known, lexicon, .. } = self.audit;
        let is_around = |list: &&List| {
            (list.is_linked || known.paths.contains(&list.states)) && list.lexemes.contains(&index)
        };
        let list = self.lists.iter().find(is_around)?;
        if !known.blamed.is_empty() || lexicon.has_numbers_for_names() {
            return None;
        }
        let names = (list.lexemes.start..index).filter_map(|own| self.tokens.state(own));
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
        // A sum opens with one end of the path, and closes with the other.
        let spans = |path: &Vec<State>, [first, last]: [Cost; 2]| {
            let opens = (1..=path.len()).any(|end| lexicon.length(&path[..end]) == Some(first));
            opens && (0..path.len()).any(|start| lexicon.length(&path[start..]) == Some(last))
        };
        let are_true = |[first, last]: [Cost; 2]| {
            let mut paths = known.paths.iter();
            lexicon.has_roots()
                || paths.any(|path| spans(path, [first, last]) || spans(path, [last, first]))
        };
        known
            .costs
            .iter()
            .any(|&cost| lexicon.agrees(cost, number.value))
            && !number.is_false_sum
            && number.terms.is_none_or(are_true)
    }

    /// How many nodes, turns or roads the student's own work has, where the sentence says that it counts.
    fn is_count(
        &self,
        index: usize,
        Number {
            value,
            has_unit,
            label,
            ..
        }: Number,
    ) -> bool {
        let (known, tokens, line) = (&self.audit.known, self.tokens, self.line);
        let lengths = self.lists.iter().map(|list| list.states.len());
        let mut counts = Vec::from_iter(lengths.filter(|&own| own > 2 && !self.is_on_result()));
        let counts_roads = tokens.is_word_among(index + 1, ROADS)
            || (line.has(ROADS) && tokens.numbers().count() == 1 && !line.has(NODES));
        // The goal, or the start of a path, may be counted or not.
        let either = |count: usize| [count, count.saturating_sub(1)];
        if line.has(NODES) || (line.has(STEPS) && !counts_roads) || (line.has("total") && !has_unit)
        {
            counts.extend(either(known.order.len()));
        }
        if counts_roads {
            counts.extend(known.paths.iter().map(|path| path.len().saturating_sub(1)));
        } else if line.has(STEPS)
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
        // The first is the number of steps, which has no letter.
        let mut totals = known.totals.iter().skip(usize::from(label.is_some()));
        (stated == Some(value) && self.audit.is_wrong(Place::Count))
            || (totals.any(|&own| own == value) && self.owner(index).is_none())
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
        self.tokens.state(owner)
    }

    fn is_of_a_state(&self, index: usize, number: Number) -> bool {
        let is_valued = |list: &List| {
            list.is_beside(index) && list.lexemes.clone().any(|own| self.tokens.is_number(own))
        };
        let is_bare = number.label.is_none() && !self.lists.iter().any(is_valued);
        if self.is_on_result() && is_bare && self.zone != Zone::Work {
            return false;
        }
        let holds =
            |state| self.is_given_for(state, number) || self.is_found_for(state, index, number);
        if let Some(state) = self.owner(index) {
            return holds(state);
        }
        // With no state beside it, it may be a number of the node that has just left.
        let popped = self.popped().filter(|_| self.is_no_result(number));
        // The entries of its line have their own numbers, and a number is not its own state.
        let others = self
            .lists
            .iter()
            .filter(|list| list.lexemes != (index..index + 1));
        others
            .flat_map(|list| &list.states)
            .copied()
            .take(MOST_STATES)
            .any(holds)
            || popped.is_some_and(|node| Meaning::any_holds(node, number, self.audit))
    }

    fn is_h(&self, state: State, number: Number) -> bool {
        self.audit.lexicon.plain_h(state) == number.value
    }

    /// Under the table, a number with no letter may be meant as the cost.
    fn is_no_result(&self, number: Number) -> bool {
        number.label.is_some() || self.zone != Zone::Below
    }

    /// Whether it is the h of `state`, the cost of a road from it, or one of its facts.
    fn is_given_for(&self, state: State, number: Number) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        let may_be_h =
            self.is_no_result(number) && number.label.is_none_or(|own| own == Priority::H);
        let mut roads = lexicon.moves(state).into_iter().flatten();
        (may_be_h && self.is_h(state, number))
            || (self.zone == Zone::Above && roads.any(|(_, cost)| cost == number.value))
            || known
                .facts
                .get(&state)
                .is_some_and(|facts| facts.contains(&number.value))
    }

    /// Whether it is true of one of the nodes that the student's table gives `state`.
    fn is_found_for(&self, state: State, index: usize, number: Number) -> bool {
        let Audit { known, lexicon, .. } = self.audit;
        // Beside the goal, an earlier value would be another result.
        if lexicon.is_goal(state) && !self.is_no_result(number) && self.costs().count() == 0 {
            return false;
        }
        // Under the table, the only value that is given for a state is the one that the search kept.
        let may_be_its = |&(other, _): &(usize, Number)| {
            number.label.is_none() || [None, self.owner(index)].contains(&self.owner(other))
        };
        let is_only = || self.tokens.numbers().filter(may_be_its).count() == 1;
        let is_final = self.zone == Zone::Below
            && !known.kept.is_empty()
            && known.blamed.is_empty()
            && is_only();
        // In a step, a sum works out a node of that step, and none that was replaced.
        let is_worked = number.terms.is_some() && is_only();
        let is_replaced = |node: &Waiting| {
            is_worked
                && self.popped().is_some_and(|own| own.visit != node.visit)
                && self
                    .row()
                    .is_some_and(|row| row.outdated.contains(&node.visit))
        };
        let mut nodes = known
            .of(state, self.horizon())
            .filter(|node| (!is_final || known.kept.contains(&node.visit)) && !is_replaced(node));
        nodes.any(|node| Meaning::any_holds(node, number, self.audit))
    }
}
