//! Grids and boards, drawn with characters.

use rustc_hash::FxHashMap;

use super::Notation;
use crate::document::{Text, TextRole};
use crate::problem::grid::{Grid, WALL};
use crate::problem::puzzle::Puzzle;
use crate::problem::queens::Queens;
use crate::problem::{Packed, State};

/// In characters, the largest sketch that fits a screen or a page.
pub const LONGEST_SIDE: u32 = 120;
/// Up to this width, cells have a space between them and still fit 80 columns.
const WIDEST_SPACED: u32 = 38;

/// The sign on each of some cells. A later one covers an earlier one.
#[derive(Default)]
pub struct Signs(FxHashMap<State, (char, TextRole)>);

impl Signs {
    pub fn put(
        mut self,
        sign: char,
        role: TextRole,
        cells: impl IntoIterator<Item = State>,
    ) -> Self {
        self.0
            .extend(cells.into_iter().map(|cell| (cell, (sign, role))));
        self
    }

    pub fn put_ends(self, start: State, goals: &[State]) -> Self {
        self.put('G', TextRole::New, goals.iter().copied())
            .put('S', TextRole::New, [start])
    }
}

/// Whether a grid fits a screen or a page.
pub fn fits(grid: &Grid) -> bool {
    grid.layout.width.max(grid.layout.height) <= LONGEST_SIDE
}

pub fn grid(grid: &Grid, signs: &Signs) -> Vec<Text> {
    let bare = |terrain: u8| match terrain {
        WALL => '#',
        1 => '.',
        _ => char::from(b'0' + terrain),
    };
    let room = if grid.layout.width <= WIDEST_SPACED {
        2
    } else {
        1
    };
    framed(grid, room, |cell| {
        let (sign, role) = signs
            .0
            .get(&cell)
            .copied()
            .unwrap_or((bare(grid.terrain(Packed::pack(cell))), TextRole::Plain));
        Text::with_role(role, &format!("{sign:>room$}"))
    })
}

/// The cells, each `room` wide, with the numbers of rows and columns around them.
pub fn framed(grid: &Grid, room: usize, cell: impl Fn(State) -> Text) -> Vec<Text> {
    let layout = grid.layout;
    let margin = layout.row_label(layout.height - 1).len();
    let ruler = |power: u32| {
        let digit = |label: u32| {
            if label >= power || power == 1 {
                (label / power % 10).to_string()
            } else {
                String::new()
            }
        };
        let digits: String = (0..layout.width)
            .map(|x| format!("{:>room$}", digit(layout.column_label(x))))
            .collect();
        Text::from(format!("{:margin$} {digits}", ""))
    };
    let rulers = [100, 10, 1]
        .into_iter()
        .filter(|&power| power <= layout.column_label(layout.width - 1).max(1))
        .map(ruler);
    let row = |y| {
        let cells = (0..layout.width)
            .filter_map(|x| layout.cell(x, y))
            .map(|index| cell(index.unpack()));
        Text::from(format!("{:>margin$} ", layout.row_label(y))) + Text::join(cells, "")
    };
    rulers.chain((0..layout.height).map(row)).collect()
}

/// The boards of a path side by side, each under the move that leads to it.
pub fn boards(notation: Notation, puzzle: &Puzzle, path: &[State]) -> Vec<Text> {
    let room = if puzzle.cells() > 10 { 3 } else { 2 };
    let width = (room * puzzle.columns).max(9) + 2;
    let indices: Vec<_> = (0..path.len()).collect();
    let mut lines = Vec::new();
    for band in indices.chunks(78 / width) {
        lines.extend((!lines.is_empty()).then(Text::default));
        let label = |&index: &usize| {
            let direction = index
                .checked_sub(1)
                .map(|before| notation.slide(path[before], path[index]));
            let label = format!("{index} {}", direction.unwrap_or_default());
            format!("{label:width$}")
        };
        lines.push(band.iter().map(label).collect::<String>().trim_end().into());
        for row in 0..puzzle.rows {
            let tile = |tile: u8| match tile {
                0 => format!("{:room$}", "_"),
                _ => format!("{tile:<room$}"),
            };
            let tiles = |&index: &usize| {
                let tiles = puzzle.tiles(path[index]).skip(row * puzzle.columns);
                let tiles: String = tiles.take(puzzle.columns).map(tile).collect();
                format!("{tiles:width$}")
            };
            lines.push(band.iter().map(tiles).collect::<String>().trim_end().into());
        }
    }
    lines
}

pub fn queens(queens: &Queens, sign: &Text) -> Vec<Text> {
    let square = |is_queen| {
        if is_queen {
            sign.clone().marked(TextRole::New)
        } else {
            ".".into()
        }
    };
    (0..queens.size())
        .map(|row| Text::join(queens.rows().iter().map(|&own| square(own == row)), " "))
        .collect()
}
