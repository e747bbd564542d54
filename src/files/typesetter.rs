//! Setting the text of a LaTeX or Typst source into lines and tables, which may nest and have spans.

use super::budget::Budget;
use super::flow::Look;
use super::paint::{Colour, Paint};
use super::unseen::Unseen;
use super::{
    Block, Body, Content, GridCell, Location, MAX_COLUMNS, STRIKE_OFF, STRIKE_ON, Unreadable,
    trim_end,
};

const DEEPEST_TABLE: usize = 8;
/// A table within a cell is that cell's text, such as a board, unless it has more rows than this.
const TALLEST_INNER: usize = 4;

/// Black on white, as a document starts.
pub fn plain() -> Look {
    Look::default().painted(Paint::of_ink(Colour::BLACK))
}

#[derive(Default)]
pub struct Typesetter {
    /// The line of the source that is being read.
    pub line: usize,
    blocks: Vec<Block>,
    /// The open paragraph or cell, and the line that it starts at.
    text: String,
    text_line: usize,
    tables: Vec<MarkupTable>,
    unseen: Unseen,
    budget: Budget,
}

struct MarkupTable {
    line: usize,
    /// What the cell around it held before it.
    text_before: String,
    rows: Vec<Vec<GridCell>>,
    row: Vec<GridCell>,
}

impl Typesetter {
    /// Any run of white space shows as one space.
    pub fn text(&mut self, text: &str, look: Look) {
        if !self.budget.spend(0, text.len()) || text.is_empty() {
            return;
        }
        if look.shows() {
            self.unseen.gap();
            return self.write(text, look);
        }
        self.unseen.letters(text);
        // Invisible ink still keeps its neighbours apart.
        if !look.is_hidden {
            self.write(" ", Look::default());
        }
    }

    /// A comment, or the target of a link.
    pub fn note(&mut self, text: &str) {
        self.budget.spend(0, text.len());
        self.unseen.note(text);
    }

    fn place_unseen(&mut self) {
        self.unseen.gap();
        if self.tables.is_empty() {
            for text in self.unseen.take() {
                self.push(self.line, Content::Unseen(text));
            }
        }
    }

    fn write(&mut self, text: &str, look: Look) {
        for sign in text.chars().filter(|&sign| sign != '\u{200b}') {
            if self.text.is_empty() {
                self.text_line = self.line;
            }
            let before = self.text.trim_end_matches(STRIKE_OFF);
            if sign.is_whitespace() && (before.is_empty() || before.ends_with([' ', '\n'])) {
                continue;
            }
            let sign = if sign.is_whitespace() { ' ' } else { sign };
            if !look.is_struck {
                self.text.push(sign);
            } else if self.text.ends_with(STRIKE_OFF) {
                self.text
                    .insert(self.text.len() - STRIKE_OFF.len_utf8(), sign);
            } else {
                self.text.extend([STRIKE_ON, sign, STRIKE_OFF]);
            }
        }
    }

    /// Where the open text ends, for `script`.
    pub fn place(&self) -> usize {
        self.text.trim_end_matches(STRIKE_OFF).len()
    }

    /// Makes what was written since `place` a subscript (`_`) or a superscript (`^`).
    pub fn script(&mut self, sign: char, place: usize) {
        const LONGEST: usize = 200;
        if !self.text.is_char_boundary(place) || self.text.len() - place > LONGEST {
            return;
        }
        let written = self.text.split_off(place);
        // The script of a struck name goes with it.
        let is_struck = written.matches(STRIKE_OFF).count() > written.matches(STRIKE_ON).count();
        let written = if is_struck {
            written.replace([STRIKE_ON, STRIKE_OFF], "")
        } else {
            written
        };
        let script = written.trim();
        // A star or a prime is raised by nature, and A* is typed so.
        if !matches!(script, "" | "*" | "′" | "°") {
            self.text.push(sign);
        }
        let is_several = script.len() > 1
            && script.contains([' ', ',', ';', '+', '/'])
            && !script.starts_with(['(', '[']);
        if is_several && !script.contains(STRIKE_OFF) {
            self.text += &format!("({script})");
        } else {
            self.text += script;
        }
        if is_struck {
            self.text.push(STRIKE_OFF);
        }
    }

    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        if self.tables.is_empty() {
            self.text_apart();
        } else if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.place_unseen();
    }

    /// Makes the open text lines of their own, even within a table, as a caption is.
    pub fn text_apart(&mut self) {
        for line in std::mem::take(&mut self.text)
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
        {
            self.push(self.text_line, Content::Line(line.to_owned()));
        }
    }

    /// A picture or a drawing.
    pub fn figure(&mut self, figure: Content) {
        self.end_line();
        // A drawing may come shape by shape.
        if figure != Content::Drawing
            || self.blocks.last().is_none_or(|last| last.content != figure)
        {
            self.push(self.line, figure);
        }
    }

    /// Text that keeps its spaces and its lines, from the line numbered `first`. It may hold a typed table.
    pub fn verbatim(&mut self, text: &str, first: usize, look: Look) {
        if self.tables.is_empty() && look.shows() {
            self.end_line();
            self.budget.spend(0, text.len());
            self.blocks.extend(super::plain::verbatim(text, first));
        } else {
            self.text(
                text,
                Look {
                    is_struck: false,
                    ..look
                },
            );
        }
    }

    fn push(&mut self, line: usize, content: Content) {
        self.budget.spend(1, 0);
        self.blocks.push(Block::new(Location::Line(line), content));
    }

    pub fn start_table(&mut self) {
        self.end_line();
        if self.tables.len() >= DEEPEST_TABLE {
            self.budget.exceed();
        }
        let text_before = std::mem::take(&mut self.text);
        self.tables.push(MarkupTable {
            line: self.line,
            text_before,
            rows: Vec::new(),
            row: Vec::new(),
        });
    }

    /// The rows so far of the innermost table.
    pub fn rows(&mut self) -> Option<&mut Vec<Vec<GridCell>>> {
        self.tables.last_mut().map(|table| &mut table.rows)
    }

    /// How many cells the open row has so far.
    pub fn column(&self) -> usize {
        self.tables.last().map_or(0, |table| table.row.len())
    }

    pub fn end_cell(&mut self) {
        self.unseen.gap();
        let text = std::mem::take(&mut self.text).trim().to_owned();
        self.cell(GridCell::Text(text));
    }

    pub fn cell(&mut self, cell: GridCell) {
        self.budget.spend(1, 0);
        if self.column() >= MAX_COLUMNS {
            self.budget.exceed();
        }
        if !self.is_full()
            && let Some(table) = self.tables.last_mut()
        {
            table.row.push(cell);
        }
    }

    pub fn end_row(&mut self) {
        let Some(table) = self.tables.last_mut() else {
            return;
        };
        table.rows.push(std::mem::take(&mut table.row));
    }

    pub fn end_table(&mut self) {
        let Some(MarkupTable {
            line,
            text_before,
            mut rows,
            ..
        }) = self.tables.pop()
        else {
            return;
        };
        for row in &mut rows {
            trim_end(row, |cell| *cell == GridCell::Text(String::new()));
        }
        rows.retain(|row| !row.is_empty());
        self.text = text_before;
        let is_one_column = rows.iter().all(|row| row.len() == 1);
        if !self.tables.is_empty()
            && (is_one_column || rows.len() <= TALLEST_INNER)
            && !self.is_full()
        {
            let line =
                |row: &Vec<GridCell>| row.iter().map(GridCell::text).collect::<Vec<_>>().join(" ");
            self.text += &rows.iter().map(line).collect::<Vec<_>>().join("\n");
        } else if !rows.is_empty() {
            self.push(line, Content::Grid(rows));
        }
        self.place_unseen();
    }

    pub fn is_full(&self) -> bool {
        self.budget.check().is_err()
    }

    pub fn finish(mut self) -> Result<Body, Unreadable> {
        while !self.tables.is_empty() {
            self.end_cell();
            self.end_row();
            self.end_table();
        }
        self.end_line();
        self.budget.check()?;
        Ok(Body {
            blocks: self.blocks,
        })
    }
}
