//! From the bytes of any format to lines of prose and rows of cells.

mod html;
mod json;
mod latex;
mod office;
mod plain;
mod typst;
mod xlsx;

use super::{STRIKE_OFF, STRIKE_ON, Unreadable};

/// The most text in one answer, in bytes, and the most cells.
const MAX_TEXT: usize = 8 << 20;
const MAX_CELLS: usize = 200_000;
/// Columns to the right of this many are not read.
const MAX_COLUMNS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Line(String),
    Row(Vec<String>),
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub pieces: Vec<Piece>,
    pub has_pictures: bool,
}

pub fn page(bytes: &[u8]) -> Result<Page, Unreadable> {
    let starts = |signatures: &[&[u8]]| signatures.iter().any(|signature| bytes.starts_with(signature));
    let is_heic = bytes.get(4..8) == Some(b"ftyp");
    if starts(&[b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"RIFF", b"II*\0", b"MM\0*"]) || is_heic {
        return Err(Unreadable::Photo);
    } else if starts(&[b"%PDF"]) {
        return Err(Unreadable::Pdf);
    } else if starts(&[b"\xd0\xcf\x11\xe0", b"{\\rtf"]) {
        return Err(Unreadable::OldOffice);
    } else if starts(&[b"PK\x03\x04", b"PK\x05\x06"]) {
        return office::page(bytes);
    } else if starts(&[b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b"]) {
        return Err(Unreadable::Archive);
    } else if bytes.len() > MAX_TEXT {
        return Err(Unreadable::TooLarge);
    }

    let text = crate::decode::text(bytes);
    let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    if text.contains('\0') {
        Err(Unreadable::Binary)
    } else if text.trim().is_empty() {
        Err(Unreadable::Empty)
    } else if text.trim_start().starts_with('{') && text.contains("\"version\"") {
        json::page(&text)
    } else if text.lines().count() > MAX_CELLS {
        Err(Unreadable::TooLarge)
    } else if has(&["<table", "<TABLE", "<html", "<HTML"]) || text.trim_start().starts_with("<p>") {
        html::page(&text).map(|page| or_plain(page, &text))
    } else if latex::TABLES.iter().any(|table| text.contains(&format!("\\begin{{{table}"))) {
        latex::page(&text).map(|page| or_plain(page, &text))
    } else if has(&["#table(", " table("]) {
        typst::page(&text).map(|page| or_plain(page, &text))
    } else {
        Ok(plain::page(&text))
    }
}

/// Markdown may hold a tag or a formula, and is no HTML or LaTeX for that.
fn or_plain(page: Page, text: &str) -> Page {
    let has_table = |page: &Page| super::script::amount_of_table(&page.pieces) > 0;
    if has_table(&page) { page } else { Some(plain::page(text)).filter(has_table).unwrap_or(page) }
}

/// Gathers a page from a stream of text and boundaries, within the limits.
#[derive(Default)]
struct Builder {
    page: Page,
    text: String,
    /// The cells so far, when within a row.
    row: Option<Vec<String>>,
    bytes: usize,
    cells: usize,
}

impl Builder {
    fn text(&mut self, text: &str, struck: bool) {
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

    fn end_paragraph(&mut self) {
        if self.row.is_some() {
            return self.text("\n", false);
        }
        let line = std::mem::take(&mut self.text);
        if !line.trim().is_empty() {
            self.cells += 1;
            self.page.pieces.push(Piece::Line(line.trim_matches('\n').to_owned()));
        }
    }

    fn start_row(&mut self) {
        self.end_row();
        self.end_paragraph();
        self.row = Some(Vec::new());
    }

    /// Ends a cell that stands for `copies` equal ones, and then covers `covered` more.
    fn end_cell(&mut self, copies: usize, covered: usize) {
        let Some(row) = &mut self.row else { return };
        let cell = std::mem::take(&mut self.text).trim().to_owned();
        let room = MAX_COLUMNS - row.len();
        self.bytes += cell.len() * copies.min(room).saturating_sub(1);
        if self.bytes <= MAX_TEXT {
            row.extend(std::iter::repeat_n(cell, copies).chain(std::iter::repeat_n(String::new(), covered)).take(room));
        }
    }

    fn end_row(&mut self) {
        if self.row.is_some() && !self.text.trim().is_empty() {
            self.end_cell(1, 0);
        }
        let Some(mut row) = self.row.take() else { return };
        self.text.clear();
        row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        self.cells += row.len();
        if !row.is_empty() && !self.is_full() {
            self.page.pieces.push(Piece::Row(row));
        }
    }

    fn is_full(&self) -> bool {
        self.bytes > MAX_TEXT || self.cells > MAX_CELLS
    }

    fn finish(mut self) -> Result<Page, Unreadable> {
        self.end_row();
        self.end_paragraph();
        if self.is_full() {
            return Err(Unreadable::TooLarge);
        }
        // A table may also have been typed as lines, with tabs or bars.
        let lines =
            self.page.pieces.iter().map(|piece| if let Piece::Line(line) = piece { Some(line.as_str()) } else { None });
        if let Some(lines) = lines.collect::<Option<Vec<_>>>() {
            self.page.pieces = plain::page(&lines.join("\n")).pieces;
        }
        Ok(self.page)
    }
}
