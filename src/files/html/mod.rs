//! Web pages: our own, the text that students type into Moodle, and the output of notebooks.

mod context;
mod css;
mod parse;
mod tags;

use super::budget::SizeBudget;
use super::flow::{self, CellSpan, FlowItem, TableBuilder, TextFlow};
use super::math::mathml;
use super::tree::{Element, XmlNode};
use super::{Body, Unreadable, own, unseen};
use context::{Display, Inherited, has_class, size};
use css::{CssStyle, ElementPath, StyleSheet};
pub use tags::Tags;

/// Whether a text is HTML from end to end. Markdown may hold tags, and is no HTML for that.
pub fn is_page(text: &str) -> bool {
    let text = text.trim();
    let Some(tag) = text.strip_prefix('<') else {
        return false;
    };
    let name = tag
        .split(|sign: char| sign.is_whitespace() || sign == '>')
        .next()
        .unwrap_or_default();
    if ["!doctype", "?xml", "html", "head", "body", "meta"]
        .iter()
        .any(|start| name.eq_ignore_ascii_case(start))
    {
        return true;
    }
    let is_markdown = |line: &str| {
        ["|", "# ", "## ", "### ", "```"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let has_markdown = !text.contains("<pre") && text.lines().any(is_markdown);
    let lowercase = text.to_ascii_lowercase();
    let breaks_its_lines = ["<p", "<br", "<div", "<li", "<table"]
        .iter()
        .any(|tag| lowercase.contains(tag));
    text.ends_with('>') && breaks_its_lines && !has_markdown
}

pub fn read(text: &str) -> Result<Body, Unreadable> {
    let root = parse::tree(text)?;
    let sheet = css::sheet(&root);
    let budget = SizeBudget::default();
    let reader = HtmlReader {
        rules: StyleSheet::new(&sheet)?,
        budget: &budget,
    };
    let (element, within) = (&root, None);
    let items = reader.content(ElementPath { element, within }, Inherited::page());
    reader.rules.check()?;
    flow::body(items, &budget)
}

struct HtmlReader<'a> {
    rules: StyleSheet<'a>,
    budget: &'a SizeBudget,
}

/// An element with its style worked out.
struct Styled<'a> {
    place: ElementPath<'a>,
    style: CssStyle,
    display: Display,
    context: Inherited,
}

impl HtmlReader<'_> {
    fn styled<'a>(
        &self,
        parent: &'a ElementPath,
        index: usize,
        outer: Inherited,
    ) -> Option<Styled<'a>> {
        let element = parent.element.nodes[index].element()?;
        let place = ElementPath {
            element,
            within: Some((parent, index)),
        };
        let style = self.rules.style(place);
        Some(Styled {
            place,
            display: Display::of(element, &style),
            context: outer.within(element, &style),
            style,
        })
    }

    fn content(&self, place: ElementPath, context: Inherited) -> Vec<FlowItem> {
        let mut flow = TextFlow::new(self.budget);
        self.children(place, context, &mut flow);
        flow.finish()
    }

    fn all_of(&self, styled: &Styled) -> Vec<FlowItem> {
        let mut flow = TextFlow::new(self.budget);
        self.inside(styled, &mut flow);
        flow.finish()
    }

    fn children(&self, parent: ElementPath, context: Inherited, flow: &mut TextFlow) {
        for (index, node) in parent.element.nodes.iter().enumerate() {
            if let XmlNode::Text(words) = node {
                text(words, context, flow);
            } else if let Some(child) = self.styled(&parent, index, context) {
                if context.is_flexible {
                    flow.space(context.look);
                }
                self.element(&child, flow);
            }
        }
    }

    fn element(&self, styled: &Styled, flow: &mut TextFlow) {
        let look = styled.context.look;
        match styled.display {
            Display::None => {}
            Display::Hidden => flow.anchor(flow::hidden(self.all_of(styled))),
            Display::Inline => self.inside(styled, flow),
            Display::InlineBlock | Display::Cell => {
                flow.space(look);
                self.inside(styled, flow);
                flow.space(look);
            }
            Display::Block | Display::Row | Display::RowGroup => {
                flow.end_paragraph();
                self.inside(styled, flow);
                flow.end_paragraph();
            }
            Display::Table => {
                let mut table = TableBuilder::new(self.budget);
                flow.end_paragraph();
                self.rows(styled, &mut table, flow);
                flow.table(table);
            }
        }
    }

    fn inside(&self, styled: &Styled, flow: &mut TextFlow) {
        let (element, look) = (styled.place.element, styled.context.look);
        let attribute = |name| element.value(name);
        match element.name.as_str() {
            parse::COMMENT => flow.note(attribute(parse::COMMENT)),
            "a" => {
                self.children(styled.place, styled.context, flow);
                flow.note(unseen::target(attribute("href")));
            }
            "svg" if own::is_svg(element) => {}
            "img" if own::is_image(attribute("src"), attribute("alt")) => {}
            "br" => flow.end_paragraph(),
            "math" => mathml::formula(element, look, flow),
            "textarea" => flow.text(&element.text(), look),
            "input" => flow.text(input_value(element), look),
            "select" => flow.text(chosen_option(element).trim(), look),
            // Moodle shows a formula as a picture, and keeps its source beside it.
            "img" if has_class(element, "texrender") => flow.text(attribute("alt"), look),
            "img" | "svg" | "canvas" | "object" | "embed" | "iframe" | "video" => {
                let is_icon = ["icon", "emoji", "emoticon"]
                    .iter()
                    .any(|class| has_class(element, class));
                if !look.is_hidden && !is_icon && !size(element, &styled.style).is_tiny() {
                    let is_drawn = element.name == "svg" && element.find_all("image").is_empty();
                    flow.anchor([if is_drawn {
                        FlowItem::Drawing
                    } else {
                        FlowItem::Picture
                    }]);
                }
            }
            _ => self.children(styled.place, styled.context, flow),
        }
    }

    /// A caption, and whatever else is in no cell, goes to `above`, where a browser shows it.
    fn rows(&self, parent: &Styled, table: &mut TableBuilder, above: &mut TextFlow) {
        for (index, node) in parent.place.element.nodes.iter().enumerate() {
            if let XmlNode::Text(words) = node {
                text(words, parent.context, above);
            }
            let Some(child) = self.styled(&parent.place, index, parent.context) else {
                continue;
            };
            let element = child.place.element;
            match child.display {
                Display::Hidden => table.hide(self.all_of(&child)),
                _ if element.name == parse::COMMENT => table.hide(self.all_of(&child)),
                Display::RowGroup => {
                    self.rows(&child, table, above);
                    table.end_group();
                }
                Display::Row => {
                    table.start_row();
                    self.rows(&child, table, above);
                }
                Display::Cell => {
                    table.cell(self.content(child.place, child.context), span(element))
                }
                Display::Inline | Display::Block if element.child("tr").is_some() => {
                    self.rows(&child, table, above)
                }
                _ => self.element(&child, above),
            }
        }
    }
}

/// The source's line breaks are one space.
/// Tabs and runs of spaces stay: they may set columns apart.
fn text(text: &str, context: Inherited, flow: &mut TextFlow) {
    if context.keeps_lines {
        return flow.text(text, context.look);
    }
    let mut lines = text.split('\n').enumerate().peekable();
    while let Some((index, mut line)) = lines.next() {
        if index > 0 {
            flow.space(context.look);
            line = line.trim_ascii_start();
        }
        if lines.peek().is_some() {
            line = line.trim_ascii_end();
        }
        flow.text(line, context.look);
    }
}

fn span(cell: &Element) -> CellSpan {
    let rows = match cell.number("rowspan") {
        // Down to the end of its group of rows.
        Some(0) => usize::MAX,
        rows => rows.unwrap_or(1),
    };
    CellSpan {
        columns: cell.number("colspan").unwrap_or(1),
        rows,
    }
}

fn input_value(input: &Element) -> &str {
    let kind = input.value("type");
    match kind.to_ascii_lowercase().as_str() {
        "checkbox" | "radio" if input.attribute("checked").is_some() => "☑",
        "checkbox" | "radio" => "☐",
        "hidden" | "password" | "button" | "submit" | "reset" | "range" | "file" | "image"
        | "color" => "",
        _ => input.value("value"),
    }
}

fn chosen_option(select: &Element) -> String {
    let options = select.find_all("option");
    let chosen = options
        .iter()
        .find(|option| option.attribute("selected").is_some())
        .or(options.first());
    chosen.map(|option| option.text()).unwrap_or_default()
}
