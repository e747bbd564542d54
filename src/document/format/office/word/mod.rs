//! A Word document on A4, with tables that can be typed in.

mod drawing;
mod styles;

use super::{PackagePart, escape, package};
use crate::document::format::layout::{self, PageFit};
use crate::document::format::leaves;
use crate::document::{Document, DocumentBlock, Paging, Table, Text, TextRole, exponents};

const MAIN: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
/// In twentieths of a point: the line between margins of 2 cm, and a row to write in by hand.
const LINE: f64 = 9638.0;
const FORM_ROW: u32 = 400;
/// A table of so many lines is not split between two pages.
const SHORT_TABLE: usize = 30;
/// Word opens no wider table.
const MOST_COLUMNS: usize = 63;

const SHADED: &str = "<w:shd w:val=\"clear\" w:color=\"auto\" w:fill=\"EEEEEE\"/>";
/// A section that starts on an odd page starts on a new leaf.
const SECTION: &str = "<w:sectPr><w:type w:val=\"oddPage\"/><w:pgSz w:w=\"11906\" w:h=\"16838\"/>\
    <w:pgMar w:top=\"1134\" w:right=\"1134\" w:bottom=\"1134\" w:left=\"1134\" \
    w:header=\"567\" w:footer=\"567\" w:gutter=\"0\"/></w:sectPr>";
/// A cell that wraps over more lines may be taller than a page.
const TALL_CELL: usize = 20;

pub fn render(document: &Document) -> Vec<u8> {
    let xml = format!(
        "<w:document xmlns:w=\"{MAIN}\" {}><w:body>",
        drawing::NAMESPACES
    );
    let mut body = WordBody {
        xml,
        is_sheet: document.tables().any(|table| table.is_form),
        ..WordBody::default()
    };
    match leaves::pages(document) {
        Some(pages) => pages
            .iter()
            .enumerate()
            .for_each(|(number, page)| body.page(number, page, document.paging)),
        None => {
            if let Some(title) = document.shown_title() {
                body.block(&DocumentBlock::Page(title.clone()));
            }
            body.blocks(&document.blocks);
        }
    }
    body.xml += SECTION;
    body.xml += "</w:body></w:document>";
    let parts = vec![
        PackagePart::new("styles.xml", "styles", styles::styles(document.lang)),
        PackagePart::new("numbering.xml", "numbering", styles::numbering()),
        PackagePart::new("settings.xml", "settings", styles::settings()),
    ];
    package(
        "word",
        "wordprocessingml",
        PackagePart::new("document.xml", "document.main", body.xml),
        parts,
    )
}

#[derive(Default)]
struct WordBody {
    xml: String,
    /// The last title, which describes the figures under it.
    title: String,
    /// Each shape has a number of its own.
    shapes: usize,
    /// Students work from the figures of a sheet, so these keep their size.
    is_sheet: bool,
}

impl WordBody {
    fn page(&mut self, number: usize, blocks: &[DocumentBlock], paging: Paging) {
        match blocks.first() {
            _ if number == 0 => {}
            Some(DocumentBlock::Page(_)) if paging == Paging::Sheets => {
                self.paragraph("Gap", SECTION, "")
            }
            _ => self.paragraph("Gap", "<w:pageBreakBefore/>", ""),
        }
        self.blocks(blocks);
    }

    fn blocks(&mut self, blocks: &[DocumentBlock]) {
        for (index, block) in blocks.iter().enumerate() {
            match (block, blocks.get(index + 1)) {
                (DocumentBlock::Paragraph(text), Some(DocumentBlock::Table(_))) => {
                    self.paragraph("Lead", "", &runs(text))
                }
                _ => self.block(block),
            }
        }
    }

    fn block(&mut self, block: &DocumentBlock) {
        match block {
            DocumentBlock::Page(title) => {
                self.title = title.to_string();
                self.paragraph("Heading1", "", &runs(title));
            }
            DocumentBlock::Heading(text) => self.paragraph("Heading2", "", &runs(text)),
            DocumentBlock::Paragraph(text) => self.paragraph("Normal", "", &runs(text)),
            DocumentBlock::List(items) => items
                .iter()
                .for_each(|item| self.paragraph("ListBullet", "", &runs(item))),
            DocumentBlock::Lines(lines) => lines
                .iter()
                .for_each(|line| self.paragraph("Lines", "", &runs(line))),
            DocumentBlock::Table(table) => {
                for first in (0..table.header.len()).step_by(MOST_COLUMNS) {
                    self.table(&columns_from(first, table));
                }
            }
            DocumentBlock::Figure(figure) => {
                let scale = if self.is_sheet {
                    figure.points_per_pixel()
                } else {
                    drawing::beside_a_table(figure)
                };
                let drawing = drawing::anchored(figure, scale, &self.title, &mut self.shapes);
                self.paragraph("Gap", "", &drawing);
            }
        }
    }

    fn paragraph(&mut self, style: &str, settings: &str, runs: &str) {
        self.xml += &paragraph(style, settings, runs);
    }

    fn table(&mut self, table: &Table) {
        let fit = PageFit::new(table);
        let widths = widths(&fit.shares);
        self.xml += &format!(
            "<w:tbl><w:tblPr><w:tblStyle w:val=\"TableGrid\"/><w:tblW w:w=\"{}\" w:type=\"dxa\"/>\
             <w:tblLayout w:type=\"fixed\"/></w:tblPr><w:tblGrid>",
            widths.iter().sum::<u32>()
        );
        for width in &widths {
            self.xml += &format!("<w:gridCol w:w=\"{width}\"/>");
        }
        self.xml += "</w:tblGrid>";
        let style = if fit.is_tight { "TightCell" } else { "Cell" };
        self.xml += "<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>";
        for (heading, width) in table.header.iter().zip(&widths) {
            let heading = runs(&heading.clone().marked(TextRole::New));
            self.cell(*width, SHADED, &paragraph(style, "<w:keepNext/>", &heading));
        }
        self.xml += "</w:tr>";
        // A form stays on one page, with the lines for its result.
        let (row_start, settings) = if table.is_form {
            (
                format!("<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val=\"{FORM_ROW}\"/></w:trPr>"),
                "<w:keepNext/>",
            )
        } else {
            ("<w:tr><w:trPr><w:cantSplit/></w:trPr>".to_owned(), "")
        };
        let lines = |row: &Vec<Text>| layout::tallest(&fit.wrap(row));
        let is_short = table.rows.iter().map(lines).sum::<usize>() <= SHORT_TABLE;
        for (number, row) in (1..).zip(&table.rows) {
            let settings = if is_short && number < table.rows.len() {
                "<w:keepNext/>"
            } else {
                settings
            };
            // A row that may be taller than a page must be free to go on to the next.
            let is_tall = row
                .iter()
                .zip(&fit.widths)
                .any(|(cell, &width)| layout::width(cell) > TALL_CELL * width);
            self.xml += if is_tall { "<w:tr>" } else { &row_start };
            for (cell, width) in row.iter().zip(&widths) {
                self.cell(*width, "", &paragraph(style, settings, &runs(cell)));
            }
            self.xml += "</w:tr>";
        }
        self.xml += "</w:tbl>";
        // With no paragraph between them, two tables would be one.
        self.paragraph("Gap", "", "");
    }

    fn cell(&mut self, width: u32, settings: &str, content: &str) {
        let width = format!("<w:tcW w:w=\"{width}\" w:type=\"dxa\"/>");
        self.xml += &format!("<w:tc><w:tcPr>{width}{settings}</w:tcPr>{content}</w:tc>");
    }
}

/// A word processor cuts a number in two rather than widen its column, and may lack our font.
/// So each column gets some slack, which the wide ones pay for.
fn widths(shares: &[f64]) -> Vec<u32> {
    const SLACK: f64 = 200.0;
    const NARROW: f64 = 900.0;
    let wanted: Vec<_> = shares.iter().map(|share| share * LINE + SLACK).collect();
    let spare = |width: f64| (width - NARROW).max(0.0);
    let excess = (wanted.iter().sum::<f64>() - LINE).max(0.0);
    let all_spare: f64 = wanted.iter().map(|&width| spare(width)).sum();
    if excess > all_spare / 2.0 {
        return shares.iter().map(|share| (share * LINE) as u32).collect();
    }
    wanted
        .iter()
        .map(|&width| (width - excess * spare(width) / all_spare.max(1.0)) as u32)
        .collect()
}

fn columns_from(first: usize, table: &Table) -> Table {
    let cut = |row: &Vec<Text>| {
        row.iter()
            .skip(first)
            .take(MOST_COLUMNS)
            .cloned()
            .collect::<Vec<_>>()
    };
    Table {
        is_form: table.is_form,
        ..Table::new(cut(&table.header), table.rows.iter().map(cut))
    }
}

fn paragraph(style: &str, settings: &str, runs: &str) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/>{settings}</w:pPr>{runs}</w:p>")
}

fn runs(text: &Text) -> String {
    let mut xml = String::new();
    for span in text.spans() {
        match span.role {
            TextRole::Plain | TextRole::Blank => xml += &run(&span.text, ""),
            TextRole::New => xml += &run(&span.text, "<w:b/>"),
            TextRole::Wrong => xml += &run(&span.text, "<w:b/><w:color w:val=\"B00020\"/>"),
            TextRole::Math => xml += &formula(&span.text),
        }
    }
    xml
}

/// Its letters are in italics.
fn formula(text: &str) -> String {
    let mut xml = String::new();
    for (piece, is_exponent) in exponents(text) {
        let height = if is_exponent {
            "<w:vertAlign w:val=\"superscript\"/>"
        } else {
            ""
        };
        let signs: Vec<_> = piece.chars().collect();
        for alike in signs.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()) {
            let slant = if alike[0].is_alphabetic() {
                "<w:i/>"
            } else {
                ""
            };
            xml += &run(&String::from_iter(alike), &format!("{slant}{height}"));
        }
    }
    xml
}

fn run(text: &str, look: &str) -> String {
    format!(
        "<w:r><w:rPr>{look}</w:rPr><w:t xml:space=\"preserve\">{}</w:t></w:r>",
        escape(text)
    )
}
