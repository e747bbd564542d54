//! The tables and sheets of OpenDocument, where one row or cell may stand for many equal ones.

use std::ops::Range;

use super::Reader;
use crate::mark::page::flow::{Flow, Item, Span, Table, cell_text};
use crate::mark::page::office::sheet::{Sheet, Written};
use crate::mark::page::office::styles::Format;
use crate::mark::page::tree::Element;
use crate::mark::page::{MAX_COLUMNS, Page, Unreadable};

/// A row, a column or a cell, with the places that it fills.
type Placed<'a> = (Range<usize>, &'a Element);

const ROWS: &str = "number-rows-repeated";
const COLUMNS: &str = "number-columns-repeated";

impl<'a> Reader<'a> {
    pub(super) fn table(&mut self, element: &Element) -> Table<'a> {
        let mut table = Table::new(self.budget);
        if self.is_hidden_table(element) {
            return table;
        }
        for (places, row) in placed(lines(element, "table-row"), ROWS)
            .into_iter()
            .filter(|(_, row)| !is_hidden(row))
        {
            // The spans tell which cells are covered.
            let mut cells = Vec::new();
            for (columns, cell) in placed(row.all("table-cell"), COLUMNS) {
                let mut format = self.styled(cell, "table-cell", Format::default());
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

    fn is_hidden_table(&self, table: &Element) -> bool {
        self.styled(table, "table", Format::default()).hidden == Some(true)
    }

    pub(super) fn workbook(&mut self, workbook: &Element) -> Result<Page, Unreadable> {
        let mut page = Page::default();
        for table in workbook.all("table") {
            if !self.is_hidden_table(table) {
                page.blocks.extend(self.sheet(table).blocks(self.budget)?);
            }
        }
        self.budget.check()?;
        Ok(page)
    }

    fn sheet(&mut self, table: &Element) -> Sheet {
        let columns = placed(lines(table, "table-column"), COLUMNS);
        let rows = placed(lines(table, "table-row"), ROWS);
        let mut sheet = Sheet {
            name: table.attribute("name").unwrap_or_default().to_owned(),
            hidden_rows: hidden(&rows),
            hidden_columns: hidden(&columns),
            ..Sheet::default()
        };
        for (down, row) in rows {
            let row_style = row.attribute("default-cell-style-name");
            for (across, cell) in placed(row.children(), COLUMNS) {
                let column =
                    columns.get(columns.partition_point(|(places, _)| places.end <= across.start));
                let column_style =
                    column.and_then(|(_, column)| column.attribute("default-cell-style-name"));
                let style = cell.attribute("style-name").or(row_style).or(column_style);
                let (text, floating) =
                    self.sheet_cell(cell, self.styles.format("table-cell", style));
                if !floating.is_empty() && !is_hidden(row) {
                    sheet
                        .floating
                        .entry(down.start)
                        .or_default()
                        .extend(floating);
                }
                if cell.name == "table-cell" && !text.is_empty() {
                    self.repeat(&text, span(cell), &down, &across, &mut sheet);
                }
            }
        }
        // These are anchored to the sheet, and not to a cell.
        let shapes = self.content(table.part("shapes"), Format::default());
        let below = sheet
            .cells
            .last()
            .map_or(0, |last| last.row.saturating_add(1));
        sheet.floating.entry(below).or_default().extend(shapes);
        sheet
    }

    /// Its text as it was last shown, and what is anchored to it.
    fn sheet_cell(&mut self, cell: &Element, format: Format) -> (String, Vec<Item>) {
        let (mut text, mut anchored) = (Flow::new(self.budget), Flow::new(self.budget));
        for child in cell.children() {
            self.block(
                child,
                format,
                if child.name == "p" {
                    &mut text
                } else {
                    &mut anchored
                },
            );
        }
        if cell.child("p").is_none() {
            text.text(
                cell.attribute("string-value")
                    .or(cell.attribute("value"))
                    .unwrap_or_default(),
                format.look(),
            );
        }
        let mut floating = anchored.finish();
        (cell_text(text.finish(), &mut floating), floating)
    }

    fn repeat(
        &self,
        text: &str,
        span: Span,
        down: &Range<usize>,
        across: &Range<usize>,
        sheet: &mut Sheet,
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
            sheet.cells.extend(across.clone().map(|column| Written {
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

fn placed<'a>(elements: impl IntoIterator<Item = &'a Element>, repeated: &str) -> Vec<Placed<'a>> {
    let mut placed: Vec<Placed> = Vec::new();
    for element in elements {
        let start = placed.last().map_or(0, |(places, _)| places.end);
        let count = element.number(repeated).unwrap_or(1).max(1);
        placed.push((start..start.saturating_add(count), element));
    }
    placed
}

fn is_hidden(line: &Element) -> bool {
    matches!(line.attribute("visibility"), Some("collapse" | "filter"))
}

fn hidden(lines: &[Placed]) -> Vec<Range<usize>> {
    lines
        .iter()
        .filter(|(_, line)| is_hidden(line))
        .map(|(places, _)| places.clone())
        .collect()
}

fn span(cell: &Element) -> Span {
    let count = |name| cell.number(name).unwrap_or(1);
    Span {
        columns: count("number-columns-spanned"),
        rows: count("number-rows-spanned"),
    }
}

/// About the memory that a copy takes.
fn bytes(items: &[Item]) -> usize {
    let size = |item: &Item| match item {
        Item::Line(line) => line.len(),
        Item::Grid(rows) => rows
            .iter()
            .flatten()
            .map(|cell| size_of_val(cell) + cell.text().len())
            .sum(),
        Item::Label(lines) => bytes(lines),
        Item::Picture | Item::Drawing => 0,
    };
    size_of_val(items) + items.iter().map(size).sum::<usize>()
}
