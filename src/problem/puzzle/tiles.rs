//! The heuristics of a sliding puzzle, read from tables that are made once for its goal.

use super::{MAX_SIDE, Puzzle};
use crate::base::cost::Cost;
use crate::problem::{Metric, State};

pub const METRICS: &[Metric] = &[
    Metric::Zero,
    Metric::Misplaced,
    Metric::Manhattan,
    Metric::LinearConflict,
];

/// A number for each row and for each column. Its digits are the line's cells: 0, or if the tile
/// belongs in this line, 1 + its place in it.
type Lines = [u16; 2 * MAX_SIDE];
const BASE: u16 = MAX_SIDE as u16 + 1;

#[derive(Debug)]
pub struct Tiles {
    pub metric: Metric,
    puzzle: Puzzle,
    /// What each tile adds in each cell.
    by_cell: Vec<[u8; 32]>,
    /// The same for each byte of a small board, which holds two cells.
    by_byte: [[u8; 256]; 8],
    /// For linear conflicts: what each tile in each cell adds to the lines, and what each line costs.
    lines: Vec<[Lines; 32]>,
    detours: Vec<u8>,
}

impl Tiles {
    pub fn new(puzzle: &Puzzle, goal: State, metric: Metric) -> Self {
        let (cells, columns) = (puzzle.cells(), puzzle.columns);
        let mut by_cell = vec![[0; 32]; cells];
        let mut lines = vec![[Lines::default(); 32]; cells];
        let homes = puzzle.tiles(goal).map(usize::from).enumerate();
        for (home, tile) in homes.filter(|&(_, tile)| tile > 0) {
            for cell in 0..cells {
                let [here, home] = [cell, home].map(|cell| (cell / columns, cell % columns));
                by_cell[cell][tile] = estimate(metric, here, home);
                lines[cell][tile] = line_digits(here, home);
            }
        }
        let mut codes = BASE.pow(puzzle.rows.max(columns) as u32);
        if metric != Metric::LinearConflict {
            (lines, codes) = (Vec::new(), 0);
        }
        let at = |place: usize, tile: usize| {
            cells
                .checked_sub(place + 1)
                .map_or(0, |cell| by_cell[cell][tile])
        };
        let by_byte = std::array::from_fn(|byte| {
            std::array::from_fn(|two| at(2 * byte, two % 16) + at(2 * byte + 1, two / 16))
        });

        Self {
            metric,
            puzzle: puzzle.clone(),
            by_cell,
            by_byte,
            lines,
            detours: (0..codes).map(detour).collect(),
        }
    }

    /// The estimate, in moves.
    #[inline(always)]
    pub fn at(&self, board: State) -> u32 {
        // A board of more than 16 cells has tiles above the 64th bit.
        let distances = match u64::try_from(board.0) {
            Ok(small) => small
                .to_le_bytes()
                .into_iter()
                .zip(&self.by_byte)
                .map(|(byte, table)| u32::from(table[usize::from(byte)]))
                .sum(),
            Err(_) => self.distances(board),
        };
        if self.lines.is_empty() {
            distances
        } else {
            distances + self.conflicts(board)
        }
    }

    /// Whether each tile counts alone, which is not so with linear conflicts.
    pub fn is_a_sum(&self) -> bool {
        self.lines.is_empty()
    }

    /// What a tile adds in a place, which is counted from the last.
    pub(super) fn share(&self, place: u32, tile: usize) -> Cost {
        let cell = self.by_cell.iter().rev().nth(place as usize);
        Cost::whole(cell.map_or(0, |cell| cell[tile].into()))
    }

    fn distances(&self, board: State) -> u32 {
        self.puzzle
            .tiles(board)
            .zip(&self.by_cell)
            .map(|(tile, table)| u32::from(table[usize::from(tile)]))
            .sum()
    }

    fn conflicts(&self, State(mut board): State) -> u32 {
        let bits = self.puzzle.bits_per_tile();
        let mut lines = Lines::default();
        for table in self.lines.iter().rev() {
            let added = &table[board as usize & ((1 << bits) - 1) & 31];
            lines = std::array::from_fn(|line| lines[line] + added[line]);
            board = if bits == 4 { board >> 4 } else { board >> 5 };
        }
        lines
            .iter()
            .map(|&line| u32::from(self.detours[usize::from(line)]))
            .sum()
    }
}

/// What one tile adds to h, from its row and column and those of its home.
fn estimate(metric: Metric, here: (usize, usize), home: (usize, usize)) -> u8 {
    match metric {
        Metric::Misplaced => u8::from(here != home),
        _ => (here.0.abs_diff(home.0) + here.1.abs_diff(home.1)) as u8,
    }
}

/// What one tile adds to the numbers of its row and of its column.
fn line_digits((row, column): (usize, usize), home: (usize, usize)) -> Lines {
    let digit = |home: usize, place: usize| (home as u16 + 1) * BASE.pow(place as u32);
    let mut lines = Lines::default();
    lines[row] = u16::from(row == home.0) * digit(home.1, column);
    lines[MAX_SIDE + column] = u16::from(column == home.1) * digit(home.0, row);
    lines
}

/// Tiles cannot pass one another in their line: all but the most that are already in order must
/// step out of it and back, which takes two moves each.
fn detour(line: u16) -> u8 {
    let homes = (0..MAX_SIDE as u32)
        .map(|place| usize::from(line / BASE.pow(place) % BASE))
        .filter(|&home| home > 0);
    let (mut count, mut in_order_up_to) = (0, [0; BASE as usize]);
    for home in homes {
        count += 1;
        in_order_up_to[home] = 1 + in_order_up_to[..home].iter().max().unwrap_or(&0);
    }
    2 * (count - in_order_up_to.iter().max().unwrap_or(&0))
}
