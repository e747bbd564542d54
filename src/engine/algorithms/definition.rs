//! All that the program knows of an algorithm.

use crate::base::lang::Phrase;
use crate::engine::conventions::{Duplicates, Memory};
use crate::engine::order::Order;

/// In its phrases, `$…$` is a formula.
pub struct Definition {
    /// As a table is headed.
    pub name: Phrase,
    /// What else may be typed for it.
    pub aliases: &'static [&'static str],
    /// Its line in the help.
    pub about: Phrase,
    /// Its frontier, in a few words.
    pub frontier: Phrase,
    pub order: Order,
    pub reach: Reach,
    pub family: Family,
    /// Is it complete? Is it optimal? Its time, and its space.
    pub guarantees: fn(Setting) -> [Phrase; 4],
}

/// How far a search may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Unbounded,
    /// Down to `--depth`.
    Depth,
    /// `--width` nodes of each level.
    Width,
    /// One level more in each round.
    RisingDepth,
    /// Up to a threshold on f, which rises in each round.
    RisingThreshold,
}

/// The algorithms to which a course gives one rule for duplicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Breadth,
    Depth,
    Bounded,
    BestFirst,
    TwoWay,
}

/// What an algorithm's guarantees depend on.
#[derive(Clone, Copy)]
pub struct Setting {
    pub duplicates: Duplicates,
    pub tests_early: bool,
    /// Whether h counts more than once.
    pub is_weighted: bool,
}

pub const YES: Phrase = Phrase("yes", "oui");
pub const NO: Phrase = Phrase("no", "non");
pub const IF_B_FINITE: Phrase = Phrase("yes ($b$ finite)", "oui ($b$ fini)");
pub const IF_COSTS_POSITIVE: Phrase = Phrase("yes (costs $≥ε>0$)", "oui (coûts $≥ε>0$)");
pub const IF_COSTS_EQUAL: Phrase = Phrase("if costs are equal", "si coûts égaux");
pub const IF_ADMISSIBLE: Phrase = Phrase::same("$h$ admissible");
pub const EXPONENTIAL: Phrase = Phrase("exponential at worst", "exponentiel au pire");

impl Setting {
    /// A guarantee that holds only if no state is remembered.
    pub fn in_a_tree(self, guarantee: Phrase) -> Phrase {
        if self.duplicates.memory() == Memory::Path {
            guarantee
        } else {
            NO
        }
    }

    /// One that holds only if cycles are cut.
    pub fn without_cycles(self, guarantee: Phrase) -> Phrase {
        if self.duplicates.may_circle() {
            NO
        } else {
            guarantee
        }
    }

    /// One that holds only if a cheaper path can still be found, and counts.
    pub fn with_updates(self, guarantee: Phrase) -> Phrase {
        if self.tests_early || self.duplicates == Duplicates::Reached {
            NO
        } else {
            guarantee
        }
    }

    /// The space of a stack, unless states are remembered too.
    pub fn stack(self, size: &'static str) -> Phrase {
        Phrase::same(if self.duplicates.memory() == Memory::Path {
            size
        } else {
            "$O(b^m)$"
        })
    }
}
