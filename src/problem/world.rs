//! Every kind of space behind one type.

use std::sync::Arc;

use super::graph::Graph;
use super::{Packed, Space, State};
use crate::cost::Cost;

/// The space of a problem file.
#[derive(Clone, Debug)]
pub enum World {
    Graph(Arc<Graph>),
}

/// Evaluates `$body` with `$space` bound to the world's own kind of space.
macro_rules! with_space {
    ($world:expr, $space:ident => $body:expr) => {
        match $world {
            $crate::problem::World::Graph($space) => $body,
        }
    };
}
pub(crate) use with_space;

/// Why a text names no state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StateError {
    /// With the nearest name, if one is near, and all the names.
    Unknown { nearest: Option<String>, names: Vec<String> },
    /// It fits these names, which differ only by case or accents.
    Ambiguous(Vec<String>),
}

impl World {
    /// The state as tables print it.
    pub fn name(&self, state: State) -> String {
        with_space!(self, space => space.name(Packed::pack(state)).to_owned())
    }

    /// The state that a user means by `text`.
    pub fn state(&self, text: &str) -> Result<State, StateError> {
        with_space!(self, space => space.state(text).map(Packed::unpack))
    }
}

impl Space for World {
    type State = State;

    fn successors(&self, state: State, mut visit: impl FnMut(State, Cost)) {
        with_space!(self, space => space.successors(Packed::pack(state), |next, cost| visit(next.unpack(), cost)));
    }
}
