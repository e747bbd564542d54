//! One queen in each column. h is the number of pairs that attack each other.

mod load;

use std::fmt;

pub use self::load::{KEYS, find, read};
use super::Landscape;
use super::states::integers_below;
use crate::base::cost::Cost;
use crate::base::rng::Random;

pub const MAX_SIZE: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Queens {
    rows: Vec<usize>,
    /// How many queens each row and each diagonal holds, so that a move's effect is known at once.
    on_line: Vec<u32>,
    h: u32,
}

/// The queen of `column` goes to `row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueenMove {
    pub column: usize,
    pub row: usize,
}

impl Queens {
    /// Each of `rows` must be below their number.
    pub fn new(rows: Vec<usize>) -> Self {
        let mut queens = Self {
            on_line: vec![0; 5 * rows.len()],
            rows,
            h: 0,
        };
        for column in 0..queens.size() {
            let square = queens.square(column);
            queens.h += queens.on_lines_of(square);
            for line in queens.lines(square) {
                queens.on_line[line] += 1;
            }
        }
        queens
    }

    /// The queens that `text` lists, if they are `size` and on the board.
    pub fn parse(text: &str, size: usize) -> Option<Self> {
        let rows = integers_below(text, size).filter(|rows| rows.len() == size)?;
        let on_board = |row| usize::try_from(row).ok().filter(|&row| row < size);
        rows.into_iter()
            .map(on_board)
            .collect::<Option<_>>()
            .map(Self::new)
    }

    pub fn random(size: usize, random: &mut Random) -> Self {
        Self::new((0..size).map(|_| random.below(size)).collect())
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    pub fn h(&self) -> u32 {
        self.h
    }

    /// Where the queen of `column` stands.
    #[inline]
    fn square(&self, column: usize) -> QueenMove {
        let row = self.rows[column];
        QueenMove { column, row }
    }

    #[inline]
    fn lines(&self, QueenMove { column, row }: QueenMove) -> [usize; 3] {
        let size = self.size();
        [row, size + row + column, 4 * size + row - column]
    }

    #[inline]
    fn on_lines_of(&self, square: QueenMove) -> u32 {
        self.lines(square)
            .iter()
            .map(|&line| self.on_line[line])
            .sum()
    }

    /// h, less the attacks on the queen of `column`, which counts itself on each of its three lines.
    #[inline]
    fn h_without(&self, column: usize) -> u32 {
        self.h + 3 - self.on_lines_of(self.square(column))
    }

    /// The h of a neighbour. The move must change the queen's row.
    #[inline]
    pub fn h_after(&self, step: QueenMove) -> u32 {
        self.h_without(step.column) + self.on_lines_of(step)
    }

    #[inline]
    pub fn play(&mut self, step: QueenMove) {
        self.h = self.h_after(step);
        let left = self.square(step.column);
        self.rows[step.column] = step.row;
        for line in self.lines(left) {
            self.on_line[line] -= 1;
        }
        for line in self.lines(step) {
            self.on_line[line] += 1;
        }
    }

    /// Fills `best` with the moves to the neighbours of least h, by column then row, and returns that h.
    pub fn best_moves(&self, best: &mut Vec<QueenMove>) -> Option<u32> {
        let mut least = u32::MAX;
        best.clear();
        for column in 0..self.size() {
            let rest = self.h_without(column);
            for row in (0..self.size()).filter(|&row| row != self.rows[column]) {
                let h = rest + self.on_lines_of(QueenMove { column, row });
                if h < least {
                    least = h;
                    best.clear();
                }
                if h == least {
                    best.push(QueenMove { column, row });
                }
            }
        }
        (!best.is_empty()).then_some(least)
    }
}

impl Landscape for Queens {
    type Move = QueenMove;

    #[inline]
    fn height(&self) -> Cost {
        Cost::whole(self.h)
    }

    fn is_solved(&self) -> bool {
        self.h == 0
    }

    /// Every size has one but these two.
    fn has_solution(&self) -> bool {
        !matches!(self.size(), 2 | 3)
    }

    fn size(&self) -> usize {
        self.size()
    }

    fn neighbours(&self) -> u64 {
        (self.size() * (self.size() - 1)) as u64
    }

    fn lowest(&self, best: &mut Vec<QueenMove>) -> Option<Cost> {
        self.best_moves(best).map(Cost::whole)
    }

    #[inline]
    fn random_move(&self, random: &mut Random) -> Option<QueenMove> {
        let (column, other_row) = (random.below(self.size()), random.below(self.size() - 1));
        Some(QueenMove {
            column,
            row: other_row + usize::from(other_row >= self.rows[column]),
        })
    }

    #[inline]
    fn height_after(&self, step: QueenMove) -> Cost {
        Cost::whole(self.h_after(step))
    }

    #[inline]
    fn play(&mut self, step: QueenMove) {
        self.play(step);
    }

    fn drawn(&self, random: &mut Random) -> Self {
        Self::random(self.size(), random)
    }

    fn starts(&self) -> Option<u64> {
        (self.size() as u64).checked_pow(self.size() as u32)
    }

    /// The board whose rows are the digits of `rank`, in the base of its size.
    fn nth_start(&self, rank: u64) -> Self {
        let size = self.size();
        let row = |place| (rank / (size as u64).pow(place)) as usize % size;
        Self::new((0..size as u32).rev().map(row).collect())
    }
}

impl fmt::Display for Queens {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rows = Vec::from_iter(self.rows.iter().map(usize::to_string));
        write!(out, "({})", rows.join(", "))
    }
}
