//! OpenDocument texts and spreadsheets, zipped or flat.

mod styles;
mod table;

use std::collections::HashMap;

use super::CellView;
use super::package::Package;
use super::styles::{Formatting, Styles};
use crate::files::budget::SizeBudget;
use crate::files::flow::{
    self, Dimensions, FlowItem, TextFlow, are_shapes, centimetres, hidden, shape,
};
use crate::files::math::mathml;
use crate::files::tree::{self, Element, XmlNode};
use crate::files::{Body, Unreadable, own, unseen};

/// More spaces in a row than this look no different.
const MAX_SPACES: usize = 200;

pub fn read(package: &Package, view: CellView) -> Result<Body, Unreadable> {
    let manifest = package.optional(Some("META-INF/manifest.xml"))?;
    if !manifest.find_all("encryption-data").is_empty() {
        return Err(Unreadable::OldOffice);
    }
    let content = package.xml("content.xml")?;
    if content.name != "document-content" {
        return Err(Unreadable::Archive);
    }
    let common = package.optional(Some("styles.xml"))?;
    read_parts(&content, &common, Some(package), view)
}

/// A `.fodt` or `.fods` file, which holds all the parts in one.
pub fn read_flat(text: &str) -> Result<Body, Unreadable> {
    let document = tree::xml(text)?;
    read_parts(&document, &document, None, CellView::Shown)
}

fn read_parts(
    content: &Element,
    common: &Element,
    package: Option<&Package>,
    view: CellView,
) -> Result<Body, Unreadable> {
    let budget = SizeBudget::default();
    let fields = form_values(content);
    let reader = |part| OdfReader {
        styles: styles::of_part(common, part),
        package,
        fields: &fields,
        budget: &budget,
        notes: Vec::new(),
    };
    let (mut body, mut margins) = (reader(content), reader(common));
    if let Some(workbook) = content.part("body").child("spreadsheet") {
        return body.workbook(workbook, view);
    }
    let mut items = margins.margins(common, "header");
    items.extend(body.content(content.part("body"), Formatting::default()));
    items.append(&mut body.notes);
    items.extend(margins.margins(common, "footer"));
    flow::body(items, &budget)
}

/// What is typed in each field of a form, by its id. The text only says where the field is.
fn form_values(content: &Element) -> HashMap<&str, &str> {
    let fields = content
        .find_all("form")
        .into_iter()
        .flat_map(Element::children);
    let values = fields
        .filter_map(|field| Some((field.attribute("id")?, field.attribute("current-value")?)));
    values.collect()
}

struct OdfReader<'a> {
    styles: Styles<'a>,
    package: Option<&'a Package<'a>>,
    fields: &'a HashMap<&'a str, &'a str>,
    budget: &'a SizeBudget,
    /// Footnotes, which are read after the body.
    notes: Vec<FlowItem>,
}

impl OdfReader<'_> {
    fn margins(&mut self, common: &Element, kind: &str) -> Vec<FlowItem> {
        let margins = common
            .part("master-styles")
            .all("master-page")
            .flat_map(Element::children);
        let shown = margins.filter(|part| {
            part.name.starts_with(kind) && part.attribute("display") != Some("false")
        });
        let items = shown.flat_map(|part| self.content(part, Formatting::default()));
        let mut lines = flow::margin(items.collect());
        lines.dedup();
        lines
    }

    fn styled(&self, element: &Element, family: &str, outer: Formatting) -> Formatting {
        self.styles
            .format(family, element.attribute("style-name"))
            .over(outer)
    }

    fn content(&mut self, parent: &Element, format: Formatting) -> Vec<FlowItem> {
        let mut flow = TextFlow::new(self.budget);
        parent
            .children()
            .for_each(|child| self.block(child, format, &mut flow));
        flow.finish()
    }

    fn block(&mut self, element: &Element, format: Formatting, flow: &mut TextFlow) {
        match element.name.as_str() {
            "p" | "h" => {
                let mut format = self.styled(element, "paragraph", format);
                // A field hides its whole paragraph.
                if element
                    .all("hidden-paragraph")
                    .any(|field| field.is_set("is-hidden"))
                {
                    format.hidden = Some(true);
                }
                self.inline(element, format, flow);
                flow.end_paragraph();
            }
            "table" if self.is_hidden(element, "table") => {
                flow.anchor(hidden(self.content(element, format)))
            }
            "table" => flow.table(self.table(element)),
            "section"
                if element.attribute("display") == Some("none") || element.is_set("is-hidden") =>
            {
                flow.anchor(hidden(self.content(element, format)));
                flow.end_paragraph();
            }
            "annotation" => flow.anchor(self.comment(element)),
            "tracked-changes" | "forms" => {}
            _ => match self.floating(element, format, flow) {
                Some(items) => flow.anchor(items),
                None => element
                    .children()
                    .for_each(|child| self.block(child, format, flow)),
            },
        }
    }

    /// Without its author and its date.
    fn comment(&mut self, annotation: &Element) -> Vec<FlowItem> {
        hidden(self.content(annotation, Formatting::default()))
    }

    /// The content of a shape or of a frame's box, on the background that `owner` has.
    fn boxed(&mut self, owner: &Element, text: &Element) -> Vec<FlowItem> {
        self.content(text, self.background(owner, "graphic"))
    }

    /// All that an element's style hands down to what it holds.
    fn background(&self, element: &Element, family: &str) -> Formatting {
        Formatting::on(
            self.styled(element, family, Formatting::default())
                .paint
                .background,
        )
    }

    fn inline(&mut self, parent: &Element, format: Formatting, flow: &mut TextFlow) {
        for node in &parent.nodes {
            match node {
                XmlNode::Element(element) => self.piece(element, format, flow),
                // As in HTML, the file's own line breaks and indents are one space.
                XmlNode::Text(text) => {
                    for (index, word) in text.split([' ', '\t', '\n', '\r']).enumerate() {
                        if index > 0 {
                            flow.space(format.look());
                        }
                        flow.text(word, format.look());
                    }
                }
            }
        }
    }

    fn piece(&mut self, element: &Element, format: Formatting, flow: &mut TextFlow) {
        let look = format.look();
        match element.name.as_str() {
            "span" => self.inline(element, self.styled(element, "text", format), flow),
            "s" => flow.text(
                &" ".repeat(element.number("c").unwrap_or(1).min(MAX_SPACES)),
                look,
            ),
            "tab" => flow.text("\t", look),
            "line-break" => flow.text("\n", look),
            "note" => {
                let note = self.content(element.part("note-body"), Formatting::default());
                self.notes.extend(note);
            }
            "control" => {
                let value = element
                    .attribute("control")
                    .and_then(|id| self.fields.get(id));
                flow.text(value.copied().unwrap_or_default(), look);
            }
            "hidden-text" if element.is_set("is-hidden") => {
                flow.note(element.attribute("string-value").unwrap_or(&element.text()))
            }
            "annotation" => flow.anchor(self.comment(element)),
            "a" => {
                flow.note(unseen::target(element.value("href")));
                self.inline(element, format, flow);
            }
            "placeholder" | "ruby-text" | "script" | "number" => {}
            _ => match self.floating(element, format, flow) {
                Some(items) if !look.is_hidden => flow.anchor(items),
                Some(items) => flow.anchor(hidden(items)),
                None => self.inline(element, format, flow),
            },
        }
    }

    /// What a frame or a shape shows, or `None` if the element is neither.
    fn floating(
        &mut self,
        element: &Element,
        format: Formatting,
        flow: &mut TextFlow,
    ) -> Option<Vec<FlowItem>> {
        match element.name.as_str() {
            "frame" => Some(self.frame(element, format, flow)),
            "g" => {
                let parts = element
                    .children()
                    .filter_map(|part| self.floating(part, format, flow));
                let items: Vec<_> = parts.flatten().collect();
                let is_own = own::is_group(element.attribute("name"), element.children())
                    && are_shapes(&items);
                Some(if is_own { Vec::new() } else { items })
            }
            "custom-shape" | "rect" | "ellipse" | "circle" | "polygon" | "regular-polygon"
            | "caption" => Some(shape(self.boxed(element, element))),
            "line" | "polyline" | "path" | "connector" | "measure" | "scene" => {
                Some(vec![FlowItem::Drawing])
            }
            _ => None,
        }
    }

    /// A frame holds one thing, then a picture of it for programs that cannot show it.
    fn frame(&mut self, frame: &Element, format: Formatting, flow: &mut TextFlow) -> Vec<FlowItem> {
        let side = |name| frame.attribute(name).and_then(centimetres);
        let (width, height) = (side("width"), side("height"));
        let picture = Vec::from_iter(Dimensions { width, height }.picture());
        if let Some(text) = frame.child("text-box") {
            let content = self.boxed(frame, text);
            return if content.is_empty() {
                content
            } else {
                shape(content)
            };
        }
        if frame.child("table").is_some() {
            return self.content(frame, Formatting::default());
        }
        let Some(object) = frame.child("object") else {
            return picture;
        };
        let stored = self.stored(object).unwrap_or_default();
        let inner = object
            .children()
            .find(|child| child.name != "p")
            .unwrap_or(&stored);
        if inner.name == "math" {
            mathml::formula(inner, format.look(), flow);
            Vec::new()
        } else if inner.part("body").child("chart").is_some() {
            vec![FlowItem::Drawing]
        } else {
            picture
        }
    }

    /// An object that cannot be opened is as good as a picture.
    fn stored(&self, object: &Element) -> Option<Element> {
        self.budget.check().ok()?;
        let content = self
            .package?
            .xml(&format!("{}/content.xml", object.attribute("href")?));
        if matches!(content, Err(Unreadable::TooLarge)) {
            self.budget.exceed();
        }
        content.ok()
    }
}
