//! A sheet of a workbook, from the cells that are written in it to the grid that is seen.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::CellView;
use crate::files::budget::SizeBudget;
use crate::files::flow::{CellSpan, FlowItem, hidden, repeats_the_row_above, with_sketches};
use crate::files::{Block, Content, GridCell, Location, MAX_COLUMNS, Unreadable};

/// After more empty rows than this, a new grid starts.
const MAX_EMPTY_ROWS: usize = 3;
/// Excel allows 31 letters in a sheet's name. Each block has a copy of it.
const LONGEST_NAME: usize = 100;

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Spreadsheet {
    pub name: String,
    pub is_hidden: bool,
    pub cells: Vec<FilledCell>,
    pub hidden_rows: Vec<Range<usize>>,
    pub hidden_columns: Vec<Range<usize>>,
    /// Pictures, shapes and text boxes, by the row of their top.
    floating: BTreeMap<usize, Vec<FlowItem>>,
    /// By its row. Unlike what floats, it cuts no grid.
    unseen: Vec<(usize, FlowItem)>,
}

pub struct FilledCell {
    pub row: usize,
    pub column: usize,
    pub span: CellSpan,
    pub text: String,
}

/// A row that is seen, and its number in the sheet.
#[derive(Default)]
struct ShownRow {
    number: usize,
    cells: BTreeMap<usize, GridCell>,
}

impl Spreadsheet {
    /// Adds what is at a row, and is no cell's text.
    pub fn float(&mut self, row: usize, items: Vec<FlowItem>) {
        for item in items {
            if item.is_unseen() {
                self.unseen.push((row, item));
            } else {
                self.floating.entry(row).or_default().push(item);
            }
        }
    }

    /// Its name, which may name the algorithm, then its grid, cut where something floats.
    pub fn blocks(mut self, budget: &SizeBudget, view: CellView) -> Result<Vec<Block>, Unreadable> {
        if view == CellView::Typed {
            self.hidden_rows.clear();
            self.hidden_columns.clear();
        }
        budget.take(self.floating.values().map(Vec::len).sum(), 0)?;
        let rows = self.shown_rows(budget)?;
        let columns = kept_columns(&rows)?;
        let mut parts = vec![(0, FlowItem::Line(self.name.replace(char::is_control, " ")))];
        let mut previous = None;
        for (place, row) in rows {
            let cells = aligned(row.cells, &columns);
            let empty = cells.iter().filter(|cell| **cell == GridCell::EMPTY);
            budget.take(empty.count(), 0)?;
            let gap = previous
                .replace(place)
                .map_or(usize::MAX, |previous| place - previous - 1);
            if gap > 0 {
                parts.extend(self.floating_above(row.number));
            }
            match parts.last_mut() {
                _ if repeats_the_row_above(&cells) => {}
                Some((_, FlowItem::Grid(grid))) if gap <= MAX_EMPTY_ROWS => {
                    grid.extend(std::iter::repeat_n(Vec::new(), gap));
                    grid.push(cells);
                }
                _ => parts.push((row.number, FlowItem::Grid(vec![cells]))),
            }
        }
        parts.extend(self.floating_above(usize::MAX));
        if parts.len() == 1 {
            parts.clear();
        }
        parts.append(&mut self.unseen);
        parts.sort_by_key(|&(row, _)| row);
        if self.is_hidden {
            let items = parts.into_iter().map(|(_, item)| item).collect();
            parts = hidden(items).into_iter().map(|item| (0, item)).collect();
        }
        Ok(parts
            .into_iter()
            .map(|(row, item)| self.block(row, item.into_content()))
            .collect())
    }

    fn block(&self, row: usize, content: Content) -> Block {
        let name = self.name.chars().take(LONGEST_NAME).collect();
        Block {
            at: Location::Sheet {
                name,
                row: row.saturating_add(1),
            },
            content,
        }
    }

    fn floating_above(&mut self, row: usize) -> Vec<(usize, FlowItem)> {
        let below = self.floating.split_off(&row);
        let above = std::mem::replace(&mut self.floating, below);
        let top = above.keys().next().copied().unwrap_or(0);
        with_sketches(above.into_values().flatten().collect())
            .into_iter()
            .map(|item| (top, item))
            .collect()
    }

    /// The rows with something in them, by their place once what is hidden is gone.
    fn shown_rows(&mut self, budget: &SizeBudget) -> Result<BTreeMap<usize, ShownRow>, Unreadable> {
        let down = HiddenRanges::new(&mut self.hidden_rows);
        let across = HiddenRanges::new(&mut self.hidden_columns);
        // A title may be merged over a whole row, far past all that is written.
        let last =
            |place: &dyn Fn(&FilledCell) -> usize| self.cells.iter().map(place).max().unwrap_or(0);
        let last_row = last(&|cell| down.place(cell.row));
        let last_column = last(&|cell| across.place(cell.column));
        let mut shown: BTreeMap<usize, ShownRow> = BTreeMap::new();
        for written in std::mem::take(&mut self.cells) {
            let rows = down.places(written.row, written.span.rows, last_row);
            let columns = across.places(written.column, written.span.columns, last_column);
            // A merge comes before the cells that it covers, which may have kept a text.
            let is_covered = shown
                .get(&rows.start)
                .is_some_and(|row| row.cells.contains_key(&columns.start));
            if columns.is_empty() || rows.is_empty() || is_covered {
                self.unseen
                    .push((written.row, FlowItem::Unseen(written.text)));
                continue;
            }
            let covered = rows.len().saturating_mul(columns.len()).saturating_sub(1);
            budget.take(covered, 0)?;
            for (depth, place) in rows.enumerate() {
                let number = written.row.saturating_add(depth);
                let row = shown.entry(place).or_insert_with(|| ShownRow {
                    number,
                    ..ShownRow::default()
                });
                for (offset, column) in columns.clone().enumerate() {
                    row.cells
                        .entry(column)
                        .or_insert_with(|| match (depth, offset) {
                            (0, 0) => GridCell::Text(written.text.clone()),
                            (0, _) => GridCell::MergedLeft,
                            _ => GridCell::MergedUp,
                        });
                }
            }
        }
        Ok(shown)
    }
}

/// The columns in use, with one empty column for each gap between them.
fn kept_columns(rows: &BTreeMap<usize, ShownRow>) -> Result<Vec<usize>, Unreadable> {
    let used: BTreeSet<usize> = rows
        .values()
        .flat_map(|row| row.cells.keys().copied())
        .collect();
    let mut kept: Vec<usize> = Vec::new();
    for column in used {
        if kept.last().is_some_and(|last| last + 1 < column) {
            kept.push(column - 1);
        }
        kept.push(column);
    }
    if kept.len() > MAX_COLUMNS {
        Err(Unreadable::TooLarge)
    } else {
        Ok(kept)
    }
}

fn aligned(mut cells: BTreeMap<usize, GridCell>, columns: &[usize]) -> Vec<GridCell> {
    let mut row = Vec::new();
    for column in columns {
        if cells.is_empty() {
            break;
        }
        row.push(cells.remove(column).unwrap_or(GridCell::EMPTY));
    }
    row
}

/// The hidden stretches of rows or of columns, in order, each with the number hidden before it.
struct HiddenRanges(Vec<(Range<usize>, usize)>);

impl HiddenRanges {
    fn new(hidden: &mut [Range<usize>]) -> Self {
        hidden.sort_by_key(|range| range.start);
        let (mut stretches, mut end, mut count) = (Vec::new(), 0, 0);
        for range in hidden {
            let start = range.start.max(end);
            end = range.end.max(start);
            stretches.push((start..end, count));
            count += end - start;
        }
        Self(stretches)
    }

    /// How many are seen before this one.
    fn place(&self, index: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|(range, _)| range.start < index)];
        index
            - before.last().map_or(0, |(range, count)| {
                count + (range.end.min(index) - range.start)
            })
    }

    fn places(&self, first: usize, count: usize, last_place: usize) -> Range<usize> {
        self.place(first)
            ..self
                .place(first.saturating_add(count.max(1)))
                .min(last_place.saturating_add(1))
    }
}

/// What a cell shows, with the decimals of its `value` back in it.
/// A date or a percentage stays as it is.
pub fn unrounded(shown: &str, value: &str) -> String {
    let unit = shown.trim_start_matches(|sign: char| sign.is_ascii_digit() || ".,".contains(sign));
    let rounded = shown[..shown.len() - unit.len()]
        .replace(',', ".")
        .parse::<f64>();
    match (value.trim().parse::<f64>(), rounded) {
        // Floating point leaves noise in the last digits.
        (Ok(value), Ok(rounded)) if (1e-9..1.0).contains(&(value - rounded).abs()) => {
            format!("{}{unit}", (value * 1e9).round() / 1e9)
        }
        _ if shown.is_empty() => value.to_owned(),
        _ => shown.to_owned(),
    }
}
