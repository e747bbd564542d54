//! The JSON that scripts read. It has its own types, so that the engine's can change freely.

pub mod analysis;
pub mod changes;
pub mod check;
pub mod gradescope;
pub mod local;
pub mod programs;
pub mod search;

pub use super::value::Json;
use super::value::{list, object};
