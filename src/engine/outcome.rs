//! How a search ends, and what it counts on the way.

use super::limits::Limit;
use super::strategy::Bound;
use crate::base::cost::Cost;
use crate::problem::State;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Found(Path),
    /// There is nothing left to try.
    Exhausted,
    /// There is nothing left within the bound, but there may be beyond it.
    Cutoff,
    Stopped(Limit),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub states: Vec<State>,
    pub cost: Cost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Nodes that left the frontier. A skipped entry is not one.
    pub turns: u64,
    /// The same, less the goal where the rules do not count it.
    pub expanded: u64,
    /// The root, and every child that passed the check for duplicates.
    pub generated: u64,
    /// The most entries that the frontier showed after a turn.
    pub max_frontier: usize,
}

/// One round of a deepening search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    pub bound: Bound,
    pub turns: u64,
    pub expanded: u64,
}

/// All that is known of a run that nobody watched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub outcome: Outcome,
    pub counts: Counts,
    /// Empty unless the search deepens.
    pub rounds: Vec<Round>,
}

impl Counts {
    /// With the root in the frontier.
    pub(super) const AT_START: Self = Self {
        turns: 0,
        expanded: 0,
        generated: 1,
        max_frontier: 1,
    };
}

impl Run {
    pub fn path(&self) -> Option<&Path> {
        match &self.outcome {
            Outcome::Found(path) => Some(path),
            _ => None,
        }
    }

    /// Its last round and the last turn of that round, both from 0.
    pub fn end(&self) -> (usize, u64) {
        self.rounds.last().map_or((0, self.counts.turns), |last| {
            (self.rounds.len() - 1, last.turns)
        })
    }

    pub fn cost(&self) -> Option<Cost> {
        self.path().map(|path| path.cost)
    }

    pub fn limit(&self) -> Option<Limit> {
        match self.outcome {
            Outcome::Stopped(limit) => Some(limit),
            _ => None,
        }
    }
}
