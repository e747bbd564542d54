//! The table from a state to the node that stands for it.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::tree::{NodeId, Tree};
use crate::problem::Packed;

pub enum Reached {
    /// Indexed by state.
    Dense(Vec<NodeId>),
    /// Holds ids alone: the states are in the tree already.
    Hashed(HashTable<NodeId>),
}

impl Reached {
    pub fn new(slots: Option<usize>) -> Self {
        slots.map_or(Self::Hashed(HashTable::new()), |slots| Self::Dense(vec![NodeId::NONE; slots]))
    }

    #[inline]
    pub fn get<S: Packed>(&self, state: S, tree: &Tree<S>) -> Option<NodeId> {
        match self {
            Self::Dense(slots) => slots[state.unpack().0 as usize].some(),
            Self::Hashed(table) => table.find(FxBuildHasher.hash_one(state), |&id| tree[id].state == state).copied(),
        }
    }

    /// Makes `id` the node of its state.
    #[inline]
    pub fn set<S: Packed>(&mut self, id: NodeId, tree: &Tree<S>) {
        let state = tree[id].state;
        match self {
            Self::Dense(slots) => slots[state.unpack().0 as usize] = id,
            Self::Hashed(table) => {
                let hash = |id: &NodeId| FxBuildHasher.hash_one(tree[*id].state);
                table.entry(hash(&id), |&other| tree[other].state == state, hash).insert(id);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Dense(slots) => size_of_val(slots.as_slice()),
            // While it grows, the old table and one twice as large are both held.
            Self::Hashed(table) => 3 * table.allocation_size(),
        }
    }
}
