//! Which rows of a layout are turns, and which turns go without saying.

use rustc_hash::FxHashSet;

use super::column::{CellTiming, set};
use super::pops::{PopSource, inferred};
use super::{Layout, MainColumns};
use crate::answer::lexicon::Lexicon;
use crate::answer::row::Row;
use crate::problem::State;

impl Layout {
    /// Keeps turn 0, and the rows that pop a node or change the frontier.
    pub(super) fn keep_turns(&mut self, lexicon: &Lexicon) {
        let rows = &self.rows;
        // A first turn may have children in its frontier, and nothing in its popped cell.
        let is_turn =
            |&turn: &usize| rows[turn].popped_item().is_some() || waiting(&rows[turn]).len() > 1;
        let first = (1..rows.len()).find(is_turn).unwrap_or(rows.len());
        let opening = rows[..first]
            .iter()
            .rposition(|row| waiting(row).len() == 1);
        let (mut keeps, mut popped) = (vec![false; rows.len()], FxHashSet::default());
        keeps[opening.unwrap_or(first - 1)] = true;
        let last = rows.iter().rposition(|row| row.popped_item().is_some());
        for turn in first..rows.len() {
            let (before, after) = (waiting(&rows[turn - 1]), waiting(&rows[turn]));
            let changes = before
                .symmetric_difference(&after)
                .any(|state| !popped.contains(state));
            let pop = rows[turn].popped_item();
            let is_skipped =
                self.has_popped_column && Some(turn) < last && is_left_blank(&rows[turn]);
            // `End | G | |` only closes the table.
            let is_end = pop
                .is_some_and(|own| lexicon.is_goal(own.state) && popped.contains(&own.state))
                && rows[turn]
                    .frontier
                    .as_ref()
                    .is_some_and(|own| own.cell.is_blank);
            keeps[turn] =
                (pop.is_some() && !is_end) || (changes && !after.is_empty()) || is_skipped;
            popped.extend(pop.map(|item| item.state));
        }
        retain(&mut self.rows, &keeps);
        for last in &mut self.last_columns {
            retain(&mut last.cells, &keeps);
        }
    }

    /// The first and the last turn may go without saying.
    pub(super) fn add_implied_turns(&mut self, chosen: &MainColumns, lexicon: &Lexicon) {
        let (Some(start), Some(frontier)) = (lexicon.start(), &chosen.frontier) else {
            return;
        };
        let opening = waiting(&self.rows[0]);
        let opens_with_children =
            !opening.contains(&start) && opening.iter().any(|&state| lexicon.leads(start, state));
        if frontier.timing == CellTiming::Before
            && opens_with_children
            && self.pops().next() != Some(start)
        {
            self.rows[0].popped = Some(inferred(Some(start)));
            self.rows.iter_mut().for_each(|row| row.label = None);
            self.insert_turn(0, None);
        }
        // With no popped column, a table ends when the goal is next.
        let is_implicit = chosen.pops.source == PopSource::Inferred
            || (frontier.index.is_none() && chosen.pops.column().is_none());
        let end = self.rows.last().and_then(|row| row.frontier.as_ref());
        let goal = end.and_then(|end| self.direction.goal_to_leave(&end.cell, lexicon));
        if goal.is_some() && is_implicit && !self.pops().any(|state| lexicon.is_goal(state)) {
            self.insert_turn(self.rows.len(), goal);
        }
    }

    fn insert_turn(&mut self, turn: usize, pop: Option<State>) {
        let popped = pop.map(|_| inferred(pop));
        self.rows.insert(
            turn,
            Row {
                popped,
                ..Row::default()
            },
        );
        for last in &mut self.last_columns {
            last.cells.insert(turn, None);
        }
    }
}

/// A numbered row of a form, with no pop and no frontier.
fn is_left_blank(row: &Row) -> bool {
    row.label.is_some() && row.cells().all(|written| written.cell.is_blank)
}

fn waiting(row: &Row) -> FxHashSet<State> {
    row.frontier
        .as_ref()
        .map(|written| set(&written.cell))
        .unwrap_or_default()
}

fn retain<T>(list: &mut Vec<T>, keeps: &[bool]) {
    let mut keeps = keeps.iter();
    list.retain(|_| keeps.next() == Some(&true));
}
