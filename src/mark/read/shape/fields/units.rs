//! A line as words, states and whole pairs of brackets.

use crate::mark::read::token::{GAP, Token, Tokens};
use std::ops::Range;

/// A token, or a pair of brackets with all that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Word,
    State,
    Number,
    /// Round brackets around states.
    Tuple,
    /// Square or curly brackets around states or nothing; or ∅.
    List,
    /// Brackets around no state.
    Aside,
    Colon,
    Link,
    Separator(char),
    Dots,
    Plus,
    Other,
}

impl Unit {
    pub(super) fn is_value(self) -> bool {
        matches!(self, Self::State | Self::Tuple | Self::List | Self::Dots)
    }
}

pub(super) fn units(tokens: &Tokens) -> Vec<(Unit, Range<usize>)> {
    let mut units: Vec<(Unit, Range<usize>)> = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.token(at) {
        let end = if let Token::Open(_) = token {
            closing(tokens, at)
        } else {
            at + 1
        };
        let has_states = tokens.lexemes[at..end]
            .iter()
            .any(|lexeme| lexeme.token.state().is_some());
        let is_bare = tokens.lexemes[at..end]
            .iter()
            .all(|lexeme| !matches!(lexeme.token, Token::Number(_) | Token::Word));
        let is_beside_state = units
            .last()
            .is_some_and(|(unit, _)| matches!(unit, Unit::State | Unit::Tuple))
            && !tokens.atom(at).spaced;
        let is_after_label =
            (1..6).contains(&units.len()) && units.iter().all(|(unit, _)| *unit == Unit::Word);
        let unit = match token {
            Token::Open(_) if is_beside_state => Unit::Aside,
            Token::Open('[' | '{') if has_states || is_bare => Unit::List,
            Token::Open('⟨') if is_bare && !has_states => Unit::List,
            Token::Open('(')
                if is_bare
                    && (!has_states || matches!(tokens.token(at + 1), Some(Token::Open('[')))) =>
            {
                Unit::List
            }
            Token::Open(_) if has_states => Unit::Tuple,
            Token::Open(_) => Unit::Aside,
            Token::EmptySet => Unit::List,
            Token::State(_) => Unit::State,
            Token::Number(_) => Unit::Number,
            Token::Word | Token::NearName => Unit::Word,
            Token::Colon => Unit::Colon,
            Token::Link | Token::Back => Unit::Link,
            // A label and its value may be two cells of a CSV file.
            Token::Separator(',' | ';')
                if is_after_label
                    && tokens.token(at + 1).is_some()
                    && !tokens.atom(at + 1).spaced
                    && tokens.atom(at).written.is_ascii() =>
            {
                Unit::Colon
            }
            Token::Separator(sign) => Unit::Separator(sign),
            Token::Dots => Unit::Dots,
            Token::Plus => Unit::Plus,
            Token::Close => Unit::Other,
        };
        // A wide gap after a colon, or beside another gap, parts nothing.
        let is_padding = matches!(unit, Unit::Separator('|' | GAP))
            && units.last().is_none_or(|(last, _)| {
                matches!(last, Unit::Colon | Unit::Separator('|' | GAP | ','))
            });
        if unit == Unit::Colon {
            units.pop_if(|(last, _)| matches!(last, Unit::Separator('|' | GAP)));
        }
        // The name of a program's type: `open = deque([…])`.
        let is_typed = matches!(unit, Unit::List | Unit::Tuple)
            && !tokens.atom(at).spaced
            && matches!(token, Token::Open('('));
        if is_typed
            && matches!(
                units[..],
                [.., (Unit::Colon | Unit::Word, _), (Unit::Word, _)]
            )
            && units
                .last()
                .is_some_and(|(_, word)| tokens.atom(word.start).written.is_ascii())
        {
            units.pop();
        }
        if !is_padding {
            units.push((unit, at..end));
        }
        at = end;
    }
    units
}

/// Where the brackets that open at `at` end.
fn closing(tokens: &Tokens, at: usize) -> usize {
    let mut depth = 0;
    let closes = |lexeme: &crate::mark::read::token::Lexeme| {
        match lexeme.token {
            Token::Open(_) => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        depth == 0
    };
    tokens.lexemes[at..]
        .iter()
        .position(closes)
        .map_or(tokens.lexemes.len(), |length| at + length + 1)
}
