//! Boards of queens to climb from: one for each student, and all with climbs of the same length.

use rustc_hash::FxHashSet;

use super::Seed;
use crate::problem::queens::Queens;

/// The moves of each climb, as in the lecture's exercise.
const MOVES: usize = 2;
const TRIES_FOR_EACH: usize = 2000;

/// The error is how many different boards were found.
pub fn boards(size: usize, count: usize, seed: Seed) -> Result<Vec<Queens>, usize> {
    let (mut boards, mut seen) = (Vec::new(), FxHashSet::default());
    for rank in 0..count {
        let mut random = seed.for_board(rank);
        let mut drawn =
            std::iter::repeat_with(|| Queens::random(size, &mut random)).take(TRIES_FOR_EACH);
        let board =
            drawn.find(|board| moves(board.clone()) == MOVES && seen.insert(board.to_string()));
        boards.push(board.ok_or(rank)?);
    }
    Ok(boards)
}

fn moves(mut queens: Queens) -> usize {
    let mut made = 0;
    loop {
        let mut best = Vec::new();
        match (queens.best_moves(&mut best), best.first()) {
            (Some(h), Some(&step)) if h < queens.h() => queens.play(step),
            _ => return made,
        }
        made += 1;
    }
}
