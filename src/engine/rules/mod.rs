//! The conventions that make two courses trace one algorithm differently, as plain data.

mod choices;
mod presets;
mod rule;

pub use self::choices::{Choices, Layer};
pub use self::rule::{Preset, Rule, Rules};
pub use super::algorithms::{Algorithm, Planner};
pub use super::conventions::*;
