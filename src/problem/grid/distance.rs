//! The heuristics of a grid: the distance to a goal, were there no walls.

use super::{CellIndex, Grid, GridLayout};
use crate::base::cost::Cost;
use crate::problem::Metric;

pub const METRICS: &[Metric] = &[
    Metric::Zero,
    Metric::Manhattan,
    Metric::Octile,
    Metric::Chebyshev,
    Metric::Euclidean,
];

#[derive(Clone, Debug)]
pub struct Distance {
    stride: u32,
    /// 2⁶⁴ over the stride, rounded up. A product by it divides any cell exactly, and much sooner.
    inverse: u64,
    /// Its line, and its place in it. Which of them is x makes no difference to a distance.
    goal: (u32, u32),
    /// What a diagonal costs. With none, the distance is as the crow flies.
    diagonal: Option<Cost>,
    /// Whether it fits every move of the grid.
    pub is_safe: bool,
}

impl Distance {
    pub fn new(grid: &Grid, goal: CellIndex, metric: Metric) -> Self {
        let (moves, stride) = (&grid.moves, grid.layout.stride());
        let diagonal = match metric {
            Metric::Euclidean => None,
            Metric::Octile => Some(moves.diagonal),
            Metric::Chebyshev => Some(Cost::ONE),
            _ => Some(Cost::whole(2)),
        };
        let is_safe =
            diagonal.is_some_and(|diagonal| !moves.have_diagonals() || diagonal <= moves.diagonal);
        Self {
            stride,
            inverse: u64::MAX / u64::from(stride) + 1,
            goal: (goal / stride, goal % stride),
            diagonal,
            is_safe,
        }
    }

    #[inline(always)]
    pub fn at(&self, cell: CellIndex) -> Cost {
        let x = ((u128::from(cell) * u128::from(self.inverse)) >> 64) as u32;
        let y = cell - x * self.stride;
        let (across, down) = (x.abs_diff(self.goal.0), y.abs_diff(self.goal.1));
        match self.diagonal {
            Some(diagonal) => Cost::whole(across.abs_diff(down)) + diagonal * across.min(down),
            None => hypotenuse(across, down),
        }
    }

    pub fn decimals(&self) -> u32 {
        self.diagonal.map_or(Cost::MAX_DECIMALS, Cost::decimals)
    }
}

/// The straight line to the nearest of many goals, with one square root for them all.
#[derive(Clone, Debug)]
pub struct NearestLine {
    layout: GridLayout,
    goals: Vec<(u32, u32)>,
}

impl NearestLine {
    pub fn new(grid: &Grid, goals: impl Iterator<Item = CellIndex>) -> Self {
        Self {
            layout: grid.layout,
            goals: goals.map(|goal| grid.layout.xy(goal)).collect(),
        }
    }

    pub fn at(&self, cell: CellIndex) -> Cost {
        let (x, y) = self.layout.xy(cell);
        self.goals
            .iter()
            .map(|goal| (x.abs_diff(goal.0), y.abs_diff(goal.1)))
            .min_by_key(|&(across, down)| u64::from(across).pow(2) + u64::from(down).pow(2))
            .map_or(Cost::ZERO, |(across, down)| hypotenuse(across, down))
    }
}

fn hypotenuse(across: u32, down: u32) -> Cost {
    let squared = |side| u128::from(Cost::whole(side).billionths()).pow(2);
    Cost::from_billionths((squared(across) + squared(down)).isqrt() as u64)
}
