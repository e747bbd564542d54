//! One written row against one turn of the engine.

use super::assessment::RowPart;
use super::compare::{Compared, Difference, ListOrder, Wanted, cell_of, compare};
use super::rulebook::{Rulebook, Stepper, is_closed};
use super::{AskedColumn, Expected, Finding, Place, Terms};
use crate::answer::cell::Cell;
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::row::{Row, WrittenCell};
use crate::base::cost::Cost;
use crate::engine::position::{Position, Step, Waiting};
use crate::engine::rules::Memory;
use crate::engine::{Method, Order, Priority, Strategy, Visit};
use crate::problem::{Problem, Space};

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
    pub stepper: Stepper<'a>,
    pub problem: &'a Problem,
    pub lexicon: &'a Lexicon,
    pub terms: &'a Terms,
    pub method: Method,
    pub strategy: Strategy,
    pub reading: RowReading,
    /// The column that is taken to hold g in place of f, or the reverse.
    pub other_numbers: Option<AskedColumn>,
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

impl Judge<'_> {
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
        let wrong = Vec::from_iter(popped.iter().map(|finding| finding.place));
        let mut attempt = Attempt {
            step,
            findings: popped.into_iter().collect(),
            slips: wrong.iter().copied().map(RowPart::Cell).collect(),
            wrong,
            frontier: None,
            last: None,
        };
        let mut judge =
            |column, written| self.judge_cell(turn, column, written, before, &mut attempt);
        let frontier = frontier.map(|written| judge(AskedColumn::Frontier, written));
        let last = last.map(|written| judge(AskedColumn::Reached, written));
        Attempt {
            frontier,
            last,
            ..attempt
        }
    }

    /// Adds to `attempt` what is wrong in its frontier or in its last cell.
    fn judge_cell(
        &self,
        turn: u64,
        column: AskedColumn,
        written: &WrittenCell,
        before: &Position,
        attempt: &mut Attempt,
    ) -> Compared {
        let (place, step) = (column.into(), &attempt.step);
        let compared = match column {
            AskedColumn::Frontier => self.frontier(&step.after, &written.cell),
            _ => self.last(step, &written.cell),
        };
        attempt
            .wrong
            .extend((!compared.is_right()).then_some(place));
        let mut reasons = Vec::new();
        for &difference in compared.differences.iter().take(MOST_SLIPS) {
            let state = compared.state_of(difference);
            let slip = state.map_or(RowPart::Cell(place), RowPart::Entry);
            // A slip that shows in both columns is one slip.
            if !attempt.slips.contains(&slip) {
                attempt.slips.push(slip);
                if reasons.len() < MOST_REASONS {
                    reasons.push(self.reason(column, difference, &compared, before, step));
                }
            }
        }
        reasons.dedup();
        if let Some(&first) = reasons.first() {
            let expected = self.expected(column, &compared.wanted);
            let finding = Finding::new(turn, place, expected, &written.text, first);
            attempt.findings.push(Finding { reasons, ..finding });
        }
        compared
    }

    /// Compares no more of a cell than a right one could hold. One that is longer is wrong for that alone.
    fn compare(
        &self,
        wanted: Vec<Wanted>,
        cell: Cell,
        order: ListOrder,
        excused: impl Fn(&Item) -> bool,
    ) -> Compared {
        let mut compared = compare(wanted, cell, order, self.lexicon, excused);
        if compared.cell.items.len() > self.longest_cell && compared.is_right() {
            compared
                .differences
                .push(Difference::Extra(self.longest_cell));
        }
        compared
    }

    fn beginning(&self, written: &Cell) -> Cell {
        let mut cell = cell_of(written.items.iter().take(self.longest_cell + 1).cloned());
        cell.is_partial = written.is_partial;
        cell
    }

    /// The numbers of a node of the frontier, whose bare number means `shown`.
    pub fn wanted(&self, entry: &Waiting, shown: Option<Priority>) -> Wanted {
        let Visit { state, g } = entry.visit;
        let h = self.problem.h(state);
        let f = match self.strategy.order {
            Order::Heap(_) => Some(entry.priority),
            _ => self.method.priority().map(|priority| priority.of(g, h)),
        };
        let shown = if shown == self.method.priority() {
            f
        } else {
            shown.map(|priority| priority.of(g, h))
        };
        let is_informed = self.method.algorithm.is_informed();
        Wanted {
            shown,
            g: Some(g),
            h: is_informed.then(|| self.problem.plain_h(state)),
            f,
            own_h: match self.strategy.order {
                Order::Heap(Priority::H) => Some(entry.priority),
                Order::Heap(Priority::F) => entry.priority.checked_sub(g),
                _ => None,
            },
            ..Wanted::bare(state)
        }
    }

    pub fn frontier(&self, position: &Position, written: &Cell) -> Compared {
        let wanted = |entry: &Waiting| Wanted {
            optional: is_closed(self.strategy, position, entry.visit.state),
            ..self.wanted(entry, self.reading.frontier_value)
        };
        let wanted: Vec<_> = position.frontier.iter().map(wanted).collect();
        let mut cell = self.beginning(written);
        if self.reading.reversed {
            cell.items.reverse();
        }
        let order = ListOrder::matters_if(!self.strategy.order.is_heap());
        let excused = |item: &Item| {
            self.is_outdated(position, item, self.reading.frontier_value)
                || self.is_late_sibling(position, item)
        };
        self.compare(wanted, cell, order, excused)
    }

    pub fn is_outdated(&self, position: &Position, item: &Item, shown: Option<Priority>) -> bool {
        let wanted = |visit| self.wanted(&self.stepper.entry(visit, [].into()), shown);
        let mut outdated = position.outdated.iter();
        outdated.any(|&visit| {
            visit.state == item.state && wanted(visit).fits(&item.numbers, self.lexicon)
        })
    }

    /// When the goal is found at generation, its later siblings may be written or not.
    fn is_late_sibling(&self, position: &Position, item: &Item) -> bool {
        let Some([.., parent, goal]) = position.found.as_ref().map(|path| &path.states[..]) else {
            return false;
        };
        let siblings = self.problem.space.edges_from(*parent);
        siblings.iter().any(|&(state, _)| state == item.state)
            && item.state != *goal
            && position.waiting(*goal).is_some()
    }

    /// The numbers of a state that the last column lists.
    fn remembered(&self, Visit { state, g }: Visit) -> Wanted {
        let (h, is_expanded) = (self.problem.h(state), self.reading.last == Memory::Expanded);
        let f = self.method.priority().map(|priority| priority.of(g, h));
        Wanted {
            shown: (self.method.remembers_g()).then(|| self.reading.last_value.of(g, h)),
            // A student who lists f for the reached states may still give the start 0.
            also: if is_expanded {
                f
            } else {
                (g == Cost::ZERO).then_some(g)
            },
            g: Some(g),
            f,
            // Courses differ on whether the goal is ever closed.
            optional: is_expanded && self.problem.is_goal(state),
            ..Wanted::bare(state)
        }
    }

    fn last(&self, step: &Step, written: &Cell) -> Compared {
        let (after, cell) = (&step.after, self.beginning(written));
        let visits = match self.reading.last {
            Memory::Reached => &after.reached,
            Memory::Expanded => &after.expanded,
            Memory::Path => {
                let path = step.popped.path().into_iter().map(Wanted::bare).collect();
                let excused = |item: &Item| self.is_late_sibling(after, item);
                return self.compare(path, cell, ListOrder::Matters, excused);
            }
        };
        let wanted = Vec::from_iter(visits.iter().map(|&visit| self.remembered(visit)));
        let repeats = |item: &Item, entry: &Wanted| {
            entry.state == item.state
                && (self.reading.last == Memory::Expanded
                    || entry.fits(&item.numbers, self.lexicon))
        };
        let excused = |item: &Item| {
            wanted.iter().any(|entry| repeats(item, entry))
                || (self.reading.last == Memory::Reached
                    && self.is_outdated(after, item, Some(Priority::G)))
                || self.is_late_sibling(after, item)
        };
        self.compare(wanted.clone(), cell, ListOrder::Free, excused)
    }

    pub fn expected(&self, column: AskedColumn, wanted: &[Wanted]) -> Expected {
        let mut entries = Vec::from_iter(wanted.iter().map(|entry| (entry.state, entry.shown)));
        match (column, self.strategy.order) {
            (AskedColumn::Reached, _) if self.reading.last == Memory::Path => {
                return Expected::Path(wanted.iter().map(|entry| entry.state).collect());
            }
            (AskedColumn::Frontier, Order::Heap(_)) => {
                entries.sort_by_key(|&(state, value)| (value, state))
            }
            (AskedColumn::Frontier, _) if self.reading.reversed => entries.reverse(),
            _ => {}
        }
        Expected::Entries(entries)
    }
}
