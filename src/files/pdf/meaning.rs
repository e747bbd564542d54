//! The text that a glyph stands for.

use hayro_interpret::font::Glyph;
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{Dict, Name, Object};
use unicode_normalization::UnicodeNormalization;

/// What the codes mean in a bitmap font that does not say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bitmaps {
    /// pdfTeX names such glyphs after their code, as in `a65`.
    Cork,
    Unknown,
}

impl Bitmaps {
    pub fn of(pdf: &Pdf) -> Self {
        let is_from_tex = |name: Name| match &*name {
            [b'a', code @ ..] => code.iter().all(u8::is_ascii_digit),
            other => other == b".notdef",
        };
        for object in pdf.objects() {
            if let Object::Dict(font) = object
                && !font.contains_key(b"ToUnicode")
                && let Some(glyphs) = font.get::<Dict>(b"CharProcs")
                && !glyphs.keys().all(is_from_tex)
            {
                return Self::Unknown;
            }
        }
        Self::Cork
    }
}

/// The width is in ems.
pub fn of(glyph: &Glyph, width: f64, bitmaps: Bitmaps) -> Option<String> {
    let text = match (glyph.as_unicode(), glyph) {
        (Some(BfString::Char(letter)), _) => letter.to_string(),
        (Some(BfString::String(text)), _) => text,
        (None, Glyph::Type3(_)) if bitmaps == Bitmaps::Cork => {
            cork(glyph.char_code(), width)?.to_string()
        }
        (None, _) => return None,
    };
    plain(&text)
}

/// No ligatures, no italic letters of mathematics, and nothing that only one font understands.
pub fn plain(text: &str) -> Option<String> {
    // No glyph stands for a paragraph.
    const LONGEST: usize = 32;
    if text.len() > LONGEST {
        return None;
    }
    let mut plain = String::new();
    for letter in text.chars() {
        match letter {
            '\u{fb00}'..='\u{fb06}' | '\u{1d400}'..='\u{1d7ff}' | 'ℎ' => {
                plain.extend(letter.nfkc())
            }
            '\u{ad}' | '\u{2010}' | '\u{2011}' => plain.push('-'),
            '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{2064}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' => {}
            '∗' => plain.push('*'),
            // Calibri's ligature, as printer drivers name it.
            'Ɵ' => plain += "ti",
            '\u{e000}'..='\u{f8ff}' => plain.push(symbol(letter)?),
            _ if letter.is_whitespace() => plain.push(' '),
            _ if letter.is_control() || letter == char::REPLACEMENT_CHARACTER => return None,
            _ => plain.push(letter),
        }
    }
    Some(plain)
}

/// Word processors give the codes of Symbol and Wingdings, plus U+F000.
fn symbol(letter: char) -> Option<char> {
    match letter {
        '\u{f020}' => Some(' '),
        '\u{f0a5}' => Some('∞'),
        '\u{f0a7}' | '\u{f0b7}' => Some('•'),
        '\u{f0ac}' | '\u{f0df}' => Some('←'),
        '\u{f0ae}' | '\u{f0e0}' | '\u{f0e8}' => Some('→'),
        '\u{f0c6}' => Some('∅'),
        '\u{f0de}' => Some('⇒'),
        _ => None,
    }
}

/// TeX's T1 encoding.
/// Its companion TS1 has arrows and a bullet at the same codes, with other widths.
fn cork(code: u32, width: f64) -> Option<char> {
    const LOW: &str = "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—\u{200c}0ıȷﬀﬁﬂﬃﬄ ";
    const HIGH: &str = "ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£";
    // In ems: wider than T1's glyph for an arrow, and narrower for a bullet and a degree sign.
    const ARROW: f64 = 0.8;
    const BULLET: f64 = 0.6;
    const DEGREE: f64 = 0.42;
    match code {
        24 if width > ARROW => Some('←'),
        25 if width > ARROW => Some('→'),
        136 if width < BULLET => Some('•'),
        176 if width < DEGREE => Some('°'),
        0..=32 => LOW.chars().nth(code as usize),
        127 => Some('-'),
        128..=191 => HIGH.chars().nth(code as usize - 128),
        215 => Some('Œ'),
        247 => Some('œ'),
        255 => Some('ß'),
        33..=254 => char::from_u32(code),
        _ => None,
    }
}

/// The combining form of an accent that TeX draws as a glyph of its own.
pub fn accent(text: &str) -> Option<char> {
    match text {
        "`" => Some('\u{300}'),
        "´" => Some('\u{301}'),
        "ˆ" | "^" => Some('\u{302}'),
        "˜" | "~" => Some('\u{303}'),
        "¯" => Some('\u{304}'),
        "˘" => Some('\u{306}'),
        "˙" => Some('\u{307}'),
        "¨" => Some('\u{308}'),
        "˚" => Some('\u{30a}'),
        "˝" => Some('\u{30b}'),
        "ˇ" => Some('\u{30c}'),
        "," => Some('\u{326}'),
        "¸" => Some('\u{327}'),
        "˛" => Some('\u{328}'),
        _ => None,
    }
}
