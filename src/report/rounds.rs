//! The table of a deepening search: one row per round.

use super::Length;
use super::Notation;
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
        let order = Some(notation.states(&round.order)).filter(|order| !order.is_empty());
        rows.push(vec![
            bound(notation, round.bound),
            expanded.into(),
            order.unwrap_or(super::NOTHING.into()),
        ]);
        next = round.index + 1;
    }
    rows.extend((run.rounds.len() > next).then(gap));
    let result = match run.path() {
        // After states that are numbers, a bare cost would pass for one more.
        Some(path)
            if notation
                .problem
                .name(notation.problem.start)
                .parse::<i64>()
                .is_ok() =>
        {
            lang.path_returned_for(
                notation.path(&path.states, length),
                notation.amount(path.cost),
            )
        }
        Some(path) => lang.path_returned(
            notation.path(&path.states, length),
            notation.amount(path.cost),
        ),
        None if run.limit().is_some() => lang.stopped_briefly(),
        None => lang.no_path_returned(),
    };
    rows.push(vec![lang.total(), run.counts.expanded.into(), result]);
    Table::new(header(notation, run), rows)
}

/// The same table to fill in. The bounds are part of the answer, and so is the number of rounds.
pub fn blank(notation: Notation, run: &Run, trace: &Trace) -> Table {
    let mut form = Table::new(header(notation, run), []).form();
    super::blank::pad(
        &mut form,
        super::blank::rows(trace.rounds.len(), notation.problem),
    );
    form.rows.push(vec![
        notation.lang.total(),
        Text::default(),
        Text::default(),
    ]);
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
