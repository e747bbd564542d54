//! `search compare`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::failure::{self, OverLimit};
use super::input::Source;
use super::options::{
    HeuristicArgs, LimitArgs, RouteArgs, RuleArgs, StyleArgs, TuningArgs, algorithm, refuse_if, runs,
};
use super::output::{Format, Output, OutputArgs};
use super::{Exit, local, progress};
use crate::study::batch::{self, NoBoards};
use crate::study::trials::Starts;
use crate::study::{Runs, presets};
use crate::engine::Limits;
use crate::engine::local::{Cooling, Local};
use crate::problem::file::{Fault, ProblemFile, Query};
use crate::problem::Kind;
use crate::report::compare::{Comparison, Contender, Layer};
use crate::report::rates;
use crate::base::rng::DEFAULT_SEED;
use crate::engine::rules::Algorithm;
use crate::report::json;
use crate::report;
use crate::engine::trace;

/// The longest order of popping that is written whole.
const LONGEST_ORDER: usize = 60;
/// In a batch that names no algorithm, IDS stops at this depth, as in the lecture.
const DEEPEST_IDS: u32 = 10;
/// The expansions allowed to each preset.
const PRESET_BUDGET: u64 = 1_000_000;

#[derive(Args)]
#[command(after_help = "Examples:
  search compare cheikh --algorithms bfs,dfs,ucs,astar
  search compare taquin --depths 4,8,12 --runs 50
  search compare --presets dfs senegal
  search compare queens8")]
pub struct CompareArgs {
    /// A TOML file, - for standard input, or a bundled problem
    problem: PathBuf,
    /// What to run, such as ids,astar:misplaced,astar:manhattan
    #[arg(long, value_name = "LIST")]
    algorithms: Option<String>,
    /// Run this one algorithm under every preset
    #[arg(long, value_name = "ALGORITHM", conflicts_with_all = ["algorithms", "depths", "runs", "seed"])]
    presets: Option<String>,
    /// On a puzzle, measure a batch of boards at these distances from the goal
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "from")]
    depths: Vec<u32>,
    /// Boards at each depth [default: 50], or starts of queens [default: 1000]
    #[arg(long, value_name = "N|all", value_parser = runs)]
    runs: Option<Runs>,
    /// As in Python's random.Random(N) [default: 221]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    heuristic: HeuristicArgs,
    #[command(flatten)]
    tuning: TuningArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &CompareArgs) -> Result<Exit> {
    let source = Source::open(&args.problem)?;
    let file = source.parse()?;
    let output = args.output.open(source.files(), if args.depths.is_empty() { &[] } else { &[Format::Svg] })?;
    refuse_if(!args.depths.is_empty() && file.kind() != Kind::Puzzle, "--depths", "except on a puzzle")?;
    if file.kind() == Kind::Queens {
        return queens(args, &file, &output);
    }
    let contenders = contenders(args, &source, &file)?;
    let shown =
        contenders.iter().max_by_key(|contender| contender.problem.heuristic.decimals()).unwrap_or(&contenders[0]);
    let notation = args.style.notation(&shown.problem, args.output.lang(file.lang), &file);
    if args.presets.is_some() {
        args.rules.refuse("with --presets")?;
        let [Contender { problem, method, .. }] = &contenders[..] else {
            return Err(Fault::new("--presets takes one algorithm", "name one").into());
        };
        // Under some presets a search goes round a cycle for ever: that is a result here, not a failure.
        let limits = args.limits.limits();
        let variants = presets::compare(
            problem,
            *method,
            Limits { expansions: args.limits.max_expansions.unwrap_or(PRESET_BUDGET), ..limits },
        );
        output.emit(
            || report::presets::document(notation, file.title.as_deref(), &variants),
            || json::analysis::presets(problem, &variants),
        )?;
        return Ok(Exit::Done);
    }
    let comparison = Comparison { notation, title: file.title.as_deref(), contenders: &contenders };
    let stopped = if args.depths.is_empty() {
        refuse_if(args.runs.is_some(), "--runs", "without --depths")?;
        refuse_if(args.seed.is_some(), "--seed", "without --depths")?;
        let bar = progress::bar(contenders.len() as u64);
        let run = |contender: &Contender| {
            trace::order(&contender.problem, contender.method, args.limits.limits(), LONGEST_ORDER)
        };
        let runs: Vec<_> = bar.wrap_iter(contenders.iter()).map(run).collect();
        drop(bar);
        output.emit(|| comparison.document(&runs), || json::analysis::comparison(&contenders, &runs))?;
        runs.iter().any(|(run, _)| run.limit().is_some())
    } else {
        batch(args, &comparison, &output)?
    };
    if stopped {
        failure::stopped(&Fault::new(
            "a limit stopped some of the searches",
            "raise --max-expansions or --max-memory, or choose --algorithms",
        ));
    }
    Ok(if stopped { Exit::Limit } else { Exit::Done })
}

/// The items of a list, whose commas may also be those of `max(a,b)`.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let ends_item = move |sign| {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        sign == ',' && depth == 0
    };
    list.split(ends_item).map(str::trim)
}

fn contenders(args: &CompareArgs, source: &Source, file: &ProblemFile) -> Result<Vec<Contender>> {
    let query = args.heuristic.query(&args.route);
    let is_informed = query.heuristic.is_some() || !query.h.is_empty() || !file.heuristics().is_empty();
    let default = match file.kind() {
        Kind::Puzzle if query.heuristic.is_some() => "ids,astar",
        Kind::Puzzle => "ids,astar:misplaced,astar:manhattan",
        // Tree searches would take for ever among a grid's many paths.
        Kind::Grid if is_informed => "bfs,ucs,greedy,astar",
        Kind::Grid => "bfs,ucs",
        _ if is_informed => "bfs,dfs,ids,ucs,greedy,astar",
        _ => "bfs,dfs,ids,ucs",
    };
    let mut asked = Vec::new();
    for item in items(args.algorithms.as_deref().or(args.presets.as_deref()).unwrap_or(default)) {
        let (name, heuristic) =
            item.split_once(':').map_or((item, None), |(name, heuristic)| (name, Some(heuristic.to_owned())));
        let algorithm = algorithm(name).map_err(|mend| Fault::new(format!("unknown algorithm `{name}`"), mend))?;
        asked.push((algorithm, heuristic));
    }
    let algorithms: Vec<_> = asked.iter().map(|&(algorithm, _)| algorithm).collect();
    args.tuning.check(&algorithms)?;
    let flags = args.rules.for_any_of(&algorithms)?;
    let mut contenders = Vec::new();
    for (algorithm, own) in asked {
        let (method, is_named) = (args.tuning.method(file.method(algorithm, &flags))?, own.is_some());
        let (problem, heuristic) = if method.rules.need_h(algorithm) {
            let query = Query { heuristic: own.or(query.heuristic.clone()), ..query.clone() };
            source.locate(file.informed(&query)).map(|(problem, name)| (problem, Some(name)))?
        } else {
            refuse_if(is_named, "the heuristic", format_args!("on {algorithm}, which does not look at h"))?;
            (source.locate(file.blind(&query))?, None)
        };
        contenders.push(Contender { method, problem: args.tuning.problem(problem, algorithm)?, heuristic, is_named });
    }
    if contenders.iter().all(|contender| contender.heuristic.is_none()) {
        args.heuristic.refuse("on searches that do not look at h")?;
    }
    Ok(contenders)
}

/// Says whether a limit stopped a run.
fn batch(args: &CompareArgs, comparison: &Comparison, output: &Output) -> Result<bool> {
    let (runs, seed) = (args.runs.unwrap_or(Runs::Count(50)), args.seed.unwrap_or(DEFAULT_SEED));
    let boards = batch::draw(comparison.notation.problem, &args.depths, runs, seed).map_err(|cause| match cause {
        NoBoards::Farthest(depth) => anyhow::Error::from(Fault::new(
            format!("no board is more than {depth} moves from the goal"),
            "lower --depths",
        )),
        NoBoards::TooMany(depth) => {
            OverLimit(Fault::new(format!("the boards at depth {depth} are too many to list"), "lower --depths")).into()
        }
    })?;
    let bar = progress::bar((boards.iter().map(Vec::len).sum::<usize>() * comparison.contenders.len()) as u64);
    let mut stopped = false;
    let mut layer = |(&depth, boards): (&u32, &Vec<_>)| {
        let mean = |contender: &Contender| {
            if args.algorithms.is_none() && contender.method.algorithm == Algorithm::Ids && depth > DEEPEST_IDS {
                bar.inc(boards.len() as u64);
                return None;
            }
            let mean =
                batch::mean_expanded(&contender.problem, contender.method, boards, args.limits.limits(), &|| {
                    bar.inc(1)
                });
            stopped |= mean.is_none();
            mean
        };
        Layer { depth, boards: boards.len(), means: comparison.contenders.iter().map(mean).collect() }
    };
    let layers: Vec<_> = args.depths.iter().zip(&boards).map(&mut layer).collect();
    drop(bar);
    output.illustrate(
        || comparison.batch(&layers, runs, seed),
        || Ok(report::charts::batch(comparison, &layers)),
        || json::analysis::batch(comparison.contenders, &layers),
    )?;
    Ok(stopped)
}

fn queens(args: &CompareArgs, file: &ProblemFile, output: &Output) -> Result<Exit> {
    args.route.refuse("on a batch of queens")?;
    args.heuristic.refuse("on queens")?;
    args.rules.refuse("on queens")?;
    args.style.refuse("on queens")?;
    refuse_if(args.limits.max_memory.is_some(), "--max-memory", "on queens")?;
    args.tuning.check(&[])?;
    refuse_if(args.presets.is_some(), "--presets", "on queens")?;
    let variants = [
        ("hill-climbing", Local::Climbing { sideways: None, restarts: false }),
        ("sideways", Local::Climbing { sideways: Some(100), restarts: false }),
        ("restarts", Local::Climbing { sideways: None, restarts: true }),
        ("annealing", Local::Annealing(Cooling::default())),
    ];
    let named = |typed: &str| {
        let found = variants.iter().find(|(name, _)| *name == crate::base::keyword::canonical(typed));
        found
            .map(|&(_, method)| method)
            .ok_or_else(|| Fault::unknown("local search", typed, variants.map(|(name, _)| name)))
    };
    let methods = args
        .algorithms
        .as_deref()
        .map_or(Ok(variants.map(|(_, method)| method).to_vec()), |list| items(list).map(named).collect())?;
    let (size, _) = file.queens(None)?;
    let starts = Starts { size, runs: args.runs.unwrap_or(Runs::Count(1000)), seed: args.seed.unwrap_or(DEFAULT_SEED) };
    let all = local::measure(starts, &methods, args.limits.max_expansions)?;
    output.emit(
        || rates::document(args.output.lang(file.lang), file.title.as_deref(), starts, &all),
        || json::local::comparison(&all),
    )?;
    Ok(local::exit(all.iter().any(|rates| rates.stopped)))
}
