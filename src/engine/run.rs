//! Which loop runs which method.

use super::recipe::Search;
use super::rules::Algorithm;
use super::{Bound, Counts, Limits, Method, Notice, Outcome, Round, Run, Strategy};
use super::{bidirectional, deepening, rbfs};
use crate::problem::{Problem, Space, State, with_fastest};

/// Runs `method` with nobody watching.
pub fn solve(problem: &Problem, method: Method, limits: Limits) -> Run {
    run(problem, method, limits, &mut |_| {})
}

/// Runs `method` under the eyes of `observer`.
pub fn observe(
    problem: &Problem,
    method: Method,
    limits: Limits,
    mut observer: &mut dyn FnMut(Notice),
) -> Run {
    run(problem, method, limits, &mut observer)
}

fn run(
    problem: &Problem,
    method: Method,
    limits: Limits,
    observer: &mut impl FnMut(Notice),
) -> Run {
    let (outcome, counts) = match method.algorithm {
        _ if problem.is_hopeless() => (Outcome::Exhausted, Counts::default()),
        Algorithm::Bidirectional => bidirectional::run(problem, method, limits, observer),
        Algorithm::Rbfs => {
            with_fastest!(problem, own => rbfs::run(own, method.rules, limits, observer))
        }
        _ => return with_fastest!(problem, own => watch(own, method, limits, observer)),
    };
    Run {
        outcome,
        counts,
        rounds: Vec::new(),
    }
}

/// Runs a search that has one frontier, once or round after round, over any space.
pub fn watch<W: Space>(
    problem: &Problem<W>,
    method: Method,
    limits: Limits,
    observer: &mut impl FnMut(Notice),
) -> Run {
    let mut strategy = method.strategy(problem);
    let mut run = Run {
        outcome: Outcome::Exhausted,
        counts: Counts::AT_START,
        rounds: Vec::new(),
    };
    let mut effort = 0;
    while !problem.is_hopeless() {
        let before = run.counts;
        let next;
        if method.algorithm.deepens() && deepening::follows(strategy.rules) {
            let mut round = deepening::Round::new(problem, strategy, before, effort);
            run.outcome = round.run(limits, observer);
            (run.counts, effort, next) = (round.counts, round.effort, round.least_kept_out);
        } else {
            let mut search = Search::new(problem, strategy);
            (search.counts, search.effort) = (before, effort);
            run.outcome = search.run(limits, observer);
            (run.counts, effort, next) = (search.counts, search.effort, search.least_kept_out);
        }
        if !method.algorithm.deepens() {
            break;
        }
        let (turns, expanded) = (
            run.counts.turns - before.turns,
            run.counts.expanded - before.expanded,
        );
        run.rounds.push(Round {
            bound: strategy.bound,
            turns,
            expanded,
        });
        match strategy.bound.loosened(next) {
            Some(bound) if run.outcome == Outcome::Cutoff => strategy.bound = bound,
            _ => break,
        }
    }
    run
}

/// What happens under one bound.
pub struct OneRound {
    /// The states popped, of which so many count as expanded.
    pub order: Vec<State>,
    pub counted: usize,
    pub outcome: Outcome,
    pub next: Option<Bound>,
}

pub fn one_round(problem: &Problem, strategy: Strategy, limits: Limits) -> OneRound {
    let (mut search, mut order) = (Search::new(problem, strategy), Vec::new());
    let outcome = search.run(limits, &mut |notice| order.extend(notice.popped_state()));
    let next = strategy.bound.loosened(search.least_kept_out);
    OneRound {
        order,
        counted: search.counts.expanded as usize,
        outcome,
        next,
    }
}
