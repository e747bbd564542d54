//! The algorithms. To read them, start at `recipe/mod.rs`.
//!
//! A search prints nothing and keeps no history. Every loop takes a closure, its observer, and calls
//! it with what has just happened.

pub mod algorithms;
mod bidirectional;
mod conventions;
mod deepening;
mod event;
pub mod incremental;
mod limits;
pub mod local;
mod order;
mod outcome;
mod plan;
pub mod position;
mod rbfs;
mod recipe;
pub mod rules;
mod run;
mod strategy;
mod successors;
pub mod trace;

pub use event::{Admission, Child, Entry, Event, Notice, Refusal, Snapshot, StopTest, Visit};
pub use limits::{Limit, Limits};
pub use order::{Order, Priority};
pub use outcome::{Counts, Outcome, Path, Round, Run};
pub use run::{OneRound, observe, one_round, solve, watch};
pub use strategy::{Bound, MAX_DEPTH, Method, Strategy};
