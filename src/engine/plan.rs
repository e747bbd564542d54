//! The lecture's usual strategies, each as a type.
//!
//! A loop asks its plan for the rules at every step. Given one of these types, the compiler knows
//! the answers, and leaves out the code of the other rules.

use super::rules::{Duplicates, GoalTest, Rules, Successors};
use super::{Bound, Order, Priority, Strategy};
use crate::base::cost::Cost;

pub trait Plan: Copy + Send {
    /// Nothing will ask which node stands for a reached state.
    const FORGETS_NODES: bool = false;

    /// Takes from `strategy` what this type leaves open, and ignores the rest.
    fn near(strategy: Strategy) -> Self;

    fn strategy(self) -> Strategy;

    /// None unless this type runs `strategy` unchanged.
    fn of(strategy: Strategy) -> Option<Self> {
        Some(Self::near(strategy)).filter(|plan| plan.strategy() == strategy)
    }
}

impl Plan for Strategy {
    fn near(strategy: Strategy) -> Self {
        strategy
    }

    fn strategy(self) -> Strategy {
        self
    }
}

#[derive(Clone, Copy)]
pub struct UsualBfs(Rules);

impl Plan for UsualBfs {
    const FORGETS_NODES: bool = true;

    fn near(strategy: Strategy) -> Self {
        Self(strategy.rules)
    }

    fn strategy(self) -> Strategy {
        usual(Order::Queue, Bound::None, Duplicates::Reached, self.0)
    }
}

#[derive(Clone, Copy)]
pub struct UsualAstar(Rules);

impl Plan for UsualAstar {
    fn near(strategy: Strategy) -> Self {
        Self(strategy.rules)
    }

    fn strategy(self) -> Strategy {
        usual(
            Order::Heap(Priority::F),
            Bound::None,
            Duplicates::Reopen,
            self.0,
        )
    }
}

/// One round, as it runs on a puzzle.
#[derive(Clone, Copy)]
pub struct UsualIdastar(Cost, Rules);

impl Plan for UsualIdastar {
    fn near(strategy: Strategy) -> Self {
        Self(strategy.bound.value(), strategy.rules)
    }

    fn strategy(self) -> Strategy {
        usual(
            Order::Stack,
            Bound::Threshold(self.0),
            Duplicates::Parent,
            self.1,
        )
    }
}

#[inline]
fn usual(order: Order, bound: Bound, duplicates: Duplicates, rules: Rules) -> Strategy {
    Strategy {
        order,
        bound,
        width: None,
        rules: Rules {
            successors: Successors::Declared,
            goal_test: GoalTest::Pop,
            duplicates,
            ..rules
        },
    }
}
