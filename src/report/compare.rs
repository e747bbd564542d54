//! The reports of `search compare`: algorithms side by side, on one problem or on a batch.

use super::{NOTHING, Notation, or_nothing, titled};
use crate::study::Runs;
use crate::study::batch::effective_branching;
use crate::base::cost::Cost;
use crate::document::{Document, Table, Text};
use crate::engine::{Method, Outcome, Run};
use crate::problem::{Kind, Problem, State};
use crate::engine::rules::{Algorithm, Duplicates, GoalTest, Memory};
use crate::engine::trace::Listing;

/// One of the things compared.
pub struct Contender {
    pub method: Method,
    pub problem: Problem,
    /// The heuristic, if the method looks at one, and whether that needs saying.
    pub heuristic: Option<String>,
    pub is_named: bool,
}

pub struct Comparison<'a> {
    pub notation: Notation<'a>,
    pub title: Option<&'a str>,
    pub contenders: &'a [Contender],
}

/// The boards at one depth. A mean is absent where it was not measured.
pub struct Layer {
    pub depth: u32,
    pub boards: usize,
    pub means: Vec<Option<f64>>,
}

impl Comparison<'_> {
    pub(super) fn name(&self, contender: &Contender) -> Text {
        let name = self.notation.about(&contender.problem).method(contender.method);
        match contender.heuristic.as_deref().filter(|_| contender.is_named) {
            Some(heuristic) => self.notation.lang.using(name, heuristic),
            None => name,
        }
    }

    pub fn document(&self, runs: &[(Run, Listing<State>)]) -> Document {
        let (notation, lang) = (self.notation, self.notation.lang);
        let mut document = titled(lang, self.title, notation.task(lang.comparison()));
        // Cells and boards are too many and too long to list in a cell.
        let is_graph = notation.problem.space.kind() == Kind::Graph;
        let columns = |cells: [Text; 6]| {
            let is_shown = |column| is_graph || column != 1 && column != 5;
            cells
                .into_iter()
                .enumerate()
                .filter(|&(column, _)| is_shown(column))
                .map(|(_, cell)| cell)
                .collect::<Vec<_>>()
        };
        let row = |(contender, (run, order)): (&Contender, &(Run, Listing<State>))| {
            let path = run.path();
            let ending =
                if let Outcome::Stopped(_) = run.outcome { lang.stopped_briefly() } else { lang.no_path_returned() };
            columns([
                self.name(contender) + " (" + self.frontier(contender) + ")",
                path.map_or(NOTHING.into(), |path| notation.path(&path.states, false)),
                or_nothing(path.map(|path| path.states.len() - 1)),
                path.map_or(ending, |path| notation.number(path.cost).into()),
                run.counts.expanded.into(),
                notation.states(order),
            ])
        };
        let header = [
            lang.algorithm(),
            lang.path_found(),
            lang.steps(),
            notation.cost_heading(),
            lang.nodes_popped(),
            lang.order_popped(),
        ];
        document.table(Table::new(columns(header), self.contenders.iter().zip(runs).map(row)));

        let row = |(contender, (run, _)): (&Contender, &(Run, _))| {
            [self.name(contender), run.counts.max_frontier.into()]
                .into_iter()
                .chain(self.guarantees(contender))
                .collect()
        };
        let header =
            [lang.algorithm(), lang.largest_frontier(), lang.complete(), lang.optimal(), lang.time(), lang.space()];
        document.table(Table::new(header, self.contenders.iter().zip(runs).map(row)).aside());
        document
    }

    fn frontier(&self, contender: &Contender) -> Text {
        let lang = self.notation.lang;
        match contender.method.algorithm {
            Algorithm::Bfs => lang.queue(),
            Algorithm::Dfs => lang.stack(),
            Algorithm::Dls => lang.stack_with_one_limit(),
            Algorithm::Ids => lang.stack_with_limit(),
            Algorithm::Rbfs => lang.path_and_siblings(),
            Algorithm::Beam => lang.best_of_each_level(),
            Algorithm::Bidirectional => lang.two_heaps(),
            Algorithm::Astar if contender.problem.weight().is_some() => lang.priority_of(Text::math("g+w×h")),
            Algorithm::Idastar => lang.stack_with_threshold(),
            Algorithm::Ucs => lang.priority_of(Text::math("g")),
            Algorithm::Greedy => lang.priority_of(Text::math("h")),
            Algorithm::Astar => lang.priority_of(Text::math("g+h")),
        }
    }

    /// Complete? Optimal? Time, and space. They are those of the rules in force.
    fn guarantees(&self, Contender { method, problem, .. }: &Contender) -> [Text; 4] {
        let (lang, duplicates) = (self.notation.lang, method.rules.duplicates);
        let is_early = method.rules.goal_test == GoalTest::Generation;
        let is_tree = duplicates.memory() == Memory::Path;
        let unless = |is_lost: bool, guarantee| if is_lost { lang.no() } else { guarantee };
        let may_circle = duplicates.may_circle();
        let misses_updates = is_early || duplicates == Duplicates::Reached;
        let order = |size: &str| Text::math(format!("O({size})"));
        let stack = |size| order(if is_tree { size } else { "b^m" });
        match method.algorithm {
            Algorithm::Bfs => {
                let size = order(if is_early { "b^d" } else { "b^(d+1)" });
                [lang.if_b_finite(), lang.if_costs_equal(), size.clone(), size]
            }
            Algorithm::Dfs => [unless(may_circle, lang.if_space_finite()), lang.no(), order("b^m"), stack("bm")],
            Algorithm::Ids => [lang.if_b_finite(), unless(!is_tree, lang.if_costs_equal()), order("b^d"), stack("bd")],
            Algorithm::Dls => [unless(!is_tree, lang.if_goal_within_limit()), lang.no(), order("b^ℓ"), stack("bℓ")],
            Algorithm::Rbfs => {
                [lang.if_costs_positive(), unless(is_early, lang.if_admissible()), lang.exponential(), order("bd")]
            }
            Algorithm::Beam => [lang.no(), lang.no(), order("kbm"), order("km")],
            Algorithm::Bidirectional => {
                let size = order("b^(1+⌊C*/2ε⌋)");
                [lang.if_costs_positive(), lang.yes(), size.clone(), size]
            }
            Algorithm::Ucs => {
                let size = order("b^(1+⌊C*/ε⌋)");
                [lang.if_costs_positive(), unless(misses_updates, lang.yes()), size.clone(), size]
            }
            Algorithm::Greedy => [unless(may_circle, lang.in_finite_graph()), lang.no(), order("b^m"), order("b^m")],
            Algorithm::Astar => {
                let needs =
                    if duplicates.memory() == Memory::Expanded { lang.if_consistent() } else { lang.if_admissible() };
                let needs = if problem.weight().is_some_and(|weight| weight > Cost::ONE) {
                    lang.within_weight()
                } else {
                    needs
                };
                [lang.if_costs_positive(), unless(misses_updates, needs), lang.exponential(), lang.exponential()]
            }
            Algorithm::Idastar => {
                [lang.if_costs_positive(), unless(!is_tree, lang.if_admissible()), lang.exponential(), stack("bd")]
            }
        }
    }

    pub fn batch(&self, layers: &[Layer], runs: Runs, seed: u64) -> Document {
        let lang = self.notation.lang;
        let mut document = titled(lang, self.title, lang.comparison());
        let table = |show: &dyn Fn(f64, u32) -> Option<String>| {
            let row = |layer: &Layer| {
                let cells = layer.means.iter().map(|mean| or_nothing(mean.and_then(|mean| show(mean, layer.depth))));
                [layer.depth.into()].into_iter().chain(cells).collect()
            };
            let header =
                [Text::math("d")].into_iter().chain(self.contenders.iter().map(|contender| self.name(contender)));
            Table::new(header, layers.iter().map(row))
        };
        document.paragraph(match runs {
            Runs::Count(runs) => lang.mean_expanded(runs, seed),
            Runs::All => lang.mean_expanded_on_all(),
        });
        document.table(table(&|mean, _| Some(lang.fixed(mean, 1))));
        document.heading(lang.effective_branching());
        document.table(table(&|mean, depth| Some(lang.fixed(effective_branching(mean, depth)?, 2))).aside());
        document
    }
}
