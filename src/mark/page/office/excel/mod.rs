//! Excel workbooks.

mod number;
mod styles;

use std::collections::HashMap;

use super::drawing;
use super::package::{Links, Package};
use super::sheet::{Sheet, Written};
use crate::mark::page::flow::{Budget, Flow, Item, Span, cell_text};
use crate::mark::page::tree::Element;
use crate::mark::page::{Page, Unreadable};
use styles::CellStyle;

pub fn page(package: &Package, workbook: &Element, links: &Links) -> Result<Page, Unreadable> {
    let strings = package.optional(
        links
            .of_kind("sharedStrings")
            .or(Some("xl/sharedStrings.xml")),
    )?;
    let styles = package.optional(links.of_kind("styles").or(Some("xl/styles.xml")))?;
    let budget = Budget::default();
    let strings = strings.all("si").map(styles::runs).collect();
    let reader = Reader {
        strings,
        styles: styles::all(&styles),
        budget: &budget,
    };
    let mut page = Page::default();
    for entry in workbook.part("sheets").children() {
        if matches!(entry.attribute("state"), Some("hidden" | "veryHidden")) {
            continue;
        }
        let path = links.target(entry).ok_or(Unreadable::Damaged)?;
        let content = package.xml(path)?;
        let mut sheet = reader.sheet(&content);
        sheet.name = entry.attribute("name").unwrap_or_default().to_owned();
        let drawing = package.optional(package.links(path)?.target(content.part("drawing")))?;
        for anchor in drawing.children() {
            let row = anchor
                .part("from")
                .part("row")
                .text()
                .trim()
                .parse()
                .unwrap_or(0);
            let items = drawing::items(anchor, &mut |text| reader.text_box(text));
            sheet.floating.entry(row).or_default().extend(items);
        }
        page.blocks.extend(sheet.blocks(&budget)?);
    }
    budget.check()?;
    Ok(page)
}

struct Reader<'a> {
    strings: Vec<Vec<styles::Run>>,
    styles: Vec<CellStyle<'a>>,
    budget: &'a Budget,
}

impl Reader<'_> {
    fn sheet(&self, content: &Element) -> Sheet {
        let mut sheet = Sheet::default();
        for columns in content
            .all("cols")
            .flat_map(Element::children)
            .filter(|columns| is_hidden(columns, "width"))
        {
            let bound = |name| columns.number(name).unwrap_or(0);
            sheet
                .hidden_columns
                .push(bound("min").saturating_sub(1)..bound("max"));
        }
        let merges: HashMap<_, _> = content
            .part("mergeCells")
            .children()
            .filter_map(merge)
            .collect();
        let mut next_row = 0;
        for cells in content.part("sheetData").all("row") {
            // Rows and cells need not say where they are, if they follow each other.
            let row = cells
                .number("r")
                .map_or(next_row, |number| number.saturating_sub(1));
            next_row = row.saturating_add(1);
            if is_hidden(cells, "ht") {
                sheet.hidden_rows.push(row..next_row);
            }
            let mut next_column = 0;
            for cell in cells.all("c") {
                let column = cell
                    .attribute("r")
                    .and_then(address)
                    .map_or(next_column, |(_, column)| column);
                next_column = column + 1;
                let text = self.text(cell);
                if holds_a_picture(cell) {
                    sheet.floating.entry(row).or_default().push(Item::Picture);
                } else if !text.is_empty() {
                    let span = merges.get(&(row, column)).copied().unwrap_or(Span::ONE);
                    sheet.cells.push(Written {
                        row,
                        column,
                        span,
                        text,
                    });
                }
            }
        }
        sheet
    }

    fn text(&self, cell: &Element) -> String {
        let style = self
            .styles
            .get(cell.number("s").unwrap_or(0))
            .copied()
            .unwrap_or_default();
        let (value, look) = (cell.part("v").text(), style.format.look());
        let mut flow = Flow::new(self.budget);
        match cell.attribute("t") {
            _ if number::hides_all(style.number_format) || self.budget.check().is_err() => {}
            Some("s") => {
                let runs = value
                    .trim()
                    .parse()
                    .ok()
                    .and_then(|index: usize| self.strings.get(index));
                style.write(runs.map_or(&[], Vec::as_slice), &mut flow);
            }
            Some("inlineStr") => style.write(&styles::runs(cell.part("is")), &mut flow),
            Some("b") => flow.text(if value.trim() == "1" { "TRUE" } else { "FALSE" }, look),
            Some("str" | "e" | "d") => flow.text(&value, look),
            // A program wrote a formula and no result. The cell is not empty for that.
            _ if value.is_empty() && cell.child("f").is_some() => {
                flow.text(&format!("={}", cell.part("f").text()), look);
            }
            _ => flow.text(&number::shown(&value, style.number_format), look),
        }
        cell_text(flow.finish(), &mut Vec::new())
    }

    fn text_box(&self, body: &Element) -> Vec<Item> {
        let mut flow = Flow::new(self.budget);
        for paragraph in body.all("p") {
            for run in paragraph.children() {
                let text = if run.name == "br" {
                    "\n".to_owned()
                } else {
                    run.text()
                };
                flow.text(&text, styles::look_in_a_shape(run.part("rPr")));
            }
            flow.end_paragraph();
        }
        flow.finish()
    }
}

fn is_hidden(line: &Element, size: &str) -> bool {
    line.is_set("hidden") || line.attribute(size).and_then(|size| size.parse().ok()) == Some(0.0)
}

/// Excel stores a picture placed in a cell as an error with something attached.
fn holds_a_picture(cell: &Element) -> bool {
    cell.attribute("vm").is_some() && cell.attribute("t") == Some("e")
}

/// The top left cell of a merge, and its span.
fn merge(element: &Element) -> Option<((usize, usize), Span)> {
    let (first, last) = element.attribute("ref")?.split_once(':')?;
    let ((top, left), (bottom, right)) = (address(first)?, address(last)?);
    Some((
        (top, left),
        Span {
            rows: bottom.checked_sub(top)? + 1,
            columns: right.checked_sub(left)? + 1,
        },
    ))
}

/// The row and the column of `B7`, from 0.
fn address(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|sign: char| !sign.is_ascii_uppercase())?);
    if letters.len() > 3 {
        return None;
    }
    let column = letters.bytes().fold(0, |column, letter| {
        column * 26 + usize::from(letter - b'A') + 1
    });
    Some((
        digits.parse::<usize>().ok()?.checked_sub(1)?,
        column.checked_sub(1)?,
    ))
}
