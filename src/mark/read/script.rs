//! Finding the tables of a page, and the text above and below each.

use super::Unreadable;
use super::atom::{among, words};
use super::facts::{self, Sheet};
use super::heading::{self, Column, Role};
use crate::mark::page::plain::Piece;
use crate::mark::page::{Cell, Content, Page};

/// In bytes. Reading a cell takes a hundred times its size.
const LONGEST_CELL: usize = 1 << 20;

/// A student's file, as far as it can be read with no problem at hand.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub sections: Vec<Section>,
    /// All the text outside the tables.
    pub lines: Vec<String>,
    /// Whether it holds a picture, or a table that was not understood.
    pub has_unread_parts: bool,
}

/// A table, and its surroundings.
#[derive(Clone, Debug, Default)]
pub struct Section {
    pub above: Vec<String>,
    pub columns: Vec<Column>,
    /// Each is as long as `columns`.
    pub rows: Vec<Vec<String>>,
    pub below: Vec<String>,
}

/// What the first cell of a row says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Number(u64),
    /// Nothing, a dash, or a word such as "init".
    Unnumbered,
    /// Dots, for rows that are left out.
    Gap,
    Total,
    /// Something else: the table has ended.
    Prose,
}

impl Label {
    pub fn of(cell: &str) -> Self {
        let words = words(cell);
        let number = words.iter().find_map(|word| word.split('.').next()?.parse().ok());
        let is_filler = |word: &String| {
            word.starts_with(|letter: char| letter.is_ascii_digit())
                || among(
                    word,
                    "tour turn t etape step iteration it pas n l f e er ere eme init initial initialisation initialization depart debut start fin end limite limit seuil",
                )
        };
        match number {
            _ if words.first().is_some_and(|word| word == "total") => Self::Total,
            _ if !words.iter().all(is_filler) => Self::Prose,
            Some(number) => Self::Number(number),
            None if cell.contains('…') || cell.contains("...") => Self::Gap,
            None => Self::Unnumbered,
        }
    }
}

impl Section {
    pub fn index(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub fn column(&self, role: Role) -> Option<&Column> {
        self.columns.iter().find(|column| column.role == role)
    }

    /// Which table of facts this is, if it is one.
    pub fn sheet(&self) -> Option<Sheet> {
        Sheet::of(&self.columns)
    }

    pub fn is_of_rounds(&self) -> bool {
        self.index(Role::Bound).is_some() && self.index(Role::Frontier).or(self.index(Role::Successors)).is_none()
    }

    /// A table of turns, or a bare order of expansion.
    pub fn is_of_turns(&self) -> bool {
        self.columns.len() == 1 || self.index(Role::Popped).is_some() || self.index(Role::Frontier).is_some()
    }

    fn label(&self, row: &[String]) -> Option<Label> {
        let index = if self.is_of_rounds() { self.index(Role::Bound) } else { self.index(Role::Turn) }?;
        Some(Label::of(row.get(index).map_or("", String::as_str)))
    }

    /// Whether `row` takes the numbering up where this table left it.
    fn goes_on_with(&self, row: &[String]) -> bool {
        let last = self.rows.last().and_then(|last| self.label(last));
        matches!((last, self.label(row)), (Some(Label::Number(last)), Some(Label::Number(next))) if next > last && next - last <= 2)
    }

    /// Adds a row, unless it is not one of this table's.
    fn take(&mut self, row: &[String]) -> bool {
        let label = self.label(row);
        let first = row.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
        let is_result =
            || words(first).first().is_some_and(|word| among(word, "chemin path cout cost resultat result solution"));
        let is_lone = row.iter().filter(|cell| !cell.is_empty()).count() == 1;
        let is_lone_prose =
            is_lone && (label.is_none() || (first.len() > 4 && !row[0].is_empty() && label != Some(Label::Gap)));
        let is_full =
            self.columns.len() > 2 && row.iter().filter(|cell| !cell.is_empty()).count() == self.columns.len();
        if (label == Some(Label::Prose) && !is_full)
            || is_lone_prose
            || (!matches!(label, Some(Label::Number(_) | Label::Total)) && is_result())
        {
            return false;
        }
        let mut row = row.to_vec();
        // A separator typed inside the last cell splits it.
        let surplus = row.split_off(self.columns.len().min(row.len()));
        row.resize(self.columns.len(), String::new());
        if let Some(last) = row.last_mut().filter(|_| surplus.iter().any(|cell| !cell.is_empty())) {
            *last = format!("{last}, {}", surplus.join(", "));
        }
        let is_empty = |role| self.index(role).is_none_or(|index| row[index].is_empty());
        let continues = label.is_some() && [Role::Turn, Role::Bound, Role::Popped].into_iter().all(is_empty);
        match self.rows.last_mut() {
            Some(last) if continues => last.iter_mut().zip(row).for_each(|(cell, more)| *cell += &format!(" {more}")),
            _ => self.rows.push(row),
        }
        true
    }
}

impl Script {
    pub fn new(page: &Page) -> Result<Self, Unreadable> {
        let (mut pieces, mut has_pictures) = (Vec::new(), false);
        for block in &page.blocks {
            let text = |cell: &Cell| if let Cell::Text(text) = cell { text.clone() } else { String::new() };
            match &block.content {
                Content::Line(line) => pieces.push(Piece::Line(line.clone())),
                Content::Grid(rows) => pieces.extend(rows.iter().map(|row| Piece::Row(row.iter().map(text).collect()))),
                _ => has_pictures = true,
            }
        }
        let is_huge =
            |piece: &Piece| matches!(piece, Piece::Row(cells) if cells.iter().any(|cell| cell.len() > LONGEST_CELL));
        if pieces.iter().any(is_huge) {
            return Err(Unreadable::TooLarge);
        }
        let mut script = Self::of(pieces);
        script.has_unread_parts |= has_pictures;
        let is_doubled = |section: &Section| {
            section.columns.iter().filter(|column| column.role == Role::Turn).count() > 1 && section.columns.len() > 5
        };
        if script.sections.iter().any(is_doubled) { Err(Unreadable::SideBySide) } else { Ok(script) }
    }

    fn of(pieces: Vec<Piece>) -> Self {
        let pieces = facts::upright(pieces);
        let mut finder = Finder::default();
        let is_filled = |piece: &&Piece| !matches!(piece, Piece::Line(line) if line.trim().is_empty());
        let mut pieces = pieces.iter().filter(is_filled).peekable();
        while let Some(piece) = pieces.next() {
            match piece {
                Piece::Line(line) => finder.line(line.clone()),
                Piece::Row(cells) => finder.row(cells, pieces.peek().copied()),
            }
        }
        let Finder { mut script, pending, .. } = finder;
        if let Some(last) = script.sections.last_mut() {
            last.below.extend(pending);
        }
        script
    }
}

/// How much of `pieces` is tables, counting the cells that have a known role.
pub fn amount_of_table(pieces: &[Piece]) -> usize {
    let amount = |section: &Section| {
        let filled = |row: &Vec<String>| {
            row.iter()
                .zip(&section.columns)
                .filter(|(cell, column)| !cell.is_empty() && column.role != Role::Other)
                .count()
        };
        let has_header = section.columns.iter().any(|column| !column.heading.is_empty());
        section.rows.iter().map(filled).sum::<usize>() * if has_header { 100 } else { 1 }
    };
    Script::of(pieces.to_vec()).sections.iter().map(amount).sum()
}

#[derive(Default)]
struct Finder {
    script: Script,
    /// The lines since the last row of a table.
    pending: Vec<String>,
    /// A header whose first row has not come yet.
    header: Option<Section>,
    stray_rows: usize,
}

impl Finder {
    fn line(&mut self, line: String) {
        // A form of rounds that is left blank has a header and nothing else.
        if let Some(section) = self.header.take_if(|header| header.is_of_rounds() && Label::of(&line) == Label::Prose) {
            self.open(section);
        }
        if !line.trim().is_empty() {
            self.script.lines.push(line.clone());
            self.pending.push(line);
        }
    }

    fn row(&mut self, cells: &[String], next: Option<&Piece>) {
        let cells: Vec<_> = cells.iter().map(|cell| cell.trim().to_owned()).collect();
        let filled: Vec<_> = cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
        if filled.is_empty() {
            return;
        }
        if let Some(columns) = heading::columns(&cells).filter(|_| !self.continues_table(&cells)) {
            self.header = Some(Section { columns, ..Section::default() });
            return;
        }
        let is_aside = |cell: &&str| cell.starts_with(['(', '[']) && !cell.contains(char::is_numeric);
        if self.header.is_some() && filled.iter().all(is_aside) && is_aside(&cells[0].as_str()) {
            // A row of units, under the header.
            return;
        }
        // A table goes on after a page break, with its header repeated or not.
        let is_open = self.pending.is_empty() && self.header.is_none();
        if let Some(last) = self.script.sections.last_mut().filter(|last| is_open || last.goes_on_with(&cells))
            && last.take(&cells)
        {
            last.below.append(&mut self.pending);
            self.header = None;
            return;
        }
        if let Some(mut section) = self.header.take().or_else(|| headless(&cells, next))
            && section.take(&cells)
        {
            return self.open(section);
        }
        self.stray_rows = if filled.len() > 2 { self.stray_rows + 1 } else { 0 };
        self.script.has_unread_parts |= self.stray_rows > 2;
        self.line(filled.join(if filled.len() == 2 && !filled[0].contains(':') { " : " } else { ", " }));
    }

    fn open(&mut self, section: Section) {
        if let Some(last) = self.script.sections.last_mut() {
            last.below.extend(self.pending.iter().cloned());
        }
        self.script.sections.push(Section { above: std::mem::take(&mut self.pending), ..section });
    }

    /// Whether a row that reads like a header is numbered like a turn, as in `Step 2 | …`.
    fn continues_table(&self, cells: &[String]) -> bool {
        self.script.sections.last().is_some_and(|last| last.goes_on_with(cells))
    }
}

/// A table with no header is taken to have the lecture's columns, if its rows are numbered.
fn headless(cells: &[String], next: Option<&Piece>) -> Option<Section> {
    let Some(Piece::Row(next)) = next else { return None };
    let roles =
        [Role::Turn, Role::Popped, Role::Frontier, Role::Visited].get(..cells.len()).filter(|roles| roles.len() > 2)?;
    let is_numbered =
        matches!((cells[0].as_str(), next.first()?.trim()), ("0", "1") | ("1", "2")) && next.len() == cells.len();
    is_numbered
        .then(|| Section { columns: roles.iter().map(|&role| Column::new("", role)).collect(), ..Section::default() })
}
