//! A small number for each board of the 8-puzzle, so that a search can mark it with one bit.
//!
//! The first four tiles and the last one tell which the other four are. Only their order is left to say.

use std::sync::LazyLock;

/// Smaller puzzles are quick without numbers, and larger ones have too many boards.
pub const CELLS: usize = 9;

/// The ways to fill four cells, and the orders of four tiles.
const FILLINGS: usize = 9 * 8 * 7 * 6;
const ORDERS: usize = 4 * 3 * 2;

/// Every number is below this.
pub const BOUND: usize = CELLS * ORDERS * FILLINGS;

/// By the 16 bits of four cells: which of the fillings they are, and which of the orders.
static FOURS: LazyLock<Box<[[u16; 2]; 1 << 16]>> = LazyLock::new(|| {
    let mut fours = Box::new([[0; 2]; 1 << 16]);
    let fillings = (0..CELLS.pow(4))
        .map(|digits| [0, 1, 2, 3].map(|place| digits / CELLS.pow(place) % CELLS))
        .filter(|&[a, b, c, d]| a != b && a != c && a != d && b != c && b != d && c != d);
    for (filling, [a, b, c, d]) in (0..).zip(fillings) {
        let below = |tile, later: &[usize]| later.iter().filter(|&&other| other < tile).count();
        let order = 6 * below(a, &[b, c, d]) + 2 * below(b, &[c, d]) + below(c, &[d]);
        fours[a << 12 | b << 8 | c << 4 | d] = [filling, order as u16];
    }
    fours
});

#[inline(always)]
pub fn number(board: u64) -> usize {
    let fours = &*FOURS;
    let four = |shift: u32| fours[usize::from((board >> shift) as u16)].map(usize::from);
    let ([filling, _], [_, order], last) = (four(20), four(4), board as usize & 15);
    (filling * ORDERS + order) * CELLS + last
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_boards_share_a_number() {
        let mut is_taken = vec![false; BOUND];
        for mut rank in 0..(1..=CELLS).product() {
            let (mut tiles, mut board): (Vec<u64>, _) = ((0..CELLS as u64).collect(), 0);
            for left in (1..=CELLS).rev() {
                board = board << 4 | tiles.swap_remove(rank % left);
                rank /= left;
            }
            assert!(!std::mem::replace(&mut is_taken[number(board)], true));
        }
    }
}
