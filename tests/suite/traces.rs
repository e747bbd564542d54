//! The worked examples, as the snapshots in `traces/`. They pin the output; `lecture` proves it.

use crate::support::run;

pub const TRACES: &[(&str, &str)] = &[
    ("senegal-bfs", "bfs senegal"),
    ("senegal-dfs", "dfs senegal"),
    ("senegal-ids", "ids senegal"),
    ("senegal-ucs", "ucs senegal"),
    (
        "senegal-ucs-return",
        "ucs senegal --from Touba --to Dakar --explain",
    ),
    ("senegal-greedy", "greedy senegal"),
    ("senegal-astar", "astar senegal --explain"),
    (
        "senegal-astar-overestimate",
        "astar senegal --h Rufisque=230",
    ),
    ("senegal-idastar", "idastar senegal"),
    ("cheikh-bfs", "bfs cheikh"),
    ("cheikh-dfs", "dfs cheikh"),
    ("cheikh-ucs", "ucs cheikh"),
    ("cheikh-greedy", "greedy cheikh"),
    ("cheikh-astar", "astar cheikh"),
    ("cheikh-astar-overestimate", "astar cheikh --h M=12"),
];

/// The other tables of the lecture and of the notebook.
pub const STUDIES: &[(&str, &str)] = &[
    ("senegal-compare", "compare senegal"),
    ("senegal-heuristic", "heuristic senegal"),
    ("senegal-info", "info senegal"),
    (
        "cheikh-compare",
        "compare cheikh --algorithms bfs,dfs,ucs,astar",
    ),
    ("cheikh-heuristic", "heuristic cheikh"),
    ("cheikh-heuristic-overestimate", "heuristic cheikh --h M=12"),
    ("growth", "growth --lang fr"),
    (
        "growth-ids",
        "growth --branching 2,3,10 --depths 5,8,10 --lang fr",
    ),
    ("taquin-astar", "astar taquin"),
    (
        "taquin-heuristic",
        "heuristic taquin --heuristic misplaced --heuristic manhattan",
    ),
    (
        "taquin-batch",
        "compare taquin --depths 4,6,8,10,12,14,16,18,20",
    ),
    ("queens4-hill-climbing", "hill-climbing queens4 --explain"),
    ("queens4-all-starts", "hill-climbing queens4 --runs all"),
    ("queens8-hill-climbing", "hill-climbing queens8"),
    (
        "queens8-annealing",
        "annealing queens8 --turns 0..20 --explain",
    ),
    ("queens8-compare", "compare queens8"),
    ("cooling", "cooling --lang fr"),
    ("corridor-lpastar", "lpastar corridor"),
    ("corridor-drain", "lpastar corridor --drain --summary"),
    (
        "corridor-early-block",
        "lpastar corridor --block 6,1 --summary",
    ),
    ("corridor-sequence", "lpastar corridor-sequence --summary"),
    ("bottleneck-lpastar", "lpastar bottleneck"),
    (
        "robot-dstar-lite",
        "dstar-lite robot --turns 0..3 --explain",
    ),
    ("senegal-presets", "compare --presets dfs senegal"),
    ("romania-dls", "dls romania --depth 3"),
    (
        "romania-weighted-astar",
        "astar romania --weight 1.4 --explain",
    ),
    ("romania-rbfs", "rbfs romania --preset aima3 --explain"),
    ("romania-beam", "beam romania --width 2 --explain"),
    (
        "romania-compare",
        "compare romania --algorithms dls,astar,rbfs,beam,bidirectional --depth 3 --weight 1.4 --width 2",
    ),
    (
        "first-meeting-bidirectional",
        "bidirectional first-meeting --explain",
    ),
    ("inconsistent-astar", "astar inconsistent --explain"),
    ("early-goal-ucs", "ucs early-goal --goal-test generation"),
    ("zones-glue", "glue zones"),
    ("zones-repair", "glue zones --repair"),
];

#[test]
fn snapshots() {
    for (name, line) in TRACES.iter().chain(STUDIES) {
        let description = format!("search {line}");
        insta::with_settings!(
            { snapshot_path => "../../traces", prepend_module_to_snapshot => false, omit_expression => true, description => description },
            { insta::assert_snapshot!(*name, run(line).ok()) }
        );
    }
}
