//! What the student's own tables establish. Anything else that they write is held against it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Audit;
use crate::answer::atom::AtomId;
use crate::answer::lexicon::Lexicon;
use crate::answer::number::Number;
use crate::base::cost::Cost;
use crate::engine::position::Waiting;
use crate::engine::{Priority, Visit};
use crate::judge::Evidence;
use crate::problem::{Space, State};

/// An order of expansion does not say which of a state's nodes leaves. So many are followed.
const MOST_NODES: usize = 8;

#[derive(Default)]
pub struct Established {
    /// Every node that was offered, whether it entered or not, with its turn. Turns run on from table to table.
    nodes: FxHashMap<State, Vec<(usize, Waiting)>>,
    /// One for each turn or round.
    pub rows: Vec<KnownRow>,
    /// A slip has been charged to these, and what follows from it is no second one.
    /// Each has the numbers that the student wrote for it in that row.
    pub blamed: FxHashMap<State, Vec<Cost>>,
    pub order: Vec<State>,
    /// The states that end up reached, and the like.
    pub sets: Vec<FxHashSet<State>>,
    pub widest: usize,
    /// The nodes that are popped, or are still known at the end.
    pub kept: Vec<Visit>,
    /// The result that is stated, or else those that the table leads to.
    pub paths: Vec<Vec<State>>,
    pub costs: Vec<Cost>,
    /// In a table of facts, the numbers on the rows of each state.
    pub facts: FxHashMap<State, Vec<Cost>>,
    /// What the conclusion of a climb may repeat: how many steps, the last h, and the last board.
    pub totals: Vec<Cost>,
    pub board: Vec<String>,
}

#[derive(Default)]
pub struct KnownRow {
    pub first: Option<AtomId>,
    pub popped: Option<Waiting>,
    /// The states for whose entry it loses points.
    pub charged: Vec<State>,
    pub outdated: Vec<Visit>,
    /// What a remark on this row may give without naming a state: its number, a size, a bound.
    pub numbers: Vec<Cost>,
    /// The numbers of the entries that wait, which a remark may compare.
    pub values: Vec<Cost>,
}

/// What a number beside a state may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    G,
    F,
    H,
    Depth,
    /// The depth, counted from 1.
    Level,
    LastStep,
    /// Where states are numbers, the name of its parent.
    Parent,
}

impl Meaning {
    pub const ALL: [Self; 7] = [
        Self::G,
        Self::F,
        Self::H,
        Self::Depth,
        Self::Level,
        Self::LastStep,
        Self::Parent,
    ];

    pub fn fits(self, node: &Waiting, written: Cost, audit: &Audit) -> bool {
        let lexicon = audit.lexicon;
        let (Visit { state, g }, depth) = (node.visit, node.ancestors.len() as u32);
        let is = |value: Cost| lexicon.agrees(value, written);
        // After a slip, a priority is the student's own.
        let is_priority = node.priority != Cost::ZERO && is(node.priority);
        match self {
            Self::G => is(g),
            Self::F => {
                is(if audit.is_informed() {
                    g + lexicon.h(state)
                } else {
                    g
                }) || is_priority
            }
            Self::H => {
                is(lexicon.h(state))
                    || is(lexicon.plain_h(state))
                    || (is_priority && node.priority != g && node.priority != g + lexicon.h(state))
            }
            Self::Depth => written == Cost::whole(depth),
            Self::Level => written == Cost::whole(depth + 1),
            Self::LastStep => is(last_step(node, lexicon)),
            Self::Parent => {
                let parent = node
                    .ancestors
                    .last()
                    .filter(|_| lexicon.has_numbers_for_names());
                parent.is_some_and(|&parent| lexicon.world.name(parent).parse() == Ok(written))
            }
        }
    }

    /// Whether a number is true of `node` in this meaning, or else in the one that its letter gives it.
    pub fn holds(self, node: &Waiting, number: Number, audit: &Audit) -> bool {
        let lexicon = audit.lexicon;
        let step = || last_step(node, lexicon);
        // A sum goes from the start towards the goal, or back.
        let opens = |term: Cost| {
            Self::G.fits(node, term, audit)
                || lexicon.agrees(node.visit.g, term + step())
                || term == Cost::ZERO
                || node.path().get(..2).and_then(|first| lexicon.length(first)) == Some(term)
        };
        let closes = |term: Cost| Self::H.fits(node, term, audit) || lexicon.agrees(step(), term);
        let are_true = |[first, last]: [Cost; 2]| {
            (opens(first) && closes(last)) || (opens(last) && closes(first))
        };
        // `1+2√2` is how a number is spelt, and no sum of the search's.
        let has_true_terms = lexicon.has_roots() || number.terms.is_none_or(are_true);
        number
            .label
            .map_or(self, Self::from)
            .fits(node, number.value, audit)
            && !number.is_false_sum
            && has_true_terms
    }

    pub fn any_holds(node: &Waiting, number: Number, audit: &Audit) -> bool {
        Self::ALL
            .iter()
            .filter(|&&meaning| meaning != Self::H || audit.is_informed())
            .any(|meaning| meaning.holds(node, number, audit))
    }
}

impl From<Priority> for Meaning {
    fn from(letter: Priority) -> Self {
        match letter {
            Priority::G => Self::G,
            Priority::H => Self::H,
            Priority::F => Self::F,
        }
    }
}

fn last_step(node: &Waiting, lexicon: &Lexicon) -> Cost {
    let step = |&parent: &State| lexicon.world.cost(parent, node.visit.state);
    node.ancestors.last().and_then(step).unwrap_or_default()
}

pub fn node(state: State, g: Cost, ancestors: Arc<[State]>) -> Waiting {
    Waiting {
        visit: Visit { state, g },
        priority: Cost::ZERO,
        ancestors,
    }
}

/// Whether these are the parent of `node` or its path, in either direction.
pub fn is_lineage(states: &[State], node: &Waiting) -> bool {
    let ends = |states: &[State]| node.path().ends_with(states) || node.ancestors.ends_with(states);
    ends(states) || ends(&Vec::from_iter(states.iter().rev().copied()))
}

impl Established {
    /// The nodes for `state` up to `turn`.
    pub fn of(&self, state: State, turn: usize) -> impl Iterator<Item = &Waiting> + Clone {
        let all = self.nodes.get(&state).into_iter().flatten();
        all.take_while(move |(own, _)| *own <= turn)
            .map(|(_, node)| node)
    }

    pub fn is_blamed(&self, state: State) -> bool {
        self.blamed.contains_key(&state)
    }

    /// Whether these states are the student's own result, in either direction.
    pub fn is_result(&self, states: &[State]) -> bool {
        let is_it = |path: &Vec<State>| path == states || path.iter().rev().eq(states);
        self.paths.iter().any(is_it)
    }

    /// Whether one of these states is the other's parent, in a node that the search has kept. True if no turn shows it.
    pub fn is_branch(&self, one: State, other: State) -> bool {
        let is_child = |child, parent| {
            let mut nodes = self.of(child, usize::MAX);
            nodes.any(|node| {
                self.kept.contains(&node.visit) && node.ancestors.last() == Some(&parent)
            })
        };
        self.kept.is_empty()
            || !self.blamed.is_empty()
            || is_child(one, other)
            || is_child(other, one)
    }

    /// Adds a node to the turn under way.
    pub fn add(&mut self, node: &Waiting) {
        let known = self.nodes.entry(node.visit.state).or_default();
        if known.iter().rev().all(|(_, other)| other != node) {
            known.push((self.rows.len(), node.clone()));
        }
    }

    pub fn expand(&mut self, parent: &Waiting, lexicon: &Lexicon) {
        let path: Arc<[State]> = parent.path().into();
        lexicon.world.successors(parent.visit.state, |state, step| {
            self.add(&node(state, parent.visit.g + step, Arc::clone(&path)));
        });
    }

    /// Adds the nodes that a bare order of expansion may stand for.
    pub fn follow(&mut self, order: &[State], lexicon: &Lexicon) {
        const LONGEST: usize = 300;
        for &state in order.iter().take(LONGEST) {
            if lexicon.is_start(state) {
                self.add(&node(state, Cost::ZERO, [].into()));
            }
            let simple = self
                .of(state, usize::MAX)
                .filter(|node| !node.ancestors.contains(&state));
            for parent in Vec::from_iter(simple.take(MOST_NODES).cloned()) {
                self.expand(&parent, lexicon);
            }
        }
    }

    pub fn conclude(&mut self, evidence: &Evidence, lexicon: &Lexicon) {
        let (stated, own) = (&evidence.stated, &evidence.outcomes);
        let of_stated = stated.path.as_ref().and_then(|path| lexicon.length(path));
        self.paths = match &stated.path {
            Some(path) => vec![path.clone()],
            None => own.iter().map(|path| path.states.clone()).collect(),
        };
        self.costs = match stated.cost {
            Some(cost) => vec![cost],
            None => own.iter().map(|path| path.cost).chain(of_stated).collect(),
        };
        self.sets.push(self.order.iter().copied().collect());
    }
}
