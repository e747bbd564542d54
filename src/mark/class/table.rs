//! The rows of a teacher's table, however a spreadsheet saved it.

use crate::base::diagnostic::Diagnostic;
use crate::base::message::message;
use crate::base::{decode, name};
use crate::mark::page::{self, Content, Spot};

pub const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];

pub struct Record {
    pub line: usize,
    pub cells: Vec<String>,
}

/// One way to cut a file into cells. A workbook has no separator.
pub struct Reading {
    pub separator: Option<u8>,
    pub records: Vec<Record>,
}

/// The ways to read a file, of which its headings must pick one. None if it is no table at all.
pub fn readings(bytes: &[u8]) -> Option<Vec<Reading>> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Some(vec![Reading {
            separator: None,
            records: workbook(bytes)?,
        }]);
    }
    let text = decode::text(bytes);
    if text.contains('\0') || text.starts_with("%PDF") {
        return None;
    }
    let read = |separator| Reading {
        separator: Some(separator),
        records: records(&text, separator),
    };
    Some(SEPARATORS.map(read).into())
}

pub fn tidy(cell: &str) -> String {
    name::tidy(&cell.replace(
        |sign: char| name::is_hidden(sign) && !sign.is_whitespace(),
        "",
    ))
}

fn records(text: &str, separator: u8) -> Vec<Record> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let record = |record: csv::StringRecord| {
        // The reader places a record before the empty lines that lead up to it.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let ends = text.as_bytes()[byte.min(text.len())..]
            .iter()
            .take_while(|byte| b"\r\n".contains(byte));
        let skipped = ends.filter(|&&byte| byte == b'\n').count();
        Record {
            line: line + skipped,
            cells: record.iter().map(tidy).collect(),
        }
    };
    reader.into_records().flatten().map(record).collect()
}

fn workbook(bytes: &[u8]) -> Option<Vec<Record>> {
    let mut records = Vec::new();
    let mut worksheet = None;
    for block in page::open(bytes).ok()?.blocks {
        // Each worksheet opens with the name of its tab.
        if let Spot::Sheet { name, .. } = &block.at
            && worksheet.replace(name.clone()).as_ref() != Some(name)
            && matches!(&block.content, Content::Line(line) if tidy(line) == tidy(name))
        {
            continue;
        }
        let first = match block.at {
            Spot::Sheet { row, .. } | Spot::Paragraph(row) => row,
            _ => 1,
        };
        match block.content {
            Content::Grid(rows) | Content::Guess(rows, _) => {
                for (line, row) in (first..).zip(rows) {
                    records.push(Record {
                        line,
                        cells: row.iter().map(|cell| tidy(cell.text())).collect(),
                    });
                }
            }
            Content::Line(text) => records.push(Record {
                line: first,
                cells: text.split('\t').map(tidy).collect(),
            }),
            Content::Picture | Content::Drawing | Content::Unseen(_) => {}
        }
    }
    Some(records)
}

/// A heading without its case, accents, plurals and scale: `Notes (/20)` is `note`.
pub fn heading(cell: &str) -> String {
    let folded = name::fold(cell);
    let words = folded
        .split(|sign: char| !sign.is_alphabetic())
        .map(|word| word.trim_end_matches('s'));
    let words = words
        .filter(|word| !word.is_empty())
        .take_while(|word| !["sur", "out"].contains(word));
    words.collect::<Vec<_>>().join(" ")
}

/// The column of the first of `names`, which are set apart by commas, that is among `headings`.
pub fn column(headings: &[String], names: &str) -> Option<usize> {
    names
        .split(", ")
        .find_map(|name| headings.iter().position(|heading| heading == name))
}

/// Says first where in `file` the fault is.
pub fn at_line(fault: Diagnostic, file: &str, line: usize) -> Diagnostic {
    fault.about(message!(
        "{file}, line {line}",
        "{file}, ligne {line}",
        file,
        line
    ))
}
