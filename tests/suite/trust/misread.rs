//! Small made-up answers that read well in two ways. Their verdicts are worked out on paper.

use super::marks::{assert_loses_nothing, assert_not_surely_right, assert_surely_right};
use crate::support::{graph, mark, mark_on, run};

#[test]
fn a_column_that_is_exactly_the_closed_list_is_one_whatever_its_heading() {
    let chain = graph(false, "S A 1, A B 1, B C 1, C D 1, D G 1, D E 5", "");
    let answer = "Turn\tPopped\tFrontier\tReached
1\tS\tA 1\tS
2\tA\tB 2\tS, A
3\tB\tC 3\tS, A, B
4\tC\tD 4\tS, A, B, C
5\tD\tG 5, E 9\tS, A, B, C, D
6\tG\tE 9\tS, A, B, C, D, G
";
    assert_surely_right(&mark_on(&chain, "ucs p.toml", answer));
}

#[test]
fn the_end_of_a_path_is_no_path_in_a_column_of_whole_ones() {
    // B costs 2 from S, and also by way of A.
    let map = graph(false, "S A 1, S B 2, A B 1, A C 2, C G 1", "");
    let answer = "Turn\tPopped\tFrontier
1\tS\tS-A (1), S-B (2)
2\tA\tS-B (2), S-A-C (3)
3\tB\tS-A-C (3)
4\tC\tS-A-C-G (4)
5\tG\t-
";
    let check = |answer: &str| mark_on(&map, "ucs p.toml --columns popped,frontier", answer);
    assert_surely_right(&check(answer));
    assert_eq!(
        check(&answer.replace("\tS-B (2)", "\tA-B (2)"))["sure"],
        false
    );
}

#[test]
fn a_path_may_end_in_a_state_that_is_named_h() {
    let map = graph(false, "S a 1, a h 1, S f 3, h G 2", "");
    let answer = "Turn\tPopped\tFrontier
1\tS\tS → a: 1, S → f: 3
2\ta\tS → a → h: 2, S → f: 3
3\th\tS → f: 3, S → a → h → G: 4
4\tf\tS → a → h → G: 4
5\tG\t-
";
    assert_surely_right(&mark_on(
        &map,
        "ucs p.toml --columns popped,frontier",
        answer,
    ));
}

#[test]
fn a_column_that_only_happens_to_hold_costs_is_not_judged_as_one() {
    let map = graph(false, "S A 1, A B 1, B C 1, C D 1, D G 3, S E 9", "");
    // The last column counts the turns that have gone before.
    let answer = "Popped\tFrontier\tDone
S\tA 1, E 9\t0
A\tB 2, E 9\t1
B\tC 3, E 9\t2
C\tD 4, E 9\t3
D\tG 7, E 9\t4
G\tE 9\t5
";
    assert_surely_right(&mark_on(
        &map,
        "ucs p.toml --columns popped,frontier",
        answer,
    ));
}

#[test]
fn a_loss_is_doubted_where_the_reader_may_have_caused_it() {
    let rows = "P\tM 3, L 7\tP\nM\tC 6, L 7, F 13\tP, M\nC\tL 7, F 9\tP, M, C\nL\tF 9, O 15\tP, M, C, L\nF\tO 11\tP, M, C, L, F\n";
    let answers = [
        // The closed list has slipped into the empty cell of the frontier.
        format!("{rows}O\tP, M, C, L, F, O\t\n"),
        // These states follow no roads, and no word that is known calls them a path.
        format!("{rows}O\t-\tP, M, C, L, F, O\n\nMpaka: P, L, M, C, F, O\n"),
    ];
    for answer in answers {
        let mark = mark("ucs cheikh", &answer);
        assert!(
            mark["sure"] == false || mark["score"] == 1.0,
            "{answer}\n{mark}"
        );
    }
}

/// Its depth-first search pops 1, 2, 4, 3 and 5, along a path that costs 4.
const NUMBERED: &str = "kind = \"graph\"\ndirected = true\nstart = \"1\"\ngoal = \"5\"
edges = [[\"1\", \"2\", 1], [\"2\", \"4\", 1], [\"4\", \"3\", 1], [\"3\", \"5\", 1], [\"4\", \"6\", 1]]";

#[test]
fn the_number_of_a_line_is_no_state() {
    let answer = "0) Open=1
1) Node=1   Open=2
2) Node=2   Open=4
3) Node=4   Open=3, 6
4) Node=3   Open=5, 6
5) Node=5   Open=6
";
    let mark = mark_on(NUMBERED, "dfs p.toml --columns popped,frontier", answer);
    assert_eq!(mark["score"], 1.0, "{mark}");
}

#[test]
fn a_column_of_new_entries_gives_them_no_numbers() {
    let answer = "Node\tNew\tOpen
1\t(2)\t(2)
2\t(4)\t(4)
4\t(3, 6)\t(3, 6)
3\t(5)\t(5, 6)
5\t/\t(6)
";
    let mark = mark_on(NUMBERED, "dfs p.toml --columns popped,frontier", answer);
    assert_eq!(mark["score"], 1.0, "{mark}");
}

#[test]
fn a_cost_on_the_line_of_an_order_is_no_number_of_a_turn() {
    let check = |cost: u32| {
        let answer = format!("1 -> 2 -> 4 -> 3 -> 5 ; Biaya = {cost}\n\nUrutan : 1, 2, 4, 3, 5\n");
        mark_on(NUMBERED, "dfs p.toml --columns popped", &answer)
    };
    assert_surely_right(&check(4));
    for cost in [2, 3, 6, 9] {
        assert_not_surely_right(&check(cost));
    }
}

#[test]
fn a_small_g_is_a_cost_unless_the_other_states_are_small_too() {
    let map = graph(false, "S A 1, S G 9, A B 2, B G 3", "");
    let check = |answer: &str| mark_on(&map, "ucs p.toml --columns popped,frontier", answer);
    let answer = "Turn: 1\nPopped: S\ng: 0\nOpen: A(1), G(9)

Turn: 2\nPopped: A\ng: 1\nOpen: B(3), G(9)

Turn: 3\nPopped: B\ng: 3\nOpen: G(6)

Turn: 4\nPopped: G\ng: 6\nOpen: -
";
    assert_surely_right(&check(answer));
    assert_not_surely_right(&check(&answer.replace("g: 3", "g: 9")));
    let small = "Popped\tOpen\ns: 0\ta: 1, g: 9\na: 1\tb: 3, g: 9\nb: 3\tg: 6\ng: 6\t-\n";
    assert_surely_right(&check(small));
}

#[test]
fn a_remark_after_an_entry_does_not_hide_it() {
    let map = graph(false, "S A 1, A B 1, A C 5, B C 1, C D 1, D G 1", "");
    let answer = "Popped\tSuccessors\tFrontier
S\tA 1\t(1, A)
A\tB 2, C 6\t(2, B), (6, C)
B\tC 3\t(3, C) (instead of 6)
C\tD 4\t(4, D)
D\tG 5\t(5, G)
G\t-\t-
";
    let check = |answer: &str| mark_on(&map, "ucs p.toml --columns popped,frontier", answer);
    assert_surely_right(&check(answer));
    assert_not_surely_right(&check(&answer.replace("(3, C)", "(3, S)")));
}

#[test]
fn costs_that_count_up_are_not_the_numbers_of_turns() {
    let map = graph(true, "S A 1, S B 1, A C 1, B D 1, C E 1, D F 1, E G 1", "");
    let answer =
        "Knoten\tWert\nS\t0\nA\t1\nB\t1\nC\t2\nD\t2\nE\t3\nF\t3\nG\t4\n\nPath: S-A-C-E-G\n";
    let check = |answer: &str| mark_on(&map, "ucs p.toml --columns popped", answer);
    assert_surely_right(&check(answer));
    assert_not_surely_right(&check(&answer.replace("D\t2", "D\t3")));
}

#[test]
fn an_entry_keeps_its_way_while_it_waits() {
    // G costs 5 by way of A, and also by way of B.
    let map = graph(true, "S A 1, S B 2, S C 3, A G 4, B G 3", "");
    let answer = "Popped\tFrontier
S\tS-A (1), S-B (2), S-C (3)
A\tS-B (2), S-C (3), S-A-G (5)
B\tS-C (3), S-A-G (5)
C\tS-A-G (5)
G\t-
";
    let check = |answer: &str| mark_on(&map, "ucs p.toml --columns popped,frontier", answer);
    assert_surely_right(&check(answer));
    let moved = check(&answer.replace("C\tS-A-G", "C\tS-B-G"));
    assert_eq!(moved["sure"], false, "{moved}");
}

#[test]
fn a_frontier_without_its_goal_is_no_list_of_children() {
    let map = graph(true, "S A 1, A B 1, A C 2, B G 1, B D 5", "");
    let answer = "Popped\tChildren\tFrontier
S\tA 1\tA 1
A\tB 2, C 3\tB 2, C 3
B\tG 3, D 7\tC 3, G 3, D 7
C\t-\tG 3, D 7
G\t-\tD 7
";
    let check = |answer: &str| mark_on(&map, "ucs p.toml --columns popped,frontier", answer);
    assert_surely_right(&check(answer));
    let wrong = check(&answer.replace("B\tG 3", "B\tC 3"));
    assert_eq!(wrong["sure"], false, "{wrong}");
}

#[test]
fn a_dot_between_numbered_states_is_no_product() {
    let answer = "Node\tOpen\n1\t2=1\n2\t4=2\n4\t3=3 · 6=3\n3\t6=3 · 5=4\n6\t5=4\n5\t-\n";
    let mark = mark_on(NUMBERED, "ucs p.toml --columns popped,frontier", answer);
    assert_surely_right(&mark);
}

#[test]
fn a_column_headed_as_the_path_is_no_closed_list() {
    let map = graph(true, "S A 1, A B 1, B C 1, B G 2", "");
    let answer = "Popped\tPath\tFrontier\tReached
S\tS\tA 1\tS
A\tS-A\tB 2\tS, A
B\tS-A-B\tC 3, G 4\tS, A, B
C\tS-A-B-C\tG 4\tS, A, B, C
G\tS-A-B-G\t-\tS, A, B, C, G

Path: S-A-B-G
";
    let check = |answer: &str| mark_on(&map, "ucs p.toml", answer);
    assert_surely_right(&check(answer));
    assert_not_surely_right(&check(&answer.replace("G\tS-A-B-G", "G\tS-A-B-C")));
}

#[test]
fn the_last_row_of_a_table_beside_another_is_never_surely_its_path() {
    // UCS pops 1, 2, 3, 4, 5, which is also a walk. Its path is 1, 3, 4, 5.
    let map = r#"kind = "graph"
directed = true
start = "1"
goal = "5"
edges = [["1", "2", 2], ["1", "3", 3], ["2", "3", 4], ["3", "4", 3], ["4", "5", 3]]
[heuristics]
h = { "1" = 9, "2" = 10, "3" = 6, "4" = 3, "5" = 0 }
"#;
    let answer = "\
Coût uniforme                       A-star
Frontière      Fermés               Passage   Frontière                 Fermés
1[0]           aucun                0         {1: 9=0+9}                {}
2[2], 3[3]     1                    1         {2: 12=2+10,3: 9=3+6}     {1}
3[3]           1, 2                 2         {2: 12=2+10,4: 9=6+3}     {1,3}
4[6]           1, 2, 3              3         {2: 12=2+10,5: 9=9+0}     {1,3,4}
5[9]           1, 2, 3, 4           4         {2: 12=2+10}              {1,3,4,5}
aucun          1, 2, 3, 4, 5
";
    let mark = mark_on(map, "ucs p.toml --columns frontier,reached", answer);
    assert_loses_nothing(&mark);
}

#[test]
fn each_side_of_a_worked_value_counts() {
    let key = run("heuristic cheikh --format markdown --lang en").ok();
    assert_surely_right(&mark("heuristic cheikh", &key));
    let spoilt = key.replace("\\|9-7\\|=2", "\\|9-9\\|=2");
    assert_not_surely_right(&mark("heuristic cheikh", spoilt));
}
