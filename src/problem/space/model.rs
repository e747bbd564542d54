//! The transition model: which actions apply in a state, where they lead and what they cost.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::errors;
use super::formula::{self, Evaluated, Evaluator, Expr, MAX_STEPS, Names, Rounding, Value};
use super::variables::{Variable, Variables};
use crate::base::cost::{Cost, CostError};
use crate::base::diagnostic::Diagnostic;
use crate::base::message::Message;
use crate::base::toml::errors::{negative, the_cost, the_estimate, too_large};
use crate::problem::State;

/// The most steps that the formulas of a problem may take in all, unless the user allows more.
const MAX_TOTAL_STEPS: u64 = 1_000_000_000;

/// A test on a state. `relax` can drop one that has a name.
#[derive(Clone, Debug)]
pub struct Condition {
    pub name: Option<String>,
    pub test: Expr,
}

/// An action whose parameters have their values.
#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    pub conditions: Vec<Condition>,
    pub effects: Vec<Effect>,
    pub cost: Expr,
}

/// `variable = value`, or `variable[index] = value`.
#[derive(Clone, Debug)]
pub struct Effect {
    pub variable: usize,
    pub index: Option<Expr>,
    pub value: Expr,
}

/// What a relaxation changes.
#[derive(Clone, Debug, Default)]
pub struct SpaceRules {
    pub actions: Vec<Action>,
    pub constraints: Vec<Condition>,
}

/// What a problem shares with its heuristics and its relaxations.
///
/// A search has no way to hear of a fault. So the first one is kept here, no state has a successor
/// from then on, and whoever ran the search asks for the fault before using the result.
#[derive(Debug)]
pub struct Model {
    pub variables: Variables,
    pub names: Names,
    error: OnceLock<Diagnostic>,
    steps: AtomicU64,
    most_steps: AtomicU64,
    is_lenient: AtomicBool,
}

/// A state that an action is building.
struct NextState {
    state: State,
    /// The bits that an effect has written.
    written: u128,
    is_in_domains: bool,
}

impl Model {
    pub fn new(variables: Variables, names: Names) -> Self {
        Self {
            variables,
            names,
            error: OnceLock::new(),
            steps: 0.into(),
            most_steps: MAX_TOTAL_STEPS.into(),
            is_lenient: false.into(),
        }
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.error.get()
    }

    pub fn fail(&self, error: Diagnostic) {
        if !self.is_lenient.load(Relaxed) {
            self.error.get_or_init(|| error);
        }
    }

    /// The same variables and limits, with no fault and no step taken.
    pub fn afresh(&self) -> Self {
        Self {
            most_steps: self.most_steps.load(Relaxed).into(),
            ..Self::new(self.variables.clone(), self.names.clone())
        }
    }

    pub fn lift_limit(&self) {
        self.most_steps.store(u64::MAX, Relaxed);
    }

    pub fn take_steps(&self) -> u64 {
        self.steps.swap(0, Relaxed)
    }

    pub fn be_lenient(&self) {
        self.lift_limit();
        self.is_lenient.store(true, Relaxed);
    }

    /// Does some `work` on `formulas`, with the values of `state`. None after a fault, be it this work's or an earlier one.
    #[inline]
    fn work_in<F, T>(
        &self,
        state: State,
        formulas: &F,
        work: impl for<'a> FnOnce(&mut Evaluator<'a>, &'a F) -> Evaluated<T>,
    ) -> Option<T> {
        if self.error().is_some() {
            return None;
        }
        let values = self.variables.values(state);
        let mut evaluator = Evaluator::new(&values, &self.names, MAX_STEPS);
        let result = work(&mut evaluator, formulas);
        let steps = MAX_STEPS - evaluator.steps_left() + values.len() as u64;
        let most = self.most_steps.load(Relaxed);
        if self.steps.fetch_add(steps, Relaxed) > most {
            self.fail(errors::too_much_work(Message::count(most)).stopped());
        }
        result.map_err(|error| self.fail_in(state, *error)).ok()
    }

    #[cold]
    fn fail_in(&self, state: State, error: Diagnostic) {
        let cause = errors::in_state(error.cause, self.variables.spell_out(state, &self.names));
        self.fail(Diagnostic { cause, ..error });
    }

    pub fn holds(&self, test: &Expr, state: State) -> bool {
        self.work_in(state, test, |evaluator, test| evaluator.holds(test)) == Some(true)
    }

    /// The value of a heuristic's formula.
    pub fn estimate(&self, formula: &Expr, state: State) -> Cost {
        let h = self.work_in(state, formula, |evaluator, formula| {
            as_cost(evaluator, formula, the_estimate, Rounding::Down)
        });
        h.unwrap_or_default()
    }

    /// The first constraint that `state` breaks.
    pub fn broken<'r>(&self, rules: &'r SpaceRules, state: State) -> Option<&'r Condition> {
        rules
            .constraints
            .iter()
            .find(|constraint| !self.holds(&constraint.test, state))
    }

    /// Calls `visit` with each action that applies in `state`, its result and its cost.
    #[inline]
    pub fn moves(
        &self,
        rules: &SpaceRules,
        state: State,
        mut visit: impl FnMut(&Action, State, Cost),
    ) {
        self.work_in(state, rules, |evaluator, rules| {
            for action in &rules.actions {
                let applied = self.apply(rules, action, state, evaluator);
                if let Some((next, cost)) = applied.map_err(|error| in_action(action, *error))? {
                    visit(action, next, cost);
                }
            }
            Ok(())
        });
    }

    #[inline]
    fn apply<'a>(
        &self,
        rules: &SpaceRules,
        action: &'a Action,
        state: State,
        evaluator: &mut Evaluator<'a>,
    ) -> Evaluated<Option<(State, Cost)>> {
        for condition in &action.conditions {
            if !evaluator.holds(&condition.test)? {
                return Ok(None);
            }
        }
        let mut result = NextState {
            state,
            written: 0,
            is_in_domains: true,
        };
        for effect in &action.effects {
            self.take_effect(effect, evaluator, &mut result)?;
        }
        if !result.is_in_domains
            || result.state == state
            || self.broken(rules, result.state).is_some()
        {
            return Ok(None);
        }
        let cost = as_cost(evaluator, &action.cost, the_cost, Rounding::Up)?;
        Ok(Some((result.state, cost)))
    }

    fn take_effect<'a>(
        &self,
        effect: &'a Effect,
        evaluator: &mut Evaluator<'a>,
        result: &mut NextState,
    ) -> Evaluated<()> {
        let variable = &self.variables.list[effect.variable];
        let value = evaluator.value(&effect.value)?;
        let blame = |error| effect.value.error(error);
        let (offset, values) = match &effect.index {
            Some(index) => (
                evaluator.position(index, variable.parts.len())?,
                std::slice::from_ref(&value),
            ),
            None => (0, variable.items(&value, &self.names).map_err(blame)?),
        };
        for (part, value) in (variable.parts.start + offset..).zip(values) {
            let Some(rank) = variable.domain.rank(value) else {
                variable.check_sort(value, &self.names).map_err(blame)?;
                result.is_in_domains = false;
                continue;
            };
            let (next, mask) = (
                self.variables.with(result.state, part, rank),
                self.variables.mask(part),
            );
            if result.written & mask != 0 && next != result.state {
                let target = format!("{}[{}]", variable.name, part - variable.parts.start);
                return Err(blame(errors::two_values(target)));
            }
            (result.state, result.written) = (next, result.written | mask);
        }
        Ok(())
    }
}

impl Variable {
    /// The values for its parts, when `value` is given to all of it.
    pub fn items<'v>(&self, value: &'v Value, names: &Names) -> Result<&'v [Value], Diagnostic> {
        match value {
            _ if !self.is_list => Ok(std::slice::from_ref(value)),
            Value::List(items) if items.len() == self.parts.len() => Ok(items),
            _ => Err(errors::other_length(
                &self.name,
                self.parts.len(),
                formula::errors::described(value, names),
            )),
        }
    }

    /// A value out of range only stops an action. One that could never fit is a mistake.
    pub fn check_sort(&self, value: &Value, names: &Names) -> Result<(), Diagnostic> {
        match value {
            Value::Number(number) if number.whole().is_none() => {
                Err(errors::fraction(&self.name, number.to_string()))
            }
            _ if self.domain.has_sort_of(value) => Ok(()),
            _ => Err(errors::outside_domain(
                &self.name,
                formula::errors::described(value, names),
                self.domain.show(names),
            )),
        }
    }
}

impl Action {
    /// The parts of the state that it may read or write, as a set with one bit for each.
    pub fn touches(&self, variables: &Variables) -> u128 {
        let touched = |effect: &Effect| {
            let parts = variables.list[effect.variable].parts.clone();
            let index = effect
                .index
                .as_ref()
                .and_then(Expr::constant)
                .and_then(Value::whole);
            let written = match index.and_then(|index| parts.clone().nth(index.try_into().ok()?)) {
                Some(part) => 1 << part,
                None => parts.fold(0, |set, part| set | 1 << part),
            };
            written | effect.value.reads() | effect.index.as_ref().map_or(0, Expr::reads)
        };
        let tested = self
            .conditions
            .iter()
            .map(|condition| condition.test.reads());
        tested
            .chain(self.effects.iter().map(touched))
            .fold(self.cost.reads(), |set, more| set | more)
    }
}

/// `describe` says what the number is the value of.
#[inline]
fn as_cost<'a>(
    evaluator: &mut Evaluator<'a>,
    formula: &'a Expr,
    describe: fn(String) -> Message,
    rounding: Rounding,
) -> Evaluated<Cost> {
    let number = evaluator.number(formula)?;
    number.cost(rounding).map_err(|error| {
        let what = describe(number.to_string());
        formula.error(match error {
            CostError::Negative => negative(what),
            _ => too_large(what),
        })
    })
}

#[cold]
fn in_action(action: &Action, error: Diagnostic) -> Box<Diagnostic> {
    Box::new(Diagnostic {
        cause: errors::in_action(error.cause, &action.name),
        ..error
    })
}
