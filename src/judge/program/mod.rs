//! Testing a student's program: a `suite` of maps, the judging of each `case`, then the smallest
//! map that shows a failure (`shrink`) and its likely `causes`.
//!
//! The program only ever sees a map. What is expected, and all judging, stay on this side.

mod case;
mod causes;
mod map;
pub mod phrases;
pub mod python;
pub mod reply;
mod shrink;
mod suite;

use std::mem::discriminant;

pub use self::case::{Case, Fault, Promise, steps};
pub use self::map::TestMap;
use self::reply::{Crash, Program, Reply, Sign};
pub use self::suite::{CaseKind, Suite};
use super::Explanation;
use crate::base::keyword::keywords;
use crate::engine::Method;

/// Each stop by the clock takes seconds, so a program gets no more calls after so many.
const MOST_STOPS: usize = 3;
/// Shrinking can get stuck, so it starts from several failures.
const SHRUNK_FAILURES: usize = 4;
/// The calls that shrinking may make. A map of ours takes about a hundred.
const MOST_SHRINKS: usize = 1500;
/// A slow call counts as so many.
const SLOW_CALL: usize = 100;

/// What a program is held to.
#[derive(Clone, Copy, Debug)]
pub struct Standard {
    pub method: Method,
    /// The very path and order that the rules give, and not only what the algorithm promises.
    pub is_strict: bool,
}

keywords! {
    pub enum ProgramVerdict { Correct, Wrong, Crashed, Endless }
}

#[derive(Clone, Debug)]
pub struct Tested {
    pub tallies: Vec<Tally>,
    pub failure: Option<Failure>,
    /// It keeps something from one call to the next, so it was loaded anew for each.
    pub keeps_state: bool,
    pub caveat: Option<Caveat>,
    /// The statements at its top level that failed, and were passed over.
    pub skipped: Vec<Crash>,
}

#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub kind: CaseKind,
    pub passed: usize,
    pub tried: usize,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub case: Case,
    pub reply: Reply,
    pub fault: Fault,
    pub causes: Vec<Explanation>,
}

/// Why a failure may not be the student's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    OtherForm,
    OtherResult,
    Surroundings,
    Clock,
}

impl Tally {
    pub fn is_passed(self) -> bool {
        self.tried > 0 && self.passed == self.tried
    }
}

impl Tested {
    pub fn verdict(&self) -> ProgramVerdict {
        match self.failure.as_ref().map(|failure| &failure.reply) {
            None => ProgramVerdict::Correct,
            Some(Reply::Returned(_) | Reply::Other(_)) => ProgramVerdict::Wrong,
            Some(Reply::Crashed(_)) => ProgramVerdict::Crashed,
            Some(Reply::Endless | Reply::Stopped) => ProgramVerdict::Endless,
        }
    }

    pub fn kinds_passed(&self) -> usize {
        self.tallies
            .iter()
            .filter(|tally| tally.is_passed())
            .count()
    }

    /// The share of the kinds of problem that it passes.
    pub fn score(&self) -> f64 {
        self.kinds_passed() as f64 / self.tallies.len().max(1) as f64
    }

    /// The problems that it has passed, and those that it was given.
    pub fn problems(&self) -> (usize, usize) {
        let sum = |part: fn(&Tally) -> usize| self.tallies.iter().map(part).sum();
        (sum(|tally| tally.passed), sum(|tally| tally.tried))
    }
}

/// Calls a program as if each call were its first.
struct Caller<'a> {
    program: &'a mut dyn Program,
    keeps_state: bool,
    stops: usize,
}

impl Caller<'_> {
    /// None once the program has used up its time.
    fn call(&mut self, case: &Case) -> Option<Reply> {
        if self.stops == MOST_STOPS {
            return None;
        } else if self.keeps_state {
            self.program.reset();
        }
        let reply = self.program.solve(&case.map, case.budget());
        self.stops += usize::from(reply == Reply::Stopped);
        Some(reply)
    }

    /// Whether `reply` came of the earlier calls. If so, the program is loaded anew from now on.
    fn is_stale(&mut self, case: &Case, reply: &Reply) -> bool {
        if self.keeps_state || *reply == Reply::Stopped || self.program.was_fresh() {
            return false;
        }
        self.program.reset();
        self.keeps_state = self.call(case).is_some_and(|fresh| fresh != *reply);
        self.keeps_state
    }
}

impl Suite {
    pub fn test(&self, program: &mut dyn Program) -> Tested {
        let mut caller = Caller {
            program,
            keeps_state: false,
            stops: 0,
        };
        let (mut tallies, mut replies) = (Vec::new(), Vec::new());
        for (kind, cases) in &self.kinds {
            let mut tally = Tally {
                kind: *kind,
                passed: 0,
                tried: 0,
            };
            for case in cases {
                let Some(mut reply) = caller.call(case) else {
                    break;
                };
                let is_first_failure = tally.passed == tally.tried && case.fault(&reply).is_some();
                if is_first_failure && caller.is_stale(case, &reply) {
                    reply = caller.call(case).unwrap_or(reply);
                }
                tally.tried += 1;
                tally.passed += usize::from(case.fault(&reply).is_none());
                // The kind is lost, and each further run of this sort would be slow.
                let is_slow = reply.is_slow();
                replies.push((case, reply));
                if is_slow {
                    break;
                }
            }
            tallies.push(tally);
        }
        let failure = smallest_failure(&mut caller, &replies);
        Tested {
            tallies,
            keeps_state: caller.keeps_state,
            caveat: failure
                .as_ref()
                .and_then(|failure| caveat(failure, &replies)),
            failure,
            skipped: Vec::new(),
        }
    }
}

fn smallest_failure(caller: &mut Caller, replies: &[(&Case, Reply)]) -> Option<Failure> {
    let mut failures: Vec<_> = replies
        .iter()
        .filter(|(case, reply)| case.fault(reply).is_some())
        .collect();
    failures.sort_by_cached_key(|(case, _)| case.map.size());
    let mut calls = 0;
    let shrunk = failures
        .into_iter()
        .take(SHRUNK_FAILURES)
        .map(|(case, reply)| {
            let mut failure = (Case::clone(case), reply.clone());
            while let Some(smaller) = shrunk_once(caller, &failure, &mut calls) {
                failure = smaller;
            }
            failure
        });
    let (case, reply) = shrunk.min_by_key(|(case, _)| case.map.size())?;
    Some(Failure {
        fault: case.fault(&reply)?,
        causes: causes::of(&case, &reply, replies),
        case,
        reply,
    })
}

/// A smaller map on which the program fails in the same way.
fn shrunk_once(
    caller: &mut Caller,
    (case, reply): &(Case, Reply),
    calls: &mut usize,
) -> Option<(Case, Reply)> {
    let turns = suite::MOST_TURNS + 2 * case.reference.run.counts.turns;
    for smaller in shrink::smaller(&case.map).filter_map(|map| Case::new(map, case.standard, turns))
    {
        *calls += 1;
        if *calls > MOST_SHRINKS {
            break;
        }
        let again = caller.call(&smaller)?;
        *calls += if again.is_slow() && again.sign() != Some(Sign::Overflow) {
            SLOW_CALL
        } else {
            0
        };
        if discriminant(&again) == discriminant(reply) && smaller.fault(&again).is_some() {
            return Some((smaller, again));
        }
    }
    None
}

/// A lost point needs proof: it rests neither on our surroundings nor on a guess at what the
/// program means.
fn caveat(failure: &Failure, replies: &[(&Case, Reply)]) -> Option<Caveat> {
    let any = |is: fn(&Reply) -> bool| replies.iter().any(|(_, reply)| is(reply));
    if any(|reply| reply.sign() == Some(Sign::Surroundings)) {
        Some(Caveat::Surroundings)
    } else if any(|reply| *reply == Reply::Stopped) {
        Some(Caveat::Clock)
    } else if may_mean_otherwise(failure, replies) {
        Some(Caveat::OtherResult)
    } else {
        (any(Reply::suggests_other_form) && !any(Reply::has_searched)).then_some(Caveat::OtherForm)
    }
}

/// Whether it returns what is no path, or a number that may be no cost,
/// or searches and never returns a thing.
fn may_mean_otherwise(failure: &Failure, replies: &[(&Case, Reply)]) -> bool {
    let mut faults = replies.iter().filter_map(|(case, reply)| case.fault(reply));
    let returned = || replies.iter().filter_map(|(_, reply)| reply.returned());
    let only_prints = returned().all(|own| own.path.is_empty())
        && returned().any(|own| own.order.as_ref().is_some_and(|order| order.len() > 1));
    replies
        .iter()
        .any(|(_, reply)| matches!(reply, Reply::Other(_)))
        || (failure.causes.is_empty() && faults.all(|fault| fault == Fault::WrongCost))
        || only_prints
}
