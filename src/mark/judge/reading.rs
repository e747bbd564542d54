//! Which way round a table is written, and what its numbers mean.

use super::exercise::{Exercise, Marking};
use super::follow::{Followed, follow};
use super::row::{Judge, Layout};
use super::{Column, Finding};
use crate::engine::position::Position;
use crate::engine::{Method, Order, Priority, Strategy};
use crate::mark::read::heading::Role;
use crate::mark::read::turns::Turns;
use crate::rules::Memory;

impl Exercise {
    /// Where the headings leave the layout open, the reading that does the student most credit.
    pub(super) fn best_reading(
        &self,
        method: Method,
        strategy: Strategy,
        truth: &[Position],
        table: &Turns,
        hopeless: &dyn Fn(&Finding) -> bool,
    ) -> Followed {
        let Marking { problem, lexicon, terms } = &*self.marking;
        let mut best: Option<Followed> = None;
        for layout in self.layouts(method, table) {
            let followed = follow(Judge { problem, lexicon, terms, method, strategy, layout }, truth, table, hopeless);
            let rank = |followed: &Followed| {
                (followed.findings.iter().any(hopeless), followed.wrong_cells, followed.findings.len())
            };
            if followed.findings.is_empty() {
                return followed;
            } else if best.as_ref().is_none_or(|best| rank(&followed) < rank(best)) {
                best = Some(followed);
            }
        }
        if method == self.method && method.order() == Order::Heap(Priority::F) {
            for layout in self.layouts(method, table) {
                let swaps = [
                    (Column::Frontier, Layout { frontier_value: Some(Priority::G), ..layout }),
                    (Column::Reached, Layout { last_value: Priority::F, ..layout }),
                ];
                for (column, layout) in swaps {
                    let followed =
                        follow(Judge { problem, lexicon, terms, method, strategy, layout }, truth, table, |_| true);
                    if followed.findings.is_empty() {
                        return Followed { other_numbers: Some(column), ..followed };
                    }
                }
            }
        }
        best.unwrap_or_default()
    }

    fn layouts(&self, method: Method, table: &Turns) -> Vec<Layout> {
        let heading = table.frontier.as_ref();
        let directions = match (method.order(), heading.map(|column| column.next_is_first())) {
            (Order::Heap(_), _) | (_, None) => vec![false],
            (order, Some(Some(first))) => vec![first == (order == Order::Stack)],
            (_, Some(None)) => vec![false, true],
        };
        let own = method.rules.duplicates.memory();
        let memories = match table.last.as_ref().map(|column| column.role) {
            None => vec![own],
            Some(Role::Path) => vec![Memory::Path],
            Some(Role::Reached) => vec![Memory::Reached],
            Some(Role::Expanded) => vec![Memory::Expanded],
            Some(_) if own == Memory::Path => vec![Memory::Path, Memory::Expanded, Memory::Reached],
            Some(_) => vec![Memory::Reached, Memory::Expanded],
        };
        let named = heading
            .and_then(|column| column.value())
            .filter(|&value| value == Priority::G && !heading.is_some_and(|column| column.has("croissant increasing")));
        // Under another algorithm, the numbers that were asked for must still mean something.
        let frontier_value = named.or(method.frontier_value()).or(self.method.frontier_value().map(|_| Priority::G));
        let last_value = table
            .last
            .as_ref()
            .and_then(|column| column.value())
            .filter(|&value| Some(value) == method.priority())
            .unwrap_or(Priority::G);
        let layout = |reversed, last| Layout { reversed, frontier_value, last, last_value };
        directions.iter().flat_map(|&reversed| memories.iter().map(move |&last| layout(reversed, last))).collect()
    }
}
