//! From the tokens of a cell to its entries: which numbers and which parent go with which state.

mod brackets;

use self::brackets::{Node, tree};
use super::item::{Item, Numbers};
use super::lexicon::Lexicon;
use super::number::Number;
use super::token::AND;
use super::token::{Token, Tokens};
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
    And,
    ParentWord,
    Word,
    Words,
}

pub fn read(tokens: &Tokens, lexicon: &Lexicon) -> Vec<Item> {
    Reader { tokens, lexicon }.list(&tree(tokens))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    tokens: &'a Tokens,
    lexicon: &'a Lexicon,
}

/// The entries of one pair of brackets, as they build up.
struct List {
    items: Vec<Item>,
    joint: Joint,
    /// In a list that writes `9 F`, the numbers that wait for their state.
    waiting: Option<Numbers>,
    /// The first lexeme of those numbers.
    waiting_since: Option<usize>,
    /// The last entry came in brackets of its own.
    was_tuple: bool,
}

impl Reader<'_> {
    fn list(self, nodes: &[Node]) -> Vec<Item> {
        let waiting = if self.has_numbers_first(nodes) {
            Some(Numbers::default())
        } else {
            None
        };
        let mut list = List {
            items: Vec::new(),
            joint: Joint::Separator,
            waiting,
            waiting_since: None,
            was_tuple: false,
        };
        let has_separators = nodes.iter().any(Node::is_separator);
        for (place, node) in nodes.iter().enumerate() {
            let rest = &nodes[place + 1..];
            match *node {
                Node::Leaf(Token::State(state), index) => {
                    let is_bare_parent =
                        has_separators && list.joint == Joint::Space && !gives_number(rest);
                    if is_bare_parent
                        && list
                            .items
                            .last()
                            .is_some_and(|last| !last.numbers.is_empty())
                    {
                        list.joint = Joint::Back;
                    }
                    // In `P-M und P-L`, the word parts two paths.
                    if list.joint == Joint::Word
                        && self.lexicon.is_start(state)
                        && self.tokens.token(index + 1) == Some(Token::Link)
                    {
                        list.joint = Joint::And;
                    }
                    list.add(self.item(state, index));
                }
                Node::Leaf(Token::Number(_), index) if self.is_ordinal(index) => {}
                Node::Leaf(Token::Number(number), index) => {
                    list.number(number, index, self.is_struck(index))
                }
                Node::Leaf(token, index) => self.sign(&mut list, token, index),
                Node::Group(ref inner) => self.group(&mut list, node, inner),
            }
        }
        if has_separators {
            self.link_spaced_paths(nodes, &mut list.items);
        }
        list.items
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

    /// The `2.` of `1. P  2. M`.
    fn is_ordinal(self, index: usize) -> bool {
        let is_first =
            index == 0 || matches!(self.tokens.token(index - 1), Some(Token::Separator(_)));
        let starts_so = matches!(self.tokens.token(0), Some(Token::Number(_)));
        self.tokens.token(index + 1) == Some(Token::Separator('.')) && (is_first || starts_so)
    }

    fn has_numbers_first(self, nodes: &[Node]) -> bool {
        let is_numbers = |node: &Node| node.has(Node::is_number) && !node.has(Node::is_state);
        let mut telling = nodes.iter().filter(|node| {
            (node.has(Node::is_number) || node.has(Node::is_state)) && !node.is_remark()
        });
        let is_ordinal =
            |node: &Node| matches!(*node, Node::Leaf(_, index) if self.is_ordinal(index));
        nodes
            .first()
            .is_some_and(|first| is_numbers(first) && !is_ordinal(first))
            && telling.next_back().is_some_and(|last| !is_numbers(last))
    }

    fn sign(self, list: &mut List, token: Token, index: usize) {
        let is_unit = token == Token::Word && self.lexicon.is_unit(self.tokens.atom(index));
        list.joint = match (token, list.joint) {
            _ if is_unit => list.joint,
            (Token::Separator(_) | Token::Dots | Token::Plus | Token::EmptySet, _) => {
                Joint::Separator
            }
            (Token::Link, Joint::Space) => Joint::Link,
            (Token::Back, Joint::Space) => Joint::Back,
            (Token::Colon, Joint::Space) => Joint::Colon,
            (Token::Link | Token::Back | Token::Colon, joint) => joint,
            _ if self.tokens.is_word_among(index, AND) => Joint::And,
            _ if self.tokens.is_word_among(index, PARENT) && !list.items.is_empty() => {
                Joint::ParentWord
            }
            (_, Joint::Separator | Joint::And | Joint::Word | Joint::Words) => Joint::Words,
            (_, _) => {
                if let Some(last) = list.items.last_mut() {
                    last.remarked = true;
                }
                Joint::Word
            }
        };
    }

    fn group(self, list: &mut List, group: &Node, inner: &[Node]) {
        let has_states = group.has(Node::is_state);
        let run = list
            .items
            .chunk_by(|_, next| next.linked)
            .next_back()
            .unwrap_or_default();
        if group.is_remark()
            && (list.waiting.is_some() || run.len() > 1)
            && run.iter().any(|item| !item.numbers.is_empty())
        {
            return list
                .items
                .iter_mut()
                .last()
                .into_iter()
                .for_each(|last| last.extend_to(group.lexemes()));
        }
        if !has_states && let Some(waiting) = &mut list.waiting {
            list.waiting_since.get_or_insert(group.lexemes().start);
            return self.annotate(&mut Item::new(State(0)), group, Some(waiting));
        }
        let is_beside = !matches!(
            list.joint,
            Joint::Separator | Joint::Words | Joint::And | Joint::Link
        );
        // After `(26, Rufisque)`, `(Dakar)` is its parent, and `(83, Mbour)` is the next entry.
        let is_like_last = |last: &Item| last.numbers.is_empty() || group.has(Node::is_number);
        let has_remark =
            inner.first().and_then(Node::token) == Some(Token::Word) && list.joint == Joint::Space;
        if let Some(last) = list.items.last_mut()
            && (!has_states
                || (is_beside && (!list.was_tuple || !is_like_last(last) || has_remark)))
        {
            self.annotate(last, group, None);
            list.joint = Joint::Space;
        } else if has_states {
            let mut items = self.tuple(inner).into_iter();
            list.joint = if list.joint == Joint::Link {
                Joint::Link
            } else {
                Joint::Separator
            };
            if let Some(first) = items.next() {
                list.add(first);
            }
            list.items.extend(items);
            list.was_tuple = true;
        }
    }

    /// Brackets that stand alone: one entry, or a list.
    fn tuple(self, nodes: &[Node]) -> Vec<Item> {
        let mut states = nodes.iter().filter(|node| node.is_state());
        let nested = nodes
            .iter()
            .filter(|node| node.is_group_of_states())
            .count();
        let has_link = nodes.iter().any(|node| node.token() == Some(Token::Link));
        if let (Some(&Node::Leaf(Token::State(state), index)), None) =
            (states.next(), states.next())
            && nested <= 1
        {
            let mut item = self.item(state, index);
            let others = nodes.iter().filter(|node| !node.is_state());
            let mut leaves = Vec::new();
            others.for_each(|node| node.leaves(&mut leaves));
            self.annotate_with(&mut item, &leaves);
            return vec![item];
        }
        let mut items = self.list(nodes);
        let numbered = items.iter().filter(|item| !item.numbers.is_empty()).count();
        let runs = items.iter().filter(|item| !item.linked).count();
        let is_plain =
            nested == 0 && numbered <= 1 && items.iter().all(|item| item.parent.is_none());
        // `(C, 6, M)`, `[P, M, C]`, and `(C, 6, P-M-C)`, whose first state is said twice.
        if is_plain
            && has_link
            && runs == 2
            && items.first().map(|item| item.state) == items.last().map(|item| item.state)
            && items.len() > 2
            && !items[1].linked
            && numbered == 1
        {
            let parent = Some(items[items.len() - 2].state);
            let numbers = items
                .iter()
                .find(|item| !item.numbers.is_empty())
                .map(|item| item.numbers.clone());
            return vec![Item {
                parent,
                numbers: numbers.unwrap_or_default(),
                lexemes: items[0].lexemes.start..items[items.len() - 1].lexemes.end,
                ..items.swap_remove(0)
            }];
        }
        if is_plain && runs == items.len() {
            items.iter_mut().skip(1).for_each(|item| item.linked = true);
        }
        items
    }

    /// Gives `item`, or else `waiting`, what the brackets beside it say.
    fn annotate(self, item: &mut Item, group: &Node, waiting: Option<&mut Numbers>) {
        let mut leaves = Vec::new();
        group.leaves(&mut leaves);
        self.annotate_with(item, &leaves);
        if let Some(waiting) = waiting {
            *waiting = std::mem::take(&mut item.numbers);
        }
    }

    fn annotate_with(self, item: &mut Item, leaves: &[(Token, usize)]) {
        let (mut joint, mut others) = (Joint::Space, Vec::new());
        for &(token, index) in leaves {
            item.extend_to(index..index + 1);
            joint = match token {
                Token::Number(number) => {
                    give(item, number, joint, self.is_struck(index));
                    if joint == Joint::Word {
                        Joint::Word
                    } else {
                        Joint::Space
                    }
                }
                Token::State(state) => {
                    if !self.is_struck(index) {
                        others.push(state);
                    }
                    joint
                }
                Token::Word | Token::NearName => Joint::Word,
                Token::Separator(_) => Joint::Space,
                Token::Link if joint == Joint::Space => Joint::Link,
                Token::Back if self.tokens.atom(index).is("←<") => Joint::Word,
                _ => joint,
            };
        }
        // One other state is the parent. Of a whole path, it is the one next to the state.
        if others.first() == Some(&item.state)
            || others
                .last()
                .is_some_and(|&last| others.len() > 1 && self.lexicon.is_start(last))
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

    /// `P M, P L` is two paths.
    fn link_spaced_paths(self, nodes: &[Node], items: &mut [Item]) {
        let parts = || {
            nodes
                .split(Node::is_separator)
                .filter(|part| part.iter().any(Node::is_state))
        };
        let starts_at_root = |part: &[Node]| {
            part.iter()
                .find_map(|node| node.token()?.state())
                .is_some_and(|first| self.lexicon.is_start(first))
        };
        if parts().count() > 1 && parts().all(starts_at_root) {
            items
                .iter_mut()
                .for_each(|item| item.linked = !self.lexicon.is_start(item.state) || item.linked);
        }
    }
}

/// Whether a number comes next, before any other entry.
fn gives_number(rest: &[Node]) -> bool {
    let mut own = rest
        .iter()
        .take(3)
        .take_while(|node| !node.is_separator() && !node.is_state());
    own.any(|node| node.has(Node::is_number))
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

impl List {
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
            self.waiting_since.get_or_insert(index);
            if !struck {
                waiting.add(number);
            }
            self.joint = Joint::Separator;
        } else if let Some(last) = self.items.last_mut() {
            give(last, number, self.joint, struck);
            last.extend_to(index..index + 1);
            // A word between a name and its number is a part of the name, or a label.
            last.remarked &= self.joint != Joint::Word;
            self.joint = Joint::Space;
        }
    }
}
