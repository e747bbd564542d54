//! Is the path that was found the cheapest?

use crate::engine::rules::{Algorithm, Duplicates, GoalTest, Memory, Rule, Ties};
use crate::engine::{self, Limits, Method, Path};
use crate::problem::{Kind, Problem};

/// The most expansions: the answer is only a remark, and must not slow the command.
const BUDGET: u64 = 50_000;

/// A cheaper path than `found`, if there is one and it is quick to find.
pub fn cheaper(problem: &Problem, method: Method, found: &Path) -> Option<Path> {
    if is_optimal(problem, method) {
        return None;
    }
    // The user's heuristic may be the very reason for the detour.
    let safe = problem.with_safe_heuristic();
    let run = engine::solve(
        &safe,
        Method::lecture(Algorithm::Astar).with(Rule::Ties(Ties::LowH)),
        Limits::budget(BUDGET),
    );
    run.path().filter(|best| best.cost < found.cost).cloned()
}

/// Whether theory says so, with no search.
fn is_optimal(problem: &Problem, method: Method) -> bool {
    let (algorithm, rules) = (method.algorithm, method.rules);
    let keeps_the_best =
        rules.goal_test == GoalTest::Pop && rules.duplicates != Duplicates::Reached;
    let is_safe = keeps_the_best && problem.heuristic.is_safe();
    match algorithm {
        Algorithm::Bfs => problem.space.kind() == Kind::Puzzle,
        Algorithm::Ucs | Algorithm::Bidirectional => keeps_the_best,
        Algorithm::Astar => is_safe,
        Algorithm::Idastar | Algorithm::Rbfs => {
            is_safe && rules.duplicates.memory() == Memory::Path
        }
        _ => false,
    }
}
