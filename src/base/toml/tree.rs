//! A parsed file in little room: all its values in one list, and all their texts in one string.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::pieces;
use crate::base::diagnostic::Span;

/// Places are kept in 32 bits.
pub const LONGEST_SOURCE: usize = u32::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TomlKind {
    Text,
    Integer { is_decimal: bool },
    Float,
    Boolean(bool),
    Date,
    List,
    Table,
}

/// A value or a key.
#[derive(Clone)]
pub struct TomlNode {
    pub kind: TomlKind,
    place: Range<u32>,
    /// In the tree's `nodes` for a list or a table, and otherwise in its `texts`.
    content: Range<u32>,
}

#[derive(Default)]
pub struct TomlTree {
    nodes: Vec<TomlNode>,
    texts: String,
    /// The node of the whole file.
    root: usize,
}

/// What the parser made, and is yet to be copied.
enum Parsed<'a> {
    Key(&'a Spanned<DeString<'a>>),
    Value(&'a Spanned<DeValue<'a>>),
}

fn narrow(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl TomlNode {
    pub fn place(&self) -> Span {
        widen(&self.place)
    }
}

impl TomlTree {
    pub fn parse(source: &str) -> Result<Self, toml::de::Error> {
        // A fault is explained by the parser, which must see the whole file for that.
        Self::in_pieces(source, pieces::PIECE_BYTES).map_or_else(|| Self::whole(source), Ok)
    }

    fn whole(source: &str) -> Result<Self, toml::de::Error> {
        let mut tree = Self::default();
        tree.add_root(source)?;
        Ok(tree)
    }

    /// The parser takes forty times the room of its text, so it gets a long list a piece at a time.
    /// None if the file has no such list, or has a fault.
    fn in_pieces(source: &str, bytes: usize) -> Option<Self> {
        let pieces = pieces::find(source, bytes);
        if pieces.is_empty() {
            return None;
        }
        let mut tree = Self::default();
        let mut taken = FxHashMap::<usize, Vec<TomlNode>>::default();
        for piece in &pieces {
            let text = format!("[{}]", &source[piece.items.clone()]);
            let list = tree.add(&DeValue::parse(&text).ok()?, piece.items.start - 1);
            let items = taken.entry(piece.list).or_default();
            items.extend_from_slice(tree.parts(&tree.nodes[list]));
        }
        tree.add_root(&pieces::blank_out(source, &pieces)).ok()?;
        for index in tree.root..tree.nodes.len() {
            let node = &tree.nodes[index];
            if node.kind == TomlKind::List
                && let Some(mut items) = taken.remove(&node.place().start)
            {
                items.extend_from_slice(tree.parts(node));
                let first = tree.nodes.len();
                tree.nodes.extend(items);
                tree.nodes[index].content = narrow(first..tree.nodes.len());
            }
        }
        Some(tree)
    }

    fn add_root(&mut self, source: &str) -> Result<(), toml::de::Error> {
        let table = DeTable::parse(source)?;
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        self.root = self.add(&root, 0);
        Ok(())
    }

    /// Copies a value whose text began at `offset`, and gives its index.
    /// Going breadth first puts the parts of each value side by side.
    fn add(&mut self, value: &Spanned<DeValue>, offset: usize) -> usize {
        let index = self.nodes.len();
        let mut queue = VecDeque::from([Parsed::Value(value)]);
        while let Some(parsed) = queue.pop_front() {
            let ahead = queue.len();
            let (place, (kind, text)) = match parsed {
                Parsed::Key(key) => (key.span(), (TomlKind::Text, &**key.get_ref())),
                Parsed::Value(value) => (value.span(), open(value.get_ref(), &mut queue)),
            };
            let content = if matches!(kind, TomlKind::List | TomlKind::Table) {
                let next = self.nodes.len() + 1;
                next + ahead..next + queue.len()
            } else {
                self.texts.push_str(text);
                self.texts.len() - text.len()..self.texts.len()
            };
            self.nodes.push(TomlNode {
                kind,
                place: narrow(place.start + offset..place.end + offset),
                content: narrow(content),
            });
        }
        index
    }

    pub fn root(&self) -> &TomlNode {
        &self.nodes[self.root]
    }

    /// The items of a list, or each key of a table followed by its value.
    pub fn parts(&self, node: &TomlNode) -> &[TomlNode] {
        &self.nodes[widen(&node.content)]
    }

    /// The text of a key, a string or a number.
    pub fn text(&self, node: &TomlNode) -> &str {
        &self.texts[widen(&node.content)]
    }
}

/// A value's kind, and its text if it has one. Its parts join the `queue`.
fn open<'a>(value: &'a DeValue<'a>, queue: &mut VecDeque<Parsed<'a>>) -> (TomlKind, &'a str) {
    match value {
        DeValue::String(text) => (TomlKind::Text, text),
        DeValue::Integer(integer) => {
            let is_decimal = integer.radix() == 10;
            (TomlKind::Integer { is_decimal }, integer.as_str())
        }
        DeValue::Float(float) => (TomlKind::Float, float.as_str()),
        DeValue::Boolean(truth) => (TomlKind::Boolean(*truth), ""),
        DeValue::Datetime(_) => (TomlKind::Date, ""),
        DeValue::Array(items) => {
            queue.extend(items.iter().map(Parsed::Value));
            (TomlKind::List, "")
        }
        DeValue::Table(table) => {
            for (key, value) in table.iter() {
                queue.extend([Parsed::Key(key), Parsed::Value(value)]);
            }
            (TomlKind::Table, "")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "title = 'a, [b'\nedges = [ # é, ]\r\n  [\"A\", \"\\u00e8\", 1_0],\n  \
        { x.y = 2.5, z = [1, 2] }, true, 0x1f,\n]\n[[more]]\nlist = [1, 2, 3]\n[last]\nh = { a = [4, 5] }\n";

    fn spell(tree: &TomlTree, node: &TomlNode) -> String {
        let content = match node.kind {
            TomlKind::List | TomlKind::Table => {
                let parts = tree.parts(node).iter();
                parts.map(|part| spell(tree, part)).collect()
            }
            _ => tree.text(node).to_owned(),
        };
        format!("({:?} {:?} {content})", node.kind, node.place)
    }

    #[test]
    fn pieces_give_the_values_and_places_of_the_whole_and_hide_no_fault() {
        assert!(TomlTree::in_pieces(FILE, 1).is_some());
        let spelt = |tree: TomlTree| spell(&tree, tree.root());
        for (at, sign) in FILE.char_indices() {
            for other in ["", " ", ",", "[", "]", "{", "}", "=", "\"", "#", "\n"] {
                let file = [&FILE[..at], other, &FILE[at + sign.len_utf8()..]].concat();
                let trees = [1, 12].map(|bytes| TomlTree::in_pieces(&file, bytes));
                for tree in trees.into_iter().flatten() {
                    let whole = TomlTree::whole(&file).ok();
                    assert_eq!(Some(spelt(tree)), whole.map(spelt), "{file}");
                }
            }
        }
    }
}
