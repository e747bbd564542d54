//! A puzzle of 16 cells at most, whose boards take 64 bits.

use super::{Puzzle, Tiles};
use crate::base::cost::Cost;
use crate::problem::{Listed, Space, State};

pub struct SmallPuzzle {
    puzzle: Puzzle,
    /// What each tile adds to h in each place, if h is such a sum.
    shares: Option<Box<[[Cost; 16]; 16]>>,
}

impl SmallPuzzle {
    /// `heuristic` is that of the problem, if it is one of a puzzle's own.
    pub fn new(puzzle: &Puzzle, heuristic: Option<&Tiles>) -> Self {
        Self {
            puzzle: puzzle.clone(),
            shares: heuristic.and_then(Tiles::shares),
        }
    }
}

/// The place of the blank, from the last.
#[inline(always)]
fn blank(board: u64) -> u32 {
    const ONES: u64 = u64::MAX / 15;
    // Taking 1 from each tile first borrows at the blank.
    (board.wrapping_sub(ONES) & !board & ONES << 3).trailing_zeros() / 4 % 16
}

/// The board once the tile at `place` has slid into the blank, and that tile.
#[inline(always)]
fn slide(board: u64, place: u32, blank: u32) -> (u64, usize) {
    let tile = board >> (4 * place) & 15;
    (
        board ^ tile << (4 * place) ^ tile << (4 * blank),
        tile as usize,
    )
}

impl Space for SmallPuzzle {
    type State = u64;

    #[inline(always)]
    fn successors(&self, board: u64, mut visit: impl FnMut(u64, Cost)) {
        let blank = blank(board);
        for place in self.puzzle.slides(blank) {
            visit(slide(board, place, blank).0, Cost::ONE);
        }
    }

    #[inline(always)]
    fn successors_with_h(
        &self,
        board: u64,
        h: Cost,
        estimate: impl Fn(u64) -> Cost,
        mut visit: impl FnMut(u64, Cost, Cost),
    ) -> Listed {
        let Some(shares) = &self.shares else {
            self.successors(board, |next, step| visit(next, step, estimate(next)));
            return Listed::InOrder;
        };
        let blank = blank(board);
        for place in self.puzzle.slides(blank).rev() {
            let (next, tile) = slide(board, place, blank);
            let share = |place: u32| shares[place as usize % 16][tile].billionths();
            visit(
                next,
                Cost::ONE,
                Cost::from_billionths(h.billionths() + share(blank) - share(place)),
            );
        }
        Listed::LastFirst
    }

    fn may_reach(&self, from: u64, to: u64) -> bool {
        self.puzzle.may_reach(State(from.into()), State(to.into()))
    }
}
