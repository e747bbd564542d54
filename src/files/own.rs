//! What `search` itself puts in a file beside its text. None of it is a student's work.

use base64::Engine;

use super::tree::{self, Element};

pub fn is_comment(text: &str) -> bool {
    text.starts_with(r"Needs, in the preamble: \usepackage") || text == "Needs no package."
}

/// The captions of the player, a notice at the top of a page, and the bar under a sheet.
pub fn is_control(element: &Element) -> bool {
    match element.name.as_str() {
        "section" => {
            element.attribute("class") == Some("captions")
                && element.attribute("aria-live").is_some()
        }
        "div" => element.attribute("data-notice").is_some(),
        "footer" => element.attribute("data-sheet").is_some(),
        _ => false,
    }
}

pub fn is_svg(svg: &Element) -> bool {
    let settings = [
        ("role", "img"),
        ("font-family", "Helvetica, Arial, sans-serif"),
        ("text-anchor", "middle"),
    ];
    svg.name == "svg"
        && settings
            .iter()
            .all(|&(name, value)| svg.attribute(name) == Some(value))
        && has_plain_shapes(svg)
}

fn has_plain_shapes(parent: &Element) -> bool {
    parent.children().all(|child| {
        matches!(
            child.name.as_str(),
            "title" | "g" | "rect" | "line" | "circle" | "text"
        ) && has_plain_shapes(child)
    })
}

/// An SVG within its address, or in a file that is named after its checksum or its sheet's code.
pub fn is_image(address: &str, description: &str) -> bool {
    if let Some(data) = address.strip_prefix("data:image/svg+xml;base64,") {
        let bytes = base64::engine::general_purpose::STANDARD
            .decode(data)
            .unwrap_or_default();
        return tree::xml(&String::from_utf8_lossy(&bytes)).is_ok_and(|svg| is_svg(&svg));
    }
    let Some(stem) = address.strip_suffix(".svg") else {
        return false;
    };
    match stem.split_once('-').unwrap_or((stem, "1")) {
        ("figure", checksum) => checksum.len() == 8 && u32::from_str_radix(checksum, 16).is_ok(),
        (code, number) => {
            let shape = |sign| match sign {
                'A'..='Z' => 'A',
                '0'..='9' => '0',
                _ => '?',
            };
            code.chars().map(shape).eq("A0A0A".chars())
                && is_number(number)
                && description.contains(code)
        }
    }
}

/// A group of shapes, from its name and theirs. Word and LibreOffice name a new shape with a word.
pub fn is_group<'a>(name: Option<&str>, mut shapes: impl Iterator<Item = &'a Element>) -> bool {
    name.and_then(|name| name.strip_prefix("Figure "))
        .is_some_and(is_number)
        && shapes.all(|shape| {
            shape
                .attribute("name")
                .is_none_or(|name| name.is_empty() || is_number(name))
        })
}

fn is_number(text: &str) -> bool {
    text.parse::<usize>().is_ok()
}

/// From the inside of a `picture` environment, whose first line is its size.
pub fn is_latex_figure(source: &str) -> bool {
    let is_mark = |line: &str| line.starts_with(r"\put(") && line.contains(r"){\color[RGB]{");
    let mut marks = source.trim().lines().skip(1).map(str::trim).peekable();
    marks.peek().is_some() && marks.all(is_mark)
}

/// The length of the figure that a Typst source goes on with after a `#`, if it does.
pub fn typst_figure(source: &str) -> Option<usize> {
    // The second is how figures were written before they shrank to fit.
    let (_, end) = [
        ("layout(room => align(center, scale(", "}))))"),
        ("align(center, box(width: ", "}))"),
    ]
    .into_iter()
    .find(|(start, _)| source.starts_with(start))?;
    let is_mark = |line: &&str| {
        line.starts_with("  place(top + left, dx: ")
            && line.contains("rgb(\"#")
            && !line.contains("image(")
    };
    let first = source.get(..source.floor_char_boundary(200))?.find('\n')? + 1;
    let marks: usize = source[first..]
        .split_inclusive('\n')
        .take_while(is_mark)
        .map(str::len)
        .sum();
    (marks > 0 && source[first + marks..].starts_with(end)).then_some(first + marks + end.len())
}
