//! Sliding puzzles for `pathfinding`. A board is a tile per hexadecimal digit, in reading order.

use std::cell::Cell;

use pathfinding::prelude as peer;

use crate::Work;

/// From Korf (1985), whose goal has the blank first.
pub const KORF: [u64; 5] = [
    0xd54a_9c8e_2371_0fb6,
    0xe196_48c5_7230_abdf,
    0x4572_9ecd_036b_81fa,
    0xd8e3_9107_f54a_c26b,
    0x0197_bd53_ec42_86af,
];
pub const FOR_ASTAR: u64 = 0xde6c_4510_93a2_fb87;
/// 31 moves from the goal, which is as far as the 8-puzzle goes.
pub const FARTHEST: u64 = 0x8_0654_7231;

const fn goal(side: usize) -> u64 {
    0x0123_4567_89ab_cdef >> (64 - 4 * side * side)
}

pub fn toml(board: u64, side: usize) -> String {
    let rows = |board: u64| {
        let tiles: Vec<_> = (0..side * side)
            .rev()
            .map(|place| board >> (4 * place) & 15)
            .collect();
        format!("{:?}", tiles.chunks(side).collect::<Vec<_>>())
    };
    format!(
        "kind = 'puzzle'\nstart = {}\ngoal = {}",
        rows(board),
        rows(goal(side))
    )
}

fn slides<const SIDE: u32>(
    board: u64,
    expanded: &Cell<u64>,
) -> impl Iterator<Item = u64> + use<SIDE> {
    const ONES: u64 = u64::MAX / 15;
    expanded.set(expanded.get() + 1);
    let blank = (board.wrapping_sub(ONES) & !board & ONES << 3).trailing_zeros() / 4;
    let (row, column) = (blank / SIDE, blank % SIDE);
    let places = [
        (row + 1 < SIDE, blank + SIDE),
        (column + 1 < SIDE, blank + 1),
        (column > 0, blank.wrapping_sub(1)),
        (row > 0, blank.wrapping_sub(SIDE)),
    ];
    places
        .into_iter()
        .filter(|&(is_inside, _)| is_inside)
        .map(move |(_, place)| {
            let tile = board >> (4 * place) & 15;
            board ^ tile << (4 * place) ^ tile << (4 * blank)
        })
}

/// Read two tiles at a time from tables, as ours is.
fn manhattan() -> impl Fn(&u64) -> u32 {
    let distance = |place: usize, tile: usize| {
        let cell = 15 - place;
        if tile == 0 {
            0
        } else {
            ((cell / 4).abs_diff(tile / 4) + (cell % 4).abs_diff(tile % 4)) as u8
        }
    };
    let tables: [[u8; 256]; 8] = std::array::from_fn(|byte| {
        std::array::from_fn(|two| distance(2 * byte, two % 16) + distance(2 * byte + 1, two / 16))
    });
    move |board| {
        board
            .to_le_bytes()
            .into_iter()
            .zip(&tables)
            .map(|(byte, table)| u32::from(table[usize::from(byte)]))
            .sum()
    }
}

fn work(expanded: &Cell<u64>, path: Option<Vec<u64>>) -> Work {
    Work {
        expanded: expanded.get(),
        cost: path.map(|path| (path.len() - 1) as f64),
    }
}

pub fn idastar(board: u64) -> Work {
    let expanded = Cell::new(0);
    let successors = |&board: &u64| slides::<4>(board, &expanded).map(|next| (next, 1));
    let found = peer::idastar(&board, successors, manhattan(), |&board| board == goal(4));
    work(&expanded, found.map(|(path, _)| path))
}

pub fn astar(board: u64) -> Work {
    let expanded = Cell::new(0);
    let successors = |&board: &u64| slides::<4>(board, &expanded).map(|next| (next, 1));
    let found = peer::astar(&board, successors, manhattan(), |&board| board == goal(4));
    work(&expanded, found.map(|(path, _)| path))
}

pub fn bfs(board: u64) -> Work {
    let expanded = Cell::new(0);
    let found = peer::bfs(
        &board,
        |&board| slides::<3>(board, &expanded),
        |&board| board == goal(3),
    );
    work(&expanded, found)
}
