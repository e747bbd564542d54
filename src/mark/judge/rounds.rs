//! Marking the table of a deepening search, where a row is a whole round.

use super::exercise::{Exercise, Judged, MAX_TURNS_IN_ROUNDS};
use super::{Expected, Finding, Note, Place, Reason};
use crate::cost::Cost;
use crate::engine::{self, Limits, Method, OneRound, Outcome, Strategy};
use crate::mark::read::cell::Cell;
use crate::mark::read::heading::Role;
use crate::mark::read::prose::{Stated, number};
use crate::mark::read::script::Label;
use crate::mark::read::{Section, Unreadable, quoted};
use crate::problem::State;

pub struct RoundTable {
    rows: Vec<RoundRow>,
    total: Option<Cost>,
    /// Rows are left out on purpose.
    has_gap: bool,
    pub stated: Stated,
    pub guesses: Vec<(String, State)>,
}

#[derive(Default)]
struct RoundRow {
    bound: Option<Cost>,
    count: Option<Cost>,
    order: Cell,
    text: String,
}

impl RoundTable {
    pub fn read(section: &Section, exercise: &Exercise) -> Result<Self, Unreadable> {
        let lexicon = &exercise.marking.lexicon;
        let mut table =
            Self { rows: Vec::new(), total: None, has_gap: false, stated: Stated::default(), guesses: Vec::new() };
        for cells in &section.rows {
            let cell = |role| section.index(role).map_or("", |index| cells[index].as_str());
            match Label::of(cell(Role::Bound)) {
                Label::Gap => table.has_gap = true,
                Label::Total => {
                    (table.total, table.stated) =
                        (number(cell(Role::Count)), Stated::read(&[cell(Role::Order).to_owned()], lexicon))
                }
                _ => {
                    let order = Cell::read(cell(Role::Order), lexicon, false)?;
                    table.guesses.extend(order.guesses.iter().cloned());
                    table.rows.push(RoundRow {
                        bound: number(cell(Role::Bound)),
                        count: number(cell(Role::Count)),
                        order,
                        text: quoted(cell(Role::Order)),
                    });
                }
            }
        }
        table.rows.truncate(table.rows.iter().rposition(|row| !row.order.is_blank).map_or(0, |last| last + 1));
        if section.columns.len() == 1 {
            table.split_order(exercise);
        }
        Ok(table)
    }

    /// A bare order of expansion starts a round each time it comes back to the start.
    fn split_order(&mut self, exercise: &Exercise) {
        let problem = &exercise.marking.problem;
        let items = self.whole_order().items;
        let may_return = matches!(exercise.method.rules.duplicates.memory(), crate::rules::Memory::Path)
            && exercise.method.rules.duplicates != crate::rules::Duplicates::Path;
        self.rows.clear();
        for item in items {
            let length =
                exercise.run.rounds.get(self.rows.len().wrapping_sub(1)).map_or(0, |round| round.expanded as usize);
            let is_full =
                |row: &RoundRow| item.state == problem.start && (!may_return || row.order.items.len() >= length);
            if self.rows.last().is_none_or(is_full) {
                self.rows.push(RoundRow::default());
            }
            if let Some(row) = self.rows.last_mut() {
                row.text += &format!("{}{}", if row.text.is_empty() { "" } else { ", " }, problem.name(item.state));
                row.order.items.push(item);
            }
        }
    }

    pub fn is_blank(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn whole_order(&self) -> Cell {
        Cell { items: self.rows.iter().flat_map(|row| row.order.items.iter().cloned()).collect(), ..Cell::default() }
    }

    /// A round is worth one point. Each is judged under the student's own bound, or under the right one.
    pub fn judge(&self, exercise: &Exercise, method: Method, judged: &mut Judged) {
        let (problem, lexicon) = (&exercise.marking.problem, &exercise.marking.lexicon);
        let first = method.strategy(problem);
        let mut budget = 2 * MAX_TURNS_IN_ROUNDS;
        let mut play = |bound| {
            let round = engine::one_round(problem, Strategy { bound, ..first }, Limits::budget(budget));
            budget = budget.saturating_sub(round.order.len() as u64);
            round
        };
        let (mut due, mut lost, mut outcome) = (Some(first.bound), 0, None);
        for (index, row) in self.rows.iter().enumerate() {
            let Some(mut bound) = due else {
                judged.findings.push(Finding::new(
                    Some(index as u64),
                    Place::Bound,
                    Expected::Nothing,
                    &row.text,
                    Reason::PastTheGoal,
                ));
                lost += self.rows.len() - index;
                break;
            };
            let mut round = play(bound);
            let mut findings = Vec::new();
            if let Some(written) = row.bound.filter(|&written| !lexicon.agrees(bound.value(), written)) {
                if !self.has_gap {
                    findings.push(Finding::new(
                        Some(index as u64),
                        Place::Bound,
                        Expected::Number(bound.value()),
                        &written.to_string(),
                        Reason::Bound,
                    ));
                }
                if row.departure(&round).is_some() || self.has_gap {
                    bound = bound.with_value(written);
                    round = play(bound);
                }
            }
            findings.extend(row.finding(index as u64, &round));
            lost += usize::from(!findings.is_empty() || row.order.is_partial);
            judged
                .notes
                .extend(row.order.is_partial.then_some(Note::LacksCells).filter(|note| !judged.notes.contains(note)));
            judged.findings.extend(findings.into_iter().take(1));
            // A wrong order that ends on the goal is the student's last round, too.
            let ends_on_goal =
                row.order.states().last().is_some_and(|&state| problem.is_goal(state)) && index + 1 == self.rows.len();
            due = round.next.filter(|_| round.outcome == Outcome::Cutoff && !ends_on_goal);
            outcome = if let Outcome::Found(path) = round.outcome { Some(path) } else { None };
        }

        let rounds = exercise.run.rounds.len();
        judged.outcomes = if due.is_none() { vec![outcome] } else { Vec::new() };
        if let Some(bound) = due {
            judged.findings.push(Finding::new(
                Some(self.rows.len() as u64),
                Place::Bound,
                Expected::Number(bound.value()),
                "",
                Reason::Unfinished { at_goal: false },
            ));
        }
        lost += rounds.saturating_sub(self.rows.len()) + self.judge_total(exercise, judged);
        judged.tally.add(rounds, lost);
    }

    /// The points that a wrong total loses.
    fn judge_total(&self, exercise: &Exercise, judged: &mut Judged) -> usize {
        let listed = Cost::whole(self.rows.iter().map(|row| row.order.states().len() as u32).sum());
        let counted = self.rows.iter().try_fold(Cost::ZERO, |sum, row| Some(sum + row.count?));
        let right = Cost::whole(exercise.run.counts.expanded as u32);
        let Some(total) = self.total.filter(|&total| total != listed && total != right && Some(total) != counted)
        else {
            return 0;
        };
        judged.findings.push(Finding::new(
            None,
            Place::Count,
            Expected::Number(listed),
            &total.to_string(),
            Reason::Count,
        ));
        1
    }
}

impl RoundRow {
    /// The first place where the written order departs from the round's.
    fn departure(&self, round: &OneRound) -> Option<usize> {
        let written = self.order.states();
        let same = written.iter().zip(&round.order).take_while(|(a, b)| a == b).count();
        let is_whole = same == written.len() && same >= round.counted;
        (!is_whole && !self.order.is_partial).then_some(same)
    }

    fn finding(&self, turn: u64, round: &OneRound) -> Option<Finding> {
        if let Some(place) = self.departure(round) {
            let expected = Expected::Entries(round.order.iter().map(|&state| (state, None)).collect());
            return Some(Finding::new(Some(turn), Place::Popped, expected, &self.text, Reason::RoundOrder(place + 1)));
        }
        let right = [round.counted, round.order.len()].map(|count| Cost::whole(count as u32));
        let count = self.count.filter(|count| !right.contains(count))?;
        Some(Finding::new(Some(turn), Place::Count, Expected::Number(right[0]), &count.to_string(), Reason::Count))
    }
}
