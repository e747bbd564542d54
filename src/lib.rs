//! Turn-by-turn tables of search algorithms, for courses on search in AI.
//!
//! The modules are layers: `docs/architecture.md` gives their order. To read the algorithms,
//! start at [`engine::Search`].

pub mod analysis;
pub mod cli;
pub mod cost;
pub mod decode;
pub mod document;
pub mod draw;
pub mod engine;
pub mod exercise;
pub mod json;
pub mod keyword;
mod lang;
pub mod load;
pub mod mark;
pub mod name;
pub mod presentation;
pub mod problem;
pub mod render;
pub mod report;
pub mod rng;
pub mod rules;
pub mod trace;
