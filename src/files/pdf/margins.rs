//! Running headers, footers and page numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::PdfPage;
use super::lines::{self, PdfLine};
use crate::files::{Block, Content, Location};

/// The share of the paper's height, at its top and at its bottom, where they may be.
const MARGIN: f64 = 0.2;
/// A line over this many times the page's usual size is a title.
const TITLE_SIZE: f64 = 1.25;
/// In ems, the gap that sets a line apart from the text, and from rows that it looks like.
const GAP_FROM_TEXT: f64 = 1.9;
const GAP_FROM_TABLE: f64 = 2.6;
/// Fonts whose sizes differ by less are the same.
const SAME_SIZE: f64 = 0.1;
/// Heights are compared in steps of this, since a footer may move a little from page to page.
const HEIGHT_STEP: f64 = 4.0;
/// How many numbers of a line, from its end, are tried as the page's.
const MOST_NUMBERS: usize = 4;
/// In bytes. `Page # sur 100` is shorter.
const LONG_PAGE_NUMBER: usize = 16;

/// What a line says, with or without the page's number, and its height on the paper.
type Signature = (String, i32);

/// Takes them out, and gives back the first copy of each, which may hold a name or an exam's code.
pub fn take(pages: &mut [PdfPage]) -> Vec<Block> {
    let all: Vec<_> = pages
        .iter_mut()
        .map(|page| lines::gather(std::mem::take(&mut page.words)))
        .collect();
    let mut copies = FxHashMap::<Signature, usize>::default();
    for (page, lines) in pages.iter().zip(&all) {
        for index in outer_lines(page, lines) {
            for signature in signatures(&lines[index], page.number) {
                *copies.entry(signature).or_default() += 1;
            }
        }
    }
    // A running line is on a third of the pages, and on two at least.
    let enough = (pages.len() / 3).max(2);
    copies.retain(|_, count| *count >= enough);

    let mut blocks = Vec::new();
    let mut seen = FxHashSet::default();
    for (page, lines) in pages.iter_mut().zip(all) {
        let outer = outer_lines(page, &lines);
        for (index, line) in lines.into_iter().enumerate() {
            let signatures = if outer.contains(&index) {
                signatures(&line, page.number)
            } else {
                Vec::new()
            };
            if signatures.iter().any(|(text, _)| is_page_number(text)) {
                continue;
            }
            let Some(signature) = signatures
                .into_iter()
                .find(|signature| copies.contains_key(signature))
            else {
                page.words.extend(line.words);
                continue;
            };
            if seen.insert(signature) {
                blocks.push(Block::new(
                    Location::Page(page.number),
                    Content::Line(line.text()),
                ));
            }
        }
    }
    blocks.extend(take_logos(pages));
    blocks
}

/// The one or two first lines, and last lines, that stand apart in the margin.
fn outer_lines(page: &PdfPage, lines: &[PdfLine]) -> Vec<usize> {
    let height = page.paper.height();
    let usual_size = lines::median(lines.iter().map(|line| line.size)).unwrap_or_default();
    let grids = || super::Region::grids(&page.regions);
    let top = grids().map(|area| area.y0).fold(MARGIN * height, f64::min);
    let bottom = grids()
        .map(|area| area.y1)
        .fold((1.0 - MARGIN) * height, f64::max);
    let is_outside = |line: &PdfLine| {
        !(top..bottom).contains(&line.baseline) && line.size <= TITLE_SIZE * usual_size
    };

    let mut outer = Vec::new();
    let downwards: Vec<_> = (0..lines.len()).take(3).collect();
    let upwards: Vec<_> = (0..lines.len()).rev().take(3).collect();
    for order in [downwards, upwards] {
        let candidates = order
            .iter()
            .take(2)
            .take_while(|&&index| is_outside(&lines[index]))
            .count();
        let ends_margin = |&count: &usize| match order.get(count) {
            Some(&inner) => stands_apart(&lines[order[count - 1]], &lines[inner]),
            None => true,
        };
        let count = (1..=candidates).find(ends_margin).unwrap_or(0);
        outer.extend(&order[..count]);
    }
    outer.sort();
    outer.dedup();
    outer
}

fn stands_apart(line: &PdfLine, inner: &PdfLine) -> bool {
    let gap = (line.baseline - inner.baseline).abs() / line.size;
    let cells = line.phrases().count();
    let has_cells = cells > 2 || (cells == 2 && inner.phrases().count() == 2);
    let is_like_a_row = has_cells && (line.size - inner.size).abs() < SAME_SIZE;
    gap > if is_like_a_row {
        GAP_FROM_TABLE
    } else {
        GAP_FROM_TEXT
    }
}

/// The line as it is, then with a `#` for each number that may be the page's.
/// A cover may not be counted.
fn signatures(line: &PdfLine, page: usize) -> Vec<Signature> {
    let text = line.text();
    let mut texts = vec![text.clone()];
    for (number, mark) in [(page, "#"), (page - 1, "##")] {
        for (at, digits) in text.rmatch_indices(&number.to_string()).take(MOST_NUMBERS) {
            let (before, after) = (&text[..at], &text[at + digits.len()..]);
            if !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
            {
                texts.push(format!("{before}{mark}{after}"));
            }
        }
    }
    texts
        .into_iter()
        .map(|text| (text, (line.baseline / HEIGHT_STEP).round() as i32))
        .collect()
}

/// As in `#`, `- # -`, `#/3` and `Page # of 3`.
fn is_page_number(signature: &str) -> bool {
    let lower = signature.to_lowercase();
    let mut words = lower.split(|letter: char| !letter.is_alphabetic());
    lower.contains('#')
        && lower.len() < LONG_PAGE_NUMBER
        && words.all(|word| ["", "p", "page", "of", "sur", "de"].contains(&word))
}

/// A picture at the same place in the margins of several pages.
fn take_logos(pages: &mut [PdfPage]) -> Vec<Block> {
    let place = |page_height: f64, region: &super::Region| {
        let area = region.area;
        let is_in_margin = area.y1 < MARGIN * page_height || area.y0 > (1.0 - MARGIN) * page_height;
        let corners = [area.x0, area.y0, area.x1, area.y1].map(|at| at as i32);
        (is_in_margin && !region.is_grid()).then_some(corners)
    };
    let mut copies = FxHashMap::<_, usize>::default();
    for page in pages.iter() {
        for place in page
            .regions
            .iter()
            .filter_map(|region| place(page.paper.height(), region))
        {
            *copies.entry(place).or_default() += 1;
        }
    }
    let mut blocks = Vec::new();
    let mut seen = FxHashSet::default();
    for page in pages {
        let height = page.paper.height();
        for logo in page.regions.extract_if(.., |region| {
            place(height, region).is_some_and(|place| copies[&place] > 1)
        }) {
            if seen.insert(place(height, &logo)) {
                blocks.push(Block::new(Location::Page(page.number), logo.content));
            }
        }
    }
    blocks
}
