//! The way to every state, which is the result of a search that has no goal.

use rustc_hash::FxHashMap;

use crate::engine::{self, Limits, Method, Notice, Run, Visit};
use crate::problem::{Problem, State};

pub struct BestRoute {
    pub visit: Visit,
    pub parent: Option<State>,
}

/// Runs a search. If it has no goal, gives too for each state that leaves the frontier, in that
/// order, the cheapest of the nodes by which it does.
pub fn solve_with_ways(
    problem: &Problem,
    method: Method,
    limits: Limits,
) -> (Run, Option<Vec<BestRoute>>) {
    if problem.has_goal() {
        return (engine::solve(problem, method, limits), None);
    }
    let (mut ways, mut ranks): (Vec<BestRoute>, FxHashMap<State, usize>) = Default::default();
    let run = engine::observe(problem, method, limits, &mut |notice| {
        let Notice::TurnEnded(now) = notice else {
            return;
        };
        let Some(popped) = now.popped() else { return };
        let way = || BestRoute {
            visit: popped.visit(),
            parent: now.parent().map(|(parent, _)| parent),
        };
        let rank = *ranks.entry(popped.state).or_insert(ways.len());
        match ways.get_mut(rank) {
            Some(known) if popped.g < known.visit.g => *known = way(),
            Some(_) => {}
            None => ways.push(way()),
        }
    });
    (run, Some(ways))
}
