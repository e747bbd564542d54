//! The product against the lecture's own tables and figures, which `tests/lecture/` holds.

use serde_json::json;

use crate::support::{expect, read, run};

#[test]
fn every_table_is_the_lectures_cell_for_cell() {
    let tables = [
        (
            "senegal-bfs",
            "bfs problems/senegal.toml --from Dakar --to Touba",
        ),
        ("senegal-dfs", "dfs senegal"),
        ("senegal-ids", "ids senegal"),
        ("senegal-ucs", "ucs senegal"),
        ("senegal-greedy", "greedy senegal"),
        ("senegal-astar", "a* senegal --from dakar --to TOUBA"),
        ("cheikh-bfs", "bfs cheikh"),
        ("cheikh-dfs", "dfs cheikh"),
        ("cheikh-ucs", "dijkstra cheikh"),
        ("cheikh-astar", "astar cheikh"),
        ("cheikh-astar-overestimate", "astar cheikh --h M=12"),
    ];
    for (table, line) in tables {
        assert_eq!(
            run(&format!("{line} --format tsv")).ok(),
            read(&format!("tests/lecture/{table}.tsv")),
            "{table}"
        );
    }
}

#[test]
fn the_figures_of_its_text() {
    expect(
        "bfs senegal",
        json!({"cost": 251, "expanded": 6, "cheaper": {"cost": 199}}),
    );
    expect(
        "dfs senegal",
        json!({"cost": 517, "expanded": 10, "max_frontier": 5}),
    );
    expect(
        "bfs senegal --goal-test generation",
        json!({"cost": 251, "expanded": 4}),
    );
    expect(
        "dfs senegal --successors reverse-alphabetical",
        json!({"cost": 305, "expanded": 7}),
    );
    expect(
        "ucs senegal --from Touba --to Dakar",
        json!({"cost": 199, "cheaper": null}),
    );
    expect(
        "ucs senegal --from Touba --to Dakar --goal-test generation",
        json!({"cost": 251}),
    );
    expect(
        "astar senegal --h Rufisque=230",
        json!({"order": ["Dakar", "Mbour", "Diourbel", "Touba"]}),
    );
    expect(
        "idastar senegal",
        json!({"cost": 199, "expanded": 20, "thresholds": [169, 175, 183, 194, 196, 199]}),
    );
    expect(
        "greedy cheikh",
        json!({"cost": 15, "order": ["P", "L", "O"]}),
    );
    expect(
        "astar cheikh --h M=10",
        json!({"cost": 11, "order": ["P", "L", "C", "M", "C", "F", "O"]}),
    );
    expect(
        "ucs cheikh --goal-test generation",
        json!({"cost": 15, "expanded": 4}),
    );
    expect(
        "dfs cheikh --goal-test generation",
        json!({"cost": 15, "expanded": 2}),
    );
}

#[test]
fn bold_marks_what_has_just_entered_or_improved() {
    let table = run("ucs cheikh --format markdown").ok();
    assert!(
        table.contains(
            "| 2 | M (g=3) | **C 6**, L 7, **F 13** | P 0, L 7, M 3, **C 6**, **F 13** |"
        )
    );
    assert!(table.contains("| 3 | C (g=6) | L 7, **F 9** | P 0, L 7, M 3, C 6, F **9** |"));
}
