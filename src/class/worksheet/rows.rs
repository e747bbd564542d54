//! A CSV file that is written back as it was read.

use crate::base::csv::quoted;
use crate::class::table;

/// Its cells are as the file has them, quotes included.
#[derive(Clone, Default)]
pub struct CsvRow {
    pub line: usize,
    pub cells: Vec<String>,
    pub end: String,
}

impl CsvRow {
    pub fn text(&self, column: usize) -> String {
        let cell = self.cells.get(column).map_or("", String::as_str);
        let inner = cell
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        table::tidy(&inner.map_or(cell.to_owned(), |inner| inner.replace("\"\"", "\"")))
    }
}

/// A reader of CSV would lose how each cell was quoted.
/// Here they come ready to be joined by commas.
pub fn rows(text: &str, separator: char) -> Vec<CsvRow> {
    let new_row = |line| CsvRow {
        line,
        ..CsvRow::default()
    };
    let (mut rows, mut row, mut cell) = (Vec::new(), new_row(1), String::new());
    let (mut is_quoted, mut line) = (false, 1);
    let close = |cell: String| {
        if cell.contains(',') && !cell.starts_with('"') {
            quoted(&cell)
        } else {
            cell
        }
    };
    let mut signs = text.chars().peekable();
    while let Some(sign) = signs.next() {
        line += usize::from(sign == '\n');
        if sign == '"' && (cell.is_empty() || cell.starts_with('"')) {
            is_quoted = !is_quoted;
        }
        if is_quoted || ![separator, '\r', '\n'].contains(&sign) {
            cell.push(sign);
        } else if sign == separator {
            row.cells.push(close(std::mem::take(&mut cell)));
        } else {
            row.end.push(sign);
            if sign == '\n' || signs.peek() != Some(&'\n') {
                row.cells.push(close(std::mem::take(&mut cell)));
                rows.push(std::mem::replace(&mut row, new_row(line)));
            }
        }
    }
    if !cell.is_empty() || !row.cells.is_empty() {
        row.cells.push(close(cell));
        rows.push(row);
    }
    rows
}
