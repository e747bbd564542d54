//! The tokens of a cell, gathered by their brackets.

use crate::mark::read::token::{Token, Tokens};
use std::ops::Range;

/// Deeper brackets are read as if they were not there.
const DEEPEST: usize = 8;

/// The tokens, with what brackets hold gathered.
pub(super) enum Node {
    /// With its index among the lexemes.
    Leaf(Token, usize),
    Group(Vec<Node>),
}

pub(super) fn tree(tokens: &Tokens) -> Vec<Node> {
    let (mut outer, mut nodes, mut ignored): (Vec<Vec<Node>>, Vec<Node>, usize) =
        Default::default();
    let close = |outer: &mut Vec<Vec<Node>>, nodes: &mut Vec<Node>| {
        if let Some(parent) = outer.pop() {
            let inner = std::mem::replace(nodes, parent);
            nodes.push(Node::Group(inner));
        }
    };
    for (index, lexeme) in tokens.lexemes.iter().enumerate() {
        match lexeme.token {
            Token::Open(_) if outer.len() >= DEEPEST => ignored += 1,
            Token::Open(_) => outer.push(std::mem::take(&mut nodes)),
            Token::Close if ignored > 0 => ignored -= 1,
            Token::Close => close(&mut outer, &mut nodes),
            token => nodes.push(Node::Leaf(token, index)),
        }
    }
    while !outer.is_empty() {
        close(&mut outer, &mut nodes);
    }
    nodes
}

impl Node {
    pub(super) fn token(&self) -> Option<Token> {
        if let Self::Leaf(token, _) = self {
            Some(*token)
        } else {
            None
        }
    }

    pub(super) fn is_state(&self) -> bool {
        matches!(self, Self::Leaf(Token::State(_), _))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Leaf(Token::Number(_), _))
    }

    pub(super) fn is_separator(&self) -> bool {
        matches!(self, Self::Leaf(Token::Separator(_), _))
    }

    pub(super) fn has(&self, is: fn(&Self) -> bool) -> bool {
        if let Self::Group(nodes) = self {
            nodes.iter().any(|node| node.has(is))
        } else {
            is(self)
        }
    }

    /// `(instead of 13)`
    pub(super) fn is_remark(&self) -> bool {
        matches!(self, Self::Group(nodes) if nodes.first().and_then(Self::token) == Some(Token::Word))
            && !self.has(Self::is_state)
    }

    pub(super) fn is_group_of_states(&self) -> bool {
        matches!(self, Self::Group(_)) && self.has(Self::is_state)
    }

    pub(super) fn lexemes(&self) -> Range<usize> {
        let mut leaves = Vec::new();
        self.leaves(&mut leaves);
        leaves
            .first()
            .zip(leaves.last())
            .map_or(0..0, |(first, last)| first.1..last.1 + 1)
    }

    pub(super) fn leaves(&self, leaves: &mut Vec<(Token, usize)>) {
        match self {
            Self::Leaf(token, index) => leaves.push((*token, *index)),
            Self::Group(nodes) => nodes.iter().for_each(|node| node.leaves(leaves)),
        }
    }
}
