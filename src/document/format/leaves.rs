//! Cutting a bundle of sheets into pages, so that each sheet starts on a new leaf when printed on both sides.
//!
//! Browsers cannot be asked for an odd page, and LibreOffice leaves the blank one out of a PDF.
//! So the pages are cut here, by heights that err on the large side, and the blank ones are real.

use super::layout::{self, PageFit};
use crate::document::{Block, Document, Table, Text};

/// In millimetres: what a page holds, a line of text, and a row to write in.
const PAGE: f64 = 256.0;
const LINE: f64 = 4.3;
const FORM_ROW: f64 = 7.25;
const PER_POINT: f64 = 25.4 / 72.0;
/// The characters that a line is sure to hold.
const LINE_LENGTH: usize = 88;

/// The blocks of each page, or None if the document is not a bundle. A title is a `Block::Page`.
pub fn pages(document: &Document) -> Option<Vec<Vec<Block>>> {
    if !document
        .blocks
        .iter()
        .any(|block| matches!(block, Block::Page(_)))
    {
        return None;
    }
    let title = Block::Page(document.title.clone());
    let blocks: Vec<_> = [&title]
        .into_iter()
        .chain(&document.blocks)
        .flat_map(pieces)
        .collect();
    let (mut pages, mut used) = (Vec::<Vec<Block>>::new(), 0.0);
    for group in blocks.chunk_by(stay_together) {
        let is_title = matches!(group[0], Block::Page(_));
        if is_title && pages.len() % 2 == 1 {
            pages.push(Vec::new());
        }
        let whole: f64 = group.iter().map(height).sum();
        for (index, block) in group.iter().enumerate() {
            let needed = if index == 0 && whole <= PAGE {
                whole
            } else {
                height(block)
            };
            if (is_title && index == 0) || used + needed > PAGE {
                pages.push(Vec::new());
                used = 0.0;
            }
            used += height(block);
            pages.last_mut()?.push(block.clone());
        }
    }
    Some(pages)
}

/// A question's heading and statement go with its table, and so do the lines for its result.
fn stay_together(above: &Block, below: &Block) -> bool {
    match (above, below) {
        (_, Block::Page(_) | Block::Heading(_)) => false,
        (Block::Heading(_) | Block::Paragraph(_), _) | (Block::Table(_), Block::List(_)) => true,
        _ => false,
    }
}

/// A table or a list that is taller than a page comes as several.
fn pieces(block: &Block) -> Vec<Block> {
    const ITEMS: usize = 20;
    match block {
        _ if height(block) <= PAGE => vec![block.clone()],
        Block::Table(table) => {
            let part = |rows: &[Vec<Text>]| {
                Block::Table(Table {
                    is_form: table.is_form,
                    ..Table::new(table.header.clone(), rows.to_vec())
                })
            };
            table.rows.chunks(ITEMS).map(part).collect()
        }
        Block::List(items) => items
            .chunks(ITEMS)
            .map(|items| Block::List(items.to_vec()))
            .collect(),
        Block::Lines(lines) => lines
            .chunks(ITEMS)
            .map(|lines| Block::Lines(lines.to_vec()))
            .collect(),
        _ => vec![block.clone()],
    }
}

fn height(block: &Block) -> f64 {
    let lines = |text: &Text, length: usize| layout::wrap(text, length).len() as f64;
    match block {
        Block::Page(title) => 5.0 + 6.5 * lines(title, LINE_LENGTH * 2 / 3),
        Block::Heading(text) => 5.0 + 5.0 * lines(text, LINE_LENGTH * 4 / 5),
        Block::Paragraph(text) => 2.2 + LINE * lines(text, LINE_LENGTH),
        Block::List(items) => {
            1.0 + items
                .iter()
                .map(|item| 1.5 + LINE * lines(item, LINE_LENGTH - 8))
                .sum::<f64>()
        }
        Block::Lines(all) => 6.0 + LINE * all.len() as f64,
        Block::Figure(figure) => 4.0 + figure.size.y * figure.points_per_pixel() * PER_POINT,
        Block::Table(table) => {
            let widths = PageFit::new(table).widths;
            let tallest = |row: &Vec<Text>| {
                row.iter()
                    .zip(&widths)
                    .map(|(cell, &width)| lines(cell, width))
                    .fold(1.0, f64::max)
            };
            let rows: f64 = table
                .rows
                .iter()
                .map(|row| FORM_ROW + LINE * (tallest(row) - 1.0))
                .sum();
            // In another font, the headings may take two lines where they had one.
            4.5 + LINE * tallest(&table.header).max(2.0) + rows
        }
    }
}
