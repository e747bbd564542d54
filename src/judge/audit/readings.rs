//! A point is surely lost only if no other reading of the table earns it back.
//!
//! That reading must account for all that is written, or any slip could be read away.

use super::Audit;
use super::extent::{AuditedAnswer, Topic};
use crate::answer::Section;
use crate::answer::doubt::{Cause, Doubt};

impl Audit<'_> {
    pub(super) fn better_reading(&self, topics: &[Topic]) -> Option<Doubt> {
        let exercise = self.answer.exercise.filter(|_| self.mark.loses_points())?;
        let earns_more = |index: usize, other: &Section| {
            let mut own = self.answer.own.to_vec();
            own[index] = other;
            let answer = AuditedAnswer {
                own: &own,
                ..*self.answer
            };
            let mark = exercise.mark(&own);
            mark.score > self.mark.score && Audit::of(&answer, &mark, topics).leftovers().is_empty()
        };
        let mut sections = self.answer.own.iter().enumerate();
        let (_, section) = sections.find(|&(index, section)| {
            let mut others = section.other_readings(exercise.method.order(), self.lexicon);
            others.any(|other| earns_more(index, &other))
        })?;
        Some(Doubt::new(Cause::LayoutUnclear, section.at.clone()))
    }
}
