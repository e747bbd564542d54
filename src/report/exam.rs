//! The sheet that a student gets, and its key.

use super::search::SearchReport;
use super::turns::TurnTable;
use super::{Length, Notation, rounds};
use crate::document::{Block, Document, Figure, Table, Text};
use crate::engine::{Method, Order};

/// One variant of an exam, with each of its searches done.
pub struct Paper<'a> {
    pub code: &'a str,
    pub figure: Figure,
    pub searches: Vec<SearchReport<'a>>,
}

/// For each search, the rows of its blank table: the same on every sheet, and more than any needs.
pub fn blank_rows(papers: &[Paper], of: impl Fn(&SearchReport) -> usize) -> Vec<usize> {
    let most = |index: usize| {
        papers
            .iter()
            .map(|paper| of(&paper.searches[index]))
            .max()
            .unwrap_or(0)
    };
    let states = papers.first().map_or(0, |paper| {
        paper.searches[0].notation.problem.space.states().count()
    });
    (0..papers.first().map_or(0, |paper| paper.searches.len()))
        .map(|index| (most(index) + 1).next_multiple_of(4).max(states + 2))
        .collect()
}

/// The rows that a search's table has, below turn 0.
pub fn rows_needed(search: &SearchReport) -> usize {
    if search.method.algorithm.deepens() {
        search.run.rounds.len()
    } else {
        search.run.counts.turns as usize
    }
}

pub(super) fn conventions(notation: Notation, method: Method) -> Text {
    let lang = notation.lang;
    let rules = lang.labelled(
        lang.conventions(),
        lang.rules(&method.rules.list(method.algorithm)),
    ) + ".";
    if method.order() == Order::Stack {
        rules + " " + lang.how_to_stack()
    } else {
        rules
    }
}

impl Paper<'_> {
    pub(super) fn statement(&self) -> Text {
        let notation = self.searches[0].notation;
        let (problem, lang) = (notation.problem, notation.lang);
        let statement = lang.statement(
            notation.state(problem.start),
            Text::join(
                problem.goals().iter().map(|&goal| notation.state(goal)),
                ", ",
            ),
        );
        let has_h = self
            .searches
            .iter()
            .any(|search| search.method.rules.need_h(search.method.algorithm));
        if has_h {
            statement + " " + lang.h_is_beside()
        } else {
            statement
        }
    }

    pub fn sheet(&self, rows: &[usize]) -> Document {
        let lang = self.searches[0].notation.lang;
        let mut document = Document::new(lang, lang.sheet_title(self.code));
        document.paragraph(lang.labelled(lang.your_name(), Text::blank(50)));
        document.paragraph(self.statement() + " " + lang.how_to_fill(self.code));
        document.blocks.push(Block::Figure(self.figure.clone()));
        for (search, &rows) in self.searches.iter().zip(rows) {
            let (notation, method) = (search.notation, search.method);
            // A loose page must still tell its variant.
            document.heading(notation.method(method) + " (" + self.code + ")");
            document.paragraph(conventions(notation, method));
            let opening = search
                .trace
                .into_iter()
                .flat_map(|trace| trace.turns())
                .take(1)
                .cloned()
                .collect::<Vec<_>>();
            let mut form = match method.algorithm.deepens() {
                true => Table::new(rounds::header(notation, search.run), []).form(),
                false => TurnTable {
                    notation,
                    method,
                    length: Length::Whole,
                }
                .blank(&opening),
            };
            let (width, is_numbered) = (form.header.len(), !method.algorithm.deepens());
            let row = |number: usize| {
                [if is_numbered {
                    number.into()
                } else {
                    Text::default()
                }]
                .into_iter()
                .chain(vec![Text::default(); width - 1])
                .collect()
            };
            form.rows.extend((1..=rows).map(row));
            document.table(form);
            document.list(search.blank_result().into_iter().take(2));
        }
        document
    }

    pub fn key(&self) -> Document {
        let lang = self.searches[0].notation.lang;
        let mut document = Document::new(lang, lang.key_title(self.code));
        document.blocks.push(Block::Figure(self.figure.clone()));
        for part in self.searches.iter().map(SearchReport::document) {
            document.heading(part.title);
            document.blocks.extend(part.blocks);
        }
        document
    }
}

/// The documents one after another, each on a new page.
pub fn bound(documents: impl IntoIterator<Item = Document>) -> Option<Document> {
    documents.into_iter().reduce(|mut all, next| {
        all.blocks.push(Block::Page(next.title));
        all.blocks.extend(next.blocks);
        all
    })
}
