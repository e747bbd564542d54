//! The mistakes that are likelier the reader's than the student's.

use crate::mark::doubt::Cause;
use crate::mark::judge::{Finding, Mark, Mistake, Place, Reason, Verdict};
use crate::mark::page::Unreadable;
use crate::mark::read::heading::Role;
use crate::mark::read::{Section, words};

/// Why `mark` may come from a wrong reading of these sections.
pub(super) fn suspect(mark: &Mark, sections: &[&Section]) -> Option<Cause> {
    let in_a_cell = |is_suspect: &dyn Fn(&Finding) -> bool| {
        let finding = mark.findings.iter().find(|finding| is_suspect(finding))?;
        Some(Cause::PerhapsUnread(Unreadable::Value(
            finding.found.clone(),
        )))
    };
    let is_of_rounds = sections.iter().any(|section| section.is_of_rounds());
    let is_wordy = |finding: &Finding| {
        finding.place == Place::Popped
            && (is_sentence(finding) || (is_of_rounds && has_remark(finding)))
    };
    // What seems to be lacking may stand under a heading that was not understood.
    let has_unknown_fact =
        |section: &&Section| section.sheet().is_some() && section.index(Role::Other).is_some();
    if let Some(cause) = in_a_cell(&is_unseen) {
        Some(cause)
    } else if are_most_rows_wrong(mark, sections) && !mark.has_one_cause() {
        Some(Cause::MostRowsWrong)
    } else if sections
        .iter()
        .any(|section| has_uneven_steps(section, mark))
    {
        Some(Cause::LinesUnread)
    } else if mark.verdict == Verdict::Incomplete && sections.iter().any(has_unknown_fact) {
        Some(Cause::LayoutUnclear)
    } else if let Some(cause) = in_a_cell(&is_wordy) {
        Some(cause)
    } else {
        starts_wrong_unnamed(mark, sections).then_some(Cause::LayoutUnclear)
    }
}

/// A symbol of an unknown font, or a formula whose result was not saved.
fn is_unseen(Finding { found, .. }: &Finding) -> bool {
    found.contains(char::REPLACEMENT_CHARACTER) || (found.starts_with('=') && found.len() > 2)
}

fn is_sentence(finding: &Finding) -> bool {
    let is_excess =
        |reason: &Reason| matches!(reason, Reason::Miscopied(..) | Reason::SeveralPopped);
    let long_words = words(&finding.found)
        .into_iter()
        .filter(|word| word.len() > 2);
    long_words.count() > 2 && finding.reasons.iter().any(is_excess)
}

/// `S, A, B: G not found`
fn has_remark(finding: &Finding) -> bool {
    let (_, remark) = finding.found.split_once(':').unwrap_or_default();
    remark
        .split(' ')
        .any(|word| word.len() > 2 && word.chars().all(char::is_lowercase))
}

fn are_most_rows_wrong(mark: &Mark, sections: &[&Section]) -> bool {
    let layouts = sections.iter().flat_map(|section| &section.layout);
    let rows: usize = layouts.map(|layout| layout.rows.len() - 1).sum();
    let turn = |finding: &Finding| Some((finding.round, finding.turn?));
    let mut wrong: Vec<_> = mark.findings.iter().filter_map(turn).collect();
    wrong.dedup();
    rows > 0 && wrong.len() >= 3 && 2 * wrong.len() > rows
}

/// Steps that do not all say the same things may have been put in the wrong cells.
fn has_uneven_steps(section: &Section, mark: &Mark) -> bool {
    let is_faulted = mark.findings.iter().any(|finding| finding.turn.is_some());
    let is_incomplete = mark.verdict == Verdict::Incomplete;
    let has_holes = section.layout.iter().any(|layout| layout.has_holes());
    let is_unfinished = mark
        .explanations
        .iter()
        .any(|cause| cause.mistake == Mistake::Unfinished);
    let skips_a_pop = |finding: &Finding| {
        finding.place == Place::Popped && finding.found.is_empty() && !is_unfinished
    };
    section.is_of_steps
        && ((is_incomplete && !section.has_frontier())
            || (has_holes && (is_faulted || is_incomplete))
            || mark.findings.iter().any(skips_a_pop))
}

/// Hardly anyone gets the start wrong, and a table that is misread often seems to.
fn starts_wrong_unnamed(mark: &Mark, sections: &[&Section]) -> bool {
    let is_at_start = |finding: &Finding| {
        finding.turn == Some(0) || (finding.turn == Some(1) && finding.place == Place::Popped)
    };
    mark.findings.iter().any(is_at_start)
        && sections
            .iter()
            .all(|section| section.layout.is_some() && !section.has_named_columns())
}
