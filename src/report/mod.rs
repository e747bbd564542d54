//! From results to documents, in French or in English.

pub mod explain;
mod notation;
mod rounds;
pub mod search;
mod turns;

pub use notation::Notation;
