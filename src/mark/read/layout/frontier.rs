//! Telling the frontier by how it behaves: it loses the popped state, and gains its successors.

use rustc_hash::FxHashSet;

use super::SAMPLE;
use super::pops::Pops;
use super::series::{Series, Timing, set};
use crate::engine::{Order, Priority};
use crate::mark::read::cell::Cell;
use crate::mark::read::item::Item;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::row::Written;
use crate::problem::State;

/// How often something holds. With no occasion to tell, it does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rate {
    passed: f64,
    all: f64,
}

impl Rate {
    pub fn test(&mut self, holds: bool) {
        self.add(f64::from(u8::from(holds)));
    }

    pub fn add(&mut self, share: f64) {
        self.passed += share;
        self.all += 1.0;
    }

    pub fn value(self) -> f64 {
        if self.all > 0.0 {
            self.passed / self.all
        } else {
            1.0
        }
    }

    /// With no occasion to tell, it does not hold.
    pub fn proven(self) -> f64 {
        if self.all > 0.0 { self.value() } else { 0.0 }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// The popped state was in the list, and is then no longer.
    was_waiting: Rate,
    leaves: Rate,
    /// The others stay.
    stays: Rate,
    /// What enters is a successor, and each new successor enters.
    is_successor: Rate,
    enters: Rate,
    /// It is all the neighbours of the popped state, and nothing else.
    mirrors: Rate,
    /// It still holds the start, as a path or a reached list does.
    keeps_start: Rate,
    /// Whether it gains a state after the first turn, and the most that it holds.
    gains_later: bool,
    widest: usize,
    pub size: usize,
}

impl Fit {
    pub fn of(frontier: &Series, timing: Timing, pops: &Pops, lexicon: &Lexicon) -> Self {
        let (mut fit, mut popped, mut seen): (Self, FxHashSet<State>, FxHashSet<State>) =
            Default::default();
        let given = |turn: usize| {
            frontier
                .at(timing, turn)
                .map(|written| &written.cell)
                .filter(|cell| !cell.is_blank)
        };
        for (turn, state) in pops.turns().take(SAMPLE) {
            let (before, is_first) = (given(turn - 1), popped.is_empty());
            popped.insert(state);
            seen.insert(state);
            if let Some(before) = before.filter(|before| !before.is_partial) {
                fit.was_waiting
                    .test(before.items.iter().any(|item| item.state == state));
                seen.extend(before.items.iter().map(|item| item.state));
            }
            let Some(after) =
                given(turn).filter(|after| !after.items.is_empty() || !lexicon.is_goal(state))
            else {
                continue;
            };
            let copies = |cell: &Cell| cell.live().filter(|item| item.state == state).count();
            // "Same" may mean the same but for the pop, and dots may hide it.
            if !(after.repeats && after.words > 0 || after.is_partial && copies(after) == 0) {
                fit.leaves
                    .test(copies(after) < before.map_or(0, copies).max(1));
            }
            (fit.size, fit.widest) = (
                fit.size + after.items.len(),
                fit.widest.max(after.items.len()),
            );
            let (moves, waiting) = (lexicon.moves(state), set(after));
            if let Some(moves) = moves.as_ref()
                && !is_first
            {
                fit.mirrors.test(
                    moves.len() == waiting.len()
                        && waiting.iter().all(|next| moves.contains_key(next)),
                );
            }
            if let Some(start) = lexicon.start()
                && !waiting.is_empty()
            {
                fit.keeps_start.test(waiting.contains(&start));
            }
            let is_successor =
                |next: &State| moves.as_ref().is_none_or(|moves| moves.contains_key(next));
            for item in before
                .iter()
                .flat_map(|before| before.live())
                .filter(|item| !popped.contains(&item.state))
            {
                if !after.is_partial
                    && (moves.is_none()
                        || !is_successor(&item.state)
                        || !waiting.contains(&item.state))
                {
                    fit.stays.test(waiting.contains(&item.state));
                }
            }
            // With no list above, what the earlier turns generated shows whether it keeps its entries.
            if before.is_none() && !after.is_partial {
                let earlier = pops
                    .turns()
                    .take_while(|&(own, _)| own < turn)
                    .filter_map(|(_, state)| lexicon.moves(state))
                    .flatten()
                    .map(|(next, _)| next)
                    .filter(|next| !popped.contains(next));
                earlier.for_each(|next| fit.stays.test(waiting.contains(&next)));
            }
            if before.is_some() || is_first {
                for next in waiting.iter().filter(|next| !seen.contains(next)) {
                    fit.is_successor.test(is_successor(next));
                    fit.gains_later |= !is_first;
                }
            }
            if !lexicon.is_goal(state) && !after.is_partial {
                moves
                    .iter()
                    .flatten()
                    .filter(|(next, _)| !seen.contains(next))
                    .for_each(|(next, _)| fit.enters.test(waiting.contains(next)));
            }
            seen.extend(waiting);
        }
        fit
    }

    /// At most 1.
    pub fn score(&self) -> f64 {
        let rates = [
            self.was_waiting,
            self.leaves,
            self.stays,
            self.is_successor,
            self.enters,
        ];
        rates.map(Rate::value).iter().sum::<f64>() / 5.0
            - 0.3 * self.mirrors.proven()
            - 0.3 * self.keeps_start.proven()
    }

    pub fn is_frontier(&self, first: Option<&Written>, lexicon: &Lexicon) -> bool {
        // A list of the states that are still to visit starts full, and only shrinks.
        let most_at_first = lexicon
            .start()
            .and_then(|start| lexicon.moves(start))
            .map_or(usize::MAX, |moves| moves.len() + 1);
        let starts_full =
            !self.gains_later && first.is_some_and(|first| first.cell.items.len() > most_at_first);
        // A column that announces the next pop is a frontier of one.
        let is_next_pop = self.widest <= 1 && self.enters.value() < 0.7;
        let behaves = self.was_waiting.value() >= 0.5
            && self.leaves.proven() >= 0.5
            && self.stays.value() >= 0.5;
        let is_of_paths = self.keeps_start.proven() > 0.8;
        behaves && !is_of_paths && self.size > 0 && !starts_full && !is_next_pop
    }
}

/// The frontier that a table of distances shows: the vertices that have one and are not fixed.
pub fn of_distances(distances: &Series, timing: Timing, pops: &Pops, lexicon: &Lexicon) -> Series {
    let mut fixed = rustc_hash::FxHashMap::default();
    let mut cells = Vec::new();
    for (row, written) in distances.cells.iter().enumerate() {
        let turn = if timing == Timing::After {
            row + 1
        } else {
            row
        };
        let value = |item: &Item| item.numbers.main(Priority::F);
        if let Some(state) = pops.state(turn) {
            let above = distances.cells[..row]
                .last()
                .into_iter()
                .chain([written])
                .flat_map(|written| written.cell.live());
            fixed.insert(
                state,
                above
                    .filter(|item| item.state == state)
                    .map(value)
                    .last()
                    .flatten(),
            );
        }
        let waits = |item: &&Item| {
            fixed.get(&item.state).is_none_or(|&known| {
                value(item).is_some() && known.is_some() && value(item) != known
            })
        };
        let items: Vec<_> = written
            .cell
            .live()
            .filter(waits)
            .map(Item::implied)
            .collect();
        let entry = |item: &Item| {
            format!(
                "{} {}",
                lexicon.world.name(item.state),
                value(item).unwrap_or_default()
            )
        };
        let text = items.iter().map(entry).collect::<Vec<_>>().join(", ");
        cells.push(Written {
            cell: Cell {
                items,
                is_blank: written.cell.is_blank,
                ..Cell::default()
            },
            text,
        });
    }
    Series::of(cells)
}

/// At which end a queue or a stack is seen to gain its entries, and to lose them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Direction {
    /// Each is how much more often it is the left end than the right.
    gains_left: isize,
    loses_left: isize,
    /// Whether the heading says that the next to leave is written first.
    named_first: Option<bool>,
}

impl Direction {
    pub fn of(frontier: &Series, timing: Timing, pops: &Pops) -> Self {
        let mut direction = Self {
            named_first: frontier.column.next_is_first(),
            ..Self::default()
        };
        for (turn, state) in pops.turns().take(SAMPLE) {
            // Dots at the start of a list stand for its oldest entries.
            let opens_with_dots = |written: &Written| {
                written
                    .text
                    .trim_start_matches(['[', '{', '(', '⟨', ' '])
                    .starts_with(['.', '…'])
            };
            if frontier.at(timing, turn).is_some_and(opens_with_dots) {
                direction.gains_left -= 2;
            }
            let Some(before) = frontier
                .at(timing, turn - 1)
                .map(|written| written.cell.states())
            else {
                continue;
            };
            let ends = |states: &[State], is: &dyn Fn(&State) -> bool| {
                isize::from(states.first().is_some_and(is))
                    - isize::from(states.last().is_some_and(is))
            };
            direction.loses_left += ends(&before, &|end| *end == state);
            let after = frontier
                .at(timing, turn)
                .map(|written| written.cell.states())
                .unwrap_or_default();
            let old: FxHashSet<_> = before.into_iter().filter(|&old| old != state).collect();
            direction.gains_left += ends(&after, &|end| !old.contains(end));
        }
        direction
    }

    /// Whether the newest entry is written first.
    pub fn is_reversed(self, order: Order) -> bool {
        let is_stack = order == Order::Stack;
        let votes = self.gains_left
            + if is_stack {
                self.loses_left
            } else {
                -self.loses_left
            };
        match (order, votes, self.named_first) {
            (Order::Heap(_), ..) => false,
            (_, 0, Some(first)) => first == is_stack,
            (_, 0, None) => self.gains_left > 0,
            _ => votes > 0,
        }
    }

    /// The entries that may leave next: the one at the end that loses them, and the least.
    pub fn next(self, frontier: &Cell) -> [Option<State>; 2] {
        let end = if self.loses_left >= 0 {
            frontier.live().next()
        } else {
            frontier.live().last()
        };
        [
            end.map(|item| item.state),
            super::pops::least(frontier.live().filter(|item| !item.numbers.is_empty())),
        ]
    }
}
