//! Gathering a page from a stream of text and boundaries, within the limits.

use super::{Block, Cell, Content, MAX_CELLS, MAX_COLUMNS, MAX_TEXT, Page, STRIKE_OFF, STRIKE_ON, Spot, Unreadable};

#[derive(Default)]
pub struct Builder {
    blocks: Vec<Block>,
    /// Where the next block starts. With none, paragraphs and tables are counted.
    pub spot: Option<Spot>,
    text: String,
    /// The rows so far of the open table, and the cells so far of its open row.
    rows: Vec<Vec<Cell>>,
    row: Option<Vec<Cell>>,
    paragraphs: usize,
    tables: usize,
    bytes: usize,
    cells: usize,
    is_too_wide: bool,
}

impl Builder {
    pub fn text(&mut self, text: &str, struck: bool) {
        self.bytes += text.len();
        if self.is_full() {
            return;
        }
        if struck {
            self.text.push(STRIKE_ON);
        }
        self.text += text;
        if struck {
            self.text.push(STRIKE_OFF);
        }
    }

    pub fn end_paragraph(&mut self) {
        if self.row.is_some() {
            return self.text("\n", false);
        }
        let text = std::mem::take(&mut self.text);
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            self.end_table();
            self.cells += 1;
            self.paragraphs += 1;
            self.push(Spot::Paragraph(self.paragraphs), Content::Line(line.to_owned()));
        }
    }

    pub fn picture(&mut self) {
        self.cells += 1;
        self.push(Spot::Paragraph(self.paragraphs + 1), Content::Picture);
    }

    pub fn start_row(&mut self) {
        self.end_row();
        self.end_paragraph();
        self.row = Some(Vec::new());
    }

    /// Ends a cell that stands for `copies` equal ones, and then covers `covered` more.
    pub fn end_cell(&mut self, copies: usize, covered: usize) {
        let Some(row) = &mut self.row else { return };
        let cell = std::mem::take(&mut self.text).trim().to_owned();
        let room = MAX_COLUMNS - row.len();
        self.is_too_wide |= copies > room && !cell.is_empty();
        self.bytes += cell.len() * copies.min(room).saturating_sub(1);
        if self.bytes <= MAX_TEXT {
            let cells = std::iter::repeat_n(Cell::Text(cell), copies);
            row.extend(cells.chain(std::iter::repeat_n(Cell::MergedLeft, covered)).take(room));
        }
    }

    pub fn end_row(&mut self) {
        if self.row.is_some() && !self.text.trim().is_empty() {
            self.end_cell(1, 0);
        }
        let Some(mut row) = self.row.take() else { return };
        self.text.clear();
        row.truncate(row.iter().rposition(|cell| *cell != Cell::Text(String::new())).map_or(0, |last| last + 1));
        self.cells += row.len();
        if !row.is_empty() && !self.is_full() {
            self.rows.push(row);
        }
    }

    pub fn end_table(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        if !rows.is_empty() {
            self.tables += 1;
            self.push(Spot::Table(self.tables), Content::Grid(rows));
        }
    }

    fn push(&mut self, counted: Spot, content: Content) {
        self.blocks.push(Block { at: self.spot.clone().unwrap_or(counted), content });
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MAX_TEXT || self.cells > MAX_CELLS || self.is_too_wide
    }

    pub fn finish(mut self) -> Result<Page, Unreadable> {
        self.end_row();
        self.end_table();
        self.end_paragraph();
        if self.is_full() {
            Err(Unreadable::TooLarge)
        } else {
            Ok(super::plain::with_typed_tables(Page { blocks: self.blocks }))
        }
    }
}
