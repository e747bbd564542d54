//! A variant as a question that a course platform marks by itself.

use super::NOTHING;
use super::exam::{Paper, conventions};
use super::search::SearchReport;
use crate::base::cost::Cost;
use crate::document::Text;
use crate::document::quiz::{Gap, Part, Question};
use crate::engine::Priority;

impl Question {
    pub fn new(paper: &Paper, rows: &[usize]) -> Self {
        let problem = paper.searches[0].notation.problem;
        let mut facts = Vec::new();
        problem.space.edges([], |from, to, cost| {
            facts.push(format!(
                "{}–{} {cost}",
                problem.name(from),
                problem.name(to)
            ))
        });
        let informed = paper
            .searches
            .iter()
            .find(|search| search.method.rules.need_h(search.method.algorithm))
            .map(|search| search.notation.problem);
        facts.extend(informed.iter().flat_map(|problem| {
            problem
                .space
                .states()
                .map(|state| format!("h({})={}", problem.name(state), problem.plain_h(state)))
        }));
        Self {
            code: paper.code.to_owned(),
            statement: paper.statement(),
            figure: paper.figure.clone(),
            description: facts.join(", "),
            parts: paper
                .searches
                .iter()
                .zip(rows)
                .map(|(search, &rows)| part(search, rows))
                .collect(),
        }
    }
}

fn part(search: &SearchReport, rows: usize) -> Part {
    let (notation, lang, problem) = (
        search.notation,
        search.notation.lang,
        search.notation.problem,
    );
    let choices: Vec<_> = problem
        .space
        .states()
        .map(|state| problem.name(state))
        .chain([NOTHING.to_owned()])
        .collect();
    let popped: Vec<_> = search
        .trace
        .iter()
        .flat_map(|trace| trace.turns())
        .filter_map(|turn| turn.popped.as_ref())
        .collect();
    let priority = search.method.priority();
    let row = |index: usize| {
        // Of the spare rows, only the first earns a point: for stopping there.
        let (node, weight) = (popped.get(index), u32::from(index <= popped.len()));
        let right = node.map_or(NOTHING.to_owned(), |node| problem.name(node.visit.state));
        let value = node.map_or(Cost::ZERO, |node| {
            if priority.is_some() {
                node.priority
            } else {
                node.visit.g
            }
        });
        vec![
            Gap::Choice {
                weight,
                choices: choices.clone(),
                right,
            },
            Gap::Number {
                weight: u32::from(node.is_some()),
                right: value,
            },
        ]
    };
    Part {
        heading: notation.method(search.method),
        notes: vec![conventions(notation, search.method), lang.how_to_choose()],
        header: vec![
            lang.turn(),
            lang.popped(),
            Text::math(priority.unwrap_or(Priority::G).letter()),
        ],
        rows: (0..rows).map(row).collect(),
        results: vec![(
            lang.labelled(lang.cost(), ""),
            Gap::Number {
                weight: 2,
                right: search.run.cost().unwrap_or_default(),
            },
        )],
    }
}
