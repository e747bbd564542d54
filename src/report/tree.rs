//! The search tree of a run, with the successors that were refused.

use rustc_hash::FxHashSet;

use super::notation::Offered;
use super::{Notation, too_large};
use crate::base::diagnostic::Diagnostic;
use crate::base::lang::Lang;
use crate::document::draw::tree::{self, DrawnNode, MAX_NODES};
use crate::document::draw::{self, Status};
use crate::document::{Figure, Text};
use crate::engine::trace::Turn;
use crate::engine::{Admission, Event, Method, Priority, Visit};
use crate::problem::Kind;

/// `turns` are those of one round, from turn 0.
pub fn figure(notation: Notation, method: Method, turns: &[Turn]) -> Result<Figure, Diagnostic> {
    let figure = tree::draw(&grow(notation, method, turns)?);
    let legend = legend(notation.lang, figure.size.x);
    Ok(figure.above(legend))
}

/// The tree after turn `last`, laid out as it will be after all of `turns`.
pub fn frame(notation: Notation, method: Method, turns: &[Turn], last: usize) -> Option<Figure> {
    let mut nodes = grow(notation, method, turns.get(..=last)?).ok()?;
    let count = nodes.len();
    nodes.extend(grow(notation, method, turns).ok()?.into_iter().skip(count));
    Some(tree::draw_first(&nodes, count))
}

fn grow(notation: Notation, method: Method, turns: &[Turn]) -> Result<Vec<DrawnNode>, Diagnostic> {
    let problem = notation.problem;
    let mut seen = FxHashSet::default();
    let mut node = |parent, action: Option<Text>, visit: Visit, status| {
        let name = problem.name(visit.state);
        let rows = if problem.space.kind() == Kind::Puzzle {
            name.split(" / ").map(str::to_owned).collect()
        } else {
            vec![name]
        };
        DrawnNode {
            parent,
            action: action.map(|action| action.to_string()),
            lines: [rows, numbers(notation, method, visit)].concat(),
            status,
            is_repeat: !seen.insert(visit.state),
            is_on_path: false,
        }
    };
    let mut visits = vec![Visit {
        state: problem.start,
        g: Default::default(),
    }];
    let (mut nodes, mut last) = (vec![node(None, None, visits[0], Status::Waiting)], None);
    for (turn, popped) in turns
        .iter()
        .filter_map(|turn| Some((turn, turn.popped.as_ref()?)))
    {
        let ancestry = |index| {
            std::iter::successors(Some(index), |&index: &usize| nodes[index].parent)
                .map(|index| visits[index].state)
        };
        let is_popped = |&index: &usize| {
            visits[index] == popped.visit
                && nodes[index].status != Status::Unreached
                && ancestry(index).eq(popped.path.iter().rev().copied())
        };
        let Some(parent) = (0..nodes.len()).find(is_popped) else {
            continue;
        };
        last = Some(parent);
        // RBFS comes back to a node, and finds the same children.
        if nodes[parent].status != Status::Waiting {
            continue;
        }
        nodes[parent].status = Status::Expanded(turn.number as usize);
        let mut offered = Offered::new(notation, method, popped.visit.state);
        for event in turn.events.iter() {
            let Event::Child(child) = event else { continue };
            let status = match child.admission {
                Admission::Refused(_) => Status::Unreached,
                _ => Status::Waiting,
            };
            let action = offered.take(child.visit.state, child.step);
            nodes.push(node(Some(parent), action, child.visit, status));
            visits.push(child.visit);
        }
        too_large::unless(nodes.len(), too_large::tree_nodes(), MAX_NODES)?;
    }
    let is_still_there = |visit: Visit| {
        turns.last().is_none_or(|turn| {
            turn.frontier
                .iter()
                .any(|entry| (entry.state, entry.g) == (visit.state, visit.g))
        })
    };
    for (node, visit) in nodes.iter_mut().zip(visits) {
        if node.status == Status::Waiting && !is_still_there(visit) {
            node.status = Status::Unreached;
        }
    }
    while let Some(index) = last {
        nodes[index].is_on_path = true;
        last = nodes[index].parent;
    }
    Ok(nodes)
}

pub fn legend(lang: Lang, width: f64) -> Figure {
    let entries = [
        (Status::Expanded(1), false, lang.is_expanded()),
        (Status::Waiting, false, lang.is_waiting()),
        (Status::Unreached, false, lang.is_refused()),
        (Status::Bare, true, lang.is_repeat()),
    ];
    let entry = |(status, is_repeat, meaning)| (tree::sample(status, is_repeat), meaning);
    draw::legend(entries.map(entry), width)
}

/// The lines under a state: its g, and h and f where the search goes by them.
fn numbers(notation: Notation, method: Method, visit: Visit) -> Vec<String> {
    let problem = notation.problem;
    let g = format!("g={}", notation.number(visit.g));
    let with_h = || format!("{g} h={}", notation.number(problem.plain_h(visit.state)));
    match method.priority() {
        Some(Priority::F) => vec![
            with_h(),
            format!("f={}", notation.number(visit.g + problem.h(visit.state))),
        ],
        _ if method.rules.need_h(method.algorithm) => vec![with_h()],
        _ => vec![g],
    }
}
