//! In a narrow justified cell, a space can be as wide as a gutter. The order of drawing tells them apart.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::words::{Then, Word};

/// Marks the spaces of lines that wrap, and that start and end where several others do.
pub fn mark(words: &mut [Word]) {
    let mut leftmost = FxHashMap::<i32, f64>::default();
    for word in words.iter() {
        let left = leftmost.entry(word.baseline as i32).or_insert(word.area.x0);
        *left = left.min(word.area.x0);
    }
    let wrapped = wrapped_lines(words);
    let ends = |words: &[Word], line: &Range<usize>| {
        [words[line.start].area.x0, words[line.end - 1].area.x1].map(|x| x.round() as i32)
    };
    // Whole rows too may start and end alike, so only lines with a cell on their left bear witness.
    let mut witnesses = FxHashMap::<_, usize>::default();
    for line in &wrapped {
        let first = &words[line.start];
        let is_inner = leftmost[&(first.baseline as i32)] < first.area.x0;
        *witnesses.entry(ends(words, line)).or_default() += usize::from(is_inner);
    }
    for line in wrapped {
        if witnesses[&ends(words, &line)] >= 2 {
            words[line.start..line.end - 1].iter_mut().for_each(|word| word.then = Then::StretchedSpace);
        }
    }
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
