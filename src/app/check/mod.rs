//! `search check`.

mod marks;
pub mod own_pages;
mod pages;
pub(super) mod results;
mod subject;

use std::sync::Arc;

pub(super) use self::subject::AskedWork;
use super::Report;
use super::exam::{self, PosedQuestion};
use super::session::Session;
use crate::base::diagnostic::Result;
use crate::class::Submission;
use crate::judge::paper::Asked;
use crate::judge::questions;
use crate::judge::scheme::Scheme;

pub fn run(session: &Session) -> Result<Report> {
    mark(session, AskedWork::named(session)?)
}

pub(super) fn mark(
    session: &Session,
    AskedWork { assignment, posed }: AskedWork,
) -> Result<Report> {
    session.settle_formulas()?;
    let (lang, scheme) = (session.lang(), &assignment.scheme);
    let roots = assignment.roots(session)?;
    let feedback: Vec<Vec<_>> = posed
        .iter()
        .map(|variant| variant.iter().map(|posed| posed.feedback(lang)).collect())
        .collect();
    let asked: Vec<_> = posed.iter().map(|variant| asked(variant, scheme)).collect();
    let progress = session.progress(exam::errors::marking(), None);
    let examine = move |own: &Submission| {
        progress();
        questions::mark(own.place, own.files, &asked[own.variant], scheme)
    };
    results::report(session, &assignment, &roots, &feedback, Box::new(examine))
}

fn asked<'a>(variant: &'a [Arc<PosedQuestion>], scheme: &Scheme) -> Vec<Asked<'a>> {
    let questions = variant.iter().zip(&scheme.questions);
    questions
        .map(|(posed, question)| Asked {
            task: &posed.task,
            prints: &**posed,
            setting: question.setting,
        })
        .collect()
}
