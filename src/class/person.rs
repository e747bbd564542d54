//! The person in a file's name.

use crate::base::name;
use crate::engine::rules::Algorithm;

/// What is left of a file's name without the words for a question or a draft,
/// or the time of a saved sheet.
pub(super) fn person_in(title: &str) -> String {
    const NUMBERED: [&str; 10] = [
        "ex", "exo", "exercice", "exercise", "q", "question", "part", "partie", "v", "version",
    ];
    const DRAFTS: [&str; 8] = [
        "copie",
        "copy",
        "bis",
        "final",
        "finale",
        "brouillon",
        "draft",
        "suite",
    ];
    let is_digit = |sign: char| sign.is_ascii_digit();
    let is_small_number = |text: &str| text.len() == 1 && text.chars().all(is_digit);
    let title = name::fold(title);
    // A browser saves a second `name` as `name (1)`.
    let title = match title
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
    {
        Some((name, copy)) if is_small_number(copy) => name,
        _ => &title,
    };
    let mut words = name::words(title).peekable();
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        let letters = word.trim_end_matches(is_digit);
        let is_numbered = NUMBERED.contains(&letters)
            && (is_small_number(&word[letters.len()..])
                || words.next_if(|next| is_small_number(next)).is_some());
        let is_time = word.replace(is_digit, "0") == "00h00m00";
        if !is_numbered && !is_time && !DRAFTS.contains(&word) && Algorithm::named(word).is_none() {
            kept.push(word);
        }
    }
    kept.join(" ")
}
