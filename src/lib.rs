//! Turn-by-turn tables of search algorithms, for courses on search in AI.
//!
//! [`app`] does the work: a command is a function from a request and a host to a report. [`cli`] is
//! the host that has a disk and a terminal. `docs/architecture.md` is the map of the rest.

pub mod app;
mod base;
pub mod cli;
mod document;
mod engine;
mod mark;
mod problem;
mod report;
mod study;
#[cfg(test)]
mod tests;
