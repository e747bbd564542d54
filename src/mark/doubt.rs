//! Why a mark must be seen by the teacher before it counts.

use super::page::{Spot, Unreadable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub cause: Cause,
    /// As the teacher will look for it. Empty until the paper that holds the answer fills it in.
    pub file: String,
    pub at: Option<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Ownership(super::class::Ownership),
    Unreadable(Unreadable),
}

impl Doubt {
    pub fn new(cause: Cause, at: Option<Spot>) -> Self {
        Self { cause, file: String::new(), at }
    }
}
