//! The colours and sizes of Word's text, and of the shapes of Word and Excel.

use super::{FileColour, Paint, share};
use crate::files::tree::Element;

/// From the properties of a run.
pub fn of_run(properties: &Element) -> Paint {
    let highlight = properties
        .setting("highlight")
        .filter(|&name| name != "none");
    let effect = properties.part("textFill");
    // Unlike a shape's `alpha`, this one is a transparency, in thousandths of a percent.
    let transparency = effect
        .find_all("alpha")
        .first()
        .and_then(|alpha| alpha.number("val"));
    let is_hollow = effect.child("noFill").is_some()
        && properties.part("textOutline").child("solidFill").is_none();
    Paint {
        ink: fill(effect).or(properties.setting("color").map(FileColour::parse)),
        background: highlight.map(FileColour::parse).or(shading(properties)),
        points: properties
            .part("sz")
            .number("val")
            .map(|halves| halves as f64 / 2.0),
        opacity: transparency
            .map(|part| 1.0 - part as f64 / 1e5)
            .or(is_hollow.then_some(0.0)),
    }
}

/// From the properties of a run, a paragraph, a cell or a table.
pub fn shading(properties: &Element) -> Option<FileColour> {
    let shading = properties.child("shd")?;
    let colour = |name| {
        shading
            .attribute(name)
            .filter(|&colour| colour != "auto")
            .map(FileColour::parse)
    };
    // A pattern covers a share of the fill.
    let share = match shading.value("val") {
        "nil" => return None,
        "solid" => 1.0,
        pattern => pattern
            .strip_prefix("pct")
            .and_then(|percent| share(percent, 100.0))
            .unwrap_or(0.0),
    };
    if share == 0.0 {
        return colour("fill");
    }
    let pattern = colour("color").unwrap_or(FileColour::BLACK);
    Some(pattern.mixed(share, colour("fill").unwrap_or(FileColour::WHITE)))
}

/// From the properties of a shape, or of a run in one.
pub fn fill(properties: &Element) -> Option<FileColour> {
    let Some(solid) = properties.child("solidFill") else {
        return properties
            .child("gradFill")
            .or(properties.child("blipFill"))
            .map(|_| FileColour::Unknown);
    };
    let colour = solid.children().next()?;
    Some(match colour.attribute("val")? {
        _ if colour.child("lumMod").is_some() => FileColour::Unknown,
        "bg1" | "lt1" | "window" => FileColour::WHITE,
        "tx1" | "dk1" | "windowText" => FileColour::BLACK,
        value => FileColour::parse(value),
    })
}
