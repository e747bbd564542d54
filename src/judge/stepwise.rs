//! Marking RBFS and bidirectional search, against the right table.
//!
//! A row of theirs does not hold all that the search remembers, so the next cannot be judged from
//! it. Only the first difference is a finding; later rows earn what they have in common with the key.

use super::align::align;
use super::assessment::{Assessment, Refutes, RowId, RowPart, ScoredRow, Slip};
use super::compare::Ordering;
use super::compare::{Difference, Wanted, compare};
use super::exercise::Exercise;
use super::misconception::{self, Assess, Diagnosis};
use super::own_table::{OwnRow, OwnTable};
use super::rulebook::Rulebook;
use super::transcript::Content;
use super::{Column, Expected, Finding, Mark, Note, Place, Reason, Work};
use crate::answer::cell::Cell;
use crate::answer::result::Stated;
use crate::answer::{Section, Unreadable};
use crate::base::cost::Cost;
use crate::engine::trace::{self, Audience, Request, Turn, TurnRange};
use crate::engine::{self, Entry, Limits, StopTest};
use crate::problem::State;

pub fn mark(exercise: &Exercise, section: &Section) -> Result<Mark, Unreadable> {
    let table = OwnTable::read(exercise, section)?;
    if !table.is_given() {
        return Ok(Mark::missing());
    } else if right_turns(exercise, &exercise.rulebook).is_empty() && exercise.run.counts.turns > 0
    {
        return Err(Unreadable::TooLarge);
    }
    let Diagnosis {
        assessment,
        explanations,
        priced,
    } = misconception::diagnose(exercise, &table);
    let fingerprint = table.fingerprint();
    let (columns, stated) = (table.sources.clone(), table.stated.clone());
    let mut mark = assessment.into_mark(priced, vec![table.into_transcript()]);
    (mark.evidence.columns, mark.evidence.stated) = (columns, stated);
    Ok(Mark {
        explanations,
        fingerprint,
        ..mark
    })
}

/// The turns from 1 under `rulebook`. None if they are too large to be recorded.
fn right_turns<'a>(exercise: &Exercise, rulebook: &'a Rulebook) -> &'a [Turn] {
    rulebook.recorded.get_or_init(|| {
        let (problem, method) = (&rulebook.problem, rulebook.method);
        let limits = Limits::budget(2 * exercise.run.counts.turns + 100);
        let turns = Some(TurnRange {
            from: 1,
            to: u64::MAX,
        });
        let request = Request {
            audience: Audience::Program,
            turns,
            turns_of_rounds: false,
            has_paths: false,
        };
        let trace = trace::record(
            problem,
            method,
            limits,
            &engine::solve(problem, method, limits),
            request,
        );
        trace
            .map(|trace| {
                trace
                    .turns()
                    .filter(|turn| turn.popped.is_some())
                    .cloned()
                    .collect()
            })
            .unwrap_or_default()
    })
}

impl Assess for OwnTable {
    fn assess(&self, exercise: &Exercise, rulebook: &Rulebook, _: Refutes) -> Assessment {
        let mut turns = right_turns(exercise, rulebook);
        // Where the goal does not count as expanded, it needs no row.
        if let Some((last, others)) = turns.split_last()
            && last.popped.as_ref().is_some_and(|popped| popped.is_goal)
            && !rulebook.method.rules.count_goal
            && self
                .rows
                .last()
                .is_some_and(|row| !rulebook.problem.is_goal(row.popped))
        {
            turns = others;
        }
        let right: Vec<_> = turns
            .iter()
            .flat_map(|turn| &turn.popped)
            .map(|popped| popped.visit.state)
            .collect();
        let judge = RowJudge {
            exercise,
            columns: &self.columns,
        };
        let mut assessment = Assessment {
            due: turns.iter().map(|turn| judge.worth(turn)).sum(),
            ..Assessment::default()
        };
        let is_right = |index: usize, row: &OwnRow| {
            let scored = |turn| judge.row(RowId::default(), row, turn, &mut Assessment::default());
            turns
                .get(index)
                .map(scored)
                .is_some_and(|scored| scored.wrong.is_empty())
        };
        let rows = self.without_repeats(is_right, &mut assessment);
        let written: Vec<_> = rows.iter().map(|(_, row)| row.popped).collect();
        for (index, (&(at, row), place)) in rows.iter().zip(align(&written, &right)).enumerate() {
            if place != Some(index) {
                judge.out_of_turn(at, row, turns.get(index), &mut assessment);
            }
            let scored = match place {
                Some(place) => judge.row(at, row, &turns[place], &mut assessment),
                None => ScoredRow {
                    at,
                    turn: None,
                    wrong: vec![Place::Popped],
                    work: if index < turns.len() {
                        WRONG_POP
                    } else {
                        Work::past_the_end(1)
                    },
                },
            };
            assessment.add_row(ScoredRow {
                turn: Some(index as u64 + 1),
                ..scored
            });
        }
        match turns.get(written.len()) {
            Some(next) if written.last() != right.last() || right.starts_with(&written) => {
                let (row, due) = (assessment.rows.len(), entries(next, Place::Popped));
                let finding = Finding::unfinished(next.number, Place::Popped, expected(&due));
                assessment.stop_short(finding, RowId { table: 0, row }, 1);
            }
            _ => {}
        }
        assessment.findings.sort_by_key(|finding| finding.turn);
        assessment
    }

    fn conclude(&self, exercise: &Exercise, rulebook: &Rulebook, assessment: &mut Assessment) {
        let right = exercise.result_under(rulebook);
        if assessment
            .slips
            .iter()
            .all(|slip| slip.part != RowPart::Cell(Place::Popped) && slip.part != RowPart::End)
        {
            assessment.outcomes = vec![right.clone()];
        }
        if assessment
            .findings
            .iter()
            .any(|finding| finding.reasons == [Reason::Differs])
        {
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
    columns: &'a [(Column, Place)],
}

impl RowJudge<'_> {
    fn asks(&self, column: Column) -> bool {
        self.exercise.marking.terms.asks(column)
    }

    /// The entries of a cell that earn a point each: the pop, and what the turn adds to a frontier.
    fn is_work(&self, column: Column, entry: &Entry) -> bool {
        let is_alone = !self.asks(Column::Popped) && !self.asks(Column::Frontier);
        self.asks(column)
            && (column == Column::Popped || (column == Column::Frontier && entry.new) || is_alone)
    }

    fn worth(&self, turn: &Turn) -> usize {
        let in_cell = |&(column, place): &(Column, Place)| {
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
        let finding = Finding::new(
            Some(at.row as u64 + 1),
            Place::Popped,
            expected,
            found,
            reason,
        );
        assessment.find(finding, at, RowPart::Cell(Place::Popped));
    }

    fn row(&self, at: RowId, row: &OwnRow, turn: &Turn, assessment: &mut Assessment) -> ScoredRow {
        let mut scored = ScoredRow {
            at,
            work: Work {
                called_for: self.worth(turn),
                ..Work::default()
            },
            ..ScoredRow::default()
        };
        for (&(column, place), cell) in self.columns.iter().zip(&row.cells) {
            let Some((content, text)) = cell else {
                if self.asks(column) {
                    scored.work.bad_cells += 1;
                    assessment.note(Note::LacksCells);
                }
                continue;
            };
            let (earned, expected) = self.cell(turn, column, place, content);
            *(if place == Place::Popped {
                &mut scored.work.choices
            } else {
                &mut scored.work.values
            }) += earned;
            if let Some(expected) = expected {
                scored.wrong.push(place);
                scored.work.bad_cells += 1;
                assessment.findings.push(Finding::new(
                    Some(at.row as u64 + 1),
                    place,
                    expected,
                    text,
                    Reason::Differs,
                ));
                assessment.slips.push(Slip {
                    at,
                    part: if place == Place::Popped {
                        RowPart::Entry(row.popped)
                    } else {
                        RowPart::Cell(place)
                    },
                });
            }
        }
        scored
    }

    /// The points that a cell earns, and what it should have held if it does not.
    fn cell(
        &self,
        turn: &Turn,
        column: Column,
        place: Place,
        content: &Content,
    ) -> (usize, Option<Expected>) {
        let (lexicon, right) = (&self.exercise.marking.lexicon, entries(turn, place));
        let earned = |is_right: &dyn Fn(usize) -> bool| {
            (0..right.len())
                .filter(|&index| self.is_work(column, &right[index]) && is_right(index))
                .count()
        };
        let number = if let Content::Number(number) = content {
            *number
        } else {
            Cost::INFINITE
        };
        match (
            place,
            content,
            turn.own.as_ref().map(|(stop_test, _)| *stop_test),
        ) {
            (Place::Limit, _, Some(StopTest::Limit(limit))) if lexicon.agrees(limit, number) => {
                (0, None)
            }
            (Place::Limit, _, Some(StopTest::Limit(limit))) => (0, Some(Expected::Number(limit))),
            (_, Content::Entries(cell), _) => {
                let differences = self.differences(&right, cell);
                let is_right = |index| {
                    !differences
                        .iter()
                        .any(|it| matches!(*it, Difference::Missing(at) | Difference::Value(at, _) if at == index))
                };
                (
                    earned(&is_right),
                    if differences.is_empty() {
                        None
                    } else {
                        Some(expected(&right))
                    },
                )
            }
            _ if lexicon.agrees(right.first().map_or(Cost::INFINITE, |best| best.g), number) => {
                (earned(&|_| true), None)
            }
            _ => (0, Some(expected(&right))),
        }
    }

    fn differences(&self, right: &[Entry], cell: &Cell) -> Vec<Difference> {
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
        let wanted: Vec<_> = right.iter().map(wanted).collect();
        let items = cell
            .items
            .iter()
            .take(4 * right.len() + 100)
            .cloned()
            .collect();
        compare(
            &wanted,
            &Cell {
                items,
                ..Cell::default()
            },
            Ordering::Free,
            &marking.lexicon,
            |_| false,
        )
        .differences
    }
}

/// What a cell of the right table lists.
fn entries(turn: &Turn, place: Place) -> Vec<Entry> {
    let Some((stop_test, other)) = &turn.own else {
        return Vec::new();
    };
    let entry = |state, g, priority| Entry {
        state,
        g,
        priority,
        new: false,
    };
    match (place, *stop_test) {
        (
            Place::Meeting,
            StopTest::Meeting {
                best: Some(best), ..
            },
        ) => vec![entry(best.state, best.g, best.g)],
        (Place::Meeting | Place::Limit, _) => Vec::new(),
        (Place::Popped, _) => turn
            .popped
            .iter()
            .map(|popped| entry(popped.visit.state, popped.visit.g, popped.priority))
            .collect(),
        (Place::Successors, _) => turn
            .frontier
            .iter()
            .filter(|entry| entry.new)
            .copied()
            .collect(),
        (Place::Frontier, _) => turn.frontier.iter().copied().collect(),
        _ => other.iter().copied().collect(),
    }
}

fn expected(entries: &[Entry]) -> Expected {
    Expected::Entries(
        entries
            .iter()
            .map(|entry| (entry.state, Some(entry.priority)))
            .collect(),
    )
}
