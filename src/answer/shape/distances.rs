//! A program's array of distances, which names no vertex.

use crate::answer::atom::{Atom, AtomKind};
use crate::answer::fragment::Fragment;
use crate::answer::lexicon::Lexicon;
use crate::answer::number::INFINITY;

const FEWEST: usize = 4;
const MOST: usize = 100;

/// `[0, 7, inf, 9]`, with each vertex's name beside its own distance.
pub fn with_names(text: &Fragment, lexicon: &Lexicon) -> Option<Fragment> {
    let atoms = &text.atoms[..];
    let start = 1 + atoms.iter().rposition(|atom| atom.is("[=:"))?;
    let length = atoms[start..]
        .iter()
        .take_while(|atom| !atom.is("]"))
        .count();
    let array = atoms[start..start + length]
        .iter()
        .filter(|atom| !atom.is(",;"));
    let numbers: Vec<_> = array.take(MOST).collect();
    let is_number =
        |atom: &&Atom| atom.kind == AtomKind::Number || atom.is("∞") || atom.is_among(INFINITY);
    if numbers.len() < FEWEST || !numbers.iter().all(is_number) {
        return None;
    }
    let is_zero = |atom: &Atom| atom.written.parse() == Ok(0.0);
    let mut states: Vec<_> = lexicon.world.states().take(MOST).collect();
    states.sort_unstable();
    // In a list of letters, the start may come first.
    if is_zero(numbers[0]) {
        states.sort_by_key(|&state| !lexicon.is_start(state));
    }
    let origin = states.iter().position(|&state| lexicon.is_start(state))?;
    let lists_states = numbers
        .iter()
        .all(|atom| lexicon.world.state(&atom.written).is_ok());
    if states.len() != numbers.len() || !is_zero(numbers[origin]) || lists_states {
        return None;
    }
    let mut entries = Fragment::default();
    for (&state, number) in states.iter().zip(numbers) {
        let name = format!("{} (", lexicon.world.name(state));
        entries.add(
            " ; ",
            &Fragment::of(vec![number.clone()]).between(&name, ")"),
        );
    }
    // The brackets of `dist[] = …` hold nothing.
    let label = atoms[..start].iter().filter(|atom| !atom.is("[]"));
    let mut named = Fragment::of(label.cloned().collect());
    named.add(" ", &entries.between("[", "]"));
    named.push(&text.slice(atoms.len().min(start + length + 1)..atoms.len()));
    Some(named)
}
