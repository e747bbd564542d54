//! The problem's own names, as students write them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::action_names::Actions;
use super::atom::{Atom, AtomKind, NameMatch, atoms};
use crate::base::cost::Cost;
use crate::problem::graph::{Graph, Traffic};
use crate::problem::{Packed, Problem, Space, State, World};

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
    numerals: Numerals,
    /// None where the names were learnt from a trace: no map is known then, and no word is guessed.
    problem: Option<Problem>,
    start: Option<State>,
    unit: Vec<String>,
    pub(super) actions: Actions,
}

/// The numbers that a problem's tables hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numerals {
    Whole,
    /// `2,5` is likelier one number than two.
    Decimal,
    /// The same, and they are rounded, for holding √2.
    Rounded,
}

impl Lexicon {
    pub fn of(problem: &Problem, unit: Option<&str>) -> Self {
        let unit = super::words(unit.unwrap_or_default());
        let numerals = if problem.has_roots() {
            Numerals::Rounded
        } else if problem.has_decimals() {
            Numerals::Decimal
        } else {
            Numerals::Whole
        };
        Self {
            problem: Some(problem.clone()),
            start: Some(problem.start),
            unit,
            actions: Actions::of(&problem.space),
            ..Self::new(&problem.space, numerals)
        }
    }

    /// For a problem whose states have no names, such as queens.
    pub fn nameless() -> Self {
        let graph = Graph::new(Vec::new(), &[], Traffic::OneWay);
        Self::new(&Arc::new(World::Graph(graph.into())), Numerals::Whole)
    }

    /// This one takes no word for a name that it only resembles.
    pub fn new(world: &Arc<World>, numerals: Numerals) -> Self {
        let mut lexicon = Self {
            world: Arc::clone(world),
            names: FxHashMap::default(),
            longest: 0,
            numeric: false,
            numerals,
            problem: None,
            start: None,
            unit: Vec::new(),
            actions: Actions::default(),
        };
        let World::Graph(graph) = &**world else {
            let numeric = !matches!(&**world, World::Space(space) if !space.has_numbers());
            return Self { numeric, ..lexicon };
        };
        for &vertex in graph.vertices() {
            let atoms = atoms(graph.name(vertex));
            lexicon.longest = lexicon.longest.max(atoms.len());
            lexicon.numeric |= matches!(&atoms[..], [only] if only.kind == AtomKind::Number);
            if let Some((key, _)) = keys(&atoms).last() {
                lexicon.names.entry(key).or_default().push(vertex.unpack());
            }
        }
        lexicon
    }

    /// The longest name at the start of `atoms`.
    pub(super) fn name(&self, atoms: &[Atom]) -> Option<NameMatch> {
        match &*self.world {
            World::Grid(grid) => return super::figures::cell(grid.layout, atoms),
            World::Puzzle(puzzle) => return super::figures::board(puzzle, atoms),
            World::Space(space) => return super::tuples::state(space, atoms),
            World::Graph(_) => {}
        }
        let within = &atoms[..atoms.len().min(self.longest + 1)];
        let (states, length) = keys(within)
            .filter_map(|(key, length)| Some((self.names.get(&key)?, length)))
            .last()?;
        if let [only] = states[..] {
            return Some((only, length));
        }
        let written = |atoms: &[Atom]| {
            atoms
                .iter()
                .map(|atom| atom.written.as_str())
                .collect::<String>()
        };
        let is_exact = |state: &State| {
            written(&super::atom::atoms(&self.world.name(*state))) == written(&atoms[..length])
        };
        states
            .iter()
            .copied()
            .find(is_exact)
            .map(|state| (state, length))
    }

    /// The names that the start of `atoms` abbreviates or misspells, and how many atoms that takes.
    pub(super) fn resemblance(&self, atoms: &[Atom]) -> (Vec<State>, usize) {
        let keys = keys(&atoms[..atoms.len().min(3)])
            .map(|(key, length)| (key.replace(". ", " "), length));
        let mut keys: Vec<_> = atoms
            .first()
            .map(|word| (word.folded.to_string(), 1))
            .into_iter()
            .chain(keys)
            .collect();
        keys.retain(|(key, _)| {
            key.chars()
                .all(|letter| letter.is_alphabetic() || letter == ' ')
        });
        let alike = keys
            .iter()
            .rev()
            .map(|(key, length)| (self.names_like(|name| is_alike(name, key)), *length));
        // `Dk` for Dakar.
        let word = atoms
            .first()
            .filter(|atom| atom.is_capital() && (2..=3).contains(&atom.folded.len()));
        let shortened = word
            .into_iter()
            .map(|word| (self.names_like(|name| is_shortened(name, &word.folded)), 1));
        alike
            .chain(shortened)
            .find(|(states, _)| !states.is_empty())
            .unwrap_or_default()
    }

    pub fn starts_a_name(&self, word: &Atom) -> bool {
        !self
            .names_like(|name| name.starts_with(word.folded.as_str()))
            .is_empty()
    }

    fn may_guess(&self) -> bool {
        self.problem.is_some() && self.names.len() <= MOST_NAMES
    }

    fn names_like(&self, is_like: impl Fn(&str) -> bool) -> Vec<State> {
        let names = self.names.iter().take_while(|_| self.may_guess());
        let alike = names.filter(|(name, _)| !name.contains(char::is_numeric) && is_like(name));
        alike.flat_map(|(_, states)| states).copied().collect()
    }

    /// Of the states that a short name may be, the one that can follow `path`.
    pub(super) fn settle(&self, states: &[State], path: &[State]) -> Option<State> {
        let follows = |state: &&State| {
            path.last().map_or(self.is_start(**state), |&last| {
                self.leads(last, **state) && !path.contains(state)
            })
        };
        match (states, &Vec::from_iter(states.iter().filter(follows))[..]) {
            (&[only], _) | (_, &[&only]) => Some(only),
            _ => None,
        }
    }

    /// Whether one number can be a state's whole name.
    pub fn has_numbers_for_names(&self) -> bool {
        match &*self.world {
            World::Graph(_) => self.numeric,
            World::Space(space) => space.parts() == 1,
            _ => false,
        }
    }

    pub(super) fn has_decimals(&self) -> bool {
        self.numerals != Numerals::Whole
    }

    pub fn start(&self) -> Option<State> {
        self.start
    }

    pub fn starting_at(self, start: Option<State>) -> Self {
        Self { start, ..self }
    }

    pub fn is_start(&self, state: State) -> bool {
        self.start() == Some(state)
    }

    /// Where the start is not known, any state may be it.
    pub fn may_be_start(&self, state: State) -> bool {
        self.start().is_none_or(|start| start == state)
    }

    pub fn ends_at_goal(&self, states: &[State]) -> bool {
        states.last().is_some_and(|&last| self.is_goal(last))
    }

    /// Whether they are several, from the start to a goal.
    pub fn runs_to_goal(&self, states: &[State]) -> bool {
        matches!(*states, [first, .., last] if self.is_start(first) && self.is_goal(last))
    }

    /// The start and the goals are given by the problem.
    pub fn is_end(&self, state: State) -> bool {
        self.is_start(state) || self.is_goal(state)
    }

    pub fn is_goal(&self, state: State) -> bool {
        self.problem
            .as_ref()
            .is_some_and(|problem| problem.is_goal(state))
    }

    pub fn only_goal(&self) -> Option<State> {
        match self.problem.as_ref()?.goals() {
            &[goal] => Some(goal),
            _ => None,
        }
    }

    pub fn h(&self, state: State) -> Cost {
        self.problem
            .as_ref()
            .map_or(Cost::ZERO, |problem| problem.h(state))
    }

    /// The moves out of `state`, each with its least cost. None if the map is not known.
    pub fn moves(&self, state: State) -> Option<FxHashMap<State, Cost>> {
        let mut moves = FxHashMap::default();
        self.problem
            .as_ref()?
            .space
            .successors(state, |next, cost| {
                moves
                    .entry(next)
                    .and_modify(|known: &mut Cost| *known = cost.min(*known))
                    .or_insert(cost);
            });
        Some(moves)
    }

    /// Whether a move leads from one to the other. On a map that is not known, any may.
    pub fn leads(&self, from: State, to: State) -> bool {
        self.problem.is_none() || self.world.cost(from, to).is_some()
    }

    pub fn is_path(&self, states: &[State]) -> bool {
        const ENOUGH: usize = 100;
        states
            .windows(2)
            .take(ENOUGH)
            .all(|step| self.leads(step[0], step[1]))
    }

    /// What a path costs on the map, if it is one.
    pub fn length(&self, states: &[State]) -> Option<Cost> {
        states.windows(2).try_fold(Cost::ZERO, |sum, step| {
            Some(sum + self.world.cost(step[0], step[1])?)
        })
    }

    /// The estimate as the problem gives it, before any weight.
    pub fn plain_h(&self, state: State) -> Cost {
        self.problem
            .as_ref()
            .map_or(Cost::ZERO, |problem| problem.plain_h(state))
    }

    /// The problem's unit, or the start of it.
    pub fn is_unit(&self, word: &Atom) -> bool {
        self.unit.iter().any(|unit| {
            *unit == word.folded
                || (word.folded.len() > 2 && unit.starts_with(word.folded.as_str()))
        })
    }

    pub fn has_roots(&self) -> bool {
        self.numerals == Numerals::Rounded
    }

    pub(super) fn nearest(&self, word: &str) -> Option<String> {
        let World::Graph(graph) = &*self.world else {
            return None;
        };
        let is_unknown = self.may_guess() && self.world.state(word).is_err();
        let nearest = is_unknown.then(|| graph.nearest(word));
        nearest.flatten().map(str::to_owned)
    }

    /// Whether a written number is the expected one.
    pub fn agrees(&self, expected: Cost, written: Cost) -> bool {
        if expected == written || self.numerals != Numerals::Rounded {
            return expected == written;
        }
        // A student may round the sum, or add up roots that are cut to as many decimals: 1.4, 1.41.
        let step = 0.1f64.powi(written.decimals().clamp(1, 3) as i32);
        let drift = (std::f64::consts::SQRT_2 % step) / std::f64::consts::SQRT_2;
        expected.is_finite()
            && expected.gap(written).to_f64() <= step * 0.51 + drift * expected.to_f64()
    }
}

/// Whether `word` is the start of `name`, its initials, its last part with or without them, or a misspelling of it.
fn is_alike(name: &str, word: &str) -> bool {
    let slips = match name.len() {
        0..5 => 0,
        5..7 => 1,
        _ if name.chars().next() == word.chars().next() => 2,
        _ => 1,
    };
    let initials = || name.split(' ').filter_map(|part| part.chars().next());
    let ends_it = name.split_once(' ').is_some_and(|(first, last)| {
        let (short, end) = word.split_once(' ').unwrap_or(("", word));
        end == last && last.len() > 3 && first.starts_with(short)
    });
    name.starts_with(word)
        || ends_it
        || (name.contains(' ') && initials().eq(word.chars()))
        || (slips > 0
            && (name.contains(' ') || !word.contains(' '))
            && name.len().abs_diff(word.len()) <= slips
            && strsim::osa_distance(name, word) <= slips)
}

/// Whether `word` is the first letter of `name`, and some of its consonants.
fn is_shortened(name: &str, word: &str) -> bool {
    let mut letters = name.chars();
    let is_next = |letter: char| !"aeiouy".contains(letter) && letters.any(|own| own == letter);
    name.len() > 3 && name.chars().next() == word.chars().next() && word.chars().all(is_next)
}

/// For each way of ending a name in `atoms`: its key, and the atoms that it takes.
///
/// `Saint-Louis`, `saint louis` and `St Louis` have one key, as have `S1` and `S_1`; `S 1` has another.
fn keys(atoms: &[Atom]) -> impl Iterator<Item = (String, usize)> {
    let mut key = String::new();
    atoms.iter().enumerate().filter_map(move |(index, atom)| {
        let next = atoms
            .get(index + 1)
            .filter(|next| !next.spaced && !matches!(next.kind, AtomKind::Sign(_)));
        if let Some(next) = next
            && index > 0
            && !atom.spaced
            && atom.is("-'_.")
        {
            key += if atom.is("_") && next.kind == AtomKind::Number {
                ""
            } else {
                " "
            };
            return None;
        }
        key += if atom.spaced && index > 0 { " " } else { "" };
        key += if atom.folded == "st" && index == 0 {
            "saint"
        } else {
            &atom.folded
        };
        Some((key.clone(), index + 1))
    })
}
