//! Is the path that was found the cheapest?

use crate::engine::{self, Limits, Method, Path};
use crate::problem::Problem;
use crate::rules::{Algorithm, Duplicates, GoalTest, Rule, Ties};

/// A remark on the side must not cost more than a blink.
const BUDGET: u64 = 50_000;

/// A cheaper path than `found`, if there is one and it is quick to find.
pub fn cheaper(problem: &Problem, method: Method, found: &Path) -> Option<Path> {
    let rules = method.rules;
    if matches!(method.algorithm, Algorithm::Ucs | Algorithm::Bidirectional)
        && rules.goal_test == GoalTest::Pop
        && rules.duplicates != Duplicates::Reached
    {
        return None;
    }
    // The user's heuristic may be the very reason for the detour.
    let safe = problem.with_safe_heuristic();
    let run =
        engine::solve(&safe, Method::lecture(Algorithm::Astar).with(Rule::Ties(Ties::LowH)), Limits::budget(BUDGET));
    run.path().filter(|best| best.cost < found.cost).cloned()
}
