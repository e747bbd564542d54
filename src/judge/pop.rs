//! The node that a row pops, against the one that is due.

use super::compare::Wanted;
use super::row::{Attempt, Judge};
use super::rulebook::is_closed;
use super::ties::are_tied;
use super::{Expected, Finding, Place, Reason};
use crate::answer::item::Item;
use crate::answer::row::Row;
use crate::engine::position::{Position, Waiting};
use crate::engine::rules::Duplicates;
use crate::engine::{Order, Priority, Visit};

/// Of a popped cell that names more states than this, the rest add nothing to the finding.
const MOST_POPPED: usize = 16;

impl Judge<'_> {
    /// Every account of `row`, as the turn that follows `position`.
    pub fn attempts(&self, turn: u64, position: &Position, row: &Row) -> Vec<Attempt> {
        let Some(due) = self.due(position) else {
            return Vec::new();
        };
        let right = &position.frontier[due];
        let attempt =
            |from: &Position, index: Option<usize>, entry: Waiting, reason: Option<Reason>| {
                let finding = |reason| {
                    Finding::new(
                        Some(turn),
                        Place::Popped,
                        self.expected_pop(right),
                        &self.popped_text(row),
                        reason,
                    )
                };
                self.attempt(
                    turn,
                    row,
                    from,
                    self.step_with(from, index, entry),
                    reason.map(finding),
                )
            };
        let (item, second) = self.popped_items(position, row);
        let Some(item) = item else {
            return vec![attempt(position, Some(due), right.clone(), None)];
        };

        let index = self.written_entry(position, due, item);
        let entry = index.map_or_else(
            || self.invented(position, item),
            |index| position.frontier[index].clone(),
        );
        let mut entries = vec![entry.clone()];
        entries.extend(self.as_reached(position, &entry));
        let mut reason = self.why_not(position, due, index, item);
        if !entries.iter().any(|entry| self.fits(entry, item)) {
            reason = reason.or(Some(self.miscopied(&entry, item)));
            entries.push(self.renumbered(entry.clone(), item, self.method.frontier_value()));
        }
        if second.is_some() {
            reason = Some(Reason::SeveralPopped);
        }

        let mut attempts: Vec<_> = entries
            .into_iter()
            .map(|entry| attempt(position, index, entry, reason))
            .collect();
        if index != Some(due) && reason.is_some() {
            attempts.push(attempt(position, Some(due), right.clone(), reason));
        }
        if let Some(second) = second {
            // The row may hold two turns.
            let between = self.step_with(position, index, entry).after;
            if let (Some(index), None) = (self.written_entry(&between, 0, second), &between.found) {
                attempts.push(attempt(
                    &between,
                    Some(index),
                    between.frontier[index].clone(),
                    reason,
                ));
            }
        }
        attempts
    }

    pub fn expected_pop(&self, entry: &Waiting) -> Expected {
        Expected::Entries(vec![(
            entry.visit.state,
            self.wanted(entry, self.method.frontier_value()).shown,
        )])
    }

    /// A pop that no column shows is quoted by the name of its state.
    pub fn popped_text(&self, row: &Row) -> String {
        match (&row.popped, row.popped_item()) {
            (Some(written), Some(item)) if written.text.is_empty() => self.problem.name(item.state),
            (written, _) => written
                .as_ref()
                .map(|written| written.text.clone())
                .unwrap_or_default(),
        }
    }

    /// The state that a row pops, and any other that its cell names. One that is thrown away on the way is neither.
    fn popped_items<'r>(
        &self,
        position: &Position,
        row: &'r Row,
    ) -> (Option<&'r Item>, Option<&'r Item>) {
        let items = row
            .popped
            .as_ref()
            .map_or(&[][..], |written| &written.cell.items);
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
        if !position
            .expanded
            .iter()
            .any(|visit| visit.state == item.state)
        {
            return false;
        }
        let mut waiting = position
            .frontier
            .iter()
            .filter(|entry| entry.visit.state == item.state);
        let is_outdated = self.is_outdated(position, item, self.layout.frontier_value);
        match self.strategy.rules.duplicates {
            Duplicates::Closed => is_outdated || waiting.next().is_some(),
            _ => is_outdated && !waiting.any(|entry| self.fits(entry, item)),
        }
    }

    fn fits(&self, entry: &Waiting, item: &Item) -> bool {
        let wanted = self.wanted(entry, self.method.frontier_value());
        Wanted {
            also: wanted.g,
            ..wanted
        }
        .fits(&item.numbers, self.lexicon)
    }

    /// The entry of the frontier that the popped cell names.
    fn written_entry(&self, position: &Position, due: usize, item: &Item) -> Option<usize> {
        let named = position
            .frontier
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.visit.state == item.state);
        named
            .min_by_key(|&(index, entry)| {
                (
                    !self.fits(entry, item),
                    index != due,
                    entry.priority,
                    index.abs_diff(due),
                )
            })
            .map(|(index, _)| index)
    }

    /// The student may take g from the reached column, where it differs from the frontier's.
    fn as_reached(&self, position: &Position, entry: &Waiting) -> Option<Waiting> {
        if !self.strategy.rules.duplicates.updates() {
            return None;
        }
        let differs = |known: &&Visit| known.state == entry.visit.state && known.g != entry.visit.g;
        let &visit = position.reached.iter().find(differs)?;
        Some(Waiting::new(
            self.problem,
            self.strategy,
            visit,
            entry.ancestors.clone(),
        ))
    }

    /// A node for a state that was not in the frontier.
    fn invented(&self, position: &Position, item: &Item) -> Waiting {
        let known = position
            .reached
            .iter()
            .find(|known| known.state == item.state)
            .copied();
        let last_g = position
            .expanded
            .last()
            .map(|visit| visit.g)
            .unwrap_or_default();
        let visit = known.unwrap_or(Visit {
            state: item.state,
            g: last_g,
        });
        let ancestors = position
            .frontier
            .last()
            .map_or([].into(), |entry| entry.ancestors.clone());
        self.renumbered(
            Waiting::new(self.problem, self.strategy, visit, ancestors),
            item,
            self.method.frontier_value(),
        )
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
        let tied = is_even && matches!(self.strategy.order, Order::Heap(_));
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
