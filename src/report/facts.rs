//! The report of `search info`.

use super::growth::{FULL_DIGITS, size};
use super::{Length, NOTHING, Notation, formulation, led_by, or_nothing, titled};
use crate::base::lang::Lang;
use crate::document::{Document, Table, Text};
use crate::engine::Path;
use crate::engine::trace::Listing;
use crate::study::exercise::Requirement;
use crate::study::exercise::review::{Review, Symptom};
use crate::study::facts::{Facts, Sought};
use crate::study::growth::LargeCount;

/// The most paths that people are shown.
const MOST_PATHS: usize = 200;

pub fn document(
    notation: Notation,
    title: Option<&str>,
    facts: &Facts,
    review: Option<&Review>,
    length: Length,
) -> Document {
    let lang = notation.lang;
    let mut document = titled(lang, title, lang.facts());
    formulation::add(&mut document, notation);
    document.table(quantities(notation, facts));
    if let Some(paths) = facts.paths.found().filter(|paths| !paths.is_empty()) {
        let row = |path: &&Path| {
            vec![
                notation.route(&path.states, length),
                (path.states.len() - 1).into(),
                notation.number(path.cost).into(),
            ]
        };
        let paths = Listing::of(paths, length.cap(MOST_PATHS));
        let header = [
            notation.task(lang.simple_path()),
            notation.moves_heading(),
            notation.cost_heading(),
        ];
        document.table(super::listed(header, &paths, row));
    }
    if let Some(review) = review {
        add_review(&mut document, notation, review);
    }
    document
}

fn quantities(notation: Notation, facts: &Facts) -> Table {
    let lang = notation.lang;
    let bound = facts.ucs_bound().map(|(depth, bound)| {
        Text::math(format!("{}^{depth}", facts.b)) + " = " + size(lang, bound, FULL_DIGITS)
    });
    let mut table = Table::new([lang.quantity(), lang.value()], []);
    let mut add = |name: Text, value: Text| table.rows.push(vec![name, value]);
    let counted = |value: Text| facts.is_counted.then_some(value);
    if let Some(possible) = &facts.possible_states {
        add(
            lang.states_that_exist(),
            sought(lang, possible, |&count| lang.count(count)),
        );
        let reachable = counted(lang.count(facts.states));
        add(
            lang.reachable_states(),
            reachable.unwrap_or(lang.too_many_to_count()),
        );
    } else {
        add(lang.states(), lang.count(facts.states));
    }
    let counted = |value: Text| counted(value).unwrap_or(lang.not_computed());
    let edges = if facts.is_directed {
        lang.arcs()
    } else {
        lang.edges()
    };
    add(edges, counted(lang.count(facts.edges)));
    add(lang.branching(), counted(facts.b.into()));
    let mean = lang.decimal((facts.mean_b * 100.0).round() / 100.0);
    add(lang.mean_branching(), counted(mean.into()));
    add(lang.shallowest(), sought(lang, &facts.d, |&d| d.into()));
    add(lang.longest(), sought(lang, &facts.m, |&m| m.into()));
    let optimum = sought(lang, &facts.optimal_cost, |&cost| notation.amount(cost));
    add(lang.optimal_cost(), optimum);
    let epsilon = facts.epsilon.map(|cost| notation.amount(cost));
    add(lang.least_cost(), or_nothing(epsilon));
    add(lang.ucs_bound(), or_nothing(bound));
    let paths = sought(lang, &facts.paths, |paths| lang.count(paths.len()));
    add(lang.simple_paths(), paths);
    table
}

fn add_review(document: &mut Document, notation: Notation, review: &Review) {
    let lang = notation.lang;
    let row = |&(requirement, holds): &(Requirement, bool)| {
        vec![
            requirement.to_string().into(),
            lang.yes_or_no(holds),
            lang.requirement(requirement),
        ]
    };
    document.heading(lang.as_an_exercise());
    document.table(Table::new(
        [lang.property(), lang.value(), lang.meaning()],
        review.properties.iter().map(row),
    ));
    let cell = |sign: &Option<Symptom>| {
        or_nothing(sign.map(|sign| lang.sign(sign).bold_if(sign == Symptom::None)))
    };
    let rows = review
        .signs
        .iter()
        .map(|(mistake, signs)| led_by(lang.mistake(*mistake), signs.iter().map(cell)));
    let names = review.algorithms.iter().map(|&own| notation.algorithm(own));
    document.table(Table::new(led_by(lang.mistake_heading(), names), rows));
}

pub fn queens(lang: Lang, title: Option<&str>, queens: usize) -> Document {
    let mut document = titled(lang, title, lang.facts());
    let rows = [
        vec![
            lang.states(),
            Text::math(format!("{queens}^{queens}"))
                + " = "
                + size(
                    lang,
                    LargeCount::power(queens as u64, queens as u64),
                    FULL_DIGITS,
                ),
        ],
        vec![lang.neighbours(), lang.count(queens * (queens - 1))],
    ];
    document.table(Table::new([lang.quantity(), lang.value()], rows));
    document
}

fn sought<T>(lang: Lang, value: &Sought<T>, show: impl Fn(&T) -> Text) -> Text {
    match value {
        Sought::Found(value) => show(value),
        Sought::Absent => NOTHING.into(),
        Sought::NotComputed => lang.not_computed(),
    }
}
