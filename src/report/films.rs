//! The film of a search that repairs its plan.

use super::replanning::ReplanningReport;
use super::scenery::{Labels, LegendKind, ProblemPicture};
use super::skipped;
use crate::base::cost::Cost;
use crate::document::{Film, Omission, TextRole};
use crate::engine::Visit;
use crate::engine::trace::{RepairTurn, Scene};
use crate::problem::Kind;
use crate::study::replanning::RepairedPlan;

const MOST_REPAIR_TURNS: usize = 1000;

/// A frame for each turn of each plan that has a table.
pub fn repairs(report: &ReplanningReport) -> Option<Film> {
    let mut turns = Vec::new();
    for (number, plan) in report.plans.iter().enumerate() {
        let listed = plan.trace.iter().flat_map(|trace| &trace.turns);
        turns.extend(
            listed
                .flat_map(|turns| turns.iter())
                .map(|turn| (number, plan, turn)),
        );
    }
    let is_grid = report.notation.problem.space.kind() == Kind::Grid;
    let lacks_map = is_grid && turns.iter().any(|(_, plan, _)| plan.map.is_none());
    if report.view.blank || lacks_map || !(1..=MOST_REPAIR_TURNS).contains(&turns.len()) {
        return None;
    }
    let lang = report.notation.lang;
    let scenery = ProblemPicture::new(report.notation, Labels::Names).ok()?;
    let mut before = None;
    let frame = |(number, plan, turn): (usize, &RepairedPlan, &RepairTurn)| {
        let (scene, change) = (scene(plan, turn), &plan.change);
        let figure = scenery.changed(plan.map.as_ref(), plan.from, Some(&scene), &change.block);
        let label = match turn.number {
            0 => report.heading(number, plan),
            _ => lang.plan_number(number),
        };
        let label = label + ". " + lang.turn_number(turn.number);
        let caption = label.marked(TextRole::New) + " " + report.explanation(plan, turn);
        let before = before.replace(turn.number);
        (figure, skipped::caption(lang, before, turn.number, caption))
    };
    Some(Film {
        frames: turns.into_iter().map(frame).collect(),
        legend: Some(scenery.legend(LegendKind::RepairTurns, 0.0)),
    })
}

/// The turns that are left out of the first plan to have any left out.
pub fn skipped(report: &ReplanningReport) -> Option<Omission> {
    let lang = report.notation.lang;
    let of_plan = |(number, plan): (usize, &RepairedPlan)| {
        let turns = plan.trace.as_ref()?.turns.as_ref()?;
        let omission =
            skipped::omission(lang, turns.iter().map(|turn| turn.number), plan.expanded)?;
        Some(Omission {
            said: lang.plan_number(number) + ". " + omission.said,
            ..omission
        })
    };
    report
        .plans
        .iter()
        .enumerate()
        .find_map(of_plan)
        .filter(|_| !report.view.blank)
}

/// The path is known only at the end of a repair.
fn scene(plan: &RepairedPlan, turn: &RepairTurn) -> Scene {
    let visit = |&state| Visit {
        state,
        g: Cost::ZERO,
    };
    Scene {
        expanded: plan.expanded_in(turn.number as usize),
        frontier: turn.waiting.iter().map(visit).collect(),
        popped: turn.expansion.map(|expansion| expansion.state),
        path: match &plan.path {
            Some(path) if turn.number == plan.expanded => path.states.clone(),
            _ => Vec::new(),
        },
    }
}
