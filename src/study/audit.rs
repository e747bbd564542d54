//! Is a heuristic admissible? Is it consistent? Does it dominate another?

use rustc_hash::FxHashSet;

use super::distances::Distances;
use crate::base::cost::{Cost, Margin};
use crate::engine::{self, Limits, Method};
use crate::problem::{Problem, Space, State, World};

/// The most states that are checked.
pub const MAX_STATES: usize = 2_000_000;

/// The states of a problem and their true costs, which do not depend on its heuristic.
pub struct Truth {
    pub states: Vec<State>,
    pub is_directed: bool,
    goals: Vec<State>,
    to_goal: Distances,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckedEdge {
    pub from: State,
    pub to: State,
    pub cost: Cost,
}

/// One heuristic, compared with the true costs.
pub struct HeuristicAudit<'a> {
    pub truth: &'a Truth,
    pub problem: &'a Problem,
    pub overestimated: Vec<State>,
    /// Each in the direction in which h falls too fast.
    pub steep: Vec<CheckedEdge>,
    pub edges: usize,
}

/// How two heuristics stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rivalry {
    /// A state where the first is the greater, and one where the second is.
    pub first_higher: Option<State>,
    pub second_higher: Option<State>,
    pub both_admissible: bool,
}

/// A state's best node, and whether two searches expand it.
#[derive(Clone, Copy, Debug)]
pub struct BestNode {
    pub state: State,
    pub g: Cost,
    pub h: Cost,
    pub expanded_by: [bool; 2],
}

impl Rivalry {
    /// A state where the two are not equal.
    pub fn difference(self) -> Option<State> {
        self.first_higher.or(self.second_higher)
    }
}

/// Why the true costs cannot be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoTrueCosts {
    TooManyStates,
    CostOverflow,
}

impl Truth {
    pub fn new(problem: &Problem) -> Result<Self, NoTrueCosts> {
        let world = &*problem.space;
        let listed: Vec<_> = world
            .all_states()
            .or(Err(NoTrueCosts::TooManyStates))?
            .take(MAX_STATES + 1)
            .collect();
        if listed.len() > MAX_STATES
            || matches!(world, World::Puzzle(puzzle) if puzzle.boards() > MAX_STATES as u128)
        {
            return Err(NoTrueCosts::TooManyStates);
        }
        let goals = problem.goal_states().or(Err(NoTrueCosts::TooManyStates))?;
        let to_goal =
            Distances::to(world, &goals, Limits::default()).map_err(|limit| match limit {
                crate::engine::Limit::Cost => NoTrueCosts::CostOverflow,
                _ => NoTrueCosts::TooManyStates,
            })?;
        // From the other boards of a puzzle no goal can be reached,
        // so no estimate is too high there.
        let states = if listed.is_empty() {
            to_goal.states.clone()
        } else {
            listed
        };
        Ok(Self {
            states,
            is_directed: world.is_directed(),
            goals,
            to_goal,
        })
    }

    pub fn h_star(&self, state: State) -> Cost {
        self.to_goal.of(state)
    }

    pub fn best_path(&self, state: State) -> Vec<State> {
        self.to_goal.way(state).collect()
    }

    /// An edge that goes both ways comes once.
    pub fn edges(&self, world: &World) -> Vec<CheckedEdge> {
        let mut edges = Vec::new();
        world.edges(self.states.iter().copied(), |from, to, cost| {
            edges.push(CheckedEdge { from, to, cost })
        });
        edges
    }
}

impl CheckedEdge {
    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    /// c + h(to) − h(from).
    pub fn slack(self, problem: &Problem) -> Margin {
        Margin::under(self.cost + problem.h(self.to), problem.h(self.from))
    }
}

impl<'a> HeuristicAudit<'a> {
    pub fn new(truth: &'a Truth, problem: &'a Problem) -> Self {
        let overestimated = truth
            .states
            .iter()
            .copied()
            .filter(|&state| problem.h(state) > truth.h_star(state))
            .collect();
        let mut audit = Self {
            truth,
            problem,
            overestimated,
            steep: Vec::new(),
            edges: 0,
        };
        problem
            .space
            .edges(truth.states.iter().copied(), |from, to, cost| {
                let edge = audit.downhill(CheckedEdge { from, to, cost });
                audit.edges += 1;
                audit
                    .steep
                    .extend(edge.slack(problem).is_negative.then_some(edge));
            });
        audit
    }

    pub fn is_admissible(&self) -> bool {
        self.overestimated.is_empty()
    }

    /// The definition takes h = 0 at a goal for granted.
    /// Without that, consistency would promise nothing.
    pub fn is_consistent(&self) -> bool {
        self.steep.is_empty()
            && self
                .truth
                .goals
                .iter()
                .all(|&goal| self.problem.h(goal) == Cost::ZERO)
    }

    /// h* − h.
    pub fn state_margin(&self, state: State) -> Margin {
        Margin::under(self.truth.h_star(state), self.problem.h(state))
    }

    /// In the worse of its directions.
    pub fn edge_margin(&self, edge: CheckedEdge) -> Margin {
        self.downhill(edge).slack(self.problem)
    }

    fn downhill(&self, edge: CheckedEdge) -> CheckedEdge {
        if !self.truth.is_directed && self.problem.h(edge.to) > self.problem.h(edge.from) {
            edge.reversed()
        } else {
            edge
        }
    }

    /// The values of h at `state` that would suit all its edges, if there are some.
    pub fn consistent_range(&self, state: State) -> Option<(Cost, Cost)> {
        let (problem, mut low, mut high) = (self.problem, Cost::ZERO, self.truth.h_star(state));
        let h = |other| (other != state).then(|| problem.h(other));
        problem.space.successors(state, |next, cost| {
            high = high.min(h(next).map_or(high, |h| cost + h))
        });
        problem.space.predecessors(state, |previous, cost| {
            low = low.max(h(previous).and_then(|h| h.checked_sub(cost)).unwrap_or(low))
        });
        (low <= high).then_some((low, high))
    }

    pub fn against(&self, other: &Self) -> Rivalry {
        let above = |a: &Self, b: &Self| {
            self.truth
                .states
                .iter()
                .copied()
                .find(|&state| a.problem.h(state) > b.problem.h(state))
        };
        Rivalry {
            first_higher: above(self, other),
            second_higher: above(other, self),
            both_admissible: self.is_admissible() && other.is_admissible(),
        }
    }

    /// By increasing f, then g. None if one of `methods` does not end.
    pub fn best_nodes(&self, methods: [Method; 2]) -> Option<Vec<BestNode>> {
        let (problem, limits) = (self.problem, Limits::budget(100_000));
        let from_start = Distances::from(&problem.space, problem.start, limits).ok()?;
        let popped = |method| {
            let mut states = FxHashSet::default();
            let run = engine::observe(problem, method, limits, &mut |notice| {
                states.extend(notice.popped_state())
            });
            run.limit().is_none().then_some(states)
        };
        let popped = [popped(methods[0])?, popped(methods[1])?];
        let best = |&state: &State| BestNode {
            state,
            g: from_start.of(state),
            h: problem.h(state),
            expanded_by: popped.each_ref().map(|states| states.contains(&state)),
        };
        let mut best_nodes: Vec<_> = self.truth.states.iter().map(best).collect();
        best_nodes.sort_by_key(|best| (best.g + best.h, best.g, best.state));
        Some(best_nodes)
    }
}
