//! Which column a stretch of text belongs to, from where it stands in its line.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::super::{STRIKE_OFF, STRIKE_ON};
use super::rows::SAMPLE;

/// In characters, how far to the left of its column a cell may start, as typing slips.
const EARLY_START: usize = 2;

/// Text with no wide gap in it, and the places on the screen where it starts and ends.
#[derive(Clone, Copy)]
pub struct TextStretch<'a> {
    pub start: usize,
    pub end: usize,
    pub text: &'a str,
}

impl<'a> TextStretch<'a> {
    pub fn new(start: usize, text: &'a str) -> Self {
        let unseen = text.matches([STRIKE_ON, STRIKE_OFF]).count();
        Self {
            start,
            end: start + text.width().saturating_sub(unseen),
            text,
        }
    }

    /// Cuts it at each space for which `is_cut(the word before, the word after)` holds.
    fn cut(self, mut is_cut: impl FnMut(TextStretch, TextStretch) -> bool) -> Vec<Self> {
        let mut parts = Vec::new();
        let (mut start, mut from) = (self.start, 0);
        let (mut column, mut at) = (self.start, 0);
        let mut before = None;
        for text in self.text.split(' ') {
            let word = TextStretch::new(column, text);
            if !text.is_empty()
                && before
                    .replace(word)
                    .is_some_and(|before| is_cut(before, word))
            {
                parts.push(TextStretch::new(start, self.text[from..at].trim_end()));
                (start, from) = (column, at);
            }
            (column, at) = (word.end + 1, at + text.len() + 1);
        }
        parts.push(TextStretch::new(start, &self.text[from..]));
        parts
    }
}

fn starts_at(row: &[TextStretch], place: usize) -> bool {
    row.binary_search_by_key(&place, |run| run.start).is_ok()
}

fn ends_at(row: &[TextStretch], place: usize) -> bool {
    row.binary_search_by_key(&place, |run| run.end).is_ok()
}

pub fn shares_an_edge(run: &TextStretch, row: &[TextStretch]) -> bool {
    starts_at(row, run.start) || ends_at(row, run.end)
}

/// Cuts the rows' numbers off, where one space only parts them from a first cell of a table that
/// has gaps elsewhere.
pub fn with_numbers_apart(mut lines: Vec<Vec<TextStretch>>) -> Vec<Vec<TextStretch>> {
    let number =
        |line: &Vec<TextStretch>| line.first()?.text.split(' ').next()?.parse::<usize>().ok();
    let numbers: Vec<usize> = lines.iter().filter_map(number).collect();
    let is_counted = numbers.len() > 2
        && numbers
            .windows(2)
            .all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
    let touching = lines
        .iter()
        .filter(|line| line.len() > 1 && number(line).is_some() && line[0].text.contains(' '));
    if !is_counted || 2 * touching.count() <= numbers.len() {
        return lines;
    }
    for (index, line) in lines.iter_mut().enumerate() {
        if let Some(&first) = line.first()
            && (number(line).is_some() || (index == 0 && first.start < 2))
        {
            line.splice(..1, first.cut(|before, _| before.start == first.start));
        }
    }
    lines
}

/// The runs of the first line, cut where one space only parts two headings, as the rows below show.
pub fn headings<'a>(first: &[TextStretch<'a>], below: &[Vec<TextStretch>]) -> Vec<TextStretch<'a>> {
    let below: Vec<&Vec<TextStretch>> = below.iter().filter(|row| row.len() > 1).collect();
    // In four rows out of five.
    let in_most_rows = |holds: &dyn Fn(&[TextStretch]) -> bool| {
        below.len() > 1 && 5 * below.iter().filter(|row| holds(row)).count() >= 4 * below.len()
    };
    let is_cut = |heading: &TextStretch, before: TextStretch, after: TextStretch| {
        let has_cell_after =
            |row: &[TextStretch]| ends_at(row, after.end) || ends_at(row, heading.end);
        in_most_rows(&|row| starts_at(row, after.start))
            || in_most_rows(&|row| ends_at(row, before.end) && has_cell_after(row))
    };
    let cut: Vec<TextStretch> = first
        .iter()
        .flat_map(|run| run.cut(|before, after| is_cut(run, before, after)))
        .collect();
    // A title has a word above some column by chance, but not above each.
    let is_title = first.len() == 1
        && !in_most_rows(&|row| row.len() <= cut.len() + usize::from(row[0].end <= cut[0].start));
    if is_title { first.to_vec() } else { cut }
}

/// The cells of each line, in the columns that the first line heads.
pub fn under_headings(lines: &[Vec<TextStretch>]) -> Vec<Vec<String>> {
    let mut model = lines[0].clone();
    // The column of the rows' numbers often has no heading.
    let firsts = lines[1..].iter().filter_map(|line| line.first());
    let unnamed: Vec<&TextStretch> = firsts.filter(|run| run.end <= model[0].start).collect();
    if 2 * unnamed.len() >= lines.len() - 1
        && let Some(&&first) = unnamed.first()
    {
        model.insert(0, first);
    }
    under(&model, lines)
}

/// With no headings, the columns are those of the most usual kind of line.
pub fn under_usual(lines: &[Vec<TextStretch>]) -> Vec<Vec<String>> {
    let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
    for line in lines.iter().filter(|line| line.len() > 1) {
        *counts.entry(line.len()).or_default() += 1;
    }
    let model = lines
        .iter()
        .rev()
        .max_by_key(|line| (counts.get(&line.len()), line.len()));
    model.map(|model| under(model, lines)).unwrap_or_default()
}

/// Where no cell holds a gap, the columns are those of the line that has the most cells.
pub fn under_fullest(lines: &[Vec<TextStretch>]) -> Vec<Vec<String>> {
    let model = lines.iter().rev().max_by_key(|line| line.len());
    model.map(|model| under(model, lines)).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Alignment {
    Left,
    Right,
    /// Centred, or not lined up at all.
    Loose,
}

struct TypedColumn {
    start: usize,
    end: usize,
    alignment: Alignment,
}

fn under(model: &[TextStretch], lines: &[Vec<TextStretch>]) -> Vec<Vec<String>> {
    let sample = &lines[..lines.len().min(2 * SAMPLE)];
    let column = |run: &TextStretch| {
        let left = sample
            .iter()
            .filter(|line| starts_at(line, run.start))
            .count();
        let right = sample.iter().filter(|line| ends_at(line, run.end)).count();
        // An edge that only a third of the lines share is there by chance.
        let alignment = if 3 * left.max(right) <= sample.len() {
            Alignment::Loose
        } else if left >= right {
            Alignment::Left
        } else {
            Alignment::Right
        };
        TypedColumn {
            start: run.start,
            end: run.end,
            alignment,
        }
    };
    let columns: Vec<TypedColumn> = model.iter().map(column).collect();
    lines.iter().map(|line| cells(line, &columns)).collect()
}

fn cells(line: &[TextStretch], columns: &[TypedColumn]) -> Vec<String> {
    let parted = if line.len() < columns.len() {
        parted(line, columns)
    } else {
        line.to_vec()
    };
    let mut places: Vec<usize> = parted.iter().map(|run| place(run, columns)).collect();
    if parted.len() == columns.len() && !skips_a_column(&parted, &places, columns) {
        places = (0..parted.len()).collect();
    }
    let mut cells = vec![String::new(); places.iter().max().map_or(0, |last| last + 1)];
    for (run, place) in parted.iter().zip(places) {
        if !cells[place].is_empty() {
            cells[place].push(' ');
        }
        cells[place] += run.text;
    }
    cells
}

/// Whether a line leaves a cell empty, and is not just out of line. An empty cell leaves the next
/// ones in their `places`, whereas a long cell pushes them.
fn skips_a_column(line: &[TextStretch], places: &[usize], columns: &[TypedColumn]) -> bool {
    let is_in_place = |(index, (run, &place)): (usize, (&TextStretch, &usize))| {
        let goes_on = index > 0 && places[index - 1] == place;
        let overruns = columns
            .get(place + 1)
            .is_some_and(|next| run.end >= next.start);
        (goes_on || run.start == columns[place].start) && !overruns
    };
    line.iter().zip(places).enumerate().all(is_in_place)
        && columns.iter().all(|own| own.alignment == Alignment::Left)
        && has_hole(places)
}

/// Whether a column is passed over, before one that is filled.
fn has_hole(places: &[usize]) -> bool {
    places.first() != Some(&0) || places.windows(2).any(|pair| pair[1] > pair[0] + 1)
}

fn place(run: &TextStretch, columns: &[TypedColumn]) -> usize {
    // The last column that starts before the run, or just after.
    let left = columns
        .partition_point(|column| column.start <= run.start + 1)
        .saturating_sub(1);
    let Some(next) = columns.get(left + 1) else {
        return left;
    };
    let is_under_left = run.start < columns[left].end;
    let is_next = match next.alignment {
        Alignment::Left => !is_under_left && run.start + EARLY_START >= next.start,
        Alignment::Right => run.end == next.end || (!is_under_left && run.end > next.start),
        Alignment::Loose => !is_under_left && run.end > next.start,
    };
    left + usize::from(is_next)
}

/// The runs of a line that is short of cells,
/// cut where one cell leaves a single space before the next.
fn parted<'a>(line: &[TextStretch<'a>], columns: &[TypedColumn]) -> Vec<TextStretch<'a>> {
    let mut missing = columns.len() - line.len();
    let mut parts = Vec::new();
    for (index, run) in line.iter().enumerate() {
        let mut column = leftmost(run, columns);
        let following = line.get(index + 1);
        parts.extend(run.cut(|before, after| {
            let is_cut = missing > 0
                && ends_cell(
                    before,
                    after,
                    following,
                    columns.get(column..).unwrap_or(&[]),
                );
            if is_cut {
                (column, missing) = (column + 1, missing - 1);
            }
            is_cut
        }));
    }
    parts
}

/// The first column that a run may start in.
fn leftmost(run: &TextStretch, columns: &[TypedColumn]) -> usize {
    let left = columns
        .partition_point(|column| column.start <= run.start)
        .saturating_sub(1);
    let is_past = columns[left].alignment == Alignment::Right && run.start >= columns[left].end;
    left + usize::from(is_past)
}

/// Whether the cell of the first of `columns` ends between two words.
fn ends_cell(
    before: TextStretch,
    after: TextStretch,
    following: Option<&TextStretch>,
    columns: &[TypedColumn],
) -> bool {
    let [own, next, further @ ..] = columns else {
        return false;
    };
    if own.alignment == Alignment::Right && before.end == own.end {
        return true;
    }
    if next.alignment != Alignment::Left
        || after.start < next.start
        || before.text.ends_with([',', ';'])
    {
        return false;
    }
    let push = after.start - next.start;
    match (following, further.first()) {
        // A long cell pushes all the next ones by the same amount.
        (Some(following), Some(third)) => {
            following.start == third.start + push || following.start == third.start
        }
        (Some(_), None) => false,
        (None, _) => {
            push == 0
                || !after
                    .text
                    .starts_with(|sign: char| sign.is_numeric() || sign == '(')
        }
    }
}
