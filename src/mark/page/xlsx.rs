//! Excel workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx, XlsxError};

use super::Unreadable;
use super::{Builder, Page};

pub fn page(bytes: &[u8]) -> Result<Page, Unreadable> {
    let mut builder = Builder::default();
    read_sheets(bytes, &mut builder).map_err(|_| Unreadable::Damaged)?;
    builder.finish()
}

/// Cell by cell: a whole range would be as large as its farthest cell is far.
fn read_sheets(bytes: &[u8], builder: &mut Builder) -> Result<(), XlsxError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    for name in workbook.sheet_names() {
        builder.end_row();
        // A sheet's name may tell which algorithm it is for.
        builder.text(&name, false);
        let mut cells = match workbook.worksheet_cells_reader(&name) {
            Err(XlsxError::NotAWorksheet(_)) => continue,
            other => other?,
        };
        let (mut current_row, mut next_column) = (None, 0);
        while let Some(cell) = cells.next_cell()?.filter(|_| !builder.is_full()) {
            let (row, column) = cell.get_position();
            if current_row.replace(row) != Some(row) {
                builder.start_row();
                next_column = 0;
            }
            builder.end_cell(column.saturating_sub(next_column) as usize, 0);
            builder.text(&Data::from(cell.get_value().clone()).to_string(), false);
            builder.end_cell(1, 0);
            next_column = column.saturating_add(1);
        }
    }
    Ok(())
}
