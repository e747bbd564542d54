//! Playing rounds under any bound that a student writes, within one budget of turns.

use super::exercise::MAX_TURNS_IN_ROUNDS;
use super::rulebook::{Rulebook, Stepper};
use crate::base::cost::Cost;
use crate::engine::position::Waiting;
use crate::engine::{self, Bound, Limits, OneRound, Outcome};
use crate::problem::State;

/// A turn that is chosen takes much longer than one of the engine's own.
const MOST_CHOSEN: usize = 4000;

pub struct RoundPlayer<'a> {
    rulebook: &'a Rulebook,
    any_order: bool,
    budget: u64,
    chosen: usize,
}

impl<'a> RoundPlayer<'a> {
    pub fn new(rulebook: &'a Rulebook, any_order: bool) -> Self {
        Self {
            rulebook,
            any_order,
            budget: 2 * MAX_TURNS_IN_ROUNDS,
            chosen: 0,
        }
    }

    /// Where the order of successors is free, it is that of the `written` pops.
    pub fn play(&mut self, bound: Bound, written: &[State]) -> OneRound {
        let stepper = self.rulebook.round(bound);
        let limits = Limits::budget(self.budget);
        let round = engine::one_round(&self.rulebook.problem, stepper.strategy, limits);
        self.budget = self.budget.saturating_sub(round.order.len() as u64);
        if self.any_order && written != round.order {
            self.play_along(stepper, written, &round).unwrap_or(round)
        } else {
            round
        }
    }

    fn play_along(
        &mut self,
        stepper: Stepper,
        mut rest: &[State],
        usual: &OneRound,
    ) -> Option<OneRound> {
        let (problem, strategy) = (&self.rulebook.problem, stepper.strategy);
        let (mut position, mut order) = (stepper.start(), Vec::new());
        loop {
            let place = |state| rest.iter().position(|&other| other == state);
            // A goal that is not written may still have ended the round.
            let rank = |entry: &Waiting| {
                let state = entry.visit.state;
                (place(state).unwrap_or(usize::MAX), !problem.is_goal(state))
            };
            let Some(step) = stepper.step_choosing(&position, rank) else {
                break;
            };
            self.chosen += 1;
            if self.chosen > MOST_CHOSEN {
                return None;
            }
            // One state too many must not put the rest out of step.
            if let Some(done @ 0..=1) = place(step.popped.visit.state) {
                rest = &rest[done + 1..];
            }
            order.push(step.popped.visit.state);
            position = step.after;
        }
        let pops_goal = order.last().is_some_and(|&last| problem.is_goal(last));
        let (outcome, next) = match (position.found, &usual.outcome) {
            (Some(path), _) => (Outcome::Found(path), None),
            // With a memory of states, one order may miss a goal that another finds.
            (None, Outcome::Found(_)) => {
                let deeper = strategy
                    .bound
                    .with_value(strategy.bound.value() + Cost::ONE);
                (Outcome::Cutoff, usual.next.or(Some(deeper)))
            }
            (None, outcome) => (outcome.clone(), usual.next),
        };
        Some(OneRound {
            counted: order.len() - usize::from(pops_goal && !strategy.rules.count_goal),
            order,
            outcome,
            next,
        })
    }
}
