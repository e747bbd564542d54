//! A program's array of distances, which names no vertex.

use crate::mark::read::atom::among;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::number::INFINITY;
use crate::problem::State;

/// A program's array of distances, `[0, 7, inf, 9]`, with each vertex's name beside its own.
pub fn with_names(text: &str, lexicon: &Lexicon) -> Option<String> {
    let in_brackets = || {
        text.rsplit_once('[')
            .and_then(|(before, rest)| Some((before, rest.split_once(']')?)))
    };
    let after_sign = || {
        text.rfind(['=', ':'])
            .map(|sign| (&text[..=sign], (&text[sign + 1..], "")))
    };
    let (before, (array, after)) = in_brackets()
        .filter(|(_, (array, _))| !array.is_empty())
        .or_else(after_sign)?;
    let before = before.replace("[]", "");
    let numbers: Vec<_> = array
        .split([',', ';', ' '])
        .filter(|number| !number.is_empty())
        .take(100)
        .collect();
    let is_infinite =
        |number: &&str| number.contains('∞') || among(&number.to_lowercase(), INFINITY);
    if numbers.len() < 4
        || !numbers
            .iter()
            .all(|number| is_infinite(number) || number.parse::<f64>().is_ok())
    {
        return None;
    }
    let mut states: Vec<_> = lexicon.world.states().take(100).collect();
    states.sort_unstable();
    // In a list of letters, the start may come first.
    if numbers[0].parse() == Ok(0.0) {
        states.sort_by_key(|&state| !lexicon.is_start(state));
    }
    let start = states.iter().position(|&state| lexicon.is_start(state))?;
    let lists_states = numbers
        .iter()
        .all(|number| lexicon.world.state(number).is_ok());
    if states.len() != numbers.len() || numbers[start].parse() != Ok(0.0) || lists_states {
        return None;
    }
    let entry =
        |(&state, number): (&State, &&str)| format!("{} ({number})", lexicon.world.name(state));
    Some(format!(
        "{before}[{}]{after}",
        states
            .iter()
            .zip(&numbers)
            .map(entry)
            .collect::<Vec<_>>()
            .join(" ; ")
    ))
}
