//! The true cost between some states and all the others, by a uniform-cost search with no goal.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::cost::Cost;
use crate::engine::rules::{Algorithm, Rule, Successors, Ties};
use crate::engine::{self, Limit, Limits, Method, Notice};
use crate::problem::multi_source::{MultiSource, ORIGIN};
use crate::problem::{Heuristic, Problem, State, Way, World};

#[derive(Default)]
pub struct Distances {
    /// The nearest first.
    pub states: Vec<State>,
    /// A state's distance, and its neighbour on the way to a source.
    links: FxHashMap<State, (Cost, State)>,
}

impl Distances {
    /// From `source`, or the limit that stopped the search.
    pub fn from(world: &World, source: State, limits: Limits) -> Result<Self, Limit> {
        Self::measure(world, &[source], Way::Forward, &|_| true, limits)
    }

    /// From `source`, by paths that stay `within` some states.
    pub fn inside(world: &World, source: State, within: &(dyn Fn(State) -> bool + Sync)) -> Self {
        let unlimited = Limits {
            expansions: u64::MAX,
            effort: u64::MAX,
            memory: u64::MAX,
        };
        Self::measure(world, &[source], Way::Forward, within, unlimited).unwrap_or_default()
    }

    /// To the nearest of `goals`.
    pub fn to(world: &World, goals: &[State], limits: Limits) -> Result<Self, Limit> {
        Self::measure(world, goals, Way::Backward, &|_| true, limits)
    }

    fn measure(
        world: &World,
        sources: &[State],
        way: Way,
        within: &(dyn Fn(State) -> bool + Sync),
        limits: Limits,
    ) -> Result<Self, Limit> {
        let space = MultiSource {
            world,
            sources,
            way,
            within,
        };
        let problem = Problem::new(Arc::new(space), ORIGIN, Vec::new(), Heuristic::Zero);
        let method = Method::lecture(Algorithm::Ucs)
            .with(Rule::Ties(Ties::Fifo))
            .with(Rule::Successors(Successors::Declared));
        let mut distances = Self::default();
        let run = engine::watch(&problem, method, limits, &mut |notice| {
            if let Notice::TurnEnded(now) = notice
                && let Some((popped, (parent, _))) = now.popped().zip(now.parent())
            {
                distances.states.push(popped.state);
                distances.links.insert(popped.state, (popped.g, parent));
            }
        });
        run.limit().map_or(Ok(distances), Err)
    }

    pub fn of(&self, state: State) -> Cost {
        self.links
            .get(&state)
            .map_or(Cost::INFINITE, |&(distance, _)| distance)
    }

    /// A cheapest way, from `state` to its source. Empty if there is none.
    pub fn way(&self, state: State) -> impl Iterator<Item = State> {
        let first = self.links.contains_key(&state).then_some(state);
        std::iter::successors(first, |state| {
            Some(self.links.get(state)?.1).filter(|&next| next != ORIGIN)
        })
    }
}
