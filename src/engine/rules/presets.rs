//! Each course's conventions. `docs/rules.md` says what each was checked against.

use super::Algorithm::{self, Astar, Bfs, Dfs, Dls, Greedy, Idastar, Ids, Ucs};
use super::{BlockedCells, Duplicates, GoalTest, Preset, Rule, Rules, Successors, Ties};
use crate::engine::algorithms::Family;
use crate::problem::Kind;

struct PresetDefinition {
    successors: Successors,
    ties: Ties,
    count_goal: bool,
    /// For BFS; for DFS; for the searches with a bound; for those with a heap.
    duplicates: [Duplicates; 4],
    exceptions: &'static [(&'static [Algorithm], Rule)],
}

const EARLY_GOAL: Rule = Rule::GoalTest(GoalTest::Generation);
/// Code that pushes children in order visits them in reverse.
const LAST_FIRST: Rule = Rule::Successors(Successors::ReverseDeclared);

impl Preset {
    fn definition(self) -> PresetDefinition {
        use Duplicates::{Closed, KeepOutdated, None, Path, PathAtPop, Reached, Reopen, Replace};
        use Successors::{Alphabetical, Declared, ReverseAlphabetical};
        match self {
            Self::Lecture => PresetDefinition {
                successors: Alphabetical,
                ties: Ties::Alphabetical,
                count_goal: true,
                duplicates: [Reached, Path, Path, Reopen],
                exceptions: &[],
            },
            Self::Aima3 => PresetDefinition {
                successors: Alphabetical,
                ties: Ties::Alphabetical,
                count_goal: false,
                duplicates: [Reached, Reached, None, Replace],
                exceptions: &[
                    (&[Bfs], EARLY_GOAL),
                    (&[Dfs], Rule::Successors(ReverseAlphabetical)),
                ],
            },
            Self::Aima4 => PresetDefinition {
                successors: Declared,
                ties: Ties::LowG,
                count_goal: true,
                duplicates: [Reached, PathAtPop, PathAtPop, KeepOutdated],
                exceptions: &[
                    (&[Bfs], EARLY_GOAL),
                    (&[Dls, Ids], LAST_FIRST),
                    (&[Ids], Rule::FirstDepth(1)),
                ],
            },
            Self::Cs188 => PresetDefinition {
                successors: Declared,
                ties: Ties::Fifo,
                count_goal: false,
                duplicates: [Closed, Closed, Path, Closed],
                exceptions: &[(&[Dfs], LAST_FIRST)],
            },
            Self::Mit6034 => PresetDefinition {
                successors: Alphabetical,
                ties: Ties::Path,
                count_goal: true,
                duplicates: [Path; 4],
                exceptions: &[(&[Astar], Rule::Duplicates(Closed))],
            },
            Self::Poole => PresetDefinition {
                successors: Declared,
                ties: Ties::Lifo,
                count_goal: true,
                duplicates: [None; 4],
                exceptions: &[(&[Ucs, Greedy, Astar], LAST_FIRST)],
            },
        }
    }

    pub fn rules(self, algorithm: Algorithm, kind: Kind) -> Rules {
        let course = self.definition();
        let [breadth, depth, bounded, heap] = course.duplicates;
        let is_lecture = self == Self::Lecture;
        let rules = Rules {
            preset: self,
            successors: if is_lecture && kind != Kind::Graph {
                Successors::Declared
            } else {
                course.successors
            },
            ties: course.ties,
            goal_test: GoalTest::Pop,
            count_goal: course.count_goal,
            duplicates: match algorithm.definition().family {
                _ if is_lecture && kind == Kind::Puzzle && matches!(algorithm, Ids | Idastar) => {
                    Duplicates::Parent
                }
                Family::Breadth => breadth,
                Family::Depth => depth,
                Family::Bounded => bounded,
                Family::BestFirst => heap,
                Family::TwoWay => Duplicates::Reopen,
            },
            first_depth: 0,
            blocked_cells: BlockedCells::Expand,
        };
        course
            .exceptions
            .iter()
            .filter(|(algorithms, _)| algorithms.contains(&algorithm))
            .fold(rules, |rules, &(_, rule)| rules.with(rule))
    }
}

impl Rules {
    pub fn lecture(algorithm: Algorithm, kind: Kind) -> Self {
        Preset::Lecture.rules(algorithm, kind)
    }
}
