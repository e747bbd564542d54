//! `search ALGORITHM PROBLEM`, for the searches that look for a path.

use super::options::groups::{ESTIMATES, LAYOUT};
use super::options::{Opt, Options};
use super::presentation::Format;
use super::session::Session;
use super::source::Loaded;
use super::{Output, Report, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::Keyword;
use crate::base::lang::Style;
use crate::base::message::Message;
use crate::engine::rules::Algorithm;
use crate::engine::trace::{self, Audience, TooLong};
use crate::engine::{self, Limit, Method, Run};
use crate::judge::Column;
use crate::problem::{Kind, Problem};
use crate::report::layout::MOST_VERTICES;
use crate::report::replay::Figures;
use crate::report::scenery::Scenery;
use crate::report::search::{Part, SearchReport, draws_grid, why_stopped};
use crate::report::{Notation, json};
use crate::study::optimum;
use crate::study::ways::solve_with_ways;

pub fn run(session: &Session, algorithm: Algorithm) -> Result<Report> {
    let loaded = session.problem()?;
    let options = session.options.tuned_like(&loaded.tuning);
    options.check_rules(&[algorithm])?;
    options.check_tuning(&[algorithm])?;
    let presentation = session.presentation(&[Format::Svg])?;
    let format = presentation.format;
    if !presentation.wants_figure() {
        options.refuse(&[Opt::Tree, Opt::Code], errors::no_figure())?;
    } else if !Opt::Tree.bears_on(algorithm) {
        options.refuse(&[Opt::Tree], errors::two_trees())?;
    }
    if !Opt::Code.bears_on(algorithm) {
        options.refuse(&[Opt::Code], errors::no_listing())?;
    }
    let (view, mut request) = session.view(format)?;
    let method = options.sized(loaded.method(algorithm, &options))?;
    let (problem, heuristic) = pose(session, &loaded, method)?;
    let problem = options.posed_to(problem, algorithm)?;
    let limits = options.limits();
    let lang = session.lang();

    let notation = loaded.notation(&problem, lang, &options);
    check_layout(&options, notation, method, format)?;
    request.has_paths = notation.shows_parents(method);
    request.turns_of_rounds |= LAYOUT.iter().any(|&option| options.has(option));

    let progress = session.progress(errors::searching(), None);
    let (run, ways) = if matches!(loaded.file.kind(), Kind::Graph | Kind::Grid) && !options.summary
    {
        solve_with_ways(&problem, method, limits)
    } else {
        (engine::solve(&problem, method, limits), None)
    };
    let ways = ways.filter(|_| run.limit().is_none());
    let last_turn = run
        .rounds
        .iter()
        .map(|round| round.turns)
        .max()
        .unwrap_or(run.counts.turns);
    if let Some(range) = options.turns.filter(|range| range.from > last_turn) {
        return Err(errors::no_such_turn(range.from));
    }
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
    let is_light = Scenery::is_light(&problem.space);
    let has_figure = (presentation.needs_figure
        || options.tree
        || options.code
        || (presentation.wants_figure() && trace.is_some() && is_light))
        && (options.only.is_empty() || options.only.contains(&Part::Figure));
    let is_sketched = trace.is_some()
        && request.audience == Audience::Reader
        && !view.blank
        && !(has_figure && loaded.file.kind() == Kind::Grid);
    let is_drawn = is_sketched && draws_grid(&problem) && run.limit().is_none();
    let report = SearchReport {
        title: loaded.title(session.lang()),
        heuristic,
        scene: if is_drawn {
            trace::scenes(&problem, method, limits, &[run.end()]).pop()
        } else {
            None
        },
        is_sketched,
        cheaper,
        ways: ways.as_deref(),
        is_imported: loaded.is_imported,
        only: &options.only,
        view,
        ..SearchReport::new(notation, method, &run, trace.as_ref())
    };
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
    if format == Format::Html {
        document.omission = figures.skipped().filter(|_| options.only.is_empty());
        if options.tree {
            document.film = figures.tree_film();
            if document.film.is_none() && figures.tree().is_err() {
                document.omission = Some(figures.smaller_tree());
            }
        } else if has_figure && is_light {
            document.film = figures.film();
        }
    }
    let output = if has_figure {
        presentation.illustrated(document, || {
            if options.tree {
                figures.tree()
            } else {
                figures.map()
            }
        })?
    } else {
        presentation.document(document)
    };
    Ok(Report::unless_stopped(output, stop))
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
    if options.shown_columns.contains(&Column::Result) {
        Err(errors::result_is_no_column())
    } else {
        Ok(())
    }
}

/// The problem, and its heuristic in words if the user chose or changed it.
pub(super) fn pose(
    session: &Session,
    loaded: &Loaded,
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
