//! From the sections of a file to an answer, and from that to its mark.

use std::hash::{Hash, Hasher};

use super::Exercise;

use super::misconception::{self, Assess};
use super::rounds::RoundTable;
use super::{Finding, Mark, Note, Place, Transcript, stepwise};
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::result::{ResultContext, Stated};
use crate::answer::turns::Turns;
use crate::answer::{Section, Unreadable};
use crate::engine::Priority;
use crate::problem::State;

/// Past so many notes, a mark no longer lists the misspelt names that it has read.
const MOST_NOTES: usize = 20;

/// An answer, with its cells read.
#[derive(Default)]
pub(super) struct ReadAnswer {
    pub tables: Vec<Turns>,
    pub rounds: Option<RoundTable>,
    pub stated: Stated,
}

impl Exercise {
    /// Marks the answer that `sections` hold: one table, or several for a deepening search.
    pub fn mark(&self, sections: &[&Section]) -> Mark {
        let mut mark = self.mark_tables(sections);
        // A search with its own loop cannot be resumed from another choice.
        let is_choice = |own: &Finding| {
            matches!(own.place, Place::Popped | Place::Path) && !own.found.is_empty()
        };
        let cannot_follow = self.terms.any_ties && self.method.algorithm.has_own_loop();
        if cannot_follow && mark.findings.first().is_some_and(is_choice) {
            mark.doubt(Doubt::new(Cause::OtherTie, None));
        }
        mark
    }

    fn mark_tables(&self, sections: &[&Section]) -> Mark {
        if let (true, [section, ..]) = (self.method.algorithm.has_own_loop(), sections)
            && !section.is_result()
        {
            return stepwise::mark(self, section).unwrap_or_else(Mark::unreadable);
        }
        let mut mark = self.mark_as_read(self.read(sections));
        // A line that may be a remark casts no doubt if the mark is the same without it.
        let is_on_result = |doubt: &Doubt| matches!(doubt.cause, Cause::PerhapsResult(_));
        if mark.doubts.iter().any(is_on_result) {
            let bare = self.mark_as_read(self.read(sections).map(|answer| ReadAnswer {
                stated: Stated::default(),
                ..answer
            }));
            if (bare.verdict, bare.score) == (mark.verdict, mark.score) {
                mark.doubts.retain(|doubt| !is_on_result(doubt));
            }
        }
        mark
    }

    fn mark_as_read(&self, answer: Result<ReadAnswer, Unreadable>) -> Mark {
        let answer = match answer {
            Ok(answer) if !answer.is_given() => return Mark::missing(),
            Ok(answer) => answer,
            Err(cause) => return Mark::unreadable(cause),
        };
        let mut diagnosis = misconception::diagnose(self, &answer);
        for (word, state) in answer.guesses() {
            if diagnosis.assessment.notes.len() < MOST_NOTES {
                let name = self.marking.problem.name(*state);
                diagnosis.assessment.note(Note::ReadAs(word.clone(), name));
            }
        }
        let mut mark = diagnosis.into_mark(answer.transcripts(), answer.fingerprint());
        let causes = answer.stated.doubts.iter().cloned();
        mark.doubts = causes.map(|cause| Doubt::new(cause, None)).collect();
        (mark.evidence.tables, mark.evidence.stated) = (answer.tables, answer.stated);
        mark
    }

    fn read(&self, sections: &[&Section]) -> Result<ReadAnswer, Unreadable> {
        let (lexicon, method) = (&self.marking.lexicon, self.method);
        let mut answer = ReadAnswer::default();
        for section in sections {
            if section.is_of_rounds() || (method.algorithm.deepens() && section.is_order()) {
                answer.rounds = Some(RoundTable::read(section, self)?);
            } else {
                answer
                    .tables
                    .push(Turns::read(section, lexicon, method.into()));
            }
        }
        if let Some(last) = sections.last() {
            let context = ResultContext {
                algorithm: Some(method.algorithm),
                turns: answer.tables.last(),
            };
            answer.stated = Stated::of(last, lexicon, context);
        }
        if let Some(rounds) = &mut answer.rounds {
            rounds.total = rounds.total.or(answer.stated.expanded);
            if rounds.stated.path.is_some() {
                answer.stated = rounds.stated.clone();
            }
        }
        if let Some(rounds) = answer.rounds.take_if(|_| !method.algorithm.deepens()) {
            answer.tables = vec![Turns::of_order(rounds.whole_order(), lexicon)];
        }
        Ok(answer)
    }
}

impl ReadAnswer {
    fn transcripts(&self) -> Vec<Transcript> {
        let turns = self.tables.iter().map(Transcript::of_turns);
        turns
            .chain(self.rounds.as_ref().map(RoundTable::transcript))
            .collect()
    }

    /// Each word that was taken for a misspelling, and its state.
    fn guesses(&self) -> impl Iterator<Item = &(String, State)> {
        let of_turns = self.tables.iter().flat_map(|table| &table.guesses);
        of_turns.chain(self.rounds.iter().flat_map(|rounds| &rounds.guesses))
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        for row in self.tables.iter().flat_map(|table| &table.rows) {
            row.popped_item().map(|item| item.state).hash(&mut hasher);
            for written in [&row.frontier, &row.last].into_iter().flatten() {
                let mut entries: Vec<_> = written
                    .cell
                    .items
                    .iter()
                    .filter(|item| !item.struck)
                    .map(|item| (item.state, item.numbers.main(Priority::F)))
                    .collect();
                entries.sort_unstable();
                entries.hash(&mut hasher);
            }
        }
        self.rounds
            .as_ref()
            .map(|rounds| rounds.whole_order().states())
            .hash(&mut hasher);
        (&self.stated.path, self.stated.cost, self.stated.expanded).hash(&mut hasher);
        hasher.finish()
    }
}
