//! All that the tool prints for a question,
//! so that a student who hands it back is not asked to account for it.

use super::PrintedQuestion;
use crate::base::rng::Random;
use crate::document::{Document, DocumentBlock, Text};
use crate::engine::local::{Climber, Local};
use crate::engine::trace::Listing;
use crate::engine::{Limits, trace};
use crate::judge::audit::Printed;
use crate::judge::{Climb, Terms};
use crate::report::audit::{self, AuditReport, Detail};
use crate::report::feedback::{Feedback, Subject};
use crate::report::key::with_search;
use crate::report::local::{Chessboard, LocalReport};
use crate::report::search::{SearchReport, View, draws_grid};
use crate::report::{EACH_ROUND, READABLE};
use crate::study::audit::HeuristicAudit;
use crate::study::optimum;

pub fn add(
    printed: &mut Printed,
    feedback: Feedback,
    title: Option<&str>,
    heuristic: Option<&str>,
    terms: Option<&Terms>,
) {
    let lang = feedback.lang;
    let part = PrintedQuestion::new(feedback, heuristic, terms);
    let labels = [
        lang.your_name(),
        lang.student_id(),
        lang.question(""),
        lang.worth(1.0),
        lang.worth(2.0),
        lang.how_to_fill(""),
        lang.keep_the_code(""),
        lang.sheet_title(""),
        feedback.subject(),
        part.statement,
    ];
    let mut blocks = vec![DocumentBlock::List(labels.into())];
    blocks.extend([part.formulation, part.form, part.key].concat());
    for document in solutions(feedback, title, heuristic) {
        blocks.extend(document.blocks);
        blocks.push(DocumentBlock::Heading(document.title));
    }
    blocks.iter().for_each(|block| add_block(printed, block));
}

/// What the commands print when they solve the question, in each of their forms.
fn solutions(feedback: Feedback, title: Option<&str>, heuristic: Option<&str>) -> Vec<Document> {
    let view = View {
        explain: true,
        ..View::default()
    };
    match feedback.subject {
        Subject::Search(search) => [READABLE, EACH_ROUND]
            .map(|request| {
                with_search(search, request, |run| searched(run, title, heuristic, view))
            })
            .into(),
        Subject::Program(..) | Subject::ByHand(_) => Vec::new(),
        Subject::Climb(climb) => vec![climbed(climb, Chessboard(feedback.lang), title, view)],
        Subject::Verification(verification, notation) => {
            let reports = [AuditReport {
                notation,
                name: heuristic.unwrap_or("h"),
                audit: HeuristicAudit::new(&verification.truth, notation.problem),
                best_nodes: Some(verification.best_nodes.clone()),
            }];
            [
                Detail::Blank,
                Detail::Summary,
                Detail::Tables,
                Detail::Worked,
            ]
            .map(|detail| audit::document(feedback.lang, title, &reports, detail))
            .into()
        }
    }
}

fn searched(
    bare: &SearchReport,
    title: Option<&str>,
    heuristic: Option<&str>,
    view: View,
) -> Document {
    let (problem, method, run) = (bare.notation.problem, bare.method, bare.run);
    let last_scene = || trace::scenes(problem, method, Limits::default(), &[run.end()]).pop();
    let whole = SearchReport {
        title,
        heuristic: heuristic.map(str::to_owned),
        scene: draws_grid(problem).then(last_scene).flatten(),
        is_sketched: true,
        cheaper: run
            .path()
            .and_then(|path| optimum::cheaper(problem, method, path)),
        view,
        ..SearchReport::new(bare.notation, method, run, bare.trace)
    };
    whole.document()
}

fn climbed(climb: &Climb, terrain: Chessboard, title: Option<&str>, view: View) -> Document {
    let method = Local::CLIMB;
    let mut steps = Listing::new(usize::MAX);
    let mut climber = Climber::new(method, 0, Random::new(0), method.default_budget());
    let trial = climber.run(climb.start.clone(), |state, step| {
        steps.push((state.clone(), step))
    });
    LocalReport {
        terrain,
        title,
        method,
        seed: None,
        trial: &trial,
        steps: Some(&steps),
        view,
    }
    .document()
}

fn add_block(printed: &mut Printed, block: &DocumentBlock) {
    match block {
        DocumentBlock::Heading(text)
        | DocumentBlock::Paragraph(text)
        | DocumentBlock::Page(text) => printed.add_paragraph(&text.to_string()),
        DocumentBlock::List(items) => items
            .iter()
            .for_each(|item| printed.add_paragraph(&item.to_string())),
        DocumentBlock::Lines(lines) => lines
            .iter()
            .for_each(|line| printed.add_row(&line.to_string())),
        DocumentBlock::Table(table) => {
            let line = |row: &Vec<Text>| Text::join(row.iter().cloned(), " ").to_string();
            printed.add_row(&line(&table.header));
            printed.add_table(&Vec::from_iter(table.rows.iter().map(line)));
        }
        DocumentBlock::Figure(_) => {}
    }
}
