//! The search tree. Nodes are not states: one state has a node for each path found to it.

use std::cmp::Ordering;
use std::ops::{Index, IndexMut};

use crate::base::cost::Cost;

/// A node's place in the tree's arena. Later nodes have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub(super) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

/// Packed, or the widest states would bring 8 bytes of padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
pub struct Node<S> {
    state: S,
    parent: NodeId,
    /// The depth, under two flags: a node of the 15-puzzle then takes 16 bytes.
    bits: u32,
}

const POPPED: u32 = 1 << 31;
const OUTDATED: u32 = 1 << 30;

/// The most nodes that a tree can hold, so that no depth runs into the flags.
pub const MAX_NODES: usize = OUTDATED as usize / 2;

impl<S: Copy> Node<S> {
    #[inline]
    pub fn state(&self) -> S {
        self.state
    }

    #[inline]
    pub fn parent(&self) -> Option<NodeId> {
        self.parent.some()
    }

    #[inline]
    pub fn depth(&self) -> u32 {
        self.bits & !(POPPED | OUTDATED)
    }

    pub fn was_popped(&self) -> bool {
        self.bits & POPPED != 0
    }

    /// Whether a cheaper node of the same state has taken its place in the frontier.
    pub fn is_outdated(&self) -> bool {
        self.bits & OUTDATED != 0
    }

    /// Writes the whole word. `|=` would write one byte, and the next read of the depth would stall.
    pub fn mark_popped(&mut self) {
        self.bits = self.depth() | POPPED;
    }

    pub fn mark_outdated(&mut self) {
        self.bits |= OUTDATED;
    }
}

/// Enough for a search done by hand, of which `generate` runs millions.
const FIRST_ROOM: usize = 256;

pub struct Tree<S> {
    nodes: Vec<Node<S>>,
    /// Each node's g. It stays empty while every move costs 1, since g is then the depth.
    costs: Vec<Cost>,
}

impl<S: Copy + Ord> Tree<S> {
    pub fn new() -> Self {
        Self {
            nodes: Vec::with_capacity(FIRST_ROOM),
            costs: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, state: S, g: Cost, parent: Option<NodeId>) -> NodeId {
        let depth = parent.map_or(0, |parent| self[parent].depth() + 1);
        if !self.costs.is_empty() {
            self.costs.push(g);
        } else if g != Cost::whole(depth) {
            self.list_costs(g);
        }
        self.nodes.push(Node {
            state,
            parent: parent.unwrap_or(NodeId::NONE),
            bits: depth,
        });
        self.last()
    }

    /// A processor cannot foresee which nodes are wanted, so one with no cost to keep is added and taken back.
    #[inline(always)]
    pub fn add_if(&mut self, is_wanted: bool, state: S, g: Cost, parent: NodeId) {
        let depth = self[parent].depth() + 1;
        if self.costs.is_empty() && g == Cost::whole(depth) {
            self.nodes.push(Node {
                state,
                parent,
                bits: depth,
            });
            self.nodes
                .truncate(self.nodes.len() - usize::from(!is_wanted));
        } else if is_wanted {
            self.add(state, g, Some(parent));
        }
    }

    #[cold]
    fn list_costs(&mut self, last: Cost) {
        let depths = self.nodes.iter().map(|node| Cost::whole(node.depth()));
        self.costs.reserve(self.nodes.capacity());
        self.costs.extend(depths.chain([last]));
    }

    /// The cost of the path to a node.
    #[inline]
    pub fn g(&self, id: NodeId) -> Cost {
        match self.costs.get(id.0 as usize) {
            Some(&g) => g,
            None => Cost::whole(self[id].depth()),
        }
    }

    /// The node that was added last.
    pub fn last(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The states from `id` up to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = S> {
        std::iter::successors(Some(id), |&id| self[id].parent()).map(|id| self[id].state)
    }

    /// Forgets the branches that a depth-first search has left, which keeps its memory in O(bm).
    #[inline]
    pub fn forget_below(&mut self, depth: u32) {
        while self.nodes.last().is_some_and(|node| node.depth() > depth) {
            self.nodes.pop();
            self.costs.pop();
        }
    }

    /// The alphabetical order of two nodes' paths. Adds the links that it follows to `effort`.
    pub fn compare_paths(&self, mut a: NodeId, mut b: NodeId, effort: &mut u64) -> Ordering {
        // Going up, the last difference seen is the first one from the root, and it decides.
        let mut order = self[a].depth().cmp(&self[b].depth());
        while a != b {
            *effort += 1;
            let (left, right) = (self[a], self[b]);
            match left.depth().cmp(&right.depth()) {
                Ordering::Greater => a = left.parent,
                Ordering::Less => b = right.parent,
                Ordering::Equal => {
                    order = left.state().cmp(&right.state()).then(order);
                    (a, b) = (left.parent, right.parent);
                }
            }
        }
        order
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice()) + size_of_val(self.costs.as_slice())
    }
}

impl<S> Index<NodeId> for Tree<S> {
    type Output = Node<S>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<S> {
        &self.nodes[id.0 as usize]
    }
}

impl<S> IndexMut<NodeId> for Tree<S> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<S> {
        &mut self.nodes[id.0 as usize]
    }
}
