//! The exercise, as a student with each misconception would do it.

use strum::VariantArray;

use super::rulebook::{Habit, Rulebook};
use super::{Explanation, Mistake};
use crate::engine::position::Step;
use crate::engine::rules::{
    Algorithm, Duplicates, GoalTest, Memory, Preset, Rule, Successors, Ties,
};
use crate::engine::{Method, Priority, Run};
use crate::problem::{Heuristic, State};

#[derive(Clone, Debug)]
pub struct Replay {
    pub explanation: Explanation,
    pub rulebook: Rulebook,
}

impl Replay {
    /// The misconceptions that could show on an exercise, whose right `run` follows `rulebook`.
    pub fn all(rulebook: &Rulebook, run: &Run) -> Vec<Self> {
        let right = RightSearch {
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
struct RightSearch<'a> {
    method: Method,
    rulebook: &'a Rulebook,
    run: &'a Run,
}

impl RightSearch<'_> {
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
        for (mistake, rule) in self.other_duplicates() {
            changes.push((mistake, Rule::Duplicates(rule)));
        }
        for &rule in Successors::VARIANTS {
            changes.push((Mistake::OtherSuccessorOrder, Rule::Successors(rule)));
        }
        for &rule in Ties::VARIANTS {
            changes.push((Mistake::OtherTies, Rule::Ties(rule)));
        }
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
        let (mistake, rule) = match own.memory() {
            // Many courses teach these searches with a memory of the states met.
            Memory::Path => (Mistake::OtherPreset, Duplicates::Reached),
            _ => (Mistake::NoDuplicateCheck, Duplicates::Path),
        };
        let mut others = vec![
            (Mistake::NoDuplicateCheck, Duplicates::None),
            (Mistake::NoDuplicateCheck, Duplicates::Parent),
            (mistake, rule),
            (mistake, Duplicates::Closed),
        ];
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
        let mut miscounts = vec![Habit::EdgeCostAsG];
        if method.priority() == Some(Priority::F) {
            miscounts.extend([
                Habit::FromParentF,
                Habit::FromParentFAfterStart,
                Habit::OwnHInG,
            ]);
        }
        let mut habits = Vec::from_iter(miscounts.iter().map(|&habit| (habit, method)));
        // Wrong costs can make an expanded state look cheaper, and few students reopen it then.
        if method.rules.duplicates == Duplicates::Reopen {
            let method = method.with(Rule::Duplicates(Duplicates::Replace));
            habits.extend(miscounts.iter().map(|&habit| (habit, method)));
        }
        habits.extend([(Habit::ExpandsGoal, method), (Habit::PassesGoal, method)]);
        if method.order().is_heap() && method.algorithm != Algorithm::Beam {
            habits.push((Habit::LastNameFirst, method));
        }
        let replays = habits.into_iter().map(|(habit, method)| Replay {
            explanation: Explanation::of(mistake_of(habit)),
            rulebook: self.rulebook.mistaken(method, Some(habit)),
        });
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
        /// The longest table that is marked.
        const MOST_TURNS: usize = 1000;
        if self.method.algorithm.has_own_loop() {
            return true;
        }
        let row = |step: Step| {
            let visits = step.after.frontier.iter().map(|entry| entry.visit);
            let mut entries = Vec::from_iter(visits.map(|visit| (visit.state, visit.g)));
            if self.method.algorithm.has_ties() {
                entries.sort_unstable();
            }
            (step.popped.visit, entries)
        };
        let [ours, theirs] = [self.rulebook, other].map(|rulebook| {
            let stepper = match self.run.rounds.last() {
                Some(last) => rulebook.round(last.bound),
                None => rulebook.first_round(),
            };
            stepper.steps().take(MOST_TURNS).map(row)
        });
        ours.ne(theirs)
    }
}

fn mistake_of(habit: Habit) -> Mistake {
    match habit {
        Habit::EdgeCostAsG => Mistake::EdgeCostAsG,
        Habit::FromParentF | Habit::FromParentFAfterStart | Habit::OwnHInG => Mistake::HAddedToG,
        Habit::ExpandsGoal | Habit::PassesGoal => Mistake::PastTheGoal,
        Habit::LastNameFirst => Mistake::OtherTies,
    }
}
