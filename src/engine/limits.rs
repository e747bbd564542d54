//! What stops a search that cannot end.

/// The effort between two looks at the memory, which cannot grow by much in so little.
pub const MEMORY_CHECK_INTERVAL: u64 = 1024;

/// Counts, never time, so that a run stops at the same turn on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub expansions: u64,
    /// Successors looked at and links followed. It catches the runs whose every turn is slow.
    pub effort: u64,
    /// In bytes, for the whole process.
    pub memory: u64,
}

/// The limit that stopped a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Expansions,
    Effort,
    Memory,
    /// The cost of a path is too large to be exact.
    Cost,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            expansions: 20_000_000,
            effort: 200_000_000,
            memory: 1 << 30,
        }
    }
}

/// The effort that a search on the side gets for each expansion, which few states' successors exceed.
const EFFORT_PER_EXPANSION: u64 = 20;
/// It gets at least this much, in case a small graph is dense.
const LEAST_EFFORT: u64 = 100_000;

impl Limits {
    /// For a search that is run on the side, and given up if it is costly.
    pub fn budget(expansions: u64) -> Self {
        Self {
            expansions,
            effort: expansions
                .saturating_mul(EFFORT_PER_EXPANSION)
                .max(LEAST_EFFORT),
            ..Self::default()
        }
    }

    /// The nodes, which take `bytes`, get five eighths of the memory: the problem and the output need the rest.
    #[inline]
    pub(super) fn exceeded(self, expanded: u64, effort: u64, bytes: usize) -> Option<Limit> {
        if expanded >= self.expansions {
            Some(Limit::Expansions)
        } else if effort > self.effort {
            Some(Limit::Effort)
        } else {
            (bytes as u64 > self.memory / 8 * 5).then_some(Limit::Memory)
        }
    }
}
