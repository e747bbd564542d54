//! The conventions that make two courses trace one algorithm differently, as plain data.

use crate::keyword::{Keyword, keywords};
use crate::problem::Kind;

keywords! {
    /// A search for a path.
    pub enum Algorithm { Bfs, Dfs, Ids, Ucs, Greedy, Astar, Idastar }
}

impl Algorithm {
    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Bfs => &["breadth-first", "largeur"],
            Self::Dfs => &["depth-first", "profondeur"],
            Self::Ids => &["iddfs", "iterative-deepening"],
            Self::Ucs => &["dijkstra", "uniform-cost"],
            Self::Greedy => &["gbfs", "best-first", "glouton", "gloutonne"],
            Self::Astar => &["a*", "a-star"],
            Self::Idastar => &["ida*", "ida-star", "ida"],
        }
    }

    /// The algorithm with this name or alias.
    pub fn named(typed: &str) -> Option<Self> {
        let typed = crate::keyword::canonical(typed);
        let mut all = <Self as strum::VariantArray>::VARIANTS.iter().copied();
        all.find(|algorithm| algorithm.word() == typed || algorithm.aliases().contains(&typed.as_str()))
    }

    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::Astar | Self::Idastar)
    }

    /// Whether two nodes can have the same priority. A queue and a stack have no ties.
    pub fn has_ties(self) -> bool {
        matches!(self, Self::Ucs | Self::Greedy | Self::Astar)
    }

    /// Whether it starts again, round after round, with a looser bound.
    pub fn deepens(self) -> bool {
        matches!(self, Self::Ids | Self::Idastar)
    }
}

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
    /// A search that repairs its plan when the world changes.
    pub enum Planner { Lpastar, DstarLite }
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
    pub successors: Successors,
    pub ties: Ties,
    pub goal_test: GoalTest,
    /// Whether the popped goal counts as expanded.
    pub count_goal: bool,
    pub duplicates: Duplicates,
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
    BlockedCells(BlockedCells),
}

impl Rules {
    /// The lecture's conventions.
    pub fn lecture(algorithm: Algorithm, kind: Kind) -> Self {
        Self {
            successors: if kind == Kind::Graph { Successors::Alphabetical } else { Successors::Declared },
            ties: Ties::Alphabetical,
            goal_test: GoalTest::Pop,
            count_goal: true,
            blocked_cells: BlockedCells::Expand,
            duplicates: match algorithm {
                Algorithm::Bfs => Duplicates::Reached,
                Algorithm::Ids | Algorithm::Idastar if kind == Kind::Puzzle => Duplicates::Parent,
                Algorithm::Dfs | Algorithm::Ids | Algorithm::Idastar => Duplicates::Path,
                Algorithm::Ucs | Algorithm::Greedy | Algorithm::Astar => Duplicates::Reopen,
            },
        }
    }

    pub fn with(mut self, rule: Rule) -> Self {
        match rule {
            Rule::Successors(value) => self.successors = value,
            Rule::Ties(value) => self.ties = value,
            Rule::GoalTest(value) => self.goal_test = value,
            Rule::CountGoal(value) => self.count_goal = value,
            Rule::Duplicates(value) => self.duplicates = value,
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
            Self::BlockedCells(_) => "blocked-cells",
        }
    }

    pub fn value(self) -> &'static str {
        match self {
            Self::Successors(value) => value.word(),
            Self::Ties(value) => value.word(),
            Self::GoalTest(value) => value.word(),
            Self::CountGoal(true) => "true",
            Self::CountGoal(false) => "false",
            Self::Duplicates(value) => value.word(),
            Self::BlockedCells(value) => value.word(),
        }
    }

    pub fn bears_on(self, algorithm: Algorithm) -> bool {
        match self {
            Self::Ties(_) => algorithm.has_ties(),
            Self::BlockedCells(_) => false,
            _ => true,
        }
    }

    /// `count-goal` bears on the A* that a planner is measured against.
    pub fn bears_on_planners(self) -> bool {
        !matches!(self, Self::GoalTest(_) | Self::Duplicates(_))
    }
}

/// The rules that a file or a command line asks for.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub general: Vec<Rule>,
    pub specific: Vec<(Algorithm, Rule)>,
    pub of_planners: Vec<(Planner, Rule)>,
}

impl Choices {
    /// The rules of a planner, and of the A* beside it, which must stay optimal.
    pub fn for_planner(&self, planner: Planner, kind: Kind, flags: &[Rule]) -> Rules {
        let own = self.of_planners.iter().filter(|(owner, _)| *owner == planner).map(|&(_, rule)| rule);
        let rules = self.resolve(Algorithm::Astar, kind, &own.chain(flags.iter().copied()).collect::<Vec<_>>());
        Rules { goal_test: GoalTest::Pop, duplicates: Duplicates::Reopen, ..rules }
    }

    /// From weakest to strongest: the lecture's rules, the general ones, the algorithm's, the flags.
    pub fn resolve(&self, algorithm: Algorithm, kind: Kind, flags: &[Rule]) -> Rules {
        let specific = self.specific.iter().filter(|(owner, _)| *owner == algorithm).map(|(_, rule)| rule);
        self.general.iter().chain(specific).chain(flags).copied().fold(Rules::lecture(algorithm, kind), Rules::with)
    }
}
