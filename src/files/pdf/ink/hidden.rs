//! Text that is drawn, and that nobody can see.

use hayro_interpret::kurbo::Rect;

use super::{Glyph, Ink};
use crate::files::paint::{FileColour, Paint};
use crate::files::pdf::words::NARROWEST_SPACE;

/// Something painted under or over text.
pub struct Background {
    pub area: Rect,
    pub colour: FileColour,
    /// How many glyphs were drawn before it.
    pub after: usize,
    pub is_opaque: bool,
}

/// Sets apart the glyphs that do not show on their background, or that have one painted over them.
pub fn remove(ink: &mut Ink) {
    const BANDS: usize = 128;
    // Only so many of the backgrounds at a glyph's height are looked at, from the last painted.
    const DEEPEST: usize = 512;
    let height = ink.paper.height();
    let band = |y: f64| ((y / height * BANDS as f64) as usize).min(BANDS - 1);
    let mut bands = vec![Vec::new(); BANDS];
    for background in &ink.backgrounds {
        (band(background.area.y0)..=band(background.area.y1))
            .for_each(|band| bands[band].push(background));
    }
    let mut drawn = 0;
    let is_hidden = |glyph: &mut Glyph| {
        drawn += 1;
        let middle = glyph.area().center();
        let near = bands[band(middle.y)].iter().rev().take(DEEPEST);
        let mut here = near.filter(|background| background.area.contains(middle));
        match here.find(|background| background.is_opaque || background.after < drawn) {
            Some(background) if background.after >= drawn => true,
            background => !glyph
                .paint
                .over(Paint::on(background.map(|background| background.colour)))
                .shows(),
        }
    };
    let hidden: Vec<_> = ink.glyphs.extract_if(.., is_hidden).collect();
    for line in hidden.chunk_by(|a, b| (a.origin.y - b.origin.y).abs() <= a.size / 2.0) {
        let mut text = String::new();
        let mut end = line[0].origin.x;
        for glyph in line {
            if (glyph.origin.x - end).abs() > NARROWEST_SPACE * glyph.size {
                text.push(' ');
            }
            text += glyph.text.as_deref().unwrap_or("?");
            end = glyph.origin.x + glyph.width;
        }
        ink.unseen.push((line[0].area().y0, text));
    }
}
