//! Other courses' conventions and algorithms, against the answers that they publish.

use serde_json::json;

use crate::read_back::{every_format, reads_back};
use crate::support::{assert_holds, expect, expect_on, graph, mark, mark_on, read, run, run_on};

#[test]
fn the_answers_of_aima() {
    let best = ["Arad", "Sibiu", "Rimnicu", "Pitesti", "Bucharest"];
    expect(
        "astar romania --preset aima3",
        json!({"path": best, "expanded": 5}),
    );
    expect(
        "dls romania --preset aima3 --depth 2",
        json!({"outcome": "cutoff"}),
    );
    expect("bidirectional romania", json!({"path": best, "cost": 418}));
    expect("dfs senegal --preset aima3", json!({"cost": 305}));
    expect(
        "ucs romania --preset aima4",
        json!({"cost": 418, "expanded": 13}),
    );
    expect(
        "astar romania --preset aima4 --weight 1.4",
        json!({"cost": 450, "expanded": 4}),
    );
}

/// The limits and the backed-up values of the book's figure.
#[test]
fn rbfs_on_romania() {
    let turn = |state, limit: Option<u32>, backed_up: &[u32]| json!({"popped": {"state": state}, "limit": limit, "backed_up": backed_up.iter().map(|f| json!({"priority": f})).collect::<Vec<_>>()});
    let turns = [
        json!({}),
        turn("Arad", None, &[]),
        turn("Sibiu", Some(447), &[]),
        turn("Rimnicu", Some(415), &[417]),
        turn("Fagaras", Some(417), &[450]),
        turn("Rimnicu", Some(447), &[]),
        turn("Pitesti", Some(447), &[]),
        turn("Bucharest", Some(447), &[]),
    ];
    expect(
        "rbfs romania --preset aima3",
        json!({"cost": 418, "expanded": 6, "turns": turns}),
    );
}

#[test]
fn a_beam_keeps_the_best_of_each_level() {
    let problem = graph(
        true,
        "S A 1, S B 1, S C 1, A D 1, B E 1, C G 1, E G 1",
        "heuristics.h = { S = 3, A = 2, B = 1, C = 3, D = 1, E = 2 }",
    );
    expect_on(
        &problem,
        "beam - --width 2",
        json!({"order": ["S", "B", "A", "D", "E", "G"], "cost": 3}),
    );
    expect_on(
        &problem,
        "beam - --width 3",
        json!({"order": ["S", "B", "A", "C", "G"], "cost": 2}),
    );
}

#[test]
fn the_bundled_traps_spring() {
    expect("astar inconsistent", json!({"cost": 8}));
    expect(
        "astar inconsistent --duplicates closed",
        json!({"cost": 10}),
    );
    expect(
        "heuristic inconsistent",
        json!({"heuristics": [{"admissible": true, "consistent": false}]}),
    );
    expect(
        "ucs early-goal --goal-test generation",
        json!({"cost": 9, "cheaper": {"cost": 6}}),
    );
    expect(
        "bidirectional first-meeting",
        json!({"cost": 9, "turns": [{}, {}, {"meeting": {"state": "M", "g": 10}}, {"meeting": {"g": 9}}, {}]}),
    );
}

#[test]
fn a_preset_is_weakest_in_a_file_and_strongest_as_a_flag() {
    let problem = graph(
        false,
        "S G 1",
        "[rules]\npreset = 'cs188'\nties = 'lifo'\n[rules.bfs]\npreset = 'aima3'",
    );
    expect_on(
        &problem,
        "ucs -",
        json!({"rules": {"ties": "lifo", "duplicates": "closed"}}),
    );
    expect_on(
        &problem,
        "bfs -",
        json!({"rules": {"goal-test": "generation"}}),
    );
    expect_on(
        &problem,
        "ucs - --preset aima4 --count-goal false",
        json!({"rules": {"ties": "low-g", "count-goal": false}}),
    );
    run_on(&problem, "dls -").refused(&["--depth"]);
    run_on(&problem, "ucs - --weight 2").refused(&["--weight has no effect"]);
    run("rbfs romania --duplicates closed").refused(&["no effect"]);
}

#[test]
fn each_preset_departs_at_its_own_turn() {
    let departs = |turn: Option<u32>| json!({"departs": turn.map(|turn| json!({"turn": turn}))});
    expect(
        "compare --presets bfs cheikh",
        json!({"results": [departs(None), departs(Some(3)), departs(Some(1)), departs(Some(1)), departs(Some(3)), departs(Some(1))]}),
    );
}

#[test]
fn under_a_weight_h_may_be_written_plain_or_weighted() {
    let romania = read("problems/romania.toml");
    let table = run_on(&romania, "astar - --weight 1.4 --format tsv").ok();
    for (h, verdict) in [("253", "correct"), ("354.2", "correct"), ("250", "wrong")] {
        let answer = table.replace("f=140+1.4×253=494.2", &format!("g=140, h={h}, f=494.2"));
        assert_ne!(answer, table);
        let mark = mark_on("", "astar romania --weight 1.4", answer);
        assert_eq!(
            (&mark["verdict"], &mark["sure"]),
            (&json!(verdict), &json!(true)),
            "{h}"
        );
    }
}

#[test]
fn every_table_reads_back() {
    let romania = read("problems/romania.toml");
    for (algorithm, options) in [
        ("dls", "--depth 3"),
        ("astar", "--weight 1.4"),
        ("rbfs", ""),
        ("beam", "--width 2"),
        ("bidirectional", ""),
    ] {
        reads_back(&romania, algorithm, options, &every_format());
    }
    let views = ["--format markdown".to_owned(), "--format json".to_owned()];
    for preset in ["aima3", "aima4", "cs188", "mit6034"] {
        for algorithm in ["bfs", "dfs", "ids", "ucs", "astar", "idastar", "rbfs"] {
            reads_back(
                &read("problems/cheikh.toml"),
                algorithm,
                &format!("--preset {preset}"),
                &views,
            );
        }
    }
}

#[test]
fn an_answer_that_is_right_in_another_course_says_so() {
    let marked = mark("dfs senegal", run("dfs senegal --preset aima3").ok());
    assert_holds(&marked, json!({"verdict": "wrong", "presets": ["aima3"]}));
    assert!(
        marked["explanations"]
            .as_array()
            .unwrap()
            .contains(&json!("other-preset"))
    );
    assert_holds(
        &mark("rbfs romania", run("rbfs romania --preset aima3").ok()),
        json!({"sum": {"price": {"cause": "other-preset"}}}),
    );
}

#[test]
fn marking_stops_at_the_first_difference_or_follows_through() {
    let rbfs = mark(
        "rbfs romania",
        run("rbfs romania --format tsv")
            .ok()
            .replace("\t415\t", "\t447\t"),
    );
    assert_holds(
        &rbfs,
        json!({"findings": [{"turn": 3, "column": "limit", "expected": "415"}], "sum": {"bad_cells": 1, "result": 15}}),
    );
    assert!(
        rbfs["notes"][0]
            .as_str()
            .unwrap()
            .contains("first difference")
    );
    let table = run("bidirectional first-meeting --format tsv").ok();
    let too_soon = table.lines().take(4).collect::<Vec<_>>().join("\n");
    assert_holds(
        &mark("bidirectional first-meeting", too_soon),
        json!({"first_wrong_turn": 3, "explanations": ["unfinished"]}),
    );
    let beam = run("beam romania --width 2 --format tsv").ok().replacen(
        "Timisoara 329",
        "Timisoara 330",
        1,
    );
    assert_holds(
        &mark("beam romania --width 2", beam),
        json!({"findings": [{"turn": 1}]}),
    );
}
