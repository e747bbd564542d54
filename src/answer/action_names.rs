//! The names of a problem's actions, as students write them.

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::atom::{Atom, AtomKind, atoms};
use super::fragment::Fragment;
use crate::base::lang::Lang;
use crate::problem::{Direction, World};

/// The names of a problem's actions, as students write them.
#[derive(Default)]
pub struct Actions {
    /// From a name's atoms, folded and run together, to the name.
    names: FxHashMap<String, String>,
    /// In atoms.
    pub(super) longest: usize,
}

impl Actions {
    pub fn of(world: &World) -> Self {
        let directions = |ways: &[Direction]| {
            let both = |way: &Direction| {
                Lang::VARIANTS
                    .iter()
                    .map(|&lang| (way.name(lang).to_owned(), way.to_string()))
                    .collect::<Vec<_>>()
            };
            Self::new(ways.iter().flat_map(both))
        };
        match world {
            World::Graph(_) => Self::default(),
            World::Grid(grid) => directions(&grid.moves.order),
            World::Puzzle(_) => directions(&Direction::STRAIGHT),
            World::Space(space) => {
                let own = space
                    .action_names()
                    .map(|name| (name.to_owned(), name.to_owned()));
                let french = space.statement.french_names.iter();
                Self::new(own.chain(french.map(|(name, french)| (french.clone(), name.clone()))))
            }
        }
    }

    /// Each spelling comes with the name that it stands for.
    pub(super) fn new(spellings: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut actions = Self::default();
        for (spelling, name) in spellings {
            let atoms = atoms(&spelling);
            actions.longest = actions.longest.max(atoms.len());
            let key: String = atoms.iter().map(piece).collect();
            // Of two names that differ only by case or spaces, neither can be told from the other.
            actions
                .names
                .entry(key)
                .and_modify(|known| {
                    if *known != name {
                        known.clear()
                    }
                })
                .or_insert(name);
        }
        actions
    }

    /// The longest name at the start of `atoms`, and how many of them it takes.
    pub fn at(&self, atoms: &[Atom]) -> Option<(&str, usize)> {
        let (mut key, mut found) = (String::new(), None);
        for (index, atom) in atoms
            .iter()
            .take(self.longest)
            .take_while(|atom| !atom.struck)
            .enumerate()
        {
            key += piece(atom);
            found = self
                .names
                .get(&key)
                .map(|name| (name.as_str(), index + 1))
                .or(found);
        }
        found
    }

    /// Whether a line of a list holds one action, after its number or its bullet.
    fn is_alone_on(&self, atoms: &[Atom]) -> bool {
        let is_bare = |atoms: &[Atom]| atoms.iter().all(|atom| atom.kind != AtomKind::Word);
        (0..atoms.len().min(3)).any(|start| {
            is_bare(&atoms[..start])
                && self
                    .at(&atoms[start..])
                    .is_some_and(|(_, length)| is_bare(&atoms[start + length..]))
        })
    }

    /// The same lines, with each list of actions on one.
    pub fn gathered(&self, lines: &[Fragment]) -> Vec<Fragment> {
        let is_listed =
            |atoms: &[Atom]| self.longest > 0 && atoms.len() < 100 && self.is_alone_on(atoms);
        // The first may stand beside the label.
        let opens = |line: &Fragment| line.atoms.splitn(2, |atom| atom.is(":")).any(is_listed);
        lines
            .chunk_by(|above, below| opens(above) && is_listed(&below.atoms))
            .map(|list| Fragment::join(list, ", "))
            .collect()
    }
}

fn piece(atom: &Atom) -> &str {
    if atom.is("×*") { "x" } else { &atom.folded }
}
