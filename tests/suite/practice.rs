//! A search done by hand, against the tables that the tool prints and the marks that `check` gives.

use search::app::page::{Board, TypedMove, TypedSuccessor, practise};
use search::app::{Diagnostic, Files};
use search::cli;
use serde_json::Value;

use crate::support::{mark, run};

fn try_to_play(line: &str, moves: &[TypedMove]) -> Result<Board, Diagnostic> {
    let request = cli::parse(line.split(' ').chain(["--lang", "en"]))?;
    practise(&Files::default(), &request, moves)
}

fn play(line: &str, moves: &[TypedMove]) -> Board {
    try_to_play(line, moves).unwrap_or_else(|fault| panic!("{line}: {fault}"))
}

fn name(state: &Value) -> String {
    state.as_str().unwrap().to_owned()
}

fn pop(state: &str) -> TypedMove {
    let state = state.to_owned();
    TypedMove::Pop { state, g: None }
}

/// Each entry is a state, then its numbers.
fn enter(entries: &[&str]) -> TypedMove {
    let entry = |text: &&str| {
        let mut words = text.split(' ').map(str::to_owned);
        TypedSuccessor {
            state: words.next().unwrap(),
            numbers: words.collect(),
        }
    };
    TypedMove::Enter {
        entries: entries.iter().map(entry).collect(),
    }
}

/// The moves of a student who follows the printed table.
fn right_moves(line: &str) -> Vec<TypedMove> {
    let table = run(&format!("{line} --format json --turns all --explain")).json();
    let (fields, mut moves) = (play(line, &[]).fields, Vec::new());
    let entry = |entry: &Value| {
        let number =
            |&letter: &&str| entry[if letter == "g" { "g" } else { "priority" }].to_string();
        TypedSuccessor {
            state: name(&entry["state"]),
            numbers: fields.iter().map(number).collect(),
        }
    };
    for turn in table["turns"].as_array().unwrap() {
        let popped = &turn["popped"];
        if let (true, Some(round @ 1..)) = (popped.is_null(), turn["round"].as_u64()) {
            let bound = table["thresholds"][round as usize]
                .as_u64()
                .unwrap_or(round)
                .to_string();
            moves.push(TypedMove::Bound { bound });
        } else if !popped.is_null() {
            moves.push(TypedMove::Pop {
                state: name(&popped["state"]),
                g: Some(popped["g"].to_string()),
            });
            let frontier = turn["frontier"].as_array().unwrap().iter();
            let entries = frontier
                .filter(|entry| entry["new"] == true)
                .map(entry)
                .collect();
            moves.push(if popped["goal"] == true {
                TypedMove::Stop
            } else {
                TypedMove::Enter { entries }
            });
        }
    }
    moves.extend(table["path"].as_array().map(|path| TypedMove::Result {
        path: path.iter().map(name).collect(),
        cost: table["cost"].to_string(),
    }));
    moves
}

#[test]
fn following_the_printed_table_earns_the_whole_mark() {
    let mut lines = [
        "astar corridor",
        "bfs jugs",
        "ucs bridge",
        "ids vacuum",
        "astar taquin",
        "beam romania --width 9",
        "astar senegal --weight 2",
    ]
    .map(str::to_owned)
    .to_vec();
    for problem in ["cheikh", "senegal", "inconsistent"] {
        for algorithm in ["bfs", "dfs", "ucs", "greedy", "astar", "ids", "idastar"] {
            lines.push(format!("{algorithm} {problem}"));
        }
        lines.push(format!("dls {problem} --depth 1"));
        lines.push(format!("dfs {problem} --preset cs188"));
        for preset in ["aima3", "aima4", "cs188", "mit6034", "poole"] {
            lines.extend(
                ["bfs", "astar"]
                    .map(|algorithm| format!("{algorithm} {problem} --preset {preset}")),
            );
        }
    }
    for line in lines {
        let board = play(&line, &right_moves(&line));
        assert_eq!(
            (board.stage, board.score),
            ("done", Some(1.0)),
            "{line}: {:?}",
            board.mistakes
        );
    }
}

/// Each wrong move stands before the right move of that index, and is then put right.
#[test]
fn each_mistake_is_named_costs_something_and_can_be_retried() {
    let result = |path: &str, cost: &str| TypedMove::Result {
        path: path.chars().map(String::from).collect(),
        cost: cost.to_owned(),
    };
    let cases = [
        ("ucs cheikh", 2, pop("L"), "M has a smaller priority"),
        ("ucs cheikh", 2, pop("O"), "O is not in the frontier"),
        ("ucs cheikh", 1, enter(&["M 3"]), "L (g=0+7=7) enters"),
        (
            "ucs cheikh",
            3,
            enter(&["C 3", "F 13"]),
            "taking the edge’s cost",
        ),
        (
            "ucs cheikh",
            3,
            enter(&["C 6", "F 13", "P 6"]),
            "P (g=3+3=6) is refused",
        ),
        (
            "ucs cheikh",
            3,
            enter(&["C 6", "F 13", "O 9"]),
            "does not enter from M",
        ),
        ("ucs cheikh", 5, enter(&[]), "beats the known g=13"),
        (
            "ucs cheikh",
            7,
            TypedMove::Stop,
            "the search goes on until it leaves",
        ),
        (
            "ucs cheikh",
            12,
            result("PLO", "15"),
            "not the path that is returned",
        ),
        (
            "ucs cheikh",
            12,
            result("PMCFO", "12"),
            "The path is right, but its cost is not",
        ),
        ("astar cheikh", 1, enter(&["L 7 13", "M 3 3"]), "f=3+7=10"),
        (
            "bfs cheikh",
            1,
            enter(&["M", "L"]),
            "the one that will leave first",
        ),
        (
            "bfs cheikh --goal-test generation --duplicates closed",
            3,
            enter(&[]),
            "O (g=7+8=15) enters",
        ),
        (
            "bfs cheikh --from L --to C --goal-test generation --duplicates path",
            1,
            enter(&[]),
            "C (g=0+2=2) enters",
        ),
        (
            "dfs cheikh",
            1,
            enter(&["M 3", "L 7"]),
            "the one that will leave first",
        ),
        ("ids cheikh", 1, enter(&["L 7"]), "depth limit"),
        (
            "idastar cheikh",
            2,
            TypedMove::Bound { bound: "13".into() },
            "the smallest f",
        ),
    ];
    for (line, index, wrong, words) in cases {
        let mut moves = right_moves(line);
        moves.insert(index, wrong);
        let (before, after) = (play(line, &moves[..index]), play(line, &moves[..=index]));
        assert!(
            after.mistakes.concat().contains(words),
            "{line}, {words}: {:?}",
            after.mistakes
        );
        assert_eq!((before.stage, before.record), (after.stage, after.record));
        assert!(play(line, &moves).score.unwrap() < 1.0, "{line}, {words}");
    }
}

/// L never leaves in this search, so a slip about it changes nothing else.
#[test]
fn a_slip_costs_what_it_costs_on_paper() {
    let table = |entry: &str, reached: &str| {
        format!(
            "| Turn | Popped | Frontier | Reached |\n|---|---|---|---|\n| 0 | | P 9 | P 0 |\n\
             | 1 | P | M 10{entry} | P 0, M 3{reached} |\n\
             | 2 | M | C 10, F 15{entry} | P 0, M 3, C 6, F 13{reached} |\n\
             | 3 | C | F 11{entry} | P 0, M 3, C 6, F 9{reached} |\n\
             | 4 | F | O 11{entry} | P 0, M 3, C 6, F 9, O 11{reached} |\n\
             | 5 | O | {} | P 0, M 3, C 6, F 9, O 11{reached} |\n\nPath: P, M, C, F, O\nCost: 11\n",
            &entry[2..]
        )
    };
    for (typed, entry, reached) in [("L 7 14", ", L 14", ", L 7"), ("L 8 14", ", L 14", ", L 8")] {
        let mut moves = right_moves("astar cheikh");
        moves.insert(1, enter(&[typed, "M 3 10"]));
        let on_paper = mark("astar cheikh", table(entry, reached))["score"]
            .as_f64()
            .unwrap();
        let practised = play("astar cheikh", &moves).score.unwrap();
        assert!(
            on_paper < 1.0 && (on_paper - practised).abs() < 1e-9,
            "{typed}: {on_paper} and {practised}"
        );
    }
}

#[test]
fn a_beam_drops_by_itself_what_the_student_let_in() {
    let board = play(
        "beam cheikh --width 1",
        &[pop("P"), enter(&["L 7 6", "M 3 7"])],
    );
    assert!(board.told.contains("M is dropped"), "{:?}", board.mistakes);
}

#[test]
fn the_board_does_not_give_the_next_turn_away() {
    let board = play("ucs senegal", &[pop("Dakar")]);
    assert!(!(board.record + &board.told + &board.question).contains("Rufisque"));
}

#[test]
fn what_cannot_be_played_is_refused() {
    for (line, moves, words) in [
        ("rbfs cheikh", vec![], "cannot be practised"),
        ("bfs taquin", vec![], "too many to do by hand"),
        (
            "ucs cheikh",
            vec![TypedMove::Stop],
            "does not answer the question",
        ),
        (
            "ucs cheikh",
            vec![pop("P"), enter(&["L"])],
            "does not answer the question",
        ),
        (
            "ucs cheikh",
            vec![pop("P"), enter(&["L seven"])],
            "`seven` is not a number",
        ),
    ] {
        let fault = try_to_play(line, &moves).err().unwrap().to_string();
        assert!(fault.contains(words), "{fault}");
    }
}

#[test]
fn every_successor_is_offered_with_what_its_numbers_take() {
    let offered = |line, moves: &[TypedMove]| -> Vec<_> {
        let choices = play(line, moves).choices.into_iter();
        choices
            .map(|choice| format!("{}: {}", choice.state, choice.detail))
            .collect()
    };
    let mut from_m = offered("astar cheikh", &right_moves("astar cheikh")[..3]);
    from_m.sort();
    assert_eq!(
        from_m,
        [
            "C: cost 3, h=4",
            "F: cost 10, h=2",
            "P: cost 3, h=9, known g=0"
        ]
    );
    assert_eq!(offered("bfs jugs", &[pop("(0, 0)")]).len(), 2);
}

#[test]
fn a_goal_that_is_not_recognised_is_a_mistake() {
    let mut moves = right_moves("bfs cheikh");
    let stop = moves.len() - 2;
    moves.insert(stop, enter(&[]));
    assert_eq!(
        play("bfs cheikh", &moves[..=stop]).mistakes,
        ["It is a goal: the search stops."]
    );
    assert!(
        play("bfs cheikh", &moves)
            .score
            .is_some_and(|score| score < 1.0)
    );
}

#[test]
fn a_wrong_g_beside_a_right_f_costs_as_on_paper() {
    let mut moves = right_moves("astar cheikh");
    moves.insert(3, enter(&["C 6 10", "F 14 15"]));
    let paper = run("astar cheikh --format tsv")
        .ok()
        .replacen("F 13", "F 14", 1);
    assert_eq!(
        play("astar cheikh", &moves).score,
        mark("astar cheikh", paper)["score"].as_f64()
    );
}

/// In the lecture's tables, L leaves before M, from a queue as from a stack.
#[test]
fn the_order_that_is_given_away_is_the_order_to_pick() {
    for (line, index, wrong) in [
        ("bfs cheikh", 1, enter(&["M", "L"])),
        ("dfs cheikh", 1, enter(&["M 3", "L 7"])),
        ("ids cheikh", 4, enter(&["M 3", "L 7"])),
    ] {
        let moves = [&right_moves(line)[..index], &[wrong.clone(), wrong]].concat();
        let mistakes = play(line, &moves).mistakes;
        assert_eq!(
            mistakes.last().unwrap(),
            "Pick them in this order: L, M",
            "{line}"
        );
    }
}
