//! The points that each row of a table of turns earns and loses.

use rustc_hash::FxHashSet;

use super::assessment::{Assessment, Ending};
use super::compare::Compared;
use super::row::{Attempt, Judge};
use super::rulebook::new_entries;
use super::timing::Timing;
use super::{AskedColumn, Note, Place, Terms, Work};
use crate::answer::row::{Row, WrittenCell};
use crate::answer::turns::Turns;
use crate::engine::position::Step;
use crate::engine::rules::Memory;
use crate::engine::{Strategy, Visit};
use crate::problem::State;

/// What the right row for `step` earns.
pub fn worth(terms: &Terms, strategy: Strategy, step: &Step) -> usize {
    let lists = match terms.asks(AskedColumn::Frontier) {
        true => new_entries(strategy, step).len(),
        false => usize::from(terms.asks(AskedColumn::Reached)),
    };
    usize::from(terms.asks(AskedColumn::Popped)) + lists
}

pub struct Credit<'a> {
    judge: Judge<'a>,
    table: &'a Turns,
    /// What the table as a whole lacks, of what was asked for.
    lacks: Vec<Note>,
    /// The columns where dots stand for nearly everything.
    all_dots: Vec<AskedColumn>,
    /// The states whose entry no move gave. Popping one is no work.
    invented: FxHashSet<State>,
    has_invented: bool,
    /// How many such entries were written.
    inventions: usize,
    has_empty_cells: bool,
    /// The new entries that dots hide, each with its row's index among those scored.
    hidden: Vec<(usize, Visit)>,
    listed: FxHashSet<Visit>,
    popped: FxHashSet<Visit>,
    in_frontier: Work,
    /// Only on paper: in a practice, it is the tool that puts a slip right.
    pub timing: Timing,
}

impl<'a> Credit<'a> {
    pub fn new(judge: Judge<'a>, table: &'a Turns) -> Self {
        let asked = judge.terms.columns.iter();
        let mut all_dots = vec![AskedColumn::Frontier, AskedColumn::Reached];
        all_dots.retain(|&column| is_mostly_dots(table, column));
        Self {
            judge,
            table,
            lacks: asked
                .filter_map(|&column| lack(judge, table, column))
                .collect(),
            all_dots,
            invented: FxHashSet::default(),
            has_invented: false,
            inventions: 0,
            has_empty_cells: false,
            hidden: Vec::new(),
            listed: FxHashSet::default(),
            popped: FxHashSet::default(),
            in_frontier: Work::default(),
            timing: Timing::default(),
        }
    }

    fn asks(&self, column: AskedColumn) -> bool {
        self.judge.terms.asks(column)
    }

    /// The work of a row, which is the `index`th to be scored.
    pub fn row(&mut self, index: usize, row: &Row, attempt: &Attempt) -> Work {
        let popped = attempt.step.popped.visit;
        self.popped.insert(popped);
        let is_real_pop =
            !self.invented.contains(&popped.state) && !attempt.wrong.contains(&Place::Popped);
        let mut work =
            self.pop(row, attempt) + self.frontier(index, row, attempt) + self.last(row, attempt);
        work.called_for = worth(self.judge.terms, self.judge.strategy, &attempt.step);
        if !is_real_pop {
            work.choices = 0;
            // It is no finding, since it follows from the row above, but it costs as a wrong pop does.
            if !attempt.wrong.contains(&Place::Popped) && self.asks(AskedColumn::Popped) {
                work.bad_cells += 1;
            }
            if !self.asks(AskedColumn::Frontier) {
                work.values = 0;
            }
        }
        self.track_inventions(attempt);
        work
    }

    /// The work of a turn that the rules let the student leave out.
    pub fn unwritten(&self, step: &Step) -> Work {
        let called_for = worth(self.judge.terms, self.judge.strategy, step);
        let choices = if self.invented.contains(&step.popped.visit.state) {
            0
        } else {
            called_for
        };
        Work {
            called_for,
            choices,
            ..Work::default()
        }
    }

    fn pop(&mut self, row: &Row, attempt: &Attempt) -> Work {
        let is_wrong = attempt.wrong.contains(&Place::Popped);
        if !self.asks(AskedColumn::Popped) {
            return Work::bad_cells(is_wrong);
        }
        let is_shown = row.popped_item().is_some();
        let lacks_column = self.lacks.contains(&Note::Lacks(AskedColumn::Popped));
        self.has_empty_cells |= !is_shown && !lacks_column;
        Work {
            choices: usize::from(is_shown),
            bad_cells: usize::from(is_wrong || !is_shown || lacks_column),
            ..Work::default()
        }
    }

    fn frontier(&mut self, index: usize, row: &Row, attempt: &Attempt) -> Work {
        if !self.asks(AskedColumn::Frontier) || self.table.frontier.is_none() {
            return Work::bad_cells(attempt.wrong.contains(&Place::Frontier));
        }
        let after = &attempt.step.after;
        let new = new_entries(self.judge.strategy, &attempt.step);
        let mut work = Work {
            called_for: new.len(),
            ..Work::default()
        };
        match (&attempt.frontier, &row.frontier) {
            (Some(compared), _) => work += self.entries(index, &new, compared, attempt),
            // Once the goal is found, the frontier no longer matters.
            (None, _) if after.found.is_some() => work.values = new.len(),
            (None, None) => self.hidden.extend(
                new.iter()
                    .map(|&entry| (index, after.frontier[entry].visit)),
            ),
            (None, Some(_)) if after.frontier.is_empty() => {}
            (None, Some(_)) => {
                self.has_empty_cells = true;
                work.faults = 1;
            }
        }
        self.in_frontier += work;
        work
    }

    fn entries(
        &mut self,
        index: usize,
        new: &[usize],
        compared: &Compared,
        attempt: &Attempt,
    ) -> Work {
        let needs_numbers = self.lacks.contains(&Note::LacksValues);
        let mut work = Work {
            faults: compared.differences.len(),
            ..Work::default()
        };
        for &entry in new {
            match compared.item_for(entry) {
                // A wrong number earns nothing, but the entry was not left out.
                Some(_) if compared.miscounts(entry) => work.faults -= 1,
                Some(item) if needs_numbers && item.numbers.is_empty() => {}
                Some(_) if self.judge.other_numbers == Some(AskedColumn::Frontier) => {}
                Some(_) => work.values += 1,
                None if compared.cell.is_partial => self
                    .hidden
                    .push((index, attempt.step.after.frontier[entry].visit)),
                None => {}
            }
        }
        self.list(compared);
        // But for what it invents, no cell costs more than an empty one.
        let invented = invented(compared, &attempt.step).count();
        self.inventions += invented;
        Work {
            faults: invented + (work.faults - invented).min(work.values + 1),
            ..work
        }
    }

    fn last(&mut self, row: &Row, attempt: &Attempt) -> Work {
        if let (Some(compared), Memory::Reached) = (&attempt.last, self.judge.reading.last) {
            self.list(compared);
        }
        let is_wrong = attempt.wrong.contains(&Place::Reached);
        if !self.asks(AskedColumn::Reached) {
            return Work::bad_cells(is_wrong);
        }
        // The goal's turn adds nothing that matters, except to a path.
        let is_needless =
            attempt.step.after.found.is_some() && self.judge.reading.last != Memory::Path;
        let is_empty = match &attempt.last {
            Some(compared) => {
                compared.cell.is_partial && self.all_dots.contains(&AskedColumn::Reached)
            }
            None => row.last.is_some() && !is_needless,
        };
        self.has_empty_cells |= is_empty;
        let lacks_column =
            self.table.last.is_none() || self.judge.other_numbers == Some(AskedColumn::Reached);
        let is_bad = is_wrong || is_empty || lacks_column;
        match self.asks(AskedColumn::Frontier) {
            true => Work::bad_cells(is_bad),
            // With no frontier asked for, this column is where the work shows.
            false => Work {
                values: usize::from(!is_bad),
                ..Work::default()
            },
        }
    }

    /// Notes the entries that a cell shows. That matters only where dots hide some.
    fn list(&mut self, compared: &Compared) {
        if !self.hidden.is_empty() {
            for entry in compared.shown().map(|index| compared.wanted[index]) {
                self.listed
                    .insert(Visit::new(entry.state, entry.g.unwrap_or_default()));
            }
        }
    }

    fn track_inventions(&mut self, attempt: &Attempt) {
        let step = &attempt.step;
        for index in new_entries(self.judge.strategy, step) {
            self.invented
                .remove(&step.after.frontier[index].visit.state);
        }
        if let Some(compared) = &attempt.frontier {
            self.invented.extend(invented(compared, step));
        }
        self.has_invented |= !self.invented.is_empty();
    }

    /// An entry that dots hide earns its point if a later cell shows it, or if it never matters.
    fn credit_hidden(&mut self, shows_work: bool, assessment: &mut Assessment) {
        for &(row, visit) in &self.hidden {
            let never_matters =
                assessment.ending == Ending::Finished && !self.popped.contains(&visit);
            if shows_work && (self.listed.contains(&visit) || never_matters) {
                assessment.rows[row].work.values += 1;
                assessment.work.values += 1;
                self.in_frontier.values += 1;
            } else {
                self.has_empty_cells = true;
            }
        }
    }

    /// Settles what only the whole table can tell.
    pub fn close(mut self, assessment: &mut Assessment) {
        let shows_work = !self.all_dots.contains(&AskedColumn::Frontier)
            && !self.lacks.contains(&Note::LacksValues)
            && self.judge.other_numbers != Some(AskedColumn::Frontier);
        self.credit_hidden(shows_work, assessment);
        let is_work = shows_work && self.asks(AskedColumn::Frontier);
        for row in self.timing.mistimed.iter().filter(|_| is_work) {
            for work in [&mut assessment.rows[row.index].work, &mut assessment.work] {
                work.values += row.left_out;
                work.bad_cells -= usize::from(row.is_charged_twice);
            }
            self.in_frontier.values += row.left_out;
        }
        // A frontier that invents nothing never earns less than one that is left out.
        if self.in_frontier.called_for > 0 {
            assessment.waived = self
                .in_frontier
                .faults
                .saturating_sub(self.in_frontier.values + self.inventions);
        }
        assessment.is_a_search &= self.table.frontier.is_some() && !self.has_invented;
        for note in self.lacks {
            assessment.note(note);
        }
        if self.has_empty_cells {
            assessment.note(Note::LacksCells);
        }
    }
}

/// The states that enter a frontier though no move leads to them.
fn invented(compared: &Compared, step: &Step) -> impl Iterator<Item = State> {
    let children = step.children.iter().map(|child| child.visit.state);
    let known: FxHashSet<_> = children
        .chain(compared.wanted.iter().map(|entry| entry.state))
        .chain([step.popped.visit.state])
        .collect();
    let extras = compared
        .extras()
        .map(|index| compared.cell.items[index].state);
    extras.filter(move |state| !known.contains(state))
}

fn cells(table: &Turns, column: AskedColumn) -> impl Iterator<Item = &WrittenCell> {
    table.rows.iter().filter_map(move |row| match column {
        AskedColumn::Popped => row.popped.as_ref(),
        AskedColumn::Frontier => row.frontier.as_ref(),
        AskedColumn::Reached => row.last.as_ref(),
        _ => None,
    })
}

fn is_mostly_dots(table: &Turns, column: AskedColumn) -> bool {
    let is_dots = |written: &&WrittenCell| written.cell.is_partial && written.cell.items.is_empty();
    2 * cells(table, column).filter(is_dots).count() > cells(table, column).count()
}

/// What a column that was asked for lacks from end to end.
fn lack(judge: Judge, table: &Turns, column: AskedColumn) -> Option<Note> {
    match column {
        _ if table.rows.is_empty() => None,
        _ if judge.other_numbers == Some(column) => Some(Note::OtherNumbers(column)),
        AskedColumn::Popped if !table.has_popped_column => Some(Note::Lacks(column)),
        AskedColumn::Frontier if table.frontier.is_none() => Some(Note::Lacks(column)),
        AskedColumn::Frontier if judge.method.algorithm.has_ties() && lacks_priorities(table) => {
            Some(Note::LacksValues)
        }
        AskedColumn::Reached if table.last.is_none() => Some(Note::Lacks(column)),
        _ => None,
    }
}

fn lacks_priorities(table: &Turns) -> bool {
    let items = || cells(table, AskedColumn::Frontier).flat_map(|written| &written.cell.items);
    2 * items().filter(|item| item.numbers.is_empty()).count() > items().count()
}
