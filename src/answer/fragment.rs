//! Text that has been lexed. It can be cut and joined, and each atom keeps its place in the file.

use std::ops::{Deref, Range};
use std::sync::Arc;

use super::atom::{Atom, AtomId, atoms, text_of};
use super::cell::Cell;

/// A sentence has a word, or the end of its brackets, within so many atoms.
const NEAR: usize = 50;

#[derive(Clone, Debug, Default)]
pub struct Fragment {
    text: String,
    pub atoms: Arc<Vec<Atom>>,
    cell: Option<Arc<Cell>>,
}

impl Fragment {
    /// What was read from data, and is never lexed. Its text serves only to quote it.
    pub fn of_data(text: String, cell: Cell) -> Self {
        Self {
            text,
            atoms: Arc::default(),
            cell: Some(cell.into()),
        }
    }

    /// What it holds, if it was read from data.
    pub fn cell(&self) -> Option<&Cell> {
        self.cell.as_deref()
    }

    /// As what the student wrote. Its atoms take their ids from `next` on.
    pub fn numbered(mut self, next: &mut AtomId) -> Self {
        for atom in Arc::make_mut(&mut self.atoms) {
            atom.id = Some(*next);
            *next += 1;
        }
        self
    }

    /// The reader's spelling of what the student wrote at `source`.
    pub fn standing_for(text: &str, source: &Atom) -> Self {
        let mut fragment = Self::from(text);
        for atom in Arc::make_mut(&mut fragment.atoms) {
            atom.id = source.id;
        }
        fragment
    }

    pub fn of(mut atoms: Vec<Atom>) -> Self {
        if let Some(first) = atoms.first_mut() {
            (first.spaced, first.follows_gap) = (true, false);
        }
        Self {
            text: text_of(&atoms),
            atoms: atoms.into(),
            cell: None,
        }
    }

    pub fn slice(&self, atoms: Range<usize>) -> Self {
        Self::of(self.atoms[atoms].to_vec())
    }

    /// The pieces that start at each atom for which `starts` holds.
    pub fn split_before(&self, starts: impl Fn(usize) -> bool) -> Vec<Self> {
        let mut cuts: Vec<_> = (1..self.atoms.len()).filter(|&at| starts(at)).collect();
        if cuts.is_empty() {
            return vec![self.clone()];
        }
        cuts.insert(0, 0);
        cuts.push(self.atoms.len());
        cuts.windows(2)
            .map(|cut| self.slice(cut[0]..cut[1]))
            .collect()
    }

    /// Cuts after each full stop but that of a number in a list, of an initial, of a short word, or in brackets.
    pub fn sentences(&self) -> Vec<Self> {
        let has_word = |atom: &Atom| {
            atom.written
                .contains(|letter: char| letter.is_alphabetic() && !letter.is_uppercase())
        };
        self.split_before(|at| {
            let (before, after) = self.atoms.split_at(at);
            let [_, .., word, stop] = before else {
                return false;
            };
            let ends = stop.is("。") || (stop.is(".") && after[0].spaced && word.written != "St");
            ends && !(is_nearest(before.iter().rev(), "(") && is_nearest(after.iter(), ")"))
                && !after[0].written.starts_with(char::is_lowercase)
                && after.iter().take(NEAR).any(has_word)
        })
    }

    pub fn join<'a>(pieces: impl IntoIterator<Item = &'a Self>, separator: &str) -> Self {
        let mut whole = Self::default();
        for piece in pieces {
            whole.add(separator, piece);
        }
        whole
    }

    /// Adds `piece`, after `separator` if something comes before it.
    pub fn add(&mut self, separator: &str, piece: &Self) {
        if !self.is_empty() {
            self.push(&separator.into());
        }
        self.push(piece);
    }

    pub fn push(&mut self, piece: &Self) {
        let atoms = Arc::make_mut(&mut self.atoms);
        let seam = atoms.len();
        atoms.extend_from_slice(&piece.atoms);
        if let Some(first) = atoms.get_mut(seam).filter(|_| seam > 0) {
            first.spaced = self.text.ends_with([' ', '\t']) || piece.starts_with(' ');
            first.follows_gap = self.text.ends_with('\t');
        }
        self.text += piece;
    }

    pub fn between(&self, before: &str, after: &str) -> Self {
        let mut whole = Self::from(before);
        whole.push(self);
        whole.push(&after.into());
        whole
    }

    pub fn ids(&self) -> impl Iterator<Item = AtomId> {
        self.atoms.iter().filter_map(|atom| atom.id)
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}

/// Text that the reader adds. It has no place in the file, and claims nothing.
impl From<&str> for Fragment {
    fn from(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            atoms: atoms(text).into(),
            cell: None,
        }
    }
}

impl Deref for Fragment {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq for Fragment {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

/// Whether the first round bracket among `atoms` is this one.
fn is_nearest<'a>(atoms: impl Iterator<Item = &'a Atom>, bracket: &str) -> bool {
    let first = atoms.take(NEAR).find(|atom| atom.is("()"));
    first.is_some_and(|atom| atom.is(bracket))
}
