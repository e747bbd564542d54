//! A priority queue for priorities that mostly rise, as g and f do: a radix heap.
//!
//! Nodes of a later priority wait unsorted. Their ties are worked out only when their turn
//! comes, and for most of them it never does.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::num::NonZero;

use super::tree::NodeId;
use crate::base::cost::Cost;

/// The priority, what breaks a tie, and the order of arrival.
pub type HeapKey = (Cost, u128, NodeId);

/// A node with its priority or its tie. Packed, since these are most of the frontier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
struct Keyed(u64, NodeId);

/// The ranges into which a level is dealt before it is sorted, and the least level that gains by it.
const RANGES: usize = 1 << 12;
const LARGE: usize = 256;
/// A bucket starts with room for so many nodes. A small search would spend its time growing them.
const FIRST_ROOM: usize = 64;
/// How far from the head a newcomer may be inserted.
const NEAR: usize = 4;
/// How many nodes are announced at a time.
const AHEAD: usize = 64;

pub struct Heap {
    /// The priority whose turn it is.
    level: Cost,
    /// Nodes of that priority, by their tie. The next to leave is last.
    sorted: Vec<Keyed>,
    /// In a large level, the first so many are only dealt into ranges, by all but the last `shift` bits of their tie.
    dealt: usize,
    shift: u32,
    /// When fewer than this are left, the next few are announced.
    unannounced: usize,
    /// More of that priority, which came too late for `sorted` but in order, as they do across a grid.
    rising: VecDeque<Keyed>,
    /// The rest of them, and those of a lower priority.
    others: BinaryHeap<Reverse<HeapKey>>,
    /// With their priority, and by the highest bit in which it differs from `level`.
    later: Box<[Vec<Keyed>; 64]>,
    /// A bit for each of those buckets that holds a node.
    filled: u64,
}

impl Heap {
    pub fn new() -> Self {
        let later = Box::new([const { Vec::new() }; 64]);
        Self {
            level: Cost::ZERO,
            sorted: Vec::new(),
            dealt: 0,
            shift: 0,
            unannounced: 0,
            rising: VecDeque::new(),
            others: BinaryHeap::new(),
            later,
            filled: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, id: NodeId, priority: Cost, tie: impl FnOnce() -> u128) {
        if priority > self.level {
            return self.put_off(id, priority.billionths());
        }
        let tie = tie();
        match (self.sorted.last().map(|next| next.0), u64::try_from(tie)) {
            (Some(next), Ok(tie)) if priority == self.level && tie < next => {
                self.sorted.push(Keyed(tie, id));
            }
            _ => self.admit((priority, tie, id)),
        }
    }

    /// A child that is nearly the next to leave, or the last, is quicker to put in its place.
    fn admit(&mut self, rank @ (priority, tie, id): HeapKey) {
        let (Ok(tie), true) = (u64::try_from(tie), priority == self.level) else {
            return self.others.push(Reverse(rank));
        };
        let mut place = self.sorted.len();
        if place < NEAR || self.sorted[place - NEAR].0 > tie {
            self.sorted.push(Keyed(tie, id));
            while place > 0 && self.sorted[place - 1].0 <= tie {
                self.sorted[place] = self.sorted[place - 1];
                place -= 1;
            }
            self.sorted[place] = Keyed(tie, id);
        } else if self.rising.back().is_none_or(|last| last.0 <= tie) {
            self.rising.push_back(Keyed(tie, id));
        } else {
            self.others.push(Reverse(rank));
        }
    }

    #[inline]
    fn put_off(&mut self, id: NodeId, priority: u64) {
        let bit = (priority ^ self.level.billionths()).ilog2();
        self.filled |= 1 << bit;
        let bucket = &mut self.later[bit as usize];
        if bucket.len() == bucket.capacity() {
            bucket.reserve(FIRST_ROOM);
        }
        bucket.push(Keyed(priority, id));
    }

    /// Now and then, it gives `announce` the next few nodes of a large level, to be fetched together.
    #[inline(always)]
    pub fn pop(
        &mut self,
        is_outdated: impl Fn(NodeId) -> bool,
        tie: impl Fn(NodeId) -> u128,
        announce: impl FnOnce(&[NodeId]),
    ) -> Option<NodeId> {
        if let Some(&first) = self.rising.front()
            && self.sorted.last().is_none_or(|&next| first < next)
        {
            self.rising.pop_front();
            self.sorted.push(first);
        }
        while self.sorted.is_empty() && self.others.is_empty() {
            self.open_next_level(&is_outdated, &tie)?;
        }
        if self.sorted.len() < self.unannounced {
            announce(&self.upcoming());
        }
        if let Some(&Reverse(other)) = self.others.peek()
            && self
                .sorted
                .last()
                .is_none_or(|&entry| other < self.rank(entry))
        {
            return self.others.pop().map(|Reverse((_, _, id))| id);
        }
        self.sorted.pop().map(|entry| entry.1)
    }

    /// Puts the next few nodes in order, with the latecomers that leave among them.
    #[cold]
    fn upcoming(&mut self) -> Vec<NodeId> {
        let (first, known) = (self.sorted.len().saturating_sub(AHEAD), self.sorted.len());
        // A newcomer is compared with nodes a little beyond those that are announced.
        let ahead = first.saturating_sub(AHEAD);
        let mut ranges = self.sorted[..self.dealt].chunk_by_mut(in_one_range(self.shift));
        while self.dealt > ahead
            && let Some(range) = ranges.next_back()
        {
            self.dealt -= range.len();
            range.sort_unstable_by_key(|&entry| Reverse(entry));
        }
        while let Some(&Reverse(rank @ (priority, tie, id))) = self.others.peek()
            && priority == self.level
            && self
                .sorted
                .get(first)
                .is_some_and(|&last| rank < self.rank(last))
        {
            self.others.pop();
            self.sorted.push(Keyed(tie as u64, id));
        }
        if self.sorted.len() > known {
            self.sorted[first..].sort_by_key(|&entry| Reverse(entry));
        }
        self.unannounced = first;
        self.sorted[first..]
            .iter()
            .rev()
            .map(|entry| entry.1)
            .collect()
    }

    #[inline]
    fn rank(&self, Keyed(tie, id): Keyed) -> HeapKey {
        (self.level, tie.into(), id)
    }

    /// Its outdated nodes are not worth sorting, and are dropped. None if no level is left.
    #[cold]
    fn open_next_level(
        &mut self,
        is_outdated: impl Fn(NodeId) -> bool,
        tie: impl Fn(NodeId) -> u128,
    ) -> Option<()> {
        let nearest = NonZero::new(self.filled)?.trailing_zeros() as usize;
        self.filled ^= 1 << nearest;
        let mut bucket = std::mem::take(&mut self.later[nearest]);
        let level = bucket.iter().map(|entry| entry.0).min().unwrap_or_default();
        self.level = Cost::from_billionths(level);
        bucket.retain_mut(
            #[inline(always)]
            |entry| {
                let Keyed(priority, id) = *entry;
                if priority > level {
                    self.put_off(id, priority);
                    return false;
                }
                if is_outdated(id) {
                    return false;
                }
                let tie = tie(id);
                match tie.try_into() {
                    Ok(tie) => *entry = Keyed(tie, id),
                    Err(_) => self.others.push(Reverse((self.level, tie, id))),
                }
                tie <= u64::MAX.into()
            },
        );
        if bucket.len() >= LARGE {
            // The bucket is then freed, so that its pages serve whichever fills next.
            self.shift = deal(&bucket, &mut self.sorted);
            (self.dealt, self.unannounced) = (bucket.len(), usize::MAX);
        } else {
            std::mem::swap(&mut bucket, &mut self.sorted);
            // They are in their order of arrival already, which this sort keeps among equals.
            self.sorted.sort_by_key(|entry| entry.0);
            self.later[nearest] = bucket;
        }
        self.sorted.reverse();
        Some(())
    }

    /// The first `count` nodes that `shown` accepts, in the order in which they would leave.
    pub fn first(
        &self,
        count: usize,
        shown: impl Fn(&NodeId) -> bool,
        tie: impl Fn(NodeId) -> u128,
    ) -> Vec<NodeId> {
        let is_shown = |(_, _, id): &HeapKey| shown(id);
        let (dealt, sorted) = self.sorted.split_at(self.dealt);
        let rank = |&entry: &Keyed| self.rank(entry);
        let mut ranks = Vec::from_iter(sorted.iter().rev().map(rank).filter(is_shown).take(count));
        let mut ranges = dealt.chunk_by(in_one_range(self.shift)).rev();
        while ranks.len() < count
            && let Some(range) = ranges.next()
        {
            ranks.extend(range.iter().map(rank).filter(is_shown));
        }
        let rising = self.rising.iter().map(rank);
        ranks.extend(rising.filter(is_shown).take(count));
        ranks.extend(self.others.iter().map(|rank| rank.0).filter(is_shown));
        for bucket in self.later.iter().filter(|bucket| !bucket.is_empty()) {
            if ranks.len() < count {
                ranks.extend(
                    bucket
                        .iter()
                        .map(|&Keyed(priority, id)| (Cost::from_billionths(priority), tie(id), id))
                        .filter(is_shown),
                );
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

fn in_one_range(shift: u32) -> impl Fn(&Keyed, &Keyed) -> bool {
    move |one, other| one.0 >> shift == other.0 >> shift
}

/// A counting sort on the leading bits of the ties. Gives how many bits it leaves to sort.
fn deal(entries: &[Keyed], dealt: &mut Vec<Keyed>) -> u32 {
    let greatest = entries.iter().map(|entry| entry.0).max().unwrap_or(0);
    let shift = (greatest / RANGES as u64)
        .checked_ilog2()
        .map_or(0, |bit| bit + 1);
    let range = |entry: &Keyed| (entry.0 >> shift) as usize;
    let mut starts = [0u32; RANGES + 1];
    for entry in entries {
        starts[range(entry) + 1] += 1;
    }
    for index in 1..RANGES {
        starts[index] += starts[index - 1];
    }
    dealt.resize(entries.len(), Keyed(0, NodeId::NONE));
    for entry in entries {
        let start = &mut starts[range(entry)];
        dealt[*start as usize] = *entry;
        *start += 1;
    }
    shift
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn nodes_leave_as_from_a_sorted_set() {
        let mut random = rand_mt::Mt::new(221);
        // Few priorities make large levels, and many make small ones. Some ties need more than 64 bits.
        for (priorities, ties, pushes) in [(3, 7, 30_000), (3, 1 << 20, 30_000), (1000, 7, 3000)] {
            let tie = |id: NodeId| {
                let wide = if id.0.is_multiple_of(50) { 64 } else { 0 };
                u128::from(id.0.wrapping_mul(0x9e37_79b9) % ties).pow(2) << wide
            };
            let (mut ours, mut theirs) = (Heap::new(), BTreeSet::new());
            for id in (0..2 * pushes).map(NodeId) {
                if id.0 < pushes || id.0.is_multiple_of(3) {
                    let priority = Cost::whole(1 + random.next_u32() % priorities);
                    ours.push(id, priority, || tie(id));
                    theirs.insert((priority, tie(id), id));
                }
                if id.0 >= pushes {
                    let next = theirs.pop_first().map(|(_, _, id)| id);
                    assert_eq!(ours.pop(|_| false, tie, |_| {}), next);
                }
                if id.0.is_multiple_of(1000) {
                    let first = Vec::from_iter(theirs.iter().take(300).map(|&(_, _, id)| id));
                    assert_eq!(ours.first(300, |_| true, tie), first);
                }
            }
        }
    }
}
