//! What a local search needs of a problem: one state, its h and its neighbours.

use std::fmt::Debug;

use crate::base::cost::Cost;
use crate::base::rng::Random;

/// A state that moves about. Its height is its h.
pub trait Landscape: Clone {
    /// The way to one neighbour.
    type Move: Copy + PartialEq + Debug;

    fn height(&self) -> Cost;

    fn is_solved(&self) -> bool;

    /// False when it is plain that no restart can succeed.
    fn has_solution(&self) -> bool;

    /// How many values make a state.
    fn size(&self) -> usize;

    fn neighbours(&self) -> u64;

    /// Fills `best` with the moves to the lowest neighbours, in order, and gives their height.
    fn lowest(&self, best: &mut Vec<Self::Move>) -> Option<Cost>;

    fn random_move(&self, random: &mut Random) -> Option<Self::Move>;

    fn height_after(&self, step: Self::Move) -> Cost;

    fn play(&mut self, step: Self::Move);

    /// Another state of the same problem, drawn at random.
    fn drawn(&self, random: &mut Random) -> Self;

    /// How many states a search may start from. None if they cannot be listed.
    fn starts(&self) -> Option<u64>;

    /// One of those, by its rank.
    fn nth_start(&self, rank: u64) -> Self;
}
