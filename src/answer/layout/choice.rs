//! Choosing the two columns that the others are read from: the pops and the frontier.
//!
//! Every candidate is listed, and the one that places the most states is taken.

use std::cmp::Reverse;

use super::column::{CellTiming, TIMINGS, TableColumn};
use super::frontier::{self, Fit};
use super::pops::{PopSource, Pops};
use super::{Columns, FrontierColumn, MainColumns};
use crate::answer::guess::{Guess, Guesses};
use crate::answer::heading::Role;

/// A written pop places its own state, and the entry that it takes out.
const PER_POP: isize = 2;
/// The candidates that are noted as guesses, after the likeliest.
const MOST_RIVALS: usize = 3;

/// Compared field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// Its frontier behaves as one, or headings name both of its columns.
    is_evident: bool,
    has_frontier: bool,
    /// The states that it places, right or wrong, less its frontier's breaches.
    placed: isize,
    /// How many lesser hints favour it, such as its headings. They only break ties.
    signs: usize,
    /// Its frontier keeps the rules of one. Only such a frontier is a rival to the best.
    behaves: bool,
}

impl Columns<'_> {
    /// The best candidate, and whether its frontier is less than evident.
    pub(super) fn choose(&self, guesses: &mut Guesses) -> Option<(MainColumns, bool)> {
        let mut scored = Vec::new();
        let mut offer = |pops: &Pops, frontier: Option<FrontierColumn>| {
            let pops = pops.clone();
            let candidate = MainColumns { pops, frontier };
            scored.extend(self.score(&candidate).map(|score| (score, candidate)));
        };
        let written = self.written_pops();
        for (index, column) in self.frontier_columns() {
            let frontier = |timing| Some(FrontierColumn::new(Some(index), column.clone(), timing));
            for pops in written.iter().filter(|pops| !pops.is_from(index)) {
                for timing in TIMINGS {
                    offer(pops, frontier(timing));
                }
            }
            let losses = Pops::of_losses(column, self.lexicon);
            offer(&losses, frontier(CellTiming::After));
        }
        if let Some(index) = self.distances {
            for pops in written.iter().chain(&self.closing_orders()) {
                for timing in TIMINGS {
                    let open = frontier::of_distances(&self.all[index], timing, pops, self.lexicon);
                    offer(pops, Some(FrontierColumn::new(None, open, timing)));
                }
            }
        }
        written.iter().for_each(|pops| offer(pops, None));

        scored.sort_by_key(|&(score, _)| Reverse(score));
        let ((score, best), others) = scored.split_first()?;
        let rivals = others.iter().filter(|(score, own)| {
            score.behaves == score.has_frontier && self.named(own) >= self.named(best)
        });
        let mut rivals = rivals.take(MOST_RIVALS).enumerate();
        let rival = rivals.find(|&(rank, _)| guesses.takes(Guess::Columns(rank)));
        let chosen = rival.map_or(best, |(_, (_, own))| own);
        Some((chosen.clone(), score.has_frontier && !score.is_evident))
    }

    /// How many of its two columns have the heading of their part.
    fn named(&self, MainColumns { pops, frontier }: &MainColumns) -> usize {
        let is_named = |own: &&FrontierColumn| own.list.header.role == Role::Frontier;
        usize::from(self.is_headed(pops)) + frontier.iter().filter(is_named).count()
    }

    /// None if the candidate neither behaves as a search nor is named by a heading.
    fn score(&self, candidate: &MainColumns) -> Option<Score> {
        let (pops, lexicon) = (&candidate.pops, self.lexicon);
        let is_inferred = pops.source == PopSource::Inferred;
        // The turns' numbers have their place in any layout.
        let is_counter = self.counter.is_some_and(|index| pops.is_from(index));
        let mut score = Score {
            is_evident: false,
            has_frontier: candidate.frontier.is_some(),
            placed: if is_inferred || is_counter {
                0
            } else {
                PER_POP * pops.sampled()
            },
            signs: self.signs(candidate),
            behaves: false,
        };
        let Some(frontier) = &candidate.frontier else {
            let is_search = pops.opens_with_start(lexicon) && pops.is_search(2, lexicon);
            let is_headed = self.is_headed(pops) && self.counter.is_some();
            return (is_search || is_headed).then_some(score);
        };
        let fit = Fit::of(frontier, pops, lexicon);
        let behaves = fit.behaves() && (!is_inferred || self.shows_search(&frontier.list, pops));
        let is_headed = frontier.list.header.role == Role::Frontier;
        score.behaves = behaves;
        score.is_evident = behaves || (is_headed && self.is_headed(pops));
        score.placed += frontier.index.map_or(0, |_| fit.entries) - fit.breaches();
        (behaves || is_headed).then_some(score)
    }

    /// Any list fits its own losses, so they must look like a search too.
    fn shows_search(&self, list: &TableColumn, losses: &Pops) -> bool {
        let has_choice = list.with_states().any(|cell| cell.items.len() > 1);
        has_choice && !list.only_grows() && losses.is_search(3, self.lexicon)
    }

    fn signs(&self, candidate @ MainColumns { pops, frontier }: &MainColumns) -> usize {
        let is_plain = |index: usize| Some(index) != self.counter && !self.all[index].is_wordy();
        let has = |sign: fn(&FrontierColumn) -> bool| frontier.as_ref().is_some_and(sign);
        let signs = [
            pops.column().is_some(),
            pops.column().is_some_and(is_plain),
            has(|frontier| frontier.timing == CellTiming::After),
            has(|frontier| !frontier.list.is_wordy()),
            has(|frontier| frontier.list.items().any(|item| !item.numbers.is_empty())),
        ];
        self.named(candidate) + signs.into_iter().filter(|&sign| sign).count()
    }

    pub(super) fn is_headed(&self, pops: &Pops) -> bool {
        pops.column()
            .is_some_and(|index| self.all[index].header.role == Role::Popped)
    }

    /// The columns other than the one that numbers the turns.
    fn uncounted(&self) -> impl Iterator<Item = (usize, &TableColumn)> {
        let all = self.all.iter().enumerate();
        all.filter(|&(index, _)| Some(index) != self.counter)
    }

    /// On a form that is left blank, only its heading tells the frontier.
    fn frontier_columns(&self) -> impl Iterator<Item = (usize, &TableColumn)> {
        self.uncounted()
            .filter(|(_, column)| column.has_states() || column.header.role == Role::Frontier)
    }

    fn written_pops(&self) -> Vec<Pops> {
        let has_paths = self.all.iter().any(|column| column.has_long_entries);
        let may_pop = |&(index, column): &(usize, &TableColumn)| {
            let is_closed_list =
                column.only_grows() && column.header.role != Role::Popped && !has_paths;
            // States numbered 1, 2, 3… may leave in that order.
            if Some(index) == self.counter {
                let has_numbers = column.cells.iter().any(|own| !own.cell.loose.is_empty());
                return column.header.role != Role::Turn && column.has_states() && !has_numbers;
            }
            Some(index) != self.distances && !is_closed_list
        };
        let columns = self.all.iter().enumerate().filter(may_pop);
        let mut all = Vec::from_iter(
            columns.filter_map(|(index, column)| Pops::of_column(index, column, self.lexicon)),
        );
        // Beside a column that is headed as the pops, paths do not take its place by being more right.
        if all.iter().any(|pops| self.is_headed(pops)) {
            all.retain(|pops| pops.column().is_some());
        }
        all
    }

    /// Beside distances, the order in which each closed list grows, whether it is shown after its turn or before.
    fn closing_orders(&self) -> Vec<Pops> {
        self.uncounted()
            .filter(|&(index, column)| Some(index) != self.distances && column.only_grows())
            .map(|(index, closed)| Pops::of_gains(index, closed))
            .flat_map(|gains| [gains.clone(), gains.sooner()])
            .collect()
    }
}
