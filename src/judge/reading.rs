//! Which way round a table is written, and what its numbers mean.

use super::AskedColumn;
use super::assessment::{Assessment, Refutes};
use super::exercise::Exercise;
use super::follow::follow;
use super::key::Key;
use super::row::{Judge, RowReading};
use super::rulebook::{Habit, Rulebook};
use crate::answer::heading::Role;
use crate::answer::turns::Turns;
use crate::engine::rules::Memory;
use crate::engine::{Method, Order, Priority};

impl Exercise {
    /// Holds against `rulebook` the table that has this `place` among an answer's.
    ///
    /// A column of A* that is right but for giving g in place of f, or the reverse, is a lack and no mistake.
    pub(super) fn follow_table(
        &self,
        rulebook: &Rulebook,
        key: &Key,
        table: &Turns,
        place: usize,
        refutes: Refutes,
    ) -> Assessment {
        let judge = self.judge(rulebook, key, self.row_reading(rulebook.method, table));

        let assessment = follow(judge, key, table, place, refutes);
        if assessment.slips.is_empty() || judge.method.order() != Order::Heap(Priority::F) {
            return assessment;
        }
        let (mut with_g, mut with_f) = (judge, judge);
        with_g.reading.frontier_value = Some(Priority::G);
        with_f.reading.last_value = Priority::F;
        let swaps = match rulebook.habit {
            // A student who takes f for g lists it as such: that is the same misconception.
            Some(Habit::FromParentF | Habit::FromParentFAfterStart) => vec![with_f],
            _ if rulebook.is_right => {
                with_g.other_numbers = Some(AskedColumn::Frontier);
                with_f.other_numbers = Some(AskedColumn::Reached);
                vec![with_g, with_f]
            }
            _ => Vec::new(),
        };
        let mut swapped = swaps
            .into_iter()
            .map(|judge| follow(judge, key, table, place, &|_| true));
        swapped
            .find(|swapped| swapped.slips.is_empty())
            .unwrap_or(assessment)
    }

    pub(super) fn judge<'a>(
        &'a self,
        rulebook: &'a Rulebook,
        key: &Key,
        reading: RowReading,
    ) -> Judge<'a> {
        let stepper = rulebook.round(key.bound);
        Judge {
            rulebook,
            stepper,
            problem: &rulebook.problem,
            lexicon: &self.marking.lexicon,
            terms: &self.terms,
            method: rulebook.method,
            strategy: stepper.strategy,
            reading,
            other_numbers: None,
            most_turns: key.most_turns(),
            longest_cell: key.longest_cell(),
            is_order_shown: false,
        }
    }

    fn row_reading(&self, method: Method, table: &Turns) -> RowReading {
        let heading = table.frontier.as_ref();
        let last = match table.last.as_ref().map(|column| column.role) {
            None => method.rules.duplicates.memory(),
            Some(Role::Path) => Memory::Path,
            Some(Role::Expanded) => Memory::Expanded,
            Some(_) => Memory::Reached,
        };
        let named = heading.and_then(|column| column.value()).filter(|&value| {
            value == Priority::G
                && !heading.is_some_and(|column| column.has("croissant increasing"))
        });
        // Under another algorithm, the numbers that were asked for must still mean something.
        let frontier_value = named
            .or(method.frontier_value())
            .or(self.method.frontier_value().map(|_| Priority::G));
        let last_value = table
            .last
            .as_ref()
            .and_then(|column| column.value())
            .filter(|&value| Some(value) == method.priority())
            .unwrap_or(Priority::G);
        RowReading {
            reversed: table.direction.is_reversed(method.order()),
            frontier_value,
            last,
            last_value,
        }
    }
}
