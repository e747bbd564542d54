//! The tables alone, for a spreadsheet.

use crate::base::lang::Lang;
use crate::base::name::printable;
use crate::document::{Document, Text};

pub fn tsv(document: &Document) -> String {
    tables(document, b'\t')
}

/// As Excel opens it: it needs the mark to read UTF-8, and in French it splits at semicolons.
pub fn csv(document: &Document) -> String {
    format!(
        "\u{feff}{}",
        tables(
            document,
            if document.lang == Lang::Fr {
                b';'
            } else {
                b','
            }
        )
    )
}

fn tables(document: &Document, delimiter: u8) -> String {
    let mut out = Vec::new();
    for table in document.tables().filter(|table| !table.is_aside) {
        if !out.is_empty() {
            out.push(b'\n');
        }
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .flexible(true)
            .from_writer(&mut out);
        for row in std::iter::once(&table.header).chain(&table.rows) {
            // Writing to memory cannot fail.
            let _ = writer.write_record(row.iter().map(cell));
        }
    }
    String::from_utf8(out).unwrap_or_default()
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn cell(text: &Text) -> String {
    let text = printable(&text.to_string());
    let is_number = text.strip_prefix('-').is_some_and(|rest| {
        rest.chars()
            .all(|letter| letter.is_ascii_digit() || ".,".contains(letter))
    });
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        format!("'{text}")
    } else {
        text
    }
}
