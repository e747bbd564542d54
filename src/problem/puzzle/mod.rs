//! Sliding tiles. A board is one integer, with its first cell in the highest bits.

mod errors;
mod load;
mod numbering;
mod small;
mod tiles;

pub use self::load::{KEYS, read};
pub use self::small::SmallPuzzle;
pub use self::tiles::{METRICS, Tiles};
use super::states::integers_below;
use super::{Described, Direction, Metric, Move, Space, State};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::base::message::Message;
use crate::base::rng::Random;

/// The most rows, and the most columns.
pub const MAX_SIDE: usize = 5;
const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// That in which the blank tries its moves.
    pub order: Vec<Direction>,
    pub rows: usize,
    pub columns: usize,
    /// For each place of the blank, from the last: how many places it may go to, and those places.
    slides: [(u8, [u8; 4]); MAX_CELLS],
}

impl Puzzle {
    /// `order` is that in which the blank tries its moves.
    pub fn new(rows: usize, columns: usize, order: &[Direction]) -> Self {
        let mut slides = [(0, [0; 4]); MAX_CELLS];
        for (place, (count, targets)) in slides.iter_mut().enumerate().take(rows * columns) {
            for (dx, dy) in order.iter().map(|direction| direction.step()) {
                // Places count from the last cell, so the directions are turned round.
                let (column, row) = ((place % columns) as i32 - dx, (place / columns) as i32 - dy);
                if (0..columns as i32).contains(&column) && (0..rows as i32).contains(&row) {
                    targets[usize::from(*count)] = (row * columns as i32 + column) as u8;
                    *count += 1;
                }
            }
        }
        Self {
            order: order.to_vec(),
            rows,
            columns,
            slides,
        }
    }

    pub fn cells(&self) -> usize {
        self.rows * self.columns
    }

    pub fn is_small(&self) -> bool {
        self.cells() <= 16
    }

    fn bits_per_tile(&self) -> usize {
        if self.is_small() { 4 } else { 5 }
    }

    /// In reading order, with 0 for the blank.
    pub fn tiles(&self, board: State) -> impl Iterator<Item = u8> + use<> {
        let bits = self.bits_per_tile();
        (0..self.cells())
            .rev()
            .map(move |place| (board.0 >> (place * bits)) as u8 & ((1 << bits) - 1))
    }

    fn board(&self, tiles: impl IntoIterator<Item = u8>) -> State {
        State(tiles.into_iter().fold(0, |board, tile| {
            board << self.bits_per_tile() | u128::from(tile)
        }))
    }

    /// The tiles in order, and the blank last.
    pub fn ordered(&self) -> State {
        self.board((1..self.cells() as u8).chain([0]))
    }

    /// A board drawn among those that `from` can reach.
    pub fn shuffled(&self, from: State, random: &mut Random) -> State {
        let mut tiles: Vec<_> = self.tiles(from).collect();
        if self.is_a_line() {
            tiles.retain(|&tile| tile > 0);
            tiles.insert(random.below(self.cells()), 0);
            return self.board(tiles);
        }
        loop {
            let board = self.board(random.sample(&tiles, tiles.len()));
            if self.may_reach(from, board) {
                return board;
            }
        }
    }

    /// The blank's column and row.
    fn blank(&self, board: State) -> (i32, i32) {
        let cell = self.tiles(board).position(|tile| tile == 0).unwrap_or(0);
        ((cell % self.columns) as i32, (cell / self.columns) as i32)
    }

    /// Which way the blank goes between two boards that follow each other.
    pub fn direction(&self, from: State, to: State) -> Option<Direction> {
        let ((x, y), (next_x, next_y)) = (self.blank(from), self.blank(to));
        Direction::STRAIGHT
            .into_iter()
            .find(|direction| direction.step() == (next_x - x, next_y - y))
    }

    /// How many boards can be reached from any one.
    pub fn boards(&self) -> u128 {
        let cells = self.cells() as u128;
        if self.is_a_line() {
            cells
        } else {
            (1..=cells).product::<u128>() / 2
        }
    }

    fn is_a_line(&self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The number of moves from each place of the blank.
    pub fn degrees(&self) -> impl Iterator<Item = usize> {
        self.slides[..self.cells()]
            .iter()
            .map(|&(count, _)| count.into())
    }

    /// The board with these tiles, in reading order. `typed` is how the user wrote it.
    pub fn arrange(&self, tiles: &[i64], typed: &str) -> Result<State> {
        let (cells, typed) = (self.cells() as i64, Message::typed(typed));
        let twice = || {
            tiles
                .iter()
                .enumerate()
                .find(|&(index, tile)| tiles[..index].contains(tile))
        };
        let cause = match (0..cells).find(|tile| !tiles.contains(tile)) {
            _ if tiles.len() != self.cells() => errors::other_shape(typed, self.rows, self.columns),
            Some(absent) if let Some((_, &twice)) = twice() => {
                errors::tile_twice(typed, twice, absent)
            }
            Some(0) => errors::no_blank(typed),
            Some(absent) => errors::no_tile(typed, absent),
            None => return Ok(self.board(tiles.iter().map(|&tile| tile as u8))),
        };
        Err(errors::not_a_board(
            cause,
            cells - 1,
            self.name(self.ordered()),
        ))
    }

    /// The places from which a tile may slide into the blank at `place`.
    #[inline]
    fn slides(&self, place: u32) -> impl DoubleEndedIterator<Item = u32> {
        let (count, targets) = &self.slides[place as usize];
        targets[..usize::from(*count)]
            .iter()
            .map(|&target| target.into())
    }
}

impl Described for Puzzle {
    fn name(&self, board: State) -> String {
        let tiles: Vec<_> = self.tiles(board).map(|tile| tile.to_string()).collect();
        Vec::from_iter(tiles.chunks(self.columns).map(|row| row.join(" "))).join(" / ")
    }

    fn state(&self, typed: &str) -> Result<State> {
        let tiles = integers_below(&typed.replace(['_', '.'], "0"), self.cells());
        self.arrange(&tiles.unwrap_or_default(), typed)
    }

    /// A move is named for the way that the blank goes.
    fn moves(&self, board: State) -> Vec<Move> {
        let mut moves = Vec::new();
        self.successors(board, |to, cost| {
            moves.extend(self.direction(board, to).map(|way| Move {
                action: way.to_string(),
                to,
                cost,
            }));
        });
        moves
    }

    fn safe_metric(&self) -> Metric {
        Metric::Manhattan
    }
}

impl Space for Puzzle {
    type State = State;

    fn successors(&self, State(board): State, mut visit: impl FnMut(State, Cost)) {
        let bits = self.bits_per_tile() as u32;
        let tile_at = |place: u32| board >> (place * bits) & ((1 << bits) - 1);
        let blank = (0..self.cells() as u32)
            .find(|&place| tile_at(place) == 0)
            .unwrap_or(0);
        for place in self.slides(blank) {
            visit(
                State(board ^ tile_at(place) << (place * bits) ^ tile_at(place) << (blank * bits)),
                Cost::ONE,
            );
        }
    }

    /// Each move swaps two cells and shifts the blank by one, so the sum of the two parities never changes.
    fn may_reach(&self, from: State, to: State) -> bool {
        if self.is_a_line() {
            let order = |board| self.tiles(board).filter(|&tile| tile > 0);
            return order(from).eq(order(to));
        }
        let parity = |board| {
            let tiles: Vec<_> = self.tiles(board).collect();
            let inversions = |cell: usize| {
                tiles[..cell]
                    .iter()
                    .filter(|&&earlier| earlier > tiles[cell])
                    .count()
            };
            let (x, y) = self.blank(board);
            ((0..tiles.len()).map(inversions).sum::<usize>() + (x + y) as usize) % 2
        };
        parity(from) == parity(to)
    }
}
