//! A Typst table, whose cells come one after the other and fill the places that no span covers.

use super::super::MAX_COLUMNS;
use super::super::flow::{CellSpan, Look};
use super::super::paint::Paint;
use super::syntax::{TypstArgument, TypstNode};
use super::{TypstReader, named, placed};

impl<'a> TypstReader<'a> {
    pub(super) fn table(&mut self, arguments: &[TypstArgument<'a>], look: Look) {
        let width = named(arguments, "columns").map_or(1, |columns| self.count(columns));
        let width = width.clamp(1, MAX_COLUMNS + 1);
        let mut cells = Vec::new();
        self.gather(arguments, &mut cells);
        // A fill that is computed is taken to be the header's.
        let fill = named(arguments, "fill").and_then(|fill| self.colour(fill));
        self.typesetter.start_table();
        for cell in &cells {
            let Some(table) = self.typesetter.table() else {
                break;
            };
            table.wrap_at(width);
            let (is_header, room) = (table.row() == 0, width.saturating_sub(table.column()));
            let mut span = self.span(cell);
            span.columns = span.columns.min(room);
            self.show(cell, look.painted(Paint::on(fill.filter(|_| is_header))));
            self.typesetter.end_cell(span);
            if self.typesetter.is_full() {
                break;
            }
        }
        self.typesetter.end_table(|_| {});
    }

    /// The cells among the arguments, with those of a header and of a spread array.
    fn gather(&mut self, arguments: &[TypstArgument<'a>], cells: &mut Vec<TypstNode<'a>>) {
        self.step(arguments.len(), |reader| {
            for argument in placed(arguments) {
                match reader.value(argument) {
                    TypstNode::Array(items) => reader.gather(&items, cells),
                    TypstNode::Call {
                        name, arguments, ..
                    } if name.ends_with(".header") || name.ends_with(".footer") => {
                        reader.gather(&arguments, cells);
                    }
                    TypstNode::Call { name, .. }
                        if name.ends_with("hline") || name.ends_with("vline") => {}
                    cell => cells.push(cell),
                }
            }
        });
    }

    fn span(&self, cell: &TypstNode<'a>) -> CellSpan {
        let TypstNode::Call { arguments, .. } = cell else {
            return CellSpan::ONE;
        };
        let span = |name| named(arguments, name).map_or(1, |count| self.count(count).max(1));
        CellSpan {
            columns: span("colspan"),
            rows: span("rowspan"),
        }
    }

    /// A number, or the length of an array of widths.
    fn count(&self, node: &TypstNode<'a>) -> usize {
        match self.value(node) {
            TypstNode::Number(count) => count.parse().unwrap_or(1),
            TypstNode::Text(count) => count.parse().unwrap_or(1),
            TypstNode::Array(widths) => widths.len(),
            _ => 1,
        }
    }
}
