//! The choices that the reader makes by its own judgement.
//!
//! It notes each where it makes it, so the audit can have the table read again with that choice made otherwise.

use rustc_hash::FxHashSet;

use super::token::NumberStyle;
use crate::engine::Order;

/// A reading that the reader has passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Guess {
    /// The latest turn stands on top.
    UpsideDown,
    /// The pops and the frontier are the candidate that comes so far after the likeliest.
    Columns(usize),
    /// Where states are numbers, the whole table is in this notation.
    Notation(NumberStyle),
    /// In this column, states that are joined are a list and not one node, or the reverse.
    Runs(usize),
    /// This column is not the one that lists what the search remembers.
    NotLast(usize),
    /// The lists are read from their other end.
    Direction,
    /// The numbers of the entries are depths.
    Depths,
}

impl Guess {
    pub fn matters_to(self, order: Order) -> bool {
        !matches!(
            (self, order),
            (Self::Direction | Self::Depths, Order::Heap(_))
        )
    }
}

/// The guesses of one reading.
#[derive(Clone, Debug, Default)]
pub struct Guesses {
    pub passed_over: FxHashSet<Guess>,
    /// The one that this reading is told to take.
    imposed: Option<Guess>,
}

impl Guesses {
    pub fn imposing(guess: Guess) -> Self {
        Self {
            imposed: Some(guess),
            ..Self::default()
        }
    }

    /// Notes that `guess` is possible, and says whether this reading takes it.
    pub fn takes(&mut self, guess: Guess) -> bool {
        self.passed_over.insert(guess);
        self.imposed == Some(guess)
    }
}
