//! The tokens of a cell, gathered by their brackets.

use crate::answer::token::{Token, Tokens};
use std::ops::Range;

/// Deeper brackets are read as if they were not there.
const DEEPEST: usize = 8;

/// The tokens, with what brackets hold gathered.
pub(super) enum TokenTree {
    /// With its index among the lexemes.
    Leaf(Token, usize),
    Group(Vec<TokenTree>),
}

pub(super) fn tree(tokens: &Tokens) -> Vec<TokenTree> {
    nodes(tokens, tokens.indices(), 0)
}

fn nodes(tokens: &Tokens, mut lexemes: Range<usize>, depth: usize) -> Vec<TokenTree> {
    let mut own = Vec::new();
    while let Some(index) = lexemes.next() {
        match tokens.lexemes[index].token {
            Token::Open(_) if depth < DEEPEST => {
                lexemes.start = tokens.closing(index);
                own.push(TokenTree::Group(nodes(
                    tokens,
                    index + 1..lexemes.start,
                    depth + 1,
                )));
            }
            Token::Open(_) | Token::Close => {}
            token => own.push(TokenTree::Leaf(token, index)),
        }
    }
    own
}

impl TokenTree {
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

    /// A lone number without its brackets, or else itself.
    pub(super) fn unwrapped(&self) -> &Self {
        match self {
            Self::Group(nodes) if matches!(&nodes[..], [only] if only.is_number()) => &nodes[0],
            _ => self,
        }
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

    /// The tokens in it, each with its index among the lexemes.
    pub(super) fn leaves(&self) -> Vec<(Token, usize)> {
        match self {
            Self::Leaf(token, index) => vec![(*token, *index)],
            Self::Group(nodes) => nodes.iter().flat_map(Self::leaves).collect(),
        }
    }
}
