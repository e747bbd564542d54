//! What a search tells those who watch it.

use super::{NodeId, Search};
use crate::cost::Cost;
use crate::problem::{Packed, Space, State};

/// A state, with the cost of one path to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub state: State,
    pub g: Cost,
}

impl Visit {
    #[inline]
    pub(super) fn new(state: impl Packed, g: Cost) -> Self {
        Self { state: state.unpack(), g }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// An entry left without taking a turn, because its state had been expanded.
    Skipped(Visit),
    /// The popped node is at the depth limit, and gets no children.
    AtLimit,
    /// The popped node repeats a state of its own path, and gets no children.
    Cycle,
    Child(Child),
}

/// A successor of the popped node, and what became of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Child {
    pub visit: Visit,
    /// The cost of the move.
    pub step: Cost,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Entered,
    /// It entered, being cheaper than the `known` path to a state in the frontier.
    Improved {
        known: Cost,
    },
    /// It entered, being cheaper than the `known` path to an expanded state.
    Reopened {
        known: Cost,
    },
    Refused(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Parent,
    OnPath,
    Reached,
    Expanded,
    NotCheaper { known: Cost },
    OverThreshold { threshold: Cost },
}

/// Watches a search, and can change nothing in it. `()` is the observer that sees nothing.
pub trait Observer<W: Space> {
    /// The root is in the frontier: this is turn 0.
    fn started(&mut self, _search: &Search<W>) {}

    /// `node` has left the frontier, and is not yet tested or expanded.
    fn popped(&mut self, _search: &Search<W>, _node: NodeId) {}

    fn event(&mut self, _event: Event) {}

    fn turn_ended(&mut self, _search: &Search<W>) {}
}

impl<W: Space> Observer<W> for () {}
