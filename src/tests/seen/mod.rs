//! Files are read as a person sees them. Each test builds its file from the format's own markup.

mod dates;
mod limits;
mod open_document;
mod own;
mod sheets;
mod unseen;
mod web;
mod word;

use std::io::{Cursor, Write};

use crate::files::{self, Content, GridCell, STRIKE_OFF, STRIKE_ON};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Without what is unseen.
fn seen(file: impl AsRef<[u8]>) -> Vec<String> {
    let mut blocks = all_blocks(file);
    blocks.retain(|block| !block.starts_with("UNSEEN"));
    blocks
}

/// A text for each block: `|` parts cells and ` // ` rows, `<` and `^` are merged, `~` strikes out.
fn all_blocks(file: impl AsRef<[u8]>) -> Vec<String> {
    let cell = |cell: &GridCell| match cell {
        GridCell::Text(text) => text.clone(),
        GridCell::MergedLeft => "<".to_owned(),
        GridCell::MergedUp => "^".to_owned(),
    };
    let row = |row: &Vec<GridCell>| row.iter().map(cell).collect::<Vec<_>>().join("|");
    let block = |block: files::Block| match block.content {
        Content::Line(line) => line,
        Content::Grid(rows) | Content::Guess(rows, _) => {
            format!(
                "[{}]",
                rows.iter().map(row).collect::<Vec<_>>().join(" // ")
            )
        }
        Content::Data(data) => data.to_string(),
        Content::Picture => "PICTURE".to_owned(),
        Content::Drawing => "DRAWING".to_owned(),
        Content::Unseen(text) => format!("UNSEEN {text}"),
    };
    let blocks = files::open(file.as_ref()).unwrap().blocks;
    blocks
        .into_iter()
        .map(block)
        .map(|text| text.replace([STRIKE_ON, STRIKE_OFF], "~"))
        .collect()
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Links from their kind and target. Each has its target for an id.
fn links(links: &[(&str, &str)]) -> String {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |(kind, to): &(&str, &str)| {
        format!(r#"<Relationship Id="{to}" Type="{kinds}/{kind}" Target="{to}"/>"#)
    };
    format!(
        "<Relationships>{}</Relationships>",
        links.iter().map(link).collect::<String>()
    )
}
