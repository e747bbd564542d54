//! The fields of one record of a CSV or TSV file.
//!
//! A CSV library would take a ditto mark for an opening quote,
//! and would split `(M, 3)` when typed by hand.

use super::MOST_SPLITS;

/// The most lines in one quoted cell.
const TALLEST_CELL: usize = 200;

pub struct CsvRecord {
    pub fields: Vec<String>,
    /// How many lines it takes.
    pub lines: usize,
    /// How many of its separators a space follows, as in a sentence.
    pub spaced: usize,
}

impl CsvRecord {
    /// The record that starts `lines`.
    pub fn read(lines: &[&str], separator: char) -> Self {
        let mut record = Self {
            fields: Vec::new(),
            lines: 1,
            spaced: 0,
        };
        let mut rest = lines[0];
        let mut nests = separator != '\t' && is_balanced(rest);
        loop {
            let is_last = record.fields.len() >= MOST_SPLITS;
            if !is_last && let Some(quoted) = quoted(rest, &lines[record.lines..], separator) {
                record.fields.push(quoted.text);
                record.lines += quoted.more_lines;
                rest = quoted.rest;
                nests = false;
            } else {
                let end = if is_last {
                    None
                } else if nests {
                    outside_brackets(rest, separator)
                } else {
                    rest.find(separator)
                };
                let (field, after) = rest.split_at(end.unwrap_or(rest.len()));
                record.fields.push(field.trim().to_owned());
                rest = after;
            }
            let Some(after) = rest.strip_prefix(separator) else {
                return record;
            };
            record.spaced += usize::from(after.starts_with(' '));
            rest = after;
        }
    }

    pub fn filled(&self) -> Vec<&str> {
        self.fields
            .iter()
            .map(String::as_str)
            .filter(|field| !field.is_empty())
            .collect()
    }

    /// Whether it was typed with a space after most separators. No program writes so.
    pub fn is_spaced(&self) -> bool {
        2 * self.spaced >= self.fields.len()
    }
}

fn is_balanced(line: &str) -> bool {
    // The bracket of `1)` closes nothing.
    let line = line
        .trim_start_matches(char::is_numeric)
        .trim_start_matches(')');
    line.matches(['(', '[', '{', '⟨']).count() == line.matches([')', ']', '}', '⟩']).count()
}

fn outside_brackets(text: &str, separator: char) -> Option<usize> {
    let mut depth = 0usize;
    for (at, sign) in text.char_indices() {
        match sign {
            '(' | '[' | '{' | '⟨' => depth += 1,
            ')' | ']' | '}' | '⟩' => depth = depth.saturating_sub(1),
            _ if sign == separator && depth == 0 => return Some(at),
            _ => {}
        }
    }
    None
}

struct Quoted<'a> {
    text: String,
    more_lines: usize,
    rest: &'a str,
}

/// The field that starts `line`, if quotes enclose all of it.
fn quoted<'a>(line: &'a str, below: &[&'a str], separator: char) -> Option<Quoted<'a>> {
    let ends_field = |rest: &str| rest.is_empty() || rest.starts_with(separator);
    let mut rest = line.trim_start_matches(' ').strip_prefix('"')?;
    let is_ditto = ends_field(rest.trim_start_matches(' '));
    if is_ditto {
        return None;
    }
    let mut text = String::new();
    let mut more_lines = 0;
    loop {
        if let Some((before, after)) = rest.split_once('"') {
            text += before;
            let Some(after) = after.strip_prefix('"') else {
                let rest = after.trim_start_matches(' ');
                return ends_field(rest).then_some(Quoted {
                    text,
                    more_lines,
                    rest,
                });
            };
            text.push('"');
            rest = after;
        } else if more_lines < TALLEST_CELL {
            text += rest;
            text.push('\n');
            rest = below.get(more_lines)?;
            more_lines += 1;
        } else {
            return None;
        }
    }
}
