//! `search check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use rayon::prelude::*;

use super::Exit;
use super::failure::OverLimit;
use super::input::Source;
use super::options::{HeuristicArgs, RouteArgs, RuleArgs, algorithm, keyword, refuse_if};
use super::output::{self, Format, Output, OutputArgs};
use super::submissions::{self, Submission};
use crate::check::class::Student;
use crate::check::{Column, Exercise, Marking, Terms, TooLongToMark, Verdict};
use crate::engine::Method;
use crate::json;
use crate::load::{Fault, ProblemFile};
use crate::presentation::Lang;
use crate::read::lexicon::Lexicon;
use crate::render::{self, Markup};
use crate::report::Notation;
use crate::report::class::ClassReport;
use crate::report::feedback::Feedback;
use crate::rules::Algorithm;
use crate::trace::Audience;

#[derive(Args)]
#[command(after_help = "Examples:
  search check ucs cheikh answer.docx
  search check bfs,dfs,ucs,astar cheikh answers -o marks.csv --feedback feedback")]
pub struct CheckArgs {
    /// One algorithm, or several with commas
    #[arg(value_parser = algorithm, value_delimiter = ',', num_args = 1, required = true, action = clap::ArgAction::Set)]
    algorithms: Vec<Algorithm>,
    /// A TOML file, or a bundled problem
    problem: PathBuf,
    /// The students' files, or folders of them
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// The columns that the exercise asked for [default: all]
    #[arg(long, help_heading = "Marking", value_name = "LIST", value_delimiter = ',', value_parser = keyword::<Column>(), ignore_case = true)]
    columns: Vec<Column>,
    /// Accept any choice among equal priorities
    #[arg(long, help_heading = "Marking", conflicts_with = "ties")]
    any_ties: bool,
    /// The score of a right answer
    #[arg(long, help_heading = "Marking", value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
    out_of: u32,
    /// Write a page for each student into this folder
    #[arg(long, help_heading = "Marking", value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    heuristic: HeuristicArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A problem, and the exercises set on it.
struct Paper {
    file: ProblemFile,
    exercises: Vec<Exercise>,
}

pub fn run(args: &CheckArgs) -> Result<Exit> {
    let source = Source::open(&args.problem)?;
    let paper = Paper::new(&source, args)?;
    let submissions = submissions::find(&args.answers, source.path.as_deref())?;
    let inputs = submissions.iter().flat_map(|submission| &submission.files).chain(&source.path);
    let output = args.output.open(inputs, &[Format::Gradescope])?;
    if let Some(folder) = args.feedback.as_ref().and_then(|folder| folder.canonicalize().ok()) {
        let is_inside = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file.parent() == Some(&folder));
        if submissions.iter().flat_map(|submission| &submission.files).any(is_inside) {
            let cause = "the folder of --feedback is among the answers, which its pages could replace";
            return Err(Fault::new(cause, "give --feedback a folder of its own, outside the answers").into());
        }
    }

    let mark = |submission: &Submission| {
        let files: Vec<_> = submission.files.iter().map(|path| submissions::open(path)).collect();
        Student::mark(submission.name.clone(), &submissions::shown(&submission.place), &files, &paper.exercises)
    };
    let students: Vec<_> = submissions.par_iter().map(mark).collect();
    let lang = args.output.lang(paper.file.lang);
    let feedback = paper.feedback(lang);
    let report = ClassReport {
        lang,
        title: paper.file.title.as_deref(),
        students: &students,
        feedback: vec![&feedback; students.len()],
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
    let exit = |verdict| match verdict {
        Verdict::Correct => Exit::Done,
        Verdict::Unreadable => Exit::BadInput,
        _ => Exit::Mistake,
    };
    Ok(students
        .iter()
        .flat_map(|student| &student.marks)
        .map(|(_, mark)| exit(mark.verdict))
        .max()
        .unwrap_or(Exit::Done))
}

impl Paper {
    fn new(source: &Source, args: &CheckArgs) -> Result<Self> {
        let file = source.parse()?;
        let flags = args.rules.for_any_of(&args.algorithms)?;
        refuse_if(
            args.any_ties && !args.algorithms.iter().any(|algorithm| algorithm.has_ties()),
            "--any-ties",
            "where the frontier has no priorities",
        )?;
        let methods: Vec<_> = args
            .algorithms
            .iter()
            .map(|&algorithm| Method { algorithm, rules: file.rules.resolve(algorithm, &flags) })
            .collect();

        let query = args.heuristic.query(&args.route);
        let informed = file.informed(&query).map(|(problem, _)| problem);
        let problem = if methods.iter().any(|method| method.rules.need_h(method.algorithm)) {
            source.locate(informed)?
        } else {
            args.heuristic.refuse("on searches that do not look at h")?;
            source.locate(informed.or_else(|_| file.blind(&query)))?
        };
        let mut columns = if args.columns.is_empty() {
            <Column as strum::VariantArray>::VARIANTS.to_vec()
        } else {
            args.columns.clone()
        };
        columns.sort_unstable();
        columns.dedup();
        let lexicon = Lexicon::new(&problem.space, Some(problem.start), file.unit.as_deref(), problem.has_decimals());
        let marking = Arc::new(Marking { problem, lexicon, terms: Terms { columns, any_ties: args.any_ties } });
        let exercise = |method: Method| {
            Exercise::new(Arc::clone(&marking), method).map_err(|TooLongToMark(most)| {
                let cause = format!(
                    "{} takes more than {} turns on this problem, too many to mark",
                    method.algorithm,
                    Lang::En.count(most)
                );
                OverLimit(Fault::new(cause, "set a smaller problem, or compare two traces with `search diff`"))
            })
        };
        Ok(Self { exercises: methods.into_iter().map(exercise).collect::<Result<_, _>>()?, file })
    }

    fn feedback(&self, lang: Lang) -> Vec<Feedback<'_>> {
        let (style, unit) = (self.file.style.unwrap_or_default(), self.file.unit.as_deref());
        let notation = |problem| Notation::new(problem, lang, style, unit);
        self.exercises
            .iter()
            .map(|exercise| Feedback { notation: notation(&exercise.marking.problem), method: exercise.method })
            .collect()
    }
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
        let safe: String = student
            .name
            .chars()
            .map(|letter| if letter.is_alphanumeric() || " -_'()".contains(letter) { letter } else { '_' })
            .take(60)
            .collect();
        let numbered = (1..).map(|copy| if copy == 1 { safe.trim().to_owned() } else { format!("{safe} {copy}") });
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
