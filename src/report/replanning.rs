//! The report of LPA* and D* Lite: a row per plan, then each plan's turns.

use super::search::View;
use super::sketch::{self, Signs};
use super::{NOTHING, Notation, add_rules, or_nothing, shortened, titled};
use crate::base::cost::Cost;
use crate::document::{Document, NO_BREAK, Table, Text, TextRole};
use crate::engine::Path;
use crate::engine::incremental::{QueueKey, QueuePop, Update};
use crate::engine::rules::{Algorithm, Planner, Rule, Rules};
use crate::engine::trace::{Listing, RepairTurn};
use crate::problem::changing::Change;
use crate::problem::{State, World};
use crate::study::replanning::{RepairedPlan, SHOWN_PLANS};

/// The most plans that people are shown in the overview.
const MOST_ROWS: usize = 200;

pub struct ReplanningReport<'a> {
    pub notation: Notation<'a>,
    pub title: Option<&'a str>,
    pub planner: Planner,
    pub rules: Rules,
    pub plans: &'a [RepairedPlan],
    /// That of a robot among hidden walls.
    pub route: Option<&'a Path>,
    pub view: View,
}

impl ReplanningReport<'_> {
    fn name(&self) -> &'static str {
        if self.planner == Planner::Lpastar {
            "LPA*"
        } else {
            "D* Lite"
        }
    }

    pub fn document(&self) -> Document {
        let (notation, lang) = (self.notation, self.notation.lang);
        let mut document = titled(lang, self.title, notation.task(self.name().into()));
        let default = Rules::lecture(Algorithm::Astar, notation.problem.space.kind());
        let mut departures = self.rules.departures(default, Algorithm::Astar);
        if self.rules.blocked_cells != default.blocked_cells {
            departures.push(Rule::BlockedCells(self.rules.blocked_cells));
        }
        add_rules(&mut document, self.rules.preset, &departures);
        if !self.view.blank {
            document.table(self.overview());
            if let Some(route) = self.route {
                self.add_route(&mut document, route);
            }
        }
        let mut is_shortened = false;
        for (number, plan) in self.plans.iter().enumerate() {
            match plan.trace.as_ref().map(|trace| &trace.turns) {
                Some(Some(turns)) => {
                    is_shortened |=
                        !turns.is_whole() || turns.iter().any(|turn| !turn.queue.is_whole());
                    document.heading(self.heading(number, plan));
                    self.add_plan(&mut document, plan, turns);
                }
                Some(None) if number == SHOWN_PLANS => {
                    document.paragraph(lang.more_plans(SHOWN_PLANS, Text::word("--turns all")))
                }
                _ => {}
            }
        }
        document.list(is_shortened.then(|| shortened(lang)));
        document
    }

    fn cost(&self, cost: Option<Cost>) -> Text {
        cost.map_or(self.notation.lang.no_path_returned(), |cost| {
            self.notation.number(cost).into()
        })
    }

    /// A row for each plan. Only the repairs of LPA* are also compared with the naive repair.
    fn overview(&self) -> Table {
        let lang = self.notation.lang;
        let has_naive = self.planner == Planner::Lpastar && self.plans.len() > 1;
        let mut header = vec![lang.plan(), lang.change()];
        let methods = [self.name().into(), lang.scratch()].into_iter();
        for method in methods.chain(has_naive.then(|| lang.naive())) {
            header.extend([lang.cost_of(&method), lang.expansions_of(&method)]);
        }
        if has_naive {
            header.extend([lang.debt(), lang.stale()]);
        }
        let width = header.len();
        let row = |&(number, plan): &(usize, &RepairedPlan)| {
            self.plan_row(number, plan)[..width].to_vec()
        };
        let plans = Listing::of(
            self.plans.iter().enumerate(),
            self.view.length.cap(MOST_ROWS),
        );
        let mut table = super::listed(header, &plans, row);
        if self.plans.len() > 1 {
            table.rows.push(self.totals()[..width].to_vec());
        }
        table
    }

    fn plan_row(&self, number: usize, plan: &RepairedPlan) -> [Text; 10] {
        let (notation, lang) = (self.notation, self.notation.lang);
        let cost = plan.path.as_ref().map(|path| path.cost);
        let debt = plan.naive.and_then(|naive| naive.cost?.checked_sub(cost?));
        [
            number.into(),
            self.change(number, &plan.change),
            self.cost(cost),
            plan.expanded.into(),
            or_nothing(plan.scratch.map(|(cost, _)| self.cost(cost))),
            or_nothing(plan.scratch.map(|(_, expanded)| expanded)),
            or_nothing(plan.naive.map(|naive| match naive.cost {
                Some(cost) => notation.number(cost).into(),
                None => lang.fails(),
            })),
            or_nothing(plan.naive.map(|naive| match naive.was_broken {
                true => naive.expanded.into(),
                false => lang.intact(),
            })),
            or_nothing(debt.map(|debt| notation.number(debt))),
            or_nothing((number > 0).then(|| self.cost(plan.stale))),
        ]
    }

    /// Each sum stands under the expansions of its method.
    fn totals(&self) -> [Text; 10] {
        // A robot's whole effort counts. Scripted changes are measured without the first plan.
        let (label, counted) = match self.route {
            Some(_) => (self.notation.lang.total(), self.plans),
            None => (self.notation.lang.total_of_repairs(), &self.plans[1..]),
        };
        let sum = |of: fn(&RepairedPlan) -> Option<u64>| {
            or_nothing(counted.iter().map(of).sum::<Option<u64>>())
        };
        let mut totals: [Text; 10] = Default::default();
        totals[1] = label;
        totals[3] = sum(|plan| Some(plan.expanded));
        totals[5] = sum(|plan| Some(plan.scratch?.1));
        totals[7] = sum(|plan| Some(plan.naive?.expanded));
        totals
    }

    pub(super) fn heading(&self, number: usize, plan: &RepairedPlan) -> Text {
        let lang = self.notation.lang;
        lang.labelled(lang.plan_number(number), self.change(number, &plan.change))
    }

    fn change(&self, number: usize, change: &Change) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        let cap = self.view.length.cap(0);
        let states = |states: &[State]| {
            (!states.is_empty()).then(|| notation.states(&Listing::of(states.iter().copied(), cap)))
        };
        let edge = |&&(from, to, cost): &&(State, State, Option<Cost>)| {
            let edge = notation.state(from) + "–" + notation.state(to);
            cost.map_or(lang.cuts(&edge), |cost| {
                lang.edge_costs(&edge, notation.number(cost))
            })
        };
        let parts = [
            (number == 0).then(|| lang.first_plan()),
            change
                .robot
                .map(|robot| lang.robot_at(notation.state(robot))),
            states(&change.block).map(|states| lang.blocks(states)),
            states(&change.open).map(|states| lang.opens(states)),
            (!change.edges.is_empty()).then(|| {
                notation.list(
                    Listing::of(&change.edges, cap).with_gap(),
                    lang.semicolon(),
                    edge,
                )
            }),
        ];
        Text::join(parts.into_iter().flatten(), lang.semicolon()).or(lang.no_change())
    }

    fn add_route(&self, document: &mut Document, route: &Path) {
        let (notation, lang, problem) = (self.notation, self.notation.lang, self.notation.problem);
        let is_stuck = route.states.last().is_none_or(|&end| !problem.is_goal(end));
        let lines = [
            lang.labelled(
                lang.route_walked(),
                notation.path(&route.states, self.view.length),
            ),
            lang.labelled(lang.cost(), notation.amount(route.cost)),
        ];
        document.list(
            lines
                .into_iter()
                .chain(is_stuck.then(|| lang.robot_is_stuck())),
        );
        if let World::Grid(grid) = &*problem.space
            && sketch::fits(grid)
            && self.plans[0].trace.is_some()
        {
            let found = self
                .plans
                .iter()
                .flat_map(|plan| plan.change.block.iter().copied());
            let signs = Signs::default()
                .put('*', TextRole::New, route.states.iter().copied())
                .put_ends(problem.start, problem.goals())
                .put('X', TextRole::Wrong, found);
            document.lines(sketch::grid(grid, &signs));
            document.paragraph(lang.route_legend());
        }
    }

    fn add_plan(&self, document: &mut Document, plan: &RepairedPlan, turns: &Listing<RepairTurn>) {
        let (notation, lang) = (self.notation, self.notation.lang);
        let header = [
            lang.turn(),
            lang.popped(),
            lang.key(),
            Text::math("g"),
            "rhs".into(),
            lang.kind_of_inconsistency(),
            lang.queue_by_key(),
        ];
        let table = super::listed(header, turns, |turn| self.row(turn));
        if self.view.blank {
            return document.table(table.emptied(&[0]));
        }
        document.table(table.played());
        let label = |turn: &RepairTurn| {
            lang.turn_number(turn.number).marked(TextRole::New) + " " + self.explanation(plan, turn)
        };
        if self.view.explain {
            document.list(turns.iter().map(label));
        }
        let modifier = (self.planner == Planner::DstarLite)
            .then(|| lang.labelled(lang.key_modifier(), notation.number(plan.key_modifier)));
        let result = match &plan.path {
            Some(path) => vec![
                lang.labelled(lang.path(), notation.path(&path.states, self.view.length)),
                lang.labelled(lang.cost(), notation.amount(path.cost)),
            ],
            None => vec![lang.no_path()],
        };
        document.list(result.into_iter().chain(modifier));
        if let Some(grid) = plan.map.as_ref().filter(|grid| sketch::fits(grid)) {
            let (path, expanded) = (plan.states(), plan.expanded_in(usize::MAX));
            let both = expanded.iter().filter(|state| path.contains(state));
            let signs = Signs::default()
                .put('*', TextRole::New, path.iter().copied())
                .put('o', TextRole::Plain, expanded.iter().copied())
                .put('@', TextRole::New, both.copied())
                .put_ends(plan.from, notation.problem.goals())
                .put('X', TextRole::Wrong, plan.change.block.iter().copied());
            document.lines(sketch::grid(grid, &signs));
            document.paragraph(lang.repair_legend());
        }
    }

    fn key(&self, (first, second): QueueKey) -> Text {
        let [first, second] = [first, second].map(|cost| self.notation.number(cost));
        Text::word(format!("[{first}; {second}]"))
    }

    fn row(&self, turn: &RepairTurn) -> Vec<Text> {
        let (notation, lang) = (self.notation, self.notation.lang);
        let change = |from: Cost, to: Cost| match [from, to].map(|cost| notation.number(cost)) {
            [same, _] if from == to => Text::word(same),
            [from, to] => Text::word(format!("{from} → {to}")),
        };
        let popped = turn.expansion.map_or(vec![NOTHING.into(); 5], |popped| {
            let (before, after) = (popped.before, popped.after);
            let kind = if before.g > before.rhs {
                lang.overconsistent()
            } else {
                lang.underconsistent()
            };
            vec![
                notation.state(popped.state),
                self.key(popped.key),
                change(before.g, after.g),
                change(before.rhs, after.rhs),
                kind,
            ]
        });
        let is_new = |state| {
            turn.updates
                .iter()
                .any(|update| matches!(*update, Update::Rhs { state: other, .. } if other == state))
        };
        let queue = notation.list(turn.queue.with_gap(), ", ", |&(state, key)| {
            (notation.state(state) + NO_BREAK + self.key(key)).bold_if(is_new(state))
        });
        super::led_by(
            turn.number,
            popped.into_iter().chain([queue.or(lang.empty())]),
        )
    }

    pub fn explanation(&self, plan: &RepairedPlan, turn: &RepairTurn) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        let sentence = |update: Result<&Update, usize>| match update {
            Ok(&Update::Rhs { state, from, to }) => lang.rhs_changes(
                notation.state(state),
                notation.number(from),
                notation.number(to),
            ),
            Ok(&Update::Key { state, from, to }) => {
                lang.key_changes(notation.state(state), self.key(from), self.key(to))
            }
            Err(omitted) => lang.others(omitted),
        };
        let (keys, changes): (Vec<_>, Vec<_>) = turn
            .updates
            .with_gap()
            .partition(|update| matches!(update, Ok(Update::Key { .. })));
        let mut sentences: Vec<_> = keys.into_iter().map(sentence).collect();
        if let Some(QueuePop {
            state, key, before, ..
        }) = turn.expansion
        {
            let values = |sign| {
                Text::word(format!(
                    "g = {} {sign} rhs = {}",
                    notation.number(before.g),
                    notation.number(before.rhs)
                ))
            };
            sentences.push(lang.leaves_with_key(notation.state(state), self.key(key)));
            sentences.push(if before.g > before.rhs {
                lang.g_falls(values('>'))
            } else {
                lang.g_rises(values('<'))
            });
        }
        sentences.extend(changes.is_empty().then(|| lang.no_rhs_changes()));
        sentences.extend(changes.into_iter().map(sentence));
        if turn.number == plan.expanded {
            let target = match self.planner {
                Planner::Lpastar => plan.states().last(),
                Planner::DstarLite => plan.states().first(),
            };
            sentences.extend(if turn.queue.kept() == 0 {
                Some(lang.queue_is_empty())
            } else {
                target.map(|&target| lang.settled(notation.state(target)))
            });
        }
        Text::join(sentences, " ")
    }
}
