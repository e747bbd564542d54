//! A space searched from several states at once, along its edges or against them.

use super::Way;
use super::{Space, State, World};
use crate::base::cost::Cost;

/// Stands before the sources, so that one search starts from them all.
pub const ORIGIN: State = State(u128::MAX);

pub struct MultiSource<'a> {
    pub world: &'a World,
    pub sources: &'a [State],
    pub way: Way,
    /// The states that a forward search may enter.
    pub within: &'a (dyn Fn(State) -> bool + Sync),
}

impl Space for MultiSource<'_> {
    type State = State;

    fn successors(&self, state: State, mut visit: impl FnMut(State, Cost)) {
        match state {
            ORIGIN => self
                .sources
                .iter()
                .for_each(|&source| visit(source, Cost::ZERO)),
            _ if self.way == Way::Backward => self.world.predecessors(state, visit),
            _ => self.world.successors(state, |next, cost| {
                if (self.within)(next) {
                    visit(next, cost);
                }
            }),
        }
    }
}
