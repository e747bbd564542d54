//! Tables whose cells are set apart by semicolons or commas, which sentences and lists have too.

use std::ops::Range;

use super::fields::CsvRecord;
use super::{TypedTable, rows};

/// Among lists, fewer lines than this may have the same length by chance.
const ROWS_AMONG_LISTS: usize = 4;

pub fn table(above: &[&str], lines: &[&str]) -> Option<TypedTable> {
    if let Some(separator) = declared(lines[0]) {
        let mut table = read(&lines[1..], separator, |_, _| true)?;
        table.lines += 1;
        return Some(table);
    }
    [';', ',']
        .into_iter()
        .find_map(|separator| undeclared(above, lines, separator))
}

/// Excel's first line, `sep=;`.
fn declared(line: &str) -> Option<char> {
    line.trim_matches('"').strip_prefix("sep=")?.parse().ok()
}

fn undeclared(above: &[&str], lines: &[&str], separator: char) -> Option<TypedTable> {
    if !lines[0].contains([separator, '"']) {
        return None;
    }
    let first = CsvRecord::read(lines, separator);
    if first.fields.len() < 2 || has_wide_gap(&first) {
        return None;
    }
    let belongs = |record: &CsvRecord, line: &str| is_row(record, line, &first);
    let (sample, _) = gather(lines, rows::SAMPLE, separator, belongs);
    if sample.len() == 2
        && equally_wide(&sample) == 2
        && !first.is_spaced()
        && rows::comes_back(above, lines)
    {
        return read(lines, separator, belongs);
    }

    let is_among_lists = above
        .last()
        .is_some_and(|line| CsvRecord::read(&[line], separator).fields.len() > 1);
    if is_among_lists && sample.len() < ROWS_AMONG_LISTS && !is_numbered(&sample) {
        return None;
    }
    let is_table = if first.is_spaced() {
        is_typed_table(&sample, separator)
    } else {
        is_saved_table(&sample, separator)
    };
    is_table.then(|| read(lines, separator, belongs))?
}

/// Whether a record, which starts on `line`, goes on with the table that `first` starts.
fn is_row(record: &CsvRecord, line: &str, first: &CsvRecord) -> bool {
    let width = record.fields.len();
    let is_alike = (first.is_spaced() || !record.is_spaced()) && !record.fields[0].contains(':');
    width > 1 && (width == first.fields.len() || rows::number(line).is_some() || is_alike)
}

/// The records that belong to the table, `most` of them at most, and the lines that they take.
fn gather(
    lines: &[&str],
    most: usize,
    separator: char,
    belongs: impl Fn(&CsvRecord, &str) -> bool,
) -> (Vec<CsvRecord>, usize) {
    let ranges = rows::gather(lines, most, |lines| {
        let record = CsvRecord::read(lines, separator);
        belongs(&record, lines[0]).then_some(record.lines)
    });
    let record = |range: &Range<usize>| CsvRecord::read(&lines[range.clone()], separator);
    (
        ranges.iter().map(record).collect(),
        ranges.last().map_or(0, |last| last.end),
    )
}

fn read(
    lines: &[&str],
    separator: char,
    belongs: impl Fn(&CsvRecord, &str) -> bool,
) -> Option<TypedTable> {
    let (records, lines) = gather(lines, usize::MAX, separator, belongs);
    (lines > 0).then(|| TypedTable {
        rows: records.into_iter().map(|record| record.fields).collect(),
        lines,
        may_be_markdown: false,
    })
}

/// Then its columns are lined up with spaces or tabs, and the separators are within cells.
fn has_wide_gap(record: &CsvRecord) -> bool {
    record
        .fields
        .iter()
        .any(|field| field.contains("   ") || field.contains('\t'))
        && record.is_spaced()
}

/// How many records are as wide as the first.
fn equally_wide(sample: &[CsvRecord]) -> usize {
    sample
        .iter()
        .filter(|record| record.fields.len() == sample[0].fields.len())
        .count()
}

fn is_numbered(sample: &[CsvRecord]) -> bool {
    let numbers: Vec<u64> = sample
        .iter()
        .filter_map(|record| record.fields[0].parse().ok())
        .collect();
    numbers.len() + 1 >= sample.len()
        && numbers.len() > 1
        && numbers.windows(2).all(|pair| pair[0] < pair[1])
}

/// As a program writes it, with no space after a separator.
fn is_saved_table(sample: &[CsvRecord], separator: char) -> bool {
    let [first, second, ..] = sample else {
        return false;
    };
    // The path and its cost may have a short row each, under the table.
    let (body, results) = sample.split_at(equally_wide(sample));
    let ends_with_results = body.len() > 2 && results.iter().all(|record| record.fields.len() == 2);
    // More than two records out of three are as wide as the first.
    let is_regular = 3 * equally_wide(sample) > 2 * sample.len() || ends_with_results;
    let is_ragged = is_numbered(sample) && (first.fields.len() > 2 || is_regular);
    let is_large_enough = separator == ';' || first.fields.len() > 2 || sample.len() > 2;
    let is_sentence = |record: &CsvRecord| {
        record.spaced > 0 && record.fields.last().is_some_and(|last| last.ends_with('.'))
    };
    (is_regular || is_ragged)
        && !is_sentence(first)
        && is_large_enough
        && rows::shared_labels(&first.fields, &second.fields) < 2
        && !(first.fields[0].contains([':', '='])
            && second.fields[0].contains([':', '='])
            && first.filled().len() > 2)
}

/// As a person types it: `1; P; L, M`.
fn is_typed_table(sample: &[CsvRecord], separator: char) -> bool {
    let [first, second, _, ..] = sample else {
        return false;
    };
    let is_sentence = |record: &CsvRecord| {
        record.fields[0].contains([':', '='])
            || record.fields.last().is_some_and(|last| last.ends_with('.'))
    };
    if is_sentence(first)
        || is_sentence(second)
        || rows::shared_labels(&first.fields, &second.fields) > 1
    {
        return false;
    }
    if separator == ';' {
        // Semicolons are rare in prose, so three records out of four are enough.
        4 * equally_wide(sample) >= 3 * sample.len()
            && (first.fields.len() > 2 || is_numbered(sample))
    } else {
        equally_wide(sample) == sample.len() && first.fields.len() > 2 && is_numbered(sample)
    }
}
