//! `search test`, on made-up programs. The faults are planted, so what to find is known beforehand.

#[cfg(target_os = "linux")]
mod class;
mod handed_in;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Ran, assert_holds, folder, read, run, run_on, run_with};

#[derive(Deserialize)]
struct Algorithm {
    right: String,
    #[serde(default)]
    options: String,
    #[serde(default)]
    has_own_order: bool,
    faults: Vec<Fault>,
}

#[derive(Deserialize)]
struct Fault {
    old: String,
    new: String,
    nodes: u64,
    cause: Option<String>,
    #[serde(default)]
    strict: bool,
}

fn algorithms() -> BTreeMap<String, Algorithm> {
    toml::from_str(&read("tests/programs/faults.toml")).unwrap()
}

fn right(algorithm: &str) -> String {
    algorithms().remove(algorithm).unwrap().right
}

/// The UCS that never takes a cheaper path.
fn without_update() -> String {
    let ucs = algorithms().remove("ucs").unwrap();
    ucs.right.replace(&ucs.faults[0].old, &ucs.faults[0].new)
}

/// `line` is the algorithm, and any options.
fn test(line: &str, program: &str) -> Ran {
    run_with(
        &[("p.py", program.as_bytes())],
        &format!("test {line} p.py"),
    )
}

fn tested(line: &str, program: &str) -> Value {
    test(&format!("{line} --format json"), program).json()["programs"][0].clone()
}

#[test]
#[ignore = "needs Python"]
fn a_right_program_passes_on_any_seed() {
    for (
        name,
        Algorithm {
            right,
            options,
            has_own_order,
            ..
        },
    ) in algorithms()
    {
        let strict = if has_own_order { "" } else { "--strict" };
        for more in [strict, "--seed 1", "--seed 2 --problem cheikh"] {
            let found = tested(&format!("{name} {options} {more}"), &right);
            assert_holds(&found, json!({"verdict": "correct", "score": 1}));
            assert!(found["tried"].as_u64().unwrap() >= 200, "{name}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn each_planted_fault_is_found_shrunk_and_named() {
    for (
        name,
        Algorithm {
            right,
            options,
            faults,
            ..
        },
    ) in algorithms()
    {
        for fault in faults {
            assert!(right.contains(&fault.old), "{}", fault.old);
            let (program, mut line) = (
                right.replace(&fault.old, &fault.new),
                format!("{name} {options}"),
            );
            if fault.strict {
                assert_holds(&tested(&line, &program), json!({"verdict": "correct"}));
                line += " --strict";
            }
            let failure = &tested(&line, &program)["failure"];
            let nodes = failure["nodes"].as_u64();
            assert!(
                nodes.is_some_and(|nodes| nodes <= fault.nodes),
                "{name}, {}: {failure}",
                fault.new
            );
            if let Some(cause) = fault.cause {
                assert_eq!(failure["causes"], json!([cause]), "{name}, {}", fault.new);
            }
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn one_visited_set_for_all_branches_is_named_as_the_cause() {
    let program = "
def dls(graph, state, goal, limit, seen=None):
    seen = seen or set()
    seen.add(state)
    if state == goal:
        return [state]
    if limit == 0:
        return None
    for child in sorted(graph[state]):
        if child not in seen:
            found = dls(graph, child, goal, limit - 1, seen)
            if found:
                return [state] + found

def ids(graph, start, goal):
    for limit in range(len(graph)):
        found = dls(graph, start, goal, limit)
        if found:
            return found
";
    for line in ["dls --depth 2", "dls --depth 3", "dls --depth 12", "ids"] {
        let causes = &tested(line, program)["failure"]["causes"];
        assert_eq!(*causes, json!(["shared-visited-set"]), "{line}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_depth_limit_is_tried_however_deep_it_is() {
    let program = "
def dls(graph, state, goal, limit, path=()):
    path = (*path, state)
    if state == goal:
        return list(path)
    if limit == 0:
        return None
    for child in graph[state]:
        found = child not in path and dls(graph, child, goal, limit - 1, path)
        if found:
            return found
";
    for line in ["dls --depth 4", "dls --depth 30"] {
        assert_eq!(tested(line, program)["verdict"], "correct", "{line}");
        for stop in ["limit == 1", "limit < 0", "False"] {
            let faulty = program.replace("limit == 0", stop);
            assert_eq!(tested(line, &faulty)["verdict"], "wrong", "{line}: {stop}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn other_ties_are_right_unless_the_test_is_strict() {
    let last_in_first = right("ucs")
        .replace("(0, start, [start])", "(0, 0, start, [start])")
        .replace("g, state, path =", "g, _, state, path =")
        .replace("(g + cost, child,", "(g + cost, -len(best), child,");
    assert_holds(
        &tested("ucs", &last_in_first),
        json!({"verdict": "correct"}),
    );
    let strict = tested("ucs --strict", &last_in_first);
    assert_holds(
        &strict,
        json!({"verdict": "wrong", "failure": {"turn": 2, "nodes": 3}}),
    );
}

#[test]
#[ignore = "needs Python"]
fn the_map_that_is_shown_breaks_the_program_when_it_is_pasted() {
    let program = without_update();
    let page = test("ucs", &program).out;
    let script = &page[page.find("graph = {").unwrap()..page.find("Expected").unwrap()];
    let work = folder(&[("p.py", format!("{program}\n{script}").as_bytes())]);
    let printed = std::process::Command::new("python3")
        .arg(work.path().join("p.py"))
        .output()
        .unwrap();
    // The smallest triangle in which two edges beat one has the costs 1, 1 and 3.
    assert!(
        String::from_utf8(printed.stdout)
            .unwrap()
            .trim()
            .ends_with("], 3)")
    );
    let problem = tested("ucs", &program)["failure"]["problem"].clone();
    assert_eq!(
        run_on(problem.as_str().unwrap(), "ucs - --format json").json()["cost"],
        2
    );
    assert_eq!(test("ucs", &program).out, page);
}

#[test]
#[ignore = "needs Python"]
fn a_report_comes_in_each_format_and_language() {
    for format in ["markdown", "latex", "typst", "html", "gradescope"] {
        let ran = test(
            &format!("ucs --lang fr --format {format}"),
            &without_update(),
        );
        assert!(
            ran.exit == 1 && ran.out.contains("plus petite carte"),
            "{format}: {}",
            ran.err
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_command_may_print_other_lines_buffer_them_or_end_after_each() {
    let answer = "    problem = json.loads(line)\n    print('thinking')\n    \
                  path = bfs(problem['graph'], problem['start'], problem['goal'])\n";
    for (options, ending) in [
        ("", "    print(json.dumps({'path': path}))"),
        ("-S", "    print(json.dumps({'path': path})); break"),
    ] {
        let program = format!(
            "{}\nimport json, sys\nfor line in sys.stdin:\n{answer}{ending}",
            right("bfs")
        );
        let python = std::process::Command::new("python3")
            .args(["-c", "import sys; print(sys.executable)"])
            .output();
        let python = String::from_utf8(python.unwrap().stdout).unwrap();
        let line = format!(
            "test bfs --command '{} {options} p.py' --format json",
            python.trim()
        );
        let found = run_with(&[("p.py", program.as_bytes())], &line).json();
        assert_holds(&found, json!({"programs": [{"verdict": "correct"}]}));
    }
}

#[test]
fn what_cannot_be_tested_is_refused_with_the_way_out() {
    run("test bfs").refused(&["--command"]);
    run("test bfs README.md --set G").refused(&["G=graph"]);
    run("test bfs README.md --command x").refused(&["--command"]);
    run("test bfs README.md --problem taquin --lang en").refused(&["a graph with one goal"]);
    run("test dls README.md").refused(&["--depth"]);
}

#[test]
fn a_host_that_starts_no_process_says_so() {
    use search::app::{self, Files, Request};
    let request = Request::new("test", ["bfs", "p.py"]).unwrap();
    let error = app::run(&Files::default().with("p.py", ""), &request)
        .err()
        .unwrap();
    assert!(error.to_string().contains("a web page cannot"));
}

#[test]
fn without_python_it_says_what_to_install() {
    let ran = std::process::Command::new(env!("CARGO_BIN_EXE_search"))
        .args(["test", "bfs", "p.py"])
        .current_dir(folder(&[("p.py", b"")]).path())
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&ran.stderr).contains("python.org"));
}

#[cfg(unix)]
#[test]
fn a_command_that_fails_gets_the_line_that_breaks_it() {
    let ran = run(r#"test bfs --command 'while read line; do echo "{\"path\": null}"; done'"#);
    let smallest = r#"{"graph":{"A":{}},"start":"A","goal":"A","h":{"A":0}}"#;
    assert!(ran.exit == 1 && ran.out.contains(smallest), "{}", ran.out);
}

#[cfg(unix)]
#[test]
fn a_command_that_has_just_started_is_not_asked_again_after_a_crash() {
    let work = folder(&[]);
    let line = r#"test bfs --format json --command 'read line; echo "$line" >> asked; exit 1'"#;
    let report = crate::support::run_in(work.path(), line, b"").json();
    let tried = report["programs"][0]["tried"].as_u64().unwrap() as usize;
    let asked = std::fs::read_to_string(work.path().join("asked")).unwrap();
    // Shrinking the failure takes a few more.
    let asked = asked.lines().count();
    assert!((tried..2 * tried).contains(&asked), "{asked} for {tried}");
}
