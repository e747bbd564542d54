//! The quick loops and tables of an unwatched run, against the general ones.

use proptest::prelude::*;

use crate::base::rng::Random;
use crate::engine::rules::{Algorithm, Rule, Rules, Ties};
use crate::engine::{Limit, Limits, Method, observe, solve, watch};
use crate::problem::file::{Query, parse};
use crate::problem::{Problem, Space, World};
use crate::tests::peer::samples;
use crate::tests::support::seeded;

fn load(text: &str) -> Problem {
    parse(text).unwrap().informed(&Query::default()).unwrap().0
}

/// A watched run over `World` takes no plan, no numbered states and no table of slides.
fn assert_same_runs(problem: &Problem) {
    for algorithm in [Algorithm::Bfs, Algorithm::Astar, Algorithm::Idastar] {
        for ties in [Ties::Alphabetical, Ties::LowH] {
            let rules = Rules::lecture(algorithm, problem.space.kind());
            let method = Method::new(algorithm, rules).with(Rule::Ties(ties));
            let (limits, mut notices) = (Limits::budget(3000), 0);
            let general = watch(problem, method, limits, &mut |_| notices += 1);
            assert_eq!(solve(problem, method, limits), general, "{method:?}");
        }
    }
}

fn grids() -> impl Strategy<Value = String> {
    let corners = prop::sample::select(&["never", "one-side", "always"][..]);
    let signs = prop::sample::select(&["[.#]{5}", "[.#.3]{5}"][..]);
    let rows = signs.prop_flat_map(|signs| prop::collection::vec(signs, 3));
    (rows, prop::option::of(corners)).prop_map(|(rows, corners)| {
        let moves = corners.map(|rule| format!("moves = 8\ncorners = '{rule}'"));
        let (rows, moves) = (rows.join("', '"), moves.unwrap_or_default());
        format!("kind = 'grid'\nmap = ['S....', '{rows}', '....G']\n{moves}")
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn on_graphs(sample in samples(0)) {
        assert_same_runs(&sample.problem());
    }

    #[test]
    fn on_grids(text in grids()) {
        let problem = load(&text);
        assert_same_runs(&problem);
        let World::Grid(grid) = &*problem.space else { unreachable!() };
        for cell in grid.layout.cells().filter(|&cell| !grid.is_wall(cell)) {
            let (mut listed, mut looked_at) = (Vec::new(), Vec::new());
            grid.successors(cell, |next, cost| listed.push((next, cost)));
            grid.neighbours(cell, |next, length| looked_at.push((next, length * grid.terrain(next).into())));
            prop_assert_eq!(listed, looked_at);
        }
    }
}

#[test]
fn on_puzzles() {
    let mut random = Random::new(221);
    for start in [
        "1 2 3 / 4 0 5",
        "1 2 3 / 4 5 6 / 7 0 8",
        "1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 0 15",
    ] {
        let mut problem = load(&format!("kind = 'puzzle'\nstart = '{start}'"));
        for _ in 0..40 {
            let moves = problem.space.moves(problem.start);
            problem.start = moves[random.below(moves.len())].to;
            assert_same_runs(&problem);
        }
    }
}

#[test]
fn a_round_that_is_shared_between_cores_has_the_counts_of_a_single_one() {
    let mut problem = load("kind = 'puzzle'\nstart = '1 2 3 4 / 5 6 7 8 / 9 10 0 11'");
    let World::Puzzle(puzzle) = &*problem.space.clone() else {
        unreachable!()
    };
    let rules = Rules::lecture(Algorithm::Idastar, problem.space.kind());
    let (method, limits) = (
        Method::new(Algorithm::Idastar, rules),
        Limits::budget(60_000),
    );
    let (mut random, mut long_runs) = (Random::new(221), [0, 0]);
    for _ in 0..12 {
        problem.start = puzzle.shuffled(problem.start, &mut random);
        let alone = observe(&problem, method, limits, &mut |_| {});
        assert_eq!(solve(&problem, method, limits), alone);
        let before_last: u64 = alone
            .rounds
            .iter()
            .rev()
            .skip(1)
            .map(|own| own.expanded)
            .sum();
        long_runs[usize::from(alone.path().is_some())] += usize::from(before_last > 10_000);
    }
    assert!(
        !long_runs.contains(&0),
        "some must end, and some be stopped: {long_runs:?}"
    );
}

#[test]
fn a_run_and_its_replay_meet_the_limit_on_memory_together() {
    let problem = load("kind = 'puzzle'\nstart = '8 6 7 / 2 5 4 / 3 0 1'");
    let method = Method::new(
        Algorithm::Bfs,
        Rules::lecture(Algorithm::Bfs, problem.space.kind()),
    );
    let limits = Limits {
        memory: 1 << 20,
        ..Limits::default()
    };
    let run = solve(&problem, method, limits);
    assert_eq!(run.limit(), Some(Limit::Memory));
    assert_eq!(observe(&problem, method, limits, &mut |_| {}), run);
}
