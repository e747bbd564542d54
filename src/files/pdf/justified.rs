//! In a narrow justified cell, a space can be as wide as a gutter.
//! The order of drawing tells them apart.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::words::{Then, Word};

pub fn mark(words: &mut [Word]) {
    for line in [flush_lines(words), even_lines(words)].concat() {
        words[line.start..line.end - 1]
            .iter_mut()
            .for_each(|word| word.then = Then::StretchedSpace);
    }
}

fn is_level(word: &Word, next: &Word) -> bool {
    (next.baseline - word.baseline).abs() < 0.1 * word.size
}

/// Lines that wrap, and that start and end where several others do.
fn flush_lines(words: &[Word]) -> Vec<Range<usize>> {
    let mut leftmost = FxHashMap::<i32, f64>::default();
    for word in words {
        let left = leftmost.entry(word.baseline as i32).or_insert(word.area.x0);
        *left = left.min(word.area.x0);
    }
    let ends = |line: &Range<usize>| {
        [words[line.start].area.x0, words[line.end - 1].area.x1].map(|x| x.round() as i32)
    };
    // Whole rows too may start and end alike, so only lines with a cell on their left bear witness.
    let mut witnesses = FxHashMap::<_, usize>::default();
    let mut lines = wrapped_lines(words);
    for line in &lines {
        let first = &words[line.start];
        let reach = (0.7 * first.size).min(12.0);
        let mut near = (first.baseline - reach) as i32..=(first.baseline + reach) as i32;
        let is_inner = near.any(|y| {
            leftmost
                .get(&y)
                .is_some_and(|&left| left < first.area.x0 - first.size)
        });
        *witnesses.entry(ends(line)).or_default() += usize::from(is_inner);
    }
    lines.retain(|line| witnesses[&ends(line)] >= 2);
    lines
}

/// On a page that draws no space between cells, the ends of lines whose spaces are all as wide.
fn even_lines(words: &[Word]) -> Vec<Range<usize>> {
    let gap = |index: usize| words[index + 1].area.x0 - words[index].area.x1;
    let is_followed = |index: usize, then| {
        words[index].then == then && is_level(&words[index], &words[index + 1])
    };
    let pairs = 0..words.len().saturating_sub(1);
    if pairs
        .clone()
        .filter(|&index| is_followed(index, Then::Jump) && gap(index) > 4.0)
        .count()
        < 4
    {
        return Vec::new();
    }
    let wraps = |&last: &usize| words[last].then == Then::Space || words[last].text.ends_with('-');
    let line = |last: usize| {
        let is_even = |&index: &usize| {
            is_followed(index, Then::Space) && (gap(index) - gap(last - 1)).abs() < 0.3
        };
        last - (0..last).rev().take_while(is_even).count()..last + 1
    };
    let ends = pairs.filter(|&index| !is_level(&words[index], &words[index + 1]));
    ends.filter(wraps)
        .map(line)
        .filter(|line| line.len() > 2)
        .collect()
}

/// The runs of words after which the pen goes back under the first of them.
fn wrapped_lines(words: &[Word]) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for end in 1..words.len() {
        let (last, next) = (&words[end - 1], &words[end]);
        let step = (next.baseline - last.baseline) / last.size;
        if step.abs() < 0.1 {
            continue;
        }
        let first = (start..end).find(|&index| (words[index].area.x0 - next.area.x0).abs() < 0.2);
        if let Some(first) = first
            && (0.9..1.6).contains(&step)
        {
            lines.push(first..end);
        }
        start = end;
    }
    lines
}
