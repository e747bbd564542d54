//! Excel workbooks.

mod number;
mod styles;

use std::collections::HashMap;

use super::package::{Links, Package, address_in};
use super::sheet::{FilledCell, Spreadsheet, unrounded};
use super::styles::Formatting;
use super::{CellView, dates, drawing};
use crate::files::budget::SizeBudget;
use crate::files::flow::{CellSpan, FlowItem, TextFlow, cell_text};
use crate::files::paint::{FileColour, SPECK};
use crate::files::tree::Element;
use crate::files::{Body, Unreadable};
use styles::{CellStyle, Theme};

/// In letters: a column that shows none.
const NARROWEST: f64 = 0.3;
/// The days from 1900 to 1904, where some workbooks start to count.
const LATE_EPOCH: f64 = 1462.0;

pub fn read(
    package: &Package,
    workbook: &Element,
    links: &Links,
    view: CellView,
) -> Result<Body, Unreadable> {
    let strings = package.optional(
        links
            .of_kind("sharedStrings")
            .or(Some("xl/sharedStrings.xml")),
    )?;
    let styles = package.optional(links.of_kind("styles").or(Some("xl/styles.xml")))?;
    let budget = SizeBudget::default();
    let theme = Theme::new(&package.optional(links.of_kind("theme"))?);
    let reader = ExcelReader {
        strings: strings
            .all("si")
            .map(|string| styles::runs(string, &theme))
            .collect(),
        styles: styles::all(&styles, &theme),
        theme,
        epoch: if workbook.part("workbookPr").is_set("date1904") {
            LATE_EPOCH
        } else {
            0.0
        },
        budget: &budget,
        view,
    };
    let mut body = Body::default();
    for entry in workbook.part("sheets").children() {
        let is_hidden = matches!(entry.attribute("state"), Some("hidden" | "veryHidden"));
        let path = match links.target(entry) {
            Some(path) => path,
            None if is_hidden => continue,
            None => return Err(Unreadable::Damaged),
        };
        let (content, links) = (package.xml(path)?, package.links(path)?);
        let mut sheet = reader.sheet(&content);
        sheet.name = entry.value("name").to_owned();
        sheet.is_hidden = is_hidden;
        let comments = package.optional(links.of_kind("comments"))?;
        reader.add_notes(&mut sheet, &content, &comments, &links)?;
        let drawing = package.optional(links.target(content.part("drawing")))?;
        reader.add_drawing(&mut sheet, &drawing);
        body.blocks.extend(sheet.blocks(&budget, view)?);
    }
    budget.check()?;
    Ok(body)
}

struct ExcelReader<'a> {
    strings: Vec<Vec<styles::TextRun>>,
    styles: Vec<CellStyle<'a>>,
    theme: Theme,
    epoch: f64,
    budget: &'a SizeBudget,
    view: CellView,
}

impl ExcelReader<'_> {
    fn sheet(&self, content: &Element) -> Spreadsheet {
        let mut sheet = Spreadsheet::default();
        for columns in content
            .all("cols")
            .flat_map(Element::children)
            .filter(|columns| is_hidden(columns, "width", NARROWEST))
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
            if is_hidden(cells, "ht", SPECK) {
                sheet.hidden_rows.push(row..next_row);
            }
            let mut next_column = 0;
            for cell in cells.all("c") {
                let column = cell
                    .attribute("r")
                    .and_then(address)
                    .map_or(next_column, |(_, column)| column);
                next_column = column + 1;
                let mut unseen = Vec::new();
                let text = cell_text(self.content(cell), &mut unseen);
                sheet.float(row, unseen);
                if holds_a_picture(cell) {
                    sheet.float(row, vec![FlowItem::Picture]);
                } else if !text.is_empty() {
                    let span = merges.get(&(row, column)).copied().unwrap_or(CellSpan::ONE);
                    sheet.cells.push(FilledCell {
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

    /// Comments and the addresses of links are unseen text, at the row of their cell.
    fn add_notes(
        &self,
        sheet: &mut Spreadsheet,
        content: &Element,
        comments: &Element,
        links: &Links,
    ) -> Result<(), Unreadable> {
        let notes = comments.part("commentList").children();
        let notes = notes.map(|note| (note, note.part("text").text()));
        let addresses = content.part("hyperlinks").children();
        let addresses = addresses.map(|link| (link, links.address(link).to_owned()));
        for (note, text) in notes.chain(addresses) {
            let cells = note.attribute("ref");
            let cell = cells.and_then(|cells| address(cells.split(':').next()?));
            self.budget.take(0, text.len())?;
            sheet.float(cell.map_or(0, |(row, _)| row), vec![FlowItem::Unseen(text)]);
        }
        Ok(())
    }

    fn add_drawing(&self, sheet: &mut Spreadsheet, drawing: &Element) {
        for anchor in drawing.children() {
            let row = anchor.part("from").part("row").text();
            let items = drawing::items(anchor, &mut |text, colour| self.text_box(text, colour));
            sheet.float(row.trim().parse().unwrap_or(0), items);
        }
    }

    fn content(&self, cell: &Element) -> Vec<FlowItem> {
        let style = self
            .styles
            .get(cell.number("s").unwrap_or(0))
            .copied()
            .unwrap_or_default();
        let number_format = style.number_format;
        let style = if self.view == CellView::Typed {
            CellStyle::default()
        } else {
            style
        };
        let (value, mut look) = (cell.part("v").text(), style.look(Formatting::default()));
        let mut flow = TextFlow::new(self.budget);
        flow.note(address_in(&cell.part("f").text()));
        match cell.attribute("t") {
            _ if self.budget.check().is_err() => {}
            Some("s") => {
                let runs = value
                    .trim()
                    .parse()
                    .ok()
                    .and_then(|index: usize| self.strings.get(index));
                style.write(runs.map_or(&[], Vec::as_slice), &mut flow);
            }
            Some("inlineStr") => {
                style.write(&styles::runs(cell.part("is"), &self.theme), &mut flow)
            }
            Some("b") => flow.text(if value.trim() == "1" { "TRUE" } else { "FALSE" }, look),
            Some("d") => flow.text(&dates::iso_date(&value), look),
            Some("str" | "e") => flow.text(&value, look),
            // A program wrote a formula and no result. The formula is shown, so that the cell does
            // not pass for empty.
            _ if value.is_empty() && cell.child("f").is_some() => {
                flow.text(&format!("={}", cell.part("f").text()), look);
            }
            _ => match number::shown(&value, number_format, self.epoch).trim() {
                shown if self.view == CellView::Typed => flow.text(&unrounded(shown, &value), look),
                "" => flow.note(&value),
                // A format that hides text still shows a number.
                shown => {
                    look.is_hidden = false;
                    flow.text(shown, look);
                }
            },
        }
        flow.finish()
    }

    fn text_box(&self, body: &Element, background: Option<FileColour>) -> Vec<FlowItem> {
        let mut flow = TextFlow::new(self.budget);
        for paragraph in body.all("p") {
            for run in paragraph.children() {
                let text = if run.name == "br" {
                    "\n".to_owned()
                } else {
                    run.text()
                };
                flow.text(&text, styles::look_in_a_shape(run.part("rPr"), background));
            }
            flow.end_paragraph();
        }
        flow.finish()
    }
}

fn is_hidden(line: &Element, size: &str, least: f64) -> bool {
    let size = line
        .attribute(size)
        .and_then(|size| size.parse::<f64>().ok());
    line.is_set("hidden") || size.is_some_and(|size| size <= least)
}

/// Excel stores a picture placed in a cell as an error with something attached.
fn holds_a_picture(cell: &Element) -> bool {
    cell.attribute("vm").is_some() && cell.attribute("t") == Some("e")
}

/// The top left cell of a merge, and its span.
fn merge(element: &Element) -> Option<((usize, usize), CellSpan)> {
    let (first, last) = element.attribute("ref")?.split_once(':')?;
    let ((top, left), (bottom, right)) = (address(first)?, address(last)?);
    let (rows, columns) = (bottom.checked_sub(top)? + 1, right.checked_sub(left)? + 1);
    Some(((top, left), CellSpan { rows, columns }))
}

/// The row and the column of `B7`, from 0. Excel's last column is XFD.
fn address(name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|sign: char| !sign.is_ascii_uppercase())?);
    if letters.len() > "XFD".len() {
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
