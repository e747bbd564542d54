//! `search generate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use rayon::prelude::*;

use super::options::{RuleArgs, TuningArgs, algorithm, keyword};
use super::output::{self, Format};
use super::trace::too_long;
use super::{Exit, progress, save};
use crate::document::{Document, Figure};
use crate::engine::{self, Limits, Method, Run};
use crate::study::exercise::{self, Brief, MAX_VARIANTS, NODES, Requirement, Seed, Unmet, Variant};
use crate::base::keyword::Keyword;
use crate::problem::file::{self, Fault, Query};
use crate::base::lang::{Lang, Style};
use crate::problem::{Kind, Problem};
use crate::document::format::{self, Markup, moodle, svg};
use crate::report::Notation;
use crate::report::exam::{self, Paper};
use crate::report::quiz::Question;
use crate::report::scenery::Scenery;
use crate::report::search::{SearchReport, View};
use crate::engine::rules::{Algorithm, Choices};
use crate::engine::trace::{self, Audience, Request, Trace};

/// What an exam puts in its folder, whatever the extension.
const ENTRIES: [&str; 5] = ["problems", "sheets", "keys", "all-sheets", "moodle"];
/// The file that keeps the seed.
const RECORD: &str = "exam.toml";

#[derive(Args)]
#[command(after_help = "Examples:
  search generate ucs,astar --count 60 --out exam --lang fr
  search generate astar --require inconsistent,reopening --format latex --out exam
  search check ucs,astar exam answers")]
pub struct GenerateArgs {
    /// One algorithm, or several with commas
    #[arg(value_parser = algorithm, value_delimiter = ',', num_args = 1, required = true, action = clap::ArgAction::Set)]
    algorithms: Vec<Algorithm>,
    /// The folder to write the exam in
    #[arg(long, value_name = "DIR", default_value = "exam")]
    out: PathBuf,
    /// How many variants
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=MAX_VARIANTS))]
    count: u32,
    /// The places on each map
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(NODES))]
    nodes: u32,
    /// Make an exam again, from the seed in its exam.toml [default: drawn at random]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    /// What every variant must have, in place of the default
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = keyword::<Requirement>(), ignore_case = true)]
    require: Vec<Requirement>,
    /// html, markdown, latex, typst or moodle
    #[arg(long, default_value = "html", value_parser = keyword::<Format>(), ignore_case = true, hide_possible_values = true)]
    format: Format,
    /// The language of the sheets
    #[arg(long, default_value = "en", value_parser = keyword::<Lang>(), ignore_case = true)]
    lang: Lang,
    #[command(flatten)]
    tuning: TuningArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

/// One search of one variant, done from its problem file as anyone would do it.
type Solved = (Problem, Method, Run, Trace);

pub fn run(args: &GenerateArgs) -> Result<Exit> {
    if !matches!(args.format, Format::Html | Format::Markdown | Format::Latex | Format::Typst | Format::Moodle) {
        return Err(Fault::new(
            format!("a sheet cannot be {}", args.format),
            "use html, markdown, latex, typst or moodle",
        )
        .into());
    }
    refuse_taken(&args.out)?;
    let brief = brief(args)?;
    let spinner = progress::spinner("making maps");
    let variants = exercise::generate(&brief).map_err(|unmet| refusal(&unmet, args))?;
    drop(spinner);
    let solved = variants.par_iter().map(|variant| solve(variant, &brief, args)).collect::<Result<Vec<_>>>()?;
    let papers =
        variants.par_iter().zip(&solved).map(|(variant, solved)| paper(variant, solved, args)).collect::<Vec<_>>();
    let problems = variants.iter().map(|variant| (format!("problems/{}.toml", variant.code), variant.toml.clone()));
    let files = problems.chain(pages(&papers, args)).chain([(RECORD.to_owned(), record(brief.seed))]);
    save::folder(&args.out, files).with_context(|| format!("cannot write the exam in {}", args.out.display()))?;

    let requirements: Vec<_> = brief.requirements.iter().map(|requirement| requirement.word()).collect();
    let has = if requirements.is_empty() { String::new() } else { format!(", each with: {}", requirements.join(", ")) };
    output::to_stdout(|out| writeln!(out, "Wrote {} variant(s) to {}{has}.", variants.len(), args.out.display()))?;
    Ok(Exit::Done)
}

fn refuse_taken(folder: &Path) -> Result<(), Fault> {
    let taken =
        |path: &Path, why: &str| Err(Fault::new(format!("{} {why}", path.display()), "give --out a new folder"));
    if folder.exists() && !folder.is_dir() {
        return taken(folder, "is not a folder");
    }
    let is_ours = |path: &PathBuf| {
        let (name, stem) = (path.file_name().unwrap_or_default(), path.file_stem().unwrap_or_default());
        name.eq_ignore_ascii_case(RECORD) || ENTRIES.iter().any(|entry| stem.eq_ignore_ascii_case(entry))
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    match entries.map(|entry| entry.path()).filter(is_ours).min() {
        Some(earlier) => taken(&earlier, "is there already, and may be an earlier exam's"),
        None => Ok(()),
    }
}

fn draw_seed() -> Result<Seed> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("the system gives no random seed: {error}"))?;
    Ok(Seed(u128::from_le_bytes(bytes)))
}

/// The seed is a string, since a TOML integer has only 64 bits.
fn record(seed: Seed) -> String {
    format!("# Keep this file from students: the seed gives every map and every key.\nseed = \"{seed}\"\n")
}

fn brief(args: &GenerateArgs) -> Result<Brief> {
    args.tuning.check(&args.algorithms)?;
    let rules = args.rules.for_any_of(&args.algorithms)?;
    let method = |&algorithm: &Algorithm| {
        args.tuning.method(Method::new(algorithm, Choices::default().resolve(algorithm, Kind::Graph, &rules)))
    };
    Ok(Brief {
        methods: args.algorithms.iter().map(method).collect::<Result<_, _>>()?,
        weight: args.tuning.weight,
        rules,
        requirements: if args.require.is_empty() {
            Requirement::defaults(&args.algorithms, args.nodes as usize)
        } else {
            args.require.clone()
        },
        nodes: args.nodes as usize,
        count: args.count as usize,
        seed: args.seed.map_or_else(draw_seed, Ok)?,
        lang: args.lang,
    })
}

fn refusal(unmet: &Unmet, args: &GenerateArgs) -> Fault {
    let nodes = args.nodes;
    match unmet {
        Unmet::Contradiction(a, b) => {
            Fault::new(format!("the requirements {a} and {b} contradict each other"), "keep one of the two")
        }
        Unmet::Lacking(lacking) if lacking.is_empty() => Fault::new(
            format!(
                "no map of {nodes} nodes was found where these searches end in a number of turns that is fit for a sheet"
            ),
            "change --nodes or the rules, or ask for less with --require",
        ),
        Unmet::Lacking(lacking) => {
            let names: Vec<_> = lacking.iter().map(|requirement| requirement.word()).collect();
            Fault::new(
                format!(
                    "no map of {nodes} nodes was found that meets {} with the rest, under these rules",
                    names.join(", ")
                ),
                "ask for less with --require, raise --nodes, or change the rules",
            )
        }
        Unmet::Repeats(count) => Fault::new(
            format!("only {count} variants with different answers were found"),
            "raise --nodes, or lower --count",
        ),
    }
}

fn solve(variant: &Variant, brief: &Brief, args: &GenerateArgs) -> Result<Vec<Solved>> {
    let (file, query, limits) = (load::parse(&variant.toml)?, Query::default(), Limits::default());
    let problem = file.informed(&query).map(|(problem, _)| problem).or_else(|_| file.blind(&query))?;
    let request = Request { audience: Audience::Reader, turns: None, turns_of_rounds: args.format == Format::Moodle };
    let solve = |&method: &Method| {
        let problem = args.tuning.problem(problem.clone(), method.algorithm)?;
        let run = engine::solve(&problem, method, limits);
        let trace = trace::record(&problem, method, limits, &run, request).map_err(too_long)?;
        Ok((problem, method, run, trace))
    };
    brief.methods.iter().map(solve).collect()
}

fn paper<'a>(variant: &'a Variant, solved: &'a [Solved], args: &GenerateArgs) -> Paper<'a> {
    let report = |(problem, method, run, trace): &'a Solved| SearchReport {
        notation: Notation::new(problem, args.lang, Style::Exercise, None),
        title: None,
        method: *method,
        heuristic: None,
        run,
        trace: Some(trace),
        scene: None,
        is_sketched: false,
        cheaper: None,
        view: View::default(),
    };
    let searches: Vec<_> = solved.iter().map(report).collect();
    let shows_h = searches.iter().any(|search| search.method.rules.need_h(search.method.algorithm));
    let figure = Scenery::new(searches[0].notation, shows_h).map(|scenery| scenery.figure(None)).unwrap_or_default();
    Paper { code: &variant.code, figure: Figure { file: Some(format!("{}.svg", variant.code)), ..figure }, searches }
}

/// Each file's path in the exam's folder, and its text.
fn pages(papers: &[Paper], args: &GenerateArgs) -> Vec<(String, String)> {
    let Some(markup) = args.format.markup() else {
        let rows = exam::blank_rows(papers, |search| search.run.counts.turns as usize);
        let questions: Vec<_> = papers.iter().map(|paper| Question::new(paper, &rows)).collect();
        return vec![(
            "moodle.xml".to_owned(),
            moodle::render(&format!("{} {}", args.lang.exam(), papers[0].code), &questions),
        )];
    };
    let (rows, extension) = (exam::blank_rows(papers, exam::rows_needed), args.format.extension());
    let render =
        |document: &Document| render::render(document, markup, render::Options { standalone: true, terminal: None });
    let files = |paper: &Paper| {
        let mut files = Vec::new();
        for (folder, document) in [("sheets", paper.sheet(&rows)), ("keys", paper.key())] {
            files.push((format!("{folder}/{}.{extension}", paper.code), render(&document)));
            files.extend(
                (markup == Markup::Markdown)
                    .then(|| (format!("{folder}/{}.svg", paper.code), svg::file(&paper.figure, paper.code))),
            );
        }
        files
    };
    // Markdown has no pages to print.
    let all = exam::bound(papers.iter().filter(|_| markup != Markup::Markdown).map(|paper| paper.sheet(&rows)));
    papers.iter().flat_map(files).chain(all.map(|all| (format!("all-sheets.{extension}"), render(&all)))).collect()
}
