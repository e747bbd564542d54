//! Running headers, footers and page numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Sheet;
use super::lines::{self, Line};
use crate::mark::page::{Block, Content, Spot};

/// The share of the paper's height, at its top and at its bottom, where they may be.
const MARGIN: f64 = 0.2;

/// What a line says but for the page's number, and its height on the paper.
type Signature = (String, i32);

/// Takes them out, and gives back the first copy of each, which may hold a name or an exam's code.
pub fn take(sheets: &mut [Sheet]) -> Vec<Block> {
    let all: Vec<_> = sheets.iter_mut().map(|sheet| lines::gather(std::mem::take(&mut sheet.words))).collect();
    let outer: Vec<_> = sheets.iter().zip(&all).map(|(sheet, lines)| outer_lines(sheet, lines)).collect();
    let mut copies = FxHashMap::<&Signature, usize>::default();
    for (_, signature) in outer.iter().flatten() {
        *copies.entry(signature).or_default() += 1;
    }

    let mut blocks = Vec::new();
    let mut seen = FxHashSet::default();
    let pages = sheets.len();
    for ((sheet, lines), outer) in sheets.iter_mut().zip(all).zip(&outer) {
        for (index, line) in lines.into_iter().enumerate() {
            match outer.iter().find(|(outer, _)| *outer == index) {
                Some((_, (text, _))) if is_page_number(text) => {}
                Some((_, signature)) if copies[signature] >= (pages / 3).max(2) => {
                    if seen.insert(signature) {
                        blocks.push(Block { at: Spot::Page(sheet.number), content: Content::Line(line.text()) });
                    }
                }
                _ => sheet.words.extend(line.words),
            }
        }
    }
    blocks.extend(take_logos(sheets));
    blocks
}

/// The one or two first lines, and last lines, that stand apart in the margin.
fn outer_lines(sheet: &Sheet, lines: &[Line]) -> Vec<(usize, Signature)> {
    let height = sheet.paper.height();
    let usual_size = lines::median(lines.iter().map(|line| line.size)).unwrap_or_default();
    let grids = || sheet.regions.iter().filter(|region| region.is_grid()).map(|region| region.area);
    let top = grids().map(|area| area.y0).fold(MARGIN * height, f64::min);
    let bottom = grids().map(|area| area.y1).fold((1.0 - MARGIN) * height, f64::max);
    let is_outside = |line: &Line| !(top..bottom).contains(&line.baseline) && line.size <= 1.25 * usual_size;

    let mut outer = Vec::new();
    let downwards: Vec<_> = (0..lines.len()).take(3).collect();
    let upwards: Vec<_> = (0..lines.len()).rev().take(3).collect();
    for order in [downwards, upwards] {
        let candidates = order.iter().take(2).take_while(|&&index| is_outside(&lines[index])).count();
        let ends_margin = |&count: &usize| match order.get(count) {
            Some(&inner) => stands_apart(&lines[order[count - 1]], &lines[inner]),
            None => true,
        };
        let count = (1..=candidates).find(ends_margin).unwrap_or(0);
        outer.extend(order[..count].iter().map(|&index| (index, signature(&lines[index], sheet.number))));
    }
    outer.sort();
    outer.dedup();
    outer
}

fn stands_apart(line: &Line, inner: &Line) -> bool {
    let gap = (line.baseline - inner.baseline).abs() / line.size;
    let is_like_a_row = line.phrases().count() > 1 && (line.size - inner.size).abs() < 0.1;
    gap > if is_like_a_row { 2.6 } else { 1.9 }
}

fn signature(line: &Line, page: usize) -> Signature {
    let letters: Vec<_> = line.text().chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut runs: Vec<String> = runs.map(|run| run.iter().collect()).collect();
    // The page's number is the last number, or the one before the count of pages. A cover may not be counted.
    let is_page = |run: &String| run.parse().is_ok_and(|number: usize| number == page || number == page - 1);
    let mut numbers: Vec<_> = runs.iter_mut().filter(|run| lines::has_digit(run)).rev().take(2).collect();
    if let Some(run) = numbers.iter_mut().rev().find(|run| is_page(run)) {
        **run = "#".to_owned();
    }
    (runs.concat(), (line.baseline / 4.0).round() as i32)
}

/// As in `#`, `- # -`, `#/3` and `Page # of 3`.
fn is_page_number(signature: &str) -> bool {
    let lower = signature.to_lowercase();
    let mut words = lower.split(|letter: char| !letter.is_alphabetic());
    lower.contains('#') && lower.len() < 16 && words.all(|word| ["", "p", "page", "of", "sur", "de"].contains(&word))
}

/// A picture at the same place in the margins of several sheets.
fn take_logos(sheets: &mut [Sheet]) -> Vec<Block> {
    let place = |sheet_height: f64, region: &super::Region| {
        let area = region.area;
        let is_in_margin = area.y1 < MARGIN * sheet_height || area.y0 > (1.0 - MARGIN) * sheet_height;
        if is_in_margin && !region.is_grid() {
            Some([area.x0, area.y0, area.x1, area.y1].map(|at| at as i32))
        } else {
            None
        }
    };
    let mut copies = FxHashMap::<_, usize>::default();
    for sheet in sheets.iter() {
        for place in sheet.regions.iter().filter_map(|region| place(sheet.paper.height(), region)) {
            *copies.entry(place).or_default() += 1;
        }
    }
    let mut blocks = Vec::new();
    let mut seen = FxHashSet::default();
    for sheet in sheets {
        let height = sheet.paper.height();
        for logo in sheet.regions.extract_if(.., |region| place(height, region).is_some_and(|place| copies[&place] > 1))
        {
            if seen.insert(place(height, &logo)) {
                blocks.push(Block { at: Spot::Page(sheet.number), content: logo.content });
            }
        }
    }
    blocks
}
