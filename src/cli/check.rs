//! `search check`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use rayon::prelude::*;

use super::Exit;
use super::assignment::{self, Assignment, Question, TermArgs};
use super::input::Source;
use super::output::{self, Format, Output, OutputArgs};
use super::submissions::{self, Submission};
use crate::json;
use crate::load::Fault;
use crate::mark::class::{self, Student};
use crate::mark::judge::{Mark, Verdict};
use crate::name;
use crate::render::{self, Markup};
use crate::report::class::ClassReport;
use crate::trace::Audience;

#[derive(Args)]
#[command(after_help = "Examples:
  search check ucs cheikh answer.docx
  search check bfs,dfs,ucs,astar cheikh answers -o marks.csv --feedback feedback")]
pub struct CheckArgs {
    /// An algorithm, hill-climbing or heuristic; several with commas
    #[arg(value_name = "ALGORITHMS", value_parser = assignment::question, value_delimiter = ',', num_args = 1, required = true, action = clap::ArgAction::Set)]
    questions: Vec<Question>,
    /// A TOML file, a bundled problem, or the folder of a generated exam
    problem: PathBuf,
    /// The students' files, or folders of them
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// The score of a right answer
    #[arg(long, help_heading = "Marking", value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
    out_of: u32,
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
    let assignments = variants
        .iter()
        .map(|(_, source)| Assignment::new(source, &args.questions, &args.terms))
        .collect::<Result<Vec<_>>>()?;
    let (codes, is_exam): (Vec<_>, _) =
        (variants.iter().map(|(code, _)| code.clone()).collect(), args.problem.is_dir());
    let submissions = submissions::find(&args.answers, variants[0].1.path.as_deref())?;
    let inputs = submissions
        .iter()
        .flat_map(|submission| &submission.files)
        .chain(variants.iter().flat_map(|(_, source)| source.files()));
    let output = args.output.open(inputs, &[Format::Gradescope])?;
    if let Some(folder) = args.feedback.as_ref().and_then(|folder| folder.canonicalize().ok()) {
        let is_inside = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file.parent() == Some(&folder));
        if submissions.iter().flat_map(|submission| &submission.files).any(is_inside) {
            let cause = "the folder of --feedback is among the answers, which its pages could replace";
            return Err(Fault::new(cause, "give --feedback a folder of its own, outside the answers").into());
        }
    }

    let mark = |submission: &Submission| {
        let is_figure = |path: &PathBuf| {
            is_exam && submission.files.len() > 1 && path.extension().is_some_and(|extension| extension == "svg")
        };
        let files: Vec<_> =
            submission.files.iter().filter(|path| !is_figure(path)).map(|path| submissions::open(path)).collect();
        let (name, place) = (submission.name.clone(), submissions::shown(&submission.place));
        match if is_exam { class::variant(&files, &codes) } else { Ok(0) } {
            Ok(variant) => {
                let student = Student::mark(name, &place, &files, &assignments[variant].tasks);
                let is_paired = is_exam && files.iter().any(|file| file.page.is_ok());
                (if is_paired { student.sitting(&codes[variant], &files) } else { student }, variant)
            }
            Err(cause) => (Student::unmarked(name, &place, cause, args.questions.len()), 0),
        }
    };
    let mut marked: Vec<_> = submissions.par_iter().map(mark).collect();
    marked.sort_by(|(a, _), (b, _)| name::alphabetical(&name::fold(&a.name), &name::fold(&b.name)));
    let (students, taken): (Vec<_>, Vec<_>) = marked.into_iter().unzip();
    let lang = args.output.lang(assignments[0].file.lang);
    let feedback: Vec<_> = assignments.iter().map(|assignment| assignment.feedback(lang)).collect();
    let report = ClassReport {
        lang,
        title: assignments[0].file.title.as_deref().filter(|_| !is_exam),
        students: &students,
        feedback: taken.iter().map(|&variant| &feedback[variant][..]).collect(),
        out_of: args.out_of,
    };

    if let Some(folder) = &args.feedback {
        write_feedback(&report, folder, &output)?;
    }
    let is_one_file = matches!(&args.answers[..], [only] if !only.is_dir());
    let document = || match output.format.audience() {
        Audience::Sheet => report.gradebook(),
        _ if is_one_file => report.page(0),
        _ => report.overview(),
    };
    if output.format == Format::Gradescope {
        let results = json::check::gradescope(&report, |document| {
            render::render(document, Markup::Text, render::Options::default())
        });
        output.write(|out| json::write(out, &results))?;
    } else {
        output.emit(document, || json::check::marks(&report))?;
    }
    let exit = |mark: &Mark| match mark.verdict {
        _ if !mark.is_sure() => Exit::BadInput,
        Verdict::Correct => Exit::Done,
        _ => Exit::Mistake,
    };
    Ok(students.iter().flat_map(|student| &student.marks).map(|(_, mark)| exit(mark)).max().unwrap_or(Exit::Done))
}

/// The one problem; or in an exam's folder, each variant with its code.
fn variants(problem: &Path) -> Result<Vec<(String, Source)>> {
    if !problem.is_dir() {
        return Ok(vec![(String::new(), Source::open(problem)?)]);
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
    paths
        .iter()
        .map(|path| Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), Source::open(path)?)))
        .collect()
}

/// The pages are HTML, unless the report itself is Markdown, LaTeX or Typst.
fn write_feedback(report: &ClassReport, folder: &Path, output: &Output) -> Result<()> {
    let format = if matches!(output.format, Format::Markdown | Format::Latex | Format::Typst) {
        output.format
    } else {
        Format::Html
    };
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let mut used = std::collections::HashSet::new();
    let mut pages = Vec::new();
    for student in report.students {
        // What Windows forbids in a name, and what would lead out of the folder.
        let safe: String = crate::name::tidy(&student.name)
            .chars()
            .map(|letter| if letter.is_alphanumeric() || " -_'()".contains(letter) { letter } else { '_' })
            .take(60)
            .collect();
        let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
            .contains(&safe.trim().to_lowercase().trim_end_matches(char::is_numeric));
        let numbered =
            (1..).map(|copy| if copy == 1 && !is_device { safe.trim().to_owned() } else { format!("{safe} {copy}") });
        let stem = numbered.into_iter().find(|stem| used.insert(crate::name::fold(stem))).unwrap_or_default();
        pages.push(folder.join(format!("{stem}.{}", format.extension())));
    }
    pages.par_iter().enumerate().try_for_each(|(index, path)| {
        let page = render::render(
            &report.page(index),
            format.markup().unwrap_or(Markup::Html),
            render::Options { standalone: true, terminal: None },
        );
        output::to_file(path, |out| out.write_all(page.as_bytes()))
    })
}
