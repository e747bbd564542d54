//! Tables in plain text: drawn with boxes, or split by bars, tabs, semicolons, commas or spaces.

use super::{Block, Cell, Content, MAX_COLUMNS, Page, STRIKE_OFF, STRIKE_ON, Spot};
use crate::mark::read::{heading, script};

/// Stands for a bar that ends no cell.
const BAR: &str = "\u{e002}";

/// Tries each way of splitting, and keeps the one that yields the most table.
pub fn page(text: &str) -> Page {
    let text = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n')).map_or(text, |(_, rest)| rest);
    let split = |separator| match separator {
        '│' => boxed(text),
        '|' => barred(text),
        ' ' => aligned(text),
        '\t' => without_padding(delimited(text, b'\t')),
        _ => delimited(text, separator as u8),
    };
    let mut best = (0, text.lines().map(|line| Piece::Line(unmarked(line))).collect());
    for separator in ['│', '|', '\t', ';', ',', ' '].into_iter().filter(|&separator| text.contains(separator)) {
        let pieces = split(separator);
        let size = script::amount_of_table(&pieces);
        if size > best.0 {
            best = (size, pieces);
        }
        // Bars are drawn for no other reason, and the spaces around them would split too.
        if size > 0 && matches!(separator, '│' | '|') {
            break;
        }
    }
    let mut page = from_pieces(best.1);
    page.blocks.extend(text.contains("![").then_some(Block { at: Spot::Line(1), content: Content::Picture }));
    page
}

/// A table may also have been typed as lines, with tabs or bars.
pub fn with_typed_tables(other: Page) -> Page {
    let lines = other
        .blocks
        .iter()
        .map(|block| if let Content::Line(line) = &block.content { Some(line.as_str()) } else { None });
    lines.collect::<Option<Vec<_>>>().map(|lines| page(&lines.join("\n"))).unwrap_or(other)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Line(String),
    Row(Vec<String>),
}

pub fn from_pieces(pieces: Vec<Piece>) -> Page {
    let mut blocks: Vec<Block> = Vec::new();
    for (index, piece) in pieces.into_iter().enumerate() {
        let at = Spot::Line(index + 1);
        match (piece, blocks.last_mut()) {
            (Piece::Line(line), _) => blocks.push(Block { at, content: Content::Line(line) }),
            (Piece::Row(row), Some(Block { content: Content::Grid(rows), .. })) => {
                rows.push(row.into_iter().map(Cell::Text).collect())
            }
            (Piece::Row(row), _) => {
                blocks.push(Block { at, content: Content::Grid(vec![row.into_iter().map(Cell::Text).collect()]) })
            }
        }
    }
    Page { blocks }
}

fn row<'a>(cells: impl Iterator<Item = &'a str>, clean: impl Fn(&str) -> String) -> Vec<String> {
    cells.take(MAX_COLUMNS).map(|cell| clean(cell.trim())).collect()
}

fn is_rule(line: &str) -> bool {
    line.contains(['-', '=', '─', '═'])
        && line.chars().count() > 4
        && line.chars().all(|sign| "-=+|: \t".contains(sign) || ('─'..='╿').contains(&sign))
}

/// Our own text. A long cell or sentence goes on over several lines.
fn boxed(text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let (mut in_header, mut after_rule) = (false, true);
    for line in text.lines() {
        if is_rule(line) {
            (in_header, after_rule) = (line.contains('┌'), true);
            continue;
        }
        let cells =
            line.trim().strip_prefix('│').map(|inner| row(inner.trim_end_matches('│').split('│'), str::to_owned));
        match (cells, pieces.last_mut()) {
            (Some(cells), Some(Piece::Row(last))) if !after_rule && (in_header || cells[0].is_empty()) => {
                last.iter_mut().zip(cells).for_each(|(cell, more)| *cell += &format!(" {more}"));
            }
            (Some(cells), _) => pieces.push(Piece::Row(cells)),
            (None, Some(Piece::Line(last))) if line.starts_with("  ") => *last += line,
            (None, _) => pieces.push(Piece::Line(line.to_owned())),
        }
        after_rule = false;
    }
    pieces
}

/// Markdown, and what people type in its likeness.
fn barred(text: &str) -> Vec<Piece> {
    let piece = |line: &str| {
        let line = with_absolute_values(&line.trim().replace("\\|", BAR));
        let clean = |cell: &str| unmarked(cell).replace(BAR, "|");
        let inner = line.strip_prefix('|').map_or(line.as_str(), |inner| inner.strip_suffix('|').unwrap_or(inner));
        if line.contains('|') { Piece::Row(row(inner.split('|'), clean)) } else { Piece::Line(clean(&line)) }
    };
    text.lines().filter(|line| !is_rule(line)).map(piece).collect()
}

/// In a line whose cells are set apart by ` | `, the bars of `|9-7|` hug their text.
fn with_absolute_values(line: &str) -> String {
    let parts: Vec<_> = line.split('|').collect();
    let is_absolute = |index: usize| {
        let hugs = parts.get(index).is_some_and(|part| part.trim() == *part && part.contains(['-', '−', 'Δ']));
        hugs && index > 0 && index + 1 < parts.len() && parts[index - 1].ends_with([' ', '$', '\t', ';', ',', '"'])
    };
    let bar = |index: usize| match index {
        0 => "",
        _ if is_absolute(index) || is_absolute(index - 1) => BAR,
        _ => "|",
    };
    parts.iter().enumerate().flat_map(|(index, part)| [bar(index), part]).collect()
}

/// The text without Markdown's emphasis and escapes, but with what it strikes out.
fn unmarked(text: &str) -> String {
    let mut out = String::new();
    let (mut rest, mut struck) = (text, false);
    while let Some(letter) = rest.chars().next() {
        let starts = |marks: &[&'static str]| marks.iter().copied().find(|mark| rest.starts_with(mark));
        let mut length = letter.len_utf8();
        if !"\\*~<`&$".contains(letter) {
            out.push(letter);
        } else if let Some(mark) = starts(&["~~", "<s>", "</s>", "<del>", "</del>"]) {
            struck = !struck;
            out.push(if struck { STRIKE_ON } else { STRIKE_OFF });
            length = mark.len();
        } else if let Some(mark) = starts(&["<br>", "<br/>", "<br />", "&nbsp;", "\\to", "\\rightarrow", "\\emptyset"])
        {
            out.push_str(if mark == "\\emptyset" { "∅" } else { " " });
            length = mark.len();
        } else if let Some(mark) = starts(&["**", "<b>", "</b>", "`", "$"]) {
            length = mark.len();
        } else if let Some(escaped) =
            rest[1..].chars().next().filter(|next| letter == '\\' && next.is_ascii_punctuation())
        {
            out.push(escaped);
            length = 2;
        } else {
            out.push(letter);
        }
        rest = &rest[length..];
    }
    out
}

fn delimited(text: &str, delimiter: u8) -> Vec<Piece> {
    // A lone quote is a ditto mark, not the start of a field.
    let quoting = !text.split([delimiter as char, '\n']).any(|field| field.trim() == "\"") || delimiter == b',';
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .quoting(quoting)
        .from_reader(text.as_bytes());
    let clean = |cell: &str| if cell.contains("~~") { unmarked(cell) } else { cell.to_owned() };
    reader.records().flatten().map(|record| Piece::Row(row(record.iter(), clean))).collect()
}

/// People line columns up with as many tabs as it takes.
fn without_padding(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let mut width = usize::MAX;
    for piece in &mut pieces {
        let Piece::Row(cells) = piece else { continue };
        let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).cloned().collect();
        let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if heading::columns(&filled).is_some() {
            width = if cells[0].is_empty() { usize::MAX } else { filled.len() };
        }
        let is_headless = width == usize::MAX
            && cells.get(1).is_some_and(String::is_empty)
            && cells.get(3).is_some_and(String::is_empty);
        if used > width || is_headless {
            *cells = filled;
        }
    }
    pieces
}

/// Columns set apart by two spaces or more, under their headings.
fn aligned(text: &str) -> Vec<Piece> {
    let mut starts: Vec<usize> = Vec::new();
    let mut pieces = Vec::new();
    for line in text.lines().filter(|line| !is_rule(line)) {
        let runs = runs(&line.replace('\t', "  "));
        let cells = row(runs.iter().map(|(_, run)| run.as_str()), unmarked);
        let is_header = heading::columns(&cells).is_some();
        if is_header {
            starts = runs.iter().map(|&(start, _)| start).collect();
        }
        let continues =
            runs.first().is_some_and(|&(start, _)| starts.get(1).is_some_and(|&second| start + 1 >= second));
        pieces.push(if is_header || (cells.len() > 1 && (starts.is_empty() || cells.len() == starts.len())) {
            Piece::Row(cells)
        } else if cells.len() > 1 || continues {
            Piece::Row(by_position(&runs, &starts))
        } else {
            Piece::Line(cells.concat())
        });
    }
    pieces
}

/// The stretches of text between wide gaps, each with the column where it starts.
fn runs(line: &str) -> Vec<(usize, String)> {
    let mut column = 0;
    let mut runs = Vec::new();
    for run in line.split("  ").take(10_000) {
        let trimmed = run.trim_start();
        if !trimmed.is_empty() && runs.len() < MAX_COLUMNS {
            runs.push((column + run.len() - trimmed.len(), trimmed.to_owned()));
        }
        column += run.chars().count() + 2;
    }
    runs
}

/// For a row with an empty cell, a wide gap within a cell, or a cell that touches the next.
fn by_position(runs: &[(usize, String)], starts: &[usize]) -> Vec<String> {
    let mut cells = vec![String::new(); starts.len()];
    for (start, run) in runs {
        let mut column = starts.iter().rposition(|&heading| heading <= start + 2).unwrap_or(0);
        let mut at = *start;
        for word in run.split_inclusive(' ') {
            column += usize::from(starts.get(column + 1) == Some(&at) && runs.len() < starts.len());
            cells[column] += word;
            at += word.chars().count();
        }
        cells[column].push(' ');
    }
    row(cells.iter().map(String::as_str), unmarked)
}
