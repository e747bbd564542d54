//! From a student's file to the tables that it holds.
//!
//! `format` turns bytes into lines and rows, `script` finds the tables among them, and `cell`
//! reads one cell against the problem's names.

mod atom;
pub mod cell;
pub mod facts;
mod figures;
mod format;
pub mod heading;
pub mod lexicon;
pub mod prose;
pub mod script;
pub mod turns;

pub use atom::words;
pub use script::{Script, Section};

/// The largest answer file, in bytes. It may hold photos beside its tables.
pub const MAX_BYTES: u64 = 32 << 20;

/// Struck-out text stands between these two, which no keyboard types.
const STRIKE_ON: char = '\u{e000}';
const STRIKE_OFF: char = '\u{e001}';

/// Why an answer cannot be marked. That is never the same as a wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The system's own words.
    Io(String),
    Empty,
    Photo,
    Pdf,
    /// `.doc`, `.xls`, `.rtf`, or a file with a password.
    OldOffice,
    Archive,
    Binary,
    Damaged,
    TooLarge,
    NoTable,
    /// The answer may be in a picture, or in a table that was not understood.
    MaybeElsewhere,
    SideBySide,
    /// In an exam, the codes that it bears are none, or several.
    Unpaired(Vec<String>),
    /// This cell is not the number, the state or the yes or no that its column calls for.
    Value(String),
    /// A cell holds a word that is no state.
    Cell {
        cell: String,
        word: String,
        nearest: Option<String>,
    },
}

pub fn read(bytes: &[u8]) -> Result<Script, Unreadable> {
    Script::new(format::page(bytes)?)
}

/// A cell as it is quoted back to its writer.
pub fn quoted(cell: &str) -> String {
    let marked = cell.replace([STRIKE_ON, STRIKE_OFF], "~~").replace("~~~~", "");
    crate::name::printable(&crate::name::tidy(&marked))
}
