//! From tags to a tree, with the end tags that HTML lets an author leave out.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::files::Unreadable;
use crate::files::tree::{Element, TreeBuilder};

/// Each tag is compared with all the open elements, even one that closes none of them.
const MAX_TAGS: usize = 1_000_000;

/// Elements that have no content and no end tag.
const VOID: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];
/// Elements that start a new line.
const BLOCKS: &str = "h1 h2 h3 h4 h5 h6 p div pre blockquote center address hr table ul ol li dl \
    dt dd figure figcaption main section article aside header footer nav form fieldset legend \
    details summary";
/// What is opened within one of these closes nothing outside it.
const CELLS: [&str; 4] = ["td", "th", "caption", "table"];
/// These go on into the next paragraph when they are left open.
const STRIKES: [&str; 2] = ["s", "strike"];

/// The name of the element that stands for a comment, whose one attribute is its text.
pub const COMMENT: &str = "!--";

pub fn is_void(name: &str) -> bool {
    VOID.contains(&name)
}

pub fn is_block(name: &str) -> bool {
    BLOCKS.split(' ').any(|block| block == name)
}

pub fn tree(text: &str) -> Result<Element, Unreadable> {
    if text.matches('<').count() > MAX_TAGS {
        return Err(Unreadable::TooLarge);
    }
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut tree = TreeBuilder::default();
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    for Ok(token) in Tokenizer::new_with_emitter(text, emitter) {
        match token {
            Token::String(text) => tree.text(&String::from_utf8_lossy(&text)),
            Token::StartTag(tag) => {
                let mut element = Element::named(&string(&tag.name));
                element.attributes.extend(
                    tag.attributes
                        .iter()
                        .map(|(name, value)| (string(name), string(value))),
                );
                // HTML's own elements ignore the slash of `<td/>`; those of SVG and MathML heed it.
                let is_empty =
                    is_void(&element.name) || (tag.self_closing && is_foreign(&tree, &element));
                start(&mut tree, element)?;
                if is_empty {
                    tree.close();
                }
            }
            Token::EndTag(tag) => end(&mut tree, &string(&tag.name))?,
            Token::Comment(text) => comment(&mut tree, string(&text))?,
            _ => {}
        }
    }
    Ok(tree.finish())
}

fn comment(tree: &mut TreeBuilder, text: String) -> Result<(), Unreadable> {
    // Word, the clipboard and XML leave these, and in a formula each child has a part.
    let is_mark = [
        "[if",
        "[endif",
        "<![endif",
        "StartFragment",
        "EndFragment",
        "?xml",
    ]
    .iter()
    .any(|mark| text.starts_with(mark));
    let mut element = Element::named(COMMENT);
    if !is_mark && !is_foreign(tree, &element) {
        element.attributes.push((COMMENT.to_owned(), text));
        tree.open(element)?;
        tree.close();
    }
    Ok(())
}

fn is_foreign(tree: &TreeBuilder, element: &Element) -> bool {
    let mut elements = tree.open_elements().iter().chain([element]);
    element.name.contains(':') || elements.any(|open| open.name == "svg" || open.name == "math")
}

fn start(tree: &mut TreeBuilder, element: Element) -> Result<(), Unreadable> {
    let name = element.name.as_str();
    match name {
        "td" | "th" => close_within(tree, &["tr", "tbody", "thead", "tfoot", "table"]),
        "tr" => close_within(tree, &["tbody", "thead", "tfoot", "table"]),
        "tbody" | "thead" | "tfoot" | "caption" | "colgroup" => close_within(tree, &["table"]),
        "li" => close(tree, &["li"], &["ul", "ol", "td", "th"])?,
        "dt" | "dd" => close(tree, &["dt", "dd"], &["dl", "td", "th"])?,
        "option" => close(tree, &["option"], &["select"])?,
        _ => {}
    }
    if is_block(name) {
        close(tree, &["p"], &CELLS)?;
    }
    // Style sheets count on the elements that a browser adds.
    let is_in = |tree: &TreeBuilder, name| {
        tree.open_elements()
            .last()
            .is_some_and(|parent| parent.name == name)
    };
    if matches!(name, "tr" | "td" | "th") && is_in(tree, "table") {
        tree.open(Element::named("tbody"))?;
    }
    if matches!(name, "td" | "th")
        && ["tbody", "thead", "tfoot"]
            .iter()
            .any(|group| is_in(tree, group))
    {
        tree.open(Element::named("tr"))?;
    }
    tree.open(element)
}

fn end(tree: &mut TreeBuilder, name: &str) -> Result<(), Unreadable> {
    match name {
        "body" | "html" => Ok(()),
        "br" => tree.open(Element::named("br")).map(|()| tree.close()),
        "table" | "tbody" | "thead" | "tfoot" | "tr" | "td" | "th" | "caption" => {
            if let Some(depth) = innermost(tree, &[name], &["table"]) {
                tree.close_to(depth);
            }
            Ok(())
        }
        _ => close(tree, &[name], &CELLS),
    }
}

/// The depth of the innermost open element of these names, unless one that bounds its scope comes
/// first.
fn innermost(tree: &TreeBuilder, names: &[&str], walls: &[&str]) -> Option<usize> {
    let open = tree.open_elements();
    let is_among = |element: &Element, names: &[&str]| names.contains(&element.name.as_str());
    let depth = open
        .iter()
        .rposition(|element| is_among(element, names) || is_among(element, walls))?;
    is_among(&open[depth], names).then_some(depth)
}

fn close(tree: &mut TreeBuilder, names: &[&str], walls: &[&str]) -> Result<(), Unreadable> {
    let Some(depth) = innermost(tree, names, walls) else {
        return Ok(());
    };
    let mut left_open = tree.open_elements()[depth + 1..].iter();
    let strike = left_open
        .find(|inner| STRIKES.contains(&inner.name.as_str()))
        .map(|inner| Element::named(&inner.name));
    tree.close_to(depth);
    strike.map_or(Ok(()), |strike| tree.open(strike))
}

fn close_within(tree: &mut TreeBuilder, parents: &[&str]) {
    if let Some(depth) = innermost(tree, parents, &[]) {
        tree.close_to(depth + 1);
    }
}
