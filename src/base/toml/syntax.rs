//! TOML's syntax errors, explained to someone who does not know TOML.

use toml_parser::lexer::TokenKind;

use super::errors;
use super::tree::LONGEST_SOURCE;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::message::Message;
use crate::base::name::{excerpt, fold};

/// The parser holds a few hundred bytes for each value, and must stay within the memory limit.
const MAX_VALUES: usize = 4_000_000;
/// Each dot of a key makes a table, which takes the room of so many values.
const VALUES_IN_A_TABLE: usize = 20;

pub fn check_size(source: &str) -> Result<()> {
    use TokenKind::*;
    let (mut values, mut dots) = (0, 0);
    for token in toml_parser::Source::new(source).lex() {
        match token.kind() {
            Dot => dots += 1,
            Whitespace | Comment | Atom | LiteralString | BasicString | MlLiteralString
            | MlBasicString => {}
            kind => {
                // A lone dot is a decimal point, unless it is in a key.
                let is_key = dots > 1 || kind == Equals;
                values += 1 + dots * if is_key { VALUES_IN_A_TABLE } else { 1 };
                dots = 0;
            }
        }
    }
    if values > MAX_VALUES || source.len() >= LONGEST_SOURCE {
        Err(errors::too_many_values())
    } else {
        Ok(())
    }
}

/// The key that a French word was meant for.
pub fn english_key(typed: &str) -> Option<&'static str> {
    Some(match fold(typed).as_str() {
        "depart" => "start",
        "but" | "arrivee" => "goal",
        "aretes" => "edges",
        "noeuds" => "nodes",
        "oriente" => "directed",
        "titre" => "title",
        "unite" => "unit",
        "carte" => "map",
        "murs" => "walls",
        "heuristique" | "heuristiques" => "[heuristics.h]",
        _ => return None,
    })
}

pub fn explain(source: &str, error: &toml::de::Error) -> Diagnostic {
    let message = error.message();
    let Some(span) = error.span() else {
        return errors::syntax(cause(message));
    };
    let start = source.floor_char_boundary(span.start);
    let line_start = source[..start].rfind('\n').map_or(0, |end| end + 1);
    let line_end = source[start..]
        .find('\n')
        .map_or(source.len(), |length| start + length);
    let line = FaultyLine {
        text: &source[line_start..line_end],
        column: start - line_start,
    };
    let general = || match message {
        _ if message.contains("duplicate") || message.contains("cannot extend") => {
            errors::duplicate_key()
        }
        _ if message.contains("escape") => errors::bad_escape(),
        _ if message.contains("recursion") => errors::too_deep(),
        _ => errors::syntax(cause(message)),
    };
    line.diagnose(message).unwrap_or_else(general).at(span)
}

/// The parser speaks only English, so its causes are said again.
fn cause(message: &str) -> Message {
    let says = |words| message.contains(words);
    let sign = ["]]", "]", "}", "\"\"\"", "'''", "\"", "'", ",", "="]
        .into_iter()
        .find(|sign| message.ends_with(&format!("expected `{sign}`")));
    match sign {
        _ if says("extra comma") => errors::extra_comma(),
        Some(sign) => errors::missing_sign(sign),
        None if says("missing value") || says("must be quoted") => errors::missing_value(),
        None if says("leading zero") => errors::leading_zero(),
        None if says("expected newline") => errors::line_goes_on(),
        None => errors::not_toml(),
    }
}

/// The line at fault, and the byte of it where the parser gave up.
struct FaultyLine<'a> {
    text: &'a str,
    column: usize,
}

impl FaultyLine<'_> {
    fn diagnose(&self, message: &str) -> Option<Diagnostic> {
        let (before, after) = self.text.split_at(self.column);
        let is_separator = |letter| matches!(letter, ',' | '{' | '}' | '[' | ']' | '=' | '#');
        let word_start = before.rfind(is_separator).map_or(0, |at| at + 1);
        let word_end = self.column + after.find(is_separator).unwrap_or(after.len());
        let word = excerpt(self.text[word_start..word_end].trim());
        let (is_key, is_first) = (self.text[word_end..].starts_with('='), word_start == 0);
        let is_digit = |letter: char| letter.is_ascii_digit();
        let booleans = ["true", "false", "vrai", "faux", "oui", "non", "yes", "no"];

        Some(match word.as_str() {
            _ if word.contains(['“', '”', '«', '»']) || word.starts_with('‘') => {
                errors::curly_quotes()
            }
            _ if word.starts_with("```") => errors::markdown(),
            _ if let Some(number) = self.decimal_comma() => {
                errors::decimal_comma(number, number.replace(',', "."))
            }
            _ if word.contains(';') => errors::semicolons(),
            _ if word.starts_with('(') => errors::round_brackets(),
            "\"" if self.text.trim_start().starts_with("map") => errors::one_quote(),
            _ if self.is_header(word_start, message) => {
                return quoted(&word).map(|key| {
                    errors::bare_key(&*word, self.text.trim().replacen(&word, &key, 1))
                });
            }
            _ if is_key && word.starts_with(char::is_alphabetic) && !word.contains('"') => {
                return bad_key(&word);
            }
            _ if word.is_empty() || word.contains(['"', '\'']) => return None,
            "∞" => errors::infinity(),
            _ if is_key => return bad_key(&word),
            _ if !is_first && word.starts_with(is_digit) && word.contains(' ') => {
                let number = word
                    .chars()
                    .take_while(|&sign| is_digit(sign) || ". ".contains(sign));
                errors::spaced_number(number.filter(|&sign| sign != ' ').collect::<String>())
            }
            _ if booleans.contains(&word.to_lowercase().as_str()) => errors::not_a_boolean(word),
            _ if is_first && !message.contains("quoted") => errors::no_key(),
            _ if word.starts_with(char::is_alphabetic) => errors::bare_text(word),
            _ => return None,
        })
    }

    /// Whether the word that starts at this byte names a table, and is not an item of a list.
    fn is_header(&self, word_start: usize, message: &str) -> bool {
        matches!(self.text[..word_start].trim(), "[" | "[[")
            && (message.contains("key") || message.contains("table") || message.contains("extend"))
    }

    /// The `2,5` of `key = 2,5`, if the parser stopped in it or just after it.
    fn decimal_comma(&self) -> Option<&str> {
        let in_number = |letter: char| letter.is_ascii_digit() || letter == ',' || letter == '-';
        let before = self.text[..self.column]
            .trim_end()
            .trim_end_matches(in_number);
        let rest = self.text[before.len()..].trim_start();
        let number = rest[..rest.find(|letter| !in_number(letter)).unwrap_or(rest.len())]
            .trim_end_matches(',');
        (before.trim_end().ends_with('=')
            && number.matches(',').count() == 1
            && !number.starts_with(','))
        .then_some(number)
    }
}

fn bad_key(key: &str) -> Option<Diagnostic> {
    if let Some(state) = key
        .strip_prefix("h(")
        .and_then(|rest| rest.strip_suffix(')'))
    {
        return Some(errors::h_of(state));
    }
    english_key(key)
        .map(errors::french_key)
        .or_else(|| Some(errors::bare_key(key, quoted(key)? + " = …")))
}

/// The key with quotes around those of its parts that need them, if any does.
fn quoted(key: &str) -> Option<String> {
    let part = |part: &str| {
        let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if part.chars().all(is_bare) || part.starts_with(['"', '\'']) {
            part.to_owned()
        } else {
            format!("\"{part}\"")
        }
    };
    // The dot of `St. Étienne` is part of the name.
    let mended = if key.contains(". ") {
        part(key)
    } else {
        key.split('.').map(part).collect::<Vec<_>>().join(".")
    };
    (mended != key).then_some(mended)
}
