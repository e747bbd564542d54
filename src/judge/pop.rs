//! The node that a row pops, against the one that is due.

use super::row::{Attempt, Judge};
use super::rulebook::{are_tied, is_closed};
use super::{Expected, Finding, Place, Reason};
use crate::answer::item::Item;
use crate::answer::row::Row;
use crate::engine::position::{Position, Step, Waiting};
use crate::engine::rules::Duplicates;
use crate::engine::{Priority, Visit};

/// Of a popped cell that names more states than this, the rest add nothing to the finding.
const MOST_POPPED: usize = 16;

impl Judge<'_> {
    /// Every account of `row`, as the turn that follows `position`.
    pub fn attempts(&self, turn: u64, position: &Position, row: &Row) -> Vec<Attempt> {
        let Some(due) = self.stepper.due(position) else {
            return Vec::new();
        };
        let (item, second) = self.popped_items(position, row);
        let Some(item) = item else {
            let step = self.stepper.step_at(position, due);
            return vec![self.attempt(turn, row, position, step, None)];
        };
        let index = self.written_entry(position, due, item);
        let (entries, wrong_number) = self.meant_nodes(position, index, item);
        let reason = match second {
            Some(_) => Some(Reason::SeveralPopped),
            None => self.why_not(position, due, index, item).or(wrong_number),
        };
        let finding = reason.map(|reason| {
            let expected = self.expected_pop(&position.frontier[due]);
            let found = self.popped_text(row);
            Finding::new(turn, Place::Popped, expected, &found, reason)
        });
        let step_of = |entry| self.stepper.step_with(position, index, entry);
        let mut steps = Vec::from_iter(entries.into_iter().map(step_of));
        if index != Some(due) && reason.is_some() {
            steps.push(self.stepper.step_at(position, due));
        }
        let attempt = |from: &Position, step| self.attempt(turn, row, from, step, finding.clone());
        let between = second.map(|second| (steps[0].after.clone(), second));
        let mut attempts = Vec::from_iter(steps.into_iter().map(|step| attempt(position, step)));
        // The row may hold two turns.
        if let Some((between, second)) = &between
            && let Some(step) = self.second_turn(between, second)
        {
            attempts.push(attempt(between, step));
        }
        attempts
    }

    /// The nodes that a popped `item` may stand for, and why its numbers are wrong if they fit none.
    fn meant_nodes(
        &self,
        position: &Position,
        index: Option<usize>,
        item: &Item,
    ) -> (Vec<Waiting>, Option<Reason>) {
        let entry = match index {
            Some(index) => position.frontier[index].clone(),
            None => self.invented(position, item),
        };
        let mut entries = vec![entry.clone()];
        entries.extend(self.as_reached(position, &entry));
        if entries.iter().any(|entry| self.fits(entry, item)) {
            return (entries, None);
        }
        let reason = self.miscopied(&entry, item);
        entries.push(self.renumbered(entry, item, self.method.frontier_value()));
        (entries, Some(reason))
    }

    fn second_turn(&self, between: &Position, item: &Item) -> Option<Step> {
        let index = self.written_entry(between, 0, item)?;
        let goes_on = between.found.is_none();
        goes_on.then(|| self.stepper.step_at(between, index))
    }

    pub fn expected_pop(&self, entry: &Waiting) -> Expected {
        let wanted = self.wanted(entry, self.method.frontier_value());
        Expected::Entries(vec![(wanted.state, wanted.shown)])
    }

    /// A pop that no column shows is quoted by the name of its state.
    pub fn popped_text(&self, row: &Row) -> String {
        match (&row.popped, row.popped_item()) {
            (Some(written), Some(item)) if written.text.is_empty() => self.problem.name(item.state),
            (Some(written), _) => written.text.clone(),
            (None, _) => String::new(),
        }
    }

    /// The state that a row pops, and any other that its cell names. One that is thrown away on the way is neither.
    fn popped_items<'r>(
        &self,
        position: &Position,
        row: &'r Row,
    ) -> (Option<&'r Item>, Option<&'r Item>) {
        let Some(written) = &row.popped else {
            return (None, None);
        };
        let items = &written.cell.items;
        if items.len() < 2 {
            return (items.first(), None);
        }
        let is_popped = |&(place, item): &(usize, &Item)| {
            !item.struck && (place >= MOST_POPPED || !self.is_spent(position, item))
        };
        let mut popped = items
            .iter()
            .enumerate()
            .filter(is_popped)
            .map(|(_, item)| item);
        match popped.next() {
            Some(first) => (Some(first), popped.find(|item| item.state != first.state)),
            None => (row.popped_item(), None),
        }
    }

    /// Whether the row only shows an outdated entry being thrown away, which takes no turn.
    pub fn is_skip(&self, position: &Position, row: &Row) -> bool {
        let (Some(popped), (Some(item), None)) = (&row.popped, self.popped_items(position, row))
        else {
            return false;
        };
        if position.found.is_some() || !self.is_spent(position, item) {
            return false;
        }
        let changes_nothing = match &row.frontier {
            Some(written) => {
                written.cell.items.is_empty() || self.frontier(position, &written.cell).is_right()
            }
            None => !item.numbers.is_empty(),
        };
        popped.cell.is_skipped || item.struck || changes_nothing
    }

    /// Whether `item` is a leftover entry, for a state that has been expanded since it entered.
    fn is_spent(&self, position: &Position, item: &Item) -> bool {
        if !position.has_expanded(item.state) {
            return false;
        }
        let mut waiting = position
            .frontier
            .iter()
            .filter(|entry| entry.visit.state == item.state);
        let is_outdated = self.is_outdated(position, item, self.reading.frontier_value);
        match self.strategy.rules.duplicates {
            Duplicates::Closed => is_outdated || waiting.next().is_some(),
            _ => is_outdated && !waiting.any(|entry| self.fits(entry, item)),
        }
    }

    fn fits(&self, entry: &Waiting, item: &Item) -> bool {
        let mut wanted = self.wanted(entry, self.method.frontier_value());
        wanted.also = wanted.g;
        wanted.fits(&item.numbers, self.lexicon)
    }

    /// The entry of the frontier that the popped cell names.
    fn written_entry(&self, position: &Position, due: usize, item: &Item) -> Option<usize> {
        let frontier = &position.frontier;
        let named = (0..frontier.len()).filter(|&index| frontier[index].visit.state == item.state);
        named.min_by_key(|&index| {
            let (entry, distance) = (&frontier[index], index.abs_diff(due));
            (
                !self.fits(entry, item),
                distance > 0,
                entry.priority,
                distance,
            )
        })
    }

    /// The student may take g from the reached column, where it differs from the frontier's.
    fn as_reached(&self, position: &Position, entry: &Waiting) -> Option<Waiting> {
        if !self.strategy.rules.duplicates.updates() {
            return None;
        }
        let differs = |known: &&Visit| known.state == entry.visit.state && known.g != entry.visit.g;
        let &visit = position.reached.iter().find(differs)?;
        Some(self.stepper.entry(visit, entry.ancestors.clone()))
    }

    /// A node for a state that was not in the frontier.
    fn invented(&self, position: &Position, item: &Item) -> Waiting {
        let like = position
            .reached(item.state)
            .or(position.expanded.last().copied());
        let visit = Visit::new(item.state, like.map(|visit| visit.g).unwrap_or_default());
        let newest = position.frontier.last();
        let ancestors = newest.map_or([].into(), |entry| entry.ancestors.clone());
        let entry = self.stepper.entry(visit, ancestors);
        self.renumbered(entry, item, self.method.frontier_value())
    }

    fn why_not(
        &self,
        position: &Position,
        due: usize,
        written: Option<usize>,
        item: &Item,
    ) -> Option<Reason> {
        let Some(written) = written else {
            return Some(Reason::NotInFrontier(item.state));
        };
        let (entry, right) = (&position.frontier[written], &position.frontier[due]);
        let is_even = are_tied(self.strategy, entry, right)
            && !is_closed(self.strategy, position, item.state);
        let tied = is_even && self.strategy.order.is_heap();
        if written == due || (is_even && self.has_choice()) {
            None
        } else if self.is_new_goal(position, entry) && !tied {
            Some(Reason::GoalTooSoon(item.state))
        } else {
            Some(Reason::NotNext {
                written: item.state,
                due: right.visit,
                tied,
            })
        }
    }

    /// Whether `entry` is a goal that the last turn generated.
    pub fn is_new_goal(&self, position: &Position, entry: &Waiting) -> bool {
        self.problem.is_goal(entry.visit.state)
            && entry.ancestors.last() == position.expanded.last().map(|visit| &visit.state)
    }

    fn miscopied(&self, entry: &Waiting, item: &Item) -> Reason {
        let shown = self
            .wanted(entry, self.method.frontier_value().or(Some(Priority::G)))
            .shown;
        if item.numbers.has_false_sum {
            Reason::FalseSum
        } else {
            Reason::Miscopied(item.state, shown.unwrap_or_default())
        }
    }
}
