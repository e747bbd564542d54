//! Finding the glyphs that a line runs through.
//! Such a line is then neither a rule nor part of a figure.

use hayro_interpret::kurbo::{Rect, Shape};

use super::ink::{Glyph, Ink};

/// The glyphs of a page by the height of their small letters' middle.
struct Index(Vec<(f64, usize)>);

impl Index {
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
    glyph.origin.y - 0.32 * glyph.size
}

pub fn apply(ink: &mut Ink) {
    let Ink {
        glyphs,
        paths,
        pictures,
        ..
    } = ink;
    let index = Index::new(glyphs);
    paths.horizontal.retain(|rule| {
        let area = Rect::new(rule.from, rule.at - 12.0, rule.to, rule.at + 12.0);
        let near = index.within(glyphs, area);
        let is_crossed = |glyph: &Glyph| (middle(glyph) - rule.at).abs() < 0.22 * glyph.size;
        let crossed: Vec<_> = near
            .iter()
            .copied()
            .filter(|&index| is_crossed(&glyphs[index]))
            .collect();
        let covered: f64 = crossed.iter().map(|&index| glyphs[index].width).sum();
        if crossed.iter().all(|&index| glyphs[index].is_space()) {
            return true;
        }
        // A table's rule through a cell that spills over, or a whole row struck out?
        if covered < 0.25 * rule.length() {
            pictures.push(area);
            return true;
        }
        let size = crossed
            .iter()
            .map(|&index| glyphs[index].size)
            .fold(0.0, f64::max);
        for index in near {
            let glyph = &mut glyphs[index];
            let is_script =
                glyph.size < 0.85 * size && (middle(glyph) - rule.at).abs() < 0.5 * size;
            glyph.is_struck |= is_script || is_crossed(glyph);
        }
        false
    });
    paths.slashes.retain(|slash| {
        // A slash starts a little before its text, and ends a little after it.
        let area = slash.bounding_box().inflate(-1.0, 0.0);
        let mut crossed = index.within(glyphs, area);
        crossed.retain(|&index| {
            (middle(&glyphs[index]) - area.center().y).abs() < 0.55 * glyphs[index].size
        });
        let size = crossed
            .iter()
            .map(|&index| glyphs[index].size)
            .fold(0.0, f64::max);
        let covered: f64 = crossed.iter().map(|&index| glyphs[index].width).sum();
        let strikes = area.height() < 2.5 * size && covered > 0.5 * area.width();
        for index in crossed {
            glyphs[index].is_struck |= strikes;
        }
        !strikes
    });
}
