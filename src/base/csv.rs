//! CSV as spreadsheets read and write it.

use super::lang::Lang;

/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// The rows of `text`, which may differ in length. Each knows where it starts.
pub fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
}

/// Writes `rows`, with no cell that a spreadsheet would run.
pub fn write(rows: impl IntoIterator<Item = Vec<String>>, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.into_iter().map(inert));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// A file that Excel opens with a double click, from what `write` gives for a separator.
///
/// Excel needs the first mark to read UTF-8, and in French it splits at semicolons.
pub fn for_excel(lang: Lang, write: impl FnOnce(u8) -> String) -> String {
    let separator = if lang == Lang::Fr { b';' } else { b',' };
    format!("\u{feff}{}", write(separator))
}

/// Puts an apostrophe before what would be a formula. A negative number is none.
fn inert(cell: String) -> String {
    let is_digit = |sign: char| sign.is_ascii_digit() || ".,".contains(sign);
    let is_number = cell
        .strip_prefix('-')
        .is_some_and(|rest| rest.chars().all(is_digit));
    if cell.trim_start().starts_with(FORMULA_SIGNS) && !is_number {
        format!("'{cell}")
    } else {
        cell
    }
}

/// A cell without the apostrophe that keeps it from being a formula.
pub fn as_typed(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(FORMULA_SIGNS))
        .unwrap_or(cell)
}

/// Between quotes, with its own doubled.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}
