//! A point is surely lost only if no other reading of the answer earns it back.
//!
//! That reading must account for all that is written, or any slip could be read away.

use rustc_hash::FxHashSet;

use super::Audit;
use super::extent::{AuditedAnswer, Topic};
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::guess::Guess;

impl Audit<'_> {
    pub(super) fn better_reading(&self, topics: &[Topic]) -> Option<Doubt> {
        let exercise = self.answer.exercise.filter(|_| self.mark.loses_points())?;
        let sections = self.answer.own;
        // The tables of a search's rounds are written alike, so one guess holds for them all.
        let earns_more = |&guess: &Guess| {
            let others = Vec::from_iter(
                sections
                    .iter()
                    .map(|own| own.read_with(guess, self.lexicon)),
            );
            let own = &Vec::from_iter(&others);
            let (answer, mark) = (
                AuditedAnswer {
                    own,
                    ..*self.answer
                },
                exercise.mark(own),
            );
            mark.score > self.mark.score && Audit::of(&answer, &mark, topics).leftovers().is_empty()
        };
        let layouts = sections.iter().flat_map(|section| &section.layout);
        let mut guesses =
            FxHashSet::from_iter(layouts.flat_map(|own| own.guesses.passed_over.clone()));
        guesses.retain(|guess| guess.matters_to(exercise.method.order()));
        let at = || sections[0].at.clone();
        guesses
            .iter()
            .any(earns_more)
            .then(|| Doubt::new(Cause::LayoutUnclear, at()))
    }
}
