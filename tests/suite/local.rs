//! Local search, against the figures that the lecture's Python prints.

use serde_json::json;

use crate::support::{expect, expect_on, graph, read, run};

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
    run("hill-climbing queens4 --heuristic zero --lang en").refused(&["queens"]);
    run("hill-climbing first-meeting --lang en").refused(&["needs a heuristic"]);
    run("bfs queens4 --lang en").refused(&["hill-climbing"]);
    assert_eq!(
        run("annealing queens8 --max-expansions 10 --summary").exit,
        3
    );
}

#[test]
fn any_problem_with_a_heuristic_can_be_climbed() {
    // The lecture's greedy search never turns back on this map, so a climb takes its road.
    expect(
        "hill-climbing senegal",
        json!({"outcome": "found", "steps": 3, "turns": [{"state": "Dakar"}, {"state": "Mbour"}, {"state": "Diourbel"}, {"state": "Touba"}]}),
    );
    // Filling either jug leaves the gap at 2.
    expect(
        "hill-climbing jugs",
        json!({"outcome": "stuck", "state": "(0, 0)", "h": 2, "steps": 0}),
    );
    // With the exact cost for h, every step goes down.
    expect(
        "hill-climbing hanoi --heuristic relax()",
        json!({"outcome": "found", "steps": 7}),
    );
    expect(
        "hill-climbing hanoi --heuristic relax() --runs all",
        json!({"runs": 27, "successes": 27}),
    );
    for problem in ["jugs", "taquin", "corridor", "romania"] {
        expect(
            &format!("hill-climbing {problem} --restarts"),
            json!({"outcome": "found", "h": 0}),
        );
        assert!(
            run(&format!("hill-climbing {problem} --format html"))
                .ok()
                .contains("<svg")
        );
    }
}

#[test]
fn annealing_follows_the_moves_of_the_problem() {
    let trial = run("annealing missionaries --format json").json();
    let turns = trial["turns"].as_array().unwrap();
    assert_eq!(trial["state"], "(0, 0, R)");
    for pair in turns.windows(2) {
        let next = if pair[0]["accepted"] == true {
            &pair[0]["move"]
        } else {
            &pair[0]
        };
        assert_eq!(pair[1]["state"], next["state"]);
    }
}

#[test]
fn a_state_with_no_neighbour_ends_a_local_search() {
    let problem = graph(true, "S A 1, G S 1", "heuristics.h = { S = 2, A = 1 }");
    for algorithm in ["hill-climbing", "annealing"] {
        expect_on(
            &problem,
            &format!("{algorithm} -"),
            json!({"outcome": "stuck", "state": "A", "steps": 1}),
        );
    }
}
