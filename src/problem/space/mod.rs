//! A problem as the lecture defines one: variables, a start, actions with their results and
//! costs, and a goal test. Its states are made only as a search meets them.

pub mod errors;
mod explored;
mod formula;
mod load;
mod model;
mod relax;
mod statement;
mod variables;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use self::explored::Explored;
pub use self::explored::MAX_STATES;
use self::formula::{Expr, Names, Value};
pub use self::load::{KEYS, read};

use self::model::{Model, SpaceRules};
use self::relax::Relaxation;
pub use self::statement::{Schema, Statement};
use self::variables::{Domain, Variables};
use super::{Described, Move, Space, State};
use crate::base::cost::Cost;
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::keyword::find_named;
use crate::base::message::Message;

/// The most states that [`Described::states`] lists, since nobody has asked to explore the space.
const FEW_STATES: usize = 1000;

#[derive(Debug)]
pub struct Formulation {
    model: Arc<Model>,
    rules: Arc<SpaceRules>,
    /// The file's goal, if it is a condition.
    goal: Option<Arc<Expr>>,
    heuristics: Vec<NamedEstimate>,
    pub statement: Arc<Statement>,
    /// What follows is of the states that `start` can reach, and is worked out when first needed.
    start: Option<State>,
    few: OnceLock<Vec<State>>,
    explored: OnceLock<Option<Explored>>,
}

#[derive(Clone, Debug)]
struct NamedEstimate {
    name: String,
    place: Span,
    written: WrittenEstimate,
}

#[derive(Clone, Debug)]
enum WrittenEstimate {
    Formula(Arc<Expr>),
    /// The conditions that it drops.
    Relaxation(Vec<String>),
}

/// A formula, and the variables that it is about: a goal test or a heuristic.
#[derive(Clone, Debug)]
pub struct Formula {
    model: Arc<Model>,
    expr: Arc<Expr>,
}

/// A heuristic of a space.
#[derive(Clone, Debug)]
pub enum Estimate {
    Formula(Formula),
    Relaxed(Arc<Relaxation>),
}

impl Formula {
    pub fn holds(&self, state: State) -> bool {
        self.model.holds(&self.expr, state)
    }
}

impl Estimate {
    pub fn at(&self, state: State) -> Cost {
        match self {
            Self::Formula(formula) => formula.model.estimate(&formula.expr, state),
            Self::Relaxed(relaxation) => relaxation.at(state),
        }
    }

    /// The decimals that it may have beyond those of the costs.
    pub fn decimals(&self) -> u32 {
        match self {
            Self::Formula(formula) => formula.expr.decimals(),
            Self::Relaxed(_) => 0,
        }
    }
}

impl Formulation {
    /// States with no actions: each variable takes the values of one of `columns`. None if they are too many.
    pub fn of_values(columns: &[BTreeSet<String>]) -> Option<Self> {
        let (mut variables, mut names) = (Variables::default(), Names::default());
        for column in columns {
            let values = column.iter().map(|text| {
                text.parse::<i64>()
                    .map_or_else(|_| names.add(text), Value::from)
            });
            if !variables.add(String::new(), Domain::Listed(values.collect()), None) {
                return None;
            }
        }
        Some(Self::new(
            Model::new(variables, names),
            SpaceRules::default(),
        ))
    }

    fn new(model: Model, rules: SpaceRules) -> Self {
        Self {
            model: model.into(),
            rules: rules.into(),
            goal: None,
            heuristics: Vec::new(),
            statement: Arc::default(),
            start: None,
            few: OnceLock::new(),
            explored: OnceLock::new(),
        }
    }

    /// The same space, explored from another start.
    pub fn starting_at(&self, start: State) -> Self {
        Self {
            model: Arc::clone(&self.model),
            rules: Arc::clone(&self.rules),
            goal: self.goal.clone(),
            heuristics: self.heuristics.clone(),
            statement: Arc::clone(&self.statement),
            start: Some(start),
            few: OnceLock::new(),
            explored: OnceLock::new(),
        }
    }

    /// The first fault of a formula in some state. No result that was worked out after it may be used.
    pub fn check(&self) -> Result<()> {
        self.model.error().cloned().map_or(Ok(()), Err)
    }

    /// Lets the formulas take any number of steps in all.
    pub fn lift_limit(&self) {
        self.model.lift_limit();
    }

    /// The steps that the formulas have taken. Their count starts again from 0.
    pub fn take_steps(&self) -> u64 {
        self.model.take_steps()
    }

    /// From now on, a fault only leaves its own state with no move: a state that one student
    /// makes up must not stop the marking of a class.
    pub fn be_lenient(&self) {
        self.model.be_lenient();
    }

    /// The first few states that `start` leads to.
    pub fn near(&self, start: State) -> Vec<State> {
        Explored::new(&self.model, &self.rules, start, FEW_STATES)
            .map_or_else(Vec::new, |near| near.states)
    }

    pub fn goal_test(&self) -> Option<Formula> {
        self.goal.as_ref().map(|expr| self.formula(expr))
    }

    fn formula(&self, expr: &Arc<Expr>) -> Formula {
        Formula {
            model: Arc::clone(&self.model),
            expr: Arc::clone(expr),
        }
    }

    pub fn heuristic_names(&self) -> impl Iterator<Item = &str> {
        self.heuristics
            .iter()
            .map(|heuristic| heuristic.name.as_str())
    }

    /// The file's heuristic called `name`, or `relax(…)`. None if `name` is neither.
    pub fn heuristic(&self, name: &str, goals: &[State]) -> Option<Result<Estimate>> {
        let relaxed = |dropped: &[&str]| {
            if goals.is_empty() && self.goal.is_none() {
                return Err(super::errors::needs_goal("relax(…)"));
            }
            Ok(Estimate::Relaxed(
                Relaxation::new(self, dropped, goals)?.into(),
            ))
        };
        let Some(known) = find_named(&self.heuristics, name, |known| &known.name) else {
            return relax::dropped(name).map(|dropped| relaxed(&dropped));
        };
        Some(match &known.written {
            WrittenEstimate::Formula(expr) => Ok(Estimate::Formula(self.formula(expr))),
            WrittenEstimate::Relaxation(dropped) => {
                relaxed(&dropped.iter().map(String::as_str).collect::<Vec<_>>())
                    .map_err(|error| error.at(known.place.clone()))
            }
        })
    }

    /// What `relax` can drop, in the order of the file.
    pub fn condition_names(&self) -> Vec<&str> {
        let conditions = self
            .statement
            .actions
            .iter()
            .flat_map(|action| &action.conditions);
        let named = conditions.filter_map(|(name, _)| name.as_deref());
        let mut seen = rustc_hash::FxHashSet::default();
        let constraints = self
            .statement
            .constraints
            .iter()
            .map(|(name, _)| name.as_str());
        constraints
            .chain(named)
            .filter(|&name| seen.insert(name))
            .collect()
    }

    pub fn action_names(&self) -> impl Iterator<Item = &str> {
        self.rules.actions.iter().map(|action| action.name.as_str())
    }

    /// The number of values in a state.
    pub fn parts(&self) -> usize {
        self.model.variables.parts()
    }

    /// Whether some of the values in a state are numbers.
    pub fn has_numbers(&self) -> bool {
        self.model
            .variables
            .list
            .iter()
            .any(|variable| variable.domain.has_sort_of(&0.into()))
    }

    /// The state with these values, each as a user typed it.
    pub fn state_of(&self, words: &[impl AsRef<str>]) -> Option<State> {
        self.model.variables.state_of(words, &self.model.names)
    }

    /// How many states the domains allow, whatever the constraints.
    pub fn combinations(&self) -> u128 {
        self.model.variables.combinations()
    }

    /// How many of them meet the constraints. None if they are too many to try.
    pub fn allowed(&self) -> Option<u128> {
        if self.rules.constraints.is_empty() {
            return Some(self.combinations());
        }
        if self.combinations() > MAX_STATES as u128 {
            return None;
        }
        // A constraint need not make sense in a state that no search meets, so its faults are kept apart.
        let model = self.model.afresh();
        let nth = |mut number: u128| {
            model.variables.pick(|size| {
                let rank = number % size;
                number /= size;
                rank
            })
        };
        let count = (0..self.combinations())
            .filter(|&number| model.broken(&self.rules, nth(number)).is_none())
            .count();
        model.error().is_none().then_some(count as u128)
    }

    /// The states that the start can reach, the nearest first.
    pub fn reachable(&self) -> Result<&[State]> {
        let explored = self.explored();
        self.check()?;
        explored
            .map(|explored| &explored.states[..])
            .ok_or_else(too_many_states)
    }

    fn explored(&self) -> Option<&Explored> {
        self.explored
            .get_or_init(|| Explored::new(&self.model, &self.rules, self.start?, MAX_STATES))
            .as_ref()
    }
}

fn too_many_states() -> Diagnostic {
    errors::too_many_states(Message::count(MAX_STATES)).stopped()
}

impl Space for Formulation {
    type State = State;

    fn successors(&self, state: State, mut visit: impl FnMut(State, Cost)) {
        match self
            .explored
            .get()
            .and_then(|explored| explored.as_ref()?.successors(state))
        {
            Some(known) => known.for_each(|(next, cost)| visit(next, cost)),
            None => self
                .model
                .moves(&self.rules, state, |_, next, cost| visit(next, cost)),
        }
    }

    /// Actions cannot be run backwards, so these come from the states that the start can reach.
    fn predecessors(&self, state: State, visit: impl FnMut(State, Cost)) {
        match self.explored() {
            Some(explored) => explored.predecessors(state, visit),
            None => self.model.fail(too_many_states()),
        }
    }
}

impl Described for Formulation {
    fn name(&self, state: State) -> String {
        self.model.variables.name(state, &self.model.names)
    }

    fn state(&self, text: &str) -> Result<State> {
        self.model.variables.state(text, &self.model.names)
    }

    fn states(&self) -> Box<dyn Iterator<Item = State> + '_> {
        let few = self.few.get_or_init(|| {
            // A fault that lies beyond the search is not the search's.
            let model = self.model.afresh();
            let explored = self
                .start
                .and_then(|start| Explored::new(&model, &self.rules, start, FEW_STATES));
            match explored {
                Some(explored) if model.error().is_none() => explored.states,
                _ => Vec::new(),
            }
        });
        Box::new(few.iter().copied())
    }

    fn moves(&self, state: State) -> Vec<Move> {
        let mut moves = Vec::new();
        self.model.moves(&self.rules, state, |action, to, cost| {
            moves.push(Move {
                action: action.name.clone(),
                to,
                cost,
            })
        });
        moves
    }

    fn open(&self, state: State) -> Result<State> {
        let broken = self.model.broken(&self.rules, state);
        self.check()?;
        match broken {
            Some(constraint) => Err(errors::breaks(
                self.name(state),
                constraint.name.clone().unwrap_or_default(),
            )),
            None => Ok(state),
        }
    }

    fn is_directed(&self) -> bool {
        true
    }

    fn decimals(&self) -> u32 {
        self.statement.decimals
    }
}
