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
    let lengths = row_lengths(&start.as_typed()?);
    let columns = lengths.first().copied().unwrap_or(0);
    if lengths.iter().any(|&length| length != columns) {
        return Err(errors::ragged(EXAMPLE).at(start));
    }
    if columns * lengths.len() < 2 || columns.max(lengths.len()) > MAX_SIDE {
        return Err(errors::bad_size(EXAMPLE).at(start));
    }
    let order = Direction::read_order(top, &Direction::STRAIGHT)?;
    let mut loaded = Loaded::new(Puzzle::new(lengths.len(), columns, &order));
    if top.get("goal").is_none() {
        loaded.goals.push(loaded.space.ordered());
    }
    Ok(loaded)
}

/// How many tiles each row of a typed board has.
fn row_lengths(board: &str) -> Vec<usize> {
    let words = |row: &str| {
        row.split([' ', ',', '\t'])
            .filter(|word| !word.is_empty())
            .count()
    };
    let rows = board.split(['/', '\n']).filter(|row| words(row) > 0);
    let is_run_together = rows
        .clone()
        .all(|row| words(row) == 1 && row.trim().len() > 1);
    let lengths: Vec<_> = if is_run_together {
        rows.map(|row| row.trim().len()).collect()
    } else {
        rows.map(words).collect()
    };
    match lengths[..] {
        // One row that is too long to be a row is a square.
        [all] if all > MAX_SIDE && all.isqrt().pow(2) == all => vec![all.isqrt(); all.isqrt()],
        _ => lengths,
    }
}
