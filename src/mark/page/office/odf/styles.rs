//! The styles of OpenDocument.

use crate::mark::page::flow::{Font, Level};
use crate::mark::page::office::styles::{Format, Styles};
use crate::mark::page::tree::Element;

/// The named styles of the file, and the automatic ones of one of its parts.
pub fn of_part<'a>(common: &'a Element, part: &'a Element) -> Styles<'a> {
    let mut styles = Styles::default();
    for style in common
        .part("styles")
        .all("style")
        .chain(part.part("automatic-styles").all("style"))
    {
        if let (Some(family), Some(name)) = (style.attribute("family"), style.attribute("name")) {
            styles.define(
                family,
                name,
                style.attribute("parent-style-name"),
                format(style),
            );
        }
    }
    styles
}

fn format(style: &Element) -> Format {
    let (text, cell) = (
        style.part("text-properties"),
        style.part("table-cell-properties"),
    );
    let is_drawn = |line: &str| line != "none";
    let strike = match text.attribute("text-line-through-type") {
        Some("none") => Some(false),
        kind => text
            .attribute("text-line-through-style")
            .or(kind)
            .map(is_drawn),
    };
    let diagonals =
        ["diagonal-tl-br", "diagonal-bl-tr"].map(|name| cell.attribute(name).map(is_drawn));
    let is_shown = style
        .part("table-properties")
        .attribute("display")
        .or(text.attribute("display"));
    Format {
        strike,
        double_strike: None,
        diagonal: diagonals[0].max(diagonals[1]),
        hidden: is_shown.map(|shown| matches!(shown, "none" | "false")),
        level: text.attribute("text-position").map(level),
        font: text
            .attribute("font-name")
            .or(text.attribute("font-family"))
            .map(Font::named),
    }
}

/// From `sub 58%`, or `-33% 58%`.
fn level(position: &str) -> Level {
    let shift = position.split(' ').next().unwrap_or_default();
    match (shift, shift.trim_end_matches('%').parse().unwrap_or(0.0)) {
        ("sub", _) | (_, ..0.0) => Level::Subscript,
        ("super", _) | (_, 1.0..) => Level::Superscript,
        _ => Level::Baseline,
    }
}
