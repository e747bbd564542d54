//! One line of text, with its looks written into it.

use unicode_normalization::UnicodeNormalization;

use super::Font;
use crate::files::paint::{FileColour, Paint};
use crate::files::{STRIKE_OFF, STRIKE_ON};

/// What matters in the way that text is shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub is_struck: bool,
    /// It takes no room, or is off the page, and so is any picture in it.
    pub is_hidden: bool,
    pub paint: Paint,
    pub level: TextLevel,
    pub font: Font,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextLevel {
    #[default]
    Baseline,
    Subscript,
    Superscript,
}

impl Look {
    /// Black on white, as a document starts.
    pub fn plain() -> Self {
        Self::default().painted(Paint::of_ink(FileColour::BLACK))
    }

    pub fn shows(self) -> bool {
        !self.is_hidden && self.paint.shows()
    }

    pub fn hidden(self) -> Self {
        Self {
            is_hidden: true,
            ..self
        }
    }

    pub fn painted(self, paint: Paint) -> Self {
        Self {
            paint: paint.over(self.paint),
            ..self
        }
    }

    pub fn at(self, level: TextLevel) -> Self {
        Self { level, ..self }
    }

    pub fn struck(self) -> Self {
        Self {
            is_struck: true,
            ..self
        }
    }
}

#[derive(Default)]
pub struct StyledLine {
    text: String,
    /// Spaces wait for the next letter, so that they never start or end a struck stretch.
    spaces: String,
    is_struck: bool,
    level: TextLevel,
}

impl StyledLine {
    pub fn push(&mut self, letter: char, look: Look) {
        match look.font.shows(letter) {
            '\t' => self.spaces.push('\t'),
            letter if is_invisible(letter) => {}
            letter if letter.is_whitespace() => self.spaces.push(' '),
            // The italic and bold alphabets of equations.
            letter @ ('\u{1d400}'..='\u{1d7ff}' | 'ℎ') => {
                letter.nfkc().for_each(|plain| self.write(plain, look))
            }
            letter => self.write(letter, look),
        }
    }

    fn write(&mut self, letter: char, look: Look) {
        if self.is_struck && !look.is_struck {
            self.text.push(STRIKE_OFF);
        }
        self.text.extend(self.spaces.drain(..));
        if look.is_struck && !self.is_struck {
            self.text.push(STRIKE_ON);
        }
        let starts_level = look.level != self.level || (self.is_struck && !look.is_struck);
        match look.level {
            TextLevel::Subscript if starts_level => self.text.push('_'),
            TextLevel::Superscript if starts_level => self.text.push('^'),
            _ => {}
        }
        (self.is_struck, self.level) = (look.is_struck, look.level);
        self.text.push(letter);
    }

    /// One space, unless it is empty or ends with one.
    pub fn space(&mut self) {
        if self.ends_in_a_word() {
            self.spaces.push(' ');
        }
    }

    pub fn append(&mut self, text: &str) {
        text.chars()
            .for_each(|letter| self.write(letter, Look::default()));
    }

    /// Where a script would start. That of a struck name takes in the spaces before it.
    pub fn place(&self) -> usize {
        self.text.len() + if self.is_struck { 0 } else { self.spaces.len() }
    }

    pub fn script(&mut self, sign: char, place: usize) {
        const LONGEST: usize = 200;
        if !self.text.is_char_boundary(place) || self.text.len() - place > LONGEST {
            return;
        }
        let mut written = self.text.split_off(place);
        // The script of a struck name goes with it.
        let is_struck = written.matches(STRIKE_OFF).count() > written.matches(STRIKE_ON).count();
        if is_struck {
            written = written.replace([STRIKE_ON, STRIKE_OFF], "");
        }
        self.spaces.clear();
        let script = written.trim();
        // A star or a prime is always raised, so it gets no `^`: A* is typed without one.
        if !matches!(script, "" | "*" | "′" | "°") {
            self.text.push(sign);
        }
        let is_several = script.len() > 1
            && script.contains([' ', ',', ';', '+', '/'])
            && !script.starts_with(['(', '[']);
        if is_several && !script.contains([STRIKE_ON, STRIKE_OFF]) {
            self.text += &format!("({script})");
        } else {
            self.text += script;
        }
        if is_struck {
            self.text.push(STRIKE_OFF);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn ends_in_a_word(&self) -> bool {
        !self.text.is_empty() && self.spaces.is_empty()
    }

    pub fn finish(mut self) -> String {
        if self.is_struck {
            self.text.push(STRIKE_OFF);
        }
        self.text
    }
}

/// Soft hyphens, joiners and marks of direction. Our own marks for struck text are dropped too, so
/// that a file cannot fake them.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}')
        || matches!(letter, '\u{feff}' | STRIKE_ON | STRIKE_OFF)
}
