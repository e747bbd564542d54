//! The picture of a space: all its states if they are few, or else a path,
//! or one state's successors.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Notation;
use crate::base::cost::Cost;
use crate::document::Figure;
use crate::document::draw::graph::{GraphDrawing, NodeLines};
use crate::document::draw::{NodeStatus, PickPoint, tree};
use crate::engine::Visit;
use crate::engine::trace::{Listing, Scene};
use crate::problem::graph::Traffic;
use crate::problem::graph::{Edge, Graph, NamedVertex};
use crate::problem::{Move, Packed, State};

const MOST_STATES: usize = 40;
const MOST_MOVES: usize = 150;
/// With more moves than this, only those of the path have room for their names.
const MOST_NAMED: usize = 40;
/// The most states in the picture of a path, or of successors.
const MOST_SHOWN: usize = 40;

/// The graph of the states that the start can reach.
pub struct Diagram {
    map: GraphDrawing,
    /// From a state of the space to its node.
    vertices: FxHashMap<State, State>,
    /// In the order of the edges.
    labels: Vec<String>,
}

impl Diagram {
    /// None if there are too many states or moves.
    pub fn new(notation: Notation, note: &dyn Fn(State) -> NodeLines) -> Option<Self> {
        let problem = notation.problem;
        let states: Vec<_> = problem.space.states().collect();
        if !(1..=MOST_STATES).contains(&states.len()) {
            return None;
        }
        let (mut edges, mut labels) = (Vec::new(), Vec::new());
        for (from, &state) in (0..).zip(&states) {
            for step in problem.space.moves(state) {
                let to = states.iter().position(|&other| other == step.to)? as u32;
                edges.push(Edge {
                    from,
                    to,
                    cost: step.cost,
                });
                labels.push(label(notation, &step));
            }
        }
        if edges.len() > MOST_MOVES {
            return None;
        }
        let nodes = states.iter().map(|&state| NamedVertex {
            name: problem.name(state),
            place: None,
        });
        let graph = Arc::new(Graph::new(nodes.collect(), &edges, Traffic::OneWay));
        let nodes = graph.vertices().iter().map(|vertex| vertex.unpack());
        let vertices: FxHashMap<_, _> = states.iter().copied().zip(nodes.clone()).collect();
        let by_vertex: FxHashMap<_, _> = nodes.zip(states).collect();
        let shown = if labels.len() <= MOST_NAMED {
            labels.clone()
        } else {
            vec![String::new(); labels.len()]
        };
        let map = GraphDrawing::new(&graph, *vertices.get(&problem.start)?, &shown, &|vertex| {
            note(by_vertex[&vertex])
        });
        Some(Self {
            map,
            vertices,
            labels,
        })
    }

    /// Where each state is in the figure.
    pub fn spots(&self) -> Vec<PickPoint> {
        let own = |spot: PickPoint| {
            let (&state, _) = self
                .vertices
                .iter()
                .find(|&(_, &vertex)| vertex == spot.state)?;
            Some(PickPoint { state, ..spot })
        };
        self.map.spots().into_iter().filter_map(own).collect()
    }

    pub fn draw(&self, scene: Option<&Scene>) -> Figure {
        let Some(scene) = scene else {
            return self.map.draw(None);
        };
        let vertex = |state: &State| self.vertices.get(state).copied();
        let waiting = |visit: &Visit| {
            Some(Visit {
                state: vertex(&visit.state)?,
                ..*visit
            })
        };
        let scene = Scene {
            expanded: scene.expanded.iter().filter_map(vertex).collect(),
            frontier: scene.frontier.iter().filter_map(waiting).collect(),
            popped: scene.popped.as_ref().and_then(vertex),
            path: scene.path.iter().filter_map(vertex).collect(),
        };
        let mut figure = self.map.draw(Some(&scene));
        if self.labels.len() > MOST_NAMED {
            self.map.label_path(&mut figure, &scene.path, &self.labels);
        }
        figure
    }
}

/// The action, with its cost unless that is 1.
fn label(notation: Notation, step: &Move) -> String {
    match step.cost {
        Cost::ONE => notation.action_name(step).to_owned(),
        cost => format!("{} ({})", notation.action_name(step), notation.number(cost)),
    }
}

fn node(parent: Option<usize>, action: Option<String>, text: String) -> tree::TreeBox {
    tree::TreeBox {
        parent,
        action,
        lines: vec![text],
        status: NodeStatus::Bare,
        is_repeat: false,
        is_on_path: false,
    }
}

/// The scene's path from the top down. With none, the start and its successors.
pub fn unfolded(notation: Notation, scene: Option<&Scene>) -> Figure {
    let problem = notation.problem;
    let Some(path) = scene.map(|scene| &scene.path).filter(|path| path.len() > 1) else {
        return successors(notation, problem.start, scene);
    };
    let action = |index: usize| {
        let moves = problem.space.moves(path[index.checked_sub(1)?]);
        let step = moves
            .iter()
            .filter(|step| step.to == path[index])
            .min_by_key(|step| step.cost)?;
        Some(label(notation, step))
    };
    let steps = Listing::of(0..path.len(), MOST_SHOWN);
    let nodes = steps
        .with_gap()
        .enumerate()
        .map(|(rank, step): (usize, _)| {
            let (action, text) = match step {
                Ok(&index) => (action(index), problem.name(path[index])),
                Err(omitted) => (None, notation.lang.others(omitted).to_string()),
            };
            tree::TreeBox {
                is_on_path: true,
                ..node(rank.checked_sub(1), action, text)
            }
        });
    tree::draw(&nodes.collect::<Vec<_>>())
}

/// A state, and where each action leads from it.
pub fn successors(notation: Notation, state: State, scene: Option<&Scene>) -> Figure {
    let problem = notation.problem;
    let status = |state: State| match scene {
        None => NodeStatus::Bare,
        Some(scene) if scene.frontier.iter().any(|visit| visit.state == state) => {
            NodeStatus::Waiting
        }
        Some(scene) => {
            let rank = scene.expanded.iter().position(|&other| other == state);
            rank.map_or(NodeStatus::Unreached, |rank| NodeStatus::Expanded(rank + 1))
        }
    };
    let moves = if problem.is_goal(state) {
        Vec::new()
    } else {
        problem.space.moves(state)
    };
    let moves = Listing::of(moves, MOST_SHOWN);
    let children = moves.with_gap().map(|step| match step {
        Ok(step) => tree::TreeBox {
            status: status(step.to),
            ..node(Some(0), Some(label(notation, step)), problem.name(step.to))
        },
        Err(omitted) => node(Some(0), None, notation.lang.others(omitted).to_string()),
    });
    let root = tree::TreeBox {
        status: status(state),
        ..node(None, None, problem.name(state))
    };
    tree::draw(&[root].into_iter().chain(children).collect::<Vec<_>>())
}
