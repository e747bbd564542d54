//! Cutting sheets into pages, to be printed on both sides: each starts on a new leaf, and no table
//! is on the back of its figure.
//!
//! Browsers cannot be asked for an odd page, and LibreOffice leaves the blank one out of a PDF.
//! So the pages are cut here, by heights that err on the large side, and the blank ones are real.

use super::layout::{self, PageFit};
use crate::document::{Document, DocumentBlock, Paging, Table, Text};

/// In millimetres: what a page holds, a line of text, a row to write in, and one to read.
const PAGE: f64 = 256.0;
const LINE: f64 = 4.3;
const FORM_ROW: f64 = 7.25;
const PRINTED_ROW: f64 = 5.0;
/// What a heading of one line takes.
const HEADING: f64 = 10.0;
const PER_POINT: f64 = 25.4 / 72.0;
/// The characters that a line is sure to hold.
const LINE_LENGTH: usize = 88;

/// The blocks of each page, or None if the document flows. A title is a `DocumentBlock::Page`.
pub fn pages(document: &Document) -> Option<Vec<Vec<DocumentBlock>>> {
    let title = DocumentBlock::Page(document.title.clone());
    let blocks = Vec::from_iter([&title].into_iter().chain(&document.blocks).cloned());
    match document.paging {
        Paging::Flowing => None,
        Paging::Pages => {
            let pages = blocks.chunk_by(|_, next| !is_title(next));
            Some(pages.map(<[DocumentBlock]>::to_vec).collect())
        }
        // The pages of a lone sheet need not be counted,
        // so it keeps its tables whole to be typed in.
        Paging::Sheets if !document.blocks.iter().any(is_title) => Some(Leaves::of(&blocks)),
        Paging::Sheets => Some(Leaves::of(&Vec::from_iter(blocks.iter().flat_map(pieces)))),
    }
}

/// How a typesetter is told where pages end.
pub(super) struct Breaks {
    /// The spacing that the heights here count on.
    pub opening: &'static str,
    pub page: &'static str,
    /// What stands on a page that is left blank.
    pub blank: &'static str,
    /// It goes on to the next odd page.
    pub leaf: &'static str,
}

/// The title and each block as `write` gives them, with the breaks between pages.
pub(super) fn set(
    document: &Document,
    breaks: &Breaks,
    write: impl Fn(&DocumentBlock) -> String,
) -> Vec<String> {
    let Some(pages) = pages(document) else {
        let title = document.shown_title().cloned().map(DocumentBlock::Page);
        return title.iter().chain(&document.blocks).map(write).collect();
    };
    let mut parts = vec![breaks.opening.to_owned()];
    let starts_leaf = |index: usize| {
        let first = pages.get(index).and_then(|page| page.first());
        document.paging == Paging::Sheets && first.is_some_and(is_title)
    };
    for (index, page) in pages.iter().enumerate() {
        match page[..] {
            _ if index == 0 => {}
            // The typesetter counts the pages itself.
            [] if starts_leaf(index + 1) => {}
            [] => parts.push(format!("{}{}", breaks.page, breaks.blank)),
            _ if starts_leaf(index) => parts.push(breaks.leaf.to_owned()),
            _ => parts.push(breaks.page.to_owned()),
        }
        parts.extend(page.iter().map(&write));
    }
    parts
}

pub fn fits_a_page(document: &Document) -> bool {
    height(&DocumentBlock::Page(document.title.clone())) + total_height(&document.blocks) <= PAGE
}

pub(super) fn is_title(block: &DocumentBlock) -> bool {
    matches!(block, DocumentBlock::Page(_))
}

pub(super) fn needs_figure(block: &DocumentBlock) -> bool {
    matches!(block, DocumentBlock::Table(table) if table.needs_figure)
}

#[derive(Default)]
struct Leaves {
    pages: Vec<Vec<DocumentBlock>>,
    /// Of the last page.
    used: f64,
    /// The last figure, and the index of its page.
    figure: Option<(DocumentBlock, usize)>,
    /// The last one, which a page that goes on with its question repeats.
    heading: Option<DocumentBlock>,
}

impl Leaves {
    /// `blocks` start with a title.
    fn of(blocks: &[DocumentBlock]) -> Vec<Vec<DocumentBlock>> {
        let mut leaves = Self::default();
        for group in blocks.chunk_by(stay_together) {
            if is_title(&group[0]) {
                if leaves.pages.len() % 2 == 1 {
                    leaves.turn();
                }
                leaves.turn();
            }
            leaves.add(&leaves.with_figure(group));
        }
        leaves.pages
    }

    fn turn(&mut self) {
        self.pages.push(Vec::new());
        self.used = 0.0;
    }

    /// Draws the figure again under the heading,
    /// if the table would not be on its page and a page holds both.
    fn with_figure(&self, group: &[DocumentBlock]) -> Vec<DocumentBlock> {
        let (mut group, needed) = (group.to_vec(), total_height(group));
        if let Some((figure, page)) = &self.figure
            && group.iter().any(needs_figure)
            && !group
                .iter()
                .any(|block| matches!(block, DocumentBlock::Figure(_)))
            && (page + 1 < self.pages.len() || self.used + needed > PAGE)
            && needed + height(figure) <= self.room_for(&group)
        {
            let has_lead = matches!(
                group[0],
                DocumentBlock::Heading(_) | DocumentBlock::Paragraph(_)
            );
            group.insert(usize::from(has_lead), figure.clone());
        }
        group
    }

    /// What a new page has for `group`, under its heading.
    fn room_for(&self, group: &[DocumentBlock]) -> f64 {
        PAGE - self.heading_above(&group[0]).as_ref().map_or(0.0, height)
    }

    fn heading_above(&self, first: &DocumentBlock) -> Option<DocumentBlock> {
        let goes_on = matches!(first, DocumentBlock::Paragraph(_) | DocumentBlock::Table(_));
        self.heading.clone().filter(|_| goes_on)
    }

    fn place(&mut self, block: DocumentBlock) {
        self.used += height(&block);
        match block {
            DocumentBlock::Page(_) => self.heading = None,
            DocumentBlock::Heading(_) => self.heading = Some(block.clone()),
            DocumentBlock::Figure(_) => self.figure = Some((block.clone(), self.pages.len() - 1)),
            _ => {}
        }
        if let Some(page) = self.pages.last_mut() {
            page.push(block);
        }
    }

    fn add(&mut self, group: &[DocumentBlock]) {
        let whole = total_height(group);
        let fits = whole <= self.room_for(group);
        // A figure and a table that no page holds together face each other.
        let has_both = group.iter().any(needs_figure) && !lacks_figure(group);
        if !fits && has_both && self.pages.len() % 2 == 1 && !is_title(&group[0]) {
            self.turn();
        }
        for (index, block) in group.iter().enumerate() {
            let needed = match block {
                _ if index == 0 && fits => whole,
                // A heading or an instruction is not left alone at the foot of a page.
                DocumentBlock::Heading(_) | DocumentBlock::Paragraph(_) if !fits => {
                    total_height(&group[index..group.len().min(index + 2)])
                }
                _ => height(block),
            };
            if self.used > 0.0 && self.used + needed > PAGE {
                self.turn();
                // On another leaf, a figure too large to draw again can lie beside its table.
                if self.is_behind_figure() && lacks_figure(&group[index..]) {
                    self.turn();
                }
                if let Some(heading) = self.heading_above(block) {
                    self.place(heading);
                }
            }
            self.place(block.clone());
        }
    }

    fn is_behind_figure(&self) -> bool {
        matches!(self.figure, Some((_, page)) if page % 2 == 0 && self.pages.len() == page + 2)
    }
}

/// Whether a table among `blocks` needs a figure that comes before them.
fn lacks_figure(blocks: &[DocumentBlock]) -> bool {
    let mut before = blocks
        .iter()
        .take_while(|block| !matches!(block, DocumentBlock::Figure(_)));
    before.any(needs_figure)
}

fn total_height(blocks: &[DocumentBlock]) -> f64 {
    blocks.iter().map(height).sum()
}

/// A question's heading, statement and figure go with its table,
/// and so do the lines for its result.
fn stay_together(above: &DocumentBlock, below: &DocumentBlock) -> bool {
    match (above, below) {
        (_, DocumentBlock::Page(_) | DocumentBlock::Heading(_)) => false,
        (DocumentBlock::Heading(_) | DocumentBlock::Paragraph(_) | DocumentBlock::Figure(_), _) => {
            true
        }
        (DocumentBlock::Table(_), DocumentBlock::List(_)) => true,
        _ => false,
    }
}

/// A table or a list that is taller than a page comes as several.
fn pieces(block: &DocumentBlock) -> Vec<DocumentBlock> {
    const ITEMS: usize = 20;
    match block {
        _ if height(block) <= PAGE - HEADING => vec![block.clone()],
        DocumentBlock::Table(table) => {
            let part = |rows: &[Vec<Text>]| {
                DocumentBlock::Table(Table {
                    is_form: table.is_form,
                    needs_figure: table.needs_figure,
                    ..Table::new(table.header.clone(), rows.to_vec())
                })
            };
            table.rows.chunks(ITEMS).map(part).collect()
        }
        DocumentBlock::List(items) => items
            .chunks(ITEMS)
            .map(|items| DocumentBlock::List(items.to_vec()))
            .collect(),
        DocumentBlock::Lines(lines) => lines
            .chunks(ITEMS)
            .map(|lines| DocumentBlock::Lines(lines.to_vec()))
            .collect(),
        _ => vec![block.clone()],
    }
}

fn height(block: &DocumentBlock) -> f64 {
    let lines = |text: &Text, length: usize| layout::wrap(text, length).len() as f64;
    match block {
        DocumentBlock::Page(title) => 5.0 + 6.5 * lines(title, LINE_LENGTH * 2 / 3),
        DocumentBlock::Heading(text) => 5.0 + 5.0 * lines(text, LINE_LENGTH * 4 / 5),
        DocumentBlock::Paragraph(text) => 2.2 + LINE * lines(text, LINE_LENGTH),
        DocumentBlock::List(items) => {
            1.0 + items
                .iter()
                .map(|item| 1.5 + LINE * lines(item, LINE_LENGTH - 8))
                .sum::<f64>()
        }
        DocumentBlock::Lines(all) => 6.0 + LINE * all.len() as f64,
        DocumentBlock::Figure(figure) => {
            4.0 + figure.size.y * figure.points_per_pixel() * PER_POINT
        }
        DocumentBlock::Table(table) => {
            let fit = PageFit::new(table);
            let tallest = |row: &Vec<Text>| layout::tallest(&fit.wrap(row)) as f64;
            let (row_height, headings) = if table.is_form {
                (FORM_ROW, 2.0)
            } else {
                (PRINTED_ROW, 1.0)
            };
            let rows: f64 = table
                .rows
                .iter()
                .map(|row| row_height + LINE * (tallest(row) - 1.0))
                .sum();
            // In another font, the headings may take two lines where they had one.
            4.5 + LINE * tallest(&table.header).max(headings) + rows
        }
    }
}
