//! `lpastar`, `dstar-lite` and `glue`.

use super::search::{names, path};
use super::{Json, list, object};
use crate::base::keyword::Keyword;
use crate::engine::trace::RepairTurn;
use crate::problem::State;
use crate::report::gluing::GluingReport;
use crate::report::replanning::ReplanningReport;
use crate::study::gluing::{Gluing, Loop};
use crate::study::replanning::RepairedPlan;

pub fn plans<'a>(report: &'a ReplanningReport) -> Json<'a> {
    object! {
        algorithm: report.planner.word(),
        plans: list(report.plans.iter().map(|one| plan(report, one))),
        route: report.route.map(|route| path(report.notation.problem, route)),
    }
}

fn plan<'a>(report: &'a ReplanningReport, plan: &'a RepairedPlan) -> Json<'a> {
    let (problem, trace) = (report.notation.problem, plan.trace.as_ref());
    let turns = trace.and_then(|trace| trace.turns.as_ref());
    object! {
        from: problem.name(plan.from),
        cost: plan.path.as_ref().map(|path| path.cost),
        path: plan.path.as_ref().map(|path| names(problem, &path.states)),
        expanded: plan.expanded,
        key_modifier: plan.key_modifier,
        stale_cost: plan.stale,
        scratch: plan.scratch.map(|(cost, expanded)| object! { cost: cost, expanded: expanded }),
        naive: plan.naive.map(|naive| object! {
            cost: naive.cost,
            expanded: naive.expanded,
            broken: naive.was_broken,
        }),
        order: trace.map(|trace| names(problem, trace.order.iter().map(|(state, _)| state))),
        keys: trace.map(|trace| list(trace.order.iter().map(|&(_, key)| key))),
        turns: turns.map(|turns| list(turns.iter().map(|one| turn(report, plan, one)))),
    }
}

fn turn<'a>(report: &'a ReplanningReport, plan: &RepairedPlan, turn: &'a RepairTurn) -> Json<'a> {
    let entry = |state, key| object! { state: report.notation.problem.name(state), key: key };
    object! {
        turn: turn.number,
        popped: turn.expansion.map(|popped| entry(popped.state, popped.key).and(object! {
            g: (popped.before.g, popped.after.g),
            rhs: (popped.before.rhs, popped.after.rhs),
        })),
        queue: list(turn.queue.iter().map(move |&(state, key)| entry(state, key))),
        explanation: report.view.explain.then(|| report.explanation(plan, turn)),
    }
}

pub fn gluing<'a>(report: &'a GluingReport) -> Json<'a> {
    let (problem, gluing) = (report.notation.problem, report.gluing);
    let zone = move |&zone: &usize| gluing.atlas.zones[zone].name.as_str();

    let cycle = move |cycle: Vec<State>| list(cycle.into_iter().map(|portal| problem.name(portal)));
    let mut seen = std::collections::BTreeSet::new();
    let links = gluing
        .links
        .iter()
        .zip(&gluing.checks)
        .map(move |(link, check)| {
            object! {
                from: zone(&link.from),
                to: zone(&link.to),
                pairs: list(link.pairs.iter().copied()),
                bijection: check.is_bijection,
                same_distances: check.profile_gap.is_none(),
                same_cells: check.mismatches.is_empty(),
            }
        });
    let zones = gluing.charts.iter().enumerate().map(move |(index, chart)| {
        let distances = chart.distances.iter().map(|row| list(row.iter().copied()));
        object! {
            name: zone(&index),
            portals: names(problem, &chart.portals),
            distances: list(distances),
        }
    });
    let loops = gluing.loops.iter().map(move |found| {
        object! {
            zones: list(found.zones.iter().map(zone)),
            cycles: list(cycles(gluing, found).into_iter().map(cycle)),
        }
    });
    let distance = |&(from, to, [glued, whole]): &(_, _, [_; 2])| {
        object! { from: problem.name(from), to: problem.name(to), glued: glued, map: whole }
    };
    let all_cycles = gluing.loops.iter().flat_map(|found| cycles(gluing, found));
    object! {
        gluable: gluing.is_gluable(),
        numberings: gluing.numberings().1.map_or(Some(0), |count| count.exact),
        cycles: list(all_cycles.filter(move |one| seen.insert(one.clone())).map(cycle)),
        witness: report.witness.as_ref().map(|witness| object! {
            from: problem.name(witness.actual),
            to: problem.name(witness.target),
            believed: problem.name(witness.believed),
            answers: list(witness.answers),
            walk: names(problem, &witness.walk),
        }),
        zones: list(zones),
        links: list(links),
        loops: list(loops),
        distances: report.distances.as_ref().map(|distances| list(distances.iter().map(distance))),
    }
}

/// The cycles in which going round a loop of zones moves the portals.
fn cycles(gluing: &Gluing, found: &Loop) -> Vec<Vec<State>> {
    let portals = &gluing.charts[found.zones[0]].portals;
    let cycle = |numbers: Vec<usize>| numbers.iter().map(|&number| portals[number]).collect();
    found.cycles().into_iter().map(cycle).collect()
}
