//! A puzzle of 16 cells at most, whose boards take 64 bits.

use super::{Puzzle, Tiles};
use crate::base::cost::Cost;
use crate::problem::{Listed, Space, State};

/// The cells of the 8-puzzle, whose boards are ranked. Smaller puzzles are quick without, and larger ones have too many.
const RANKED: usize = 9;

pub struct SmallPuzzle {
    puzzle: Puzzle,
    /// By the place of the blank and its place before, both from the last: all but the move back.
    /// With the same place twice, all the moves.
    slides: Box<[[Box<[Slide]>; 16]; 16]>,
    /// Whether h is a sum over the tiles, so that a slide knows how it changes h.
    knows_h: bool,
}

/// One move, with all that does not depend on the tile worked out.
#[derive(Clone, Copy)]
struct Slide {
    /// The bits below the tile.
    shift: u32,
    /// What the tile 1 would add to the board, modulo 2⁶⁴.
    unit: u64,
    /// What each tile adds to h, in billionths and modulo 2⁶⁴.
    rises: [u64; 16],
}

impl SmallPuzzle {
    /// `heuristic` is that of the problem, if it is one of a puzzle's own.
    pub fn new(puzzle: &Puzzle, heuristic: Option<&Tiles>) -> Self {
        let sum = heuristic.filter(|tiles| tiles.is_a_sum());
        let share = |place, tile| sum.map_or(0, |tiles| tiles.share(place, tile).billionths());
        let slide = |place: u32, blank: u32| Slide {
            shift: 4 * place,
            unit: (1u64 << (4 * blank)).wrapping_sub(1 << (4 * place)),
            rises: std::array::from_fn(|tile| share(blank, tile).wrapping_sub(share(place, tile))),
        };
        let mut slides: Box<[[Box<[Slide]>; 16]; 16]> = Box::default();
        for (blank, row) in (0..).zip(&mut slides[..puzzle.cells()]) {
            let all: Box<[_]> = puzzle
                .slides(blank)
                .map(|place| slide(place, blank))
                .collect();
            for (back, before) in puzzle.slides(blank).enumerate() {
                row[before as usize] = [&all[..back], &all[back + 1..]].concat().into();
            }
            row[blank as usize] = all;
        }
        Self {
            puzzle: puzzle.clone(),
            slides,
            knows_h: sum.is_some(),
        }
    }
}

/// The place of the blank, from the last.
#[inline]
fn blank(board: u64) -> usize {
    const ONES: u64 = u64::MAX / 15;
    // Taking 1 from each tile first borrows at the blank.
    (board.wrapping_sub(ONES) & !board & ONES << 3).trailing_zeros() as usize / 4 % 16
}

impl Slide {
    /// The board after the move, and the tile that has moved.
    #[inline]
    fn play(&self, board: u64) -> (u64, usize) {
        let tile = board >> self.shift & 15;
        (
            board.wrapping_add(tile.wrapping_mul(self.unit)),
            tile as usize,
        )
    }
}

impl Space for SmallPuzzle {
    type State = u64;

    #[inline(always)]
    fn successors(&self, board: u64, mut visit: impl FnMut(u64, Cost)) {
        for slide in &self.slides[blank(board)][blank(board)] {
            visit(slide.play(board).0, Cost::ONE);
        }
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
        let slides = &self.slides[blank(board)][blank(parent.unwrap_or(board))];
        let played = slides.iter().rev().map(|slide| (slide, slide.play(board)));
        if self.knows_h {
            for (slide, (next, tile)) in played {
                let h = h.billionths().wrapping_add(slide.rises[tile]);
                visit(next, Cost::ONE, Cost::from_billionths(h));
            }
        } else {
            played.for_each(|(_, (next, _))| visit(next, Cost::ONE, estimate(next)));
        }
        Listed::LastFirst
    }

    fn numbers(&self) -> Option<usize> {
        (self.puzzle.cells() == RANKED).then(|| (1..=RANKED).product())
    }

    /// The rank of a board among all the orders of its tiles.
    #[inline]
    fn number(&self, board: u64) -> usize {
        // Digit t says how many of the tiles that are still to come are below tile t.
        let (mut below, mut rank) = (0x8_7654_3210_u64, 0);
        for place in (1..RANKED).rev() {
            let digit = 4 * (board >> (4 * place) & 15);
            rank = rank * (place + 1) + (below >> digit & 15) as usize;
            below = below.wrapping_sub(0x1_1111_1110 << digit);
        }
        rank
    }

    fn may_reach(&self, from: u64, to: u64) -> bool {
        self.puzzle.may_reach(State(from.into()), State(to.into()))
    }
}
