//! A listing, with some of its lines marked.

use crate::document::Figure;
use crate::document::figure::{Colour, code_extent, point};

const FONT: f64 = 13.0;
const LINE: f64 = 19.0;
const INDENT: f64 = 16.0;
/// Past the bar and the line's number.
const LEFT: f64 = 42.0;

pub struct CodeLine<'a> {
    pub depth: usize,
    pub text: &'a str,
    pub is_marked: bool,
}

pub fn listing(lines: &[CodeLine]) -> Figure {
    let start = |line: &CodeLine| LEFT + INDENT * line.depth as f64;
    let end = |line: &CodeLine| start(line) + code_extent(line.text, FONT).x;
    let width = lines.iter().map(end).fold(LEFT, f64::max);
    let mut figure = Figure::new(point(width + 8.0, LINE * (lines.len() + 1) as f64));
    for (number, line) in (1u32..).zip(lines) {
        let middle = LINE * f64::from(number);
        if line.is_marked {
            let corner = point(6.0, middle - LINE / 2.0);
            figure.rectangle(0, corner, point(width - 2.0, LINE), Colour::PALE_ORANGE);
            figure.rectangle(1, corner, point(5.0, LINE), Colour::ORANGE);
        }
        figure.coloured(point(25.0, middle), number, 12.0, Colour::GREY);
        figure.code(point(start(line), middle), line.text, FONT);
    }
    figure
}

/// A marked line, for a legend.
pub fn sample() -> Figure {
    let mut figure = Figure::new(point(24.0, 14.0));
    figure.rectangle(0, point(0.0, 0.0), figure.size, Colour::PALE_ORANGE);
    figure.rectangle(1, point(0.0, 0.0), point(5.0, 14.0), Colour::ORANGE);
    figure
}
