//! The columns of a table, from the white gutters that run down it.

use super::HAIR;
use super::lines::{self, PdfLine};

/// In ems. A wider gap is a gutter beyond doubt, if it has a heading on each side.
const PLAIN_GUTTER: f64 = 0.8;
/// In ems. A column with no heading that is nearer than this to another is a part of it.
const SAME_COLUMN: f64 = 1.5;
/// So many lines between the first and the last can place the columns by themselves.
const ENOUGH_LINES: usize = 3;

/// A stretch of the x axis.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub from: f64,
    pub to: f64,
}

impl Interval {
    pub fn new(from: f64, to: f64) -> Self {
        Self { from, to }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.from < other.to && other.from < self.to
    }

    pub fn width(self) -> f64 {
        self.to - self.from
    }

    fn middle(self) -> f64 {
        self.from.midpoint(self.to)
    }
}

pub fn spans(line: &PdfLine) -> Vec<Interval> {
    line.phrases()
        .map(lines::area)
        .map(|area| Interval::new(area.x0, area.x1))
        .collect()
}

/// What the spans cover, from left to right.
pub fn union(mut spans: Vec<Interval>) -> Vec<Interval> {
    spans.sort_by(|a, b| a.from.total_cmp(&b.from));
    spans.dedup_by(|next, span| {
        let touches = next.from < span.to + HAIR;
        if touches {
            span.to = span.to.max(next.to);
        }
        touches
    });
    spans
}

/// The spans of `sorted` that overlap `span`.
pub fn under(sorted: &[Interval], span: Interval) -> &[Interval] {
    let first = sorted.partition_point(|other| other.to <= span.from);
    let count = sorted[first..]
        .iter()
        .take_while(|other| other.overlaps(span))
        .count();
    &sorted[first..first + count]
}

/// Only gutters beyond doubt: wide, with a heading on each side.
pub fn plain_edges(lines: &[PdfLine]) -> Vec<f64> {
    let all: Vec<_> = lines.iter().map(spans).collect();
    let heading_lines = leading_with_no_digit(lines.iter().take(3));
    let (heading, body) = all.split_at(heading_lines.max(1).min(all.len()));
    let columns = union(all.concat());
    let is_plain = |pair: &&[Interval]| {
        let is_wide = pair[1].from - pair[0].to > PLAIN_GUTTER * lines[0].size;
        is_wide && !body.is_empty() && pair.iter().all(|&column| filling(heading, column) > 0)
    };
    columns
        .windows(2)
        .filter(is_plain)
        .map(|pair| pair[0].to.midpoint(pair[1].from))
        .collect()
}

/// Where one column ends and the next begins.
pub fn edges(lines: &[&PdfLine]) -> Vec<f64> {
    let all: Vec<_> = lines.iter().map(|line| spans(line)).collect();
    let columns = columns(&all);
    let heading_lines = leading_with_no_digit(lines.iter().copied().take(2));
    let columns = if heading_lines == 0 {
        columns
    } else {
        under_headings(&columns, &all, heading_lines, lines[0].size)
    };
    columns
        .windows(2)
        .map(|pair| pair[0].to.midpoint(pair[1].from))
        .collect()
}

/// The first line or the last may have a cell over several columns, so the others come first.
fn columns(all: &[Vec<Interval>]) -> Vec<Interval> {
    let [first, body @ .., last] = all else {
        return union(all.concat());
    };
    if body.len() < ENOUGH_LINES {
        return union(all.concat());
    }
    let mut columns = union(body.concat());
    for line in [last, first] {
        let is_filled = |column: &&Interval| 2 * filling(body, **column) > body.len();
        let fitting = line
            .iter()
            .filter(|&&span| under(&columns, span).iter().filter(is_filled).count() < 2);
        columns = union(fitting.chain(&columns).copied().collect());
    }
    columns
}

/// Merges the columns that are one: a heading may be centred beside short cells, and the entries of
/// a list may line up by chance.
fn under_headings(
    columns: &[Interval],
    all: &[Vec<Interval>],
    heading_lines: usize,
    size: f64,
) -> Vec<Interval> {
    // Each column, whether it has a heading, and whether it has cells.
    let mut merged: Vec<(Interval, bool, bool)> = Vec::new();
    for &column in columns {
        let has_heading = is_centred_in(&all[..heading_lines], column);
        let has_cells = is_centred_in(&all[1..], column);
        let is_first = merged.len() == 1;
        if let Some((left, left_has_heading, left_has_cells)) = merged.last_mut() {
            let is_close = column.from - left.to < SAME_COLUMN * size;
            let joins = match (*left_has_heading, has_heading) {
                (true, true) => false,
                (true, false) => is_close || !*left_has_cells,
                (false, true) => !has_cells || (is_close && !is_first),
                (false, false) => is_close && !is_first,
            };
            if joins {
                left.to = column.to;
                *left_has_heading |= has_heading;
                *left_has_cells |= has_cells;
                continue;
            }
        }
        merged.push((column, has_heading, has_cells));
    }
    merged.into_iter().map(|(column, ..)| column).collect()
}

/// Whether the middle of some span of `lines` is in this column.
fn is_centred_in(lines: &[Vec<Interval>], column: Interval) -> bool {
    let mut spans = lines.iter().flat_map(|spans| under(spans, column));
    spans.any(|span| (column.from..=column.to).contains(&span.middle()))
}

fn leading_with_no_digit<'a>(lines: impl Iterator<Item = &'a PdfLine>) -> usize {
    lines
        .take_while(|line| !lines::has_digit(&line.text()))
        .count()
}

/// How many of `lines` have something in this column.
fn filling(lines: &[Vec<Interval>], column: Interval) -> usize {
    let is_filled = |spans: &&Vec<Interval>| !under(spans, column).is_empty();
    lines.iter().filter(is_filled).count()
}
