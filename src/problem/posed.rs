//! A problem as a search takes it.

use std::sync::Arc;

use super::space::Formula;
use super::{Heuristic, Kind, Packed, Space, State, World};
use crate::base::cost::Cost;
use crate::base::diagnostic::Result;

/// A search problem. Everything but the engine handles it as a `Problem<World>`.
#[derive(Clone, Debug)]
pub struct Problem<W: Space = World> {
    pub space: Arc<W>,
    pub start: W::State,
    /// Sorted. With none and no `goal_test`, the space is traversed whole.
    goals: Vec<W::State>,
    /// The condition that a goal meets, where goals are not listed.
    goal_test: Option<Formula>,
    pub heuristic: Heuristic,
}

impl<W: Space> Problem<W> {
    pub fn new(
        space: Arc<W>,
        start: W::State,
        mut goals: Vec<W::State>,
        heuristic: Heuristic,
    ) -> Self {
        goals.sort_unstable();
        goals.dedup();
        Self {
            space,
            start,
            goals,
            goal_test: None,
            heuristic,
        }
    }

    pub fn with_goal_test(self, goal_test: Option<Formula>) -> Self {
        Self { goal_test, ..self }
    }

    pub fn has_goal(&self) -> bool {
        !self.goals.is_empty() || self.goal_test.is_some()
    }

    /// The goals that are listed: none, if the goal is a condition.
    pub fn goals(&self) -> &[W::State] {
        &self.goals
    }

    #[inline]
    pub fn is_goal(&self, state: W::State) -> bool {
        match self.goals[..] {
            [goal] => goal == state,
            [] => self
                .goal_test
                .as_ref()
                .is_some_and(|test| test.holds(state.unpack())),
            _ => self.goals.binary_search(&state).is_ok(),
        }
    }

    /// Whether it is plain that no goal can be reached, as for a board of the wrong parity.
    pub fn is_hopeless(&self) -> bool {
        !self.goals.is_empty()
            && !self
                .goals
                .iter()
                .any(|&goal| self.space.may_reach(self.start, goal))
    }

    #[inline(always)]
    pub fn h(&self, state: W::State) -> Cost {
        self.heuristic.at(state.unpack())
    }
}

impl Problem {
    /// The same problem over its own kind of space, where the engine runs fastest.
    pub fn over<W: Space>(&self, space: &Arc<W>) -> Problem<W> {
        let goals = self.goals.iter().map(|&goal| Packed::pack(goal)).collect();
        Problem::new(
            Arc::clone(space),
            Packed::pack(self.start),
            goals,
            self.heuristic.clone(),
        )
        .with_goal_test(self.goal_test.clone())
    }

    /// Tries a space's formulas in the states near the start, where an answer may stray.
    pub fn try_formulas(&self) -> Result<()> {
        let World::Space(space) = &*self.space else {
            return Ok(());
        };
        for state in space.near(self.start) {
            let _ = (self.is_goal(state), self.h(state));
        }
        space.check()
    }

    /// The goals that are listed, or else those that the start can reach.
    pub fn goal_states(&self) -> Result<Vec<State>> {
        match (&*self.space, &self.goal_test) {
            (World::Space(space), Some(test)) => {
                let states = space.reachable()?.iter().copied();
                Ok(states.filter(|&state| test.holds(state)).collect())
            }
            _ => Ok(self.goals.clone()),
        }
    }

    /// The same problem, with a heuristic that is known never to overestimate.
    pub fn with_safe_heuristic(&self) -> Self {
        Self {
            heuristic: Heuristic::distance(&self.space, self.space.safe_metric(), &self.goals, 0),
            ..self.clone()
        }
    }

    /// The problem of weighted A*, whose h counts `weight` times.
    pub fn weighted(self, weight: Cost) -> Self {
        Self {
            heuristic: Heuristic::Weighted(self.heuristic.into(), weight),
            ..self
        }
    }

    pub fn weight(&self) -> Option<Cost> {
        if let Heuristic::Weighted(_, weight) = self.heuristic {
            Some(weight)
        } else {
            None
        }
    }

    /// h as the problem gives it, before any weight.
    pub fn plain_h(&self, state: State) -> Cost {
        if let Heuristic::Weighted(plain, _) = &self.heuristic {
            plain.at(state)
        } else {
            self.h(state)
        }
    }

    pub fn starting_at(&self, start: State) -> Self {
        Self {
            start,
            ..self.clone()
        }
    }

    /// Whether a cost or a value of h may not be a whole number.
    pub fn has_decimals(&self) -> bool {
        self.space.decimals().max(self.heuristic.decimals()) > 0
    }

    /// Whether its numbers hold square roots or thirds, which people round.
    pub fn has_roots(&self) -> bool {
        /// Nobody types a cost with more decimals, so one that has them was computed.
        const TYPED_DECIMALS: u32 = 3;
        matches!(self.space.kind(), Kind::Grid | Kind::Space)
            && self.space.decimals().max(self.heuristic.decimals()) > TYPED_DECIMALS
    }

    pub fn name(&self, state: State) -> String {
        self.space.name(state)
    }
}
