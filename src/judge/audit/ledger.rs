//! Which atoms of a page have been looked at, and which of them were left over.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::answer::atom::{Atom, AtomId, AtomKind, text_of};
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::passage::Passage;
use crate::answer::token::{Token, Tokens};

pub struct Ledger {
    is_taken: Vec<bool>,
    /// By the first atom of each leftover: its last one, and the doubt.
    left: BTreeMap<AtomId, (AtomId, Cause)>,
}

impl Ledger {
    pub fn new(passages: &[Passage]) -> Self {
        let atoms = passages.last().map_or(0, |last| last.ids.end);
        Self {
            is_taken: vec![false; atoms as usize],
            left: BTreeMap::new(),
        }
    }

    pub fn take(&mut self, atoms: &[Atom]) {
        for id in atoms.iter().filter_map(|atom| atom.id) {
            if let Some(is_taken) = self.is_taken.get_mut(id as usize) {
                *is_taken = true;
            }
        }
    }

    pub fn take_states(&mut self, tokens: &Tokens) {
        for name in tokens
            .lexemes
            .iter()
            .filter(|own| own.token.state().is_some())
        {
            self.take(&tokens.atoms[name.atoms.clone()]);
        }
    }

    /// Takes atoms that nothing accounts for.
    pub fn leave(&mut self, atoms: &[Atom]) {
        self.doubt(atoms, || Cause::Leftover(super::quote(&text_of(atoms))));
    }

    /// Takes an entry, and quotes it with its closing bracket unless it `holds`.
    pub fn settle(&mut self, tokens: &Tokens, mut lexemes: Range<usize>, holds: bool) {
        if holds {
            return self.take(&tokens.atoms[tokens.atoms_of(lexemes)]);
        }
        let opens = lexemes.clone().any(|index| tokens.is_open(index));
        lexemes.end += usize::from(opens && tokens.token(lexemes.end) == Some(Token::Close));
        self.leave(&tokens.atoms[tokens.atoms_of(lexemes)]);
    }

    pub fn doubt(&mut self, atoms: &[Atom], cause: impl FnOnce() -> Cause) {
        let ids = atoms.iter().filter_map(|atom| atom.id);
        if let Some((first, last)) = ids.clone().next().zip(ids.max()) {
            self.left.entry(first).or_insert_with(|| (last, cause()));
        }
        self.take(atoms);
    }

    /// Whether it has been taken, or is struck out and so claims nothing.
    pub fn has(&self, atom: &Atom) -> bool {
        atom.struck
            || atom
                .id
                .is_some_and(|id| self.is_taken.get(id as usize) == Some(&true))
    }

    pub fn has_all(&self, passage: &Passage) -> bool {
        let mut atoms = passage.cells().iter().flat_map(|cell| cell.atoms.iter());
        atoms.all(|atom| {
            self.has(atom) || atom.id.is_none() || matches!(atom.kind, AtomKind::Sign(_))
        })
    }

    /// A doubt for the first leftover of each passage, unless all the passages that it runs over are given.
    pub fn left(
        &self,
        passages: &[Passage],
        is_given: impl Fn(&Passage) -> bool,
    ) -> impl Iterator<Item = Doubt> {
        (0..passages.len()).filter_map(move |first| {
            let (_, (last, cause)) = self.left.range(passages[first].ids.clone()).next()?;
            let mut own = passages[first..]
                .iter()
                .take_while(|own| own.ids.start <= *last);
            let at = &own.find(|own| !is_given(own))?.at;
            Some(Doubt::new(cause.clone(), Some(at.clone())))
        })
    }
}
