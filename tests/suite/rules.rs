//! Each value of each rule, on a graph small enough to trace on paper.

use serde_json::json;

use crate::support::{expect_on, graph, run_on};

#[test]
fn each_order_of_successors() {
    let star = graph(
        true,
        "S N10 1, S N2 1, S Évry 1, S Fès 1, N10 G 1",
        "[heuristics]\nh = { s = 0, n10 = 1, n2 = 5, evry = 7, fes = 5 }",
    );
    for (rule, order) in [
        ("alphabetical", ["Évry", "Fès", "N2", "N10"]),
        ("reverse-alphabetical", ["N10", "N2", "Fès", "Évry"]),
        ("declared", ["N10", "N2", "Évry", "Fès"]),
        ("reverse-declared", ["Fès", "Évry", "N2", "N10"]),
        ("by-h", ["N10", "Fès", "N2", "Évry"]),
    ] {
        expect_on(
            &star,
            &format!("bfs - --successors {rule}"),
            json!({"order": ([&["S"][..], &order, &["G"]].concat())}),
        );
    }
}

#[test]
fn each_way_of_breaking_ties() {
    // After S and Z, these wait at f = 5, by order of arrival: C (g 4), D (g 1), B (g 2), A (g 3, through Z).
    let edges = "S C 4, S D 1, S B 2, S Z 1, Z A 2, G S 1";
    let tied = graph(
        true,
        edges,
        "[heuristics]\nh = { S = 0, Z = 0, A = 2, B = 3, C = 1, D = 4 }\n[rules]\nsuccessors = \"declared\"",
    );
    for (rule, order) in [
        ("alphabetical", "ABCD"),
        ("fifo", "CDBA"),
        ("lifo", "ABDC"),
        ("low-h", "CABD"),
        ("low-g", "DBAC"),
        ("path", "BCDA"),
    ] {
        let order: Vec<_> = "SZ".chars().chain(order.chars()).collect();
        expect_on(
            &tied,
            &format!("astar - --ties {rule}"),
            json!({"order": order}),
        );
    }
}

#[test]
fn each_rule_for_duplicates_meets_an_inconsistent_heuristic() {
    let trap = graph(
        true,
        "S A 1, S B 4, A B 1, B G 5",
        "[heuristics]\nh = { S = 0, A = 5, B = 0 }",
    );
    for (rule, cost) in [
        ("none", 7),
        ("path", 7),
        ("reached", 9),
        ("closed", 9),
        ("replace", 9),
        ("reopen", 7),
        ("keep-outdated", 7),
    ] {
        expect_on(
            &trap,
            &format!("astar - --duplicates {rule}"),
            json!({"cost": cost}),
        );
    }
}

#[test]
fn outdated_entries_are_hidden_skipped_or_expanded() {
    let problem = graph(true, "S A 1, S B 4, A B 1, B G 5", "");
    let after_a = |frontier| json!([{}, {}, {"frontier": frontier}, {}, {}]);
    expect_on(
        &problem,
        "ucs -",
        json!({"turns": after_a(json!([{"g": 2}]))}),
    );
    expect_on(
        &problem,
        "ucs - --duplicates closed",
        json!({"turns": after_a(json!([{"g": 2}, {"g": 4}]))}),
    );
    expect_on(
        &problem,
        "ucs - --duplicates keep-outdated",
        json!({"order": ["S", "A", "B", "B", "G"]}),
    );
}

#[test]
fn tree_searches_differ_on_a_cycle() {
    let triangle = graph(false, "S A 1, A B 1, B S 1, S G 1", "");
    for (rule, order) in [("path", "SABBAG"), ("path-at-pop", "SABASSBABSSG")] {
        expect_on(
            &triangle,
            &format!("dfs - --duplicates {rule}"),
            json!({"order": order.chars().collect::<Vec<_>>()}),
        );
    }
    expect_on(
        &triangle,
        "dfs - --duplicates parent --max-expansions 5",
        json!({"outcome": "limit", "order": ["S", "A", "B", "S", "A"]}),
    );
}

#[test]
fn flags_beat_the_algorithms_rules_which_beat_the_files() {
    let problem = graph(
        true,
        "S G 1",
        "[rules]\nties = \"fifo\"\ncount-goal = false\n[rules.ucs]\nties = \"lifo\"",
    );
    expect_on(
        &problem,
        "greedy - --heuristic zero",
        json!({"rules": {"ties": "fifo"}, "expanded": 1}),
    );
    expect_on(&problem, "ucs -", json!({"rules": {"ties": "lifo"}}));
    expect_on(
        &problem,
        "ucs - --ties path",
        json!({"rules": {"ties": "path"}}),
    );
    assert!(
        run_on(&problem, "ucs -")
            .ok()
            .contains("ties go to the newest entry; the goal does not count")
    );
}

#[test]
fn decimal_costs_tie_exactly() {
    let problem = graph(true, "S A 0.1, A B 0.2, S C 0.3, B G 1, C G 1", "");
    expect_on(
        &problem,
        "ucs -",
        json!({"order": ["S", "A", "B", "C", "G"], "cost": 1.3}),
    );
    assert!(
        run_on(&problem, "ucs - --lang fr --format tsv")
            .ok()
            .contains("A 0,1 ; C 0,3")
    );
}

#[test]
fn goals_may_be_several_unreachable_or_the_start() {
    let problem = graph(false, "S A 1, A B 1, B S 1, G Z 1", "heuristic = \"zero\"");
    for algorithm in ["bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar"] {
        expect_on(
            &problem,
            &format!("{algorithm} -"),
            json!({"outcome": "exhausted", "path": null}),
        );
        expect_on(
            &problem,
            &format!("{algorithm} - --to S"),
            json!({"path": ["S"], "cost": 0}),
        );
        expect_on(
            &problem,
            &format!("{algorithm} - --to Z --to A"),
            json!({"path": ["S", "A"]}),
        );
    }
    expect_on(
        &problem.replace("goal = \"G\"", ""),
        "bfs -",
        json!({"outcome": "exhausted", "order": ["S", "A", "B"]}),
    );
}

#[test]
fn a_straight_line_is_rounded_like_the_costs() {
    let nodes = "heuristic = \"euclidean\"\nnodes = [{ name = \"S\", x = 0, y = 0 }, { name = \"G\", x = 1, y = 1 }]";
    for (cost, extra, h) in [
        ("2", "", "1"),
        ("2.25", "", "1.41"),
        ("2", "decimals = 3", "1.414"),
    ] {
        let table = run_on(
            &graph(false, &format!("S G {cost}"), &format!("{nodes}\n{extra}")),
            "astar - --format tsv",
        )
        .ok();
        assert!(table.contains(&format!("0\t–\tS {h}\t")), "{table}");
    }
}
