//! The kinds of file that an answer may come in, beside the writer's own.

use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;

use quick_xml::escape::escape;
use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::styles::claims::plain;
use crate::styles::container::{Block, Container, Row};
use crate::styles::dice::Dice;
use crate::support::{folder, run_in};

#[derive(Clone)]
pub enum Format {
    Typed(Container),
    Docx,
    Xlsx,
    FlatOdt,
    Typst,
    Notebook,
    Pdf,
    /// A file of the product's, with its extension.
    AsPrinted(&'static str, Vec<u8>),
}

impl Format {
    /// Mostly the one that the writer chose.
    pub fn draw(container: Container, dice: &mut Dice) -> Self {
        use Format::*;
        match dice.below(3) {
            0 => dice.any(&[Docx, Docx, Xlsx, Xlsx, FlatOdt, Typst, Notebook, Pdf]),
            _ => Typed(container),
        }
    }

    pub fn extension(&self) -> &'static str {
        match self {
            Self::Typed(container) => container.extension(),
            Self::Docx => "docx",
            Self::Xlsx => "xlsx",
            Self::FlatOdt => "fodt",
            Self::Typst => "typ",
            Self::Notebook => "ipynb",
            Self::Pdf => "pdf",
            Self::AsPrinted(extension, _) => extension,
        }
    }

    /// None if the format cannot hold the text.
    pub fn bytes(&self, blocks: &[Block]) -> Option<Vec<u8>> {
        static DOCX: LazyLock<Vec<u8>> = LazyLock::new(|| printed("docx"));
        static XLSX: LazyLock<Vec<u8>> = LazyLock::new(|| printed("xlsx"));
        Some(match self {
            Self::Typed(container) => container.file(blocks).into(),
            Self::Docx => with_body(&DOCX, "word/document.xml", "w:body", &word(blocks)),
            Self::Xlsx => with_body(
                &XLSX,
                "xl/worksheets/sheet1.xml",
                "sheetData",
                &excel(blocks),
            ),
            Self::FlatOdt => flat_odt(blocks).into(),
            Self::Typst => typst(blocks).into(),
            Self::Notebook => {
                let cell = json!({"cell_type": "markdown", "metadata": {}, "source": [Container::Markdown.file(blocks)]});
                json!({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
                    .to_string()
                    .into()
            }
            Self::Pdf => pdf(&Container::Aligned.file(blocks))?,
            Self::AsPrinted(_, bytes) => bytes.clone(),
        })
    }
}

/// The rows of a block in plain letters. A line is a row of one cell.
fn rows(block: &Block) -> Vec<Row> {
    match block.map(&mut |text| Container::Tsv.text(&plain(text))) {
        Block::Title(text) | Block::Text(text) => vec![vec![text]],
        Block::Lines(lines) | Block::Bullets(lines) | Block::Code(lines) => {
            lines.into_iter().map(|line| vec![line]).collect()
        }
        Block::Table(heading, rows) => heading.into_iter().chain(rows).collect(),
    }
}

/// A page in a markup whose tables, rows and cells each stand between two tags.
fn page(
    blocks: &[Block],
    [table, row, cell]: [[&str; 2]; 3],
    paragraph: impl Fn(&str) -> String,
) -> String {
    let within = |[open, close]: [&str; 2], inside: String| format!("{open}{inside}{close}");
    let cells = |cells: &Row| {
        within(
            row,
            cells
                .iter()
                .map(|text| within(cell, paragraph(text)))
                .collect(),
        )
    };
    let block = |block: &Block| match block {
        Block::Table(..) => within(table, rows(block).iter().map(cells).collect()),
        _ => rows(block).iter().map(|line| paragraph(&line[0])).collect(),
    };
    blocks
        .iter()
        .map(|one| block(one) + &paragraph(""))
        .collect()
}

fn word(blocks: &[Block]) -> String {
    let tags = [
        ["<w:tbl>", "</w:tbl>"],
        ["<w:tr>", "</w:tr>"],
        ["<w:tc>", "</w:tc>"],
    ];
    page(blocks, tags, |text| {
        format!(
            "<w:p><w:r><w:t xml:space='preserve'>{}</w:t></w:r></w:p>",
            escape(text)
        )
    })
}

fn flat_odt(blocks: &[Block]) -> String {
    let tags = [
        ["<table:table>", "</table:table>"],
        ["<table:table-row>", "</table:table-row>"],
        ["<table:table-cell>", "</table:table-cell>"],
    ];
    let body = page(blocks, tags, |text| {
        format!(
            "<text:p>{}</text:p>",
            escape(text).replace("   ", "<text:tab/>")
        )
    });
    let spaces = ["office", "table", "text"]
        .map(|name| format!("xmlns:{name}=\"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0\""));
    format!(
        "<?xml version=\"1.0\"?>\n<office:document {} office:mimetype=\"application/vnd.oasis.opendocument.text\">\
         <office:body><office:text>{body}</office:text></office:body></office:document>",
        spaces.join(" ")
    )
}

fn excel(blocks: &[Block]) -> String {
    let row = |(number, cells): (usize, Row)| {
        let cell = |(column, text): (char, &String)| match text.parse::<u32>() {
            Ok(value) => format!("<c r='{column}{number}'><v>{value}</v></c>"),
            _ => format!(
                "<c r='{column}{number}' t='inlineStr'><is><t>{}</t></is></c>",
                escape(text)
            ),
        };
        assert!(cells.len() <= 26);
        format!(
            "<row r='{number}'>{}</row>",
            String::from_iter(('A'..).zip(&cells).map(cell))
        )
    };
    let rows = blocks
        .iter()
        .flat_map(|block| [rows(block), vec![Row::new()]].concat());
    (1..).zip(rows).map(row).collect()
}

fn typst(blocks: &[Block]) -> String {
    let sign = |letter: char| {
        if "\\#[]*_$<>@~/`=-+".contains(letter) {
            format!("\\{letter}")
        } else {
            letter.into()
        }
    };
    let text = |text: &String| String::from_iter(text.chars().map(sign));
    let block = |block: &Block| {
        let rows = rows(block);
        let cells = rows.iter().flatten().map(text);
        match block {
            Block::Table(..) => format!(
                "#table(columns: {}, [{}])\n\n",
                rows[0].len(),
                Vec::from_iter(cells).join("], [")
            ),
            Block::Title(_) => format!("= {}\n\n", String::from_iter(cells)),
            _ => Vec::from_iter(cells).join(" \\\n") + "\n\n",
        }
    };
    blocks.iter().map(block).collect()
}

/// One page, as large as the text, in a font that only has Western letters.
fn pdf(text: &str) -> Option<Vec<u8>> {
    let mut lines = String::new();
    for line in text.replace('→', "->").lines() {
        let (bytes, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(line);
        if is_lossy {
            return None;
        }
        lines += &format!(
            "<{}> Tj T*\n",
            String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")))
        );
    }
    let width = 100 + 6 * text.lines().map(str::len).max()?;
    let height = 200 + 12 * text.lines().count();
    let stream = format!("BT /F 10 Tf 12 TL 50 {} Td\n{lines}ET", height - 100);
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>".to_owned(),
        format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>"
        ),
        format!(
            "<< /Length {} >>\nstream\n{stream}\nendstream",
            stream.len()
        ),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"
            .to_owned(),
    ];
    let (mut file, mut index) = (
        "%PDF-1.4\n".to_owned(),
        "xref\n0 6\n0000000000 65535 f \n".to_owned(),
    );
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    Some(
        format!(
            "{file}{index}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n",
            file.len()
        )
        .into(),
    )
}

fn printed(extension: &str) -> Vec<u8> {
    let room = folder(&[]);
    run_in(room.path(), &format!("bfs cheikh -o a.{extension}"), b"").ok();
    std::fs::read(room.path().join("a").with_extension(extension)).unwrap()
}

/// An office file, with `body` in place of what the element `tag` of its `part` held.
fn with_body(file: &[u8], part: &str, tag: &str, body: &str) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for index in 0..old.len() {
        let mut entry = old.by_index(index).unwrap();
        let name = String::from_utf8(entry.name_raw().to_vec()).unwrap();
        let mut xml = String::new();
        entry.read_to_string(&mut xml).unwrap();
        if name == part {
            let start = xml.find(&format!("<{tag}>")).unwrap() + tag.len() + 2;
            xml.replace_range(start..xml.find(&format!("</{tag}>")).unwrap(), body);
        }
        new.start_file(name, options).unwrap();
        new.write_all(xml.as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}
