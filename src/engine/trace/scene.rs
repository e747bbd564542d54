//! Where a search stands after a turn, for a picture.

use rustc_hash::FxHashSet;

use crate::engine::{self, Entry, Limits, Method, Notice, Snapshot, StopTest, Visit};
use crate::problem::{Problem, State};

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
pub type RoundAndTurn = (usize, u64);

/// Replays a run, and gives its scene at each of `wanted`, which is sorted.
pub fn scenes(
    problem: &Problem,
    method: Method,
    limits: Limits,
    wanted: &[RoundAndTurn],
) -> Vec<Scene> {
    let (mut scenes, mut expanded, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    let mut moment: Option<RoundAndTurn> = None;
    engine::observe(problem, method, limits, &mut |notice| {
        let Notice::TurnEnded(now) = notice else {
            return;
        };
        if let Some(popped) = now.popped() {
            moment = moment.map(|(round, turn)| (round, turn + 1));
            expanded.extend(seen.insert(popped.state).then_some(popped.state));
        } else {
            moment = Some((moment.map_or(0, |(round, _)| round + 1), 0));
            expanded.clear();
            seen.clear();
        }
        if wanted.get(scenes.len()) == moment.as_ref() {
            scenes.push(scene(now, expanded.clone()));
        }
    });
    scenes
}

fn scene(now: &dyn Snapshot, expanded: Vec<State>) -> Scene {
    let (mut frontier, path) = (now.frontier(usize::MAX), now.path());
    if let Some((StopTest::Meeting { .. }, backward, _)) = now.own(usize::MAX) {
        frontier.extend(backward);
    }
    Scene {
        expanded,
        frontier: frontier.into_iter().map(Entry::visit).collect(),
        popped: path.last().copied(),
        path,
    }
}
