//! Pictures, shapes and text boxes: which are writing, which are a sketch, and which are neither.

use super::FlowItem;

/// Under this many centimetres both ways, a picture is an icon, an emoji or a bullet.
const TINY: f64 = 1.5;
/// The most letters in a shape that may be a node of a sketch, or the cost on one of its edges.
const LABEL: usize = 20;
/// The fewest labels in a row that make a sketch, even with no line between them.
const LABELS_OF_A_SKETCH: usize = 3;

/// In centimetres, where the file says.
#[derive(Clone, Copy, Default)]
pub struct Dimensions {
    pub width: Option<f64>,
    pub height: Option<f64>,
}

impl Dimensions {
    pub fn is_tiny(self) -> bool {
        match (self.width, self.height) {
            (Some(width), Some(height)) => width.max(height) < TINY,
            (Some(side), None) | (None, Some(side)) => side < TINY,
            (None, None) => false,
        }
    }

    pub fn picture(self) -> Option<FlowItem> {
        (!self.is_tiny()).then_some(FlowItem::Picture)
    }
}

/// A length of CSS or OpenDocument. With no unit, it is in pixels.
pub fn centimetres(length: &str) -> Option<f64> {
    let length = length.trim();
    let number = length.trim_end_matches(char::is_alphabetic);
    let per_inch = match &length[number.len()..] {
        "in" => 1.0,
        "cm" => 2.54,
        "mm" => 25.4,
        "pt" => 72.0,
        "pc" | "em" | "rem" => 6.0,
        "px" | "" => 96.0,
        _ => return None,
    };
    Some(number.parse::<f64>().ok()? / per_inch * 2.54)
}

/// The same in points, as type is measured.
pub fn points(length: &str) -> Option<f64> {
    centimetres(length).map(|length| length / 2.54 * 72.0)
}

/// A shape or a text box, from what is written in it.
pub fn shape(content: Vec<FlowItem>) -> Vec<FlowItem> {
    let (unseen, content): (Vec<_>, Vec<_>) = content.into_iter().partition(FlowItem::is_unseen);
    let mut items = if content.is_empty() {
        vec![FlowItem::Drawing]
    } else if is_label(&content) {
        vec![FlowItem::Label(content)]
    } else {
        content
    };
    items.extend(unseen);
    items
}

fn is_label(content: &[FlowItem]) -> bool {
    let mut letters = 0;
    for item in content {
        match item {
            FlowItem::Line(line) if !states_something(line) => letters += line.chars().count(),
            _ => return false,
        }
    }
    letters <= LABEL
}

/// `Coût : 11` does, and `F : 9` does not.
fn states_something(line: &str) -> bool {
    line.split_once(':')
        .is_some_and(|(subject, _)| subject.trim().chars().count() > 2)
}

/// Makes one drawing of the shapes that follow each other. Labels with no sketch are lines.
pub fn with_sketches(items: Vec<FlowItem>) -> Vec<FlowItem> {
    let is_shape = |item: &FlowItem| matches!(item, FlowItem::Drawing | FlowItem::Label(_));
    let mut settled = Vec::new();
    let mut items = items.into_iter().peekable();
    while items.peek().is_some() {
        let shapes: Vec<_> = std::iter::from_fn(|| items.next_if(is_shape)).collect();
        if shapes.contains(&FlowItem::Drawing) || shapes.len() >= LABELS_OF_A_SKETCH {
            settled.push(FlowItem::Drawing);
        } else {
            for shape in shapes {
                if let FlowItem::Label(lines) = shape {
                    settled.extend(lines);
                }
            }
        }
        settled.extend(items.next());
    }
    settled
}
