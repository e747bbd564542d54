//! Where a search stands after a turn, for a picture.

use rustc_hash::FxHashSet;

use crate::engine::{self, Limits, Method, NodeId, Observer, Search, Visit};
use crate::problem::{Problem, Space, State};

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// In this round, in the order in which they first left the frontier.
    pub expanded: Vec<State>,
    pub frontier: Vec<Visit>,
    pub popped: Option<State>,
    /// The popped node's.
    pub path: Vec<State>,
}

/// Which turn of which round, both from 0.
pub type Moment = (usize, u64);

struct Camera<'a> {
    wanted: &'a [Moment],
    now: Option<Moment>,
    node: Option<NodeId>,
    expanded: Vec<State>,
    seen: FxHashSet<State>,
    scenes: Vec<Scene>,
}

/// Replays a run, and gives its scene at each of `wanted`, which is sorted.
pub fn scenes(problem: &Problem, method: Method, limits: Limits, wanted: &[Moment]) -> Vec<Scene> {
    let mut camera =
        Camera { wanted, now: None, node: None, expanded: Vec::new(), seen: FxHashSet::default(), scenes: Vec::new() };
    engine::watch(problem, method, limits, &mut camera);
    camera.scenes
}

impl Camera<'_> {
    fn shoot<W: Space>(&mut self, search: &Search<W>) {
        if self.wanted.get(self.scenes.len()) == self.now.as_ref() {
            self.scenes.push(Scene {
                expanded: self.expanded.clone(),
                frontier: search.frontier(search.frontier_len()).into_iter().map(|id| search.visit(id)).collect(),
                popped: self.node.map(|node| search.visit(node).state),
                path: self.node.map(|node| search.path(node)).unwrap_or_default(),
            });
        }
    }
}

impl<W: Space> Observer<W> for Camera<'_> {
    fn started(&mut self, search: &Search<W>) {
        (self.now, self.node) = (Some((self.now.map_or(0, |(round, _)| round + 1), 0)), None);
        self.expanded.clear();
        self.seen.clear();
        self.shoot(search);
    }

    fn popped(&mut self, search: &Search<W>, node: NodeId) {
        (self.now, self.node) = (self.now.map(|(round, turn)| (round, turn + 1)), Some(node));
        let state = search.visit(node).state;
        self.expanded.extend(self.seen.insert(state).then_some(state));
    }

    fn turn_ended(&mut self, search: &Search<W>) {
        self.shoot(search);
    }
}
