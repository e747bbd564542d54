//! The algorithms. They print nothing and keep no history: an [`Observer`] watches them.

mod bidirectional;
mod branch;
mod deepening;
mod event;
mod frontier;
mod heap;
pub mod incremental;
mod limits;
pub mod local;
pub mod position;
mod rbfs;
mod reached;
mod resume;
mod search;
mod strategy;
mod tree;

pub use deepening::{OneRound, one_round};
pub use event::{Account, Bearing, Child, Entry, Event, Fate, Observer, Refusal, Visit};
pub use limits::{Limit, Limits};
pub use search::Search;
pub use strategy::{Bound, MAX_DEPTH, Method, Order, Priority, Strategy};
pub use tree::NodeId;

use crate::base::cost::Cost;
use crate::problem::{Problem, Space, State, with_fastest};
use crate::engine::rules::{Algorithm, Successors};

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

impl Run {
    pub fn path(&self) -> Option<&Path> {
        match &self.outcome {
            Outcome::Found(path) => Some(path),
            _ => None,
        }
    }

    /// Its last round and the last turn of that round, both from 0.
    pub fn end(&self) -> (usize, u64) {
        self.rounds.last().map_or((0, self.counts.turns), |last| (self.rounds.len() - 1, last.turns))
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

/// Runs `method` with nobody watching.
pub fn solve(problem: &Problem, method: Method, limits: Limits) -> Run {
    observe(problem, method, limits, &mut ())
}

/// Runs `method` under the eyes of `observer`.
pub fn observe(problem: &Problem, method: Method, limits: Limits, observer: &mut impl Observer) -> Run {
    let (outcome, counts) = match method.algorithm {
        _ if problem.is_hopeless() => (Outcome::Exhausted, Counts::default()),
        Algorithm::Bidirectional => bidirectional::run(problem, method, limits, observer),
        Algorithm::Rbfs => with_fastest!(problem, own => rbfs::run(own, method.rules, limits, observer)),
        _ => return with_fastest!(problem, own => watch(own, method, limits, observer)),
    };
    Run { outcome, counts, rounds: Vec::new() }
}

/// Runs the lecture's loop, once or round after round, over any space.
pub fn watch<W: Space>(problem: &Problem<W>, method: Method, limits: Limits, observer: &mut impl Observer) -> Run {
    let mut search = Search::new(problem, method.strategy(problem));
    let mut rounds = Vec::new();
    let outcome = match method.algorithm.deepens() {
        _ if problem.is_hopeless() => Outcome::Exhausted,
        true => deepening::deepen(&mut search, limits, &mut rounds, observer),
        false => search.finish(limits, observer),
    };
    Run { outcome, counts: search.counts(), rounds }
}

/// Calls `visit` with each successor of `state` in `order`, and the cost of its move.
#[inline(always)]
fn each_successor<W: Space>(
    problem: &Problem<W>,
    order: Successors,
    state: W::State,
    mut visit: impl FnMut(W::State, Cost),
) {
    if order == Successors::Declared {
        return problem.space.successors(state, visit);
    }
    for (next, step) in sorted_successors(problem, order, state) {
        visit(next, step);
    }
}

fn sorted_successors<W: Space>(problem: &Problem<W>, order: Successors, state: W::State) -> Vec<(W::State, Cost)> {
    let mut list = Vec::with_capacity(8);
    problem.space.successors(state, |next, step| list.push((next, step)));
    match order {
        Successors::Declared => {}
        Successors::ReverseDeclared => list.reverse(),
        Successors::Alphabetical => list.sort_by_key(|&(state, _)| state),
        Successors::ReverseAlphabetical => list.sort_by_key(|&(state, _)| std::cmp::Reverse(state)),
        Successors::ByH => list.sort_by_cached_key(|&(state, _)| (problem.h(state), state)),
    }
    list
}
