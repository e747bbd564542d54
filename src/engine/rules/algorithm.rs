//! The algorithms, by name.

use crate::base::keyword::{Keyword, keywords};

keywords! {
    /// A search for a path.
    pub enum Algorithm { Bfs, Dfs, Dls, Ids, Ucs, Greedy, Astar, Idastar, Rbfs, Beam, Bidirectional }
}

impl Algorithm {
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Bfs => &["breadth-first", "largeur"],
            Self::Dfs => &["depth-first", "profondeur"],
            Self::Dls => &["depth-limited"],
            Self::Ids => &["iddfs", "iterative-deepening"],
            Self::Ucs => &["dijkstra", "uniform-cost"],
            Self::Greedy => &["gbfs", "best-first", "glouton", "gloutonne"],
            Self::Astar => &["a*", "a-star"],
            Self::Idastar => &["ida*", "ida-star", "ida"],
            Self::Rbfs => &["recursive-best-first"],
            Self::Beam => &["faisceau"],
            Self::Bidirectional => &["bidi", "bidirectionnelle"],
        }
    }

    /// The algorithm with this name or alias.
    pub fn named(typed: &str) -> Option<Self> {
        let typed = crate::base::keyword::canonical(typed);
        let mut all = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        all.find(|algorithm| algorithm.word() == typed || algorithm.aliases().contains(&typed.as_str()))
    }

    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::Astar | Self::Idastar | Self::Rbfs | Self::Beam)
    }

    /// Whether two nodes can have the same priority. A queue and a stack have no ties.
    pub fn has_ties(self) -> bool {
        matches!(self, Self::Ucs | Self::Greedy | Self::Astar | Self::Rbfs | Self::Beam | Self::Bidirectional)
    }

    /// Whether it is not the lecture's one loop, and so has a table of its own.
    pub fn has_own_loop(self) -> bool {
        matches!(self, Self::Rbfs | Self::Bidirectional)
    }

    /// Whether it starts again, round after round, with a looser bound.
    pub fn deepens(self) -> bool {
        matches!(self, Self::Ids | Self::Idastar)
    }
}

keywords! {
    /// A search that repairs its plan when the world changes.
    pub enum Planner { Lpastar, DstarLite }
}
