//! Formulas: a small part of Python, with exact fractions in place of floats.
//!
//! A text is cut into tokens, parsed into a tree, compiled once, and then evaluated in each state.

mod compile;
pub mod errors;
mod evaluate;
mod functions;
mod lists;
mod number;
mod parse;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod tree;
mod value;

pub use self::compile::Compiler;
pub use self::evaluate::{Evaluated, Evaluator};
pub use self::number::{Rational, Rounding};
pub use self::text::FormulaText;
pub use self::token::is_word;
pub use self::tree::{Expr, Expression};
pub use self::value::{Names, Value};

/// The most characters in a formula.
const MAX_LENGTH: usize = 10_000;
/// How deep a formula may nest.
const MAX_DEPTH: usize = 50;
/// The most steps that the formulas may take in one state. A step is an operation, or an item of a list.
pub const MAX_STEPS: u64 = 1_000_000;
