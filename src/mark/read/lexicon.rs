//! The problem's own names, as students write them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::atom::{Atom, Kind, atoms};
use crate::cost::Cost;
use crate::problem::{Packed, Problem, State, World};

/// Among more names than this, none is guessed or suggested.
const MOST_NAMES: usize = 2000;

pub struct Lexicon {
    pub world: Arc<World>,
    /// From a name's key to its state, or to several that differ by case or accents.
    names: FxHashMap<String, Vec<State>>,
    /// In atoms.
    longest: usize,
    /// Whether a number can be a state as well as a cost.
    pub(super) numeric: bool,
    /// Whether `2,5` is likelier one number than two.
    pub(super) decimal: bool,
    /// Whether numbers are rounded, for holding √2.
    has_roots: bool,
    /// Whether a word may be taken for the one name that it resembles.
    guesses: bool,
    pub(super) start: Option<State>,
    pub(super) unit: Vec<String>,
}

/// A name at the start of some atoms, and how many of them it takes.
pub(super) type Match = (State, usize);

impl Lexicon {
    pub fn of(problem: &Problem, unit: Option<&str>) -> Self {
        let unit = super::words(unit.unwrap_or_default());
        Self {
            guesses: true,
            start: Some(problem.start),
            unit,
            ..Self::new(&problem.space, problem.has_decimals(), problem.has_roots())
        }
    }

    /// This one takes no word for a name that it only resembles.
    pub fn new(world: &Arc<World>, decimal: bool, has_roots: bool) -> Self {
        let mut lexicon = Self {
            world: Arc::clone(world),
            names: FxHashMap::default(),
            longest: 0,
            numeric: false,
            guesses: false,
            decimal,
            has_roots,
            start: None,
            unit: Vec::new(),
        };
        let World::Graph(graph) = &**world else { return Self { numeric: true, ..lexicon } };
        for &vertex in graph.vertices() {
            let atoms = atoms(graph.name(vertex));
            lexicon.longest = lexicon.longest.max(atoms.len());
            lexicon.numeric |= matches!(&atoms[..], [only] if only.kind == Kind::Number);
            if let Some((key, _)) = keys(&atoms).last() {
                lexicon.names.entry(key).or_default().push(vertex.unpack());
            }
        }
        lexicon
    }

    /// The longest name at the start of `atoms`.
    pub(super) fn name(&self, atoms: &[Atom]) -> Option<Match> {
        match &*self.world {
            World::Grid(grid) => return super::figures::cell(grid.layout, atoms),
            World::Puzzle(puzzle) => return super::figures::board(puzzle, atoms),
            World::Graph(_) => {}
        }
        let within = &atoms[..atoms.len().min(self.longest + 1)];
        let (states, length) = keys(within).filter_map(|(key, length)| Some((self.names.get(&key)?, length))).last()?;
        if let [only] = states[..] {
            return Some((only, length));
        }
        let written = |atoms: &[Atom]| atoms.iter().map(|atom| atom.written.clone()).collect::<String>();
        let is_exact =
            |state: &State| written(&super::atom::atoms(&self.world.name(*state))) == written(&atoms[..length]);
        states.iter().copied().find(is_exact).map(|state| (state, length))
    }

    /// The one name that the start of `atoms` abbreviates or misspells by one letter.
    pub(super) fn guess(&self, atoms: &[Atom]) -> Option<Match> {
        const SHORTEST_MISSPELT: usize = 5;
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut found = self.names.iter().filter(|(name, _)| fits(name)).flat_map(|(_, states)| states);
            found.next().filter(|_| found.next().is_none()).copied()
        };
        let candidates: Vec<_> = keys(&atoms[..atoms.len().min(3)])
            .filter(|(key, _)| self.guesses && key.len() < 100 && self.names.len() <= MOST_NAMES)
            .collect();
        let is_letters = |key: &str| key.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
        candidates.iter().rev().filter(|(key, _)| is_letters(key)).find_map(|(key, length)| {
            let misspelt = |name: &str| {
                name.len() >= SHORTEST_MISSPELT && is_letters(name) && strsim::osa_distance(name, key) == 1
            };
            let abbreviated = |name: &str| name.starts_with(key.as_str()) && is_letters(name) && name.len() > key.len();
            only(&|name| misspelt(name) || abbreviated(name)).map(|state| (state, *length))
        })
    }

    pub(super) fn nearest(&self, word: &str) -> Option<String> {
        match (self.guesses && self.names.len() <= MOST_NAMES).then(|| self.world.state(word))? {
            Err(crate::problem::StateError::Unknown { nearest, .. }) => nearest,
            _ => None,
        }
    }

    /// Whether a written number is the expected one.
    pub fn agrees(&self, expected: Cost, written: Cost) -> bool {
        if expected == written || !self.has_roots {
            return expected == written;
        }
        // A student may round the sum, or add up roots that are cut to as many decimals: 1.4, 1.41.
        let step = 0.1f64.powi(written.decimals().clamp(1, 3) as i32);
        let drift = (std::f64::consts::SQRT_2 % step) / std::f64::consts::SQRT_2;
        expected.is_finite() && expected.gap(written).to_f64() <= step * 0.51 + drift * expected.to_f64()
    }
}

/// For each way of ending a name in `atoms`: its key, and the atoms that it takes.
///
/// `Saint-Louis`, `saint louis` and `St Louis` have one key, as have `S1` and `S_1`; `S 1` has another.
fn keys(atoms: &[Atom]) -> impl Iterator<Item = (String, usize)> {
    let mut key = String::new();
    atoms.iter().enumerate().filter_map(move |(index, atom)| {
        let next = atoms.get(index + 1).filter(|next| !next.spaced && !matches!(next.kind, Kind::Sign(_)));
        if let Some(next) = next.filter(|_| index > 0 && !atom.spaced && atom.is("-'_.")) {
            key += if atom.is("_") && next.kind == Kind::Number { "" } else { " " };
            return None;
        }
        key += if atom.spaced && index > 0 { " " } else { "" };
        key += if atom.folded == "st" && index == 0 { "saint" } else { &atom.folded };
        Some((key.clone(), index + 1))
    })
}
