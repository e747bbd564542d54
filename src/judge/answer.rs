//! From the sections of a file to an answer, and from that to its mark.

use std::hash::{Hash, Hasher};

use super::Exercise;
use super::assessment::Assessment;
use super::misconception::{self, Diagnosis};
use super::rounds::RoundTable;
use super::{Finding, Mark, Note, Place, Transcript, stepwise};
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::result::{ResultContext, Stated};
use crate::answer::turns::Turns;
use crate::answer::{Section, Unreadable};
use crate::engine::Priority;

/// An answer, with its cells read.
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
        let is_choice = |own: &Finding| matches!(own.place, Place::Popped | Place::Path);
        let cannot_follow = self.terms.any_ties && self.method.algorithm.has_own_loop();
        if cannot_follow
            && mark
                .findings
                .first()
                .is_some_and(|own| is_choice(own) && !own.found.is_empty())
        {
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
            Ok(answer) if answer.is_blank() => return Mark::missing(),
            Ok(answer) => answer,
            Err(cause) => return Mark::unreadable(cause),
        };
        let Diagnosis {
            assessment,
            explanations,
            priced,
        } = misconception::diagnose(self, &answer);
        let mut notes = assessment.notes.clone();
        let guesses = answer
            .tables
            .iter()
            .flat_map(|table| &table.guesses)
            .chain(answer.rounds.iter().flat_map(|rounds| &rounds.guesses));
        for note in guesses
            .map(|(word, state)| Note::ReadAs(word.clone(), self.marking.problem.name(*state)))
        {
            if !notes.contains(&note) && notes.len() < 20 {
                notes.push(note);
            }
        }
        let causes = answer.stated.doubts.iter();
        let doubts = causes
            .map(|cause| Doubt::new(cause.clone(), None))
            .collect();
        let fingerprint = answer.fingerprint();
        let (tables, stated) = (answer.tables.clone(), answer.stated.clone());
        let mut mark = Assessment {
            notes,
            ..assessment
        }
        .into_mark(priced, answer.into_transcripts());
        (mark.evidence.tables, mark.evidence.stated) = (tables, stated);
        Mark {
            explanations,
            fingerprint,
            doubts,
            ..mark
        }
    }

    fn read(&self, sections: &[&Section]) -> Result<ReadAnswer, Unreadable> {
        let (lexicon, method) = (&self.marking.lexicon, self.method);
        let mut answer = ReadAnswer {
            tables: Vec::new(),
            rounds: None,
            stated: Stated::default(),
        };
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
        }
        if let Some(rounds) = answer
            .rounds
            .as_ref()
            .filter(|rounds| rounds.stated.path.is_some())
        {
            answer.stated = rounds.stated.clone();
        }
        if let Some(rounds) = answer.rounds.take_if(|_| !method.algorithm.deepens()) {
            answer.tables = vec![Turns::of_order(rounds.whole_order(), lexicon)];
        }
        Ok(answer)
    }
}

impl ReadAnswer {
    fn into_transcripts(self) -> Vec<Transcript> {
        self.tables
            .into_iter()
            .map(Transcript::of_turns)
            .chain(self.rounds.map(RoundTable::into_transcript))
            .collect()
    }

    /// A form that was handed back as it came.
    fn is_blank(&self) -> bool {
        !misconception::Assess::is_given(self)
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
