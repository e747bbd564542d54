//! Local search, against the figures that the lecture's Python prints.

use serde_json::json;

use crate::support::{expect, expect_on, read, run};

#[test]
fn the_table_of_exercise_3() {
    assert_eq!(
        run("hill-climbing queens4 --format tsv").ok(),
        read("tests/lecture/queens4-hill-climbing.tsv")
    );
    assert!(
        run("hill-climbing queens4 --format markdown")
            .ok()
            .contains("| ligne 1 | **4** | R | 4 | 5 |")
    );
    expect(
        "hill-climbing queens4 --runs all",
        json!({"runs": 256, "successes": 101, "expected_starts": 2.53}),
    );
    expect(
        "cooling --delta 2 --temperature 1",
        json!({"probabilities": [{"probability": 0.135}], "below": [{"step": 1058}]}),
    );
}

#[test]
fn the_draws_are_pythons() {
    expect(
        "hill-climbing queens8",
        json!({"outcome": "stuck", "state": "(2, 6, 1, 7, 0, 3, 5, 7)", "h": 2, "steps": 2}),
    );
    expect(
        "hill-climbing queens8 --runs 1000",
        json!({"successes": 166, "mean_steps": 4.2}),
    );
    expect(
        "hill-climbing queens8 --runs 1000 --sideways 100",
        json!({"successes": 953, "mean_steps": 18.47}),
    );
    expect(
        "hill-climbing queens8 --runs 1000 --restarts",
        json!({"successes": 1000, "mean_starts": 6.575}),
    );
    expect(
        "annealing queens8 --runs 1000",
        json!({"successes": 942, "mean_steps": 791.0}),
    );
    expect_on(
        "kind = 'queens'\nsize = 8",
        "annealing -",
        json!({"outcome": "found", "steps": 442, "uphill": 43}),
    );
}

#[test]
fn restarts_end_where_there_is_no_solution() {
    for size in [2, 3] {
        let problem = format!("kind = 'queens'\nsize = {size}");
        expect_on(
            &problem,
            "hill-climbing - --restarts",
            json!({"outcome": "stuck"}),
        );
        expect_on(
            &problem,
            "hill-climbing - --restarts --sideways 5 --runs 10",
            json!({"successes": 0, "mean_starts": null}),
        );
    }
    expect_on(
        "kind = 'queens'\nsize = 1",
        "annealing -",
        json!({"outcome": "found", "steps": 0}),
    );
}

#[test]
fn what_does_not_fit_is_refused() {
    run("hill-climbing queens4 --from 0,1,2,4 --lang en").refused(&["4 numbers from 0 to 3"]);
    run("hill-climbing queens4 --seed 3 --lang en").refused(&["--seed has no effect"]);
    run("hill-climbing senegal --lang en").refused(&["queens"]);
    run("bfs queens4 --lang en").refused(&["hill-climbing"]);
    assert_eq!(
        run("annealing queens8 --max-expansions 10 --summary").exit,
        3
    );
}
