//! What a teacher's own problem would teach, and which mistakes it would let through.

use strum::VariantArray;

use super::memo::RunCache;
use super::{Requirement, Trials, WatchedEvents};
use crate::engine::rules::Algorithm::{self, Astar, Bfs, Dfs, Ucs};
use crate::engine::rules::{Duplicates, GoalTest, Rule, Successors, Ties};
use crate::engine::{self, Limits, Method, Run};
use crate::problem::Problem;
use crate::study::mistake::Mistake;
use crate::study::presets::{COMPARED, table};

/// How a mistake shows in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Result,
    TableOnly,
    None,
}

pub struct Review {
    pub properties: Vec<(Requirement, bool)>,
    pub algorithms: Vec<Algorithm>,
    /// For each of `algorithms`, unless the mistake cannot be made in it.
    pub signs: Vec<(Mistake, Vec<Option<Symptom>>)>,
}

impl Review {
    /// None if the problem is too long to be done by hand.
    pub fn new(
        problem: &Problem,
        has_h: bool,
        method: &dyn Fn(Algorithm) -> Method,
    ) -> Option<Self> {
        let ends = |&algorithm: &Algorithm| {
            (has_h || !method(algorithm).rules.need_h(algorithm))
                && run(problem, method(algorithm)).path().is_some()
        };
        let algorithms: Vec<_> = [Bfs, Dfs, Ucs, Astar].into_iter().filter(ends).collect();
        if !algorithms.contains(&Ucs) {
            return None;
        }
        let unweighted = |algorithm| (method(algorithm), None);
        let (interest, memo) = (
            WatchedEvents::new(Requirement::VARIANTS, 0),
            RunCache::default(),
        );
        let trials = Trials::new(problem, &algorithms, &unweighted, COMPARED, interest, &memo);
        let asked = Requirement::VARIANTS
            .iter()
            .filter(|requirement| has_h || !requirement.needs_h());
        let properties = asked
            .map(|&requirement| (requirement, trials.shortfall(requirement) == 0))
            .collect();

        let mistakes = [
            Mistake::EarlyGoalTest,
            Mistake::NoUpdate,
            Mistake::NoReopening,
            Mistake::NoDuplicateCheck,
            Mistake::OtherTies,
            Mistake::OtherSuccessorOrder,
        ];
        let signs = mistakes.map(|mistake| {
            let signs = algorithms
                .iter()
                .map(|&algorithm| sign(problem, mistake, method(algorithm)));
            (mistake, signs.collect())
        });
        Some(Self {
            properties,
            signs: signs.into(),
            algorithms,
        })
    }
}

fn run(problem: &Problem, method: Method) -> Run {
    engine::solve(problem, method, Limits::budget(COMPARED))
}

/// None if the mistake cannot be made under this method.
fn sign(problem: &Problem, mistake: Mistake, right: Method) -> Option<Symptom> {
    let wrong = Some(right.with(slip(mistake, right)?)).filter(|&wrong| wrong != right)?;
    Some(
        if run(problem, wrong).path() != run(problem, right).path() {
            Symptom::Result
        } else if table(problem, wrong) != table(problem, right) {
            Symptom::TableOnly
        } else {
            Symptom::None
        },
    )
}

/// The rule that a student with this misconception follows.
fn slip(mistake: Mistake, method: Method) -> Option<Rule> {
    let (algorithm, rules) = (method.algorithm, method.rules);
    match mistake {
        Mistake::EarlyGoalTest => Some(Rule::GoalTest(GoalTest::Generation)),
        Mistake::NoUpdate if algorithm.has_ties() => Some(Rule::Duplicates(Duplicates::Reached)),
        Mistake::NoReopening if algorithm == Astar && rules.duplicates.updates() => {
            Some(Rule::Duplicates(Duplicates::Replace))
        }
        Mistake::NoDuplicateCheck => Some(Rule::Duplicates(Duplicates::None)),
        Mistake::OtherTies if algorithm.has_ties() => {
            Some(Rule::Ties(if rules.ties == Ties::Lifo {
                Ties::Fifo
            } else {
                Ties::Lifo
            }))
        }
        Mistake::OtherSuccessorOrder if !algorithm.has_ties() => {
            Some(Rule::Successors(match rules.successors {
                Successors::Alphabetical => Successors::ReverseAlphabetical,
                Successors::Declared => Successors::ReverseDeclared,
                Successors::ReverseDeclared => Successors::Declared,
                _ => Successors::Alphabetical,
            }))
        }
        _ => None,
    }
}
