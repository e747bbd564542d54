//! Where a student stands after a wrong row.
//!
//! They may go on from what they wrote, in either column, or from what they meant to write. The
//! next row is right if it follows from any of these.

use std::sync::Arc;

use super::compare::Difference;
use super::row::{Attempt, Compared, Judge};
use crate::answer::item::Item;
use crate::engine::position::{Position, Waiting, set};
use crate::engine::rules::Memory;
use crate::engine::{Order, Priority, Visit};

/// Nobody goes on from more invented entries than this in one cell.
const MOST_INVENTED: usize = 32;

impl Judge<'_> {
    /// The likeliest first.
    pub fn positions_after(&self, attempt: Attempt) -> Vec<Position> {
        let wrong = |compared: &&Compared| !compared.is_right();
        let (frontier, last) = (
            attempt.frontier.as_ref().filter(wrong),
            attempt.last.as_ref().filter(wrong),
        );
        let meant = &attempt.step.after;
        let mut positions = Vec::new();
        if let Some(frontier) = frontier {
            let written = Position {
                frontier: self.written_frontier(&attempt, frontier),
                ..meant.clone()
            };
            positions.extend(last.map(|last| self.with_last(&attempt, &written, last)));
            positions.extend([reconciled(&written, meant), written]);
        }
        positions.extend(last.map(|last| self.with_last(&attempt, meant, last)));
        positions.push(attempt.step.after);
        positions
    }

    fn written_frontier(&self, attempt: &Attempt, compared: &Compared) -> Vec<Waiting> {
        let step = &attempt.step;
        let path: Arc<[_]> = step.popped.path().into();
        let is_extra = |difference: &&Difference| matches!(difference, Difference::Extra(_));
        let extras: Vec<_> = compared
            .comparison
            .differences
            .iter()
            .filter(is_extra)
            .take(MOST_INVENTED)
            .collect();
        let mut entries = Vec::new();
        for (index, (item, pair)) in compared
            .cell
            .items
            .iter()
            .zip(&compared.comparison.pairs)
            .enumerate()
        {
            let entry = match *pair {
                Some(wanted) => step.after.frontier[wanted].clone(),
                None if !extras.contains(&&Difference::Extra(index)) => continue,
                None if item.state == step.popped.visit.state => step.popped.clone(),
                None => {
                    let child = step
                        .children
                        .iter()
                        .find(|child| child.visit.state == item.state);
                    let visit = child.map_or(
                        Visit {
                            state: item.state,
                            g: step.popped.visit.g,
                        },
                        |child| child.visit,
                    );
                    Waiting::new(self.problem, self.strategy, visit, Arc::clone(&path))
                }
            };
            entries.push((
                pair.unwrap_or(usize::MAX),
                self.renumbered(entry, item, self.layout.frontier_value),
            ));
        }
        if compared.cell.is_partial {
            let is_hidden =
                |&(index, _): &(usize, _)| !compared.comparison.pairs.contains(&Some(index));
            entries.extend(
                step.after
                    .frontier
                    .iter()
                    .cloned()
                    .enumerate()
                    .filter(is_hidden),
            );
        }
        if compared.cell.is_partial || matches!(self.strategy.order, Order::Heap(_)) {
            // A heap is written in any order, so its entries keep their order of arrival.
            entries.sort_by_key(|&(arrival, _)| arrival);
        }
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// `entry`, with the numbers that the student gave it.
    pub fn renumbered(&self, entry: Waiting, item: &Item, meaning: Option<Priority>) -> Waiting {
        let Some(meaning) = meaning.filter(|&meaning| {
            !self
                .wanted(&entry, Some(meaning))
                .fits(&item.numbers, self.lexicon)
        }) else {
            return entry;
        };
        let visit = Visit {
            g: self.g_of(item, meaning).unwrap_or(entry.visit.g),
            ..entry.visit
        };
        let renumbered = Waiting::new(self.problem, self.strategy, visit, entry.ancestors);
        let given = if self.strategy.order == Order::Heap(meaning) {
            item.numbers.main(meaning)
        } else {
            None
        };
        Waiting {
            priority: given.unwrap_or(renumbered.priority),
            ..renumbered
        }
    }

    /// `position`, with its last column as written.
    fn with_last(&self, attempt: &Attempt, position: &Position, compared: &Compared) -> Position {
        let mut position = position.clone();
        if self.layout.last == Memory::Path {
            let (right, written): (Vec<_>, Arc<[_]>) =
                (attempt.step.popped.path(), compared.cell.states().into());
            for child in position
                .frontier
                .iter_mut()
                .filter(|entry| *entry.ancestors == right)
            {
                child.ancestors = Arc::clone(&written);
            }
            return position;
        }
        let waiting = |state| {
            position
                .frontier
                .iter()
                .map(|entry| entry.visit)
                .find(|visit| visit.state == state)
        };
        let visit = |(item, pair): (&Item, &Option<usize>)| {
            let known = pair
                .and_then(|wanted| compared.wanted[wanted].g)
                .or(waiting(item.state).map(|visit| visit.g));
            let is_right = pair
                .is_some_and(|wanted| compared.wanted[wanted].fits(&item.numbers, self.lexicon));
            let written = if !is_right {
                self.g_of(item, self.layout.last_value)
            } else {
                None
            };
            Visit {
                state: item.state,
                g: written.or(known).unwrap_or_default(),
            }
        };
        let mut list = Vec::new();
        for visit in compared
            .cell
            .items
            .iter()
            .zip(&compared.comparison.pairs)
            .filter(|(item, _)| !item.struck)
            .map(visit)
        {
            set(&mut list, visit, |known| visit.g < known.g);
        }
        let known = if self.layout.last == Memory::Reached {
            &mut position.reached
        } else {
            &mut position.expanded
        };
        if compared.cell.is_partial {
            for &hidden in known.iter() {
                set(&mut list, hidden, |_| false);
            }
        }
        *known = list;
        position
    }
}

/// `written`, with a reached table that agrees with its frontier where that departs from `meant`.
fn reconciled(written: &Position, meant: &Position) -> Position {
    let mut position = written.clone();
    let holds = |position: &Position, state| {
        position
            .frontier
            .iter()
            .any(|entry| entry.visit.state == state)
    };
    let was_expanded = |state| meant.expanded.iter().any(|visit| visit.state == state);
    position.reached.retain(|known| {
        holds(written, known.state) || !holds(meant, known.state) || was_expanded(known.state)
    });
    for entry in written
        .frontier
        .iter()
        .filter(|entry| !meant.frontier.contains(entry))
    {
        set(&mut position.reached, entry.visit, |known| {
            !was_expanded(known.state)
        });
    }
    position
}
