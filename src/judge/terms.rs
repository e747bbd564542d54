//! What an exercise asks of the students.

use super::{AskedColumn, Prices};
use crate::engine::rules::{Preset, Rule};

/// What the exercise asked of the students.
#[derive(Clone, Debug)]
pub struct Terms {
    /// Those that may not be lacking. Any other that is written is judged too, but earns nothing.
    pub columns: Vec<AskedColumn>,
    /// Any choice among equal priorities is right, and so is any order of successors in a queue or a stack.
    pub any_ties: bool,
    pub prices: Prices,
}

impl Terms {
    /// Whether the path and its cost are the whole mark.
    pub fn is_result_only(&self) -> bool {
        self.columns == [AskedColumn::Result]
    }

    pub(super) fn asks(&self, column: AskedColumn) -> bool {
        self.columns.contains(&column)
    }
}

/// What one option changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    Rule(Rule),
    Preset(Preset),
    AnyTies,
}
