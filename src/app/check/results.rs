//! From a class's files to its report, gradebook, worksheet and feedback, whatever marks the files.

use std::path::PathBuf;

use super::pages;
use crate::app::exam::{self, folder};
use crate::app::options::Opt;
use crate::app::presentation::{Format, Presentation};
use crate::app::session::Session;
use crate::app::{Output, Report, Status, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::message::Message;
use crate::base::path;
use crate::class::decisions::Scales;
use crate::class::roster::Roster;
use crate::class::worksheet::Worksheet;
use crate::class::{Answer, Examiner, FileNode, Marker, Student, decisions, strays};
use crate::engine::trace::Audience;
use crate::judge::Verdict;
use crate::judge::scheme::Scheme;
use crate::report::class::ClassReport;
use crate::report::feedback::{Feedback, Subject};
use crate::report::json;

/// What a class was set, and where its work is.
pub struct Assignment<'a> {
    pub title: Option<String>,
    pub scheme: Scheme,
    pub has_exam_file: bool,
    /// The code of each variant. Work that all share is one variant with no code.
    pub codes: Vec<Option<String>>,
    pub roster: Option<Roster>,
    /// What the paper would be out of with no `--out-of`.
    pub own_out_of: f64,
    /// The files that it has been read from, which may lie among the answers.
    pub paths: Vec<PathBuf>,
    pub answers: &'a [PathBuf],
    /// A saved exam has its own papers, and tells itself whose they are.
    pub class: Option<&'a Class<'a>>,
}

/// Gives the students, and the paths of the files that are nobody's.
type Class<'a> = dyn Fn(&Marker) -> (Vec<Student>, Vec<String>) + 'a;

impl<'a> Assignment<'a> {
    /// The same work for all, set by no exam file.
    pub fn plain(answers: &'a [PathBuf]) -> Self {
        Self {
            title: None,
            scheme: Scheme::default(),
            has_exam_file: false,
            codes: vec![None],
            roster: None,
            own_out_of: exam::DEFAULT_OUT_OF,
            paths: Vec::new(),
            answers,
            class: None,
        }
    }

    /// What was handed in, less the teacher's own files.
    pub fn roots(&self, session: &Session) -> Result<Vec<FileNode>> {
        if self.class.is_some() {
            return Ok(Vec::new());
        }
        let options = &session.options;
        let own_files = [
            &options.marks,
            &options.feedback,
            &options.roster,
            &options.worksheet,
        ];
        let aside: Vec<_> = own_files
            .into_iter()
            .flatten()
            .chain(&self.paths)
            .cloned()
            .collect();
        session.host.answers(self.answers, &aside)
    }
}

/// `feedback` has an item for each question of each variant.
/// `examine` may hold a progress bar, so it is dropped before anything is said.
pub fn report(
    session: &Session,
    assignment: &Assignment,
    roots: &[FileNode],
    feedback: &[Vec<Feedback>],
    examine: Box<Examiner>,
) -> Result<Report> {
    let (options, scheme) = (&session.options, &assignment.scheme);
    let worksheet = worksheet(session, scheme)?;
    let marks = options.marks.as_deref().map(|path| {
        folder::table_bytes(session, path, errors::give_marks()).map(|bytes| (bytes, path))
    });
    let marks = marks.transpose()?;
    let presentation = session.presentation(&[Format::Gradescope])?;
    // With no file to write, the teacher is looking at the report first.
    let to_fill = worksheet.as_ref().filter(|_| session.has_output_file());
    if to_fill.is_some() && presentation.format != Format::Csv {
        options.refuse(&[Opt::Format], exam::errors::with_a_worksheet())?;
        return Err(exam::errors::worksheet_needs_output());
    }

    let words: Vec<_> = feedback[0].iter().map(|own| own.word()).collect();
    let (asked, own) = (scheme.out_of, assignment.own_out_of);
    let scales = Scales {
        asked,
        own,
        // A worksheet may call for --out-of after the marks were written.
        is_in_doubt: asked != own && (scheme.has_labels || worksheet.is_some()),
    };
    let is_on_paper = assignment.answers.is_empty();
    let signed = match (&marks, &assignment.roster) {
        (Some((bytes, path)), None) if is_on_paper => Some(
            decisions::roster(bytes, &words, scheme, scales)
                .map_err(|refusal| refusal.in_file(path))?
                .with_codes_among(assignment.codes.iter().flatten()),
        ),
        _ => None,
    };
    let marker = Marker {
        codes: assignment.codes.iter().map(Option::as_deref).collect(),
        examine: &*examine,
        scheme,
        roster: assignment.roster.as_ref().or(signed.as_ref()),
        worksheet: worksheet.as_ref(),
    };
    let mut strays = Vec::new();
    let mut students = match (presentation.format, assignment.answers.first()) {
        (Format::Gradescope, None) => return Err(errors::missing_argument("ANSWERS", "check")),
        (Format::Gradescope, _) => vec![marker.one_student(roots)],
        _ if let Some(class) = assignment.class => {
            let (students, loose) = class(&marker);
            strays = loose;
            students
        }
        (_, Some(first)) if roots.iter().all(FileNode::is_empty) => {
            return Err(errors::no_answers(first.as_path()));
        }
        _ => marker.class(roots),
    };
    drop(examine);
    strays.extend(strays::set_aside(
        &mut students,
        assignment.roster.is_some(),
    ));
    if let Some((bytes, path)) = marks {
        let others = worksheet
            .as_ref()
            .map(|worksheet| worksheet.others(&students))
            .unwrap_or_default();
        let notes = decisions::apply(&bytes, &mut students, &others, &words, scheme, scales)
            .map_err(|refusal| refusal.in_file(path))?;
        session.tell(notes.into_iter().map(|note| note.about(path)));
        if is_on_paper && students.iter().all(Student::is_absent) {
            return Err(exam::errors::no_marks().about(path));
        }
        // Those who sat on paper are no longer absent.
        if let Some(worksheet) = &worksheet {
            worksheet.enrol(&mut students);
        }
    }

    let class = ClassReport {
        lang: session.lang(),
        title: assignment.title.as_deref(),
        students: &students,
        strays: &strays,
        feedback,
        scheme,
        has_exam_file: assignment.has_exam_file,
    };
    let mut report = match to_fill {
        Some(worksheet) => {
            let (bytes, notes) = worksheet.fill(&students, |student| student.mark(scheme));
            Report {
                notes,
                ..Report::new(Output::bytes(bytes))
            }
        }
        None => {
            // A program that a command starts has no file.
            let is_one_file = strays.is_empty()
                && match assignment.answers {
                    [] => roots.len() == 1,
                    [only] => session.host.list(only).is_none(),
                    _ => false,
                };
            Report::new(output(session, &class, presentation, is_one_file))
        }
    };
    // A gradebook is one table, which has no room for this.
    if presentation.format.audience() == Audience::Sheet {
        let notes = class.majorities().map(|majority| {
            let (found, how, typed) = class.advice(&majority);
            let cause = Message::worded(|_| &found);
            let help = Message::worded(|_| format!("{how} {typed}"));
            Diagnostic::new(cause, help).note()
        });
        report.notes.splice(..0, notes);
    }
    match options.feedback.as_deref() {
        Some(path) if path::is_zip(path) => {
            let (archive, note) = pages::archive(&class, worksheet.as_ref())?;
            report.attachment = Some((path.to_owned(), archive));
            let first = to_fill.map(|_| exam::errors::worksheet_first().note());
            report.notes.extend(note.into_iter().chain(first));
        }
        Some(path) => report.folder = Some(pages::folder(&class, path, presentation.format)),
        None => {}
    }
    let present = || class.present();
    report.status = present()
        .flat_map(|student| &student.answers)
        .map(status)
        .max()
        .unwrap_or(Status::Done);
    if !strays.is_empty() {
        report.status = report.status.max(Status::BadInput);
        if session.has_output_file() || presentation.format.audience() == Audience::Sheet {
            let files = Message::list(strays.clone());
            report.notes.push(exam::errors::nobodys_files(files).note());
        }
    }
    let waiting = present()
        .filter(|student| student.mark(scheme).is_none())
        .count();
    if waiting > 0 && session.has_output_file() && presentation.format != Format::Gradescope {
        report
            .notes
            .push(errors::marks_to_confirm(waiting, present().count()).note());
    }
    Ok(report)
}

/// It is read before the marking, which its maximum may make useless.
fn worksheet(session: &Session, scheme: &Scheme) -> Result<Option<Worksheet>> {
    let Some(path) = &session.options.worksheet else {
        return Ok(None);
    };
    let bytes = folder::table_bytes(session, path, exam::errors::give_worksheet())?;

    Worksheet::read(&path.display().to_string(), &bytes, scheme.out_of).map(Some)
}

fn output(
    session: &Session,
    class: &ClassReport,
    presentation: Presentation,
    is_one_file: bool,
) -> Output {
    let present = Vec::from_iter(class.present());
    let is_of_programs = matches!(class.feedback[0][0].subject, Subject::Program(..));
    let document = || match (presentation.format.audience(), &present[..]) {
        (Audience::Sheet, _) => class.gradebook(),
        (_, [student]) if is_one_file => {
            let mut page = class.paper(student);
            if !is_of_programs && session.host.has_command_line() {
                class.add_how_to_decide(&mut page);
            }
            page
        }
        _ => class.overview(presentation.drawing(), session.host.has_command_line()),
    };
    presentation.either(document, || match presentation.format {
        Format::Gradescope => json::gradescope::results(class, &class.students[0]),
        _ if is_of_programs => json::programs::tests(class),
        _ => json::check::marks(class),
    })
}

fn status(answer: &Answer) -> Status {
    match answer.verdict() {
        _ if !answer.is_sure() => Status::BadInput,
        Verdict::Correct => Status::Done,
        _ => Status::Mistake,
    }
}
