//! Text for a terminal, or plain text for a pipe or a file.

use comfy_table::presets::UTF8_FULL;
use owo_colors::Style;

use super::{joined, layout};
use crate::base::name::printable;
use crate::document::{Document, DocumentBlock, NO_BREAK, Table, Text, TextRole};

/// Fixed, so that a command prints the same bytes on every machine.
const WIDTH_OF_A_PIPE: usize = 132;

struct Screen {
    width: usize,
    colour: bool,
}

pub fn render(document: &Document, terminal: Option<usize>) -> String {
    let screen = Screen {
        width: terminal.unwrap_or(WIDTH_OF_A_PIPE),
        colour: terminal.is_some(),
    };
    let bold = |title| screen.lines(title, screen.width, Style::new().bold(), "\n");
    let blocks = document.blocks.iter().map(|block| screen.block(block));
    let title = document.shown_title().map(bold);
    Vec::from_iter(title.into_iter().chain(blocks)).join("\n\n") + "\n"
}

impl Screen {
    fn block(&self, block: &DocumentBlock) -> String {
        match block {
            DocumentBlock::Figure(_) => String::new(),
            DocumentBlock::Heading(text) | DocumentBlock::Page(text) => {
                self.lines(text, self.width, Style::new().bold(), "\n")
            }
            DocumentBlock::Paragraph(text) => self.lines(text, self.width, Style::new(), "\n"),
            DocumentBlock::List(items) => {
                let room = self.width.saturating_sub(2);
                joined(items, "\n", |item| {
                    self.lines(item, room, Style::new(), "\n  ")
                })
            }
            DocumentBlock::Table(table) => self.table(table),
            DocumentBlock::Lines(lines) => {
                joined(lines, "\n", |line| self.line(line, Style::new()))
            }
        }
    }

    fn table(&self, table: &Table) -> String {
        let borders = 3 * table.header.len() + 1;
        let widths = layout::columns(table, self.width.saturating_sub(borders), layout::width);
        // The cells arrive already broken into lines: comfy-table would break inside `Mbour 209`.
        let cells = |row: &[Text], style| {
            row.iter()
                .zip(&widths)
                .map(|(cell, &width)| self.lines(cell, width, style, "\n"))
                .collect::<Vec<_>>()
        };
        let rows: Vec<_> = table
            .rows
            .iter()
            .map(|row| cells(row, Style::new()))
            .collect();
        let ruled = table.is_form || rows.iter().flatten().any(|cell| cell.contains('\n'));
        let mut drawn = comfy_table::Table::new();
        let style = UTF8_FULL.with_solid_inner_borders();
        drawn.load_style(if ruled {
            style
        } else {
            style.row_separator(comfy_table::LineStyle::none())
        });
        drawn
            .set_header(cells(&table.header, Style::new().bold()))
            .add_rows(rows);
        if table.is_form {
            let at_least = |&width| {
                comfy_table::ColumnConstraint::LowerBoundary(comfy_table::Width::Fixed(
                    width as u16 + 2,
                ))
            };
            drawn.set_constraints(widths.iter().map(at_least));
        }
        drawn.to_string()
    }

    fn lines(&self, text: &Text, room: usize, base: Style, between: &str) -> String {
        joined(layout::wrap(text, room), between, |line| {
            self.line(&line, base)
        })
    }

    fn line(&self, line: &Text, base: Style) -> String {
        let mut out = String::new();
        for (index, span) in line.spans().iter().enumerate() {
            let text = if index + 1 == line.spans().len() {
                span.text.trim_end_matches(' ')
            } else {
                &span.text
            };
            let text = printable(&text.replace(NO_BREAK, " "));
            let bold = Style::new().bold();
            let (weight, colour) = match span.role {
                TextRole::New => (bold, Style::new().green()),
                TextRole::Wrong => (bold, Style::new().red()),
                TextRole::Plain | TextRole::Math | TextRole::Blank => (base, Style::new()),
            };
            out += &if self.colour {
                format!(
                    "{}{}{text}{}",
                    weight.prefix_formatter(),
                    colour.prefix_formatter(),
                    weight.suffix_formatter()
                )
            } else {
                text
            };
        }
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_table_fits_and_keeps_each_entry_on_one_line() {
        let mut document = Document::new(Default::default(), "Title".into());
        let cell = Text::join(vec![Text::word("Mbour 209"); 12], ", ");
        document.table(Table::new(
            ["One".into(), "Two".into()],
            [vec![cell.clone(), cell]],
        ));
        for width in 30..90 {
            let text = render(&document, Some(width));
            let plain = anstream::adapter::strip_str(&text).to_string();
            assert!(
                plain.lines().all(|line| line.chars().count() <= width),
                "{plain}"
            );
            assert_eq!(plain.matches("Mbour 209").count(), 24);
        }
    }
}
