//! How an element is shown, from its name, its style and what it inherits.

use super::css::{CssProperty, CssStyle};
use super::parse::is_block;
use crate::files::flow::{Dimensions, Font, Look, TextLevel, centimetres, points};
use crate::files::own;
use crate::files::paint::{self, FileColour, Paint, is_off_page};
use crate::files::tree::Element;

/// In centimetres. A thinner box, of two pixels at most, shows no text.
const THINNEST_BOX: f64 = 0.06;
/// In points. A size in words, such as `small`, is one that can be read.
const NAMED_SIZE: f64 = 12.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    /// It holds nothing that a student wrote.
    None,
    Hidden,
    Inline,
    /// On the line, but apart from its neighbours.
    InlineBlock,
    Block,
    Table,
    RowGroup,
    Row,
    Cell,
}

impl Display {
    pub fn of(element: &Element, style: &CssStyle) -> Self {
        let name = element.name.as_str();
        let asked = style.get(CssProperty::Display);
        let is_hidden = asked.map_or(element.attribute("hidden").is_some(), |asked| {
            asked == "none"
        });
        match (name, asked.unwrap_or_default()) {
            ("script" | "style" | "title" | "datalist" | "colgroup", _) => Self::None,
            _ if own::is_control(element) => Self::None,
            // Controls, the number of a footnote, and the second copy of a formula.
            ("nav" | "button" | "annotation", _) => Self::None,
            ("a", _) if element.attribute("role") == Some("doc-noteref") => Self::None,
            ("span", _) if has_class(element, "katex-html") => Self::None,
            ("tr", _) if style.get(CssProperty::Visibility) == Some("collapse") => Self::Hidden,
            ("template" | "noscript", _) => Self::Hidden,
            _ if is_hidden => Self::Hidden,
            ("table", _) | (_, "table" | "inline-table") => Self::Table,
            ("thead" | "tbody" | "tfoot", _) | (_, "table-row-group" | "table-header-group") => {
                Self::RowGroup
            }
            ("tr", _) | (_, "table-row") => Self::Row,
            ("td" | "th", _) | (_, "table-cell") => Self::Cell,
            (_, "inline" | "contents") => Self::Inline,
            (_, "inline-block" | "inline-flex") => Self::InlineBlock,
            (_, "block" | "flex" | "grid" | "list-item") => Self::Block,
            _ if is_block(name) => Self::Block,
            _ => Self::Inline,
        }
    }
}

/// What an element hands down to its content.
#[derive(Clone, Copy, Default)]
pub struct Inherited {
    pub look: Look,
    pub keeps_lines: bool,
    /// Its children are boxes, set apart even with no space between them.
    pub is_flexible: bool,
    is_invisible: bool,
    /// Unlike `visibility`, no child can undo it.
    is_gone: bool,
}

impl Inherited {
    pub fn page() -> Self {
        Self {
            look: Look::plain(),
            ..Self::default()
        }
    }

    pub fn hidden(self) -> Self {
        Self {
            is_gone: true,
            look: self.look.hidden(),
            ..self
        }
    }

    pub fn within(mut self, element: &Element, style: &CssStyle) -> Self {
        let name = element.name.as_str();
        // A line through a parent cannot be taken off its children.
        self.look.is_struck |= match style.get(CssProperty::Decoration) {
            Some(lines) => lines.contains("line-through"),
            None => matches!(name, "s" | "del" | "strike"),
        };
        self.look.level = match (name, style.get(CssProperty::VerticalAlign)) {
            ("td" | "th", _) => TextLevel::Baseline,
            (_, Some("sub")) | ("sub", _) => TextLevel::Subscript,
            (_, Some("super")) | ("sup", _) => TextLevel::Superscript,
            _ => self.look.level,
        };
        let font = style
            .get(CssProperty::FontFamily)
            .or(element.attribute("face"));
        self.look.font = font.map_or(self.look.font, Font::named);
        self.keeps_lines = match style.get(CssProperty::WhiteSpace) {
            Some(spaces) => spaces.starts_with("pre") || spaces == "break-spaces",
            None => self.keeps_lines || matches!(name, "pre" | "xmp"),
        };
        self.is_flexible = matches!(
            style.get(CssProperty::Display),
            Some("flex" | "inline-flex" | "grid")
        );

        self.look.paint = paint(element, style, self.look.paint);
        self.is_gone |= self.look.paint.opacity == Some(0.0) || is_out_of_sight(element, style);
        self.is_invisible = match style.get(CssProperty::Visibility) {
            Some("hidden" | "collapse") => true,
            Some("visible") => false,
            _ => self.is_invisible,
        };
        self.look.is_hidden = self.is_invisible || self.is_gone;
        self
    }
}

fn paint(element: &Element, style: &CssStyle, outer: Paint) -> Paint {
    let value = |property, attribute| {
        let value = style.get(property).or(element.attribute(attribute));
        value.filter(|value| !matches!(*value, "" | "none" | "inherit" | "unset" | "currentcolor"))
    };
    let share = |value: &str| paint::share(value, 1.0);
    let size = style.get(CssProperty::FontSize);
    let factor = size.and_then(|size| {
        let percent = size.ends_with('%').then_some(size);
        share(size.strip_suffix("em").or(percent)?)
    });
    let opacity = style.get(CssProperty::Opacity).and_then(share);
    let is_body = element.name == "body";
    let paint = Paint {
        ink: value(CssProperty::Colour, if is_body { "text" } else { "color" })
            .map(FileColour::parse),
        background: value(CssProperty::Background, "bgcolor").map(FileColour::parse),
        points: size
            .filter(|_| factor.is_none() && size != Some("inherit"))
            .map(|size| points(size).unwrap_or(NAMED_SIZE)),
        opacity: opacity.map(|opacity| opacity * outer.opacity.unwrap_or(1.0)),
    };
    let scale = style
        .get(CssProperty::Transform)
        .and_then(|transform| share(transform.strip_prefix("scale(")?.split([',', ')']).next()?));
    [factor, scale]
        .into_iter()
        .flatten()
        .fold(paint.over(outer), Paint::scaled)
}

/// Moved off the page, or cut down to nothing.
fn is_out_of_sight(element: &Element, style: &CssStyle) -> bool {
    // KaTeX and MathJax clip the one copy of a formula that can be read.
    is_moved_away(style) || is_cut_away(style) && element.child("math").is_none()
}

/// A page scrolls to the right and down, but not the other ways.
fn is_moved_away(style: &CssStyle) -> bool {
    use CssProperty::{Indent, Left, MarginLeft, MarginTop, Right, Top};
    let length = |property| style.get(property).and_then(centimetres);
    [Left, Top, Indent, MarginLeft, MarginTop]
        .into_iter()
        .filter_map(length)
        .chain(length(Right).map(|shift| -shift))
        .any(|shift| shift < 0.0 && is_off_page(shift))
}

fn is_cut_away(style: &CssStyle) -> bool {
    const EMPTY_CLIPS: [&str; 4] = ["rect(0", "rect(1px", "inset(50%", "inset(100%"];
    let clip = style.get(CssProperty::Clip).unwrap_or_default();
    let is_flat = [CssProperty::Width, CssProperty::Height]
        .into_iter()
        .filter_map(|side| centimetres(style.get(side)?))
        .any(|side| side < THINNEST_BOX);
    EMPTY_CLIPS.iter().any(|start| clip.starts_with(start))
        || is_flat && matches!(style.get(CssProperty::Overflow), Some("hidden" | "clip"))
}

pub fn size(element: &Element, style: &CssStyle) -> Dimensions {
    let side = |property, name| {
        style
            .get(property)
            .and_then(centimetres)
            .or(element.attribute(name).and_then(centimetres))
    };
    Dimensions {
        width: side(CssProperty::Width, "width"),
        height: side(CssProperty::Height, "height"),
    }
}

pub fn has_class(element: &Element, class: &str) -> bool {
    element
        .attribute("class")
        .is_some_and(|classes| classes.split_whitespace().any(|name| name == class))
}
