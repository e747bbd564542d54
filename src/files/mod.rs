//! What a person sees in a file: lines, grids of cells and pictures, in reading order.
//!
//! Struck text is marked, and text that does not show is set apart. Our own figures give no block.
//! Nothing here knows about search.

mod budget;
mod flow;
mod html;
mod latex;
mod markdown;
mod math;
mod notebook;
mod office;
mod own;
mod paint;
mod pdf;
pub mod plain;
mod source;
mod tree;
mod typst;
mod unseen;

pub use notebook::code_cells;

/// The most text in one answer, in bytes, and the most cells.
const MAX_TEXT: usize = 8 << 20;
const MAX_CELLS: usize = 200_000;
/// The widest grid. With turns as columns, a table is as wide as its search is long.
const MAX_COLUMNS: usize = 1024;
/// In a source, a line with a colon among so many first characters starts with a label.
const LONGEST_LABEL: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Body {
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Where it starts.
    pub at: Location,
    pub content: Content,
}

/// A place in a file, as its own editor counts, from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Line(usize),
    Page(usize),
    Paragraph(usize),
    Table(usize),
    Sheet { name: String, row: usize },
    NotebookCell(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// A paragraph, a title or an item of a list, with no line break in it.
    Line(String),
    /// Rows, which may differ in length.
    Grid(Vec<Vec<GridCell>>),
    /// Typed lines that look like the rows of a table, with those lines as they stand. Only their
    /// content can tell which they are.
    Guess(Vec<Vec<GridCell>>, Vec<String>),
    /// JSON, such as the tool itself writes. It is the whole of its file.
    Data(serde_json::Value),
    /// A photo, a scan, or anything else that may hold writing that could not be read.
    Picture,
    /// Shapes and lines, such as a sketch of the map or of a tree.
    Drawing,
    /// What was left out of the paragraph or the table above: text that does not show, a comment,
    /// or the target of a link.
    Unseen(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GridCell {
    /// Its paragraphs are set apart by line breaks.
    Text(String),
    /// Covered by the cell on its left, or by the one above.
    MergedLeft,
    MergedUp,
}

/// The largest answer file, in bytes. It may hold photos beside its tables.
pub const MAX_BYTES: u64 = 32 << 20;

/// How a JPEG file starts.
pub const JPEG: &[u8] = b"\xff\xd8\xff";

/// Struck-out text stands between these two, which no keyboard types.
pub const STRIKE_ON: char = '\u{e000}';
pub const STRIKE_OFF: char = '\u{e001}';

/// Why an answer cannot be marked. That is never the same as a wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The system's own words.
    Io(String),
    Empty,
    Photo,
    /// A PDF with pictures and no text.
    Scan,
    /// A PDF that takes a password to open.
    Locked,
    /// `.doc`, `.xls`, `.rtf`, or a file with a password.
    OldOffice,
    Archive,
    Binary,
    Damaged,
    TooLarge,
    NoTable,
    /// A program was asked for, and this file cannot be tested as one.
    Program(crate::base::message::Message),
    /// The answer may be in a picture, or in a table that was not understood.
    MaybeElsewhere,
    /// In an exam, the codes that it bears are none, or several.
    Unpaired(Vec<String>),
    /// This cell is not the number, the state or the yes or no that its column calls for.
    Value(String),
    /// A cell holds a word that is no state.
    Cell {
        cell: String,
        word: String,
        nearest: Option<String>,
    },
}

impl Block {
    pub fn new(at: Location, content: Content) -> Self {
        Self { at, content }
    }
}

impl Content {
    /// Those of a table, certain or guessed. Anything else has none.
    fn rows(&self) -> &[Vec<GridCell>] {
        match self {
            Self::Grid(rows) | Self::Guess(rows, _) => rows,
            _ => &[],
        }
    }
}

impl Body {
    /// Every line and every cell, in reading order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().flat_map(|block| {
            let line = match &block.content {
                Content::Line(line) => Some(line.as_str()),
                _ => None,
            };
            let cells = block.content.rows().iter().flatten();
            line.into_iter().chain(cells.map(GridCell::text))
        })
    }

    /// What it holds, if the file is JSON.
    pub fn data(&self) -> Option<&serde_json::Value> {
        match &self.blocks.first()?.content {
            Content::Data(data) => Some(data),
            _ => None,
        }
    }

    /// Changes every line and every cell, in both readings of a block that has two.
    pub fn rewrite(&mut self, change: impl Fn(&mut String)) {
        for block in &mut self.blocks {
            let (rows, lines) = match &mut block.content {
                Content::Line(line) => (&mut [][..], std::slice::from_mut(line)),
                Content::Grid(rows) => (&mut rows[..], &mut [][..]),
                Content::Guess(rows, lines) => (&mut rows[..], &mut lines[..]),
                Content::Data(_) | Content::Picture | Content::Drawing | Content::Unseen(_) => {
                    continue;
                }
            };
            lines.iter_mut().for_each(&change);
            for cell in rows.iter_mut().flatten() {
                if let GridCell::Text(text) = cell {
                    change(text);
                }
            }
        }
    }
}

impl GridCell {
    const EMPTY: Self = Self::Text(String::new());
    /// Empty where another cell covers it.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            _ => "",
        }
    }

    /// Each row as a line, with a space between its cells.
    fn lines(rows: &[Vec<Self>]) -> Vec<String> {
        let line = |row: &Vec<Self>| Vec::from_iter(row.iter().map(Self::text)).join(" ");
        rows.iter().map(line).collect()
    }
}

/// A teacher's workbook, with the rows that a filter hides and the decimals that a format rounds.
pub fn open_as_typed(bytes: &[u8]) -> Result<Body, Unreadable> {
    office::read(bytes, office::CellView::Typed).map(unseen::tidy)
}

pub fn open(bytes: &[u8]) -> Result<Body, Unreadable> {
    read_by_format(bytes).map(unseen::tidy)
}

fn read_by_format(bytes: &[u8]) -> Result<Body, Unreadable> {
    let starts = |signatures: &[&[u8]]| {
        signatures
            .iter()
            .any(|signature| bytes.starts_with(signature))
    };
    let is_heic = bytes.get(4..8) == Some(b"ftyp");
    if is_picture(bytes) || starts(&[b"II*\0", b"MM\0*"]) || is_heic {
        return Err(Unreadable::Photo);
    } else if starts(&[b"%PDF"]) {
        return pdf::read(bytes);
    } else if starts(&[b"\xd0\xcf\x11\xe0", b"{\\rtf"]) {
        return Err(Unreadable::OldOffice);
    } else if starts(&[b"PK\x03\x04", b"PK\x05\x06"]) {
        return office::read(bytes, office::CellView::Shown);
    } else if starts(&[b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b"]) {
        return Err(Unreadable::Archive);
    } else if let Some(pdf) = pdf_after_a_prefix(bytes) {
        return pdf::read(pdf);
    }

    // These may be longer than other texts, for the pictures that they hold.
    let text = crate::base::decode::text(bytes);
    let start = text.trim_start();
    if text.contains('\0') {
        Err(Unreadable::Binary)
    } else if start.is_empty() {
        Err(Unreadable::Empty)
    } else if start.starts_with('{') && text.contains("\"nbformat\"") {
        notebook::read(&text)
    } else if start.starts_with("<?xml") && text.contains("<office:document ") {
        office::read_flat(&text)
    } else if html::is_page(&text) {
        html::read(&text)
    } else {
        typed(&text)
    }
}

/// Readers accept a header anywhere in the first kilobyte, and count the file's offsets from it.
fn pdf_after_a_prefix(bytes: &[u8]) -> Option<&[u8]> {
    const MARGIN: usize = 1024;
    let start = find(&bytes[..bytes.len().min(MARGIN)], b"%PDF-")?;
    find(&bytes[bytes.len().saturating_sub(MARGIN)..], b"%%EOF").map(|_| &bytes[start..])
}

/// Where `word` first starts.
pub fn find(bytes: &[u8], word: &[u8]) -> Option<usize> {
    bytes.windows(word.len()).position(|window| window == word)
}

/// Whether it is a picture that a browser can show.
pub fn is_picture(bytes: &[u8]) -> bool {
    let signatures = [JPEG, b"\x89PNG", b"GIF8", b"RIFF"];
    signatures.iter().any(|start| bytes.starts_with(start))
}

/// Text that was typed or printed as it stands.
fn typed(text: &str) -> Result<Body, Unreadable> {
    if text.len() > MAX_TEXT {
        Err(Unreadable::TooLarge)
    } else if text.trim_start().starts_with('{') && text.contains("\"version\"") {
        let data = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
        let blocks = vec![Block::new(Location::Line(1), Content::Data(data))];
        Ok(Body { blocks })
    } else if text.lines().count() > MAX_CELLS {
        Err(Unreadable::TooLarge)
    } else {
        source::read(text)
    }
}

/// Drops the items at the end that are blank.
fn trim_end<T>(items: &mut Vec<T>, is_blank: impl Fn(&T) -> bool) {
    while items.pop_if(|last| is_blank(last)).is_some() {}
}
