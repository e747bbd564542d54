//! Reads ahead of a large search, only to bring into the cache what its next turns will need.
//!
//! Nothing here changes a result. Memory answers many reads at once in little more time than one,
//! but a search asks for them one turn at a time.

use std::hint::black_box;

use super::reached::Reached;
use super::tree::{NodeId, Tree};
use crate::engine::rules::Ties;
use crate::problem::puzzle::Tiles;
use crate::problem::{Packed, Problem, Space, State};

/// The most states that are looked at for each upcoming node, on average.
const REACH: usize = 32;

/// Fetches some nodes. On a puzzle, it fetches the slots that they and their descendants will ask for.
#[inline(never)]
pub fn prefetch<W: Space>(
    upcoming: &[NodeId],
    ties: Ties,
    tree: &Tree<W::State>,
    reached: &Reached,
    problem: &Problem<W>,
) {
    // Only on a small board with a quick h does it cost less to list successors twice than to wait.
    let is_quick = size_of::<W::State>() <= size_of::<u64>()
        && problem.heuristic.tiles().is_some_and(Tiles::is_a_sum);
    if !is_quick || !reached.is_slow() {
        return upcoming
            .iter()
            .for_each(|&id| _ = black_box(tree[id].state()));
    }
    let most = REACH * upcoming.len();
    let nodes: Vec<_> = upcoming.iter().map(|&id| tree[id]).collect();
    let (mut due, mut children) = (Vec::with_capacity(most), Vec::with_capacity(2 * most));
    due.extend(nodes.iter().map(|node| {
        let parent = node.parent().map(|parent| tree[parent].state());
        (node.state(), problem.h(node.state()), parent)
    }));
    // A child whose f is its parent's will have its turn soon after, unless its name puts it beyond these nodes.
    let horizon = match nodes.last() {
        Some(last) if ties == Ties::Alphabetical => last.state(),
        _ => Packed::pack(State(u128::MAX)),
    };
    let mut next = 0;
    while let Some(&(state, h, parent)) = due.get(next)
        && children.len() < most
    {
        let estimate = |child| problem.h(child);
        let space = &problem.space;
        space.successors_with_h(
            state,
            h,
            parent,
            estimate,
            #[inline(always)]
            |child, step, child_h| {
                children.push(child);
                // Pushing it and taking it back needs no branch, which would often be guessed wrong.
                due.push((child, child_h, Some(state)));
                due.truncate(due.len() - usize::from((step + child_h > h) | (child > horizon)));
            },
        );
        next += 1;
    }
    children.into_iter().for_each(|child| reached.fetch(child));
}
