//! The other tables of a paper that may be the answer to a question.

use super::{Found, NEARLY_RIGHT};
use crate::answer::doubt::Cause;
use crate::judge::matching::{Candidate, Rank};
use crate::judge::{FAR_OFF, Mark, Mistake, Task};

/// Each rival has to be marked, so only the first ones of a paper are tried.
const MOST_RIVALS: usize = 8;

impl<'a> Found<'a> {
    pub(super) fn is_taken(&self, index: usize) -> bool {
        self.matches
            .iter()
            .any(|found| found.candidates.contains(&index))
    }

    /// The searches that no question took.
    pub(super) fn free_searches(&self) -> impl Iterator<Item = &Candidate<'a>> {
        let free = (0..self.searches.len()).filter(|&index| !self.is_taken(index));
        free.map(|index| &self.searches[index])
    }

    /// The free searches that are as complete as `own`, and that no title gives to another algorithm.
    pub(super) fn rivals(
        &self,
        task: &Task,
        own: &[&Candidate],
        mark: &Mark,
    ) -> Vec<&Candidate<'a>> {
        let least = match own.first() {
            _ if task.algorithm().is_none() => return Vec::new(),
            Some(table) if !mark.lacks_work() => table.rank().max(Rank::Order),
            _ => Rank::Order,
        };
        self.free_searches()
            .filter(|table| table.rank() >= least && table.may_be_about(task.algorithm()))
            .take(MOST_RIVALS)
            .collect()
    }

    /// Doubts each rival that is not a mere copy of the answer.
    pub(super) fn doubt_rivals(
        &self,
        task: &Task,
        own: &[&Candidate],
        rivals: &[&Candidate],
        mark: &mut Mark,
    ) {
        let cause = match own {
            [] => Cause::WhichQuestion,
            _ => Cause::SeveralAnswers,
        };
        for rival in rivals {
            let other = task.mark(&[rival.section]);
            if (other.score, other.fingerprint) != (mark.score, mark.fingerprint) {
                mark.doubt(self.doubt(cause.clone(), rival));
            }
        }
    }

    /// Another question's table that is nearly right for this one, whose own is far off.
    /// That happens when the name above a table is a remark on the table before.
    pub(super) fn better_answer(
        &self,
        task: &Task,
        own: &[&Candidate],
        mark: &Mark,
    ) -> Option<&Candidate<'a>> {
        let is_far_off = mark.score.is_some_and(|score| score < FAR_OFF);
        if !is_far_off || own.is_empty() || task.algorithm().is_none() {
            return None;
        }
        (0..self.searches.len())
            .filter(|&index| self.is_taken(index))
            .map(|index| &self.searches[index])
            .filter(|table| !table.is_among(own))
            .take(MOST_RIVALS)
            .find(|table| task.mark(&[table.section]).score >= Some(NEARLY_RIGHT))
    }

    /// A table that was matched by its order alone, in a paper whose order cannot be trusted:
    /// a question has no table, a table has a title, or this answer follows another algorithm.
    pub(super) fn guessed_answer(&self, own: &[&Candidate], mark: &Mark) -> Option<&Candidate<'a>> {
        let mut mistakes = mark.explanations.iter().map(|own| own.mistake);
        let is_order_unsure = self.matches.iter().any(|found| found.candidates.is_empty())
            || self.searches.iter().any(|table| table.label.is_some())
            || mistakes.any(|mistake| mistake == Mistake::OtherAlgorithm);
        if self.matches.len() < 2 || !is_order_unsure {
            return None;
        }
        let by_place = self.matches.iter().filter(|found| found.is_by_place);
        by_place
            .filter_map(|found| Some(&self.searches[*found.candidates.first()?]))
            .find(|table| own.is_empty() || table.is_among(own))
    }
}
