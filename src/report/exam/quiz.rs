//! Each variant as a question that a course platform marks by itself.

use super::ExamPaper;
use super::part::{TieWording, conventions};
use crate::base::cost::Cost;
use crate::document::Text;
use crate::document::quiz::{QuizGap, QuizQuestion, QuizSection};
use crate::engine::Priority;
use crate::report::feedback::SearchWords;
use crate::report::key::with_search;
use crate::report::search::SearchReport;
use crate::report::{EACH_ROUND, NOTHING, READABLE, blank};

/// All the questions of `papers` are searches on one map.
pub fn quiz(papers: &[ExamPaper]) -> Vec<QuizQuestion> {
    let needed = |search: SearchWords| {
        with_search(search, READABLE, |report| {
            blank::rows(report.run.counts.turns as usize, search.notation.problem)
        })
    };
    let most = |index: usize| {
        papers
            .iter()
            .filter_map(|paper| paper.parts[index].feedback.search())
            .map(needed)
            .max()
    };
    let rows: Vec<_> = (0..papers.first().map_or(0, |paper| paper.parts.len()))
        .filter_map(most)
        .collect();
    papers.iter().map(|paper| question(paper, &rows)).collect()
}

fn question(paper: &ExamPaper, rows: &[usize]) -> QuizQuestion {
    let searches: Vec<_> = paper
        .parts
        .iter()
        .filter_map(|part| part.feedback.search())
        .collect();
    let problem = searches[0].notation.problem;
    let mut facts = Vec::new();
    problem.space.edges([], |from, to, cost| {
        let (from, to) = (problem.name(from), problem.name(to));
        facts.push(format!("{from}–{to} {cost}"));
    });
    if searches
        .iter()
        .any(|search| search.method.rules.need_h(search.method.algorithm))
    {
        let h = |state| format!("h({})={}", problem.name(state), problem.plain_h(state));
        facts.extend(problem.space.states().map(h));
    }
    let part = |(&search, &rows): (&SearchWords, &usize)| {
        with_search(search, EACH_ROUND, |report| part(report, rows))
    };
    QuizQuestion {
        code: paper.code.to_owned(),
        statement: paper.parts[0].statement.clone(),
        figure: paper.parts[0].figure.clone().unwrap_or_default(),
        description: facts.join(", "),
        parts: searches.iter().zip(rows).map(part).collect(),
    }
}

fn part(search: &SearchReport, rows: usize) -> QuizSection {
    let notation = search.notation;
    let (lang, problem) = (notation.lang, notation.problem);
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
        let node = popped.get(index);
        let state = QuizGap::Choice {
            // Of the spare rows, only the first earns a point: for stopping there.
            weight: u32::from(index <= popped.len()),
            choices: choices.clone(),
            right: node.map_or(NOTHING.to_owned(), |node| problem.name(node.visit.state)),
        };
        let value = QuizGap::Number {
            weight: u32::from(node.is_some()),
            right: node.map_or(Cost::ZERO, |node| {
                priority.map_or(node.visit.g, |_| node.priority)
            }),
        };
        vec![state, value]
    };
    QuizSection {
        heading: notation.method(search.method),
        notes: vec![
            conventions(notation, search.method, TieWording::ByTheRule),
            lang.how_to_choose(),
        ],
        header: vec![
            lang.turn(),
            lang.popped(),
            Text::math(priority.unwrap_or(Priority::G).letter()),
        ],
        rows: (0..rows).map(row).collect(),
        results: vec![(
            lang.labelled(lang.cost(), ""),
            QuizGap::Number {
                weight: 2,
                right: search.run.cost().unwrap_or_default(),
            },
        )],
    }
}
