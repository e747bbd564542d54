//! The exercise, as a student with each misconception would do it.

use strum::VariantArray;

use super::rulebook::{Habit, Rulebook};
use super::{Explanation, Mistake};
use crate::engine::position::Step;
use crate::engine::rules::{
    Algorithm, Duplicates, GoalTest, Memory, Preset, Rule, Successors, Ties,
};
use crate::engine::{Method, Order, Priority, Run, Strategy};
use crate::problem::{Heuristic, State};

#[derive(Clone, Debug)]
pub struct Replay {
    pub explanation: Explanation,
    pub rulebook: Rulebook,
}

impl Replay {
    /// The misconceptions that could show on an exercise, whose right `run` follows `rulebook`.
    pub fn all(rulebook: &Rulebook, run: &Run) -> Vec<Self> {
        let right = Right {
            method: rulebook.method,
            rulebook,
            run,
        };
        let mut all = [
            right.other_rules(),
            right.habits(),
            right.other_algorithms(),
            right.other_presets(),
        ]
        .concat();
        if matches!(rulebook.problem.heuristic, Heuristic::Zero) {
            all.retain(|Self { rulebook, .. }| {
                !rulebook.method.rules.need_h(rulebook.method.algorithm)
            });
        }
        all
    }

    pub fn from_other_start(rulebook: &Rulebook, start: State) -> Self {
        Self {
            explanation: Explanation::of(Mistake::WrongStart),
            rulebook: rulebook.starting_at(start),
        }
    }
}

/// The exercise as it should be done.
struct Right<'a> {
    method: Method,
    rulebook: &'a Rulebook,
    run: &'a Run,
}

impl Right<'_> {
    fn replay(&self, mistake: Mistake, method: Method) -> Replay {
        let explanation = Explanation {
            method: Some(method),
            ..Explanation::of(mistake)
        };
        Replay {
            explanation,
            rulebook: self.rulebook.mistaken(method, None),
        }
    }

    fn other_rules(&self) -> Vec<Replay> {
        let mut changes = vec![(Mistake::EarlyGoalTest, Rule::GoalTest(GoalTest::Generation))];
        changes.extend(
            self.other_duplicates()
                .into_iter()
                .map(|(mistake, rule)| (mistake, Rule::Duplicates(rule))),
        );
        changes.extend(
            Successors::VARIANTS
                .iter()
                .map(|&rule| (Mistake::OtherSuccessorOrder, Rule::Successors(rule))),
        );
        changes.extend(
            Ties::VARIANTS
                .iter()
                .map(|&rule| (Mistake::OtherTies, Rule::Ties(rule))),
        );
        changes.retain(|&(_, rule)| {
            rule.bears_on(self.method.algorithm) && self.method.with(rule) != self.method
        });
        let replays = changes
            .into_iter()
            .map(|(mistake, rule)| self.replay(mistake, self.method.with(rule)));
        replays
            .filter(|replay| self.shows(&replay.rulebook))
            .collect()
    }

    fn other_duplicates(&self) -> Vec<(Mistake, Duplicates)> {
        let own = self.method.rules.duplicates;
        let mut others = vec![
            (Mistake::NoDuplicateCheck, Duplicates::None),
            (Mistake::NoDuplicateCheck, Duplicates::Parent),
        ];
        if own.memory() == Memory::Path {
            // Many courses teach these searches with a memory of the states met.
            others.extend(
                [Duplicates::Reached, Duplicates::Closed].map(|rule| (Mistake::OtherPreset, rule)),
            );
        } else {
            others.extend(
                [Duplicates::Path, Duplicates::Closed]
                    .map(|rule| (Mistake::NoDuplicateCheck, rule)),
            );
        }
        if own.updates() || (own == Duplicates::Closed && self.method.algorithm.has_ties()) {
            others.push((Mistake::NoUpdate, Duplicates::Reached));
        }
        if own.updates() {
            others.push((Mistake::NoReopening, Duplicates::Replace));
        }
        others
    }

    fn habits(&self) -> Vec<Replay> {
        let method = self.method;
        if method.algorithm.has_own_loop() {
            return Vec::new();
        }
        let mut miscounts = vec![(Mistake::EdgeCostAsG, Habit::EdgeCostAsG)];
        if method.priority() == Some(Priority::F) {
            let habits = [
                Habit::FromParentF,
                Habit::FromParentFAfterStart,
                Habit::OwnHInG,
            ];
            miscounts.extend(habits.map(|habit| (Mistake::HAddedToG, habit)));
        }
        let mut habits: Vec<_> = miscounts
            .iter()
            .map(|&(mistake, habit)| (mistake, habit, method))
            .collect();
        // Wrong costs can make an expanded state look cheaper, and few students reopen it then.
        if method.rules.duplicates == Duplicates::Reopen {
            let method = method.with(Rule::Duplicates(Duplicates::Replace));
            habits.extend(
                miscounts
                    .iter()
                    .map(|&(mistake, habit)| (mistake, habit, method)),
            );
        }
        habits.extend(
            [Habit::ExpandsGoal, Habit::PassesGoal]
                .map(|habit| (Mistake::PastTheGoal, habit, method)),
        );
        if matches!(method.order(), Order::Heap(_)) && method.algorithm != Algorithm::Beam {
            habits.push((Mistake::OtherTies, Habit::LastNameFirst, method));
        }
        let replay = |(mistake, habit, method)| Replay {
            explanation: Explanation::of(mistake),
            rulebook: self.rulebook.mistaken(method, Some(habit)),
        };
        let replays = habits.into_iter().map(replay);
        replays
            .filter(|replay| replay.rulebook.goes_past_goal() || self.shows(&replay.rulebook))
            .collect()
    }

    fn other_algorithms(&self) -> Vec<Replay> {
        let (own, kind) = (self.method.algorithm, self.rulebook.problem.space.kind());
        let is_alike = |other: &&Algorithm| {
            let needs_more =
                other.has_own_loop() || matches!(other, Algorithm::Dls | Algorithm::Beam);
            **other != own && other.deepens() == own.deepens() && !own.has_own_loop() && !needs_more
        };
        let mut methods = Vec::new();
        for &other in Algorithm::VARIANTS.iter().filter(is_alike) {
            methods.extend(
                [self.method.rules.preset, Preset::Lecture]
                    .map(|preset| Method::new(other, preset.rules(other, kind))),
            );
        }
        methods.dedup();
        methods
            .into_iter()
            .map(|method| self.replay(Mistake::OtherAlgorithm, method))
            .collect()
    }

    /// The same exercise, as each other course would set it.
    fn other_presets(&self) -> Vec<Replay> {
        let (own, kind) = (self.method, self.rulebook.problem.space.kind());
        let mut replays = Vec::new();
        for &preset in Preset::VARIANTS {
            let method = Method {
                rules: preset.rules(own.algorithm, kind),
                ..own
            };
            if !method.rules.departures(own.rules, own.algorithm).is_empty() {
                let mut replay = self.replay(Mistake::OtherPreset, method);
                replay.explanation.preset = Some(preset);
                replays.push(replay);
            }
        }
        replays
    }

    /// Whether the table under `other` differs from the right one.
    fn shows(&self, other: &Rulebook) -> bool {
        const MOST_TURNS: usize = 1000;
        if self.method.algorithm.has_own_loop() {
            return true;
        }
        let row = |step: Step| {
            let mut entries: Vec<_> = step
                .after
                .frontier
                .iter()
                .map(|entry| (entry.visit.state, entry.visit.g))
                .collect();
            if self.method.algorithm.has_ties() {
                entries.sort_unstable();
            }
            (step.popped.visit, entries)
        };
        let strategy = |rulebook: &Rulebook| {
            let first = rulebook.method.strategy(&rulebook.problem);
            Strategy {
                bound: self
                    .run
                    .rounds
                    .last()
                    .map_or(first.bound, |round| round.bound),
                ..first
            }
        };
        let [ours, theirs] =
            [self.rulebook, other].map(|rulebook| (rulebook, rulebook.start(strategy(rulebook))));
        let [ours, theirs] = [&ours, &theirs].map(|(rulebook, start)| {
            rulebook
                .steps(strategy(rulebook), start)
                .take(MOST_TURNS)
                .map(row)
        });
        ours.ne(theirs)
    }
}
