//! What a file says: its tables of turns, its orders of expansion and its results.
//!
//! `token` and `cell` split text into states, numbers and other words. `shape` brings tables, lines
//! and blocks to a row for each turn, and `layout` finds each column's part from how it behaves.
//! `script` runs these over a file. JSON needs none of them: `saved` reads it by its keys.

mod action_names;
mod actions;
pub mod atom;
mod boards;
pub mod cell;
pub mod chain;
pub mod claims;
pub mod doubt;
pub mod entries;
pub mod facts;
mod figures;
pub mod fragment;
pub mod guess;
pub mod header;
pub mod heading;
pub mod item;
mod layout;
mod letters;
pub mod lexicon;
pub mod number;
mod order;
pub mod passage;
pub mod rate;
pub mod result;
pub mod rounds;
pub mod row;
pub mod saved;
pub mod script;
pub mod section;
mod shape;
mod shorthand;
pub mod title;
pub mod token;
mod tuples;
pub mod turns;

pub use atom::words;
pub use fragment::Fragment;
pub use script::Script;
pub use section::Section;

pub use crate::files::Unreadable;
use crate::files::{STRIKE_OFF, STRIKE_ON};

/// A cell as it is quoted back to its writer.
pub fn quoted(cell: &str) -> String {
    let marked = cell
        .replace([STRIKE_ON, STRIKE_OFF], "~~")
        .replace("~~~~", "");
    crate::base::name::printable(&crate::base::name::tidy(&marked))
}
