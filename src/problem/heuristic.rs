//! Estimates of the cost that remains to a goal.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Place};
use super::{Packed, State};
use crate::cost::Cost;
use crate::keyword::keywords;

keywords! {
    /// A heuristic that is computed, not listed.
    pub enum Metric { Zero, Haversine, Euclidean }
}

#[derive(Clone, Debug, Default)]
pub enum Heuristic {
    #[default]
    Zero,
    /// A value for each node of a graph.
    Table(Arc<[Cost]>),
    /// The distance from a node of `graph` to `target`, as the crow flies.
    StraightLine {
        graph: Arc<Graph>,
        target: Place,
        decimals: u32,
    },
    Max(Vec<Heuristic>),
    /// One estimate for each goal: the nearest counts.
    Nearest(Vec<Heuristic>),
    /// Another heuristic, with some values changed.
    Amended(Box<Heuristic>, FxHashMap<State, Cost>),
}

impl Heuristic {
    /// The estimate of the cost from `state` to a goal.
    pub fn at(&self, state: State) -> Cost {
        match self {
            Self::Zero => Cost::ZERO,
            Self::Table(values) => values[state.0 as usize],
            Self::StraightLine { graph, target, decimals } => {
                let length = graph.place(Packed::pack(state)).map_or(0.0, |place| place.distance(*target));
                Cost::from_length(length, *decimals)
            }
            Self::Max(parts) => parts.iter().map(|part| part.at(state)).max().unwrap_or_default(),
            Self::Nearest(parts) => parts.iter().map(|part| part.at(state)).min().unwrap_or_default(),
            Self::Amended(base, changes) => changes.get(&state).copied().unwrap_or_else(|| base.at(state)),
        }
    }

    /// The least of one estimate per goal.
    pub fn nearest(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::Nearest(parts) }
    }
}
