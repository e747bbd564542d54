//! How an element is shown, from its name, its style and what it inherits.

use super::css::{Property, Style};
use super::parse::is_block;
use crate::mark::page::flow::{Font, Level, Look, Size, centimetres};
use crate::mark::page::tree::Element;

#[derive(Clone, Copy, PartialEq)]
pub enum Display {
    None,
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
    pub fn of(element: &Element, style: &Style) -> Self {
        let name = element.name.as_str();
        let asked = style.get(Property::Display);
        if asked == Some("none") || (asked.is_none() && element.attribute("hidden").is_some()) {
            return Self::None;
        }
        match (name, asked.unwrap_or_default()) {
            (
                "script" | "style" | "title" | "template" | "noscript" | "datalist" | "colgroup",
                _,
            ) => Self::None,
            // Controls, the number of a footnote, and the second copy of a formula.
            ("nav" | "button" | "annotation", _) => Self::None,
            ("a", _) if element.attribute("role") == Some("doc-noteref") => Self::None,
            ("span", _) if has_class(element, "katex-html") => Self::None,
            ("tr", _) if style.get(Property::Visibility) == Some("collapse") => Self::None,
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
pub struct Context {
    pub look: Look,
    pub keeps_lines: bool,
    /// Its children are boxes, set apart even with no space between them.
    pub is_flexible: bool,
    is_invisible: bool,
    is_transparent: bool,
    has_no_size: bool,
}

impl Context {
    pub fn within(mut self, element: &Element, style: &Style) -> Self {
        let name = element.name.as_str();
        // A line through a parent cannot be taken off its children.
        self.look.is_struck |= match style.get(Property::Decoration) {
            Some(lines) => lines.contains("line-through"),
            None => matches!(name, "s" | "del" | "strike"),
        };
        self.look.level = match (name, style.get(Property::VerticalAlign)) {
            ("td" | "th", _) => Level::Baseline,
            (_, Some("sub")) | ("sub", _) => Level::Subscript,
            (_, Some("super")) | ("sup", _) => Level::Superscript,
            _ => self.look.level,
        };
        let font = style
            .get(Property::FontFamily)
            .or(element.attribute("face"));
        self.look.font = font.map_or(self.look.font, Font::named);
        self.keeps_lines = match style.get(Property::WhiteSpace) {
            Some(spaces) => spaces.starts_with("pre") || spaces == "break-spaces",
            None => self.keeps_lines || matches!(name, "pre" | "xmp"),
        };
        self.is_flexible = matches!(
            style.get(Property::Display),
            Some("flex" | "inline-flex" | "grid")
        );

        let is_zero = |value| centimetres(value) == Some(0.0);
        self.is_transparent |= style.get(Property::Opacity).is_some_and(is_zero);
        self.has_no_size = style
            .get(Property::FontSize)
            .map_or(self.has_no_size, is_zero);
        self.is_invisible = match style.get(Property::Visibility) {
            Some("hidden" | "collapse") => true,
            Some("visible") => false,
            _ => self.is_invisible,
        };
        self.look.is_hidden = self.is_invisible || self.is_transparent || self.has_no_size;
        self
    }
}

pub fn size(element: &Element, style: &Style) -> Size {
    let side = |property, name| {
        style
            .get(property)
            .and_then(centimetres)
            .or(element.attribute(name).and_then(centimetres))
    };
    Size {
        width: side(Property::Width, "width"),
        height: side(Property::Height, "height"),
    }
}

pub fn has_class(element: &Element, class: &str) -> bool {
    element
        .attribute("class")
        .is_some_and(|classes| classes.split_whitespace().any(|name| name == class))
}
