//! The moves that are open from each cell, worked out for a whole grid at once.
//!
//! A processor cannot foresee where the walls are, so a test for each, in the middle of a search, is slow.

use super::{CellIndex, Grid, WALL};
use crate::base::cost::Cost;

#[derive(Clone, Debug)]
pub struct Ways {
    /// For each direction, the change of index and the length of the move.
    steps: [(i32, Cost); 8],
    /// For each cell, a bit for each direction that is open.
    open: Vec<u8>,
    /// Whether every move costs its length.
    pub is_flat: bool,
}

impl Ways {
    pub fn new(grid: &Grid) -> Self {
        let mut ways = Self {
            steps: [(0, Cost::ONE); 8],
            open: vec![0; grid.terrain.len()],
            is_flat: grid.terrain.iter().fold(0, |all, terrain| all | terrain) <= 1,
        };
        let first = grid.layout.stride() as usize + 1;
        let walls = |offset: i32| {
            let cells = &grid.terrain[first.wrapping_add_signed(offset as isize)..];
            cells.iter().map(|&terrain| u8::from(terrain == WALL))
        };
        for (way, &(across, down)) in grid.offsets.iter().enumerate() {
            let (length, corners) = grid.step(across, down);
            ways.steps[way] = (across + down, length);
            let ends = walls(0).zip(walls(across + down));
            let around = ends.zip(walls(across).zip(walls(down)));
            for (open, ((here, there), (one, other))) in ways.open[first..].iter_mut().zip(around) {
                *open |= u8::from((here + there == 0) & (one + other <= corners)) << way;
            }
        }
        ways
    }

    /// As [`Grid::neighbours`], but no move leaves a wall.
    #[inline(always)]
    pub fn from(&self, cell: CellIndex, mut visit: impl FnMut(CellIndex, Cost)) {
        let mut open = self.open[cell as usize];
        while open != 0 {
            let (offset, length) = self.steps[open.trailing_zeros() as usize];
            visit(cell.wrapping_add_signed(offset), length);
            open &= open - 1;
        }
    }
}
