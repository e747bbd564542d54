//! The points on which courses differ.

use crate::base::keyword::keywords;

keywords! {
    /// The order of a node's children. For a stack, the order in which they will leave.
    pub enum Successors { Alphabetical, ReverseAlphabetical, Declared, ReverseDeclared, ByH }
}

keywords! {
    /// Who leaves first at equal priority. What is still tied leaves first-in, first-out.
    pub enum Ties { Alphabetical, Fifo, Lifo, LowH, LowG, Path }
}

keywords! {
    /// When a node is tested for being the goal.
    pub enum GoalTest { Pop, Generation }
}

keywords! {
    /// What becomes of a child whose state has been met before.
    pub enum Duplicates {
        /// No check.
        None,
        /// Dropped if it is the node's parent.
        Parent,
        /// Dropped if it is already on its own path.
        Path,
        /// That child is queued, popped and tested, but gets no children.
        PathAtPop,
        /// The first generation of a state wins.
        Reached,
        /// Always queued; skipped at pop if its state has been expanded.
        Closed,
        /// Takes the place of a dearer entry of the frontier; an expanded state never returns.
        Replace,
        /// Enters if strictly cheaper than the best known; the outdated entry is hidden.
        Reopen,
        /// As `Reopen`, but the outdated entry stays and is expanded.
        KeepOutdated,
    }
}

keywords! {
    /// A newly blocked cell goes through the planner's queue, or loses its g at once.
    pub enum BlockedCells { Expand, Drop }
}

/// What a search remembers of the states that it has met: its table's last column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// A tree search knows only the path of the node at hand.
    Path,
    Reached,
    Expanded,
}

impl Duplicates {
    /// Whether a state may come back on its own path.
    pub fn may_circle(self) -> bool {
        matches!(self, Self::None | Self::Parent)
    }

    pub fn memory(self) -> Memory {
        match self {
            Self::None | Self::Parent | Self::Path | Self::PathAtPop => Memory::Path,
            Self::Reached | Self::Reopen | Self::KeepOutdated => Memory::Reached,
            Self::Closed | Self::Replace => Memory::Expanded,
        }
    }

    /// Whether a cheaper path to a known state changes anything.
    pub fn updates(self) -> bool {
        matches!(self, Self::Replace | Self::Reopen | Self::KeepOutdated)
    }
}
