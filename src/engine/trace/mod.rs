//! A run turn by turn, as typed values with no prose.

mod listing;
mod recorder;
mod repair;
mod rows;
mod scene;
mod selection;

pub use listing::Listing;
pub use repair::{RepairRecorder, RepairTrace, RepairTurn};
pub use rows::Rows;
pub use scene::{Moment, Scene, scenes};
pub use selection::{Audience, Request, TooLong, TurnRange, order, record};

use crate::base::cost::Cost;
use crate::engine::{Bearing, Bound, Entry, Event, Visit};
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
    /// The reached or the expanded states, whichever the rules remember, oldest first.
    pub reached: Listing<Known>,
    pub events: Listing<Event>,
    /// For RBFS, its f-limit and what it backs up. For a bidirectional search, its best meeting and its backward frontier.
    pub own: Option<(Bearing, Listing<Entry>)>,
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
pub struct Known {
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
        self.rounds.iter().flat_map(|round| round.order.iter().copied())
    }
}
