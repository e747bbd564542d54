//! From a text to its words, numbers and signs.

use unicode_normalization::char::is_combining_mark;

use super::{FormulaText, Rational, errors};
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::message::Message;
use crate::base::name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormulaToken {
    Number(Rational),
    Word(String),
    Quoted(String),
    /// A sign, or one of Python's own words.
    Sign(&'static str),
    End,
}

const KEYWORDS: &[&str] = &[
    "and", "or", "not", "in", "if", "else", "for", "True", "False",
];

/// The longer first. A lone `=` is left to the parser, which knows what was meant.
const SIGNS: &[&str] = &[
    "**", "//", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", ",",
    ":", "=",
];

/// The signs of mathematics and of other languages, and how Python writes them.
const FOREIGN: &[(&str, &str)] = &[
    ("===", "=="),
    ("!==", "!="),
    ("<>", "!="),
    ("=<", "<="),
    ("=>", ">="),
    ("&&", "and"),
    ("||", "or"),
    ("&", "and"),
    ("|", "or"),
    ("!", "not"),
    ("^", "**"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
    ("∧", "and"),
    ("∨", "or"),
    ("¬", "not"),
    ("∈", "in"),
    ("∉", "not in"),
    ("?", "x if condition else y"),
    ("{", "["),
    (";", ","),
    ("‘", "'"),
    ("’", "'"),
    ("“", "'"),
    ("«", "'"),
    ("²", "** 2"),
];

/// Whether `text` can name a variable.
pub fn is_word(text: &str) -> bool {
    text.starts_with(starts_word) && text.chars().all(continues_word) && !KEYWORDS.contains(&text)
}

fn starts_word(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

fn continues_word(letter: char) -> bool {
    starts_word(letter) || letter.is_ascii_digit() || is_combining_mark(letter)
}

/// Each token with its place in the file. The last is [`Token::End`].
pub fn tokens(text: &FormulaText) -> Result<Vec<(FormulaToken, Span)>> {
    let (mut tokens, mut rest) = (Vec::new(), text.text.trim_start());
    loop {
        let start = text.text.len() - rest.len();
        let (token, length) = first(rest);
        let place = text.place(start..start + length);
        tokens.push((token.map_err(|error| error.at(place.clone()))?, place));
        if rest.is_empty() {
            return Ok(tokens);
        }
        rest = rest[length..].trim_start();
    }
}

/// The token that `text` starts with, and its length.
fn first(text: &str) -> (Result<FormulaToken>, usize) {
    let Some(letter) = text.chars().next() else {
        return (Ok(FormulaToken::End), 0);
    };
    if starts_word(letter) {
        let word = &text[..text
            .find(|letter| !continues_word(letter))
            .unwrap_or(text.len())];
        let token = match KEYWORDS.iter().find(|&&keyword| keyword == word) {
            Some(keyword) => FormulaToken::Sign(keyword),
            None => FormulaToken::Word(name::tidy(word)),
        };
        return (Ok(token), word.len());
    }
    if text
        .strip_prefix('.')
        .unwrap_or(text)
        .starts_with(|next: char| next.is_ascii_digit())
    {
        let digits = &text[..number_length(text)];
        let number = Rational::parse(digits).map(FormulaToken::Number);
        return (number.ok_or_else(errors::overflow), digits.len());
    }
    if matches!(letter, '\'' | '"') {
        let Some((written, _)) = text[1..].split_once(letter) else {
            return (Err(errors::unclosed(letter, letter)), 1);
        };
        return (quoted(written), written.len() + 2);
    }
    let sign = SIGNS.iter().find(|&sign| text.starts_with(sign));
    let foreign = FOREIGN.iter().find(|(typed, _)| text.starts_with(typed));
    match (sign, foreign) {
        (_, Some(&(typed, python))) if typed.len() > sign.map_or(0, |sign| sign.len()) => {
            (Err(errors::foreign(typed, python)), typed.len())
        }
        (Some(sign), _) => (Ok(FormulaToken::Sign(sign)), sign.len()),
        _ => (Err(stray(text, letter)), letter.len_utf8()),
    }
}

fn quoted(written: &str) -> Result<FormulaToken> {
    match name::tidy(written).as_str() {
        "" => Err(crate::base::toml::errors::empty_name()),
        name => Ok(FormulaToken::Quoted(name::printable(name))),
    }
}

fn stray(text: &str, letter: char) -> Diagnostic {
    if text.starts_with("..") {
        return errors::foreign("a..b", "range(a, b + 1)");
    }
    errors::stray_sign(Message::typed(&name::printable(&letter.to_string())))
}

/// Of digits, then perhaps decimals, then perhaps an exponent.
fn number_length(text: &str) -> usize {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    if text[end..].starts_with('.') && !text[end..].starts_with("..") {
        end = digits(end + 1);
    }
    match text.as_bytes()[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(end + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(end + 2),
        _ => end,
    }
}
