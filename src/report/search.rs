//! The report on one path search: its table, then its result.

use super::explain::SearchWords;
use super::sketch::{self, Signs};
use super::turns::TurnTable;
use super::{Length, Notation, add_rules, blank, or_nothing, rounds, shortened, titled};
use crate::base::keyword::keywords;
use crate::base::lang::Lang;
use crate::document::{Document, Table, Text, TextRole};
use crate::engine::rules::Rules;
use crate::engine::trace::{RoundAndTurn, RoundTrace, Scene, Trace, Turn};
use crate::engine::{Limit, Method, Outcome, Path, Run, StopTest};
use crate::problem::{Described, Kind, Problem, State, World};
use crate::study::ways::BestRoute;

/// What the user asked to see.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub explain: bool,
    pub blank: bool,
    pub length: Length,
}

keywords! {
    /// What `--only` can keep of a report.
    pub enum Part { Title, Table, Figure, Result }
}

pub struct SearchReport<'a> {
    pub notation: Notation<'a>,
    pub title: Option<&'a str>,
    pub method: Method,
    /// The heuristic, when the command line chose or changed it.
    pub heuristic: Option<String>,
    pub run: &'a Run,
    /// None for a summary.
    pub trace: Option<&'a Trace>,
    /// How the run ends, on a grid that can be drawn.
    pub scene: Option<Scene>,
    pub is_sketched: bool,
    pub cheaper: Option<Path>,
    /// With no goal, the way to each state.
    pub ways: Option<&'a [BestRoute]>,
    /// The graph came in another notation than TOML, so the report says how it was read.
    pub is_imported: bool,
    /// None at all stands for every part.
    pub only: &'a [Part],
    pub view: View,
}

impl<'a> SearchReport<'a> {
    /// The table and the result, with no title and no picture.
    pub fn new(
        notation: Notation<'a>,
        method: Method,
        run: &'a Run,
        trace: Option<&'a Trace>,
    ) -> Self {
        let view = View::default();
        Self {
            notation,
            title: None,
            method,
            heuristic: None,
            run,
            trace,
            scene: None,
            is_sketched: false,
            cheaper: None,
            ways: None,
            is_imported: false,
            only: &[],
            view,
        }
    }

    pub(super) fn words(&self) -> SearchWords<'a> {
        self.notation.searched_by(self.method)
    }

    pub fn shows(&self, part: Part) -> bool {
        self.only.is_empty() || self.only.contains(&part)
    }

    pub fn document(&self) -> Document {
        let lang = self.notation.lang;
        let mut document = self.head();
        if !self.shows(Part::Title) {
            document.hides_title = true;
            document.blocks.clear();
        }
        if let Some(trace) = self
            .trace
            .filter(|_| self.shows(Part::Table) && !self.notation.problem.is_hopeless())
        {
            self.tables(trace, &mut document);
        }
        if self.shows(Part::Result) {
            if self.view.explain {
                document.heading(lang.result());
            }
            document.list(if self.view.blank {
                self.blank_result()
            } else {
                self.result()
            });
            self.add_ways(&mut document);
        }
        if self.is_sketched && self.shows(Part::Figure) {
            self.add_sketch(&mut document);
        }
        document
    }

    fn add_ways(&self, document: &mut Document) {
        /// More are for a program to read.
        const MOST: usize = 200;
        let (notation, lang) = (self.notation, self.notation.lang);
        let Some(ways) = self.ways.filter(|ways| {
            !self.view.blank && ways.len() <= MOST && notation.problem.space.kind() == Kind::Graph
        }) else {
            return;
        };
        let parent = |state: &State| ways.iter().find(|way| way.visit.state == *state)?.parent;
        let line = |way: &BestRoute| {
            let mut path: Vec<_> = std::iter::successors(Some(way.visit.state), parent)
                .take(ways.len())
                .collect();
            path.reverse();
            lang.way_to(
                notation.state(way.visit.state),
                notation.amount(way.visit.g),
                notation.path(&path, self.view.length),
            )
        };
        document.section(
            lang.ways_from(notation.state(notation.problem.start)),
            ways.iter().skip(1).map(line),
        );
    }

    /// The title, and what the user has chosen.
    fn head(&self) -> Document {
        let (notation, lang) = (self.notation, self.notation.lang);
        let mut document = titled(
            lang,
            self.title,
            notation.task(notation.method(self.method)),
        );
        let default = Rules::lecture(self.method.algorithm, notation.problem.space.kind());
        add_rules(
            &mut document,
            self.method.rules.preset,
            &self.method.rules.departures(default, self.method.algorithm),
        );
        if let Some(heuristic) = &self.heuristic {
            document.paragraph(lang.labelled(lang.heuristic(), heuristic.as_str()));
        }
        if let (true, World::Graph(graph)) = (self.is_imported, &*notation.problem.space) {
            let states = lang.count(graph.vertices().len() as u64);
            let edges = lang.count(graph.edges().len() as u64);
            document.paragraph(if graph.is_directed() {
                lang.read_one_way(states, edges)
            } else {
                lang.read_both_ways(states, edges)
            });
        }
        document
    }

    /// The moment of each row that the player steps through, and what to say of it.
    pub fn captions(&self) -> Vec<(RoundAndTurn, Text)> {
        let lang = self.notation.lang;
        let rounds = || self.trace.iter().flat_map(|trace| &trace.rounds);
        let turns: Vec<_> = rounds()
            .flat_map(|round| {
                round
                    .turns
                    .iter()
                    .map(|turn| (round.index, turn.number))
                    .zip(self.explanations(round))
            })
            .collect();
        let whole_round = |round: &RoundTrace| {
            let heading = rounds::heading(self.notation, round).marked(TextRole::New);
            let moment = (round.index, self.run.rounds.get(round.index)?.turns);
            Some((
                moment,
                lang.labelled(heading, self.notation.states(&round.order)),
            ))
        };
        if turns.is_empty() {
            rounds().filter_map(whole_round).collect()
        } else {
            turns
        }
    }

    fn add_sketch(&self, document: &mut Document) {
        const MOST_BOARDS: usize = 100;
        let problem = self.notation.problem;
        let path = self.run.path().map_or(&[][..], |path| &path.states);
        match (&*problem.space, &self.scene) {
            (World::Puzzle(puzzle), _) if (1..=MOST_BOARDS).contains(&path.len()) => {
                document.lines(sketch::boards(self.notation, puzzle, path));
            }
            (World::Grid(grid), Some(scene)) => {
                let waiting = scene.frontier.iter().map(|visit| visit.state);
                let signs = Signs::default()
                    .put('+', TextRole::Plain, waiting)
                    .put('o', TextRole::Plain, scene.expanded.iter().copied())
                    .put('*', TextRole::New, path.iter().copied())
                    .put_ends(problem.start, problem.goals());
                document.lines(sketch::grid(grid, &signs));
                document.paragraph(self.notation.lang.grid_legend());
            }
            _ => {}
        }
    }

    /// The result as a table of one row, for the formats that print nothing but tables.
    pub fn summary_table(&self) -> Table {
        let (notation, lang, counts) = (self.notation, self.notation.lang, self.run.counts);
        let header = [
            lang.algorithm(),
            lang.path(),
            lang.cost(),
            lang.nodes_expanded(),
            lang.largest_frontier(),
        ];
        let path = self.run.path();
        let row = vec![
            notation.algorithm(self.method.algorithm),
            or_nothing(path.map(|path| notation.path(&path.states, Length::Whole))),
            or_nothing(path.map(|path| notation.number(path.cost))),
            counts.expanded.into(),
            counts.max_frontier.into(),
        ];
        Table::new(header, [row])
    }

    fn tables(&self, trace: &Trace, document: &mut Document) {
        let (notation, lang) = (self.notation, self.notation.lang);
        let deepens = self.method.algorithm.deepens();
        for round in trace.rounds.iter().filter(|round| !round.turns.is_empty()) {
            if deepens {
                document.heading(if self.view.blank {
                    rounds::blank_heading(notation, round)
                } else {
                    rounds::heading(notation, round)
                });
            }
            let table = self.words().table(self.view.length);
            document.table(if self.view.blank {
                self.form(table, &round.turns)
            } else {
                table.table(&round.turns).played()
            });
            if self.view.explain {
                if !deepens {
                    document.heading(lang.turn_by_turn());
                }
                document.list(self.explanations(round));
            }
        }
        if deepens {
            document.table(match self.view.blank {
                true => rounds::blank(notation, self.run, trace),
                false => Table {
                    is_played: trace.turns().next().is_none(),
                    ..rounds::table(notation, self.run, trace, self.view.length)
                },
            });
        }
        if self.view.blank {
            return;
        }
        if trace.shortened && self.run.limit().is_some() {
            document.paragraph(lang.only_the_beginning(Text::word("--turns 20..40")));
        } else if trace.shortened {
            document.paragraph(shortened(lang));
        }
    }

    /// Only a table of the whole search gets spare rows:
    /// the teacher who picks turns has said how many.
    fn form(&self, table: TurnTable, turns: &[Turn]) -> Table {
        let needed = self.run.counts.turns;
        let is_from_start = turns.first().is_some_and(|turn| turn.number == 0);
        let is_shortened = self.trace.is_some_and(|trace| trace.shortened);
        if !is_from_start
            || !(is_shortened || turns.last().is_some_and(|turn| turn.number == needed))
        {
            return table.blank(turns);
        }
        let mut form = table.blank(&turns[..1]);
        // A run that is too long to show gets rows for its beginning.
        let rows = if is_shortened {
            turns.len()
        } else {
            needed as usize
        };
        blank::pad(&mut form, blank::rows(rows, self.notation.problem));
        form
    }

    fn explanations(&self, round: &RoundTrace) -> Vec<Text> {
        let label = |number| self.notation.lang.turn_number(number).marked(TextRole::New);
        round
            .turns
            .iter()
            .map(|turn| label(turn.number) + " " + self.words().turn(turn))
            .collect()
    }

    fn result(&self) -> Vec<Text> {
        let (notation, lang) = (self.notation, self.notation.lang);
        let mut lines = match &self.run.outcome {
            Outcome::Found(path) => self.found(path),
            Outcome::Exhausted if !notation.problem.has_goal() => vec![lang.traversed()],
            Outcome::Exhausted if notation.problem.is_hopeless() => vec![lang.wrong_parity()],
            Outcome::Exhausted => vec![lang.no_path()],
            Outcome::Cutoff => vec![lang.cutoff()],
            Outcome::Stopped(limit) => vec![why_stopped(lang, *limit, self.method)],
        };
        let last = self
            .trace
            .and_then(|trace| trace.turns().last())
            .filter(|turn| turn.number == self.run.counts.turns);
        if let Some((turn, (StopTest::Meeting { .. }, backward))) =
            last.zip(last.and_then(|turn| turn.own.as_ref()))
            && self.run.limit().is_none()
        {
            lines.extend(self.words().verdict(turn, self.run.cost(), backward));
        }
        lines.push(lang.labelled(lang.nodes_expanded(), lang.count(self.run.counts.expanded)));
        lines.push(lang.labelled(
            lang.largest_frontier(),
            lang.count(self.run.counts.max_frontier),
        ));
        lines.extend(self.cheaper.iter().map(|best| {
            lang.not_cheapest(
                notation.amount(best.cost),
                notation.route(&best.states, self.view.length),
            )
        }));
        lines
    }

    fn found(&self, path: &Path) -> Vec<Text> {
        let (notation, lang, length) = (self.notation, self.notation.lang, self.view.length);
        let mut lines =
            vec![lang.labelled(self.route_label(), notation.route(&path.states, length))];
        // A puzzle's route is its actions already.
        if notation.problem.space.kind() != Kind::Puzzle && path.states.len() > 1 {
            lines.extend(
                notation
                    .actions(path, length)
                    .map(|actions| lang.labelled(lang.actions(), actions)),
            );
        }
        lines.push(lang.labelled(lang.cost(), notation.amount(path.cost)));
        lines
    }

    fn route_label(&self) -> Text {
        let lang = self.notation.lang;
        if self.notation.problem.space.kind() == Kind::Puzzle {
            lang.moves_of_blank()
        } else {
            lang.path()
        }
    }

    pub(super) fn blank_result(&self) -> Vec<Text> {
        let lang = self.notation.lang;
        [
            (self.route_label(), 40),
            (lang.cost(), 10),
            (lang.nodes_expanded(), 10),
        ]
        .map(|(label, width)| lang.labelled(label, Text::blank(width)))
        .into()
    }
}

/// Whether the report on this problem draws its grid.
pub fn draws_grid(problem: &Problem) -> bool {
    matches!(&*problem.space, World::Grid(grid) if sketch::fits(grid))
}

pub fn why_stopped(lang: Lang, limit: Limit, method: Method) -> Text {
    let stopped = lang.stopped(lang.limit(limit));
    if method.may_circle() {
        stopped + " " + lang.may_circle()
    } else {
        stopped
    }
}
