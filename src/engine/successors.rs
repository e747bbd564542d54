//! A state's successors, in the order that the rules give them.

use std::cmp::Reverse;

use super::rules::Successors;
use crate::base::cost::Cost;
use crate::problem::{Problem, Space};

/// Fills `list` with each successor and the cost of its move.
#[inline]
pub fn fill<W: Space>(
    list: &mut Vec<(W::State, Cost)>,
    problem: &Problem<W>,
    order: Successors,
    state: W::State,
) {
    list.clear();
    problem
        .space
        .successors(state, |next, step| list.push((next, step)));
    match order {
        Successors::Declared => {}
        Successors::ReverseDeclared => list.reverse(),
        Successors::Alphabetical => list.sort_by_key(|&(state, _)| state),
        Successors::ReverseAlphabetical => list.sort_by_key(|&(state, _)| Reverse(state)),
        Successors::ByH => list.sort_by_cached_key(|&(state, _)| (problem.h(state), state)),
    }
}
