//! Which loop runs which method.

use super::event::is_watching;
use super::plan::{Plan, UsualAstar, UsualBfs, UsualIdastar};
use super::recipe::Search;
use super::rules::Algorithm;
use super::{Bound, Counts, Limits, Method, Notice, Outcome, Round, Run, Strategy};
use super::{bidirectional, deepening, rbfs};
use crate::base::cost::Cost;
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
    let mut tally = CarriedCounts {
        problem,
        limits,
        counts: Counts::AT_START,
        effort: 0,
        least_kept_out: Cost::INFINITE,
    };
    let (mut outcome, mut rounds) = (Outcome::Exhausted, Vec::new());
    while !problem.is_hopeless() {
        if !method.algorithm.deepens() {
            outcome = tally.search(strategy, observer);
            break;
        }
        let before = tally.counts;
        outcome = tally.deepen(strategy, observer);
        rounds.push(Round {
            bound: strategy.bound,
            turns: tally.counts.turns - before.turns,
            expanded: tally.counts.expanded - before.expanded,
        });
        match strategy.bound.loosened(tally.least_kept_out) {
            Some(bound) if outcome == Outcome::Cutoff => strategy.bound = bound,
            _ => break,
        }
    }
    Run {
        outcome,
        counts: tally.counts,
        rounds,
    }
}

/// What one round hands on to the next.
struct CarriedCounts<'p, W: Space> {
    problem: &'p Problem<W>,
    limits: Limits,
    counts: Counts,
    effort: u64,
    least_kept_out: Cost,
}

impl<W: Space> CarriedCounts<'_, W> {
    fn search<O: FnMut(Notice)>(&mut self, strategy: Strategy, observer: &mut O) -> Outcome {
        if const { !is_watching::<O>() } {
            if let Some(plan) = UsualBfs::of(strategy) {
                return self.by_recipe(plan, observer);
            }
            if let Some(plan) = UsualAstar::of(strategy) {
                return self.by_recipe(plan, observer);
            }
        }
        self.by_recipe(strategy, observer)
    }

    fn deepen<O: FnMut(Notice)>(&mut self, strategy: Strategy, observer: &mut O) -> Outcome {
        if const { !is_watching::<O>() }
            && let Some(plan) = UsualIdastar::of(strategy)
        {
            let shared = self.on_every_core(plan);
            shared.unwrap_or_else(|| self.by_deepening(plan, observer))
        } else if deepening::follows(strategy.rules) {
            self.by_deepening(strategy, observer)
        } else {
            self.by_recipe(strategy, observer)
        }
    }

    #[inline(never)]
    fn by_recipe(&mut self, plan: impl Plan, observer: &mut impl FnMut(Notice)) -> Outcome {
        let mut search = Search::new(self.problem, plan);
        (search.counts, search.effort) = (self.counts, self.effort);
        let outcome = search.run(self.limits, observer);
        (self.counts, self.effort) = (search.counts, search.effort);
        self.least_kept_out = search.least_kept_out;
        outcome
    }

    fn by_deepening(&mut self, plan: impl Plan, observer: &mut impl FnMut(Notice)) -> Outcome {
        let mut round = deepening::RoundSearch::new(self.problem, plan, self.counts, self.effort);
        let outcome = round.run(self.limits, observer);
        self.take_from(&round);
        outcome
    }

    /// Only a puzzle may be searched ahead of its turns: the formulas of a space may fail there.
    fn on_every_core(&mut self, plan: UsualIdastar) -> Option<Outcome> {
        let is_long = self.counts.expanded > deepening::SLICE;
        self.problem.heuristic.tiles().filter(|_| is_long)?;
        let mut round = deepening::RoundSearch::new(self.problem, plan, self.counts, self.effort);
        // Within the pool of threads, none has to be woken for each batch of slices.
        let outcome = rayon::scope(|_| round.run_shared(self.limits))?;
        self.take_from(&round);
        Some(outcome)
    }

    fn take_from(&mut self, round: &deepening::RoundSearch<W, impl Plan>) {
        (self.counts, self.effort) = (round.counts, round.effort);
        self.least_kept_out = round.least_kept_out;
    }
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
