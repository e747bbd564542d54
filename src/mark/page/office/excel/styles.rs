//! The look of a cell, and of the stretches of text within it.

use std::collections::HashMap;

use super::number;
use crate::mark::page::flow::{Flow, Font, Level, Look};
use crate::mark::page::office::styles::{Format, level};
use crate::mark::page::tree::Element;

#[derive(Clone, Copy, Default)]
pub struct CellStyle<'a> {
    pub format: Format,
    pub number_format: &'a str,
}

/// A stretch of text. A font of its own replaces the cell's whole.
pub struct Run {
    text: String,
    font: Format,
}

impl CellStyle<'_> {
    pub fn write(&self, runs: &[Run], flow: &mut Flow) {
        for run in runs {
            flow.text(&run.text, run.font.over(self.format).look());
        }
    }
}

/// In the order by which cells refer to them.
pub fn all(part: &Element) -> Vec<CellStyle<'_>> {
    let fonts: Vec<_> = part.part("fonts").children().map(font).collect();
    let diagonals: Vec<_> = part.part("borders").children().map(has_diagonal).collect();
    let codes = part.part("numFmts").children();
    let codes: HashMap<_, _> = codes
        .map(|code| (code.number("numFmtId"), code.attribute("formatCode")))
        .collect();
    let style = |style: &Element| {
        let index = |name| style.number(name).unwrap_or(0);
        let font = fonts.get(index("fontId")).copied().unwrap_or_default();
        let code = codes.get(&style.number("numFmtId")).copied().flatten();
        CellStyle {
            format: Format {
                diagonal: diagonals.get(index("borderId")).copied(),
                ..font
            },
            number_format: code.unwrap_or(number::built_in(index("numFmtId"))),
        }
    };
    part.part("cellXfs").children().map(style).collect()
}

pub fn runs(string: &Element) -> Vec<Run> {
    let mut runs = Vec::new();
    for part in string.children() {
        let text = match part.name.as_str() {
            "t" => part.text(),
            "r" => part.part("t").text(),
            _ => continue,
        };
        if !text.is_empty() {
            runs.push(Run {
                text: unescaped(&text),
                font: part.child("rPr").map(font).unwrap_or_default(),
            });
        }
    }
    runs
}

/// Excel writes a character that XML forbids as `_x000D_`.
fn unescaped(text: &str) -> String {
    let escaped = |rest: &str| {
        let code = rest.get(..7)?.strip_prefix("_x")?.strip_suffix('_')?;
        char::from_u32(u32::from_str_radix(code, 16).ok()?)
    };
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let (letter, length) =
            escaped(rest).map_or((letter, letter.len_utf8()), |letter| (letter, 7));
        plain.push(letter);
        rest = &rest[length..];
    }
    plain
}

fn font(font: &Element) -> Format {
    Format {
        strike: Some(font.switch("strike") == Some(true)),
        level: Some(font.setting("vertAlign").map(level).unwrap_or_default()),
        font: Some(
            font.setting("name")
                .or(font.setting("rFont"))
                .map(Font::named)
                .unwrap_or_default(),
        ),
        ..Format::default()
    }
}

fn has_diagonal(border: &Element) -> bool {
    let is_drawn = !matches!(
        border.part("diagonal").attribute("style"),
        None | Some("none")
    );
    is_drawn && (border.is_set("diagonalUp") || border.is_set("diagonalDown"))
}

pub fn look_in_a_shape(properties: &Element) -> Look {
    let level = match properties.attribute("baseline") {
        None | Some("0") => Level::Baseline,
        Some(shift) if shift.starts_with('-') => Level::Subscript,
        Some(_) => Level::Superscript,
    };
    let is_struck = matches!(
        properties.attribute("strike"),
        Some("sngStrike" | "dblStrike")
    );
    Look {
        is_struck,
        level,
        ..Look::default()
    }
}
