//! A seeded writer of made-up answers, which combines styles, and the test that they are marked rightly.
//!
//! Each answer is right, or has one slip at a known turn. `cargo test --test suite styles -- --nocapture`
//! prints the tally. These variables change the run:
//!
//! - `STYLES_SEED`, `STYLES_COUNT`: other papers, or more of them.
//! - `STYLES_ONLY`: only the papers whose style holds each of these words, as in `Printout,Astar`.
//! - `STYLES_KEEP`: a folder in which to keep each failure, with its problem and a note on what went wrong.

mod cells;
pub mod claims;
pub mod container;
pub mod dice;
mod layouts;
pub mod maps;
mod notation;
pub mod paper;
mod prose;
mod spelling;
mod steps;
mod tally;
mod vertices;
pub mod words;
pub mod work;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use rayon::prelude::*;
use serde_json::Value;

use crate::support::{assert_holds, folder, run_in};
use dice::Dice;
use maps::Map;
use paper::Paper;
use tally::{Outcome, Tally};
use work::{Algorithm, Slip, Work};

pub fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().expect(name))
}

/// Whether `STYLES_ONLY` lets this style through.
pub fn is_wanted(style: &[String]) -> bool {
    let only = env::var("STYLES_ONLY").unwrap_or_default();
    only.split(',')
        .all(|word| style.iter().any(|choice| choice.contains(word)))
}

/// The papers by exercise, each with the name of its file.
fn write_papers<'a>(
    maps: &'a [Map],
    dice: &mut Dice,
) -> BTreeMap<String, Vec<(String, Paper<'a>)>> {
    let mut batches = BTreeMap::<_, Vec<_>>::new();
    for number in 0..setting("STYLES_COUNT", 1000) {
        let paper = Paper::draw(maps, dice);
        if is_wanted(&paper.style) {
            let file = format!("student-{number:05}.{}", paper.container.extension());
            batches
                .entry(paper.exercise.clone())
                .or_default()
                .push((file, paper));
        }
    }
    batches
}

fn mark(room: &Path, exercise: &str, papers: &[(String, Paper)]) -> Vec<Value> {
    let texts = Vec::from_iter(papers.iter().map(|(file, paper)| (file, paper.text())));
    let answers = folder(&Vec::from_iter(
        texts
            .iter()
            .map(|(file, text)| (file.as_str(), text.as_bytes())),
    ));
    let path = shlex::try_quote(answers.path().to_str().unwrap()).unwrap();
    let marks = run_in(room, &format!("check {exercise} {path} --format json"), b"").json();
    marks["answers"].as_array().unwrap().clone()
}

/// The failure goes in a folder named after its outcome, from which the note's command can be run.
fn keep(kept: &Path, file: &str, paper: &Paper, work: &Work, mark: &Value) {
    let kept = kept.join(format!("{:?}", Outcome::of(work, mark)));
    let note = format!(
        "search check {} {file}\n\nslip: {:?}, at turn {:?}\n\n{}\n\n{mark:#}\n",
        paper.exercise,
        work.slip,
        work.wrong_turn,
        paper.style.join("\n")
    );
    fs::create_dir_all(&kept).unwrap();
    fs::write(kept.join(file), paper.text()).unwrap();
    fs::write(
        kept.join(format!("{file}.{}.note", work.algorithm.word())),
        note,
    )
    .unwrap();
    fs::write(
        kept.join(format!("{}.toml", work.map.label)),
        &work.map.toml,
    )
    .unwrap();
}

#[test]
fn the_writer_searches_as_the_product_does() {
    let (room, mut dice) = (folder(&[]), Dice::new(setting("STYLES_SEED", 221)));
    for map in maps::all(room.path(), &mut dice) {
        let works =
            Algorithm::ALL.map(|algorithm| Work::new(&map, algorithm, Slip::None, None, &mut dice));
        for work in works.iter().flatten() {
            let line = format!(
                "{} {}.toml{} --format json",
                work.algorithm.word(),
                map.label,
                work.algorithm.flags()
            );
            assert_holds(&run_in(room.path(), &line, b"").json(), work.as_json());
        }
    }
}

#[test]
fn answers_in_any_style_are_marked_rightly_and_surely() {
    let (room, mut dice) = (folder(&[]), Dice::new(setting("STYLES_SEED", 221)));
    let maps = maps::all(room.path(), &mut dice);
    let mut tally = Tally::default();
    let batches = write_papers(&maps, &mut dice);
    let marks: Vec<_> = batches
        .par_iter()
        .map(|(exercise, papers)| mark(room.path(), exercise, papers))
        .collect();
    for (papers, marks) in batches.values().zip(marks) {
        for (file, paper) in papers {
            for work in &paper.works {
                let is_for_it = |mark: &&Value| {
                    mark["algorithm"] == work.algorithm.word()
                        && mark["file"]
                            .as_str()
                            .is_some_and(|path| path.ends_with(file))
                };
                let mark = marks.iter().find(is_for_it).unwrap_or(&Value::Null);
                let outcome = Outcome::of(work, mark);
                tally.add(&paper.style, outcome);
                if outcome != Outcome::RightAndSure
                    && let Some(kept) = env::var_os("STYLES_KEEP")
                {
                    keep(Path::new(&kept), file, paper, work, mark);
                }
            }
        }
    }
    println!("{tally}");
    assert_eq!(
        tally.all.of(Outcome::WrongAndSure),
        0,
        "some marks are sure and wrong"
    );
    assert!(
        tally.all.percent_right_and_sure() >= 93.0,
        "too few marks are right and sure"
    );
}
