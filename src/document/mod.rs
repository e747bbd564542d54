//! What a report is made of, in no format yet.

pub mod draw;
pub mod figure;
pub mod format;
pub mod phrases;
pub mod quiz;
mod text;

pub use figure::{Figure, Film};
pub use text::{Text, TextRole, TextSpan, exponents};

use crate::base::lang::Lang;
pub use crate::base::lang::NO_BREAK;

#[derive(Clone, Debug)]
pub struct Document {
    pub lang: Lang,
    /// It names the file and describes its figures, even where it is not shown.
    pub title: Text,
    pub hides_title: bool,
    pub blocks: Vec<DocumentBlock>,
    /// For the player of a web page.
    pub film: Option<Film>,
    pub omission: Option<Omission>,
    /// For a sheet that is filled in on screen: the name under which it is saved.
    pub file: Option<String>,
    pub paging: Paging,
}

/// What a web page leaves out of a run.
#[derive(Clone, Debug)]
pub struct Omission {
    pub said: Text,
    /// The first and the last of some turns that are worth asking for.
    pub offered: [u64; 2],
}

/// How a document is cut into printed pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paging {
    Flowing,
    /// Each title starts a page.
    Pages,
    /// Each title starts a leaf, and each table is in sight of the figure that it needs.
    Sheets,
}

#[derive(Clone, Debug)]
pub enum DocumentBlock {
    Heading(Text),
    Paragraph(Text),
    List(Vec<Text>),
    Table(Table),
    /// Lines whose characters line up: a drawing, or text to paste.
    Lines(Vec<Text>),
    Figure(Figure),
    /// Another document starts on a new page, under this title.
    Page(Text),
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub header: Vec<Text>,
    /// Each is as long as the header.
    pub rows: Vec<Vec<Text>>,
    /// Its empty cells are to be filled in by hand, and need room for that.
    pub is_form: bool,
    /// It goes with another table, and is left out where only tables are printed.
    pub is_aside: bool,
    /// Its rows go with the frames of the film.
    pub is_played: bool,
    /// It is filled in from the last figure above it.
    pub needs_figure: bool,
}

impl Document {
    pub fn new(lang: Lang, title: Text) -> Self {
        Self {
            lang,
            title,
            hides_title: false,
            blocks: Vec::new(),
            film: None,
            omission: None,
            file: None,
            paging: Paging::Flowing,
        }
    }

    pub fn untitled(lang: Lang) -> Self {
        Self::new(lang, Text::default())
    }

    /// The title to print at the top, if any.
    pub fn shown_title(&self) -> Option<&Text> {
        (!self.hides_title && !self.title.is_empty()).then_some(&self.title)
    }

    pub fn heading(&mut self, text: impl Into<Text>) {
        self.blocks.push(DocumentBlock::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<Text>) {
        self.blocks.push(DocumentBlock::Paragraph(text.into()));
    }

    pub fn paragraphs(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| self.paragraph(line.as_str()));
    }

    /// An empty list is left out.
    pub fn list(&mut self, items: impl IntoIterator<Item = Text>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.blocks.push(DocumentBlock::List(items));
        }
    }

    /// A list under its heading, or nothing if the list is empty.
    pub fn section(&mut self, heading: Text, items: impl IntoIterator<Item = Text>) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            self.heading(heading);
            self.list(items);
        }
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.push(DocumentBlock::Table(table));
    }

    pub fn lines(&mut self, lines: Vec<Text>) {
        self.blocks.push(DocumentBlock::Lines(lines));
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(DocumentBlock::table)
    }
}

impl DocumentBlock {
    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn table_mut(&mut self) -> Option<&mut Table> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }
}

impl Table {
    pub fn new(
        header: impl IntoIterator<Item = Text>,
        rows: impl IntoIterator<Item = Vec<Text>>,
    ) -> Self {
        Self {
            header: header.into_iter().collect(),
            rows: rows.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Its header, and then its rows.
    pub fn lines(&self) -> impl Iterator<Item = &Vec<Text>> {
        std::iter::once(&self.header).chain(&self.rows)
    }

    pub fn played(self) -> Self {
        Self {
            is_played: true,
            ..self
        }
    }

    pub fn aside(self) -> Self {
        Self {
            is_aside: true,
            ..self
        }
    }

    /// The form whose answer is this table. Only the columns that are `given` stay filled.
    pub fn emptied(mut self, given: &[usize]) -> Self {
        let cells = self
            .rows
            .iter_mut()
            .flat_map(|row| row.iter_mut().enumerate());
        cells
            .filter(|(column, _)| !given.contains(column))
            .for_each(|(_, cell)| *cell = Text::default());
        self.form()
    }

    pub fn form(self) -> Self {
        Self {
            is_form: true,
            ..self
        }
    }
}
