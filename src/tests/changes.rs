//! Repairs, against a fresh search by the `pathfinding` crate.

use crate::base::cost::Cost;
use crate::engine::Limits;
use crate::engine::rules::{Algorithm, BlockedCells, Rule, Rules};
use crate::problem::changing::Change;
use crate::problem::file::{Query, parse};
use crate::problem::{Heuristic, Metric, Problem, Ruler, State};
use crate::study::replanning::{RepairedPlan, Replanner};
use proptest::prelude::*;

use crate::tests::boards::{PeerGrid, SIDE, fields};
use crate::tests::peer::{NODES, samples};
use crate::tests::support::seeded;

fn plans(
    problem: &Problem,
    ruler: Option<Ruler>,
    drops: bool,
    changes: &[Change],
) -> Vec<RepairedPlan> {
    let blocked = if drops {
        BlockedCells::Drop
    } else {
        BlockedCells::Expand
    };
    let rules =
        Rules::lecture(Algorithm::Astar, problem.space.kind()).with(Rule::BlockedCells(blocked));
    let mut replanner = Replanner::new(problem, ruler, rules, Limits::default());
    replanner.follow(changes).unwrap();
    replanner.plans
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn on_grids_each_plan_is_a_fresh_optimum(field in fields(), events in prop::collection::vec((0..36i32, 0..36i32), 1..10), moves: bool, drops: bool) {
        let file = parse(&field.toml()).unwrap();
        let (problem, _) = file.informed(&Query::default()).unwrap();
        let state = |cell: i32| problem.space.state(&format!("{},{}", cell % SIDE, cell / SIDE)).unwrap();
        let (mut worlds, mut changes) = (vec![(field.clone(), 0)], Vec::new());
        for (cell, robot) in events {
            let mut now: PeerGrid = worlds.last().unwrap().0.clone();
            let terrain = &mut now.terrain[cell as usize];
            *terrain = if *terrain == 0 { field.terrain[cell as usize].max(1) } else { 0 };
            let (block, open) = if *terrain == 0 { (vec![state(cell)], Vec::new()) } else { (Vec::new(), vec![state(cell)]) };
            changes.push(Change { robot: moves.then(|| state(robot)), block, open, edges: Vec::new() });
            worlds.push((now, if moves { robot } else { 0 }));
        }
        let ruler = moves.then(|| file.ruler(&Query::default()).unwrap());
        let xy = |of: State| (0..36).find(|&cell| state(cell) == of).map(|cell| (cell % SIDE, cell / SIDE)).unwrap();
        for (plan, (now, robot)) in plans(&problem, ruler, drops, &changes).iter().zip(worlds) {
            prop_assert_eq!(plan.path.as_ref().map(|path| path.cost), now.optimum(xy(state(robot))));
            if let Some(path) = &plan.path {
                let halves = |step: &[State]| now.successors(xy(step[0])).into_iter().find(|&(cell, _)| cell == xy(step[1])).unwrap().1;
                prop_assert_eq!(Cost::whole(path.states.windows(2).map(halves).sum()), path.cost * 2);
                prop_assert_eq!((path.states[0], path.states[path.states.len() - 1]), (state(robot), state(35)));
            }
        }
    }

    #[test]
    fn on_directed_graphs_too(sample in samples(1), edits in prop::collection::vec((0..NODES, 0..NODES, prop::option::of(1..12u32), 0..NODES), 1..10), moves: bool) {
        let mut now = sample;
        now.directed = true;
        let mut problem = now.problem();
        problem.heuristic = Heuristic::Zero;
        let state = |node: u32| State(node.into());
        let change = |&(from, to, cost, robot): &(u32, u32, Option<u32>, u32)| {
            Change { robot: moves.then_some(state(robot)), edges: vec![(state(from), state(to), cost.map(Cost::whole))], ..Change::default() }
        };
        let ruler = moves.then(|| Ruler { world: problem.space.clone(), metrics: vec![Metric::Zero], decimals: 0 });
        for (plan, &(from, to, cost, robot)) in plans(&problem, ruler, false, &edits.iter().map(change).collect::<Vec<_>>())[1..].iter().zip(&edits) {
            now.edges.retain(|edge| (edge.0, edge.1) != (from, to));
            now.edges.extend(cost.map(|cost| (from, to, cost)));
            prop_assert_eq!(plan.path.as_ref().map(|path| path.cost), now.optimum(if moves { robot } else { 0 }).map(Cost::whole));
            for step in plan.path.iter().flat_map(|path| path.states.windows(2)) {
                prop_assert!(now.edges.iter().any(|edge| [state(edge.0), state(edge.1)] == step));
            }
        }
    }
}
