//! Gluing zones, against the notebook and small cases worked on paper.

use serde_json::json;

use crate::support::{expect, expect_on, read, run, run_on};

/// Zones that all cover one row of three cells, with a portal at each end.
fn ring(zones: &str, links: &[(&str, &str)]) -> String {
    let zones: Vec<_> = zones
        .chars()
        .map(|name| format!("{{ name = '{name}', from = [0, 0], to = [2, 0] }}"))
        .collect();
    let link = |(ends, pairs): &(&str, &str)| {
        format!(
            "{{ from = '{}', to = '{}', pairs = [{pairs}] }}",
            &ends[..1],
            &ends[1..]
        )
    };
    let links: Vec<_> = links.iter().map(link).collect();
    format!(
        "kind = 'grid'\nmap = '...'\nportals = [[0, 0], [2, 0]]\nzones = [{}]\nlinks = [{}]",
        zones.join(", "),
        links.join(", ")
    )
}

const RIGHT: &str = "[0, 0], [1, 1]";
const CROSSED: &str = "[0, 1], [1, 0]";

#[test]
fn the_notebooks_witnesses() {
    let witness = json!({"answers": [1, 3], "walk": ["(3, 4)", "(4, 4)", "(4, 3)", "(4, 2)"]});
    let links = json!([{"bijection": true, "same_distances": false}, {"same_distances": true}, {"same_distances": true}]);
    expect(
        "glue zones",
        json!({"gluable": false, "numberings": 0, "cycles": [["(3, 4)", "(3, 6)"]], "witness": witness, "links": links}),
    );
    let distances = [4, 1, 3, 3, 1, 2].map(|distance| json!({"glued": distance, "map": distance}));
    expect(
        "glue zones --repair",
        json!({"gluable": true, "numberings": 24, "cycles": [], "witness": null, "distances": distances}),
    );
}

#[test]
fn the_mended_links_can_be_pasted() {
    let (problem, report) = (read("problems/zones.toml"), run("glue zones --repair").ok());
    let mended = &report[report.find("links = [").unwrap()..=report.find("\n]").unwrap() + 1];
    expect_on(
        &(problem[..problem.find("links = [").unwrap()].to_owned() + mended),
        "glue -",
        json!({"gluable": true}),
    );
}

#[test]
fn a_ring_of_four_fails_with_no_triple_in_it() {
    let problem = ring(
        "ABCD",
        &[("AB", RIGHT), ("BC", RIGHT), ("CD", CROSSED), ("DA", RIGHT)],
    );
    expect_on(
        &problem,
        "glue -",
        json!({"gluable": false, "loops": [{"zones": ["A", "B", "C", "D", "A"]}], "cycles": [["(0, 0)", "(2, 0)"]]}),
    );
}

#[test]
fn two_wrong_links_may_cancel_out() {
    let problem = ring("ABC", &[("AB", CROSSED), ("BC", CROSSED), ("CA", RIGHT)]);
    expect_on(
        &problem,
        "glue -",
        json!({"gluable": false, "numberings": 0, "cycles": []}),
    );
    assert!(
        run_on(&problem, "glue -")
            .ok()
            .contains("compose to the identity, yet pair the wrong cells")
    );
}

#[test]
fn a_fault_is_found_though_the_tree_of_links_carries_no_portal() {
    let problem = ring(
        "ABCD",
        &[
            ("AB", ""),
            ("AC", ""),
            ("AD", ""),
            ("BC", RIGHT),
            ("CD", RIGHT),
            ("DB", CROSSED),
        ],
    );
    expect_on(
        &problem,
        "glue -",
        json!({"cycles": [["(0, 0)", "(2, 0)"]]}),
    );
}

#[test]
fn faults_point_at_their_line() {
    let problem = ring("AB", &[("AB", RIGHT)]);
    run_on(&problem.replace("to = 'B'", "to = 'Z'"), "glue -")
        .refused(&["unknown zone `Z`", ":5:"]);
    run_on(&problem.replace("'...'", "'.#.'"), "glue -").refused(&["no path leads", ":3:"]);
    run_on(&problem.replace("[2, 0]]", "[3, 0]]"), "glue -").refused(&["outside the map", ":3:"]);
}
