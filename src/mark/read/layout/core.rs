//! Choosing the two columns that the others are read from: the pops and the frontier.

use super::frontier::Fit;
use super::pops::{Pops, Source};
use super::series::{Series, TIMINGS, Timing};
use super::{Columns, Core, Frontier};
use super::{frontier, pops};
use crate::mark::read::heading::Role;

impl Columns<'_> {
    pub(super) fn core(&self) -> Option<Core> {
        let written = self.written_pops();
        let named = |role| {
            self.candidates()
                .find(|&index| self.series[index].column.role == role)
        };
        let by_headings =
            || self.by_headings(&written, named(Role::Popped), named(Role::Frontier)?);
        self.with_frontier(&written)
            .or_else(|| self.of_distances(&written))
            .or_else(|| {
                named(Role::Popped)
                    .filter(|&index| {
                        !self.series[index].has_states() || self.series[index].holds_singles()
                    })
                    .and_then(|_| by_headings())
            })
            .or_else(|| self.with_frontier_alone())
            .or_else(by_headings)
            .or_else(|| self.with_pops_alone(&written))
    }

    /// The columns that may hold states. Where those are numbers, the turns' numbers are not among them.
    fn candidates(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.series.len()).filter(|&index| Some(index) != self.counter)
    }

    pub(super) fn with_states(&self) -> impl Iterator<Item = (usize, &Series)> + Clone {
        self.candidates()
            .map(|index| (index, &self.series[index]))
            .filter(|(_, series)| series.has_states())
    }

    fn written_pops(&self) -> Vec<Pops> {
        let has_paths = self.series.iter().any(|series| series.has_long_entries);
        let is_closed_list = |series: &Series| {
            series.only_grows() && series.column.role != Role::Popped && !has_paths
        };
        let columns = self
            .with_states()
            .filter(|&(index, series)| Some(index) != self.distances && !is_closed_list(series));
        // States numbered 1, 2, 3… may leave in that order.
        let counter = self
            .counter
            .filter(|&index| self.series[index].column.role != Role::Turn)
            .filter(|&index| {
                self.series[index]
                    .cells
                    .iter()
                    .all(|written| written.cell.loose.is_empty())
            });
        let columns = columns.chain(counter.map(|index| (index, &self.series[index])));
        columns
            .filter_map(|(index, series)| Pops::of_column(index, series, self.lexicon))
            .collect()
    }

    /// What speaks for these pops, beside their fit with a frontier.
    fn merit(&self, pops: &Pops) -> f64 {
        let starts = if pops.opens_with_start(self.lexicon) {
            0.1
        } else {
            0.0
        };
        // A column of parents is the pops a row late, but for the goal.
        let ends = if pops
            .turns()
            .last()
            .is_some_and(|(_, last)| self.lexicon.is_goal(last))
        {
            0.12
        } else {
            0.0
        };
        // A column that announces the next pop has none for the last row.
        let is_early = pops.state(pops.cells.len()).is_none() && pops.cells.len() > 2;
        starts + ends - if is_early { 0.15 } else { 0.0 }
            + match pops.source {
                Source::Column(index) if Some(index) == self.counter => 0.0,
                Source::Column(index) | Source::Ends(index)
                    if self.series[index].column.role == Role::Popped =>
                {
                    0.18
                }
                Source::Column(index) if self.series[index].is_wordy() => 0.12,
                Source::Column(_) => 0.15,
                Source::Ends(_) => 0.02,
                Source::Inferred => 0.0,
            }
    }

    /// The best of these pairs in which the list behaves as a frontier.
    pub(super) fn best(&self, pairs: impl Iterator<Item = (Pops, Frontier)>) -> Option<Core> {
        let fitted = |(pops, frontier): (Pops, Frontier)| {
            (
                Fit::of(&frontier.series, frontier.timing, &pops, self.lexicon),
                pops,
                frontier,
            )
        };
        let is_frontier = |(fit, _, frontier): &(Fit, Pops, Frontier)| {
            fit.is_frontier(
                frontier
                    .series
                    .cells
                    .iter()
                    .find(|written| !written.cell.items.is_empty()),
                self.lexicon,
            )
        };
        let pairs: Vec<_> = pairs.map(fitted).filter(is_frontier).collect();
        // The new children are a part of the frontier, and may behave like it.
        let largest = pairs.iter().map(|(fit, ..)| fit.size).max()? as f64;
        let score = |(fit, pops, frontier): &(Fit, Pops, Frontier)| {
            let named = if frontier.series.column.role == Role::Frontier {
                0.03
            } else {
                0.0
            };
            let after = if frontier.timing == Timing::After {
                0.02
            } else {
                0.0
            };
            let valued = if frontier
                .series
                .with_states()
                .flat_map(|cell| &cell.items)
                .any(|item| !item.numbers.is_empty() || item.parent.is_some())
            {
                0.05
            } else {
                0.0
            };
            let wordy = if frontier.series.is_wordy() {
                0.02
            } else {
                0.0
            };
            fit.score()
                + 0.2 * fit.size as f64 / largest
                + self.merit(pops)
                + named
                + after
                + valued
                - wordy
        };
        let best = pairs
            .iter()
            .rev()
            .max_by(|a, b| score(a).total_cmp(&score(b)))?;
        let is_rival = |other: &(Fit, Pops, Frontier)| {
            other.2.index != best.2.index
                && other.0.size >= best.0.size
                && score(other) + 0.05 > score(best)
        };
        Some(Core {
            pops: best.1.clone(),
            frontier: Some(best.2.clone()),
            is_unclear: pairs.iter().any(is_rival),
        })
    }

    pub(super) fn frontier(&self, index: usize, timing: Timing) -> Frontier {
        Frontier {
            index: Some(index),
            series: self.series[index].clone(),
            timing,
        }
    }

    fn with_frontier(&self, written: &[Pops]) -> Option<Core> {
        let mut pairs = Vec::new();
        for pops in written {
            let is_own =
                |index| [Source::Column(index), Source::Ends(index)].contains(&pops.source);
            for (index, series) in self.with_states().filter(|&(index, _)| !is_own(index)) {
                let fits = |&timing: &Timing| {
                    Fit::of(series, timing, pops, self.lexicon).is_frontier(None, self.lexicon)
                };
                pairs.extend(
                    TIMINGS
                        .into_iter()
                        .filter(fits)
                        .map(|timing| (pops.clone(), self.frontier(index, timing))),
                );
            }
        }
        self.best(pairs.into_iter())
    }

    /// With no popped column, what leaves is what the frontier loses.
    fn with_frontier_alone(&self) -> Option<Core> {
        let size = |series: &Series| {
            series
                .with_states()
                .map(|cell| cell.items.len())
                .sum::<usize>()
        };
        let closed = self
            .with_states()
            .map(|(_, series)| series)
            .filter(|series| series.only_grows())
            .min_by_key(|series| size(series));
        let gains_one = |closed: &&Series| {
            closed
                .with_states()
                .zip(closed.with_states().skip(1))
                .all(|(above, below)| below.items.len() <= above.items.len() + 1)
        };
        let lists = self.with_states().filter(|(_, series)| {
            !series.only_grows() && series.with_states().any(|cell| cell.items.len() > 1)
        });
        let pair = |(index, series)| {
            (
                Pops::of_losses(series, closed.filter(gains_one), self.lexicon),
                self.frontier(index, Timing::After),
            )
        };
        let searches = |(pops, _): &(Pops, Frontier)| {
            pops.turns().count() > 2 && pops.likeness(self.lexicon) > 0.7
        };
        self.best(lists.map(pair).filter(searches))
    }

    pub(super) fn of_distances(&self, written: &[Pops]) -> Option<Core> {
        let distances = &self.series[self.distances?];
        let mut sources = written.to_vec();
        for (index, closed) in self
            .with_states()
            .filter(|&(index, series)| Some(index) != self.distances && series.only_grows())
        {
            let gains = Pops::of_gains(closed, Source::Ends(index));
            sources.extend(
                [gains.clone(), gains.sooner()].map(|pops| self.with_start(pops, distances)),
            );
        }
        let pairs = |pops: Pops| {
            TIMINGS.map(|timing| {
                let series = frontier::of_distances(distances, timing, &pops, self.lexicon);
                (
                    pops.clone(),
                    Frontier {
                        index: None,
                        series,
                        timing,
                    },
                )
            })
        };
        let guessed = || {
            self.best(pairs(Pops::of_least(distances, self.lexicon)).into_iter())
                .map(|core| Core {
                    is_unclear: true,
                    ..core
                })
        };
        self.best(sources.into_iter().flat_map(pairs))
            .or_else(guessed)
    }

    /// The start may never be marked as fixed: it leaves when the first distances come.
    fn with_start(&self, mut pops: Pops, distances: &Series) -> Pops {
        let first = distances
            .cells
            .iter()
            .position(|written| written.cell.items.len() > 1);
        if let Some(row) = first
            .filter(|&row| !pops.opens_with_start(self.lexicon) && pops.state(row + 1).is_none())
        {
            pops.cells[row] = pops::inferred(self.lexicon.start());
        }
        pops
    }

    /// A form that is left blank, or a table so wrong that only its headings tell its columns.
    fn by_headings(
        &self,
        written: &[Pops],
        popped: Option<usize>,
        frontier: usize,
    ) -> Option<Core> {
        let others = written
            .iter()
            .filter(|pops| matches!(pops.source, Source::Column(index) if index != frontier));
        let pops = match (
            popped,
            others.max_by(|a, b| self.merit(a).total_cmp(&self.merit(b))),
        ) {
            (Some(index), _) => Pops {
                cells: self.series[index].cells.clone(),
                source: Source::Column(index),
            },
            (None, Some(pops)) => pops.clone(),
            (None, None) => Pops::of_losses(&self.series[frontier], None, self.lexicon),
        };
        let pops = written
            .iter()
            .find(|own| own.source == pops.source)
            .cloned()
            .unwrap_or(pops);
        let series = &self.series[frontier];
        let holds_only_pop = series.cells.first().is_some_and(|first| {
            pops.state(1)
                .is_some_and(|state| first.cell.states() == [state])
        });
        let timing = if holds_only_pop {
            Timing::Before
        } else {
            Timing::After
        };
        Some(Core {
            pops,
            frontier: Some(self.frontier(frontier, timing)),
            is_unclear: popped.is_none(),
        })
    }

    fn with_pops_alone(&self, written: &[Pops]) -> Option<Core> {
        let is_named = |pops: &Pops| matches!(pops.source, Source::Column(index) if self.series[index].column.role == Role::Popped);
        let score = |pops: &Pops| pops.likeness(self.lexicon) + self.merit(pops);
        let is_search = |pops: &&Pops| {
            let is_likely = pops.opens_with_start(self.lexicon)
                && pops.likeness(self.lexicon) > 0.7
                && pops.turns().count() > 1;
            is_likely || (is_named(pops) && self.counter.is_some())
        };
        let pops = written
            .iter()
            .rev()
            .filter(is_search)
            .max_by(|a, b| score(a).total_cmp(&score(b)))?;
        Some(Core {
            pops: pops.clone(),
            frontier: None,
            is_unclear: false,
        })
    }
}
