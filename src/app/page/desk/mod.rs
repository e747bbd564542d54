//! The teacher's desk: a class that is marked once,
//! and then looked at and settled answer by answer.

mod answer;
mod spreadsheet;
mod work;

use serde::Serialize;

pub use self::work::FileView;
use crate::app::binder::Binder;
use crate::app::binder::marked::{Decided, MarkedClass, Target};
use crate::app::{Host, Lang, Report, Request, Result};
use crate::base::diagnostic::{Diagnostic, diagnostics};
use crate::base::keyword::Keyword;
use crate::class::Student;
use crate::document::format::html;
use crate::judge::scheme::hundredths;
use crate::report::class::{ClassReport, PictureStyle};

diagnostics! {
    other_convention(found) {
        "{found}", "{found}"
        => "if you accept it, give those answers your own mark", "si vous l’acceptez, donnez à ces réponses votre propre note"
    }
    gone() {
        "this student or this question is no longer in the exam", "cet étudiant ou cette question n’est plus dans l’examen"
        => "choose another", "choisissez-en un autre"
    }
}

/// A file to keep in the binder, with its path.
pub type BinderFile = (String, Vec<u8>);

/// Its methods are given the binder's decisions as they now are.
pub struct Desk {
    marked: MarkedClass,
    lang: Lang,
}

#[derive(Serialize)]
pub struct ClassView {
    out_of: f64,
    questions: Vec<QuestionView>,
    students: Vec<StudentView>,
    /// The paths of the files that are nobody's.
    loose: Vec<String>,
}

#[derive(Serialize)]
struct QuestionView {
    id: String,
    subject: String,
    text: Vec<String>,
    points: f64,
}

#[derive(Serialize)]
struct StudentView {
    name: String,
    id: Option<String>,
    label: String,
    code: Option<String>,
    /// What the roll call has found.
    remarks: Vec<String>,
    has_files: bool,
    paper: MarkView,
    answers: Vec<MarkView>,
}

#[derive(Serialize)]
struct MarkView {
    /// None until it is sure.
    points: Option<f64>,
    is_waiting: bool,
    is_decided: bool,
}

/// Does what a request for `check` asks, on a binder.
pub fn check(host: &dyn Host, binder: &Binder, options: &[(String, String)]) -> Result<Report> {
    Ok(binder.check(host, &request(options)?)?.0)
}

fn request(options: &[(String, String)]) -> Result<Request> {
    let mut request = Request::new("check", ["", ""])?;
    request.arguments.clear();
    let mut options = options.iter();
    options.try_fold(request, |request, (option, value)| {
        request.with(option, value)
    })
}

impl Desk {
    pub fn open(host: &dyn Host, binder: &Binder, lang: Lang) -> Result<Self> {
        // The output is not used, so the cheapest is asked for: a gradebook.
        let request = request(&[])?.with("format", "csv")?;
        let request = request.with("lang", lang.word())?;
        let (_, marked) = binder.undecided().check(host, &request)?;
        let marked = marked.ok_or_else(gone)?;
        Ok(Self { marked, lang })
    }

    /// The class, and what the teacher should know of it.
    pub fn class(&self, binder: &Binder) -> Result<(ClassView, Vec<Diagnostic>)> {
        let decisions = binder.decisions()?;
        let Decided { students, note, .. } = self.marked.with(&decisions);
        let scheme = &self.marked.scheme;
        let subjects = self.report(&students, |report| report.subjects());
        let questions = scheme.questions.iter().zip(subjects);
        let view = ClassView {
            out_of: scheme.out_of,
            questions: Vec::from_iter(questions.map(|(question, subject)| QuestionView {
                id: question.id.clone(),
                subject: subject.to_string(),
                text: question.text.clone(),
                points: question.points,
            })),
            students: students.iter().map(|own| self.student(own)).collect(),
            loose: self.marked.pile.loose(&students),
        };
        let mut notes = Vec::from_iter(note);
        self.report(&students, |report| {
            let found = |majority| report.advice(&majority).0.to_string();
            notes.extend(report.majorities().map(found).map(other_convention));
        });
        Ok((view, notes))
    }

    /// How the class did, as a piece of HTML.
    pub fn statistics(&self, binder: &Binder) -> Result<String> {
        let students = self.marked.with(&binder.decisions()?).students;
        let document = self.report(&students, |report| report.statistics(PictureStyle::Figures));
        Ok(html::fragment(&document))
    }

    fn report<T>(&self, students: &[Student], read: impl FnOnce(&ClassReport) -> T) -> T {
        let feedback =
            Vec::from_iter(self.marked.posed.iter().map(|variant| {
                Vec::from_iter(variant.iter().map(|posed| posed.feedback(self.lang)))
            }));
        read(&ClassReport {
            lang: self.lang,
            title: self.marked.title.as_deref(),
            students,
            strays: &[],
            feedback: &feedback,
            scheme: &self.marked.scheme,
            has_exam_file: true,
        })
    }

    fn student(&self, student: &Student) -> StudentView {
        let (scheme, is_absent) = (&self.marked.scheme, student.is_absent());
        let answers = student.answers.iter().zip(&scheme.questions);
        let answers = Vec::from_iter(answers.map(|(answer, question)| {
            // A mark for the whole paper says nothing of each question.
            let is_shown =
                answer.decision.score.is_some() || (!is_absent && answer.paper_score.is_none());
            let score = answer.sure_score().filter(|_| is_shown);
            MarkView {
                points: score.map(|score| hundredths(score, question.points)),
                is_waiting: !answer.is_sure(),
                is_decided: answer.decision.score.is_some(),
            }
        }));
        let remark = |&flag| self.lang.flag(flag).to_string();
        StudentView {
            name: student.owner.name.clone(),
            id: student.owner.shown_id().map(str::to_owned),
            label: student.owner.label(),
            code: student.code.clone(),
            remarks: student.flags.iter().map(remark).collect(),
            has_files: !student.handed_in.is_empty(),
            paper: MarkView {
                points: student.mark(scheme),
                is_waiting: answers.iter().any(|answer| answer.is_waiting),
                is_decided: student.decision.score.is_some(),
            },
            answers,
        }
    }

    /// The student, and what the target is out of.
    fn at(&self, (student, question): Target) -> Result<(&Student, f64)> {
        let scheme = &self.marked.scheme;
        let points = match question {
            Some(question) => scheme.questions.get(question).ok_or_else(gone)?.points,
            None => scheme.out_of,
        };
        Ok((self.marked.students.get(student).ok_or_else(gone)?, points))
    }
}
