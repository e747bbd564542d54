//! The tables and sheets of OpenDocument, where one row or cell may stand for many equal ones.

use std::ops::Range;

use super::OdfReader;
use crate::files::flow::{CellSpan, FlowItem, TableBuilder, TextFlow, cell_text, hidden};
use crate::files::office::package::address_in;
use crate::files::office::sheet::{FilledCell, Spreadsheet, unrounded};
use crate::files::office::styles::Formatting;
use crate::files::office::{CellView, dates};
use crate::files::tree::Element;
use crate::files::{Body, MAX_COLUMNS, Unreadable};

/// A row, a column or a cell, with the places that it fills.
type Repeated<'a> = (Range<usize>, &'a Element);

const ROWS: &str = "number-rows-repeated";
const COLUMNS: &str = "number-columns-repeated";

impl<'a> OdfReader<'a> {
    pub(super) fn table(&mut self, element: &Element) -> TableBuilder<'a> {
        let mut table = TableBuilder::new(self.budget);
        let whole = self.background(element, "table");
        for (places, row) in placed(lines(element, "table-row"), ROWS) {
            if self.is_hidden(row, "table-row") {
                table.hide(self.content(row, whole));
                continue;
            }
            for covered in row.all("covered-table-cell") {
                table.hide(self.content(covered, whole));
            }
            // The spans tell which cells are covered.
            let mut cells = Vec::new();
            for (columns, cell) in placed(row.all("table-cell"), COLUMNS) {
                let mut format =
                    self.styled(cell, "table-cell", self.styled(row, "table-row", whole));
                if places.start == 0 && columns.start == 0 {
                    // In the corner, a diagonal parts two headings.
                    format.diagonal = None;
                }
                cells.push((
                    columns.len().min(MAX_COLUMNS + 1),
                    self.content(cell, format),
                    span(cell),
                ));
            }
            let is_empty = cells.iter().all(|(_, content, _)| content.is_empty());
            for copy in 0..if is_empty { 1 } else { places.len() } {
                table.start_row();
                for (copies, content, span) in &cells {
                    let further = if copy == 0 {
                        copies.saturating_sub(1)
                    } else {
                        *copies
                    };
                    if !self
                        .budget
                        .spend(further, further.saturating_mul(bytes(content)))
                    {
                        return table;
                    }
                    (0..*copies).for_each(|_| table.cell(content.clone(), *span));
                }
            }
        }
        table
    }

    /// Of a table, a row or a column.
    pub(super) fn is_hidden(&self, element: &Element, family: &str) -> bool {
        matches!(element.attribute("visibility"), Some("collapse" | "filter"))
            || self.styled(element, family, Formatting::default()).hidden == Some(true)
    }

    fn hidden(&self, lines: &[Repeated]) -> Vec<Range<usize>> {
        let hidden = lines
            .iter()
            .filter(|(_, line)| self.is_hidden(line, &line.name));
        hidden.map(|(places, _)| places.clone()).collect()
    }

    pub(super) fn workbook(
        &mut self,
        workbook: &Element,
        view: CellView,
    ) -> Result<Body, Unreadable> {
        let mut body = Body::default();
        for table in workbook.all("table") {
            body.blocks
                .extend(self.sheet(table, view).blocks(self.budget, view)?);
        }
        self.budget.check()?;
        Ok(body)
    }

    fn sheet(&mut self, table: &Element, view: CellView) -> Spreadsheet {
        let columns = placed(lines(table, "table-column"), COLUMNS);
        let rows = placed(lines(table, "table-row"), ROWS);
        let mut sheet = Spreadsheet::default();
        sheet.name = table.value("name").to_owned();
        sheet.is_hidden = self.is_hidden(table, "table");
        sheet.hidden_rows = self.hidden(&rows);
        sheet.hidden_columns = self.hidden(&columns);
        for (down, row) in rows {
            let is_hidden = self.is_hidden(row, "table-row");
            let row_style = row.attribute("default-cell-style-name");
            for (across, cell) in placed(row.children(), COLUMNS) {
                let column =
                    columns.get(columns.partition_point(|(places, _)| places.end <= across.start));
                let column_style =
                    column.and_then(|(_, column)| column.attribute("default-cell-style-name"));
                let style = cell.attribute("style-name").or(row_style).or(column_style);
                let format = self
                    .styles
                    .format("table-cell", style.filter(|_| view == CellView::Shown));
                let (mut text, mut floating) = self.sheet_cell(cell, format);
                if let (CellView::Typed, Some(value)) = (view, cell.attribute("value")) {
                    text = unrounded(&text, value);
                }
                if is_hidden {
                    floating = hidden(floating);
                }
                sheet.float(down.start, floating);
                if cell.name != "table-cell" {
                    sheet.float(down.start, hidden(vec![FlowItem::Line(text)]));
                } else if !text.is_empty() {
                    self.repeat(&text, span(cell), &down, &across, &mut sheet);
                }
            }
        }
        // These are anchored to the sheet, and not to a cell.
        let shapes = self.content(table.part("shapes"), Formatting::default());
        let below = sheet
            .cells
            .last()
            .map_or(0, |last| last.row.saturating_add(1));
        sheet.float(below, shapes);
        sheet
    }

    /// Its text as it was last shown, and what is anchored to it.
    fn sheet_cell(&mut self, cell: &Element, format: Formatting) -> (String, Vec<FlowItem>) {
        let (mut text, mut anchored) = (TextFlow::new(self.budget), TextFlow::new(self.budget));
        let typed = as_typed(cell);
        for child in cell.children() {
            if child.name != "p" {
                self.block(child, format, &mut anchored);
            } else if typed.is_none() {
                self.block(child, format, &mut text);
            }
        }
        let value = ["string-value", "value", "date-value", "time-value"]
            .iter()
            .find_map(|name| cell.attribute(name));
        if let Some(typed) = typed {
            text.text(&typed, format.look());
        } else if cell.child("p").is_none() {
            text.text(value.unwrap_or_default(), format.look());
        } else if cell
            .all("p")
            .all(|paragraph| paragraph.text().trim().is_empty())
        {
            // Its number format shows nothing.
            text.note(value.unwrap_or_default());
        }
        text.note(address_in(cell.value("formula")));
        let mut floating = anchored.finish();
        (cell_text(text.finish(), &mut floating), floating)
    }

    fn repeat(
        &self,
        text: &str,
        span: CellSpan,
        down: &Range<usize>,
        across: &Range<usize>,
        sheet: &mut Spreadsheet,
    ) {
        let further = down.len().saturating_mul(across.len()).saturating_sub(1);
        if across.is_empty()
            || !self
                .budget
                .spend(further, further.saturating_mul(text.len()))
        {
            return;
        }
        for row in down.clone() {
            sheet.cells.extend(across.clone().map(|column| FilledCell {
                row,
                column,
                span,
                text: text.to_owned(),
            }));
        }
    }
}

/// The rows or the columns of a table, out of the groups that they may be in.
fn lines<'a>(parent: &'a Element, name: &str) -> Vec<&'a Element> {
    let mut found = Vec::new();
    for child in parent.children() {
        if child.name == name {
            found.push(child);
        } else if child.name.starts_with("table-") && child.name != "table-row" {
            found.extend(lines(child, name));
        }
    }
    found
}

fn placed<'a>(
    elements: impl IntoIterator<Item = &'a Element>,
    repeated: &str,
) -> Vec<Repeated<'a>> {
    let mut placed: Vec<Repeated> = Vec::new();
    for element in elements {
        let start = placed.last().map_or(0, |(places, _)| places.end);
        let count = element.number(repeated).unwrap_or(1).max(1);
        placed.push((start..start.saturating_add(count), element));
    }
    placed
}

/// What was typed in a cell that shows a date or a time.
fn as_typed(cell: &Element) -> Option<String> {
    let (date, time) = (cell.attribute("date-value"), cell.attribute("time-value"));
    let value = date.or(time)?;
    let shown = cell.child("p").map_or(value.to_owned(), Element::text);
    let is_figures = !shown.contains(char::is_alphabetic);
    if shown.trim().is_empty() {
        None
    } else if date.is_none() {
        // From `PT07H10M00S`.
        let seconds = dates::numbers(value)
            .zip([3600.0, 60.0, 1.0])
            .map(|(count, unit)| count as f64 * unit);
        Some(dates::time(
            seconds.sum(),
            is_figures && dates::numbers(&shown).count() == 2,
        ))
    } else if is_figures {
        Some(dates::date(dates::numbers(&shown)))
    } else {
        Some(dates::iso_date(value))
    }
}

fn span(cell: &Element) -> CellSpan {
    let count = |name| cell.number(name).unwrap_or(1);
    CellSpan {
        columns: count("number-columns-spanned"),
        rows: count("number-rows-spanned"),
    }
}

/// About the memory that a copy takes.
fn bytes(items: &[FlowItem]) -> usize {
    let size = |item: &FlowItem| match item {
        FlowItem::Line(line) | FlowItem::Unseen(line) => line.len(),
        FlowItem::Grid(rows) => rows
            .iter()
            .flatten()
            .map(|cell| size_of_val(cell) + cell.text().len())
            .sum(),
        FlowItem::Label(lines) => bytes(lines),
        FlowItem::Picture | FlowItem::Drawing => 0,
    };
    size_of_val(items) + items.iter().map(size).sum::<usize>()
}
