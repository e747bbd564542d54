//! `search check`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::assignment::{self, Assignment, Question, TermArgs};
use super::feedback::{self, Pages};
use super::input::{Source, read_file};
use super::output::{Format, Output, OutputArgs};
use super::submissions::{Aside, Submissions};
use super::{Exit, failure};
use crate::report::json;
use crate::problem::file::Fault;
use crate::mark::class::{Answer, Marker, Node, Student, Variant, decisions};
use crate::mark::judge::{Task, Verdict};
use crate::document::format::{self, Markup};
use crate::report::class::ClassReport;
use crate::engine::trace::Audience;

/// The largest marks file.
const MAX_MARKS_BYTES: u64 = 8 << 20;

#[derive(Args)]
#[command(after_help = "Examples:
  search check ucs cheikh answer.docx
  search check bfs,dfs,ucs,astar cheikh download.zip
  search check bfs,ucs cheikh answers --marks decisions.csv -o marks.csv --feedback feedback")]
pub struct CheckArgs {
    /// An algorithm, hill-climbing or heuristic; several with commas
    #[arg(value_name = "ALGORITHMS", value_parser = assignment::question, value_delimiter = ',', num_args = 1, required = true, action = clap::ArgAction::Set)]
    questions: Vec<Question>,
    /// A TOML file, a bundled problem, or the folder of a generated exam
    problem: PathBuf,
    /// The students' files, or folders or zip archives of them
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// The score of a right answer
    #[arg(long, help_heading = "Marking", value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
    out_of: u32,
    /// Your own marks, which settle doubts: a CSV file of student,question,mark,comment
    #[arg(long, help_heading = "Marking", value_name = "FILE")]
    marks: Option<PathBuf>,
    /// Write a page for each student into this folder
    #[arg(long, help_heading = "Marking", value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    terms: TermArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &CheckArgs) -> Result<Exit> {
    let variants = variants(&args.problem)?;
    let assignment = |(_, source): &(_, Source)| Assignment::new(source, &args.questions, &args.terms);
    let assignments = variants.iter().map(assignment).collect::<Result<Vec<_>>>()?;
    let marks = args.marks.as_deref().map(MarksFile::read).transpose()?;
    let aside = Aside::new(variants[0].1.files().chain(&args.marks).chain(&args.feedback));
    let submissions = Submissions::find(&args.answers, &aside)?;
    let problems = variants.iter().flat_map(|(_, source)| source.files());
    let inputs = submissions.files.iter().chain(problems).chain(&args.marks);
    let output = args.output.open(inputs, &[Format::Gradescope])?;
    if let Some(folder) = &args.feedback {
        feedback::refuse_among_answers(folder, &submissions.files)?;
    }

    let tasks = variants.iter().zip(&assignments);
    let tasks = tasks.map(|((code, _), assignment)| Variant { code: code.as_deref(), tasks: &assignment.tasks });
    let mut students = mark(&Marker { variants: tasks.collect() }, &submissions, args, &output)?;
    if let Some(marks) = marks {
        marks.apply(&mut students, &assignments[0].tasks, args.out_of)?;
    }

    let file = &assignments[0].file;
    let lang = args.output.lang(file.lang);
    let feedback: Vec<_> = assignments.iter().map(|assignment| assignment.feedback(lang)).collect();
    let title = if args.problem.is_dir() { None } else { file.title.as_deref() };
    let report = ClassReport { lang, title, students: &students, feedback: &feedback, out_of: args.out_of };
    if let Some(folder) = &args.feedback {
        write_pages(&report, folder, &output)?;
    }
    write_report(&report, args, &output)?;
    submissions.tell_what_was_left_out();
    let answers = students.iter().flat_map(|student| &student.answers);
    Ok(answers.map(exit).max().unwrap_or(Exit::Done))
}

fn mark(marker: &Marker, submissions: &Submissions, args: &CheckArgs, output: &Output) -> Result<Vec<Student>, Fault> {
    if output.format == Format::Gradescope {
        Ok(vec![marker.one_student(&submissions.roots)])
    } else if submissions.roots.iter().all(Node::is_empty) {
        let cause = format!("{} holds no answer", args.answers[0].display());
        Err(Fault::new(cause, "give the folder or the zip archive that holds the students' files"))
    } else {
        Ok(marker.class(&submissions.roots))
    }
}

struct MarksFile<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
}

impl<'a> MarksFile<'a> {
    fn read(path: &'a Path) -> Result<Self, Fault> {
        let bytes = read_file(path, MAX_MARKS_BYTES).map_err(|error| {
            let mend = "give --marks a CSV file of student,question,mark,comment";
            Fault::new(format!("cannot read {}: {error}", path.display()), mend)
        })?;
        Ok(Self { path, bytes })
    }

    fn apply(&self, students: &mut [Student], tasks: &[Task], out_of: u32) -> Result<(), Fault> {
        decisions::apply(&self.bytes, students, tasks, out_of).map_err(|refusal| {
            let line = refusal.line.map(|line| format!(", line {line}")).unwrap_or_default();
            Fault { cause: format!("{}{line}: {}", self.path.display(), refusal.fault.cause), ..refusal.fault }
        })
    }
}

fn write_pages(report: &ClassReport, folder: &Path, output: &Output) -> Result<()> {
    let pages = Pages::plan(folder, report.students, output.format)?;
    if let Some(path) = output.path().filter(|path| pages.will_write(path)) {
        return Err(Fault::new(format!("{} is a student's page", path.display()), "give -o another name").into());
    }
    pages.write(report)
}

fn write_report(report: &ClassReport, args: &CheckArgs, output: &Output) -> Result<()> {
    if output.format == Format::Gradescope {
        let plain = |document: &_| render::render(document, Markup::Text, render::Options::default());
        let results = json::gradescope::results(report, &report.students[0], plain);
        return output.write(|out| json::write(out, &results));
    }
    let is_one_file = matches!(&args.answers[..], [only] if !only.is_dir());
    let document = || match (output.format.audience(), report.students) {
        (Audience::Sheet, _) => report.gradebook(),
        (_, [student]) if is_one_file => {
            let mut page = report.page(student);
            report.add_how_to_decide(&mut page);
            page
        }
        _ => report.overview(),
    };
    output.emit(document, || json::check::marks(report))?;
    let waiting = report.students.iter().filter(|student| student.score().is_none()).count();
    if waiting > 0 && output.path().is_some() {
        let cause = format!("students with a mark to confirm: {waiting} of {}", report.students.len());
        failure::note(&Fault::new(cause, "run without -o to see why, then give your own marks with --marks FILE"));
    }
    Ok(())
}

fn exit(answer: &Answer) -> Exit {
    match answer.verdict() {
        _ if !answer.is_sure() => Exit::BadInput,
        Verdict::Correct => Exit::Done,
        _ => Exit::Mistake,
    }
}

/// The one problem; or in an exam's folder, each variant with its code.
fn variants(problem: &Path) -> Result<Vec<(Option<String>, Source)>> {
    if !problem.is_dir() {
        return Ok(vec![(None, Source::open(problem)?)]);
    }
    let folder = Some(problem.join("problems")).filter(|inner| inner.is_dir()).unwrap_or(problem.to_owned());
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
        .collect();
    if paths.is_empty() {
        return Err(Fault::new(
            format!("{} holds no problem", problem.display()),
            "give the folder that `search generate` wrote, before the answers",
        )
        .into());
    }
    paths.sort();
    let code = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    paths.iter().map(|path| Ok((Some(code(path)), Source::open(path)?))).collect()
}
