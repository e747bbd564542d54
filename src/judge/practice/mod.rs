//! A search done by hand, one move at a time, under the judge of `check`.
//!
//! A wrong move is refused and tried again, so each turn starts from the right position. That is
//! how `check` follows a student's own rows: one slip costs once. Only first tries count.

mod written;

use super::assessment::{Assessment, RowId};
use super::credit::Credit;
use super::key::Key;
use super::row::{Attempt, Judge, RowReading};
use super::rulebook::{entered, is_closed};
use super::{Conclusion, Exercise, Expected, Finding, Mistake, Place, Reason, Sum};
use crate::answer::result::Stated;
use crate::answer::row::Row;
use crate::base::cost::Cost;
use crate::engine::position::{Position, Step, Waiting};
use crate::engine::rules::GoalTest;
use crate::engine::{Order, Priority, Strategy};
use crate::problem::State;

/// What the student is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Pop,
    Enter,
    /// The limit or the threshold of the next round.
    Bound,
    Result,
    Done,
}

/// A successor that the student lets in, with the numbers that they give it.
#[derive(Clone, Debug)]
pub struct AdmittedSuccessor {
    pub state: State,
    pub numbers: Vec<(Priority, Cost)>,
}

#[derive(Clone, Debug)]
pub enum PracticeMove {
    /// The g tells apart two nodes of one state.
    Pop(State, Option<Cost>),
    /// In the order in which they will leave a queue or a stack.
    Enter(Vec<AdmittedSuccessor>),
    /// The node that has left is a goal.
    Stop,
    Bound(Cost),
    Result(Vec<State>, Cost),
}

/// The move does not answer the question of its stage.
#[derive(Clone, Copy, Debug)]
pub struct OutOfTurn;

/// What the student first answered in one turn.
#[derive(Default)]
struct FirstTry {
    wrong_pop: Option<Finding>,
    row: Option<Row>,
}

pub struct Practice<'a> {
    exercise: &'a Exercise,
    pub stage: Stage,
    /// For each round so far, the turns that are over.
    rounds: Vec<Vec<FirstTry>>,
    current: FirstTry,
    /// Stops that came too soon, goals left out and wrong bounds. Each costs as a wrong cell does.
    lapses: usize,
    conclusion: Conclusion,
    /// What is wrong with the last move.
    pub findings: Vec<Finding>,
    /// How many moves in a row were wrong.
    pub failures: usize,
}

impl<'a> Practice<'a> {
    /// The algorithm must be one of those that run the lecture's loop.
    pub fn new(exercise: &'a Exercise) -> Self {
        let mut practice = Self {
            exercise,
            stage: Stage::Pop,
            rounds: vec![Vec::new()],
            current: FirstTry::default(),
            lapses: 0,
            conclusion: Conclusion::Right,
            findings: Vec::new(),
            failures: 0,
        };
        practice.stage = practice.between_turns();
        practice
    }

    /// The round, from 0, and how many of its turns are over.
    pub fn moment(&self) -> (usize, usize) {
        let round = self.rounds.len() - 1;
        (round, self.rounds[round].len())
    }

    pub fn strategy(&self) -> Strategy {
        self.judge(self.key()).strategy
    }

    /// After the last turn that is over.
    pub fn position(&self) -> &'a Position {
        &self.key().positions[self.moment().1]
    }

    /// The turn that is due, or under way.
    pub fn step(&self) -> Option<Step> {
        self.judge(self.key()).stepper.step(self.position())
    }

    /// The nodes that could leave, oldest first.
    pub fn waiting(&self) -> impl Iterator<Item = &'a Waiting> + use<'a> {
        let (strategy, position) = (self.strategy(), self.position());
        let is_live = move |entry: &&Waiting| !is_closed(strategy, position, entry.visit.state);
        position.frontier.iter().filter(is_live)
    }

    /// The states that enter in the turn under way, in the order in which they will leave a queue or a stack.
    pub fn entering(&self) -> Vec<State> {
        let Some(step) = self.step() else {
            return Vec::new();
        };
        let entries = step.after.frontier[entered(&step)].iter();
        let mut states = Vec::from_iter(entries.map(|entry| entry.visit.state));
        if self.strategy().order == Order::Stack {
            states.reverse();
        }
        states
    }

    /// The numbers that the table writes for a new entry, in one column or the other.
    pub fn numbers(&self) -> Vec<Priority> {
        let method = self.exercise.method;
        let g = method.remembers_g().then_some(Priority::G);
        let mut numbers: Vec<_> = g.into_iter().chain(method.frontier_value()).collect();
        numbers.dedup();
        numbers
    }

    /// Whether it is for the student to see that the node that has left is a goal.
    pub fn may_stop(&self) -> bool {
        self.stage == Stage::Enter && self.strategy().rules.goal_test == GoalTest::Pop
    }

    pub fn play(&mut self, played: &PracticeMove) -> Result<(), OutOfTurn> {
        self.findings = match (self.stage, played, self.step()) {
            (Stage::Pop, &PracticeMove::Pop(state, g), _) => self.pop(state, g),
            (Stage::Enter, PracticeMove::Enter(_), Some(step))
                if self.may_stop() && step.after.found.is_some() =>
            {
                self.lapse(Place::Frontier, Expected::Nothing, Reason::PastTheGoal)
            }
            (Stage::Enter, PracticeMove::Enter(entries), Some(step)) => self.enter(entries, step),
            (Stage::Enter, PracticeMove::Stop, Some(step)) => self.stop(step),
            (Stage::Bound, &PracticeMove::Bound(bound), _) => self.deepen(bound),
            (Stage::Result, PracticeMove::Result(path, cost), _) => self.conclude(path, *cost),
            _ => return Err(OutOfTurn),
        };
        self.failures = if self.findings.is_empty() {
            0
        } else {
            self.failures + 1
        };
        Ok(())
    }

    /// The mark of the first tries, once the practice is done.
    pub fn sum(&self) -> Sum {
        let (table, mut all) = (written::headings(), Assessment::default());
        for (key, tries) in self.exercise.keys().iter().zip(&self.rounds) {
            let judge = self.judge(key);
            let (mut credit, mut round) = (Credit::new(judge, &table), Assessment::default());
            for (index, (first, before)) in tries.iter().zip(&key.positions).enumerate() {
                let (Some(row), Some(step)) = (&first.row, judge.stepper.step(before)) else {
                    continue;
                };
                let turn = index as u64 + 1;
                let attempt = judge.attempt(turn, row, before, step, first.wrong_pop.clone());
                let work = credit.row(index, row, &attempt);
                round.add_row(RowId::default(), None, Vec::new(), work);
            }
            credit.close(&mut round);
            all.append(round);
        }
        all.work.bad_cells += self.lapses;
        Sum {
            work: all.work,
            waived: all.waived,
            out_of: all.work.called_for,
            result: self.conclusion,
            ..Sum::default()
        }
    }

    fn key(&self) -> &'a Key {
        &self.exercise.keys()[self.moment().0]
    }

    fn turn(&self) -> u64 {
        self.moment().1 as u64 + 1
    }

    fn judge(&self, key: &Key) -> Judge<'a> {
        let method = self.exercise.method;
        let reading = RowReading {
            reversed: false,
            frontier_value: method.frontier_value(),
            last: method.rules.duplicates.memory(),
            last_value: Priority::G,
        };
        self.exercise.judge(&self.exercise.rulebook, key, reading)
    }

    fn between_turns(&self) -> Stage {
        let (round, turns) = self.moment();
        if turns + 1 < self.key().positions.len() {
            Stage::Pop
        } else if self.position().found.is_some() {
            Stage::Result
        } else if round + 1 < self.exercise.keys().len() {
            Stage::Bound
        } else {
            Stage::Done
        }
    }

    fn pop(&mut self, state: State, g: Option<Cost>) -> Vec<Finding> {
        let row = written::pop(state, g);
        let attempts = self
            .judge(self.key())
            .attempts(self.turn(), self.position(), &row);
        let first = attempts.into_iter().next();
        let findings = first.map(|attempt| attempt.findings).unwrap_or_default();
        match findings.first() {
            None => self.stage = Stage::Enter,
            Some(finding) => {
                self.current
                    .wrong_pop
                    .get_or_insert_with(|| finding.clone());
            }
        }
        findings
    }

    fn enter(&mut self, entries: &[AdmittedSuccessor], step: Step) -> Vec<Finding> {
        let (judge, before) = (self.judge(self.key()), self.position());
        let row = written::turn(judge, before, &step, entries);
        let omitted = omitted_at_goal(&step, entries);
        let Attempt { mut findings, .. } = judge.attempt(self.turn(), &row, before, step, None);
        if let (true, Some(reason)) = (findings.is_empty(), omitted) {
            findings = self.lapse(Place::Frontier, Expected::Nothing, reason);
        }
        self.current.row.get_or_insert(row);
        if findings.is_empty() {
            let round = self.moment().0;
            self.rounds[round].push(std::mem::take(&mut self.current));
            self.stage = self.between_turns();
        }
        findings
    }

    fn stop(&mut self, step: Step) -> Vec<Finding> {
        let problem = &self.exercise.marking.problem;
        if problem.is_goal(step.popped.visit.state) {
            return self.enter(&[], step);
        }
        let mut waiting = step.after.frontier.iter();
        let at_goal = waiting.any(|entry| problem.is_goal(entry.visit.state));
        let reason = Reason::Unfinished { at_goal };
        self.lapse(Place::Frontier, Expected::Nothing, reason)
    }

    fn deepen(&mut self, bound: Cost) -> Vec<Finding> {
        let next = &self.exercise.keys()[self.rounds.len()];
        let right = next.bound.value();
        if !self.exercise.marking.lexicon.agrees(right, bound) {
            return self.lapse(Place::Bound, Expected::Number(right), Reason::Bound);
        }
        self.rounds.push(Vec::new());
        self.stage = self.between_turns();
        Vec::new()
    }

    fn lapse(&mut self, place: Place, expected: Expected, reason: Reason) -> Vec<Finding> {
        if self.failures == 0 {
            self.lapses += 1;
        }
        vec![Finding::lacking(self.turn(), place, expected, reason)]
    }

    fn conclude(&mut self, path: &[State], cost: Cost) -> Vec<Finding> {
        let stated = Stated {
            path: Some(path.to_vec()),
            cost: Some(cost),
            ..Stated::default()
        };
        let mut assessment = Assessment::default();
        self.exercise
            .judge_result(&stated, self.exercise.run.path(), &mut assessment);
        if assessment.findings.is_empty() {
            self.stage = Stage::Done;
        } else {
            self.conclusion = Conclusion::Wrong;
        }
        assessment.findings
    }
}

/// On paper, an empty cell in the last row may mean "nothing more to do". Here it would leave the goal out.
fn omitted_at_goal(step: &Step, entries: &[AdmittedSuccessor]) -> Option<Reason> {
    let goal = *step.after.found.as_ref()?.states.last()?;
    let &child = step
        .children
        .iter()
        .find(|child| child.visit.state == goal)?;
    entries.is_empty().then_some(Reason::Successor {
        child,
        parent_g: step.popped.visit.g,
        mistake: Mistake::OmittedSuccessor,
    })
}
