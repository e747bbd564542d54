//! Glyphs become words, in the order of drawing: that keeps a word whole,
//! with its accents and its subscript.

use std::ops::Range;

use hayro_interpret::kurbo::{Point, Rect, Vec2};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::ink::{Glyph, SAME_DIRECTION};
use super::meaning;
use crate::files::{STRIKE_OFF, STRIKE_ON};

/// In ems. TeX draws no spaces, and its thinnest is a sixth of an em.
pub const NARROWEST_SPACE: f64 = 0.15;
/// In ems, how far a glyph may step back within a word, and within a subscript or a superscript.
const OVERLAP: f64 = -0.4;
const SCRIPT_OVERLAP: f64 = -3.0;
/// In ems, the widest gap within a turned word, before a script, and within a script.
const TURNED_GAP: f64 = 0.6;
const GAP_BEFORE_SCRIPT: f64 = 0.25;
const GAP_IN_SCRIPT: f64 = 0.3;
/// A glyph under this share of its word's size may be a subscript or a superscript.
const SCRIPT_SIZE: f64 = 0.88;
/// In ems, how far below the baseline a subscript, a superscript and any other glyph may be.
const SUBSCRIPT_DROP: Range<f64> = 0.05..0.5;
const SUPERSCRIPT_DROP: Range<f64> = -0.65..-0.15;
const BASELINE_DROP: f64 = 0.25;
/// In ems, how far below its middle a turned word is given a baseline.
const TURNED_BASELINE: f64 = 0.27;
/// In ems. The same glyph that is drawn again this near is one.
const OVERPRINT: f64 = 0.09;
/// In ems, how far the dash of a long arrow runs into its head.
const ARROW_OVERLAP: f64 = 0.1;
/// An accent stands within its letter by this share of the letter's width, and within so many ems
/// above or below it. A comma is an accent if it is this many ems under the baseline.
const ACCENT_INSET: f64 = 0.15;
const ACCENT_REACH: f64 = 0.5;
const COMMA_BELOW: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct PdfWord {
    pub text: String,
    pub area: Rect,
    pub baseline: f64,
    pub size: f64,
    pub then: NextDrawn,
    /// Its rank in the order of drawing, on its page.
    pub rank: usize,
}

/// What the file draws after a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextDrawn {
    Space,
    Spaces,
    /// A space of a justified line, however wide.
    StretchedSpace,
    /// No space, on a page that draws its spaces:
    /// the next word is in another cell or on another line.
    Jump,
    Unknown,
}

/// What cannot be read is added to the pictures.
pub fn gather(glyphs: Vec<Glyph>, pictures: &mut Vec<Rect>) -> Vec<PdfWord> {
    // A few turned words are headings or labels. More are a text that runs another way.
    const MOST_TURNED: usize = 150;
    let (glyphs, unknown): (Vec<_>, Vec<_>) =
        glyphs.into_iter().partition(|glyph| glyph.text.is_some());
    pictures.extend(unknown.iter().map(Glyph::area));
    pictures.extend(
        glyphs
            .iter()
            .filter(|glyph| !glyph.is_upright())
            .nth(MOST_TURNED)
            .map(Glyph::area),
    );

    let mut words: Vec<PdfWord> = Vec::new();
    let mut open: Option<OpenWord> = None;
    for glyph in with_accents(without_overprints(glyphs)) {
        if glyph.is_space() && glyph.is_upright() {
            match (open.take(), words.last_mut()) {
                (Some(word), _) => words.push(word.finish(NextDrawn::Space)),
                (None, Some(word)) => word.then = NextDrawn::Spaces,
                (None, None) => {}
            }
        } else if !open.as_mut().is_some_and(|word| word.takes(&glyph)) {
            words.extend(
                open.replace(OpenWord::new(&glyph))
                    .map(|word| word.finish(NextDrawn::Unknown)),
            );
        }
    }
    words.extend(open.map(|word| word.finish(NextDrawn::Unknown)));
    words.retain(|word| !word.text.is_empty());
    words
        .iter_mut()
        .enumerate()
        .for_each(|(rank, word)| word.rank = rank);

    // A page draws its spaces if one word in ten has one after it.
    if 10
        * words
            .iter()
            .filter(|word| word.then == NextDrawn::Space)
            .count()
        > words.len()
    {
        words
            .iter_mut()
            .filter(|word| word.then == NextDrawn::Unknown)
            .for_each(|word| word.then = NextDrawn::Jump);
    }
    words
}

fn text(glyph: &Glyph) -> &str {
    glyph.text.as_deref().unwrap_or_default()
}

/// Bold is sometimes faked by drawing a glyph again, a hair away.
fn without_overprints(mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let mut seen = FxHashMap::<_, Point>::default();
    glyphs.retain(|glyph| {
        let letter = text(glyph).chars().next();
        let square = |dx: f64, dy: f64| {
            (
                letter,
                ((glyph.origin.x + dx) / 2.0) as i32,
                ((glyph.origin.y + dy) / 2.0) as i32,
            )
        };
        let around = [
            square(-1.0, -1.0),
            square(-1.0, 1.0),
            square(1.0, -1.0),
            square(1.0, 1.0),
        ];
        let is_same = |origin: &Point| origin.distance(glyph.origin) < OVERPRINT * glyph.size;
        let is_new = !around
            .iter()
            .filter_map(|square| seen.get(square))
            .any(is_same);
        if is_new {
            seen.insert(square(0.0, 0.0), glyph.origin);
        }
        is_new
    });
    glyphs
}

/// TeX draws an accent before its letter or after it, and a long arrow as a dash and an arrow.
fn with_accents(mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    glyphs.dedup_by(|next, glyph| {
        let overlaps = glyph
            .area()
            .inflate(-ARROW_OVERLAP * glyph.size, 0.0)
            .overlaps(next.area());
        if let Some(accented) = accented(glyph, next) {
            glyph.text = Some(accented);
        } else if let Some(accented) = accented(next, glyph) {
            std::mem::swap(glyph, next);
            glyph.text = Some(accented);
        } else if text(glyph) == "\u{338}" {
            std::mem::swap(glyph, next);
            glyph.text = Some(format!("{}\u{338}", text(glyph)));
        } else if overlaps && matches!((text(glyph), text(next)), ("−", "→") | ("=", "⇒")) {
            glyph.width = next.origin.x + next.width - glyph.origin.x;
            glyph.text = next.text.take();
        } else {
            return false;
        }
        true
    });
    glyphs
}

fn accented(letter: &Glyph, accent: &Glyph) -> Option<String> {
    let mark = meaning::accent(text(accent))?;
    let has_many_marks = text(letter).chars().count() > 2;
    let over = letter
        .area()
        .inflate(-ACCENT_INSET * letter.width, ACCENT_REACH * letter.size);
    let is_comma =
        text(accent) == "," && accent.origin.y - letter.origin.y < COMMA_BELOW * letter.size;
    if is_comma
        || has_many_marks
        || !over.contains(accent.area().center())
        || !text(letter).starts_with(char::is_alphabetic)
    {
        return None;
    }
    Some(format!("{}{mark}", text(letter).replace('ı', "i")))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ScriptLevel {
    Base,
    Subscript,
    Superscript,
}

struct OpenWord {
    text: String,
    area: Rect,
    origin: Point,
    direction: Vec2,
    size: f64,
    /// How far it reaches from its origin.
    length: f64,
    level: ScriptLevel,
    is_struck: bool,
}

impl OpenWord {
    fn new(glyph: &Glyph) -> Self {
        let Glyph {
            origin,
            direction,
            size,
            ..
        } = *glyph;
        let (text, area) = (String::new(), glyph.area());
        let mut word = Self {
            text,
            area,
            origin,
            direction,
            size,
            length: 0.0,
            level: ScriptLevel::Base,
            is_struck: false,
        };
        word.push(glyph, "");
        word
    }

    /// Adds the glyph if it goes on with this word.
    fn takes(&mut self, glyph: &Glyph) -> bool {
        let gap = (self.direction.dot(glyph.origin - self.origin) - self.length) / self.size;
        let Some(level) = self.level_of(glyph) else {
            return false;
        };
        let (least, most) = match (self.level, level) {
            _ if !glyph.is_upright() => (OVERLAP, TURNED_GAP),
            (ScriptLevel::Base, ScriptLevel::Base) => (OVERLAP, NARROWEST_SPACE),
            (ScriptLevel::Base, _) => (OVERLAP, GAP_BEFORE_SCRIPT),
            (_, ScriptLevel::Base) if text(glyph).starts_with(char::is_alphanumeric) => {
                return false;
            }
            (_, ScriptLevel::Base) => (OVERLAP, NARROWEST_SPACE),
            (old, new) if old == new => (SCRIPT_OVERLAP, GAP_IN_SCRIPT),
            // One script above the other.
            _ => (SCRIPT_OVERLAP, NARROWEST_SPACE),
        };
        if gap < least || gap > most || self.direction.dot(glyph.direction) < SAME_DIRECTION {
            return false;
        }
        let before = match level {
            ScriptLevel::Subscript if level != self.level => "_",
            ScriptLevel::Superscript if level != self.level => "^",
            _ if level == self.level && gap > NARROWEST_SPACE => " ",
            _ => "",
        };
        self.level = level;
        self.push(glyph, before);
        true
    }

    fn level_of(&self, glyph: &Glyph) -> Option<ScriptLevel> {
        let drop = self.direction.cross(glyph.origin - self.origin) / self.size;
        let is_small = glyph.size < SCRIPT_SIZE * self.size;
        if is_small && SUBSCRIPT_DROP.contains(&drop) {
            Some(ScriptLevel::Subscript)
        } else if is_small && SUPERSCRIPT_DROP.contains(&drop) {
            Some(ScriptLevel::Superscript)
        } else if drop.abs() < BASELINE_DROP {
            Some(ScriptLevel::Base)
        } else {
            None
        }
    }

    fn push(&mut self, glyph: &Glyph, before: &str) {
        if glyph.is_struck != self.is_struck {
            self.text.push(if glyph.is_struck {
                STRIKE_ON
            } else {
                STRIKE_OFF
            });
            self.is_struck = glyph.is_struck;
        }
        self.text += before;
        self.text += text(glyph);
        self.length = self
            .length
            .max(self.direction.dot(glyph.origin - self.origin) + glyph.width);
        self.area = self.area.union(glyph.area());
    }

    fn finish(mut self, then: NextDrawn) -> PdfWord {
        if self.is_struck {
            self.text.push(STRIKE_OFF);
        }
        let is_upright = self.direction.x > SAME_DIRECTION;
        let baseline = if is_upright {
            self.origin.y
        } else {
            self.area.center().y + TURNED_BASELINE * self.size
        };
        PdfWord {
            text: self.text.trim().nfc().collect(),
            area: self.area,
            baseline,
            size: self.size,
            then,
            rank: 0,
        }
    }
}
