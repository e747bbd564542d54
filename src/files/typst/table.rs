//! A Typst table, whose cells come one after the other and fill the places that no span covers.

use super::super::flow::Look;
use super::super::paint::Paint;
use super::super::{GridCell, MAX_COLUMNS};
use super::syntax::{Argument, TypstNode};
use super::{TypstReader, named, placed};

impl<'a> TypstReader<'a> {
    pub(super) fn table(&mut self, arguments: &[Argument<'a>], look: Look) {
        let width = named(arguments, "columns").map_or(1, |columns| self.count(columns));
        let mut cells = Vec::new();
        self.gather(arguments, &mut cells);
        // For each column, how many more rows a cell from above covers.
        let mut covered = vec![0usize; width.clamp(1, MAX_COLUMNS + 1)];
        // A fill that is computed is taken to be the header's.
        let fill = named(arguments, "fill").and_then(|fill| self.colour(fill));
        self.typesetter.start_table();
        for cell in &cells {
            self.pass_covered(&mut covered);
            let (columns, rows) = self.spans(cell);
            let first = self.typesetter.column();
            let columns = columns.min(covered.len() - first);
            covered[first..first + columns].fill(rows - 1);
            let is_header = self.typesetter.rows().is_some_and(|rows| rows.is_empty());
            self.show(cell, look.painted(Paint::on(fill.filter(|_| is_header))));
            self.typesetter.end_cell();
            (1..columns).for_each(|_| self.typesetter.cell(GridCell::MergedLeft));
            if self.typesetter.is_full() {
                break;
            }
        }
        while covered
            .get(self.typesetter.column())
            .is_some_and(|&rows| rows > 0)
            && !self.typesetter.is_full()
        {
            self.typesetter.cell(GridCell::MergedUp);
        }
        self.typesetter.end_row();
        self.typesetter.end_table();
    }

    /// Moves on to the next free place.
    fn pass_covered(&mut self, covered: &mut [usize]) {
        loop {
            match covered.get_mut(self.typesetter.column()) {
                None => self.typesetter.end_row(),
                Some(rows) if *rows > 0 && !self.typesetter.is_full() => {
                    *rows -= 1;
                    self.typesetter.cell(GridCell::MergedUp);
                }
                Some(_) => return,
            }
        }
    }

    /// The cells among the arguments, with those of a header and of a spread array.
    fn gather(&mut self, arguments: &[Argument<'a>], cells: &mut Vec<TypstNode<'a>>) {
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

    /// How many columns and rows a cell spans.
    fn spans(&self, cell: &TypstNode<'a>) -> (usize, usize) {
        let TypstNode::Call { arguments, .. } = cell else {
            return (1, 1);
        };
        let span = |name| named(arguments, name).map_or(1, |count| self.count(count).max(1));
        (span("colspan"), span("rowspan"))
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
