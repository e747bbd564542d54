//! What every other room needs: exact costs, names, random draws, text, and the two languages.

pub mod cost;
pub mod csv;
pub mod decode;
pub mod diagnostic;
pub mod keyword;
pub mod lang;
pub mod message;
pub mod name;
pub mod palette;
pub mod path;
pub mod rng;
pub mod toml;
