//! The rows of one `tabular`: their spans, and the heads and feet that `longtable` repeats.

use super::super::paint::Colour;
use super::super::typesetter::Typesetter;
use super::super::{GridCell, MAX_COLUMNS};

#[derive(Default)]
pub struct Tabular {
    /// How many columns and rows the open cell spans. Rows count upwards when negative.
    pub columns: usize,
    pub rows: isize,
    /// That of the open row.
    pub ground: Option<Colour>,
    tall_cells: Vec<TallCell>,
    /// How many rows the heads take, once one has ended.
    head: Option<usize>,
}

struct TallCell {
    row: usize,
    column: usize,
    columns: usize,
    rows: isize,
}

impl Tabular {
    pub fn end_cell(&mut self, typesetter: &mut Typesetter) {
        let columns = std::mem::take(&mut self.columns).clamp(1, MAX_COLUMNS);
        let rows = std::mem::take(&mut self.rows);
        if rows.unsigned_abs() > 1 {
            let row = typesetter.rows().map_or(0, |rows| rows.len());
            self.tall_cells.push(TallCell {
                row,
                column: typesetter.column(),
                columns,
                rows,
            });
        }
        typesetter.end_cell();
        for _ in 1..columns {
            typesetter.cell(GridCell::MergedLeft);
        }
    }

    pub fn end_row(&mut self, typesetter: &mut Typesetter) {
        self.end_cell(typesetter);
        typesetter.end_row();
        self.ground = None;
    }

    /// Keeps the rows since the last head if they are the first head. Any other only comes at a page's edge.
    pub fn end_head(&mut self, typesetter: &mut Typesetter) {
        self.end_row(typesetter);
        let Some(rows) = typesetter.rows() else {
            return;
        };
        rows.truncate(*self.head.get_or_insert(rows.len()));
        while self
            .tall_cells
            .last()
            .is_some_and(|tall| tall.row >= rows.len())
        {
            self.tall_cells.pop();
        }
    }

    pub fn end(mut self, typesetter: &mut Typesetter) {
        self.end_row(typesetter);
        if let Some(rows) = typesetter.rows() {
            self.tall_cells.iter().for_each(|tall| tall.cover(rows));
        }
        typesetter.end_table();
    }
}

impl TallCell {
    /// The source leaves the covered cells empty. One that is not, ends the span.
    fn cover(&self, rows: &mut [Vec<GridCell>]) {
        let is_empty = |rows: &[Vec<GridCell>], row: usize| {
            let cell = rows.get(row).and_then(|row| row.get(self.column));
            cell == Some(&GridCell::Text(String::new()))
        };
        let others = self.rows.unsigned_abs() - 1;
        let (top, bottom) = if self.rows > 0 {
            (
                self.row,
                self.row
                    + (self.row + 1..)
                        .take(others)
                        .take_while(|&row| is_empty(rows, row))
                        .count(),
            )
        } else {
            (
                self.row
                    - (0..self.row)
                        .rev()
                        .take(others)
                        .take_while(|&row| is_empty(rows, row))
                        .count(),
                self.row,
            )
        };
        let Some(cell) = rows
            .get_mut(self.row)
            .and_then(|row| row.get_mut(self.column))
        else {
            return;
        };
        rows[top][self.column] = std::mem::replace(cell, GridCell::MergedUp);
        for row in &mut rows[top + 1..=bottom] {
            let covered = row.iter_mut().skip(self.column).take(self.columns);
            covered
                .filter(|cell| cell.text().is_empty())
                .for_each(|cell| *cell = GridCell::MergedUp);
        }
    }
}
