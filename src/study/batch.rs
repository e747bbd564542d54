//! Algorithms measured on many boards, drawn at given distances from the goal.

use super::{Runs, Tick};
use crate::base::rng::Random;
use crate::engine::{self, Limits, Method};
use crate::problem::{Problem, Space, State};

/// The most boards at one distance.
const MAX_LAYER: usize = 4_000_000;

/// Why there is no batch at this depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoBoards {
    /// No board is farther than this from the goal.
    Farthest(u32),
    /// From this depth on, they are too many to list.
    TooMany(u32),
}

/// For each of `depths` in turn: all its boards if they are few,
/// else a sample of their sorted list.
pub fn draw(
    problem: &Problem,
    depths: &[u32],
    runs: Runs,
    seed: u64,
) -> Result<Vec<Vec<State>>, NoBoards> {
    let mut layers = vec![problem.goals().to_vec()];
    for depth in 1..=depths.iter().copied().max().unwrap_or(0) {
        let mut layer = Vec::new();
        let recent = &layers[layers.len().saturating_sub(2)..];
        for &board in &recent[recent.len() - 1] {
            problem
                .space
                .predecessors(board, |previous, _| layer.push(previous));
        }
        layer.sort_unstable();
        layer.dedup();
        // Moves go both ways, so a neighbour is at most one layer back.
        layer.retain(|board| {
            recent
                .iter()
                .all(|earlier| earlier.binary_search(board).is_err())
        });
        match layer.len() {
            0 => return Err(NoBoards::Farthest(depth - 1)),
            1..=MAX_LAYER => layers.push(layer),
            _ => return Err(NoBoards::TooMany(depth)),
        }
    }
    let mut random = Random::new(seed);
    let mut boards = |layer: &Vec<State>| match runs {
        Runs::Count(count) if layer.len() as u64 > count => random.sample(layer, count as usize),
        _ => layer.clone(),
    };
    Ok(depths
        .iter()
        .map(|&depth| boards(&layers[depth as usize]))
        .collect())
}

/// The mean number of nodes expanded. None if a limit stops one of the runs.
pub fn mean_expanded(
    problem: &Problem,
    method: Method,
    boards: &[State],
    limits: Limits,
    tick: Tick,
) -> Option<f64> {
    let mut expanded = 0;
    for &start in boards {
        let run = engine::solve(&problem.starting_at(start), method, limits);
        expanded += run.limit().is_none().then_some(run.counts.expanded)?;
        tick();
    }
    Some(expanded as f64 / boards.len() as f64)
}

/// The b* for which 1 + b* + … + b*^depth = `nodes`.
pub fn effective_branching(nodes: f64, depth: u32) -> Option<f64> {
    let tree = |b: f64| (0..depth).fold(1.0, |below, _| 1.0 + b * below);
    let halve = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if tree(middle) < nodes {
            (middle, high)
        } else {
            (low, middle)
        }
    };
    (depth > 0).then(|| (0..100).fold((0.0, nodes), halve).1)
}
