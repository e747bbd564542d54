//! The conventions of one run, together and one by one.

use crate::base::keyword::{Keyword, keywords};
use crate::engine::algorithms::Algorithm;
use crate::engine::conventions::*;

keywords! {
    /// A course, whose conventions a run starts from.
    #[derive(Default)]
    pub enum Preset { #[default] Lecture, Aima3, Aima4, Cs188, Mit6034, Poole }
}

/// Every convention of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// What the other rules started from.
    pub preset: Preset,
    pub successors: Successors,
    pub ties: Ties,
    pub goal_test: GoalTest,
    /// Whether the popped goal counts as expanded.
    pub count_goal: bool,
    pub duplicates: Duplicates,
    /// The first limit of IDS.
    pub first_depth: u32,
    pub blocked_cells: BlockedCells,
}

/// One rule, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Successors(Successors),
    Ties(Ties),
    GoalTest(GoalTest),
    CountGoal(bool),
    Duplicates(Duplicates),
    FirstDepth(u32),
    BlockedCells(BlockedCells),
}

impl Rules {
    pub fn with(mut self, rule: Rule) -> Self {
        match rule {
            Rule::Successors(value) => self.successors = value,
            Rule::Ties(value) => self.ties = value,
            Rule::GoalTest(value) => self.goal_test = value,
            Rule::CountGoal(value) => self.count_goal = value,
            Rule::Duplicates(value) => self.duplicates = value,
            Rule::FirstDepth(value) => self.first_depth = value,
            Rule::BlockedCells(value) => self.blocked_cells = value,
        }
        self
    }

    /// The rules that bear on `algorithm`.
    pub fn list(self, algorithm: Algorithm) -> Vec<Rule> {
        let all = [
            Rule::Successors(self.successors),
            Rule::Ties(self.ties),
            Rule::GoalTest(self.goal_test),
            Rule::CountGoal(self.count_goal),
            Rule::Duplicates(self.duplicates),
            Rule::FirstDepth(self.first_depth),
        ];
        all.into_iter()
            .filter(|rule| rule.bears_on(algorithm))
            .collect()
    }

    /// Those of these rules that `other` does not share.
    pub fn departures(self, other: Self, algorithm: Algorithm) -> Vec<Rule> {
        self.list(algorithm)
            .into_iter()
            .filter(|&rule| other.with(rule) != other)
            .collect()
    }

    /// Whether a run needs a heuristic.
    pub fn need_h(self, algorithm: Algorithm) -> bool {
        algorithm.is_informed()
            || self.successors == Successors::ByH
            || (algorithm.has_ties() && self.ties == Ties::LowH)
    }
}

impl Rule {
    /// Its key in a file, which is also its flag.
    pub fn key(self) -> &'static str {
        match self {
            Self::Successors(_) => "successors",
            Self::Ties(_) => "ties",
            Self::GoalTest(_) => "goal-test",
            Self::CountGoal(_) => "count-goal",
            Self::Duplicates(_) => "duplicates",
            Self::FirstDepth(_) => "first-depth",
            Self::BlockedCells(_) => "blocked-cells",
        }
    }

    pub fn value(self) -> String {
        let word = match self {
            Self::FirstDepth(depth) => return depth.to_string(),
            Self::Successors(value) => value.word(),
            Self::Ties(value) => value.word(),
            Self::GoalTest(value) => value.word(),
            Self::CountGoal(true) => "true",
            Self::CountGoal(false) => "false",
            Self::Duplicates(value) => value.word(),
            Self::BlockedCells(value) => value.word(),
        };
        word.to_owned()
    }

    pub fn bears_on(self, algorithm: Algorithm) -> bool {
        match self {
            Self::Ties(_) => algorithm.has_ties(),
            Self::FirstDepth(_) => algorithm == Algorithm::Ids,
            Self::BlockedCells(_) => false,
            // Its two halves must stay optimal, and neither looks for a goal.
            Self::GoalTest(_) | Self::CountGoal(_) | Self::Duplicates(_)
                if algorithm == Algorithm::Bidirectional =>
            {
                false
            }
            // It forgets all but the path at hand.
            Self::Duplicates(rule) if algorithm == Algorithm::Rbfs => rule.memory() == Memory::Path,
            _ => true,
        }
    }

    /// `count-goal` bears on the A* that a planner is measured against.
    pub fn bears_on_planners(self) -> bool {
        !matches!(
            self,
            Self::GoalTest(_) | Self::Duplicates(_) | Self::FirstDepth(_)
        )
    }
}
