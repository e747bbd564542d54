//! What a trace holds.

use super::Listing;
use crate::base::cost::Cost;
use crate::engine::{Bound, Entry, Event, StopTest, Visit};
use crate::problem::State;

/// The recorded part of a run.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// One, unless the search deepens.
    pub rounds: Vec<RoundTrace>,
    /// Whether turns, rounds or parts of cells were left out for being too many.
    pub shortened: bool,
}

#[derive(Clone, Debug)]
pub struct RoundTrace {
    /// From 0.
    pub index: usize,
    pub bound: Bound,
    /// The states that count as expanded.
    pub order: Listing<State>,
    /// The turns that were asked for.
    pub turns: Vec<Turn>,
}

/// One row of the table: what left, and how things stand after that.
#[derive(Clone, Debug)]
pub struct Turn {
    pub number: u64,
    /// Nothing leaves in turn 0.
    pub popped: Option<Popped>,
    /// The next to leave comes first.
    pub frontier: Listing<Entry>,
    /// The path to each entry of `frontier` that is kept, if paths were asked for.
    pub paths: Vec<Listing<State>>,
    /// The reached or the expanded states, whichever the rules remember, oldest first.
    pub reached: Listing<RememberedState>,
    pub events: Listing<Event>,
    /// For RBFS, its f-limit and what it backs up. For a bidirectional search, its best meeting and its backward frontier.
    pub own: Option<(StopTest, Listing<Entry>)>,
}

#[derive(Clone, Debug)]
pub struct Popped {
    pub visit: Visit,
    pub priority: Cost,
    pub is_goal: bool,
    pub path: Listing<State>,
    /// Some of the entries that had the same priority.
    pub tied: Vec<Visit>,
}

/// A state that the search remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RememberedState {
    pub state: State,
    pub g: Cost,
    pub news: News,
}

/// What this turn did to a remembered state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    None,
    Added,
    Improved,
}

impl Trace {
    pub fn turns(&self) -> impl Iterator<Item = &Turn> + Clone {
        self.rounds.iter().flat_map(|round| &round.turns)
    }

    /// The states that count as expanded, over all rounds.
    pub fn order(&self) -> impl Iterator<Item = State> + Clone {
        self.rounds
            .iter()
            .flat_map(|round| round.order.iter().copied())
    }
}
