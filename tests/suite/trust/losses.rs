//! Right answers in forms that a reader may take for mistakes. None may surely lose a point.

use super::hedged::TABLE;
use super::marks::{assert_loses_nothing, assert_surely_right};
use crate::support::{mark, mark_on, run};

#[test]
fn a_path_may_be_wrapped_anywhere() {
    let check = |path: &str| mark("ucs cheikh", format!("{TABLE}\nPath: {path}\nCost: 11\n"));
    for path in [
        "P -> M -> C ->\nF -> O",
        "P → M → C\n→ F → O",
        "P, M, C,\nF, O",
    ] {
        assert_surely_right(&check(path));
    }
    for path in ["P M C\nF O", "P, M, C, F, the goal"] {
        assert_loses_nothing(&check(path));
    }
}

#[test]
fn a_row_that_only_closes_the_table_is_no_turn() {
    assert_surely_right(&mark("ucs cheikh", format!("{TABLE}End\tO\t\t\n")));
    assert_loses_nothing(&mark("ucs cheikh", format!("{TABLE}End\tO\t-\t-\n")));
}

#[test]
fn a_number_of_the_result_is_charged_only_if_its_words_are_understood() {
    for count in [
        "5 nodes expanded, excluding the goal",
        "Nœuds développés : 5 + le but",
    ] {
        assert_loses_nothing(&mark("ucs cheikh", format!("{TABLE}\n{count}\n")));
    }
    let in_words = "Path: P, M, C, F, O\nCost: eleven\n";
    assert_loses_nothing(&mark("ucs cheikh --columns result", in_words));
}

#[test]
fn additions_go_on_after_a_dash() {
    let answer = "Turn\tPopped\tFrontier\tReached
0\t-\tP 0\t+P
1\tP\tM 3, L 7\t+M, +L
2\tM\tC 6, L 7, F 13\t+C, +F
3\tC\tL 7, F 9\t-
4\tL\tF 9, O 15\t+O
5\tF\tO 11\t-
6\tO\t-\t-
";
    assert_surely_right(&mark("ucs cheikh", answer));
}

#[test]
fn commas_may_part_the_entries_as_well_as_the_cells() {
    let answer = TABLE.replace("P, M", "P,M").replace('\t', ",");
    assert_loses_nothing(&mark("ucs cheikh", answer));
}

#[test]
fn a_round_may_hold_more_than_its_pops() {
    let rounds = |row: &str| format!("Limit 0: P\nLimit 1: P, L, M\nLimit 2: {row}\n");
    assert_surely_right(&mark("ids cheikh", rounds("P, L, C, O")));
    assert_loses_nothing(&mark("ids cheikh", rounds("P, (back to P) L, C, O")));
    let cut_off = "Threshold\tNodes\n9\tP, (L), (M)\n10\tP, M, C\n11\tP, M, C, F, O\n";
    assert_loses_nothing(&mark("idastar cheikh", cut_off));
    let so_far = "Limit\tOrder\tNodes\n0\tP\t1\n1\tP L M\t4\n2\tP L C O\t8\n";
    assert_loses_nothing(&mark("ids cheikh", so_far));
}

/// The table of admissibility as it is printed, and that of consistency as AIMA writes its inequality.
pub fn textbook_check() -> String {
    let key = run("heuristic cheikh --format markdown --lang en").ok();
    let states = key
        .split("\n\n")
        .find(|part| part.starts_with('|'))
        .unwrap();
    format!(
        "{states}

| Edge | h(n) | c(n,n')+h(n') | Consistent? |
|---|---|---|---|
| P-M | 9 | 10 | yes |
| P-L | 9 | 13 | yes |
| M-C | 7 | 7 | yes |
| M-F | 7 | 12 | yes |
| C-L | 4 | 8 | yes |
| C-F | 4 | 5 | yes |
| L-O | 6 | 8 | yes |
| F-O | 2 | 2 | yes |
"
    )
}

#[test]
fn a_check_of_a_heuristic_may_have_other_columns() {
    let answer = textbook_check();
    assert_surely_right(&mark("heuristic cheikh", &answer));
    let opposite = answer.replace("Consistent?", "h(n) > c + h(n')?");
    assert_loses_nothing(&mark("heuristic cheikh", opposite.replace("yes", "no")));
}

#[test]
fn no_finding_rests_on_a_sign_that_only_its_own_cell_has() {
    for (plain, noted) in [
        ("L 7, F 9", "L 7, F 9 ← C"),
        ("3\tC\t", "3\tM→C\t"),
        ("3\tC\t", "3\tC (6<7<13)\t"),
    ] {
        assert_loses_nothing(&mark("ucs cheikh", TABLE.replacen(plain, noted, 1)));
    }
}

#[test]
fn a_result_may_be_followed_by_another_paths_cost_or_be_given_road_by_road() {
    for result in [
        "Path: P, M, C, F, O\nCost: 11\nOther path: P, L, O\nCost: 15",
        "Path: (P,M), (M,C), (C,F), (F,O)\nCost: 11",
    ] {
        assert_loses_nothing(&mark("ucs cheikh", format!("{TABLE}\n{result}\n")));
    }
}

#[test]
fn the_number_of_a_round_is_not_surely_its_bound() {
    let answer = "Iteration\tNodes\n1\tP\n2\tP M C\n3\tP M C F O\n";
    assert_loses_nothing(&mark("idastar cheikh", answer));
}

#[test]
fn the_latest_turn_may_stand_on_top() {
    let mut rows = Vec::from_iter(TABLE.lines());
    rows[1..].reverse();
    assert_loses_nothing(&mark("ucs cheikh", rows.join("\n")));
}

#[test]
fn a_heap_that_does_not_move_may_be_repeated_and_its_slip_costs_once() {
    let key = run("bidirectional cheikh --format tsv --lang en").ok();
    let mut rows = Vec::from_iter(key.lines().map(|row| Vec::from_iter(row.split('\t'))));
    // The forward heap of turn 1 stands still in turn 2.
    let (heap, check) = (3, |rows: &[Vec<&str>]| {
        let lines = Vec::from_iter(rows.iter().map(|row| row.join("\t")));
        mark("bidirectional cheikh", lines.join("\n"))
    });
    assert_eq!([rows[2][heap], rows[3][heap]], ["M 3, L 7"; 2]);
    rows[3][heap] = "idem";
    assert_surely_right(&check(&rows));
    rows[3][heap] = "-";
    assert_loses_nothing(&check(&rows));
    (rows[2][heap], rows[3][heap]) = ("M 3, L 8", "M 3, L 7");
    let once = check(&rows)["score"].clone();
    rows[3][heap] = "M 3, L 8";
    assert_eq!(check(&rows)["score"], once);
    assert_ne!(once, 1.0);
}

#[test]
fn a_first_or_a_last_turn_may_be_told_beside_the_work() {
    let (head, _) = TABLE.split_once("6\tO").unwrap();
    assert_loses_nothing(&mark("ucs cheikh", format!("{head}\nThen O leaves.\n")));
    assert_loses_nothing(&mark("ucs cheikh", TABLE.replace("6\tO", "6\tGoal")));
    for order in [
        "Order: P, M, C, L, F, and at last the goal O",
        "Order from P: M, C, L, F, O",
    ] {
        assert_loses_nothing(&mark("ucs cheikh --columns popped", order));
    }
    let rounds = "Limit 0: P\nNo luck, so on to limit 1.\nLimit 1: P, L, M\nNo luck, so on to limit 2.\nLimit 2: P, L, C, O\n";
    assert_loses_nothing(&mark("ids cheikh", rounds));
}

#[test]
fn a_row_may_correct_the_one_above() {
    let answer = TABLE.replace(
        "3\tC\t",
        "3\tC\tL 7, F 13\tP, M, L, C, F\n3 (corrected)\tC\t",
    );
    assert_loses_nothing(&mark("ucs cheikh", answer));
}

#[test]
fn where_states_are_numbers_a_cost_is_not_surely_a_parent() {
    let map = r#"kind = "graph"
directed = true
start = 1
goal = 7
edges = [[1, 3, 1], [1, 5, 1], [3, 4, 4], [3, 6, 2], [5, 4, 6], [4, 2, 4], [4, 7, 1], [6, 7, 9]]
"#;
    let answer = "Étape\tSommet traité\tCoût\tOuverts
1\t1\t0\t3 ; 5
2\t3\t1\t5 ; 4 ; 6
3\t5\t1\t4 ; 6
4\t4\t5\t6 ; 2 ; 7
5\t6\t3\t2 ; 7
6\t2\t9\t7
7\t7\t6\tFIN
";
    assert_loses_nothing(&mark_on(
        map,
        "bfs p.toml --columns popped,frontier",
        answer,
    ));
}

#[test]
fn with_no_column_of_pops_a_row_that_is_not_read_costs_nothing() {
    let answer = "Fringe\t
[P (0)]\t
[M (3), L (7)]\t
[C (6), L (7), F (13)]\t
[L (7), F (9) (instead of 13)]\t
[F (9), O (15)]\t
[O (11) (instead of 15)]\t
[]\t
";
    assert_loses_nothing(&mark("ucs cheikh --columns frontier", answer));
}

#[test]
fn a_plus_may_mark_the_new_entries_of_a_whole_frontier() {
    let answer = TABLE.replace("P\tM 3, L 7", "P\t+M 3, +L 7");
    assert_loses_nothing(&mark("ucs cheikh", answer));
}

#[test]
fn a_path_that_still_waits_is_not_surely_the_result() {
    let map = crate::support::graph(true, "S A 1, S B 1, A C 1, A G 1, C G 1", "");
    let answer = "Take S and add S-A, S-B. The list is now S-A, S-B.
Take A and add S-A-C, S-A-G. The list is now S-A-C, S-A-G, S-B.
Take C and add S-A-C-G. The list is now S-A-C-G, S-A-G, S-B.
Take G, which leaves S-A-G, S-B.
";
    assert_loses_nothing(&mark_on(
        &map,
        "dfs p.toml --columns popped,frontier",
        answer,
    ));
}
