//! One algorithm under every preset, and where each first departs from the lecture.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use strum::VariantArray;

use crate::engine::rules::Preset;
use crate::engine::trace::RoundAndTurn;
use crate::engine::{self, Entry, Limits, Method, Notice, Run, Snapshot};
use crate::problem::Problem;

/// How many turns are compared.
pub const COMPARED: u64 = 1000;
/// Fewer turns are, once their frontiers have held so many entries in all.
const COMPARED_ENTRIES: usize = 8_000_000;

pub struct PresetRun {
    pub method: Method,
    pub run: Run,
    /// The first turn whose popped node or frontier is not the lecture's.
    pub departure: Option<RoundAndTurn>,
    /// How many turns were looked at for it.
    pub compared: u64,
}

/// The first turns of a search. A digest stands for each row, whose frontier may be large.
#[derive(Default, PartialEq, Eq)]
pub struct TableDigest {
    rows: Vec<(RoundAndTurn, u64)>,
    /// It was given up at `COMPARED_ENTRIES`.
    is_cut: bool,
}

/// The lecture comes first.
pub fn compare(
    problem: &Problem,
    method: Method,
    limits: impl Fn(Method) -> Limits,
) -> Vec<PresetRun> {
    let under = |preset: Preset| Method {
        rules: preset.rules(method.algorithm, problem.space.kind()),
        ..method
    };
    let lecture = table(problem, under(Preset::Lecture));
    let variant = |&preset: &Preset| {
        let method = under(preset);
        PresetRun {
            method,
            departure: (preset != Preset::Lecture)
                .then(|| lecture.departure(problem, method))
                .flatten(),
            run: engine::solve(problem, method, limits(method)),
            compared: lecture.turns(),
        }
    };
    Preset::VARIANTS.iter().map(variant).collect()
}

pub fn table(problem: &Problem, method: Method) -> TableDigest {
    let (mut table, mut entries) = (TableDigest::default(), 0);
    each_turn(problem, method, |moment, now| {
        table.is_cut = entries > COMPARED_ENTRIES;
        if !table.is_cut {
            entries += now.frontier_len();
            table.rows.push((moment, digest(now, method)));
        }
    });
    table
}

impl TableDigest {
    fn turns(&self) -> u64 {
        let pops = self.rows.iter().filter(|((_, turn), _)| *turn > 0);
        if self.is_cut {
            pops.count() as u64
        } else {
            COMPARED
        }
    }

    /// The first turn of `method` that is not as in this table.
    fn departure(&self, problem: &Problem, method: Method) -> Option<RoundAndTurn> {
        let (mut rows, mut departure) = (self.rows.iter(), None);
        each_turn(problem, method, |moment, now| {
            if departure.is_none() {
                let is_same = match rows.next() {
                    Some(&row) => row == (moment, digest(now, method)),
                    None => self.is_cut,
                };
                departure = (!is_same).then_some(moment);
            }
        });
        departure.or(rows.next().map(|&(moment, _)| moment))
    }
}

/// Calls `visit` at the end of each of the first turns.
fn each_turn(
    problem: &Problem,
    method: Method,
    mut visit: impl FnMut(RoundAndTurn, &dyn Snapshot),
) {
    let mut last: Option<RoundAndTurn> = None;
    engine::observe(problem, method, Limits::budget(COMPARED), &mut |notice| {
        if let Notice::TurnEnded(now) = notice {
            let moment = match last {
                None => (0, 0),
                Some((round, _)) if now.popped().is_none() => (round + 1, 0),
                Some((round, turn)) => (round, turn + 1),
            };
            last = Some(moment);
            visit(moment, now);
        }
    });
}

/// One number for the popped node and the frontier. A heap's order is no part of it.
fn digest(now: &dyn Snapshot, method: Method) -> u64 {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let hash = |place: usize, entry: Entry| hasher.hash_one((place, entry.state, entry.g));
    let is_heap = method.algorithm.has_ties();
    let popped = now.popped().map_or(0, |entry| hash(0, entry));
    (1..)
        .zip(now.frontier(now.frontier_len()))
        .map(|(place, entry)| hash(if is_heap { 1 } else { place }, entry))
        .fold(popped, u64::wrapping_add)
}
