//! `kind = "puzzle"` and `kind = "queens"`.

use super::fault::{Fault, Result, excerpt};
use super::value::{Table, Value};
use super::{grid, state};
use crate::problem::Direction;
use crate::problem::puzzle::{MAX_SIDE, Puzzle};
use crate::problem::queens::{MAX_SIZE, Queens};

pub const PUZZLE_KEYS: &[&str] = &["order"];
pub const QUEENS_KEYS: &[&str] = &["size"];

/// The puzzle has the shape of its start.
pub fn puzzle(top: &Table) -> Result<Puzzle> {
    const EXAMPLE: &str = "[[2, 7, 0], [1, 5, 3], [8, 4, 6]]";
    let start = top.require("start", EXAMPLE)?;
    let written = state::written(start)?;
    let tiles = |row: &str| row.split([' ', ',', '\t']).filter(|tile| !tile.is_empty()).count();
    let mut rows: Vec<_> = written.split(['/', '\n']).filter(|row| tiles(row) > 0).collect();
    let is_run_together = rows.iter().all(|row| tiles(row) == 1 && row.trim().len() > 1);
    let mut lengths: Vec<_> =
        rows.drain(..).map(|row| if is_run_together { row.trim().len() } else { tiles(row) }).collect();
    // One row that is too long to be a row is a square.
    if let [all] = lengths[..]
        && all > MAX_SIDE
        && all.isqrt().pow(2) == all
    {
        lengths = vec![all.isqrt(); all.isqrt()];
    }
    let columns = lengths.first().copied().unwrap_or(0);
    if lengths.iter().any(|&length| length != columns) {
        return Err(start.fault("the rows of this board differ in length", format!("write it like {EXAMPLE}")));
    }
    if columns * lengths.len() < 2 || columns.max(lengths.len()) > MAX_SIDE {
        return Err(
            start.fault("a board has at least 2 cells, and at most 5 rows of 5", format!("write it like {EXAMPLE}"))
        );
    }
    Ok(Puzzle::new(lengths.len(), columns, &grid::read_order(top, &Direction::STRAIGHT)?))
}

/// The size, and the start if there is one.
pub fn queens(top: &Table) -> Result<(usize, Option<Queens>)> {
    if let Some(idle) = ["goal", "heuristic", "rules"].into_iter().find_map(|key| top.get(key)) {
        return Err(
            idle.fault(format!("`{}` has no effect on queens", idle.key), "remove it: the goal is always h = 0")
        );
    }
    let listed = top.get("start").and_then(Value::as_list).map(|rows| rows.len());
    let size = match listed.filter(|&size| top.get("size").is_none() && (1..=MAX_SIZE as usize).contains(&size)) {
        Some(size) => size,
        None => top.require("size", "8")?.integer(1..=MAX_SIZE)? as usize,
    };
    let start = |value: Value| find_queens(&state::written(value)?, size).map_err(|fault| fault.at(value.place()));
    Ok((size, top.read("start", start)?))
}

pub fn find_queens(typed: &str, size: usize) -> Result<Queens> {
    Queens::parse(typed, size).ok_or_else(|| {
        let mend = format!("give the row of each column's queen: {size} numbers from 0 to {}", size - 1);
        Fault::new(format!("`{}` does not place {size} queens", excerpt(typed)), mend)
    })
}
