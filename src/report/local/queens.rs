//! Local search on queens, shown on their board.

use super::{LocalRow, LocalView, Pick};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;
use crate::base::lang::Lang;
use crate::document::draw::boards;
use crate::document::{Figure, Table, Text};
use crate::engine::local::Decision;
use crate::problem::Landscape;
use crate::problem::queens::{QueenMove, Queens};
use crate::report::scenery::WIDTH;
use crate::report::search::View;
use crate::report::value::{Json, object};
use crate::report::{led_by, sketch, too_large};

/// The largest board that is drawn, the largest that shows its neighbours,
/// and the most in a figure.
const MOST_QUEENS: usize = 32;
const LARGEST_DETAILED: usize = 16;
const MOST_BOARDS: usize = 30;

#[derive(Clone, Copy)]
pub struct Chessboard(pub Lang);

impl Chessboard {
    /// A climb shows the h of each neighbour, and annealing the one move that it drew.
    fn board(self, (queens, step): &LocalRow<Self>) -> Figure {
        let (has_neighbours, taken) = match step.decision {
            Decision::Climb { taken, .. } => (true, taken),
            Decision::Anneal { proposed, .. } => (false, Some(proposed)),
            Decision::DeadEnd | Decision::End => (false, None),
        };
        let heading = format!("{} h={}", self.0.step_number(step.number), queens.h());
        boards::queens(queens, &self.0.queen().to_string(), has_neighbours, taken).headed(&heading)
    }
}

impl LocalView for Chessboard {
    type State = Queens;

    fn lang(self) -> Lang {
        self.0
    }

    fn name(self, queens: &Queens) -> String {
        queens.to_string()
    }

    fn number(self, cost: Cost) -> String {
        cost.to_string()
    }

    fn step(self, _: &Queens, square: QueenMove) -> Text {
        self.0.column_number(square.column) + ", " + self.0.row_number(square.row)
    }

    fn goes(self, _: &Queens, square: QueenMove, pick: Pick) -> Text {
        match pick {
            Pick::First => self.0.first_goes(square.column, square.row),
            Pick::Drawn => self.0.drawn_goes(square.column, square.row),
        }
    }

    fn step_as_json<'j>(self, _: &Queens, square: QueenMove) -> Json<'j> {
        object! { column: square.column, row: square.row }
    }

    /// In each free square, the h that moving the column's queen there would give.
    fn neighbours(self, queens: &Queens, taken: Option<QueenMove>) -> Option<Table> {
        let (lang, size) = (self.0, queens.size());
        if size > LARGEST_DETAILED {
            return None;
        }
        let square = |square: QueenMove| {
            if queens.rows()[square.column] == square.row {
                lang.queen()
            } else {
                Text::from(queens.h_after(square)).bold_if(taken == Some(square))
            }
        };
        let row = |row| {
            let squares = (0..size).map(|column| square(QueenMove { column, row }));
            led_by(lang.row_number(row), squares)
        };
        let header = led_by("", (0..size).map(|column| lang.column_number(column)));
        Some(Table::new(header, (0..size).map(row)))
    }

    fn sketch(self, queens: &Queens) -> Option<Vec<Text>> {
        (queens.size() <= MOST_QUEENS).then(|| sketch::queens(queens, &self.0.queen()))
    }

    fn solved(self) -> Text {
        self.0.solved()
    }

    fn why_hopeless(self, queens: &Queens) -> Option<Text> {
        (!queens.has_solution()).then(|| self.0.never_solvable(queens.size()))
    }

    fn figure(self, rows: &[&LocalRow<Self>], view: View) -> Result<Figure> {
        let Some((first, _)) = rows.first() else {
            return Ok(Figure::default());
        };
        too_large::unless(first.size(), too_large::queens(), MOST_QUEENS)?;
        too_large::unless(rows.len(), too_large::boards(), MOST_BOARDS)?;
        if view.blank {
            let sign = self.0.queen().to_string();
            return Ok(boards::queens(first, &sign, false, None));
        }
        Ok(Figure::flow(
            rows.iter().map(|row| self.board(row)),
            WIDTH + 60.0,
        ))
    }

    fn frames(self, rows: &[&LocalRow<Self>]) -> Option<Vec<Figure>> {
        let is_light = rows
            .iter()
            .all(|(queens, _)| queens.size() <= LARGEST_DETAILED);
        is_light.then(|| rows.iter().map(|row| self.board(row)).collect())
    }
}
