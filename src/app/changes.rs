//! `search lpastar`, `search dstar-lite` and `search glue`.

use std::sync::Arc;

use super::options::{Opt, Options};
use super::presentation::Format;
use super::session::Session;
use super::source::OpenedProblem;
use super::trace::{too_long, way_past};
use super::{Report, errors};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::keyword::Keyword;
use crate::base::message::Message;
use crate::engine::Limit;
use crate::engine::rules::{Planner, Rules};
use crate::engine::trace::RepairRecorder;
use crate::problem::changing::Change;
use crate::problem::file::{Events, ProblemFile};
use crate::problem::grid::zones::MAX_LINKS;
use crate::problem::{self, Heuristic, Kind, Problem, Ruler, World};
use crate::report::gluing::GluingReport;
use crate::report::replanning::ReplanningReport;
use crate::report::scenery::ProblemPicture;
use crate::report::{charts, films, json};
use crate::study::gluing::{Gluing, GluingError, MAX_CELLS_SEARCHED};
use crate::study::replanning::{Halt, Replanner};

pub fn plan(session: &Session, planner: Planner) -> Result<Report> {
    let (loaded, options, lang) = (session.problem()?, &session.options, session.lang());
    let presentation = session.presentation(if options.summary { &[] } else { &[Format::Svg] })?;
    let (view, request) = session.view(presentation.format)?;
    let (file, rules) = (&loaded.file, rules(&loaded, options, planner)?);
    let events = events(file, options)?;
    let (problem, ruler) = pose(session, file, planner, &events)?;
    let hidden = events.hidden.as_deref().filter(|_| ruler.is_some());
    if events.changes.is_empty() && hidden.is_none() {
        options.refuse(&[Opt::Drain], errors::nothing_to_repair())?;
    }

    let mut replanner = Replanner::new(&problem, ruler, rules, options.limits());
    replanner.drain = options.drain;
    replanner.recorder = (!options.summary).then(|| RepairRecorder::new(request));
    let progress = session.progress(errors::planning(), None);
    let route = match hidden {
        Some(hidden) => replanner.walk(hidden, events.sight).map(Some),
        None => replanner.follow(&events.changes).map(|()| None),
    };
    drop(progress);
    let plans = replanner.plans;
    let route = route.map_err(|halt| refusal(halt, plans.len(), &problem, &events))?;
    let notation = loaded.notation(&problem, lang, options);
    let title = loaded.title(session.lang());
    let report = ReplanningReport {
        notation,
        title,
        planner,
        rules,
        plans: &plans,
        route: route.as_ref(),
        view,
    };
    let document = || {
        let mut document = report.document();
        if presentation.format == Format::Html && ProblemPicture::is_light(&problem.space) {
            document.film = films::repairs(&report);
            document.omission = films::skipped(&report);
        }
        document
    };
    let json = || json::changes::plans(&report);
    let has_figure =
        presentation.needs_figure || (!options.summary && ProblemPicture::is_light(&problem.space));
    Ok(Report::new(if has_figure {
        presentation.any(document, || charts::plans(&report), json)?
    } else {
        presentation.either(document, json)
    }))
}

/// Refuses a problem that cannot change, and a rule that has no effect on a planner.
fn rules(loaded: &OpenedProblem, options: &Options, planner: Planner) -> Result<Rules> {
    let (kind, flags) = (loaded.file.kind(), options.layer());
    if !matches!(kind, Kind::Graph | Kind::Grid) {
        return Err(errors::cannot_change(planner.word()));
    }
    if let Some(idle) = flags.rules.iter().find(|rule| !rule.bears_on_planners()) {
        let flag = format!("--{}", idle.key());
        return Err(errors::no_effect(flag, errors::on(planner.word())));
    }
    Ok(loaded.rules.for_planner(planner, kind, &flags))
}

/// `--block` takes the place of the file's own events.
fn events(file: &ProblemFile, options: &Options) -> Result<Events> {
    let block = file.states(&options.block)?;
    if block.is_empty() {
        return Ok(file.events.clone());
    }
    let change = Change {
        block,
        ..Change::default()
    };
    Ok(Events {
        changes: vec![change],
        ..Events::default()
    })
}

/// The problem with its heuristic; and for D* Lite, the distances to its robot.
fn pose(
    session: &Session,
    file: &ProblemFile,
    planner: Planner,
    events: &Events,
) -> Result<(Problem, Option<Ruler>)> {
    let (options, query) = (&session.options, session.options.query());
    let mut problem = file.blind(&query)?;
    if problem.goals().is_empty() {
        return Err(problem::errors::needs_goal(planner.word()));
    }
    if planner == Planner::DstarLite {
        let ruler = file.ruler(&query)?;
        options.refuse(&[Opt::H], errors::follows_robot())?;
        problem.heuristic = ruler.to(problem.goals());
        return Ok((problem, Some(ruler)));
    }
    if let Some(index) = events.changes.iter().position(|own| own.robot.is_some()) {
        return Err(errors::moving_start().at(events.places.get(index).cloned()));
    }
    if options.changes_h() || file.kind() == Kind::Grid || !file.heuristics().is_empty() {
        problem = file.informed(&query)?.0;
    }
    Ok((problem, None))
}

/// Why the plan with this number was not made.
fn refusal(halt: Halt, plan: usize, problem: &Problem, events: &Events) -> Diagnostic {
    let name = |state| problem.name(state);
    let error = match halt {
        Halt::FreeEdge(from, to) => errors::free_edge(name(from), name(to)),
        Halt::SteepEdge {
            from,
            to,
            cost,
            fall,
        } => errors::steep_edge(fall, name(from), name(to), cost),
        Halt::GoalNotZero(goal) => errors::goal_not_zero(name(goal)),
        Halt::TooLong(limit) => return too_long(limit),
        Halt::Limit(limit) => {
            let cause = Message::worded(|lang| lang.stopped(lang.limit(limit)));
            let help = match limit {
                Limit::Memory => errors::fewer_changes(),
                _ => way_past(limit),
            };
            return Diagnostic::new(cause, help).stopped();
        }
    };
    match plan.checked_sub(1) {
        Some(change) => error
            .about(errors::after_change(plan))
            .at(events.places.get(change).cloned()),
        None => error,
    }
}

pub fn glue(session: &Session) -> Result<Report> {
    let loaded = session.problem()?;
    let presentation = session.presentation(&[])?;
    let repair = session.options.repair;
    let (world, atlas) = (loaded.file.world()?, &loaded.file.atlas);
    let (World::Grid(grid), Some(&portal)) = (&**world, atlas.portals.first()) else {
        return Err(errors::nothing_to_glue());
    };
    let gluing = Gluing::new(world, grid, atlas, repair).map_err(|unfit| match unfit {
        GluingError::Unreachable { portal, zone } => {
            errors::unreachable_portal(&atlas.zones[zone].name, world.name(atlas.portals[portal]))
                .at(loaded.file.portal_places[portal].clone())
        }
        GluingError::TooManyLinks => errors::too_many_links(Message::count(MAX_LINKS)).stopped(),
        GluingError::TooLarge => {
            errors::too_many_cells(Message::count(MAX_CELLS_SEARCHED)).stopped()
        }
    })?;
    let problem = Problem::new(Arc::clone(world), portal, Vec::new(), Heuristic::Zero);
    let report = GluingReport {
        notation: loaded.notation(&problem, session.lang(), &session.options),
        title: loaded.title(session.lang()),
        gluing: &gluing,
        witness: gluing.witness(),
        distances: repair.then(|| gluing.distances()),
    };
    Ok(Report::new(presentation.either(
        || report.document(),
        || json::changes::gluing(&report),
    )))
}
