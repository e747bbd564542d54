//! A run turn by turn, as typed values with no prose.

mod listing;
mod recorder;
mod repair;
mod rows;
mod scene;
mod selection;
mod turn;

pub use listing::Listing;
pub use repair::{RepairRecorder, RepairTrace, RepairTurn};
pub use rows::Rows;
pub use scene::{RoundAndTurn, Scene, scenes};
pub use selection::{Audience, TooLong, TraceRequest, TurnRange, order, record};
pub use turn::{News, Popped, RememberedState, RoundTrace, Trace, Turn};
