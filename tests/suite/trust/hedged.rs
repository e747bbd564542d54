//! A right answer with one more claim, in a place or a language that no reader expects.

use super::marks;

pub const TABLE: &str = "Turn\tPopped\tFrontier\tReached
0\t-\tP 0\tP
1\tP\tM 3, L 7\tP, M, L
2\tM\tC 6, L 7, F 13\tP, M, L, C, F
3\tC\tL 7, F 9\tP, M, L, C, F
4\tL\tF 9, O 15\tP, M, L, C, F, O
5\tF\tO 11\tP, M, L, C, F, O
6\tO\t-\tP, M, L, C, F, O
";

/// The answer is surely right as it stands, and no longer once `right` is replaced by any of the `spoilt`.
#[track_caller]
fn assert_noticed(answer: &str, right: &str, spoilt: &[&str]) {
    let changes = Vec::from_iter(spoilt.iter().map(|&claim| (right, claim)));
    marks::assert_noticed("ucs cheikh", answer, &changes);
}

#[test]
fn two_values_for_one_entry_are_noticed_in_any_language() {
    let hedges = [
        "L 7, F 9 walla 13",
        "L 7, F 9 veya 13",
        "L 7, F 9 / 13",
        "L 7, F 9 (13?)",
    ];
    assert_noticed(TABLE, "L 7, F 9", &hedges);
}

#[test]
fn two_states_for_one_pop_are_noticed_in_any_language() {
    let hedges = ["3\tC walla L\t", "3\tC / L\t", "3\tC (L?)\t"];
    assert_noticed(TABLE, "3\tC\t", &hedges);
}

#[test]
fn a_false_h_is_noticed_in_a_list_that_was_copied_above_the_work() {
    let answer = format!("P 9, M 7, C 4, L 6, F 2, O 0\n\n{TABLE}");
    assert_noticed(&answer, "L 6, F 2", &["L 5, F 2"]);
}

#[test]
fn a_result_is_audited_above_its_work_as_it_is_below() {
    let answer = format!("Path: P, M, C, F, O\nCost: 11\n\n{TABLE}");
    assert_noticed(&answer, "Cost: 11", &["Cost: 12", "Njeg: 12"]);
}

#[test]
fn a_hedge_is_noticed_in_a_first_row_that_passes_for_a_title() {
    let answer = TABLE.replace("Turn\tPopped\tFrontier\tReached\n0\t-\tP 0\tP", "[P]");
    assert_noticed(&answer, "[P]", &["[P or L]"]);
}

#[test]
fn the_pops_under_an_unknown_label_may_be_meant_as_the_path() {
    let answer = format!("{TABLE}\nYoon: P-M-C-F-O\n");
    assert_noticed(&answer, "P-M-C-F-O", &["P-M-C-L-F", "P-M-C-L-F-O"]);
}

#[test]
fn a_false_h_is_noticed_under_a_heading_that_is_typed_with_a_comma() {
    let answer = format!("State, h\nP 9\nM 7\nC 4\n\n{TABLE}");
    assert_noticed(&answer, "P 9\nM 7\nC 4", &["P 9\nM 3\nC 3"]);
}

#[test]
fn what_a_cell_cancels_must_be_outdated_or_leave() {
    assert_noticed(TABLE, "L 7, F 9\t", &["L 7, F 9 → F 13\t"]);
    let right = "Popped\tFrontier\nP\tM 10, L 13\nM\tC 10, L 13, F 15\nC\tF 11, L 13\nF\tO 11, L 13\nO\tL 13\n";
    marks::assert_noticed(
        "astar cheikh --columns popped,frontier",
        right,
        &[("O\tL 13", "O\t~~L 13~~")],
    );
}

#[test]
fn a_full_stop_in_brackets_hides_no_second_cost() {
    let answer = format!("{TABLE}\nPath: P-M-C-F-O\nCost: 11 km\n");
    assert_noticed(&answer, "11 km", &["11 (alt. 12) km"]);
}

#[test]
fn a_remark_after_a_wrong_pop_does_not_hide_it() {
    let answer = "Вершина\tOuverts\tChemin\nP\tM 3, L 7\tP\nM\tC 6, L 7, F 13\tP-M\nC\tL 7, F 9\tP-M-C\nL\tF 9, O 15\tP-L\nF\tO 11\tP-M-C-F\nO (цель найдена)\t-\tP-M-C-F-O\n";
    marks::assert_noticed(
        "ucs cheikh --columns popped,frontier",
        answer,
        &[("O (цель", "P (цель")],
    );
}

#[test]
fn the_total_of_the_rounds_is_judged() {
    let key = crate::support::run("ids cheikh --format markdown --lang en").ok();
    let total = key
        .lines()
        .find(|line| line.starts_with("| total"))
        .unwrap();
    let count = total.split('|').nth(2).unwrap();
    // The cost of the path is true too, but not there.
    marks::assert_noticed(
        "ids cheikh",
        &key,
        &[(total, &total.replacen(count, " 15 ", 1))],
    );
}
