//! The size of a uniform tree.

/// A count that may be too large for any type of number: Go's 250^150 is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LargeCount {
    pub exact: Option<u128>,
    pub log10: f64,
}

/// A complete tree, and what a search that walks it whole expands.
#[derive(Clone, Copy, Debug)]
pub struct Growth {
    pub b: u32,
    pub d: u32,
    /// 1 + b + … + b^d.
    pub bfs: LargeCount,
    /// The same sum for each limit up to d.
    pub ids: LargeCount,
}

/// What a node takes to make and to keep.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub nodes_per_second: f64,
    pub bytes_per_node: f64,
}

impl LargeCount {
    pub fn power(base: u64, exponent: u64) -> Self {
        let exact = if base < 2 {
            Some(base.pow(exponent.min(1) as u32).into())
        } else {
            u32::try_from(exponent)
                .ok()
                .and_then(|exponent| u128::from(base).checked_pow(exponent))
        };
        Self {
            exact,
            log10: (base.max(1) as f64).log10() * exponent as f64,
        }
    }

    pub fn factorial(n: u64) -> Self {
        Self {
            exact: (1..=n.into()).try_fold(1, u128::checked_mul),
            log10: (1..=n).map(|factor| (factor as f64).log10()).sum(),
        }
    }

    fn plus(self, other: Self) -> Self {
        let (high, low) = (self.log10.max(other.log10), self.log10.min(other.log10));
        let exact = self
            .exact
            .zip(other.exact)
            .and_then(|(a, b)| a.checked_add(b));
        Self {
            exact,
            log10: exact.map_or(high + (1.0 + 10f64.powf(low - high)).log10(), |exact| {
                (exact as f64).log10()
            }),
        }
    }
}

impl Growth {
    pub fn new(b: u32, d: u32) -> Self {
        let root = LargeCount::power(1, 0);
        let deeper = |(bfs, ids): (LargeCount, LargeCount), level: u32| {
            let bfs = bfs.plus(LargeCount::power(b.into(), level.into()));
            (bfs, ids.plus(bfs))
        };
        let (bfs, ids) = (1..=d).fold((root, root), deeper);
        Self { b, d, bfs, ids }
    }

    pub fn ratio(self) -> f64 {
        10f64.powf(self.ids.log10 - self.bfs.log10)
    }

    /// The most nodes that a depth-first search holds.
    pub fn stack(self) -> u64 {
        u64::from(self.b) * u64::from(self.d) + 1
    }

    pub fn log10_seconds(self, machine: Machine) -> f64 {
        self.bfs.log10 - machine.nodes_per_second.log10()
    }

    pub fn log10_bytes(self, machine: Machine) -> f64 {
        self.bfs.log10 + machine.bytes_per_node.log10()
    }
}
