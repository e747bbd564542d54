//! Made-up answers in the layouts of lecture notes, forums and programs, with the prose that comes with them.

use serde_json::json;

use crate::support::{assert_holds, mark};

const TWO_COLUMNS: &str = "ucs cheikh --columns popped,frontier";
const HEAP: &str = "Sort | Tas\nP | M 3, L 7\nM | C 6, L 7, F 13\nC | L 7, F 9\nL | F 9, O 15\nF | O 11\nO | vide\n";

#[track_caller]
fn assert_right(exercise: &str, answer: &str) {
    assert_holds(
        &mark(exercise, answer),
        json!({"verdict": "correct", "sure": true}),
    );
}

#[test]
fn rounds_are_read_from_lines() {
    for answer in [
        "Tiefenlimit 0: P\nTiefenlimit 1: P L M\nTiefenlimit 2: P L C O",
        "1st iteration --> P\n2nd iteration --> P, L, M\n3rd iteration --> P, L, C, O",
        "-- limit 0 --\nvisit P\n-- limit 1 --\nvisit P\nvisit L\nvisit M\n-- limit 2 --\nP L C O",
    ] {
        assert_right("ids cheikh --columns popped", answer);
    }
    let rounds = "Tour 1 (seuil 9) : P (M dépasse, L aussi)\nTour 2 (seuil 10) : P, M, C\nTour 3 (seuil 11) : P, M, C, F, O";
    assert_right("idastar cheikh --columns popped", rounds);
}

#[test]
fn a_program_may_print_objects_and_arrays() {
    let objects = [
        r#"{"node": "P", "open": [["M", 3], ["L", 7]]}"#,
        r#"{"node": "M", "open": [["C", 6], ["L", 7], ["F", 13]]}"#,
        r#"{"node": "C", "open": [["L", 7], ["F", 9]]}"#,
        r#"{"node": "L", "open": [["F", 9], ["O", 15]]}"#,
        r#"{"node": "F", "open": [["O", 11]]}"#,
        r#"{"node": "O", "open": []}"#,
    ];
    assert_right(TWO_COLUMNS, &objects.join("\n"));
    // C, F, L, M, O, P
    let arrays = [
        "u = P, dist = [inf, inf, 7, 3, inf, 0]",
        "u = M, dist = [6, 13, 7, 3, inf, 0]",
        "u = C, dist = [6, 9, 7, 3, inf, 0]",
        "u = L, dist = [6, 9, 7, 3, 15, 0]",
        "u = F, dist = [6, 9, 7, 3, 11, 0]",
        "u = O, dist = [6, 9, 7, 3, 11, 0]",
    ];
    assert_right("ucs cheikh", &arrays.join("\n"));
    assert_holds(
        &mark("ucs cheikh", arrays.join("\n").replace("15", "14")),
        json!({"first_wrong_turn": 4}),
    );
}

#[test]
fn a_remark_is_no_entry_and_no_cost() {
    assert_right(TWO_COLUMNS, &HEAP.replace("M | C", "M car 3 < 7 | C"));
    assert_right(
        TWO_COLUMNS,
        &HEAP.replace("C 6, L 7, F 13", "C 6, F 13, etc."),
    );
    for remark in [
        "Chemin : P-M-C-F-O. On voit que g(L) = 7 reste sous le coût optimal.",
        "Chemin : P-M-C-F-O\nEDIT: fixed a typo in step 3, thanks.",
        "Temps d'exécution : 0.002 s",
    ] {
        assert_right(TWO_COLUMNS, &format!("{HEAP}\n{remark}"));
    }
}

#[test]
fn a_number_that_may_be_a_wrong_cost_is_doubted() {
    assert_holds(
        &mark(TWO_COLUMNS, format!("{HEAP}\nd(P, O) = 12")),
        json!({"sure": false}),
    );
}
