//! `lpastar`, `dstar-lite` and `glue`.

use serde::Serialize;

use super::search::{PathJson, names};
use super::{Stream, object};
use crate::study::gluing::Loop;
use crate::study::replanning::Plan;
use crate::base::keyword::Keyword;
use crate::report::gluing::GluingReport;
use crate::report::replanning::ReplanningReport;
use crate::engine::trace::RepairTurn;

pub fn plans<'a>(report: &'a ReplanningReport) -> impl Serialize + 'a {
    let problem = report.notation.problem;
    let turn = move |plan: &'a Plan, turn: &'a RepairTurn| {
        object! {
            turn: turn.number,
            popped: turn.expansion.map(|expansion| object! {
                state: problem.name(expansion.state),
                key: expansion.key,
                g: [expansion.before.g, expansion.after.g],
                rhs: [expansion.before.rhs, expansion.after.rhs],
            }),
            queue: turn.queue.iter().map(|&(state, key)| object! { state: problem.name(state), key: key }).collect::<Vec<_>>(),
            explanation: report.view.explain.then(|| report.explanation(plan, turn).to_string()),
        }
    };
    let plan = move |plan: &'a Plan| {
        object! {
            from: problem.name(plan.from),
            cost: plan.path.as_ref().map(|path| path.cost),
            path: plan.path.as_ref().map(|path| names(problem, &path.states)),
            expanded: plan.expanded,
            key_modifier: plan.key_modifier,
            stale_cost: plan.stale,
            scratch: plan.scratch.map(|(cost, expanded)| object! { cost: cost, expanded: expanded }),
            naive: plan.naive.map(|naive| object! { cost: naive.cost, expanded: naive.expanded, broken: naive.was_broken }),
            order: plan.trace.as_ref().map(|trace| Stream(move || trace.order.iter().map(move |&(state, _)| problem.name(state)))),
            keys: plan.trace.as_ref().map(|trace| Stream(move || trace.order.iter().map(|&(_, key)| key))),
            turns: plan.trace.as_ref().and_then(|trace| trace.turns.as_ref()).map(|turns| Stream(move || turns.iter().map(move |one| turn(plan, one)))),
        }
    };
    object! {
        algorithm: report.planner.word(),
        plans: Stream(move || report.plans.iter().map(plan)),
        route: report.route.map(|route| PathJson { path: names(problem, &route.states), cost: route.cost }),
    }
}

pub fn gluing(report: &GluingReport) -> impl Serialize {
    let (problem, gluing) = (report.notation.problem, report.gluing);
    let zone = |zone: usize| gluing.atlas.zones[zone].name.clone();
    let cycles = |found: &Loop| {
        let portals = &gluing.charts[found.zones[0]].portals;
        let cycle = |cycle: Vec<usize>| names(problem, cycle.iter().map(|&number| &portals[number]));
        found.cycles().into_iter().map(cycle).collect::<Vec<_>>()
    };
    let mut seen = std::collections::BTreeSet::new();
    let links = gluing.links.iter().zip(&gluing.checks).map(|(link, check)| {
        object! {
            from: zone(link.from),
            to: zone(link.to),
            pairs: link.pairs.clone(),
            bijection: check.is_bijection,
            same_distances: check.profile_gap.is_none(),
            same_cells: check.mismatches.is_empty(),
        }
    });
    let zones = gluing.charts.iter().enumerate().map(|(index, chart)| object! { name: zone(index), portals: names(problem, &chart.portals), distances: chart.distances.clone() });
    let loops = gluing.loops.iter().map(
        |found| object! { zones: found.zones.iter().copied().map(zone).collect::<Vec<_>>(), cycles: cycles(found) },
    );
    let distance = |&(from, to, [glued, whole]): &(_, _, [_; 2])| object! { from: problem.name(from), to: problem.name(to), glued: glued, map: whole };
    object! {
        gluable: gluing.is_gluable(),
        numberings: gluing.numberings().1.map_or(Some(0), |count| count.exact),
        cycles: gluing.loops.iter().flat_map(cycles).filter(|cycle| seen.insert(cycle.clone())).collect::<Vec<_>>(),
        witness: report.witness.as_ref().map(|witness| object! {
            from: problem.name(witness.actual),
            to: problem.name(witness.target),
            believed: problem.name(witness.believed),
            answers: witness.answers,
            walk: names(problem, &witness.walk),
        }),
        zones: zones.collect::<Vec<_>>(),
        links: links.collect::<Vec<_>>(),
        loops: loops.collect::<Vec<_>>(),
        distances: report.distances.as_ref().map(|distances| distances.iter().map(distance).collect::<Vec<_>>()),
    }
}
