//! Text that is drawn, and that nobody can see.

use hayro_interpret::kurbo::Rect;

use super::Ink;

pub type Colour = [u8; 3];
const WHITE: Colour = [255; 3];

/// Something painted under or over text.
pub struct Ground {
    pub area: Rect,
    /// None for an image or a gradient.
    pub colour: Option<Colour>,
    /// How many glyphs were drawn before it.
    pub after: usize,
    pub is_opaque: bool,
}

/// Text is hidden by a ground of its own colour, or by one that is painted over it.
pub fn remove(ink: &mut Ink, grounds: &[Ground]) {
    const BANDS: usize = 128;
    // Only so many of the grounds at a glyph's height are looked at, from the last painted.
    const DEEPEST: usize = 512;
    let height = ink.paper.height();
    let band = |y: f64| ((y / height * BANDS as f64) as usize).min(BANDS - 1);
    let mut bands = vec![Vec::new(); BANDS];
    for ground in grounds {
        (band(ground.area.y0)..=band(ground.area.y1)).for_each(|band| bands[band].push(ground));
    }
    let mut drawn = 0;
    ink.glyphs.retain(|glyph| {
        drawn += 1;
        let middle = glyph.area().center();
        let near = bands[band(middle.y)].iter().rev().take(DEEPEST);
        let mut here = near.filter(|ground| ground.area.contains(middle));
        match here.find(|ground| ground.is_opaque || ground.after < drawn) {
            Some(ground) if ground.after >= drawn => false,
            Some(ground) => stands_out(glyph.colour, ground.colour),
            None => stands_out(glyph.colour, Some(WHITE)),
        }
    });
}

fn stands_out(text: Option<Colour>, ground: Option<Colour>) -> bool {
    match (text, ground) {
        (Some(text), Some(ground)) => text.iter().zip(ground).any(|(a, b)| a.abs_diff(b) > 12),
        _ => true,
    }
}
