//! Questions about a problem that take more than one search to answer.

pub mod audit;
pub mod batch;
pub mod distances;
pub mod exercise;
pub mod facts;
pub mod gluing;
pub mod growth;
mod loops;
pub mod mistake;
pub mod naive;
pub mod optimum;
pub mod presets;
pub mod replanning;
pub mod share;
pub mod trials;
pub mod ways;

/// Told each time that one of the runs of a batch ends.
pub type Tick<'a> = &'a (dyn Fn() + Sync);

/// How many runs a batch makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runs {
    Count(u64),
    All,
}
