//! The rules that a table is held against: the exercise's own, or a student's mistaken ones.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::base::cost::Cost;
use crate::engine::position::{Position, Step, Waiting, set};
use crate::engine::rules::Duplicates;
use crate::engine::trace::Turn;
use crate::engine::{Admission, Method, Strategy, Visit};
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
        Problem::new(
            Arc::clone(&self.problem.space),
            self.problem.start,
            goals,
            self.problem.heuristic.clone(),
        )
    }

    pub fn goes_past_goal(&self) -> bool {
        matches!(self.habit, Some(Habit::ExpandsGoal | Habit::PassesGoal))
    }

    pub fn start(&self, strategy: Strategy) -> Position {
        Position::start(&self.problem, strategy, self.problem.start)
    }

    /// The index in the frontier of the node that leaves next. None if the search has ended.
    pub fn due(&self, strategy: Strategy, position: &Position) -> Option<usize> {
        let due = position.due(&self.problem, strategy)?;
        if self.habit != Some(Habit::LastNameFirst) {
            return Some(due);
        }
        let is_tied = |entry: &Waiting| {
            entry.priority == position.frontier[due].priority
                && !is_closed(strategy, position, entry.visit.state)
        };
        let tied = position
            .frontier
            .iter()
            .enumerate()
            .filter(|(_, entry)| is_tied(entry));
        tied.max_by_key(|(_, entry)| entry.visit.state)
            .map(|(index, _)| index)
    }

    /// The turn that these rules call for.
    pub fn step(&self, strategy: Strategy, position: &Position) -> Option<Step> {
        let index = self.due(strategy, position)?;
        Some(self.step_with(
            strategy,
            position,
            Some(index),
            position.frontier[index].clone(),
        ))
    }

    /// Each turn that follows `from`.
    pub fn steps(&self, strategy: Strategy, from: &Position) -> impl Iterator<Item = Step> {
        std::iter::successors(self.step(strategy, from), move |step| {
            self.step(strategy, &step.after)
        })
    }

    /// The turn in which `popped` leaves, from `index` in the frontier or from nowhere.
    pub fn step_with(
        &self,
        strategy: Strategy,
        position: &Position,
        index: Option<usize>,
        popped: Waiting,
    ) -> Step {
        let Visit { state, g } = popped.visit;
        let counted_from = match self.habit {
            Some(Habit::EdgeCostAsG) => Cost::ZERO,
            Some(Habit::FromParentFAfterStart) if popped.ancestors.is_empty() => g,
            Some(Habit::FromParentF | Habit::FromParentFAfterStart) => g + self.problem.h(state),
            Some(Habit::OwnHInG) => return self.step_adding_h(strategy, position, index, popped),
            Some(Habit::ExpandsGoal) => {
                return position.step_with(&self.with_goals(Vec::new()), strategy, index, popped);
            }
            Some(Habit::PassesGoal) => {
                let mut step = position.step_with(&self.problem, strategy, index, popped);
                step.after.found = None;
                return step;
            }
            Some(Habit::LastNameFirst) | None => {
                return position.step_with(&self.problem, strategy, index, popped);
            }
        };
        if self.problem.is_goal(state) {
            return position.step_with(&self.problem, strategy, index, popped);
        }
        let miscounted = Waiting {
            visit: Visit {
                state,
                g: counted_from,
            },
            ..popped.clone()
        };
        let mut step = position.step_with(&self.problem, strategy, index, miscounted);
        set(&mut step.after.expanded, popped.visit, |_| true);
        Step { popped, ..step }
    }

    /// The engine compares costs that hold no h, so h is taken out for the turn and then put back.
    fn step_adding_h(
        &self,
        strategy: Strategy,
        position: &Position,
        index: Option<usize>,
        popped: Waiting,
    ) -> Step {
        let with_h = |visit: Visit| Visit {
            g: visit.g + self.problem.h(visit.state),
            ..visit
        };
        let mut plain = position.clone();
        for known in &mut plain.reached {
            known.g = known
                .g
                .checked_sub(self.problem.h(known.state))
                .unwrap_or_default();
        }
        let mut step = plain.step_with(&self.problem, strategy, index, popped);
        step.after.reached.clone_from(&position.reached);
        for index in entered(&step) {
            let entry = &mut step.after.frontier[index];
            *entry = Waiting::new(
                &self.problem,
                strategy,
                with_h(entry.visit),
                Arc::clone(&entry.ancestors),
            );
            set(&mut step.after.reached, entry.visit, |_| true);
        }
        for child in &mut step.children {
            child.visit = with_h(child.visit);
        }
        step
    }
}

/// Where the frontier holds the children that entered in `step`.
pub fn entered(step: &Step) -> Range<usize> {
    let admitted = step
        .children
        .iter()
        .filter(|child| !matches!(child.admission, Admission::Refused(_)))
        .count();
    let is_child = |entry: &&Waiting| {
        entry.ancestors.split_last() == Some((&step.popped.visit.state, &step.popped.ancestors))
    };
    let frontier = &step.after.frontier;
    frontier.len()
        - frontier
            .iter()
            .rev()
            .take(admitted)
            .take_while(is_child)
            .count()..frontier.len()
}

/// The entries that a turn makes or improves, by their index in the frontier after it.
pub fn new_entries(strategy: Strategy, step: &Step) -> Vec<usize> {
    let is_work = |&index: &usize| {
        !is_closed(
            strategy,
            &step.after,
            step.after.frontier[index].visit.state,
        )
    };
    entered(step).filter(is_work).collect()
}

/// Whether an entry for `state` can only be thrown away, so that nobody need write it.
pub fn is_closed(strategy: Strategy, position: &Position, state: State) -> bool {
    strategy.rules.duplicates == Duplicates::Closed
        && position.expanded.iter().any(|visit| visit.state == state)
}
