//! `heuristic`, `compare`, `info` and `growth`.

use serde::Serialize;

use super::search::{PathJson, names, outcome};
use super::{Stream, object};
use crate::study::audit::Edge;
use crate::study::batch::effective_branching;
use crate::study::facts::Facts;
use crate::study::growth::{Growth, Machine, Size};
use crate::study::presets::Variant;
use crate::engine::Run;
use crate::study::exercise::review::{Review, Sign};
use crate::base::keyword::Keyword;
use crate::problem::{Problem, State};
use crate::report::audit::AuditReport;
use crate::report::compare::{Contender, Layer};
use crate::engine::trace::Listing;

/// `reports` is empty if the space was too large to check.
pub fn audits<'a>(heuristics: &'a [String], reports: &'a [AuditReport], is_summary: bool) -> impl Serialize {
    let heuristic = move |(index, name): (usize, &'a String)| {
        let audit = reports.get(index).map(|report| &report.audit);
        let detailed = audit.filter(|_| !is_summary);
        let dominates = |other: &&AuditReport| {
            let rivalry = audit.map(|audit| audit.against(&other.audit));
            other.name != name
                && rivalry.is_some_and(|rivalry| rivalry.both_admissible && rivalry.second_higher.is_none())
        };
        object! {
            name: name,
            admissible: audit.map(|audit| audit.is_admissible()),
            consistent: audit.map(|audit| audit.is_consistent()),
            dominates: reports.iter().filter(dominates).map(|other| other.name).collect::<Vec<_>>(),
            checked: audit.map_or(0, |audit| audit.truth.states.len()),
            states: detailed.map(|audit| Stream(move || audit.truth.states.iter().map(move |&state| object! {
                state: audit.problem.name(state),
                h: audit.problem.h(state),
                h_star: audit.truth.h_star(state),
                margin: audit.state_margin(state),
                holds: !audit.state_margin(state).is_negative,
            }))),
            edges: detailed.map(|audit| Stream(move || audit.truth.edges(&audit.problem.space).into_iter().map(move |edge: Edge| object! {
                from: audit.problem.name(edge.from),
                to: audit.problem.name(edge.to),
                cost: edge.cost,
                margin: audit.edge_margin(edge),
                holds: !audit.edge_margin(edge).is_negative,
            }))),
        }
    };
    object! { heuristics: heuristics.iter().enumerate().map(heuristic).collect::<Vec<_>>() }
}

pub fn comparison(contenders: &[Contender], runs: &[(Run, Listing<State>)]) -> impl Serialize {
    let result = |(contender, (run, _)): (&Contender, &(Run, _))| {
        object! {
            algorithm: contender.method.algorithm.word(),
            heuristic: contender.heuristic.clone(),
            outcome: outcome(&run.outcome),
            path: run.path().map(|path| names(&contender.problem, &path.states)),
            cost: run.cost(),
            expanded: run.counts.expanded,
            max_frontier: run.counts.max_frontier,
        }
    };
    object! { results: contenders.iter().zip(runs).map(result).collect::<Vec<_>>() }
}

pub fn presets(problem: &Problem, variants: &[Variant]) -> impl Serialize {
    let result = |Variant { method, run, departure }: &Variant| {
        object! {
            algorithm: method.algorithm.word(),
            preset: method.rules.preset.word(),
            outcome: outcome(&run.outcome),
            path: run.path().map(|path| names(problem, &path.states)),
            cost: run.cost(),
            expanded: run.counts.expanded,
            departs: departure.map(|(round, turn)| object! { round: round, turn: turn }),
        }
    };
    object! { results: variants.iter().map(result).collect::<Vec<_>>() }
}

pub fn batch(contenders: &[Contender], layers: &[Layer]) -> impl Serialize {
    let mut results = Vec::new();
    for layer in layers {
        results.extend(contenders.iter().zip(&layer.means).map(|(contender, &mean)| {
            object! {
                algorithm: contender.method.algorithm.word(),
                heuristic: contender.heuristic.clone(),
                depth: layer.depth,
                runs: layer.boards,
                expanded: mean,
                branching: mean.and_then(|mean| effective_branching(mean, layer.depth)),
            }
        }));
    }
    object! { results: results }
}

pub fn facts(problem: &Problem, facts: &Facts, review: Option<&Review>) -> impl Serialize {
    let unseen = |review: &Review| {
        let all = review.signs.iter().flat_map(|(mistake, signs)| {
            review.algorithms.iter().zip(signs).map(move |(algorithm, sign)| (mistake, algorithm, sign))
        });
        all.filter(|(.., sign)| **sign == Some(Sign::None))
            .map(|(mistake, algorithm, _)| object! { mistake: mistake.word(), algorithm: algorithm.word() })
            .collect::<Vec<_>>()
    };
    let paths = facts
        .paths
        .found()
        .map(|paths| paths.iter().map(|path| PathJson { path: names(problem, &path.states), cost: path.cost }));
    object! {
        states: facts.states,
        edges: facts.edges,
        b: facts.b,
        mean_b: facts.mean_b,
        d: facts.d.found().copied(),
        m: facts.m.found().copied(),
        optimal_cost: facts.optimal_cost.found().copied(),
        epsilon: facts.epsilon,
        ucs_bound: facts.ucs_bound().and_then(|(_, bound)| bound.exact),
        paths: paths.map(Iterator::collect::<Vec<_>>),
        properties: review.map(|review| review.properties.iter().filter(|(_, holds)| *holds).map(|(property, _)| property.word()).collect::<Vec<_>>()),
        unseen: review.map(unseen),
    }
}

pub fn queens(size: usize) -> impl Serialize {
    object! { states: Size::power(size as u64, size as u64).exact, b: size * (size - 1) }
}

pub fn growth(trees: &[Growth], machine: Machine) -> impl Serialize {
    let result = |tree: &Growth| {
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
    };
    object! { results: trees.iter().map(result).collect::<Vec<_>>() }
}
