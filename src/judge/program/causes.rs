//! Naming a program's misconception, by running the engine with each of those that `check` knows.
//!
//! One is named if it gives the program's own result on the smallest map,
//! and no other accounts for more of the suite.

use super::case::{Expansion, Followed, is_near, steps};
use super::reply::Reply;
use super::{Case, Fault, Promise};
use crate::engine::rules::{Algorithm, Memory, Rule, Successors};
use crate::engine::{Limits, Method, Path};
use crate::judge::replay::Replay;
use crate::judge::rulebook::Rulebook;
use crate::judge::{Explanation, Mistake};

/// On maps this small, a search that takes more turns is going round in circles.
const ENDLESS: usize = 300;

/// What a search did. A mistaken one may state a cost that is not that of its path.
struct Conduct {
    has_ended: bool,
    path: Option<Path>,
    expansions: Vec<Expansion>,
}

pub fn of(case: &Case, reply: &Reply, others: &[(&Case, Reply)]) -> Vec<Explanation> {
    let right = Rulebook::new(&case.problem, case.standard.method);
    let is_of_order = matches!(case.fault(reply), Some(Fault::OtherOrder { .. }));
    let mut replays = Replay::all(&right, &case.reference.run);
    replays.extend(with_other_frontier(&right, &replays));
    for replay in &mut replays {
        if shares_visited_set(right.method, replay) {
            replay.explanation.mistake = Mistake::SharedVisitedSet;
        }
    }
    // Any program that finds nothing has the results of one that passes the goal.
    let has_order = reply
        .returned()
        .is_some_and(|returned| returned.order.is_some());
    replays.retain(|replay| has_order || !replay.rulebook.goes_past_goal());
    replays.retain(|replay| {
        let conduct = Conduct::of(&replay.rulebook, case);
        conduct.has_result_of(case, reply) && (!is_of_order || conduct.has_order_of(case, reply))
    });
    let plain = Agreement::of(&right, others);
    let score = |replay: Replay| (Agreement::of(&replay.rulebook, others), replay.explanation);
    let mut scored: Vec<_> = replays.into_iter().map(score).collect();
    scored.retain(|(own, _)| own.explains_most(plain, others.len(), is_of_order));
    let best = scored.iter().map(|&(own, _)| own).max();
    let mut causes: Vec<_> = scored
        .into_iter()
        .filter(|&(own, _)| Some(own) == best)
        .map(|(_, cause)| cause)
        .collect();
    causes.sort_by_key(|cause| cause.mistake);
    causes.dedup_by_key(|cause| cause.mistake);
    let narrowest = causes.iter().map(breadth).min();
    causes.retain(|cause| Some(breadth(cause)) == narrowest);
    causes
}

/// Whether a replay gives a memory of states to a search under a bound. A state that a long branch
/// has met is then closed to a shorter one, which could have gone further: it is no mere convention.
fn shares_visited_set(right: Method, replay: &Replay) -> bool {
    let remembers = |method: Method| method.rules.duplicates.memory() != Memory::Path;
    let is_bounded = right.algorithm == Algorithm::Dls || right.algorithm.deepens();
    is_bounded
        && replay.explanation.mistake == Mistake::OtherPreset
        && !remembers(right)
        && remembers(replay.rulebook.method)
}

/// The other algorithms as a program comes to them: one word changes its frontier,
/// and its rules stay.
fn with_other_frontier(right: &Rulebook, replays: &[Replay]) -> Vec<Replay> {
    let others = replays
        .iter()
        .filter(|replay| replay.explanation.mistake == Mistake::OtherAlgorithm);
    let in_both_orders = |other: &Replay| {
        [Successors::Alphabetical, Successors::ReverseAlphabetical].map(|order| {
            let method = Method::new(other.rulebook.method.algorithm, right.method.rules);
            Replay {
                rulebook: right.mistaken(method.with(Rule::Successors(order)), None),
                ..other.clone()
            }
        })
    };
    others.flat_map(in_both_orders).collect()
}

/// Of the causes that fit as well, only those that assume least are named.
fn breadth(cause: &Explanation) -> u8 {
    match cause.mistake {
        Mistake::OtherPreset | Mistake::OtherAlgorithm => 2,
        // Some of its forms also fail to reopen or to update.
        Mistake::NoDuplicateCheck => 1,
        _ => 0,
    }
}

/// On how many problems some rules do what the program did.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Agreement {
    results: usize,
    orders: usize,
}

impl Agreement {
    fn of(rulebook: &Rulebook, replies: &[(&Case, Reply)]) -> Self {
        let mut agreement = Self::default();
        for (case, reply) in replies {
            let conduct = Conduct::of(rulebook, case);
            agreement.results += usize::from(conduct.has_result_of(case, reply));
            agreement.orders += usize::from(conduct.has_order_of(case, reply));
        }
        agreement
    }

    /// A cause that explains under half of what the `plain` rules do not may fit one map by chance.
    fn explains_most(self, plain: Self, problems: usize, is_of_order: bool) -> bool {
        let (own, before) = if is_of_order {
            (self.orders, plain.orders)
        } else {
            (self.results, plain.results)
        };
        own > before && 2 * (own - before) >= problems - before && self.orders >= plain.orders
    }
}

impl Conduct {
    fn of(model: &Rulebook, case: &Case) -> Self {
        let rulebook =
            Rulebook::new(&case.problem, model.method).mistaken(model.method, model.habit);
        if model.habit.is_none() {
            let turns = ENDLESS as u64 + 10 * case.reference.run.counts.turns;
            let Followed {
                run, expansions, ..
            } = Followed::new(&case.problem, model.method, Limits::budget(turns));
            return Self {
                has_ended: run.limit().is_none(),
                path: run.path().cloned(),
                expansions,
            };
        }

        let mut conduct = Self {
            has_ended: true,
            path: None,
            expansions: Vec::new(),
        };
        for (step, turn) in rulebook.first_round().steps().zip(1..=ENDLESS) {
            let state = step.popped.visit.state;
            (conduct.has_ended, conduct.path) = (turn < ENDLESS, step.after.found);
            if conduct.path.is_none() {
                conduct.expansions.push(Expansion {
                    round: 0,
                    turn: turn as u64,
                    state,
                });
            }
        }
        conduct.expansions.dedup_by_key(|expansion| expansion.state);
        conduct
    }

    /// Other ties give other paths, so two paths agree if they are as good as each other.
    fn has_result_of(&self, case: &Case, reply: &Reply) -> bool {
        let Some(returned) = reply.returned().filter(|_| self.has_ended) else {
            return !self.has_ended && reply.has_no_end();
        };
        let names = |path: &Path| {
            Vec::from_iter(path.states.iter().map(|&state| case.name(state).to_owned()))
        };
        let own = self.path.as_ref().map(names).unwrap_or_default();
        let (Ok(own), Ok(found)) = (case.walk(&own), case.walk(&returned.path)) else {
            return false;
        };
        let stated = self.path.as_ref().zip(returned.cost);
        let is_alike = match (own, found) {
            (Some(own), Some(found)) => are_alike(case, &own, &found),
            (own, found) => own == found,
        };
        is_alike && stated.is_none_or(|(path, cost)| is_near(cost, path.cost))
    }

    fn has_order_of(&self, case: &Case, reply: &Reply) -> bool {
        let order = reply
            .returned()
            .and_then(|returned| returned.order.as_ref());
        order.is_some_and(|order| case.other_order(order, &self.expansions).is_none())
    }
}

/// Whether the case's promise makes no difference between two paths.
fn are_alike(case: &Case, own: &Path, found: &Path) -> bool {
    match case.promise {
        _ if case.standard.is_strict => own.states == found.states,
        Promise::AtMostSteps(_) => steps(own) == steps(found),
        Promise::LeastCost(_) => own.cost == found.cost,
        _ => true,
    }
}
