//! The algorithms: a file for each, and a line in this table.

mod astar;
mod beam;
mod bfs;
mod bidirectional;
mod definition;
mod dfs;
mod dls;
mod greedy;
mod idastar;
mod ids;
mod rbfs;
mod ucs;

use strum::VariantArray;

pub use self::definition::{Definition, Family, Reach, Setting};
use super::order::{Order, Priority};
use crate::base::keyword::{Keyword, canonical, keywords};

macro_rules! table {
    ($($variant:ident: $file:ident,)*) => {
        keywords! {
            /// A search for a path.
            pub enum Algorithm { $($variant),* }
        }

        impl Algorithm {
            pub fn definition(self) -> &'static Definition {
                match self { $(Self::$variant => &$file::DEFINITION),* }
            }
        }
    };
}

table! {
    Bfs: bfs,
    Dfs: dfs,
    Dls: dls,
    Ids: ids,
    Ucs: ucs,
    Greedy: greedy,
    Astar: astar,
    Idastar: idastar,
    Rbfs: rbfs,
    Beam: beam,
    Bidirectional: bidirectional,
}

keywords! {
    /// A search that repairs its plan when the world changes.
    pub enum Planner { Lpastar, DstarLite }
}

impl Algorithm {
    pub fn aliases(self) -> &'static [&'static str] {
        self.definition().aliases
    }

    /// The algorithm with this name or alias.
    pub fn named(typed: &str) -> Option<Self> {
        let typed = canonical(typed);
        let is_named = |algorithm: &Self| {
            algorithm.word() == typed || algorithm.aliases().contains(&typed.as_str())
        };
        Self::VARIANTS.iter().copied().find(is_named)
    }

    pub fn is_informed(self) -> bool {
        let Definition { order, reach, .. } = self.definition();
        matches!(order, Order::Heap(Priority::H | Priority::F)) || *reach == Reach::RisingThreshold
    }

    /// Whether two nodes can have the same priority. A queue and a stack have no ties.
    pub fn has_ties(self) -> bool {
        matches!(self.definition().order, Order::Heap(_))
    }

    /// Whether it has no single frontier, and so has a table of its own.
    pub fn has_own_loop(self) -> bool {
        matches!(self, Self::Rbfs | Self::Bidirectional)
    }

    /// Whether it starts again, round after round, with a looser bound.
    pub fn deepens(self) -> bool {
        matches!(
            self.definition().reach,
            Reach::RisingDepth | Reach::RisingThreshold
        )
    }
}
