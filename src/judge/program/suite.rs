//! The problems that every program is given: seeded maps of several kinds,
//! each made to show one fault.

use strum::VariantArray;

use super::case::Followed;
use super::map::{TestMap, letters};
use super::{Case, Standard};
use crate::base::cost::Cost;
use crate::base::keyword::keywords;
use crate::base::rng::Random;
use crate::engine::rules::{Algorithm, Duplicates, GoalTest, Rule};
use crate::engine::{self, Limits, Method};
use crate::problem::Problem;
use crate::problem::graph::{Edge, Traffic, Vertex};

keywords! {
    /// A kind of problem. A program passes it if it passes all of its maps.
    pub enum CaseKind { StartIsGoal, NoPath, OneWay, Cycles, Ties, CheaperPath, EarlyGoal, InconsistentH, OutdatedEntry, LongPath, LongNames, Random, DepthLimit, Given }
}

/// The most turns of the reference on a map of ours.
pub(super) const MOST_TURNS: u64 = 400;
/// The rarest kind takes several hundred draws for each map.
/// Under some rules, a kind has no map at all.
const MOST_DRAWS: usize = 6000;
/// The h of a state from which the goal cannot be reached.
/// No other is higher, which keeps h consistent.
const HIGHEST_H: Cost = Cost::whole(30);
/// No map is drawn around a greater depth limit. Nobody could follow it by hand.
const DEEPEST: u32 = 100;
const TOWNS: [&str; 12] = [
    "Bakel",
    "Dakar",
    "Fatick",
    "Kaolack",
    "Kolda",
    "Louga",
    "Matam",
    "Mbour",
    "Podor",
    "Rufisque",
    "Touba",
    "Ziguinchor",
];

pub struct Suite {
    pub standard: Standard,
    /// Within a kind, the smallest maps come first.
    pub kinds: Vec<(CaseKind, Vec<Case>)>,
}

impl Suite {
    pub fn new(standard: Standard, seed: u64, given: Vec<Case>) -> Self {
        let mut random = Random::new(seed);
        let drawn = CaseKind::VARIANTS
            .iter()
            .filter(|kind| kind.is_drawn_for(standard));
        let mut kinds: Vec<_> = drawn
            .map(|&kind| (kind, kind.cases(standard, &mut random)))
            .collect();
        kinds.push((CaseKind::Given, given));
        kinds.retain(|(_, cases)| !cases.is_empty());
        Self { standard, kinds }
    }
}

impl CaseKind {
    fn is_drawn_for(self, standard: Standard) -> bool {
        let Method {
            algorithm, rules, ..
        } = standard.method;
        match self {
            Self::InconsistentH => {
                algorithm == Algorithm::Astar
                    && matches!(
                        rules.duplicates,
                        Duplicates::Reopen | Duplicates::KeepOutdated
                    )
            }
            Self::OutdatedEntry => {
                standard.is_strict && !algorithm.has_own_loop() && rules.duplicates.updates()
            }
            Self::DepthLimit => algorithm == Algorithm::Dls && standard.method.size <= DEEPEST,
            Self::Given => false,
            _ => true,
        }
    }

    fn count(self) -> usize {
        match self {
            Self::StartIsGoal
            | Self::InconsistentH
            | Self::OutdatedEntry
            | Self::LongPath
            | Self::LongNames => 10,
            Self::Random => 100,
            _ => 25,
        }
    }

    fn cases(self, standard: Standard, random: &mut Random) -> Vec<Case> {
        let mut cases: Vec<Case> = Vec::new();
        for _ in 0..MOST_DRAWS {
            // The maps grow, so that a fault is first met on a small one.
            let map = match self {
                Self::DepthLimit => around_limit(standard.method.size as usize, random),
                _ => self.draw(random, cases.len() as f64 / self.count() as f64),
            };
            if self.fits(&map, standard.method) && cases.iter().all(|case| case.map != map) {
                cases.extend(Case::new(map, standard, MOST_TURNS));
            }
            if cases.len() == self.count() {
                break;
            }
        }
        cases.sort_by_cached_key(|case| case.map.size());
        cases
    }

    /// `growth` goes from 0, for the smallest maps of this kind, to 1.
    fn draw(self, random: &mut Random, growth: f64) -> TestMap {
        let (fewest, most) = match self {
            Self::StartIsGoal => (1, 5),
            Self::NoPath | Self::OneWay | Self::LongNames => (2, 7),
            Self::InconsistentH => (4, 6),
            Self::LongPath => (8, 14),
            Self::OutdatedEntry => (5, 7),
            Self::Random => (4, TOWNS.len() - 2),
            _ => (3, 7),
        };
        let count = fewest + ((most - fewest) as f64 * growth) as usize + random.below(3);
        let is_one_way = self == Self::OneWay || random.below(2) == 0;
        let start = random.below(count) as Vertex;
        let mut map = TestMap {
            names: match self {
                Self::LongNames => TOWNS[..count].iter().map(|&town| town.to_owned()).collect(),
                _ => letters(count),
            },
            edges: Vec::new(),
            traffic: if is_one_way {
                Traffic::OneWay
            } else {
                Traffic::TwoWay
            },
            start,
            goal: if self == Self::StartIsGoal {
                start
            } else {
                random.below(count) as Vertex
            },
            h: vec![Cost::ZERO; count],
        };
        let dearest = if self == Self::Ties { 2 } else { 9 };
        let tries = if self == Self::NoPath {
            random.below(2 * count)
        } else {
            count + random.below(2 * count)
        };
        for _ in 0..tries {
            let [from, to] = [(); 2].map(|()| random.below(count) as Vertex);
            let cost = Cost::whole(1 + random.below(dearest) as u32);
            if from != to && map.cost(from, to).is_none() {
                map.join(Edge { from, to, cost });
            }
        }
        if self == Self::LongPath {
            stretch(&mut map, random);
        }
        map.h = if self == Self::InconsistentH {
            uneven_h(&map, random)
        } else {
            consistent_h(&map, random)
        };
        map
    }

    /// Whether `map` sets this kind's trap.
    /// One made for another purpose sets none, so that one fault costs few kinds.
    fn fits(self, map: &TestMap, method: Method) -> bool {
        let problem = map.problem();
        // A search that makes no promise on cost still meets the maps on which UCS has to take
        // care.
        let careful = Method::lecture(if method.algorithm == Algorithm::Astar {
            Algorithm::Astar
        } else {
            Algorithm::Ucs
        });
        let cost = |method| engine::solve(&problem, method, Limits::default()).cost();
        let least = cost(careful);
        if self == Self::StartIsGoal
            || self == Self::NoPath
            || least.is_none()
            || map.start == map.goal
        {
            return self
                == if least.is_none() {
                    Self::NoPath
                } else {
                    Self::StartIsGoal
                };
        }
        let traps = |rule| cost(careful.with(rule)) != least;
        let no_update = || traps(Rule::Duplicates(Duplicates::Reached));
        let early_test = || traps(Rule::GoalTest(GoalTest::Generation));
        let has_trap = || no_update() || early_test();
        match self {
            Self::OneWay => has_shortcut_backwards(map) && !has_trap(),
            Self::Cycles => {
                map.has_cycle() && map.cost(map.start, map.goal).is_none() && !has_trap()
            }
            Self::Ties => has_tie(map) && !has_trap(),
            Self::CheaperPath => no_update(),
            Self::EarlyGoal => early_test(),
            Self::InconsistentH => traps(Rule::Duplicates(Duplicates::Replace)),
            Self::OutdatedEntry => has_outdated_entry(&problem, method),
            Self::LongPath | Self::LongNames => !has_trap(),
            _ => true,
        }
    }
}

/// Makes one long and dear road of the map,
/// for programs that give up too soon or take 999 for infinity.
fn stretch(map: &mut TestMap, random: &mut Random) {
    let road = random.sample(&Vec::from_iter(map.vertices()), map.names.len());
    let edge = |ends: &[Vertex]| Edge {
        from: ends[0],
        to: ends[1],
        cost: Cost::whole(1000 * (1 + random.below(20) as u32)),
    };
    map.edges = road.windows(2).map(edge).collect();
    (map.start, map.goal) = (road[0], road[road.len() - 1]);
}

/// One road, which is as long as the limit or one step longer. A detour on it is a step longer still,
/// and closes the road to a program that shares its visited set between branches.
fn around_limit(limit: usize, random: &mut Random) -> TestMap {
    let steps = (limit + random.below(2)).max(1);
    let count = steps + 2;
    let order = random.sample(&Vec::from_iter(0..count as Vertex), count);
    let (road, aside, fork) = (&order[..=steps], order[steps + 1], random.below(steps));
    let detour = [road[fork], aside, road[fork + 1]];
    let edge = |&[from, to]: &[Vertex; 2]| Edge {
        from,
        to,
        cost: Cost::ONE,
    };
    let edges = Vec::from_iter(road.array_windows().chain(detour.array_windows()).map(edge));
    TestMap {
        names: match letters(count) {
            enough if enough.len() == count => enough,
            _ => (0..count).map(|own| format!("N{own:03}")).collect(),
        },
        edges: random.sample(&edges, edges.len()),
        traffic: Traffic::OneWay,
        start: road[0],
        goal: road[steps],
        h: vec![Cost::ZERO; count],
    }
}

/// The true distances on the same map with cheaper edges, which are consistent.
fn consistent_h(map: &TestMap, random: &mut Random) -> Vec<Cost> {
    let mut relaxed = map.clone();
    for edge in &mut relaxed.edges {
        let discount = Cost::whole(random.below(4) as u32);
        edge.cost = edge.cost.checked_sub(discount).unwrap_or_default();
    }
    relaxed
        .h_star()
        .into_iter()
        .map(|h| h.min(HIGHEST_H))
        .collect()
}

/// Exact for some states and zero for the others: admissible, and seldom consistent.
fn uneven_h(map: &TestMap, random: &mut Random) -> Vec<Cost> {
    let estimate = |exact: Cost| {
        if random.below(2) == 0 {
            exact.min(HIGHEST_H)
        } else {
            Cost::ZERO
        }
    };
    map.h_star().into_iter().map(estimate).collect()
}

/// Whether going the wrong way along an edge would give a cheaper path.
fn has_shortcut_backwards(map: &TestMap) -> bool {
    let two_way = TestMap {
        traffic: Traffic::TwoWay,
        ..map.clone()
    };
    two_way.h_star()[map.start as usize] < map.h_star()[map.start as usize]
}

/// Whether it changes the order to expand an entry that a cheaper path has outdated.
fn has_outdated_entry(problem: &Problem, method: Method) -> bool {
    let [skipping, keeping] = [Duplicates::Reopen, Duplicates::KeepOutdated].map(|rule| {
        let followed = Followed::new(
            problem,
            method.with(Rule::Duplicates(rule)),
            Limits::budget(MOST_TURNS),
        );
        followed.expansions.len()
    });
    skipping != keeping
}

/// Whether two children of the start have the same g and the same h.
fn has_tie(map: &TestMap) -> bool {
    let children: Vec<_> = map
        .successors(map.start)
        .map(|(child, g)| (g, map.h[child as usize]))
        .collect();
    (1..children.len()).any(|index| children[..index].contains(&children[index]))
}
