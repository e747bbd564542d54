//! Made-up papers of several tables, and what stands between those.

use serde_json::{Value, json};

use crate::support::{assert_holds, mark, run, run_with};

fn table(algorithm: &str) -> String {
    let printed = run(&format!("{algorithm} senegal --format markdown")).ok();
    let rows = printed.lines().filter(|line| line.starts_with('|'));
    rows.map(|row| format!("{row}\n")).collect()
}

fn marks(paper: &str) -> Value {
    let files = [("paper.md", paper.as_bytes())];
    run_with(&files, "check bfs,dfs,ucs senegal paper.md --format json").json()["answers"].clone()
}

#[test]
fn a_name_under_each_table_is_its_caption() {
    for caption in ["Tableau : #", "# est complet."] {
        let answer = |name: &str| format!("{}\n{}\n\n", table(name), caption.replace('#', name));
        let right = json!({"verdict": "correct", "sure": true});
        let paper = ["bfs", "dfs", "ucs"].map(answer).concat();
        assert_holds(&marks(&paper), json!([right, right, right]));
    }
}

#[test]
fn a_name_between_two_tables_costs_nobody_a_sure_mark() {
    let [bfs, dfs, ucs] = ["bfs", "dfs", "ucs"].map(table);
    let paper = format!("{bfs}\nBFS est complet.\n\n{dfs}\nDFS aussi.\n\n{ucs}");
    for answer in marks(&paper).as_array().unwrap() {
        assert!(
            answer["sure"] == false || answer["score"] == 1.0,
            "{answer}"
        );
    }
}

#[test]
fn a_column_that_prints_apart_is_doubted() {
    let table = "Sort | Tas\nP | M 3, L 7\nM | C 6, L 7, F 13\nC | L 7, F 9\nL | F 9, O 15\nF | O 11\nO | vide\n";
    assert_holds(
        &mark("ucs cheikh", table),
        json!({"verdict": "incomplete", "sure": true}),
    );
    let column = "P, M, L\n\nP, M, L, C, F\n\nP, M, L, C, F\n\nP, M, L, C, F\n\nP, M, L, C, F";
    let paper = format!("{table}\nCoût : 11\n\nAtteints\n\n{column}");
    assert_holds(&mark("ucs cheikh", paper), json!({"sure": false}));
}

#[test]
fn the_result_may_be_typed_in_a_spare_row() {
    let with = |cost| {
        let row = format!(
            "| 7 | | Chemin : Dakar, Mbour, Diourbel, Touba | Coût : {cost} |\n| 8 | | | |"
        );
        mark("bfs senegal", table("bfs") + &row)
    };
    assert_holds(&with(251), json!({"verdict": "correct", "sure": true}));
    assert_holds(&with(250), json!({"findings": [{"column": "cost"}]}));
}

#[test]
fn one_table_may_hold_two_searches() {
    let paper = "Tour | BFS : sort | BFS : file | UCS : sort | UCS : tas
1 | P | L, M | P | M 3, L 7
2 | L | M, C, O | M | C 6, L 7, F 13
3 | M | C, O, F | C | L 7, F 9
4 | C | O, F | L | F 9, O 15
5 | O | F | F | O 11
6 | | | O | vide";
    let line = "check bfs,ucs cheikh paper.txt --columns popped,frontier --format json";
    let marks =
        |paper: &str| run_with(&[("paper.txt", paper.as_bytes())], line).json()["answers"].clone();
    let right = json!({"verdict": "correct", "sure": true});
    assert_holds(&marks(paper), json!([right, right]));
    assert_holds(
        &marks(&paper.replace("O 15", "O 14")),
        json!([right, {"first_wrong_turn": 4}]),
    );
}

#[test]
fn the_statement_and_the_workings_are_no_turns() {
    let paper = "De | À | Coût\nP | L | 7\nP | M | 3\nM | C | 3\nM | F | 10

Tour 1 : P sort\nf(M) = 3 + 7 = 10\nf(L) = 7 + 6 = 13\nTas : M 10, L 13
Tour 2 : M sort\nf(C) = 6 + 4 = 10\nf(F) = 13 + 2 = 15\nTas : C 10, L 13, F 15
Tour 3 : C sort\nf(F) = 9 + 2 = 11\nTas : F 11, L 13
Tour 4 : F sort\nf(O) = 11 + 0 = 11\nTas : O 11, L 13
Tour 5 : O sort";
    let found = mark("astar cheikh --columns popped,frontier", paper);
    assert_holds(&found, json!({"verdict": "correct", "sure": true}));
}
