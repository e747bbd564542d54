//! From a class's files to its report, gradebook, worksheet and feedback, whatever marks the files.

use std::path::PathBuf;

use super::marks::MarksFile;
use super::pages;
use crate::app::exam::{self, folder};
use crate::app::options::Opt;
use crate::app::presentation::{Format, Presentation};
use crate::app::session::Session;
use crate::app::{Output, Report, Status, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::message::Message;
use crate::base::path;

use crate::class::roster::Roster;
use crate::class::worksheet::Worksheet;
use crate::class::{Answer, Examiner, FileNode, Marker, Student, strays};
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
    /// For a saved exam, which holds its papers and knows whose they are.
    pub class: Option<&'a MarkClass<'a>>,
}

/// Gives the students, and the paths of the files that are nobody's.
type MarkClass<'a> = dyn Fn(&Marker) -> (Vec<Student>, Vec<String>) + 'a;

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

    /// The students with the tool's marks, and the paths of the files that are nobody's.
    fn mark(
        &self,
        marker: &Marker,
        roots: &[FileNode],
        format: Format,
    ) -> Result<(Vec<Student>, Vec<String>)> {
        let (mut students, mut strays) = match (format, self.answers.first()) {
            (Format::Gradescope, None) => return Err(errors::missing_argument("ANSWERS", "check")),
            (Format::Gradescope, _) => (vec![marker.one_student(roots)], Vec::new()),
            _ if let Some(class) = self.class => class(marker),
            (_, Some(first)) if roots.iter().all(FileNode::is_empty) => {
                return Err(errors::no_answers(first.as_path()));
            }
            _ => (marker.class(roots), Vec::new()),
        };
        strays.extend(strays::set_aside(&mut students, self.roster.is_some()));
        Ok((students, strays))
    }

    fn is_one_file(&self, session: &Session, roots: &[FileNode]) -> bool {
        match self.answers {
            // A program that a command starts has no file.
            [] => roots.len() == 1,
            [only] => session.host.list(only).is_none(),
            _ => false,
        }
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
    let marks = MarksFile::open(session, assignment, &feedback[0])?;
    let presentation = session.presentation(&[Format::Gradescope])?;
    // With no file to write, the teacher is looking at the report first.
    let to_fill = worksheet.as_ref().filter(|_| session.has_output_file());
    if to_fill.is_some() && presentation.format != Format::Csv {
        options.refuse(&[Opt::Format], exam::errors::with_a_worksheet())?;
        return Err(exam::errors::worksheet_needs_output());
    }

    let named = marks.as_ref().map_or(Ok(None), MarksFile::roster)?;
    let marker = Marker {
        codes: assignment.codes.iter().map(Option::as_deref).collect(),
        examine: &*examine,
        scheme,
        roster: assignment.roster.as_ref().or(named.as_ref()),
        worksheet: worksheet.as_ref(),
    };
    let (mut students, strays) = assignment.mark(&marker, roots, presentation.format)?;
    drop(examine);
    if let Some(marks) = &marks {
        marks.apply(session, &mut students, worksheet.as_ref())?;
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
        Some(worksheet) => filled(worksheet, &class),
        None => {
            let is_one_file = strays.is_empty() && assignment.is_one_file(session, roots);
            Report::new(output(session, &class, presentation, is_one_file))
        }
    };
    add_feedback(
        &mut report,
        session,
        &class,
        worksheet.as_ref(),
        presentation.format,
    )?;
    add_notes(&mut report, session, &class, presentation.format);
    report.status = status(&class);
    Ok(report)
}

fn filled(worksheet: &Worksheet, class: &ClassReport) -> Report {
    let (bytes, notes) = worksheet.fill(class.students, |student| student.mark(class.scheme));
    Report {
        notes,
        ..Report::new(Output::bytes(bytes))
    }
}

/// Adds the students' pages, as the archive or the folder that `--feedback` names.
fn add_feedback(
    report: &mut Report,
    session: &Session,
    class: &ClassReport,
    worksheet: Option<&Worksheet>,
    format: Format,
) -> Result<()> {
    match session.options.feedback.as_deref() {
        Some(path) if path::is_zip(path) => {
            let (archive, note) = pages::archive(class, worksheet)?;
            report.attachment = Some((path.to_owned(), archive));
            report.notes.extend(note);
            if worksheet.is_some() && session.has_output_file() {
                report.notes.push(exam::errors::worksheet_first().note());
            }
        }
        Some(path) => report.folder = Some(pages::folder(class, path, format)),
        None => {}
    }
    Ok(())
}

/// Adds what the teacher would otherwise miss: a gradebook is one table, and a file may go unread.
fn add_notes(report: &mut Report, session: &Session, class: &ClassReport, format: Format) {
    let is_gradebook = format.audience() == Audience::Sheet;
    if is_gradebook {
        let notes = class.majorities().map(|majority| {
            let (found, how, typed) = class.advice(&majority);
            let help = Message::worded(|_| format!("{how} {typed}"));
            Diagnostic::new(Message::worded(|_| &found), help).note()
        });
        report.notes.splice(..0, notes);
    }
    if !class.strays.is_empty() && (session.has_output_file() || is_gradebook) {
        let files = Message::list(class.strays.to_vec());
        report.notes.push(exam::errors::nobodys_files(files).note());
    }
    let is_unsure = |student: &&Student| student.mark(class.scheme).is_none();
    let unsure = class.present().filter(is_unsure).count();
    if unsure > 0 && session.has_output_file() && format != Format::Gradescope {
        let note = errors::marks_to_confirm(unsure, class.present().count());
        report.notes.push(note.note());
    }
}

/// It is read before the marking, so that a wrong maximum is refused at once.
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

fn status(class: &ClassReport) -> Status {
    let of_answer = |answer: &Answer| match answer.verdict() {
        _ if !answer.is_sure() => Status::BadInput,
        Verdict::Correct => Status::Done,
        _ => Status::Mistake,
    };
    let answers = class.present().flat_map(|student| &student.answers);
    let of_strays = (!class.strays.is_empty()).then_some(Status::BadInput);
    answers
        .map(of_answer)
        .chain(of_strays)
        .max()
        .unwrap_or(Status::Done)
}
