//! A cell of any table, as far as it matters for comparing two.

use crate::answer::atom::{among, words};

/// What a cell says, whatever its language, case and punctuation.
pub fn gist(cell: &str) -> Vec<String> {
    let translated = |word: String| match word.as_str() {
        "oui" => "yes".to_owned(),
        "non" => "no".to_owned(),
        "but" => "goal".to_owned(),
        "vide" => "empty".to_owned(),
        "avant" => "forward".to_owned(),
        "arriere" => "backward".to_owned(),
        _ => word,
    };
    let said = match cell.rsplit_once('=') {
        Some((_, value)) if !cell.starts_with(char::is_alphabetic) => value,
        _ => cell,
    };
    let words = words(said)
        .into_iter()
        .filter(|word| !among(word, "arret stop"));
    words
        .flat_map(|word| word.split('.').map(str::to_owned).collect::<Vec<_>>())
        .map(translated)
        .collect()
}
