//! The lines of a table, cut into its columns.

use std::ops::Range;

use super::HAIR;
use super::lines::{self, PdfLine};

/// With fewer lines that are free of those above, the table was drawn column by column.
const FEWEST_FREE: usize = 3;

#[derive(Clone)]
pub struct Strip {
    pub cells: Vec<Option<PdfLine>>,
    /// Its baseline, as if the table were on one page.
    pub y: f64,
    pub size: f64,
    pub above: Above,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Above {
    Space,
    Rule,
    PageBreak,
}

impl Strip {
    pub fn new(line: &PdfLine, edges: &[f64], y: f64, above: Above) -> Self {
        let column = |x: f64| edges.partition_point(|&edge| edge < x);
        let mut cells = vec![Vec::new(); edges.len() + 1];
        for phrase in line.phrases() {
            // A phrase that runs over an edge is one cell over several columns.
            let runs_over = phrase
                .iter()
                .any(|word| column(word.area.x0 + HAIR) < column(word.area.x1 - HAIR));
            for word in phrase {
                let x = if runs_over {
                    phrase[0].area.x0 + HAIR
                } else {
                    word.area.center().x
                };
                cells[column(x)].push(word.clone());
            }
        }
        Self {
            cells: cells.into_iter().map(PdfLine::new).collect(),
            y,
            size: line.size,
            above,
        }
    }

    pub fn has_digit(&self) -> bool {
        self.cells
            .iter()
            .flatten()
            .any(|cell| lines::has_digit(&cell.text()))
    }
}

/// Cuts a range before each of its other places that `starts` a row.
pub fn cut(range: Range<usize>, starts: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut rows: Vec<Range<usize>> = Vec::new();
    for index in range {
        match rows.last_mut() {
            Some(row) if !starts(index) => row.end += 1,
            _ => rows.push(index..index + 1),
        }
    }
    rows
}

/// Programs draw a table cell by cell, so lines whose words are drawn in turns are in one row.
pub fn ties(strips: &[Strip]) -> Vec<bool> {
    let ranks = |index: usize| {
        strips[index]
            .cells
            .iter()
            .flatten()
            .flat_map(|cell| &cell.words)
            .map(|word| word.rank)
    };
    let mut ties = vec![false; strips.len()];
    for page in cut(0..strips.len(), |index| {
        strips[index].above == Above::PageBreak
    }) {
        let mut first_below = vec![usize::MAX; page.len() + 1];
        for (at, index) in page.clone().enumerate().rev() {
            first_below[at] = ranks(index).fold(first_below[at + 1], usize::min);
        }
        let mut last_above = 0;
        for (at, index) in page.enumerate() {
            ties[index] = first_below[at] < last_above;
            last_above = ranks(index).fold(last_above, usize::max);
        }
    }

    if ties.iter().filter(|is_tied| !**is_tied).count() < FEWEST_FREE {
        ties.fill(false);
    }
    ties
}
