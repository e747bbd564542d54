//! Making exercises, and telling what a problem is good for.

mod boards;
mod brief;
mod draft;
mod generator;
mod memo;
mod requirement;
pub mod review;
mod seed;
mod seeker;
mod verdicts;

pub use boards::boards;
pub use brief::Specification;
pub use generator::{GeneratedMap, Unmet, codes, generate};
pub use requirement::{Requirement, Trials, WatchedEvents};
pub use seed::Seed;
pub use verdicts::{VERDICTS, generate_mixed};

/// The fewest and the most nodes of a map, and the most variants.
pub const NODES: std::ops::RangeInclusive<u32> = 5..=20;
pub const MAX_VARIANTS: u32 = 1000;
