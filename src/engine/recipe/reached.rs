//! The table from a state to the node that stands for it.

use std::hint::black_box;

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

/// Where a state is or would go, and its node if it has one.
#[derive(Clone, Copy)]
pub struct Slot {
    index: usize,
    tag: u32,
    pub node: Option<NodeId>,
}

/// The slots that are tested together.
const GROUP: usize = 4;
/// The slots of a new table. It grows fourfold, so from this size it comes to `LARGE` with no half step.
const FIRST: usize = 64;
/// The states beyond which a table outgrows the nearest caches.
const CACHED: usize = 1 << 14;
/// Those beyond which it outgrows the others, and a read of it takes longer than a turn.
const SLOW: usize = 1 << 17;
/// The slots from which room matters more than speed.
const LARGE: usize = 1 << 22;
/// The longest array that is cleared at once. A page that is read before it is written costs the
/// system twice, but a search may never come near most pages of a longer array.
const CLEARED: usize = 1 << 21;
/// The slots that are fetched together while a table grows.
const BATCH: usize = 256;

impl Reached {
    pub fn new(slots: Option<usize>) -> Self {
        let hashing = slots.is_none().then_some(Hashing {
            used: 0,
            most: FIRST / 2,
            id_mask: FIRST as u32 - 1,
        });
        let mut slots = vec![0; slots.unwrap_or(FIRST)];
        if slots.len() <= CLEARED {
            // The compiler would leave out zeros that it could see.
            slots.fill(black_box(0));
        }
        Self { slots, hashing }
    }

    #[inline(always)]
    pub fn find<S: Packed>(&self, state: S, tree: &Tree<S>) -> Slot {
        let Some(Hashing { id_mask, .. }) = self.hashing else {
            let index = state.unpack().0 as usize;
            return Slot {
                index,
                tag: 0,
                node: self.slots[index].checked_sub(1).map(NodeId),
            };
        };
        let hash = hash(state);
        let (mut first, tag) = (hash as usize & !(GROUP - 1), (hash >> 32) as u32 & !id_mask);
        loop {
            first &= self.slots.len() - 1;
            let group = &self.slots[first..][..GROUP];
            // Testing a whole group takes no branch, where each slot's would often be guessed wrong.
            let is_due = |slot: u32| (slot == 0) | (slot & !id_mask == tag);
            let mut due = (0..GROUP).fold(0u8, |due, at| due | u8::from(is_due(group[at])) << at);
            while due != 0 {
                let index = first + due.trailing_zeros() as usize;
                let node = (self.slots[index] & id_mask).checked_sub(1).map(NodeId);
                if node.is_none_or(|id| tree[id].state() == state) {
                    return Slot { index, tag, node };
                }
                due &= due - 1;
            }
            first += GROUP;
        }
    }

    pub fn is_hashed(&self) -> bool {
        self.hashing.is_some()
    }

    pub fn is_slow(&self) -> bool {
        self.hashing.is_some_and(|table| table.used > SLOW)
    }

    #[inline(always)]
    pub fn get<S: Packed>(&self, state: S, tree: &Tree<S>) -> Option<NodeId> {
        self.find(state, tree).node
    }

    /// Makes room for `states`, so that their slots stay where they are found. A table that has
    /// outgrown the cache also starts to fetch them, so that several are on their way at once.
    #[inline(always)]
    pub fn expect<S: Packed>(&mut self, states: impl ExactSizeIterator<Item = S>, tree: &Tree<S>) {
        let Some(table) = self.hashing else { return };
        if tree.len() + states.len() >= table.id_mask as usize
            || table.used + states.len() > table.most
        {
            self.grow(states.len(), tree);
        } else if table.used > CACHED {
            states.for_each(|state| self.fetch(state));
        }
    }

    /// Reads the first slot of a hashed table where `state` may be, only to bring it into the cache.
    #[inline(always)]
    pub fn fetch(&self, state: impl Packed) {
        black_box(self.slots[hash(state) as usize & (self.slots.len() - 1)]);
    }

    #[inline(always)]
    pub fn fill(&mut self, slot: Slot, id: NodeId) {
        self.slots[slot.index] = slot.tag | (id.0 + 1);
        if let Some(table) = &mut self.hashing {
            table.used += usize::from(slot.node.is_none());
        }
    }

    /// Makes `id` the node of its state.
    pub fn set<S: Packed>(&mut self, id: NodeId, tree: &Tree<S>) {
        if self
            .hashing
            .is_some_and(|table| id.0 >= table.id_mask || table.used >= table.most)
        {
            self.grow(1, tree);
        }
        self.fill(self.find(tree[id].state(), tree), id);
    }

    /// What it may take for so many states. That does not depend on how it has grown, so that a run
    /// and its replay meet the limit on memory at the same turn.
    pub fn bytes(&self, states: usize) -> usize {
        if self.is_hashed() {
            4 * size_of::<u32>() * states
        } else {
            size_of_val(self.slots.as_slice())
        }
    }

    #[cold]
    fn grow<S: Packed>(&mut self, more: usize, tree: &Tree<S>) {
        let Some(Hashing { used, id_mask, .. }) = self.hashing else {
            return;
        };
        let used = used + more;
        let mut is_kept = vec![false; tree.len() + 1];
        for slot in self.slots.drain(..) {
            is_kept[(slot & id_mask) as usize] = true;
        }
        // A small table is kept half empty for speed, and a large one nearly full for room.
        let size = (used * 4).min(LARGE).max(used * 3 / 2);
        let size = size.next_power_of_two().max(FIRST);
        let most = if size < LARGE { size / 2 } else { size / 8 * 7 };
        // In place: fresh pages cost the system more than the search does.
        self.slots.reserve_exact(size);
        self.slots.resize(size, 0);
        self.hashing = Some(Hashing {
            used: 0,
            most,
            id_mask: ((4 * (tree.len() + more)).max(size).next_power_of_two() - 1) as u32,
        });
        // In the order of the tree, which is read much faster than at random.
        for (first, batch) in (0..).step_by(BATCH).zip(is_kept[1..].chunks(BATCH)) {
            let kept = (first..).zip(batch).filter(|&(_, &is_kept)| is_kept);
            let kept = kept.map(|(id, _)| NodeId(id));
            kept.clone().for_each(|id| self.fetch(tree[id].state()));
            kept.for_each(|id| self.fill(self.find(tree[id].state(), tree), id));
        }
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
