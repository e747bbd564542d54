//! Searches that are compared share the work that formulas may do.
//!
//! When formulas pass their own limit, the whole command fails. So each search gets as many
//! expansions as its share of that work allows: one that needs more is stopped alone, and the
//! others go on.

use crate::engine::{self, Limit, Limits, Method};
use crate::problem::{Problem, World};

/// The steps of formulas that the searches share.
const SHARED_STEPS: u64 = 900_000_000;
/// The expansions of the first trial run, and by how much each is longer than the last.
const FIRST_TRIAL: u64 = 4;
const GROWTH: u64 = 4;
/// A trial tells the price of an expansion once it takes one part in so many of the share.
const TELLING_PART: u64 = 128;

/// The `limits` of one of so many `searches`, with no more expansions than it can afford.
pub fn limits(problem: &Problem, method: Method, limits: Limits, searches: usize) -> Limits {
    let World::Space(space) = &*problem.space else {
        return limits;
    };
    let share = SHARED_STEPS / searches.max(1) as u64;
    let is_telling = |steps: u64| steps > share / TELLING_PART;
    // None if the search ends sooner.
    let price = |expansions| {
        space.take_steps();
        let trial = Limits {
            expansions,
            ..limits
        };
        let limit = engine::solve(problem, method, trial).limit();
        let steps = space.take_steps();
        (limit == Some(Limit::Expansions)).then_some(steps)
    };
    let mut expansions = FIRST_TRIAL;
    while expansions < limits.expansions
        && let Some(steps) = price(expansions)
    {
        // The first run may have paid for what is worked out only once, such as a relaxation.
        if is_telling(steps)
            && let Some(steps) = price(expansions).filter(|&steps| is_telling(steps))
        {
            return Limits {
                expansions: (expansions.saturating_mul(share) / steps).clamp(1, limits.expansions),
                ..limits
            };
        }
        expansions = expansions.saturating_mul(GROWTH);
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::rules::Algorithm::{Astar, Dfs};
    use crate::problem::{bundled, file};

    #[test]
    fn only_a_search_that_outruns_its_share_is_stopped() {
        const SEARCHES: usize = 500;
        let tiles = file::parse(bundled::find("tiles").unwrap()).unwrap();
        let (problem, _) = tiles.informed(&file::Query::default()).unwrap();
        let World::Space(space) = &*problem.space else {
            unreachable!()
        };
        let run = |algorithm| {
            let method = Method::lecture(algorithm);
            let limits = limits(&problem, method, Limits::default(), SEARCHES);
            engine::solve(&problem, method, limits)
        };
        assert_eq!(run(Dfs).limit(), Some(Limit::Expansions));
        let share = SHARED_STEPS / SEARCHES as u64;
        assert!((share / 2..share * 2).contains(&space.take_steps()));
        assert!(run(Astar).path().is_some() && space.check().is_ok());
    }
}
