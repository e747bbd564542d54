//! What is searched: a space of states, a start, goals and a heuristic.

pub mod graph;
mod heuristic;
mod world;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

pub use heuristic::{Heuristic, Metric};
pub(crate) use world::with_space;
pub use world::{StateError, World};

use crate::cost::Cost;

/// A state of any kind of problem. States compare in the alphabetical order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub u128);

/// A state in the smallest integer that holds it, which is how the engine stores it.
pub trait Packed: Copy + Ord + Hash + Debug {
    fn pack(state: State) -> Self;
    fn unpack(self) -> State;
}

impl Packed for State {
    fn pack(state: State) -> Self {
        state
    }

    fn unpack(self) -> State {
        self
    }
}

impl Packed for u32 {
    #[inline]
    fn pack(state: State) -> Self {
        state.0 as Self
    }

    #[inline]
    fn unpack(self) -> State {
        State(self.into())
    }
}

/// States, and the moves between them.
pub trait Space {
    type State: Packed;

    /// Calls `visit` with each successor and the cost of the move, in the declared order.
    fn successors(&self, state: Self::State, visit: impl FnMut(Self::State, Cost));

    /// A bound on the states, when they are small enough to index an array.
    fn slots(&self) -> Option<usize> {
        None
    }
}

/// A search problem. Everything but the engine handles it as a `Problem<World>`.
#[derive(Clone, Debug)]
pub struct Problem<W: Space = World> {
    pub space: Arc<W>,
    pub start: W::State,
    /// Sorted. With none, the space is traversed whole.
    goals: Vec<W::State>,
    pub heuristic: Heuristic,
}

impl<W: Space> Problem<W> {
    pub fn new(space: Arc<W>, start: W::State, mut goals: Vec<W::State>, heuristic: Heuristic) -> Self {
        goals.sort_unstable();
        goals.dedup();
        Self { space, start, goals, heuristic }
    }

    pub fn goals(&self) -> &[W::State] {
        &self.goals
    }

    #[inline]
    pub fn is_goal(&self, state: W::State) -> bool {
        match self.goals[..] {
            [goal] => goal == state,
            _ => self.goals.binary_search(&state).is_ok(),
        }
    }

    #[inline]
    pub fn h(&self, state: W::State) -> Cost {
        self.heuristic.at(state.unpack())
    }
}

impl Problem {
    /// The same problem over its own kind of space, where the engine runs fastest.
    pub fn over<W: Space>(&self, space: &Arc<W>) -> Problem<W> {
        let goals = self.goals.iter().map(|&goal| Packed::pack(goal)).collect();
        Problem::new(Arc::clone(space), Packed::pack(self.start), goals, self.heuristic.clone())
    }

    /// Whether a cost or a value of h is not a whole number.
    pub fn has_decimals(&self) -> bool {
        let World::Graph(graph) = &*self.space;
        graph.decimals() > 0 || graph.vertices().iter().any(|&vertex| self.h(vertex.unpack()).decimals() > 0)
    }

    pub fn name(&self, state: State) -> String {
        self.space.name(state)
    }
}
