//! Tables whose cells are set apart by bars: Markdown's, and those drawn as boxes.

use super::{MOST_SPLITS, TypedTable, rows};

const DRAWN_BARS: [char; 8] = ['│', '┃', '║', '┆', '┊', '╎', '¦', '｜'];
/// The most lines that the headings of a boxed table wrap over.
const TALLEST_HEADER: usize = 8;

pub fn table(lines: &[&str]) -> Option<TypedTable> {
    let is_framed = rows::is_rule(lines[0]);
    let first = *lines.get(usize::from(is_framed))?;
    if !has_bar(first) || rows::is_rule(first) || !starts(&lines[usize::from(is_framed)..]) {
        return None;
    }

    let length = |rest: &[&str]| {
        if rest.len() < lines.len() && ends_table(rest[0], first) {
            None
        } else {
            row_length(rest)
        }
    };
    let ranges = rows::gather(lines, usize::MAX, length);
    let typed: Vec<&str> = ranges
        .iter()
        .map(|range| lines[range.start].trim())
        .collect();
    let pattern = BarPattern::of(&typed);
    let bands = bands(&typed, &pattern);
    let is_drawn = first.contains(DRAWN_BARS);
    Some(TypedTable {
        rows: if is_framed || is_drawn {
            unwrapped(bands)
        } else {
            bands.concat()
        },
        lines: ranges.last()?.end,
        may_be_markdown: !is_drawn,
    })
}

/// Whether a line has bars and yet is no part of the table that starts with `first`: it opens
/// another box, or is a sentence.
fn ends_table(line: &str, first: &str) -> bool {
    let opens_a_box = line.trim_start().starts_with(['┌', '╔', '╭', '┏', '╒']);
    let is_sentence = has_outer_bar(first) && !has_outer_bar(line) && line.contains(": ");
    opens_a_box || (is_sentence && rows::number(line).is_none())
}

fn has_bar(line: &str) -> bool {
    line.contains('|') || line.contains(DRAWN_BARS)
}

pub fn has_outer_bar(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with('|') || line.starts_with(DRAWN_BARS)
}

fn row_length(lines: &[&str]) -> Option<usize> {
    let line = lines[0];
    let is_row =
        has_bar(line) && (split(line, Bars::Outside).len() > 1 || rows::number(line).is_some());
    (is_row || rows::is_rule(line)).then_some(1)
}

/// Whether a table starts at the first of `lines`.
fn starts(lines: &[&str]) -> bool {
    let first = split(lines[0].trim(), Bars::Outside);
    if first.len() < 2 || first.iter().all(|cell| cell.trim().is_empty()) || is_branch(lines[0]) {
        return false;
    }
    let sample = rows::gather(lines, 2, row_length);
    let Some(second) = sample.get(1).map(|range| lines[range.start]) else {
        // A lone row needs two cells, besides the empty ones beyond its outer bars.
        return first.len() > 3 && has_outer_bar(lines[0]);
    };
    if has_outer_bar(lines[0]) {
        return first.len() > 2 || rows::is_rule(second);
    }
    let cells = split(second, Bars::Outside);
    // A title stands apart from its table, and bars may be within the cells of a table of tabs.
    let is_apart = sample[1].start > 1 || lines[0].contains('\t');
    let is_other = is_list(lines[0], first[0]) || (is_apart && cells.len() != first.len());
    if is_other && !rows::is_rule(second) {
        return false;
    }
    let is_alike = has_bar(second) || second.contains(['+', '┼']) || first.len() > 2;
    is_alike && rows::shared_labels(&first, &cells) < 2
}

/// The branches of a drawn tree have bars too.
fn is_branch(line: &str) -> bool {
    const FORKS: [&str; 5] = ["├─", "└─", "|--", "+--", "`--"];
    !rows::is_rule(line) && FORKS.iter().any(|fork| line.contains(fork))
}

/// Whether the bars of `line` part the entries of a list, in a sentence or in a cell of a CSV file.
/// `start` is what comes before the first bar.
fn is_list(line: &str, start: &str) -> bool {
    let has_label = [": ", " = ", "=>", "⟶"]
        .iter()
        .any(|sign| start.contains(sign));
    let is_in_field = start.matches(';').count() > start.matches("; ").count();
    has_label || line.ends_with(['.', '。']) || is_in_field
}

/// Which bars end a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bars {
    /// All but the escaped ones.
    All,
    /// Nor those of an absolute value, or within brackets, code or maths.
    Outside,
}

fn split(line: &str, bars: Bars) -> Vec<&str> {
    if line.contains(DRAWN_BARS) {
        return line.splitn(MOST_SPLITS, DRAWN_BARS).collect();
    }
    let mut cells = Vec::new();
    let (mut start, mut skip_to, mut depth) = (0, 0, 0usize);
    let mut quote = None;
    for (at, sign) in line.bytes().enumerate() {
        match sign {
            _ if at < skip_to => {}
            b'\\' => skip_to = at + 2,
            b'|' if depth > 0 || quote.is_some() || cells.len() == MOST_SPLITS => {}
            b'|' => match absolute_value(line, at) {
                Some(end) if bars == Bars::Outside => skip_to = end,
                _ => {
                    cells.push(&line[start..at]);
                    start = at + 1;
                }
            },
            _ if bars == Bars::All => {}
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'$' | b'`' if quote == Some(sign) => quote = None,
            b'$' | b'`' if quote.is_none() => quote = Some(sign),
            _ => {}
        }
    }
    if depth > 0 || quote.is_some() {
        return split(line, Bars::All);
    }
    cells.push(&line[start..]);
    cells
}

/// Where `|9-7|` ends, if it starts at `at`. Its bars hug their text, which the bars of a spaced row do not.
fn absolute_value(line: &str, at: usize) -> Option<usize> {
    let (inside, _) = line[at + 1..].split_once('|')?;
    let may_open = line[..at].ends_with([' ', '\t', ';', ',', '"', '=', '+']);
    let is_difference = inside.contains(['-', '−', 'Δ']) && inside.contains(char::is_alphanumeric);
    (may_open && is_difference && inside.trim() == inside).then_some(at + inside.len() + 2)
}

struct BarPattern {
    has_outer_bars: bool,
    width: usize,
}

impl BarPattern {
    fn of(lines: &[&str]) -> Self {
        let filled: Vec<&str> = lines
            .iter()
            .copied()
            .filter(|line| !rows::is_rule(line))
            .collect();
        let outer = filled.iter().filter(|line| has_outer_bar(line)).count();
        let mut pattern = Self {
            has_outer_bars: 2 * outer > filled.len(),
            width: usize::MAX,
        };
        pattern.width = filled.first().map_or(0, |header| {
            pattern.trimmed(split(header, Bars::Outside)).len()
        });
        pattern
    }

    fn cells(&self, line: &str) -> Vec<String> {
        let mut cells = self.trimmed(split(line, Bars::Outside));
        if cells.len() < self.width {
            let all = self.trimmed(split(line, Bars::All));
            if all.len() <= self.width {
                cells = all;
            }
        }
        cells
            .into_iter()
            .map(|cell| cell.trim().to_owned())
            .collect()
    }

    /// Without what lies beyond the outer bars.
    /// In a table that has none, a bar at the start ends an empty cell.
    fn trimmed<'a>(&self, mut cells: Vec<&'a str>) -> Vec<&'a str> {
        if cells.last() == Some(&"") && (self.has_outer_bars || cells.len() > self.width) {
            cells.pop();
        }
        if cells.first() == Some(&"") && (self.has_outer_bars || cells.len() > self.width) {
            cells.remove(0);
        }
        cells
    }
}

/// The lines between one rule and the next.
type Band = Vec<Vec<String>>;

fn bands(lines: &[&str], pattern: &BarPattern) -> Vec<Band> {
    let mut bands = vec![Band::new()];
    for (index, line) in lines.iter().enumerate() {
        let is_short_rule =
            index == 1 && line.contains('-') && line.chars().all(|sign| "|- ".contains(sign));
        if rows::is_rule(line) || is_short_rule {
            bands.push(Band::new());
        } else if let Some(band) = bands.last_mut() {
            band.push(pattern.cells(line));
        }
    }
    bands.retain(|band| !band.is_empty());
    bands
}

/// In a box, a long cell goes on over several lines.
fn unwrapped(bands: Vec<Band>) -> Vec<Vec<String>> {
    let count = bands.len();
    let mut table: Vec<Vec<String>> = Vec::new();
    for (index, band) in bands.into_iter().enumerate() {
        let is_header = index == 0 && count > 1 && band.len() <= TALLEST_HEADER;
        let is_one_row =
            (is_header || count > 2) && !is_numbered(&band) && (is_header || has_short_cell(&band));
        for (place, line) in band.into_iter().enumerate() {
            match table.last_mut() {
                Some(row) if place > 0 && (is_one_row || rows::is_overflow(row, &line)) => {
                    rows::append_row(row, &line)
                }
                _ => table.push(line),
            }
        }
    }
    table
}

fn is_numbered(band: &Band) -> bool {
    band.iter()
        .filter(|line| line.first().is_some_and(|cell| cell.parse::<u64>().is_ok()))
        .count()
        > 1
}

/// Whether a cell stops short of the band's height, as some cell of a wrapped row does.
fn has_short_cell(band: &Band) -> bool {
    band.iter()
        .skip(1)
        .any(|line| line.iter().any(String::is_empty))
}
