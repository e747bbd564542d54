//! Marking students' answers, in four steps.
//!
//! `page` turns a file into what a person sees, `read` finds what that says, and `judge` tells
//! whether it is right. `audit` decides whether the mark is sure, and `class` knows whose work it is.

pub mod audit;
pub mod class;
pub mod diff;
pub mod doubt;
pub mod judge;
mod matching;
pub mod page;
pub mod paper;
pub mod questions;
pub mod read;
pub mod scheme;
