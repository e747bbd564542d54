//! What the teacher asks of a set of variants.

use super::{Requirement, Seed};
use crate::base::cost::Cost;
use crate::base::lang::Lang;
use crate::engine::Method;
use crate::engine::rules::Layer;

/// What the teacher asks for.
#[derive(Clone)]
pub struct Specification {
    pub methods: Vec<Method>,
    /// Of A*'s h.
    pub weight: Option<Cost>,
    pub rules: Layer,
    pub requirements: Vec<Requirement>,
    pub nodes: usize,
    pub count: usize,
    pub seed: Seed,
    pub lang: Lang,
}
