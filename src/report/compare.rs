//! The reports of `search compare`: algorithms side by side, on one problem or on a batch.

use super::{Length, Notation, led_by, or_nothing, titled};
use crate::base::cost::Cost;
use crate::document::{Document, Table, Text};
use crate::engine::algorithms::Setting;
use crate::engine::rules::{Algorithm, GoalTest, Memory};
use crate::engine::trace::Listing;
use crate::engine::{Method, Run};
use crate::problem::{Kind, Problem, State};
use crate::study::Runs;
use crate::study::batch::effective_branching;

/// One of the things compared.
pub struct Contender {
    pub method: Method,
    pub problem: Problem,
    /// The heuristic, if the method looks at one, and whether that needs saying.
    pub heuristic: Option<String>,
    pub is_named: bool,
}

pub struct ComparisonReport<'a> {
    pub notation: Notation<'a>,
    pub title: Option<&'a str>,
    pub contenders: &'a [Contender],
}

/// The boards at one depth. A mean is absent where it was not measured.
pub struct DepthMeans {
    pub depth: u32,
    pub boards: usize,
    pub means: Vec<Option<f64>>,
}

impl ComparisonReport<'_> {
    pub(super) fn name(&self, contender: &Contender) -> Text {
        let name = self
            .notation
            .about(&contender.problem)
            .method(contender.method);
        match contender.heuristic.as_deref() {
            Some(heuristic) if contender.is_named => self.notation.lang.using(name, heuristic),
            _ => name,
        }
    }

    pub fn document(&self, runs: &[(Run, Listing<State>)]) -> Document {
        let (notation, lang) = (self.notation, self.notation.lang);
        let mut document = titled(lang, self.title, notation.task(lang.comparison()));
        document.table(self.results(runs));
        document.table(self.properties(runs).aside());
        document
    }

    /// What each contender found, and with how much work.
    fn results(&self, runs: &[(Run, Listing<State>)]) -> Table {
        let (notation, lang) = (self.notation, self.notation.lang);
        // Cells and boards are too many and too long to list in a cell.
        let is_graph = notation.problem.space.kind() == Kind::Graph;
        let columns = |[name, path, moves, cost, nodes, order]: [Text; 6]| {
            if is_graph {
                vec![name, path, moves, cost, nodes, order]
            } else {
                vec![name, moves, cost, nodes]
            }
        };
        let row = |(contender, (run, order)): (&Contender, &(Run, Listing<State>))| {
            let path = run.path();
            columns([
                self.name(contender) + " (" + self.frontier(contender) + ")",
                or_nothing(path.map(|path| notation.path(&path.states, Length::Readable))),
                or_nothing(path.map(|path| path.states.len() - 1)),
                notation.cost_of(run),
                run.counts.expanded.into(),
                notation.states(order),
            ])
        };
        // If the goal is counted, the count is of pops: the goal is popped, but not expanded.
        let counts_goal = |one: &Contender| one.method.rules.count_goal;
        let (count, order) = if self.contenders.iter().all(counts_goal) {
            (lang.nodes_popped(), lang.order_popped())
        } else {
            (lang.nodes_expanded(), lang.order_expanded())
        };
        let header = [
            lang.algorithm(),
            lang.path_found(),
            notation.moves_heading(),
            notation.cost_heading(),
            count,
            order,
        ];
        Table::new(columns(header), self.contenders.iter().zip(runs).map(row))
    }

    /// The largest frontier of each contender, and what it guarantees.
    fn properties(&self, runs: &[(Run, Listing<State>)]) -> Table {
        let lang = self.notation.lang;

        let row = |(contender, (run, _)): (&Contender, &(Run, _))| {
            [self.name(contender), run.counts.max_frontier.into()]
                .into_iter()
                .chain(self.guarantees(contender))
                .collect()
        };
        let header = [
            lang.algorithm(),
            lang.largest_frontier(),
            lang.complete(),
            lang.optimal(),
            lang.time(),
            lang.space(),
        ];
        Table::new(header, self.contenders.iter().zip(runs).map(row))
    }

    /// The lecture's synthesis: one table.
    pub fn synthesis(&self, runs: &[(Run, Listing<State>)]) -> Document {
        const LONGEST_REPEAT: usize = 12;
        let (notation, lang) = (self.notation, self.notation.lang);
        let mut document = titled(lang, self.title, notation.task(lang.comparison()));
        let row = |(contender, (run, _)): (&Contender, &(Run, _))| {
            let [complete, optimal, time, space] = self.guarantees(contender);
            let is_repeated = time == space && time.to_string().len() > LONGEST_REPEAT;
            let space = if is_repeated { lang.idem() } else { space };
            let name = self.name(contender);
            let frontier = self.frontier(contender);
            let rules = contender.method.rules;
            let first = rules.first_depth;
            let (name, frontier) = match contender.method.algorithm {
                Algorithm::Bfs => (name, frontier + " FIFO"),
                Algorithm::Dfs if rules.duplicates.memory() == Memory::Path => {
                    (lang.as_a_tree(name), frontier + " LIFO")
                }
                Algorithm::Dfs => (name, frontier + " LIFO"),
                Algorithm::Ids => (
                    name,
                    lang.stack_with_limits(format!("{first}, {}, {}, …", first + 1, first + 2)),
                ),
                _ => (name, frontier),
            };
            vec![
                name,
                frontier,
                complete,
                optimal,
                time + lang.semicolon() + space,
                notation.cost_of(run) + lang.semicolon() + Text::from(run.counts.expanded),
            ]
        };
        let header = [
            lang.algorithm(),
            lang.frontier_kind(),
            lang.is_complete(),
            lang.optimal_in_cost(),
            lang.time_and_space(),
            lang.and_nodes(notation.cost_heading()),
        ];
        document.table(Table::new(
            header,
            self.contenders.iter().zip(runs).map(row),
        ));
        document
    }

    fn frontier(&self, contender: &Contender) -> Text {
        let lang = self.notation.lang;
        match contender.problem.weight() {
            Some(_) => lang.priority_of(Text::math("g+w×h")),
            None => lang.text(contender.method.algorithm.definition().frontier),
        }
    }

    /// Complete? Optimal? Time, and space. They are those of the rules in force.
    fn guarantees(&self, contender: &Contender) -> [Text; 4] {
        let (method, problem) = (contender.method, &contender.problem);
        let setting = Setting {
            duplicates: method.rules.duplicates,
            tests_early: method.rules.goal_test == GoalTest::Generation,
            is_weighted: problem.weight().is_some_and(|weight| weight > Cost::ONE),
        };
        (method.algorithm.definition().guarantees)(setting)
            .map(|guarantee| self.notation.lang.text(guarantee))
    }

    pub fn batch(&self, layers: &[DepthMeans], runs: Runs, seed: u64) -> Document {
        let lang = self.notation.lang;
        let mut document = titled(lang, self.title, lang.comparison());
        let table = |show: &dyn Fn(f64, u32) -> Option<String>| {
            let row = |layer: &DepthMeans| {
                let cell =
                    |mean: &Option<f64>| or_nothing(mean.and_then(|mean| show(mean, layer.depth)));
                led_by(layer.depth, layer.means.iter().map(cell))
            };
            let names = self.contenders.iter().map(|contender| self.name(contender));
            Table::new(led_by(Text::math("d"), names), layers.iter().map(row))
        };
        document.paragraph(match runs {
            Runs::Count(runs) => lang.mean_expanded(runs, seed),
            Runs::All => lang.mean_expanded_on_all(),
        });
        document.table(table(&|mean, _| Some(lang.fixed(mean, 1))));
        document.heading(lang.effective_branching());
        document.table(
            table(&|mean, depth| Some(lang.fixed(effective_branching(mean, depth)?, 2))).aside(),
        );
        document
    }
}
