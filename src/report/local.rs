//! The report on one local search.

use super::search::View;
use super::{NOTHING, or_nothing, shortened, sketch, titled};
use crate::base::lang::Lang;
use crate::document::{Document, Role, Table, Text};
use crate::engine::local::{Cooling, Decision, Local, Step, Trial, acceptance};
use crate::engine::trace::Listing;
use crate::problem::queens::{Move, Queens};

/// The largest board that is drawn, and the most boards of neighbours.
const LARGEST_BOARD: usize = 16;
const MOST_BOARDS: usize = 30;

pub struct LocalReport<'a> {
    pub lang: Lang,
    pub title: Option<&'a str>,
    pub method: Local,
    /// If anything was drawn from it.
    pub seed: Option<u64>,
    pub trial: &'a Trial,
    /// None for a summary.
    pub steps: Option<&'a Listing<(Queens, Step)>>,
    pub view: View,
}

pub fn name(lang: Lang, method: Local) -> Text {
    match method {
        Local::Annealing(cooling) => lang.annealing() + ", " + schedule(lang, cooling),
        Local::Climbing { sideways, restarts } => {
            let name = sideways
                .into_iter()
                .fold(lang.hill_climbing(), |name, most| {
                    lang.with_sideways(name, most)
                });
            if restarts {
                lang.with_restarts(name)
            } else {
                name
            }
        }
    }
}

pub fn schedule(lang: Lang, cooling: Cooling) -> Text {
    let value = |name, value: f64| Text::math(format!("{name}={}", lang.decimal(value)));
    value("T(0)", cooling.t0) + lang.semicolon() + value("α", cooling.alpha)
}

impl LocalReport<'_> {
    pub fn document(&self) -> Document {
        let (lang, queens) = (self.lang, &self.trial.queens);
        let mut document = titled(lang, self.title, name(lang, self.method));
        if let Some(steps) = self.steps {
            let header = self.header();
            let rows = super::rows(steps, header.len(), |(queens, step)| {
                self.row(queens, *step)
            });
            let table = Table::new(header, rows);
            if self.view.blank {
                let start = table.rows.first().and_then(|row| row.get(1)).cloned();
                let mut form = table.emptied(&[0]);
                form.rows
                    .iter_mut()
                    .zip(start)
                    .for_each(|(first, start)| first[1] = start);
                if matches!(
                    self.method,
                    Local::Climbing {
                        restarts: false,
                        ..
                    }
                ) && steps.is_whole()
                    && steps.kept() as u64 > self.trial.steps
                {
                    super::blank::pad(&mut form, super::blank::steps(steps.kept(), queens.size()));
                }
                document.table(form);
                return document;
            }
            document.table(table.played());
            document.list((!steps.is_whole()).then(|| shortened(lang)));
            if queens.size() <= LARGEST_BOARD && steps.kept() <= MOST_BOARDS {
                steps
                    .iter()
                    .for_each(|(queens, step)| self.add_neighbours(&mut document, queens, *step));
            }
            let sentence = |(queens, step): &(Queens, Step)| {
                lang.step_number(step.number).marked(Role::New)
                    + " "
                    + self.explanation(queens, *step)
            };
            if self.view.explain {
                document.section(lang.step_by_step(), steps.iter().map(sentence));
            }
            document.heading(lang.result());
        }
        document.list(
            self.result()
                .into_iter()
                .map(|(label, value)| lang.labelled(label, value))
                .chain(self.verdict()),
        );
        if self.steps.is_some() && queens.size() <= 2 * LARGEST_BOARD {
            document.lines(sketch::queens(queens, &lang.queen()));
        }
        document
    }

    pub fn summary_table(&self) -> Table {
        let (header, row): (Vec<_>, Vec<_>) = self.result().into_iter().unzip();
        Table::new(header, [row])
    }

    fn restarts(&self) -> bool {
        matches!(self.method, Local::Climbing { restarts: true, .. })
    }

    fn header(&self) -> Vec<Text> {
        let lang = self.lang;
        let own = match self.method {
            Local::Climbing { .. } => vec![lang.best_neighbour(), lang.improvement()],
            Local::Annealing(_) => vec![
                Text::math("T"),
                lang.move_drawn(),
                Text::math("ΔE"),
                lang.probability(),
                lang.draw(),
                lang.decision(),
            ],
        };
        self.restarts()
            .then(|| lang.start_heading())
            .into_iter()
            .chain([lang.step(), lang.state(), Text::math("h")])
            .chain(own)
            .collect()
    }

    fn row(&self, queens: &Queens, step: Step) -> Vec<Text> {
        let lang = self.lang;
        let own = match step.decision {
            Decision::Climb {
                best, taken: None, ..
            } => vec![best.into(), lang.no_stop()],
            Decision::Climb { best, .. } => {
                vec![
                    best.into(),
                    if best < queens.h() {
                        lang.yes()
                    } else {
                        lang.no_sideways()
                    },
                ]
            }
            Decision::Anneal {
                temperature,
                proposed,
                rise,
                draw,
                accepted,
            } => vec![
                lang.fixed(temperature, 3).into(),
                lang.column_number(proposed.column) + ", " + lang.row_number(proposed.row),
                rise.to_string().into(),
                draw.map_or("1".to_owned(), |_| {
                    lang.fixed(acceptance(rise as f64, temperature), 3)
                })
                .into(),
                or_nothing(draw.map(|draw| lang.fixed(draw, 3))),
                if accepted {
                    lang.accepted()
                } else {
                    lang.rejected()
                }
                .bold_if(accepted && rise > 0),
            ],
            Decision::End => {
                let empty = if let Local::Annealing(_) = self.method {
                    5
                } else {
                    1
                };
                let last = or_nothing((queens.h() == 0).then(|| lang.solution()));
                std::iter::repeat_n(NOTHING.into(), empty)
                    .chain([last])
                    .collect()
            }
        };
        let state = if queens.size() <= LARGEST_BOARD {
            Text::word(queens.to_string())
        } else {
            queens.to_string().into()
        };
        self.restarts()
            .then(|| step.start.into())
            .into_iter()
            .chain([step.number.into(), state, queens.h().into()])
            .chain(own)
            .collect()
    }

    /// In each free square, the h that moving the column's queen there would give.
    fn add_neighbours(&self, document: &mut Document, queens: &Queens, step: Step) {
        let (lang, size) = (self.lang, queens.size());
        let Decision::Climb { taken, .. } = step.decision else {
            return;
        };
        let square = |square: Move| match queens.rows()[square.column] == square.row {
            true => lang.queen(),
            false => Text::from(queens.h_after(square)).bold_if(taken == Some(square)),
        };
        let row = |row| {
            [lang.row_number(row)]
                .into_iter()
                .chain((0..size).map(|column| square(Move { column, row })))
                .collect()
        };
        let header = [Text::default()]
            .into_iter()
            .chain((0..size).map(|column| lang.column_number(column)));
        document.heading(lang.neighbours_at(step.number, queens.to_string()));
        document.table(Table::new(header, (0..size).map(row)).aside());
    }

    pub fn explanation(&self, queens: &Queens, step: Step) -> Text {
        let lang = self.lang;
        let h = |h: u32| Text::math(format!("h={h}"));
        match step.decision {
            Decision::End if queens.h() == 0 => lang.solved(),
            Decision::End => lang.out_of_steps(),
            Decision::Climb {
                best,
                equals,
                taken,
            } => {
                let then = match (taken, self.method) {
                    (Some(taken), Local::Climbing { sideways: None, .. }) => {
                        lang.first_goes(taken.column, taken.row)
                    }
                    (Some(taken), _) => lang.drawn_goes(taken.column, taken.row),
                    (None, _) if best == queens.h() => lang.on_a_plateau(),
                    (None, _) => lang.at_a_local_minimum(),
                };
                lang.best_is(h(queens.h()), equals, h(best)) + " " + then
            }
            Decision::Anneal {
                temperature,
                proposed,
                rise,
                draw,
                accepted,
            } => {
                let change = Text::math(format!(
                    "ΔE={}-{}={rise}",
                    i64::from(queens.h()) + rise,
                    queens.h()
                ));
                let chance = format!(
                    "e^(-{rise}/{})={}",
                    lang.fixed(temperature, 3),
                    lang.fixed(acceptance(rise as f64, temperature), 3)
                );
                let decision = if accepted {
                    lang.accepted()
                } else {
                    lang.rejected()
                };
                let then = match draw {
                    None => lang.no_rise(change),
                    Some(draw) => {
                        lang.rise_decided(change, Text::math(chance), lang.fixed(draw, 3), decision)
                    }
                };
                lang.drawn_goes(proposed.column, proposed.row) + " " + then
            }
        }
    }

    fn result(&self) -> Vec<(Text, Text)> {
        let (lang, trial) = (self.lang, self.trial);
        let mut lines = vec![
            (lang.final_state(), trial.queens.to_string().into()),
            (Text::math("h"), trial.queens.h().into()),
            (lang.step_count(), lang.count(trial.steps)),
        ];
        lines.extend(
            self.restarts()
                .then(|| (lang.starts(), lang.count(trial.starts))),
        );
        if let Local::Annealing(_) = self.method {
            lines.extend([
                (lang.uphill_moves(), lang.count(trial.uphill)),
                (lang.highest_h(), trial.highest.into()),
            ]);
        }
        lines.extend(self.seed.map(|seed| (lang.seed(), seed.into())));
        lines
    }

    fn verdict(&self) -> Vec<Text> {
        let (lang, trial) = (self.lang, self.trial);
        let stopped = trial
            .stopped
            .then(|| lang.stopped(lang.limit_of_neighbours()));
        let hopeless =
            (!trial.queens.has_solution()).then(|| lang.never_solvable(trial.queens.size()));
        [if trial.is_success() {
            lang.solved()
        } else {
            lang.stuck()
        }]
        .into_iter()
        .chain(stopped)
        .chain(hopeless)
        .collect()
    }
}
