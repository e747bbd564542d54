//! One map with what an algorithm promises on it, and the judging of a reply.
//!
//! A reply is at fault only if no right program could have given it, whatever its ties.

use super::reply::{Budget, Reply, Returned};
use super::{Standard, TestMap};
use crate::base::cost::Cost;
use crate::engine::rules::{Algorithm, Duplicates, GoalTest, Memory};
use crate::engine::{self, Event, Limits, Method, Notice, Order, Path, Priority, Run};
use crate::problem::graph::Vertex;
use crate::problem::import::write::Export;
use crate::problem::{Packed, Problem, State};
use crate::study::audit::{HeuristicAudit, Truth};

/// A program adds its costs in floating point.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Case {
    pub map: TestMap,
    pub problem: Problem,
    pub standard: Standard,
    /// What the engine does under the rules.
    pub reference: Followed,
    pub promise: Promise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    NoPath,
    /// The search may have cut every path away.
    PathOrNone,
    AnyPath,
    AtMostSteps(usize),
    LeastCost(Cost),
}

/// A run, with the states whose neighbours it went through.
#[derive(Clone, Debug)]
pub struct Followed {
    pub run: Run,
    pub expansions: Vec<Expansion>,
    /// Whether a depth limit or a beam's width kept something out.
    has_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expansion {
    /// From 0, in a search that deepens.
    pub round: usize,
    pub turn: u64,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// It has returned no path at all: it has crashed, has not ended, or has given something else.
    NoReply,
    Missed,
    Backwards,
    WrongEnds,
    NoSuchEdge(String, String),
    TooManySteps,
    TooDear,
    /// The cost that it states is not that of its own path.
    WrongCost,
    OtherPath,
    /// The first expansion that differs. Either side may have ended before.
    OtherOrder {
        round: usize,
        turn: u64,
        due: Option<State>,
        found: Option<String>,
    },
}

impl Followed {
    pub fn new(problem: &Problem, method: Method, limits: Limits) -> Self {
        let (mut expansions, mut has_cut) = (Vec::new(), false);
        let (mut rounds, mut turn, mut is_childless) = (0, 0, false);
        let run = engine::observe(problem, method, limits, &mut |notice| match notice {
            Notice::Event(event) => {
                has_cut |= matches!(event, Event::AtLimit | Event::Pruned(_));
                is_childless |= matches!(event, Event::AtLimit | Event::Cycle);
            }
            Notice::TurnEnded(now) => match now.popped() {
                None => (rounds, turn) = (rounds + 1, 0),
                Some(popped) => {
                    turn += 1;
                    if !std::mem::take(&mut is_childless) && !problem.is_goal(popped.state) {
                        let (round, state) = (rounds.max(1) - 1, popped.state);
                        expansions.push(Expansion { round, turn, state });
                    }
                }
            },
            Notice::Popped(_) => {}
        });
        // A program that goes twice through the same neighbours has not expanded twice.
        expansions.dedup_by_key(|expansion| expansion.state);
        Self {
            run,
            expansions,
            has_cut,
        }
    }
}

impl Case {
    /// None if a right program might not end within `turns` turns.
    pub fn new(map: TestMap, standard: Standard, turns: u64) -> Option<Self> {
        let (problem, method) = (map.problem(), standard.method);
        let reference = Followed::new(&problem, method, Limits::budget(turns));
        let may_stray =
            method.order() == Order::Stack || method.order() == Order::Heap(Priority::H);
        let may_circle = method.may_circle() && may_stray && map.has_cycle();
        if reference.run.limit().is_some() || may_circle {
            return None;
        }
        let promise = promise(&problem, method, &reference);
        Some(Self {
            map,
            problem,
            standard,
            reference,
            promise,
        })
    }

    /// Far more than a right program needs, even one with other ties or a clumsy style.
    pub fn budget(&self) -> Budget {
        let turns = self.reference.run.counts.turns;
        let deepens = self.standard.method.algorithm.deepens();
        // Where there is no path, many programs deepen up to some large limit.
        let for_each_turn = if deepens && self.promise == Promise::NoPath {
            20_000
        } else {
            2000
        };
        let lines = 200_000 + for_each_turn * turns;
        // A frontier that grows without end would fill the memory before the lines run out.
        let expansions = if deepens { lines } else { 3000 + 10 * turns };
        Budget { lines, expansions }
    }

    pub fn fault(&self, reply: &Reply) -> Option<Fault> {
        let Some(returned) = reply.returned() else {
            return Some(Fault::NoReply);
        };
        let path = match self.walk(&returned.path) {
            Ok(path) => path,
            Err(fault) => return Some(fault),
        };
        let misstated = path.as_ref().filter(|path| {
            returned
                .cost
                .is_some_and(|cost| !self.is_cost_of(cost, path))
        });
        let strictly = || {
            self.departure(returned, path.as_ref())
                .filter(|_| self.standard.is_strict)
        };
        (self.promise.broken_by(path.as_ref()))
            .or(misstated.map(|_| Fault::WrongCost))
            .or_else(strictly)
    }

    /// A search that goes by depth may well count each step as 1.
    fn is_cost_of(&self, stated: f64, path: &Path) -> bool {
        let goes_by_depth = matches!(
            self.standard.method.algorithm,
            Algorithm::Bfs | Algorithm::Dls | Algorithm::Ids
        );
        is_near(stated, path.cost) || (goes_by_depth && stated == steps(path) as f64)
    }

    /// The path with these names, if it is one from the start to the goal.
    pub fn walk(&self, names: &[String]) -> Result<Option<Path>, Fault> {
        let map = &self.map;
        let (Some(first), Some(last)) = (names.first(), names.last()) else {
            return Ok(None);
        };
        match [first, last].map(|end| map.vertex(end)) {
            ends if ends == [Some(map.start), Some(map.goal)] => {}
            ends if ends == [Some(map.goal), Some(map.start)] => return Err(Fault::Backwards),
            _ => return Err(Fault::WrongEnds),
        }
        let mut at = map.start;
        let mut path = Path {
            states: vec![self.problem.start],
            cost: Cost::ZERO,
        };
        for name in &names[1..] {
            let step = map
                .vertex(name)
                .and_then(|to| Some((to, map.cost(at, to)?)));
            let (to, cost) =
                step.ok_or_else(|| Fault::NoSuchEdge(map.name(at).to_owned(), name.clone()))?;
            (at, path.cost) = (to, path.cost + cost);
            path.states.push(to.unpack());
        }
        Ok(Some(path))
    }

    /// Where a reply first leaves the course's conventions.
    fn departure(&self, returned: &Returned, path: Option<&Path>) -> Option<Fault> {
        let in_order = returned
            .order
            .as_ref()
            .and_then(|order| self.other_order(order, &self.reference.expansions));
        let is_same =
            path.map(|path| &path.states) == self.reference.run.path().map(|path| &path.states);
        in_order.or((!is_same).then_some(Fault::OtherPath))
    }

    pub(super) fn other_order(&self, order: &[String], due: &[Expansion]) -> Option<Fault> {
        // Some programs list the goal, which the rules may count as expanded.
        let goal = self.map.name(self.map.goal);
        let mut found: Vec<_> = order.iter().map(String::as_str).collect();
        found.dedup();
        found.pop_if(|last| *last == goal);
        let name = |expansion: &Expansion| self.name(expansion.state);
        let index = (0..found.len().max(due.len()))
            .find(|&index| found.get(index).copied() != due.get(index).map(name))?;
        let place = |expansion: &Expansion| (expansion.round, expansion.turn);
        let (round, turn) = due.get(index).map_or(self.reference.run.end(), place);
        Some(Fault::OtherOrder {
            round,
            turn,
            due: due.get(index).map(|expansion| expansion.state),
            found: found.get(index).map(|&name| name.to_owned()),
        })
    }

    /// The map in one of the notations for graphs. It has its h only if the search needs one.
    pub fn export(&self, write: fn(&Export) -> String) -> String {
        let (map, method) = (&self.map, self.standard.method);
        let h = map.vertices().zip(map.h.iter().copied());
        write(&Export {
            graph: &map.graph(),
            title: None,
            unit: None,
            start: Some(map.start),
            goals: vec![map.goal],
            h: h.filter(|_| method.rules.need_h(method.algorithm))
                .collect(),
        })
    }

    pub fn name(&self, state: State) -> &str {
        self.map.name(Vertex::pack(state))
    }
}

pub(super) fn is_near(stated: f64, cost: Cost) -> bool {
    (stated - cost.to_f64()).abs() <= ROUNDING * cost.to_f64().max(1.0)
}

impl Promise {
    pub(super) fn broken_by(self, path: Option<&Path>) -> Option<Fault> {
        match (self, path) {
            (Self::NoPath | Self::PathOrNone, None) => None,
            (_, None) => Some(Fault::Missed),
            // With a depth limit, the paths that exist may all be too long.
            (Self::NoPath, Some(_)) => Some(Fault::TooManySteps),
            (Self::AtMostSteps(most), Some(path)) if steps(path) > most => {
                Some(Fault::TooManySteps)
            }
            (Self::LeastCost(least), Some(path)) if path.cost > least => Some(Fault::TooDear),
            _ => None,
        }
    }
}

pub fn steps(path: &Path) -> usize {
    path.states.len().saturating_sub(1)
}

fn promise(problem: &Problem, method: Method, reference: &Followed) -> Promise {
    let best = |algorithm| engine::solve(problem, Method::lecture(algorithm), Limits::default());
    let Some(fewest) = best(Algorithm::Bfs).path().map(steps) else {
        return Promise::NoPath;
    };
    let is_tree_search = method.rules.duplicates.memory() == Memory::Path;
    match method.algorithm {
        Algorithm::Bfs => Promise::AtMostSteps(fewest),
        Algorithm::Ids if is_tree_search => {
            Promise::AtMostSteps(fewest.max(method.rules.first_depth as usize))
        }
        Algorithm::Dls if fewest > method.size as usize => Promise::NoPath,
        Algorithm::Dls if is_tree_search => Promise::AtMostSteps(method.size as usize),
        Algorithm::Dls => Promise::PathOrNone,
        Algorithm::Beam if reference.has_cut => Promise::PathOrNone,
        _ if is_optimal(problem, method) => best(Algorithm::Ucs)
            .cost()
            .map_or(Promise::AnyPath, Promise::LeastCost),
        _ => Promise::AnyPath,
    }
}

/// Whether the theory says that `method` finds a cheapest path on `problem`.
fn is_optimal(problem: &Problem, method: Method) -> bool {
    let Method {
        algorithm, rules, ..
    } = method;
    let never_reopens = rules.duplicates.memory() == Memory::Expanded;
    let h_allows = || {
        Truth::new(problem).is_ok_and(|truth| {
            let audit = HeuristicAudit::new(&truth, problem);
            audit.is_admissible() && (audit.is_consistent() || !never_reopens)
        })
    };
    let keeps_cheapest =
        rules.goal_test == GoalTest::Pop && rules.duplicates != Duplicates::Reached;
    match algorithm {
        Algorithm::Bidirectional => true,
        Algorithm::Ucs => keeps_cheapest,
        Algorithm::Astar | Algorithm::Rbfs => keeps_cheapest && h_allows(),
        Algorithm::Idastar => keeps_cheapest && !never_reopens && h_allows(),
        _ => false,
    }
}
