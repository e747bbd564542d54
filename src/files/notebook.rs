//! Jupyter notebooks: the text that a student wrote, and what their code printed, but not the code.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::budget::SizeBudget;
use super::{
    Block, Body, Content, Location, MAX_CELLS, MAX_TEXT, Unreadable, html, markdown, own, tree,
};

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<NotebookCell<'a>>,
}

#[derive(Deserialize)]
struct NotebookCell<'a> {
    cell_type: String,
    source: Option<NotebookText>,
    #[serde(default, borrow)]
    outputs: Vec<CellOutput<'a>>,
}

#[derive(Deserialize)]
struct CellOutput<'a> {
    /// A stream has a name and a text.
    name: Option<String>,
    text: Option<NotebookText>,
    /// A result comes in several forms, by media type.
    #[serde(default, borrow)]
    data: BTreeMap<String, &'a RawValue>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum NotebookText {
    Whole(String),
    Lines(Vec<String>),
}

impl NotebookText {
    fn joined(&self) -> String {
        match self {
            Self::Whole(text) => text.clone(),
            Self::Lines(lines) => lines.concat(),
        }
    }
}

/// One thing that a cell shows.
enum CellContent {
    Text(String),
    Html(String),
    Stream { name: String, text: String },
    Picture,
    Drawing,
}

pub fn read(text: &str) -> Result<Body, Unreadable> {
    let notebook: Notebook = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    let budget = SizeBudget::default();
    let mut blocks = Vec::new();
    for (cell, number) in notebook.cells.iter().zip(1..) {
        for shown in cell.shown() {
            let body = shown.body()?;
            let cells = body.texts().count().max(body.blocks.len()).max(1);
            budget.take(cells, body.texts().map(str::len).sum())?;
            blocks.extend(body.blocks.into_iter().map(|block| Block {
                at: Location::NotebookCell(number),
                ..block
            }));
        }
    }
    Ok(Body { blocks })
}

/// The code, which `read` leaves out, each piece with the number of its cell.
pub fn code_cells(text: &str) -> Result<Vec<(usize, String)>, Unreadable> {
    let notebook: Notebook = serde_json::from_str(text).map_err(|_| Unreadable::Damaged)?;
    let cells = (1..)
        .zip(notebook.cells)
        .filter(|(_, cell)| cell.cell_type == "code");
    Ok(cells
        .filter_map(|(number, cell)| Some((number, cell.source?.joined())))
        .collect())
}

impl NotebookCell<'_> {
    fn shown(&self) -> Vec<CellContent> {
        if self.cell_type != "code" {
            return self
                .source
                .iter()
                .map(|source| CellContent::Text(source.joined()))
                .collect();
        }
        let mut all = Vec::new();
        // A stream is stored in the pieces that it came in, which may end within a line.
        for shown in self.outputs.iter().filter_map(CellOutput::shown) {
            match (all.last_mut(), shown) {
                (
                    Some(CellContent::Stream { name: open, text }),
                    CellContent::Stream { name, text: more },
                ) if *open == name => {
                    *text += &more;
                }
                (_, shown) => all.push(shown),
            }
        }
        all
    }
}

impl CellOutput<'_> {
    /// The form that Jupyter prefers. An error shows code, and is left out with it.
    fn shown(&self) -> Option<CellContent> {
        let form = |kind: &str| {
            let text: NotebookText = serde_json::from_str(self.data.get(kind)?.get()).ok()?;
            Some(text.joined())
        };
        if let Some(text) = &self.text {
            Some(CellContent::Stream {
                name: self.name.clone().unwrap_or_default(),
                text: text.joined(),
            })
        } else if let Some(html) = form("text/html") {
            Some(CellContent::Html(html))
        } else if let Some(text) = form("text/markdown").or_else(|| form("text/latex")) {
            Some(CellContent::Text(text))
        } else if self.data.contains_key("image/svg+xml") {
            let is_own = form("image/svg+xml")
                .is_some_and(|svg| tree::xml(&svg).is_ok_and(|svg| own::is_svg(&svg)));
            (!is_own).then_some(CellContent::Drawing)
        } else if self.data.keys().any(|kind| kind.starts_with("image/")) {
            Some(CellContent::Picture)
        } else {
            form("text/plain").map(CellContent::Text)
        }
    }
}

impl CellContent {
    fn body(self) -> Result<Body, Unreadable> {
        let only = |content| {
            let blocks = vec![Block::new(Location::NotebookCell(1), content)];
            Ok(Body { blocks })
        };
        match self {
            Self::Html(text) => html::read(&text),
            Self::Text(text) if html::is_page(&text) => html::read(&text),
            Self::Text(text) => typed(&text.replace("\r\n", "\n")),
            Self::Stream { text, .. } => typed(&printed(&text)),
            Self::Picture => only(Content::Picture),
            Self::Drawing => only(Content::Drawing),
        }
    }
}

fn typed(text: &str) -> Result<Body, Unreadable> {
    if text.len() > MAX_TEXT || text.lines().count() > MAX_CELLS {
        return Err(Unreadable::TooLarge);
    }
    Ok(markdown::read(text))
}

/// Without what a carriage return wrote over.
fn printed(stream: &str) -> String {
    let lines = stream.lines().map(|line| {
        line.rsplit('\r')
            .find(|part| !part.is_empty())
            .unwrap_or_default()
    });
    lines.collect::<Vec<_>>().join("\n")
}
