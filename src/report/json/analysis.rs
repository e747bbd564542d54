//! `heuristic`, `compare`, `info` and `growth`.

use super::search::{names, outcome, path};
use super::{Json, list, object};
use crate::base::keyword::Keyword;
use crate::engine::Run;
use crate::engine::trace::Listing;
use crate::problem::{Problem, State};
use crate::report::audit::{AuditReport, Detail};
use crate::report::compare::{Contender, DepthMeans};
use crate::study::audit::HeuristicAudit;
use crate::study::batch::effective_branching;
use crate::study::exercise::review::{Review, Symptom};
use crate::study::facts::Facts;
use crate::study::growth::{Growth, LargeCount, Machine};
use crate::study::presets::PresetRun;

/// `reports` is empty if the space was too large to check.
pub fn audits<'a>(
    heuristics: &'a [String],
    reports: &'a [AuditReport],
    detail: Detail,
) -> Json<'a> {
    let heuristic = move |(index, name): (usize, &'a String)| {
        let audit = reports.get(index).map(|report| &report.audit);
        let detailed = audit.filter(|_| detail != Detail::Summary);
        let dominates = move |other: &&AuditReport| {
            let rivalry = audit.map(|audit| audit.against(&other.audit));
            other.name != name
                && rivalry.is_some_and(|rivalry| {
                    rivalry.both_admissible && rivalry.second_higher.is_none()
                })
        };
        let equals = move |other: &&AuditReport| {
            other.name != name
                && audit.is_some_and(|audit| audit.against(&other.audit).difference().is_none())
        };
        object! {
            name: name.as_str(),
            admissible: audit.map(|audit| audit.is_admissible()),
            consistent: audit.map(|audit| audit.is_consistent()),
            dominates: list(reports.iter().filter(dominates).map(|other| other.name)),
            equals: list(reports.iter().filter(equals).map(|other| other.name)),
            checked: audit.map_or(0, |audit| audit.truth.states.len()),
            states: detailed.map(states),
            edges: detailed.map(edges),
        }
    };
    object! { heuristics: list(heuristics.iter().enumerate().map(heuristic)) }
}

fn states<'a>(audit: &'a HeuristicAudit) -> Json<'a> {
    list(audit.truth.states.iter().map(|&state| {
        object! {
            state: audit.problem.name(state),
            h: audit.problem.h(state),
            h_star: audit.truth.h_star(state),
            margin: audit.state_margin(state),
            holds: !audit.state_margin(state).is_negative,
        }
    }))
}

fn edges<'a>(audit: &'a HeuristicAudit) -> Json<'a> {
    let edges = audit.truth.edges(&audit.problem.space);
    list(edges.into_iter().map(|edge| {
        object! {
            from: audit.problem.name(edge.from),
            to: audit.problem.name(edge.to),
            cost: edge.cost,
            margin: audit.edge_margin(edge),
            holds: !audit.edge_margin(edge).is_negative,
        }
    }))
}

fn result<'a>(problem: &'a Problem, run: &'a Run) -> Json<'a> {
    object! {
        outcome: outcome(&run.outcome),
        path: run.path().map(|path| names(problem, &path.states)),
        cost: run.cost(),
        expanded: run.counts.expanded,
    }
}

fn named(contender: &Contender) -> Json<'_> {
    object! {
        algorithm: contender.method.algorithm.word(),
        heuristic: contender.heuristic.as_deref(),
    }
}

pub fn comparison<'a>(contenders: &'a [Contender], runs: &'a [(Run, Listing<State>)]) -> Json<'a> {
    let results = contenders.iter().zip(runs).map(|(contender, (run, _))| {
        named(contender)
            .and(result(&contender.problem, run))
            .and(object! { max_frontier: run.counts.max_frontier })
    });
    object! { results: list(results) }
}

pub fn presets<'a>(problem: &'a Problem, variants: &'a [PresetRun]) -> Json<'a> {
    let results = variants.iter().map(|variant| {
        let (method, run, departure) = (variant.method, &variant.run, variant.departure);
        let name =
            object! { algorithm: method.algorithm.word(), preset: method.rules.preset.word() };
        let departs = departure.map(|(round, turn)| object! { round: round, turn: turn });
        name.and(result(problem, run))
            .and(object! { departs: departs })
    });
    object! { results: list(results) }
}

pub fn batch<'a>(contenders: &'a [Contender], layers: &'a [DepthMeans]) -> Json<'a> {
    let results = layers.iter().flat_map(move |layer| {
        contenders
            .iter()
            .zip(&layer.means)
            .map(|(contender, &mean)| {
                named(contender).and(object! {
                    depth: layer.depth,
                    runs: layer.boards,
                    expanded: mean,
                    branching: mean.and_then(|mean| effective_branching(mean, layer.depth)),
                })
            })
    });
    object! { results: list(results) }
}

pub fn facts<'a>(problem: &'a Problem, facts: &'a Facts, review: Option<&'a Review>) -> Json<'a> {
    let unseen = |review: &'a Review| {
        list(review.signs.iter().flat_map(|(mistake, signs)| {
            let unseen = review
                .algorithms
                .iter()
                .zip(signs)
                .filter(|(_, sign)| **sign == Some(Symptom::None));
            unseen.map(
                |(algorithm, _)| object! { mistake: mistake.word(), algorithm: algorithm.word() },
            )
        }))
    };
    let properties = |review: &'a Review| {
        let held = review.properties.iter().filter(|(_, holds)| *holds);
        list(held.map(|(property, _)| property.word()))
    };
    object! {
        states: facts.is_counted.then_some(facts.states),
        possible_states? facts.possible_states.map(|count| count.found().copied()),
        edges: facts.is_counted.then_some(facts.edges),
        b: facts.is_counted.then_some(facts.b),
        mean_b: facts.is_counted.then_some(facts.mean_b),
        d: facts.d.found().copied(),
        m: facts.m.found().copied(),
        optimal_cost: facts.optimal_cost.found().copied(),
        epsilon: facts.epsilon,
        ucs_bound: facts.ucs_bound().and_then(|(_, bound)| bound.exact),
        paths: facts.paths.found().map(|paths| list(paths.iter().map(|one| path(problem, one)))),
        properties: review.map(properties),
        unseen: review.map(unseen),
    }
}

pub fn queens(size: usize) -> Json<'static> {
    object! { states: LargeCount::power(size as u64, size as u64).exact, b: size * (size - 1) }
}

pub fn growth(trees: &[Growth], machine: Machine) -> Json<'_> {
    let results = trees.iter().map(move |tree| {
        object! {
            b: tree.b,
            d: tree.d,
            nodes: tree.bfs.exact,
            log10_nodes: tree.bfs.log10,
            seconds: 10f64.powf(tree.log10_seconds(machine)),
            bytes: 10f64.powf(tree.log10_bytes(machine)),
            ids: tree.ids.exact,
            ratio: tree.ratio(),
        }
    });
    object! { results: list(results) }
}
