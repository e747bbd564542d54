//! The rows of a table that is recorded in one pass.

use super::listing::ROW_WEIGHT;
use super::{Listing, TooLong, TraceRequest};

/// Keeps the rows that were asked for; or all of them, up to a point, and then both ends.
pub struct Rows<T> {
    request: TraceRequest,
    listing: Listing<T>,
    entries: usize,
}

impl<T> Rows<T> {
    /// People get up to `readable` rows whole.
    pub fn new(request: TraceRequest, readable: usize) -> Self {
        let is_shortened = request.may_shorten();
        Self {
            request,
            listing: Listing::new(if is_shortened { readable } else { usize::MAX }),
            entries: 0,
        }
    }

    /// `entries` is how many states or numbers the row lists.
    pub fn offer(&mut self, number: u64, entries: usize, row: impl FnOnce() -> T) {
        let range = self.request.turns;
        if range.is_some_and(|range| !(range.from..=range.to).contains(&number)) {
            return;
        }
        if !self.request.may_shorten() {
            self.entries += ROW_WEIGHT + entries;
        }
        if self.entries <= self.request.audience.budget() {
            self.listing.push(row());
        }
    }

    pub fn finish(self) -> Result<Listing<T>, TooLong> {
        let budget = self.request.audience.budget();
        if self.entries <= budget {
            Ok(self.listing)
        } else {
            Err(TooLong(budget))
        }
    }
}
