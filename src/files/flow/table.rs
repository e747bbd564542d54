//! Tables whose cells may be merged, and may hold other tables.

use super::{FlowItem, with_sketches};
use crate::files::budget::SizeBudget;
use crate::files::{GridCell, MAX_COLUMNS, trim_end};

/// With fewer rows, a table that holds another one is there for the layout.
const ROWS_OF_A_REAL_TABLE: usize = 3;

#[derive(Clone, Copy)]
pub struct CellSpan {
    pub columns: usize,
    pub rows: usize,
}

impl CellSpan {
    pub const ONE: Self = Self {
        columns: 1,
        rows: 1,
    };
}

#[derive(Clone)]
enum CellSlot {
    Filled(Vec<FlowItem>),
    MergedLeft,
    MergedUp,
}

impl CellSlot {
    fn items(&self) -> &[FlowItem] {
        match self {
            Self::Filled(items) => items,
            _ => &[],
        }
    }

    fn grids(&self) -> impl Iterator<Item = &Vec<Vec<GridCell>>> {
        self.items().iter().filter_map(|item| match item {
            FlowItem::Grid(rows) => Some(rows),
            _ => None,
        })
    }
}

pub struct TableBuilder<'a> {
    budget: &'a SizeBudget,
    rows: Vec<Vec<CellSlot>>,
    /// For each column, the number of rows from the top that its cells so far reach down to.
    reach: Vec<usize>,
    /// It comes after the table, and has no part in its shape.
    unseen: Vec<FlowItem>,
}

impl<'a> TableBuilder<'a> {
    pub fn new(budget: &'a SizeBudget) -> Self {
        Self {
            budget,
            rows: Vec::new(),
            reach: Vec::new(),
            unseen: Vec::new(),
        }
    }

    pub fn start_row(&mut self) {
        if self.budget.spend(1, 0) {
            self.end_row();
            self.rows.push(Vec::new());
        }
    }

    /// Whether the next cell is the top left one. A diagonal there parts two headings.
    pub fn is_at_corner(&self) -> bool {
        matches!(&self.rows[..], [row] if row.is_empty())
    }

    /// Adds a cell in the first column that no cell from above covers.
    pub fn cell(&mut self, mut content: Vec<FlowItem>, span: CellSpan) {
        self.unseen
            .extend(content.extract_if(.., |item| item.is_unseen()));
        if self.rows.is_empty() {
            self.start_row();
        }
        self.pass_covered();
        let first = self.column();
        self.push(CellSlot::Filled(with_sketches(content)));
        self.merge_left(span.columns.saturating_sub(1));
        let end = self.column();
        let bottom = self.rows.len().saturating_add(span.rows.saturating_sub(1));
        self.reach.resize(self.reach.len().max(end), 0);
        self.reach[first..end].fill(bottom);
    }

    /// Takes the content of a row or a cell that does not show.
    pub fn hide(&mut self, content: Vec<FlowItem>) {
        self.unseen.extend(super::hidden(content));
    }

    pub fn merge_left(&mut self, columns: usize) {
        self.push_copies(&CellSlot::MergedLeft, columns);
    }

    pub fn merge_up(&mut self, columns: usize) {
        self.push_copies(&CellSlot::MergedUp, columns);
    }

    pub fn skip(&mut self, columns: usize) {
        self.push_copies(&CellSlot::Filled(Vec::new()), columns);
    }

    /// No cell reaches from a table's head into its body.
    pub fn end_group(&mut self) {
        self.end_row();
        self.reach.clear();
    }

    /// Moves on to the next free place of a table whose rows are this long.
    pub fn wrap_at(&mut self, width: usize) {
        self.pass_covered();
        while self.column() >= width && self.budget.check().is_ok() {
            self.start_row();
            self.pass_covered();
        }
    }

    fn pass_covered(&mut self) {
        while self.is_covered(self.column()) && self.push(CellSlot::MergedUp) {}
    }

    /// Drops the rows that come after so many.
    pub fn truncate(&mut self, rows: usize) {
        self.rows.truncate(rows);
        self.reach.clear();
    }

    /// The index of the open row.
    pub fn row(&self) -> usize {
        self.rows.len().saturating_sub(1)
    }

    /// How many cells the open row has so far.
    pub fn column(&self) -> usize {
        self.rows.last().map_or(0, Vec::len)
    }

    fn is_covered(&self, column: usize) -> bool {
        self.reach
            .get(column)
            .is_some_and(|&bottom| bottom >= self.rows.len())
    }

    /// A span that runs past the widest grid covers nothing there, and is cut.
    fn push_copies(&mut self, slot: &CellSlot, copies: usize) {
        for _ in 0..copies {
            if !self.push(slot.clone()) {
                break;
            }
        }
    }

    /// Whether there was room.
    fn push(&mut self, slot: CellSlot) -> bool {
        let Some(row) = self.rows.last_mut() else {
            return false;
        };
        if row.len() < MAX_COLUMNS && self.budget.spend(usize::from(slot.items().is_empty()), 0) {
            row.push(slot);
            return true;
        }
        if !slot.items().is_empty() {
            self.budget.exceed();
        }
        false
    }

    fn end_row(&mut self) {
        let Some(last) = (self.column()..self.reach.len()).rfind(|&column| self.is_covered(column))
        else {
            return;
        };
        for column in self.column()..=last {
            self.push(if self.is_covered(column) {
                CellSlot::MergedUp
            } else {
                CellSlot::Filled(Vec::new())
            });
        }
    }

    /// Its rows as they stand, where each cell holds only lines.
    pub(super) fn into_cells(mut self) -> Vec<Vec<GridCell>> {
        self.end_row();
        cells(self.rows, &mut Vec::new())
    }

    pub(super) fn finish(mut self) -> Vec<FlowItem> {
        self.end_row();
        let mut items = if is_layout(&self.rows) {
            flattened(self.rows)
        } else {
            grid(self.rows)
        };
        items.append(&mut self.unseen);
        items
    }
}

/// Whether the table only places things on the page.
fn is_layout(rows: &[Vec<CellSlot>]) -> bool {
    let slots = || rows.iter().flatten();
    let is_frame = slots().count() == 1;
    let is_column_of_texts =
        rows.iter().all(|row| row.len() <= 1) && slots().any(|slot| slot.items().len() > 1);
    let is_cell_text = |inner: &Vec<Vec<GridCell>>| {
        rows.len() >= ROWS_OF_A_REAL_TABLE && (is_list(inner) || is_board(inner))
    };
    is_frame || is_column_of_texts || !slots().flat_map(CellSlot::grids).all(is_cell_text)
}

/// One row or one column, such as a queue drawn in boxes.
fn is_list(rows: &[Vec<GridCell>]) -> bool {
    rows.len() == 1 || rows.iter().all(|row| row.len() <= 1)
}

/// The tiles of a puzzle: a square of numbers, with at most one blank.
fn is_board(rows: &[Vec<GridCell>]) -> bool {
    let blanks = rows
        .iter()
        .flatten()
        .map(GridCell::text)
        .filter(|text| text.parse::<u8>().is_err());
    rows.iter().all(|row| row.len() == rows.len())
        && matches!(blanks.collect::<Vec<_>>()[..], [] | ["" | "_"])
}

fn board(rows: &[Vec<GridCell>]) -> String {
    let line = |row: &Vec<GridCell>| {
        let tiles = row.iter().map(|cell| match cell.text() {
            "" => "_",
            tile => tile,
        });
        tiles.collect::<Vec<_>>().join(" ")
    };
    rows.iter().map(line).collect::<Vec<_>>().join(" / ")
}

/// What is no cell's text goes to `pictures`.
fn cells(rows: Vec<Vec<CellSlot>>, pictures: &mut Vec<FlowItem>) -> Vec<Vec<GridCell>> {
    let mut cell = |slot| match slot {
        CellSlot::Filled(items) => GridCell::Text(cell_text(items, pictures)),
        CellSlot::MergedLeft => GridCell::MergedLeft,
        CellSlot::MergedUp => GridCell::MergedUp,
    };
    let row = |row: Vec<CellSlot>| row.into_iter().map(&mut cell).collect();
    rows.into_iter().map(row).collect()
}

/// The grid, then the pictures that were in its cells.
fn grid(rows: Vec<Vec<CellSlot>>) -> Vec<FlowItem> {
    let mut pictures = Vec::new();
    let mut rows = cells(rows, &mut pictures);
    rows.retain(|row| !repeats_the_row_above(row));
    trim_end(&mut rows, |row| {
        row.iter().all(|cell| cell.text().is_empty())
    });
    let grid = (!rows.is_empty()).then_some(FlowItem::Grid(rows));
    grid.into_iter().chain(pictures).collect()
}

/// Where every cell is merged with the one above, a person sees a single row.
pub fn repeats_the_row_above(row: &[GridCell]) -> bool {
    row.contains(&GridCell::MergedUp) && row.iter().all(|cell| cell.text().is_empty())
}

/// What is written in a cell. All else that it holds goes to `pictures`.
pub fn cell_text(items: Vec<FlowItem>, pictures: &mut Vec<FlowItem>) -> String {
    let mut lines = Vec::new();
    for item in items {
        match item {
            FlowItem::Line(line) => lines.push(line.trim().to_owned()),
            FlowItem::Grid(rows) if is_list(&rows) => {
                lines.extend(rows.iter().map(|row| joined(row, ", ")))
            }
            FlowItem::Grid(rows) if is_board(&rows) => lines.push(board(&rows)),
            other => pictures.push(other),
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

pub(super) fn joined(row: &[GridCell], separator: &str) -> String {
    let texts: Vec<_> = row
        .iter()
        .map(GridCell::text)
        .filter(|text| !text.is_empty())
        .collect();
    texts.join(separator).replace('\n', " ")
}

/// The cells in reading order. Neighbours of one line each, a label and its value, stay one line.
fn flattened(mut rows: Vec<Vec<CellSlot>>) -> Vec<FlowItem> {
    gather_columns(&mut rows);
    let mut items = Vec::new();
    for row in rows {
        let mut follows_one_line = false;
        for slot in row {
            let CellSlot::Filled(content) = slot else {
                continue;
            };
            let is_one_line = matches!(content[..], [FlowItem::Line(_)]);
            match (&content[..], items.last_mut()) {
                ([], _) => continue,
                ([FlowItem::Line(value)], Some(FlowItem::Line(label))) if follows_one_line => {
                    label.push('\t');
                    label.push_str(value);
                }
                _ => items.extend(content),
            }
            follows_one_line = is_one_line;
        }
    }
    items
}

/// Tables side by side are each read with the title above it and the result below.
fn gather_columns(rows: &mut [Vec<CellSlot>]) {
    let tables = |row: &[CellSlot]| {
        row.iter()
            .filter(|slot| slot.grids().next().is_some())
            .count()
    };
    let filled = |row: &[CellSlot]| {
        (0..row.len())
            .filter(|&column| !row[column].items().is_empty())
            .collect::<Vec<_>>()
    };
    let goes_with =
        |words: &[CellSlot], row: &[CellSlot]| tables(words) == 0 && filled(words) == filled(row);
    for index in 0..rows.len() {
        if tables(&rows[index]) < 2 {
            continue;
        }
        if index > 0 && goes_with(&rows[index - 1], &rows[index]) {
            let titles = std::mem::take(&mut rows[index - 1]);
            rows[index] = stacked(titles, std::mem::take(&mut rows[index]));
        }
        let next_is_titles = rows.get(index + 2).is_some_and(|row| tables(row) > 0);
        if !next_is_titles
            && rows
                .get(index + 1)
                .is_some_and(|next| goes_with(next, &rows[index]))
        {
            let results = std::mem::take(&mut rows[index + 1]);
            rows[index] = stacked(std::mem::take(&mut rows[index]), results);
        }
    }
}

fn stacked(above: Vec<CellSlot>, below: Vec<CellSlot>) -> Vec<CellSlot> {
    above
        .iter()
        .zip(&below)
        .map(|(above, below)| CellSlot::Filled([above.items(), below.items()].concat()))
        .collect()
}
