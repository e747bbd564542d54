//! The rows of a teacher's table, however a spreadsheet saved it.

use crate::base::csv::quoted;
use crate::base::diagnostic::{Diagnostic, diagnostics, listing};
use crate::base::message::message;
use crate::base::{decode, name};
use crate::files::{self, Content, Location};

pub const SEPARATORS: [u8; 4] = [b';', b'\t', b',', b'|'];

pub struct TableRow {
    pub line: usize,
    pub cells: Vec<String>,
    /// A quote that is not closed has drawn the next lines into it.
    pub has_open_quote: bool,
}

/// One way to cut a file into cells. A workbook has no separator.
pub struct Split {
    pub separator: Option<u8>,
    pub records: Vec<TableRow>,
    /// The tabs of a workbook that were not read.
    pub hidden_tabs: Vec<String>,
}

diagnostics! {
    open_quote() {
        "a quote is opened here and never closed", "un guillemet est ouvert ici sans être refermé"
        => "close it, or remove it", "fermez-le, ou retirez-le"
    }
    hidden_tabs(names) {
        "these hidden tabs were not read: {names}", "ces onglets masqués n’ont pas été lus : {names}"
        => "show those that count", "affichez ceux qui comptent"
    }
}

impl Split {
    /// The line of the first quote that is not closed.
    pub fn open_quote(&self) -> Option<usize> {
        let record = self.records.iter().find(|record| record.has_open_quote);
        record.map(|record| record.line)
    }

    pub fn note(&self) -> Option<Diagnostic> {
        listing(self.hidden_tabs.clone(), hidden_tabs).map(Diagnostic::note)
    }
}

impl TableRow {
    /// Empty if there is no such column.
    pub fn cell(&self, column: Option<usize>) -> &str {
        column
            .and_then(|at| self.cells.get(at))
            .map_or("", String::as_str)
    }

    /// Its cells as headings. `Student 1` is none.
    pub fn headings(&self) -> Vec<String> {
        let plain = |cell: &String| (!cell.contains(char::is_numeric)).then(|| heading(cell));
        Vec::from_iter(
            self.cells
                .iter()
                .map(|cell| plain(cell).unwrap_or_default()),
        )
    }
    fn new(line: usize, cells: Vec<String>) -> Self {
        Self {
            line,
            cells,
            has_open_quote: false,
        }
    }
}

/// The ways to read a file, of which its headings must pick one. None if it is no table at all.
pub fn readings(bytes: &[u8]) -> Option<Vec<Split>> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Some(vec![workbook(bytes)?]);
    }
    let text = decode::text(bytes);
    if text.contains('\0') || text.starts_with("%PDF") {
        return None;
    }
    let read = |separator| Split {
        separator: Some(separator),
        records: records(&text, separator),
        hidden_tabs: Vec::new(),
    };
    Some(SEPARATORS.map(read).into())
}

pub fn tidy(cell: &str) -> String {
    name::tidy(&cell.replace(
        |sign: char| name::is_hidden(sign) && !sign.is_whitespace(),
        "",
    ))
}

fn records(text: &str, separator: u8) -> Vec<TableRow> {
    let all: Vec<_> = crate::base::csv::records(text, separator).collect();
    let start = |record: &csv::StringRecord| record.position().map_or(0, |at| at.byte() as usize);
    let record = |(index, record): (usize, &csv::StringRecord)| {
        let typed = text
            .get(start(record)..all.get(index + 1).map_or(text.len(), start))
            .unwrap_or_default();
        // The reader places a record before the empty lines that lead up to it.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let ends = text.as_bytes()[byte.min(text.len())..]
            .iter()
            .take_while(|byte| b"\r\n".contains(byte));
        let skipped = ends.filter(|&&byte| byte == b'\n').count();
        TableRow {
            line: line + skipped,
            cells: record.iter().map(tidy).collect(),
            // A cell of several lines stands whole between quotes, with its own doubled.
            has_open_quote: record
                .iter()
                .any(|cell| cell.contains('\n') && !typed.contains(&quoted(cell))),
        }
    };
    all.iter().enumerate().map(record).collect()
}

fn workbook(bytes: &[u8]) -> Option<Split> {
    let (mut records, mut hidden_tabs) = (Vec::new(), Vec::new());
    let mut worksheet = None;
    for block in files::open_as_typed(bytes).ok()?.blocks {
        // Each worksheet opens with the name of its tab.
        if let Location::Sheet { name, .. } = &block.at
            && worksheet.replace(name.clone()).as_ref() != Some(name)
        {
            match &block.content {
                Content::Line(line) if tidy(line) == tidy(name) => continue,
                Content::Unseen(_) => hidden_tabs.push(name.clone()),
                _ => {}
            }
        }
        let first = match block.at {
            Location::Sheet { row, .. } | Location::Paragraph(row) => row,
            _ => 1,
        };
        match block.content {
            Content::Grid(rows) | Content::Guess(rows, _) => {
                for (line, row) in (first..).zip(rows) {
                    let cells = row.iter().map(|cell| tidy(cell.text()));
                    records.push(TableRow::new(line, cells.collect()));
                }
            }
            Content::Line(text) => {
                records.push(TableRow::new(first, text.split('\t').map(tidy).collect()))
            }
            Content::Data(_) | Content::Picture | Content::Drawing | Content::Unseen(_) => {}
        }
    }
    Some(Split {
        separator: None,
        records,
        hidden_tabs,
    })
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

/// A spreadsheet may give a whole number decimals.
pub fn without_decimals(cell: &str) -> &str {
    let whole = cell.strip_suffix(".0").or(cell.strip_suffix(",0"));
    whole.unwrap_or(cell)
}

/// Starts the message with the file and the line of the error.
pub fn at_line(error: Diagnostic, file: &str, line: usize) -> Diagnostic {
    error.about(message!(
        "{file}, line {line}",
        "{file}, ligne {line}",
        file,
        line
    ))
}
