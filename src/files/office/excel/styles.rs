//! The look of a cell, and of the stretches of text within it.

use std::collections::HashMap;

use super::number;
use crate::files::flow::{Font, Look, TextFlow, TextLevel};
use crate::files::office::styles::{Formatting, level};
use crate::files::paint::{FileColour, Paint, office::fill};
use crate::files::tree::Element;

#[derive(Clone, Copy, Default)]
pub struct CellStyle<'a> {
    pub format: Formatting,
    pub number_format: &'a str,
}

/// A stretch of text. A font of its own replaces the cell's whole.
pub struct TextRun {
    text: String,
    font: Formatting,
}

impl CellStyle<'_> {
    pub fn write(&self, runs: &[TextRun], flow: &mut TextFlow) {
        for run in runs {
            flow.text(&run.text, self.look(run.font));
        }
    }

    /// That of a text in this font.
    pub fn look(&self, font: Formatting) -> Look {
        let mut look = font.over(self.format).look();
        look.is_hidden = number::hides_text(self.number_format);
        look.paint.ink = number::ink(self.number_format).or(look.paint.ink);
        look
    }
}

/// The colours of a workbook's theme, in the order by which styles refer to them.
pub struct Theme(Vec<FileColour>);

impl Theme {
    pub fn new(part: &Element) -> Self {
        let scheme = part.part("themeElements").part("clrScheme");
        let colour = |name| {
            let colour = scheme.part(name).children().next()?;
            colour
                .attribute("lastClr")
                .or(colour.attribute("val"))
                .map(FileColour::parse)
        };
        let others = [
            "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6",
        ];
        let mut colours = vec![
            colour("lt1").unwrap_or(FileColour::WHITE),
            colour("dk1").unwrap_or(FileColour::BLACK),
        ];
        colours.extend(others.map(|name| colour(name).unwrap_or(FileColour::Unknown)));
        Self(colours)
    }

    fn colour(&self, colour: &Element) -> FileColour {
        let plain = match (
            colour.attribute("rgb"),
            colour.number("theme"),
            colour.number("indexed"),
        ) {
            // Excel ignores the opacity, which comes first.
            (Some(digits), ..) => FileColour::parse(
                digits
                    .get(digits.len().saturating_sub(6)..)
                    .unwrap_or_default(),
            ),
            (_, Some(index), _) => self.0.get(index).copied().unwrap_or(FileColour::Unknown),
            (.., Some(1 | 9 | 65)) => FileColour::WHITE,
            (.., None | Some(0 | 8 | 64)) => FileColour::BLACK,
            _ => FileColour::Unknown,
        };
        let tint: f64 = colour
            .attribute("tint")
            .and_then(|tint| tint.parse().ok())
            .unwrap_or(0.0);
        match tint {
            ..0.0 => plain.mixed(1.0 + tint, FileColour::BLACK),
            _ => plain.mixed(1.0 - tint, FileColour::WHITE),
        }
    }

    fn background(&self, fill: &Element) -> Option<FileColour> {
        let pattern = fill.part("patternFill");
        match pattern.attribute("patternType") {
            Some("solid") => Some(self.colour(pattern.part("fgColor"))),
            None | Some("none") => fill.child("gradientFill").map(|_| FileColour::Unknown),
            Some(_) => Some(FileColour::Unknown),
        }
    }
}

/// In the order by which cells refer to them.
pub fn all<'a>(part: &'a Element, theme: &Theme) -> Vec<CellStyle<'a>> {
    let fonts: Vec<_> = part
        .part("fonts")
        .children()
        .map(|own| font(own, theme))
        .collect();
    let backgrounds: Vec<_> = part
        .part("fills")
        .children()
        .map(|fill| theme.background(fill))
        .collect();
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
            format: Formatting {
                diagonal: diagonals.get(index("borderId")).copied(),
                ..font.over(Formatting::on(
                    backgrounds.get(index("fillId")).copied().flatten(),
                ))
            },
            number_format: code.unwrap_or(number::built_in(index("numFmtId"))),
        }
    };
    part.part("cellXfs").children().map(style).collect()
}

pub fn runs(string: &Element, theme: &Theme) -> Vec<TextRun> {
    let mut runs = Vec::new();
    for part in string.children() {
        let text = match part.name.as_str() {
            "t" => part.text(),
            "r" => part.part("t").text(),
            _ => continue,
        };
        if !text.is_empty() {
            runs.push(TextRun {
                text: unescaped(&text),
                font: part
                    .child("rPr")
                    .map(|own| font(own, theme))
                    .unwrap_or_default(),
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

fn font(font: &Element, theme: &Theme) -> Formatting {
    let name = font.setting("name").or(font.setting("rFont"));
    Formatting {
        paint: Paint {
            points: font.setting("sz").and_then(|points| points.parse().ok()),
            ..Paint::of_ink(theme.colour(font.part("color")))
        },
        strike: Some(font.is_on("strike")),
        level: Some(font.setting("vertAlign").map(level).unwrap_or_default()),
        font: Some(name.map(Font::named).unwrap_or_default()),
        ..Formatting::default()
    }
}

fn has_diagonal(border: &Element) -> bool {
    let is_drawn = !matches!(
        border.part("diagonal").attribute("style"),
        None | Some("none")
    );
    is_drawn && (border.is_set("diagonalUp") || border.is_set("diagonalDown"))
}

pub fn look_in_a_shape(properties: &Element, background: Option<FileColour>) -> Look {
    let level = match properties.attribute("baseline") {
        None | Some("0") => TextLevel::Baseline,
        Some(shift) if shift.starts_with('-') => TextLevel::Subscript,
        Some(_) => TextLevel::Superscript,
    };
    let is_struck = matches!(
        properties.attribute("strike"),
        Some("sngStrike" | "dblStrike")
    );
    Look {
        is_struck,
        level,
        paint: Paint {
            ink: fill(properties),
            background,
            points: properties
                .number("sz")
                .map(|hundredths| hundredths as f64 / 100.0),
            opacity: properties.child("noFill").map(|_| 0.0),
        },
        ..Look::default()
    }
}
