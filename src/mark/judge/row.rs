//! One written row against one turn of the engine.

use super::compare::{Comparison, Difference, Wanted, compare};
use super::{Column, Expected, Finding, Mistake, Reason, Terms};
use crate::cost::Cost;
use crate::engine::position::{Position, Step, Waiting};
use crate::engine::{Child, Fate, Method, Order, Priority, Refusal, Strategy, Visit};
use crate::mark::read::cell::{Cell, Item};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::turns::{Row, Written};
use crate::problem::{Problem, State};
use crate::rules::{Duplicates, Memory};

/// How a table is to be understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Whether the frontier is written newest first.
    pub reversed: bool,
    pub frontier_value: Option<Priority>,
    pub last: Memory,
    pub last_value: Priority,
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub lexicon: &'a Lexicon,
    pub terms: &'a Terms,
    pub method: Method,
    pub strategy: Strategy,
    pub layout: Layout,
}

/// A row, judged against one account of its turn.
pub struct Attempt {
    pub step: Step,
    pub findings: Vec<Finding>,
    pub wrong_cells: usize,
    /// Wrong entries, to choose among accounts with as many wrong cells.
    pub slips: usize,
    pub frontier: Option<Compared>,
    pub last: Option<Compared>,
}

pub struct Compared {
    pub wanted: Vec<Wanted>,
    /// As it is read: a frontier is oldest first.
    pub cell: Cell,
    pub comparison: Comparison,
}

impl Compared {
    pub fn is_right(&self) -> bool {
        self.comparison.differences.is_empty()
    }

    fn states(&self) -> impl Iterator<Item = Option<State>> {
        self.comparison.differences.iter().map(|difference| difference.state(&self.wanted, &self.cell))
    }
}

impl Judge<'_> {
    pub fn asks(&self, column: Column) -> bool {
        self.terms.columns.contains(&column)
    }

    /// `popped` is what is wrong with the row's choice of node, if anything.
    pub fn attempt(&self, turn: u64, row: &Row, before: &Position, step: Step, popped: Option<Finding>) -> Attempt {
        let at_goal = step.after.found.is_some();
        // At the goal, a dash says "nothing more to do" as often as "empty".
        let is_given = |written: &&Written| !(written.cell.is_blank || at_goal && written.cell.items.is_empty());
        let frontier = row.frontier.as_ref().filter(|_| self.asks(Column::Frontier)).filter(is_given);
        let last = row.last.as_ref().filter(|_| self.asks(Column::Reached)).filter(is_given);
        let mut attempt = Attempt {
            frontier: frontier.map(|written| self.frontier(&step.after, &written.cell)),
            last: last.map(|written| self.last(&step, &written.cell)),
            wrong_cells: usize::from(popped.is_some()),
            slips: 0,
            findings: popped.into_iter().collect(),
            step,
        };

        let blamed: Vec<_> = attempt.frontier.iter().flat_map(Compared::states).flatten().collect();
        let cells = [(Column::Frontier, &attempt.frontier, frontier), (Column::Reached, &attempt.last, last)];
        for (column, compared, written) in cells {
            let (Some(compared), Some(written)) = (compared.as_ref().filter(|compared| !compared.is_right()), written)
            else {
                continue;
            };
            attempt.wrong_cells += 1;
            attempt.slips += compared.comparison.differences.len();
            // A slip that shows in both columns is one slip.
            let is_new = |difference: &&Difference| {
                column == Column::Frontier
                    || difference.state(&compared.wanted, &compared.cell).is_none_or(|state| !blamed.contains(&state))
            };
            let differences = compared.comparison.differences.iter().filter(is_new);
            let mut reasons: Vec<_> = differences
                .take(8)
                .map(|&difference| self.reason(column, difference, compared, before, &attempt.step))
                .collect();
            reasons.dedup();
            if !reasons.is_empty() {
                let expected = self.expected(column, &compared.wanted);
                attempt.findings.push(Finding {
                    reasons,
                    ..Finding::new(Some(turn), column.into(), expected, &written.text, Reason::Order)
                });
            }
        }
        attempt
    }

    /// The numbers of a node of the frontier, whose bare number means `shown`.
    pub fn wanted(&self, entry: &Waiting, shown: Option<Priority>) -> Wanted {
        let Visit { state, g } = entry.visit;
        let h = self.problem.h(state);
        let is_heap = matches!(self.strategy.order, Order::Heap(_));
        let f = self.method.priority().map(|priority| if is_heap { entry.priority } else { priority.of(g, h) });
        let shown = if shown == self.method.priority() { f } else { shown.map(|priority| priority.of(g, h)) };
        Wanted {
            shown,
            g: Some(g),
            h: self.method.algorithm.is_informed().then(|| self.problem.plain_h(state)),
            f,
            ..Wanted::bare(state)
        }
    }

    pub fn frontier(&self, position: &Position, written: &Cell) -> Compared {
        let is_closed = |state| {
            self.strategy.rules.duplicates == Duplicates::Closed
                && position.expanded.iter().any(|visit| visit.state == state)
        };
        let wanted = |entry: &Waiting| Wanted {
            optional: is_closed(entry.visit.state),
            ..self.wanted(entry, self.layout.frontier_value)
        };
        let wanted: Vec<_> = position.frontier.iter().map(wanted).collect();
        let mut cell = written.clone();
        if self.layout.reversed {
            cell.items.reverse();
        }
        let ordered = !matches!(self.strategy.order, Order::Heap(_));
        let excused = |item: &Item| {
            self.is_outdated(position, item, self.layout.frontier_value) || self.is_late_sibling(position, item)
        };
        Compared { comparison: compare(&wanted, &cell, ordered, self.lexicon, excused), wanted, cell }
    }

    pub fn is_outdated(&self, position: &Position, item: &Item, shown: Option<Priority>) -> bool {
        let fits = |&visit: &Visit| {
            self.wanted(&Waiting::new(self.problem, self.strategy, visit, [].into()), shown)
                .fits(&item.numbers, self.lexicon)
        };
        position.outdated.iter().filter(|visit| visit.state == item.state).any(fits)
    }

    /// When the goal is found at generation, its later siblings may be written or not.
    fn is_late_sibling(&self, position: &Position, item: &Item) -> bool {
        let Some([.., parent, goal]) = position.found.as_ref().map(|path| &path.states[..]) else { return false };
        let mut is_sibling = false;
        crate::problem::Space::successors(&*self.problem.space, *parent, |state, _| is_sibling |= state == item.state);
        is_sibling && item.state != *goal && position.frontier.iter().any(|entry| entry.visit.state == *goal)
    }

    fn last(&self, step: &Step, written: &Cell) -> Compared {
        let after = &step.after;
        let valued = |&Visit { state, g }: &Visit| {
            let h = self.problem.h(state);
            let f = self.method.priority().map(|priority| priority.of(g, h));
            let shown = (self.method.remembers_g()).then(|| self.layout.last_value.of(g, h));
            Wanted {
                shown,
                g: Some(g),
                f,
                also: f.filter(|_| self.layout.last == Memory::Expanded),
                ..Wanted::bare(state)
            }
        };
        let wanted: Vec<_> = match self.layout.last {
            Memory::Path => step.popped.path().into_iter().map(Wanted::bare).collect(),
            Memory::Reached => after.reached.iter().map(valued).collect(),
            // Courses differ on whether the goal is ever closed.
            Memory::Expanded => after
                .expanded
                .iter()
                .map(|visit| Wanted { optional: self.problem.is_goal(visit.state), ..valued(visit) })
                .collect(),
        };
        let is_path = self.layout.last == Memory::Path;
        let is_repeated = |item: &Item| {
            !is_path
                && wanted.iter().any(|entry| {
                    entry.state == item.state
                        && (self.layout.last == Memory::Expanded || entry.fits(&item.numbers, self.lexicon))
                })
        };
        let excused = |item: &Item| {
            is_repeated(item)
                || (!is_path && self.is_outdated(after, item, Some(Priority::G)))
                || self.is_late_sibling(after, item)
        };
        Compared {
            comparison: compare(&wanted, written, is_path, self.lexicon, excused),
            wanted,
            cell: written.clone(),
        }
    }

    pub fn expected(&self, column: Column, wanted: &[Wanted]) -> Expected {
        let mut entries: Vec<_> = wanted.iter().map(|entry| (entry.state, entry.shown)).collect();
        match (column, self.strategy.order) {
            (Column::Reached, _) if self.layout.last == Memory::Path => {
                return Expected::Path(wanted.iter().map(|entry| entry.state).collect());
            }
            (Column::Frontier, Order::Heap(_)) => entries.sort_by_key(|&(state, value)| (value, state)),
            (Column::Frontier, _) if self.layout.reversed => entries.reverse(),
            _ => {}
        }
        Expected::Entries(entries)
    }

    fn reason(
        &self,
        column: Column,
        difference: Difference,
        compared: &Compared,
        before: &Position,
        step: &Step,
    ) -> Reason {
        let parent = step.popped.visit;
        let Some(state) = difference.state(&compared.wanted, &compared.cell) else {
            return if column == Column::Frontier { Reason::Order } else { Reason::PathOfNode };
        };
        if column == Column::Reached && self.layout.last == Memory::Path {
            return Reason::PathOfNode;
        }
        let lists_children = column == Column::Frontier || self.layout.last == Memory::Reached;
        let children = || step.children.iter().copied().filter(|child| lists_children && child.visit.state == state);
        let entered = |index: usize| {
            children().find(|child| {
                !matches!(child.fate, Fate::Refused(_)) && compared.wanted[index].g == Some(child.visit.g)
            })
        };
        let successor = |child, mistake| Reason::Successor { child, parent_g: parent.g, mistake };
        let meaning = if column == Column::Frontier {
            self.layout.frontier_value.unwrap_or(Priority::G)
        } else {
            self.layout.last_value
        };

        match difference {
            Difference::Missing(index) => match entered(index) {
                Some(child @ Child { fate: Fate::Reopened { .. }, .. }) => successor(child, Mistake::NoReopening),
                Some(child) => successor(child, Mistake::OmittedSuccessor),
                None => Reason::Dropped(state),
            },
            Difference::Value(index, item) => {
                let (item, wanted) = (&compared.cell.items[item], compared.wanted[index]);
                let g = self.g_of(item, meaning);
                match (entered(index), children().find(|child| Some(child.visit.g) == g)) {
                    (Some(child), _) => successor(child, self.miscalculation(child, parent, g)),
                    (None, Some(dearer)) => successor(dearer, Mistake::NoDuplicateCheck),
                    (None, None) if item.numbers.has_false_sum => Reason::FalseSum,
                    (None, None) => Reason::Miscopied(state, wanted.shown.or(wanted.g).unwrap_or_default()),
                }
            }
            _ if step.after.found.is_some()
                && self.problem.is_goal(parent.state)
                && state != parent.state
                && !before.reached.iter().any(|known| known.state == state) =>
            {
                Reason::PastTheGoal
            }
            _ if !lists_children => Reason::NotYet(state),
            _ => match children().find(|child| matches!(child.fate, Fate::Refused(_))) {
                Some(child @ Child { fate: Fate::Refused(Refusal::OverThreshold { .. }), .. }) => {
                    successor(child, Mistake::Arithmetic)
                }
                Some(child) => successor(child, Mistake::NoDuplicateCheck),
                None if state == parent.state => Reason::StillThere(state),
                None => Reason::NotASuccessor { state, parent: parent.state },
            },
        }
    }

    /// The g that a written entry implies.
    pub fn g_of(&self, item: &Item, meaning: Priority) -> Option<Cost> {
        let from_main = || item.numbers.main(meaning).and_then(|value| meaning.g_of(value, self.problem.h(item.state)));
        item.numbers.labelled(Priority::G).or_else(from_main)
    }

    /// What a wrong g for a child most looks like.
    fn miscalculation(&self, child: Child, parent: Visit, written: Option<Cost>) -> Mistake {
        let (g, [own_h, parent_h]) =
            (child.visit.g, [child.visit.state, parent.state].map(|state| self.problem.h(state)));
        match (written, child.fate) {
            (Some(written), Fate::Improved { known }) if written == known => Mistake::NoUpdate,
            (Some(written), Fate::Reopened { known }) if written == known => Mistake::NoReopening,
            (Some(written), _) if written == child.step && written != g => Mistake::EdgeCostAsG,
            (Some(written), _) if written != g && [g + parent_h, g + own_h].contains(&written) => Mistake::HAddedToG,
            _ => Mistake::Arithmetic,
        }
    }
}
