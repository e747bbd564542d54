//! Sharing a page's width among columns, and breaking cells into lines.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::document::{Table, Text, TextRole, TextSpan};

pub fn width(text: &Text) -> usize {
    text.spans().iter().map(|span| span.text.width()).sum()
}

/// The pieces between which a line may break: after a space, or after a path's dash.
pub fn words(text: &Text) -> Vec<Text> {
    let mut words = Vec::new();
    let mut word = Text::default();
    for span in text.spans() {
        for piece in span.text.split_inclusive([' ', '–']) {
            word.push(span.role, piece);
            if piece.ends_with([' ', '–']) && span.role != TextRole::Math {
                words.push(std::mem::take(&mut word));
            }
        }
    }
    words.extend(Some(word).filter(|word| !word.is_empty()));
    words
}

/// A space at the end of a line takes no room.
fn visible_width(word: &Text) -> usize {
    let last = word.spans().last();
    width(word) - usize::from(last.is_some_and(|span| span.text.ends_with(' ')))
}

/// Lines of at most `room`, except for a word that is wider by itself.
pub fn wrap(text: &Text, room: usize) -> Vec<Text> {
    let mut lines = Vec::new();
    let (mut line, mut used) = (Text::default(), 0);
    for word in words(text) {
        if used > 0 && used + visible_width(&word) > room {
            lines.push(std::mem::take(&mut line));
            used = 0;
        }
        used += width(&word);
        line += word;
    }
    lines.push(line);
    lines
}

/// A column's needs, in characters.
struct Needs {
    /// Its widest word.
    least: usize,
    /// Its widest cell below the heading.
    body: usize,
    most: usize,
}

fn needs(table: &Table, column: usize, measure: &impl Fn(&Text) -> usize) -> Needs {
    /// What a cell that is left for the student should have room for.
    const HANDWRITING: usize = 12;
    let heading = &table.header[column].clone().marked(TextRole::New);
    let cells = || table.rows.iter().map(|row| &row[column]);
    let widest_word = |cell| {
        words(cell)
            .iter()
            .map(|word| measure(word) + visible_width(word) - width(word))
            .max()
            .unwrap_or(0)
    };
    let least = cells()
        .chain([heading])
        .map(widest_word)
        .max()
        .unwrap_or(0)
        .max(1);
    let to_fill = if cells().any(Text::is_empty) && table.is_form {
        HANDWRITING.max(measure(heading)) + HANDWRITING * column / 2
    } else {
        0
    };
    let body = cells()
        .map(measure)
        .max()
        .unwrap_or(0)
        .max(least)
        .max(to_fill);
    Needs {
        least,
        body,
        most: body.max(measure(heading)),
    }
}

/// Widths that add up to at most `room`, unless that would split a word.
pub fn columns(table: &Table, room: usize, measure: impl Fn(&Text) -> usize) -> Vec<usize> {
    let needs: Vec<_> = (0..table.header.len())
        .map(|column| needs(table, column, &measure))
        .collect();
    let mut widths: Vec<_> = needs.iter().map(|needs| needs.least).collect();
    let mut spare = room.saturating_sub(widths.iter().sum());
    // Cells get their width before headings do. Each character goes to the column that breaks into
    // the most lines for its width, which makes short columns whole and keeps rows low.
    for wanted in [|needs: &Needs| needs.body, |needs: &Needs| needs.most] {
        while spare > 0 {
            let pressure = |column: usize| {
                wanted(&needs[column]) * 1024
                    / (widths[column] * widths[column]).min(wanted(&needs[column]).pow(2))
            };
            let short = (0..widths.len()).filter(|&column| widths[column] < wanted(&needs[column]));
            let Some(column) = short.max_by_key(|&column| pressure(column)) else {
                break;
            };
            widths[column] += 1;
            spare -= 1;
        }
    }
    widths
}

/// The table as A4 paper takes it.
pub struct PageFit {
    /// Each column's share of the line.
    pub shares: Vec<f64>,
    pub widths: Vec<usize>,
    /// Each column's widest word.
    pub least: Vec<usize>,
    /// Its words are too many for the line, unless they are set smaller.
    pub is_tight: bool,
}

impl PageFit {
    /// A word is cut up if it is longer than this, so that it cannot run off the page.
    pub const LONGEST_WORD: usize = 24;

    /// The lines of each cell of a row.
    pub fn wrap(&self, row: &[Text]) -> Vec<Vec<Text>> {
        let cells = row.iter().zip(&self.widths);
        cells.map(|(cell, &width)| wrap(cell, width)).collect()
    }

    /// In a line of 17 cm, at 9 points.
    pub fn new(table: &Table) -> Self {
        // In characters: the line, and a cell's margins.
        let (room, margins): (usize, usize) = (100, 2);
        let measure = |text: &Text| {
            let full = text
                .spans()
                .iter()
                .map(printed_width)
                .sum::<usize>()
                .div_ceil(100);
            if width(text) > Self::LONGEST_WORD && words(text).len() == 1 {
                full.min(Self::LONGEST_WORD)
            } else {
                full
            }
        };
        let padding = margins * table.header.len();
        let widths = columns(table, room.saturating_sub(padding), measure);
        let used = widths.iter().sum::<usize>() + padding;
        let line = if table.is_form { used } else { used.max(room) };
        let shares = widths
            .iter()
            .map(|width| (width + margins) as f64 / line as f64)
            .collect();
        Self {
            least: (0..widths.len())
                .map(|column| needs(table, column, &measure).least)
                .collect(),
            shares,
            widths,
            is_tight: used > room,
        }
    }
}

/// The lines of a row's tallest cell.
pub fn tallest(cells: &[Vec<Text>]) -> usize {
    cells.iter().map(Vec::len).max().unwrap_or(1)
}

/// The characters of `text`, each with whether a long word should be allowed to break before it.
pub fn with_breaks(text: &str) -> impl Iterator<Item = (char, bool)> {
    text.split_inclusive([' ', '–']).flat_map(|word| {
        let too_long = word.chars().count() > PageFit::LONGEST_WORD;
        // A number cut in two would read as two. One too long for any column has no choice.
        let is_in_number = |letter: char| letter.is_ascii_digit() || ",.".contains(letter);
        let is_one_number = word.trim_end().chars().all(is_in_number);
        let before = std::iter::once(' ').chain(word.chars());
        word.chars()
            .zip(before)
            .enumerate()
            .map(move |(index, (letter, before))| {
                let cuts_number = is_in_number(before) && is_in_number(letter) && !is_one_number;
                (
                    letter,
                    too_long && index > 0 && index % 4 == 0 && !cuts_number,
                )
            })
    })
}

/// Roughly how wide a piece is in print, in hundredths of a character.
fn printed_width(span: &TextSpan) -> usize {
    let of = |letter: char| match letter {
        '=' | '+' if span.role == TextRole::Math => 250,
        'i' | 'j' | 'l' | 'f' | 't' | ' ' | '\u{a0}' | ',' | '.' | '-' | '(' | ')' => 72,
        'M' | 'W' | 'm' | 'w' => 180,
        '∞' | '→' => 220,
        _ if letter.is_uppercase() => 150,
        _ => 100 * letter.width().unwrap_or(1),
    };
    span.text.chars().map(of).sum::<usize>() * if span.role == TextRole::New { 115 } else { 100 }
        / 100
}
