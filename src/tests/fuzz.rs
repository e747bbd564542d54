//! No reader panics on a mangled input. `FUZZ_CASES=1000000 cargo test fuzz` goes on for longer.

use std::sync::Arc;

use crate::answer::cell::Cell;
use crate::answer::lexicon::Lexicon;
use crate::answer::lexicon::Numerals;
use crate::answer::token::NumberStyle;
use crate::base::toml::TomlDocument;
use crate::engine::rules::Algorithm::{self, Astar, Bidirectional, Dfs, Idastar, Rbfs};
use crate::engine::{self, Limits};
use crate::files;
use crate::judge::audit::Printed;
use crate::judge::diff;
use crate::judge::paper::Asked;
use crate::judge::paper::{File, Paper};
use crate::judge::{AskedColumn, Exercise, Marking, Task, Terms};
use crate::problem::bundled;
use crate::problem::file::{self as load, Query};
use proptest::prelude::*;

use crate::tests::support::{run, seeded};

/// What the readers give a meaning to, between bars.
const PIECES: &str = "\n|\t| |,|;|:|(|)|[|]|{|}|\"|'|\\|&|=|+|-|→|←|√2|∞|…|...|é|東|\u{301}|~~|*|$|#|<td>|</tr>|idem|via|g=|0|1,5|\
    99999999999999999999|4294967295|10000000000|-1|1e308|inf|.|S|G|Chemin :|Tour|Seuil";

/// Calls `read` on seeded mutations of `samples`, and names the one that makes it panic.
fn fuzz(samples: &[String], read: impl Fn(usize, &str)) {
    let cases = std::env::var("FUZZ_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (mut random, pieces) = (
        rand_mt::Mt::new(221),
        PIECES.split('|').chain(["|"]).collect::<Vec<_>>(),
    );
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for case in 0..cases {
        let mut text = samples[case % samples.len()].clone();
        for _ in 0..=below(4) {
            let from = text.floor_char_boundary(below(text.len() + 1));
            let reach = [1, 3, 80][below(3)];
            let to = text.floor_char_boundary(from + below(reach));
            let put = match below(4) {
                0 => String::new(),
                1 => text[from..to].repeat(2),
                _ => pieces[below(pieces.len())].to_owned(),
            };
            text.replace_range(from..to, &put);
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            read(case % samples.len(), &text)
        }));
        assert!(outcome.is_ok(), "{text:?}");
    }
}

fn marking(name: &str) -> Arc<Marking> {
    let problem = load::parse(bundled::find(name).unwrap())
        .unwrap()
        .informed(&Query::default())
        .unwrap()
        .0;
    let terms = Terms {
        columns: vec![
            AskedColumn::Popped,
            AskedColumn::Frontier,
            AskedColumn::Reached,
        ],
        any_ties: false,
        prices: Default::default(),
    };
    Arc::new(Marking {
        lexicon: Lexicon::of(&problem, None),
        problem,
        terms,
    })
}

#[test]
fn answers() {
    let (mut samples, mut tasks) = (Vec::new(), Vec::new());
    for algorithm in [Astar, Dfs, Idastar, Rbfs, Bidirectional] {
        for format in ["text", "markdown", "latex", "typst", "html", "csv", "json"] {
            samples.push(run(&format!("{algorithm} cheikh --format {format}")));
            tasks.push([Task::Search(
                Exercise::new(marking("cheikh"), engine::Method::lecture(algorithm)).unwrap(),
            )]);
        }
    }
    let originals: Vec<_> = samples
        .iter()
        .map(|text| files::open(text.as_bytes()).unwrap())
        .collect();
    fuzz(&samples, |index, text| {
        let file = File {
            path: String::new(),
            name: String::new(),
            page: files::open(text.as_bytes()),
        };
        if let Ok(page) = &file.page {
            let _ = diff::diff(page, &originals[index]);
        }
        let printed = Printed::default();
        let asked = tasks[index].each_ref().map(|task| Asked {
            task,
            prints: &printed,
            setting: 0,
        });
        let score = Paper::mark("", &[file], &asked).marks[0].1.score;
        assert!(score.is_none_or(|score| (0.0..=1.0).contains(&score)));
    });
}

#[test]
fn cells_and_states() {
    let markings = ["senegal", "corridor", "taquin"].map(marking);
    let samples = [
        "Thiès (f=71+112=183), Mbour 209",
        "(3, 7) 1+2√2; [4;7]:12",
        "2 7 0 / 1 5 3 / 8 4 6 (g=3)",
        "Thiès",
        "3,7",
        "270153846",
    ];
    fuzz(&samples.map(str::to_owned), |index, text| {
        let Marking {
            problem, lexicon, ..
        } = &*markings[index % 3];
        let states = Cell::read(
            &text.into(),
            lexicon,
            [NumberStyle::Valued, NumberStyle::Bare][index / 3 % 2],
        )
        .map(|cell| cell.states())
        .unwrap_or_default();
        for state in states.into_iter().chain(problem.space.state(text)) {
            assert_eq!(problem.space.state(&problem.name(state)), Ok(state));
        }
    });
}

fn solve(file: crate::app::Result<load::ProblemFile>) {
    if let Ok(file) = file
        && let Ok((problem, _)) = file.informed(&Query::default())
    {
        let run = engine::solve(
            &problem,
            engine::Method::lecture(Algorithm::Astar),
            Limits::budget(200),
        );
        assert!(
            run.path()
                .is_none_or(|path| path.states[0] == problem.start)
        );
    }
}

#[test]
fn problems() {
    let samples: Vec<_> = bundled::names()
        .map(|name| bundled::find(name).unwrap().to_owned())
        .collect();
    fuzz(&samples, |_, text| solve(load::parse(text)));
}

#[test]
fn maps() {
    let problem = "kind = 'grid'\nmap-file = 'm'\nmoves = 8\nstart = [0, 0]\ngoal = [3, 2]";
    fuzz(
        &["type octile\nheight 3\nwidth 4\nmap\n..@.\n.T..\n....\n".to_owned()],
        |_, map| {
            let (document, read_file) = (TomlDocument::parse(problem).unwrap(), &|_: &str| {
                Ok(map.to_owned())
            });
            solve(load::ProblemFile::read(
                &document.top(load::is_top_key),
                &load::Surroundings {
                    source: problem,
                    read_file,
                },
            ));
        },
    );
    fuzz(&["S.#.\n.5#.\n...G".to_owned()], |_, map| {
        solve(load::parse(&format!("kind = 'grid'\nmap = '''\n{map}'''")))
    });
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn a_cell_is_read_or_names_its_unknown_word(text in "([PMCLFOgfh0-9]|[ ,;:=+(){}.~>-]|idem|via|…|\\PC){0,24}", valued: bool) {
        let file = crate::problem::file::parse(crate::problem::bundled::find("cheikh").unwrap()).unwrap();
        let (numerals, notation) = if valued { (Numerals::Decimal, NumberStyle::Valued) } else { (Numerals::Whole, NumberStyle::Bare) };
        match Cell::read(&text.as_str().into(), &Lexicon::new(file.world().unwrap(), numerals), notation) {
            Ok(cell) => prop_assert!(cell.items.iter().all(|item| item.state.0 < 6)),
            Err(cause) => prop_assert!(matches!(cause, crate::answer::Unreadable::Cell { .. }), "{cause:?}"),
        }
    }
}

proptest! {
    #![proptest_config(crate::tests::support::seeded(500))]

    #[test]
    fn a_damaged_file_loads_or_is_refused_with_a_mend(which: proptest::sample::Index, at: proptest::sample::Index, length in 0..6usize, noise in "[\\PC\n\\[\\]\"=,]{0,3}") {
        let mut letters: Vec<_> = which.get(crate::problem::bundled::ALL).1.chars().collect();
        let from = at.index(letters.len());
        letters.splice(from..letters.len().min(from + length), noise.chars());
        if let Err(fault) = crate::problem::file::parse(&letters.into_iter().collect::<String>()) {
            proptest::prop_assert!(fault.help.is_some());
        }
    }
}
