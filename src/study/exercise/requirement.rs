//! The properties that make a problem worth setting, each verified by running the engine.

use std::cell::OnceCell;

use super::memo::RunCache;
use crate::base::cost::Cost;
use crate::base::keyword::keywords;
use crate::engine::rules::Algorithm::{self, Astar, Bfs, Greedy, Ucs};
use crate::engine::rules::{Duplicates, Rule};
use crate::engine::{self, Entry, Event, Limits, Method, Notice, Run, Snapshot, Visit};
use crate::problem::{Problem, State};
use crate::study::audit::{HeuristicAudit, Truth};

/// With no check for duplicates, the heap of a larger map holds too many paths to avoid every tie.
const LARGEST_WITHOUT_TIES: usize = 9;
/// The traps take so many nodes, and leave none of them for A* to skip.
const NODES_IN_TRAPS: usize = 5;

keywords! {
    pub enum Requirement {
        /// No two entries of a heap ever have the same priority.
        NoTies,
        /// The rule for ties decides which node leaves.
        Tie,
        /// A cheaper path is found to a state in the frontier.
        Update,
        /// A* expands a state again, by a cheaper path.
        Reopening,
        BfsTrap,
        GreedyTrap,
        AstarSaves,
        Consistent,
        /// Admissible, but not consistent.
        Inconsistent,
        Inadmissible,
        /// An early goal test and a missing update each change the cost that is returned.
        ExposesMistakes,
    }
}

impl Requirement {
    pub fn contradicts(self, other: Self) -> bool {
        use Requirement::{Consistent, Inadmissible, Inconsistent, NoTies, Reopening, Tie};
        matches!(
            (self.min(other), self.max(other)),
            (NoTies, Tie)
                | (Reopening, Consistent)
                | (Consistent, Inconsistent | Inadmissible)
                | (Inconsistent, Inadmissible)
        )
    }

    pub fn needs_h(self) -> bool {
        matches!(
            self,
            Self::Reopening
                | Self::GreedyTrap
                | Self::AstarSaves
                | Self::Consistent
                | Self::Inconsistent
                | Self::Inadmissible
        )
    }

    /// What makes a good exercise on these algorithms.
    pub fn defaults(methods: &[Method], nodes: usize) -> Vec<Self> {
        let algorithms: Vec<_> = methods.iter().map(|method| method.algorithm).collect();
        let must_tie = nodes > LARGEST_WITHOUT_TIES
            && methods
                .iter()
                .any(|method| method.algorithm.has_ties() && method.rules.duplicates.may_circle());
        let any = |wanted: &[Algorithm]| {
            algorithms
                .iter()
                .any(|algorithm| wanted.contains(algorithm))
        };
        let all = [
            (
                Self::NoTies,
                !must_tie && algorithms.iter().any(|algorithm| algorithm.has_ties()),
            ),
            (Self::Update, any(&[Ucs, Astar])),
            (Self::ExposesMistakes, any(&[Ucs, Astar])),
            (Self::BfsTrap, any(&[Bfs])),
            (Self::GreedyTrap, any(&[Greedy])),
            (Self::AstarSaves, any(&[Astar]) && nodes > NODES_IN_TRAPS),
            (
                Self::Consistent,
                algorithms.iter().any(|algorithm| algorithm.is_informed()),
            ),
        ];
        all.into_iter()
            .filter(|&(_, is_wanted)| is_wanted)
            .map(|(requirement, _)| requirement)
            .collect()
    }
}

/// What the runs are watched for. Listing a heap at each turn costs far more than the search, so
/// it is done only until these are known.
#[derive(Clone, Copy)]
pub struct WatchedEvents {
    /// Equal priorities are counted until they are more than this.
    equals: Option<usize>,
    tie: bool,
    update: bool,
    reopening: bool,
}

impl WatchedEvents {
    pub fn new(requirements: &[Requirement], equals: usize) -> Self {
        let has = |requirement| requirements.contains(&requirement);
        Self {
            equals: has(Requirement::NoTies).then_some(equals),
            tie: has(Requirement::Tie),
            update: has(Requirement::Update),
            reopening: has(Requirement::Reopening),
        }
    }

    /// The other searches are judged by their result alone, and run faster with no observer.
    fn watches(self, algorithm: Algorithm) -> bool {
        let seeks_ties = self.equals.is_some() || self.tie;
        matches!(algorithm, Ucs | Astar) || seeks_ties && algorithm.has_ties()
    }
}

/// What happens in one run, as far as it is of [`WatchedEvents`].
#[derive(Clone, Default)]
pub struct Observed {
    popped: Vec<Visit>,
    waiting: Vec<Entry>,
    /// The pairs of equal priorities in a heap, turn after turn.
    pub equals: usize,
    has_decisive_tie: bool,
    has_update: bool,
    has_reopening: bool,
    /// The g of the first goal to enter the frontier, which an early goal test would return.
    first_goal: Option<Cost>,
}

/// The runs of one problem, each made when it is first asked for.
pub struct Trials<'a> {
    pub problem: &'a Problem,
    /// The algorithms that the exercise asks for.
    pub asked: &'a [Algorithm],
    /// Any algorithm under the exercise's rules, with the weight of its h.
    method: &'a dyn Fn(Algorithm) -> (Method, Option<Cost>),
    limits: Limits,
    interest: WatchedEvents,
    memo: &'a RunCache,
    verdicts: OnceCell<Option<(bool, bool)>>,
}

impl<'a> Trials<'a> {
    pub fn new(
        problem: &'a Problem,
        asked: &'a [Algorithm],
        method: &'a dyn Fn(Algorithm) -> (Method, Option<Cost>),
        turns: u64,
        interest: WatchedEvents,
        memo: &'a RunCache,
    ) -> Self {
        Self {
            problem,
            asked,
            method,
            limits: Limits::budget(turns),
            interest,
            memo,
            verdicts: OnceCell::new(),
        }
    }

    /// Calls `search` with the problem and the method that the exercise gives to `algorithm`.
    fn pose<T>(&self, algorithm: Algorithm, search: impl FnOnce(&Problem, Method) -> T) -> T {
        match (self.method)(algorithm) {
            (method, Some(weight)) => search(&self.problem.clone().weighted(weight), method),
            (method, None) => search(self.problem, method),
        }
    }

    pub fn run(&self, algorithm: Algorithm) -> &(Run, Observed) {
        self.memo.runs[algorithm as usize].right.get_or_init(|| {
            let mut observed = Observed::default();
            let run = self.pose(algorithm, |problem, method| {
                if !self.interest.watches(algorithm) {
                    return engine::solve(problem, method, self.limits);
                }
                engine::observe(problem, method, self.limits, &mut |notice| {
                    observed.see(notice, problem, algorithm, self.interest)
                })
            });
            (run, observed)
        })
    }

    /// The states that a search pops.
    pub fn order(&self, algorithm: Algorithm) -> Vec<State> {
        let mut order = Vec::new();
        let mut note = |notice: Notice| order.extend(notice.popped_state());
        self.pose(algorithm, |problem, method| {
            engine::observe(problem, method, self.limits, &mut note)
        });
        order
    }

    /// Of a missing update and an early goal test, how many leave the cost as it is.
    fn hidden_mistakes(&self, algorithm: Algorithm) -> usize {
        let (run, observed) = self.run(algorithm);
        let hidden = &self.memo.runs[algorithm as usize].hidden_mistakes;
        *hidden.get_or_init(|| {
            let with_no_update = self.pose(algorithm, |problem, method| {
                let slip = Rule::Duplicates(Duplicates::Reached);
                engine::solve(problem, method.with(slip), self.limits).cost()
            });
            let with_early_test = observed.first_goal.or(run.cost());
            usize::from(with_no_update == run.cost()) + usize::from(with_early_test == run.cost())
        })
    }

    /// Those of the asked algorithms that `fit`; or if there are none, UCS.
    fn among(&self, fit: impl Fn(Algorithm) -> bool) -> impl Iterator<Item = Algorithm> {
        let fallback = (!self.asked.iter().any(|&algorithm| fit(algorithm))).then_some(Ucs);
        self.asked
            .iter()
            .copied()
            .filter(move |&algorithm| fit(algorithm))
            .chain(fallback)
    }

    /// How often two entries of a heap have the same priority.
    pub fn equals(&self) -> usize {
        self.among(Algorithm::has_ties)
            .map(|algorithm| self.run(algorithm).1.equals)
            .sum()
    }

    fn optimum(&self) -> Option<Cost> {
        let ucs = || engine::solve(self.problem, Method::lecture(Ucs), self.limits).cost();
        *self.memo.optimum.get_or_init(ucs)
    }

    /// Whether h is admissible, and whether it is consistent.
    fn verdicts(&self) -> Option<(bool, bool)> {
        *self.verdicts.get_or_init(|| {
            let truth = Truth::new(self.problem).ok()?;
            let audit = HeuristicAudit::new(&truth, self.problem);
            Some((audit.is_admissible(), audit.is_consistent()))
        })
    }

    /// In how many of its parts a requirement fails.
    /// It holds at 0, and a generator can aim for less.
    pub fn shortfall(&self, requirement: Requirement) -> usize {
        let heaps = || {
            self.among(Algorithm::has_ties)
                .map(|algorithm| &self.run(algorithm).1)
        };
        let optimal = || self.among(|algorithm| matches!(algorithm, Ucs | Astar));

        let holds = match requirement {
            Requirement::NoTies => return heaps().filter(|observed| observed.equals > 0).count(),
            Requirement::Tie => {
                return heaps()
                    .filter(|observed| !observed.has_decisive_tie)
                    .count();
            }
            Requirement::Update => {
                return optimal()
                    .filter(|&algorithm| !self.run(algorithm).1.has_update)
                    .count();
            }
            Requirement::ExposesMistakes => {
                return optimal()
                    .map(|algorithm| self.hidden_mistakes(algorithm))
                    .sum();
            }
            Requirement::Reopening => self.run(Astar).1.has_reopening,
            Requirement::BfsTrap => self.run(Bfs).0.cost() > self.optimum(),
            Requirement::GreedyTrap => self.run(Greedy).0.cost() > self.optimum(),
            Requirement::AstarSaves => {
                self.run(Astar).0.counts.expanded < self.run(Ucs).0.counts.expanded
            }
            Requirement::Consistent => self.verdicts() == Some((true, true)),
            Requirement::Inconsistent => self.verdicts() == Some((true, false)),
            Requirement::Inadmissible => self
                .verdicts()
                .is_some_and(|(is_admissible, _)| !is_admissible),
        };
        usize::from(!holds)
    }
}

impl Observed {
    fn see(
        &mut self,
        notice: Notice,
        problem: &Problem,
        algorithm: Algorithm,
        interest: WatchedEvents,
    ) {
        match notice {
            Notice::Event(Event::Child(child)) => {
                let is_beaten =
                    |other: &Entry| other.state == child.visit.state && child.visit.g < other.g;
                self.has_update |= self.waiting.iter().any(is_beaten);
                if child.admission.enters() && problem.is_goal(child.visit.state) {
                    self.first_goal.get_or_insert(child.visit.g);
                }
            }
            Notice::TurnEnded(now) => {
                if interest.reopening
                    && let Some(popped) = now.popped()
                {
                    let is_beaten =
                        |other: &Visit| other.state == popped.state && popped.g < other.g;
                    self.has_reopening |= self.popped.iter().any(is_beaten);
                    self.popped.push(popped.visit());
                }
                self.waiting.clear();
                if self.needs_heaps(algorithm, interest) {
                    self.see_heaps(now);
                }
            }
            _ => {}
        }
    }

    fn needs_heaps(&self, algorithm: Algorithm, interest: WatchedEvents) -> bool {
        let seeks_equals = interest.equals.is_some_and(|most| self.equals <= most);
        let seeks_tie = interest.tie && !self.has_decisive_tie;
        let seeks_update = interest.update && !self.has_update && matches!(algorithm, Ucs | Astar);
        algorithm.has_ties() && (seeks_equals || seeks_tie || seeks_update)
    }

    fn see_heaps(&mut self, now: &dyn Snapshot) {
        self.waiting = now.frontier(usize::MAX);
        let other = now
            .own(usize::MAX)
            .map(|(_, entries, _)| entries)
            .unwrap_or_default();
        let is_tied = |pair: &[Entry]| pair[0].priority == pair[1].priority;
        for heap in [&self.waiting, &other] {
            self.equals += heap.windows(2).filter(|pair| is_tied(pair)).count();
            self.has_decisive_tie |= !now.is_goal() && heap.get(..2).is_some_and(is_tied);
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::base::rng::Random;
    use crate::engine::rules::{GoalTest, Preset};
    use crate::problem::Kind;
    use crate::study::exercise::draft::{DraftMap, WantedHeuristic, letters};

    #[test]
    fn what_is_read_off_a_run_is_what_another_run_would_find() {
        let (mut random, graph) = (Random::new(1), &mut letters(8));
        for preset in Preset::VARIANTS.iter().cycle().take(120) {
            let draft = DraftMap::new(8, WantedHeuristic::Any, 9, &mut random);
            let Some(problem) = draft.problem(graph) else {
                continue;
            };
            let method = |algorithm| Method::new(algorithm, preset.rules(algorithm, Kind::Graph));
            let unweighted = |algorithm| (method(algorithm), None);
            let (interest, memo) = (WatchedEvents::new(&[], 0), RunCache::default());
            let trials = Trials::new(&problem, &[], &unweighted, 30, interest, &memo);
            let cost = |method| engine::solve(&problem, method, trials.limits).cost();
            assert_eq!(draft.optimum, cost(Method::lecture(Ucs)));
            for algorithm in [Ucs, Astar] {
                let early = method(algorithm).with(Rule::GoalTest(GoalTest::Generation));
                assert_eq!(trials.run(algorithm).1.first_goal, cost(early));
            }
            for &algorithm in Algorithm::VARIANTS {
                let turns = trials.run(algorithm).0.counts.turns;
                assert_eq!(turns as usize, trials.order(algorithm).len());
            }
        }
    }
}
