//! Names as people compare them: whatever the case and accents, and S2 before S10.

use std::cmp::Ordering;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// One spelling for texts that look the same: composed accents and single spaces.
pub fn tidy(name: &str) -> String {
    let words = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if words.is_ascii() {
        words
    } else {
        words.nfc().collect()
    }
}

/// The name in lower case and with no accents.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        return tidy(name).to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(name.len());
    for letter in tidy(name)
        .nfkd()
        .filter(|&letter| !is_combining_mark(letter))
    {
        // Other scripts stay as they are: α is not a.
        let latin = matches!(letter, '\u{c0}'..='\u{2bc}' | '‐' | '‘' | '’');
        match deunicode::deunicode_char(letter) {
            Some(plain) if latin => folded.push_str(plain),
            _ => folded.push(letter),
        }
    }
    folded.to_lowercase()
}

/// The runs of letters and digits in a text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// Whether a character shows nothing itself, yet could steer a terminal or reorder a line.
pub fn is_hidden(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(letter, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with its hidden characters made visible.
pub fn printable(text: &str) -> String {
    text.replace(['\t', '\r', '\n'], " ")
        .replace(is_hidden, "\u{fffd}")
}

/// As much of a user's text as a message has room for.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Alphabetical order of two folded names, with digits read as numbers.
pub fn alphabetical(mut left: &str, mut right: &str) -> Ordering {
    while let (Some(a), Some(b)) = (left.chars().next(), right.chars().next()) {
        let order;
        if a.is_ascii_digit() && b.is_ascii_digit() {
            let (x, y);
            (x, left) = split_number(left);
            (y, right) = split_number(right);
            order = (x.len(), x).cmp(&(y.len(), y));
        } else {
            (left, right) = (&left[a.len_utf8()..], &right[b.len_utf8()..]);
            order = a.cmp(&b);
        }
        if order.is_ne() {
            return order;
        }
    }
    left.len().cmp(&right.len())
}

fn split_number(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    (
        text[..text.len() - rest.len()].trim_start_matches('0'),
        rest,
    )
}

/// The candidate that `typed` is most likely a misspelling of.
///
/// Only ever a suggestion: Touba and Louga are two edits apart.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORTH_COMPARING: usize = 200;
    let typed = fold(typed);
    let length = typed.chars().count();
    if length > LONGEST_WORTH_COMPARING {
        return None;
    }
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&typed, &fold(candidate)), candidate))
        .filter(|&(edits, _)| edits <= length.div_ceil(3) && edits < length)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_drops_case_and_accents_only() {
        assert_eq!(fold("THIÈS"), "thies");
        assert_eq!(fold("Thie\u{300}s"), "thies");
        assert_eq!(fold("Cœur  d’Or"), "coeur d'or");
        assert_ne!(fold("α"), "a");
    }

    #[test]
    fn order_is_that_of_a_directory() {
        let mut names = ["N10", "Fès", "n2", "Évry", "N", "10", "9"];
        names.sort_by(|a, b| alphabetical(&fold(a), &fold(b)));
        assert_eq!(names, ["9", "10", "Évry", "Fès", "N", "n2", "N10"]);
    }

    #[test]
    fn only_near_misses_are_suggested() {
        assert_eq!(closest("Dakr", ["Touba", "Dakar"]), Some("Dakar"));
        assert_eq!(closest("Paris", ["Touba", "Dakar"]), None);
        assert_eq!(closest("X", ["A", "B"]), None);
    }
}
