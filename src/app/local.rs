//! `search hill-climbing`, `search annealing` and `search cooling`.

use super::options::groups::ESTIMATES;
use super::options::{Opt, Options, or_default};
use super::presentation::{Format, Presentation};
use super::session::Session;
use super::trace::{too_long, way_past};
use super::{Output, Report, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::message::Message;
use crate::base::rng::{DEFAULT_SEED, Random};
use crate::document::{Document, DocumentBlock};
use crate::engine::local::{Climber, Cooling, Local};
use crate::engine::trace::Rows;
use crate::engine::{Limit, Limits};
use crate::problem::queens::Queens;
use crate::problem::{Kind, Landscape, Walker};
use crate::report::local::{Chessboard, LocalReport, LocalView};
use crate::report::rates::{self, Odds};
use crate::report::{charts, json};
use crate::study::Runs;
use crate::study::audit::MAX_STATES;
use crate::study::trials::{Rates, Starts};

/// The most steps that people are shown whole: all those of annealing, by default.
const READABLE_STEPS: usize = 3001;
/// They are fewer where their boards would hold more queens than this in all.
const READABLE_QUEENS: usize = 100_000;

fn schedule(options: &Options) -> Cooling {
    let default = Cooling::default();
    Cooling {
        t0: options.t0.unwrap_or(default.t0),
        alpha: options.alpha.unwrap_or(default.alpha),
        max_steps: options.max_steps.unwrap_or(default.max_steps),
    }
}

pub fn climb(session: &Session) -> Result<Report> {
    let options = &session.options;
    run(session, Local::climbing(options.sideways, options.restarts))
}

pub fn anneal(session: &Session) -> Result<Report> {
    run(session, Local::Annealing(schedule(&session.options)))
}

fn run(session: &Session, method: Local) -> Result<Report> {
    let (loaded, options) = (session.problem()?, &session.options);
    let (lang, title) = (session.lang(), loaded.title(session.lang()));
    if loaded.file.kind() == Kind::Queens {
        options.refuse(&[ESTIMATES, &[Opt::To]].concat(), errors::on_queens())?;
        let (size, start) = loaded.file.queens(options.from.as_deref())?;
        let start = start.map_or_else(
            || Start::DrawnLike(Queens::new(vec![0; size])),
            Start::Given,
        );
        let budget = method.default_budget();
        return search(session, title, Chessboard(lang), start, method, budget);
    }
    let (problem, _) = loaded.file.informed(&options.query())?;
    let mut starts = Vec::new();
    if options.runs.is_some() || options.restarts {
        starts.extend(problem.space.all_states()?.take(MAX_STATES + 1));
        if starts.len() > MAX_STATES {
            return Err(errors::too_many_starts(Message::count(MAX_STATES)).stopped());
        }
    }
    let notation = loaded.notation(&problem, lang, options);
    let start = Start::Given(Walker::new(&problem, &starts));
    let budget = Limits::default().expansions;
    search(session, title, notation, start, method, budget)
}

enum Start<L> {
    Given(L),
    /// At random, among the states of the same problem as this one.
    DrawnLike(L),
}

impl<L: Landscape> Start<L> {
    /// Whether a run, or the batch of `runs`, starts from states that are drawn at random.
    fn is_drawn(&self, runs: Option<Runs>) -> bool {
        runs.map_or(matches!(self, Self::DrawnLike(_)), |runs| runs != Runs::All)
    }

    fn state(self, random: &mut Random) -> L {
        match self {
            Self::Given(state) => state,
            Self::DrawnLike(sample) => sample.drawn(random),
        }
    }
}

/// `budget` is the neighbours that may be evaluated, unless the user says otherwise.
fn search<T: LocalView>(
    session: &Session,
    title: Option<&str>,
    terrain: T,
    start: Start<T::State>,
    method: Local,
    budget: u64,
) -> Result<Report> {
    let options = &session.options;
    let has_steps = options.runs.is_none() && !options.summary;
    let presentation = session.presentation(if has_steps { &[Format::Svg] } else { &[] })?;
    let seed = options.seed.unwrap_or(DEFAULT_SEED);
    let budget = options.max_expansions.unwrap_or(budget);
    let draws = start.is_drawn(options.runs) || method != Local::CLIMB;
    if !draws {
        options.refuse(&[Opt::Seed], errors::nothing_drawn())?;
    }
    if let Some(runs) = options.runs {
        let (Start::Given(sample) | Start::DrawnLike(sample)) = start;
        let starts = Starts { sample, runs, seed };
        let all = measure(session, &starts, &[method], |_| budget)?;
        let output = presentation.either(
            || rates::document(terrain, title, &starts, &all),
            || json::local::rates(&all[0]),
        );
        let stop = all[0].stopped.then(out_of_neighbours);
        return Ok(Report::unless_stopped(output, stop));
    }

    let (view, request) = session.view(presentation.format)?;
    let mut starts = Random::new(seed);
    let start = start.state(&mut starts);
    let size = start.size();
    let mut rows =
        has_steps.then(|| Rows::new(request, READABLE_STEPS.min(READABLE_QUEENS / size)));
    let mut climber = Climber::new(method, seed, starts, budget);
    let trial = climber.run(start, |state, step| {
        rows.iter_mut()
            .for_each(|rows| rows.offer(step.number, size, || (state.clone(), step)));
    });
    let steps = rows.map(Rows::finish).transpose().map_err(too_long)?;
    if let (Some(range), Some(0)) = (options.turns, steps.as_ref().map(|steps| steps.kept())) {
        return Err(errors::no_such_turn(range.from));
    }
    let report = LocalReport {
        terrain,
        title,
        method,
        seed: draws.then_some(seed),
        trial: &trial,
        steps: steps.as_ref(),
        view,
    };
    let stop = trial.stopped.then(out_of_neighbours);
    Ok(Report::unless_stopped(
        output(&report, options, presentation)?,
        stop,
    ))
}

fn output<T: LocalView>(
    report: &LocalReport<T>,
    options: &Options,
    presentation: Presentation,
) -> Result<Output> {
    // The curves of annealing would give away what a blank table asks for.
    let is_given_away = report.view.blank && matches!(report.method, Local::Annealing(_));
    if is_given_away && presentation.needs_figure {
        options.refuse(&[Opt::Blank], errors::on_curves())?;
    }
    let document = || document(report, options, presentation);
    let json = || json::local::trial(report);
    if report.steps.is_some() && !is_given_away {
        presentation.any(document, || charts::local(report), json)
    } else {
        Ok(presentation.either(document, json))
    }
}

fn document<T: LocalView>(
    report: &LocalReport<T>,
    options: &Options,
    presentation: Presentation,
) -> Document {
    let mut document = report.document();
    if options.summary {
        presentation.add_summary(&mut document, || report.summary_table());
    }
    if presentation.format == Format::Html {
        document.film = report.film();
        document.omission = report.skipped();
    }
    // The boards of the player do not replace the curves.
    if document.film.is_some() {
        let curves = match report.method {
            Local::Annealing(_) => charts::local(report).ok(),
            Local::Climbing { .. } => charts::landscape(report),
        };
        document
            .blocks
            .splice(..0, curves.map(DocumentBlock::Figure));
    }
    document
}

/// The rates of each of `methods`, on the same starts.
pub fn measure<L: Landscape>(
    session: &Session,
    starts: &Starts<L>,
    methods: &[Local],
    default_budget: impl Fn(Local) -> u64,
) -> Result<Vec<Rates>> {
    let most = Message::count(starts.most());
    let count = starts
        .count()
        .ok_or_else(|| errors::too_many_runs(most).stopped())?;
    let is_doomed = |&method: &Local| starts.would_exhaust(method, default_budget(method));
    if session.options.max_expansions.is_none() && methods.iter().any(is_doomed) {
        return Err(errors::batch_too_long(Message::count(count)).stopped());
    }
    let progress = session.progress(errors::measuring(), Some(count * methods.len() as u64));
    let measure = |&method: &Local| {
        let budget = session.options.max_expansions;
        starts.measure(method, budget.unwrap_or(default_budget(method)), &progress)
    };
    Ok(methods.iter().map(measure).collect())
}

pub fn out_of_neighbours() -> Diagnostic {
    Diagnostic::new(
        Message::worded(|lang| lang.stopped(lang.limit_of_neighbours())),
        way_past(Limit::Expansions),
    )
}

pub fn cooling(session: &Session) -> Result<Report> {
    let options = &session.options;
    let odds = Odds {
        cooling: schedule(options),
        rises: or_default(&options.delta, &[1.0, 2.0, 3.0]),
        temperatures: or_default(&options.temperature, &[2.0, 1.0, 0.25]),
        below: or_default(&options.below, &[0.01]),
    };
    Ok(Report::new(session.presentation(&[Format::Svg])?.any(
        || odds.document(session.lang()),
        || Ok(charts::odds(session.lang(), &odds)),
        || json::local::odds(&odds),
    )?))
}
