//! A line such as `g: 12`, on a map that has a state G or g. Only the rest of the paper tells the cost from the state.

use super::atom::{Atom, AtomKind, atoms};
use super::lexicon::Lexicon;
use crate::files::Body;

/// In bytes. A longer text holds more than a letter and its number.
const LONGEST_VALUE: usize = 24;

/// The body with `g(n)` for each such `g`. None if it has none, or if other lines open with a state in small letters.
pub fn as_labels(body: &Body, lexicon: &Lexicon) -> Option<Body> {
    let is_small_state =
        |atom: &Atom| !atom.is_capital() && lexicon.name(std::slice::from_ref(atom)).is_some();
    let is_value = |text: &str| {
        text.len() <= LONGEST_VALUE
            && text.trim_start().starts_with(['g', 'h', 'f'])
            && matches!(&atoms(text)[..], [letter, sign, number]
                if letter.is_among("g h f") && is_small_state(letter) && sign.is(":=") && number.kind == AtomKind::Number)
    };
    let opens_with_small_state = |text: &str| {
        atoms(text).split_first().is_some_and(|(name, rest)| {
            let is_in_sentence = rest.first().is_some_and(|own| own.kind == AtomKind::Word);
            is_small_state(name) && !name.is_among("g h f") && !is_in_sentence
        })
    };
    if body.texts().filter(|text| is_value(text)).count() < 2
        || body.texts().any(opens_with_small_state)
    {
        return None;
    }
    let mut body = body.clone();
    body.rewrite(|text| {
        if is_value(text) {
            text.insert_str(text.len() - text.trim_start().len() + 1, "(n)");
        }
    });
    Some(body)
}
