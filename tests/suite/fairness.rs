//! Made-up answers on which a teacher and a naive checker would disagree. The verdicts are model-labelled.

mod conventions;
mod families;
mod free_order;
mod once;
mod results;

use serde_json::json;

use crate::support::{assert_holds, graph, mark, run, run_on, run_with};

fn table(line: &str) -> String {
    run(&format!("{line} --format tsv")).ok()
}

fn verdict(exercise: &str, answer: String) -> serde_json::Value {
    mark(exercise, answer)["verdict"].clone()
}

#[test]
fn another_algorithms_table_is_no_series_of_slips_even_below_a_printed_row() {
    let (ucs, astar) = (table("ucs cheikh"), table("astar cheikh"));
    let copied: Vec<_> = astar.lines().take(2).chain(ucs.lines().skip(2)).collect();
    let found = mark("astar cheikh", copied.join("\n"));
    assert_holds(&found, json!({ "score": 0.2, "findings": [{ "turn": 1 }] }));
    assert!(
        found["explanations"]
            .to_string()
            .contains("other-algorithm")
    );
}

#[test]
fn g_in_place_of_f_costs_its_column_and_no_more() {
    let answer =
        "Tour|Sort|Tas\n1|P|M 3, L 7\n2|M|C 6, L 7, F 13\n3|C|F 9, L 7\n4|F|O 11, L 7\n5|O|L 7";
    let found = mark("astar cheikh --columns popped,frontier", answer);
    // The 5 pops earn, and the 6 entries do not: 85% of 5/11, and the result.
    assert_holds(
        &found,
        json!({ "verdict": "incomplete", "score": 0.536, "findings": [] }),
    );
}

#[test]
fn a_result_is_marked_however_it_is_written() {
    for (result, expected) in [
        ("Chemin : O ← F ← C ← M ← P", "correct"),
        (
            "Chemin :\nP, M, C, F, O\nCoût : 11\nNœuds développés : 6",
            "correct",
        ),
        ("Chemin : PLO", "wrong"),
        ("Chemin : ______\nCoût : ____", "correct"),
        ("Chemin : P-M-C-F-O\nCoût : ?", "correct"),
        ("Nœuds développés : 42", "wrong"),
        ("$$\\begin{array}{l} g(O)=9+2 \\end{array}$$", "correct"),
        ("<p>Fin</p>", "correct"),
    ] {
        assert_eq!(
            verdict("ucs cheikh", format!("{}\n{result}", table("ucs cheikh"))),
            expected,
            "{result}"
        );
    }
}

#[test]
fn everyday_words_do_not_make_a_table_unreadable() {
    let right = table("ucs cheikh");
    let (rows, _) = right.trim_end().rsplit_once('\n').unwrap();
    let answer = format!("{rows}\n6\tO (11) arrivée\tbut atteint, on s'arrête\tpas de changement");
    assert_eq!(verdict("ucs cheikh", answer), "correct");
}

#[test]
fn a_path_through_the_parent_that_was_not_updated_is_no_second_finding() {
    let found = mark(
        "ucs cheikh",
        run("ucs cheikh --duplicates reached --format markdown").ok(),
    );
    assert!(
        found["findings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|finding| finding["column"] != "path"),
        "{found}"
    );
}

#[test]
fn a_huge_cell_is_refused_before_it_is_read() {
    let found = mark(
        "ucs cheikh",
        format!("Tour|Sort|Tas\n1|P|{}", "M 3, ".repeat(300_000)),
    );
    assert_holds(&found, json!({ "verdict": "unreadable", "score": null }));
}

#[test]
fn different_wrong_costs_are_not_identical_answers() {
    let [a, b] = [12, 13].map(|cost| format!("{}\nCost: {cost}", table("ucs cheikh")));
    let report = run_with(
        &[("c/a", a.as_bytes()), ("c/b", b.as_bytes())],
        "check ucs cheikh c --lang en",
    )
    .out;
    assert!(report.contains("wrong") && !report.contains("Identical"));
}

#[test]
fn diff_compares_the_result_of_every_table() {
    let both = run("bfs senegal --format markdown").ok()
        + "\n"
        + &run("ucs senegal --format markdown").ok();
    let files = [
        ("a", both.as_bytes()),
        ("b", &both.replace("251", "250").into_bytes()),
    ];
    assert_holds(
        &run_with(&files, "diff a b --format json").json(),
        json!({ "differences": [{ "column": "cost" }] }),
    );
}

#[test]
fn a_name_that_looks_like_a_typo_gets_a_warning() {
    let ran = run_on(&graph(false, "S Ngor 3, Ngorr G 1, S G 9", ""), "UCS -");
    assert!(
        ran.exit == 0 && ran.err.contains("`Ngorr` comes only once"),
        "{}",
        ran.err
    );
    assert_eq!(
        run_on(&graph(false, "S Nodea 3, Nodeb G 1, S G 9", ""), "ucs -").err,
        ""
    );
}

#[test]
fn advice_leads_straight_to_a_file_that_loads() {
    for (line, advice) in [
        ("départ = 'S'", "start"),
        ("but = 'G'", "`goal`"),
        ("directed = oui", "true or false"),
        ("edges = [['S', 'G', 1 500]]", "1500"),
    ] {
        run_on(&format!("kind = 'graph'\n{line}"), "ucs -").refused(&[advice]);
    }
}
