//! The tables alone, for a spreadsheet.

use crate::base::csv;
use crate::base::name::printable;
use crate::document::{Document, Table, Text};

pub fn tsv(document: &Document) -> String {
    tables(document, b'\t')
}

pub fn csv(document: &Document) -> String {
    csv::for_excel(document.lang, |separator| tables(document, separator))
}

fn tables(document: &Document, separator: u8) -> String {
    let cells =
        |row: &Vec<Text>| Vec::from_iter(row.iter().map(|cell| printable(&cell.to_string())));
    let written = |table: &Table| csv::write(table.lines().map(cells), separator);
    let tables = document.tables().filter(|table| !table.is_aside);
    tables.map(written).collect::<Vec<_>>().join("\n")
}
