//! The conventions that make two courses trace one algorithm differently, as plain data.

mod algorithm;
mod choices;
mod presets;

pub use algorithm::{Algorithm, Planner};
pub use choices::{Choices, Layer};
pub use presets::Preset;

use crate::base::keyword::{Keyword, keywords};

keywords! {
    /// The order of a node's children. For a stack, the order in which they will leave.
    pub enum Successors { Alphabetical, ReverseAlphabetical, Declared, ReverseDeclared, ByH }
}

keywords! {
    /// Who leaves first at equal priority. What is still tied leaves first-in, first-out.
    pub enum Ties { Alphabetical, Fifo, Lifo, LowH, LowG, Path }
}

keywords! {
    /// When a node is tested for being the goal.
    pub enum GoalTest { Pop, Generation }
}

keywords! {
    /// What becomes of a child whose state has been met before.
    pub enum Duplicates {
        /// No check.
        None,
        /// Dropped if it is the node's parent.
        Parent,
        /// Dropped if it is already on its own path.
        Path,
        /// That child is queued, popped and tested, but gets no children.
        PathAtPop,
        /// The first generation of a state wins.
        Reached,
        /// Always queued; skipped at pop if its state has been expanded.
        Closed,
        /// Takes the place of a dearer entry of the frontier; an expanded state never returns.
        Replace,
        /// Enters if strictly cheaper than the best known; the outdated entry is hidden.
        Reopen,
        /// As `Reopen`, but the outdated entry stays and is expanded.
        KeepOutdated,
    }
}

keywords! {
    /// A newly blocked cell goes through the planner's queue, or loses its g at once.
    pub enum BlockedCells { Expand, Drop }
}

/// What a search remembers of the states that it has met: its table's last column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// A tree search knows only the path of the node at hand.
    Path,
    Reached,
    Expanded,
}

impl Duplicates {
    /// Whether a state may come back on its own path.
    pub fn may_circle(self) -> bool {
        matches!(self, Self::None | Self::Parent)
    }

    pub fn memory(self) -> Memory {
        match self {
            Self::None | Self::Parent | Self::Path | Self::PathAtPop => Memory::Path,
            Self::Reached | Self::Reopen | Self::KeepOutdated => Memory::Reached,
            Self::Closed | Self::Replace => Memory::Expanded,
        }
    }

    /// Whether a cheaper path to a known state changes anything.
    pub fn updates(self) -> bool {
        matches!(self, Self::Replace | Self::Reopen | Self::KeepOutdated)
    }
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
        all.into_iter().filter(|rule| rule.bears_on(algorithm)).collect()
    }

    /// Those of these rules that `other` does not share.
    pub fn departures(self, other: Self, algorithm: Algorithm) -> Vec<Rule> {
        self.list(algorithm).into_iter().filter(|&rule| other.with(rule) != other).collect()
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
            Self::GoalTest(_) | Self::CountGoal(_) | Self::Duplicates(_) if algorithm == Algorithm::Bidirectional => {
                false
            }
            // It forgets all but the path at hand.
            Self::Duplicates(rule) if algorithm == Algorithm::Rbfs => rule.memory() == Memory::Path,
            _ => true,
        }
    }

    /// `count-goal` bears on the A* that a planner is measured against.
    pub fn bears_on_planners(self) -> bool {
        !matches!(self, Self::GoalTest(_) | Self::Duplicates(_) | Self::FirstDepth(_))
    }
}
