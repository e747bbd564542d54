//! `search check`.

pub mod own_pages;
mod pages;
mod subject;

use std::path::PathBuf;

use self::subject::Subject;
use super::exam::{self, folder};
use super::options::Opt;
use super::presentation::{Format, Presentation};
use super::session::Session;
use super::{Output, Report, Status, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::message::Message;
use crate::class::decisions::Scales;
use crate::class::worksheet::Worksheet;
use crate::class::{Answer, AskedVariant, FileNode, Marker, Student, decisions};
use crate::engine::trace::Audience;
use crate::judge::Verdict;
use crate::judge::paper::Asked;
use crate::judge::scheme::Scheme;
use crate::report::class::ClassReport;
use crate::report::json;

pub fn run(session: &Session) -> Result<Report> {
    let (host, options) = (session.host, &session.options);
    let subject = Subject::named(session)?;
    session.settle_formulas()?;
    let worksheet = worksheet(session, &subject.scheme)?;
    let marks = options
        .marks
        .as_deref()
        .map(|path| folder::table_bytes(session, path, errors::give_marks()));
    let marks = marks.transpose()?;
    let own_files = [
        &options.marks,
        &options.feedback,
        &options.roster,
        &options.worksheet,
    ];
    let aside: Vec<PathBuf> = own_files
        .into_iter()
        .flatten()
        .chain(&subject.paths)
        .cloned()
        .collect();
    let roots = host.answers(subject.answers, &aside)?;
    let presentation = session.presentation(&[Format::Gradescope])?;
    // With no file to write, the teacher is looking at the report first.
    let to_fill = if session.has_output_file() {
        worksheet.as_ref()
    } else {
        None
    };
    if to_fill.is_some() && presentation.format != Format::Csv {
        options.refuse(&[Opt::Format], exam::errors::with_a_worksheet())?;
        return Err(exam::errors::worksheet_needs_output());
    }

    let mut students = mark(
        session,
        &subject,
        &roots,
        worksheet.as_ref(),
        presentation.format,
    )?;
    if let Some((bytes, path)) = marks.zip(options.marks.as_deref()) {
        let tasks: Vec<_> = subject.posed[0].iter().map(|posed| &posed.task).collect();
        let (asked, own) = (subject.scheme.out_of, subject.own_out_of);
        // A worksheet may call for --out-of after the marks were written.
        let is_in_doubt = asked != own && (subject.scheme.has_labels || worksheet.is_some());
        let others = worksheet
            .as_ref()
            .map(|worksheet| worksheet.others(&students))
            .unwrap_or_default();
        let note = decisions::apply(
            &bytes,
            &mut students,
            &others,
            &tasks,
            &subject.scheme,
            Scales {
                asked,
                own,
                is_in_doubt,
            },
        )
        .map_err(|refusal| match refusal.line {
            Some(line) => refusal.error.about(errors::at_line(path, line)),
            None => refusal.error.about(path),
        })?;
        session.tell(note.map(|note| note.about(path)));
    }

    let lang = session.lang();
    let feedback: Vec<Vec<_>> = subject
        .posed
        .iter()
        .map(|variant| variant.iter().map(|posed| posed.feedback(lang)).collect())
        .collect();
    let (title, scheme) = (subject.title.as_deref(), &subject.scheme);
    let class = ClassReport {
        lang,
        title,
        students: &students,
        feedback: &feedback,
        scheme,
        has_exam_file: subject.has_exam_file,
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
            let is_one_file = matches!(subject.answers, [only] if host.list(only).is_none());
            Report::new(output(&class, presentation, is_one_file))
        }
    };
    // A gradebook is one table, which has no room for this.
    if presentation.format.audience() == Audience::Sheet {
        let notes = class.majorities().map(|majority| {
            let (found, how, typed) = class.advice(&majority);
            let (cause, help) = (
                Message::worded(|_| &found),
                Message::worded(|_| format!("{how} {typed}")),
            );
            Diagnostic::new(cause, help).note()
        });
        report.notes.splice(..0, notes);
    }
    match options.feedback.as_deref() {
        Some(path)
            if path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) =>
        {
            let (archive, note) = pages::archive(&class, worksheet.as_ref())?;
            report.attachment = Some((path.to_owned(), archive));
            report.notes.extend(note);
            report
                .notes
                .extend(to_fill.map(|_| exam::errors::worksheet_first().note()));
        }
        Some(path) => report.folder = Some(pages::folder(&class, path, presentation.format)),
        None => {}
    }
    let present = || students.iter().filter(|student| !student.is_absent());
    report.status = present()
        .flat_map(|student| &student.answers)
        .map(status)
        .max()
        .unwrap_or(Status::Done);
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

fn mark(
    session: &Session,
    subject: &Subject,
    roots: &[FileNode],
    worksheet: Option<&Worksheet>,
    format: Format,
) -> Result<Vec<Student>> {
    let progress = session.progress(exam::errors::marking(), None);
    let variants = subject
        .codes
        .iter()
        .zip(&subject.posed)
        .map(|(code, posed)| AskedVariant {
            code: code.as_deref(),
            asked: posed
                .iter()
                .zip(&subject.scheme.questions)
                .map(|(posed, question)| Asked {
                    task: &posed.task,
                    prints: &**posed,
                    setting: question.setting,
                })
                .collect(),
        });
    let marker = Marker {
        variants: variants.collect(),
        scheme: &subject.scheme,
        roster: subject.roster.as_ref(),
        worksheet,
    };
    let students = match format {
        Format::Gradescope => vec![marker.one_student(roots)],
        _ if roots.iter().all(FileNode::is_empty) => {
            return Err(errors::no_answers(subject.answers[0].as_path()));
        }
        _ => marker.class(roots),
    };
    drop(progress);
    Ok(students)
}

fn output(class: &ClassReport, presentation: Presentation, is_one_file: bool) -> Output {
    let present: Vec<_> = class
        .students
        .iter()
        .filter(|student| !student.is_absent())
        .collect();
    let document = || match (presentation.format.audience(), &present[..]) {
        (Audience::Sheet, _) => class.gradebook(),
        (_, [student]) if is_one_file => {
            let mut page = class.paper(student);
            class.add_how_to_decide(&mut page);
            page
        }
        _ => class.overview(presentation.drawing()),
    };
    presentation.either(document, || match presentation.format {
        Format::Gradescope => json::gradescope::results(class, &class.students[0]),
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
