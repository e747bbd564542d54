//! One question on one problem: what is given, the form to fill in, and the answer.

use crate::document::{Document, DocumentBlock, Figure, Table, Text, TextRole};
use crate::engine::rules::Rule;
use crate::engine::trace::{TraceRequest, TurnRange};
use crate::engine::{Method, Order};
use crate::judge::{AskedColumn, ByHand, Climb, Task, Terms};
use crate::problem::{Described, Kind, Problem, World};
use crate::report::audit::{self, AuditReport, Detail};
use crate::report::feedback::{Feedback, SearchWords, Subject};
use crate::report::key::with_search;
use crate::report::scenery::{Labels, ProblemPicture};
use crate::report::{Length, Notation, READABLE, blank, formulation, rounds};
use crate::study::audit::{HeuristicAudit, Truth};

/// The most goals that a statement names.
const MOST_GOALS: usize = 20;

/// Every turn of a search, or a row for each of its rounds.
pub(super) fn whole(method: Method) -> TraceRequest {
    let turns = (!method.algorithm.deepens()).then_some(TurnRange::ALL);
    TraceRequest { turns, ..READABLE }
}

pub struct PrintedQuestion<'a> {
    pub(super) feedback: Feedback<'a>,
    pub(super) statement: Text,
    /// The variables and the actions of a space.
    pub(super) formulation: Vec<DocumentBlock>,
    pub(super) figure: Option<Figure>,
    /// Its first table gets the blank rows, if there are any.
    pub(super) form: Vec<DocumentBlock>,
    /// The blank rows that it would have alone.
    pub(super) rows: usize,
    pub(super) key: Vec<DocumentBlock>,
    /// The key with all that marking a paper takes.
    pub(super) guide: Vec<DocumentBlock>,
}

impl<'a> PrintedQuestion<'a> {
    /// `heuristic` names the h that the student is given, if any.
    pub fn new(feedback: Feedback<'a>, heuristic: Option<&str>, terms: Option<&Terms>) -> Self {
        let (statement, form, key) = Default::default();
        let mut part = Self {
            feedback,
            statement,
            formulation: Vec::new(),
            figure: None,
            form,
            rows: 0,
            key,
            guide: Vec::new(),
        };
        match feedback.subject {
            Subject::Search(search) => {
                part.state(search.notation, heuristic);
                part.ask_search(search, terms);
            }
            Subject::Verification(_, notation) => {
                part.state(notation, heuristic);
                part.ask_verification(notation);
            }
            Subject::Climb(climb) => part.ask_climb(climb),
            Subject::ByHand(question) => part.ask_by_hand(question),
            Subject::Program(..) => {}
        }
        part
    }

    pub fn with_guide(self, task: &Task, points: f64) -> Self {
        let guide = super::guide::guide(self.feedback, task, points, &self.key);
        Self { guide, ..self }
    }

    pub(super) fn has_problem_of(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|part| part.figure.as_ref().map(|figure| &figure.marks));
        let [own_rules, other_rules] = [self, other].map(|part| {
            let tables = part.formulation.iter().filter_map(DocumentBlock::table);
            Vec::from_iter(tables.map(|table| &table.rows))
        });
        self.statement == other.statement && own == others && own_rules == other_rules
    }

    pub(super) fn has_table(&self) -> bool {
        !self.is_by_hand() && self.form.iter().any(|block| block.table().is_some())
    }

    pub(super) fn add_form(&self, document: &mut Document, rows: usize) {
        let mut form = self.form.clone();
        for (index, table) in form
            .iter_mut()
            .filter_map(DocumentBlock::table_mut)
            .enumerate()
        {
            if index == 0 {
                blank::pad(table, rows);
            }
            table.needs_figure = self.figure.is_some();
        }
        document.blocks.append(&mut form);
    }

    fn state(&mut self, notation: Notation, heuristic: Option<&str>) {
        let lang = notation.lang;
        let labels = if heuristic.is_some() {
            Labels::WithH
        } else {
            Labels::Names
        };
        // To work out a space's states is the exercise, and its picture would show them all.
        if notation.problem.space.kind() != Kind::Space {
            self.figure = ProblemPicture::new(notation, labels)
                .ok()
                .map(|scenery| scenery.figure(None));
        }
        let mut given = Document::untitled(lang);
        formulation::add(&mut given, notation);
        self.formulation = given.blocks;
        self.statement = statement(notation, heuristic);
    }

    fn ask_search(&mut self, search: SearchWords, terms: Option<&Terms>) {
        let SearchWords { notation, method } = search;
        with_search(search, whole(method), |report| {
            let opening =
                Vec::from_iter(report.trace.and_then(|trace| trace.turns().next()).cloned());
            let (mut table, needed) = if method.algorithm.deepens() {
                let header = rounds::header(notation, report.run);
                (Table::new(header, []).form(), report.run.rounds.len())
            } else {
                let table = search.table(Length::Whole).blank(&opening);
                (table, report.run.counts.turns as usize)
            };
            if let Some(terms) = terms
                && !method.algorithm.deepens()
                && !method.algorithm.has_own_loop()
                && notation.layout.columns.is_empty()
                && !notation.has_vertex_columns(method)
            {
                keep_columns(&mut table, &terms.columns);
            }
            let ties =
                if terms.is_some_and(|terms| terms.any_ties) && !method.algorithm.has_own_loop() {
                    TieWording::Any
                } else {
                    TieWording::ByTheRule
                };
            let result = report.blank_result().into_iter().take(2).collect();
            self.form = vec![DocumentBlock::Paragraph(conventions(
                notation, method, ties,
            ))];
            if !terms.is_some_and(Terms::is_result_only) {
                self.form.push(DocumentBlock::Table(table));
            }
            self.form.push(DocumentBlock::List(result));
            self.rows = blank::rows(needed, notation.problem);
            self.key = report.document().blocks;
        });
    }

    fn ask_verification(&mut self, notation: Notation) {
        let problem: &Problem = notation.problem;
        let Ok(truth) = Truth::new(problem) else {
            return;
        };
        let blocks = |detail| {
            let report = AuditReport {
                notation,
                name: "h",
                audit: HeuristicAudit::new(&truth, problem),
                best_nodes: None,
            };
            let blocks = audit::document(notation.lang, None, &[report], detail)
                .blocks
                .into_iter();
            // They come under the question's own heading.
            let lowered = |block| match block {
                DocumentBlock::Heading(text) => {
                    DocumentBlock::Paragraph(text.marked(TextRole::New))
                }
                // A verdict comes before the ways to correct h, which are not asked for.
                DocumentBlock::List(items) => {
                    DocumentBlock::List(items.into_iter().take(1).collect())
                }
                other => other,
            };
            blocks.map(lowered).collect()
        };
        (self.form, self.key) = (blocks(Detail::Blank), blocks(Detail::Tables));
        let lang = notation.lang;
        self.form
            .insert(0, DocumentBlock::Paragraph(lang.how_to_verify()));
        let verdicts = [lang.asks_if_admissible(), lang.asks_if_consistent()];
        // The line for each verdict comes under the table that proves it.
        let tables =
            (0..self.form.len()).filter(|&at| matches!(self.form[at], DocumentBlock::Table(_)));
        for (at, verdict) in Vec::from_iter(tables.zip(verdicts)).into_iter().rev() {
            let line = verdict + " " + Text::blank(10);
            self.form.insert(at + 1, DocumentBlock::List(vec![line]));
        }
    }

    fn ask_by_hand(&mut self, question: &ByHand) {
        let lines = Table::new([self.feedback.lang.your_answer()], []).form();
        self.form = Vec::from_iter((question.lines > 0).then_some(DocumentBlock::Table(lines)));
        self.rows = question.lines;
        let lang = self.feedback.lang;
        let paragraph = |(index, line): (usize, &String)| {
            DocumentBlock::Paragraph(match index {
                0 => lang.labelled(lang.your_answer().marked(TextRole::New), line.as_str()),
                _ => line.as_str().into(),
            })
        };
        self.key = question.answer.iter().enumerate().map(paragraph).collect();
    }

    pub(super) fn is_by_hand(&self) -> bool {
        matches!(self.feedback.subject, Subject::ByHand(_))
    }

    fn ask_climb(&mut self, climb: &Climb) {
        let (lang, start) = (self.feedback.lang, Text::word(climb.start.to_string()));
        self.statement = lang.climb_statement(climb.start.size(), &start);
        let mut key = self.feedback.plain_table(&climb.key());
        let header = [
            lang.step(),
            lang.state(),
            Text::math("h"),
            lang.best_neighbour(),
            lang.improvement() + " (" + lang.yes_or_no(true) + " / " + lang.yes_or_no(false) + ")",
        ];
        let mut first = vec![0usize.into(), start];
        first.resize(header.len(), Text::default());
        self.form = vec![DocumentBlock::Table(Table::new(header, [first]).form())];
        key.header[0] = lang.step();
        self.rows = blank::steps(key.rows.len(), climb.start.size());
        self.key = vec![DocumentBlock::Table(key)];
    }
}

fn statement(notation: Notation, heuristic: Option<&str>) -> Text {
    let (problem, lang) = (notation.problem, notation.lang);
    let start = notation.state(problem.start);
    let goals = notation.names(problem.goals().iter().take(MOST_GOALS).copied());
    let mut statement = match &*problem.space {
        World::Space(_) if goals.is_empty() && problem.has_goal() => {
            lang.search_until(start, notation.goal().unwrap_or_default())
        }
        _ if goals.is_empty() => lang.search_from(start),
        World::Graph(graph) if graph.is_directed() => lang.one_way_statement(start, goals),
        World::Graph(_) => lang.statement(start, goals),
        _ => lang.search_between(start, goals),
    };
    let order = match &*problem.space {
        World::Grid(grid) => &grid.moves.order[..],
        World::Puzzle(puzzle) => &puzzle.order,
        _ => &[],
    };
    if !order.is_empty() {
        let moves = Text::join(
            order.iter().map(|&direction| direction.name(lang).into()),
            ", ",
        );
        statement += Text::from(" ") + lang.moves_in_order(moves);
    }
    match heuristic {
        Some(_) if problem.space.kind() == Kind::Graph => {
            statement += Text::from(" ") + lang.h_is_beside()
        }
        Some(name) => statement += Text::from(" ") + lang.labelled(lang.heuristic(), name) + ".",
        None => {}
    }
    statement
}

/// Each line and row with which a sheet states a space. Other problems are drawn.
pub fn given(feedback: Feedback, heuristic: Option<&str>) -> Vec<String> {
    let (Subject::Search(SearchWords { notation, .. }) | Subject::Verification(_, notation)) =
        feedback.subject
    else {
        return Vec::new();
    };
    if !matches!(*notation.problem.space, World::Space(_)) {
        return Vec::new();
    }
    let mut document = Document::untitled(notation.lang);
    formulation::add(&mut document, notation);
    let rows = document.tables().flat_map(Table::lines);
    let lines = rows.map(|row| Text::join(row.iter().cloned(), " "));
    lines
        .chain([statement(notation, heuristic)])
        .map(|line| line.to_string())
        .collect()
}

/// A form asks for the columns that earn points, after that of the turns.
fn keep_columns(table: &mut Table, asked: &[AskedColumn]) {
    for row in [&mut table.header].into_iter().chain(&mut table.rows) {
        let columns = [
            AskedColumn::Popped,
            AskedColumn::Frontier,
            AskedColumn::Reached,
        ];
        let mut keeps = [true]
            .into_iter()
            .chain(columns.map(|column| asked.contains(&column)));
        row.retain(|_| keeps.next().unwrap_or(true));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TieWording {
    ByTheRule,
    Any,
}

pub(super) fn conventions(notation: Notation, method: Method, ties: TieWording) -> Text {
    let lang = notation.lang;
    let rule = |rule| match rule {
        Rule::Ties(_) if ties == TieWording::Any => lang.any_ties(),
        Rule::Successors(_) if ties == TieWording::Any && !method.algorithm.has_ties() => {
            lang.any_order()
        }
        _ => lang.rules(&[rule]),
    };
    let rules = method.rules.list(method.algorithm).into_iter().map(rule);
    let rules = lang.labelled(lang.conventions(), Text::join(rules, lang.semicolon())) + ".";
    if method.order() == Order::Stack && ties == TieWording::ByTheRule {
        rules + " " + lang.how_to_stack()
    } else {
        rules
    }
}
