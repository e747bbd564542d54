//! Turn-by-turn tables of search algorithms, for courses on search in AI.
//!
//! [`app`] does the work: a command is a function from a request and a host to a report. [`cli`] is
//! the host that has a disk and a terminal. `docs/architecture.md` is the map of the rest.

// The page leaves out what only the disk and the terminal use.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod answer;
pub mod app;
mod base;
mod class;
#[cfg_attr(target_family = "wasm", path = "cli/web.rs")]
pub mod cli;
mod document;
mod engine;
mod files;
mod judge;
mod problem;
mod report;
mod study;
#[cfg(test)]
mod tests;
