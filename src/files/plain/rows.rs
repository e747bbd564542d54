//! What tables of every style share: how far their rows go on, and what is no row.

use crate::base::name::words;

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashSet;

/// How many rows are looked at to tell whether a table starts.
pub const SAMPLE: usize = 8;
/// More blank lines than this end any table.
const MOST_BLANKS: usize = 4;
/// How many lines away the header of another step's table is looked for.
const NEARBY: usize = 40;

/// The lines of each row of the table that starts `lines`, for `most` rows at most.
///
/// `length` tells how many of the lines that it is given make the next row, if they start with one.
pub fn gather(
    lines: &[&str],
    most: usize,
    length: impl Fn(&[&str]) -> Option<usize>,
) -> Vec<Range<usize>> {
    let mut rows: Vec<Range<usize>> = Vec::new();
    // The blank lines between rows, as long as they are the same between all.
    let mut spacing = None;
    let mut end = 0;
    while rows.len() < most {
        let blanks = lines[end..]
            .iter()
            .take(MOST_BLANKS)
            .take_while(|line| is_blank(line))
            .count();
        let start = end + blanks;
        if start == lines.len() || is_blank(lines[start]) {
            break;
        }
        let is_gap = is_dots(lines[start]) && !rows.is_empty();
        let Some(length) = is_gap.then_some(1).or_else(|| length(&lines[start..])) else {
            break;
        };
        if let Some(last) = rows.last() {
            let usual = *spacing.get_or_insert(blanks);
            let starts_again = lines[start] == lines[0] && rows.len() > 1 && !is_rule(lines[0]);
            if blanks > 0
                && (starts_again || (blanks > usual && !follows(lines[last.start], lines[start])))
            {
                break;
            }
            spacing = Some(usual.min(blanks));
        }
        end = start + length;
        rows.push(start..end);
    }
    rows
}

/// The small table of one step may have a single row.
/// Its header comes back in those of the other steps.
pub fn comes_back(above: &[&str], lines: &[&str]) -> bool {
    let mut near = above
        .iter()
        .rev()
        .take(NEARBY)
        .chain(lines[1..].iter().take(NEARBY));
    near.any(|line| line.split_whitespace().eq(lines[0].split_whitespace()))
}

/// A line of tabs is an empty row.
fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|sign| sign.is_whitespace() && sign != '\t')
}

/// Dots stand for rows that are left out.
pub fn is_dots(line: &str) -> bool {
    matches!(line.trim(), "..." | "…" | "⋮" | "[...]" | "(...)")
}

/// Whether a row goes on with the table after a blank line: by its number,
/// or else by saying much the same.
fn follows(last: &str, next: &str) -> bool {
    match (number(last), number(next)) {
        (Some(last), Some(next)) => next > last,
        (None, None) => {
            let known: FxHashSet<&str> = words(last).collect();
            let shared = words(next).filter(|word| known.contains(word)).count();
            shared > 0 && 2 * shared >= words(next).count()
        }
        _ => false,
    }
}

/// The number that a row starts with.
pub fn number(line: &str) -> Option<u64> {
    words(line).next()?.parse().ok()
}

/// A line drawn across a table or a page.
pub fn is_rule(line: &str) -> bool {
    let is_drawn = |sign: char| "-=+|:_~ \t—".contains(sign) || ('─'..='╿').contains(&sign);
    line.chars().all(is_drawn)
        && (line.contains(['─', '═', '━', '╌', '┄']) || has_long_stroke(line))
}

fn has_long_stroke(line: &str) -> bool {
    ["--", "==", "——", ":-", "-:", "+-+"]
        .iter()
        .any(|stroke| line.contains(stroke))
}

/// How many labels two rows both bear, as in `open = [M]; closed = [P]`. Such rows are sentences.
pub fn shared_labels(first: &[impl AsRef<str>], second: &[impl AsRef<str>]) -> usize {
    let known: FxHashSet<&str> = first
        .iter()
        .filter_map(|cell| label(cell.as_ref()))
        .collect();
    second
        .iter()
        .filter_map(|cell| label(cell.as_ref()))
        .filter(|label| known.contains(label))
        .count()
}

fn label(cell: &str) -> Option<&str> {
    let (label, _) = cell.split_once([':', '='])?;
    let label = label.trim_matches(|sign: char| {
        sign.is_numeric() || sign.is_whitespace() || "*-".contains(sign)
    });
    let is_words = label
        .chars()
        .all(|sign| sign.is_alphabetic() || " _'’".contains(sign));
    (is_words && label.chars().count() > 1).then_some(label)
}

/// Cells that are only labels and their values, or a bullet and its item.
pub fn is_statement(cells: &[&str]) -> bool {
    let is_label = |cell: &&str| cell.trim().trim_end_matches('*').ends_with([':', '=']);
    let is_labelled = |cell: &&str| cell.contains(": ") && label(cell).is_some();
    if cells.len().is_multiple_of(2) && cells.iter().step_by(2).all(is_label)
        || cells.iter().all(is_labelled)
    {
        return true;
    }
    let [first, second] = cells else { return false };
    let is_bullet = matches!(*first, "•" | "◦" | "#" | "##" | "###")
        && !second.chars().all(char::is_alphabetic);
    let is_numbered = first
        .strip_suffix(['.', ')'])
        .is_some_and(|number| number.parse::<u32>().is_ok());
    is_bullet || is_numbered || second.starts_with([':', '='])
}

/// Whether `line` only holds the ends of cells that were too long for `row`.
pub fn is_overflow(row: &[String], line: &[String]) -> bool {
    let Some(first) = line.iter().position(|cell| !cell.trim().is_empty()) else {
        return false;
    };
    let above = row.get(first).map_or("", |cell| cell.trim_end());
    let is_cut = above.ends_with([',', ';']);
    // In a table of distances, the cells of the fixed vertices are left empty.
    let is_distance = |cell: &str| {
        cell.trim()
            .starts_with(|sign: char| sign.is_numeric() || "∞+".contains(sign))
            || cell.trim() == "inf"
    };
    !(above.is_empty() || is_distance(above) && is_distance(&line[first]) && !is_cut)
        && (first > 1 || (first == 1 && is_cut))
}

pub fn append_row(row: &mut Vec<String>, line: &[String]) {
    row.resize(row.len().max(line.len()), String::new());
    for (cell, more) in row.iter_mut().zip(line) {
        append(cell, more.trim());
    }
}

/// Adds the next line of a wrapped text.
pub fn append(text: &mut String, more: &str) {
    text.truncate(text.trim_end().len());
    let is_hyphenated = text
        .strip_suffix(['-', '–'])
        .is_some_and(|word| word.ends_with(char::is_alphanumeric));
    if !is_hyphenated && !more.is_empty() {
        text.push(' ');
    }
    *text += more;
}

/// A list in brackets that ends a line with a comma goes on in the next.
/// Each line comes with the index of its start.
pub(super) fn with_whole_lists<'a>(lines: &[&'a str]) -> (Vec<Cow<'a, str>>, Vec<usize>) {
    let (mut joined, mut origins) = (Vec::<Cow<str>>::new(), Vec::new());
    let mut depth = 0;
    for (index, &line) in lines.iter().enumerate() {
        let is_one_cell = !line.trim().is_empty()
            && !line.trim().contains(['|', '\t'])
            && !line.trim().contains("  ");
        match joined.last_mut() {
            Some(above) if depth > 0 && is_one_cell && above.trim_end().ends_with(',') => {
                *above.to_mut() += " ";
                *above.to_mut() += line.trim();
            }
            _ => {
                depth = 0;
                joined.push(line.into());
                origins.push(index);
            }
        }
        depth += line.matches('[').count() as isize - line.matches(']').count() as isize;
    }
    (joined, origins)
}
