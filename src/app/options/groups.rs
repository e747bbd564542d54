//! The options that commands share, and those that cannot go together.

use super::table::Opt::{self, *};

pub const ROUTE: &[Opt] = &[From, To];
pub const READING: &[Opt] = &[Directed, Graph];
pub const LAYOUT: &[Opt] = &[ShownColumns, Entries];
pub const ESTIMATES: &[Opt] = &[Heuristic, H];
pub const TUNING: &[Opt] = &[Depth, Weight, Width];
pub const VIEW: &[Opt] = &[Explain, Blank, Summary, Turns];
pub const OUTPUT: &[Opt] = &[Format, Output, Standalone, Figure, Lang];
pub const RULES: &[Opt] = &[
    Preset, Successors, Ties, GoalTest, CountGoal, Duplicates, FirstDepth,
];
pub const LIMITS: &[Opt] = &[MaxExpansions, MaxMemory];
pub const LOCAL: &[Opt] = &[From, Runs, Seed, MaxExpansions];
pub const SCHEDULE: &[Opt] = &[T0, Alpha];

/// The options that a question of an exam may set.
pub fn of_a_question() -> Vec<Opt> {
    [&[Columns, AnyTies], ROUTE, ESTIMATES, TUNING, RULES].concat()
}

pub const CONFLICTS: &[(Opt, &[Opt])] = &[
    (Summary, &[Explain, Blank, Turns, ShownColumns, Entries]),
    (Blank, &[Explain, Tree, Restarts]),
    (Runs, &[From, Explain, Blank, Turns]),
    (Presets, &[Algorithms, Depths, BatchRuns, Seed]),
    (Depths, &[From]),
    (AnyTies, &[Ties]),
];
