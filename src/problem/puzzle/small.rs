//! A puzzle of 16 cells at most, whose boards take 64 bits.

use std::array::from_fn;

use super::{Puzzle, Tiles, numbering};
use crate::base::cost::Cost;
use crate::problem::{Listed, Space, State};

const PLACES: usize = 16;

pub struct SmallPuzzle {
    puzzle: Puzzle,
    /// By the place of the blank, from the last, and its place before: all but the move back.
    onward: [[Slides; PLACES]; PLACES],
    /// The same, with the last first.
    reversed: [[Slides; PLACES]; PLACES],
    /// What each tile adds to h in each place, in billionths.
    shares: [[u64; PLACES]; PLACES],
    /// Whether h is the sum of those shares, so that a move changes one of them.
    knows_h: bool,
}

/// Up to four tiles that may slide, the first lowest. Each is a byte, which counts the bits below it.
/// One read brings them all, where a list would take two reads, one after the other.
#[derive(Clone, Copy, Default)]
struct Slides(u32);

impl Slides {
    /// Tells the last tile, which has no bits below it, from no tile.
    const MARK: u32 = 0x80;

    fn new(places: impl DoubleEndedIterator<Item = u32>) -> Self {
        Self(places.rfold(0, |later, place| later << 8 | Self::MARK | (4 * place)))
    }
}

impl Iterator for Slides {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let shift = (self.0 != 0).then_some(self.0 % u64::BITS)?;
        self.0 >>= 8;
        Some(shift)
    }
}

impl SmallPuzzle {
    /// `heuristic` is that of the problem, if it is one of a puzzle's own.
    pub fn new(puzzle: &Puzzle, heuristic: Option<&Tiles>) -> Self {
        let sum = heuristic.filter(|tiles| tiles.is_a_sum());
        let share = |place, tile| sum.map_or(0, |tiles| tiles.share(place, tile).billionths());
        let places = |blank: usize| puzzle.slides(blank as u32);
        let onward = |blank, before| places(blank).filter(move |&place| place as usize != before);
        Self {
            puzzle: puzzle.clone(),
            onward: from_fn(|blank| from_fn(|before| Slides::new(onward(blank, before)))),
            reversed: from_fn(|blank| from_fn(|before| Slides::new(onward(blank, before).rev()))),
            shares: from_fn(|place| from_fn(|tile| share(place as u32, tile))),
            knows_h: sum.is_some(),
        }
    }
}

/// The place of the blank, from the last.
#[inline]
fn blank(board: u64) -> usize {
    const ONES: u64 = u64::MAX / 15;
    // Taking 1 from each tile first borrows at the blank.
    (board.wrapping_sub(ONES) & !board & ONES << 3).trailing_zeros() as usize / 4 % PLACES
}

/// The board after the tile above `shift` bits has slid into the blank, and that tile.
#[inline(always)]
fn play(board: u64, shift: u32, blank: usize) -> (u64, usize) {
    let tile = board >> shift & 15;
    let next = board ^ tile << shift ^ tile << (4 * blank);
    (next, tile as usize)
}

impl Space for SmallPuzzle {
    type State = u64;

    #[inline(always)]
    fn successors(&self, board: u64, visit: impl FnMut(u64, Cost)) {
        self.onward(board, None, visit);
    }

    #[inline(always)]
    fn onward(&self, board: u64, parent: Option<u64>, mut visit: impl FnMut(u64, Cost)) -> u64 {
        let (blank, before) = (blank(board), blank(parent.unwrap_or(board)));
        for shift in self.onward[blank][before] {
            visit(play(board, shift, blank).0, Cost::ONE);
        }
        parent.is_some().into()
    }

    #[inline(always)]
    fn successors_with_h(
        &self,
        board: u64,
        h: Cost,
        parent: Option<u64>,
        estimate: impl Fn(u64) -> Cost,
        mut visit: impl FnMut(u64, Cost, Cost),
    ) -> Listed {
        let (blank, before) = (blank(board), blank(parent.unwrap_or(board)));
        let slides = self.reversed[blank][before];
        if self.knows_h {
            for shift in slides {
                let (next, tile) = play(board, shift, blank);
                let h = h.billionths().wrapping_add(self.shares[blank][tile]);
                let h = h.wrapping_sub(self.shares[shift as usize / 4][tile]);
                visit(next, Cost::ONE, Cost::from_billionths(h));
            }
        } else {
            for shift in slides {
                let (next, _) = play(board, shift, blank);
                visit(next, Cost::ONE, estimate(next));
            }
        }
        Listed::LastFirst
    }

    fn numbers(&self) -> Option<usize> {
        (self.puzzle.cells() == numbering::CELLS).then_some(numbering::BOUND)
    }

    #[inline(always)]
    fn number(&self, board: u64) -> usize {
        numbering::number(board)
    }

    fn may_reach(&self, from: u64, to: u64) -> bool {
        self.puzzle.may_reach(State(from.into()), State(to.into()))
    }
}
