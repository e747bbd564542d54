//! A student's file as a person sees it, with nothing made of what it says.

use crate::answer::quoted;
use crate::base::lang::Lang;
use crate::document::{Document, Table, Text};
use crate::files::{self, Content, GridCell};

pub fn document(lang: Lang, bytes: &[u8]) -> Document {
    let mut document = Document::untitled(lang);
    let page = match files::open(bytes) {
        Ok(page) => page,
        Err(cause) => {
            document.paragraph(lang.why_unreadable(&cause));
            return document;
        }
    };
    for block in &page.blocks {
        match &block.content {
            Content::Line(line) => document.paragraph(quoted(line)),
            Content::Grid(rows) => document.table(table(rows)),
            Content::Guess(_, lines) => {
                document.lines(lines.iter().map(|line| quoted(line).into()).collect());
            }
            Content::Data(data) => {
                let lines = format!("{data:#}");
                document.lines(lines.lines().map(|line| quoted(line).into()).collect());
            }
            Content::Picture | Content::Drawing => document.paragraph(lang.picture_is_here()),
            Content::Unseen(_) => {}
        }
    }
    document
}

fn table(rows: &[Vec<GridCell>]) -> Table {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut rows = rows.iter().map(|row| {
        let mut cells: Vec<Text> = row.iter().map(|cell| quoted(cell.text()).into()).collect();
        cells.resize(width, Text::default());
        cells
    });
    Table::new(rows.next().unwrap_or_default(), rows)
}
