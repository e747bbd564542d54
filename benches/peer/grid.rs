//! Maps in Moving AI's format, searched from their first free cell to their last.

use std::path::Path;

use anyhow::{Context, Result};

use crate::Work;

/// Whole costs for a straight step and a diagonal one, whose ratio is √2 to nine decimals.
const OCTILE: (u32, u32) = (33_461, 47_321);

/// With 4 moves, a diagonal is two steps.
const MANHATTAN: (u32, u32) = (1, 2);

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

fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The rows as bytes, with nothing copied. A cell is an offset in them, which is quicker to hash
/// than a pair, and the end of a line is a wall.
#[derive(Clone, Copy)]
struct Map<'a> {
    rows: &'a [u8],
    stride: u32,
}

impl<'a> Map<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let rows = text.splitn(5, '\n').nth(4).context("the map has no rows")?;
        let width = rows.find('\n').unwrap_or(rows.len());
        Ok(Self {
            rows: rows.as_bytes(),
            stride: width as u32 + 1,
        })
    }

    fn is_free(self, cell: u32) -> bool {
        matches!(self.rows.get(cell as usize), Some(b'.' | b'G' | b'S'))
    }

    fn ends(self) -> Result<(u32, u32)> {
        let mut free = (0..self.rows.len() as u32).filter(|&cell| self.is_free(cell));
        let ends = free.next().zip(free.next_back());
        ends.context("the map needs two free cells")
    }

    fn xy(self, cell: u32) -> [u32; 2] {
        [cell % self.stride, cell / self.stride]
    }
}

pub fn toml(path: &Path, moves: u32) -> Result<String> {
    let text = read(path)?;
    let map = Map::new(&text)?;
    let (start, goal) = map.ends()?;
    Ok(format!(
        "kind = 'grid'\nmap-file = '{}'\nmoves = {moves}\nstart = {:?}\ngoal = {:?}",
        path.display(),
        map.xy(start),
        map.xy(goal)
    ))
}

pub fn astar<const MOVES: usize>(path: &Path) -> Result<Work> {
    let text = read(path)?;
    let (map, mut expanded) = (Map::new(&text)?, 0);
    let (unit, diagonal) = if MOVES == 4 { MANHATTAN } else { OCTILE };
    let ((start, goal), down) = (map.ends()?, map.stride as i32);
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
        let is_free = move |offset| map.is_free(cell.wrapping_add_signed(offset));
        let open = ways
            .into_iter()
            .filter(move |&(x, y)| is_free(x + y) && (MOVES == 4 || is_free(x) && is_free(y)));
        open.map(move |(x, y)| {
            let is_straight = MOVES == 4 || x == 0 || y == 0;
            (
                cell.wrapping_add_signed(x + y),
                if is_straight { unit } else { diagonal },
            )
        })
    };
    let [goal_x, goal_y] = map.xy(goal);
    let distance = |&cell: &u32| {
        let [x, y] = map.xy(cell);
        let (across, along) = (x.abs_diff(goal_x), y.abs_diff(goal_y));
        across.abs_diff(along) * unit + across.min(along) * diagonal
    };
    let found = pathfinding::prelude::astar(&start, successors, distance, |&cell| cell == goal);
    Ok(Work {
        expanded,
        cost: found.map(|(_, cost)| f64::from(cost) / f64::from(unit)),
    })
}
