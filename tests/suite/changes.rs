//! LPA* and D* Lite, against the notebook, the papers of Koenig and Likhachev, and the `pathfinding` crate.

use serde_json::{Value, json};

use crate::support::{expect, expect_on, graph, run, run_on};

fn second(plan: Value) -> Value {
    json!({"plans": [{}, plan]})
}

#[test]
fn the_notebooks_figures() {
    let repair = json!({"cost": 34, "expanded": 12, "scratch": {"expanded": 273}, "naive": {"cost": 36, "expanded": 8}});
    expect(
        "lpastar corridor",
        json!({"plans": [{"expanded": 286, "scratch": {"expanded": 285}}, repair]}),
    );
    expect(
        "lpastar bottleneck",
        second(
            json!({"cost": 36, "stale_cost": 34, "expanded": 269, "scratch": {"expanded": 276}}),
        ),
    );
    expect("lpastar corridor --drain", second(json!({"expanded": 99})));
    expect(
        "lpastar corridor --block 6,1",
        second(json!({"expanded": 17, "naive": {"cost": 36}})),
    );
    expect(
        "lpastar corridor --block 2,1 --block 1,2",
        second(json!({"expanded": 603, "scratch": {"expanded": 318}})),
    );
    assert!(
        run("lpastar corridor-sequence --summary --format tsv")
            .ok()
            .contains("total des réparations\t\t9\t\t2258\t")
    );
}

#[test]
fn the_figures_of_the_papers() {
    let grid = |rest| {
        format!(
            "kind = 'grid'\nmoves = 8\ndiagonal = 1\ncorners = 'always'\nrules.blocked-cells = 'drop'\n{rest}"
        )
    };
    let lpastar = grid(
        "cells = 'A0'\nmap = ['...S', '#.#.', '#.#.', '#.#.', '#.#.', 'G...']\n[[changes]]\nblock = ['D1']",
    );
    let keys = [
        [6, 5],
        [6, 6],
        [7, 2],
        [7, 4],
        [7, 5],
        [7, 6],
        [7, 6],
        [7, 7],
    ];
    expect_on(
        &lpastar,
        "lpastar -",
        second(json!({"order": ["E1", "F0", "A1", "E3", "F2", "E1", "F1", "F0"], "keys": keys})),
    );
    let dstar = grid(
        "cells = 'A1'\nmap = ['...', 'S#.', '.#.', '...', '..G']\n[[changes]]\nmove = 'C1'\nblock = ['D2']",
    );
    expect_on(
        &dstar,
        "dstar-lite -",
        second(
            json!({"order": ["C1", "E2", "D1", "C1"], "keys": [[3, 2], [4, 1], [4, 2], [4, 3]]}),
        ),
    );
}

#[test]
fn a_goal_cut_off_and_restored() {
    let changes = [
        "block = [[1, 0]]",
        "open = [[1, 0]]",
        "block = [[0, 0]]",
        "open = [[0, 0]]\nblock = [[2, 0]]",
    ];
    let problem = changes
        .iter()
        .fold("kind = 'grid'\nmap = 'S.G'".to_owned(), |text, change| {
            text + "\n[[changes]]\n" + change
        });
    let plan = |cost: Option<u32>| json!({"cost": cost, "naive": {"cost": cost, "broken": cost.is_none()}});
    expect_on(
        &problem,
        "lpastar -",
        json!({"plans": [{"cost": 2}, plan(None), plan(Some(2)), plan(None), plan(None)]}),
    );
}

#[test]
fn a_robot_finds_walls_as_it_comes_near() {
    let problem = |sight| {
        format!(
            "kind = 'grid'\nmap = ['S...G', '.###.', '.....']\nhidden = [[3, 0]]\nsight = {sight}"
        )
    };
    expect_on(
        &problem(1),
        "dstar-lite -",
        json!({"route": {"cost": 12}, "plans": [{"cost": 4}, {"from": "(2, 0)", "cost": 10}]}),
    );
    expect_on(
        &problem(3),
        "dstar-lite -",
        json!({"route": {"cost": 8}, "plans": [{"cost": 8}]}),
    );
}

#[test]
fn what_could_give_a_wrong_path_is_refused() {
    run_on(&graph(true, "S A 0, A G 1", ""), "lpastar - --lang en")
        .refused(&["from S to A costs 0"]);
    run("lpastar cheikh --h M=8 --lang en").refused(&["from M to C", "consistent"]);
    let shortcut = graph(
        false,
        "S A 2, A G 2",
        "heuristics.h = { S = 4, A = 2 }\n[[changes]]\nedges = [['S', 'G', 1]]",
    );
    run_on(&shortcut, "lpastar - --lang en").refused(&["after change 1", "from S to G"]);
    run_on(
        "kind = 'grid'\nmoves = 8\nmap = ['S.', '.G']",
        "dstar-lite - --heuristic manhattan --lang en",
    )
    .refused(&["consistent"]);
    run("dstar-lite cheikh --heuristic h --lang en").refused(&["a table does not give"]);
    run_on(
        "kind = 'grid'\nmap = 'S.G'\n[[changes]]\nblock = [[7, 0]]",
        "lpastar - --lang en",
    )
    .refused(&["outside the map", ":4:"]);
    run_on(
        "kind = 'grid'\nmap = 'S.G'\n[[changes]]\nmove = [1, 0]",
        "lpastar - --lang en",
    )
    .refused(&["dstar-lite", ":4:"]);
}
