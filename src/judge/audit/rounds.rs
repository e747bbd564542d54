//! A table of rounds: its bounds, its orders, and the nodes that each round cuts off.

use super::Audit;
use super::entries::NodeList;
use crate::answer::heading::Role;
use crate::answer::number::number;
use crate::answer::section::RowLabel;
use crate::answer::{Fragment, Section, rounds};
use crate::base::cost::Cost;
use crate::engine::Visit;
use crate::engine::position::Waiting;
use crate::problem::{Space, State};

impl Audit<'_> {
    /// A row for each round, or the whole order of expansion in one cell.
    pub(super) fn rounds(&mut self, section: &Section) {
        let Some(column) = section.index(Role::Order) else {
            return;
        };
        let [bound, count] = [Role::Bound, Role::Count].map(|role| section.index(role));
        let value = |row: usize, column: Option<usize>| number(&section.rows.get(row)?[column?]);
        let is_total = |row: &[Fragment]| {
            bound.is_some_and(|bound| RowLabel::of(&row[bound]) == RowLabel::Total)
        };
        let is_order_known = self
            .mark
            .evidence
            .tables
            .iter()
            .any(|own| own.frontier.is_none());
        let (mut orders, mut meanings, mut so_far) = (Vec::new(), Vec::new(), 0);
        for (index, row) in section.rows.iter().enumerate() {
            let order = rounds::order(&row[column], self.lexicon).ok();
            let order = order.filter(|_| !is_total(row)).unwrap_or_default();
            let (states, turn) = (order.states(), self.known.rows.len());
            self.known.follow(&states, self.lexicon);
            so_far += states.len();
            let counts =
                [index, index + 1, states.len(), so_far].map(|own| Cost::whole(own as u32));
            let next = value(index + 1, bound).filter(|_| !is_total(&section.rows[index + 1]));
            let bounds = value(index, bound).into_iter().chain(next);
            let numbers = Vec::from_iter(counts.into_iter().chain(bounds));
            meanings.extend((!states.is_empty()).then(|| (&row[..], numbers.clone())));
            if !is_total(row) {
                // What a wrong round lacks may stand further on in its line.
                self.add_row(row, numbers, self.mark.due_in_round(index));
            }
            // A bound may be shown as the least f of the nodes that were cut off.
            let near = states
                .iter()
                .take(100)
                .flat_map(|&own| self.lexicon.moves(own))
                .flatten();
            let near = near.map(|(child, _)| child).chain(self.lexicon.start());
            let nodes = near.flat_map(|state| self.known.of(state, turn));
            let values = nodes.map(|node| node.visit.g + self.lexicon.h(node.visit.state));
            let working = Vec::from_iter(values.chain(counts));
            for column in bound.into_iter().chain(count) {
                self.value(&row[column], &working);
            }
            if !is_order_known {
                self.known.order.extend(&states);
            }
            let visits = self.within_bound(&states, turn, value(index, bound));
            self.cut_off(row, column, &visits, turn);
            orders.push((order, turn, visits));
        }
        let lists = orders.iter().map(|(cell, turn, visits)| NodeList {
            visits: visits.clone(),
            ..NodeList::judged(cell, *turn)
        });
        self.entries(&Vec::from_iter(lists));
        let is_extra = |&other: &usize| ![Some(column), bound, count].contains(&Some(other));
        for other in (0..section.columns.len()).filter(is_extra) {
            self.extra_numbers(other, &meanings);
        }
    }

    /// Beside its order, a round may list the nodes that it cuts off. They are children of those that it `pops`.
    fn cut_off(&mut self, row: &[Fragment], order: usize, pops: &[Visit], turn: usize) {
        let others = row
            .iter()
            .enumerate()
            .filter(|&(column, _)| column != order);
        for cell in Vec::from_iter(others.map(|(_, text)| self.parse(text))) {
            if cell.words > 0 || cell.items.iter().all(|item| item.numbers.is_empty()) {
                continue;
            }
            let mut visits = pops.to_vec();
            for parent in pops {
                self.lexicon.world.successors(parent.state, |state, step| {
                    visits.push(Visit::new(state, parent.g + step))
                });
            }
            self.entries(&[NodeList {
                visits,
                is_judged: false,
                ..NodeList::judged(&cell, turn)
            }]);
        }
    }

    /// The nodes of these states that a round may pop.
    fn within_bound(&self, states: &[State], turn: usize, bound: Option<Cost>) -> Vec<Visit> {
        let is_within = |node: &&Waiting| {
            let Visit { state, g } = node.visit;
            let value = match self.is_informed() {
                true => g + self.lexicon.h(state),
                false => Cost::whole(node.ancestors.len() as u32),
            };
            bound.is_some_and(|bound| value <= bound || self.lexicon.agrees(value, bound))
        };
        let nodes = states.iter().flat_map(|&state| self.known.of(state, turn));
        nodes.filter(is_within).map(|node| node.visit).collect()
    }
}
