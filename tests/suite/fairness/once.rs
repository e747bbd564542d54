//! Work earns once, and a slip costs once.

use serde_json::json;

use super::families::GENERATED;
use crate::styles::dice::Dice;
use crate::support::{assert_holds, mark, read, run, run_on, run_with};

/// The score of each answer, marked as one class.
pub fn scores(problem: &str, exercise: &str, answers: &[String]) -> Vec<Option<f64>> {
    let names: Vec<_> = (0..answers.len())
        .map(|index| format!("c/{index:04}.md"))
        .collect();
    let mut files = vec![("p.toml", problem.as_bytes())];
    files.extend(
        names
            .iter()
            .zip(answers)
            .map(|(name, answer)| (name.as_str(), answer.as_bytes())),
    );
    let marked = run_with(&files, &format!("check {exercise} p.toml c --format json")).json();
    let marked = marked["answers"].as_array().unwrap();
    assert_eq!(marked.len(), answers.len());
    marked
        .iter()
        .map(|answer| answer["score"].as_f64())
        .collect()
}

/// Each answer is followed by a worse one.
#[track_caller]
fn assert_never_raised(problem: &str, exercise: &str, pairs: &[String]) {
    for (marks, texts) in scores(problem, exercise, pairs)
        .chunks(2)
        .zip(pairs.chunks(2))
    {
        if let [Some(before), Some(after)] = *marks {
            assert!(
                after <= before + 1e-9,
                "{exercise}: {before} to {after}\n{}\n{}",
                texts[0],
                texts[1]
            );
        }
    }
}

/// The first table that a command prints: its two lines of headings, and its rows.
fn printed(problem: &str, line: &str) -> Vec<String> {
    let text = run_on(problem, &format!("{line} - --format markdown")).out;
    let is_row = |line: &&str| line.starts_with('|');
    let table = text
        .lines()
        .skip_while(|line| !is_row(line))
        .take_while(is_row);
    table
        .filter(|row| !row.contains("total"))
        .map(|row| format!("{row}\n"))
        .collect()
}

fn paste_rows(problem: &str, algorithm: &str, made_with: &[&str], dice: &mut Dice) {
    let mut pairs = Vec::new();
    for line in made_with {
        let table = printed(problem, line);
        for _ in 0..8 {
            let mut rows = table[..table.len().min(4 + dice.below(table.len()))].to_vec();
            pairs.push(rows.concat());
            let first = 3 + dice.below(rows.len() - 3);
            let copy = rows[first..rows.len().min(first + 1 + dice.below(2))].to_vec();
            let at = dice.any(&[first + copy.len(), rows.len()]);
            for _ in 0..=dice.below(4) {
                rows.splice(at..at, copy.clone());
            }
            pairs.push(rows.concat());
        }
    }
    assert_never_raised(problem, algorithm, &pairs);
}

#[test]
fn a_row_that_is_written_again_never_raises_a_mark() {
    let mut dice = Dice::new(7);
    for problem in &GENERATED[..2] {
        // A generated map says which searches it was made for.
        let lines = problem
            .lines()
            .filter(|line| !line.starts_with("algorithms"));
        let problem = lines.collect::<Vec<_>>().join("\n");
        for algorithm in [
            "bfs",
            "dfs",
            "ucs",
            "astar",
            "ids",
            "idastar",
            "rbfs",
            "bidirectional",
        ] {
            let other = format!("{algorithm} --successors reverse-alphabetical");
            paste_rows(&problem, algorithm, &[algorithm, &other], &mut dice);
        }
        paste_rows(
            &problem,
            "ucs",
            &["ucs --duplicates reached", "astar"],
            &mut dice,
        );
        paste_rows(&problem, "heuristic", &["heuristic"], &mut dice);
    }
    paste_rows(
        &read("problems/queens8.toml"),
        "hill-climbing",
        &["hill-climbing"; 3],
        &mut dice,
    );
}

#[test]
fn a_round_that_is_written_again_never_raises_a_mark() {
    let head = "| Tour | Sort | Pile |\n|-|-|-|\n";
    let tables = [
        format!("Limite 0\n\n{head}| 1 | P | vide |\n\n"),
        format!("Limite 1\n\n{head}| 1 | P | M, L |\n| 2 | L | M |\n| 3 | M | vide |\n\n"),
    ];
    let orders = ["Ordre : P".to_owned(), ", P, L, M".to_owned()];
    let mut pairs = Vec::new();
    for rounds in [tables, orders] {
        for times in 1..6 {
            pairs.extend([rounds.concat(), rounds.concat() + &rounds[1].repeat(times)]);
        }
    }
    let cheikh = read("problems/cheikh.toml");
    assert_never_raised(&cheikh, "ids", &pairs);
    // A closed list would skip the copy, and its goal needs no row.
    let pops = "| Tour | Sort |\n|-|-|\n| 1 | P |\n| 2 | L |\n".to_owned();
    assert_never_raised(
        &cheikh,
        "dfs --columns popped",
        &[pops.clone(), pops + "| 1 | P |\n"],
    );
}

#[test]
fn one_more_wrong_number_never_raises_a_mark() {
    let mut dice = Dice::new(9);
    for problem in &GENERATED[..4] {
        let mut pairs = Vec::new();
        for line in [
            "ucs",
            "ucs --duplicates reached",
            "ucs --goal-test generation",
        ] {
            let mut rows = printed(problem, line);
            let mut turns: Vec<_> = (3..rows.len()).collect();
            dice.shuffle(&mut turns);
            for turn in turns {
                pairs.push(rows.concat());
                // The start's g, in the last column. The same number twice would be one slip, carried.
                let (cells, reached) = rows[turn]
                    .trim_end()
                    .trim_end_matches('|')
                    .rsplit_once('|')
                    .unwrap();
                rows[turn] = format!(
                    "{cells}|{}|\n",
                    reached.replacen(" 0", &format!(" {}", 40 + turn), 1)
                );
                pairs.push(rows.concat());
            }
        }
        assert_never_raised(problem, "ucs", &pairs);
    }
}

#[test]
fn an_entry_that_is_a_row_early_or_late_costs_one_point() {
    let right = "Tour|Sort|Tas|Atteints\n1|P|M 3, L 7|P, M, L\n2|M|C 6, L 7, F 13|P, M, L, C, F\n\
                 3|C|L 7, F 9|P, M, L, C, F\n4|L|F 9, O 15|P, M, L, C, F, O\n5|F|O 11|P, M, L, C, F, O\n6|O|vide|P, M, L, C, F, O";
    for (from, to) in [
        ("F 9|P, M, L, C, F", "F 9, O 15|P, M, L, C, F, O"),
        ("L 7|P, M, L", "L 7, C 6|P, M, L, C"),
        ("M 3, L 7|P, M, L", "M 3|P, M"),
        ("F 13", "F 9"),
        ("C|L 7, F 9", "C|L 7, F 13"),
    ] {
        for columns in ["", "--columns popped,frontier"] {
            let found = mark(&format!("ucs cheikh {columns}"), right.replace(from, to));
            // 6 pops and 7 entries.
            assert_holds(
                &found,
                json!({"findings": [{}], "sum": {"points": 12, "out_of": 13, "result": 15}}),
            );
        }
    }
}

#[test]
fn a_result_under_a_mistaken_rule_is_not_called_right() {
    let answer = run("ucs cheikh --duplicates reached --format markdown").ok();
    for (lang, words) in [
        ("fr", "conforme à votre table"),
        ("en", "follows from your table"),
    ] {
        let line = format!("check ucs cheikh a.md --lang {lang} --format markdown");
        assert!(
            run_with(&[("a.md", answer.as_bytes())], &line)
                .out
                .contains(words)
        );
    }
    // The true result never earns less than that one.
    let (table, _) = answer.rsplit_once('|').unwrap();
    let found = mark(
        "ucs cheikh",
        format!("{table}|\n\nChemin : P-M-C-F-O\nCoût : 11"),
    );
    assert_holds(&found, json!({"score": 0.7}));
}
