//! The boards of a puzzle, drawn with a line for each row of tiles.

use super::atom::{Atom, AtomKind, atoms, text_of};
use super::figures::{self, CLOSING, OPENING};
use super::lexicon::Lexicon;
use crate::files::{Block, Body, Content, GridCell};
use crate::problem::World;
use crate::problem::puzzle::Puzzle;

const LONGEST_ROW: usize = 200;

/// The body with each such board on one line. None if it has none.
pub fn on_one_line(body: &Body, lexicon: &Lexicon) -> Option<Body> {
    let World::Puzzle(puzzle) = &*lexicon.world else {
        return None;
    };
    // Each line comes with the number of its block. A picture has one that is empty.
    let lines: Vec<(usize, String)> = (0..body.blocks.len())
        .flat_map(|index| {
            let lines = lines_of(&body.blocks[index].content, puzzle);
            lines.into_iter().map(move |line| (index, line))
        })
        .collect();
    let (mut joined, mut at) = (Vec::new(), 0);
    let mut has_board = vec![false; body.blocks.len()];
    while let Some((index, line)) = lines.get(at) {
        let rows = lines.get(at..at + puzzle.rows).unwrap_or_default();
        if let Some(board) = board(rows.iter().map(|(_, row)| row.as_str()), puzzle) {
            rows.iter().for_each(|&(index, _)| has_board[index] = true);
            joined.push((*index, board));
            at += puzzle.rows;
        } else {
            joined.push((*index, line.clone()));
            at += 1;
        }
    }
    let mut blocks = Vec::new();
    for own in joined.chunk_by(|one, next| one.0 == next.0) {
        let block = &body.blocks[own[0].0];
        if has_board[own[0].0] {
            blocks.extend(
                own.iter()
                    .map(|(_, line)| Block::new(block.at.clone(), Content::Line(line.clone()))),
            );
        } else {
            blocks.push(block.clone());
        }
    }
    has_board.contains(&true).then_some(Body { blocks })
}

fn lines_of(content: &Content, puzzle: &Puzzle) -> Vec<String> {
    let typed = |row: &Vec<GridCell>| {
        let tiles = row.iter().map(|cell| match cell.text().trim() {
            "" => "_",
            tile => tile,
        });
        tiles.collect::<Vec<_>>().join(" ")
    };
    match content {
        Content::Line(line) => vec![line.clone()],
        Content::Guess(_, lines) => lines.clone(),
        Content::Grid(rows) if rows.len() == puzzle.rows => rows.iter().map(typed).collect(),
        _ => vec![String::new()],
    }
}

/// The tiles of these rows, then what is written beside them.
fn board<'a>(rows: impl Iterator<Item = &'a str>, puzzle: &Puzzle) -> Option<String> {
    let rows: Vec<_> = rows.map(|row| split(row, puzzle)).collect::<Option<_>>()?;
    let (tiles, remarks): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let tiles = tiles.join(" / ");
    figures::board(puzzle, &atoms(&tiles))?;
    Some(format!("{tiles} {}", remarks.join(" ")).trim().to_owned())
}

/// The one row of tiles that opens a line, and the words after it.
fn split(line: &str, puzzle: &Puzzle) -> Option<(String, String)> {
    if line.len() > LONGEST_ROW {
        return None;
    }
    let is_tile = |atom: &Atom| atom.kind == AtomKind::Number || figures::is_blank(atom);
    let is_frame = |atom: &Atom| atom.is(OPENING) || atom.is(CLOSING) || atom.is(",;|│");
    let atoms = atoms(line);
    let length = atoms
        .iter()
        .take_while(|atom| is_tile(atom) || is_frame(atom))
        .count();
    let tiles: Vec<_> = atoms[..length]
        .iter()
        .filter(|atom| is_tile(atom))
        .map(|atom| atom.written.as_str())
        .collect();
    (tiles.len() == puzzle.columns).then(|| (tiles.join(" "), text_of(&atoms[length..])))
}
