//! Which rows of a layout are turns, and which turns go without saying.

use crate::mark::read::layout::pops::{Source, inferred};
use crate::mark::read::layout::series::{Timing, set};
use crate::mark::read::layout::{Core, Layout};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::row::Row;
use rustc_hash::FxHashSet;

impl Layout {
    /// Keeps turn 0, and the rows that are turns.
    pub(super) fn keep_turns(&mut self, lexicon: &Lexicon) {
        let states = |row: &Row| {
            row.frontier
                .as_ref()
                .map(|written| set(&written.cell))
                .unwrap_or_default()
        };
        let first = self
            .rows
            .iter()
            .position(|row| row.popped_item().is_some())
            .unwrap_or(self.rows.len());
        let is_opening = |row: &Row| states(row).len() == 1;
        // A first turn may have a frontier, and nothing in its popped cell.
        let has_children = |row: &Row| {
            !states(row).is_empty()
                && (!is_opening(row)
                    || row.label > Some(0)
                        && lexicon
                            .start()
                            .is_some_and(|start| !states(row).contains(&start)))
        };
        let first = self.rows[..first]
            .iter()
            .skip(1)
            .position(has_children)
            .map_or(first, |row| row + 1);
        let opening = self.rows[..first]
            .iter()
            .rposition(is_opening)
            .unwrap_or(first.saturating_sub(1));
        let last = self
            .rows
            .iter()
            .rposition(|row| row.popped_item().is_some())
            .unwrap_or(0);
        let mut keeps = vec![false; self.rows.len()];
        let mut popped = FxHashSet::default();
        for (turn, row) in self.rows.iter().enumerate().skip(first) {
            let (before, after) = (states(&self.rows[turn - 1]), states(row));
            let changes = before
                .symmetric_difference(&after)
                .any(|state| !popped.contains(state));
            let is_void = row
                .frontier
                .as_ref()
                .is_none_or(|written| written.cell.is_blank);
            let is_form = row
                .popped
                .as_ref()
                .is_some_and(|written| written.cell.is_blank)
                && self.has_popped_column;
            keeps[turn] = row.popped_item().is_some()
                || (changes && !after.is_empty())
                || (turn < last && is_void && is_form && row.label.is_some());
            popped.extend(row.popped_item().map(|item| item.state));
        }
        keeps[opening] = true;
        retain(&mut self.rows, &keeps);
        self.lasts
            .iter_mut()
            .for_each(|last| retain(&mut last.cells, &keeps));
    }

    /// The first and the last turn may go without saying.
    pub(super) fn add_implied_turns(&mut self, core: &Core, lexicon: &Lexicon) {
        let Some(start) = lexicon.start() else { return };
        let waiting = |row: &Row| {
            row.frontier
                .as_ref()
                .map(|written| written.cell.states())
                .unwrap_or_default()
        };
        let opening = waiting(&self.rows[0]);
        let pops_start = self
            .rows
            .get(1)
            .and_then(Row::popped_item)
            .is_some_and(|item| item.state == start);
        let is_before = core
            .frontier
            .as_ref()
            .is_some_and(|frontier| frontier.timing == Timing::Before);
        if is_before
            && !pops_start
            && !opening.is_empty()
            && opening.iter().all(|&state| state != start)
            && lexicon.leads(start, opening[0])
        {
            self.rows[0].popped = Some(inferred(Some(start)));
            self.rows.iter_mut().for_each(|row| row.label = None);
            self.rows.insert(0, Row::default());
            self.lasts
                .iter_mut()
                .for_each(|last| last.cells.insert(0, None));
        }
        // With no popped column, a table ends when the goal is next.
        let has_ended = self
            .rows
            .iter()
            .filter_map(Row::popped_item)
            .any(|item| lexicon.is_goal(item.state));
        let is_implicit = core.pops.source == Source::Inferred
            || core.frontier.as_ref().is_some_and(|frontier| {
                frontier.index.is_none() && matches!(core.pops.source, Source::Ends(_))
            });
        let next = self
            .rows
            .last()
            .and_then(|row| row.frontier.as_ref())
            .map(|written| self.direction.next(&written.cell));
        if let Some(goal) = next
            .into_iter()
            .flatten()
            .flatten()
            .find(|&state| lexicon.is_goal(state) && is_implicit && !has_ended)
        {
            self.rows.push(Row {
                popped: Some(inferred(Some(goal))),
                ..Row::default()
            });
            self.lasts.iter_mut().for_each(|last| last.cells.push(None));
        }
    }
}

pub(super) fn retain<T>(list: &mut Vec<T>, keeps: &[bool]) {
    let mut keeps = keeps.iter();
    list.retain(|_| keeps.next() == Some(&true));
}
