//! What a search tells those who watch it.

use super::{NodeId, Search};
use crate::base::cost::Cost;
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
    /// An entry is dropped, for not being among the best of its level.
    Pruned(Visit),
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

/// A node that waits, with the number that ranks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub state: State,
    pub g: Cost,
    pub priority: Cost,
    /// It entered in this turn.
    pub new: bool,
}

/// A turn of RBFS, or of a bidirectional search.
#[derive(Clone, Debug)]
pub struct Account {
    pub popped: Option<Entry>,
    pub path: Vec<State>,
    pub is_goal: bool,
    /// The first entries of each list, and its length. The second is the values that RBFS has backed
    /// up, or the backward frontier.
    pub lists: [(Vec<Entry>, usize); 2],
    pub bearing: Bearing,
}

/// The number that tells such a search when to turn back or to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    Limit(Cost),
    /// The cheapest meeting so far, with the cost of the whole path through it.
    Meeting {
        best: Option<Visit>,
        is_backward: bool,
    },
}

/// Watches a search, and can change nothing in it. `()` is the observer that sees nothing.
pub trait Observer {
    /// The root is in the frontier: this is turn 0.
    fn started<W: Space>(&mut self, _search: &Search<W>) {}

    /// `node` has left the frontier, and is not yet tested or expanded.
    fn popped<W: Space>(&mut self, _search: &Search<W>, _node: NodeId) {}

    fn event(&mut self, _event: Event) {}

    fn turn_ended<W: Space>(&mut self, _search: &Search<W>) {}

    /// A turn of a search with a loop of its own has ended; turn 0 pops nothing. `account` tells the
    /// rest on demand, with lists of at most the given length.
    fn told(&mut self, _popped: Option<State>, _is_counted: bool, _account: &dyn Fn(usize) -> Account) {}
}

impl Observer for () {}
