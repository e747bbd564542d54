//! The sum of a mark, the prices of misconceptions, and the student's page. All the answers are made up.

use serde_json::{Value, json};

use crate::support::{assert_holds, graph, mark, mark_on, run, run_on, run_with};

/// UCS on Cheikh's map: 6 pops and 7 entries.
const UCS: &str = "P|M 3, L 7; M|C 6, L 7, F 13; C|L 7, F 9; L|F 9, O 15; F|O 11; O|vide";
const TWO_COLUMNS: &str = "ucs cheikh --columns popped,frontier";

/// `rows` reads like `P|M 3, L 7; M|C 6`.
fn table(headings: &str, rows: &str) -> String {
    let rows = (1..)
        .zip(rows.split("; "))
        .map(|(turn, row)| format!("|{turn}|{row}|\n"));
    format!("|Tour|{headings}|\n") + &rows.collect::<String>() + "\n"
}

fn heap(rows: &str) -> String {
    table("Sort|Tas", rows)
}

fn score(mark: &Value) -> f64 {
    mark["score"].as_f64().unwrap()
}

#[track_caller]
fn assert_priced(mark: &Value, cause: &str, score: f64) {
    assert_holds(
        mark,
        json!({"verdict": "wrong", "sum": {"price": {"cause": cause}}}),
    );
    assert!((self::score(mark) - score).abs() < 1e-9, "{mark}");
}

#[track_caller]
fn assert_slip(mark: &Value) {
    assert_holds(mark, json!({"verdict": "wrong", "sum": {"price": null}}));
}

#[test]
fn a_table_made_under_another_rule_loses_its_price() {
    for (exercise, made_with, cause, score) in [
        (
            "ucs cheikh",
            "ucs cheikh --goal-test generation",
            "early-goal-test",
            0.7,
        ),
        (
            "ucs cheikh",
            "ucs cheikh --duplicates reached",
            "no-update",
            0.7,
        ),
        (
            "bfs senegal",
            "bfs senegal --duplicates parent",
            "no-duplicate-check",
            0.7,
        ),
        (
            "dfs cheikh",
            "dfs cheikh --successors reverse-alphabetical",
            "other-successor-order",
            0.85,
        ),
        (
            "ids senegal",
            "ids senegal --successors reverse-alphabetical",
            "other-successor-order",
            0.85,
        ),
        (
            "astar cheikh --h M=10",
            "astar cheikh --h M=10 --ties lifo",
            "other-ties",
            0.85,
        ),
        (
            "dfs senegal",
            "dfs senegal --preset aima3",
            "other-preset",
            0.85,
        ),
        (
            "rbfs romania",
            "rbfs romania --preset aima3",
            "other-preset",
            0.85,
        ),
        (
            "bfs senegal",
            "bfs senegal --from Mbour",
            "wrong-start",
            0.5,
        ),
        (
            "ucs cheikh",
            "ucs cheikh --from O --to P",
            "wrong-start",
            0.5,
        ),
        ("astar senegal", "greedy senegal", "other-algorithm", 0.2),
        ("bfs senegal", "dfs senegal", "other-algorithm", 0.2),
        // AIMA's third edition never reopens a state, and the cheapest cause counts.
        (
            "astar cheikh --h M=10",
            "astar cheikh --h M=10 --duplicates replace",
            "other-preset",
            0.85,
        ),
    ] {
        assert_priced(
            &mark(
                exercise,
                run(&format!("{made_with} --format markdown")).ok(),
            ),
            cause,
            score,
        );
    }
}

#[test]
fn not_reopening_has_its_own_price_where_no_course_accounts_for_it() {
    // B and C tie at turn 2, and the exercise takes the last to enter, which no preset with a closed list does.
    let problem = graph(
        true,
        "S A 1, S B 3, S C 3, A B 1, B G 9",
        "heuristics.h = { S = 0, A = 5, B = 0, C = 0, G = 0 }",
    );
    let answer = run_on(
        &problem,
        "astar - --ties lifo --duplicates replace --format markdown",
    )
    .ok();
    assert_priced(
        &mark_on(&problem, "astar p.toml --ties lifo", answer),
        "no-reopening",
        0.7,
    );
}

#[test]
fn wrong_ways_to_count_g_cost_half() {
    let edges = heap("P|M 3, L 7; M|C 3, L 7, F 10; C|L 2, F 3; L|F 3, O 8; F|O 2; O|vide");
    for cost in [2, 11] {
        assert_priced(
            &mark(
                TWO_COLUMNS,
                format!("{edges}Chemin : P-M-C-F-O\nCoût : {cost}"),
            ),
            "edge-cost-as-g",
            0.5,
        );
    }
    // Each f is its parent's f, plus the road, plus h.
    let from_f = heap("P|M 19, L 22; M|L 22, C 26, F 31; L|C 26, O 30, F 31; C|O 30, F 31; O|F 31");
    assert_priced(
        &mark("astar cheikh --columns popped,frontier", from_f),
        "h-added-to-g",
        0.5,
    );
    // Each g holds its own h, and f adds it again.
    let twice = heap("P|M 17, L 19; M|L 19, C 21, F 24; L|C 21, O 21, F 24; C|O 21, F 24; O|F 24");
    assert_priced(
        &mark("astar cheikh --columns popped,frontier", twice),
        "h-added-to-g",
        0.5,
    );
}

#[test]
fn a_search_that_goes_on_to_the_last_state_loses_its_price() {
    assert_priced(
        &mark("bfs cheikh --columns popped", "P, L, M, C, O, F"),
        "past-the-goal",
        0.7,
    );
    let queue = table(
        "Sort|File",
        "P|L, M; L|M, C, O; M|C, O, F; C|O, F; O|F; F|vide",
    );
    assert_priced(
        &mark("bfs cheikh --columns popped,frontier", queue),
        "past-the-goal",
        0.7,
    );
}

#[test]
fn an_early_goal_test_needs_an_end() {
    let stopped = heap("P|M 3, L 7; M|C 6, L 7, F 13; C|L 7, F 9; L|F 9, O 15");
    assert_priced(
        &mark(TWO_COLUMNS, format!("{stopped}Chemin : P-L-O\nCoût : 15")),
        "early-goal-test",
        0.7,
    );
    let popped = heap("P|M 3, L 7; M|C 6, L 7, F 13; C|L 7, F 9; L|F 9, O 15; O|F 9");
    assert_priced(&mark(TWO_COLUMNS, popped), "early-goal-test", 0.7);
    assert_slip(&mark(TWO_COLUMNS, stopped));
}

#[test]
fn a_rule_that_holds_once_in_two_is_a_slip() {
    // F keeps 13 through C, but O is updated through F.
    let problem = graph(true, "S A 1, S F 13, S G 20, A F 1, F G 1", "");
    let once = heap("S|A 1, F 13, G 20; A|F 13, G 20; F|G 14; G|vide");
    assert_slip(&mark_on(
        &problem,
        "ucs p.toml --columns popped,frontier",
        once,
    ));
    assert_slip(&mark(TWO_COLUMNS, heap(&UCS.replace("F 13", "F 10"))));
}

#[test]
fn a_misconception_and_a_slip_cost_both() {
    // With no update there are 6 pops and 5 entries, and C's number is wrong.
    let answer = heap("P|M 3, L 7; M|C 5, L 7, F 13; C|L 7, F 13; L|F 13, O 15; F|O 15; O|vide");
    assert_priced(
        &mark(TWO_COLUMNS, answer),
        "no-update",
        0.85 * 10.0 / 11.0 + 0.15 - 0.3,
    );
}

#[test]
fn another_tie_in_a_climb_loses_its_price() {
    let climb = "Pas;État;h;Meilleur voisin;Amélioration\n0;0123;6;4;oui\n1;1123;4;2;oui\n2;1120;2;1;oui\n3;1320;1;1;non";
    let marked = mark("hill-climbing queens4", climb);
    assert_holds(&marked, json!({"findings": [{"turn": 2}]}));
    // It took the first neighbour at its other ties, so no one rule accounts for it.
    assert_slip(&marked);
}

#[test]
fn nothing_written_is_ignored() {
    let wrong_at = |exercise: &str, answer: String, turn: u64| {
        let marked = mark(exercise, answer);
        assert_holds(
            &marked,
            json!({"verdict": "wrong", "first_wrong_turn": turn}),
        );
        assert!(score(&marked) < 1.0, "{marked}");
    };
    wrong_at(TWO_COLUMNS, heap(&UCS.replace("; M|", "; M, O|")), 2);
    wrong_at(
        "ucs cheikh --columns frontier",
        heap(&UCS.replace("; C|", "; L|")),
        3,
    );
    wrong_at(
        "ucs cheikh --columns popped",
        heap(&UCS.replace("F 13", "F 12")),
        2,
    );
    wrong_at(
        TWO_COLUMNS,
        heap(&UCS.replace("C|L 7, F 9", "C|L 7, F 9 via M")),
        3,
    );
    let unfinished = mark(
        TWO_COLUMNS,
        heap("P|M 3, L 7; M|C 6, L 7, F 13") + "Chemin : P-L-O",
    );
    assert_holds(
        &unfinished,
        json!({"findings": [{"turn": 3}, {"column": "path"}]}),
    );
}

#[test]
fn nothing_harmless_is_held_against_a_student() {
    for rows in [
        UCS.replace("O|vide", "O|"),
        UCS.replace("C|L 7, F 9", "C|L 7, F 9 via C"),
        UCS.replace("C 6, L 7, F 13", "C 6, …"),
        UCS.replace("L|F 9, O 15", "L|F 9, …"),
        "P|M 3, L 7; M|C 6, L 7, F 13; C|L 7, F 9, F 13; L|F 9, F 13, O 15; F|O 11, F 13, O 15; O|F 13, O 15"
            .to_owned(),
    ] {
        assert_holds(&mark(TWO_COLUMNS, heap(&rows)), json!({"verdict": "correct", "score": 1}));
    }
    let dash = run("astar senegal --format tsv")
        .ok()
        .replace("but\tMbour 209, Kébémer 249", "but\t–");
    assert!(dash.contains("but\t–"));
    assert_holds(&mark("astar senegal", dash), json!({"verdict": "correct"}));
}

#[test]
fn any_cheapest_path_is_right_where_ties_are_free() {
    let problem = graph(true, "S A 1, S B 2, A G 2, B G 1", "");
    let answer = heap("S|A 1, B 2; A|B 2, G 3; B|G 3; G|vide") + "Chemin : S-B-G\nCoût : 3";
    let verdict = |options| {
        mark_on(
            &problem,
            &format!("ucs p.toml --columns popped,frontier {options}"),
            &answer,
        )["verdict"]
            .clone()
    };
    assert_eq!([verdict("--any-ties"), verdict("")], ["correct", "wrong"]);
}

#[test]
fn dots_for_everything_earn_nothing() {
    let dots = mark(TWO_COLUMNS, heap("P|M 3, …; M|…; C|…; L|…; F|…; O|…"));
    assert_holds(
        &dots,
        json!({"verdict": "incomplete", "sum": {"choices": 6, "values": 1, "out_of": 13}}),
    );
}

#[test]
fn an_empty_cell_never_earns_more_than_a_wrong_one() {
    let right = run("ucs cheikh --format tsv").ok();
    for (turn, column) in (1..6).flat_map(|turn| (1..4).map(move |column| (turn, column))) {
        let with = |text: &str| {
            let mut rows: Vec<Vec<_>> =
                right.lines().map(|row| row.split('\t').collect()).collect();
            rows[turn + 1][column] = text;
            score(&mark(
                "ucs cheikh",
                rows.iter()
                    .map(|row| row.join("\t") + "\n")
                    .collect::<String>(),
            ))
        };
        // It invents no state: each of those would lose a point more.
        let cell = right
            .lines()
            .nth(turn + 1)
            .unwrap()
            .split('\t')
            .nth(column)
            .unwrap();
        let wrong = with(&cell.replace(char::is_numeric, "40"));
        assert!(
            with("") <= wrong && wrong < 1.0,
            "turn {turn}, column {column}"
        );
    }
}

#[test]
fn cells_and_tables_of_any_length_are_marked() {
    let many: String = (0..5000).map(|number| format!("F {number}, ")).collect();
    for rows in [
        UCS.replace("F 13", &many),
        UCS.replace("; M|", &format!("; M, {many}|")),
        ["P|M 3, L 7"; 2000].join("; "),
    ] {
        assert_holds(
            &mark(TWO_COLUMNS, heap(&rows)),
            json!({"verdict": "wrong", "first_wrong_turn": 2}),
        );
    }
}

#[test]
fn the_page_shows_the_table_the_sum_the_key_and_the_map() {
    let answer = heap(&UCS.replace("F 13", "F 12"));
    let page = run_with(
        &[("a.md", answer.as_bytes())],
        &format!("check {TWO_COLUMNS} a.md --lang en --format html"),
    )
    .out;
    let page = page.replace('\u{a0}', " ");
    for part in [
        "≠ C 6, L 7, F 12",
        "12 of 13",
        "85% × 12 ÷ 13",
        "78.46% + 15%",
        "93.46%",
        "O (",
        "P–M–C–F–O",
        "<svg",
    ] {
        assert!(page.contains(part), "no {part} in {page}");
    }
}
