//! `search check`.

mod assignment;
pub mod own_pages;
mod pages;

use std::path::{Path, PathBuf};

use self::assignment::{Assignment, Question};
use super::presentation::{Format, Presentation};
use super::session::Session;
use super::{Host, Output, Report, Status, faults, source};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::engine::trace::Audience;
use crate::mark::class::{Answer, Marker, Node, Variant, decisions};
use crate::mark::judge::Verdict;
use crate::report::class::ClassReport;
use crate::report::json;

/// The largest marks file.
const MAX_MARKS_BYTES: u64 = 8 << 20;

pub fn run(session: &Session) -> Result<Report> {
    let (host, options, arguments) = (session.host, &session.options, session.arguments());
    let (problem, answers, out_of) = (&arguments[1], &arguments[2..], options.out_of.unwrap_or(20));
    let questions = arguments[0]
        .to_string_lossy()
        .split(',')
        .map(Question::named)
        .collect::<Result<Vec<_>>>()?;
    let variants = variants(host, problem)?;
    let assignment =
        |(_, path): &(_, PathBuf)| Assignment::new(session.open(path)?, &questions, options);
    let assignments = variants
        .iter()
        .map(assignment)
        .collect::<Result<Vec<_>>>()?;
    let read_marks = |path| source::read(host, path, MAX_MARKS_BYTES);
    let marks = options.marks.as_deref().map(read_marks).transpose();
    let marks = marks.map_err(|cause| Diagnostic::new(cause, faults::give_marks()))?;
    let aside = assignments[0]
        .loaded
        .paths
        .iter()
        .chain(&options.marks)
        .chain(&options.feedback);
    let roots = host.answers(answers, &aside.cloned().collect::<Vec<_>>())?;
    let presentation = session.presentation(&[Format::Gradescope])?;

    let tasks = variants.iter().zip(&assignments);
    let tasks = tasks.map(|((code, _), assignment)| Variant {
        code: code.as_deref(),
        tasks: &assignment.tasks,
    });
    let marker = Marker {
        variants: tasks.collect(),
    };
    let mut students = match presentation.format {
        Format::Gradescope => vec![marker.one_student(&roots)],
        _ if roots.iter().all(Node::is_empty) => {
            return Err(faults::no_answers(answers[0].as_path()));
        }
        _ => marker.class(&roots),
    };
    if let Some((bytes, path)) = marks.zip(options.marks.as_deref()) {
        decisions::apply(&bytes, &mut students, &assignments[0].tasks, out_of).map_err(
            |refusal| match refusal.line {
                Some(line) => refusal.fault.about(faults::at_line(path, line)),
                None => refusal.fault.about(path),
            },
        )?;
    }

    let lang = session.lang();
    let feedback: Vec<_> = assignments
        .iter()
        .map(|assignment| assignment.feedback(lang))
        .collect();
    let title = if variants[0].0.is_some() {
        None
    } else {
        assignments[0].loaded.title()
    };
    let class = ClassReport {
        lang,
        title,
        students: &students,
        feedback: &feedback,
        out_of,
    };
    let mut report = Report::new(output(
        &class,
        presentation,
        matches!(answers, [only] if host.list(only).is_none()),
    ));
    report.folder = options
        .feedback
        .as_deref()
        .map(|path| pages::folder(&class, path, presentation.format));
    report.status = students
        .iter()
        .flat_map(|student| &student.answers)
        .map(status)
        .max()
        .unwrap_or(Status::Done);
    let waiting = students
        .iter()
        .filter(|student| student.score().is_none())
        .count();
    if waiting > 0 && session.has_output_file() && presentation.format != Format::Gradescope {
        report
            .notes
            .push(faults::marks_to_confirm(waiting, students.len()).note());
    }
    Ok(report)
}

fn output(class: &ClassReport, presentation: Presentation, is_one_file: bool) -> Output {
    let document = || match (presentation.format.audience(), class.students) {
        (Audience::Sheet, _) => class.gradebook(),
        (_, [student]) if is_one_file => {
            let mut page = class.page(student);
            class.add_how_to_decide(&mut page);
            page
        }
        _ => class.overview(),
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

/// The one problem; or in an exam's folder, each variant with its code.
fn variants(host: &dyn Host, problem: &Path) -> Result<Vec<(Option<String>, PathBuf)>> {
    let Some(entries) = host.list(problem) else {
        return Ok(vec![(None, problem.to_owned())]);
    };
    let mut paths = host.list(&problem.join("problems")).unwrap_or(entries);
    paths.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == "toml")
    });
    if paths.is_empty() {
        return Err(faults::no_problems(problem));
    }
    paths.sort();
    let code = |path: &Path| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    Ok(paths
        .into_iter()
        .map(|path| (Some(code(&path)), path))
        .collect())
}
