//! The right table, worked out once for all the answers.

use super::Terms;
use super::credit::worth;
use super::rulebook::Stepper;
use crate::engine::Bound;
use crate::engine::position::Position;

/// Each turn keeps a whole position, so a longer round would take too much memory.
const MOST_TURNS: usize = 4000;
/// Slips and misconceptions lengthen a table or a cell, but by less than this factor and these turns.
const MOST_GROWTH: usize = 4;
const SPARE_TURNS: usize = 200;

/// One round of it.
pub struct Key {
    pub bound: Bound,
    /// From turn 0.
    pub positions: Vec<Position>,
    /// The work done up to each of those.
    pub work: Vec<usize>,
}

impl Key {
    pub fn new(stepper: Stepper, terms: &Terms) -> Self {
        let mut key = Self {
            bound: stepper.strategy.bound,
            positions: vec![stepper.start()],
            work: vec![0],
        };
        for step in stepper.steps().take(MOST_TURNS) {
            let work = key.whole_work() + worth(terms, stepper.strategy, &step);
            key.work.push(work);
            key.positions.push(step.after);
        }
        key
    }

    pub fn whole_work(&self) -> usize {
        self.work.last().copied().unwrap_or(0)
    }

    /// The most turns that an honest table has.
    pub fn most_turns(&self) -> usize {
        MOST_GROWTH * self.positions.len() + SPARE_TURNS
    }

    /// The most entries that an honest cell has.
    pub fn longest_cell(&self) -> usize {
        let held = |end: &Position| end.frontier.len() + end.reached.len() + end.outdated.len();
        2 * self.most_turns() + MOST_GROWTH * self.positions.last().map_or(0, held)
    }
}
