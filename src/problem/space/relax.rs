//! `relax(a, b)`: the exact cost to a goal, once the conditions `a` and `b` are dropped.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::explored::{Dijkstra, Explored, MAX_STATES};
use super::model::{Condition, Model, SpaceRules};
use super::{Formula, Formulation, errors};
use crate::base::cost::Cost;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::{canonical, find_named};
use crate::base::message::Message;
use crate::problem::State;

/// With fewer rules a problem often falls into pieces that do not bear on each other, as the tiles
/// of a puzzle do once they may overlap. Each piece is solved alone, and their costs add up.
#[derive(Debug)]
pub struct Relaxation {
    name: String,
    model: Arc<Model>,
    /// Sorted. With none, the goals are the states that pass `goal_test`.
    goals: Vec<State>,
    goal_test: Option<Formula>,
    pieces: Vec<Piece>,
}

#[derive(Debug)]
struct Piece {
    rules: SpaceRules,
    /// Its bits of a state.
    mask: u128,
    known: Mutex<Known>,
}

#[derive(Debug, Default)]
struct Known {
    costs: FxHashMap<State, Cost>,
    /// The piece has too many states to list, so each cost takes a search of its own.
    is_too_large: bool,
}

/// The names in `relax(a, b)`. None if `text` is something else.
pub fn dropped(text: &str) -> Option<Vec<&str>> {
    let (word, list) = text.trim().strip_suffix(')')?.split_once('(')?;
    let names = list
        .split(',')
        .map(|name| name.trim().trim_matches(['\'', '"']))
        .filter(|name| !name.is_empty());
    word.trim()
        .eq_ignore_ascii_case("relax")
        .then(|| names.collect())
}

impl Relaxation {
    pub fn new(space: &Formulation, dropped: &[&str], goals: &[State]) -> Result<Self> {
        check_names(dropped, space.condition_names())?;
        let gone: Vec<_> = dropped.iter().map(|name| canonical(name)).collect();
        let is_kept = |condition: &Condition| {
            condition
                .name
                .as_ref()
                .is_none_or(|name| !gone.contains(&canonical(name)))
        };
        let mut rules = SpaceRules::clone(&space.rules);
        rules.constraints.retain(is_kept);
        rules
            .actions
            .iter_mut()
            .for_each(|action| action.conditions.retain(is_kept));
        let model = Arc::clone(&space.model);
        let pieces = match goals {
            [_] => split(&model, rules),
            _ => vec![Piece {
                rules,
                mask: u128::MAX,
                known: Mutex::default(),
            }],
        };
        Ok(Self {
            name: format!("relax({})", dropped.join(",")),
            model,
            goals: goals.to_vec(),
            goal_test: space.goal_test(),
            pieces,
        })
    }

    pub fn at(&self, state: State) -> Cost {
        self.pieces.iter().map(|own| self.cost(own, state)).sum()
    }

    fn is_goal(&self, state: State) -> bool {
        match &self.goal_test {
            Some(test) if self.goals.is_empty() => test.holds(state),
            _ => self.goals.binary_search(&state).is_ok(),
        }
    }

    fn cost(&self, piece: &Piece, state: State) -> Cost {
        // With the other pieces put at their goal, the piece is at its own when the whole state is.
        let rest = self.goals.first().map_or(0, |goal| goal.0 & !piece.mask);
        let state = State(state.0 & piece.mask | rest);
        let mut known = piece.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&cost) = known.costs.get(&state) {
            return cost;
        }
        if !known.is_too_large {
            match Explored::new(&self.model, &piece.rules, state, MAX_STATES) {
                Some(explored) => known.costs.extend(self.solve_all(&explored)),
                None => known.is_too_large = true,
            }
        }
        *known
            .costs
            .entry(state)
            .or_insert_with(|| self.solve_one(piece, state))
    }

    /// Backwards from the goals.
    fn solve_all(&self, explored: &Explored) -> Vec<(State, Cost)> {
        let states = explored.states.iter().copied();
        let mut search = Dijkstra::new(states.clone().filter(|&state| self.is_goal(state)));
        while let Some((state, distance)) = search.nearest() {
            explored.predecessors(state, |previous, cost| {
                search.offer(previous, distance + cost)
            });
        }
        let distance = |state| *search.distances.get(&state).unwrap_or(&Cost::INFINITE);
        states.map(|state| (state, distance(state))).collect()
    }

    /// Forwards, up to the nearest goal.
    fn solve_one(&self, piece: &Piece, from: State) -> Cost {
        let mut search = Dijkstra::new([from]);
        while let Some((state, distance)) = search.nearest() {
            if self.is_goal(state) {
                return distance;
            }
            if search.distances.len() > MAX_STATES {
                self.model.fail(
                    errors::relaxation_too_large(&self.name, Message::count(MAX_STATES)).stopped(),
                );
                break;
            }
            self.model.moves(&piece.rules, state, |_, next, cost| {
                search.offer(next, distance + cost)
            });
        }
        Cost::INFINITE
    }
}

/// Refuses to drop a condition that is not `known`.
fn check_names(dropped: &[&str], known: Vec<&str>) -> Result<()> {
    let is_unknown = |name: &&&str| find_named(&known, name, |known| known).is_none();
    let Some(unknown) = dropped.iter().find(is_unknown) else {
        return Ok(());
    };
    let help = known
        .is_empty()
        .then(|| errors::name_conditions(errors::NAMED));
    Err(Diagnostic::unknown(errors::unknown_condition(), unknown, known).with_help(help))
}

/// The smallest pieces such that no action and no constraint spans two.
fn split(model: &Model, rules: SpaceRules) -> Vec<Piece> {
    let parts = 0..model.variables.parts();
    let by_actions: Vec<_> = rules
        .actions
        .iter()
        .map(|action| action.touches(&model.variables))
        .collect();
    let by_constraints = rules
        .constraints
        .iter()
        .map(|constraint| constraint.test.reads());
    let mut groups: Vec<u128> = parts.clone().map(|part| 1 << part).collect();
    for tied in by_actions
        .iter()
        .copied()
        .chain(by_constraints)
        .filter(|&tied| tied != 0)
    {
        let merged = groups
            .extract_if(.., |group| *group & tied != 0)
            .fold(0, |all, group| all | group);
        groups.push(merged);
    }
    let piece = |group: u128| {
        let actions = rules
            .actions
            .iter()
            .zip(&by_actions)
            .filter(|&(_, touched)| touched & group != 0);
        let constraints = rules
            .constraints
            .iter()
            .filter(|constraint| constraint.test.reads() & group != 0);
        let own_parts = parts.clone().filter(|part| group >> part & 1 == 1);
        Piece {
            rules: SpaceRules {
                actions: actions.map(|(action, _)| action.clone()).collect(),
                constraints: constraints.cloned().collect(),
            },
            mask: own_parts.fold(0, |mask, part| mask | model.variables.mask(part)),
            known: Mutex::default(),
        }
    };
    groups.into_iter().map(piece).collect()
}
