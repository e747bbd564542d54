//! Marking the table of a deepening search, where a row is a whole round.

use super::align::{align, common_start, in_order};
use super::assessment::{Assessment, RowId, RowPart};
use super::compare::cell_of;
use super::exercise::Exercise;
use super::player::RoundPlayer;
use super::rulebook::Rulebook;
use super::transcript::{ReadContent, TranscriptRow};
use super::{Expected, Finding, Note, Place, Reason, Transcript, Work};
use crate::answer::Fragment;
use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::number::number;
use crate::answer::result::{ResultContext, Stated};
use crate::answer::section::RowLabel;
use crate::answer::{Section, Unreadable, quoted, rounds};
use crate::base::cost::Cost;
use crate::engine::rules::Duplicates;
use crate::engine::{Bound, OneRound, Outcome};
use crate::problem::{Problem, State};

#[derive(Default)]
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
        let mut table = Self::default();
        for cells in &section.rows {
            let none = Fragment::default();
            let cell = |role| section.index(role).map_or(&none, |index| &cells[index]);
            match RowLabel::of(cell(Role::Bound)) {
                RowLabel::Gap => table.has_gap = true,
                RowLabel::Total => {
                    let lines = std::slice::from_ref(cell(Role::Order));
                    table.stated = Stated::read(lines, lexicon, ResultContext::default());
                    table.total = number(cell(Role::Count));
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
        while table.rows.pop_if(|row| row.order.is_blank).is_some() {}
        if section.columns.len() == 1 {
            table.split_order(exercise);
        }
        Ok(table)
    }

    /// A long round may go on in the next row.
    fn add(&mut self, row: RoundRow, start: State) {
        let first = row.order.items.first();
        let goes_on = |last: &RoundRow| {
            (row.bound.is_none() || row.bound == last.bound)
                && first.is_some_and(|first| first.state != start)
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
        // Under these rules the start may come again within a round, which must then have its length.
        let may_return = matches!(
            exercise.method.rules.duplicates,
            Duplicates::None | Duplicates::Parent | Duplicates::PathAtPop
        );
        let mut lengths = exercise
            .run
            .rounds
            .iter()
            .map(|round| round.expanded as usize);
        let mut items = self.whole_order().items.into_iter().peekable();
        self.rows.clear();
        while let Some(first) = items.next() {
            let least = lengths.next().filter(|_| may_return).unwrap_or(0);
            let mut round = vec![first];
            while let Some(item) =
                items.next_if(|item| item.state != problem.start || round.len() < least)
            {
                round.push(item);
            }
            let names = Vec::from_iter(round.iter().map(|item| problem.name(item.state)));
            self.rows.push(RoundRow {
                text: names.join(", "),
                order: cell_of(round),
                ..RoundRow::default()
            });
        }
    }

    pub fn is_blank(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn whole_order(&self) -> Cell {
        cell_of(self.rows.iter().flat_map(|row| row.order.items.clone()))
    }

    pub fn start(&self) -> Option<State> {
        Some(self.rows.first()?.order.items.first()?.state)
    }

    pub fn transcript(&self) -> Transcript {
        let number = |number: Option<Cost>| number.map_or(ReadContent::Blank, ReadContent::Number);
        let line = |row: &RoundRow| {
            let order = ReadContent::Entries(row.order.clone());
            TranscriptRow::new(vec![number(row.bound), number(row.count), order])
        };
        let columns = vec![Place::Bound, Place::Count, Place::Popped];
        Transcript::new(columns, self.rows.iter().map(line))
    }

    /// The work of a round is its pops. Each is judged under the student's own bound, or under the right one.
    pub fn assess(&self, exercise: &Exercise, rulebook: &Rulebook, table: usize) -> Assessment {
        let mut follower = RoundFollower {
            exercise,
            table: self,
            player: RoundPlayer::new(rulebook, exercise.terms.any_ties),
            due: Some(rulebook.first_round().strategy.bound),
            right_work: exercise.run.counts.expanded as usize,
            played: Vec::new(),
            assessment: Assessment::default(),
        };
        let mut rows = (0..self.rows.len()).map(|row| RowId::new(table, row));
        let first_extra = rows.find(|&at| !follower.take(at, &rulebook.problem));
        let mut assessment = follower.assessment;
        if let Some(at) = first_extra {
            self.judge_extra_rows(at, &mut assessment);
        }
        if let Some(bound) = follower.due {
            let (row, expected) = (self.rows.len(), Expected::Number(bound.value()));
            let finding = Finding::unfinished(row as u64, Place::Bound, expected);
            assessment.stop_short(finding, RowId { table, row }, 1);
        }
        if rulebook.is_right {
            assessment.due = follower.right_work;
        }
        self.judge_total(exercise, &mut assessment);
        assessment
    }

    fn judge_extra_rows(&self, at: RowId, assessment: &mut Assessment) {
        let extra = &self.rows[at.row..];
        let (turn, found) = (at.row as u64, &extra[0].text);
        let finding = Finding::extra(turn, Place::Bound, found, Reason::PastTheGoal);
        assessment.findings.push(finding);
        let rows = (turn..).zip(extra);
        let rows = rows.map(|(turn, row)| (Some(turn), row.order.items.len().max(1)));
        assessment.overrun(at, Place::Bound, rows);
    }

    fn judge_total(&self, exercise: &Exercise, assessment: &mut Assessment) {
        let Some(total) = self.total else { return };
        let listed = Cost::whole(self.whole_order().states().len() as u32);
        let counted: Option<Cost> = self.rows.iter().map(|row| row.count).sum();
        let right = Cost::whole(exercise.run.counts.expanded as u32);
        if total != listed && total != right && Some(total) != counted {
            let finding = Finding::miscount(None, listed, total);
            assessment.findings.push(finding);
            assessment.work.bad_cells += 1;
        }
    }
}

/// Goes through the rounds as the student's own bounds lead.
struct RoundFollower<'a> {
    exercise: &'a Exercise,
    table: &'a RoundTable,
    player: RoundPlayer<'a>,
    /// The bound of the next round. None once the search has ended.
    due: Option<Bound>,
    right_work: usize,
    /// Each row that has taken a round, with the right order of that round.
    played: Vec<(&'a RoundRow, Vec<State>)>,
    assessment: Assessment,
}

impl RoundFollower<'_> {
    /// Judges a row. False if the search had ended before it.
    fn take(&mut self, at: RowId, problem: &Problem) -> bool {
        let (row, has_gap) = (&self.table.rows[at.row], self.table.has_gap);
        let Some(bound) = self.due else {
            return self.take_as_repeat(at, None);
        };
        let (written, lexicon) = (row.order.states(), &self.exercise.marking.lexicon);
        let in_turn = self.player.play(bound, &written);
        let departs = row.departure(&in_turn).is_some();
        let other_bound = row.bound.filter(|&own| !lexicon.agrees(bound.value(), own));
        // A row stands for the round of its own bound, unless only that number is wrong.
        let own = other_bound.filter(|_| departs || has_gap);
        let own = own.map(|own| self.player.play(bound.with_value(own), &written));
        if (departs || other_bound.is_some()) && self.take_as_repeat(at, own.as_ref()) {
            return true;
        }
        // The order of successors decides how soon the last round ends.
        if let (None, Some(last)) = (&own, self.exercise.run.rounds.last())
            && self.exercise.terms.any_ties
            && last.bound == bound
        {
            self.right_work =
                (self.right_work + in_turn.counted).saturating_sub(last.expanded as usize);
        }
        let round = own.unwrap_or(in_turn);
        let wrong_bound = other_bound.filter(|_| !has_gap).map(|_| bound);
        row.assess(at, &round, wrong_bound, &mut self.assessment);
        let ends_on_goal = written.last().is_some_and(|&state| problem.is_goal(state));
        self.end_round(at, round, ends_on_goal);
        true
    }

    /// Records a row as a repeat if it copies an earlier one, or if its `own` round has been played.
    fn take_as_repeat(&mut self, at: RowId, own: Option<&OneRound>) -> bool {
        let row = &self.table.rows[at.row];
        let is_repeat = self.played.iter().any(|(earlier, order)| {
            own.is_some_and(|own| own.order == *order)
                || (earlier.bound == row.bound && earlier.order.states() == row.order.states())
        });
        if is_repeat {
            self.assessment
                .repeat(at, at.row as u64, Place::Popped, &row.text);
        }
        is_repeat
    }

    fn end_round(&mut self, at: RowId, round: OneRound, ends_on_goal: bool) {
        let rows = &self.table.rows;
        // A wrong order that ends on the goal is the student's last round, too.
        let is_last =
            round.outcome != Outcome::Cutoff || (ends_on_goal && at.row + 1 == rows.len());
        self.due = if is_last { None } else { round.next };
        self.assessment.outcomes = match &round.outcome {
            // A wrong order that never comes to the goal leads to no result.
            Outcome::Found(_) if !ends_on_goal && rows[at.row].departure(&round).is_some() => {
                Vec::new()
            }
            Outcome::Found(path) => vec![Some(path.clone())],
            _ if self.due.is_none() => vec![None],
            _ => Vec::new(),
        };
        self.played.push((&rows[at.row], round.order));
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
            let expected = Expected::Number(due.value());
            Finding::new(turn, Place::Bound, expected, &found, Reason::Bound)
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
        assessment.add_row(at, Some(turn), wrong, work);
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
            false => common_start(&written, &round.order),
        };
        let is_whole = same == written.len() && (same >= round.counted || self.order.is_partial);
        if is_whole { None } else { Some(same) }
    }

    fn finding(&self, turn: u64, round: &OneRound) -> Option<Finding> {
        if let Some(place) = self.departure(round) {
            let expected =
                Expected::Entries(round.order.iter().map(|&state| (state, None)).collect());
            let reason = Reason::RoundOrder(place + 1);
            let finding = Finding::new(turn, Place::Popped, expected, &self.text, reason);
            return Some(finding);
        }
        let right = [round.counted, round.order.len()].map(|count| Cost::whole(count as u32));
        let count = self.count.filter(|count| !right.contains(count))?;
        Some(Finding::miscount(Some(turn), right[0], count))
    }
}
