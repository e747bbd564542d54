//! `search hill-climbing`, `search annealing` and `search cooling`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::failure::{self, OverLimit};
use super::input::Source;
use super::options::{positive, refuse_if, runs};
use super::output::{Format, OutputArgs};
use super::trace::{ViewArgs, no_such_turn, too_long};
use super::{Exit, progress};
use crate::study::Runs;
use crate::study::trials::{MAX_RUNS, Rates, Starts};
use crate::document::Document;
use crate::engine::local::{Climber, Cooling, Local};
use crate::report::json;
use crate::problem::file::Fault;
use crate::base::lang::Lang;
use crate::problem::queens::Queens;
use crate::report::charts;
use crate::report::local::LocalReport;
use crate::report::rates::{self, Odds};
use crate::base::rng::{DEFAULT_SEED, Random};
use crate::engine::trace::Rows;

/// The most steps that people are shown whole: all those of annealing, by default.
const READABLE_STEPS: usize = 3001;

#[derive(Args)]
pub struct LocalArgs {
    /// A TOML file of queens, or the bundled queens4 or queens8
    problem: PathBuf,
    /// Start here, such as 0,1,2,3: the row of each column's queen
    #[arg(long, value_name = "STATE", conflicts_with = "runs")]
    from: Option<String>,
    /// Measure the success rate on N random starts, or on all
    #[arg(long, value_name = "N|all", value_parser = runs, conflicts_with_all = ["explain", "blank", "turns"])]
    runs: Option<Runs>,
    /// As in Python's random.Random(N) [default: 221]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after evaluating N neighbours
    #[arg(long, value_name = "N")]
    max_expansions: Option<u64>,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  search hill-climbing queens4 --explain\n  search hill-climbing queens8 --runs 1000 --sideways 100"
)]
pub struct ClimbArgs {
    /// Allow N moves in a row that leave h as it is
    #[arg(long, value_name = "N")]
    sideways: Option<u32>,
    /// Start again from a random state, until a solution is found
    #[arg(long, conflicts_with = "blank")]
    restarts: bool,
    #[command(flatten)]
    common: LocalArgs,
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  search annealing queens8 --turns 0..20 --explain\n  search annealing queens8 --runs 1000"
)]
pub struct AnnealArgs {
    #[command(flatten)]
    schedule: ScheduleArgs,
    /// Give up after N steps [default: 3000]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    #[command(flatten)]
    common: LocalArgs,
}

#[derive(Args)]
pub struct ScheduleArgs {
    /// The first temperature [default: 2]
    #[arg(long, value_name = "T", value_parser = positive)]
    t0: Option<f64>,
    /// What the temperature is multiplied by at each step [default: 0.995]
    #[arg(long, value_name = "A", value_parser = factor)]
    alpha: Option<f64>,
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  search cooling --delta 2 --temperature 1\n  search cooling --t0 10 --alpha 0.9 --below 0.5"
)]
pub struct CoolingArgs {
    /// A rise of h; repeatable [default: 1, 2 and 3]
    #[arg(long, value_name = "ΔE", value_parser = super::options::real, allow_negative_numbers = true)]
    delta: Vec<f64>,
    /// A temperature; repeatable [default: 2, 1 and 0.25]
    #[arg(long, value_name = "T", value_parser = positive)]
    temperature: Vec<f64>,
    /// Give the step at which the temperature falls below this [default: 0.01]
    #[arg(long, value_name = "T", value_parser = positive)]
    below: Vec<f64>,
    #[command(flatten)]
    schedule: ScheduleArgs,
    #[command(flatten)]
    output: OutputArgs,
}

fn factor(text: &str) -> Result<f64, String> {
    positive(text).ok().filter(|&factor| factor <= 1.0).ok_or("write a number above 0 and at most 1".to_owned())
}

impl ScheduleArgs {
    fn cooling(&self) -> Cooling {
        let default = Cooling::default();
        Cooling { t0: self.t0.unwrap_or(default.t0), alpha: self.alpha.unwrap_or(default.alpha), ..default }
    }
}

pub fn climb(args: &ClimbArgs) -> Result<Exit> {
    run(Local::Climbing { sideways: args.sideways, restarts: args.restarts }, &args.common)
}

pub fn anneal(args: &AnnealArgs) -> Result<Exit> {
    let cooling = args.schedule.cooling();
    run(Local::Annealing(Cooling { max_steps: args.max_steps.unwrap_or(cooling.max_steps), ..cooling }), &args.common)
}

fn run(method: Local, args: &LocalArgs) -> Result<Exit> {
    let source = Source::open(&args.problem)?;
    let file = source.parse()?;
    let output = args
        .output
        .open(source.files(), if args.runs.is_none() && !args.view.summary { &[Format::Svg] } else { &[] })?;
    let (size, start) = source.locate(file.queens(args.from.as_deref()))?;
    let (lang, title, seed) = (args.output.lang(file.lang), file.title.as_deref(), args.seed.unwrap_or(DEFAULT_SEED));
    let draws_starts = args.runs.map_or(start.is_none(), |runs| runs != Runs::All);
    let draws = draws_starts || method != Local::Climbing { sideways: None, restarts: false };
    refuse_if(args.seed.is_some() && !draws, "--seed", "where nothing is drawn at random")?;

    if let Some(runs) = args.runs {
        let starts = Starts { size, runs, seed };
        let all = measure(starts, &[method], args.max_expansions)?;
        output.emit(|| rates::document(lang, title, starts, &all), || json::local::rates(&all[0]))?;
        return Ok(exit(all[0].stopped));
    }

    let view = args.view.view(output.format)?;
    let mut starts = Random::new(seed);
    let start = start.unwrap_or_else(|| Queens::random(size, &mut starts));
    let mut rows =
        (!args.view.summary).then(|| Rows::new(args.view.request(output.format), READABLE_STEPS.min(100_000 / size)));
    let mut climber = Climber::new(method, seed, starts, args.max_expansions.unwrap_or(method.default_budget()));
    let trial = climber.run(start, |queens, step| {
        rows.iter_mut().for_each(|rows| rows.offer(step.number, size, || (queens.clone(), step)));
    });
    let steps = rows.map(Rows::finish).transpose().map_err(too_long)?;
    if let Some(range) = args.view.turns.filter(|_| steps.as_ref().is_some_and(|steps| steps.kept() == 0)) {
        return Err(no_such_turn(range).into());
    }
    let report =
        LocalReport { lang, title, method, seed: draws.then_some(seed), trial: &trial, steps: steps.as_ref(), view };
    let film = (output.format == Format::Html).then(|| charts::climb_film(&report)).flatten();
    let document =
        || Document { film, ..args.view.with_summary(output.format, report.document(), || report.summary_table()) };
    let is_given_away = view.blank && matches!(method, Local::Annealing(_));
    refuse_if(is_given_away && output.needs_figure, "--blank", "on the curves of annealing")?;
    if steps.is_some() && !is_given_away {
        output.illustrate(document, || charts::local(&report), || json::local::trial(&report))?;
    } else {
        output.emit(document, || json::local::trial(&report))?;
    }
    Ok(exit(trial.stopped))
}

/// The rates of each of `methods`, on the same starts.
pub fn measure(starts: Starts, methods: &[Local], budget: Option<u64>) -> Result<Vec<Rates>> {
    let count = starts.count().ok_or_else(|| {
        let most = Lang::En.count(MAX_RUNS.min(10 * MAX_RUNS / starts.size as u64));
        OverLimit(Fault::new(format!("a batch of {} queens takes at most {most} runs", starts.size), "try --runs 1000"))
    })?;
    let bar = progress::bar(count * methods.len() as u64);
    Ok(methods
        .iter()
        .map(|&method| starts.measure(method, budget.unwrap_or(method.default_budget()), &|| bar.inc(1)))
        .collect())
}

pub fn exit(stopped: bool) -> Exit {
    if stopped {
        failure::stopped(&Fault::new(
            Lang::En.stopped(Lang::En.limit_of_neighbours()).to_string(),
            "raise --max-expansions",
        ));
    }
    if stopped { Exit::Limit } else { Exit::Done }
}

pub fn cooling(args: &CoolingArgs) -> Result<Exit> {
    let or = |given: &[f64], default: &[f64]| if given.is_empty() { default } else { given }.to_vec();
    let odds = Odds {
        cooling: args.schedule.cooling(),
        rises: or(&args.delta, &[1.0, 2.0, 3.0]),
        temperatures: or(&args.temperature, &[2.0, 1.0, 0.25]),
        below: or(&args.below, &[0.01]),
    };
    args.output.open([], &[])?.emit(|| odds.document(args.output.lang(None)), || json::local::odds(&odds))?;
    Ok(Exit::Done)
}
