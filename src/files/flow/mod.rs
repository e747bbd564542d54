//! The content of a document's body, of a cell or of a box, gathered in reading order.

mod floating;
mod line;
mod symbols;
mod table;
mod typesetter;

pub use floating::{Dimensions, centimetres, points, shape, with_sketches};
pub use line::{Look, TextLevel};
pub use symbols::Font;
pub use table::{CellSpan, TableBuilder, cell_text, repeats_the_row_above};
pub use typesetter::Typesetter;

use super::budget::SizeBudget;
use super::unseen::Unseen;
use super::{Block, Body, Content, GridCell, Location, MAX_CELLS, Unreadable, plain};
use line::StyledLine;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlowItem {
    Line(String),
    Grid(Vec<Vec<GridCell>>),
    Picture,
    Drawing,
    /// The few words in a shape. What lies around tells whether they are part of a sketch.
    Label(Vec<FlowItem>),
    Unseen(String),
}

pub struct TextFlow<'a> {
    pub budget: &'a SizeBudget,
    items: Vec<FlowItem>,
    line: StyledLine,
    /// Boxes and pictures, which come after the paragraph that they are anchored in.
    anchored: Vec<FlowItem>,
    unseen: Unseen,
    /// Any run of white space shows as one space.
    collapses_spaces: bool,
}

impl<'a> TextFlow<'a> {
    pub fn new(budget: &'a SizeBudget) -> Self {
        Self {
            budget,
            items: Vec::new(),
            line: StyledLine::default(),
            anchored: Vec::new(),
            unseen: Unseen::default(),
            collapses_spaces: false,
        }
    }

    pub fn text(&mut self, text: &str, look: Look) {
        if text.is_empty() || !self.budget.spend(0, text.len()) {
            return;
        }
        if look.shows() {
            self.unseen.gap();
            return self.write(text, look);
        }
        self.unseen.letters(text);
        // Invisible ink still keeps its neighbours apart.
        if !look.is_hidden {
            self.write(
                &text.replace(|letter: char| !letter.is_whitespace(), " "),
                look,
            );
        }
    }

    fn write(&mut self, text: &str, look: Look) {
        for letter in text.chars() {
            match letter {
                _ if self.collapses_spaces && letter.is_whitespace() => self.line.space(),
                '\n' | '\u{b}' | '\u{2028}' | '\u{2029}' => self.break_line(),
                _ => self.line.push(letter, look),
            }
        }
    }

    /// One space, unless the line starts here or ends with one.
    pub fn space(&mut self, look: Look) {
        self.unseen.gap();
        if self.line.ends_in_a_word() {
            self.text(" ", look);
        }
    }

    /// Adds text that is already set, with the marks of what is struck in it.
    pub fn append(&mut self, text: &str) {
        self.line.append(text);
    }

    /// Where the open line ends, for `script`.
    pub fn place(&self) -> usize {
        self.line.place()
    }

    /// Makes what was written since `place` a subscript (`_`) or a superscript (`^`).
    pub fn script(&mut self, sign: char, place: usize) {
        self.line.script(sign, place);
    }

    /// A comment, or the target of a link.
    pub fn note(&mut self, text: &str) {
        if !text.is_empty() && self.budget.spend(1, text.len()) {
            self.unseen.note(text);
        }
    }

    pub fn break_line(&mut self) {
        self.unseen.gap();
        let line = std::mem::take(&mut self.line).finish();
        if !line.is_empty() && self.budget.spend(1, 0) {
            self.items.push(FlowItem::Line(line));
        }
    }

    pub fn end_paragraph(&mut self) {
        self.break_line();
        self.items.append(&mut self.anchored);
        self.items.extend(self.unseen.take().map(FlowItem::Unseen));
    }

    pub fn anchor(&mut self, items: impl IntoIterator<Item = FlowItem>) {
        self.anchored.extend(items);
    }

    pub fn table(&mut self, table: TableBuilder) {
        self.end_paragraph();
        self.items.extend(table.finish());
    }

    pub fn finish(mut self) -> Vec<FlowItem> {
        self.end_paragraph();
        self.items
    }
}

impl FlowItem {
    pub fn into_content(self) -> Content {
        match self {
            Self::Line(line) => Content::Line(line),
            Self::Grid(rows) => Content::Grid(rows),
            Self::Picture => Content::Picture,
            Self::Drawing | Self::Label(_) => Content::Drawing,
            Self::Unseen(text) => Content::Unseen(text),
        }
    }

    pub fn is_unseen(&self) -> bool {
        matches!(self, Self::Unseen(_))
    }

    fn text(&self) -> String {
        match self {
            Self::Line(text) | Self::Unseen(text) => text.clone(),
            Self::Grid(rows) => rows
                .iter()
                .map(|row| table::joined(row, " ") + " ")
                .collect(),
            Self::Label(lines) => lines.iter().map(|line| line.text() + " ").collect(),
            Self::Picture | Self::Drawing => String::new(),
        }
    }
}

/// What is left of things that are read as usual, and then found to be hidden.
pub fn hidden(items: Vec<FlowItem>) -> Vec<FlowItem> {
    let text = FlowItem::Label(items).text();
    Vec::from_iter((!text.trim().is_empty()).then_some(FlowItem::Unseen(text)))
}

/// Whether there are only shapes, and the words in them.
pub fn are_shapes(items: &[FlowItem]) -> bool {
    !items
        .iter()
        .any(|item| matches!(item, FlowItem::Picture | FlowItem::Grid(_)))
}

/// The body of a document. Each block is located by its paragraph's or its table's number.
pub fn body(items: Vec<FlowItem>, budget: &SizeBudget) -> Result<Body, Unreadable> {
    budget.check()?;
    if items.len() > MAX_CELLS {
        return Err(Unreadable::TooLarge);
    }
    let (mut paragraphs, mut tables) = (0, 0);
    let mut blocks = Vec::new();
    for item in with_sketches(items) {
        let at = if item.is_unseen() {
            blocks
                .last()
                .map_or(Location::Paragraph(1), |last: &Block| last.at.clone())
        } else if let FlowItem::Grid(_) = item {
            tables += 1;
            Location::Table(tables)
        } else {
            paragraphs += 1;
            Location::Paragraph(paragraphs)
        };
        blocks.push(Block::new(at, item.into_content()));
    }
    Ok(plain::with_typed_tables(Body { blocks }))
}

/// The lines of a header or a footer, without its logos and its page number.
pub fn margin(items: Vec<FlowItem>) -> Vec<FlowItem> {
    let mut lines = Vec::new();
    for item in items {
        match item {
            FlowItem::Line(line) if is_page_number(line.trim()) => {}
            FlowItem::Line(_) | FlowItem::Unseen(_) => lines.push(item),
            FlowItem::Grid(rows) => lines.extend(
                rows.iter()
                    .map(|row| FlowItem::Line(table::joined(row, "\t"))),
            ),
            FlowItem::Label(words) => lines.extend(margin(words)),
            FlowItem::Picture | FlowItem::Drawing => {}
        }
    }
    lines
}

fn is_page_number(line: &str) -> bool {
    line.split('/')
        .all(|number| number.trim().parse::<u8>().is_ok())
}
