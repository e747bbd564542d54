//! Estimates of the cost that remains to a goal.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::StraightLine;
use super::grid::{Distance, NearestLine};
use super::puzzle::Tiles;
use super::space::Estimate;
use super::{Metric, Packed, State, World};
use crate::base::cost::Cost;

#[derive(Clone, Debug, Default)]
pub enum Heuristic {
    #[default]
    Zero,
    /// A value for each node of a graph.
    Table(Arc<[Cost]>),
    StraightLine(StraightLine),
    Distance(Distance),
    NearestLine(NearestLine),
    Tiles(Arc<Tiles>),
    /// A formula, or a relaxation.
    Formulated(Estimate),
    Max(Vec<Heuristic>),
    /// One estimate for each goal: the nearest counts.
    Nearest(Vec<Heuristic>),
    /// Another heuristic, times a weight.
    Weighted(Box<Heuristic>, Cost),
    /// Another heuristic, with some values changed.
    Amended(Box<Heuristic>, FxHashMap<State, Cost>),
}

impl Heuristic {
    /// The distance to the nearest of `goals`. On a graph, it is rounded to `decimals`.
    pub fn distance(world: &World, metric: Metric, goals: &[State], decimals: u32) -> Self {
        let to = |&goal: &State| match world {
            _ if metric == Metric::Zero => Self::Zero,
            World::Graph(graph) => {
                Self::StraightLine(StraightLine::new(graph, Packed::pack(goal), decimals))
            }
            World::Grid(grid) => Self::Distance(Distance::new(grid, Packed::pack(goal), metric)),
            World::Puzzle(puzzle) => Self::Tiles(Arc::new(Tiles::new(puzzle, goal, metric))),
            World::Space(_) => Self::Zero,
        };
        match (goals, world) {
            ([only], _) => to(only),
            _ if metric == Metric::Zero || goals.is_empty() => Self::Zero,
            (_, World::Grid(grid)) if metric == Metric::Euclidean => Self::NearestLine(
                NearestLine::new(grid, goals.iter().map(|&goal| Packed::pack(goal))),
            ),
            _ => Self::Nearest(goals.iter().map(to).collect()),
        }
    }

    /// The same values, worked out once. That pays where a small graph is searched many times.
    pub fn tabulated(&self, world: &World) -> Self {
        /// On a larger graph, most of the values would never be asked for.
        const MOST_NODES: usize = 1000;
        match (self, world) {
            (Self::Zero, _) => Self::Zero,
            (Self::Weighted(plain, weight), _) => {
                Self::Weighted(plain.tabulated(world).into(), *weight)
            }
            (_, World::Graph(graph)) if graph.vertices().len() <= MOST_NODES => Self::Table(
                (0..graph.vertices().len())
                    .map(|index| self.at(State(index as u128)))
                    .collect(),
            ),
            _ => self.clone(),
        }
    }

    /// The same heuristic, with its values at `states` worked out now, and never again.
    pub fn remembered(&self, states: &[State]) -> Self {
        let values = states.iter().map(|&state| (state, self.at(state)));
        Self::Amended(self.clone().into(), values.collect())
    }

    /// The estimate of the cost from `state` to a goal.
    #[inline(always)]
    pub fn at(&self, state: State) -> Cost {
        match self {
            Self::Tiles(tiles) => Cost::whole(tiles.at(state)),
            Self::Distance(distance) => distance.at(Packed::pack(state)),
            _ => self.at_out_of_line(state),
        }
    }

    /// The slower cases, kept out of `at` so that it stays small enough to be inlined.
    fn at_out_of_line(&self, state: State) -> Cost {
        let at = |part: &Self| part.at(state);
        match self {
            Self::Zero => Cost::ZERO,
            Self::Table(values) => values[state.0 as usize],
            Self::NearestLine(line) => line.at(Packed::pack(state)),
            Self::StraightLine(line) => line.at(Packed::pack(state)),
            Self::Formulated(estimate) => estimate.at(state),
            Self::Max(parts) => parts.iter().map(at).max().unwrap_or_default(),
            Self::Nearest(parts) => parts.iter().map(at).min().unwrap_or_default(),
            Self::Amended(base, changes) => changes.get(&state).map_or_else(|| at(base), |&h| h),
            Self::Weighted(base, weight) => base.at(state).times(*weight),
            Self::Tiles(_) | Self::Distance(_) => self.at(state),
        }
    }

    pub fn tiles(&self) -> Option<&Tiles> {
        if let Self::Tiles(tiles) = self {
            Some(tiles)
        } else {
            None
        }
    }

    /// Whether it is consistent by its very definition.
    pub fn is_safe(&self) -> bool {
        match self {
            Self::Zero | Self::Tiles(_) | Self::Formulated(Estimate::Relaxed(_)) => true,
            Self::Distance(distance) => distance.is_safe,
            _ => false,
        }
    }

    /// The most decimals that a value can have.
    pub fn decimals(&self) -> u32 {
        match self {
            Self::Zero | Self::Tiles(_) => 0,
            Self::Weighted(base, weight) => base.decimals() + weight.decimals(),
            Self::Table(values) => most_decimals(values.iter()),
            Self::StraightLine(line) => line.decimals,
            Self::NearestLine(_) => Cost::MAX_DECIMALS,
            Self::Formulated(estimate) => estimate.decimals(),
            Self::Distance(distance) => distance.decimals(),
            Self::Max(parts) | Self::Nearest(parts) => {
                parts.iter().map(Self::decimals).max().unwrap_or(0)
            }
            Self::Amended(base, changes) => base.decimals().max(most_decimals(changes.values())),
        }
    }
}

fn most_decimals<'a>(values: impl Iterator<Item = &'a Cost>) -> u32 {
    values.map(|value| value.decimals()).max().unwrap_or(0)
}

/// The greatest of some distances, which can be measured between any two states.
#[derive(Clone, Debug)]
pub struct Ruler {
    pub world: Arc<World>,
    pub metrics: Vec<Metric>,
    pub decimals: u32,
}

impl Ruler {
    pub fn to(&self, targets: &[State]) -> Heuristic {
        let distance =
            |&metric: &Metric| Heuristic::distance(&self.world, metric, targets, self.decimals);
        match &self.metrics[..] {
            [only] => distance(only),
            several => Heuristic::Max(several.iter().map(distance).collect()),
        }
    }

    /// The most that any estimate falls when its target goes from `old` to `new`. That is the
    /// distance between the two, unless rounding has bent the triangle inequality.
    pub fn shift(&self, old: State, new: State) -> Cost {
        let (before, after) = (self.to(&[old]), self.to(&[new]));
        let fall = |state| {
            before
                .at(state)
                .checked_sub(after.at(state))
                .unwrap_or_default()
        };
        match &*self.world {
            _ if old == new || self.metrics == [Metric::Zero] => Cost::ZERO,
            World::Graph(_) => self.world.states().map(fall).max().unwrap_or_default(),
            _ => {
                fall(new) + Cost::from_billionths(self.metrics.contains(&Metric::Euclidean).into())
            }
        }
    }
}
