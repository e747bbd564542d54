//! What a file holds and does not show: how readers gather it, and which of it is worth telling.

use rustc_hash::FxHashSet;

use super::{Block, Body, Content, Location, STRIKE_OFF, STRIKE_ON, own};

/// What has been left out of the open paragraph or table.
#[derive(Default)]
pub struct Unseen {
    notes: Vec<String>,
    letters: String,
}

impl Unseen {
    /// Invisible text, which may come letter by letter.
    pub fn letters(&mut self, text: &str) {
        self.letters += text;
    }

    /// Something that shows has come between.
    pub fn gap(&mut self) {
        if !self.letters.is_empty() && !self.letters.ends_with(' ') {
            self.letters.push(' ');
        }
    }

    /// A comment, the target of a link, or anything else that comes whole.
    pub fn note(&mut self, text: &str) {
        self.notes.push(text.to_owned());
    }

    pub fn take(&mut self) -> impl Iterator<Item = String> + use<> {
        let Self { notes, letters } = std::mem::take(self);
        std::iter::once(letters)
            .chain(notes)
            .filter(|text| !text.trim().is_empty())
    }
}

/// Where a link leads, or nothing if that is a place in the same file.
pub fn target(address: &str) -> &str {
    if address.starts_with('#') {
        ""
    } else {
        address
    }
}

/// Puts each text after the blocks that start at its line or above.
/// `blocks` are in the order of their lines.
pub fn by_line(blocks: Vec<Block>, texts: Vec<(usize, String)>) -> Vec<Block> {
    let mut texts = texts.into_iter().peekable();
    let block = |(line, text)| Block::new(Location::Line(line), Content::Unseen(text));
    let mut all = Vec::new();
    for next in blocks {
        let is_above =
            |(line, _): &(usize, String)| matches!(next.at, Location::Line(start) if *line < start);
        all.extend(std::iter::from_fn(|| texts.next_if(is_above)).map(block));
        all.push(next);
    }
    all.extend(texts.map(block));
    all
}

/// Drops what says nothing, what a program wrote, and the addresses that the body shows anyway.
pub fn tidy(mut body: Body) -> Body {
    let words = body
        .texts()
        .filter(|text| text.contains('.'))
        .flat_map(|text| text.split([' ', '\t', '\n', '(']));
    let addresses: FxHashSet<String> = words.filter_map(address).map(str::to_owned).collect();
    body.blocks.retain_mut(|block| {
        let Content::Unseen(text) = &mut block.content else {
            return true;
        };
        *text = text
            .replace([STRIKE_ON, STRIKE_OFF], "")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        text.contains(char::is_alphanumeric)
            && !own::is_comment(text)
            && !address(text).is_some_and(|address| addresses.contains(address))
    });
    body
}

/// A word that may be an address, without what people leave out when they write one.
fn address(word: &str) -> Option<&str> {
    let word = word.split_once("://").map_or(word, |(_, rest)| rest);
    let word = word
        .trim_start_matches("mailto:")
        .trim_start_matches("www.");
    let word = word.trim_matches(|sign: char| !sign.is_alphanumeric());
    (word.contains('.') && word.contains(char::is_lowercase)).then_some(word)
}
