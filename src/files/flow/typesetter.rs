//! The flow of a LaTeX or Typst source. Its tables open and close as it is read, and each block is
//! located by its line.

use super::{CellSpan, FlowItem, Look, TableBuilder, TextFlow, cell_text};
use crate::files::budget::SizeBudget;
use crate::files::{Block, Body, Content, GridCell, Location, Unreadable, plain, trim_end};

const DEEPEST_TABLE: usize = 8;
/// A table within a cell is that cell's text, such as a board, unless it has more rows than this.
const TALLEST_INNER: usize = 4;

pub struct Typesetter<'a> {
    /// The line of the source that is being read.
    pub line: usize,
    blocks: Vec<Block>,
    /// The open paragraph or cell, and the line that it starts at.
    flow: TextFlow<'a>,
    flow_line: usize,
    tables: Vec<OpenTable<'a>>,
}

struct OpenTable<'a> {
    line: usize,
    /// What the cell around it held before it.
    before: Vec<FlowItem>,
    builder: TableBuilder<'a>,
}

impl<'a> Typesetter<'a> {
    pub fn new(budget: &'a SizeBudget) -> Self {
        let mut flow = TextFlow::new(budget);
        flow.collapses_spaces = true;
        Self {
            line: 0,
            blocks: Vec::new(),
            flow,
            flow_line: 0,
            tables: Vec::new(),
        }
    }

    /// The open paragraph or cell, to write in.
    pub fn flow(&mut self) -> &mut TextFlow<'a> {
        if self.flow.items.is_empty() && self.flow.line.is_empty() {
            self.flow_line = self.line;
        }
        &mut self.flow
    }

    pub fn text(&mut self, text: &str, look: Look) {
        self.flow().text(text, look);
    }

    fn take_text(&mut self) -> String {
        self.flow.break_line();
        cell_text(std::mem::take(&mut self.flow.items), &mut Vec::new())
    }

    pub fn end_line(&mut self) {
        self.flow.break_line();
        if self.tables.is_empty() {
            self.text_apart();
            for text in self.flow.unseen.take() {
                self.push(self.line, Content::Unseen(text));
            }
        }
    }

    /// Makes the open text lines of their own, even within a table, as a caption is.
    pub fn text_apart(&mut self) {
        let text = self.take_text();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            self.push(self.flow_line, Content::Line(line.to_owned()));
        }
    }

    /// A picture or a drawing.
    pub fn figure(&mut self, figure: Content) {
        self.end_line();
        // A drawing may come shape by shape.
        let last = self.blocks.last().map(|last| &last.content);
        if (figure != Content::Drawing || last != Some(&figure)) && self.flow.budget.spend(1, 0) {
            self.push(self.line, figure);
        }
    }

    /// Text that keeps its spaces and its lines, from the line numbered `first`.
    /// It may hold a typed table.
    pub fn verbatim(&mut self, text: &str, first: usize, mut look: Look) {
        if self.tables.is_empty() && look.shows() {
            self.end_line();
            self.flow.budget.spend(0, text.len());
            self.blocks.extend(plain::verbatim(text, first));
        } else {
            look.is_struck = false;
            self.text(text, look);
        }
    }

    fn push(&mut self, line: usize, content: Content) {
        self.blocks.push(Block::new(Location::Line(line), content));
    }

    pub fn start_table(&mut self) {
        self.end_line();
        if self.tables.len() >= DEEPEST_TABLE {
            self.flow.budget.exceed();
        }
        let mut builder = TableBuilder::new(self.flow.budget);
        builder.start_row();
        self.tables.push(OpenTable {
            line: self.line,
            before: std::mem::take(&mut self.flow.items),
            builder,
        });
    }

    /// The innermost table.
    pub fn table(&mut self) -> Option<&mut TableBuilder<'a>> {
        self.tables.last_mut().map(|table| &mut table.builder)
    }

    pub fn end_cell(&mut self, span: CellSpan) {
        let text = Some(self.take_text()).filter(|text| !text.is_empty());
        if let Some(table) = self.table() {
            table.cell(Vec::from_iter(text.map(FlowItem::Line)), span);
        }
    }

    /// `merge` may join more of its cells, once all are known.
    pub fn end_table(&mut self, merge: impl FnOnce(&mut [Vec<GridCell>])) {
        let Some(table) = self.tables.pop() else {
            return;
        };
        let mut rows = table.builder.into_cells();
        merge(&mut rows);
        for row in &mut rows {
            trim_end(row, |cell| *cell == GridCell::EMPTY);
        }
        rows.retain(|row| !row.is_empty());
        self.flow.items = table.before;
        let is_small = rows.len() <= TALLEST_INNER || rows.iter().all(|row| row.len() == 1);
        if !self.tables.is_empty() && is_small && !self.is_full() {
            return self.flow.append(&GridCell::lines(&rows).join("\n"));
        } else if !rows.is_empty() {
            self.push(table.line, Content::Grid(rows));
        }
        self.end_line();
    }

    pub fn is_full(&self) -> bool {
        self.flow.budget.check().is_err()
    }

    pub fn finish(mut self) -> Result<Body, Unreadable> {
        while !self.tables.is_empty() {
            self.end_cell(CellSpan::ONE);
            self.end_table(|_| {});
        }
        self.end_line();
        self.flow.budget.check()?;
        Ok(Body {
            blocks: self.blocks,
        })
    }
}
