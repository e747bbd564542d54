//! The states of a space, whose names are the values of its variables.

use super::atom::{Atom, AtomKind, NameMatch, closing_bracket};
use super::figures::{CLOSING, OPENING};
use crate::problem::space::Formulation;

/// The most atoms in one value, as in `top-left` or `-3`.
const LONGEST_VALUE: usize = 5;

/// `(4, 0)`, `[4;0]`, `4,0` or `GGDG` at the start of `atoms`; or a lone value, if that is all a state has.
pub fn state(space: &Formulation, atoms: &[Atom]) -> Option<NameMatch> {
    let first = atoms.first()?;
    if space.parts() == 1 {
        let is_bare = |own: &&[Atom]| {
            !own[0].is("+'\"") && !matches!(own[own.len() - 1].kind, AtomKind::Sign(_))
        };
        let lone = |length| {
            Some((
                space.state_of(&[plain(atoms.get(..length).filter(is_bare)?)])?,
                length,
            ))
        };
        return (1..=LONGEST_VALUE).rev().find_map(lone);
    }
    if first.is(OPENING) {
        bracketed(space, atoms)
    } else {
        with_commas(space, atoms).or_else(|| run_together(space, first))
    }
}

/// The brackets of a variable that is a list may be kept: `([0, 1], 1)`.
fn bracketed(space: &Formulation, atoms: &[Atom]) -> Option<NameMatch> {
    let end = closing(space, atoms)?;
    let inside = &atoms[1..end];
    // In `[(4, 0)]`, the outer brackets are those of a list.
    if inside.first()?.is(OPENING) && closing(space, inside) == Some(inside.len() - 1) {
        return None;
    }
    let pieces = inside
        .split(|atom| atom.is(OPENING) || atom.is(CLOSING) || atom.is(",;|"))
        .filter(|piece| !piece.is_empty());
    let values: Vec<_> = pieces.map(plain).collect();
    let spaced = || {
        values
            .iter()
            .flat_map(|value| value.split(' '))
            .collect::<Vec<_>>()
    };
    let state = space
        .state_of(&values)
        .or_else(|| space.state_of(&spaced()))?;
    Some((state, end + 1))
}

/// Where the bracket that `atoms` start with is closed, if that is near enough for a state.
fn closing(space: &Formulation, atoms: &[Atom]) -> Option<usize> {
    let near = atoms.iter().take((LONGEST_VALUE + 3) * space.parts());
    closing_bracket(near.map(|atom| (atom.is(OPENING), atom.is(CLOSING))))
}

/// With no brackets, only commas or slashes that touch both their neighbours hold a state together.
fn with_commas(space: &Formulation, atoms: &[Atom]) -> Option<NameMatch> {
    let own = atoms.get(..2 * space.parts() - 1)?;
    let is_tight = own[1..].iter().all(|atom| !atom.spaced)
        && [",", "/"]
            .iter()
            .any(|sign| own[1..].iter().step_by(2).all(|atom| atom.is(sign)));
    if !is_tight {
        return None;
    }
    let values: Vec<_> = own
        .iter()
        .step_by(2)
        .map(|atom| atom.written.as_str())
        .collect();
    Some((space.state_of(&values)?, own.len()))
}

/// Two figures are more likely a cost, and small letters a word.
fn run_together(space: &Formulation, atom: &Atom) -> Option<NameMatch> {
    let is_plain = match atom.kind {
        AtomKind::Number => space.parts() > 2,
        _ => atom.written.chars().all(char::is_uppercase),
    };
    if !is_plain {
        return None;
    }
    Some((
        space.state_of(&atom.written.chars().map(String::from).collect::<Vec<_>>())?,
        1,
    ))
}

/// With no quotes, and no sign that it is struck out.
fn plain(atoms: &[Atom]) -> String {
    let mut text = String::new();
    for atom in atoms {
        text += if atom.spaced { " " } else { "" };
        text += &atom.written;
    }
    text.trim().trim_matches(['\'', '"', '‘', '’']).to_owned()
}
