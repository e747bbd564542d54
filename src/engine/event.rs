//! What a search tells those who watch it.

use super::strategy::Bound;
use crate::base::cost::Cost;
use crate::problem::{Packed, State};

/// A state, with the cost of one path to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visit {
    pub state: State,
    pub g: Cost,
}

impl Visit {
    #[inline]
    pub fn new(state: impl Packed, g: Cost) -> Self {
        Self {
            state: state.unpack(),
            g,
        }
    }

    /// As an entry of a frontier, which entered in an earlier turn.
    pub fn ranked(self, priority: Cost) -> Entry {
        Entry {
            state: self.state,
            g: self.g,
            priority,
            new: false,
        }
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
    pub admission: Admission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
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

/// The number that tells RBFS or a bidirectional search when to turn back or to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopTest {
    Limit(Cost),
    /// The cheapest meeting so far, with the cost of the whole path through it.
    Meeting {
        best: Option<Visit>,
        is_backward: bool,
    },
}

/// What an observer is told. It can change nothing in the search.
#[derive(Clone, Copy)]
pub enum Notice<'a> {
    /// A node has left a frontier where it may have had equals, and is not yet tested or expanded.
    Popped(&'a dyn Snapshot),
    Event(Event),
    /// Turn 0 pops nothing, and starts a round.
    TurnEnded(&'a dyn Snapshot),
}

/// A search as it stands. Nothing is worked out until it is asked for.
pub trait Snapshot {
    fn popped(&self) -> Option<Entry>;

    /// Whether the popped node ends the search.
    fn is_goal(&self) -> bool;

    /// From the root to the popped node.
    fn path(&self) -> Vec<State>;

    fn frontier_len(&self) -> usize;

    /// Its first entries, in the order in which they would leave.
    fn frontier(&self, most: usize) -> Vec<Entry>;

    /// The path to each of those entries. A search with a loop of its own gives none.
    fn frontier_paths(&self, _most: usize) -> Vec<Vec<State>> {
        Vec::new()
    }

    /// The popped node's parent, and its own depth.
    fn parent(&self) -> Option<(State, u32)> {
        let path = self.path();
        Some((path[path.len().checked_sub(2)?], path.len() as u32 - 1))
    }

    fn bound(&self) -> Bound {
        Bound::None
    }

    /// The g that the search remembers for `state`.
    fn known_g(&self, _state: State) -> Option<Cost> {
        None
    }

    /// For RBFS, the values that it backs up; for a bidirectional search, its backward frontier.
    /// They come as the first entries and the length.
    fn own(&self, _most: usize) -> Option<(StopTest, Vec<Entry>, usize)> {
        None
    }
}

impl Notice<'_> {
    /// The state that left, if this ends a turn.
    pub fn popped_state(self) -> Option<State> {
        if let Self::TurnEnded(now) = self {
            Some(now.popped()?.state)
        } else {
            None
        }
    }

    pub fn event(self) -> Option<Event> {
        if let Self::Event(event) = self {
            Some(event)
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn child(state: impl Packed, g: Cost, step: Cost, admission: Admission) -> Self {
        Self::Event(Event::Child(Child {
            visit: Visit::new(state, g),
            step,
            admission,
        }))
    }
}

impl Event {
    pub(super) fn child(&self) -> Option<Child> {
        match *self {
            Self::Child(child) => Some(child),
            _ => None,
        }
    }
}

impl Admission {
    #[inline]
    pub fn enters(self) -> bool {
        !matches!(self, Self::Refused(_))
    }
}

impl Entry {
    pub fn visit(self) -> Visit {
        Visit::new(self.state, self.g)
    }
}

/// A closure that holds nothing can note nothing, and need not be told.
pub(super) const fn is_watching<O: FnMut(Notice)>() -> bool {
    size_of::<O>() > 0
}
