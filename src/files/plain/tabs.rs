//! Tables whose cells are set apart by tabs: one from a spreadsheet,
//! or as many as it takes from a person.

use rustc_hash::FxHashSet;

use super::columns::{self, TextStretch};
use super::fields::CsvRecord;
use super::{TypedTable, rows};

/// The distances between tab stops that editors use.
const STOPS: [usize; 3] = [8, 4, 6];

pub fn table(lines: &[&str]) -> Option<TypedTable> {
    if !lines[0].contains('\t') || !starts(lines) {
        return None;
    }
    let ranges = rows::gather(lines, usize::MAX, row_length);
    let filled = ranges
        .iter()
        .filter(|range| !rows::is_rule(lines[range.start]));
    let rows: Vec<_> = filled
        .map(|range| CsvRecord::read(&lines[range.clone()], '\t').fields)
        .collect();
    let rows = if is_padded(&rows) {
        without_padding(&rows)
    } else {
        rows
    };
    Some(TypedTable {
        rows,
        lines: ranges.last()?.end,
        may_be_markdown: false,
    })
}

fn row_length(lines: &[&str]) -> Option<usize> {
    let record = CsvRecord::read(lines, '\t');
    let is_statement = record.fields[0].contains(':')
        && rows::number(lines[0]).is_none()
        && rows::is_statement(&record.filled());
    let is_bare_number = lines[0].trim().parse::<u64>().is_ok();
    let is_row =
        (record.fields.len() > 1 && !is_statement) || is_bare_number || rows::is_rule(lines[0]);
    if is_row { Some(record.lines) } else { None }
}

fn starts(lines: &[&str]) -> bool {
    let sample = rows::gather(lines, rows::SAMPLE, row_length);
    let sample: Vec<CsvRecord> = sample
        .iter()
        .map(|range| CsvRecord::read(&lines[range.clone()], '\t'))
        .collect();
    let [first, second, ..] = &sample[..] else {
        return false;
    };
    let is_row =
        |record: &CsvRecord| record.filled().len() > 1 && !rows::is_statement(&record.filled());
    // A spreadsheet pads its title to the width of its table.
    let is_padded_title = lines[0].ends_with('\t') && first.fields.len() == second.fields.len();
    (is_row(first) || is_padded_title)
        && sample[1..].iter().any(is_row)
        && rows::shared_labels(&first.fields, &second.fields) < 2
}

/// Whether the cells of one column come after different numbers of tabs.
fn is_padded(rows: &[Vec<String>]) -> bool {
    let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
    let widest = rows.iter().map(filled).max().unwrap_or(0);
    let cells = rows.iter().flat_map(|row| row.iter().enumerate());
    let used: FxHashSet<usize> = cells
        .filter(|(_, cell)| !cell.is_empty())
        .map(|(column, _)| column)
        .collect();
    let is_even = rows.iter().all(|row| row.len() == rows[0].len());
    let is_doubled = used.len() > 2 && used.iter().all(|column| column % 2 == 0);
    // Under headings that one tab each parts, a row that is no longer has true empty cells.
    let fits = |header: &Vec<String>| {
        header.iter().skip(1).all(|cell| !cell.is_empty())
            && used.iter().all(|&column| column < header.len())
    };
    is_doubled || (used.len() > widest && !is_even && !rows.first().is_some_and(fits))
}

fn without_padding(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let shown = STOPS.map(|stop| rows.iter().map(|row| runs(row, stop)).collect::<Vec<_>>());
    // With the tab stops that the writer saw, cells start in the fewest places.
    let places = |lines: &&Vec<Vec<TextStretch>>| {
        lines
            .iter()
            .flatten()
            .map(|run| run.start)
            .collect::<FxHashSet<_>>()
            .len()
    };
    shown
        .iter()
        .min_by_key(places)
        .map(|lines| columns::under_fullest(lines))
        .unwrap_or_default()
}

fn runs(row: &[String], stop: usize) -> Vec<TextStretch<'_>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for cell in row {
        let run = TextStretch::new(start, cell);
        start = (run.end / stop + 1) * stop;
        if !cell.is_empty() {
            runs.push(run);
        }
    }
    runs
}
