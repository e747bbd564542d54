//! One algorithm on one problem, ready to mark many answers.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::follow::Followed;
use super::misconception::{self, Replay};
use super::rounds::RoundTable;
use super::{Column, Expected, Explanation, Finding, Mark, Note, Place, Reason, Tally, stepwise};
use crate::engine::position::Position;
use crate::engine::{self, Bound, Limits, Method, Path, Priority, Run, Strategy};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::prose::Stated;
use crate::mark::read::turns::{Expectation, Turns};
use crate::mark::read::{Section, Unreadable};
use crate::problem::Problem;
use crate::rules::{Memory, Preset};

/// The longest table of turns that can be marked, and the most turns over all rounds.
const MAX_TURNS: u64 = 1000;
pub(super) const MAX_TURNS_IN_ROUNDS: u64 = 50_000;

/// What the exercise asked of the students.
#[derive(Clone, Debug)]
pub struct Terms {
    pub columns: Vec<Column>,
    /// Any choice among equal priorities is right.
    pub any_ties: bool,
}

/// The right table has more turns than this.
#[derive(Clone, Copy, Debug)]
pub struct TooLongToMark(pub u64);

/// What all the exercises on one problem share.
pub struct Marking {
    /// With its heuristic if it has one, even for a blind search: a student may have used it.
    pub problem: Problem,
    pub lexicon: Lexicon,
    pub terms: Terms,
}

pub struct Exercise {
    pub marking: Arc<Marking>,
    pub method: Method,
    pub run: Run,
    /// For each round, the positions of the right table.
    truth: OnceLock<Vec<(Strategy, Vec<Position>)>>,
    pub(super) replays: OnceLock<Vec<Replay>>,
}

/// An answer, with its cells read.
pub(super) struct Answer {
    pub tables: Vec<Turns>,
    pub rounds: Option<RoundTable>,
    pub stated: Stated,
}

/// What marking finds, before the causes are sought.
#[derive(Default)]
pub(super) struct Judged {
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    pub tally: Tally,
    /// What the student's own work leads to.
    pub outcomes: Vec<Option<Path>>,
}

impl Exercise {
    pub fn new(marking: Arc<Marking>, method: Method) -> Result<Self, TooLongToMark> {
        let most = if method.algorithm.deepens() { MAX_TURNS_IN_ROUNDS } else { MAX_TURNS };
        let run = engine::solve(&marking.problem, method, Limits::budget(most));
        if run.limit().is_some() {
            return Err(TooLongToMark(most));
        }
        Ok(Self { marking, method, run, truth: OnceLock::new(), replays: OnceLock::new() })
    }

    /// Marks the answer that `sections` hold: one table, or several for a deepening search.
    pub fn mark(&self, sections: &[&Section]) -> Mark {
        if let (true, [section, ..]) = (self.method.algorithm.has_own_loop(), sections) {
            return stepwise::mark(self, section).unwrap_or_else(Mark::unreadable);
        }
        let answer = match self.read(sections) {
            Ok(answer) if answer.is_blank() => return Mark::missing(),
            Ok(answer) => answer,
            Err(cause) => return Mark::unreadable(cause),
        };
        let Judged { mut findings, mut notes, mut tally, .. } = self.judge(self.method, &answer, &|_| false);
        notes.extend(answer.stated.unread.clone().map(Note::UnreadPath));
        let guesses = answer
            .tables
            .iter()
            .flat_map(|table| &table.guesses)
            .chain(answer.rounds.iter().flat_map(|rounds| &rounds.guesses));
        for note in guesses.map(|(word, state)| Note::ReadAs(word.clone(), self.marking.problem.name(*state))) {
            if !notes.contains(&note) && notes.len() < 20 {
                notes.push(note);
            }
        }
        if sections
            .iter()
            .any(|section| section.columns.len() > 1 && section.columns.iter().all(|column| column.heading.is_empty()))
        {
            notes.push(Note::NoHeader);
        }
        let mut explanations = misconception::explain(self, &answer, &findings);
        if let Some(other) = self.other_algorithm(&answer, &findings, &explanations) {
            // Following through would take it for a series of slips.
            let right_rows = findings[0].turn.unwrap_or(0).saturating_sub(1) as usize;
            tally.lost = tally.points.saturating_sub(right_rows * self.marking.terms.columns.len()).max(tally.lost);
            findings.truncate(1);
            explanations = vec![other];
            notes.push(Note::OtherAlgorithm);
        }
        Mark { explanations, fingerprint: answer.fingerprint(), ..tally.mark(findings, notes) }
    }

    /// The explanation of an answer that is, from end to end, the right table of another algorithm.
    fn other_algorithm(
        &self,
        answer: &Answer,
        findings: &[Finding],
        explanations: &[Explanation],
    ) -> Option<Explanation> {
        let is_whole = |method: Method| {
            method.algorithm != self.method.algorithm && self.judge(method, answer, &|_| true).findings.is_empty()
        };
        let has_frontier = matches!(&answer.tables[..], [table] if table.frontier.is_some());
        let is_everywhere = findings.len() >= 2 && has_frontier && !self.method.algorithm.deepens();
        explanations.iter().find(|explanation| is_everywhere && explanation.method.is_some_and(is_whole)).cloned()
    }

    /// The same exercise, as each other course would set it.
    pub(super) fn under_other_presets(&self) -> impl Iterator<Item = Method> {
        let (method, kind) = (self.method, self.marking.problem.space.kind());
        let all = <Preset as strum::VariantArray>::VARIANTS
            .iter()
            .map(move |preset| Method { rules: preset.rules(method.algorithm, kind), ..method });
        all.filter(move |other| !other.rules.departures(method.rules, method.algorithm).is_empty())
    }

    fn read(&self, sections: &[&Section]) -> Result<Answer, Unreadable> {
        let (lexicon, method) = (&self.marking.lexicon, self.method);
        let expectation = Expectation {
            valued_frontier: method.frontier_value().is_some(),
            valued_last: method.remembers_g(),
            wants_path: method.rules.duplicates.memory() == Memory::Path,
        };
        let below: Vec<_> = sections.last().map(|section| section.below.clone()).unwrap_or_default();
        let mut answer = Answer { tables: Vec::new(), rounds: None, stated: Stated::read(&below, lexicon) };
        for section in sections {
            if section.is_of_rounds() || (method.algorithm.deepens() && section.columns.len() == 1) {
                let rounds = RoundTable::read(section, self)?;
                answer.stated =
                    Some(rounds.stated.clone()).filter(|stated| stated.path.is_some()).unwrap_or(answer.stated);
                answer.rounds = Some(rounds);
            } else {
                answer.tables.push(Turns::read(section, lexicon, expectation)?);
            }
        }
        if let Some(rounds) = answer.rounds.take_if(|_| !method.algorithm.deepens()) {
            answer.tables = vec![Turns::of_order(rounds.whole_order(), lexicon)];
        }
        Ok(answer)
    }

    /// Judges `answer` as if `method` had been asked for.
    pub(super) fn judge(&self, method: Method, answer: &Answer, hopeless: &dyn Fn(&Finding) -> bool) -> Judged {
        let mut judged = Judged::default();
        let mut result = self.run.path().cloned();
        let mut absent_columns = 0;
        let truth = if answer.tables.is_empty() { &[] } else { self.truth() };
        for (round, (strategy, positions)) in truth.iter().enumerate() {
            let columns = self.marking.terms.columns.len();
            let Some(table) = answer.tables.get(round) else {
                let points = columns * (positions.len() - 1) * usize::from(answer.rounds.is_none());
                judged.tally.add(points, points);
                if answer.rounds.is_none() && round == answer.tables.len() {
                    let finding = Finding::new(
                        Some(0),
                        Place::Bound,
                        Expected::Number(strategy.bound.value()),
                        "",
                        Reason::Unfinished { at_goal: false },
                    );
                    judged.findings.push(Finding { round: Some(round), ..finding });
                }
                judged.outcomes.clear();
                continue;
            };
            let strategy = Strategy { bound: strategy.bound, ..method.strategy(&self.marking.problem) };
            let positions = if method == self.method { &positions[..] } else { &positions[..1] };
            let followed = self.best_reading(method, strategy, positions, table, hopeless);
            let mut turns = positions.len() - 1;
            if self.marking.terms.any_ties && method == self.method && method.algorithm.has_ties() {
                // The student's choices among ties may make the right table longer or shorter.
                let rest = play(&self.marking.problem, strategy, followed.last_right.0.clone());
                (turns, result) =
                    (followed.last_right.1 + rest.len() - 1, rest.last().and_then(|end| end.found.clone()));
            }
            absent_columns = self.count(table, &followed, turns, &mut judged);
            let round = method.algorithm.deepens().then_some(round);
            judged.findings.extend(followed.findings.into_iter().map(|finding| Finding { round, ..finding }));
            judged.outcomes = followed.outcomes;
        }
        if answer.tables.len() > truth.len() {
            judged.findings.push(Finding {
                round: Some(truth.len()),
                ..Finding::new(Some(0), Place::Bound, Expected::Nothing, "", Reason::PastTheGoal)
            });
            judged.tally.add(
                0,
                answer.tables[truth.len()..]
                    .iter()
                    .map(|table| 1 + table.rows.len() * self.marking.terms.columns.len())
                    .sum(),
            );
        }
        if let Some(rounds) = &answer.rounds {
            rounds.judge(self, method, &mut judged);
        }
        let worth = if answer.tables.is_empty() { 1 } else { self.marking.terms.columns.len() };
        let is_right = self.judge_result(&answer.stated, result.as_ref(), &mut judged)
            & self.judge_count(method, answer, &mut judged);
        judged.tally.add(worth, if is_right { absent_columns } else { worth });
        judged
    }

    /// Adds a table's points, `turns` being the length of the right one. Returns how many columns it lacks.
    fn count(&self, table: &Turns, followed: &Followed, turns: usize, judged: &mut Judged) -> usize {
        let asked = &self.marking.terms.columns;
        let first = table.rows.first().or(table.opening.as_ref());
        let frontiers =
            || table.rows.iter().filter_map(|row| row.frontier.as_ref()).flat_map(|written| &written.cell.items);
        let lacks_values = self.method.algorithm.has_ties()
            && frontiers().next().is_some()
            && frontiers().all(|item| item.numbers.is_empty());
        let lack = |&column: &Column| match column {
            _ if followed.other_numbers == Some(column) => Some(Note::OtherNumbers(column)),
            Column::Popped if first.is_some_and(|row| row.popped.is_none()) && !table.rows.is_empty() => {
                Some(Note::Lacks(column))
            }
            Column::Frontier if table.frontier.is_none() => Some(Note::Lacks(column)),
            Column::Frontier if lacks_values => Some(Note::LacksValues),
            Column::Reached if table.last.is_none() => Some(Note::Lacks(column)),
            _ => None,
        };
        let lacks: Vec<_> = asked.iter().filter_map(lack).collect();
        let missing_rows = turns.saturating_sub(followed.turns) + followed.skipped_turns;
        let is_unfinished = followed.outcomes.is_empty() && missing_rows == 0;
        let lost_rows = (missing_rows + usize::from(is_unfinished)).min(turns);
        judged.tally.add(
            turns * asked.len(),
            lost_rows * asked.len() + (turns - lost_rows) * lacks.len() + followed.wrong_cells + followed.absent_cells,
        );
        let lacking = lacks.len();
        let gaps = (followed.absent_cells > 0 || (followed.skipped_turns > 0 && followed.findings.is_empty()))
            .then_some(Note::LacksCells);
        for note in lacks.into_iter().chain(gaps) {
            if !judged.notes.contains(&note) {
                judged.notes.push(note);
            }
        }
        lacking
    }

    fn truth(&self) -> &[(Strategy, Vec<Position>)] {
        self.truth.get_or_init(|| {
            let problem = &self.marking.problem;
            let first = self.method.strategy(problem);
            let bounds: Vec<Bound> = if self.run.rounds.is_empty() {
                vec![first.bound]
            } else {
                self.run.rounds.iter().map(|round| round.bound).collect()
            };
            let round = |bound| {
                let strategy = Strategy { bound, ..first };
                (strategy, play(problem, strategy, Position::start(problem, strategy, problem.start)))
            };
            bounds.into_iter().map(round).collect()
        })
    }
}

/// `from`, and the position after each turn that follows it.
fn play(problem: &Problem, strategy: Strategy, from: Position) -> Vec<Position> {
    let next = |position: &Position| position.step(problem, strategy).map(|step| step.after);
    std::iter::successors(Some(from), next).take(4 * MAX_TURNS as usize).collect()
}

impl Answer {
    /// A form that was handed back as it came.
    fn is_blank(&self) -> bool {
        self.tables.iter().all(|table| table.rows.is_empty())
            && self.rounds.as_ref().is_none_or(RoundTable::is_blank)
            && self.stated.path.is_none()
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        for row in self.tables.iter().flat_map(|table| &table.rows) {
            row.popped_item().map(|item| item.state).hash(&mut hasher);
            for written in [&row.frontier, &row.last].into_iter().flatten() {
                let mut entries: Vec<_> = written
                    .cell
                    .items
                    .iter()
                    .filter(|item| !item.struck)
                    .map(|item| (item.state, item.numbers.main(Priority::F)))
                    .collect();
                entries.sort_unstable();
                entries.hash(&mut hasher);
            }
        }
        self.rounds.as_ref().map(|rounds| rounds.whole_order().states()).hash(&mut hasher);
        (&self.stated.path, self.stated.cost, self.stated.expanded).hash(&mut hasher);
        hasher.finish()
    }
}
