//! A Typst table, whose cells come one after the other and fill the places that no span covers.

use super::super::flow::Look;
use super::super::paint::Paint;
use super::super::{Cell, MAX_COLUMNS};
use super::syntax::{Argument, Node};
use super::{Reader, named, placed};

impl<'a> Reader<'a> {
    pub(super) fn table(&mut self, arguments: &[Argument<'a>], look: Look) {
        let width = named(arguments, "columns").map_or(1, |columns| self.count(columns));
        let mut cells = Vec::new();
        self.gather(arguments, &mut cells);
        // For each column, how many more rows a cell from above covers.
        let mut covered = vec![0usize; width.clamp(1, MAX_COLUMNS + 1)];
        // A fill that is computed is taken to be the header's.
        let fill = named(arguments, "fill").and_then(|fill| self.colour(fill));
        self.galley.start_table();
        for cell in &cells {
            self.pass_covered(&mut covered);
            let (columns, rows) = self.spans(cell);
            let first = self.galley.column();
            let columns = columns.min(covered.len() - first);
            covered[first..first + columns].fill(rows - 1);
            let is_header = self.galley.rows().is_some_and(|rows| rows.is_empty());
            self.show(cell, look.painted(Paint::on(fill.filter(|_| is_header))));
            self.galley.end_cell();
            (1..columns).for_each(|_| self.galley.cell(Cell::MergedLeft));
            if self.galley.is_full() {
                break;
            }
        }
        while covered
            .get(self.galley.column())
            .is_some_and(|&rows| rows > 0)
            && !self.galley.is_full()
        {
            self.galley.cell(Cell::MergedUp);
        }
        self.galley.end_row();
        self.galley.end_table();
    }

    /// Moves on to the next free place.
    fn pass_covered(&mut self, covered: &mut [usize]) {
        loop {
            match covered.get_mut(self.galley.column()) {
                None => self.galley.end_row(),
                Some(rows) if *rows > 0 && !self.galley.is_full() => {
                    *rows -= 1;
                    self.galley.cell(Cell::MergedUp);
                }
                Some(_) => return,
            }
        }
    }

    /// The cells among the arguments, with those of a header and of a spread array.
    fn gather(&mut self, arguments: &[Argument<'a>], cells: &mut Vec<Node<'a>>) {
        self.step(arguments.len(), |reader| {
            for argument in placed(arguments) {
                match reader.value(argument) {
                    Node::Array(items) => reader.gather(&items, cells),
                    Node::Call {
                        name, arguments, ..
                    } if name.ends_with(".header") || name.ends_with(".footer") => {
                        reader.gather(&arguments, cells);
                    }
                    Node::Call { name, .. }
                        if name.ends_with("hline") || name.ends_with("vline") => {}
                    cell => cells.push(cell),
                }
            }
        });
    }

    /// How many columns and rows a cell spans.
    fn spans(&self, cell: &Node<'a>) -> (usize, usize) {
        let Node::Call { arguments, .. } = cell else {
            return (1, 1);
        };
        let span = |name| named(arguments, name).map_or(1, |count| self.count(count).max(1));
        (span("colspan"), span("rowspan"))
    }

    /// A number, or the length of an array of widths.
    fn count(&self, node: &Node<'a>) -> usize {
        match self.value(node) {
            Node::Number(count) => count.parse().unwrap_or(1),
            Node::Text(count) => count.parse().unwrap_or(1),
            Node::Array(widths) => widths.len(),
            _ => 1,
        }
    }
}
