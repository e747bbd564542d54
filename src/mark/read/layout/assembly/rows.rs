//! Which rows of a layout are turns, and which turns go without saying.

use crate::mark::doubt::Cause;
use crate::mark::read::atom::atoms;
use crate::mark::read::layout::pops::{Source, inferred};
use crate::mark::read::layout::series::{Timing, set};
use crate::mark::read::layout::{Core, Layout};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::row::{Row, Written};
use rustc_hash::FxHashSet;

impl Layout {
    /// A word where a state should be may be a misspelt one, and must not pass for a remark.
    pub(super) fn doubt_strangers(&mut self, lexicon: &Lexicon) {
        let pops: Vec<_> = (0..self.rows.len())
            .filter(|&turn| self.rows[turn].popped_item().is_some())
            .collect();
        let middle = pops.first().map_or(0, |first| {
            first.saturating_sub(usize::from(
                self.rows[*first]
                    .popped_item()
                    .is_some_and(|item| !lexicon.is_start(item.state)),
            ))
        })..pops.last().map_or(0, |last| *last);
        let mut found = Vec::new();
        for (turn, row) in self.rows.iter().enumerate() {
            let lasts = self.lasts.iter().map(|last| &last.cells[turn]);
            for written in [&row.popped, &row.frontier]
                .into_iter()
                .chain(lasts)
                .flatten()
            {
                let strangers = written
                    .cell
                    .strangers
                    .iter()
                    .filter(|stranger| stranger.is_like_entry || middle.contains(&turn));
                found.extend(strangers.map(|stranger| (stranger, written)));
            }
        }
        // A word that opens most cells of a column is a label.
        let is_label = |word: &String| {
            let opens = |written: &&Written| {
                let start = &written.text[..written.text.floor_char_boundary(60)];
                written.cell.names > 0
                    && atoms(start)
                        .iter()
                        .take(3)
                        .any(|atom| atom.written == *word)
            };
            let rows = |pick: fn(&Row) -> &Option<Written>| {
                self.rows
                    .iter()
                    .filter_map(|row| pick(row).as_ref())
                    .filter(opens)
                    .count()
            };
            pops.len() > 2
                && rows(|row| &row.popped).max(rows(|row| &row.frontier)) + 1 >= pops.len()
        };
        found.sort_by_key(|(stranger, _)| !stranger.is_like_entry);
        if let Some((stranger, written)) = found
            .into_iter()
            .take(100)
            .find(|(stranger, _)| !is_label(&stranger.word))
        {
            let cause = stranger.in_cell(&written.text, lexicon);
            self.doubts.push(if stranger.is_like_entry {
                Cause::Unreadable(cause)
            } else {
                Cause::PerhapsUnread(cause)
            });
        }
    }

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
