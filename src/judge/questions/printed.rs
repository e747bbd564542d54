//! Taking what the sheet itself says out of a paper.

use super::labels::words;
use crate::files::{Content, GridCell};
use crate::judge::paper::File;
use crate::judge::scheme::Scheme;

/// A line of at least this many words that occurs within a printed paragraph is a piece of it.
const SHORTEST_QUOTE: usize = 6;

pub fn remove(file: &File, scheme: &Scheme) -> File {
    let printed: Vec<_> = scheme.printed().map(|line| words(line)).collect();
    let title = scheme.title.as_deref().map(|title| format!("{title} — "));
    let is_printed = |line: &str| {
        let own = words(line);
        let holds = |text: &Vec<String>| {
            *text == own
                || (own.len() >= SHORTEST_QUOTE && text.windows(own.len()).any(|run| run == own))
        };
        printed.iter().any(holds) || title.as_ref().is_some_and(|title| line.starts_with(title))
    };
    let row_is_printed = |row: &Vec<GridCell>| {
        is_printed(&row.iter().map(GridCell::text).collect::<Vec<_>>().join(" "))
    };
    let mut file = file.clone();
    if let Ok(body) = &mut file.page {
        body.blocks.retain(|block| match &block.content {
            Content::Line(line) => !is_printed(line),
            Content::Grid(rows) | Content::Guess(rows, _) => !rows.iter().all(row_is_printed),
            Content::Data(_) | Content::Picture | Content::Drawing | Content::Unseen(_) => true,
        });
    }
    file
}
