//! Maps in Moving AI's format, searched from their first free cell to their last.

use std::path::Path;

use crate::Work;

/// Whole costs: in millionths of a step with diagonals, in steps without.
const DIAGONAL: u64 = 1_414_214;

fn map(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> String {
    let row = |y| {
        (0..side)
            .map(|x| if is_wall(x, y) { '@' } else { '.' })
            .chain(['\n'])
            .collect::<String>()
    };
    format!(
        "type octile\nheight {side}\nwidth {side}\nmap\n{}",
        (0..side).map(row).collect::<String>()
    )
}

/// A quarter of the cells are walls. The start is in the open, and the goal is shut in.
pub fn walled_off(side: usize) -> String {
    let mut random = rand_mt::Mt::new(221);
    map(side, |x, y| match x + y {
        ..8 => false,
        sum if sum + 3 >= 2 * side => sum + 3 == 2 * side,
        _ => random.next_u32().is_multiple_of(4),
    })
}

/// Rooms of 16 cells a side, with one door in each wall.
pub fn rooms(side: usize) -> String {
    let is_closed = |along: usize, wall: usize| {
        wall % 17 == 16 && along % 17 != (along / 17 * 7 + wall * 5) % 16
    };
    map(side, |x, y| is_closed(x, y) || is_closed(y, x))
}

/// Framed by walls.
struct Map {
    stride: usize,
    is_free: Vec<bool>,
}

impl Map {
    fn load(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).unwrap();
        let stride = text.lines().nth(4).unwrap().len() + 2;
        let mut is_free = vec![false; stride];
        for line in text.lines().skip(4) {
            is_free.extend(
                [false]
                    .into_iter()
                    .chain(line.bytes().map(|sign| b".GS".contains(&sign)))
                    .chain([false]),
            );
        }
        is_free.resize(is_free.len() + stride, false);
        Self { stride, is_free }
    }

    fn ends(&self) -> [u32; 2] {
        [
            self.is_free.iter().position(|&free| free),
            self.is_free.iter().rposition(|&free| free),
        ]
        .map(|cell| cell.unwrap() as u32)
    }

    fn xy(&self, cell: u32) -> [u32; 2] {
        [cell % self.stride as u32 - 1, cell / self.stride as u32 - 1]
    }
}

pub fn toml(path: &Path, moves: u32) -> String {
    let map = Map::load(path);
    let [start, goal] = map.ends().map(|cell| map.xy(cell));
    format!(
        "kind = 'grid'\nmap-file = '{}'\nmoves = {moves}\nstart = {start:?}\ngoal = {goal:?}",
        path.display()
    )
}

pub fn astar<const MOVES: usize>(path: &Path) -> Work {
    let (map, mut expanded) = (&Map::load(path), 0);
    let (unit, diagonal) = if MOVES == 4 {
        (1, 2)
    } else {
        (1_000_000, DIAGONAL)
    };
    let ([start, goal], down) = (map.ends(), map.stride as i32);
    let ways = [
        (0, -down),
        (-1, 0),
        (1, 0),
        (0, down),
        (-1, -down),
        (1, -down),
        (-1, down),
        (1, down),
    ];
    let ways: [(i32, i32); MOVES] = std::array::from_fn(|way| ways[way]);
    let successors = |&cell: &u32| {
        expanded += 1;
        let is_free = move |offset| map.is_free[cell.wrapping_add_signed(offset) as usize];
        let open = ways
            .into_iter()
            .filter(move |&(x, y)| is_free(x + y) && (MOVES == 4 || is_free(x) && is_free(y)));
        open.map(move |(x, y)| {
            (
                cell.wrapping_add_signed(x + y),
                if x == 0 || y == 0 { unit } else { diagonal },
            )
        })
    };
    let [goal_x, goal_y] = map.xy(goal);
    let octile = |&cell: &u32| {
        let [x, y] = map.xy(cell);
        let (across, along) = (u64::from(x.abs_diff(goal_x)), u64::from(y.abs_diff(goal_y)));
        across.abs_diff(along) * unit + across.min(along) * diagonal
    };
    let found = pathfinding::prelude::astar(&start, successors, octile, |&cell| cell == goal);
    Work {
        expanded,
        cost: found.map(|(_, cost)| cost as f64 / unit as f64),
    }
}
