//! Where a student stands after a wrong row.
//!
//! They may go on from what they wrote, in either column, or from what they meant to write. The
//! next row is right if it follows from any of these.

use std::sync::Arc;

use super::compare::{Compared, Wanted};
use super::row::{Attempt, Judge};
use crate::answer::item::Item;
use crate::base::cost::Cost;
use crate::engine::position::{Position, Step, Waiting, set};
use crate::engine::rules::Memory;
use crate::engine::{Order, Priority, Visit};
use crate::problem::State;

/// Nobody goes on from more invented entries than this in one cell.
const MOST_INVENTED: usize = 32;

impl Judge<'_> {
    /// The likeliest first.
    pub fn positions_after(&self, attempt: Attempt) -> Vec<Position> {
        let wrong = |compared: &&Compared| !compared.is_right();
        let last = attempt.last.as_ref().filter(wrong);
        let (step, meant) = (&attempt.step, &attempt.step.after);
        let mut positions = Vec::new();
        if let Some(frontier) = attempt.frontier.as_ref().filter(wrong) {
            let written = Position {
                frontier: self.written_frontier(step, frontier),
                ..meant.clone()
            };
            positions.extend(last.map(|last| self.with_last(step, &written, last)));
            positions.extend([reconciled(&written, meant), written]);
        }
        positions.extend(last.map(|last| self.with_last(step, meant, last)));
        positions.push(attempt.step.after);
        positions
    }

    fn written_frontier(&self, step: &Step, compared: &Compared) -> Vec<Waiting> {
        let extras = Vec::from_iter(compared.extras().take(MOST_INVENTED));
        let mut entries = Vec::new();
        for (index, (item, pair)) in compared.paired().enumerate() {
            let entry = match pair {
                Some(wanted) => step.after.frontier[wanted].clone(),
                None if extras.contains(&index) => self.extra_entry(step, item.state),
                None => continue,
            };
            let entry = self.renumbered(entry, item, self.reading.frontier_value);
            entries.push((pair.unwrap_or(usize::MAX), entry));
        }
        if compared.cell.is_partial {
            let all = step.after.frontier.iter().cloned().enumerate();
            entries.extend(all.filter(|&(index, _)| compared.item_for(index).is_none()));
        }
        if compared.cell.is_partial || self.strategy.order.is_heap() {
            // A heap is written in any order, so its entries keep their order of arrival.
            entries.sort_by_key(|&(arrival, _)| arrival);
        }
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// The node for a state that should not be in the frontier: the popped one, or else a child of it.
    fn extra_entry(&self, step: &Step, state: State) -> Waiting {
        if state == step.popped.visit.state {
            return step.popped.clone();
        }
        let child = step.children.iter().find(|own| own.visit.state == state);
        let g = child.map_or(step.popped.visit.g, |child| child.visit.g);
        self.stepper
            .entry(Visit::new(state, g), step.popped.path().into())
    }

    /// `entry`, with the numbers that the student gave it.
    pub fn renumbered(
        &self,
        mut entry: Waiting,
        item: &Item,
        meaning: Option<Priority>,
    ) -> Waiting {
        let fits = || {
            self.wanted(&entry, meaning)
                .fits(&item.numbers, self.lexicon)
        };
        let Some(meaning) = meaning.filter(|_| !fits()) else {
            return entry;
        };
        entry.visit.g = self.g_of(item, meaning).unwrap_or(entry.visit.g);
        entry = self.stepper.entry(entry.visit, entry.ancestors);
        if self.strategy.order == Order::Heap(meaning) {
            entry.priority = item.numbers.main(meaning).unwrap_or(entry.priority);
        }
        entry
    }

    /// `position`, with its last column as written.
    fn with_last(&self, step: &Step, position: &Position, compared: &Compared) -> Position {
        let mut adopted = position.clone();
        let known = match self.reading.last {
            Memory::Reached => &mut adopted.reached,
            Memory::Expanded => &mut adopted.expanded,
            Memory::Path => return with_path(adopted, step, compared.cell.states().into()),
        };
        let right = std::mem::take(known);
        for (item, pair) in compared.paired().filter(|(item, _)| !item.struck) {
            let wanted = pair.map(|index| compared.wanted[index]);
            let visit = Visit::new(item.state, self.listed_g(position, item, wanted));
            set(known, visit, |known| visit.g < known.g);
        }
        if compared.cell.is_partial {
            for hidden in right {
                set(known, hidden, |_| false);
            }
        }
        adopted
    }

    /// The g of an item of the last column: as it is written if that is wrong, or else as it is known.
    fn listed_g(&self, position: &Position, item: &Item, wanted: Option<Wanted>) -> Cost {
        let is_right = wanted.is_some_and(|wanted| wanted.fits(&item.numbers, self.lexicon));
        let written = self
            .g_of(item, self.reading.last_value)
            .filter(|_| !is_right);
        let waiting = position.waiting(item.state).map(|entry| entry.visit.g);
        let known = wanted.and_then(|wanted| wanted.g).or(waiting);
        written.or(known).unwrap_or_default()
    }
}

/// `position`, where the children of `step` descend from the `written` path.
fn with_path(mut position: Position, step: &Step, written: Arc<[State]>) -> Position {
    let right = step.popped.path();
    for entry in &mut position.frontier {
        if *entry.ancestors == right {
            entry.ancestors = Arc::clone(&written);
        }
    }
    position
}

/// `written`, with a reached table that agrees with its frontier where that departs from `meant`.
fn reconciled(written: &Position, meant: &Position) -> Position {
    let mut position = written.clone();
    let is_dropped = |state| meant.waiting(state).is_some() && written.waiting(state).is_none();
    let is_open = |known: &Visit| !meant.has_expanded(known.state);
    position
        .reached
        .retain(|known| !(is_dropped(known.state) && is_open(known)));
    for entry in &written.frontier {
        if !meant.frontier.contains(entry) {
            set(&mut position.reached, entry.visit, is_open);
        }
    }
    position
}
