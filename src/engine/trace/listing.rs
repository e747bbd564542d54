//! Lists that give up their middle when they grow too long to read.

use std::collections::VecDeque;

/// How many items a shortened list keeps at each end.
pub const KEPT: usize = 5;
/// What a row's own fields count for, in a budget of listed items.
pub const ROW_WEIGHT: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing<T> {
    head: Vec<T>,
    omitted: usize,
    tail: VecDeque<T>,
    /// The most items that are kept whole.
    cap: usize,
}

impl<T> Listing<T> {
    pub fn new(cap: usize) -> Self {
        Self {
            head: Vec::new(),
            omitted: 0,
            tail: VecDeque::new(),
            cap: cap.max(2 * KEPT),
        }
    }

    pub fn of(items: impl IntoIterator<Item = T>, cap: usize) -> Self {
        let mut listing = Self::new(cap);
        for item in items {
            listing.push(item);
        }
        listing
    }

    /// The first items of a list of `len`.
    pub fn beginning(head: Vec<T>, len: usize) -> Self {
        Self {
            omitted: len - head.len(),
            head,
            ..Self::new(usize::MAX)
        }
    }

    pub fn push(&mut self, item: T) {
        if self.omitted == 0 && self.head.len() < self.cap {
            return self.head.push(item);
        }
        if self.omitted == 0 {
            self.tail = self.head.split_off(self.cap - KEPT).into();
            self.omitted = self.head.len() - KEPT;
            self.head.truncate(KEPT);
        }
        self.tail.pop_front();
        self.tail.push_back(item);
        self.omitted += 1;
    }

    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Listing<U> {
        Listing {
            head: self.head.iter().map(&convert).collect(),
            omitted: self.omitted,
            tail: self.tail.iter().map(&convert).collect(),
            cap: self.cap,
        }
    }

    /// The items that were kept.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.head.iter().chain(&self.tail)
    }

    /// The items that were kept, and in their midst `Err` with the number of those that were not.
    pub fn with_gap(&self) -> impl DoubleEndedIterator<Item = Result<&T, usize>> {
        let gap = (self.omitted > 0).then_some(Err(self.omitted));
        self.head
            .iter()
            .map(Ok)
            .chain(gap)
            .chain(self.tail.iter().map(Ok))
    }

    /// With those that are left out.
    pub fn total(&self) -> usize {
        self.kept() + self.omitted
    }

    pub fn kept(&self) -> usize {
        self.head.len() + self.tail.len()
    }

    pub fn is_whole(&self) -> bool {
        self.omitted == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_at_the_cap_is_whole() {
        assert!(Listing::of(0..20, 20).iter().copied().eq(0..20));
    }

    #[test]
    fn a_longer_one_keeps_both_ends_and_counts_the_rest() {
        let listing = Listing::of(0..100, 20);
        assert!(listing.iter().copied().eq((0..5).chain(95..100)));
        assert_eq!(listing.with_gap().nth(5), Some(Err(90)));
    }
}
