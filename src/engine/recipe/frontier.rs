//! The nodes that wait for their turn.

use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::heap::{Heap, HeapKey};
use super::prefetch::prefetch;
use super::reached::Reached;
use super::tree::{NodeId, Tree};
use crate::base::cost::Cost;
use crate::engine::rules::Ties;
use crate::engine::{Order, Priority, Strategy};
use crate::problem::{Packed, Problem, Space, State};

/// Among equal priorities, the least of these leaves first, and then the first to have arrived.
#[inline(always)]
pub fn tie(ties: Ties, state: State, g: Cost, h: impl FnOnce() -> Cost, arrival: u32) -> u128 {
    match ties {
        Ties::Alphabetical => state.0,
        Ties::Lifo => (u32::MAX - arrival).into(),
        Ties::LowH => h().billionths().into(),
        Ties::LowG => g.billionths().into(),
        Ties::Fifo | Ties::Path => 0,
    }
}

#[inline]
fn tie_of<W: Space>(
    ties: Ties,
    tree: &Tree<W::State>,
    problem: &Problem<W>,
) -> impl Fn(NodeId) -> u128 {
    #[inline(always)]
    move |id| {
        tie(
            ties,
            tree[id].state().unpack(),
            tree.g(id),
            || problem.h(tree[id].state()),
            id.0,
        )
    }
}

/// Its tag is a plain byte, which the loop tests at every push and pop.
#[repr(u8)]
pub enum Frontier {
    /// Its nodes leave in the order in which they were made, so they are the last ones of the tree.
    Queue(Range<u32>),
    Stack(Vec<NodeId>),
    Heap(Priority, Ties, Heap),
    /// A path is too long to be a key, so the nodes of each priority are kept sorted.
    ByPath(Priority, BTreeMap<Cost, VecDeque<NodeId>>),
    /// Sorted by depth, then by rank.
    Beam(Ties, VecDeque<(u32, HeapKey)>),
}

impl Frontier {
    pub fn new(strategy: Strategy) -> Self {
        let ties = strategy.rules.ties;
        match strategy.order {
            _ if strategy.width.is_some() => Self::Beam(ties, VecDeque::new()),
            Order::Queue => Self::Queue(0..0),
            Order::Stack => Self::Stack(Vec::new()),
            Order::Heap(priority) if ties == Ties::Path => Self::ByPath(priority, BTreeMap::new()),
            Order::Heap(priority) => Self::Heap(priority, ties, Heap::new()),
        }
    }

    /// A `given` priority replaces the one that the node should have.
    #[inline(always)]
    pub fn push<W: Space>(
        &mut self,
        id: NodeId,
        given: Option<Cost>,
        tree: &Tree<W::State>,
        problem: &Problem<W>,
        effort: &mut u64,
    ) {
        match self {
            Self::Queue(queue) => *queue = id.0 - queue.len() as u32..id.0 + 1,
            Self::Stack(stack) => stack.push(id),
            Self::Heap(priority, ties, heap) => {
                let (node, g) = (&tree[id], tree.g(id));
                let needs_h = *ties == Ties::LowH || (given.is_none() && *priority != Priority::G);
                let h = if needs_h {
                    problem.h(node.state())
                } else {
                    Cost::ZERO
                };
                heap.push(
                    id,
                    given.unwrap_or(priority.of(g, h)),
                    #[inline(always)]
                    || tie(*ties, node.state().unpack(), g, || h, id.0),
                );
            }
            _ => self.insert(id, given, tree, problem, effort),
        }
    }

    /// The same for the other frontiers, which is kept out of the loop.
    fn insert<W: Space>(
        &mut self,
        id: NodeId,
        given: Option<Cost>,
        tree: &Tree<W::State>,
        problem: &Problem<W>,
        effort: &mut u64,
    ) {
        let (node, g) = (&tree[id], tree.g(id));
        match self {
            Self::Queue(_) | Self::Stack(_) | Self::Heap(..) => {}
            Self::Beam(ties, beam) => {
                let (depth, value, own) = (
                    node.depth(),
                    given.unwrap_or(problem.h(node.state())),
                    tie_of(*ties, tree, problem)(id),
                );
                let is_ahead =
                    |&(other_depth, (other_value, other_tie, other)): &(u32, HeapKey)| {
                        let by_path = || {
                            if *ties == Ties::Path {
                                tree.compare_paths(other, id, effort)
                            } else {
                                Ordering::Equal
                            }
                        };
                        (other_depth, other_value, other_tie)
                            .cmp(&(depth, value, own))
                            .then_with(by_path)
                            .is_le()
                    };
                let place = beam.partition_point(is_ahead);
                *effort += place.min(beam.len() - place) as u64 / 16;
                beam.insert(place, (depth, (value, own, id)));
            }
            Self::ByPath(priority, levels) => {
                let level = levels
                    .entry(given.unwrap_or(priority.of(g, problem.h(node.state()))))
                    .or_default();
                let place =
                    level.partition_point(|&other| tree.compare_paths(other, id, effort).is_le());
                *effort += place.min(level.len() - place) as u64 / 16;
                level.insert(place, id);
            }
        }
    }

    /// Called once a node's `count` children are in: on a stack, the first must end on top.
    #[inline]
    pub fn settle(&mut self, count: usize) {
        if let Self::Stack(stack) = self {
            let first = stack.len() - count;
            stack[first..].reverse();
        }
    }

    /// Puts the last `count` nodes of the tree in a queue at once.
    #[inline]
    pub fn extend(&mut self, count: usize) {
        if let Self::Queue(queue) = self {
            queue.end += count as u32;
        }
    }

    /// Drops the worst node of a beam's last level, if that level is wider than `width`.
    pub fn prune(
        &mut self,
        width: usize,
        is_outdated: impl Fn(NodeId) -> bool,
        waiting: usize,
    ) -> Option<NodeId> {
        let Self::Beam(_, beam) = self else {
            return None;
        };
        if beam.len() > waiting {
            beam.retain(|&(_, (_, _, id))| !is_outdated(id));
        }
        let is_too_wide = beam.get(beam.len().checked_sub(width + 1)?)?.0 == beam.back()?.0;
        is_too_wide
            .then(|| beam.pop_back())
            .flatten()
            .map(|(_, (_, _, id))| id)
    }

    #[inline(always)]
    pub fn pop<W: Space>(
        &mut self,
        tree: &Tree<W::State>,
        reached: &Reached,
        problem: &Problem<W>,
    ) -> Option<NodeId> {
        match self {
            Self::Queue(queue) => queue.next().map(NodeId),
            Self::Stack(stack) => stack.pop(),
            Self::Heap(_, ties, heap) => heap.pop(
                |id| tree[id].is_outdated(),
                tie_of(*ties, tree, problem),
                |upcoming| prefetch(upcoming, *ties, tree, reached, problem),
            ),
            Self::Beam(_, beam) => beam.pop_front().map(|(_, (_, _, id))| id),
            Self::ByPath(_, levels) => {
                let mut level = levels.first_entry()?;
                let id = level.get_mut().pop_front();
                if level.get().is_empty() {
                    level.remove();
                }
                id
            }
        }
    }

    /// The first `count` nodes that are not outdated, in the order in which they would leave.
    pub fn first<W: Space>(
        &self,
        count: usize,
        tree: &Tree<W::State>,
        problem: &Problem<W>,
    ) -> Vec<NodeId> {
        let shown = |&id: &NodeId| !tree[id].is_outdated();
        match self {
            Self::Queue(queue) => queue
                .clone()
                .map(NodeId)
                .filter(shown)
                .take(count)
                .collect(),
            Self::Stack(stack) => stack
                .iter()
                .rev()
                .copied()
                .filter(shown)
                .take(count)
                .collect(),
            Self::Beam(_, beam) => beam
                .iter()
                .map(|&(_, (_, _, id))| id)
                .filter(shown)
                .take(count)
                .collect(),
            Self::ByPath(_, levels) => levels
                .values()
                .flatten()
                .copied()
                .filter(shown)
                .take(count)
                .collect(),
            Self::Heap(_, ties, heap) => heap.first(count, shown, tie_of(*ties, tree, problem)),
        }
    }

    /// The memory that one entry may take.
    pub fn bytes_per_entry(&self) -> usize {
        match self {
            Self::Queue(_) | Self::Stack(_) => 2 * size_of::<NodeId>(),
            Self::Heap(..) => size_of::<HeapKey>(),
            Self::ByPath(..) | Self::Beam(..) => 128,
        }
    }
}
