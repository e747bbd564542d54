//! The path from the root to the node being expanded.

use rustc_hash::FxHashSet;

use super::tree::{NodeId, Tree};
use crate::problem::Packed;

/// Answers "is this state on the path?" at once, however long the path is.
pub struct Branch<S> {
    /// From the root down.
    nodes: Vec<(NodeId, S)>,
    states: FxHashSet<S>,
}

impl<S: Packed> Branch<S> {
    pub fn new() -> Self {
        Self {
            nodes: Vec::new(),
            states: FxHashSet::default(),
        }
    }

    /// Becomes the path above `id`, keeping what that shares with the last one: in a depth-first
    /// search, nearly all. Returns the number of nodes added.
    pub fn lead_to(&mut self, id: NodeId, tree: &Tree<S>) -> u64 {
        let is_new = |&id: &NodeId| {
            self.nodes
                .get(tree[id].depth() as usize)
                .is_none_or(|&(known, _)| known != id)
        };
        let added: Vec<_> = std::iter::successors(tree[id].parent(), |&id| tree[id].parent())
            .take_while(is_new)
            .collect();
        for (_, state) in self.nodes.drain(tree[id].depth() as usize - added.len()..) {
            self.states.remove(&state);
        }
        for &id in added.iter().rev() {
            self.push(id, tree);
        }
        added.len() as u64
    }

    pub fn push(&mut self, id: NodeId, tree: &Tree<S>) {
        self.nodes.push((id, tree[id].state()));
        self.states.insert(tree[id].state());
    }

    pub fn contains(&self, state: S) -> bool {
        self.states.contains(&state)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice()) + 4 * size_of::<S>() * self.states.len()
    }
}
