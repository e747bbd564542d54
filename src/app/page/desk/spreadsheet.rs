//! Marks that were typed in a spreadsheet. Each becomes a decision like any other.

use super::{BinderFile, Desk};
use crate::app::binder::Binder;
use crate::app::binder::marked::{Decided, Target};
use crate::app::binder::settlement::Settlement;
use crate::app::exam::errors::no_marks;
use crate::base::diagnostic::{Diagnostic, Result, diagnostics, listing};
use crate::class::decisions::{self, Scales};

diagnostics! {
    comments_alone(names) {
        "comments that have no mark beside them were not taken, for: {names}",
        "des commentaires sans note à côté n’ont pas été repris, pour : {names}"
        => "type them with the student’s mark, on the desk", "tapez-les avec la note de l’étudiant, à la correction"
    }
}

#[derive(Default)]
pub struct TypedMarks {
    pub records: Vec<BinderFile>,
    /// The paths of the decisions that they replace.
    pub replaced: Vec<String>,
    /// How many of those said something else.
    pub changes: usize,
    pub notes: Vec<Diagnostic>,
}

impl Desk {
    /// Reads a file as `check --marks` does. A mark that is already there is left as it is.
    pub fn typed_marks(&self, binder: &Binder, name: &str, bytes: &[u8]) -> Result<TypedMarks> {
        let (marked, mut students) = (&self.marked, self.marked.students.clone());
        let words = marked.posed[0].iter();
        let words = Vec::from_iter(words.map(|posed| posed.feedback(self.lang).word()));
        let (asked, own) = (marked.scheme.out_of, marked.own_out_of);
        let scales = Scales {
            asked,
            own,
            is_in_doubt: asked != own,
        };
        let notes = decisions::apply(bytes, &mut students, &[], &words, &marked.scheme, scales);
        let mut typed = TypedMarks {
            notes: notes.map_err(|refusal| refusal.in_file(name.as_ref()))?,
            ..TypedMarks::default()
        };
        let decisions = binder.decisions()?;
        let earlier = marked.with(&decisions);
        let (mut has_mark, mut alone) = (false, Vec::new());
        for (index, student) in students.iter().enumerate() {
            let taken = typed.records.len();
            let answers = student.answers.iter().enumerate();
            let answers = answers.map(|(question, answer)| (Some(question), &answer.decision));
            for (question, given) in answers.chain([(None, &student.decision)]) {
                if let Some(score) = given.score {
                    has_mark = true;
                    let comment = given.comment.as_deref();
                    self.take_mark(&mut typed, &earlier, (index, question), score, comment)?;
                } else if given.comment.is_some() {
                    alone.push(student.owner.label());
                }
            }
            // An earlier mark for the whole paper would hide these.
            if typed.records.len() > taken && student.decision.score.is_none() {
                for whole in earlier.on.get(&(index, None)).into_iter().flatten() {
                    typed.replaced.push(whole.path.to_owned());
                    typed.changes += usize::from(whole.counts);
                }
            }
        }
        if !has_mark {
            return Err(no_marks().about(name));
        }
        alone.dedup();
        typed.notes.extend(listing(alone, comments_alone));
        Ok(typed)
    }

    /// Records one mark, unless it is already there. With no `comment`, the earlier one stays.
    fn take_mark(
        &self,
        typed: &mut TypedMarks,
        earlier: &Decided,
        target: Target,
        score: f64,
        comment: Option<&str>,
    ) -> Result<()> {
        let standings = earlier.on.get(&target).map_or(&[][..], Vec::as_slice);
        let current = standings
            .iter()
            .find(|own| own.counts)
            .map(|own| own.decision);
        let comment = comment.unwrap_or(current.map_or("", |own| &own.comment));
        if current.is_some_and(|own| own.score == score && own.comment == comment) {
            return Ok(());
        }
        let way = Settlement::Number {
            typed: (score * self.at(target)?.1).to_string(),
        };
        let decision = self.marked.decision(target, score, way, comment);
        typed.records.push(decision.file());
        let paths = standings.iter().map(|own| own.path.to_owned());
        typed.replaced.extend(paths);
        typed.changes += usize::from(current.is_some());
        Ok(())
    }
}
