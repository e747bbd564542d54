//! The right table, worked out once for all the answers.

use super::credit::worth;
use super::exercise::Exercise;
use crate::engine::Strategy;
use crate::engine::position::Position;

/// One round of it.
pub struct Key {
    /// The place of its table among an answer's.
    pub round: usize,
    pub strategy: Strategy,
    /// From turn 0.
    pub positions: Vec<Position>,
    /// The work done up to each of those.
    pub work: Vec<usize>,
}

impl Key {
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

impl Exercise {
    pub(super) fn keys(&self) -> &[Key] {
        self.keys.get_or_init(|| {
            let first = self.method.strategy(&self.marking.problem);
            let mut strategies: Vec<_> = self
                .run
                .rounds
                .iter()
                .map(|round| Strategy {
                    bound: round.bound,
                    ..first
                })
                .collect();
            if strategies.is_empty() {
                strategies.push(first);
            }
            strategies
                .into_iter()
                .enumerate()
                .map(|(round, strategy)| self.key(round, strategy))
                .collect()
        })
    }

    fn key(&self, round: usize, strategy: Strategy) -> Key {
        const MOST_TURNS: usize = 4000;
        let start = self.rulebook.start(strategy);
        let mut key = Key {
            round,
            strategy,
            positions: vec![start.clone()],
            work: vec![0],
        };
        for step in self.rulebook.steps(strategy, &start).take(MOST_TURNS) {
            key.work
                .push(key.whole_work() + worth(&self.marking.terms, strategy, &step));
            key.positions.push(step.after);
        }
        key
    }
}
