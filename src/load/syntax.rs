//! TOML's syntax errors, explained to someone who does not know TOML.

use super::fault::{Fault, english_key, excerpt};

pub fn fault(source: &str, error: &toml::de::Error) -> Fault {
    let Some(span) = error.span() else {
        return Fault::new(error.message(), "compare with the file that `search example senegal` prints");
    };
    let start = source.floor_char_boundary(span.start);
    let line_start = source[..start].rfind('\n').map_or(0, |end| end + 1);
    let line_end = source[start..].find('\n').map_or(source.len(), |length| start + length);
    let line = Line { text: &source[line_start..line_end], column: start - line_start };
    let (cause, mend) = line
        .diagnose(error.message())
        .unwrap_or_else(|| (error.message().to_owned(), general_mend(error.message()).to_owned()));
    Fault::new(cause, mend).at(span)
}

/// The line at fault, and the byte of it where the parser gave up.
struct Line<'a> {
    text: &'a str,
    column: usize,
}

impl Line<'_> {
    fn diagnose(&self, message: &str) -> Option<(String, String)> {
        let (before, after) = self.text.split_at(self.column);
        let is_separator = |letter| matches!(letter, ',' | '{' | '}' | '[' | ']' | '=' | '#');
        let word_start = before.rfind(is_separator).map_or(0, |at| at + 1);
        let word_end = self.column + after.find(is_separator).unwrap_or(after.len());
        let word = excerpt(self.text[word_start..word_end].trim());
        let is_key = self.text[word_end..].starts_with('=');

        if word.contains(['“', '”', '«', '»']) || word.starts_with('‘') {
            let mend = "type straight quotes (\"), in Notepad or another plain text editor";
            return Some(("these are a word processor's quotes".to_owned(), mend.to_owned()));
        }
        if word.starts_with("```") {
            return Some((
                "this line is Markdown, copied with the problem".to_owned(),
                "remove it, and the like line at the end".to_owned(),
            ));
        }
        if let Some(number) = self.decimal_comma() {
            return Some((
                format!("{number} has a decimal comma"),
                format!("use a decimal point: {}", number.replace(',', ".")),
            ));
        }
        if word.contains(';') {
            return Some(("values are separated by commas, not semicolons".to_owned(), "replace ; with ,".to_owned()));
        }
        let advice = |cause: &str, mend: String| Some((cause.to_owned(), mend));
        if word.starts_with('(') {
            return advice("a list goes in square brackets", "write [\"A\", \"B\", 4]".to_owned());
        }
        if word == "\"" && self.text.trim_start().starts_with("map") {
            return advice(
                "a text of several lines needs three quotes",
                "put \"\"\" before and after the map".to_owned(),
            );
        }
        if word.is_empty() || word.contains(['"', '\'']) {
            return None;
        }
        if let Some(state) = word.strip_prefix("h(").and_then(|rest| rest.strip_suffix(')')).filter(|_| is_key) {
            return advice("a value of h goes under the state's name alone", format!("write \"{state}\" = …"));
        }
        if let Some(key) = english_key(&word).filter(|_| is_key) {
            return advice("keys are in English", format!("write {key} = …"));
        }
        if word == "∞" {
            return advice("∞ is not a number in TOML", "write inf".to_owned());
        }
        if !is_key && word_start > 0 && word.starts_with(|letter: char| letter.is_ascii_digit()) && word.contains(' ') {
            let number: String =
                word.chars().take_while(|&sign| sign.is_ascii_digit() || ". ".contains(sign)).collect();
            let mend = format!("write {}, or put a comma if they are two values", number.replace(' ', ""));
            return advice("a number takes no space and no unit", mend);
        }
        if is_key && word.contains(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)) {
            return Some((
                format!("the key {word} needs quotes, for its accent, space or sign"),
                format!("write \"{word}\" = …"),
            ));
        }
        if ["true", "false", "vrai", "faux", "oui", "non", "yes", "no"].contains(&word.to_lowercase().as_str())
            && !is_key
        {
            return Some((format!("{word} is not a value"), "write true or false, in lower case".to_owned()));
        }
        if word_start == 0 && !is_key && !message.contains("quoted") {
            return Some((
                "this line is not of the form key = value".to_owned(),
                "write key = value, or put # before a title or a comment".to_owned(),
            ));
        }
        (!is_key && word.starts_with(char::is_alphabetic))
            .then(|| (format!("{word} needs quotes"), format!("write \"{word}\"")))
    }

    /// The `2,5` of `key = 2,5`, if the parser stopped in it or just after it.
    fn decimal_comma(&self) -> Option<&str> {
        let in_number = |letter: char| letter.is_ascii_digit() || letter == ',' || letter == '-';
        let before = self.text[..self.column].trim_end().trim_end_matches(in_number);
        let rest = self.text[before.len()..].trim_start();
        let number = rest[..rest.find(|letter| !in_number(letter)).unwrap_or(rest.len())].trim_end_matches(',');
        (before.trim_end().ends_with('=') && number.matches(',').count() == 1 && !number.starts_with(','))
            .then_some(number)
    }
}

fn general_mend(message: &str) -> &'static str {
    if message.contains("duplicate") {
        "keep only one of the two"
    } else if message.contains("escape") {
        "write a backslash twice, or put the text in 'single quotes'"
    } else if message.contains("recursion") {
        "lists and tables nest at most 80 deep"
    } else {
        "look for a missing comma, quote or bracket here or just above; `search example senegal` prints a model"
    }
}
