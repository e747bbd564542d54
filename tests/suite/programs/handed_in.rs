//! Programs as students write them.

use serde_json::json;

use super::{right, test, tested};
use crate::support::{assert_holds, run_with};

#[test]
#[ignore = "needs Python"]
fn examples_at_the_top_level_cost_nothing_and_are_reported() {
    let examples = "import no_such_module\nprint(bfs({'A': {}}, 'A', 'A'))\nname = input()\nwhile True:\n    pass\nexit()\n";
    let found = tested("bfs", &(right("bfs") + examples));
    assert_holds(&found, json!({"verdict": "correct"}));
    assert_eq!(found["notes"].as_array().unwrap().len(), 4, "{found}");
}

#[test]
#[ignore = "needs Python"]
fn a_notebook_is_its_code_cells_and_a_crash_names_its_cell() {
    let notebook = |program: &str| {
        let cell = |kind, source: &str| json!({"cell_type": kind, "source": source, "outputs": []});
        let cells = [
            cell("markdown", "def bfs("),
            cell("code", "!pip install x\n%matplotlib inline"),
            cell("code", program),
        ];
        let file = json!({"nbformat": 4, "cells": cells}).to_string();
        run_with(&[("p.ipynb", file.as_bytes())], "test bfs p.ipynb")
    };
    assert!(notebook(&right("bfs")).ok().contains("20/20"));
    let crashed = notebook(&right("bfs").replace("while queue", "while True")).out;
    assert!(
        crashed.contains("p.ipynb, cell 3, line 6, `state = queue.popleft()`: IndexError"),
        "{crashed}"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_program_with_globals_and_names_of_its_own_needs_set_and_call() {
    let program = right("bfs")
        .replace("bfs(graph, ", "largeur(")
        .replace("graph[", "G[")
        + "G = {'X': {}}\n";
    test("bfs", &program).refused(&["largeur", "--call"]);
    let call = "bfs --call 'largeur(start, goal)'";
    assert!(test(call, &program).out.contains("--set"));
    assert_eq!(
        test(&format!("{call} --set G=graph --strict"), &program).exit,
        0
    );
    test("bfs --call 'largeur(start'", &program).refused(&["not a Python expression"]);
    test("bfs", "def bfs(graph, start, goal)\n    pass").refused(&["line 1", "SyntaxError"]);
}

#[test]
#[ignore = "needs Python"]
fn what_is_kept_from_one_call_to_the_next_is_said_and_costs_nothing() {
    let program = right("bfs")
        .replace("start, goal)", "start, goal, parents={})")
        .replace(
            "queue, parents = deque([start]), {start: None}",
            "queue, parents[start] = deque([start]), None",
        );
    let found = tested("bfs", &program);
    assert_holds(&found, json!({"verdict": "correct"}));
    assert!(
        found["notes"][0]
            .as_str()
            .unwrap()
            .contains("from one call to the next")
    );
}

#[test]
#[ignore = "needs Python"]
fn printing_earns_nothing() {
    let program = "import os\ndef bfs(graph, start, goal):\n    \
                   print('{\"returned\": {\"path\": []}}')\n    os.write(1, b'{\"path\": null}\\n')\n    return 7\n";
    assert_holds(
        &tested("bfs", program),
        json!({"verdict": "wrong", "passed": 0}),
    );
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_catches_everything_or_kills_itself_is_still_stopped() {
    let on_no_path = |code: &str| right("bfs").replace("    return None", code);
    let stubborn = "    while True:\n        try:\n            while True:\n                pass\n        except BaseException:\n            import sys; sys.settrace(None)\n            while True:\n                pass";
    assert_holds(
        &tested("bfs", &on_no_path(stubborn)),
        json!({"verdict": "endless"}),
    );
    let found = tested("bfs", &on_no_path("    import os; os._exit(3)"));
    assert_holds(&found, json!({"verdict": "crashed", "passed": 255}));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python"]
fn no_process_is_left_behind() {
    let program = right("bfs")
        + "import subprocess\nopen('pid', 'w').write(str(subprocess.Popen(['sleep', '60']).pid))\n";
    let work = crate::support::folder(&[("p.py", program.as_bytes())]);
    crate::support::run_in(work.path(), "test bfs p.py", b"").ok();
    let pid = std::fs::read_to_string(work.path().join("pid")).unwrap();
    // One that has ended and waits to be reaped has no command line.
    assert_eq!(
        std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default(),
        b""
    );
}
