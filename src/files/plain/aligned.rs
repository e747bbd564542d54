//! Tables whose columns are lined up with spaces.

use super::columns::{self, TextStretch};
use super::{MOST_SPLITS, TypedTable, rows};

/// In characters, with its gap. Text that is indented less still belongs to the first column.
const NARROWEST_COLUMN: usize = 4;
/// In characters.
const TAB_STOP: usize = 8;
/// A table has a gap in one of its first lines, though its headings may have none.
const FIRST_LINES: usize = 3;

/// The table that starts at the first of `lines`, if one does.
pub fn table(above: &[&str], lines: &[&str]) -> Option<TypedTable> {
    let has_gap = lines
        .iter()
        .take(FIRST_LINES)
        .any(|line| line.trim().contains("  "));
    if !has_gap || rows::is_rule(lines[0]) {
        return None;
    }
    let is_numbered = rows::number(lines[0]).is_some();
    let (sample, _) = read(lines, rows::SAMPLE);
    let (first, below) = sample.split_first()?;
    let (rows, lines) = if are_titles(first, below) && !is_numbered {
        // The second line has the headings that place the columns.
        let (mut typed, used) = read(lines, usize::MAX);
        typed.swap(0, 1);
        let mut cells = columns::under_headings(&typed);
        cells.swap(0, 1);
        (cells, used)
    } else {
        let header = columns::headings(first, below);
        let is_two_by_two = header.len() == 2 && matches!(below, [only] if only.len() == 2);
        if !(starts(&header, below) || (is_two_by_two && rows::comes_back(above, lines))) {
            return None;
        }
        let (mut typed, used) = read(lines, usize::MAX);
        typed[0] = header;
        let cells = if is_numbered && indent(lines[0]) < NARROWEST_COLUMN {
            columns::under_usual(&typed)
        } else {
            columns::under_headings(&typed)
        };
        (unwrapped(cells), used)
    };
    Some(TypedTable {
        rows,
        lines,
        may_be_markdown: true,
    })
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// At most `most` rows from the first line on, each cut at its gaps,
/// and the number of lines that they take.
fn read<'a>(lines: &[&'a str], most: usize) -> (Vec<Vec<TextStretch<'a>>>, usize) {
    let indent = indent(lines[0]);
    let ranges = rows::gather(lines, most, |rest: &[&str]| {
        let place = lines.len() - rest.len();
        // The first row may have its first cell only.
        let is_short_first_row = place == 1
            && rest[0].trim_end().len() < gap(lines[0].trim_start()) + indent + NARROWEST_COLUMN;
        (place == 0 || is_row(rest, indent) || (is_short_first_row && is_before_a_row(rest)))
            .then_some(1)
    });
    let typed = ranges.iter().map(|range| lines[range.start]);
    let rows = typed
        .filter(|line| !rows::is_rule(line))
        .map(runs)
        .collect();
    let used = ranges.last().map_or(1, |last| last.end);
    (columns::with_numbers_apart(rows), used)
}

/// Whether `first` holds a title over each of several tables that stand side by side `below`.
fn are_titles(first: &[TextStretch], below: &[Vec<TextStretch>]) -> bool {
    let [left, second, ..] = first else {
        return false;
    };
    let lines_up = |row: &Vec<TextStretch>| {
        row.len() >= 2 * first.len()
            && row[0].start == left.start
            && row.iter().skip(2).any(|run| run.start == second.start)
    };
    below.len() > 2 && below.iter().take(2).any(lines_up)
}

fn is_row(lines: &[&str], indent: usize) -> bool {
    let line = lines[0];
    match &runs(line)[..] {
        _ if rows::is_rule(line) => true,
        [] => false,
        [only] if only.start >= indent + NARROWEST_COLUMN => true,
        // A sentence below the table may start with a number too.
        [only] => {
            let is_numbered = only
                .text
                .split(' ')
                .next()
                .is_some_and(|word| word.parse::<u32>().is_ok());
            is_numbered && (!only.text.contains(' ') || is_before_a_row(lines))
        }
        [first, second] => {
            !rows::is_statement(&[first.text, second.text]) && !first.text.contains(": ")
        }
        all => {
            !rows::is_statement(&texts(all))
                && (!all[0].text.contains(": ") || rows::number(line).is_some())
        }
    }
}

fn is_before_a_row(lines: &[&str]) -> bool {
    lines.get(1).is_some_and(|next| runs(next).len() > 1)
}

/// The stretches of text between gaps of two spaces or more.
fn runs(line: &str) -> Vec<TextStretch<'_>> {
    let mut runs: Vec<TextStretch> = Vec::new();
    let (mut rest, mut column) = (line.trim_end(), 0);
    while !rest.is_empty() {
        let text = rest.trim_start();
        for space in rest[..rest.len() - text.len()].chars() {
            column += if space == '\t' {
                TAB_STOP - column % TAB_STOP
            } else {
                1
            };
        }
        let end = if runs.len() < MOST_SPLITS {
            gap(text)
        } else {
            text.len()
        };
        let run = TextStretch::new(column, &text[..end]);
        (rest, column) = (&text[end..], run.end);
        runs.push(run);
    }
    runs
}

/// Where the first gap starts. Some people type two spaces after a comma or a full stop.
fn gap(text: &str) -> usize {
    for (at, _) in text.match_indices([' ', '\t']) {
        let (before, after) = text.split_at(at);
        let ends_sentence = before
            .strip_suffix('.')
            .is_some_and(|word| word.ends_with(char::is_alphabetic));
        let least = if ends_sentence || before.ends_with(',') {
            "   "
        } else {
            "  "
        };
        if after.starts_with(least) || after.starts_with('\t') || after.starts_with(" \t") {
            return at;
        }
    }
    text.len()
}

/// Whether `header` heads a table: it is no sentence, and most of the rows `below` agree with it.
fn starts(header: &[TextStretch], below: &[Vec<TextStretch>]) -> bool {
    let below: Vec<&Vec<TextStretch>> = below.iter().filter(|row| row.len() > 1).collect();
    let Some(second) = below.first() else {
        return false;
    };
    let is_sentence = rows::is_statement(&texts(header))
        || rows::shared_labels(&texts(header), &texts(second)) > 1;
    let is_large_enough = header.len() > 2 || (header.len() == 2 && below.len() > 1);
    let agreeing = below.iter().filter(|row| agrees(header, row)).count();
    is_large_enough && !is_sentence && 2 * agreeing > below.len()
}

fn texts<'a>(runs: &[TextStretch<'a>]) -> Vec<&'a str> {
    runs.iter().map(|run| run.text).collect()
}

/// Whether a row has as many cells as there are headings, or has them right under these.
fn agrees(header: &[TextStretch], row: &[TextStretch]) -> bool {
    let unnamed = usize::from(row[0].end <= header[0].start);
    let lined_up = header
        .iter()
        .skip(1)
        .filter(|heading| columns::shares_an_edge(heading, row))
        .count();
    row.len() == header.len() + unnamed || (lined_up > 0 && 2 * lined_up + 1 >= header.len())
}

fn unwrapped(lines: Vec<Vec<String>>) -> Vec<Vec<String>> {
    let mut table: Vec<Vec<String>> = Vec::new();
    for line in lines {
        // Under the headings, a row may well start with empty cells.
        let is_under_headings = table.len() == 1;
        match table.last_mut() {
            Some(row) if !is_under_headings && rows::is_overflow(row, &line) => {
                rows::append_row(row, &line)
            }
            _ => table.push(line),
        }
    }
    table
}
