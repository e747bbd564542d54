//! Why a mark is not sure, and where to look.

use crate::document::Text;
use crate::mark::doubt::{Cause, Doubt};
use crate::mark::page::Spot;
use crate::presentation::Lang;

super::phrases! {
    at_line(line) { "line {line}", "ligne {line}" }
    at_page(page) { "page {page}", "page {page}" }
    at_paragraph(paragraph) { "paragraph {paragraph}", "paragraphe {paragraph}" }
    at_table(table) { "table {table}", "tableau {table}" }
    at_sheet(sheet, row) { "sheet “{sheet}”, row {row}", "feuille « {sheet} », ligne {row}" }
    at_notebook_cell(cell) { "cell {cell}", "cellule {cell}" }
}

impl Lang {
    /// The file, and the place in it.
    pub fn doubt_place(self, doubt: &Doubt) -> Text {
        let spot = doubt.at.as_ref().map(|spot| match spot {
            Spot::Line(line) => self.at_line(*line),
            Spot::Page(page) => self.at_page(*page),
            Spot::Paragraph(paragraph) => self.at_paragraph(*paragraph),
            Spot::Table(table) => self.at_table(*table),
            Spot::Sheet { name, row } => self.at_sheet(name.as_str(), *row),
            Spot::NotebookCell(cell) => self.at_notebook_cell(*cell),
        });
        Text::join([doubt.file.as_str().into()].into_iter().chain(spot), ", ")
    }

    pub fn doubt_cause(self, cause: &Cause) -> Text {
        match cause {
            Cause::Ownership(cause) => self.ownership(cause),
            Cause::Unreadable(cause) => self.why_unreadable(cause),
        }
    }
}
