//! The boards of a puzzle, and of queens.

use super::BORDER;
use crate::document::Figure;
use crate::document::figure::{Colour, Focus, Point, point};
use crate::problem::State;
use crate::problem::puzzle::Puzzle;
use crate::problem::queens::{QueenMove, Queens};

const MARGIN: Point = point(12.0, 6.0);
/// A board of more queens gets smaller squares, to fit a page.
const MOST_LARGE_SQUARES: usize = 16;

/// For each cell, how many rows and columns its tile is from its place in `goal`. The blank has 0.
pub fn distances(puzzle: &Puzzle, board: State, goal: State) -> Vec<usize> {
    let columns = puzzle.columns;
    let distance = |(cell, tile): (usize, u8)| {
        let home = puzzle.tiles(goal).position(|other| other == tile);
        let home = home.filter(|_| tile > 0).unwrap_or(cell);
        (cell / columns).abs_diff(home / columns) + (cell % columns).abs_diff(home % columns)
    };
    puzzle.tiles(board).enumerate().map(distance).collect()
}

/// The tiles that are in their place in `goal` are tinted.
/// Each may have its distance from there in its corner.
pub fn puzzle(puzzle: &Puzzle, board: State, goal: Option<State>, has_distances: bool) -> Figure {
    let distances = goal
        .filter(|_| has_distances)
        .map(|goal| distances(puzzle, board, goal));
    let side = if has_distances { 42.0 } else { 32.0 };
    let size = point(puzzle.columns as f64, puzzle.rows as f64) * side;
    let mut figure = Figure::new(size + MARGIN * 2.0);
    figure.focus = Some(Focus::around(
        figure.size * 0.5,
        [Point::default(), figure.size],
    ));
    figure.rectangle(0, MARGIN - BORDER, size + BORDER * 2.0, Colour::GREY);
    let homes = Vec::from_iter(goal.into_iter().flat_map(|goal| puzzle.tiles(goal)));
    for (cell, tile) in puzzle.tiles(board).enumerate() {
        if tile == 0 {
            continue;
        }
        let (column, row) = (cell % puzzle.columns, cell / puzzle.columns);
        let corner = MARGIN + point(column as f64, row as f64) * side;
        let fill = if homes.get(cell) == Some(&tile) {
            Colour::PALE_BLUE
        } else {
            Colour::WHITE
        };
        figure.rectangle(1, corner + BORDER, point(side, side) - BORDER * 2.0, fill);
        let mut centre = corner + point(side, side) * 0.5;
        if let Some(distances) = &distances {
            let corner = centre + point(12.0, 11.0);
            figure.coloured(corner, distances[cell], 12.0, Colour::BLUE);
            centre = centre - point(3.0, 3.0);
        }
        figure.bold(centre, tile, 16.0, Colour::INK);
    }
    figure
}

/// With `neighbours`, each free square has the h of moving its column's queen there,
/// and the move taken is framed.
pub fn queens(queens: &Queens, sign: &str, neighbours: bool, taken: Option<QueenMove>) -> Figure {
    let size = queens.size();
    let side = if size <= MOST_LARGE_SQUARES {
        32.0
    } else {
        20.0
    };
    let (origin, whole) = (MARGIN + point(16.0, 14.0), point(side, side) * size as f64);
    let mut figure = Figure::new(origin + whole + MARGIN);
    super::ground(&mut figure, origin, whole);
    for square in (0..size).flat_map(|column| (0..size).map(move |row| QueenMove { column, row })) {
        let corner = origin + point(square.column as f64, square.row as f64) * side;
        let centre = corner + point(side, side) * 0.5;
        if taken == Some(square) {
            figure.framed(
                3,
                corner,
                point(side, side),
                Colour::PALE_ORANGE,
                (3.0, Colour::ORANGE),
            );
        } else if (square.column + square.row) % 2 == 1 {
            figure.rectangle(2, corner, point(side, side), Colour::PALE_GREY);
        }
        if queens.rows()[square.column] == square.row {
            figure.disc(5, centre, side * 0.4, Colour::BLUE);
            figure.bold(centre, sign, side * 0.45, Colour::WHITE);
        } else if neighbours {
            figure.label(centre, queens.h_after(square), side * 0.4);
        }
    }
    for index in 0..size {
        let along = (index as f64 + 0.5) * side;
        figure.coloured(origin + point(along, -10.0), index, 10.0, Colour::GREY);
        figure.coloured(origin + point(-11.0, along), index, 10.0, Colour::GREY);
    }
    figure
}
