//! What else in a paper could change a mark: a second answer, or work that was not read.

use super::{FAR_OFF, Found, NEARLY_RIGHT};
use crate::mark::doubt::{Cause, Doubt};
use crate::mark::judge::{Explanation, Mark, Mistake, Task, Verdict};
use crate::mark::matching::{Candidate, Rank};
use crate::mark::page::Unreadable;
use crate::mark::read::Script;
use crate::mark::read::script::{Kind, Leftover};

/// Of the other tables that could be the answer, so many are marked.
const MOST_RIVALS: usize = 8;
/// Fewer lines that name states are remarks, and no column.
const FEWEST_CELLS: usize = 4;

impl Found<'_> {
    /// The tables that no question took, and that would give this one another mark.
    pub(super) fn rivals(&self, task: &Task, own: &[&Candidate], mark: &Mark) -> Vec<Doubt> {
        let Some(algorithm) = task.algorithm() else {
            return self.rival_sheets(task, own, mark);
        };
        let is_own = |index: &usize| {
            own.iter()
                .any(|table| std::ptr::eq(*table, &self.searches[*index]))
        };
        let is_taken = |index: &usize| {
            self.matches
                .iter()
                .any(|found| found.candidates.contains(index))
        };
        let is_cut = |explanation: &Explanation| {
            matches!(
                explanation.mistake,
                Mistake::Unfinished | Mistake::WrongStart
            )
        };
        let is_partial = mark.verdict == Verdict::Incomplete
            || (algorithm.deepens()
                && mark.verdict == Verdict::Wrong
                && own.iter().all(|table| table.section.is_order()))
            || (own.is_empty() && self.matches.iter().all(|found| found.candidates.is_empty()))
            || mark.explanations.iter().any(is_cut);
        let least = if is_partial {
            Rank::PerhapsOrder
        } else {
            own.first()
                .map_or(Rank::Table, |table| table.rank())
                .max(Rank::Order)
        };
        let mut doubts = Vec::new();
        let free = (0..self.searches.len())
            .filter(|index| !is_taken(index))
            .map(|index| &self.searches[index]);
        for rival in free
            .filter(|rival| {
                rival.rank() >= least && rival.label.is_none_or(|label| label == algorithm)
            })
            .take(MOST_RIVALS)
        {
            let other = task.mark(&[rival.section]);
            let is_for_it = rival.named() == Some(algorithm)
                || (rival.named().is_none() && self.matches.len() == 1);
            // An answer that lacks a part may be a piece of a table that was read in several.
            let may_go_on = is_partial
                && (rival.section.layout.is_some() || algorithm.deepens() || own.is_empty());
            let is_peer = rival.rank()
                >= own
                    .first()
                    .map_or(Rank::Table, |table| table.rank())
                    .max(Rank::Order);
            if may_go_on
                || (is_peer
                    && (other.score > mark.score || (is_for_it && other.score != mark.score)))
            {
                doubts.push(self.doubt(
                    if own.is_empty() {
                        Cause::WhichQuestion
                    } else {
                        Cause::SeveralAnswers
                    },
                    rival,
                ));
            }
        }
        // The name above a table may be a remark on the one before.
        if mark.score.is_some_and(|score| score < FAR_OFF) && !own.is_empty() {
            let others = (0..self.searches.len()).filter(|index| is_taken(index) && !is_own(index));
            let mut others = others.map(|index| &self.searches[index]).take(MOST_RIVALS);
            let fits = |other: &&Candidate| task.mark(&[other.section]).score >= Some(NEARLY_RIGHT);
            doubts.extend(
                others
                    .find(fits)
                    .map(|other| self.doubt(Cause::WhichQuestion, other)),
            );
        }
        // Tables are taken in order only where there is one for each question, and none has a title.
        let by_place = self
            .matches
            .iter()
            .filter(|found| found.is_by_place)
            .flat_map(|found| found.candidates.first());
        let is_uneven = self.matches.iter().any(|found| found.candidates.is_empty())
            || self.searches.iter().any(|table| table.label.is_some());
        let is_of_another = mark
            .explanations
            .iter()
            .any(|explanation| explanation.mistake == Mistake::OtherAlgorithm);
        let mut guessed = by_place.filter(|index| own.is_empty() || is_own(index));
        if let Some(&index) = guessed.next()
            && self.matches.len() > 1
            && (is_uneven || is_of_another)
        {
            doubts.push(self.doubt(Cause::WhichQuestion, &self.searches[index]));
        }
        doubts
    }

    fn rival_sheets(&self, task: &Task, own: &[&Candidate], mark: &Mark) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for (index, table) in self.sheets.iter().enumerate().take(MOST_RIVALS) {
            let is_same_kind = |other: &&Candidate| other.section.sheet() == table.section.sheet();
            let is_second = own.iter().any(is_same_kind)
                && self.sheets[..index]
                    .iter()
                    .any(|other| is_same_kind(&other));
            let others = own
                .iter()
                .filter(|own| !is_same_kind(own))
                .map(|own| own.section);
            if is_second
                && task
                    .mark(&others.chain([table.section]).collect::<Vec<_>>())
                    .score
                    != mark.score
            {
                doubts.push(self.doubt(Cause::SeveralAnswers, table));
            }
        }
        // A table whose headings are not those of the task may still be the answer to it.
        let mut free = (0..self.searches.len()).filter(|index| {
            self.matches
                .iter()
                .all(|found| !found.candidates.contains(index))
        });
        if let Some(index) = free.find(|&index| {
            !self.searches[index].section.is_order() && mark.verdict != Verdict::Wrong
        }) {
            doubts.push(self.doubt(Cause::TableUnread, &self.searches[index]));
        }
        doubts
    }

    /// Lists that stand one under another outside any table, as a column does that prints on a page of its own.
    pub(super) fn stray_column(&self) -> Option<Doubt> {
        let in_script = |(file, script): (usize, &Result<Script, Unreadable>)| {
            let is_list = |leftover: &Leftover| leftover.kind == Kind::Line && leftover.after > 0;
            let mut runs = script.as_ref().ok()?.leftovers.windows(FEWEST_CELLS);
            let run = runs.find(|run| {
                run.iter()
                    .all(|own| is_list(own) && own.after == run[0].after)
            })?;
            Some(Doubt {
                cause: Cause::LinesUnread,
                file: self.files[file].path.clone(),
                at: Some(run[0].at.clone()),
            })
        };
        self.scripts.iter().enumerate().find_map(in_script)
    }

    /// The pictures, tables and files that may hold the answer, its end, or a better one.
    pub(super) fn unread_work(&self, own: &[&Candidate], mark: &Mark) -> Vec<Doubt> {
        let is_short = mark.verdict != Verdict::Wrong
            || mark
                .explanations
                .iter()
                .any(|explanation| explanation.mistake == Mistake::Unfinished);
        let mut doubts = Vec::new();
        for (file, cause) in self
            .unread()
            .filter(|(_, cause)| is_short || *cause != Unreadable::NoTable)
        {
            doubts.push(Doubt {
                cause: Cause::PerhapsUnread(cause),
                file: self.files[file].path.clone(),
                at: None,
            });
        }
        for (file, script) in self
            .scripts
            .iter()
            .enumerate()
            .filter_map(|(file, script)| Some((file, script.as_ref().ok()?)))
        {
            // How many of this file's sections come before the end of the answer.
            let end = own
                .last()
                .filter(|table| table.file == file)
                .and_then(|table| {
                    script
                        .sections
                        .iter()
                        .position(|section| std::ptr::eq(section, table.section))
                });
            let follows = |leftover: &Leftover| end.is_some_and(|end| leftover.after == end + 1);
            let is_above_all =
                |leftover: &Leftover| leftover.after == 0 && !script.sections.is_empty();
            let is_blank = !own.is_empty() && mark.verdict == Verdict::Missing;
            let is_bare_order = mark.verdict == Verdict::Incomplete
                && own.iter().all(|table| table.section.is_order());

            let matters = |leftover: &&Leftover| match leftover.kind {
                // A form has the map above it, and the statement.
                _ if is_blank => leftover.kind != Kind::Line && !is_above_all(leftover),
                Kind::Table => true,
                Kind::Picture => {
                    own.is_empty()
                        || follows(leftover)
                        || end.is_none()
                        || (is_short && !is_above_all(leftover))
                }
                Kind::Drawing => own.is_empty() || (is_short && follows(leftover)),
                Kind::Line if own.is_empty() => leftover.announces && !is_above_all(leftover),
                Kind::Line if is_bare_order => own
                    .iter()
                    .all(|table| table.section.at.as_ref() != Some(&leftover.at)),
                Kind::Line => mark.verdict == Verdict::Wrong && is_short && follows(leftover),
            };
            let is_listed = self.unread().any(|(unread, _)| unread == file);
            let doubt = |leftover: &Leftover| Doubt {
                cause: leftover.kind.into(),
                file: self.files[file].path.clone(),
                at: Some(leftover.at.clone()),
            };
            let placed: Vec<_> = script
                .leftovers
                .iter()
                .filter(matters)
                .take(3)
                .map(doubt)
                .collect();
            if is_listed && !placed.is_empty() {
                doubts.retain(|doubt| doubt.file != self.files[file].path);
            }
            doubts.extend(placed);
        }
        doubts
    }
}

impl From<Kind> for Cause {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Picture | Kind::Drawing => Self::Picture,
            Kind::Table => Self::TableUnread,
            Kind::Line => Self::LinesUnread,
        }
    }
}
