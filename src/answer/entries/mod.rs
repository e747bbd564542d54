//! From the tokens of a cell to its entries: which numbers and which parent go with which state.

mod brackets;

use self::brackets::{TokenTree, tree};
use super::item::{Item, Numbers};
use super::lexicon::Lexicon;
use super::number::Number;
use super::token::{AND, Token, Tokens};
use crate::problem::State;

pub const PARENT: &str = "via par by from depuis parent pere";

/// What has come since the last entry.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    Space,
    Separator,
    Link,
    Back,
    Colon,
    ParentWord,
    Word,
    Words,
}

pub fn read(tokens: &Tokens, lexicon: &Lexicon) -> Vec<Item> {
    EntryReader { tokens, lexicon }.list(without_ordinal(&tree(tokens)))
}

#[derive(Clone, Copy)]
struct EntryReader<'a> {
    tokens: &'a Tokens,
    lexicon: &'a Lexicon,
}

/// The entries of one pair of brackets, as they build up.
struct BracketList {
    items: Vec<Item>,
    joint: Joint,
    /// In a list that writes `9 F`, the numbers that wait for their state.
    waiting: Option<Numbers>,
    /// The first lexeme of those numbers.
    waiting_since: Option<usize>,
    /// The last entry came in brackets of its own.
    was_tuple: bool,
}

impl EntryReader<'_> {
    fn list(self, nodes: &[TokenTree]) -> Vec<Item> {
        let mut list = BracketList {
            items: Vec::new(),
            joint: Joint::Separator,
            waiting: self.has_numbers_first(nodes).then(Numbers::default),
            waiting_since: None,
            was_tuple: false,
        };
        for node in nodes {
            let opens_entry = list.waiting.is_some() && list.joint == Joint::Separator;
            let node = if opens_entry { node.unwrapped() } else { node };
            match *node {
                TokenTree::Leaf(Token::State(state), index) => {
                    // In `P-M und P-L`, the word parts two paths.
                    if list.joint == Joint::Word
                        && self.lexicon.is_start(state)
                        && self.tokens.token(index + 1) == Some(Token::Link)
                    {
                        list.joint = Joint::Separator;
                    }
                    list.add(self.item(state, index));
                }
                TokenTree::Leaf(Token::Number(number), index) => {
                    list.number(number, index, self.is_struck(index))
                }
                TokenTree::Leaf(token, index) => self.sign(&mut list, token, index),
                TokenTree::Group(ref inner) => self.group(&mut list, node, inner),
            }
        }
        list.items
    }

    /// Whether a list writes `9 F` or `(9) F`: it opens with a number, and ends with a state.
    fn has_numbers_first(self, nodes: &[TokenTree]) -> bool {
        let is_value = |node: &TokenTree| match *node {
            TokenTree::Leaf(Token::Number(_), index) => !self.is_struck(index),
            _ => false,
        };
        let last = nodes
            .iter()
            .rfind(|node| is_value(node) || node.has(TokenTree::is_state));
        nodes
            .first()
            .is_some_and(|first| first.unwrapped().is_number())
            && last.is_some_and(|last| !last.is_number())
    }

    fn item(self, state: State, head: usize) -> Item {
        Item {
            struck: self.is_struck(head),
            lexemes: head..head + 1,
            head,
            ..Item::new(state)
        }
    }

    fn is_struck(self, index: usize) -> bool {
        self.tokens.atom(index).struck
    }

    fn sign(self, list: &mut BracketList, token: Token, index: usize) {
        list.joint = match (token, list.joint) {
            (Token::Separator(_) | Token::Dots | Token::Plus | Token::EmptySet, _) => {
                Joint::Separator
            }
            (Token::Link, Joint::Space) => Joint::Link,
            (Token::Back, Joint::Space) => Joint::Back,
            (Token::Colon, Joint::Space) => Joint::Colon,
            (Token::Link | Token::Back | Token::Colon, joint) => joint,
            _ if self.tokens.is_word_among(index, AND) => Joint::Separator,
            _ if self.tokens.is_word_among(index, PARENT) && !list.items.is_empty() => {
                Joint::ParentWord
            }
            (_, Joint::Separator | Joint::Word | Joint::Words) => Joint::Words,
            _ => Joint::Word,
        };
    }

    fn group(self, list: &mut BracketList, group: &TokenTree, inner: &[TokenTree]) {
        let has_states = group.has(TokenTree::is_state);
        let run = list
            .items
            .chunk_by(|_, next| next.linked)
            .next_back()
            .unwrap_or_default();
        if group.is_remark()
            && (list.waiting.is_some() || run.len() > 1)
            && run.iter().any(|item| !item.numbers.is_empty())
        {
            if let Some(last) = list.items.last_mut() {
                group
                    .leaves()
                    .iter()
                    .for_each(|&(_, index)| last.extend_to(index..index + 1));
            }
            return;
        }
        let is_beside = !matches!(list.joint, Joint::Separator | Joint::Words | Joint::Link);
        // After `(26, Rufisque)`, `(Dakar)` is its parent, and `(83, Mbour)` is the next entry.
        let is_like_last = |last: &Item| last.numbers.is_empty() || group.has(TokenTree::is_number);
        if let Some(last) = list.items.last_mut()
            && (!has_states || (is_beside && (!list.was_tuple || !is_like_last(last))))
        {
            self.annotate(last, &group.leaves());
            list.joint = Joint::Space;
        } else if has_states {
            let mut items = self.tuple(inner).into_iter();
            if list.joint != Joint::Link {
                list.joint = Joint::Separator;
            }
            if let Some(first) = items.next() {
                list.add(first);
            }
            list.items.extend(items);
            list.was_tuple = true;
        }
    }

    /// Brackets that stand alone: one entry, or a list.
    fn tuple(self, nodes: &[TokenTree]) -> Vec<Item> {
        let mut states = nodes.iter().filter(|node| node.is_state());
        let nested = nodes
            .iter()
            .filter(|node| !node.is_state() && node.has(TokenTree::is_state))
            .count();
        if let (Some(&TokenTree::Leaf(Token::State(state), index)), None) =
            (states.next(), states.next())
            && nested <= 1
        {
            let mut item = self.item(state, index);
            let others = nodes.iter().filter(|node| !node.is_state());
            self.annotate(
                &mut item,
                &Vec::from_iter(others.flat_map(TokenTree::leaves)),
            );
            return vec![item];
        }
        let mut items = self.list(nodes);
        let numbered = items.iter().filter(|item| !item.numbers.is_empty()).count();
        // `(C, 6, M)` and `[P, M, C]` may each be one node.
        if nested == 0
            && numbered <= 1
            && items
                .iter()
                .all(|item| !item.linked && item.parent.is_none())
        {
            items.iter_mut().skip(1).for_each(|item| item.linked = true);
        }
        items
    }

    /// Gives `item` the numbers and the parent that the brackets beside it hold.
    fn annotate(self, item: &mut Item, leaves: &[(Token, usize)]) {
        let (mut joint, mut others) = (Joint::Space, Vec::new());
        for &(token, index) in leaves {
            item.extend_to(index..index + 1);
            match token {
                Token::Number(number) => give(
                    item,
                    number,
                    std::mem::replace(&mut joint, Joint::Space),
                    self.is_struck(index),
                ),
                Token::State(state) if !self.is_struck(index) => others.push(state),
                Token::Word | Token::NearName => joint = Joint::Word,
                Token::Separator(_) => joint = Joint::Space,
                Token::Link if joint == Joint::Space => joint = Joint::Link,
                _ => {}
            }
        }
        // One other state is the parent. Of a whole path, it is the one next to the state.
        if others
            .last()
            .is_some_and(|&last| self.lexicon.is_start(last))
        {
            others.reverse();
        }
        others.pop_if(|last| *last == item.state);
        item.is_parent_named |= others.len() == 1
            && leaves
                .iter()
                .any(|&(_, index)| self.tokens.is_word_among(index, "via parent"));
        item.parent = others.last().copied().or(item.parent);
    }
}

/// Without the number of its line, as in `2. Popped: M`.
fn without_ordinal(nodes: &[TokenTree]) -> &[TokenTree] {
    match nodes {
        [
            TokenTree::Leaf(Token::Number(_), _),
            TokenTree::Leaf(Token::Separator('.'), _),
            rest @ ..,
        ] => rest,
        all => all,
    }
}

/// After words, as in `9 instead of 13`, a number counts only if the entry has none.
fn give(item: &mut Item, number: Number, joint: Joint, struck: bool) {
    let is_said = match number.label {
        Some(label) => item.numbers.labelled(label).is_some(),
        None => !item.numbers.is_empty(),
    };
    match joint {
        _ if struck && !item.struck => {}
        Joint::Word | Joint::Words | Joint::ParentWord if is_said => {}
        // `F 13 → 9`, and `min(13, 9) = 9`.
        Joint::Link | Joint::Colon if number.label.is_none() => {
            item.numbers.bare.clear();
            item.numbers.add(number);
        }
        _ => item.numbers.add(number),
    }
}

impl BracketList {
    fn add(&mut self, mut item: Item) {
        let joint = std::mem::replace(&mut self.joint, Joint::Space);
        if let (Joint::ParentWord, Some(last)) = (joint, self.items.last_mut()) {
            (last.parent, last.is_parent_named) = (Some(item.state), true);
            return last.extend_to(item.lexemes);
        }
        if let Some(first) = self.waiting_since.take() {
            item.extend_to(first..first + 1);
        }
        if let Some(waiting) = &mut self.waiting
            && !waiting.is_empty()
        {
            item.numbers = std::mem::take(waiting);
        }
        let joins = matches!(
            joint,
            Joint::Link | Joint::Back | Joint::Colon | Joint::Word
        );
        item.linked = joins && !self.items.is_empty();
        item.remarked = matches!(joint, Joint::Word | Joint::Words);
        self.items.push(item);
        self.was_tuple = false;
    }

    fn number(&mut self, number: Number, index: usize, struck: bool) {
        if let Some(waiting) = &mut self.waiting {
            if !struck {
                self.waiting_since.get_or_insert(index);
                waiting.add(number);
                self.joint = Joint::Separator;
            }
        } else if let Some(last) = self.items.last_mut() {
            give(last, number, self.joint, struck);
            last.extend_to(index..index + 1);
            // A word between a name and its number is a part of the name, or a label.
            last.remarked &= self.joint != Joint::Word;
            self.joint = Joint::Space;
        }
    }
}
