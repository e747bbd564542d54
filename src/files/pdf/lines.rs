//! Words become lines, and the lines of a cell become its text.

use hayro_interpret::kurbo::Rect;

use super::words::{NextDrawn, PdfWord};
use crate::files::{STRIKE_OFF, STRIKE_ON};

/// In ems: more than a space in a typewriter's font, and less than the padding of two cells.
const NARROWEST_GUTTER: f64 = 0.7;
/// In ems, how far the baselines of one line may differ.
const SAME_BASELINE: f64 = 0.4;
/// In ems, the widest gap within a word.
const KERNING: f64 = 0.12;
/// In ems. Two words that are nearer have no space between them.
const TOUCHING: f64 = 0.1;
/// In ems, the most that a space takes, as in a typewriter's font.
const WIDEST_SPACE: f64 = 0.6;

/// Words on one baseline, from left to right. There is at least one.
#[derive(Clone, Debug)]
pub struct PdfLine {
    pub words: Vec<PdfWord>,
    pub area: Rect,
    pub baseline: f64,
    pub size: f64,
}

/// From top to bottom.
pub fn gather(mut words: Vec<PdfWord>) -> Vec<PdfLine> {
    words.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut levels: Vec<Vec<PdfWord>> = Vec::new();
    for word in words {
        match levels.last_mut() {
            Some(level)
                if word.baseline - level[0].baseline
                    < SAME_BASELINE * word.size.min(level[0].size) =>
            {
                level.push(word)
            }
            _ => levels.push(vec![word]),
        }
    }
    levels.into_iter().filter_map(PdfLine::new).collect()
}

pub fn area(words: &[PdfWord]) -> Rect {
    words
        .iter()
        .map(|word| word.area)
        .reduce(|a, b| a.union(b))
        .unwrap_or_default()
}

pub fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

impl PdfLine {
    pub fn new(mut words: Vec<PdfWord>) -> Option<Self> {
        words.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
        let baseline = median(words.iter().map(|word| word.baseline))?;
        let size = median(words.iter().map(|word| word.size))?;
        Some(Self {
            area: area(&words),
            words,
            baseline,
            size,
        })
    }

    /// The runs of words that nothing wider than a space sets apart.
    pub fn phrases(&self) -> impl Iterator<Item = &[PdfWord]> {
        self.words.chunk_by(|word, next| {
            let gap = (next.area.x0 - word.area.x1) / word.size.max(next.size);
            // Formulas set their signs apart with no space either.
            let ends = word
                .text
                .ends_with(|last: char| last.is_alphanumeric() || ")]}-–—∅".contains(last));
            let starts = next
                .text
                .starts_with(|first: char| first.is_alphanumeric() || "([{-–—∅".contains(first));
            match word.then {
                NextDrawn::Jump | NextDrawn::Unknown if gap <= KERNING => true,
                // Something else was drawn in between, such as the rest of a cell.
                _ if next.rank != word.rank + 1 => false,
                NextDrawn::StretchedSpace => true,
                NextDrawn::Jump if ends && starts => false,
                _ => gap < NARROWEST_GUTTER,
            }
        })
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut previous: Option<&PdfWord> = None;
        for word in &self.words {
            let touches = |other: &PdfWord| {
                other.then != NextDrawn::Space
                    && (word.area.x0 - other.area.x1).abs() < TOUCHING * word.size
            };
            let is_joined = previous.is_none_or(touches);
            append(&mut text, if is_joined { "" } else { " " }, &word.text);
            previous = Some(word);
        }
        text
    }

    /// Whether the text must go on: it ends in an open bracket, a hyphen, a comma or an operator.
    pub fn is_unfinished(&self) -> bool {
        let text = self.text().replace(STRIKE_OFF, "");
        let is_open = text.matches(['(', '[', '{']).count() > text.matches([')', ']', '}']).count();
        let has_sign = text.ends_with([',', ';', '→', '=', '+']) || text.ends_with("->");
        is_open || ends_with_hyphen(&text) || (has_sign && text.chars().count() > 2)
    }

    /// Whether the first word of `next` would have fitted on this line, so that it did not wrap.
    pub fn has_room_for(&self, next: &Self, width: f64) -> bool {
        // Words that are tied, such as a name and its number, wrap together.
        let tied = next
            .words
            .iter()
            .skip(1)
            .take(2)
            .take_while(|word| !word.text.starts_with(char::is_alphabetic));
        let end = tied.last().unwrap_or(&next.words[0]).area.x1;
        self.area.width() + WIDEST_SPACE * self.size + (end - next.area.x0) < width
    }
}

fn ends_with_hyphen(text: &str) -> bool {
    text.strip_suffix('-')
        .is_some_and(|rest| rest.ends_with(char::is_alphabetic))
}

/// Struck text stays one stretch across a space.
fn append(text: &mut String, space: &str, mut more: &str) {
    if text.ends_with(STRIKE_OFF)
        && let Some(rest) = more.strip_prefix(STRIKE_ON)
    {
        text.pop();
        more = rest;
    }
    *text += space;
    *text += more;
}

/// Adds a line that follows a wrap. A hyphen stays before a capital, as in Saint-Louis.
pub fn append_wrapped(text: &mut String, more: &str) {
    if text.is_empty() || more.is_empty() {
        return append(text, "", more);
    }
    let bare = more.trim_start_matches(STRIKE_ON);
    if !ends_with_hyphen(text.trim_end_matches(STRIKE_OFF)) {
        let is_cut_arrow = text.ends_with('-') && bare.starts_with('>');
        return append(text, if is_cut_arrow { "" } else { " " }, more);
    }
    if bare.starts_with(char::is_lowercase)
        && let Some(hyphen) = text.rfind('-')
    {
        text.remove(hyphen);
    }
    append(text, "", more);
}

/// The text of a cell whose lines may be as long as `width`.
pub fn cell_text<'a>(lines: impl IntoIterator<Item = &'a PdfLine>, width: f64) -> String {
    let mut text = String::new();
    let mut previous: Option<&PdfLine> = None;
    for line in lines {
        if previous.is_some_and(|above| above.has_room_for(line, width) && !above.is_unfinished()) {
            text.push('\n');
            text += &line.text();
        } else {
            append_wrapped(&mut text, &line.text());
        }
        previous = Some(line);
    }
    text
}

/// A turn's number, such as `3` or `3.`.
pub fn number(text: &str) -> Option<u32> {
    text.trim_end_matches(['.', ')']).parse().ok()
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}
