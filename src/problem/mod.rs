//! What is searched: a space of states, a start, goals and a heuristic.
//!
//! Each kind of problem has a folder, with its space, its heuristics and its loader.

pub mod bundled;
pub mod changing;
mod direction;
pub mod errors;
pub mod file;
pub mod graph;
pub mod grid;
mod heuristic;
pub mod import;
mod landscape;
mod loader;
mod metric;
pub mod multi_source;
mod posed;
pub mod puzzle;
pub mod queens;
pub mod space;
mod states;
mod walker;
mod world;

pub use direction::Direction;
pub use heuristic::{Heuristic, Ruler};
pub use landscape::Landscape;
pub use metric::Metric;
pub use posed::Problem;
pub use states::{Described, Listed, Move, Packed, Space, State, Way};
pub use walker::Walker;
pub use world::{Kind, World};
pub(crate) use world::{with_fastest, with_space};
