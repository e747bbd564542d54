//! Marking the lecture's exercises 2 and 3, and searches on grids and puzzles.

use serde_json::json;

use crate::read_back::{each_format, every_format, reads_back};
use crate::styles::dice::Dice;
use crate::support::{assert_holds, graph, holds, mark, mark_on, read, run, run_with};

const CLIMB: &str =
    "Pas;État;h;Meilleur voisin;Amélioration\n0;0123;6;4;oui\n1;1123;4;2;oui\n2;1023;2;2;non\n";

#[test]
fn what_is_printed_reads_back() {
    let grid = |cells| {
        format!("kind = 'grid'\nmoves = 8\ncells = '{cells}'\nmap = ['S...', '.#3.', '...G']")
    };
    for problem in [
        grid("x,y"),
        grid("A1"),
        "kind = 'puzzle'\nstart = '1 2 3 / 0 4 6 / 7 5 8'".to_owned(),
    ] {
        for (turn, algorithm) in ["bfs", "ucs", "astar", "idastar"].into_iter().enumerate() {
            reads_back(&problem, algorithm, "", &each_format(turn));
        }
    }
    reads_back(&grid("row,col"), "dfs", "", &every_format());
    reads_back(&grid("row,col"), "heuristic", "", &every_format());
    let one_way = graph(
        true,
        "S A 1.5, A G 1, S D 1",
        "[heuristics]\nh = { S = 3, A = 0.5, D = 7 }",
    );
    for problem in [
        read("problems/cheikh.toml"),
        read("problems/senegal.toml"),
        one_way.replace("A = 0.5", "A = inf"),
        one_way,
    ] {
        reads_back(&problem, "heuristic", "", &every_format());
    }
    let views: Vec<_> = every_format()
        .iter()
        .filter_map(|view| Some(view.split_once(" --style")?.0.to_owned()))
        .collect();
    reads_back(&read("problems/queens8.toml"), "hill-climbing", "", &views);
    reads_back(
        &read("problems/queens4.toml"),
        "hill-climbing",
        "--from 1,3,0,0",
        &views,
    );
}

#[test]
fn a_root_may_be_rounded_or_left_as_it_is() {
    let problem = "kind = 'grid'\nmoves = 8\nmap = ['S.', '.G']";
    let answer = |root| {
        format!(
            "Turn | Popped | Heap\n1 | (0,0) | (0,1) 1, (1,0) 1, (1,1) {root}\n2 | (0,1) | (1,0) 1, (1,1) {root}\n3 | (1,0) | (1,1) {root}\n4 | (1,1) | empty"
        )
    };
    for (root, verdict) in [
        ("1.4", "correct"),
        ("1,41", "correct"),
        ("√2", "correct"),
        ("1.5", "wrong"),
        ("2", "wrong"),
    ] {
        assert_holds(
            &mark_on(
                problem,
                "ucs p.toml --columns popped,frontier",
                answer(root),
            ),
            json!({"verdict": verdict}),
        );
    }
}

#[test]
fn a_climb_is_followed_through() {
    let marked = |answer: String| mark("hill-climbing queens4", answer);
    assert_holds(
        &marked(CLIMB.to_owned()),
        json!({"verdict": "correct", "score": 1}),
    );
    assert_holds(
        &marked(CLIMB.replace("1123;4", "1123;3")),
        json!({"findings": [{"turn": 1, "column": "h", "expected": "4"}]}),
    );
    assert_holds(
        &marked(CLIMB.replace("2;1023;2;2;non\n", "")),
        json!({"explanations": ["unfinished"]}),
    );
    // Another of the best neighbours, and then a right climb from there.
    let other_tie = CLIMB.replace("1023;2;2;non", "1120;2;1;oui\n3;1320;1;1;non");
    assert_holds(
        &marked(other_tie),
        json!({"findings": [{"turn": 2}], "explanations": ["other-ties"]}),
    );
}

#[test]
fn a_wrong_h_star_is_one_finding() {
    let right = run("heuristic cheikh --format markdown").ok();
    let slip = right.replace("| L | L–C–F–O | 7 | 6 | 1 |", "| L | L–O | 8 | 6 | 2 |");
    assert_holds(
        &mark("heuristic cheikh", slip),
        json!({"findings": [{"row": "L", "column": "h-star", "expected": "7"}]}),
    );
    let one_way = right.replace(r"| C–L | 2 | \|4-6\|=2 | 0 |", "| C–L | 2 | -2 | 4 |");
    assert_holds(
        &mark("heuristic cheikh", one_way),
        json!({"findings": [{"row": "C–L", "column": "difference"}]}),
    );
    assert_holds(
        &mark("heuristic cheikh", right.replace(r"\|", "|")),
        json!({"verdict": "correct"}),
    );
    assert_holds(
        &mark("heuristic cheikh", run("heuristic cheikh --blank").ok()),
        json!({"verdict": "missing"}),
    );
}

#[test]
fn the_layouts_of_the_worked_example() {
    let states =
        "Ville\tP\tM\tC\tL\tF\nh\t9\t7\t4\t6\t2\nh*\t11\t8\t5\t7\t2\nmarge\t2\t1\t1\t1\t0\n";
    let edges = "Route\tc\tMarge\tRoute\tc\tMarge\nM-P\t3\t1\tC-L\t2\t0\nP-L\t7\t4\tC-F\t3\t1\nM-C\t3\t0\tL-O\t8\t2\nM-F\t10\t5\tF-O\t2\t0\n";
    assert_holds(
        &mark("heuristic cheikh", format!("{states}\n{edges}")),
        json!({"verdict": "correct"}),
    );
    // 5 states of 5 states and 8 edges, and no result: 85% of 5/13.
    assert_holds(
        &mark("heuristic cheikh", states),
        json!({"verdict": "incomplete", "score": 0.327}),
    );
}

#[test]
fn diff_needs_no_problem_for_these_either() {
    let cases = [
        ("astar taquin", "(f=1+9=10)", "(f=1+9=11)"),
        ("hill-climbing queens4", "\t4\t2\t", "\t4\t3\t"),
        ("heuristic cheikh", "\t11\t9", "\t12\t9"),
        ("astar corridor --to 3,2", "(f=1+2=3)", "(f=1+3=4)"),
    ];
    for (line, from, to) in cases {
        let (text, sheet) = (
            run(line).ok(),
            run(&format!("{line} --format tsv --lang en")).ok(),
        );
        let exit = |answer: &str| {
            run_with(
                &[("a", text.as_bytes()), ("b", answer.as_bytes())],
                "diff a b",
            )
            .exit
        };
        assert_eq!(
            (exit(&sheet), exit(&sheet.replace(from, to))),
            (0, 1),
            "{line}"
        );
    }
}

#[test]
fn copying_the_printed_numbers_earns_nothing() {
    let copied = "Lieu;h*;h;Marge\nP;9;9;0\nM;7;7;0\nL;6;6;0\nC;4;4;0\nF;2;2;0\n\n\
                  Route;c;|h(a)-h(b)|;Marge\nP–M;3;3;0\nP–L;7;7;0\nM–C;3;3;0\nM–F;10;10;0\nC–L;2;2;0\nC–F;3;3;0\nL–O;8;8;0\nF–O;2;2;0";
    assert_holds(&mark("heuristic cheikh", copied), json!({"score": 0}));
}

#[test]
fn a_yes_may_stand_for_the_margin() {
    let states = |margins: [&str; 5]| {
        let rows = ["P;11;9", "M;8;7", "L;7;6", "C;5;4", "F;2;2"]
            .iter()
            .zip(margins);
        let rows: String = rows
            .map(|(row, margin)| format!("{row};{margin}\n"))
            .collect();
        mark("heuristic cheikh", format!("Lieu;h*;h;Marge\n{rows}"))["score"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(states(["oui"; 5]), states(["2", "1", "1", "1", "0"]));
    assert!(states(["non"; 5]) < states(["oui"; 5]));
}

#[test]
fn a_climb_may_call_its_yes_or_no_anything() {
    let found = mark(
        "hill-climbing queens4",
        CLIMB.replace("Amélioration", "On bouge ?"),
    );
    assert_holds(&found, json!({"verdict": "correct", "sure": true}));
}

const CHECK: &str = "n;h(n);h*(n);Marge\nP;9;11;2\nM;7;8;1\nL;6;7;1\nC;4;5;1\nF;2;2;0\n\n\
                     Route;c;Écart;Marge\nP–M;3;2;1\nP–L;7;3;4\nM–C;3;3;0\nM–F;10;5;5\nC–L;2;2;0\nC–F;3;2;1\nL–O;8;6;2\nF–O;2;2;0\n\n";

#[test]
fn a_verdict_under_the_tables_is_judged_or_doubted() {
    let right = [
        "h ne surestime pas, elle est admissible et consistante.",
        "Admissible : oui, consistante : oui",
        "So the heuristic is both admissible and consistent.",
        "h est admissible car aucune marge n'est négative.",
        "Toutes les marges sont positives donc h est admissible.",
        "h n'est pas admissible si une marge est négative.",
        "Admissible : ______",
    ];
    let wrong = [
        "Admissible : non",
        "h is not consistent",
        "h est admissible mais n'est pas consistante.",
        "Conclusion : l'heuristique n'est ni admissible ni consistante.",
        "Is h admissible? No.",
        "h est-elle consistante ?\n\nNon",
        "h is inconsistent because it falls too fast.",
    ];
    let unclear = [
        "Je doute que h soit admissible.",
        "Admissible : jamais",
        "~~Admissible : non~~",
        "Avec h(M) = 12, h n'est pas admissible.",
        "h is not admissible and consistent",
        "h est admissible. Non, h n'est pas admissible.",
    ];
    for (lines, expected) in [
        (&right[..], json!({"verdict": "correct", "sure": true})),
        (
            &wrong,
            json!({"verdict": "wrong", "sure": true, "score": 0.85}),
        ),
        (&unclear, json!({"findings": [], "sure": false})),
    ] {
        for line in lines {
            let found = mark("heuristic cheikh", format!("{CHECK}{line}"));
            assert!(holds(&expected, &found), "{line}: {found}");
        }
    }
}

#[test]
fn a_verdict_that_follows_from_the_rows_is_no_second_finding() {
    let slip = CHECK.replace("L;6;7;1", "L;6;5;-1");
    let found = mark("heuristic cheikh", format!("{slip}Admissible : non"));
    assert_holds(&found, json!({"findings": [{"row": "L"}], "sure": true}));
}

#[test]
fn a_yes_that_rests_on_no_number_earns_nothing() {
    let mut dice = Dice::new(5);
    for _ in 0..8 {
        let mut worked = 0;
        let row = |line: &str| match line.split(';').collect::<Vec<_>>()[..] {
            [name, given, number, margin] if margin != "Marge" => {
                let is_worked = dice.below(3) == 0;
                worked += usize::from(is_worked);
                format!(
                    "{name};{given};{};oui\n",
                    if is_worked { number } else { "" }
                )
            }
            _ => format!("{line}\n"),
        };
        let answer: String = CHECK.lines().map(row).collect();
        let score = mark("heuristic cheikh", answer)["score"].as_f64().unwrap();
        assert!(
            (score - 0.85 * worked as f64 / 13.0).abs() < 1e-9,
            "{worked}: {score}"
        );
    }
}

#[test]
fn a_number_may_be_corrected_or_left_as_a_sum_but_not_hedged() {
    let with = |row| {
        mark(
            "hill-climbing queens4",
            CLIMB.replace("1;1123;4;2;oui", row),
        )
    };
    for row in [
        "1;1123;~~5~~ 4;2;~~non~~ oui",
        "1;1123;3+1;6-4;oui",
        "~~1~~;~~0023~~;~~5~~;~~3~~;~~oui~~\n1;1123;4;2;oui",
    ] {
        let table = CLIMB.replace("1;1123;4;2;oui", row).replace(';', " | ");
        assert_holds(
            &mark("hill-climbing queens4", table),
            json!({"verdict": "correct", "sure": true}),
        );
    }
    assert_holds(&with("1;1123;4 ou 5;2;oui"), json!({"sure": false}));
}

#[test]
fn a_table_that_was_not_understood_may_be_the_one_that_is_lacking() {
    let problem = graph(true, "S A 2, A G 1", "[heuristics]\nh = { S = 3, A = 1 }");
    let edges =
        "| Edge | c | Δh | Margin |\n|-|-|-|-|\n| S → A | 2 | 2 | 0 |\n| A → G | 1 | 1 | 0 |\n";
    let unknown = "| ? | first | second |\n|-|-|-|\n| guess | 3 | 1 |\n| truth | 3 | 1 |\n\n";
    let is_sure = |answer: &str| mark_on(&problem, "heuristic p.toml", answer)["sure"] == true;
    assert!(is_sure(edges));
    assert!(!is_sure(&format!("{unknown}{edges}")));
}
