//! The part of each other column, once the pops and the frontier are known.

use rustc_hash::{FxHashMap, FxHashSet};

use super::SAMPLE;
use super::frontier::Rate;
use super::pops::Pops;
use super::series::{Series, TIMINGS, Timing, set};
use crate::engine::rules::Memory;
use crate::mark::read::cell::Cell;
use crate::mark::read::heading::Role;
use crate::mark::read::lexicon::Lexicon;
use crate::problem::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// What the search remembers: the reached states, the closed ones, or the path.
    Last(Memory),
    /// The frontier again, as it stands at another moment.
    Frontier,
    /// The frontier once the node has left, before its children enter.
    Remaining,
    /// The popped state again, or the next one.
    Pop,
    NextPop,
    Parent,
    /// The path to the parent.
    Ancestors,
    /// Some of the popped state's successors: all, the new ones, or the refused ones.
    Children,
    /// The states that are not closed yet, or not reached yet.
    Unvisited,
}

/// The likelier first, where two fit as well.
const PARTS: [Part; 11] = [
    Part::Last(Memory::Reached),
    Part::Last(Memory::Expanded),
    Part::Last(Memory::Path),
    Part::Frontier,
    Part::Pop,
    Part::NextPop,
    Part::Parent,
    Part::Children,
    Part::Remaining,
    Part::Ancestors,
    Part::Unvisited,
];

/// What the student's own pops and frontier say at each turn.
pub struct Course<'a> {
    pub pops: &'a Pops,
    pub frontier: Option<(&'a Series, Timing)>,
    lexicon: &'a Lexicon,
    popped: Since,
    reached: Since,
}

/// A set that grows.
#[derive(Default)]
struct Since {
    turns: FxHashMap<State, usize>,
    /// After each turn.
    sizes: Vec<usize>,
}

impl Since {
    fn has(&self, state: State, turn: usize) -> bool {
        self.turns.get(&state).is_some_and(|&since| since <= turn)
    }

    fn likeness(&self, states: &FxHashSet<State>, turn: usize) -> f64 {
        overlap(
            states
                .iter()
                .filter(|&&state| self.has(state, turn))
                .count(),
            states.len(),
            self.sizes[turn],
        )
    }
}

/// How alike two sets are, from 0 to 1.
fn overlap(common: usize, one: usize, other: usize) -> f64 {
    if one + other == 0 {
        1.0
    } else {
        common as f64 / (one + other - common) as f64
    }
}

impl<'a> Course<'a> {
    pub fn new(
        pops: &'a Pops,
        frontier: Option<(&'a Series, Timing)>,
        lexicon: &'a Lexicon,
    ) -> Self {
        let mut course = Self {
            pops,
            frontier,
            lexicon,
            popped: Since::default(),
            reached: Since::default(),
        };
        for turn in 0..=pops.cells.len() {
            let popped = pops.state(turn);
            let entered: Vec<_> = match (frontier, popped) {
                (Some(_), _) => course
                    .waiting(turn)
                    .iter()
                    .flat_map(|cell| &cell.items)
                    .map(|item| item.state)
                    .collect(),
                (None, Some(state)) if !lexicon.is_goal(state) => lexicon
                    .moves(state)
                    .into_iter()
                    .flatten()
                    .map(|(next, _)| next)
                    .collect(),
                (None, _) => Vec::new(),
            };
            let reached = entered.into_iter().chain(popped).chain(lexicon.start());
            for (since, states) in [
                (&mut course.reached, reached.collect::<Vec<_>>()),
                (&mut course.popped, popped.into_iter().collect()),
            ] {
                states
                    .into_iter()
                    .for_each(|state| _ = since.turns.entry(state).or_insert(turn));
                since.sizes.push(since.turns.len());
            }
        }
        course
    }

    pub fn waiting(&self, turn: usize) -> Option<&'a Cell> {
        let (series, timing) = self.frontier?;
        series.at(timing, turn).map(|written| &written.cell)
    }

    /// The parts that fit a column best, each with its timing, and how well from 0 to 1.
    pub fn parts(&self, series: &Series) -> (Vec<(Part, Timing)>, f64) {
        let timings = |part: Part| {
            if matches!(
                part,
                Part::Last(Memory::Reached | Memory::Expanded) | Part::Frontier | Part::Unvisited
            ) {
                &TIMINGS[..]
            } else {
                &TIMINGS[..1]
            }
        };
        let all = PARTS
            .into_iter()
            .flat_map(|part| timings(part).iter().map(move |&timing| (part, timing)));
        let bonus = |part: Part| {
            if Some(part) == named_part(series.column.role) {
                0.04
            } else {
                0.0
            }
        };
        let fits: Vec<_> = all
            .map(|(part, timing)| ((part, timing), self.fit(series, part, timing) + bonus(part)))
            .collect();
        let best = fits.iter().map(|&(_, fit)| fit).fold(0.0, f64::max);
        (
            fits.into_iter()
                .filter(|&(_, fit)| fit >= best - 1e-9)
                .map(|(part, _)| part)
                .collect(),
            best,
        )
    }

    fn fit(&self, series: &Series, part: Part, timing: Timing) -> f64 {
        let mut rate = Rate::default();
        let opening = self.pops.turns().next().map(|(turn, _)| turn - 1);
        for turn in opening
            .into_iter()
            .chain(self.pops.turns().take(SAMPLE).map(|(turn, _)| turn))
        {
            let Some(written) = series.at(timing, turn) else {
                continue;
            };
            match self.likeness(&written.cell, part, turn) {
                _ if written.cell.is_blank || written.cell.items.is_empty() => {}
                Some(likeness) => rate.add(likeness),
                None => {}
            }
        }
        rate.proven()
    }

    /// How well one cell plays `part`, if that can be told.
    fn likeness(&self, cell: &Cell, part: Part, turn: usize) -> Option<f64> {
        let (states, list) = (set(cell), cell.states());
        let share = |holds: bool| f64::from(u8::from(holds));
        let like = |other: FxHashSet<State>| {
            overlap(
                states.intersection(&other).count(),
                states.len(),
                other.len(),
            )
        };
        let is_among = |since: &Since| share(states.iter().all(|&state| since.has(state, turn)));
        let popped = self.pops.state(turn);
        Some(match part {
            Part::Last(Memory::Reached) if cell.is_partial => {
                is_among(&self.reached)
                    * if is_among(&self.popped) > 0.0 {
                        0.9
                    } else {
                        1.0
                    }
            }
            Part::Last(Memory::Expanded) if cell.is_partial => is_among(&self.popped),
            Part::Last(Memory::Reached) => self.reached.likeness(&states, turn),
            // Courses differ on whether the goal is ever closed.
            Part::Last(Memory::Expanded)
                if popped.is_some_and(|state| {
                    self.lexicon.is_goal(state) && !states.contains(&state)
                }) =>
            {
                self.popped.likeness(&states, turn - 1)
            }
            Part::Last(Memory::Expanded) => self.popped.likeness(&states, turn),
            Part::Last(Memory::Path) if popped.is_none() => return None,
            Part::Last(Memory::Path) => self.path_likeness(list, popped?),
            Part::Ancestors => self.path_likeness(
                if self.lexicon.is_start(*list.first()?) {
                    [list, vec![popped?]].concat()
                } else {
                    [vec![popped?], list].concat()
                },
                popped?,
            ),
            Part::Frontier => like(set(self.waiting(turn)?)),
            Part::Remaining => like(
                set(self.waiting(turn.checked_sub(1)?)?)
                    .into_iter()
                    .filter(|&state| Some(state) != popped)
                    .collect(),
            ),
            Part::Pop => share(list == [popped?]),
            Part::NextPop => share(list == [self.pops.state(turn + 1)?]),

            Part::Parent => share(
                matches!(list[..], [parent] if self.popped.has(parent, turn.saturating_sub(1)) && self.lexicon.leads(parent, popped?)),
            ),
            Part::Children => {
                let (moves, waiting) = (
                    self.lexicon.moves(popped?),
                    self.waiting(turn).map(set).unwrap_or_default(),
                );
                let is_child = |state: &State| {
                    moves
                        .as_ref()
                        .map_or(waiting.contains(state), |moves| moves.contains_key(state))
                };
                share(
                    states
                        .iter()
                        .all(|state| is_child(state) || (cell.words > 0 && Some(*state) == popped)),
                )
            }
            Part::Unvisited => {
                let is_open = states.iter().all(|&state| !self.popped.has(state, turn));
                let is_unreached = |&state: &State| !self.reached.has(state, turn);
                let later =
                    self.reached.sizes[self.reached.sizes.len() - 1] - self.reached.sizes[turn];
                0.95 * share(
                    is_open && states.iter().filter(|state| is_unreached(state)).count() >= later,
                )
            }
        })
    }

    /// A path runs from the start to the popped state, or back.
    fn path_likeness(&self, mut path: Vec<State>, popped: State) -> f64 {
        if path.last() != Some(&popped) {
            path.reverse();
        }
        let starts = path
            .first()
            .is_some_and(|&first| self.lexicon.start().is_none_or(|start| start == first));
        let tests = [
            starts,
            path.last() == Some(&popped),
            self.lexicon.is_path(&path),
        ];
        [0.0, 0.1, 0.6, 1.0][tests.into_iter().filter(|&holds| holds).count()]
    }
}

/// The part that a heading names. It only settles ties.
pub fn named_part(role: Role) -> Option<Part> {
    match role {
        Role::Reached => Some(Part::Last(Memory::Reached)),
        Role::Expanded => Some(Part::Last(Memory::Expanded)),
        Role::Path => Some(Part::Last(Memory::Path)),
        Role::Successors => Some(Part::Children),
        _ => None,
    }
}
