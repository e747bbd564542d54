//! Made-up answers of known quality on seeded maps: each family must get the marks that it deserves.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use crate::styles::dice::Dice;
use crate::support::{folder, run_in, run_on};

const MAPS: usize = 12;

/// Out of 20: the lowest mark, the lowest and highest mean, and the highest mark.
fn bounds(family: &str, algorithm: &str) -> [f64; 4] {
    match family {
        "right" => [20.0; 4],
        "misread" => [11.0, 15.5, 19.5, 19.9],
        "overlooked" => [8.0, 14.5, 19.5, 19.9],
        // AIMA's BFS tests the goal at generation, and another course's convention costs 15%.
        "early" if algorithm == "bfs" => [17.0; 4],
        "early" | "no-update" => [14.0; 4],
        "half" => [4.0, 8.0, 12.0, 13.0],
        "path-rows" => [0.0, 0.0, 10.0, 14.0],
        "dump" => [0.0, 0.0, 6.0, 10.0],
        "chain" => [0.0, 0.0, 3.0, 9.0],
        "other-map" => [0.0, 0.0, 4.0, 12.0],
        "backwards" => [0.0, 0.0, 7.0, 13.0],
        "stalled" => [0.0, 0.0, 4.0, 8.0],
        _ => panic!("no family {family}"),
    }
}

/// A table as the product prints it, in Markdown.
#[derive(Clone, PartialEq)]
struct Answer {
    header: Vec<String>,
    /// From turn 1, without their numbers.
    rows: Vec<Vec<String>>,
    result: Vec<String>,
}

impl Answer {
    fn solve(problem: &str, line: &str) -> Self {
        let printed = run_on(problem, &format!("{line} - --lang en --format markdown"))
            .out
            .replace("**", "");
        let table: Vec<_> = printed
            .lines()
            .filter(|line| line.starts_with('|'))
            .map(str::to_owned)
            .collect();
        let cells = |line: &String| {
            line.split('|')
                .skip(2)
                .take(3)
                .map(|cell| cell.trim().to_owned())
                .collect()
        };
        let is_result = |line: &&str| line.starts_with("- Path") || line.starts_with("- Cost");
        Self {
            header: table[..2].to_vec(),
            rows: table[3..].iter().map(cells).collect(),
            result: printed
                .lines()
                .filter(is_result)
                .map(str::to_owned)
                .collect(),
        }
    }

    fn with_rows(&self, rows: Vec<Vec<String>>) -> Self {
        Self {
            rows,
            ..self.clone()
        }
    }

    fn path(&self) -> Vec<String> {
        let names = self.result[0]
            .split_once(':')
            .unwrap()
            .1
            .split(|sign: char| !sign.is_alphabetic());
        names
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect()
    }

    fn typed(&self) -> String {
        let rows = (1..)
            .zip(&self.rows)
            .map(|(turn, cells)| format!("| {turn} | {} |", cells.join(" | ")));
        let lines = self
            .header
            .iter()
            .cloned()
            .chain(rows)
            .chain([String::new()])
            .chain(self.result.clone());
        lines.map(|line| line + "\n").collect()
    }
}

struct Writer<'a> {
    problem: &'a str,
    algorithm: &'a str,
    right: Answer,
    random: &'a mut Dice,
}

impl Writer<'_> {
    fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.random.below(last + 1));
        }
        items
    }

    fn roads(&self) -> Vec<String> {
        self.problem
            .lines()
            .filter(|line| line.trim_start().starts_with("[\""))
            .map(str::to_owned)
            .collect()
    }

    /// The right table for a map with one road changed, where that shows.
    fn slipped(&mut self, change: impl Fn(&str) -> String) -> Option<Answer> {
        let roads = self.shuffled(self.roads());
        let mut answers = roads
            .iter()
            .map(|road| Answer::solve(&self.problem.replace(road, &change(road)), self.algorithm));
        answers.find(|answer| *answer != self.right && answer.result.len() == 2)
    }

    fn under(&self, rule: &str) -> Option<Answer> {
        Some(Answer::solve(
            self.problem,
            &format!("{} {rule}", self.algorithm),
        ))
        .filter(|answer| answer.rows != self.right.rows)
    }

    /// Every state, in any order between the start and the goal.
    fn blind_order(&mut self) -> Vec<String> {
        let path = self.right.path();
        let (start, goal) = (path[0].clone(), path[path.len() - 1].clone());
        let mut states: Vec<_> = self
            .roads()
            .iter()
            .flat_map(|road| road.split('"').skip(1).step_by(2).map(str::to_owned))
            .collect();
        states.sort();
        states.dedup();
        states.retain(|state| *state != start && *state != goal);
        [vec![start], self.shuffled(states), vec![goal]].concat()
    }

    /// Rows that pop `order`, with made-up numbers, whose frontier holds the `ahead` next states.
    fn drained(&self, order: &[String], ahead: usize) -> Answer {
        let entry = |index: usize| match self.algorithm {
            "bfs" => order[index].clone(),
            _ => format!("{} {}", order[index], 3 * index),
        };
        let row = |turn: usize| {
            let end = order.len().min(turn + 1 + ahead);
            let mut frontier: Vec<_> = (turn + 1..end).map(entry).collect();
            let mut last: Vec<_> = (0..end).map(entry).collect();
            if self.algorithm == "dfs" {
                frontier.reverse();
                last = order[..=turn].to_vec();
            }
            vec![
                order[turn].clone(),
                if frontier.is_empty() {
                    "empty".into()
                } else {
                    frontier.join(", ")
                },
                last.join(", "),
            ]
        };
        self.right.with_rows((0..order.len()).map(row).collect())
    }

    /// The right table's rows and entries for the states of the path, and nothing else.
    fn path_rows(&self) -> Answer {
        let path = self.right.path();
        let is_on_path = |entry: &&str| path.iter().any(|state| entry.starts_with(state.as_str()));
        let kept = |cell: &String| {
            let entries: Vec<_> = cell.split(", ").filter(is_on_path).collect();
            if entries.is_empty() {
                "empty".to_owned()
            } else {
                entries.join(", ")
            }
        };
        let rows = self
            .right
            .rows
            .iter()
            .filter(|row| is_on_path(&row[0].as_str()));
        self.right
            .with_rows(rows.map(|row| row.iter().map(kept).collect()).collect())
    }

    fn families(&mut self, other_map: &str) -> Vec<(&'static str, Option<Answer>)> {
        let (rows, order) = (self.right.rows.clone(), self.blind_order());
        let dearer = |road: &str| {
            let (ends, cost) = road.trim_end_matches([']', ',']).rsplit_once(' ').unwrap();
            format!("{ends} {}],", cost.parse::<u32>().unwrap() + 1)
        };
        let made_up = vec![
            format!("- Path: {}", order.join(", ")),
            format!("- Cost: {}", 3 * order.len() - 3),
        ];
        let backwards = rows.iter().rev().cloned().collect();
        // Where the search goes nearly straight to the goal, the path's rows are most of the work.
        let path_rows =
            Some(self.path_rows()).filter(|answer| 3 * answer.rows.len() <= 2 * rows.len());
        let updates = !matches!(self.algorithm, "bfs" | "dfs");
        vec![
            ("right", Some(self.right.clone())),
            ("misread", self.slipped(dearer)),
            ("overlooked", self.slipped(|_| String::new())),
            ("early", self.under("--goal-test generation")),
            (
                "no-update",
                if updates {
                    self.under("--duplicates reached")
                } else {
                    None
                },
            ),
            (
                "half",
                Some(Answer {
                    result: Vec::new(),
                    ..self.right.with_rows(rows[..rows.len() / 2].to_vec())
                }),
            ),
            ("path-rows", path_rows),
            ("dump", Some(self.drained(&order, order.len()))),
            (
                "chain",
                Some(Answer {
                    result: made_up,
                    ..self.drained(&order, 1)
                }),
            ),
            ("other-map", Some(Answer::solve(other_map, self.algorithm))),
            ("backwards", Some(self.right.with_rows(backwards))),
            (
                "stalled",
                Some(self.right.with_rows(vec![rows[0].clone(); rows.len()])),
            ),
        ]
    }
}

pub static GENERATED: LazyLock<Vec<String>> = LazyLock::new(generate);

fn generate() -> Vec<String> {
    let exam = folder(&[]);
    run_in(
        exam.path(),
        &format!("generate bfs,dfs,greedy,ucs,astar --count {MAPS} --seed 11 --out exam"),
        b"",
    )
    .ok();
    let mut paths: Vec<_> = exam
        .path()
        .join("exam/problems")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    paths.sort();
    paths
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

/// Each family's marks out of 20, proposed ones included.
fn marks(algorithm: &str) -> BTreeMap<String, Vec<f64>> {
    let (maps, mut random) = (&*GENERATED, Dice::new(11));
    let mut marks: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, problem) in maps.iter().enumerate() {
        let mut writer = Writer {
            problem,
            algorithm,
            right: Answer::solve(problem, algorithm),
            random: &mut random,
        };
        let class = folder(&[("p.toml", problem.as_bytes())]);
        let mut files = String::new();
        for (family, answer) in writer.families(&maps[(index + 1) % MAPS]) {
            let Some(answer) = answer else { continue };
            std::fs::write(class.path().join(format!("{family}.md")), answer.typed()).unwrap();
            files += &format!(" {family}.md");
        }
        let marked = run_in(
            class.path(),
            &format!("check {algorithm} p.toml{files} --format json"),
            b"",
        )
        .json();
        for answer in marked["answers"].as_array().unwrap() {
            let family = Path::new(answer["file"].as_str().unwrap())
                .file_stem()
                .unwrap()
                .to_string_lossy();
            let mark = answer["score"]
                .as_f64()
                .map(|score| (2000.0 * score).round() / 100.0);
            marks.entry(family.into_owned()).or_default().extend(mark);
        }
    }
    marks
}

fn assert_fair(algorithm: &str) {
    let mut unfair = Vec::new();
    for (family, marks) in marks(algorithm) {
        let [lowest, low_mean, high_mean, highest] = bounds(&family, algorithm);
        assert!(lowest == 0.0 || !marks.is_empty(), "no mark for {family}");
        let mean = marks.iter().sum::<f64>() / marks.len().max(1) as f64;
        println!("{algorithm} {family}: mean {mean:.1} of {marks:?}");
        if !marks.iter().all(|mark| (lowest..=highest).contains(mark))
            || !(low_mean..=high_mean).contains(&mean)
        {
            unfair.push(family);
        }
    }
    assert!(unfair.is_empty(), "{unfair:?}");
}

#[test]
fn bfs_is_marked_fairly() {
    assert_fair("bfs");
}

#[test]
fn dfs_is_marked_fairly() {
    assert_fair("dfs");
}

#[test]
fn greedy_search_is_marked_fairly() {
    assert_fair("greedy");
}

#[test]
fn ucs_is_marked_fairly() {
    assert_fair("ucs");
}

#[test]
fn astar_is_marked_fairly() {
    assert_fair("astar");
}
