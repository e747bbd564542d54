//! Grids, against the `pathfinding` crate.

use crate::base::cost::Cost;
use crate::engine::rules::{Algorithm, Rules};
use crate::engine::{Limits, Method, solve};
use crate::problem::file::{Query, parse};
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;

use crate::tests::support::seeded;

/// A grid of 6 by 6, and its own account of its moves for the peer.
#[derive(Clone, Debug)]
pub struct PeerGrid {
    /// In reading order; 0 is a wall.
    pub terrain: Vec<u32>,
    /// With diagonals, how many walls one may pass.
    corners: Option<usize>,
}

pub const SIDE: i32 = 6;

pub fn fields() -> impl Strategy<Value = PeerGrid> {
    let cells = prop::collection::vec(prop::sample::select(vec![0, 1, 1, 1, 3]), 36);
    (cells, prop::option::of(0..3usize)).prop_map(|(mut terrain, corners)| {
        (terrain[0], terrain[35]) = (1, 1);
        PeerGrid { terrain, corners }
    })
}

impl PeerGrid {
    pub fn toml(&self) -> String {
        let row = |row: &[u32]| {
            row.iter()
                .map(|cell| cell.to_string().replace('0', "#"))
                .collect::<String>()
        };
        let moves = self.corners.map(|walls| {
            format!(
                "moves = 8\ndiagonal = 1.5\ncorners = '{}'",
                ["never", "one-side", "always"][walls]
            )
        });
        let map: Vec<_> = self.terrain.chunks(6).map(row).collect();
        format!(
            "kind = 'grid'\nstart = [0, 0]\ngoal = [5, 5]\nmap = {map:?}\n{}\n",
            moves.unwrap_or_default()
        )
    }

    /// Costs are in halves.
    pub fn successors(&self, (x, y): (i32, i32)) -> Vec<((i32, i32), u32)> {
        let at = |x, y| {
            if (0..SIDE).contains(&x) && (0..SIDE).contains(&y) {
                self.terrain[(y * SIDE + x) as usize]
            } else {
                0
            }
        };
        let offsets = (-1..=1)
            .flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)))
            .filter(|&offset| offset != (0, 0));
        let may_pass = |&(dx, dy): &(i32, i32)| {
            let walls = usize::from(at(x + dx, y) == 0) + usize::from(at(x, y + dy) == 0);
            at(x, y) > 0
                && at(x + dx, y + dy) > 0
                && (dx * dy == 0 || self.corners.is_some_and(|most| walls <= most))
        };
        offsets
            .filter(may_pass)
            .map(|(dx, dy)| {
                (
                    (x + dx, y + dy),
                    at(x + dx, y + dy) * if dx * dy == 0 { 2 } else { 3 },
                )
            })
            .collect()
    }

    pub fn optimum(&self, from: (i32, i32)) -> Option<Cost> {
        let found = dijkstra(
            &from,
            |&cell| self.successors(cell),
            |&cell| cell == (5, 5) && self.terrain[35] > 0,
        );
        found.map(|(_, halves)| Cost::from_billionths(u64::from(halves) * 500_000_000))
    }
}

fn cost(toml: &str, heuristic: Option<&str>) -> Option<Cost> {
    let file = parse(toml).unwrap();
    let (problem, _) = file
        .informed(&Query {
            heuristic: heuristic.map(str::to_owned),
            ..Query::default()
        })
        .unwrap();
    solve(
        &problem,
        Method::new(
            Algorithm::Astar,
            Rules::lecture(Algorithm::Astar, file.kind()),
        ),
        Limits::default(),
    )
    .cost()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_grid_costs_what_the_peer_finds(field in fields()) {
        for heuristic in [None, Some("euclidean"), Some("chebyshev"), Some("zero")] {
            prop_assert_eq!(cost(&field.toml(), heuristic), field.optimum((0, 0)));
        }
    }
}
