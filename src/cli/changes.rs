//! `search lpastar`, `search dstar-lite` and `search glue`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::failure::OverLimit;
use super::input::Source;
use super::options::{HeuristicArgs, LimitArgs, RouteArgs, RuleArgs, StyleArgs, keyword, refuse_if};
use super::output::{Format, OutputArgs};
use super::trace::{ViewArgs, too_long};
use crate::study::gluing::{Gluing, MAX_CELLS_SEARCHED, Unfit};
use crate::study::replanning::{Halt, Replanner};
use crate::engine::Limit;
use crate::report::json;
use crate::problem::file::{Events, Fault};
use crate::base::lang::{Lang, Style};
use crate::problem::changing::Change;
use crate::problem::{Heuristic, Kind, Problem, World};
use crate::report::gluing::GluingReport;
use crate::report::replanning::ReplanningReport;
use crate::report::scenery::Scenery;
use crate::report::{Notation, charts};
use crate::engine::rules::{BlockedCells, Planner, Rule};
use crate::engine::trace::RepairRecorder;

#[derive(Args)]
#[command(after_help = "Examples:\n  search lpastar corridor --block 6,1\n  search dstar-lite robot")]
#[command(mut_arg("goal_test", |argument| argument.hide(true)), mut_arg("duplicates", |argument| argument.hide(true)), mut_arg("first_depth", |argument| argument.hide(true)))]
pub struct PlanArgs {
    /// A TOML file of a grid or a graph, or a bundled problem such as corridor
    problem: PathBuf,
    /// One change, in place of the file's: block this state; repeatable
    #[arg(long, value_name = "STATE")]
    block: Vec<String>,
    /// Empty the queue in each repair, with no stop clause
    #[arg(long)]
    drain: bool,
    /// Whether a newly blocked cell goes through the queue, or loses its g at once
    #[arg(long, value_name = "RULE", value_parser = keyword::<BlockedCells>(), ignore_case = true)]
    blocked_cells: Option<BlockedCells>,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    heuristic: HeuristicArgs,
    #[command(flatten)]
    view: ViewArgs,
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
#[command(after_help = "Examples:\n  search glue zones\n  search glue zones --repair")]
pub struct GlueArgs {
    /// A TOML file of a grid with zones, or the bundled zones
    problem: PathBuf,
    /// Mend the links first, and print them
    #[arg(long)]
    repair: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn plan(planner: Planner, args: &PlanArgs) -> Result<Exit> {
    let source = Source::open(&args.problem)?;
    let file = source.parse()?;
    let output = args.output.open(source.files(), if args.view.summary { &[] } else { &[Format::Svg] })?;
    let view = args.view.view(output.format)?;
    if !matches!(file.kind(), Kind::Graph | Kind::Grid) {
        return Err(Fault::new(
            format!("{planner} is for a world that can change"),
            "give it a grid or a graph, such as corridor",
        )
        .into());
    }
    let mut flags = args.rules.for_planner(planner)?;
    flags.rules.extend(args.blocked_cells.map(Rule::BlockedCells));
    let rules = file.rules.for_planner(planner, file.kind(), &flags);
    let events = match &args.block[..] {
        [] => file.events.clone(),
        typed => {
            Events { changes: vec![Change { block: file.states(typed)?, ..Change::default() }], ..Events::default() }
        }
    };

    let query = args.heuristic.query(&args.route);
    let mut problem = source.locate(file.blind(&query))?;
    if problem.goals().is_empty() {
        return Err(Fault::needs_goal(planner).into());
    }
    let ruler = (planner == Planner::DstarLite).then(|| source.locate(file.ruler(&query))).transpose()?;
    if let Some(ruler) = &ruler {
        refuse_if(!query.h.is_empty(), "--h", "on dstar-lite, whose h follows the robot")?;
        problem.heuristic = ruler.to(problem.goals());
    } else if let Some(index) = events.changes.iter().position(|change| change.robot.is_some()) {
        return source.locate(Err(
            Fault::new("the start of LPA* cannot move", "use dstar-lite").at(events.places.get(index).cloned())
        ));
    } else if query.heuristic.is_some()
        || !query.h.is_empty()
        || file.kind() == Kind::Grid
        || !file.heuristics().is_empty()
    {
        problem = source.locate(file.informed(&query))?.0;
    }
    let hidden = events.hidden.as_deref().filter(|_| ruler.is_some());
    refuse_if(args.drain && events.changes.is_empty() && hidden.is_none(), "--drain", "with no change to repair")?;

    let mut replanner = Replanner::new(&problem, ruler, rules, args.limits.limits());
    replanner.drain = args.drain;
    replanner.recorder = (!args.view.summary).then(|| RepairRecorder::new(args.view.request(output.format)));
    let spinner = super::progress::spinner("planning");
    let route = match hidden {
        Some(hidden) => replanner.walk(hidden, events.sight).map(Some),
        None => replanner.follow(&events.changes).map(|()| None),
    };
    drop(spinner);
    let route = route.map_err(|halt| refusal(halt, replanner.plans.len(), &problem, &events, &source))?;
    let report = ReplanningReport {
        notation: args.style.notation(&problem, args.output.lang(file.lang), &file),
        title: file.title.as_deref(),
        planner,
        rules,
        plans: &replanner.plans,
        route: route.as_ref(),
        view,
    };
    if output.needs_figure || (!args.view.summary && Scenery::is_light(&problem.space)) {
        output.illustrate(|| report.document(), || charts::plans(&report), || json::changes::plans(&report))?;
    } else {
        output.emit(|| report.document(), || json::changes::plans(&report))?;
    }
    Ok(Exit::Done)
}

/// Why the plan with this number was not made.
fn refusal(halt: Halt, plan: usize, problem: &Problem, events: &Events, source: &Source) -> anyhow::Error {
    let when = if plan > 0 { format!("after change {plan}, ") } else { String::new() };
    let edge = |from, to| format!("the edge from {} to {}", problem.name(from), problem.name(to));
    let consistent = "this search needs a consistent heuristic: mend h, or use --heuristic zero";
    let fault = match halt {
        Halt::FreeEdge(from, to) => {
            Fault::new(format!("{when}{} costs 0", edge(from, to)), "this search needs costs above 0; astar does not")
        }
        Halt::SteepEdge { from, to, cost, fall } => {
            Fault::new(format!("{when}h changes by {fall} along {}, which costs {cost}", edge(from, to)), consistent)
        }
        Halt::GoalNotZero(goal) => Fault::new(format!("h is not 0 at the goal {}", problem.name(goal)), consistent),
        Halt::TooLong(limit) => return too_long(limit).into(),
        Halt::Limit(limit) => {
            let mend = match limit {
                Limit::Cost => "write the costs in a larger unit",
                Limit::Memory => "make fewer changes",
                Limit::Expansions | Limit::Effort => "raise --max-expansions",
            };
            return OverLimit(Fault::new(Lang::En.stopped(Lang::En.limit(limit)).to_string(), mend)).into();
        }
    };
    source.place(fault.at(plan.checked_sub(1).and_then(|index| events.places.get(index).cloned())))
}

pub fn glue(args: &GlueArgs) -> Result<Exit> {
    let source = Source::open(&args.problem)?;
    let file = source.parse()?;
    let output = args.output.open(source.files(), &[])?;
    let (world, atlas) = (file.world()?, &file.atlas);
    let (World::Grid(grid), Some(&portal)) = (&**world, atlas.portals.first()) else {
        return Err(Fault::new(
            "glue needs a grid with `zones` and `portals`",
            "`search example zones` prints a model",
        )
        .into());
    };
    let gluing = Gluing::new(world, grid, atlas, args.repair).map_err(|unfit| match unfit {
        Unfit::Unreachable { portal, zone } => {
            let cause = format!(
                "within zone {}, no path leads from the reference to the portal {}",
                atlas.zones[zone].name,
                world.name(atlas.portals[portal])
            );
            source.place(Fault::new(cause, "open a wall, or move the portal").at(file.portal_places[portal].clone()))
        }
        Unfit::TooManyLinks => {
            OverLimit(Fault::new("these zones would need more than 5,000 links", "let fewer zones share each portal"))
                .into()
        }
        Unfit::TooLarge => {
            let cause = format!(
                "the searches from these portals would cover more than {} cells",
                Lang::En.count(MAX_CELLS_SEARCHED)
            );
            OverLimit(Fault::new(cause, "use fewer portals, or smaller zones")).into()
        }
    })?;
    let problem = Problem::new(Arc::clone(world), portal, Vec::new(), Heuristic::Zero);
    let report = GluingReport {
        notation: Notation::new(&problem, args.output.lang(file.lang), Style::Worked, None),
        title: file.title.as_deref(),
        gluing: &gluing,
        witness: gluing.witness(),
        distances: args.repair.then(|| gluing.distances()),
    };
    output.emit(|| report.document(), || json::changes::gluing(&report))?;
    Ok(Exit::Done)
}
