//! The text of a formula, and where each of its characters stands in the file.

use super::{MAX_LENGTH, errors};
use crate::base::diagnostic::{Result, Span};
use crate::base::message::Message;

pub struct FormulaText<'a> {
    pub text: &'a str,
    /// For each byte of `text`, and for its end, the offset in the file.
    offsets: Vec<usize>,
}

impl<'a> FormulaText<'a> {
    /// `text` is the meaning of the TOML string or key at `place` in `source`.
    pub fn new(text: &'a str, source: &str, place: Span) -> Result<Self> {
        if text.chars().count() > MAX_LENGTH {
            return Err(errors::too_long(Message::count(MAX_LENGTH)).at(place.start..place.start));
        }
        let written = source.get(place.clone()).unwrap_or_default();
        let has_escapes = written.starts_with('"');
        let mut rest = after_opening(written);
        let offset = |rest: &str| place.start + written.len() - rest.len();
        let mut offsets = Vec::with_capacity(text.len() + 1);
        for letter in text.chars() {
            while has_escapes && is_continued(rest) {
                rest = rest[1..].trim_start();
            }
            offsets.extend(std::iter::repeat_n(offset(rest), letter.len_utf8()));
            let length = match rest.as_bytes() {
                [b'\\', b'U', ..] if has_escapes => 10,
                [b'\\', b'u', ..] if has_escapes => 6,
                [b'\\', b'x', ..] if has_escapes => 4,
                [b'\\', ..] if has_escapes => 2,
                [b'\r', b'\n', ..] if letter == '\n' => 2,
                _ => letter.len_utf8(),
            };
            rest = rest.get(length..).unwrap_or_default();
        }
        offsets.push(offset(rest));
        Ok(Self { text, offsets })
    }

    /// Where some bytes of the text are in the file.
    pub fn place(&self, bytes: Span) -> Span {
        self.offsets[bytes.start]..self.offsets[bytes.end]
    }

    /// What stands before and after the `..` of a range.
    pub fn ends(&self) -> Option<[Self; 2]> {
        let dots = self.text.find("..")?;
        Some([0..dots, dots + 2..self.text.len()].map(|bytes| Self {
            offsets: self.offsets[bytes.start..=bytes.end].to_vec(),
            text: &self.text[bytes],
        }))
    }
}

fn after_opening(written: &str) -> &str {
    match written
        .strip_prefix("\"\"\"")
        .or(written.strip_prefix("'''"))
    {
        Some(lines) => lines
            .strip_prefix('\n')
            .or(lines.strip_prefix("\r\n"))
            .unwrap_or(lines),
        None => written.strip_prefix(['"', '\'']).unwrap_or(written),
    }
}

/// A backslash at the end of a line joins it to the next.
fn is_continued(rest: &str) -> bool {
    rest.strip_prefix('\\')
        .is_some_and(|after| after.starts_with(char::is_whitespace))
}
