//! The right answer and the map, on a student's page.

use super::Notation;
use super::feedback::{Feedback, SearchWords, Subject};
use super::scenery::{Labels, ProblemPicture};
use super::search::SearchReport;
use crate::document::{Document, DocumentBlock, TextRole};
use crate::engine::Limits;
use crate::engine::trace::{self, TraceRequest};
use crate::study::ways::solve_with_ways;

/// More than any exercise that can be marked takes.
const MOST_TURNS: u64 = 100_000;

impl Feedback<'_> {
    pub(super) fn add_key(self, document: &mut Document) {
        if !matches!(self.subject, Subject::Program(..) | Subject::ByHand(_)) {
            document.paragraph(self.lang.the_right_answer().marked(TextRole::New));
        }
        match self.subject {
            Subject::Program(..) | Subject::ByHand(_) => {}
            Subject::Search(search) => {
                add_search(document, search);
                add_map(document, search.notation, Labels::for_method(search.method));
            }
            Subject::Climb(climb) => document.table(self.plain_table(&climb.key())),
            Subject::Verification(verification, notation) => {
                verification
                    .key()
                    .iter()
                    .for_each(|table| document.table(self.plain_table(table)));
                add_map(document, notation, Labels::WithH);
            }
        }
    }
}

/// Does a search again, and gives its report to `read`.
pub(super) fn with_search<T>(
    SearchWords { notation, method }: SearchWords,
    mut request: TraceRequest,
    read: impl FnOnce(&SearchReport) -> T,
) -> T {
    let limits = Limits::budget(MOST_TURNS);
    let (run, ways) = solve_with_ways(notation.problem, method, limits);
    request.has_paths = notation.shows_parents(method);
    let trace = trace::record(notation.problem, method, limits, &run, request).ok();
    read(&SearchReport {
        ways: ways.as_deref(),
        ..SearchReport::new(notation, method, &run, trace.as_ref())
    })
}

fn add_search(document: &mut Document, search: SearchWords) {
    for mut block in with_search(search, super::READABLE, |report| report.document().blocks) {
        // This page has no player.
        if let DocumentBlock::Table(table) = &mut block {
            table.is_played = false;
        }
        document.blocks.push(block);
    }
}

fn add_map(document: &mut Document, notation: Notation, labels: Labels) {
    if let Some(scenery) = ProblemPicture::light(notation, labels) {
        document
            .blocks
            .push(DocumentBlock::Figure(scenery.figure(None)));
    }
}
