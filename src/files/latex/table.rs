//! The rows of one `tabular`: their spans, and the heads and feet that `longtable` repeats.

use super::super::flow::{CellSpan, Typesetter};
use super::super::paint::FileColour;
use super::super::{GridCell, MAX_COLUMNS, trim_end};

#[derive(Default)]
pub struct Tabular {
    /// How many columns and rows the open cell spans. Rows count upwards when negative.
    pub columns: usize,
    pub rows: isize,
    /// That of the open row.
    pub background: Option<FileColour>,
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
        if rows.unsigned_abs() > 1
            && let Some(table) = typesetter.table()
        {
            self.tall_cells.push(TallCell {
                row: table.row(),
                column: table.column(),
                columns,
                rows,
            });
        }
        typesetter.end_cell(CellSpan { columns, rows: 1 });
    }

    pub fn end_row(&mut self, typesetter: &mut Typesetter) {
        self.end_cell(typesetter);
        if let Some(table) = typesetter.table() {
            table.start_row();
        }
        self.background = None;
    }

    /// Keeps the rows since the last head if they are the first head.
    /// Any other only comes at a page's edge.
    pub fn end_head(&mut self, typesetter: &mut Typesetter) {
        self.end_row(typesetter);
        if let Some(table) = typesetter.table() {
            let head = *self.head.get_or_insert(table.row());
            table.truncate(head);
            table.start_row();
            trim_end(&mut self.tall_cells, |tall| tall.row >= head);
        }
    }

    pub fn end(mut self, typesetter: &mut Typesetter) {
        self.end_row(typesetter);
        typesetter.end_table(|rows| self.tall_cells.iter().for_each(|tall| tall.cover(rows)));
    }
}

impl TallCell {
    /// The source leaves the covered cells empty. One that is not, ends the span.
    fn cover(&self, rows: &mut [Vec<GridCell>]) {
        let is_empty = |&row: &usize| {
            let cell = rows.get(row).and_then(|row| row.get(self.column));
            cell == Some(&GridCell::EMPTY)
        };
        let others = self.rows.unsigned_abs() - 1;
        let (top, bottom) = if self.rows > 0 {
            let below = (self.row + 1..).take(others).take_while(is_empty);
            (self.row, self.row + below.count())
        } else {
            let above = (0..self.row).rev().take(others).take_while(is_empty);
            (self.row - above.count(), self.row)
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
