//! `kind = "puzzle"`.

use super::{MAX_SIDE, Puzzle, errors};
use crate::base::diagnostic::Result;
use crate::base::toml::TomlTable;
use crate::problem::Direction;
use crate::problem::loader::Loaded;

pub const KEYS: &[&str] = &["order"];

/// The puzzle has the shape of its start.
pub fn read(top: &TomlTable) -> Result<Loaded<Puzzle>> {
    const EXAMPLE: &str = "[[2, 7, 0], [1, 5, 3], [8, 4, 6]]";
    let start = top.require("start", EXAMPLE)?;
    let written = start.as_typed()?;
    let tiles = |row: &str| {
        row.split([' ', ',', '\t'])
            .filter(|tile| !tile.is_empty())
            .count()
    };
    let mut rows: Vec<_> = written
        .split(['/', '\n'])
        .filter(|row| tiles(row) > 0)
        .collect();
    let is_run_together = rows
        .iter()
        .all(|row| tiles(row) == 1 && row.trim().len() > 1);
    let mut lengths: Vec<_> = rows
        .drain(..)
        .map(|row| {
            if is_run_together {
                row.trim().len()
            } else {
                tiles(row)
            }
        })
        .collect();
    // One row that is too long to be a row is a square.
    if let [all] = lengths[..]
        && all > MAX_SIDE
        && all.isqrt().pow(2) == all
    {
        lengths = vec![all.isqrt(); all.isqrt()];
    }
    let columns = lengths.first().copied().unwrap_or(0);
    if lengths.iter().any(|&length| length != columns) {
        return Err(errors::ragged(EXAMPLE).at(start));
    }
    if columns * lengths.len() < 2 || columns.max(lengths.len()) > MAX_SIDE {
        return Err(errors::bad_size(EXAMPLE).at(start));
    }
    let puzzle = Puzzle::new(
        lengths.len(),
        columns,
        &Direction::read_order(top, &Direction::STRAIGHT)?,
    );
    let goals = if top.get("goal").is_none() {
        vec![puzzle.ordered()]
    } else {
        Vec::new()
    };
    Ok(Loaded {
        goals,
        ..Loaded::new(puzzle)
    })
}
