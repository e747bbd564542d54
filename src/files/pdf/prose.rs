//! Lines outside tables. Those that clearly wrap are joined.

use super::RankedBlock;
use super::columns::Interval;
use super::lines::{self, PdfLine};
use super::order::{FlowLine, LineBreak};
use crate::files::Content;

/// In ems, the longest step between two lines of a paragraph.
const LEADING: f64 = 1.7;
/// The lines of a paragraph differ in size by less than this.
const SAME_SIZE: f64 = 0.5;
/// A colon within so many first words ends a label.
const WORDS_OF_LABEL: usize = 3;
/// A line of more words is running text.
const SHORT_LINE: usize = 6;

pub fn paragraphs(flow: &[FlowLine]) -> Vec<RankedBlock> {
    let paragraph = |lines: &[FlowLine]| {
        let mut text = String::new();
        for placed in lines {
            lines::append_wrapped(&mut text, &placed.line.text());
        }
        part(lines, Content::Line(text))
    };
    flow.chunk_by(wraps).map(paragraph).collect()
}

/// The bullet or the number of a list's item.
pub fn is_marker(text: &str) -> bool {
    let is_bullet = text.chars().count() == 1 && !text.starts_with(char::is_alphanumeric);
    let label = text.trim_start_matches('(').strip_suffix(['.', ')']);
    is_bullet || label.is_some_and(|label| label.len() <= 2)
}

/// The first line is full, and either it or the next cannot stand alone.
fn wraps(above: &FlowLine, below: &FlowLine) -> bool {
    let (line, next) = (&above.line, &below.line);
    let is_near = match below.step {
        LineBreak::Down(step) => {
            step < LEADING * line.size && (line.size - next.size).abs() < SAME_SIZE
        }
        LineBreak::NewPage => line.is_unfinished(),
        LineBreak::Elsewhere => false,
    };
    is_near && !line.has_room_for(next, above.margin - line.area.x0) && goes_on(line, next)
}

/// Whether the words show that `next` goes on with the sentence of `line`.
fn goes_on(line: &PdfLine, next: &PdfLine) -> bool {
    let (text, more) = (line.text(), next.text());
    let first = next.words[0].text.as_str();
    let is_item = is_marker(first) && first != "→" && !first.starts_with('(');
    let has_label = next
        .words
        .iter()
        .take(WORDS_OF_LABEL)
        .any(|word| word.text.ends_with(':'));
    if is_item || has_label || text.ends_with(['.', '|']) {
        return false;
    }
    let last = &line.words[line.words.len() - 1].text;
    let ends_midway = last.chars().all(char::is_lowercase)
        && !more.contains([':', '='])
        && line.words.len() > SHORT_LINE;
    let starts_midway = more.starts_with(['(', '→'])
        || (more.starts_with(char::is_lowercase) && !first.contains('='));
    let is_number_of_name = text.ends_with(char::is_alphabetic)
        && first.ends_with([',', ')'])
        && lines::has_digit(first);
    line.is_unfinished() || text.ends_with(':') || ends_midway || starts_midway || is_number_of_name
}

pub fn part(lines: &[FlowLine], content: Content) -> RankedBlock {
    let (first, last) = (&lines[0], &lines[lines.len() - 1]);
    let width = extent(lines).width();
    RankedBlock {
        rank: first.rank,
        first_page: first.page,
        last_page: last.page,
        width,
        depth: last.depth,
        content,
    }
}

pub fn extent(lines: &[FlowLine]) -> Interval {
    let area = lines
        .iter()
        .map(|placed| placed.line.area)
        .reduce(|a, b| a.union(b))
        .unwrap_or_default();
    Interval::new(area.x0, area.x1)
}
