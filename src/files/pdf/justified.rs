//! In a narrow justified cell, a space can be as wide as a gutter.
//! The order of drawing tells them apart.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::words::{NextDrawn, PdfWord};

/// In ems, how far the baselines of two words on one line may differ.
const SAME_BASELINE: f64 = 0.1;
/// In ems, the step from a line of a paragraph to the next.
const LEADING: Range<f64> = 0.9..1.6;
/// Two lines that start this near are flush, and two spaces that differ this little are as wide.
const SAME_START: f64 = 0.2;
const SAME_SPACE: f64 = 0.3;
/// How far above or below a line a cell on its left is looked for: in ems, and at most in points.
const BESIDE: f64 = 0.7;
const FARTHEST_BESIDE: f64 = 12.0;
/// A page draws no space between cells if it has so many bare gaps, each wider than this.
const ENOUGH_GAPS: usize = 4;
const NARROWEST_GAP: f64 = 4.0;

pub fn mark(words: &mut [PdfWord]) {
    for line in [flush_lines(words), even_lines(words)].concat() {
        words[line.start..line.end - 1]
            .iter_mut()
            .for_each(|word| word.then = NextDrawn::StretchedSpace);
    }
}

fn is_level(word: &PdfWord, next: &PdfWord) -> bool {
    (next.baseline - word.baseline).abs() < SAME_BASELINE * word.size
}

/// Lines that wrap, and that start and end where several others do.
fn flush_lines(words: &[PdfWord]) -> Vec<Range<usize>> {
    let mut leftmost = FxHashMap::<i32, f64>::default();
    for word in words {
        let left = leftmost.entry(word.baseline as i32).or_insert(word.area.x0);
        *left = left.min(word.area.x0);
    }
    let ends = |line: &Range<usize>| {
        [words[line.start].area.x0, words[line.end - 1].area.x1].map(|x| x.round() as i32)
    };
    // Whole rows too may start and end alike, so only lines with a cell on their left are counted.
    let mut alike = FxHashMap::<_, usize>::default();
    let mut lines = wrapped_lines(words);
    for line in &lines {
        let first = &words[line.start];
        let reach = (BESIDE * first.size).min(FARTHEST_BESIDE);
        let mut near = (first.baseline - reach) as i32..=(first.baseline + reach) as i32;
        let is_inner = near.any(|y| {
            leftmost
                .get(&y)
                .is_some_and(|&left| left < first.area.x0 - first.size)
        });
        *alike.entry(ends(line)).or_default() += usize::from(is_inner);
    }
    lines.retain(|line| alike[&ends(line)] >= 2);
    lines
}

/// On a page that draws no space between cells, the ends of lines whose spaces are all as wide.
fn even_lines(words: &[PdfWord]) -> Vec<Range<usize>> {
    if !has_bare_gutters(words) {
        return Vec::new();
    }
    let gap = |index: usize| words[index + 1].area.x0 - words[index].area.x1;
    let wraps =
        |&last: &usize| words[last].then == NextDrawn::Space || words[last].text.ends_with('-');
    let line = |last: usize| {
        let is_even = |&index: &usize| {
            words[index].then == NextDrawn::Space
                && is_level(&words[index], &words[index + 1])
                && (gap(index) - gap(last - 1)).abs() < SAME_SPACE
        };
        last - (0..last).rev().take_while(is_even).count()..last + 1
    };
    let ends = (0..words.len() - 1).filter(|&index| !is_level(&words[index], &words[index + 1]));
    ends.filter(wraps)
        .map(line)
        .filter(|line| line.len() > 2)
        .collect()
}

fn has_bare_gutters(words: &[PdfWord]) -> bool {
    let is_gutter = |pair: &&[PdfWord]| {
        let (word, next) = (&pair[0], &pair[1]);
        word.then == NextDrawn::Jump
            && is_level(word, next)
            && next.area.x0 - word.area.x1 > NARROWEST_GAP
    };
    words.windows(2).filter(is_gutter).count() >= ENOUGH_GAPS
}

/// The runs of words after which the pen goes back under the first of them.
fn wrapped_lines(words: &[PdfWord]) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for end in 1..words.len() {
        let (last, next) = (&words[end - 1], &words[end]);
        let step = (next.baseline - last.baseline) / last.size;
        if step.abs() < SAME_BASELINE {
            continue;
        }
        let first =
            (start..end).find(|&index| (words[index].area.x0 - next.area.x0).abs() < SAME_START);
        if let Some(first) = first
            && LEADING.contains(&step)
        {
            lines.push(first..end);
        }
        start = end;
    }
    lines
}
