//! Equations, as a person would type them on one line.

pub mod mathml;
pub mod omml;

use super::flow::{CellSpan, FlowItem, Look, TableBuilder, TextFlow, cell_text};
use super::tree::Element;

/// The fewest rows of a matrix with words that is a table of turns. Any other is a list or a board.
const ROWS_OF_A_TABLE: usize = 3;

/// Writes one element of an equation.
type MathWriter = fn(&Element, Look, &mut TextFlow);

fn matrix(rows: &[Vec<&Element>], write: MathWriter, look: Look, flow: &mut TextFlow) {
    let budget = flow.budget;
    let content = |cell: &&Element| {
        let mut content = TextFlow::new(budget);
        write(cell, look, &mut content);
        let mut items = Vec::new();
        let text = cell_text(content.finish(), &mut items);
        items.insert(0, FlowItem::Line(text));
        items
    };
    let has_words = || {
        rows.iter()
            .flatten()
            .any(|cell| cell.text().contains(char::is_alphabetic))
    };
    let is_column = rows.iter().all(|row| row.len() <= 1);
    if rows.len() >= ROWS_OF_A_TABLE && !is_column && has_words() {
        let mut table = TableBuilder::new(budget);
        for row in rows {
            table.start_row();
            row.iter()
                .for_each(|cell| table.cell(content(cell), CellSpan::ONE));
        }
        return flow.table(table);
    }
    let (between_cells, between_rows) = if is_column || rows.len() == 1 {
        (", ", ", ")
    } else {
        (" ", " / ")
    };
    for (index, row) in rows.iter().enumerate() {
        if index > 0 {
            flow.text(between_rows, look);
        }
        separated(row.iter().copied(), between_cells, write, look, flow);
    }
}

fn separated<'a>(
    parts: impl Iterator<Item = &'a Element>,
    separator: &str,
    write: MathWriter,
    look: Look,
    flow: &mut TextFlow,
) {
    for (index, part) in parts.enumerate() {
        if index > 0 {
            flow.text(separator, look);
        }
        write(part, look, flow);
    }
}

/// The operand of a root or of a fraction, in brackets unless it is one number or one word.
fn operand(element: &Element, write: MathWriter, look: Look, flow: &mut TextFlow) {
    let is_simple = element
        .text()
        .trim()
        .chars()
        .all(|sign| sign.is_alphanumeric() || ".,".contains(sign));
    let (open, close) = if is_simple { ("", "") } else { ("(", ")") };
    flow.text(open, look);
    write(element, look, flow);
    flow.text(close, look);
}
