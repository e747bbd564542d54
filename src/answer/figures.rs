//! Cells of a grid and boards of a puzzle, whose names are made of numbers.

use super::atom::{Atom, AtomKind, NameMatch};
use crate::problem::Packed;
use crate::problem::grid::{GridLayout, Naming};
use crate::problem::puzzle::Puzzle;

pub const OPENING: &str = "([{⟨";
pub const CLOSING: &str = ")]}⟩";

/// `(3, 7)`, `[3;7]`, `3,7` or `D7`, at the start of `atoms`.
pub fn cell(layout: GridLayout, atoms: &[Atom]) -> Option<NameMatch> {
    let is_number = |atom: &Atom| atom.kind == AtomKind::Number;
    let is_pair = |a: &Atom, comma: &Atom, b: &Atom| is_number(a) && comma.is(",;") && is_number(b);
    let has_letters = matches!(layout.naming, Naming::A1 | Naming::A0);
    let length = match atoms {
        [row, column, ..] if has_letters => {
            (row.kind == AtomKind::Word && is_number(column) && !column.spaced).then_some(2)?
        }
        [open, a, comma, b, close, ..]
            if open.is(OPENING) && is_pair(a, comma, b) && close.is(CLOSING) =>
        {
            5
        }
        [a, comma, b, ..] if is_pair(a, comma, b) && !b.spaced => 3,
        _ => return None,
    };
    let name: String = atoms[..length]
        .iter()
        .filter(|atom| !atom.is("⟨⟩"))
        .map(|atom| atom.written.as_str())
        .collect();
    layout.state(&name).ok().map(|cell| (cell.unpack(), length))
}

/// Whether it may stand for the place that has no tile.
pub fn is_blank(atom: &Atom) -> bool {
    atom.is("_.□·") || atom.is_among("x")
}

/// A board's tiles, with any separators and brackets, at the start of `atoms`.
pub fn board(puzzle: &Puzzle, atoms: &[Atom]) -> Option<NameMatch> {
    let (mut tiles, mut depth, mut length) = (Vec::new(), 0usize, 0);
    while tiles.len() < puzzle.cells() {
        let atom = atoms.iter().take(5 * puzzle.cells()).nth(length)?;
        match atom.kind {
            AtomKind::Number if puzzle.cells() <= 10 => tiles.extend(
                atom.written
                    .chars()
                    .map(|digit| i64::from(digit.to_digit(10).unwrap_or(0))),
            ),
            AtomKind::Number => tiles.push(atom.written.parse().ok()?),
            _ if is_blank(atom) => tiles.push(0),
            _ if atom.is(OPENING) => depth += 1,
            // Else `(6), 1 0 3 / 7 2 5 / 8 4 6` would start a board with the cost of the one before.
            _ if (atom.is(CLOSING) || atom.is("/|"))
                && !tiles.len().is_multiple_of(puzzle.columns) =>
            {
                return None;
            }
            _ if atom.is(CLOSING) => depth = depth.checked_sub(1)?,
            _ if atom.is(",;/|") && !tiles.is_empty() => {}
            _ => return None,
        }
        length += 1;
    }
    let closed = atoms[length..]
        .iter()
        .take(depth)
        .take_while(|atom| atom.is(CLOSING))
        .count();
    if closed == depth {
        Some((puzzle.arrange(&tiles, "").ok()?, length + closed))
    } else {
        None
    }
}
