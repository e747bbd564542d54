//! Marking RBFS and bidirectional search, against the right table.
//!
//! A row of theirs does not hold all that the search remembers, so the next cannot be judged from
//! it. Only the first difference is a finding; later rows earn what they have in common with the key.

use super::align::align;
use super::assessment::{Assessment, Refutes, RowId, RowPart};
use super::compare::{Compared, ListOrder, Wanted, cell_of, compare};
use super::exercise::Exercise;
use super::misconception::{self, Assess};
use super::own_table::{OwnRow, OwnTable};
use super::rulebook::Rulebook;
use super::transcript::ReadContent;
use super::{AskedColumn, Expected, Finding, Mark, Note, Place, Reason, Work};
use crate::answer::cell::Cell;
use crate::answer::result::Stated;
use crate::answer::{Section, Unreadable};
use crate::base::cost::Cost;
use crate::engine::trace::{self, Audience, TraceRequest, Turn, TurnRange};
use crate::engine::{self, Entry, Limits, StopTest};
use crate::problem::State;

/// A mistaken rule may make a search twice as long as the right one, and so many turns more.
const SPARE_TURNS: u64 = 100;
/// A cell is read as far as so many times its right length, and so many items more.
const MOST_GROWTH: usize = 4;
const SPARE_ITEMS: usize = 100;

pub fn mark(exercise: &Exercise, section: &Section) -> Result<Mark, Unreadable> {
    let table = OwnTable::read(exercise, section)?;
    if !table.is_given() {
        return Ok(Mark::missing());
    } else if right_turns(exercise, &exercise.rulebook).is_empty() && exercise.run.counts.turns > 0
    {
        return Err(Unreadable::TooLarge);
    }
    let diagnosis = misconception::diagnose(exercise, &table);
    let fingerprint = table.fingerprint();
    let (columns, stated) = (table.sources.clone(), table.stated.clone());
    let mut mark = diagnosis.into_mark(vec![table.into_transcript()], fingerprint);
    (mark.evidence.columns, mark.evidence.stated) = (columns, stated);
    Ok(mark)
}

/// The turns from 1 under `rulebook`. None if they are too large to be recorded.
fn right_turns<'a>(exercise: &Exercise, rulebook: &'a Rulebook) -> &'a [Turn] {
    rulebook.recorded.get_or_init(|| {
        let (problem, method) = (&rulebook.problem, rulebook.method);
        let limits = Limits::budget(2 * exercise.run.counts.turns + SPARE_TURNS);

        let request = TraceRequest {
            audience: Audience::Program,
            turns: Some(TurnRange {
                from: 1,
                ..TurnRange::ALL
            }),
            turns_of_rounds: false,
            has_paths: false,
        };
        let run = engine::solve(problem, method, limits);
        let trace = trace::record(problem, method, limits, &run, request).unwrap_or_default();
        Vec::from_iter(trace.turns().filter(|turn| turn.popped.is_some()).cloned())
    })
}

impl OwnTable {
    /// The right turns, less the goal's if it does not count as expanded and the student gives it no row.
    fn turns_due<'a>(&self, exercise: &Exercise, rulebook: &'a Rulebook) -> &'a [Turn] {
        let turns = right_turns(exercise, rulebook);
        let omits_goal = self
            .rows
            .last()
            .is_some_and(|row| !rulebook.problem.is_goal(row.popped));
        match turns.split_last() {
            Some((last, others))
                if omits_goal
                    && !rulebook.method.rules.count_goal
                    && last.popped.as_ref().is_some_and(|popped| popped.is_goal) =>
            {
                others
            }
            _ => turns,
        }
    }
}

impl Assess for OwnTable {
    fn assess(&self, exercise: &Exercise, rulebook: &Rulebook, _: Refutes) -> Assessment {
        let turns = self.turns_due(exercise, rulebook);
        let pops = turns.iter().flat_map(|turn| &turn.popped);
        let right = Vec::from_iter(pops.map(|popped| popped.visit.state));
        let judge = RowJudge {
            exercise,
            columns: &self.columns,
        };
        let mut assessment = Assessment {
            due: turns.iter().map(|turn| judge.worth(turn)).sum(),
            ..Assessment::default()
        };
        let is_right = |index: usize, row: &OwnRow| {
            turns
                .get(index)
                .is_some_and(|turn| judge.is_right(row, turn))
        };
        let rows = self.without_repeats(is_right, &mut assessment);
        let written: Vec<_> = rows.iter().map(|(_, row)| row.popped).collect();
        let mut carried = Vec::new();
        for (index, (&(at, row), place)) in rows.iter().zip(align(&written, &right)).enumerate() {
            if place != Some(index) {
                judge.out_of_turn(at, row, turns.get(index), &mut assessment);
            }
            let (wrong, work) = match place {
                Some(place) => judge.row(at, row, &turns[place], &mut carried, &mut assessment),
                None if index < turns.len() => (vec![Place::Popped], WRONG_POP),
                None => (vec![Place::Popped], Work::past_the_end(1)),
            };
            assessment.add_row(at, Some(index as u64 + 1), wrong, work);
        }
        if let Some(next) = turns.get(written.len())
            && (written.last() != right.last() || right.starts_with(&written))
        {
            let (row, due) = (assessment.rows.len(), entries(next, Place::Popped));
            let finding = Finding::unfinished(next.number, Place::Popped, expected(&due));
            assessment.stop_short(finding, RowId::new(0, row), 1);
        }
        assessment.findings.sort_by_key(|finding| finding.turn);
        assessment
    }

    fn conclude(&self, exercise: &Exercise, rulebook: &Rulebook, assessment: &mut Assessment) {
        let right = exercise.result_under(rulebook);
        let mut parts = assessment.slips.iter().map(|slip| slip.part);
        if !parts.any(|part| matches!(part, RowPart::Cell(Place::Popped) | RowPart::End)) {
            assessment.outcomes = vec![right.clone()];
        }
        let mut findings = assessment.findings.iter();
        if findings.any(|finding| finding.reasons == [Reason::Differs]) {
            assessment.note(Note::StoppedAtFirstDifference);
        }
        assessment.findings.truncate(1);
        exercise.judge_result(&self.stated, right.as_ref(), assessment);
    }

    fn start(&self) -> Option<State> {
        self.rows.first().map(|row| row.popped)
    }

    fn stated(&self) -> &Stated {
        &self.stated
    }

    fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }
}

/// A row that pops another node than the right table does.
const WRONG_POP: Work = Work {
    called_for: 1,
    choices: 0,
    values: 0,
    faults: 0,
    bad_cells: 1,
};

struct RowJudge<'a> {
    exercise: &'a Exercise,
    columns: &'a [(AskedColumn, Place)],
}

impl RowJudge<'_> {
    fn asks(&self, column: AskedColumn) -> bool {
        self.exercise.marking.terms.asks(column)
    }

    /// The entries of a cell that earn a point each: the pop, and what the turn adds to a frontier.
    fn is_work(&self, column: AskedColumn, entry: &Entry) -> bool {
        let is_alone = !self.asks(AskedColumn::Popped) && !self.asks(AskedColumn::Frontier);
        self.asks(column)
            && (column == AskedColumn::Popped
                || (column == AskedColumn::Frontier && entry.new)
                || is_alone)
    }

    fn worth(&self, turn: &Turn) -> usize {
        let in_cell = |&(column, place): &(AskedColumn, Place)| {
            entries(turn, place)
                .iter()
                .filter(|entry| self.is_work(column, entry))
                .count()
        };
        self.columns.iter().map(in_cell).sum()
    }

    fn out_of_turn(
        &self,
        at: RowId,
        row: &OwnRow,
        due: Option<&Turn>,
        assessment: &mut Assessment,
    ) {
        let (expected, reason) = match due {
            Some(turn) => (expected(&entries(turn, Place::Popped)), Reason::Differs),
            None => (Expected::Nothing, Reason::PastTheGoal),
        };
        let found = row.cells[0].as_ref().map_or("", |(_, text)| text);
        let finding = Finding::new(at.row as u64 + 1, Place::Popped, expected, found, reason);
        assessment.find(finding, at, RowPart::Cell(Place::Popped));
    }

    fn is_right(&self, row: &OwnRow, turn: &Turn) -> bool {
        let (wrong, _) = self.row(
            RowId::default(),
            row,
            turn,
            &mut Vec::new(),
            &mut Assessment::default(),
        );
        wrong.is_empty()
    }

    /// The cells that are wrong, and the work of the row. The slips that are `carried` from the row above cost nothing more.
    fn row(
        &self,
        at: RowId,
        row: &OwnRow,
        turn: &Turn,
        carried: &mut Vec<(Place, State)>,
        assessment: &mut Assessment,
    ) -> (Vec<Place>, Work) {
        let (mut wrong, mut work) = (Vec::new(), Work::default());
        work.called_for = self.worth(turn);
        for (&(column, place), cell) in self.columns.iter().zip(&row.cells) {
            let Some((content, text)) = cell else {
                if self.asks(column) {
                    work.bad_cells += 1;
                    assessment.note(Note::LacksCells);
                }
                continue;
            };
            let (earned, expected) = self.cell(turn, column, place, content);
            let slips = match expected {
                Some(_) => self.slips(turn, place, content),
                None => Vec::new(),
            };
            let is_carried = !slips.is_empty() && slips.iter().all(|slip| carried.contains(slip));
            carried.retain(|&(own, _)| own != place);
            carried.extend(slips);
            let (points, part) = match place {
                Place::Popped => (&mut work.choices, RowPart::Entry(row.popped)),
                _ => (&mut work.values, RowPart::Cell(place)),
            };
            *points += earned;
            if let Some(expected) = expected {
                wrong.push(place);
                work.bad_cells += usize::from(!is_carried);
                let finding =
                    Finding::new(at.row as u64 + 1, place, expected, text, Reason::Differs);
                assessment.find(finding, at, part);
            }
        }
        (wrong, work)
    }

    /// The states that a frontier has wrong.
    fn slips(&self, turn: &Turn, place: Place, content: &ReadContent) -> Vec<(Place, State)> {
        let (Place::Frontier | Place::Backward, Some(cell)) = (place, content.entries()) else {
            return Vec::new();
        };
        let compared = self.compare(&entries(turn, place), cell);
        let differences = compared.differences.iter();
        Vec::from_iter(differences.filter_map(|&own| Some((place, compared.state_of(own)?))))
    }

    /// The points that a cell earns, and what it should have held if it does not.
    fn cell(
        &self,
        turn: &Turn,
        column: AskedColumn,
        place: Place,
        content: &ReadContent,
    ) -> (usize, Option<Expected>) {
        let (lexicon, right) = (&self.exercise.marking.lexicon, entries(turn, place));
        let work = (0..right.len()).filter(|&index| self.is_work(column, &right[index]));
        let number = match content {
            ReadContent::Number(number) => *number,
            _ => Cost::INFINITE,
        };
        if let (Place::Limit, Some((StopTest::Limit(limit), _))) = (place, &turn.own) {
            let is_wrong = !lexicon.agrees(*limit, number);
            (0, is_wrong.then_some(Expected::Number(*limit)))
        } else if let ReadContent::Entries(cell) = content {
            let compared = self.compare(&right, cell);
            let earned = work.filter(|&entry| !compared.lacks(entry) && !compared.miscounts(entry));
            (
                earned.count(),
                (!compared.is_right()).then(|| expected(&right)),
            )
        } else if lexicon.agrees(right.first().map_or(Cost::INFINITE, |best| best.g), number) {
            (work.count(), None)
        } else {
            (0, Some(expected(&right)))
        }
    }

    fn compare(&self, right: &[Entry], cell: &Cell) -> Compared {
        let marking = &self.exercise.marking;
        let wanted = |entry: &Entry| Wanted {
            shown: Some(entry.priority),
            f: Some(entry.priority),
            g: Some(entry.g),
            h: Some(marking.problem.h(entry.state)),
            // Dots may hide what earlier rows have shown.
            optional: cell.is_partial && !entry.new,
            ..Wanted::bare(entry.state)
        };
        let wanted = right.iter().map(wanted).collect();
        let longest = MOST_GROWTH * right.len() + SPARE_ITEMS;
        let cell = cell_of(cell.items.iter().take(longest).cloned());
        compare(wanted, cell, ListOrder::Free, &marking.lexicon, |_| false)
    }
}

/// What a cell of the right table lists.
fn entries(turn: &Turn, place: Place) -> Vec<Entry> {
    let Some((stop_test, other)) = &turn.own else {
        return Vec::new();
    };
    let (popped, frontier) = (turn.popped.iter(), turn.frontier.iter().copied());
    match (place, *stop_test) {
        (Place::Meeting, StopTest::Meeting { best, .. }) => {
            Vec::from_iter(best.map(|best| best.ranked(best.g)))
        }
        (Place::Meeting | Place::Limit, _) => Vec::new(),
        (Place::Popped, _) => popped.map(|own| own.visit.ranked(own.priority)).collect(),
        (Place::Successors, _) => frontier.filter(|entry| entry.new).collect(),
        (Place::Frontier, _) => frontier.collect(),
        _ => other.iter().copied().collect(),
    }
}

fn expected(entries: &[Entry]) -> Expected {
    let entries = entries.iter().map(|own| (own.state, Some(own.priority)));
    Expected::Entries(entries.collect())
}
