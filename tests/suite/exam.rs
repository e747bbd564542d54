//! `search generate`, and marking what it made.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pathfinding::prelude::dijkstra;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{assert_holds, folder, run, run_in, run_with};

struct Exam(TempDir);

impl Exam {
    /// With a fixed seed, so that a failure comes back.
    fn new(line: &str) -> Self {
        Self::as_typed(&format!(
            "{line} --seed 221221221221221221221221221221221221221"
        ))
    }

    fn as_typed(line: &str) -> Self {
        let work = folder(&[]);
        run_in(work.path(), &format!("generate {line}"), b"").ok();
        Self(work)
    }

    /// The texts in one of its folders, by the name of their file.
    fn files(&self, inside: &str) -> BTreeMap<String, String> {
        let read = |path: &Path| {
            (
                path.file_name().unwrap().display().to_string(),
                std::fs::read_to_string(path).unwrap(),
            )
        };
        self.0
            .path()
            .join("exam")
            .join(inside)
            .read_dir()
            .unwrap()
            .map(|entry| read(&entry.unwrap().path()))
            .collect()
    }

    fn solve(&self, line: &str, file: &str) -> Value {
        run_in(
            self.0.path(),
            &format!("{line} exam/problems/{file} --format json"),
            b"",
        )
        .json()
    }
}

/// The problem file as another parser reads it.
struct Map(toml::Table);

impl Map {
    fn edges(&self) -> Vec<(&str, &str, i64)> {
        let edges = self.0["edges"].as_array().unwrap().iter();
        edges
            .map(|edge| {
                (
                    edge[0].as_str().unwrap(),
                    edge[1].as_str().unwrap(),
                    edge[2].as_integer().unwrap(),
                )
            })
            .collect()
    }

    fn distance(&self, from: &str) -> i64 {
        let both_ways: Vec<_> = self
            .edges()
            .into_iter()
            .flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)])
            .collect();
        let next = |&at: &&str| {
            both_ways
                .iter()
                .filter(|edge| edge.0 == at)
                .map(|edge| (edge.1, edge.2))
                .collect::<Vec<_>>()
        };
        dijkstra(&from, next, |&at| Some(at) == self.0["goal"].as_str())
            .expect("the map is connected")
            .1
    }

    fn h(&self, name: &str) -> i64 {
        self.0["heuristics"]["h"][name].as_integer().unwrap()
    }

    fn place(&self, name: &str) -> [f64; 2] {
        let node = self.0["nodes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|node| node["name"].as_str() == Some(name))
            .unwrap();
        ["x", "y"].map(|axis| node[axis].as_integer().unwrap() as f64)
    }

    fn has_a_crossing(&self) -> bool {
        let side = |[a, b, c]: [[f64; 2]; 3]| {
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        };
        let parts =
            |[a, b]: [[f64; 2]; 2], [c, d]: [[f64; 2]; 2]| side([a, b, c]) * side([a, b, d]) < 0.0;
        let lines: Vec<_> = self
            .edges()
            .into_iter()
            .map(|(a, b, _)| [self.place(a), self.place(b)])
            .collect();
        lines.iter().any(|&one| {
            lines
                .iter()
                .any(|&other| parts(one, other) && parts(other, one))
        })
    }
}

#[test]
fn default_variants_differ_and_each_exposes_the_classic_mistakes() {
    let exam = Exam::new("ucs,astar --count 12");
    let mut orders = BTreeSet::new();
    for (file, text) in exam.files("problems") {
        let map = Map(text.parse().unwrap());
        let optimum = map.distance(map.0["start"].as_str().unwrap());
        assert!(!map.has_a_crossing(), "{text}");
        for (a, b, cost) in map.edges() {
            assert!(
                (map.h(a) - map.h(b)).abs() <= cost && map.h(a) <= map.distance(a),
                "{text}"
            );
        }
        for algorithm in ["ucs", "astar"] {
            let right = exam.solve(algorithm, &file);
            assert_eq!(right["cost"], optimum);
            assert_eq!(
                right["order"],
                exam.solve(&format!("{algorithm} --ties lifo"), &file)["order"]
            );
            for mistake in ["--goal-test generation", "--duplicates reached"] {
                assert_ne!(
                    exam.solve(&format!("{algorithm} {mistake}"), &file)["cost"],
                    optimum,
                    "{text}"
                );
            }
        }
        orders.insert(
            exam.solve("astar", &file)["order"].to_string()
                + &exam.solve("ucs", &file)["order"].to_string(),
        );
    }
    assert_eq!(orders.len(), 12);
}

#[test]
fn a_reopening_expands_a_state_twice_under_an_admissible_h() {
    let exam = Exam::new("astar --count 3 --require inconsistent,reopening");
    for (file, text) in exam.files("problems") {
        let (map, order) = (
            Map(text.parse().unwrap()),
            exam.solve("astar", &file)["order"].clone(),
        );
        let order = order.as_array().unwrap();
        assert!(
            order
                .iter()
                .map(Value::to_string)
                .collect::<BTreeSet<_>>()
                .len()
                < order.len()
        );
        assert!(
            map.edges()
                .iter()
                .all(|&(a, b, _)| map.h(a) <= map.distance(a) && map.h(b) <= map.distance(b))
        );
    }
}

#[test]
fn the_seed_decides_every_byte() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| Exam::as_typed(&format!("astar --count 4 --seed {seed}")));
    for inside in ["problems", "sheets", "keys"] {
        assert_eq!(first.files(inside), again.files(inside));
        assert_ne!(first.files(inside), other.files(inside));
    }
}

#[test]
fn a_drawn_seed_is_kept_in_one_file_and_makes_the_exam_again() {
    let seed_of = |exam: &Exam| {
        let record = std::fs::read_to_string(exam.0.path().join("exam/exam.toml")).unwrap();
        record.parse::<toml::Table>().unwrap()["seed"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let [first, other] = [(); 2].map(|()| Exam::as_typed("bfs --count 2"));
    let seed = seed_of(&first);
    assert!(seed.parse::<u128>().unwrap() > u64::MAX.into() && seed != seed_of(&other));
    let again = Exam::as_typed(&format!("bfs --count 2 --seed {seed}"));
    assert_eq!(seed_of(&again), seed);
    for inside in ["problems", "sheets", "keys"] {
        assert_eq!(first.files(inside), again.files(inside));
        assert_ne!(first.files(inside), other.files(inside));
        assert!(
            first
                .files(inside)
                .values()
                .all(|text| !text.contains(&seed))
        );
    }
    assert!(
        !run_with(&[], &format!("generate bfs --seed {seed}"))
            .ok()
            .contains(&seed)
    );
}

#[test]
fn a_seed_has_128_bits_at_most() {
    run_with(&[], &format!("generate bfs --seed {}", u128::MAX)).ok();
    run_with(
        &[],
        "generate bfs --seed 340282366920938463463374607431768211456",
    )
    .refused(&["2^128"]);
    run_with(&[("exam/exam.toml", b"mine")], "generate bfs")
        .refused(&["exam.toml", "earlier exam"]);
}

#[test]
fn sheets_differ_by_their_statement_alone() {
    let sheets = Exam::new("bfs,ucs,idastar --count 6").files("sheets");
    let shapes: BTreeSet<_> = sheets
        .values()
        .map(|page| (page.matches("<tr").count(), page.matches("<td").count()))
        .collect();
    assert_eq!(shapes.len(), 1);
}

#[test]
fn what_cannot_be_done_is_named_and_nothing_is_overwritten() {
    run_with(&[], "generate astar --require consistent,reopening")
        .refused(&["consistent", "reopening"]);
    run_with(
        &[],
        "generate astar --require reopening --duplicates closed",
    )
    .refused(&["reopening"]);
    let exam = Exam::new("ucs");
    let before = exam.files("keys");
    run_in(exam.0.path(), "generate ucs --seed 2", b"").refused(&["earlier exam"]);
    assert_eq!(exam.files("keys"), before);
}

#[test]
fn answers_are_paired_by_their_code_and_never_guessed() {
    let exam = Exam::new("ucs --count 3 --ties fifo --format markdown");
    let codes: Vec<_> = exam
        .files("problems")
        .into_keys()
        .map(|file| file.replace(".toml", ""))
        .collect();
    let table = |code: &str, flags: &str| {
        run_in(
            exam.0.path(),
            &format!("ucs exam/problems/{code}.toml --format tsv {flags}"),
            b"",
        )
        .ok()
    };
    let answers = [
        (
            format!("a-{}.txt", codes[0].to_lowercase()),
            table(&codes[0], ""),
        ),
        (
            "b.txt".to_owned(),
            format!(
                "Variant {}\n\n{}",
                codes[1],
                table(&codes[1], "--duplicates reached")
            ),
        ),
        ("c.txt".to_owned(), table(&codes[2], "")),
        (
            "d.md".to_owned(),
            exam.files("keys")[&format!("{}.md", codes[2])].clone(),
        ),
    ];
    std::fs::create_dir(exam.0.path().join("answers")).unwrap();
    answers.iter().for_each(|(name, text)| {
        std::fs::write(exam.0.path().join("answers").join(name), text).unwrap()
    });
    let marks = run_in(exam.0.path(), "check ucs exam answers --format json", b"").json();
    let verdicts =
        ["correct", "wrong", "unreadable", "correct"].map(|verdict| json!({ "verdict": verdict }));
    assert_holds(&marks, json!({ "answers": verdicts }));
    assert!(marks["answers"][1].to_string().contains("no-update"));
}

#[test]
fn a_cloze_question_has_the_order_of_expansion_as_its_right_choices() {
    let exam = Exam::new("ucs --format moodle");
    let xml = std::fs::read_to_string(exam.0.path().join("exam/moodle.xml")).unwrap();
    let mut reader = quick_xml::Reader::from_str(&xml);
    while reader.read_event().expect("the XML is well formed") != quick_xml::events::Event::Eof {}
    let gaps = xml
        .split(":MULTICHOICE:")
        .skip(1)
        .map(|rest| rest.split_once('}').unwrap().0);
    let right = gaps.map(|gap| {
        gap.split('~')
            .find_map(|choice| choice.strip_prefix('='))
            .unwrap()
    });
    let solved = exam.solve("ucs", exam.files("problems").keys().next().unwrap());
    assert_eq!(
        json!(
            right
                .take_while(|&choice| choice != "–")
                .collect::<Vec<_>>()
        ),
        solved["order"]
    );
    assert!(xml.contains(&format!("{{2:NUMERICAL:={}:0~%0%999:0}}", solved["cost"])));
    // Every gap has the same longest answer, and so the same width.
    assert_eq!(
        xml.matches(":NUMERICAL:").count(),
        xml.matches("~%0%999:0}").count()
    );
}

#[test]
fn info_says_that_the_senegal_map_hides_a_missing_update() {
    let info = run("info senegal --format json").json();
    let lists = |key: &str, item: Value| info[key].as_array().unwrap().contains(&item);
    assert!(lists("properties", json!("bfs-trap")) && !lists("properties", json!("update")));
    assert!(lists(
        "unseen",
        json!({ "mistake": "no-update", "algorithm": "astar" })
    ));
}

#[test]
fn an_exam_remembers_what_it_asked_for() {
    let exam =
        Exam::new("astar,beam --weight 2 --width 2 --count 2 --require no-ties --format markdown");
    let key = exam
        .files("keys")
        .into_keys()
        .find(|file| file.ends_with(".md"))
        .unwrap();
    assert_eq!(
        run_in(
            exam.0.path(),
            &format!("check astar,beam exam exam/keys/{key}"),
            b""
        )
        .exit,
        0
    );
    run_in(exam.0.path(), "check bfs exam exam/keys", b"").refused(&["astar,beam"]);
}

#[test]
fn a_signed_sheet_that_is_left_blank_is_missing_not_unreadable() {
    let exam = Exam::new("ucs,idastar --format markdown");
    let (file, sheet) = exam.files("sheets").into_iter().next().unwrap();
    std::fs::write(
        exam.0.path().join(&file),
        sheet.replacen("Name: ", "Name: Student One ", 1),
    )
    .unwrap();
    let marks = run_in(
        exam.0.path(),
        &format!("check ucs,idastar exam {file} --format json"),
        b"",
    )
    .json();
    let blank = json!({ "student": "Student One", "verdict": "missing" });
    assert_holds(&marks, json!({ "answers": [blank, blank] }));
}

#[test]
fn the_default_requirements_are_met_on_large_maps_and_under_other_rules() {
    for options in [
        "--nodes 20",
        "--preset cs188",
        "--preset mit6034 --nodes 12",
        "--preset aima4 --nodes 16",
    ] {
        let work = folder(&[]);
        // A seed as `generate` draws them.
        let seed = 1u128 << 100 | 221;
        let done = run_in(
            work.path(),
            &format!("generate ucs,astar --count 2 --seed {seed} {options}"),
            b"",
        )
        .ok();
        assert!(
            done.contains("no-ties, update, exposes-mistakes, astar-saves"),
            "{done}"
        );
        let exam = Exam(work);
        for file in exam.files("problems").keys() {
            let order = |ties| exam.solve(&format!("ucs --ties {ties}"), file)["order"].clone();
            assert_eq!(order("fifo"), order("lifo"));
        }
    }
}
