//! A line as words, states and whole pairs of brackets.

use super::LONGEST_LABEL;
use crate::answer::token::{GAP, Lexeme, Token, Tokens};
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
    fn is_gap(self) -> bool {
        matches!(self, Self::Separator('|' | GAP))
    }

    pub(super) fn is_value(self) -> bool {
        matches!(self, Self::State | Self::Tuple | Self::List | Self::Dots)
    }
}

/// Each unit with its lexemes.
pub(super) fn units(tokens: &Tokens) -> Vec<(Unit, Range<usize>)> {
    let mut units: Vec<(Unit, Range<usize>)> = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.token(at) {
        let mut end = at + 1;
        let is_glued = !tokens.atom(at).spaced;
        let last = units.last().map(|(unit, _)| *unit);
        let unit = match token {
            Token::Open(bracket) => {
                end = tokens.lexemes.len().min(tokens.closing(at) + 1);
                let is_beside_state = is_glued && matches!(last, Some(Unit::State | Unit::Tuple));
                if is_beside_state {
                    Unit::Aside
                } else {
                    bracketed(bracket, &tokens.lexemes[at..end])
                }
            }
            Token::EmptySet => Unit::List,
            Token::State(_) => Unit::State,
            Token::Number(_) => Unit::Number,
            Token::Word | Token::NearName => Unit::Word,
            Token::Colon => Unit::Colon,
            Token::Link | Token::Back => Unit::Link,
            // A label and its value may be two cells of a CSV file.
            Token::Separator(',' | ';')
                if is_label(&units) && tokens.token(end).is_some() && !tokens.atom(end).spaced =>
            {
                Unit::Colon
            }
            Token::Separator(sign) => Unit::Separator(sign),
            Token::Dots => Unit::Dots,
            Token::Plus => Unit::Plus,
            Token::Close => Unit::Other,
        };
        // A wide gap beside a colon, or beside another gap, parts nothing.
        let is_padding = unit.is_gap()
            && last.is_none_or(|last| {
                last.is_gap() || matches!(last, Unit::Colon | Unit::Separator(','))
            });
        units.pop_if(|(last, _)| {
            unit == Unit::Colon && (last.is_gap() || *last == Unit::Separator('.'))
        });
        // The name of a program's type is no label: `open = deque([…])`.
        let is_call = is_glued && token == Token::Open('(') && unit.is_value();
        if is_call
            && matches!(
                units[..],
                [.., (Unit::Colon | Unit::Word, _), (Unit::Word, _)]
            )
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

fn is_label(units: &[(Unit, Range<usize>)]) -> bool {
    (1..=LONGEST_LABEL).contains(&units.len()) && units.iter().all(|(unit, _)| *unit == Unit::Word)
}

fn bracketed(bracket: char, lexemes: &[Lexeme]) -> Unit {
    let tokens = || lexemes.iter().map(|lexeme| lexeme.token);
    let has_states = tokens().any(|token| token.state().is_some());
    let is_bare = tokens().all(|token| {
        !matches!(
            token,
            Token::Number(_) | Token::Word | Token::Separator('!')
        )
    });
    match (has_states, bracket) {
        (true, '[' | '{') => Unit::List,
        (true, _) => Unit::Tuple,
        (false, _) if is_bare => Unit::List,
        (false, _) => Unit::Aside,
    }
}
