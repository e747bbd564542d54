//! The other tables of a paper that may be the answer to a question.

use super::{FAR_OFF, Found, NEARLY_RIGHT};
use crate::answer::doubt::{Cause, Doubt};
use crate::judge::matching::{Candidate, Rank};
use crate::judge::{Mark, Mistake, Task};

/// Marking a table takes time, and no paper has more.
const MOST_RIVALS: usize = 8;

impl<'a> Found<'a> {
    pub(super) fn is_taken(&self, index: usize) -> bool {
        self.matches
            .iter()
            .any(|found| found.candidates.contains(&index))
    }

    /// The tables that no question took, that are as whole as `own`, and that no title gives to another search.
    pub(super) fn rivals(
        &self,
        task: &Task,
        own: &[&Candidate],
        mark: &Mark,
    ) -> impl Iterator<Item = &Candidate<'a>> + use<'_, 'a> {
        let least = match own.first() {
            Some(table) if !mark.lacks_work() => table.rank().max(Rank::Order),
            _ => Rank::Order,
        };
        let algorithm = task.algorithm();
        let is_rival = move |table: &&Candidate| {
            algorithm.is_some()
                && table.rank() >= least
                && table.topic().is_none_or(|named| Some(named) == algorithm)
        };
        let free = (0..self.searches.len()).filter(|&index| !self.is_taken(index));
        free.map(|index| &self.searches[index])
            .filter(is_rival)
            .take(MOST_RIVALS)
    }

    /// Signs that the tables went to the wrong questions.
    pub(super) fn mismatches(&self, task: &Task, own: &[&Candidate], mark: &Mark) -> Option<Doubt> {
        let is_own = |table: &Candidate| own.iter().any(|other| std::ptr::eq(*other, table));
        let taken = (0..self.searches.len()).filter(|&index| self.is_taken(index));
        let mut others = taken
            .map(|index| &self.searches[index])
            .filter(|table| !is_own(table))
            .take(MOST_RIVALS);
        // The name above a table may be a remark on the one before.
        let is_far_off = mark.score.is_some_and(|score| score < FAR_OFF)
            && !own.is_empty()
            && task.algorithm().is_some();
        let better = is_far_off
            .then(|| others.find(|other| task.mark(&[other.section]).score >= Some(NEARLY_RIGHT)));
        // Tables are taken in order only where there is one for each question, and none has a title.
        let is_uneven = self.matches.iter().any(|found| found.candidates.is_empty())
            || self.searches.iter().any(|table| table.label.is_some());
        let is_of_another = mark
            .explanations
            .iter()
            .any(|explanation| explanation.mistake == Mistake::OtherAlgorithm);
        let by_place = self.matches.iter().filter(|found| {
            found.is_by_place && self.matches.len() > 1 && (is_uneven || is_of_another)
        });
        let mut guessed = by_place
            .flat_map(|found| found.candidates.first())
            .map(|&index| &self.searches[index]);
        let table = better
            .flatten()
            .or(guessed.find(|table| own.is_empty() || is_own(table)))?;
        Some(self.doubt(Cause::WhichQuestion, table))
    }
}
