//! Finding the glyphs that a line runs through.
//! Such a line is then neither a rule nor part of a figure.

use hayro_interpret::kurbo::{Line, Rect, Shape};

use super::HAIR;
use super::ink::{Glyph, Ink};
use super::paths::RuledLine;

/// In ems, how far above the baseline the middle of the small letters is.
const MIDDLE: f64 = 0.32;
/// How far above and below a rule the glyphs that it may cross are looked for.
const REACH: f64 = 12.0;
/// In ems, how near to a glyph's middle a rule must pass to cross it, and a slash.
const RULE_THROUGH: f64 = 0.22;
const SLASH_THROUGH: f64 = 0.55;
/// The least share of its length that text must cover for a rule to strike it out, and a slash.
const RULE_COVERED: f64 = 0.25;
const SLASH_COVERED: f64 = 0.5;
/// A glyph under this share of the struck text's size is its subscript or its superscript, if the
/// rule passes within so many ems.
const SCRIPT_SIZE: f64 = 0.85;
const SCRIPT_REACH: f64 = 0.5;
/// In ems. A taller slash is an edge of a drawing.
const TALLEST_SLASH: f64 = 2.5;

/// The glyphs of a page by the height of their small letters' middle.
struct GlyphIndex(Vec<(f64, usize)>);

impl GlyphIndex {
    /// No line of text is longer, so more than this are piled on each other.
    const MOST: usize = 2_000;

    fn new(glyphs: &[Glyph]) -> Self {
        let upright = glyphs
            .iter()
            .enumerate()
            .filter(|(_, glyph)| glyph.is_upright());
        let mut middles: Vec<_> = upright
            .map(|(index, glyph)| (middle(glyph), index))
            .collect();
        middles.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(middles)
    }

    fn within(&self, glyphs: &[Glyph], area: Rect) -> Vec<usize> {
        let first = self.0.partition_point(|&(y, _)| y < area.y0);
        let level = self.0[first..]
            .iter()
            .take(Self::MOST)
            .take_while(|&&(y, _)| y <= area.y1);
        let is_inside =
            |glyph: &Glyph| (area.x0..=area.x1).contains(&(glyph.origin.x + glyph.width / 2.0));
        level
            .map(|&(_, index)| index)
            .filter(|&index| is_inside(&glyphs[index]))
            .collect()
    }
}

fn middle(glyph: &Glyph) -> f64 {
    glyph.origin.y - MIDDLE * glyph.size
}

pub fn apply(ink: &mut Ink) {
    let (index, glyphs) = (GlyphIndex::new(&ink.glyphs), &mut ink.glyphs);
    ink.paths
        .horizontal
        .retain(|rule| !strike_with_rule(rule, &index, glyphs, &mut ink.pictures));
    ink.paths
        .slashes
        .retain(|slash| !strike_with_slash(slash, &index, glyphs));
}

/// Strikes out the glyphs that a rule runs through, and returns whether it did.
fn strike_with_rule(
    rule: &RuledLine,
    index: &GlyphIndex,
    glyphs: &mut [Glyph],
    pictures: &mut Vec<Rect>,
) -> bool {
    let area = Rect::new(rule.from, rule.at - REACH, rule.to, rule.at + REACH);
    let near = index.within(glyphs, area);
    let distance = |glyph: &Glyph| (middle(glyph) - rule.at).abs();
    let is_crossed = |glyph: &Glyph| distance(glyph) < RULE_THROUGH * glyph.size;
    let mut crossed = near.clone();
    crossed.retain(|&at| is_crossed(&glyphs[at]));
    if crossed.iter().all(|&at| glyphs[at].is_space()) {
        return false;
    }
    let (covered, size) = measure(glyphs, &crossed);
    // It may be a table's rule through a cell that spills over, or a whole row struck out.
    if covered < RULE_COVERED * rule.length() {
        pictures.push(area);
        return false;
    }
    for at in near {
        let glyph = &mut glyphs[at];
        let is_script = glyph.size < SCRIPT_SIZE * size && distance(glyph) < SCRIPT_REACH * size;
        glyph.is_struck |= is_script || is_crossed(glyph);
    }
    true
}

fn strike_with_slash(slash: &Line, index: &GlyphIndex, glyphs: &mut [Glyph]) -> bool {
    // A slash starts a little before its text, and ends a little after it.
    let area = slash.bounding_box().inflate(-HAIR, 0.0);
    let mut crossed = index.within(glyphs, area);
    crossed.retain(|&at| {
        (middle(&glyphs[at]) - area.center().y).abs() < SLASH_THROUGH * glyphs[at].size
    });
    let (covered, size) = measure(glyphs, &crossed);
    let strikes = area.height() < TALLEST_SLASH * size && covered > SLASH_COVERED * area.width();
    for at in crossed {
        glyphs[at].is_struck |= strikes;
    }
    strikes
}

/// The total width of the `chosen` glyphs, and the size of the largest.
fn measure(glyphs: &[Glyph], chosen: &[usize]) -> (f64, f64) {
    let widths = chosen.iter().map(|&at| glyphs[at].width);
    let sizes = chosen.iter().map(|&at| glyphs[at].size);
    (widths.sum(), sizes.fold(0.0, f64::max))
}
