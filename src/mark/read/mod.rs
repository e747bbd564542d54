//! From a student's file to the tables that it holds.
//!
//! `format` turns bytes into lines and rows, `script` finds the tables among them, and `cell`
//! reads one cell against the problem's names.

mod atom;
pub mod cell;
pub mod facts;
mod figures;
pub mod heading;
pub mod lexicon;
pub mod prose;
pub mod script;
pub mod turns;

pub use atom::words;
pub use script::{Script, Section};

pub use super::page::Unreadable;
use super::page::{STRIKE_OFF, STRIKE_ON};

/// A cell as it is quoted back to its writer.
pub fn quoted(cell: &str) -> String {
    let marked = cell.replace([STRIKE_ON, STRIKE_OFF], "~~").replace("~~~~", "");
    crate::name::printable(&crate::name::tidy(&marked))
}
