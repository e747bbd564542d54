//! `search heuristic`, `search info` and `search growth`.

use std::path::PathBuf;

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;

use super::Exit;
use super::failure::{self, OverLimit};
use super::input::Source;
use super::options::{RouteArgs, RuleArgs, StyleArgs, refuse_if};
use super::output::{Format, OutputArgs};
use crate::study::audit::{Audit, MAX_STATES, Truth};
use crate::study::facts::Facts;
use crate::study::growth::{Growth, Machine};
use crate::study::exercise::review::Review;
use crate::report::json;
use crate::problem::file::{Fault, Query};
use crate::base::lang::Lang;
use crate::problem::Kind;
use crate::report::audit::{self, AuditReport, Detail, MOST_ROWS};
use crate::report::{charts, facts, growth};
use crate::engine::rules::{Algorithm, Layer};
use crate::engine::trace::Audience;

/// The most states whose tables a spreadsheet gets.
const MOST_ROWS_IN_A_SHEET: usize = 20_000;

#[derive(Args)]
#[command(after_help = "Examples:
  search heuristic cheikh --h M=12
  search heuristic taquin --heuristic misplaced --heuristic manhattan")]
pub struct AuditArgs {
    /// A TOML file, - for standard input, or a bundled problem
    problem: PathBuf,
    /// A heuristic to check; repeat it to compare several [default: the problem's]
    #[arg(long, value_name = "NAME")]
    heuristic: Vec<String>,
    /// Change one value of h; repeatable
    #[arg(long, value_name = "STATE=VALUE")]
    h: Vec<String>,
    /// The verdicts, with no table
    #[arg(long)]
    summary: bool,
    /// The tables to fill in
    #[arg(long, conflicts_with = "summary")]
    blank: bool,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Args)]
#[command(after_help = "Example:\n  search info senegal")]
pub struct InfoArgs {
    /// A TOML file, - for standard input, or a bundled problem
    problem: PathBuf,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    style: StyleArgs,
}

#[derive(Args)]
#[command(after_help = "Example:\n  search growth --branching 10 --depths 4,6,8")]
pub struct GrowthArgs {
    /// The successors of each node; several with commas
    #[arg(long, value_name = "B", value_delimiter = ',', default_value = "10", value_parser = clap::value_parser!(u32).range(1..))]
    branching: Vec<u32>,
    /// The depths, with commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "4,6,8,10,12,14", value_parser = clap::value_parser!(u32).range(..=10_000))]
    depths: Vec<u32>,
    /// Nodes generated in a second
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    rate: u64,
    /// The memory that a node takes
    #[arg(long, value_name = "SIZE", default_value = "1kB")]
    node_size: ByteSize,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn audit(args: &AuditArgs) -> Result<Exit> {
    let source = Source::open(&args.problem)?;
    let file = source.parse()?;
    let output = args.output.open(source.files(), if args.blank { &[] } else { &[Format::Svg] })?;
    refuse_if(args.blank && output.format == Format::Json, "--blank", "on json")?;
    let flags = args.rules.for_any_of(&[Algorithm::Ucs, Algorithm::Astar])?;
    let asked: Vec<_> = match (&args.heuristic[..], file.table_names().count()) {
        ([], 0) => vec![None],
        ([], _) => file.heuristics().into_iter().map(Some).collect(),
        (names, _) => names.iter().cloned().map(Some).collect(),
    };
    let informed =
        |heuristic| source.locate(file.informed(&Query { heuristic, h: args.h.clone(), ..args.route.query() }));
    let (problems, names): (Vec<_>, Vec<_>) = asked.into_iter().map(informed).collect::<Result<_>>()?;
    if problems[0].goals().is_empty() {
        return Err(Fault::needs_goal("the check of a heuristic").into());
    }

    let (lang, truth) = (args.output.lang(file.lang), Truth::new(&problems[0]));
    let most_rows = if output.format.audience() == Audience::Sheet { MOST_ROWS_IN_A_SHEET } else { MOST_ROWS };
    let has_tables = !args.summary && truth.as_ref().is_some_and(|truth| truth.states.len() <= most_rows);
    if args.blank && !has_tables {
        return Err(
            OverLimit(Fault::new("this problem has too many states for a table to fill in", "remove --blank")).into()
        );
    }
    let methods = [Algorithm::Ucs, Algorithm::Astar].map(|algorithm| file.method(algorithm, &flags));
    let report = |(problem, name)| {
        let audit = Audit::new(truth.as_ref()?, problem);
        let fortunes = has_tables.then(|| audit.fortunes(methods)).flatten();
        Some(AuditReport { notation: args.style.notation(problem, lang, &file), name, audit, fortunes })
    };
    let reports: Vec<_> = problems.iter().zip(names.iter().map(String::as_str)).filter_map(report).collect();
    let document = || {
        let detail = match has_tables {
            true if args.blank => Detail::Blank,
            true => Detail::Tables,
            false => Detail::Summary,
        };
        let mut document = audit::document(lang, file.title.as_deref(), &reports, detail);
        if !has_tables && output.format.audience() == Audience::Sheet {
            document.table(audit::summary_table(lang, &reports));
        }
        document
    };
    let json = || json::analysis::audits(&names, &reports, args.summary);
    if args.blank {
        output.emit(document, json)
    } else {
        output.illustrate(document, || charts::audits(&reports), json)
    }?;
    if truth.is_none() {
        failure::stopped(&Fault::new(
            Lang::En.too_large_to_check(Lang::En.count(MAX_STATES)).to_string(),
            "try a smaller problem of the same kind",
        ));
    }
    Ok(if truth.is_some() { Exit::Done } else { Exit::Limit })
}

pub fn info(args: &InfoArgs) -> Result<Exit> {
    let source = Source::open(&args.problem)?;
    let file = source.parse()?;
    let output = args.output.open(source.files(), &[])?;
    let (lang, title) = (args.output.lang(file.lang), file.title.as_deref());
    if file.kind() == Kind::Queens {
        args.route.refuse("on queens")?;
        let (size, _) = file.queens(None)?;
        output.emit(|| facts::queens(lang, title, size), || json::analysis::queens(size))?;
        return Ok(Exit::Done);
    }
    let problem = source.locate(file.blind(&args.route.query()))?;
    let spinner = super::progress::spinner("measuring");
    let facts = Facts::new(&problem);
    drop(spinner);
    let informed = file.informed(&args.route.query()).ok().map(|(problem, _)| problem);
    let review = Review::new(informed.as_ref().unwrap_or(&problem), informed.is_some(), &|algorithm| {
        file.method(algorithm, &Layer::default())
    });
    let whole = output.format.audience() != Audience::Reader;
    let document =
        || facts::document(args.style.notation(&problem, lang, &file), title, &facts, review.as_ref(), whole);
    output.emit(document, || json::analysis::facts(&problem, &facts, review.as_ref()))?;
    Ok(Exit::Done)
}

pub fn growth(args: &GrowthArgs) -> Result<Exit> {
    let output = args.output.open([], &[Format::Svg])?;
    let machine = Machine { nodes_per_second: args.rate as f64, bytes_per_node: args.node_size.as_u64().max(1) as f64 };
    let trees: Vec<_> =
        args.branching.iter().flat_map(|&b| args.depths.iter().map(move |&d| Growth::new(b, d))).collect();
    let lang = args.output.lang(None);
    output.illustrate(
        || growth::document(lang, &trees, machine),
        || Ok(charts::growth(lang, &trees)),
        || json::analysis::growth(&trees, machine),
    )?;
    Ok(Exit::Done)
}
