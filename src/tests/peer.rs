//! Costs on random graphs, against the `pathfinding` crate.

use std::sync::Arc;

use crate::base::cost::Cost;
use crate::engine::rules::{Algorithm, Duplicates, Rule, Ties};
use crate::engine::{Limits, Method, Run, observe, one_round, solve};
use crate::problem::graph::Traffic;
use crate::problem::graph::{Edge, Graph, NamedVertex};
use crate::problem::{Heuristic, Problem, State, World};
use pathfinding::prelude::{bfs, dijkstra};
use proptest::prelude::*;
use strum::VariantArray;

use crate::tests::support::seeded;

pub const NODES: u32 = 8;

/// A graph from node 0 to the last, with an admissible heuristic that need not be consistent.
#[derive(Clone, Debug)]
pub struct Sample {
    pub edges: Vec<(u32, u32, u32)>,
    pub directed: bool,
    /// For each node, h as a percentage of h*.
    optimism: Vec<u32>,
}

pub fn samples(least_cost: u32) -> impl Strategy<Value = Sample> {
    let edges = prop::collection::vec((0..NODES, 0..NODES, least_cost..12), 0..18);
    (
        edges,
        any::<bool>(),
        prop::collection::vec(0..=100u32, NODES as usize),
    )
        .prop_map(|(edges, directed, optimism)| Sample {
            edges,
            directed,
            optimism,
        })
}

impl Sample {
    fn successors(&self, node: u32) -> Vec<(u32, u32)> {
        let two_way = if self.directed { &[] } else { &self.edges[..] };
        let back = two_way.iter().map(|&(from, to, cost)| (to, from, cost));
        self.edges
            .iter()
            .copied()
            .chain(back)
            .filter(|edge| edge.0 == node)
            .map(|(_, to, cost)| (to, cost))
            .collect()
    }

    pub fn optimum(&self, from: u32) -> Option<u32> {
        dijkstra(
            &from,
            |&node| self.successors(node),
            |&node| node == NODES - 1,
        )
        .map(|(_, cost)| cost)
    }

    pub fn problem(&self) -> Problem {
        let nodes = (0..NODES)
            .map(|node| NamedVertex {
                name: format!("N{node}"),
                place: None,
            })
            .collect();
        let edges: Vec<_> = self
            .edges
            .iter()
            .map(|&(from, to, cost)| Edge {
                from,
                to,
                cost: Cost::whole(cost),
            })
            .collect();
        let world = World::Graph(Arc::new(Graph::new(
            nodes,
            &edges,
            if self.directed {
                Traffic::OneWay
            } else {
                Traffic::TwoWay
            },
        )));
        let h = (0..NODES).map(|node| {
            Cost::whole(self.optimum(node).unwrap_or(20) * self.optimism[node as usize] / 100)
        });
        Problem::new(
            Arc::new(world),
            State(0),
            vec![State((NODES - 1).into())],
            Heuristic::Table(h.collect()),
        )
    }

    fn run(&self, algorithm: Algorithm, rules: &[Rule]) -> Run {
        let mut method = Method::lecture(algorithm);
        method.rules = rules
            .iter()
            .fold(method.rules, |rules, &rule| rules.with(rule));
        solve(&self.problem(), method, Limits::default())
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn optimal_searches_find_the_peers_cost(sample in samples(0)) {
        let optimum = sample.optimum(0).map(Cost::whole);
        for &ties in Ties::VARIANTS {
            for duplicates in [Duplicates::Path, Duplicates::Reopen, Duplicates::KeepOutdated] {
                prop_assert_eq!(sample.run(Algorithm::Astar, &[Rule::Ties(ties), Rule::Duplicates(duplicates)]).cost(), optimum);
            }
            for duplicates in [Duplicates::PathAtPop, Duplicates::Closed, Duplicates::Replace, Duplicates::Reopen] {
                prop_assert_eq!(sample.run(Algorithm::Ucs, &[Rule::Ties(ties), Rule::Duplicates(duplicates)]).cost(), optimum);
            }
        }
        prop_assert_eq!(sample.run(Algorithm::Idastar, &[]).cost(), optimum);
        prop_assert_eq!(sample.run(Algorithm::Bidirectional, &[]).cost(), optimum);
        for duplicates in [Duplicates::Path, Duplicates::PathAtPop] {
            prop_assert_eq!(sample.run(Algorithm::Rbfs, &[Rule::Duplicates(duplicates)]).cost(), optimum);
        }
    }

    /// The marker follows a round with the recipe, and the key comes from the loop of `deepening`.
    #[test]
    fn both_loops_take_the_same_turns_in_a_round(sample in samples(1), rule in 0..4usize) {
        let problem = sample.problem();
        for algorithm in [Algorithm::Ids, Algorithm::Idastar] {
            let method = Method::lecture(algorithm).with(Rule::Duplicates(Duplicates::VARIANTS[rule]));
            let (limits, mut own) = (Limits::budget(300), Vec::new());
            let run = observe(&problem, method, limits, &mut |notice| own.extend(notice.popped_state()));
            let strategy = method.strategy(&problem);
            let recipe = run.rounds.iter().flat_map(|round| one_round(&problem, crate::engine::Strategy { bound: round.bound, ..strategy }, limits).order);
            prop_assert_eq!(recipe.take(own.len()).collect::<Vec<_>>(), own);
        }
    }

    #[test]
    fn weighted_astar_stays_within_its_weight(sample in samples(0), weight in 1..4u32) {
        let cost = solve(&sample.problem().weighted(Cost::whole(weight)), Method::lecture(Algorithm::Astar), Limits::default()).cost();
        prop_assert_eq!(cost.is_some(), sample.optimum(0).is_some());
        prop_assert!(cost <= sample.optimum(0).map(|optimum| Cost::whole(weight * optimum)));
    }

    #[test]
    fn both_halves_of_a_bidirectional_path_follow_edges(sample in samples(0)) {
        if let Some(path) = sample.run(Algorithm::Bidirectional, &[]).path() {
            let step = |step: &[State]| sample.successors(step[0].0 as u32).iter().filter(|edge| State(edge.0.into()) == step[1]).map(|edge| edge.1).min();
            prop_assert_eq!(path.states.windows(2).map(step).sum::<Option<u32>>().map(Cost::whole), Some(path.cost));
        }
    }

    #[test]
    fn bfs_and_ids_take_as_few_steps_as_the_peer(sample in samples(0)) {
        let fewest = bfs(&0, |&node| sample.successors(node).into_iter().map(|(to, _)| to), |&node| node == NODES - 1);
        for algorithm in [Algorithm::Bfs, Algorithm::Ids] {
            prop_assert_eq!(sample.run(algorithm, &[]).path().map(|path| path.states.len()), fewest.as_ref().map(Vec::len));
        }
    }

    #[test]
    fn every_path_follows_edges(sample in samples(0)) {
        for algorithm in [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Greedy] {
            for duplicates in &Duplicates::VARIANTS[2..] {
                let run = sample.run(algorithm, &[Rule::Duplicates(*duplicates)]);
                prop_assert_eq!(run.path().is_some(), sample.optimum(0).is_some());
                for step in run.path().iter().flat_map(|path| path.states.windows(2)) {
                    prop_assert!(sample.successors(step[0].0 as u32).iter().any(|&(to, _)| State(to.into()) == step[1]));
                }
            }
        }
    }
}
