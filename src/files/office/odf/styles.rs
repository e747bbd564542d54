//! The styles of OpenDocument.

use std::collections::HashMap;

use crate::files::flow::{Font, TextLevel, centimetres, points};
use crate::files::office::styles::{Formatting, Styles};
use crate::files::paint;
use crate::files::paint::{FileColour, Paint, SPECK, is_off_page};
use crate::files::tree::Element;

/// The named styles of the file, and the automatic ones of one of its parts.
pub fn of_part<'a>(common: &'a Element, part: &'a Element) -> Styles<'a> {
    let mut styles = Styles::default();
    let all = || {
        common
            .part("styles")
            .children()
            .chain(part.part("automatic-styles").children())
    };
    // A number format may have a colour, which beats the font's.
    let inks: HashMap<_, _> = all()
        .filter(|style| style.name.ends_with("-style"))
        .filter_map(|style| Some((style.attribute("name")?, paint(style).ink?)))
        .collect();
    for style in all().filter(|style| style.name == "style") {
        let mut format = format(style);
        let number = style.attribute("data-style-name");
        format.paint.ink = number
            .and_then(|name| inks.get(name).copied())
            .or(format.paint.ink);
        if let (Some(family), Some(name)) = (style.attribute("family"), style.attribute("name")) {
            styles.define(family, name, style.attribute("parent-style-name"), format);
        }
    }
    styles
}

fn format(style: &Element) -> Formatting {
    let text = style.part("text-properties");
    let cell = style.part("table-cell-properties");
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
    Formatting {
        strike,
        double_strike: None,
        diagonal: diagonals[0].max(diagonals[1]),
        hidden: is_out_of_sight(style)
            .then_some(true)
            .or(is_shown.map(|shown| matches!(shown, "none" | "false"))),
        paint: paint(style),
        level: text.attribute("text-position").map(level),
        font: text
            .attribute("font-name")
            .or(text.attribute("font-family"))
            .map(Font::named),
    }
}

/// A flat row, a thin column, or a paragraph that is pulled off the page.
fn is_out_of_sight(style: &Element) -> bool {
    let row = style.part("table-row-properties");
    let column = style.part("table-column-properties");
    let size = row
        .attribute("row-height")
        .or(column.attribute("column-width"));
    let indent = style
        .part("paragraph-properties")
        .attribute("margin-left")
        .and_then(centimetres);
    size.and_then(points).is_some_and(|size| size <= SPECK)
        || indent.is_some_and(|indent| indent < 0.0 && is_off_page(indent))
}

fn paint(style: &Element) -> Paint {
    let text = style.part("text-properties");
    let shape = style.part("graphic-properties");
    let share = |percent: &str| paint::share(percent.strip_suffix('%')?, 100.0);
    let fill = match shape.attribute("fill") {
        Some("none") => None,
        None | Some("solid") => shape.attribute("fill-color"),
        other => other,
    };
    let background = style
        .children()
        .filter_map(|part| part.attribute("background-color"))
        .filter(|&colour| colour != "transparent")
        .last();
    let size = text.attribute("font-size");
    let paint = Paint {
        ink: text
            .is_set("use-window-font-color")
            .then_some(FileColour::Unknown)
            .or(text.attribute("color").map(FileColour::parse)),
        background: background.or(fill).map(FileColour::parse),
        points: size.and_then(points),
        opacity: text.attribute("opacity").and_then(share),
    };
    size.and_then(share)
        .map_or(paint, |factor| paint.scaled(factor))
}

/// From `sub 58%`, or `-33% 58%`.
fn level(position: &str) -> TextLevel {
    let shift = position.split(' ').next().unwrap_or_default();
    match (shift, shift.trim_end_matches('%').parse().unwrap_or(0.0)) {
        ("sub", _) | (_, ..0.0) => TextLevel::Subscript,
        ("super", _) | (_, 1.0..) => TextLevel::Superscript,
        _ => TextLevel::Baseline,
    }
}
