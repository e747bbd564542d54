//! The rules that a table is held against: the exercise's own, or a student's mistaken ones.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::base::cost::Cost;
use crate::engine::position::{Position, Step, Waiting, set};
use crate::engine::rules::Duplicates;
use crate::engine::trace::Turn;
use crate::engine::{Admission, Bound, Method, Order, Strategy, Visit};
use crate::problem::{Problem, State};

#[derive(Clone, Debug)]
pub struct Rulebook {
    pub problem: Problem,
    pub method: Method,
    pub habit: Option<Habit>,
    /// They are the exercise's own.
    pub is_right: bool,
    /// The table of a search that is not followed through, once an answer has needed it.
    pub recorded: OnceLock<Vec<Turn>>,
}

/// A mistaken rule that no course teaches, and so the engine does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// A child's g is the cost of its move alone.
    EdgeCostAsG,
    /// A child's g is its parent's f plus the move.
    FromParentF,
    /// The same, except for the children of the start.
    FromParentFAfterStart,
    /// A child's g holds its own h too.
    OwnHInG,
    /// The goal is expanded like any state, and the search goes on.
    ExpandsGoal,
    /// The goal gets no children, but the search goes on.
    PassesGoal,
    /// Among equal priorities, the last name leaves first.
    LastNameFirst,
}

impl Rulebook {
    pub fn new(problem: &Problem, method: Method) -> Self {
        Self {
            problem: problem.clone(),
            method,
            habit: None,
            is_right: true,
            recorded: OnceLock::new(),
        }
    }

    pub fn mistaken(&self, method: Method, habit: Option<Habit>) -> Self {
        Self {
            habit,
            is_right: false,
            ..Self::new(&self.problem, method)
        }
    }

    /// The same search from another state. A student who starts from the goal looks for the start.
    pub fn starting_at(&self, start: State) -> Self {
        let problem = match self.problem.is_goal(start) {
            true => self.with_goals(vec![self.problem.start]).starting_at(start),
            false => self.problem.starting_at(start),
        };
        Self {
            problem,
            ..self.mistaken(self.method, None)
        }
    }

    fn with_goals(&self, goals: Vec<State>) -> Problem {
        let own = self.problem.clone();
        Problem::new(own.space, own.start, goals, own.heuristic)
    }

    pub fn goes_past_goal(&self) -> bool {
        matches!(self.habit, Some(Habit::ExpandsGoal | Habit::PassesGoal))
    }

    pub fn first_round(&self) -> Stepper<'_> {
        Stepper {
            rulebook: self,
            strategy: self.method.strategy(&self.problem),
        }
    }

    pub fn round(&self, bound: Bound) -> Stepper<'_> {
        let mut stepper = self.first_round();
        stepper.strategy.bound = bound;
        stepper
    }
}

/// Takes the turns that a rulebook calls for, in one round of its search.
#[derive(Clone, Copy)]
pub struct Stepper<'a> {
    rulebook: &'a Rulebook,
    pub strategy: Strategy,
}

impl Stepper<'_> {
    pub fn start(self) -> Position {
        let problem = &self.rulebook.problem;
        Position::start(problem, self.strategy, problem.start)
    }

    /// An entry of the frontier, with the priority that these rules give it.
    pub fn entry(self, visit: Visit, ancestors: Arc<[State]>) -> Waiting {
        Waiting::new(&self.rulebook.problem, self.strategy, visit, ancestors)
    }

    /// The index in the frontier of the node that leaves next. None if the search has ended.
    pub fn due(self, position: &Position) -> Option<usize> {
        let due = position.due(&self.rulebook.problem, self.strategy)?;
        if self.rulebook.habit != Some(Habit::LastNameFirst) {
            return Some(due);
        }
        self.tied_with(position, due)
            .max_by_key(|&index| position.frontier[index].visit.state)
    }

    /// The entries that could leave in place of the `due` one, were it not for a convention.
    pub fn tied_with(self, position: &Position, due: usize) -> impl Iterator<Item = usize> {
        (0..position.frontier.len()).filter(move |&index| {
            let entry = &position.frontier[index];
            are_tied(self.strategy, entry, &position.frontier[due])
                && !is_closed(self.strategy, position, entry.visit.state)
        })
    }

    /// The turn that these rules call for.
    pub fn step(self, position: &Position) -> Option<Step> {
        Some(self.step_at(position, self.due(position)?))
    }

    /// Each turn of the round.
    pub fn steps(self) -> impl Iterator<Item = Step> {
        std::iter::successors(self.step(&self.start()), move |step| self.step(&step.after))
    }

    /// The turn in which the entry at `index` leaves.
    pub fn step_at(self, position: &Position, index: usize) -> Step {
        self.step_with(position, Some(index), position.frontier[index].clone())
    }

    /// The turn in which `popped` leaves, from `index` in the frontier or from nowhere.
    pub fn step_with(self, position: &Position, index: Option<usize>, popped: Waiting) -> Step {
        let Rulebook { problem, habit, .. } = self.rulebook;
        let step_in =
            |problem: &Problem, popped| position.step_with(problem, self.strategy, index, popped);
        if let Some(g) = self.miscounted_g(&popped) {
            let mut miscounted = popped.clone();
            miscounted.visit.g = g;
            let mut step = step_in(problem, miscounted);
            set(&mut step.after.expanded, popped.visit, |_| true);
            return Step { popped, ..step };
        }
        match habit {
            Some(Habit::OwnHInG) => self.step_adding_h(position, index, popped),
            Some(Habit::ExpandsGoal) => step_in(&self.rulebook.with_goals(Vec::new()), popped),
            Some(Habit::PassesGoal) => {
                let mut step = step_in(problem, popped);
                step.after.found = None;
                step
            }
            _ => step_in(problem, popped),
        }
    }

    /// What a habit counts the children of `popped` from, in place of its g.
    fn miscounted_g(self, popped: &Waiting) -> Option<Cost> {
        let (problem, Visit { state, g }) = (&self.rulebook.problem, popped.visit);
        match self.rulebook.habit? {
            _ if problem.is_goal(state) => None,
            Habit::EdgeCostAsG => Some(Cost::ZERO),
            Habit::FromParentFAfterStart if popped.ancestors.is_empty() => Some(g),
            Habit::FromParentF | Habit::FromParentFAfterStart => Some(g + problem.h(state)),
            _ => None,
        }
    }

    /// The engine compares costs that hold no h, so h is taken out for the turn and then put back.
    fn step_adding_h(self, position: &Position, index: Option<usize>, popped: Waiting) -> Step {
        let problem = &self.rulebook.problem;
        let with_h = |Visit { state, g }| Visit::new(state, g + problem.h(state));
        let mut plain = position.clone();
        for Visit { state, g } in &mut plain.reached {
            *g = g.checked_sub(problem.h(*state)).unwrap_or_default();
        }
        let mut step = plain.step_with(problem, self.strategy, index, popped);
        step.after.reached.clone_from(&position.reached);
        for index in entered(&step) {
            let entry = &mut step.after.frontier[index];
            *entry = self.entry(with_h(entry.visit), Arc::clone(&entry.ancestors));
            set(&mut step.after.reached, entry.visit, |_| true);
        }
        for child in &mut step.children {
            child.visit = with_h(child.visit);
        }
        step
    }
}

/// Whether only a convention says which of two entries leaves first.
pub fn are_tied(strategy: Strategy, one: &Waiting, other: &Waiting) -> bool {
    match strategy.order {
        Order::Heap(_) => one.priority == other.priority,
        Order::Queue | Order::Stack => one.ancestors == other.ancestors,
    }
}

/// Where the frontier holds the children that entered in `step`.
pub fn entered(step: &Step) -> Range<usize> {
    let admitted = step.children.iter().filter(|own| own.admission.enters());
    let is_child = |entry: &&Waiting| {
        entry.ancestors.split_last() == Some((&step.popped.visit.state, &step.popped.ancestors))
    };
    let frontier = &step.after.frontier;
    let newest = frontier.iter().rev().take(admitted.count());
    frontier.len() - newest.take_while(is_child).count()..frontier.len()
}

/// Whether `step` finds a cheaper path to a state of the frontier, for a child that passes `test`.
pub fn improves(step: &Step, test: impl Fn(Visit) -> bool) -> bool {
    let mut children = step.children.iter();
    children.any(|child| test(child.visit) && matches!(child.admission, Admission::Improved { .. }))
}

/// The entries that a turn makes or improves, by their index in the frontier after it.
pub fn new_entries(strategy: Strategy, step: &Step) -> Vec<usize> {
    let after = &step.after;
    let is_work = |&index: &usize| !is_closed(strategy, after, after.frontier[index].visit.state);
    entered(step).filter(is_work).collect()
}

/// Whether an entry for `state` can only be thrown away, so that nobody need write it.
pub fn is_closed(strategy: Strategy, position: &Position, state: State) -> bool {
    strategy.rules.duplicates == Duplicates::Closed && position.has_expanded(state)
}
