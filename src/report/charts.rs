//! The figures of the reports that are not one path search.

use super::audit::AuditReport;
use super::compare::{ComparisonReport, DepthMeans};
use super::local::{LocalReport, LocalRow, LocalView};
use super::rates::Odds;
use super::replanning::ReplanningReport;
use super::scenery::{Labels, LegendKind, ProblemPicture, WIDTH};
use super::{Notation, too_large};
use crate::base::cost::Cost;
use crate::base::diagnostic::Diagnostic;
use crate::base::lang::Lang;
use crate::document::draw::chart::{self, Axis, Series};
use crate::document::draw::{boards, legend};
use crate::document::figure::{Point, point};
use crate::document::{Figure, Text};
use crate::engine::local::{Decision, Local, acceptance};
use crate::engine::trace::Scene;
use crate::problem::puzzle::Puzzle;
use crate::problem::{Kind, Landscape, State, World};
use crate::study::growth::Growth;
use crate::study::replanning::{MAX_DRAWN, RepairedPlan, SHOWN_PLANS};

const MOST_STEPS: usize = 3001;
const MOST_BARS: usize = 60;
/// A higher power of ten is too wide to write in full beside an axis.
const LAST_FULL_POWER: f64 = 5.0;

/// `series` hold the logarithms of their values.
fn on_log_scale(lang: Lang, mut series: Vec<Series>, heading: Text) -> Figure {
    for own in &mut series {
        own.points.sort_by(|a, b| a.x.total_cmp(&b.x));
    }
    let power = |exponent: f64| {
        if exponent <= LAST_FULL_POWER {
            lang.count(10u64.pow(exponent as u32)).to_string()
        } else {
            format!("10^{exponent}")
        }
    };
    let powers = Axis::new(&power, 1.0);
    chart::curves(&series, "d", [Axis::WHOLE, powers], 1.0).headed(lang.log_scale(heading))
}

pub fn growth(lang: Lang, trees: &[Growth]) -> Figure {
    let series = |group: &[Growth]| Series {
        name: format!("b={}", group[0].b),
        points: group
            .iter()
            .map(|tree| point(tree.d.into(), tree.bfs.log10))
            .collect(),
    };
    let series = trees.chunk_by(|a, b| a.b == b.b).map(series);
    on_log_scale(lang, series.collect(), lang.nodes())
}

pub fn batch(comparison: &ComparisonReport, layers: &[DepthMeans]) -> Figure {
    let series = |(index, contender): (usize, _)| Series {
        name: comparison.name(contender).to_string(),
        points: Vec::from_iter(layers.iter().filter_map(|layer| {
            let nodes = layer.means[index]?.max(1.0);
            Some(point(layer.depth.into(), nodes.log10()))
        })),
    };
    let lang = comparison.notation.lang;
    let series = comparison.contenders.iter().enumerate().map(series);
    on_log_scale(lang, series.collect(), lang.nodes_expanded())
}

/// h beside h*, for each state. A puzzle has too many, and shows its tiles.
pub fn audits(reports: &[AuditReport]) -> Result<Figure, Diagnostic> {
    if let Some(AuditReport {
        notation, audit, ..
    }) = reports.first()
        && let (World::Puzzle(puzzle), &[goal]) =
            (&*notation.problem.space, notation.problem.goals())
        && audit.truth.states.len() > MOST_BARS
    {
        return Ok(tiles(*notation, puzzle, goal));
    }
    let bars = |report: &AuditReport| {
        let (notation, audit) = (report.notation, &report.audit);
        too_large::unless(audit.truth.states.len(), too_large::states(), MOST_BARS)?;
        let bar = |cost: Cost| (height(cost), notation.number(cost));
        let row = |&state: &State| {
            let values = [audit.problem.h(state), audit.truth.h_star(state)];
            (audit.problem.name(state), values.map(bar))
        };
        let rows = Vec::from_iter(audit.truth.states.iter().map(row));
        Ok(chart::bars(&rows, ["h", "h*"].map(str::to_owned))
            .headed(notation.lang.audit_of(report.name)))
    };
    if reports.is_empty() {
        return Err(too_large::over(too_large::states(), MOST_BARS));
    }
    let figures: Result<Vec<_>, Diagnostic> = reports.iter().map(bars).collect();
    Ok(Figure::flow(figures?, WIDTH))
}

/// What is infinite is not drawn.
fn height(cost: Cost) -> f64 {
    cost.finite().map_or(0.0, Cost::to_f64)
}

fn tick(lang: Lang) -> impl Fn(f64) -> String {
    move |value| lang.decimal((value * 1e4).round() / 1e4)
}

/// The lecture's figure of a puzzle: each tile's distance, and what they add up to.
fn tiles(notation: Notation, puzzle: &Puzzle, goal: State) -> Figure {
    let (lang, start) = (notation.lang, notation.problem.start);
    let board =
        |board, heading: Text| boards::puzzle(puzzle, board, Some(goal), true).headed(heading);
    let distances = boards::distances(puzzle, start, goal);
    let misplaced = distances.iter().filter(|&&distance| distance > 0).count();
    let notes = [
        lang.tile_distances(),
        lang.tile_sums(misplaced, distances.iter().sum::<usize>()),
    ];
    let notes = notes.map(|note| (Figure::default(), note));
    board(start, lang.start())
        .beside(board(goal, lang.goal()))
        .above(legend(notes, 0.0))
}

/// The chance of accepting each rise, from T = 0 to the highest that was asked about.
pub fn odds(lang: Lang, odds: &Odds) -> Figure {
    const POINTS: u32 = 20;
    let highest = odds
        .temperatures
        .iter()
        .copied()
        .fold(odds.cooling.t0, f64::max);
    // Beyond these, the ticks could not be written.
    let highest = highest.clamp(1e-3, 1e6);
    let series = |&rise: &f64| Series {
        name: format!("ΔE={}", lang.decimal(rise)),
        points: (0..=POINTS)
            .map(|index| highest * f64::from(index) / f64::from(POINTS))
            .map(|temperature| point(temperature, acceptance(rise, temperature)))
            .collect(),
    };
    let (series, label): (Vec<_>, _) = (odds.rises.iter().map(series).collect(), tick(lang));
    let axes = [Axis::new(&label, 0.0), Axis::new(&label, 0.0)];
    chart::curves(&series, &lang.temperature().to_string(), axes, 1.0).headed(lang.odds_of_a_rise())
}

/// The h of each state of a climb and of its best neighbour:
/// the climb stops where the second is not the lower.
pub fn landscape<T: LocalView>(report: &LocalReport<T>) -> Option<Figure> {
    let (lang, rows) = (report.terrain.lang(), report.rows());
    if report.view.blank || !report.steps?.is_whole() || !(2..=MOST_STEPS).contains(&rows.len()) {
        return None;
    }
    let best = |(_, step): &LocalRow<T>| match step.decision {
        Decision::Climb { best, .. } => Some(best),
        _ => None,
    };
    // Steps are numbered afresh at each restart, so they are counted from the first row.
    let series = |name: Text, h: &dyn Fn(&LocalRow<T>) -> Option<Cost>| Series {
        name: name.to_string(),
        points: (rows[0].1.number..)
            .zip(&rows)
            .filter_map(|(step, row)| Some(point(step as f64, h(row)?.finite()?.to_f64())))
            .collect(),
    };
    let series = [
        series(lang.state_at_hand(), &|(state, _)| Some(state.height())),
        series(lang.its_best_neighbour(), &best),
    ];
    let (last, step) = rows.last()?;
    let heading = match step.decision {
        Decision::Climb {
            best, taken: None, ..
        } if best == last.height() => lang.ends_on_a_plateau(lang.landscape()),
        Decision::Climb { taken: None, .. } => lang.ends_in_a_hollow(lang.landscape()),
        _ => lang.landscape(),
    };
    Some(along_steps(lang, &series, 1.0, 0.6).headed(heading))
}

/// `finest` is the least gap between two ticks, and `height` a share of the usual one.
fn along_steps(lang: Lang, series: &[Series], finest: f64, height: f64) -> Figure {
    let label = tick(lang);
    let axes = [Axis::WHOLE, Axis::new(&label, finest)];
    chart::curves(series, &lang.step().to_string(), axes, height)
}

/// The picture of a climb and its landscape, or h and T along an annealing.
pub fn local<T: LocalView>(report: &LocalReport<T>) -> Result<Figure, Diagnostic> {
    let (lang, rows) = (report.terrain.lang(), report.rows());
    let Local::Annealing(cooling) = report.method else {
        let picture = report.terrain.figure(&rows, report.view)?;
        return Ok(picture.above(landscape(report).unwrap_or_default()));
    };
    if !report.steps.is_some_and(|steps| steps.is_whole()) || rows.len() > MOST_STEPS {
        return Err(too_large::over(too_large::steps(), MOST_STEPS));
    }
    let curve = |points: Vec<Point>, finest, height| {
        let name = String::new();
        along_steps(lang, &[Series { name, points }], finest, height)
    };
    let heights = rows
        .iter()
        .map(|(state, step)| point(step.number as f64, height(state.height())));
    let temperatures = rows
        .iter()
        .map(|(_, step)| step.number as f64)
        .map(|step| point(step, cooling.t0 * cooling.alpha.powf(step)));
    let h = curve(heights.collect(), 1.0, 0.8).headed("h");
    Ok(h.above(curve(temperatures.collect(), 0.0, 0.5).headed(lang.temperature())))
}

/// Each of the first plans, with the states that it expanded.
pub fn plans(report: &ReplanningReport) -> Result<Figure, Diagnostic> {
    let scenery = ProblemPicture::new(report.notation, Labels::Names)?;
    if report.view.blank {
        return Ok(scenery.figure(None));
    }
    let is_grid = report.notation.problem.space.kind() == Kind::Grid;
    if is_grid && report.plans[0].map.is_none() {
        return Err(too_large::over(too_large::cells(), MAX_DRAWN));
    }
    let figure = |(number, plan): (usize, &RepairedPlan)| {
        let scene = Scene {
            expanded: plan.expanded_in(usize::MAX),
            path: plan.states().to_vec(),
            ..Scene::default()
        };
        let heading = crate::base::name::excerpt(&report.heading(number, plan).to_string());
        let (map, blocked) = (plan.map.as_ref(), &plan.change.block);
        scenery
            .changed(map, plan.from, Some(&scene), blocked)
            .headed(heading)
    };
    let shown = report.plans.iter().enumerate().take(SHOWN_PLANS);
    Ok(scenery.with_legend(
        Figure::flow(shown.map(figure), 2.0 * WIDTH),
        LegendKind::Repairs,
    ))
}
