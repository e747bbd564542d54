//! Tables whose columns are lined up with spaces.

use super::columns::{self, TextStretch};
use super::{MOST_SPLITS, TypedTable, rows};

pub fn table(above: &[&str], lines: &[&str]) -> Option<TypedTable> {
    let has_gap = lines.iter().take(3).any(|line| line.trim().contains("  "));
    if !has_gap || rows::is_rule(lines[0]) {
        return None;
    }
    let indent = lines[0].len() - lines[0].trim_start().len();
    let row_length = |rest: &[&str]| {
        let place = lines.len() - rest.len();
        // The first row may have its first cell only.
        let is_short_first_row =
            place == 1 && rest[0].trim_end().len() < gap(lines[0].trim_start()) + indent + 4;
        if place == 0 || is_row(rest, indent) || (is_short_first_row && is_before_a_row(rest)) {
            Some(1)
        } else {
            None
        }
    };
    let read = |most: usize| {
        let ranges = rows::gather(lines, most, row_length);
        let typed = ranges
            .iter()
            .map(|range| lines[range.start])
            .filter(|line| !rows::is_rule(line));
        (
            columns::with_numbers_apart(typed.map(runs).collect()),
            ranges.last().map_or(1, |last| last.end),
        )
    };

    let (sample, _) = read(rows::SAMPLE);
    let (first, below) = sample.split_first()?;
    // Tables side by side each have their title above them.
    if first.len() > 1
        && below.len() > 2
        && below.iter().take(2).any(|row| {
            row.len() >= 2 * first.len()
                && row.iter().skip(2).any(|run| run.start == first[1].start)
                && first[0].start == row[0].start
        })
        && rows::number(lines[0]).is_none()
    {
        let (mut typed, used) = read(usize::MAX);
        typed.swap(0, 1);
        let mut cells = columns::under_headings(&typed);
        cells.swap(0, 1);
        return Some(TypedTable {
            rows: cells,
            lines: used,
            may_be_markdown: true,
        });
    }
    let header = columns::headings(first, below);
    let is_of_one_step = header.len() == 2
        && below.len() == 1
        && below[0].len() == 2
        && rows::comes_back(above, lines);
    if !starts(&header, below) && !is_of_one_step {
        return None;
    }
    let (mut typed, used) = read(usize::MAX);
    let is_headless = rows::number(lines[0]).is_some() && indent < 4;
    typed[0] = header;
    let cells = if is_headless {
        columns::under_usual(&typed)
    } else {
        columns::under_headings(&typed)
    };
    Some(TypedTable {
        rows: unwrapped(cells),
        lines: used,
        may_be_markdown: true,
    })
}

fn is_row(lines: &[&str], indent: usize) -> bool {
    let line = lines[0];
    match &runs(line)[..] {
        _ if rows::is_rule(line) => true,
        [] => false,
        [only] if only.start > indent + 3 => true,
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
            column += if space == '\t' { 8 - column % 8 } else { 1 };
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
