//! `search ALGORITHM PROBLEM`, for the searches that look for a path.

use super::options::groups::{ESTIMATES, LAYOUT};
use super::options::{Opt, Options};
use super::presentation::{Format, Presentation};
use super::session::Session;
use super::source::OpenedProblem;
use super::{Output, Report, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::Keyword;
use crate::base::lang::Style;
use crate::base::message::Message;
use crate::engine::rules::Algorithm;
use crate::engine::trace::{self, Audience, TooLong};
use crate::engine::{self, Limit, Method, Run};
use crate::judge::AskedColumn;
use crate::problem::{Kind, Problem};
use crate::report::layout::MOST_VERTICES;
use crate::report::replay::Figures;
use crate::report::scenery::ProblemPicture;
use crate::report::search::{Part, SearchReport, draws_grid, why_stopped};
use crate::report::{Notation, json};
use crate::study::optimum;
use crate::study::ways::{BestRoute, solve_with_ways};

pub fn run(session: &Session, algorithm: Algorithm) -> Result<Report> {
    let loaded = session.problem()?;
    let options = session.options.tuned_like(&loaded.tuning);
    options.check_rules(&[algorithm])?;
    options.check_tuning(&[algorithm])?;
    let presentation = session.presentation(&[Format::Svg])?;
    let format = presentation.format;
    check_figure(&options, presentation, algorithm)?;
    let (view, mut request) = session.view(format)?;
    let method = options.sized(loaded.method(algorithm, &options))?;
    let (problem, heuristic) = pose(session, &loaded, method)?;
    let problem = options.posed_to(problem, algorithm)?;
    let (limits, lang) = (options.limits(), session.lang());

    let notation = loaded.notation(&problem, lang, &options);
    check_layout(&options, notation, method, format)?;
    request.has_paths = notation.shows_parents(method);
    request.turns_of_rounds |= LAYOUT.iter().any(|&option| options.has(option));

    let progress = session.progress(errors::searching(), None);
    let (run, ways) = solve(&problem, method, &options)?;
    let record = || trace::record(&problem, method, limits, &run, request).map_err(too_long);
    let trace = (!options.summary && format != Format::Svg)
        .then(record)
        .transpose()?;
    let shown_path = run.path().filter(|_| !view.blank);
    let cheaper = shown_path.and_then(|path| optimum::cheaper(&problem, method, path));
    drop(progress);
    let stop = run
        .limit()
        .map(|limit| stopped(limit, method, &run, trace.as_ref()));

    if format == Format::Json {
        let output = Output::stream(move |out| {
            let notation = loaded.notation(&problem, lang, &options);
            let report = SearchReport::new(notation, method, &run, trace.as_ref());
            json::search::search(&SearchReport {
                cheaper,
                ways: ways.as_deref(),
                view,
                ..report
            })
            .write(out)
        });
        return Ok(Report::unless_stopped(output, stop));
    }
    let report = SearchReport {
        title: loaded.title(lang),
        heuristic,
        cheaper,
        ways: ways.as_deref(),
        is_imported: loaded.is_imported,
        only: &options.only,
        view,
        ..SearchReport::new(notation, method, &run, trace.as_ref())
    };
    let output = output(report, &options, presentation, request.audience)?;
    Ok(Report::unless_stopped(output, stop))
}

/// The run, and the best way to each state if a map will show it.
fn solve(
    problem: &Problem,
    method: Method,
    options: &Options,
) -> Result<(Run, Option<Vec<BestRoute>>)> {
    let is_map = matches!(problem.space.kind(), Kind::Graph | Kind::Grid);
    let (run, ways) = if is_map && !options.summary {
        solve_with_ways(problem, method, options.limits())
    } else {
        (engine::solve(problem, method, options.limits()), None)
    };
    let longest_round = run.rounds.iter().map(|round| round.turns).max();
    let last_turn = longest_round.unwrap_or(run.counts.turns);
    if let Some(range) = options.turns.filter(|range| range.from > last_turn) {
        return Err(errors::no_such_turn(range.from));
    }
    let ways = ways.filter(|_| run.limit().is_none());
    Ok((run, ways))
}

/// The report as a document, with its sketch, its figure or its film.
fn output(
    mut report: SearchReport,
    options: &Options,
    presentation: Presentation,
    audience: Audience,
) -> Result<Output> {
    let (problem, run, limits) = (report.notation.problem, report.run, options.limits());
    let has_figure = has_figure(&report, options, presentation);
    report.is_sketched = report.trace.is_some()
        && audience == Audience::Reader
        && !report.view.blank
        && !(has_figure && problem.space.kind() == Kind::Grid);
    if report.is_sketched && draws_grid(problem) && run.limit().is_none() {
        report.scene = trace::scenes(problem, report.method, limits, &[run.end()]).pop();
    }
    let mut document = report.document();
    let figures = Figures {
        report: &report,
        limits,
        turns: options.turns,
        has_code: options.code,
    };
    if options.summary {
        presentation.add_summary(&mut document, || report.summary_table());
    }
    if presentation.format == Format::Html {
        document.omission = figures.skipped().filter(|_| options.only.is_empty());
        if options.tree {
            document.film = figures.tree_film();
            if document.film.is_none() && figures.tree().is_err() {
                document.omission = Some(figures.smaller_tree());
            }
        } else if has_figure && ProblemPicture::is_light(&problem.space) {
            document.film = figures.film();
        }
    }
    match (has_figure, options.tree) {
        (true, true) => presentation.illustrated(document, || figures.tree()),
        (true, false) => presentation.illustrated(document, || figures.map()),
        (false, _) => Ok(presentation.document(document)),
    }
}

fn has_figure(report: &SearchReport, options: &Options, presentation: Presentation) -> bool {
    let is_asked = presentation.needs_figure || options.tree || options.code;
    let comes_unasked = presentation.wants_figure()
        && report.trace.is_some()
        && ProblemPicture::is_light(&report.notation.problem.space);
    (is_asked || comes_unasked) && (options.only.is_empty() || options.only.contains(&Part::Figure))
}

/// Refuses a tree or a listing that this format or this algorithm cannot have.
fn check_figure(options: &Options, presentation: Presentation, algorithm: Algorithm) -> Result<()> {
    if !presentation.wants_figure() {
        options.refuse(&[Opt::Tree, Opt::Code], errors::no_figure())?;
    } else if !Opt::Tree.bears_on(algorithm) {
        options.refuse(&[Opt::Tree], errors::two_trees())?;
    }
    if !Opt::Code.bears_on(algorithm) {
        options.refuse(&[Opt::Code], errors::no_listing())?;
    }
    Ok(())
}

/// Refuses a layout that this table cannot have.
fn check_layout(
    options: &Options,
    notation: Notation,
    method: Method,
    format: Format,
) -> Result<()> {
    if matches!(format, Format::Json | Format::Svg) {
        options.refuse(
            &[LAYOUT, &[Opt::Only]].concat(),
            errors::on(format.to_string()),
        )?;
    }
    if method.algorithm.has_own_loop() {
        options.refuse(LAYOUT, errors::on(method.algorithm.word()))?;
    }
    if notation.has_vertex_columns(method) {
        options.refuse(LAYOUT, errors::on("--style vertices"))?;
    } else if options.style == Some(Style::Vertices) {
        return Err(errors::no_vertex_columns(MOST_VERTICES));
    }
    if options.shown_columns.contains(&AskedColumn::Result) {
        Err(errors::result_is_no_column())
    } else {
        Ok(())
    }
}

/// The problem, and its heuristic in words if the user chose or changed it.
pub(super) fn pose(
    session: &Session,
    loaded: &OpenedProblem,
    method: Method,
) -> Result<(Problem, Option<String>)> {
    let (options, query) = (&session.options, session.options.query());
    let shows_h = super::options::show_h(&options.shown_columns);
    if !method.rules.need_h(method.algorithm) && !shows_h {
        options.refuse(ESTIMATES, errors::blind(method.algorithm.word()))?;
        return Ok((loaded.file.blind(&query)?, None));
    }
    let (problem, name) = loaded.file.informed(&query)?;
    let heuristic = options.heuristic_in_words(name);
    Ok((problem, options.changes_h().then_some(heuristic)))
}

pub fn too_long(TooLong(most): TooLong) -> Diagnostic {
    errors::too_long(Message::count(most)).stopped()
}

/// How to get past a limit.
pub fn way_past(limit: Limit) -> Message {
    match limit {
        Limit::Expansions | Limit::Effort => errors::raise(Opt::MaxExpansions.flag()),
        Limit::Memory => errors::raise(Opt::MaxMemory.flag()),
        Limit::Cost => errors::larger_unit(),
    }
}

fn stopped(limit: Limit, method: Method, run: &Run, trace: Option<&trace::Trace>) -> Diagnostic {
    let why = Message::worded(|lang| why_stopped(lang, limit, method));
    let mut cause = errors::stopped_after(why, Message::count(run.counts.expanded));
    if trace.is_some_and(|trace| trace.shortened) {
        cause = errors::beginning_only(cause);
    }
    let mut help = way_past(limit);
    if method.may_circle() {
        help = errors::try_path(help);
    }
    Diagnostic::new(cause, help)
}
