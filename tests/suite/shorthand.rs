//! Made-up answers that write their states in a way of their own.

use serde_json::json;

use crate::support::{assert_holds, graph, mark, mark_on};

const SENEGAL: &str = "bfs senegal --columns popped,frontier";

fn right() -> serde_json::Value {
    json!({"verdict": "correct", "sure": true})
}

#[test]
fn a_legend_gives_the_names() {
    let table = "Sort | File\nD | M, R\nM | R, Di, T\nR | Di, T\nDi | T, To\nT | To, Ti\nTo | Ti\n";
    for legend in [
        "Légende : D = Dakar, Di = Diourbel, T = Thiès",
        "Dakar = D\nDiourbel = Di\nThiès = T",
    ] {
        assert_holds(&mark(SENEGAL, format!("{legend}\n\n{table}")), right());
        let wrong = mark(
            SENEGAL,
            format!("{legend}\n\n{table}\nChemin : D-R-T-Di-To"),
        );
        assert_holds(
            &wrong,
            json!({"sure": true, "findings": [{"column": "path"}]}),
        );
    }
    assert_holds(&mark(SENEGAL, table), json!({"sure": false}));
}

#[test]
fn a_name_of_two_words_may_be_cut_short() {
    let map = r#"kind = "graph"
start = "Albi"
goal = "Pau"
edges = [["Albi", "Saint-Gaudens", 1], ["Albi", "Sète", 5], ["Saint-Gaudens", "Pau", 1]]"#;
    let table =
        |name| format!("Sort | Tas\nAlbi | {name} 1, Sète 5\n{name} | Pau 2, Sète 5\nPau | Sète 5");
    let exercise = "ucs p.toml --columns popped,frontier";
    for name in ["S. Gaudens", "S.Gaudens", "Gaudens"] {
        assert_holds(&mark_on(map, exercise, table(name)), right());
    }
    assert_holds(
        &mark_on(map, exercise, table("S. Girons")),
        json!({"sure": false}),
    );
}

#[test]
fn an_unknown_name_that_waits_all_along_is_doubted() {
    let map = graph(true, "S A 1, S Z 9, A B 1, B G 1", "");
    let table = "Sort | Tas\nS | A 1, Q 9\nA | B 2, Q 9\nB | G 3, Q 9\nG | Q 9";
    assert_holds(
        &mark_on(&map, "ucs p.toml --columns popped,frontier", table),
        json!({"sure": false}),
    );
}

#[test]
fn a_board_may_take_a_line_for_each_row() {
    let exercise = "astar taquin --from 123/046/758 --columns popped";
    let boards = |rows: [&str; 4]| format!("Expanded:\n\n{}", rows.join("\n\n"));
    let pops = [
        "1 2 3\n0 4 6\n7 5 8",
        "1 2 3\n4 0 6\n7 5 8",
        "1 2 3\n4 5 6\n7 0 8",
        "1 2 3\n4 5 6\n7 8 0",
    ];
    assert_holds(&mark(exercise, boards(pops)), right());
    assert_holds(&mark(exercise, boards(pops).replace('0', "_")), right());
    let astray = [pops[0], "0 2 3\n1 4 6\n7 5 8", pops[2], pops[3]];
    assert_holds(
        &mark(exercise, boards(astray)),
        json!({"first_wrong_turn": 2}),
    );
}

#[test]
fn a_slash_may_join_the_values_of_a_state() {
    let order = "États sortis : 0/0, 4/0, 0/3, 4/3, 1/3, 3/0, 1/0, 3/3, 0/1, 4/2, 4/1, 0/2, 2/3";
    assert_holds(&mark("bfs jugs --columns popped", order), right());
}

#[test]
fn a_row_that_is_struck_out_is_taken_back() {
    let exercise = "ucs cheikh --columns popped,frontier";
    let turns = "1 | P | M 3, L 7\n2 | ~~L~~ | ~~M 3, O 15~~\n2 | M | C 6, L 7, F 13\n3 | C | L 7, F 9\n4 | L | F 9, O 15\n5 | F | O 11\n6 | O | -";
    assert_holds(&mark(exercise, turns), right());
    let taken_back = turns.replace("5 | F | O 11\n6 | O | -", "5 | ~~F~~ | ~~O 11~~");
    assert_holds(
        &mark(exercise, taken_back),
        json!({"verdict": "wrong", "first_wrong_turn": 5}),
    );
    let rounds = "Limite | Ordre\n0 | P\n~~1~~ | ~~P, M~~\n1 | P, L, M\n2 | P, L, C, O";
    assert_holds(&mark("ids cheikh", rounds), right());
}

#[test]
fn a_round_may_list_paths_or_take_two_rows() {
    for rows in [
        "1 | P, P-L, P-M\n2 | P, P-L, P-L-C, P-L-O",
        "1 | P, L, M\n2 | P, L,\n | C, O",
    ] {
        assert_holds(
            &mark("ids cheikh", format!("Limite | Ordre\n0 | P\n{rows}")),
            right(),
        );
    }
}
