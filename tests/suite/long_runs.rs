//! Long runs are shortened for people, whole for programs, and endless ones are stopped.

use crate::support::{graph, run_on};

fn chain(length: usize) -> String {
    let links: Vec<_> = (1..length)
        .map(|node| format!("N{node} N{} 1", node + 1))
        .collect();
    graph(
        true,
        &format!("S N1 1, {}, N{length} G 1", links.join(", ")),
        "",
    )
}

#[test]
fn coursework_is_shown_whole() {
    assert!(!run_on(&chain(150), "bfs -").ok().contains('…'));
}

#[test]
fn people_get_both_ends_and_a_way_to_the_rest() {
    let text = run_on(&chain(400), "bfs - --format markdown").ok();
    assert!(
        text.contains("| 10 | N9 |")
            && text.contains("| 402 | G (goal) |")
            && !text.contains("| 200 |")
    );
    assert!(text.contains("--turns all") && text.len() < 5000);
    assert!(!run_on(&chain(400), "bfs - --turns all").ok().contains('…'));
}

#[test]
fn programs_get_everything() {
    assert_eq!(
        run_on(&chain(400), "bfs - --format tsv")
            .ok()
            .lines()
            .count(),
        404
    );
    assert_eq!(
        run_on(&chain(400), "bfs - --format json").json()["turns"][402]["reached"]
            .as_array()
            .unwrap()
            .len(),
        402
    );
}

#[test]
fn a_table_past_the_limit_is_refused() {
    let ran = run_on(&chain(1500), "bfs - --turns all");
    assert_eq!((ran.exit, ran.out.as_str()), (3, ""));
    assert!(ran.err.contains("--summary"));
}

#[test]
fn an_endless_search_shows_how_it_began() {
    let cycle = graph(false, "S A 1, G Z 1", "");
    for limit in ["--max-memory 1MB", "--max-expansions 5000"] {
        let ran = run_on(
            &cycle,
            &format!("dfs - --duplicates none --format markdown {limit}"),
        );
        assert_eq!(ran.exit, 3);
        assert!(
            ran.out.contains("| 3 | S (2) |")
                && ran.err.contains("cycle")
                && ran.err.contains(limit.split(' ').next().unwrap())
        );
    }
}
