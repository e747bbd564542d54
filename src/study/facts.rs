//! The numbers that measure a problem: b, d, m, C* and ε.

use super::growth::LargeCount;
use crate::base::cost::Cost;
use crate::engine::rules::{Algorithm, Rule, Ties};
use crate::engine::{self, Limits, Method, Notice, Path};
use crate::problem::{Heuristic, Problem, Space, World};

/// Expansions allowed for the best paths, and for going down every simple path.
const BUDGET: u64 = 5_000_000;
const PATHS_BUDGET: u64 = 1_000_000;
/// The most states over all the simple paths that are listed.
const MAX_LISTED: usize = 500_000;

/// A value that takes a search to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought<T> {
    Found(T),
    /// No path leads to a goal.
    Absent,
    NotComputed,
}

pub struct Facts {
    /// In a space, those that the start can reach.
    pub states: u128,
    /// False if the states of a space are too many to go through:
    /// the counts and b are then unknown.
    pub is_counted: bool,
    /// In a space: the states that meet its constraints, if they are few enough to try.
    pub possible_states: Option<Sought<u128>>,
    pub edges: u128,
    pub is_directed: bool,
    pub b: usize,
    pub mean_b: f64,
    pub epsilon: Option<Cost>,
    pub d: Sought<usize>,
    pub optimal_cost: Sought<Cost>,
    /// The moves of the longest simple path from the start.
    pub m: Sought<u32>,
    /// The cheapest first.
    pub paths: Sought<Vec<Path>>,
}

impl<T> Sought<T> {
    pub fn found(&self) -> Option<&T> {
        match self {
            Self::Found(value) => Some(value),
            _ => None,
        }
    }
}

impl Facts {
    pub fn new(problem: &Problem) -> Self {
        let world = &*problem.space;
        let (mut states, mut edges, mut moves, mut b, mut epsilon) = (0, 0, 0, 0, Cost::INFINITE);
        let all_states = || world.all_states().into_iter().flatten();
        for state in all_states() {
            let mut degree = 0;
            world.successors(state, |_, cost| {
                (degree, epsilon) = (degree + 1, epsilon.min(cost))
            });
            (states, moves, b) = (states + 1, moves + degree as u128, b.max(degree));
        }
        world.edges(all_states(), |_, _, _| edges += 1);
        if let World::Puzzle(puzzle) = world {
            // The blank is in each place on as many boards.
            (states, b, epsilon) = (
                puzzle.boards(),
                puzzle.degrees().max().unwrap_or(0),
                Cost::ONE,
            );
            moves = states / puzzle.cells() as u128 * puzzle.degrees().sum::<usize>() as u128;
            edges = moves / 2;
        }

        let informed = problem.with_safe_heuristic();
        let best = |method| match engine::solve(&informed, method, Limits::budget(BUDGET)) {
            run if run.limit().is_some() => Sought::NotComputed,
            run => run.path().cloned().map_or(Sought::Absent, Sought::Found),
        };
        let cheapest = best(Method::lecture(Algorithm::Astar).with(Rule::Ties(Ties::LowH)));
        let shallowest = if let World::Puzzle(_) = world {
            cheapest.clone()
        } else {
            best(Method::lecture(Algorithm::Bfs))
        };
        let (m, paths) = simple_paths(problem);
        Self {
            states,
            is_counted: states > 0,
            possible_states: match world {
                World::Space(space) => {
                    Some(space.allowed().map_or(Sought::NotComputed, Sought::Found))
                }
                _ => None,
            },
            edges,
            is_directed: world.is_directed(),
            b,
            mean_b: moves as f64 / states.max(1) as f64,
            epsilon: epsilon.finite(),
            d: map(shallowest, |path| path.states.len() - 1),
            optimal_cost: map(cheapest, |path| path.cost),
            m,
            paths,
        }
    }

    /// The exponent 1 + ⌊C*/ε⌋, and b to that power.
    pub fn ucs_bound(&self) -> Option<(u64, LargeCount)> {
        let depth = 1 + self
            .optimal_cost
            .found()?
            .billionths()
            .checked_div(self.epsilon?.billionths())?;
        Some((depth, LargeCount::power(self.b as u64, depth)))
    }
}

fn map<T>(path: Sought<Path>, measure: impl Fn(Path) -> T) -> Sought<T> {
    match path {
        Sought::Found(path) => Sought::Found(measure(path)),
        Sought::Absent => Sought::Absent,
        Sought::NotComputed => Sought::NotComputed,
    }
}

/// A depth-first search that has no goal goes down every simple path.
fn simple_paths(problem: &Problem) -> (Sought<u32>, Sought<Vec<Path>>) {
    let whole = Problem::new(
        problem.space.clone(),
        problem.start,
        Vec::new(),
        Heuristic::Zero,
    );
    let (mut longest, mut found, mut listed) = (0, Vec::new(), 0);
    let method = Method::lecture(Algorithm::Dfs);
    let limits = Limits::budget(PATHS_BUDGET);
    let run = engine::observe(&whole, method, limits, &mut |notice| {
        let Notice::TurnEnded(now) = notice else {
            return;
        };
        longest = longest.max(now.parent().map_or(0, |(_, depth)| depth));
        if let Some(popped) = now.popped()
            && problem.is_goal(popped.state)
            && listed <= MAX_LISTED
        {
            let states = now.path();
            listed += states.len();
            // A path that has met another goal ended there.
            let goals = states.iter().filter(|&&state| problem.is_goal(state));
            if goals.count() == 1 {
                found.push(Path {
                    states,
                    cost: popped.g,
                });
            }
        }
    });
    if run.limit().is_some() {
        return (Sought::NotComputed, Sought::NotComputed);
    }
    found.sort_by_key(|path| path.cost);
    match listed {
        ..=MAX_LISTED => (Sought::Found(longest), Sought::Found(found)),
        _ => (Sought::Found(longest), Sought::NotComputed),
    }
}
