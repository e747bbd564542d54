//! A state or a number that is true of the search somewhere, but not where it is written.

use super::hedged::TABLE;
use super::losses::textbook_check;
use super::marks::assert_noticed;

#[test]
fn under_the_table() {
    let answer = format!(
        "{TABLE}
Path: P, M, C, F, O
Cost: 3 + 3 + 3 + 2 = 11
Number of edges: 4
Expanded nodes: P, M, C, L, F, O
Parent of F: C
Goal: O
"
    );
    let changes = [
        ("C, F, O\nCost", "C, E, F, O\nCost"),
        ("3 + 3 + 3 + 2", "3 + 3 + 2 + 3"),
        ("edges: 4", "edges: 5"),
        ("Number of edges: 4", "Depth: 5"),
        ("P, M, C, F, O", "P (0), M (3), C (6), F (13), O (11)"),
        ("nodes: P, M, C, L, F, O", "nodes: P, M, C, F, O"),
        ("F: C", "F: M"),
        ("Goal: O", "Goal: F"),
    ];
    assert_noticed("ucs cheikh", &answer, &changes);
}

#[test]
fn in_a_closed_list() {
    let answer = "Popped\tOpen\tClosed
P\tM 3, L 7\tP
M\tC 6, L 7, F 13\tP, M
C\tL 7, F 9\tP, M, C
L\tF 9, O 15\tP, M, C, L
F\tO 11\tP, M, C, L, F
O\t-\tP, M, C, L, F, O
";
    assert_noticed("ucs cheikh", answer, &[("F 9\tP, M, C", "F 9\tP, M, C, F")]);
}

#[test]
fn in_a_column_for_each_vertex() {
    let answer = "Chosen\tP\tM\tL\tC\tF\tO
P\t0\t3\t7\t∞\t∞\t∞
M\t\t3\t7\t6\t13\t∞
C\t\t\t7\t6\t9\t∞
L\t\t\t7\t\t9\t15
F\t\t\t\t\t9\t11
O\t\t\t\t\t\t11
";
    let changes = [
        ("\t9\t11", "\t13\t11"),
        ("\t\t11", "\t\t15"),
        ("\t7\t6\t9", "\t∞\t6\t9"),
    ];
    assert_noticed("ucs cheikh --columns popped,frontier", answer, &changes);
}

#[test]
fn in_the_working_of_a_step() {
    let answer = "Step 1: pop P
Children: M: f = 3 + 7 = 10 ; L: f = 7 + 6 = 13
Open = {M(10), L(13)}
Step 2: pop M
Children: C: f = 6 + 4 = 10 ; F: f = 13 + 2 = 15
Open = {C(10), L(13), F(15)}
Step 3: pop C
Children: F: f = 9 + 2 = 11
Open = {F(11), L(13)}
Step 4: pop F
Children: O: f = 11 + 0 = 11
Open = {O(11), L(13)}
Step 5: pop O
Open = {L(13)}
";
    let changes = [("9 + 2 = 11", "13 + 2 = 15"), ("3 + 7 = 10", "5 + 5 = 10")];
    assert_noticed("astar cheikh --columns popped,frontier", answer, &changes);
}

#[test]
fn in_a_round() {
    let lines = "Threshold 9: P(9)
Threshold 10: P(9), M(10), C(10)
Threshold 11: P(9), M(10), C(10), F(11), O(11)
";
    assert_noticed(
        "idastar cheikh",
        lines,
        &[("F(11)", "F(15)"), ("M(10)", "M(3)")],
    );
    let table = "Threshold\tExpanded\tCut off\tNext threshold
9\tP\tL(13), M(10)\t10
10\tP, M, C\tL(13), F(11), F(15)\t11
11\tP, M, C, F, O\t-\t-
";
    assert_noticed(
        "idastar cheikh",
        table,
        &[("M(10)\t10", "M(10)\t13"), ("F(15)", "O(11)")],
    );
}

#[test]
fn in_the_working_of_a_check() {
    let changes = [("| 9 | 13 |", "| 9 | 9 |"), ("| 7 | 12 |", "| 2 | 12 |")];
    assert_noticed("heuristic cheikh", &textbook_check(), &changes);
}

#[test]
fn in_moves_beside_a_path() {
    let answer =
        "Path: (1, 1, 1), (1, 0, 1), (2, 0, 1), (2, 0, 0)\nCost: 3\nActions: suck, right, suck\n";
    let changes = [("suck, right, suck", "suck, move over, suck")];
    assert_noticed("bfs vacuum --columns result", answer, &changes);
}

#[test]
fn in_a_frontier() {
    let answer = "Popped\tFrontier (g+h)
P\tM (3+7, P), L (7+6, P)
M\tC (6+4, M), L (7+6, P), F (13+2, M)
C\tF (9+2, C), L (7+6, P)
F\tO (11+0, F), L (7+6, P)
O\tL (7+6, P)
";
    let changes = [
        ("O (11+0, F)", "O (9+2, F)"),
        ("O (11+0, F)", "O (11+0, O)"),
        ("O (11+0, F)", "O"),
        ("O (11+0, F)", "O (h=0, F)"),
        ("C\tF (9+2, C)", "C\t~~F (9+2, C)~~, F (13+2, M)"),
        ("C), L (7+6, P)", "C), ~~L (7+6, P)~~"),
        ("O\tL (7+6, P)", "O\tL (7+6, P), Lyon"),
    ];
    assert_noticed("astar cheikh --columns popped,frontier", answer, &changes);
}
