//! All that a web page needs of the command line: it has no disk and no terminal.

mod errors;
mod help;
mod parser;

pub use self::parser::parse;
