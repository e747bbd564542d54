//! Inputs at the edge of what the program does, and the lecture's tables that are not traces.

use std::fmt::Write;

use serde_json::json;

use crate::support::{assert_holds, expect_on, folder, graph, mark, run, run_in, run_on};

fn has_rows(line: &str, rows: &[&str]) {
    let found = run(&format!("{line} --format markdown"))
        .ok()
        .replace('\\', "");
    for row in rows {
        assert!(found.contains(row), "{row} is not in {found}");
    }
}

#[test]
fn the_worked_example_has_the_lectures_headings_and_figures() {
    has_rows(
        "info senegal",
        &["| Chemin sans cycle de Dakar à Touba | Routes | km |"],
    );
    has_rows(
        "heuristic senegal",
        &[
            "| Ville | Dakar | Rufisque | Thiès | Mbour | Tivaouane |",
            "| h (km) | 169 | 149 | 112 | 126 | 101 |",
            "| h* (km) | 199 | 173 | 128 | 168 | 152 |",
            "| marge | 30 | 24 | 16 | 42 | 51 |",
            "| Route | c | |Δh| | Marge | Route | c | |Δh| | Marge |",
            "| Dakar – Rufisque | 26 | 20 | 6 |",
            "| Ville | g* | h | f=g*+h | Développée par UCS | par A* |",
        ],
    );
    has_rows(
        "compare senegal",
        &[
            "| Algorithme | Frontière | Complet | Optimal (coût) | Temps ; espace | km ; nœuds |",
            "| 251 ; 6 |",
            "| 199 ; 8 |",
            "| 199 ; 6 |",
        ],
    );
}

#[test]
fn a_problems_words_are_not_used_in_another_language() {
    has_rows("heuristic senegal --lang en", &["| Place | g* |"]);
}

#[test]
fn de_runs_into_a_name_as_french_wants() {
    for (start, title) in [
        ("Évran", "d’Évran à G"),
        ("A", "de A à G"),
        ("Le Havre", "du Havre à G"),
        ("Les Sables", "des Sables à G"),
        ("La Rochelle", "de La Rochelle à G"),
        ("Ouakam", "de Ouakam à G"),
    ] {
        let problem =
            format!("kind = 'graph'\nstart = '{start}'\ngoal = 'G'\nedges = [['{start}', 'G', 1]]");
        assert!(
            run_on(&problem, "ucs - --lang fr").ok().contains(title),
            "{title}"
        );
    }
}

#[test]
fn costs_that_overflow_are_named_as_the_cause() {
    let edges: Vec<_> = (0..40)
        .map(|node| format!("N{node} N{} 999999999", node + 1))
        .collect();
    let problem = graph(true, &format!("S N0 1, {}, N40 G 1", edges.join(", ")), "");
    let ran = run_on(&problem, "heuristic - --heuristic zero");
    assert_eq!(ran.exit, 3);
    assert!(ran.err.contains("cost of a path"), "{}", ran.err);
}

#[test]
fn a_batch_that_cannot_end_is_refused_with_its_mend() {
    let ran = run_on(
        "kind = 'queens'\nsize = 100",
        "compare - --algorithms restarts --runs 100000",
    );
    assert_eq!((ran.exit, &*ran.out), (3, ""));
    assert!(ran.err.contains("--runs 10"), "{}", ran.err);
}

#[test]
fn keys_with_many_dots_are_refused() {
    let mut problem = "kind = 'graph'\n".to_owned();
    for key in 0..47_000 {
        writeln!(problem, "k{key}{} = 1", ".a".repeat(70)).unwrap();
    }
    run_on(&problem, "ucs -").refused(&["too many values"]);
}

#[test]
fn the_straight_line_is_to_the_nearest_goal() {
    // The goals are 5 and 6 away, as the crow flies; the second is the nearer on foot.
    let problem = "kind = 'grid'\nmap = '''\nS.....G\n.......\n.......\n....G..'''";
    expect_on(problem, "astar - --heuristic euclidean", json!({"cost": 6}));
    assert!(
        run_on(problem, "heuristic - --heuristic euclidean --summary")
            .ok()
            .contains("h=5")
    );
}

#[test]
fn names_stay_distinct_in_latex() {
    let problem = graph(
        true,
        "S Ɓari 1, S Bari 1, S Ɗaka 1, Bari G 1",
        "nodes = ['S', 'G', 'Bari', 'Ɓari', 'Ɗaka']",
    );
    let latex = run_on(&problem, "bfs - --format latex").ok();
    assert!(latex.contains("Bari\\textsuperscript{1}"), "{latex}");
    assert!(latex.contains("Daka") && !latex.contains("Daka\\textsuperscript"));
}

#[test]
fn a_markdown_file_has_its_figure_beside_it() {
    let folder = folder(&[]);
    for _ in 0..2 {
        run_in(folder.path(), "astar senegal --figure -o page.md", b"").ok();
    }
    let page = std::fs::read_to_string(folder.path().join("page.md")).unwrap();
    let link = page.split("](").nth(1).unwrap().split(')').next().unwrap();
    assert!(
        std::fs::read_to_string(folder.path().join(link))
            .unwrap()
            .contains("<svg")
    );
}

#[test]
fn the_worked_tables_are_read_back_to_their_last_cell() {
    let tables = run("heuristic senegal --format markdown").ok();
    assert_holds(
        &mark("heuristic senegal", &tables),
        json!({"verdict": "correct", "sure": true}),
    );
    // The last margin on the right.
    let wrong = mark(
        "heuristic senegal",
        tables.replace("| 120 | 83 | 37 |", "| 120 | 83 | 47 |"),
    );
    assert_ne!(wrong["verdict"], "correct");
}

#[test]
fn no_line_may_break_inside_a_number() {
    let latex = run("astar taquin --format latex").ok();
    let pieces: Vec<_> = latex.split("\\allowbreak{}").collect();
    let is_digit = |letter: char| letter.is_ascii_digit();
    assert!(pieces.len() > 1);
    assert!(
        !pieces
            .windows(2)
            .any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit))
    );
}

const THIRDS: &str = "kind = 'space'\nvariables = { a = '0..3' }\nstart = { a = 0 }\ngoal = 'a == 3'\n\
    actions = [{ name = 'step', then = { a = 'a + 1' }, cost = '1/3' }]\n[heuristics]\n";

#[test]
fn an_exact_heuristic_in_thirds_is_admissible_and_consistent() {
    let verdict = run_on(&format!("{THIRDS}h = '(3 - a) / 3'"), "heuristic -").ok();
    assert!(
        !verdict.contains("Not ") && !verdict.contains("-0 "),
        "{verdict}"
    );
}

#[test]
fn a_slight_excess_is_written_with_the_digits_that_show_it() {
    let verdict = run_on(&format!("{THIRDS}h = '(3 - a) * 0.33334'"), "heuristic -").ok();
    assert!(verdict.contains("h=1.00002>h*=1.0000000"), "{verdict}");
}

#[test]
fn a_hint_can_be_typed_as_it_stands() {
    for (rest, hint) in [
        ("", "add algorithm = \"ucs\""),
        ("algorithm = 'ucs'", "add points = 5"),
    ] {
        let exam = format!("kind = 'exam'\n[[questions]]\n{rest}");
        let work = folder(&[("e.toml", exam.as_bytes())]);
        run_in(work.path(), "generate e.toml --count 1", b"").refused(&[hint]);
    }
    for (line, hint) in [
        ("Nürnberg = 3", "write \"Nürnberg\" = …"),
        ("L'Isle = 3", "write \"L'Isle\" = …"),
        ("h.Nürnberg = 3", "write h.\"Nürnberg\" = …"),
        ("[nodes.Nürnberg]", "write [nodes.\"Nürnberg\"]"),
        ("[nodes", "`]` is missing"),
    ] {
        run_on(&format!("kind = 'graph'\n{line}\n"), "bfs -").refused(&[hint]);
    }
}

#[test]
fn only_a_commands_own_formats_are_suggested() {
    let (sheets, search) = (
        run("generate ucs --format x"),
        run("bfs senegal --format x"),
    );
    assert!(sheets.err.contains("moodle") && !sheets.err.contains("csv"));
    assert!(search.err.contains("csv") && !search.err.contains("moodle"));
}

#[test]
fn a_french_syntax_error_is_all_french() {
    for (line, cause) in [
        ("a = [[1] [2]]", "il manque `,`"),
        ("a = [1", "il manque `]`"),
        ("a = \"b", "il manque `\"`"),
        ("a =", "il manque une valeur"),
        ("a = [1,,2]", "une virgule de trop"),
        ("a = 0X1", "pas du TOML"),
    ] {
        let ran = run_on(&format!("kind = 'graph'\n{line}\n"), "bfs - --lang fr");
        assert!(!ran.err.contains("expected"), "{}", ran.err);
        ran.refused(&[cause]);
    }
}

#[test]
fn a_comparison_lists_the_nodes_that_it_counts() {
    has_rows(
        "compare cheikh --algorithms ucs --preset cs188 --lang en",
        &[
            "| Nodes expanded | Order of expansion |",
            "| 5 | P, M, C, L, F |",
        ],
    );
}

#[test]
fn the_wall_of_the_corridor_falls_on_the_first_plan() {
    let plans = &run("lpastar corridor --summary --format json").json()["plans"];
    // The notebook blocks the plan's cell 10.
    assert_eq!(plans[0]["path"][10], "(11, 1)");
    assert_holds(plans, json!([{"expanded": 286}, {"expanded": 12}]));
}
