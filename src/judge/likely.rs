//! The answers of students who each hold one misconception, for a key to show.

use super::replay::Replay;
use super::rulebook::Rulebook;
use super::{Exercise, Mistake};
use crate::engine::position::{Position, Waiting};
use crate::engine::rules::Memory;
use crate::engine::trace::{Listing, News, Popped, RememberedState, Turn};
use crate::engine::{self, Limits, Method, Order, Path, Visit};

/// Those that give a whole search of their own, with an end.
const LIKELY: [Mistake; 8] = [
    Mistake::EarlyGoalTest,
    Mistake::NoUpdate,
    Mistake::NoReopening,
    Mistake::NoDuplicateCheck,
    Mistake::EdgeCostAsG,
    Mistake::HAddedToG,
    Mistake::OtherTies,
    Mistake::OtherSuccessorOrder,
];

/// Nobody writes a longer table on paper, and each likely answer takes a whole marking.
const MOST_TURNS: u64 = 100;

pub struct LikelyAnswer {
    pub mistake: Mistake,
    pub method: Method,
    /// Its table, where the engine cannot give it: no course teaches its rule.
    pub turns: Option<Vec<Turn>>,
    pub path: Option<Path>,
}

impl Exercise {
    /// One for each misconception that shows here, unless its table would be too long for a student to finish.
    pub fn likely_answers(&self) -> Vec<LikelyAnswer> {
        if self.run.counts.turns > MOST_TURNS {
            return Vec::new();
        }
        let of = |mistake| {
            let replays = self.replays().iter();
            let mut own = replays.filter(|replay| replay.explanation.mistake == mistake);
            own.find_map(|replay| self.answer_under(replay))
        };
        LIKELY.into_iter().filter_map(of).collect()
    }

    fn answer_under(&self, replay: &Replay) -> Option<LikelyAnswer> {
        // A table that is over twice as long as the right one is not a likely answer.
        let (rulebook, most) = (&replay.rulebook, 2 * self.run.counts.turns + 2);
        let (turns, path) = if rulebook.habit.is_none() {
            let run = engine::solve(&rulebook.problem, rulebook.method, Limits::budget(most));
            run.limit().is_none().then(|| (None, run.path().cloned()))?
        } else if self.method.algorithm.deepens() {
            return None;
        } else {
            let (turns, path) = play(rulebook, most)?;
            (Some(turns), path)
        };
        Some(LikelyAnswer {
            mistake: replay.explanation.mistake,
            method: rulebook.method,
            turns,
            path,
        })
    }
}

/// None if it takes more than `most` turns.
fn play(rulebook: &Rulebook, most: u64) -> Option<(Vec<Turn>, Option<Path>)> {
    let stepper = rulebook.first_round();
    let (mut turns, mut path) = (vec![turn(rulebook, 0, None, &stepper.start())], None);
    for (step, number) in stepper.steps().zip(1..) {
        if number > most {
            return None;
        }
        turns.push(turn(rulebook, number, Some(&step.popped), &step.after));
        path = step.after.found;
    }
    Some((turns, path))
}

fn turn(rulebook: &Rulebook, number: u64, popped: Option<&Waiting>, after: &Position) -> Turn {
    let entries = after.frontier.iter();
    let mut frontier = Vec::from_iter(entries.map(|entry| entry.visit.ranked(entry.priority)));
    match rulebook.method.order() {
        Order::Queue => {}
        Order::Stack => frontier.reverse(),
        Order::Heap(_) => frontier.sort_by_key(|entry| (entry.priority, entry.state)),
    }
    let remembered = match rulebook.method.rules.duplicates.memory() {
        Memory::Expanded => &after.expanded,
        Memory::Reached | Memory::Path => &after.reached,
    };
    let known = |&Visit { state, g }: &Visit| RememberedState {
        state,
        g,
        news: News::None,
    };
    Turn {
        number,
        popped: popped.map(|popped| Popped {
            visit: popped.visit,
            priority: popped.priority,
            is_goal: rulebook.problem.is_goal(popped.visit.state),
            path: Listing::of(popped.path(), usize::MAX),
            tied: Vec::new(),
        }),
        frontier: Listing::of(frontier, usize::MAX),
        paths: Vec::new(),
        reached: Listing::of(remembered.iter().map(known), usize::MAX),
        events: Listing::new(0),
        own: None,
    }
}
