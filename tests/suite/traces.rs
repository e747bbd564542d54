//! The worked examples, as the snapshots in `traces/`. They pin the output; `lecture` proves it.

use crate::support::run;

pub const TRACES: &[(&str, &str)] = &[
    ("senegal-bfs", "bfs senegal"),
    ("senegal-dfs", "dfs senegal"),
    ("senegal-ids", "ids senegal"),
    ("senegal-ucs", "ucs senegal"),
    ("senegal-ucs-return", "ucs senegal --from Touba --to Dakar --explain"),
    ("senegal-greedy", "greedy senegal"),
    ("senegal-astar", "astar senegal --explain"),
    ("senegal-astar-overestimate", "astar senegal --h Rufisque=230"),
    ("senegal-idastar", "idastar senegal"),
    ("cheikh-bfs", "bfs cheikh"),
    ("cheikh-dfs", "dfs cheikh"),
    ("cheikh-ucs", "ucs cheikh"),
    ("cheikh-greedy", "greedy cheikh"),
    ("cheikh-astar", "astar cheikh"),
    ("cheikh-astar-overestimate", "astar cheikh --h M=12"),
];

#[test]
fn snapshots() {
    for (name, line) in TRACES {
        let description = format!("search {line}");
        insta::with_settings!(
            { snapshot_path => "../../traces", prepend_module_to_snapshot => false, omit_expression => true, description => description },
            { insta::assert_snapshot!(*name, run(line).ok()) }
        );
    }
}
