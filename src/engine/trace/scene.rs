//! Where a search stands after a turn, for a picture.

use rustc_hash::FxHashSet;

use crate::engine::{self, Account, Bearing, Limits, Method, NodeId, Observer, Search, Visit};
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
    engine::observe(problem, method, limits, &mut camera);
    camera.scenes
}

impl Camera<'_> {
    /// A new round starts when nothing is popped.
    fn advance(&mut self, popped: Option<State>) {
        let Some(state) = popped else {
            self.now = Some((self.now.map_or(0, |(round, _)| round + 1), 0));
            self.expanded.clear();
            return self.seen.clear();
        };
        self.now = self.now.map(|(round, turn)| (round, turn + 1));
        self.expanded.extend(self.seen.insert(state).then_some(state));
    }

    /// `look` gives the frontier and the popped node's path.
    fn shoot(&mut self, look: impl FnOnce() -> (Vec<Visit>, Vec<State>)) {
        if self.wanted.get(self.scenes.len()) == self.now.as_ref() {
            let (frontier, path) = look();
            self.scenes.push(Scene { expanded: self.expanded.clone(), frontier, popped: path.last().copied(), path });
        }
    }
}

impl Observer for Camera<'_> {
    fn started<W: Space>(&mut self, search: &Search<W>) {
        self.node = None;
        self.advance(None);
        self.turn_ended(search);
    }

    fn popped<W: Space>(&mut self, search: &Search<W>, node: NodeId) {
        self.node = Some(node);
        self.advance(Some(search.visit(node).state));
    }

    fn turn_ended<W: Space>(&mut self, search: &Search<W>) {
        let frontier = || search.frontier(search.frontier_len()).into_iter().map(|id| search.visit(id)).collect();
        let node = self.node;
        self.shoot(|| (frontier(), node.map(|node| search.path(node)).unwrap_or_default()));
    }

    fn told(&mut self, popped: Option<State>, _: bool, account: &dyn Fn(usize) -> Account) {
        self.advance(popped);
        self.shoot(|| {
            let Account { lists, path, bearing, .. } = account(usize::MAX);
            let frontiers = lists
                .into_iter()
                .take(if let Bearing::Limit(_) = bearing { 1 } else { 2 })
                .flat_map(|(entries, _)| entries);
            (frontiers.map(|entry| Visit { state: entry.state, g: entry.g }).collect(), path)
        });
    }
}
