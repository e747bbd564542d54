//! The report of `search info`.

use super::growth::size;
use super::{Length, NOTHING, Notation, formulation, or_nothing, titled};
use crate::base::lang::Lang;
use crate::document::{Document, Table, Text};
use crate::engine::Path;
use crate::engine::trace::Listing;
use crate::study::exercise::Requirement;
use crate::study::exercise::review::{Review, Sign};
use crate::study::facts::{Facts, Sought};
use crate::study::growth::Size;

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
    let bound = facts.ucs_bound().map(|(depth, bound)| {
        Text::math(format!("{}^{depth}", facts.b)) + " = " + size(lang, bound, 9)
    });
    let counted = |value: Text| {
        if facts.is_counted {
            value
        } else {
            lang.not_computed()
        }
    };
    let states = match &facts.possible_states {
        Some(possible) => vec![
            (
                lang.states_that_exist(),
                sought(lang, possible, |&count| lang.count(count)),
            ),
            (
                lang.reachable_states(),
                if facts.is_counted {
                    lang.count(facts.states)
                } else {
                    lang.too_many_to_count()
                },
            ),
        ],
        None => vec![(lang.states(), lang.count(facts.states))],
    };
    let rows = [
        (
            if facts.is_directed {
                lang.arcs()
            } else {
                lang.edges()
            },
            counted(lang.count(facts.edges)),
        ),
        (lang.branching(), counted(facts.b.into())),
        (
            lang.mean_branching(),
            counted(lang.decimal((facts.mean_b * 100.0).round() / 100.0).into()),
        ),
        (lang.shallowest(), sought(lang, &facts.d, |&d| d.into())),
        (lang.longest(), sought(lang, &facts.m, |&m| m.into())),
        (
            lang.optimal_cost(),
            sought(lang, &facts.optimal_cost, |&cost| notation.amount(cost)),
        ),
        (
            lang.least_cost(),
            or_nothing(facts.epsilon.map(|cost| notation.amount(cost))),
        ),
        (lang.ucs_bound(), or_nothing(bound)),
        (
            lang.simple_paths(),
            sought(lang, &facts.paths, |paths| lang.count(paths.len())),
        ),
    ];
    document.table(Table::new(
        [lang.quantity(), lang.value()],
        states
            .into_iter()
            .chain(rows)
            .map(|(name, value)| vec![name, value]),
    ));
    if let Some(paths) = facts.paths.found().filter(|paths| !paths.is_empty()) {
        let row = |path: &&Path| {
            vec![
                notation.route(&path.states, length),
                (path.states.len() - 1).into(),
                notation.number(path.cost).into(),
            ]
        };
        let paths = Listing::of(paths, length.cap(MOST_PATHS));
        document.table(Table::new(
            [
                notation.task(lang.simple_path()),
                notation.moves_heading(),
                notation.cost_heading(),
            ],
            super::rows(&paths, 3, row),
        ));
    }
    if let Some(review) = review {
        add_review(&mut document, notation, review);
    }
    document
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
    let cell = |sign: &Option<Sign>| {
        or_nothing(sign.map(|sign| lang.sign(sign).bold_if(sign == Sign::None)))
    };
    let rows = review.signs.iter().map(|(mistake, signs)| {
        [lang.mistake(*mistake)]
            .into_iter()
            .chain(signs.iter().map(cell))
            .collect()
    });
    document.table(Table::new(
        [lang.mistake_heading()].into_iter().chain(
            review
                .algorithms
                .iter()
                .map(|&algorithm| notation.algorithm(algorithm)),
        ),
        rows,
    ));
}

pub fn queens(lang: Lang, title: Option<&str>, queens: usize) -> Document {
    let mut document = titled(lang, title, lang.facts());
    let rows = [
        vec![
            lang.states(),
            Text::math(format!("{queens}^{queens}"))
                + " = "
                + size(lang, Size::power(queens as u64, queens as u64), 9),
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
