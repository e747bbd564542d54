//! Right answers whose likeliest reading is not the one that was meant.

use super::marks::{assert_loses_nothing, assert_surely_right};
use crate::support::{assert_holds, graph, mark, mark_on};

#[test]
fn a_frontier_of_one_entry_may_pass_for_the_pops() {
    let map = graph(true, "S A 1, A B 1, B C 1, C G 1, C D 4", "");
    let answer = "Открытые\tДостигнутые\tТекущая\tДобавлены
{S 0}\t{S:0}\tS\t{A 1}
{A 1}\t{S:0, A:1}\tA\t{B 2}
{B 2}\t{S:0, A:1, B:2}\tB\t{C 3}
{C 3}\t{S:0, A:1, B:2, C:3}\tC\t{D 7, G 4}
{G 4, D 7}\t{S:0, A:1, B:2, C:3, D:7, G:4}\tG\t-
";
    assert_loses_nothing(&mark_on(&map, "ucs p.toml", answer));
}

#[test]
fn a_table_may_stand_upside_down() {
    let answer = "Popped\tFrontier
O\t-
F\tO 11
L\tF 9, O 15
C\tL 7, F 9
M\tC 6, L 7, F 13
P\tM 3, L 7
";
    assert_loses_nothing(&mark("ucs cheikh --columns popped,frontier", answer));
}

#[test]
fn a_slip_that_no_other_reading_explains_is_sure() {
    let map = "kind = 'graph'\nstart = '1'\ngoal = '4'
edges = [['1', '2', 5], ['1', '3', 6], ['1', '5', 30], ['2', '4', 9], ['3', '4', 7]]";
    // Each pair might be a cost and then a state, but that reads no better. 5 is forgotten.
    let answer = "Aperti\n(1, 0)\n(2, 5), (3, 6)\n(3, 6), (4, 14)\n(4, 13)\n";
    assert_holds(
        &mark_on(map, "ucs p.toml --columns frontier", answer),
        serde_json::json!({"verdict": "wrong", "first_wrong_turn": 1, "sure": true}),
    );
}

#[test]
fn new_states_beside_a_closed_list_are_the_children() {
    let answer = "Current\tGenerated\tFringe\tExplored
P\tM 10, L 13\tM 10, L 13\tP
M\tC 10, F 15\tC 10, L 13, F 15\tP, M
C\tF 11\tF 11, L 13\tP, M, C
F\tO 11\tO 11, L 13\tP, M, C, F
O\t-\tL 13\tP, M, C, F, O
";
    assert_surely_right(&mark("astar cheikh", answer));
}

#[test]
fn lines_in_a_notebook_are_not_cut_at_their_commas() {
    let map = "kind = 'grid'\nmap = ['..#G', 'S...', '.#..']";
    // The last three lines look like rows of a CSV file.
    let lines = "Open : (0,1)[0]   Node : (0,1)
Open : (0,0)[1],(0,2)[1],(1,1)[1]   Node : (0,0)
Open : (0,2)[1],(1,1)[1],(1,0)[2]   Node : (0,2)
Open : (1,1)[1],(1,0)[2]   Node : (1,1)
Open : (1,0)[2],(2,1)[2]   Node : (1,0)
Open : (2,1)[2]   Node : (2,1)
Open : (2,2)[3],(3,1)[3]   Node : (2,2)
Open : (3,1)[3],(3,2)[4]   Node : (3,1)
Open : (3,2)[4],(3,0)[4]   Node : (3,0)
";
    let cells =
        [serde_json::json!({"cell_type": "markdown", "source": lines.replace('\n', "  \n")})];
    let notebook = serde_json::json!({"cells": cells, "nbformat": 4}).to_string();
    assert_surely_right(&mark_on(
        map,
        "ucs p.toml --columns popped,frontier",
        notebook,
    ));
}
