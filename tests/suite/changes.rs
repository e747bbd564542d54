//! LPA* and D* Lite, against the notebook, the papers of Koenig and Likhachev, and the `pathfinding` crate.

use proptest::prelude::*;
use search::study::replanning::{Plan, Replanner};
use search::base::cost::Cost;
use search::engine::Limits;
use search::problem::file::{Query, parse};
use search::problem::changing::Change;
use search::problem::{Heuristic, Metric, Problem, Ruler, State};
use search::engine::rules::{Algorithm, BlockedCells, Rule, Rules};
use serde_json::{Value, json};

use crate::boards::{Field, SIDE, fields};
use crate::peer::{NODES, samples};
use crate::support::{expect, expect_on, graph, run, run_on, seeded};

fn second(plan: Value) -> Value {
    json!({"plans": [{}, plan]})
}

#[test]
fn the_notebooks_figures() {
    let repair =
        json!({"cost": 34, "expanded": 12, "scratch": {"expanded": 273}, "naive": {"cost": 36, "expanded": 8}});
    expect("lpastar corridor", json!({"plans": [{"expanded": 286, "scratch": {"expanded": 285}}, repair]}));
    expect(
        "lpastar bottleneck",
        second(json!({"cost": 36, "stale_cost": 34, "expanded": 269, "scratch": {"expanded": 276}})),
    );
    expect("lpastar corridor --drain", second(json!({"expanded": 99})));
    expect("lpastar corridor --block 6,1", second(json!({"expanded": 17, "naive": {"cost": 36}})));
    expect("lpastar corridor --block 2,1 --block 1,2", second(json!({"expanded": 603, "scratch": {"expanded": 318}})));
    assert!(
        run("lpastar corridor-sequence --summary --format tsv").ok().contains("total des réparations\t\t9\t\t2258\t")
    );
}

#[test]
fn the_figures_of_the_papers() {
    let grid = |rest| {
        format!("kind = 'grid'\nmoves = 8\ndiagonal = 1\ncorners = 'always'\nrules.blocked-cells = 'drop'\n{rest}")
    };
    let lpastar =
        grid("cells = 'A0'\nmap = ['...S', '#.#.', '#.#.', '#.#.', '#.#.', 'G...']\n[[changes]]\nblock = ['D1']");
    let keys = [[6, 5], [6, 6], [7, 2], [7, 4], [7, 5], [7, 6], [7, 6], [7, 7]];
    expect_on(
        &lpastar,
        "lpastar -",
        second(json!({"order": ["E1", "F0", "A1", "E3", "F2", "E1", "F1", "F0"], "keys": keys})),
    );
    let dstar =
        grid("cells = 'A1'\nmap = ['...', 'S#.', '.#.', '...', '..G']\n[[changes]]\nmove = 'C1'\nblock = ['D2']");
    expect_on(
        &dstar,
        "dstar-lite -",
        second(json!({"order": ["C1", "E2", "D1", "C1"], "keys": [[3, 2], [4, 1], [4, 2], [4, 3]]})),
    );
}

#[test]
fn a_goal_cut_off_and_restored() {
    let changes = ["block = [[1, 0]]", "open = [[1, 0]]", "block = [[0, 0]]", "open = [[0, 0]]\nblock = [[2, 0]]"];
    let problem =
        changes.iter().fold("kind = 'grid'\nmap = 'S.G'".to_owned(), |text, change| text + "\n[[changes]]\n" + change);
    let plan = |cost: Option<u32>| json!({"cost": cost, "naive": {"cost": cost, "broken": cost.is_none()}});
    expect_on(
        &problem,
        "lpastar -",
        json!({"plans": [{"cost": 2}, plan(None), plan(Some(2)), plan(None), plan(None)]}),
    );
}

#[test]
fn a_robot_finds_walls_as_it_comes_near() {
    let problem =
        |sight| format!("kind = 'grid'\nmap = ['S...G', '.###.', '.....']\nhidden = [[3, 0]]\nsight = {sight}");
    expect_on(
        &problem(1),
        "dstar-lite -",
        json!({"route": {"cost": 12}, "plans": [{"cost": 4}, {"from": "(2, 0)", "cost": 10}]}),
    );
    expect_on(&problem(3), "dstar-lite -", json!({"route": {"cost": 8}, "plans": [{"cost": 8}]}));
}

#[test]
fn what_could_give_a_wrong_path_is_refused() {
    run_on(&graph(true, "S A 0, A G 1", ""), "lpastar -").refused(&["from S to A costs 0"]);
    run("lpastar cheikh --h M=8").refused(&["from M to C", "consistent"]);
    let shortcut =
        graph(false, "S A 2, A G 2", "heuristics.h = { S = 4, A = 2 }\n[[changes]]\nedges = [['S', 'G', 1]]");
    run_on(&shortcut, "lpastar -").refused(&["after change 1", "from S to G"]);
    run_on("kind = 'grid'\nmoves = 8\nmap = ['S.', '.G']", "dstar-lite - --heuristic manhattan")
        .refused(&["consistent"]);
    run("dstar-lite cheikh --heuristic h").refused(&["a table does not give"]);
    run_on("kind = 'grid'\nmap = 'S.G'\n[[changes]]\nblock = [[7, 0]]", "lpastar -")
        .refused(&["outside the map", ":4:"]);
    run_on("kind = 'grid'\nmap = 'S.G'\n[[changes]]\nmove = [1, 0]", "lpastar -").refused(&["dstar-lite", ":4:"]);
}

fn plans(problem: &Problem, ruler: Option<Ruler>, drops: bool, changes: &[Change]) -> Vec<Plan> {
    let blocked = if drops { BlockedCells::Drop } else { BlockedCells::Expand };
    let rules = Rules::lecture(Algorithm::Astar, problem.space.kind()).with(Rule::BlockedCells(blocked));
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
            let mut now: Field = worlds.last().unwrap().0.clone();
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
