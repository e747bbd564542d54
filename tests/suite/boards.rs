//! Grids and puzzles.

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use search::app::{self, Files};
use search::cli;
use serde_json::{Value, json};

use crate::support::{expect, expect_on, run, run_on, run_with, seeded};

#[test]
fn the_lectures_puzzle() {
    expect(
        "astar taquin --heuristic misplaced --summary",
        json!({"cost": 12, "expanded": 61}),
    );
    expect(
        "astar taquin --summary",
        json!({"cost": 12, "expanded": 17}),
    );
    expect(
        "ids taquin --summary",
        json!({"cost": 12, "expanded": 4860}),
    );
    expect(
        "ids taquin --summary --duplicates path",
        json!({"expanded": 4859}),
    );
    expect(
        "astar taquin --from 123/456/708",
        json!({"path": ["1 2 3 / 4 5 6 / 7 0 8", "1 2 3 / 4 5 6 / 7 8 0"]}),
    );
}

#[test]
fn wide_boards_and_wrong_parity() {
    let five = "kind = 'puzzle'\nstart = '1 2 3 4 5 / 6 7 8 9 10 / 11 12 0 13 14 / 16 17 18 19 15 / 21 22 23 24 20'";
    expect_on(
        five,
        "astar - --heuristic linear-conflict",
        json!({"cost": 4, "expanded": 5}),
    );
    let swapped = "kind = 'puzzle'\nstart = '1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 15 14 0'";
    expect_on(
        swapped,
        "bfs -",
        json!({"outcome": "exhausted", "expanded": 0}),
    );
    expect_on(
        "kind = 'puzzle'\nstart = [[2, 1, 0]]",
        "bfs -",
        json!({"outcome": "exhausted"}),
    );
}

#[test]
fn cells_have_four_kinds_of_name() {
    for (cells, path) in [
        ("x,y", ["(0, 0)", "(1, 0)"]),
        ("row,col", ["(0, 0)", "(0, 1)"]),
        ("A1", ["A1", "A2"]),
        ("A0", ["A0", "A1"]),
    ] {
        expect_on(
            &format!("kind = 'grid'\ncells = '{cells}'\nmap = 'S G'"),
            "bfs -",
            json!({"path": path}),
        );
    }
    expect_on(
        "kind = 'grid'\ncells = 'A1'\nwidth = 1\nheight = 28",
        "bfs - --from z1 --to ab1",
        json!({"path": ["Z1", "AA1", "AB1"]}),
    );
}

#[test]
fn a_map_file_lies_beside_its_problem_and_is_never_overwritten() {
    let files: [(&str, &[u8]); 2] = [
        ("in/p.toml", b"kind = 'grid'\nmoves = 8\nmap-file = 'a.map'"),
        (
            "in/a.map",
            b"type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.T.\r\n...\r\n",
        ),
    ];
    assert_eq!(
        run_with(&files, "astar in/p.toml --from 0,0 --to 2,0 --format json").json()["cost"],
        4
    );
    run_with(
        &files,
        "astar in/p.toml --from 0,0 --to 2,0 --format text -o in/a.map",
    )
    .refused(&["is an input"]);
}

#[test]
fn faults_name_their_place() {
    let grid = |rest: &str| run_on(&format!("kind = 'grid'\n{rest}"), "astar -");
    grid("map = \"\"\"\nS..\n..\n..G\"\"\"").refused(&["row 2", ":4:1"]);
    grid("map = 'S.x.G'").refused(&["`x`"]);
    grid("map = 'S.G'\nwalls = [[5, 0]]").refused(&["outside the map", "(2, 0)"]);
    grid("map = '#.G'\nstart = [0, 0]").refused(&["is a wall"]);
    grid("map = 'S.G'\ncorners = 'always'").refused(&["moves = 8"]);
    grid("map = 'S.G'\norder = ['up', 'down']").refused(&["lacks `left`"]);
    grid("width = 100000\nheight = 100000").refused(&["too large"]);
    run_on(
        "kind = 'puzzle'\nstart = [[1, 1], [3, 0]]",
        "bfs - --lang en",
    )
    .refused(&["tile 1 twice, and no 2"]);
    run("astar taquin --heuristic octile --lang en").refused(&["not for a puzzle"]);
}

static HEURISTICS: [&str; 3] = ["misplaced", "manhattan", "linear-conflict"];

/// What IDA* finds, with no process: there are hundreds of boards.
fn fewest_moves(problem: &str, heuristic: &str) -> Option<u64> {
    let line = format!("idastar p.toml --heuristic {heuristic} --summary --format json");
    let files = Files::default().with("p.toml", problem);
    let report = app::run(&files, &cli::parse(line.split(' ')).unwrap()).unwrap();
    let found: Value = serde_json::from_str(&report.output.text()).unwrap();
    found.get("cost").unwrap().as_u64()
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The peer tries every board, with no thought of parity.
    #[test]
    fn a_board_is_solved_exactly_when_it_can_be(tiles in Just(vec![0usize, 1, 2, 3, 4, 5]).prop_shuffle(), columns in 2..=3usize, heuristic in prop::sample::select(&HEURISTICS)) {
        let slides = |board: &Vec<usize>| {
            let blank = board.iter().position(|&tile| tile == 0).unwrap();
            let is_beside = |&cell: &usize| (cell / columns).abs_diff(blank / columns) + (cell % columns).abs_diff(blank % columns) == 1;
            let slide = |cell| {
                let mut next = board.clone();
                next.swap(cell, blank);
                (next, 1)
            };
            (0..6).filter(is_beside).map(slide).collect::<Vec<_>>()
        };
        let moves = dijkstra(&tiles, slides, |board| *board == [1, 2, 3, 4, 5, 0]).map(|(_, moves)| moves as u64);
        let toml = format!("kind = 'puzzle'\nstart = {:?}", tiles.chunks(columns).collect::<Vec<_>>());
        prop_assert_eq!(fewest_moves(&toml, heuristic), moves);
    }
}
