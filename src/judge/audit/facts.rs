//! The tables of a climb, and those that check a heuristic.

use super::Audit;
use crate::answer::atom::AtomKind;
use crate::answer::cell::Cell;
use crate::answer::facts::{FactTable, yes_or_no};
use crate::answer::heading::Fact;
use crate::answer::number::number;
use crate::answer::token::NumberStyle;
use crate::answer::{Fragment, Section, words};
use crate::base::cost::Cost;
use crate::problem::{Space, State};

impl Audit<'_> {
    pub(super) fn facts(&mut self, section: &Section, sheet: FactTable) {
        let fact = |column| section.judged_fact(column);
        let mut meanings = Vec::new();
        for (index, row) in section.rows.iter().enumerate() {
            let cells = || (0..row.len()).map(fact).zip(row);
            let is_key = |fact| matches!(fact, Some(Fact::State | Fact::Edge));
            let keys = cells().filter(|(fact, text)| is_key(*fact) && !words(text).is_empty());
            let keys = Vec::from_iter(keys.map(|(_, text)| text));
            let Some(key) = keys.first() else { continue };
            let cells_of = |text: &Fragment| Cell::parse(text, self.lexicon, NumberStyle::Bare);
            let states = Vec::from_iter(keys.iter().flat_map(|text| cells_of(text).states()));
            let is_value = |fact| !is_key(fact) && !matches!(fact, None | Some(Fact::BestPath));
            let values = cells().filter(|(fact, _)| is_value(*fact));
            let mut known = Vec::from_iter(values.filter_map(|(_, text)| number(text)));
            for &state in &states {
                known.push(self.lexicon.h(state));
                for &other in &states {
                    if let Some(cost) = self.lexicon.world.cost(state, other) {
                        known.extend([cost, cost + self.lexicon.h(other)]);
                    }
                }
            }
            if let [from, to] = states[..] {
                meanings.extend(self.of_edge(from, to).map(|numbers| (&row[..], numbers)));
            }
            for (fact, text) in cells() {
                let cell = cells_of(text);
                match fact {
                    Some(Fact::State | Fact::BestNeighbour)
                        if sheet == FactTable::Climb
                            && (fact == Some(Fact::State)
                                || text.matches(char::is_numeric).count() > 3) =>
                    {
                        self.board(&cell)
                    }
                    Some(Fact::State) if cell.items.len() > 1 => self.leave_cell(&cell),
                    Some(Fact::State | Fact::Edge | Fact::BestPath) => {
                        self.ledger.take_states(&cell.tokens)
                    }
                    Some(Fact::Holds | Fact::Improvement) if says_both(text) => {
                        self.leave_cell(&cell)
                    }
                    // `7 ≤ 8: yes` has no one value, and its numbers are those of its row.
                    Some(Fact::Holds | Fact::Improvement) | None => {}
                    Some(_) => self.value(text, &known),
                }
            }
            states
                .iter()
                .for_each(|&state| self.known.facts.entry(state).or_default().extend(&known));

            if sheet == FactTable::Climb {
                self.known.board = words(key);
                self.known.totals = [Cost::whole(index as u32)]
                    .into_iter()
                    .chain(known.first().copied())
                    .collect();
            }
            self.add_row(row, known, Vec::new());
        }
        for column in (0..section.columns.len()).filter(|&column| fact(column).is_none()) {
            self.extra_numbers(column, &meanings);
        }
    }

    /// The numbers that a check of consistency may work with.
    fn of_edge(&self, from: State, to: State) -> Option<Vec<Cost>> {
        let cost = self.lexicon.world.cost(from, to)?;
        let [first, second] = [from, to].map(|end| self.lexicon.h(end));
        let estimates = [first, second, first.min(second), first.max(second)];
        let sums = estimates.map(|h| cost + h);
        Some([&estimates[..], &sums, &[cost, first.gap(second)]].concat())
    }

    /// A board of queens is judged, up to its closing bracket.
    fn board(&mut self, cell: &Cell) {
        let atoms = &cell.tokens.atoms;
        let (board, rest) = atoms.split_at(
            atoms
                .iter()
                .position(|atom| atom.is(")]"))
                .unwrap_or(atoms.len()),
        );
        if rest
            .iter()
            .filter(|atom| atom.kind == AtomKind::Number)
            .count()
            > 1
        {
            self.leave_cell(cell);
        }
        self.ledger.take(board);
    }
}

fn says_both(cell: &str) -> bool {
    let said: Vec<_> = words(cell)
        .iter()
        .filter(|word| word.len() > 1)
        .filter_map(|word| yes_or_no(word))
        .collect();
    cell.contains('?') || (said.contains(&true) && said.contains(&false))
}
