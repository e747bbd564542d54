//! What the arguments of `check` say was asked: an exam, or algorithms on a problem.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::results::Assignment;
use crate::app::errors;
use crate::app::exam::{self, Exam, PosedQuestion, QuestionKind, Variant, folder};
use crate::app::options::groups;
use crate::app::session::Session;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::class::roster::Roster;

pub struct AskedWork<'a> {
    pub assignment: Assignment<'a>,
    /// The questions of each variant.
    pub posed: Vec<Vec<Arc<PosedQuestion>>>,
}

impl<'a> AskedWork<'a> {
    pub fn named(session: &Session<'a>) -> Result<Self> {
        let (kinds, place, answers) = arguments(session)?;
        let is_folder = session.host.list(place).is_some();
        let (exam, mut variants) = match kinds {
            _ if is_folder => of_folder(session, place, kinds)?,
            Some(kinds) => {
                let variant = Variant {
                    map: Some(session.open(place)?),
                    ..Variant::default()
                };
                (Exam::plain(&kinds, &session.options), vec![variant])
            }
            None => (of_file(session, place)?, Vec::new()),
        };
        if exam.source.is_some() {
            session
                .options
                .refuse(&groups::of_a_question(), exam::errors::on_an_exam())?;
        }
        let roster = roster(session, is_folder.then_some(place), &variants)?;
        if variants.is_empty() {
            variants.push(Variant::default());
        }
        let problem = variants[0].map.as_ref().filter(|_| !is_folder);
        let mut paths = exam.paths();
        paths.extend(problem.iter().flat_map(|loaded| loaded.paths.clone()));
        let mut assignment = Assignment {
            title: exam
                .title
                .clone()
                .or_else(|| problem?.title(session.lang()).map(str::to_owned)),
            paths,
            scheme: exam.scheme(session.options.out_of),
            own_out_of: match exam.source {
                Some(_) => exam.scheme(None).out_of,
                None => exam::DEFAULT_OUT_OF,
            },
            has_exam_file: exam.source.is_some(),
            codes: variants
                .iter()
                .map(|variant| variant.code.clone())
                .collect(),
            roster,
            answers,
            class: None,
        };
        let posed = exam.pose(variants)?;
        for (question, posed) in assignment.scheme.questions.iter_mut().zip(&posed[0]) {
            question.given = posed.given();
        }
        Ok(Self { assignment, posed })
    }
}

/// The algorithms that are named, if any; the problem or the exam; and the answers.
type Arguments<'a> = (Option<Vec<QuestionKind>>, &'a Path, &'a [PathBuf]);

fn arguments<'a>(session: &Session<'a>) -> Result<Arguments<'a>> {
    let arguments = session.arguments();
    let (kinds, place, answers) =
        match (QuestionKind::list(session.host, &arguments[0])?, arguments) {
            (None, [exam, answers @ ..]) => (None, exam, answers),
            (kinds, [_, problem, answers @ ..]) => (kinds, problem, answers),
            _ => return Err(errors::missing_argument("ANSWERS", "check")),
        };
    if answers.is_empty() && session.options.marks.is_none() {
        return Err(errors::missing_argument("ANSWERS", "check"));
    }
    Ok((kinds, place, answers))
}

/// The one that `--roster` names, with the exam's codes; or else the one in the exam's folder.
fn roster(
    session: &Session,
    exam_folder: Option<&Path>,
    variants: &[Variant],
) -> Result<Option<Roster>> {
    let kept = exam_folder.map_or(Ok(None), |path| folder::roster(session, path, variants))?;
    let codes = variants.iter().flat_map(|variant| &variant.code);
    Ok(match (folder::given_roster(session)?, kept) {
        (Some(given), Some(kept)) => Some(given.with_codes_of(&kept)),
        (Some(given), None) => Some(given.with_codes_among(codes)),
        (None, kept) => kept,
    })
}

fn of_file(session: &Session, path: &Path) -> Result<Exam> {
    let exam = Exam::open(session, path)?;
    if let Some(question) = exam.own().next() {
        let Diagnostic { spans, source, .. } =
            exam.locate(question, exam::errors::needs_variants(""));
        return Err(Diagnostic {
            spans,
            source,
            ..exam::errors::needs_variants(path)
        });
    }
    Ok(exam)
}

/// With no exam file and no algorithm named, the searches are those that its problems record.
fn of_folder(
    session: &Session,
    path: &Path,
    kinds: Option<Vec<QuestionKind>>,
) -> Result<(Exam, Vec<Variant>)> {
    let recorded = folder::exam(session, path)?;
    let variants = folder::variants(session, path)?;
    let has_boards = variants.iter().any(|variant| variant.board.is_some());
    let exam = match (recorded, kinds) {
        (Some(exam), Some(kinds)) if (has_boards || !exam.is_plain()) && kinds != exam.kinds() => {
            return Err(exam::errors::has_own_questions(path));
        }
        (Some(exam), _) if has_boards || !exam.is_plain() => exam,
        (_, Some(kinds)) => Exam::plain(&kinds, &session.options),
        (Some(exam), None) => Exam::plain(&exam.kinds(), &session.options),
        (None, None) => {
            let map = variants.first().and_then(|variant| variant.map.as_ref());
            let asked = map.iter().flat_map(|map| &map.asked);
            let kinds = Vec::from_iter(asked.copied().map(QuestionKind::Search));
            Exam::plain(&kinds, &session.options)
        }
    };
    if exam.questions.is_empty() || (variants.is_empty() && exam.own().next().is_some()) {
        return Err(errors::no_problems(path));
    }
    Ok((exam, variants))
}
