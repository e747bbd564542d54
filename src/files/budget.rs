//! The limits on the size of an answer, counted while a file is read.

use std::cell::Cell;

use super::{MAX_CELLS, MAX_TEXT, Unreadable};

/// What a file has used of the limits. Once they are passed, nothing more is gathered.
#[derive(Default)]
pub struct SizeBudget {
    bytes: Cell<usize>,
    cells: Cell<usize>,
}

impl SizeBudget {
    /// Counts these too, and says whether the file is still within the limits.
    pub fn spend(&self, cells: usize, bytes: usize) -> bool {
        self.cells.set(self.cells.get().saturating_add(cells));
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        self.check().is_ok()
    }

    /// The same, for a reader that gives up at once.
    pub fn take(&self, cells: usize, bytes: usize) -> Result<(), Unreadable> {
        self.spend(cells, bytes);
        self.check()
    }

    /// Makes the file too large, whatever it has used.
    pub fn exceed(&self) {
        self.cells.set(usize::MAX);
    }

    pub fn check(&self) -> Result<(), Unreadable> {
        if self.cells.get() > MAX_CELLS || self.bytes.get() > MAX_TEXT {
            Err(Unreadable::TooLarge)
        } else {
            Ok(())
        }
    }
}

/// How much the macros or the functions of a source of so many bytes may add to it. One may call
/// itself, so there must be an end.
pub fn expansion(source: usize) -> usize {
    const GROWTH: usize = 20;
    // Past this size, a source earns no more room.
    const LARGE_SOURCE: usize = 256 << 10;
    const LEAST: usize = 1000;
    GROWTH * source.min(LARGE_SOURCE) + LEAST
}
