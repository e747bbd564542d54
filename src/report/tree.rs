//! The search tree of a run, with the successors that were refused.

use rustc_hash::FxHashSet;

use super::notation::Offered;
use super::{Notation, too_large};
use crate::base::diagnostic::Diagnostic;
use crate::base::lang::Lang;
use crate::document::draw::tree::{self, MAX_NODES, TreeBox};
use crate::document::draw::{self, NodeStatus};
use crate::document::{Figure, Text};
use crate::engine::trace::{Popped, Turn};
use crate::engine::{Admission, Event, Method, Priority, Visit};
use crate::problem::{Kind, State};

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

fn grow(notation: Notation, method: Method, turns: &[Turn]) -> Result<Vec<TreeBox>, Diagnostic> {
    let mut tree = GrowingTree {
        notation,
        method,
        nodes: Vec::new(),
        visits: Vec::new(),
        seen: FxHashSet::default(),
    };
    let start = Visit {
        state: notation.problem.start,
        g: Default::default(),
    };
    tree.add(None, None, start, NodeStatus::Waiting);
    let mut last = None;
    for turn in turns {
        let Some(parent) = turn.popped.as_ref().and_then(|popped| tree.find(popped)) else {
            continue;
        };
        last = Some(parent);
        // RBFS comes back to a node, and finds the same children.
        if tree.nodes[parent].status == NodeStatus::Waiting {
            tree.expand(parent, turn);
            too_large::unless(tree.nodes.len(), too_large::tree_nodes(), MAX_NODES)?;
        }
    }
    if let Some(turn) = turns.last() {
        tree.refuse_dropped(turn);
    }
    while let Some(index) = last {
        tree.nodes[index].is_on_path = true;
        last = tree.nodes[index].parent;
    }
    Ok(tree.nodes)
}

struct GrowingTree<'a> {
    notation: Notation<'a>,
    method: Method,
    nodes: Vec<TreeBox>,
    /// One for each node.
    visits: Vec<Visit>,
    seen: FxHashSet<State>,
}

impl GrowingTree<'_> {
    fn add(
        &mut self,
        parent: Option<usize>,
        action: Option<Text>,
        visit: Visit,
        status: NodeStatus,
    ) {
        let name = self.notation.problem.name(visit.state);
        let rows = match self.notation.problem.space.kind() {
            Kind::Puzzle => name.split(" / ").map(str::to_owned).collect(),
            _ => vec![name],
        };
        self.nodes.push(TreeBox {
            parent,
            action: action.map(|action| action.to_string()),
            lines: [rows, numbers(self.notation, self.method, visit)].concat(),
            status,
            is_repeat: !self.seen.insert(visit.state),
            is_on_path: false,
        });
        self.visits.push(visit);
    }

    /// The node that has the same path as the one that was popped.
    fn find(&self, popped: &Popped) -> Option<usize> {
        (0..self.nodes.len()).find(|&index| {
            let ancestors = std::iter::successors(Some(index), |&at| self.nodes[at].parent);
            let states = ancestors.map(|at| self.visits[at].state);
            self.visits[index] == popped.visit
                && self.nodes[index].status != NodeStatus::Unreached
                && states.eq(popped.path.iter().rev().copied())
        })
    }

    fn expand(&mut self, parent: usize, turn: &Turn) {
        self.nodes[parent].status = NodeStatus::Expanded(turn.number as usize);
        let mut offered = Offered::new(self.notation, self.method, self.visits[parent].state);
        for event in turn.events.iter() {
            let Event::Child(child) = event else { continue };
            let status = match child.admission {
                Admission::Refused(_) => NodeStatus::Unreached,
                _ => NodeStatus::Waiting,
            };
            let action = offered.take(child.visit.state, child.step);
            self.add(Some(parent), action, child.visit, status);
        }
    }

    /// A node that was never popped, and is not in the last frontier, is drawn as refused.
    fn refuse_dropped(&mut self, last: &Turn) {
        for (node, visit) in self.nodes.iter_mut().zip(&self.visits) {
            let mut waiting = last.frontier.iter().map(|entry| (entry.state, entry.g));
            if node.status == NodeStatus::Waiting
                && !waiting.any(|own| own == (visit.state, visit.g))
            {
                node.status = NodeStatus::Unreached;
            }
        }
    }
}

pub fn legend(lang: Lang, width: f64) -> Figure {
    let entries = [
        (NodeStatus::Expanded(1), false, lang.is_expanded()),
        (NodeStatus::Waiting, false, lang.is_waiting()),
        (NodeStatus::Unreached, false, lang.is_refused()),
        (NodeStatus::Bare, true, lang.is_repeat()),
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
