//! What is searched: a space of states, a start, goals and a heuristic.

pub mod changing;
mod direction;
pub mod graph;
pub mod grid;
mod heuristic;
pub mod puzzle;
pub mod queens;
pub mod spread;
mod tiles;
mod world;
pub mod zones;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

pub use direction::Direction;
pub use heuristic::{Heuristic, Metric, Ruler};
pub use world::{Kind, StateError, World};
pub(crate) use world::{with_fastest, with_space};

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

impl Packed for u64 {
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

    /// The same for the moves that end in `state`. Unless a space says otherwise, its moves go both ways.
    fn predecessors(&self, state: Self::State, visit: impl FnMut(Self::State, Cost)) {
        self.successors(state, visit);
    }

    /// The cost of the cheapest move between two states, if there is one.
    fn cost(&self, from: Self::State, to: Self::State) -> Option<Cost> {
        let mut least = Cost::INFINITE;
        self.successors(from, |next, cost| least = if next == to { least.min(cost) } else { least });
        least.finite()
    }

    /// False when it is plain, with no search, that there is no path.
    fn may_reach(&self, _from: Self::State, _to: Self::State) -> bool {
        true
    }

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

    /// Whether it is plain that no goal can be reached, as for a board of the wrong parity.
    pub fn is_hopeless(&self) -> bool {
        !self.goals.is_empty() && !self.goals.iter().any(|&goal| self.space.may_reach(self.start, goal))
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

    /// The same problem, with a heuristic that is known never to overestimate.
    pub fn with_safe_heuristic(&self) -> Self {
        Self { heuristic: Heuristic::distance(&self.space, Metric::safe(&self.space), &self.goals, 0), ..self.clone() }
    }

    /// The problem of weighted A*, whose h counts `weight` times.
    pub fn weighted(self, weight: Cost) -> Self {
        Self { heuristic: Heuristic::Weighted(self.heuristic.into(), weight), ..self }
    }

    pub fn weight(&self) -> Option<Cost> {
        if let Heuristic::Weighted(_, weight) = self.heuristic { Some(weight) } else { None }
    }

    /// h as the problem gives it, before any weight.
    pub fn plain_h(&self, state: State) -> Cost {
        if let Heuristic::Weighted(plain, _) = &self.heuristic { plain.at(state) } else { self.h(state) }
    }

    pub fn starting_at(&self, start: State) -> Self {
        Self { start, ..self.clone() }
    }

    /// Whether a cost or a value of h may not be a whole number.
    pub fn has_decimals(&self) -> bool {
        self.space.decimals().max(self.heuristic.decimals()) > 0
    }

    /// Whether its numbers hold square roots, which people round.
    pub fn has_roots(&self) -> bool {
        self.space.kind() == Kind::Grid && self.space.decimals().max(self.heuristic.decimals()) > 3
    }

    pub fn name(&self, state: State) -> String {
        self.space.name(state)
    }
}

/// The whole numbers of a text that holds nothing else but brackets and separators.
fn integers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|sign: char| sign.is_whitespace() || ",;/|()[]{}".contains(sign));
    words.filter(|word| !word.is_empty()).map(|word| word.parse::<i32>().ok().map(i64::from)).collect()
}
