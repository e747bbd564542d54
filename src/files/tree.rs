//! A tree of elements, from XML or HTML. Its depth is bounded, so readers may recurse.

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::Unreadable;

const MAX_DEPTH: usize = 200;
/// Elements, attributes and texts in one tree.
const MAX_NODES: usize = 2_000_000;

/// Names are kept without their prefix, which each program chooses freely.
#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub nodes: Vec<XmlNode>,
}

#[derive(Debug)]
pub enum XmlNode {
    Element(Element),
    Text(String),
}

impl XmlNode {
    pub fn element(&self) -> Option<&Element> {
        match self {
            Self::Element(element) => Some(element),
            Self::Text(_) => None,
        }
    }
}

impl Element {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    pub fn number(&self, attribute: &str) -> Option<usize> {
        self.attribute(attribute)?.trim().parse().ok()
    }

    pub fn is_set(&self, attribute: &str) -> bool {
        matches!(self.attribute(attribute), Some("1" | "true"))
    }

    /// In Word and Excel, the setting `<name val="…"/>`.
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.child(name)?.attribute("val")
    }

    /// In Word and Excel, `<name/>` turns something on, unless its value says otherwise.
    pub fn switch(&self, name: &str) -> Option<bool> {
        let value = self.child(name)?.attribute("val");
        Some(!matches!(value, Some("0" | "false" | "off")))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.switch(name) == Some(true)
    }

    /// The value of an attribute, or nothing if it has none.
    pub fn value(&self, attribute: &str) -> &str {
        self.attribute(attribute).unwrap_or_default()
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(XmlNode::element)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    /// The child of this name, or else an element with nothing in it.
    pub fn part(&self, name: &str) -> &Self {
        static NOTHING: Element = Element {
            name: String::new(),
            attributes: Vec::new(),
            nodes: Vec::new(),
        };
        self.child(name).unwrap_or(&NOTHING)
    }

    /// The elements of this name at any depth, but not within one another.
    pub fn find_all(&self, name: &str) -> Vec<&Self> {
        let mut found = Vec::new();
        for child in self.children() {
            if child.name == name {
                found.push(child);
            } else {
                found.extend(child.find_all(name));
            }
        }
        found
    }

    /// All the text within, at any depth.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for node in &self.nodes {
            match node {
                XmlNode::Text(more) => text += more,
                XmlNode::Element(child) => text += &child.text(),
            }
        }
        text
    }
}

/// A tree being built, from the top of a file down.
#[derive(Default)]
pub struct TreeBuilder {
    root: Element,
    open: Vec<Element>,
    nodes: usize,
}

impl TreeBuilder {
    /// From the outermost in.
    pub fn open_elements(&self) -> &[Element] {
        &self.open
    }

    pub fn open(&mut self, element: Element) -> Result<(), Unreadable> {
        self.nodes += 1 + element.attributes.len();
        if self.open.len() == MAX_DEPTH || self.nodes > MAX_NODES {
            return Err(Unreadable::TooLarge);
        }
        self.open.push(element);
        Ok(())
    }

    pub fn text(&mut self, text: &str) {
        let nodes = self.innermost();
        if let Some(XmlNode::Text(last)) = nodes.last_mut() {
            *last += text;
        } else {
            nodes.push(XmlNode::Text(text.to_owned()));
            self.nodes += 1;
        }
    }

    pub fn close(&mut self) {
        let Some(mut element) = self.open.pop() else {
            return;
        };
        if element.name == "AlternateContent" {
            self.innermost().extend(first_alternative(element));
        } else {
            element.nodes.shrink_to_fit();
            self.innermost().push(XmlNode::Element(element));
        }
    }

    pub fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.close();
        }
    }

    /// An element with no name, which holds the whole file.
    pub fn finish(mut self) -> Element {
        self.close_to(0);
        self.root
    }

    fn innermost(&mut self) -> &mut Vec<XmlNode> {
        &mut self.open.last_mut().unwrap_or(&mut self.root).nodes
    }
}

/// Office stores a text box or a shape twice, the second time for older programs.
fn first_alternative(alternatives: Element) -> Vec<XmlNode> {
    first_element(alternatives).unwrap_or_default().nodes
}

fn first_element(parent: Element) -> Option<Element> {
    parent.nodes.into_iter().find_map(|node| match node {
        XmlNode::Element(element) => Some(element),
        XmlNode::Text(_) => None,
    })
}

/// The root element of an XML file.
pub fn xml(text: &str) -> Result<Element, Unreadable> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut tree = TreeBuilder::default();
    loop {
        match reader.read_event().map_err(|_| Unreadable::Damaged)? {
            Event::Start(tag) => tree.open(element(&tag).map_err(|_| Unreadable::Damaged)?)?,
            Event::End(_) => tree.close(),
            Event::Text(text) => tree.text(&text.xml10_content()),
            Event::CData(text) => tree.text(&text.xml10_content()),
            Event::GeneralRef(reference) => {
                tree.text(&entity(&reference).ok_or(Unreadable::Damaged)?)
            }
            Event::Eof if tree.open.is_empty() => break,
            Event::Eof => return Err(Unreadable::Damaged),
            _ => {}
        }
    }
    first_element(tree.finish()).ok_or(Unreadable::Damaged)
}

fn element(tag: &BytesStart) -> quick_xml::Result<Element> {
    let mut element = Element::named(tag.local_name().as_ref());
    // One attribute too many is enough for the tree to refuse the file.
    for attribute in tag.attributes().with_checks(false).take(MAX_NODES) {
        let attribute = attribute?;
        if attribute.key.as_namespace_binding().is_none() {
            let name: &str = attribute.key.local_name().into_inner();
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element
                .attributes
                .push((name.to_owned(), value.into_owned()));
        }
    }
    Ok(element)
}

fn entity(reference: &BytesRef) -> Option<String> {
    match reference.resolve_char_ref().ok()? {
        Some(letter) => Some(letter.to_string()),
        None => resolve_predefined_entity(&reference.xml10_content()).map(str::to_owned),
    }
}
