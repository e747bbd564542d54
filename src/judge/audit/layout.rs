//! Where no headings name the columns, only a slip among right cells proves that they were read well.

use super::Audit;
use crate::answer::Section;
use crate::judge::{Finding, Mark, Note, Place, Reason};

/// With a lower score, too few cells are right to bear the layout out.
const FAR_OFF: f64 = 0.5;

/// Whether the points that are lost may be lost to a guess at the layout.
pub(super) fn is_in_doubt(audit: &Audit) -> bool {
    let (mark, sections) = (audit.mark, audit.answer.own);
    let is_unnamed =
        |own: &Section| own.sheet().is_none() && (own.is_of_steps || !own.has_named_columns());
    let mut guessed = sections
        .iter()
        .filter(|own| own.layout.is_some() && is_unnamed(own));
    let may_be_misread = has_hole(mark)
        || starts_in_last_column(mark)
        || frontier_may_be_pops(mark)
        || path_may_be_list(mark);
    guessed.any(|own| may_be_misread || has_unread_vertex(audit, own))
        || (is_far_off(mark) && sections.iter().any(|own| is_unnamed(own)))
}

fn in_rows(mark: &Mark) -> impl Iterator<Item = &Finding> {
    mark.findings.iter().filter(|own| own.turn.is_some())
}

/// A wrong number beside the right state does not count: the state bears the layout out.
fn is_far_off(mark: &Mark) -> bool {
    let of_states = in_rows(mark).filter(|own| !matches!(own.reasons[..], [Reason::Miscopied(..)]));
    mark.score < Some(FAR_OFF) && of_states.count() > 1 && !mark.has_one_cause()
}

fn has_hole(mark: &Mark) -> bool {
    let is_lack = |note: &Note| matches!(note, Note::Lacks(_) | Note::LacksCells);
    in_rows(mark).any(|own| own.found.is_empty()) || mark.notes.iter().any(is_lack)
}

fn starts_in_last_column(mark: &Mark) -> bool {
    in_rows(mark)
        .next()
        .is_some_and(|own| own.place == Place::Reached)
}

fn frontier_may_be_pops(mark: &Mark) -> bool {
    let rows = mark.evidence.tables.iter().flat_map(|table| &table.rows);
    in_rows(mark).any(|own| own.place == Place::Frontier)
        && rows
            .flat_map(|row| &row.frontier)
            .all(|own| own.cell.items.len() < 2)
}

fn path_may_be_list(mark: &Mark) -> bool {
    in_rows(mark).any(|own| {
        own.place == Place::Popped && matches!(own.reasons[..], [Reason::WrongParent { .. }, ..])
    })
}

/// In a table with a column for each vertex, one of them was left over.
fn has_unread_vertex(audit: &Audit, section: &Section) -> bool {
    let world = &audit.lexicon.world;
    let is_a_name = |heading: &str| {
        world
            .state(heading)
            .is_ok_and(|state| world.name(state) == heading)
    };
    section
        .headings
        .iter()
        .any(|heading| is_a_name(heading.trim()))
}
