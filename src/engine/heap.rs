//! A priority queue for priorities that mostly rise, as g and f do: a radix heap.
//!
//! Nodes of a later priority wait unsorted. Their ties are worked out only when their turn
//! comes, and for most of them it never does.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::NodeId;
use crate::cost::Cost;

/// The priority, what breaks a tie, and the order of arrival.
pub type Rank = (Cost, u128, NodeId);

/// Packed, since these are most of the frontier.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Keyed<K: Copy>(K, NodeId);

/// The entries that a list keeps room for once they have left.
const SPARE: usize = 1 << 14;
/// How far from the head a newcomer may be inserted.
const NEAR: usize = 4;

pub struct Heap {
    /// The priority whose turn it is.
    level: Cost,
    /// Nodes of that priority, by their tie. The next to leave is last.
    sorted: Vec<Keyed<u64>>,
    /// The rest of them, and those of a lower priority.
    others: BinaryHeap<Reverse<Rank>>,
    /// By the highest bit in which their priority differs from `level`.
    later: Box<[Vec<Keyed<Cost>>; 64]>,
}

impl Heap {
    pub fn new() -> Self {
        let later = Box::new([const { Vec::new() }; 64]);
        Self { level: Cost::ZERO, sorted: Vec::new(), others: BinaryHeap::new(), later }
    }

    #[inline(always)]
    pub fn push(&mut self, id: NodeId, priority: Cost, tie: impl FnOnce() -> u128) {
        if priority > self.level {
            self.put_off(id, priority);
        } else {
            self.admit((priority, tie(), id));
        }
    }

    /// A child is often the next to leave, or nearly, and then it is quicker to put in its place.
    #[inline]
    fn admit(&mut self, rank @ (priority, tie, id): Rank) {
        let ahead = self.sorted.iter().rev().take(NEAR).take_while(|entry| u128::from(entry.0) <= tie).count();
        match tie.try_into() {
            Ok(tie) if priority == self.level && ahead < NEAR => {
                self.sorted.insert(self.sorted.len() - ahead, Keyed(tie, id))
            }
            _ => self.others.push(Reverse(rank)),
        }
    }

    #[inline]
    fn put_off(&mut self, id: NodeId, priority: Cost) {
        self.later[(priority.billionths() ^ self.level.billionths()).ilog2() as usize].push(Keyed(priority, id));
    }

    #[inline]
    pub fn pop(&mut self, tie: impl Fn(NodeId) -> u128) -> Option<NodeId> {
        if self.sorted.is_empty() && self.others.is_empty() {
            self.open_next_level(tie);
        }
        let is_first = |&Reverse(rank): &_| self.sorted.last().is_none_or(|&entry| rank < self.rank(entry));
        if self.others.peek().is_some_and(is_first) {
            return self.others.pop().map(|Reverse((_, _, id))| id);
        }
        if self.sorted.capacity() > self.sorted.len() / 4 * 5 + SPARE {
            self.sorted.shrink_to(self.sorted.len() / 8 * 9);
        }
        self.sorted.pop().map(|entry| entry.1)
    }

    #[inline]
    fn rank(&self, Keyed(tie, id): Keyed<u64>) -> Rank {
        (self.level, tie.into(), id)
    }

    fn open_next_level(&mut self, tie: impl Fn(NodeId) -> u128) {
        let Some(nearest) = self.later.iter().position(|bucket| !bucket.is_empty()) else { return };
        let mut bucket = std::mem::take(&mut self.later[nearest]);
        self.level = bucket.iter().map(|entry| entry.0).min().unwrap_or(self.level);
        for Keyed(priority, id) in bucket.drain(..) {
            if priority > self.level {
                self.put_off(id, priority);
                continue;
            }
            let tie = tie(id);
            match tie.try_into() {
                Ok(tie) => self.sorted.push(Keyed(tie, id)),
                Err(_) => self.others.push(Reverse((priority, tie, id))),
            }
        }
        bucket.shrink_to(SPARE);
        self.later[nearest] = bucket;
        // A bucket keeps the order of arrival, and so does this sort.
        self.sorted.sort_by_key(|entry| entry.0);
        self.sorted.reverse();
    }

    /// The first `count` nodes that `shown` accepts, in the order in which they would leave.
    pub fn first(&self, count: usize, shown: impl Fn(&NodeId) -> bool, tie: impl Fn(NodeId) -> u128) -> Vec<NodeId> {
        let is_shown = |(_, _, id): &Rank| shown(id);
        let sorted = self.sorted.iter().rev().map(|&entry| self.rank(entry)).filter(is_shown).take(count);
        let mut ranks: Vec<_> = sorted.chain(self.others.iter().map(|rank| rank.0).filter(is_shown)).collect();
        for bucket in self.later.iter() {
            if ranks.len() < count {
                ranks.extend(bucket.iter().map(|&Keyed(priority, id)| (priority, tie(id), id)).filter(is_shown));
            }
        }
        if count < ranks.len() {
            ranks.select_nth_unstable(count);
            ranks.truncate(count);
        }
        ranks.sort_unstable();
        ranks.into_iter().map(|(_, _, id)| id).collect()
    }
}
