//! The table from a state to the node that stands for it.

use super::tree::{NodeId, Tree};
use crate::problem::Packed;

/// Its slots hold ids alone, since the states are in the tree: 0 if empty, or else the id plus one.
pub struct Reached {
    slots: Vec<u32>,
    /// None when a state is the index of its slot.
    hashing: Option<Hashing>,
}

/// Open addressing. The bits that an id does not need hold part of the state's hash, so a search
/// reads one line of memory here, and the tree only when it has found the state.
#[derive(Clone, Copy)]
struct Hashing {
    used: usize,
    most: usize,
    id_mask: u32,
}

/// The states beyond which a table outgrows the cache.
const LARGE: usize = 1 << 18;

impl Reached {
    pub fn new(slots: Option<usize>) -> Self {
        let hashing = slots.is_none().then_some(Hashing { used: 0, most: 16, id_mask: 31 });
        Self { slots: vec![0; slots.unwrap_or(32)], hashing }
    }

    /// The slot where `state` is or would go, the tag for it, and its node.
    #[inline(always)]
    fn find<S: Packed>(&self, state: S, tree: &Tree<S>) -> (usize, u32, Option<NodeId>) {
        let Some(Hashing { id_mask, .. }) = self.hashing else {
            let slot = state.unpack().0 as usize;
            return (slot, 0, self.slots[slot].checked_sub(1).map(NodeId));
        };
        let hash = hash(state);
        let (mut slot, tag) = (hash as usize, (hash >> 32) as u32 & !id_mask);
        loop {
            slot &= self.slots.len() - 1;
            let id = (self.slots[slot] & id_mask).checked_sub(1).map(NodeId);
            if id.is_none_or(|id| self.slots[slot] & !id_mask == tag && tree[id].state == state) {
                return (slot, tag, id);
            }
            slot += 1;
        }
    }

    #[inline(always)]
    pub fn get<S: Packed>(&self, state: S, tree: &Tree<S>) -> Option<NodeId> {
        self.find(state, tree).2
    }

    /// Whether it has outgrown the processor's cache.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.hashing.is_some_and(|table| table.used > LARGE)
    }

    /// Starts to fetch a state's slot from memory, so that several can be on their way at once.
    #[inline(always)]
    pub fn anticipate(&self, state: impl Packed) {
        std::hint::black_box(self.slots[hash(state) as usize & (self.slots.len() - 1)]);
    }

    /// Makes `id` the node of its state.
    #[inline(always)]
    pub fn set<S: Packed>(&mut self, id: NodeId, tree: &Tree<S>) {
        if self.hashing.is_some_and(|table| id.0 >= table.id_mask || table.used >= table.most) {
            self.grow(tree);
        }
        self.store(id, tree);
    }

    #[inline(always)]
    fn store<S: Packed>(&mut self, id: NodeId, tree: &Tree<S>) {
        let (slot, tag, known) = self.find(tree[id].state, tree);
        self.slots[slot] = tag | (id.0 + 1);
        if let Some(table) = &mut self.hashing {
            table.used += usize::from(known.is_none());
        }
    }

    #[cold]
    fn grow<S: Packed>(&mut self, tree: &Tree<S>) {
        let Some(Hashing { used, id_mask, .. }) = self.hashing else { return };
        let mut is_kept = vec![false; tree.len() + 1];
        for slot in std::mem::take(&mut self.slots) {
            is_kept[(slot & id_mask) as usize] = true;
        }
        // A small table is kept half empty for speed, and a large one nearly full for room.
        let size = (if used <= LARGE { used * 8 } else { used * 3 / 2 }).next_power_of_two().max(32);
        let most = if size <= 2 * LARGE { size / 2 } else { size / 8 * 7 };
        self.slots = vec![0; size];
        self.hashing =
            Some(Hashing { used: 0, most, id_mask: ((4 * tree.len()).max(size).next_power_of_two() - 1) as u32 });
        // In the order of the tree, which is read much faster than at random.
        (0..).zip(&is_kept[1..]).filter(|&(_, &is_kept)| is_kept).for_each(|(id, _)| self.store(NodeId(id), tree));
    }

    /// What it will take once it has grown.
    pub fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice()) * if self.hashing.is_some() { 2 } else { 1 }
    }
}

/// Both halves of a product by the golden ratio, so that every bit of the state counts everywhere.
#[inline(always)]
fn hash(state: impl Packed) -> u64 {
    let fold = |number: u64| {
        let product = u128::from(number) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let bits = state.unpack().0;
    fold(bits as u64 ^ fold((bits >> 64) as u64))
}
