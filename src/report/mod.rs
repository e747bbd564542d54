//! From results to documents, in French or in English.

pub mod class;
pub mod diff;
pub mod explain;
pub mod feedback;
mod notation;
mod rounds;
pub mod search;
mod turns;

pub use notation::Notation;
