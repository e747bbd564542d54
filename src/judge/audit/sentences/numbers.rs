//! Whether a number in a sentence is true of the thing that it stands beside.

use super::{List, SentenceAudit, Zone};
use crate::answer::number::Number;
use crate::answer::result::{NODES, STEPS};
use crate::answer::token::Token;
use crate::base::cost::Cost;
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
        let is_among_others = (0..self.tokens.lexemes.len())
            .any(|other| other != index && self.tokens.number(other).is_some());
        let is_of_row = |row: &KnownRow| {
            row.numbers
                .iter()
                .chain(row.values.iter().filter(|_| is_among_others))
                .copied()
                .any(is)
        };
        let is_in_row = self.zone == Zone::Work
            && number.label.is_none()
            && self.owner(index).is_none()
            && self.row().is_some_and(is_of_row);
        let is_cost_of = |list: &List| {
            (self.is_road(list) || self.is_rejected(list))
                && lexicon.length(&list.states).is_some_and(is)
        };
        let figures = self
            .line
            .words
            .iter()
            .filter(|word| word.starts_with(char::is_numeric))
            .count();
        if !known.board.is_empty()
            && self.zone == Zone::Below
            && figures >= known.board.len().max(3)
        {
            return figures == known.board.len()
                && self
                    .line
                    .words
                    .windows(figures)
                    .any(|run| run == known.board);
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
        let list = self
            .lists
            .iter()
            .find(|list| list.lexemes.contains(&index) && known.paths.contains(&list.states))?;
        if !known.blamed.is_empty() || lexicon.has_numbers_for_names() || !list.is_linked {
            return None;
        }
        let passed = (list.lexemes.start..index)
            .filter_map(|other| self.tokens.token(other)?.state())
            .count();
        let (&state, ancestors) = list.states.get(..passed)?.split_last()?;
        let reached = node(
            state,
            lexicon.length(&list.states[..passed])?,
            ancestors.into(),
        );
        let onward = lexicon.length(list.states.get(passed - 1..=passed)?);
        Some(
            onward.is_some_and(|step| lexicon.agrees(step, number.value))
                || Meaning::any_holds(&reached, number, self.audit),
        )
    }

    /// The cost of the student's own result, or the sum that gives it.
    pub(super) fn is_cost(&self, number: Number) -> bool {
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
        let has_unit = self.tokens.token(index + 1) == Some(Token::Word)
            && self.audit.lexicon.is_unit(self.tokens.atom(index + 1));
        if line.has(NODES)
            || (line.has(STEPS)
                && !self
                    .tokens
                    .is_word_among(index + 1, "aretes edges arcs routes roads"))
            || (line.has("total") && !has_unit)
        {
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
            list.lexemes
                .clone()
                .any(|other| matches!(self.tokens.token(other), Some(Token::Number(_))))
        };
        let is_in_list = self.lists.iter().any(|list| {
            is_valued(list) && (list.lexemes.start..list.lexemes.end + 2).contains(&index)
        });
        let is_plain = number.label.is_some() || self.zone != Zone::Below;
        if self.is_on_result() && !is_in_list && number.label.is_none() && self.zone != Zone::Work {
            return false;
        }

        let holds = |state: State| {
            // Beside the goal, an earlier value would be another result.
            let has_cost = || {
                (0..self.tokens.lexemes.len())
                    .filter_map(|other| self.tokens.number(other))
                    .any(|other| self.is_cost(other))
            };
            let meanings = Meaning::ALL
                .into_iter()
                .filter(|meaning| is_plain || self.audit.is_informed() || *meaning != Meaning::H);
            // Under the table, a value that stands alone is the one that the search kept.
            let is_final = self.zone == Zone::Below
                && !known.kept.is_empty()
                && known.blamed.is_empty()
                && (0..self.tokens.lexemes.len())
                    .all(|other| other == index || self.tokens.number(other).is_none());
            let is_true = |node: &Waiting| {
                (!is_final || known.kept.contains(&node.visit))
                    && meanings
                        .clone()
                        .any(|meaning| meaning.holds(node, number, self.audit))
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
