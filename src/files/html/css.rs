//! Which rules of a page's style sheets hold for an element.

use std::cell::Cell;

use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::parse::COMMENT;
use crate::files::Unreadable;
use crate::files::tree::Element;

/// The most work in matching selectors, whose time can grow as a power of the depth.
const MAX_STEPS: usize = 100_000_000;
const MAX_RULES: usize = 50_000;
const LONGEST_SELECTOR: usize = 300;
/// No value that matters is longer, and each element gets a copy.
const LONGEST_VALUE: usize = 60;

/// The properties that change what is read.
#[derive(Clone, Copy, PartialEq)]
pub enum CssProperty {
    Display,
    Visibility,
    Opacity,
    Decoration,
    WhiteSpace,
    VerticalAlign,
    FontFamily,
    FontSize,
    Width,
    Height,
    Colour,
    Background,
    Overflow,
    Clip,
    Transform,
    Left,
    Right,
    Top,
    Indent,
    MarginLeft,
    MarginTop,
}

impl CssProperty {
    fn named(name: &str) -> Option<Self> {
        Some(match name.trim().to_ascii_lowercase().as_str() {
            "display" => Self::Display,
            "visibility" => Self::Visibility,
            "opacity" => Self::Opacity,
            "text-decoration" | "text-decoration-line" => Self::Decoration,
            "white-space" | "white-space-collapse" => Self::WhiteSpace,
            "vertical-align" => Self::VerticalAlign,
            "font-family" => Self::FontFamily,
            "font-size" => Self::FontSize,
            "width" => Self::Width,
            "height" | "max-height" => Self::Height,
            "color" | "-webkit-text-fill-color" => Self::Colour,
            "background" | "background-color" | "background-image" => Self::Background,
            "overflow" => Self::Overflow,
            "clip" | "clip-path" => Self::Clip,
            "transform" => Self::Transform,
            "left" => Self::Left,
            "right" => Self::Right,
            "top" => Self::Top,
            "text-indent" => Self::Indent,
            "margin-left" => Self::MarginLeft,
            "margin-top" => Self::MarginTop,
            _ => return None,
        })
    }
}

#[derive(Clone)]
struct Declaration {
    property: CssProperty,
    value: String,
    is_important: bool,
}

/// At most one declaration for each property.
#[derive(Clone, Default)]
pub struct CssStyle(Vec<Declaration>);

impl CssStyle {
    pub fn parse(text: &str) -> Self {
        let mut style = Self::default();
        for (name, value) in text.split(';').filter_map(|part| part.split_once(':')) {
            let Some(property) = CssProperty::named(name) else {
                continue;
            };
            let is_important = value.contains('!');

            let value: String = value
                .trim()
                .chars()
                .take_while(|&sign| sign != '!')
                .take(LONGEST_VALUE)
                .collect();
            style.declare(Declaration {
                property,
                value: value.trim().to_ascii_lowercase(),
                is_important,
            });
        }
        style
    }

    fn declare(&mut self, new: Declaration) {
        match self.0.iter_mut().find(|old| old.property == new.property) {
            Some(old) if old.is_important && !new.is_important => {}
            Some(old) => *old = new,
            None => self.0.push(new),
        }
    }

    fn add(&mut self, later: &Self) {
        later
            .0
            .iter()
            .for_each(|declaration| self.declare(declaration.clone()));
    }

    pub fn get(&self, property: CssProperty) -> Option<&str> {
        let declaration = self.0.iter().find(|own| own.property == property)?;
        Some(&declaration.value)
    }
}

/// An element, with the way to it from the root.
#[derive(Clone, Copy)]
pub struct ElementPath<'a> {
    pub element: &'a Element,
    /// Its parent, and its index among the parent's nodes.
    pub within: Option<(&'a ElementPath<'a>, usize)>,
}

pub struct StyleSheet<'a> {
    /// From the weakest to the strongest.
    rules: Vec<(Selector<'a>, CssStyle)>,
    steps: Cell<usize>,
}

impl<'a> StyleSheet<'a> {
    /// `sheet` has no comments. The rules for paper or for some sizes of screen are left out.
    pub fn new(sheet: &'a str) -> Result<Self, Unreadable> {
        let mut rules = Vec::new();
        // How many blocks are open, counted from the outermost one that is left out.
        let (mut skipped, mut selectors) = (0, "");
        for piece in sheet.split_inclusive(['{', '}']) {
            if let Some(head) = piece.strip_suffix('{') {
                selectors = head.rsplit(';').next().unwrap_or_default().trim();
                let media = selectors.strip_prefix("@media");
                if skipped > 0 || (selectors.starts_with('@') && !media.is_some_and(is_for_screens))
                {
                    skipped += 1;
                }
            } else if skipped > 0 {
                (skipped, selectors) = (skipped - 1, "");
            } else {
                let style = CssStyle::parse(piece.trim_end_matches('}'));
                let listed = std::mem::take(&mut selectors).split(',').map(str::trim);
                if !style.0.is_empty() {
                    let parsed = listed
                        .filter(|text| is_safe(text))
                        .filter_map(Selector::parse);
                    rules.extend(
                        parsed
                            .take(MAX_RULES + 1)
                            .map(|selector| (selector, style.clone())),
                    );
                }
                if rules.len() > MAX_RULES {
                    return Err(Unreadable::TooLarge);
                }
            }
        }
        rules.sort_by_key(|(selector, _)| selector.specificity());
        Ok(Self {
            rules,
            steps: Cell::new(0),
        })
    }

    pub fn style(&self, place: ElementPath) -> CssStyle {
        let (mut style, steps) = (CssStyle::default(), &self.steps);
        let candidate = Selectable { place, steps };
        for (selector, declared) in &self.rules {
            if !candidate.spend(1) {
                break;
            }
            if selector.matches(&candidate) && candidate.spend(10 * declared.0.len()) {
                style.add(declared);
            }
        }
        style.add(&CssStyle::parse(place.element.value("style")));
        style
    }

    pub fn check(&self) -> Result<(), Unreadable> {
        if self.steps.get() > MAX_STEPS {
            Err(Unreadable::TooLarge)
        } else {
            Ok(())
        }
    }
}

/// Matching recurses along a selector, and takes for granted that no combinator starts it.
fn is_safe(selector: &str) -> bool {
    selector.len() <= LONGEST_SELECTOR && !selector.starts_with(['>', '+'])
}

fn is_for_screens(media: &str) -> bool {
    media
        .split(',')
        .any(|medium| matches!(medium.trim(), "" | "all" | "screen" | "only screen"))
}

/// All the style sheets of a page as one, without their comments.
pub fn sheet(root: &Element) -> String {
    let mut sheet = String::new();
    for element in root.find_all("style") {
        if !element.attribute("media").is_none_or(is_for_screens) {
            continue;
        }
        let text = element.text().replace("<!--", "").replace("-->", "");
        let mut rest = text.as_str();
        while let Some((before, comment)) = rest.split_once("/*") {
            sheet += before;
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        }
        sheet += rest;
    }
    sheet
}

/// An element as a selector sees it. Past the limit on work, it has no relatives.
#[derive(Clone, Copy)]
struct Selectable<'a> {
    place: ElementPath<'a>,
    steps: &'a Cell<usize>,
}

impl Selectable<'_> {
    fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.steps.get() <= MAX_STEPS
    }
}

impl simplecss::Element for Selectable<'_> {
    fn parent_element(&self) -> Option<Self> {
        let (&place, _) = self.place.within?;
        self.spend(1).then_some(Self { place, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let (parent, index) = self.place.within?;
        let mut before = parent.element.nodes[..index].iter().enumerate().rev();
        let (index, element) = before.find_map(|(index, node)| {
            // Past the limit, the search ends at once.
            let element = node
                .element()
                .filter(|element| element.name != COMMENT || !self.spend(1))?;
            Some((index, element))
        })?;
        let within = Some((parent, index));
        let place = ElementPath { element, within };
        Some(Self { place, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.place.element.name.eq_ignore_ascii_case(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        let element = self.place.element;
        self.spend(element.attributes.len())
            && element
                .attribute(name)
                .is_some_and(|value| self.spend(value.len() / 16) && operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
