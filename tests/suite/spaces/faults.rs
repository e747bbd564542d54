//! Files that are wrong, or that would never end.

use crate::support::{run, run_on, run_with};

/// Its lines are: kind, variables, start, goal, `[[actions]]`, name, and then `rest` from line 7.
fn pour(rest: &str) -> String {
    let top = "kind = 'space'\nvariables = { litres = '0..5' }\nstart = { litres = 0 }\ngoal = 'litres == 4'";
    format!("{top}\n[[actions]]\nname = 'pour'\n{rest}\n")
}

const STEP: &str = "then = { litres = 'litres + 1' }";

#[test]
fn a_fault_is_shown_inside_its_string() {
    for (line, words) in [
        ("when = 'litres = 0'", &[":7:16", "`==`"][..]),
        ("when = 'litres > 0 && litres < 4'", &[":7:20", "`and`"]),
        (
            "when = \"\\\"a\\\" == litre\"",
            &[":7:18", "did you mean `litres`"],
        ),
        ("for = { k = '1..litres' }", &[":7:17", "`when`"]),
        (
            "cost = '6 // (2 - litres)'",
            &[":7:14", "division by zero", "`pour`", "litres = 2"],
        ),
        ("cost = '1 - litres'", &["-1 is negative", "litres = 2"]),
        (
            "when = 'sum(1 for i in range(10 ** 12))'",
            &["1,000,000 steps", "litres = 0"],
        ),
        ("for = { i = '1..999', j = '1..999' }", &["10,000 actions"]),
    ] {
        run_on(&pour(&format!("{line}\n{STEP}")), "ucs -").refused(words);
    }
}

#[test]
fn what_does_not_fit_a_variable_is_refused() {
    let problem = pour(STEP);
    for (old, new, words) in [
        ("litres + 1", "litres + 0.5", &["1/2", "//"][..]),
        ("litres + 1", "[1]", &["the list [1]"]),
        (
            "{ litres = 'litres",
            "{ liters = 'litres",
            &["did you mean `litres`"],
        ),
        ("litres = 0 }", "litres = 7 }", &[":3:", "0..5"]),
        ("'0..5'", "'5..0'", &["5..0 is empty"]),
        ("'0..5'", "{ length = 43, values = '0..5' }", &["127 bits"]),
        ("'pour'", "'pour {k}'", &["unknown parameter `k`"]),
        (
            "goal =",
            "constraints.wet = 'litres > 0'\ngoal =",
            &[":3:", "`wet`"],
        ),
        ("goal =", "[constraints]\ngoal =", &["top of the file"]),
    ] {
        run_on(&problem.replace(old, new), "bfs -").refused(words);
    }
    run("bfs missionaries --from 1,2,L").refused(&["--from", "`left-safe`"]);
    run("bfs missionaries --to 1,2").refused(&["m, c, boat"]);
    run("astar hanoi --heuristic relax(fit)").refused(&["did you mean `fits`"]);
    run("astar hanoi --to B,B,B").refused(&["`misplaced`", "(B, B, B)"]);
}

#[test]
fn no_command_prints_a_result_after_a_fault() {
    let problem = pour(&format!(
        "{STEP}\n[heuristics]\nh = 'abs(4 - litres) // (litres != 3)'"
    ));
    for command in [
        "astar",
        "rbfs",
        "compare",
        "heuristic",
        "info",
        "hill-climbing",
        "annealing",
    ] {
        for format in ["text", "json"] {
            run_on(&problem, &format!("{command} - --format {format}")).refused(&["litres = 3"]);
        }
    }
    let files = [("p.toml", problem.as_bytes()), ("a.txt", b"0, 1, 2")];
    run_with(&files, "check astar p.toml a.txt").refused(&["p.toml:9:", "litres = 3"]);
}

#[test]
fn a_name_that_nothing_can_equal_gets_a_warning() {
    let problem = crate::support::read("problems/bridge.toml").replace("'L' not in", "'l' not in");
    let ran = run_on(&problem, "ucs - --summary");
    assert!(ran.err.contains("did you mean `L`"), "{}", ran.err);
}

#[test]
#[ignore = "takes a billion steps"]
fn work_has_a_limit_in_all() {
    // Each state takes most of what one may, in a list that is quick to make.
    let problem = pour(&format!("when = '[litres] * 990000'\n{STEP}"))
        .replace("0..5", "0..99999")
        .replace("== 4", "< 0");
    let ran = run_on(&problem, "bfs - --summary");
    assert_eq!((ran.exit, ran.out.as_str()), (3, ""));
    assert!(ran.err.contains("1,000,000,000 steps"), "{}", ran.err);
}
