//! The mistakes that are likelier the reader's than the student's.
//!
//! Where no headings name the columns, only a slip among right cells proves that they were read well.

use rustc_hash::FxHashSet;

use super::Audit;
use crate::answer::doubt::Cause;
use crate::answer::heading::{Column, Role};
use crate::answer::row::Row;
use crate::answer::{Fragment, Section, words};
use crate::judge::{AskedColumn, FAR_OFF, Finding, Mark, Note, Place, Reason};

/// With fewer wrong rows, a table is not taken to be misread.
const MANY_ROWS: usize = 3;

impl Audit<'_> {
    /// Why the points that are lost may be lost to a guess at the layout.
    pub(super) fn misread(&self) -> Option<Cause> {
        if self.is_mostly_wrong() {
            return Some(Cause::MostRowsWrong);
        }
        if self.has_misread_column()
            || self.only_repeats_goal()
            || self.has_corrected_row()
            || self.has_idle_cell()
            || charges_an_implied_turn(self.mark)
            || self.parents_may_be_costs()
        {
            return Some(Cause::LayoutUnclear);
        }
        let is_in_doubt = |section: &&Section| {
            self.may_hold_what_is_lacking(section)
                || (is_unnamed(section) && !self.is_borne_out(section))
        };
        self.answer
            .own
            .iter()
            .any(is_in_doubt)
            .then_some(Cause::LayoutUnclear)
    }

    /// Where only its heading says what a column holds, one that is wrong in most rows may hold something else.
    fn has_misread_column(&self) -> bool {
        let is_misread = |section: &Section, role: Role| {
            let place = match role {
                Role::Fact(fact) => Place::Fact(fact),
                Role::Count => Place::Count,
                Role::Bound => Place::Bound,
                _ => return false,
            };
            let is_there = |own: &&Finding| own.place == place;
            let wrong = self.mark.findings.iter().filter(is_there).count();
            wrong > 1 && 2 * wrong > section.rows.len()
        };
        let mut told = self.answer.own.iter().filter(|own| own.layout.is_none());
        told.any(|own| {
            own.columns
                .iter()
                .any(|column| is_misread(own, column.role))
        })
    }

    /// In RBFS or a bidirectional search, a dash may say that a list has not changed.
    fn has_idle_cell(&self) -> bool {
        let is_idle = |own: &Finding| own.place != Place::Popped && words(&own.found).is_empty();
        self.answer
            .algorithm()
            .is_some_and(|own| own.has_own_loop())
            && in_rows(self.mark).any(is_idle)
    }

    /// By its number, a row may correct the one above.
    fn has_corrected_row(&self) -> bool {
        let corrects = |[above, row]: &[Row; 2]| {
            let [old, new] = [above, row].map(|own| own.frontier.as_ref().map(|list| &list.text));
            let [one, other] = [above, row].map(|own| own.popped_item().map(|item| item.state));
            row.label.is_some() && row.label == above.label && one == other && old != new
        };
        let mut tables = self.mark.evidence.tables.iter();
        tables.any(|table| table.rows.array_windows().any(corrects))
    }

    /// A last row that names the goal again may only close the table.
    fn only_repeats_goal(&self) -> bool {
        let pops = self.mark.rows().filter_map(|(row, _)| row.popped_item());
        let from_goal = Vec::from_iter(pops.skip_while(|own| !self.lexicon.is_goal(own.state)));
        matches!(from_goal[..], [goal, again] if goal.state == again.state)
    }

    fn is_mostly_wrong(&self) -> bool {
        let mark = self.mark;
        let layouts = self.answer.own.iter().flat_map(|section| &section.layout);
        let rows: usize = layouts.map(|layout| layout.rows.len() - 1).sum();
        // A column of distances that starts right has shown what it holds.
        let is_a_distance = |finding: &Finding| {
            is_miscopied(finding)
                && finding.place == Place::Popped
                && mark.first_wrong_turn() > Some(2)
        };
        let wrong = in_rows(mark).filter(|finding| !is_a_distance(finding));
        let wrong = FxHashSet::from_iter(wrong.map(|finding| (finding.round, finding.turn))).len();
        // The rows past the end are not judged, so none of them shows that the table was read well.
        let judged = mark
            .evidence
            .overrun
            .map_or(rows, |_| mark.evidence.steps.len());
        let right = judged.min(rows).saturating_sub(wrong);
        wrong >= MANY_ROWS && 2 * right < rows && !mark.has_one_cause()
    }

    /// What seems to be lacking may be in a column that is unknown, or that is wrong as the last one.
    fn may_hold_what_is_lacking(&self, section: &Section) -> bool {
        let is_unknown = |column| section.judged_fact(column).is_none();
        let has_unknown_facts =
            section.sheet().is_some() && (0..section.columns.len()).any(is_unknown);
        let names_list = |heading: &Fragment| Column::read(heading).role.memory().is_some();
        let has_unread_list = self.mark.notes.contains(&Note::Lacks(AskedColumn::Reached))
            && section.headings.iter().any(names_list);
        let lacks_frontier = section.layout.is_some() && !section.has_frontier();
        self.mark.lacks_work()
            && (has_unknown_facts
                || has_unread_list
                || (lacks_frontier && self.is_wrong(Place::Reached)))
    }

    /// Columns that no heading names are borne out by a table that starts right, is whole, and is more right than wrong.
    fn is_borne_out(&self, section: &Section) -> bool {
        let mark = self.mark;
        let is_whole = || mark.evidence.overrun.is_none() && !has_hole(mark);
        let has_its_fields = || !section.is_of_steps || !self.may_have_wrong_field();
        !is_far_off(mark)
            && (section.layout.is_none() || (!starts_wrong(mark) && is_whole() && has_its_fields()))
    }

    /// Where states are numbers, a column of costs may pass for one of parents.
    fn parents_may_be_costs(&self) -> bool {
        let is_of_parent = |own: &Finding| {
            own.place == Place::Popped
                && matches!(own.reasons[..], [Reason::WrongParent { .. }, ..])
        };
        self.lexicon.has_numbers_for_names() && in_rows(self.mark).any(is_of_parent)
    }

    /// Lines have no columns to keep their fields apart. A remark may pass for a field of the last step,
    /// and where states are numbers, one number for another.
    fn may_have_wrong_field(&self) -> bool {
        let mark = self.mark;
        let is_of_pop = |own: &Finding| own.place == Place::Popped && is_miscopied(own);
        mark.lacks_work()
            || mark
                .rows()
                .last()
                .is_some_and(|(_, wrong)| wrong.contains(&Place::Frontier))
            || (self.lexicon.has_numbers_for_names() && in_rows(mark).any(is_of_pop))
    }
}

fn is_unnamed(section: &Section) -> bool {
    section.sheet().is_none() && (section.is_of_steps || !section.has_named_columns())
}

fn in_rows(mark: &Mark) -> impl Iterator<Item = &Finding> {
    mark.findings
        .iter()
        .filter(|finding| finding.turn.is_some())
}

fn is_miscopied(finding: &Finding) -> bool {
    matches!(finding.reasons[..], [Reason::Miscopied(..)])
}

/// A wrong number beside the right state does not count: the state bears the layout out.
fn is_far_off(mark: &Mark) -> bool {
    let of_states = in_rows(mark).filter(|finding| !is_miscopied(finding));
    mark.score < Some(FAR_OFF) && of_states.count() > 1 && !mark.has_one_cause()
}

/// A row, a column, or a cell of a wrong row seems to be missing. Its neighbour may have taken it.
fn has_hole(mark: &Mark) -> bool {
    let is_lack = |note: &Note| matches!(note, Note::Lacks(_) | Note::LacksCells);
    let mut wrong_rows = mark.rows().filter(|(_, wrong)| !wrong.is_empty());
    in_rows(mark).any(|finding| finding.found.is_empty())
        || mark.notes.iter().any(is_lack)
        || wrong_rows.any(|(row, _)| row.cells().any(|written| written.cell.is_blank))
}

/// Hardly anyone goes wrong first at the start, or in the last column. A misread table often seems to.
fn starts_wrong(mark: &Mark) -> bool {
    matches!(
        in_rows(mark).next().map(|first| (first.turn, first.place)),
        Some((Some(0), _) | (Some(1), Place::Popped) | (_, Place::Reached))
    )
}

/// The reader adds the goal's turn to a table that has no column of pops. The student did not write it.
fn charges_an_implied_turn(mark: &Mark) -> bool {
    let mut tables = mark.evidence.tables.iter();
    let is_implied = |row: &Row| row.first.is_none() && row.frontier.is_none();
    tables.any(|own| own.frontier.is_some())
        && mark
            .rows()
            .last()
            .is_some_and(|(row, wrong)| !wrong.is_empty() && is_implied(row))
}
