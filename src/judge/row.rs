//! One written row against one turn of the engine.

use super::assessment::RowPart;
use super::compare::Ordering;
use super::compare::{Comparison, Difference, Wanted, compare};
use super::rulebook::{Rulebook, is_closed};
use super::{Column, Expected, Finding, Place, Terms};
use crate::answer::cell::Cell;
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::row::{Row, WrittenCell};
use crate::base::cost::Cost;
use crate::engine::position::{Position, Step, Waiting};
use crate::engine::rules::Memory;
use crate::engine::{Method, Order, Priority, Strategy, Visit};
use crate::problem::Problem;

/// The most wrong entries of one cell that are told apart, and the most that are explained.
const MOST_SLIPS: usize = 64;
const MOST_REASONS: usize = 8;

/// How a table is to be understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowReading {
    /// Whether the frontier is written newest first.
    pub reversed: bool,
    pub frontier_value: Option<Priority>,
    pub last: Memory,
    pub last_value: Priority,
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub rulebook: &'a Rulebook,
    pub problem: &'a Problem,
    pub lexicon: &'a Lexicon,
    pub terms: &'a Terms,
    pub method: Method,
    pub strategy: Strategy,
    pub layout: RowReading,
    /// The column that is taken to hold g in place of f, or the reverse.
    pub other_numbers: Option<Column>,
    /// The most turns, and entries in a cell, that any honest table for this exercise has.
    pub most_turns: usize,
    pub longest_cell: usize,
    /// The row above has written out the whole frontier.
    pub is_order_shown: bool,
}

/// A row, judged against one account of its turn.
pub struct Attempt {
    pub step: Step,
    pub findings: Vec<Finding>,
    /// The cells that are wrong.
    pub wrong: Vec<Place>,
    pub slips: Vec<RowPart>,
    pub frontier: Option<Compared>,
    pub last: Option<Compared>,
}

pub struct Compared {
    pub wanted: Vec<Wanted>,
    /// As it is read: a frontier is oldest first.
    pub cell: Cell,
    pub comparison: Comparison,
}

impl Compared {
    pub fn is_right(&self) -> bool {
        self.comparison.differences.is_empty()
    }
}

impl Judge<'_> {
    pub fn due(&self, position: &Position) -> Option<usize> {
        self.rulebook.due(self.strategy, position)
    }

    pub fn step(&self, position: &Position) -> Option<Step> {
        self.rulebook.step(self.strategy, position)
    }

    pub fn step_with(&self, position: &Position, index: Option<usize>, popped: Waiting) -> Step {
        self.rulebook
            .step_with(self.strategy, position, index, popped)
    }

    /// `popped` is what is wrong with the row's choice of node, if anything.
    pub fn attempt(
        &self,
        turn: u64,
        row: &Row,
        before: &Position,
        mut step: Step,
        popped: Option<Finding>,
    ) -> Attempt {
        // At the goal, a dash says "nothing more to do" as often as "empty".
        let at_goal = self.problem.is_goal(step.popped.visit.state) || step.after.found.is_some();
        let is_given = |written: &&WrittenCell| {
            !(written.cell.is_blank || at_goal && written.cell.items.is_empty())
        };
        let frontier = row.frontier.as_ref().filter(is_given);
        let last = row.last.as_ref().filter(is_given);
        if let Some(written) = frontier {
            self.adopt_order(&mut step, &written.cell);
        }
        let mut attempt = Attempt {
            frontier: frontier.map(|written| self.frontier(&step.after, &written.cell)),
            last: last.map(|written| self.last(&step, &written.cell)),
            wrong: popped.iter().map(|finding| finding.place).collect(),
            slips: popped
                .iter()
                .map(|finding| RowPart::Cell(finding.place))
                .collect(),
            findings: popped.into_iter().collect(),
            step,
        };
        let cells = [
            (Column::Frontier, &attempt.frontier, frontier),
            (Column::Reached, &attempt.last, last),
        ];
        for (column, compared, written) in cells {
            let (Some(compared), Some(written)) = (compared, written) else {
                continue;
            };
            if compared.is_right() {
                continue;
            }
            attempt.wrong.push(column.into());
            let mut reasons = Vec::new();
            for &difference in compared.comparison.differences.iter().take(MOST_SLIPS) {
                let state = difference.state(&compared.wanted, &compared.cell);
                let slip = state.map_or(RowPart::Cell(column.into()), RowPart::Entry);
                // A slip that shows in both columns is one slip.
                if attempt.slips.contains(&slip) {
                    continue;
                }
                attempt.slips.push(slip);
                if reasons.len() < MOST_REASONS {
                    reasons.push(self.reason(column, difference, compared, before, &attempt.step));
                }
            }
            reasons.dedup();
            if let Some(&first) = reasons.first() {
                let expected = self.expected(column, &compared.wanted);
                let finding =
                    Finding::new(Some(turn), column.into(), expected, &written.text, first);
                attempt.findings.push(Finding { reasons, ..finding });
            }
        }
        attempt
    }

    /// Compares no more of a cell than a right one could hold. One that is longer is wrong for that alone.
    fn compare(
        &self,
        wanted: Vec<Wanted>,
        cell: Cell,
        order: Ordering,
        excused: impl Fn(&Item) -> bool,
    ) -> Compared {
        let mut comparison = compare(&wanted, &cell, order, self.lexicon, excused);
        if cell.items.len() > self.longest_cell && comparison.differences.is_empty() {
            comparison
                .differences
                .push(Difference::Extra(self.longest_cell));
        }
        Compared {
            wanted,
            cell,
            comparison,
        }
    }

    fn beginning(&self, written: &Cell) -> Cell {
        let items = written
            .items
            .iter()
            .take(self.longest_cell + 1)
            .cloned()
            .collect();
        Cell {
            items,
            is_partial: written.is_partial,
            ..Cell::default()
        }
    }

    /// The numbers of a node of the frontier, whose bare number means `shown`.
    pub fn wanted(&self, entry: &Waiting, shown: Option<Priority>) -> Wanted {
        let Visit { state, g } = entry.visit;
        let h = self.problem.h(state);
        let is_heap = matches!(self.strategy.order, Order::Heap(_));
        let f = self.method.priority().map(|priority| {
            if is_heap {
                entry.priority
            } else {
                priority.of(g, h)
            }
        });
        let shown = if shown == self.method.priority() {
            f
        } else {
            shown.map(|priority| priority.of(g, h))
        };
        Wanted {
            shown,
            g: Some(g),
            h: self
                .method
                .algorithm
                .is_informed()
                .then(|| self.problem.plain_h(state)),
            f,
            own_h: match self.strategy.order {
                Order::Heap(Priority::H) => Some(entry.priority),
                Order::Heap(Priority::F) if self.problem.weight().is_none() => {
                    entry.priority.checked_sub(g)
                }
                _ => None,
            },
            ..Wanted::bare(state)
        }
    }

    pub fn frontier(&self, position: &Position, written: &Cell) -> Compared {
        let wanted = |entry: &Waiting| Wanted {
            optional: is_closed(self.strategy, position, entry.visit.state),
            ..self.wanted(entry, self.layout.frontier_value)
        };
        let wanted: Vec<_> = position.frontier.iter().map(wanted).collect();
        let mut cell = self.beginning(written);
        if self.layout.reversed {
            cell.items.reverse();
        }
        let order = if matches!(self.strategy.order, Order::Heap(_)) {
            Ordering::Free
        } else {
            Ordering::Matters
        };
        let excused = |item: &Item| {
            self.is_outdated(position, item, self.layout.frontier_value)
                || self.is_late_sibling(position, item)
        };
        self.compare(wanted, cell, order, excused)
    }

    pub fn is_outdated(&self, position: &Position, item: &Item, shown: Option<Priority>) -> bool {
        let fits = |&visit: &Visit| {
            self.wanted(
                &Waiting::new(self.problem, self.strategy, visit, [].into()),
                shown,
            )
            .fits(&item.numbers, self.lexicon)
        };
        position
            .outdated
            .iter()
            .filter(|visit| visit.state == item.state)
            .any(fits)
    }

    /// When the goal is found at generation, its later siblings may be written or not.
    fn is_late_sibling(&self, position: &Position, item: &Item) -> bool {
        let Some([.., parent, goal]) = position.found.as_ref().map(|path| &path.states[..]) else {
            return false;
        };
        let mut is_sibling = false;
        crate::problem::Space::successors(&*self.problem.space, *parent, |state, _| {
            is_sibling |= state == item.state
        });
        is_sibling
            && item.state != *goal
            && position
                .frontier
                .iter()
                .any(|entry| entry.visit.state == *goal)
    }

    fn last(&self, step: &Step, written: &Cell) -> Compared {
        let after = &step.after;
        let valued = |&Visit { state, g }: &Visit| {
            let h = self.problem.h(state);
            let f = self.method.priority().map(|priority| priority.of(g, h));
            let shown = (self.method.remembers_g()).then(|| self.layout.last_value.of(g, h));
            let also = match self.layout.last {
                Memory::Expanded => f,
                // A student who lists f here may still give the start 0.
                _ if g == Cost::ZERO => Some(g),
                _ => None,
            };
            Wanted {
                shown,
                g: Some(g),
                f,
                also,
                ..Wanted::bare(state)
            }
        };
        let wanted: Vec<_> = match self.layout.last {
            Memory::Path => step.popped.path().into_iter().map(Wanted::bare).collect(),
            Memory::Reached => after.reached.iter().map(valued).collect(),
            // Courses differ on whether the goal is ever closed.
            Memory::Expanded => after
                .expanded
                .iter()
                .map(|visit| Wanted {
                    optional: self.problem.is_goal(visit.state),
                    ..valued(visit)
                })
                .collect(),
        };
        let is_path = self.layout.last == Memory::Path;
        let is_repeated = |item: &Item| {
            !is_path
                && wanted.iter().any(|entry| {
                    entry.state == item.state
                        && (self.layout.last == Memory::Expanded
                            || entry.fits(&item.numbers, self.lexicon))
                })
        };
        let excused = |item: &Item| {
            is_repeated(item)
                || (!is_path && self.is_outdated(after, item, Some(Priority::G)))
                || self.is_late_sibling(after, item)
        };
        let order = if is_path {
            Ordering::Matters
        } else {
            Ordering::Free
        };
        self.compare(wanted.clone(), self.beginning(written), order, excused)
    }

    pub fn expected(&self, column: Column, wanted: &[Wanted]) -> Expected {
        let mut entries: Vec<_> = wanted
            .iter()
            .map(|entry| (entry.state, entry.shown))
            .collect();
        match (column, self.strategy.order) {
            (Column::Reached, _) if self.layout.last == Memory::Path => {
                return Expected::Path(wanted.iter().map(|entry| entry.state).collect());
            }
            (Column::Frontier, Order::Heap(_)) => {
                entries.sort_by_key(|&(state, value)| (value, state))
            }
            (Column::Frontier, _) if self.layout.reversed => entries.reverse(),
            _ => {}
        }
        Expected::Entries(entries)
    }
}
