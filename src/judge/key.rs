//! The right table, worked out once for all the answers.

use super::Terms;
use super::credit::worth;
use super::rulebook::Rulebook;
use crate::engine::Strategy;
use crate::engine::position::Position;

/// One round of it.
pub struct Key {
    pub strategy: Strategy,
    /// From turn 0.
    pub positions: Vec<Position>,
    /// The work done up to each of those.
    pub work: Vec<usize>,
}

impl Key {
    pub fn new(rulebook: &Rulebook, terms: &Terms, strategy: Strategy) -> Self {
        const MOST_TURNS: usize = 4000;
        let start = rulebook.start(strategy);
        let mut key = Self {
            strategy,
            positions: vec![start.clone()],
            work: vec![0],
        };
        for step in rulebook.steps(strategy, &start).take(MOST_TURNS) {
            key.work
                .push(key.whole_work() + worth(terms, strategy, &step));
            key.positions.push(step.after);
        }
        key
    }

    pub fn whole_work(&self) -> usize {
        self.work.last().copied().unwrap_or(0)
    }

    /// Slips and misconceptions lengthen a table, but by less than this.
    pub fn most_turns(&self) -> usize {
        4 * self.positions.len() + 200
    }

    pub fn longest_cell(&self) -> usize {
        let held = |end: &Position| end.frontier.len() + end.reached.len() + end.outdated.len();
        2 * self.most_turns() + 4 * self.positions.last().map_or(0, held)
    }
}
