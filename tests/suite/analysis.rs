//! `compare`, `heuristic`, `info` and `growth`, against the lecture's figures and small cases worked on paper.

use serde_json::{Value, json};

use crate::support::{expect, expect_on, graph, read, run, run_on};

fn each(key: &str, values: &[f64]) -> Value {
    values.iter().map(|value| json!({key: value})).collect()
}

#[test]
fn the_table_of_exercise_1e() {
    assert_eq!(
        run("compare cheikh --algorithms bfs,dfs,ucs,astar --format tsv").ok(),
        read("tests/lecture/cheikh-compare.tsv")
    );
    expect(
        "compare senegal",
        json!({"results": each("expanded", &[6.0, 10.0, 15.0, 8.0, 4.0, 6.0])}),
    );
}

#[test]
fn the_batch_of_puzzles() {
    let batch = |algorithm, depths| {
        format!("compare taquin --algorithms {algorithm} --depths {depths} --runs 50")
    };
    expect(
        &batch("ids", "4,6,8,10"),
        json!({"results": each("expanded", &[46.6, 169.8, 555.1, 1704.1])}),
    );
    let table = run(&batch(
        "astar:misplaced,astar:max(misplaced,manhattan)",
        "4,6,8,10,12,14,16,18,20",
    ))
    .ok();
    let last_rows: Vec<_> = table
        .lines()
        .filter(|line| line.starts_with("│ 20"))
        .map(|line| line.replace(' ', ""))
        .collect();
    assert_eq!(last_rows, ["│20│2403,3│258,9│", "│20│1,38│1,21│"]);
    run("compare taquin --depths 32 --lang en").refused(&["31 moves"]);
}

#[test]
fn the_margins_of_exercise_2() {
    let (states, edges) = (
        each("h_star", &[11.0, 8.0, 7.0, 5.0, 2.0, 0.0]),
        each("margin", &[1.0, 4.0, 0.0, 5.0, 0.0, 1.0, 2.0, 0.0]),
    );
    expect(
        "heuristic cheikh",
        json!({"heuristics": [{"admissible": true, "consistent": true, "states": states, "edges": edges}]}),
    );
    expect(
        "heuristic cheikh --h M=8",
        json!({"heuristics": [{"admissible": true, "consistent": false}]}),
    );
    let report = run("heuristic cheikh --h M=12").ok();
    assert!(
        report.contains("0 ≤ h(M) ≤ 8") && report.contains("6 ≤ h(M) ≤ 7"),
        "{report}"
    );
    assert!(
        run("heuristic senegal --format tsv")
            .ok()
            .contains("Mbour\t83\t126\t209\toui\tnon\n")
    );
}

#[test]
fn one_way_edges_dead_ends_and_a_goal_above_zero() {
    let audit = |h, expected: Value| {
        expect_on(
            &graph(
                true,
                "S A 1, A G 1, S D 1",
                &format!("[heuristics]\nh = {{ {h} }}"),
            ),
            "heuristic -",
            json!({"heuristics": [expected]}),
        );
    };
    // h may rise by any amount along a one-way edge, and no value is too high at a dead end.
    audit(
        "S = 2, A = 1, D = 99",
        json!({"admissible": true, "consistent": true, "states": [{}, {}, {}, {"h_star": null}]}),
    );
    audit(
        "S = 2, A = 0, D = 1",
        json!({"admissible": true, "consistent": false, "edges": [{"margin": -1}, {}, {}]}),
    );
    audit(
        "S = 2, A = 2, G = 1, D = 1",
        json!({"admissible": false, "consistent": false}),
    );
}

#[test]
fn every_board_of_the_8_puzzle_and_no_claim_beyond() {
    let line = "heuristic taquin --heuristic misplaced --heuristic manhattan --heuristic linear-conflict --summary";
    let audit = |dominates| json!({"admissible": true, "consistent": true, "checked": 181_440, "dominates": dominates});
    expect(
        line,
        json!({"heuristics": [audit(json!([])), audit(json!(["misplaced"])), audit(json!(["misplaced", "manhattan"]))]}),
    );
    let fifteen = run_on(
        "kind = 'puzzle'\nstart = '1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 0 15'",
        "heuristic - --format json",
    );
    assert_eq!(
        (fifteen.exit, &fifteen.json()["heuristics"][0]["admissible"]),
        (3, &Value::Null)
    );
}

#[test]
fn the_parameters_of_the_network() {
    let paths = each("cost", &[199.0, 251.0, 275.0, 303.0, 305.0, 381.0, 517.0]);
    let facts = json!({"states": 10, "edges": 12, "b": 4, "mean_b": 2.4, "d": 3, "m": 8, "optimal_cost": 199, "epsilon": 24, "ucs_bound": 262_144, "paths": paths});
    expect("info senegal", facts);
    expect(
        "info taquin",
        json!({"states": 181_440, "edges": 241_920, "d": 12, "m": null, "paths": null}),
    );
}

#[test]
fn the_growth_of_a_tree() {
    let table = run("growth --lang fr --format tsv").ok();
    assert!(
        table.contains("4\t11 111\t11,1 ms\t11,1 Mo\n")
            && table.contains("14\t1,11×10^14\t3,52 ans\t111 Po\n"),
        "{table}"
    );
    expect(
        "growth --branching 3 --depths 8",
        json!({"results": [{"nodes": 9841, "ids": 14_757, "ratio": 1.5}]}),
    );
    assert!(
        run("growth --branching 250 --depths 150")
            .ok()
            .contains("4.93×10^359")
    );
}

#[test]
fn presets_that_pile_up_paths_are_stopped_and_the_others_end() {
    // Cheap edges join all of 60 states, and the goal lies beyond a dear one.
    let pairs = (0..60).flat_map(|a| (0..a).map(move |b| format!("[{a}, {b}, 1], ")));
    let problem = format!(
        "kind = 'graph'\nstart = 0\ngoal = 60\nedges = [{}[59, 60, 100]]",
        pairs.collect::<String>()
    );
    let found = run_on(&problem, "compare --presets ucs - --format json").json();
    let (lecture, poole) = (&found["results"][0], &found["results"][5]);
    assert_eq!(lecture["cost"], 101);
    assert!(poole["expanded"].as_u64() < Some(100_000), "{poole}");
}

#[test]
fn a_fault_in_a_long_list_keeps_its_place() {
    let edges = |third: &str| {
        let edge = |from| {
            format!(
                "[{from}, {}, {}],\n",
                from + 1,
                if from == 2 { third } else { "1" }
            )
        };
        let edges: String = (0..5000).map(edge).collect();
        format!("kind = 'graph'\nstart = 0\ngoal = 5000\nedges = [\n{edges}]")
    };
    expect_on(&edges("3"), "ucs - --summary", json!({"cost": 5002}));
    run_on(&edges("-3"), "ucs -").refused(&["negative", ":7:8"]);
    run_on(&edges("three"), "ucs -").refused(&["needs quotes", ":7:8"]);
}
