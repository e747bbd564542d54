//! Findings, misconceptions and scores. All the answers are made up.

use serde_json::{Value, json};

use crate::support::{assert_holds, graph, mark, mark_on, read, run, run_on, run_with};

fn lecture(name: &str) -> String {
    read(&format!("tests/lecture/{name}.tsv"))
}

fn first_rows(table: &str, turns: usize) -> String {
    table
        .lines()
        .take(turns + 2)
        .map(|row| format!("{row}\n"))
        .collect()
}

fn score(mark: &Value) -> f64 {
    mark["score"].as_f64().unwrap()
}

#[track_caller]
fn explained(mark: &Value, turn: u64, cause: &str) {
    assert_holds(mark, json!({"verdict": "wrong", "first_wrong_turn": turn}));
    assert!(
        mark["explanations"]
            .as_array()
            .unwrap()
            .contains(&json!(cause)),
        "{mark}"
    );
}

#[test]
fn a_slip_that_is_carried_through_is_one_finding() {
    // Thiès gets 61 for 71, and every number after it is ten less.
    let mut table = lecture("senegal-astar");
    for number in [71, 95, 151, 165, 183, 194, 196, 199, 249] {
        table = table.replace(&number.to_string(), &(number - 10).to_string());
    }
    let marked = mark(
        "astar senegal --lang en",
        table + "Path: Dakar, Rufisque, Thiès, Diourbel, Touba, 189 km",
    );
    let finding = json!({"turn": 2, "column": "frontier", "expected": "Thiès 183, Mbour 209", "why": "Thiès (g=26+45=71, f=71+112=183) enters."});
    // Of 6 pops and 7 entries, it loses an entry and half a point in the last column. Its result earns half.
    let score = (85.0 * 11.5 / 13.0 + 7.5) / 100.0;
    assert_holds(
        &marked,
        json!({"findings": [finding], "explanations": ["arithmetic"], "score": score}),
    );
}

#[test]
fn a_table_made_under_other_rules_is_named() {
    for (exercise, made_with, turn, cause) in [
        (
            "ucs cheikh",
            "ucs cheikh --goal-test generation",
            5,
            "early-goal-test",
        ),
        (
            "ucs cheikh",
            "ucs cheikh --duplicates reached",
            3,
            "no-update",
        ),
        (
            "astar cheikh --h M=10",
            "astar cheikh --h M=10 --duplicates replace",
            4,
            "no-reopening",
        ),
        (
            "bfs cheikh",
            "bfs cheikh --duplicates none",
            2,
            "no-duplicate-check",
        ),
        (
            "dfs cheikh",
            "dfs cheikh --successors reverse-alphabetical",
            1,
            "other-successor-order",
        ),
        (
            "astar cheikh --h M=10",
            "astar cheikh --h M=10 --ties lifo",
            2,
            "other-ties",
        ),
        ("astar senegal", "greedy senegal", 1, "other-algorithm"),
        ("ucs senegal", "astar senegal", 0, "other-algorithm"),
        ("bfs senegal", "bfs senegal --from Mbour", 0, "wrong-start"),
        (
            "ids senegal",
            "ids senegal --successors reverse-alphabetical",
            1,
            "other-successor-order",
        ),
    ] {
        explained(
            &mark(
                exercise,
                run(&format!("{made_with} --format markdown")).ok(),
            ),
            turn,
            cause,
        );
    }
}

#[test]
fn slips_that_no_rule_makes_are_named_too() {
    let ucs = lecture("cheikh-ucs");
    explained(
        &mark("ucs cheikh", first_rows(&ucs, 4) + "5\tO (g=15)\tF 9\tidem"),
        5,
        "early-goal-test",
    );
    explained(&mark("ucs cheikh", first_rows(&ucs, 2)), 3, "unfinished");
    explained(
        &mark(
            "ucs cheikh",
            first_rows(&ucs, 1) + "2\tM\tC 3, L 7, F 10\tidem, C 3, F 10",
        ),
        2,
        "edge-cost-as-g",
    );
    explained(
        &mark(
            "astar cheikh",
            first_rows(&lecture("cheikh-astar"), 1) + "2\tM\tL 13, C 17, F 22\tidem, C 13, F 20",
        ),
        2,
        "h-added-to-g",
    );
    explained(
        &mark("bfs cheikh", lecture("cheikh-bfs") + "6\tF\tvide\tidem"),
        6,
        "past-the-goal",
    );
    explained(
        &mark(
            "bfs cheikh",
            lecture("cheikh-bfs").replacen("C, O, F\tP, L, M, C, O, F", "C, O\tidem", 1),
        ),
        3,
        "omitted-successor",
    );
}

#[test]
fn a_forgotten_row_or_state_is_one_finding() {
    let table: Vec<_> = lecture("senegal-ucs")
        .lines()
        .filter(|row| !row.starts_with('5'))
        .map(str::to_owned)
        .collect();
    assert_holds(
        &mark("ucs senegal", table.join("\n")),
        json!({"findings": [{"turn": 5}]}),
    );
    for order in ["P, M, C, F, O", "P, M, L, C, F, O"] {
        assert_eq!(
            mark("ucs cheikh --columns popped", order)["findings"]
                .as_array()
                .unwrap()
                .len(),
            1,
            "{order}"
        );
    }
}

#[test]
fn a_stated_result_is_checked() {
    let with = |result: &str| mark("bfs cheikh", lecture("cheikh-bfs") + result);
    assert_holds(
        &with("BFS rend P–L–O, 15 minutes, après 5 nœuds sortis."),
        json!({"verdict": "correct"}),
    );
    assert_holds(
        &with("Chemin : P → M → F → O"),
        json!({"findings": [{"column": "path", "turn": null}]}),
    );
    assert_holds(
        &with("Chemin : P L O\nCoût total : 7 + 8 = 16"),
        json!({"findings": [{"column": "cost", "expected": "15"}]}),
    );
}

#[test]
fn short_cuts_and_padding_score_badly_and_omission_never_pays() {
    let table = lecture("senegal-ucs");
    let blunder =
        first_rows(&table, 0) + "1\tDakar\tTouba 5\tDakar 0, Touba 5\n2\tTouba\tvide\tidem";
    let padded = table.clone() + &"9\tLouga\tvide\tidem\n".repeat(6);
    for (answer, most) in [(blunder, 0.1), (first_rows(&table, 3), 0.55), (padded, 0.6)] {
        let marked = mark("ucs senegal", &answer);
        assert!(score(&marked) < most, "{marked}\n{answer}");
    }
    let three_columns: String = table
        .lines()
        .map(|row| format!("{}\n", row.rsplit_once('\t').unwrap().0))
        .collect();
    let omitted = mark("ucs senegal", &three_columns);
    // Each of the 8 turns loses half a point.
    assert_holds(
        &omitted,
        json!({"verdict": "incomplete", "findings": [], "sum": {"choices": 8, "bad_cells": 8}}),
    );
    assert!(score(&mark("ucs senegal", table.replace("Dakar 0, ", ""))) >= score(&omitted));
    assert_holds(
        &mark("ucs senegal --columns popped,frontier", &three_columns),
        json!({"verdict": "correct"}),
    );
}

#[test]
fn any_ties_accepts_every_legal_choice_and_no_other() {
    let problem = graph(true, "S A 1, S B 1, A G 1, B G 1, S C 2", "");
    let other = run_on(&problem, "ucs - --ties lifo").ok();
    assert_holds(
        &mark_on(&problem, "ucs p.toml --any-ties", &other),
        json!({"verdict": "correct", "score": 1}),
    );
    explained(&mark_on(&problem, "ucs p.toml", &other), 2, "other-ties");
    assert_eq!(
        mark_on(
            &problem,
            "ucs p.toml --any-ties --columns popped",
            "S, C, A, B, G"
        )["first_wrong_turn"],
        2
    );
}

#[test]
fn free_ties_that_a_search_cannot_follow_are_doubted() {
    let key = run("rbfs cheikh --format tsv").ok();
    let mut rows = Vec::from_iter(key.lines());
    rows.swap(3, 4);
    let answer = format!("RBFS\n\n{}\n", rows.join("\n"));
    for (option, is_sure) in [("", true), ("--any-ties", false)] {
        let line = format!("check rbfs,astar cheikh a.txt --format json {option}");
        let report = run_with(&[("a.txt", answer.as_bytes())], &line).json();
        let mut answers = report["answers"].as_array().unwrap().iter();
        let mark = answers.find(|mark| mark["algorithm"] == "rbfs").unwrap();
        assert_eq!(mark["verdict"], "wrong");
        assert_eq!(mark["sure"], is_sure, "{mark}");
    }
}

#[test]
fn diff_passes_over_no_false_sum_and_no_remark_with_a_value() {
    let key = "| Popped | Frontier |\n|---|---|\n| P | M 3, L 7 |\n| M | C 6, L 7, F 13 |\n| C | L 7, F 9 |\n";
    for (answer, exit) in [
        (key.replace("F 9", "F 6+3=9"), 0),
        (key.replace("F 9", "F 6+4=9"), 1),
        (format!("{key}\nThank you for reading.\n"), 0),
        (format!("{key}\nIn the end F is at 13.\n"), 2),
    ] {
        let files = [("a.md", key.as_bytes()), ("b.md", answer.as_bytes())];
        assert_eq!(run_with(&files, "diff a.md b.md").exit, exit, "{answer}");
    }
}

#[test]
fn tables_are_matched_by_title_then_headings_then_order() {
    let [bfs, dfs, ucs] = ["bfs", "dfs", "ucs"].map(|name| lecture(&format!("cheikh-{name}")));
    let plain = |table: &str| {
        format!(
            "Tour\tSort\tFrontière\tVisités\n{}\n",
            table.split_once('\n').unwrap().1
        )
    };
    let documents = [
        format!(
            "(c) Coût uniforme\n{}(a) En largeur\n{}(b) DFS\n{}",
            plain(&ucs),
            plain(&bfs),
            plain(&dfs)
        ),
        format!("{ucs}\n{dfs}\n{bfs}"),
        format!("{}{}{}", plain(&bfs), plain(&dfs), plain(&ucs)),
    ];
    for document in documents {
        let ran = run_with(
            &[("answer.txt", document.as_bytes())],
            "check bfs,dfs,ucs,astar cheikh answer.txt --format json",
        );
        let verdicts =
            ["correct", "correct", "correct", "missing"].map(|verdict| json!({"verdict": verdict}));
        assert_holds(&ran.json(), json!({"answers": verdicts}));
        assert_eq!(ran.exit, 1);
    }
}

#[test]
fn diff_marks_cells_without_colour() {
    let (right, wrong) = (
        lecture("cheikh-ucs"),
        lecture("cheikh-ucs").replace("\tL 7, F 9", "\tL 7, F 8"),
    );
    let ran = run_with(
        &[("a", right.as_bytes()), ("b", wrong.as_bytes())],
        "diff a b",
    );
    assert_eq!(ran.exit, 1);
    assert!(
        ran.out.contains("≠ L 7, F 8 [attendu : L 7, F 9]") && ran.out.contains("≠ : 1"),
        "{}",
        ran.out
    );
    run_with(&[("a", right.as_bytes()), ("b", b"%PDF")], "diff a b").refused(&["damaged"]);
}
