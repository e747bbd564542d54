//! The table of a deepening search: one row per round.

use super::{Length, Notation, led_by};
use crate::document::{Table, Text};
use crate::engine::trace::{RoundTrace, Trace};
use crate::engine::{Bound, Run};

pub fn table(notation: Notation, run: &Run, trace: &Trace, length: Length) -> Table {
    let lang = notation.lang;
    let gap = || vec![Text::from("…"); 3];
    let mut rows = Vec::new();
    let mut next = 0;
    for round in &trace.rounds {
        rows.extend((round.index > next).then(gap));
        let expanded = run
            .rounds
            .get(round.index)
            .map_or(0, |round| round.expanded);
        rows.push(vec![
            bound(notation, round.bound),
            expanded.into(),
            notation.states(&round.order).or(super::NOTHING),
        ]);
        next = round.index + 1;
    }
    rows.extend((run.rounds.len() > next).then(gap));
    let result = run.path().map_or(notation.no_path(run), |path| {
        let states = notation.path(&path.states, length);
        let cost = notation.amount(path.cost);
        // After states that are numbers, a bare cost would pass for one more.
        match notation.problem.name(notation.problem.start).parse::<i64>() {
            Ok(_) => lang.path_returned_for(states, cost),
            Err(_) => lang.path_returned(states, cost),
        }
    });
    rows.push(vec![lang.total(), run.counts.expanded.into(), result]);
    Table::new(header(notation, run), rows)
}

/// The same table to fill in. The bounds are part of the answer, and so is the number of rounds.
pub fn blank(notation: Notation, run: &Run, trace: &Trace) -> Table {
    let mut form = Table::new(header(notation, run), []).form();
    let rows = super::blank::rows(trace.rounds.len(), notation.problem);
    super::blank::pad(&mut form, rows);
    form.rows.push(led_by(notation.lang.total(), ["", ""]));
    form
}

pub fn header(notation: Notation, run: &Run) -> [Text; 3] {
    let lang = notation.lang;
    let by_depth = run
        .rounds
        .iter()
        .all(|round| matches!(round.bound, Bound::Depth(_)));
    [
        if by_depth {
            lang.limit_heading()
        } else {
            lang.threshold_heading()
        },
        lang.nodes(),
        lang.nodes_in_order(),
    ]
}

pub fn heading(notation: Notation, round: &RoundTrace) -> Text {
    let value = bound(notation, round.bound);
    match round.bound {
        Bound::Threshold(_) => notation.lang.round_with_threshold(value),
        _ => notation.lang.round_with_limit(value),
    }
}

/// A threshold is part of the answer, and a depth limit is not.
pub fn blank_heading(notation: Notation, round: &RoundTrace) -> Text {
    match round.bound {
        Bound::Threshold(_) => notation.lang.round_with_threshold(Text::blank(6)),
        _ => heading(notation, round),
    }
}

fn bound(notation: Notation, bound: Bound) -> Text {
    notation.number(bound.value()).into()
}
