//! Estimates of the cost that remains to a goal.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Place};
use super::grid::{Grid, Layout};
use super::tiles::Tiles;
use super::{Kind, Packed, State, World};
use crate::cost::Cost;
use crate::keyword::keywords;

keywords! {
    /// A heuristic that is computed, not listed.
    pub enum Metric { Zero, Haversine, Euclidean, Manhattan, Octile, Chebyshev, Misplaced, LinearConflict }
}

impl Metric {
    pub fn for_kind(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Graph => &[Self::Zero, Self::Haversine, Self::Euclidean],
            Kind::Grid => &[Self::Zero, Self::Manhattan, Self::Octile, Self::Chebyshev, Self::Euclidean],
            Kind::Puzzle => &[Self::Zero, Self::Misplaced, Self::Manhattan, Self::LinearConflict],
            Kind::Queens => &[],
        }
    }

    /// The tightest distance that never overestimates in `world`. Nothing is known of a graph.
    pub fn safe(world: &World) -> Self {
        match world {
            World::Graph(_) => Self::Zero,
            World::Grid(grid) if grid.moves().have_diagonals() && grid.moves().diagonal == Cost::ONE => Self::Chebyshev,
            World::Grid(grid) if grid.moves().have_diagonals() && grid.moves().diagonal < Cost::whole(2) => {
                Self::Octile
            }
            World::Grid(_) | World::Puzzle(_) => Self::Manhattan,
        }
    }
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
    /// The distance on a grid with no walls, where a diagonal costs so much. With none, as the crow flies.
    Open {
        layout: Layout,
        target: (u32, u32),
        diagonal: Option<Cost>,
    },
    Tiles(Arc<Tiles>),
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
        let to =
            |&goal: &State| match world {
                _ if metric == Metric::Zero => Self::Zero,
                World::Graph(graph) => graph
                    .place(Packed::pack(goal))
                    .map_or(Self::Zero, |target| Self::StraightLine { graph: Arc::clone(graph), target, decimals }),
                World::Grid(grid) => Self::open(grid, metric, goal),
                World::Puzzle(puzzle) => Self::Tiles(Arc::new(Tiles::new(puzzle, goal, metric))),
            };
        match goals {
            [only] => to(only),
            _ if metric == Metric::Zero || goals.is_empty() => Self::Zero,
            _ => Self::Nearest(goals.iter().map(to).collect()),
        }
    }

    fn open(grid: &Grid, metric: Metric, goal: State) -> Self {
        let diagonal = match metric {
            Metric::Euclidean => None,
            Metric::Octile => Some(grid.moves().diagonal),
            Metric::Chebyshev => Some(Cost::ONE),
            _ => Some(Cost::whole(2)),
        };
        Self::Open { layout: grid.layout, target: grid.layout.xy(Packed::pack(goal)), diagonal }
    }

    /// The same values, worked out once. That pays where a small graph is searched many times.
    pub fn tabulated(&self, world: &World) -> Self {
        const MOST_NODES: usize = 1000;
        match (self, world) {
            (Self::Zero, _) => Self::Zero,
            (_, World::Graph(graph)) if graph.vertices().len() <= MOST_NODES => {
                Self::Table((0..graph.vertices().len()).map(|index| self.at(State(index as u128))).collect())
            }
            _ => self.clone(),
        }
    }

    /// The estimate of the cost from `state` to a goal.
    #[inline(always)]
    pub fn at(&self, state: State) -> Cost {
        match *self {
            Self::Tiles(ref tiles) => Cost::whole(tiles.at(state)),
            Self::Open { layout, target, diagonal: Some(diagonal) } => {
                let (across, down) = gaps(layout, state, target);
                Cost::whole(across.abs_diff(down)) + diagonal * across.min(down)
            }
            _ => self.at_leisure(state),
        }
    }

    /// The cases that no inner loop depends on.
    fn at_leisure(&self, state: State) -> Cost {
        match self {
            Self::Table(values) => values[state.0 as usize],
            Self::StraightLine { graph, target, decimals } => {
                let length = graph.place(Packed::pack(state)).map_or(0.0, |place| place.distance(*target));
                Cost::from_length(length, *decimals)
            }
            Self::Open { layout, target, diagonal: None } => {
                let (across, down) = gaps(*layout, state, *target);
                let squared = |gap| u128::from(Cost::whole(gap).billionths()).pow(2);
                Cost::from_billionths((squared(across) + squared(down)).isqrt() as u64)
            }
            Self::Max(parts) => parts.iter().map(|part| part.at(state)).max().unwrap_or_default(),
            Self::Nearest(parts) => parts.iter().map(|part| part.at(state)).min().unwrap_or_default(),
            Self::Amended(base, changes) => changes.get(&state).copied().unwrap_or_else(|| base.at(state)),
            Self::Weighted(base, weight) => base.at(state).times(*weight),
            Self::Zero => Cost::ZERO,
            Self::Tiles(_) | Self::Open { .. } => self.at(state),
        }
    }

    /// Whether it is consistent by its very definition, in `world`.
    pub fn is_safe(&self, world: &World) -> bool {
        match (self, world) {
            (Self::Zero | Self::Tiles(_), _) => true,
            (&Self::Open { diagonal: Some(diagonal), .. }, World::Grid(grid)) => {
                let moves = grid.moves();
                diagonal <= Cost::whole(2) && (!moves.have_diagonals() || diagonal <= moves.diagonal)
            }
            _ => false,
        }
    }

    /// The most decimals that a value can have.
    pub fn decimals(&self) -> u32 {
        match self {
            Self::Zero | Self::Tiles(_) => 0,
            Self::Weighted(base, weight) => base.decimals() + weight.decimals(),
            Self::Table(values) => values.iter().map(|value| value.decimals()).max().unwrap_or(0),
            Self::StraightLine { decimals, .. } => *decimals,
            Self::Open { diagonal, .. } => diagonal.map_or(Cost::MAX_DECIMALS, Cost::decimals),
            Self::Max(parts) | Self::Nearest(parts) => parts.iter().map(Self::decimals).max().unwrap_or(0),
            Self::Amended(base, changes) => {
                changes.values().map(|value| value.decimals()).fold(base.decimals(), u32::max)
            }
        }
    }
}

#[inline(always)]
fn gaps(layout: Layout, state: State, target: (u32, u32)) -> (u32, u32) {
    let (x, y) = layout.xy(Packed::pack(state));
    (x.abs_diff(target.0), y.abs_diff(target.1))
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
        let distance = |&metric: &Metric| Heuristic::distance(&self.world, metric, targets, self.decimals);
        match &self.metrics[..] {
            [only] => distance(only),
            several => Heuristic::Max(several.iter().map(distance).collect()),
        }
    }

    /// The most that any estimate falls when its target goes from `old` to `new`. That is the
    /// distance between the two, unless rounding has bent the triangle inequality.
    pub fn shift(&self, old: State, new: State) -> Cost {
        let (before, after) = (self.to(&[old]), self.to(&[new]));
        let fall = |state| before.at(state).checked_sub(after.at(state)).unwrap_or_default();
        match &*self.world {
            _ if old == new || self.metrics == [Metric::Zero] => Cost::ZERO,
            World::Graph(_) => self.world.states().map(fall).max().unwrap_or_default(),
            _ => fall(new) + Cost::from_billionths(self.metrics.contains(&Metric::Euclidean).into()),
        }
    }
}
