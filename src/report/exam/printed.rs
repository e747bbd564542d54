//! All that the tool prints for a question,
//! so that a student who hands it back is not asked to account for it.

use super::PrintedQuestion;
use crate::base::rng::Random;
use crate::document::{Block, Document, Text};
use crate::engine::local::{Climber, Local};
use crate::engine::trace::Listing;
use crate::engine::{Limits, trace};
use crate::judge::audit::Printed;
use crate::judge::{Climb, Terms};
use crate::report::audit::{self, AuditReport, Detail};
use crate::report::feedback::{Feedback, Subject};
use crate::report::key::with_search;
use crate::report::local::{Chessboard, LocalReport};
use crate::report::search::{SearchReport, View};
use crate::report::{EACH_ROUND, READABLE};
use crate::study::audit::Audit;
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
    let mut blocks = [
        vec![Block::List(labels.into())],
        part.formulation,
        part.form,
        part.key,
    ]
    .concat();
    let view = View {
        explain: true,
        ..View::default()
    };
    let mut add_document = |document: Document| {
        blocks.extend(document.blocks);
        blocks.push(Block::Heading(document.title));
    };
    match feedback.subject {
        Subject::Search(search) => {
            for request in [READABLE, EACH_ROUND] {
                with_search(search, request, |report| {
                    let (problem, method, run) =
                        (search.notation.problem, search.method, report.run);
                    let scenes =
                        || trace::scenes(problem, method, Limits::default(), &[run.end()]).pop();
                    let whole = SearchReport {
                        title,
                        heuristic: heuristic.map(str::to_owned),
                        scene: crate::report::search::draws_grid(problem)
                            .then(scenes)
                            .flatten(),
                        is_sketched: true,
                        cheaper: run
                            .path()
                            .and_then(|path| optimum::cheaper(problem, method, path)),
                        view,
                        ..SearchReport::new(search.notation, method, run, report.trace)
                    };
                    add_document(whole.document());
                });
            }
        }
        Subject::Program(..) | Subject::ByHand(_) => {}
        Subject::Climb(climb) => add_document(climbed(climb, Chessboard(lang), title, view)),
        Subject::Verification(verification, notation) => {
            let audit = Audit::new(verification.truth(), notation.problem);
            let reports = [AuditReport {
                notation,
                name: heuristic.unwrap_or("h"),
                audit,
                best_nodes: Some(verification.best_nodes().to_vec()),
            }];
            for detail in [
                Detail::Blank,
                Detail::Summary,
                Detail::Tables,
                Detail::Worked,
            ] {
                add_document(audit::document(lang, title, &reports, detail));
            }
        }
    }
    blocks.iter().for_each(|block| add_block(printed, block));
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

fn add_block(printed: &mut Printed, block: &Block) {
    match block {
        Block::Heading(text) | Block::Paragraph(text) | Block::Page(text) => {
            printed.add_paragraph(&text.to_string())
        }
        Block::List(items) => items
            .iter()
            .for_each(|item| printed.add_paragraph(&item.to_string())),
        Block::Lines(lines) => lines
            .iter()
            .for_each(|line| printed.add_row(&line.to_string())),
        Block::Table(table) => {
            for row in table.rows.iter().chain([&table.header]) {
                printed.add_row(&Text::join(row.iter().cloned(), " ").to_string());
            }
        }
        Block::Figure(_) => {}
    }
}
