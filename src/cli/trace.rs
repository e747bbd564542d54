//! `search ALGORITHM PROBLEM`, for the searches that look for a path.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::failure::{self, OverLimit};
use super::input::Source;
use super::options::{HeuristicArgs, LimitArgs, RouteArgs, RuleArgs, StyleArgs, TuningArgs, refuse_if, turn_range};
use super::output::{Format, OutputArgs};
use super::progress;
use crate::study::optimum;
use crate::document::{Document, Table};
use crate::engine::{self, Limit, Method, Run};
use crate::report::json;
use crate::problem::file::Fault;
use crate::base::lang::Lang;
use crate::problem::Kind;
use crate::report::replay::Figures;
use crate::report::scenery::Scenery;
use crate::report::search::{SearchReport, View, draws_grid, why_stopped};
use crate::engine::rules::Algorithm;
use crate::engine::trace::{self, Audience, Request, TooLong, TurnRange};

#[derive(Args)]
pub struct TraceArgs {
    /// A TOML file, - for standard input, or a bundled problem such as senegal
    problem: PathBuf,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    heuristic: HeuristicArgs,
    #[command(flatten)]
    tuning: TuningArgs,
    #[command(flatten)]
    view: ViewArgs,
    /// Draw the search tree, not the map
    #[arg(long, conflicts_with = "blank")]
    tree: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Args)]
#[command(next_help_heading = "What to show")]
pub struct ViewArgs {
    /// Say in words what happens in each turn
    #[arg(long, conflicts_with_all = ["blank", "summary"])]
    pub explain: bool,
    /// The table to fill in
    #[arg(long, conflicts_with = "summary")]
    pub blank: bool,
    /// The result and the counts, with no table
    #[arg(long)]
    pub summary: bool,
    /// Which turns to show, such as 3..8 or all
    #[arg(long, value_name = "RANGE", value_parser = turn_range, conflicts_with = "summary")]
    pub turns: Option<TurnRange>,
}

impl ViewArgs {
    pub fn request(&self, format: Format) -> Request {
        Request { audience: format.audience(), turns: self.turns, turns_of_rounds: self.explain }
    }

    /// A format that prints nothing but tables gets a summary as a table.
    pub fn with_summary(&self, format: Format, mut document: Document, table: impl FnOnce() -> Table) -> Document {
        if self.summary && format.audience() == Audience::Sheet {
            document.table(table());
        }
        document
    }

    pub fn view(&self, format: Format) -> Result<View, Fault> {
        refuse_if(
            self.explain && format.audience() == Audience::Sheet,
            "--explain",
            format_args!("on {format}, which holds the table alone"),
        )?;
        refuse_if(self.explain && format == Format::Svg, "--explain", "on svg, which holds the figure alone")?;
        refuse_if(self.summary && format == Format::Svg, "--summary", "on svg")?;
        refuse_if(self.blank && format == Format::Json, "--blank", "on json")?;
        Ok(View {
            explain: self.explain,
            blank: self.blank,
            whole: format.audience() != Audience::Reader || self.turns == Some(TurnRange::ALL),
        })
    }
}

/// The options that mean nothing to `algorithm`, by their ids.
pub fn idle_options(algorithm: Algorithm) -> impl Iterator<Item = &'static str> {
    let is_two_way = algorithm == Algorithm::Bidirectional;
    let options = [
        ("ties", algorithm.has_ties()),
        ("depth", algorithm == Algorithm::Dls),
        ("first_depth", algorithm == Algorithm::Ids),
        ("weight", algorithm == Algorithm::Astar),
        ("width", algorithm == Algorithm::Beam),
        ("goal_test", !is_two_way),
        ("count_goal", !is_two_way),
        ("duplicates", !is_two_way),
        ("tree", !is_two_way),
    ];
    options.into_iter().filter(|&(_, bears)| !bears).map(|(id, _)| id)
}

pub fn run(algorithm: Algorithm, args: &TraceArgs) -> Result<Exit> {
    let flags = args.rules.for_any_of(&[algorithm])?;
    args.tuning.check(&[algorithm])?;
    let source = Source::open(&args.problem)?;
    let file = source.parse()?;
    let output = args.output.open(source.files(), &[Format::Svg])?;
    refuse_if(args.tree && !output.wants_figure(), "--tree", "with no figure: it is for svg, html and --figure")?;
    refuse_if(args.tree && algorithm == Algorithm::Bidirectional, "--tree", "on a search that grows two")?;
    let view = args.view.view(output.format)?;
    let tuning = args.tuning.or(&file.exam);
    let method = tuning.method(file.method(algorithm, &flags))?;

    let query = args.heuristic.query(&args.route);
    let (problem, heuristic) = if method.rules.need_h(algorithm) {
        let (problem, name) = source.locate(file.informed(&query))?;
        let changed = query.heuristic.is_some() || !query.h.is_empty();
        (problem, changed.then(|| query.h.iter().fold(name, |text, change| format!("{text}, {change}"))))
    } else {
        args.heuristic.refuse(&format!("on {algorithm}, which does not look at h"))?;
        (source.locate(file.blind(&query))?, None)
    };

    let problem = tuning.problem(problem, algorithm)?;
    let limits = args.limits.limits();
    let spinner = progress::spinner("searching");
    let run = engine::solve(&problem, method, limits);
    check_turns(args.view.turns, &run)?;
    let request = args.view.request(output.format);
    let record = || trace::record(&problem, method, limits, &run, request).map_err(too_long);
    let trace = (!args.view.summary && output.format != Format::Svg).then(record).transpose()?;
    let has_figure = output.needs_figure
        || args.tree
        || (output.wants_figure() && trace.is_some() && Scenery::is_light(&problem.space));
    let is_sketched = trace.is_some()
        && request.audience == Audience::Reader
        && !view.blank
        && !(has_figure && file.kind() == Kind::Grid);
    let is_drawn = is_sketched && draws_grid(&problem) && run.limit().is_none();
    let report = SearchReport {
        notation: args.style.notation(&problem, args.output.lang(file.lang), &file),
        title: file.title.as_deref(),
        method,
        heuristic,
        run: &run,
        trace: trace.as_ref(),
        scene: is_drawn.then(|| trace::scenes(&problem, method, limits, &[run.end()]).pop()).flatten(),
        is_sketched,
        cheaper: run.path().filter(|_| !view.blank).and_then(|path| optimum::cheaper(&problem, method, path)),
        view,
    };
    drop(spinner);
    let figures = Figures { report: &report, limits, turns: args.view.turns };
    let is_played = output.format == Format::Html && has_figure && !args.tree && Scenery::is_light(&problem.space);
    let document = || Document {
        film: is_played.then(|| figures.film()).flatten(),
        ..args.view.with_summary(output.format, report.document(), || report.summary_table())
    };
    if has_figure {
        output.illustrate(document, || if args.tree { figures.tree() } else { figures.map() }, || ())?;
    } else {
        output.emit(document, || json::search::search(&report))?;
    }

    let Some(limit) = run.limit() else { return Ok(Exit::Done) };
    failure::stopped(&stopped(limit, method, &run, trace.is_some_and(|trace| trace.shortened)));
    Ok(Exit::Limit)
}

fn check_turns(turns: Option<TurnRange>, run: &Run) -> Result<(), Fault> {
    let last = run.rounds.iter().map(|round| round.turns).max().unwrap_or(run.counts.turns);
    turns.filter(|range| range.from > last).map_or(Ok(()), |range| Err(no_such_turn(range)))
}

pub fn no_such_turn(range: TurnRange) -> Fault {
    Fault::new(format!("this run has no turn {}", range.from), "choose earlier turns, or remove --turns")
}

pub fn too_long(TooLong(most): TooLong) -> OverLimit {
    let cause = format!("this table would list more than {} entries", Lang::En.count(most));
    OverLimit(Fault::new(cause, "ask for part of it with --turns 0..50, or for the result alone with --summary"))
}

pub fn stopped(limit: Limit, method: Method, run: &Run, shortened: bool) -> Fault {
    let shown = if shortened { " Only its beginning is shown." } else { "" };
    let cause = format!(
        "{} It had expanded {} nodes.{shown}",
        why_stopped(Lang::En, limit, method),
        Lang::En.count(run.counts.expanded)
    );
    let raise = match limit {
        Limit::Expansions | Limit::Effort => "raise --max-expansions",
        Limit::Memory => "raise --max-memory",
        Limit::Cost => "write the costs in a larger unit",
    };
    let circles = method.may_circle();
    Fault::new(cause, if circles { format!("try --duplicates path, or {raise}") } else { raise.to_owned() })
}
