//! Spaces, against the known answers of the classics, the built-in puzzle and the `pathfinding` crate.

mod answers;
mod faults;

use pathfinding::prelude::{bfs_reach, dijkstra};
use serde_json::{Value, json};

use crate::support::{expect, expect_on, read, run, run_on};

/// A billion states, of which a search meets few.
const DOUBLING: &str = r#"kind = "space"
variables = { x = "1..1000000000" }
start = { x = 1 }
goal = { x = 100 }
actions = [{ name = "+1", then = { x = "x + 1" } }, { name = "×2", then = { x = "2 * x" } }]
"#;

fn json_of(line: &str) -> Value {
    run(&format!("{line} --format json")).json()
}

#[test]
fn the_classics_have_their_known_answers() {
    for (problem, possible, reachable, cost) in [
        ("jugs", 20, 14, 6),
        ("missionaries", 20, 16, 11),
        ("wolf-goat-cabbage", 10, 10, 7),
        ("hanoi", 27, 27, 7),
        ("bridge", 32, 30, 17),
        ("vacuum", 8, 8, 3),
    ] {
        expect(
            &format!("info {problem}"),
            json!({"possible_states": possible, "states": reachable, "optimal_cost": cost}),
        );
        for algorithm in ["ucs", "bidirectional", "astar", "idastar", "rbfs"] {
            // The jugs' formula is there to be found too high.
            if problem != "jugs" || algorithm == "ucs" || algorithm == "bidirectional" {
                expect(
                    &format!("{algorithm} {problem} --summary"),
                    json!({"cost": cost}),
                );
            }
        }
        expect(
            &format!("heuristic {problem} --summary"),
            json!({"heuristics": [{"admissible": problem != "jugs"}]}),
        );
    }
}

#[test]
fn jugs_of_any_size_are_searched_as_a_program_would() {
    for (big, small) in [(5, 3), (7, 4), (9, 6), (11, 2)] {
        let problem = read("problems/jugs.toml")
            .replace('4', "BIG")
            .replace('3', &small.to_string())
            .replace("BIG", &big.to_string());
        let moves = |&(a, b): &(i32, i32)| {
            [
                (big, b),
                (a, small),
                (0, b),
                (a, 0),
                ((a + b - small).max(0), (a + b).min(small)),
                ((a + b).min(big), (a + b - big).max(0)),
            ]
        };
        let mut order = Vec::new();
        for (a, b) in bfs_reach((0, 0), moves) {
            order.push(format!("({a}, {b})"));
            if a == 2 {
                break;
            }
        }
        let cost = dijkstra(
            &(0, 0),
            |state| moves(state).map(|next| (next, 1)),
            |&(a, _)| a == 2,
        );
        expect_on(
            &problem,
            "bfs -",
            json!({"order": order, "cost": cost.map(|(_, cost)| cost)}),
        );
    }
}

/// The manual's example does the same on all 181,440 boards of the lecture's puzzle.
#[test]
fn the_lectures_heuristics_are_relaxations() {
    let five_tiles = read("problems/tiles.toml")
        .replace("length = 8", "length = 5")
        .replace("1..9", "1..6")
        .replace("1..8", "1..5")
        .replace("range(1, 9)", "range(1, 6)")
        .replace("[4, 1, 6, 8, 5, 9, 2, 7]", "[4, 1, 3, 5, 2]")
        .replace("5, 6, 7, 8]", "5]");
    expect_on(
        &five_tiles,
        "heuristic - --heuristic h1 --heuristic relax(empty,adjacent) --heuristic h2 --heuristic relax(empty)",
        json!({"heuristics": [{"checked": 360, "equals": ["relax(empty,adjacent)"]}, {}, {"equals": ["relax(empty)"]}, {}]}),
    );
    // The board of `tiles` is the lecture's, with its h1 of 7 and its h2 of 10.
    for (heuristic, h) in [
        ("h1", 7),
        ("relax(empty,adjacent)", 7),
        ("h2", 10),
        ("relax(empty)", 10),
    ] {
        let run = json_of(&format!("astar tiles --heuristic {heuristic}"));
        assert_eq!(
            (&run["turns"][1]["popped"]["h"], &run["cost"]),
            (&json!(h), &json!(12))
        );
    }
}

#[test]
fn a_relaxation_is_the_cost_of_the_problem_without_those_lines() {
    for (name, dropped) in [
        ("missionaries", "left-safe"),
        ("hanoi", "fits"),
        ("hanoi", "fits,uncovered"),
        ("bridge", "lit"),
    ] {
        let is_kept = |line: &&str| {
            !dropped
                .split(',')
                .any(|name| line.trim_start_matches("when.").starts_with(name))
        };
        let relaxed = read(&format!("problems/{name}.toml"))
            .lines()
            .filter(is_kept)
            .collect::<Vec<_>>()
            .join("\n");
        let audit = json_of(&format!("heuristic {name} --heuristic relax({dropped})"));
        for state in audit["heuristics"][0]["states"]
            .as_array()
            .unwrap()
            .iter()
            .step_by(3)
        {
            expect_on(
                &relaxed,
                &format!("ucs - --summary --from {}", state["state"]),
                json!({"cost": state["h"]}),
            );
        }
    }
}

#[test]
fn a_formula_that_is_not_the_relaxation_gets_a_state_where_they_differ() {
    let report = run("heuristic missionaries --summary --heuristic boatloads --heuristic max(zero,relax(left-safe,right-safe))").ok();
    // Each trip but the last takes two over and one back: 4 × 2 + 1 crossings.
    let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(report.contains("differ at (3, 3, L), where boatloads gives 3 and max(zero,relax(left-safe,right-safe)) gives 9"), "{report}");
}

#[test]
fn states_are_made_only_as_they_are_met() {
    expect_on(
        DOUBLING,
        "bfs - --summary",
        json!({"cost": 8, "actions": ["+1", "+1", "×2", "×2", "×2", "+1", "×2", "×2"]}),
    );
    assert!(run_on(DOUBLING, "bfs - --format svg").ok().contains(">×2<"));
}

#[test]
fn states_are_in_alphabetical_order_part_by_part() {
    let problem = r#"kind = "space"
variables = { side = ["b", "Z", "à"], n = [10, -1, 9] }
start = { side = "Z", n = 10 }
actions = [{ name = "go", for = { s = ["b", "à"], k = [10, -1, 9] }, then = { side = "s", n = "k" } }]
"#;
    expect_on(
        problem,
        "bfs - --successors alphabetical",
        json!({"order": ["(Z, 10)", "(à, -1)", "(à, 9)", "(à, 10)", "(b, -1)", "(b, 9)", "(b, 10)"]}),
    );
    for typed in ["'(A, -1)'", "a,-1", "'[à; -1]'"] {
        expect_on(
            problem,
            &format!("bfs - --to {typed}"),
            json!({"path": ["(Z, 10)", "(à, -1)"]}),
        );
    }
}

#[test]
fn an_action_reads_the_old_state_and_costs_are_exact() {
    let problem = r#"kind = "space"
variables = { a = "0..2", b = "0..2" }
start = { a = 1, b = 2 }
goal = [{ a = 2, b = 1 }, { a = 0, b = 0 }]
actions = [
  { name = "slow", then = { a = "b", b = "a" }, cost = "0.1 + 0.2 + a" },
  { name = "quick", then = { a = "b", b = "a" }, cost = "a * b / 3" },
]
"#;
    expect_on(
        problem,
        "bfs -",
        json!({"path": ["(1, 2)", "(2, 1)"], "actions": ["slow"], "cost": 1.3}),
    );
    expect_on(
        problem,
        "ucs -",
        json!({"actions": ["quick"], "cost": 0.666666667}),
    );
    let explained = run_on(problem, "bfs - --explain").ok();
    assert!(
        explained.contains("(slow, g=0+1.3=1.3)") && explained.contains("(quick)"),
        "{explained}"
    );
}

#[test]
fn puzzles_and_grids_name_their_moves() {
    let grid = "kind = 'grid'\nmoves = 8\nwidth = 3\nheight = 2\nstart = [0, 0]\ngoal = [2, 1]\nwalls = [[1, 1]]\ncorners = 'always'";
    expect_on(
        grid,
        "astar - --summary",
        json!({"actions": ["right", "down-right"]}),
    );
    assert!(
        run_on(grid, "astar - --lang fr")
            .ok()
            .contains("Actions : droite, bas-droite")
    );
    expect_on(
        "kind = 'puzzle'\nstart = '1 2 3 / 0 4 6 / 7 5 8'",
        "astar - --summary",
        json!({"actions": ["right", "down", "right"]}),
    );
    assert!(
        run("astar taquin --tree --format svg")
            .ok()
            .contains(">gauche<")
    );
    assert_eq!(json_of("bfs senegal").get("actions"), None);
}

#[test]
fn info_lays_out_the_formulation() {
    let info = run("info hanoi --lang fr --format markdown").ok();
    for part in [
        "peg, 3 valeurs dans",
        "État initial | (A, A, A)",
        "disque {d} vers {target}, pour d dans 1..discs",
        "États accessibles | 27",
    ] {
        assert!(
            info.replace('\\', "").contains(part),
            "{part} is not in {info}"
        );
    }
}

/// The centre of the label that reads `text`.
fn place(svg: &str, text: &str) -> (f64, f64) {
    let (before, _) = svg.split_once(&format!(">{text}</text>")).expect(text);
    let tag = before.rsplit('<').next().unwrap();
    let number = |name| {
        tag.split(name)
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    (number(" x=\""), number(" y=\""))
}

#[test]
fn a_tree_is_drawn_from_the_top_down_with_no_costs_of_its_own() {
    let tree = "kind = 'graph'\nstart = 'A'\nedges = [['A', 'C'], ['A', 'B'], ['C', 'D'], ['C', 'E'], ['B', 'F']]";
    let svg = run_on(tree, "bfs - --blank --format svg").ok();
    let [a, b, c, d, e, f] = ["A", "B", "C", "D", "E", "F"].map(|name| place(&svg, name));
    assert!(a.1 < b.1 && b.1 == c.1 && c.1 < d.1 && d.1 == e.1 && e.1 == f.1);
    assert!(d.0 < c.0 && c.0 < e.0 && e.0 < f.0 && c.0 < a.0 && a.0 < b.0);
    assert!(!svg.contains(">1<"));
}

#[test]
fn figures_show_the_actions_and_a_search_tree_its_g_h_and_f() {
    let tree = run("astar senegal --tree --format svg").ok();
    assert!(tree.contains(">g=26 h=149<") && tree.contains(">f=175<"));
    for (line, action) in [
        ("bfs vacuum", "suck"),
        ("bfs jugs", "fill big"),
        ("astar tiles", "tile 3 to 3"),
        ("bfs jugs --tree", "empty big"),
    ] {
        assert!(
            run(&format!("{line} --format svg"))
                .ok()
                .contains(&format!(">{action}<")),
            "{line}"
        );
    }
}

#[test]
fn each_bundled_problem_has_its_title_and_its_actions_in_french() {
    for line in run("example").ok().lines() {
        let name = line.split(' ').next().unwrap();
        let text = run(&format!("example {name}")).ok();
        assert!(
            text.contains("lang = \"fr\"") || text.contains("title-fr = "),
            "{name}"
        );
        assert_eq!(
            text.matches("then = ").count(),
            text.matches("name-fr = ").count(),
            "{name}"
        );
    }
    let report = run("bfs vacuum --lang fr --format markdown").ok();
    assert!(
        report.contains("Le monde de l’aspirateur") && report.contains("aspirer, droite, aspirer")
    );
}

#[test]
fn an_answer_is_read_whichever_language_names_its_actions() {
    for (written, checked) in [("fr", "en"), ("en", "fr")] {
        let answer = run(&format!("bfs jugs --lang {written} --format markdown")).ok();
        let mark = crate::support::mark(&format!("bfs jugs --lang {checked}"), answer);
        assert_eq!(
            (
                mark["score"].as_f64(),
                mark["doubts"].as_array().map_or(0, Vec::len)
            ),
            (Some(1.0), 0),
            "{mark}"
        );
    }
}
