//! A state's successors, in the order that the rules give them.

use std::cmp::Reverse;

use super::rules::Successors;
use crate::base::cost::Cost;
use crate::problem::{Listed, Problem, Space};

/// Fills `list` with each successor and the cost of its move.
#[inline(always)]
pub fn fill<W: Space>(
    list: &mut Vec<(W::State, Cost)>,
    problem: &Problem<W>,
    order: Successors,
    state: W::State,
) {
    fill_onward(list, problem, order, state, None);
}

/// The same, as [`Space::onward`] lists them.
#[inline(always)]
pub fn fill_onward<W: Space>(
    list: &mut Vec<(W::State, Cost)>,
    problem: &Problem<W>,
    order: Successors,
    state: W::State,
    parent: Option<W::State>,
) -> u64 {
    list.clear();
    let push = |next, step| list.push((next, step));
    let left_out = problem.space.onward(state, parent, push);
    if order != Successors::Declared {
        sort(list, problem, order);
    }
    left_out
}

/// Calls `visit` with each successor of a state whose h is known, the cost of its move, and its own h.
/// A `parent` is left out.
#[inline(always)]
pub fn each_with_h<W: Space>(
    problem: &Problem<W>,
    order: Successors,
    (state, h, parent): (W::State, Cost, Option<W::State>),
    mut visit: impl FnMut(W::State, Cost, Cost),
) -> Listed {
    if order == Successors::Declared {
        return problem
            .space
            .successors_with_h(state, h, parent, |next| problem.h(next), visit);
    }
    let mut list = Vec::new();
    fill(&mut list, problem, order, state);
    for (next, step) in list.into_iter().filter(|&(next, _)| Some(next) != parent) {
        visit(next, step, problem.h(next));
    }
    Listed::InOrder
}

fn sort<W: Space>(list: &mut [(W::State, Cost)], problem: &Problem<W>, order: Successors) {
    match order {
        Successors::Declared => {}
        Successors::ReverseDeclared => list.reverse(),
        Successors::Alphabetical => list.sort_by_key(|&(state, _)| state),
        Successors::ReverseAlphabetical => list.sort_by_key(|&(state, _)| Reverse(state)),
        Successors::ByH => list.sort_by_cached_key(|&(state, _)| (problem.h(state), state)),
    }
}
