//! The report of `search compare --presets`.

use super::{Length, Notation, or_nothing, titled};
use crate::document::{Document, Table};
use crate::study::presets::PresetRun;

/// The first of `variants` is the lecture's.
pub fn document(notation: Notation, title: Option<&str>, variants: &[PresetRun]) -> Document {
    let (lang, lecture) = (notation.lang, variants[0].method);
    let mut document = titled(
        lang,
        title,
        lang.under_every_preset(notation.task(notation.method(lecture))),
    );
    let row = |variant: &PresetRun| {
        let (method, run, compared) = (variant.method, &variant.run, variant.compared);
        let departures = method.rules.departures(lecture.rules, lecture.algorithm);
        let departure = match variant.departure {
            Some((round, turn)) if lecture.algorithm.deepens() => lang.in_round(turn, round + 1),
            Some((_, turn)) => turn.into(),
            None if run.counts.turns > compared && !departures.is_empty() => {
                lang.none_up_to(compared)
            }
            None => lang.none(),
        };
        vec![
            method.rules.preset.to_string().into(),
            run.path().map_or(notation.no_path(run), |path| {
                notation.route(&path.states, Length::Readable)
            }),
            or_nothing(run.cost().map(|cost| notation.number(cost))),
            run.counts.expanded.into(),
            departure,
            or_nothing((!departures.is_empty()).then(|| lang.rules(&departures))),
        ]
    };
    let header = [
        lang.preset(),
        lang.path_found(),
        notation.cost_heading(),
        lang.nodes_expanded(),
        lang.first_departure(),
        lang.other_rules(),
    ];
    document.table(Table::new(header, variants.iter().map(row)));
    document
}
