//! The pictures, shapes and text boxes of Word and Excel: DrawingML, and the older VML.

use crate::files::flow::{Dimensions, FlowItem, are_shapes, centimetres, hidden, shape};
use crate::files::own;
use crate::files::paint::{FileColour, office::fill};
use crate::files::tree::Element;

const UNITS_PER_CENTIMETRE: f64 = 360_000.0;

/// Reads the paragraphs and tables of a text box, on its background.
pub type BoxReader<'a> = dyn FnMut(&Element, Option<FileColour>) -> Vec<FlowItem> + 'a;

pub fn items(drawing: &Element, read: &mut BoxReader) -> Vec<FlowItem> {
    within(drawing, Dimensions::default(), read)
}

fn within(element: &Element, outer: Dimensions, read: &mut BoxReader) -> Vec<FlowItem> {
    let items = drawn(element, outer, read);
    let name = element.part("docPr").attribute("name");
    if is_hidden(element) {
        hidden(items)
    } else if is_own(name, element) && are_shapes(&items) {
        Vec::new()
    } else {
        items
    }
}

fn is_own(name: Option<&str>, anchor: &Element) -> bool {
    let group = anchor.part("graphic").part("graphicData").child("wgp");
    group.is_some_and(|group| own::is_group(name, group.find_all("cNvPr").into_iter()))
}

fn drawn(element: &Element, outer: Dimensions, read: &mut BoxReader) -> Vec<FlowItem> {
    let size = size(element).unwrap_or(outer);
    match element.name.as_str() {
        "pic" => Vec::from_iter(size.picture()),
        // Handwriting comes in strokes, however small.
        "contentPart" | "ink" => vec![FlowItem::Picture],
        "wsp" | "sp" | "shape" | "rect" | "roundrect" | "oval" | "image" => {
            one_shape(element, size, read)
        }
        "cxnSp" | "line" | "polyline" | "curve" | "arc" | "chart" | "relIds" => {
            vec![FlowItem::Drawing]
        }
        "shapetype" => Vec::new(),
        _ => element
            .children()
            .flat_map(|child| within(child, size, read))
            .collect(),
    }
}

fn one_shape(element: &Element, size: Dimensions, read: &mut BoxReader) -> Vec<FlowItem> {
    if element.child("ink").is_some() {
        return vec![FlowItem::Picture];
    }
    let boxes = [
        element.find_all("txbxContent"),
        element.all("txBody").collect(),
    ]
    .concat();
    let mut content: Vec<_> = boxes
        .iter()
        .flat_map(|text| read(text, background(element)))
        .collect();
    if element.child("imagedata").is_some() || element.part("spPr").child("blipFill").is_some() {
        content.extend(size.picture());
        return content;
    }
    let is_text_box = element.part("cNvSpPr").is_set("txBox")
        || element.attribute("type") == Some("#_x0000_t202");
    let is_rule = element.attribute("hr").is_some();
    if content.is_empty() && (is_text_box || is_rule) {
        content
    } else {
        shape(content)
    }
}

fn background(shape: &Element) -> Option<FileColour> {
    let properties = shape.part("spPr");
    let is_themed = shape
        .part("style")
        .part("fillRef")
        .number("idx")
        .is_some_and(|index| index > 0);
    // VML writes `white [3212]`.
    let older = shape
        .attribute("fillcolor")
        .and_then(|colour| colour.split(' ').next());
    if properties.child("noFill").is_some() || shape.attribute("filled") == Some("f") {
        return None;
    }
    fill(properties)
        .or(older.map(FileColour::parse))
        .or(is_themed.then_some(FileColour::Unknown))
}

fn is_hidden(element: &Element) -> bool {
    let holders = [element, element.part("nvPicPr"), element.part("nvSpPr")];
    element.part("docPr").is_set("hidden")
        || holders
            .iter()
            .any(|holder| holder.part("cNvPr").is_set("hidden"))
        || style(element, "visibility") == Some("hidden")
}

/// The parts of a group are measured in units of its own, so they go by the size of the whole.
fn size(element: &Element) -> Option<Dimensions> {
    let extent = match element.name.as_str() {
        "inline" | "anchor" => element.child("extent")?,
        "oneCellAnchor" | "absoluteAnchor" => element.child("ext")?,
        "twoCellAnchor" => element.part("pic").part("spPr").part("xfrm").child("ext")?,
        _ => {
            let side = |name| {
                centimetres(
                    style(element, name).filter(|side| side.ends_with(char::is_alphabetic))?,
                )
            };
            return Some(Dimensions {
                width: Some(side("width")?),
                height: side("height"),
            });
        }
    };
    // Some programs write 0 for a size that they leave to the anchor.
    let side =
        |name| Some(extent.number(name).filter(|&units| units > 0)? as f64 / UNITS_PER_CENTIMETRE);
    Some(Dimensions {
        width: side("cx"),
        height: side("cy"),
    })
}

fn style<'a>(element: &'a Element, property: &str) -> Option<&'a str> {
    let mut declarations = element
        .attribute("style")?
        .split(';')
        .filter_map(|part| part.split_once(':'));
    let (_, value) = declarations.find(|(name, _)| name.trim() == property)?;
    Some(value.trim())
}
