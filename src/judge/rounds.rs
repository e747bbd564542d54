//! Marking the table of a deepening search, where a row is a whole round.

use super::align::{align, in_order};
use super::assessment::{Assessment, RowId, RowPart, ScoredRow};
use super::exercise::Exercise;
use super::player::Player;
use super::rulebook::Rulebook;
use super::transcript::{Content, TranscriptRow};
use super::{Expected, Finding, Note, Place, Reason, Transcript, Work};
use crate::answer::Fragment;
use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::number::number;
use crate::answer::result::{ResultContext, Stated};
use crate::answer::section::Label;
use crate::answer::{Section, Unreadable, quoted, rounds};
use crate::base::cost::Cost;
use crate::engine::{Bound, OneRound, Outcome};
use crate::problem::State;

pub struct RoundTable {
    rows: Vec<RoundRow>,
    pub total: Option<Cost>,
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
        let mut table = Self {
            rows: Vec::new(),
            total: None,
            has_gap: false,
            stated: Stated::default(),
            guesses: Vec::new(),
        };
        for cells in &section.rows {
            let none = Fragment::default();
            let cell = |role| section.index(role).map_or(&none, |index| &cells[index]);
            match Label::of(cell(Role::Bound)) {
                Label::Gap => table.has_gap = true,
                Label::Total => {
                    (table.total, table.stated) = (
                        number(cell(Role::Count)),
                        Stated::read(
                            std::slice::from_ref(cell(Role::Order)),
                            lexicon,
                            ResultContext::default(),
                        ),
                    )
                }
                _ => {
                    let order = rounds::order(cell(Role::Order), lexicon)?;
                    table.guesses.extend(order.tokens.guesses.iter().cloned());
                    let row = RoundRow {
                        bound: number(cell(Role::Bound)),
                        count: number(cell(Role::Count)),
                        order,
                        text: quoted(cell(Role::Order)),
                    };
                    table.add(row, exercise.marking.problem.start);
                }
            }
        }
        table.rows.truncate(
            table
                .rows
                .iter()
                .rposition(|row| !row.order.is_blank)
                .map_or(0, |last| last + 1),
        );
        if section.columns.len() == 1 {
            table.split_order(exercise);
        }
        Ok(table)
    }

    /// A long round may go on in the next row.
    fn add(&mut self, row: RoundRow, start: State) {
        let goes_on = |last: &RoundRow| {
            (row.bound.is_none() || row.bound == last.bound)
                && row
                    .order
                    .items
                    .first()
                    .is_some_and(|first| first.state != start)
        };
        match self.rows.last_mut() {
            Some(last) if goes_on(last) => {
                last.count = row.count.or(last.count);
                last.text = format!("{}, {}", last.text.trim_end_matches(','), row.text);
                last.order.items.extend(row.order.items);
            }
            _ => self.rows.push(row),
        }
    }

    /// A bare order of expansion starts a round each time it comes back to the start.
    fn split_order(&mut self, exercise: &Exercise) {
        let problem = &exercise.marking.problem;
        let items = self.whole_order().items;
        let may_return = matches!(
            exercise.method.rules.duplicates.memory(),
            crate::engine::rules::Memory::Path
        ) && exercise.method.rules.duplicates
            != crate::engine::rules::Duplicates::Path;
        self.rows.clear();
        for item in items {
            let length = exercise
                .run
                .rounds
                .get(self.rows.len().wrapping_sub(1))
                .map_or(0, |round| round.expanded as usize);
            let is_full = |row: &RoundRow| {
                item.state == problem.start && (!may_return || row.order.items.len() >= length)
            };
            if self.rows.last().is_none_or(is_full) {
                self.rows.push(RoundRow::default());
            }
            if let Some(row) = self.rows.last_mut() {
                row.text += &format!(
                    "{}{}",
                    if row.text.is_empty() { "" } else { ", " },
                    problem.name(item.state)
                );
                row.order.items.push(item);
            }
        }
    }

    pub fn is_blank(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn whole_order(&self) -> Cell {
        Cell {
            items: self
                .rows
                .iter()
                .flat_map(|row| row.order.items.iter().cloned())
                .collect(),
            ..Cell::default()
        }
    }

    pub fn start(&self) -> Option<State> {
        self.rows
            .first()?
            .order
            .items
            .first()
            .map(|item| item.state)
    }

    pub fn into_transcript(self) -> Transcript {
        let number = |number: Option<Cost>| number.map_or(Content::Blank, Content::Number);
        let line = |row: RoundRow| {
            TranscriptRow::new(vec![
                number(row.bound),
                number(row.count),
                Content::Entries(row.order),
            ])
        };
        Transcript::new(
            vec![Place::Bound, Place::Count, Place::Popped],
            self.rows.into_iter().map(line),
        )
    }

    /// The work of a round is its pops. Each is judged under the student's own bound, or under the right one.
    pub fn assess(&self, exercise: &Exercise, rulebook: &Rulebook, table: usize) -> Assessment {
        let mut player = Player::new(rulebook, exercise.terms.any_ties);
        let mut assessment = Assessment::default();
        let mut due = Some(rulebook.method.strategy(&rulebook.problem).bound);
        let mut right_work = exercise.run.counts.expanded as usize;
        // Each row that has taken a round, with the right order of that round.
        let mut played: Vec<(&RoundRow, Vec<State>)> = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let (at, written) = (RowId { table, row: index }, row.order.states());
            let in_turn = due.map(|bound| (bound, player.play(bound, &written)));
            let departs = in_turn
                .as_ref()
                .is_none_or(|(_, round)| row.departure(round).is_some());
            let agrees =
                |bound| due.is_some_and(|due| exercise.marking.lexicon.agrees(due.value(), bound));
            let other_bound = row.bound.filter(|&bound| !agrees(bound));
            // A row stands for the round of its own bound, unless only that number is wrong.
            let own = due.zip(other_bound).filter(|_| departs || self.has_gap);
            let own = own.map(|(due, bound)| player.play(due.with_value(bound), &written));
            let is_done = |(earlier, order): &(&RoundRow, Vec<State>)| {
                own.as_ref().is_some_and(|own| own.order == *order)
                    || (earlier.bound == row.bound && earlier.order.states() == written)
            };
            if (departs || other_bound.is_some()) && played.iter().any(is_done) {
                assessment.repeat(at, index as u64, Place::Popped, &row.text);
                continue;
            }
            let Some((bound, round)) = in_turn else {
                self.judge_extra_rows(at, &mut assessment);
                break;
            };
            // The order of successors decides how soon the last round ends.
            if let (None, Some(last)) = (&own, exercise.run.rounds.last())
                && exercise.terms.any_ties
                && last.bound == bound
            {
                right_work = (right_work + round.counted).saturating_sub(last.expanded as usize);
            }
            let round = own.unwrap_or(round);
            let wrong_bound = other_bound.filter(|_| !self.has_gap).map(|_| bound);
            row.assess(at, &round, wrong_bound, &mut assessment);
            // A wrong order that ends on the goal is the student's last round, too.
            let ends_on_goal = written
                .last()
                .is_some_and(|&state| rulebook.problem.is_goal(state));
            let is_last =
                round.outcome != Outcome::Cutoff || (ends_on_goal && index + 1 == self.rows.len());
            due = if is_last { None } else { round.next };
            assessment.outcomes = match &round.outcome {
                // A wrong order that never comes to the goal leads to no result.
                Outcome::Found(_) if !ends_on_goal && row.departure(&round).is_some() => Vec::new(),
                Outcome::Found(path) => vec![Some(path.clone())],
                _ if due.is_none() => vec![None],
                _ => Vec::new(),
            };
            played.push((row, round.order));
        }
        if let Some(bound) = due {
            let (row, expected) = (self.rows.len(), Expected::Number(bound.value()));
            let finding = Finding::unfinished(row as u64, Place::Bound, expected);
            assessment.stop_short(finding, RowId { table, row }, 1);
        }
        if rulebook.is_right {
            assessment.due = right_work;
        }
        self.judge_total(exercise, &mut assessment);
        assessment
    }

    fn judge_extra_rows(&self, at: RowId, assessment: &mut Assessment) {
        let extra = &self.rows[at.row..];
        let finding = Finding::new(
            Some(at.row as u64),
            Place::Bound,
            Expected::Nothing,
            &extra[0].text,
            Reason::PastTheGoal,
        );
        assessment.findings.push(finding);
        let rows = (at.row as u64..).zip(extra);
        let rows = rows.map(|(turn, row)| (Some(turn), row.order.items.len().max(1)));
        assessment.overrun(at, Place::Bound, rows);
    }

    fn judge_total(&self, exercise: &Exercise, assessment: &mut Assessment) {
        let Some(total) = self.total else { return };
        let listed = Cost::whole(
            self.rows
                .iter()
                .map(|row| row.order.states().len() as u32)
                .sum(),
        );
        let counted = self
            .rows
            .iter()
            .try_fold(Cost::ZERO, |sum, row| Some(sum + row.count?));
        let right = Cost::whole(exercise.run.counts.expanded as u32);
        if total != listed && total != right && Some(total) != counted {
            let finding = Finding::new(
                None,
                Place::Count,
                Expected::Number(listed),
                &total.to_string(),
                Reason::Count,
            );
            assessment.findings.push(finding);
            assessment.work.bad_cells += 1;
        }
    }
}

impl RoundRow {
    fn assess(
        &self,
        at: RowId,
        round: &OneRound,
        wrong_bound: Option<Bound>,
        assessment: &mut Assessment,
    ) {
        let turn = at.row as u64;
        let bound = wrong_bound.map(|due| {
            let found = self.bound.unwrap_or_default().to_string();
            Finding::new(
                Some(turn),
                Place::Bound,
                Expected::Number(due.value()),
                &found,
                Reason::Bound,
            )
        });
        let findings: Vec<_> = bound.into_iter().chain(self.finding(turn, round)).collect();
        let wrong: Vec<_> = findings.iter().map(|finding| finding.place).collect();
        let is_short = self.order.is_partial || self.order.is_blank;
        let work = Work {
            bad_cells: wrong.len(),
            ..self.pops(round)
        };
        if is_short {
            assessment.note(Note::LacksCells);
        }
        if let Some(first) = findings.into_iter().next() {
            assessment.find(first, at, RowPart::Cell(Place::Popped));
        }
        assessment.add_row(ScoredRow {
            at,
            turn: Some(turn),
            wrong,
            work,
        });
    }

    fn pops(&self, round: &OneRound) -> Work {
        let written = self.order.states();
        let choices = match self.order.is_partial {
            true => in_order(&written, &round.order),
            false => align(&written, &round.order).into_iter().flatten().count(),
        };
        Work {
            called_for: written.len().max(round.counted),
            choices,
            ..Work::default()
        }
    }

    /// The first place where the written order departs from the round's.
    fn departure(&self, round: &OneRound) -> Option<usize> {
        let written = self.order.states();
        let same = match self.order.is_partial {
            true => in_order(&written, &round.order),
            false => written
                .iter()
                .zip(&round.order)
                .take_while(|(a, b)| a == b)
                .count(),
        };
        let is_whole = same == written.len() && (same >= round.counted || self.order.is_partial);
        if is_whole { None } else { Some(same) }
    }

    fn finding(&self, turn: u64, round: &OneRound) -> Option<Finding> {
        if let Some(place) = self.departure(round) {
            let expected =
                Expected::Entries(round.order.iter().map(|&state| (state, None)).collect());
            return Some(Finding::new(
                Some(turn),
                Place::Popped,
                expected,
                &self.text,
                Reason::RoundOrder(place + 1),
            ));
        }
        let right = [round.counted, round.order.len()].map(|count| Cost::whole(count as u32));
        let count = self.count.filter(|count| !right.contains(count))?;
        Some(Finding::new(
            Some(turn),
            Place::Count,
            Expected::Number(right[0]),
            &count.to_string(),
            Reason::Count,
        ))
    }
}
