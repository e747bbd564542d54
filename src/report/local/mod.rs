//! The report on one local search.

mod queens;
mod walk;

pub use self::queens::Chessboard;
use super::search::View;
use super::value::Json;
use super::{NOTHING, or_nothing, shortened, titled};
use crate::base::cost::{Cost, Margin};
use crate::base::diagnostic::Result;
use crate::base::lang::Lang;
use crate::document::{Document, Figure, Film, Omission, Table, Text, TextRole};
use crate::engine::local::{Cooling, Decision, Local, LocalStep, Trial, acceptance};
use crate::engine::trace::Listing;
use crate::problem::Landscape;

/// The most steps whose neighbours are shown.
const MOST_DETAILED: usize = 30;

pub type MoveOf<T> = <<T as LocalView>::State as Landscape>::Move;
/// A state, and what is done in it.
pub type LocalRow<T> = (<T as LocalView>::State, LocalStep<MoveOf<T>>);

/// How a neighbour was picked among its equals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    First,
    Drawn,
}

/// How the states and moves of one kind of problem are shown.
pub trait LocalView: Copy {
    type State: Landscape;

    fn lang(self) -> Lang;

    fn name(self, state: &Self::State) -> String;

    fn number(self, cost: Cost) -> String;

    fn state_heading(self) -> Text {
        self.lang().state()
    }

    /// A move, in a cell of the table.
    fn step(self, state: &Self::State, step: MoveOf<Self>) -> Text;

    /// The same, in a sentence.
    fn goes(self, state: &Self::State, step: MoveOf<Self>, pick: Pick) -> Text;

    fn step_as_json<'j>(self, state: &Self::State, step: MoveOf<Self>) -> Json<'j>;

    /// Each neighbour's h, unless they are too many.
    fn neighbours(self, state: &Self::State, taken: Option<MoveOf<Self>>) -> Option<Table>;

    /// A drawing in characters, if there is one.
    fn sketch(self, state: &Self::State) -> Option<Vec<Text>>;

    fn solved(self) -> Text;

    /// Why no restart can succeed, if that is so.
    fn why_hopeless(self, state: &Self::State) -> Option<Text>;

    /// The picture of a climb.
    fn figure(self, rows: &[&LocalRow<Self>], view: View) -> Result<Figure>;

    /// One for each row, unless they would be heavy.
    fn frames(self, rows: &[&LocalRow<Self>]) -> Option<Vec<Figure>>;
}

pub struct LocalReport<'a, T: LocalView> {
    pub terrain: T,

    pub title: Option<&'a str>,
    pub method: Local,
    /// If anything was drawn from it.
    pub seed: Option<u64>,
    pub trial: &'a Trial<T::State>,
    /// None for a summary.
    pub steps: Option<&'a Listing<LocalRow<T>>>,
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

fn decision(lang: Lang, is_accepted: bool) -> Text {
    if is_accepted {
        lang.accepted()
    } else {
        lang.rejected()
    }
}

impl<T: LocalView> LocalReport<'_, T> {
    pub fn document(&self) -> Document {
        let lang = self.terrain.lang();
        let mut document = titled(lang, self.title, name(lang, self.method));
        if let Some(steps) = self.steps {
            let table = super::listed(self.header(), steps, |row| self.row(row));
            if self.view.blank {
                let start = table.rows.first().and_then(|row| row.get(1)).cloned();
                let mut form = table.emptied(&[0]);
                form.rows
                    .iter_mut()
                    .zip(start)
                    .for_each(|(first, start)| first[1] = start);
                let is_one_climb =
                    matches!(self.method, Local::Climbing { restarts, .. } if !restarts);
                if is_one_climb && steps.is_whole() && steps.kept() as u64 > self.trial.steps {
                    let rows = super::blank::steps(steps.kept(), self.trial.state.size());
                    super::blank::pad(&mut form, rows);
                }
                document.table(form);
                return document;
            }
            document.table(table.played());
            document.list((!steps.is_whole()).then(|| shortened(lang)));
            if steps.kept() <= MOST_DETAILED {
                steps
                    .iter()
                    .for_each(|row| self.add_neighbours(&mut document, row));
            }
            let sentence = |row: &LocalRow<T>| {
                lang.step_number(row.1.number).marked(TextRole::New) + " " + self.explanation(row)
            };
            if self.view.explain {
                document.section(lang.step_by_step(), steps.iter().map(sentence));
            }
            document.heading(lang.result());
        }
        let result = self.result().into_iter();
        let result = result.map(|(label, value)| lang.labelled(label, value));
        document.list(result.chain(self.verdict()));
        if let Some(lines) = self
            .steps
            .and_then(|_| self.terrain.sketch(&self.trial.state))
        {
            document.lines(lines);
        }
        document
    }

    pub fn summary_table(&self) -> Table {
        let (header, row): (Vec<_>, Vec<_>) = self.result().into_iter().unzip();
        Table::new(header, [row])
    }

    pub fn rows(&self) -> Vec<&LocalRow<T>> {
        self.steps
            .into_iter()
            .flat_map(|steps| steps.iter())
            .collect()
    }

    /// The steps that the table leaves out.
    /// With restarts, each climb numbers its own, and a range names none.
    pub fn skipped(&self) -> Option<Omission> {
        let restarts = self.method.restarts();
        let steps = self.steps.filter(|_| !self.view.blank && !restarts)?;
        let shown = steps.iter().map(|(_, step)| step.number);
        super::skipped::omission(self.terrain.lang(), shown, self.trial.steps)
    }

    pub fn film(&self) -> Option<Film> {
        // A climb shows every neighbour of each state, so its frames are heavy.
        let most = match self.method {
            Local::Climbing { .. } => 200,
            Local::Annealing(_) => 3001,
        };
        let rows = self.rows();
        if self.view.blank || !(1..=most).contains(&rows.len()) {
            return None;
        }
        let captions = rows.iter().map(|row| self.explanation(row));
        let figures = self.terrain.frames(&rows)?;
        Some(Film {
            frames: figures.into_iter().zip(captions).collect(),
            legend: None,
        })
    }

    fn header(&self) -> Vec<Text> {
        let lang = self.terrain.lang();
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
        self.method
            .restarts()
            .then(|| lang.start_heading())
            .into_iter()
            .chain([lang.step(), self.terrain.state_heading(), Text::math("h")])
            .chain(own)
            .collect()
    }

    fn signed(&self, rise: Margin) -> String {
        let sign = if rise.is_negative { "-" } else { "" };
        format!("{sign}{}", self.terrain.number(rise.size))
    }

    fn row(&self, (state, step): &LocalRow<T>) -> Vec<Text> {
        /// A longer name may be broken across lines.
        const LONGEST_WORD: usize = 64;
        let (terrain, lang) = (self.terrain, self.terrain.lang());
        let last_alone = |last: Text| {
            let empty = match self.method {
                Local::Annealing(_) => 5,
                Local::Climbing { .. } => 1,
            };
            std::iter::repeat_n(NOTHING.into(), empty)
                .chain([last])
                .collect()
        };
        let own = match step.decision {
            Decision::Climb { best, taken, .. } => {
                let improves = match taken {
                    None => lang.no_stop(),
                    Some(_) if best < state.height() => lang.yes(),
                    Some(_) => lang.no_sideways(),
                };
                vec![terrain.number(best).into(), improves]
            }
            Decision::Anneal {
                temperature,
                proposed,
                rise,
                draw,
                accepted,
            } => vec![
                lang.fixed(temperature, 3).into(),
                terrain.step(state, proposed),
                self.signed(rise).into(),
                draw.map_or("1".to_owned(), |_| {
                    lang.fixed(acceptance(rise.to_f64(), temperature), 3)
                })
                .into(),
                or_nothing(draw.map(|draw| lang.fixed(draw, 3))),
                decision(lang, accepted).bold_if(accepted && draw.is_some()),
            ],
            Decision::DeadEnd => last_alone(lang.no_neighbour()),
            Decision::End => last_alone(or_nothing(state.is_solved().then(|| lang.solution()))),
        };
        let name = match terrain.name(state) {
            name if name.len() <= LONGEST_WORD => Text::word(name),
            name => name.into(),
        };
        self.method
            .restarts()
            .then(|| step.start.into())
            .into_iter()
            .chain([
                step.number.into(),
                name,
                terrain.number(state.height()).into(),
            ])
            .chain(own)
            .collect()
    }

    fn add_neighbours(&self, document: &mut Document, (state, step): &LocalRow<T>) {
        if let Decision::Climb { taken, .. } = step.decision
            && let Some(table) = self.terrain.neighbours(state, taken)
        {
            let name = self.terrain.name(state);
            document.heading(document.lang.neighbours_at(step.number, name));
            document.table(table.aside());
        }
    }

    pub fn explanation(&self, (state, step): &LocalRow<T>) -> Text {
        let (terrain, lang) = (self.terrain, self.terrain.lang());
        let h = |h: Cost| Text::math(format!("h={}", terrain.number(h)));
        match step.decision {
            Decision::End if state.is_solved() => terrain.solved(),
            Decision::End => lang.out_of_steps(),
            Decision::DeadEnd => lang.at_a_dead_end(),
            Decision::Climb {
                best,
                equals,
                taken,
            } => {
                let then = match (taken, self.method) {
                    (Some(taken), Local::Climbing { sideways: None, .. }) => {
                        terrain.goes(state, taken, Pick::First)
                    }
                    (Some(taken), _) => terrain.goes(state, taken, Pick::Drawn),
                    (None, _) if best == state.height() => lang.on_a_plateau(),
                    (None, _) => lang.at_a_local_minimum(),
                };
                lang.best_is(h(state.height()), equals, h(best)) + " " + then
            }
            Decision::Anneal {
                temperature,
                proposed,
                rise,
                draw,
                accepted,
            } => {
                let [after, before] =
                    [state.height_after(proposed), state.height()].map(|h| terrain.number(h));
                let change = Text::math(format!("ΔE={after}-{before}={}", self.signed(rise)));
                let chance = format!(
                    "e^(-{}/{})={}",
                    self.signed(rise),
                    lang.fixed(temperature, 3),
                    lang.fixed(acceptance(rise.to_f64(), temperature), 3)
                );
                let decision = decision(lang, accepted);
                let then = match draw {
                    None => lang.no_rise(change),
                    Some(draw) => {
                        lang.rise_decided(change, Text::math(chance), lang.fixed(draw, 3), decision)
                    }
                };
                terrain.goes(state, proposed, Pick::Drawn) + " " + then
            }
        }
    }

    fn result(&self) -> Vec<(Text, Text)> {
        let (terrain, lang, trial) = (self.terrain, self.terrain.lang(), self.trial);
        let mut lines = vec![
            (lang.final_state(), terrain.name(&trial.state).into()),
            (Text::math("h"), terrain.number(trial.state.height()).into()),
            (lang.step_count(), lang.count(trial.steps)),
        ];
        lines.extend(
            self.method
                .restarts()
                .then(|| (lang.starts(), lang.count(trial.starts))),
        );
        if let Local::Annealing(_) = self.method {
            lines.extend([
                (lang.uphill_moves(), lang.count(trial.uphill)),
                (lang.highest_h(), terrain.number(trial.highest).into()),
            ]);
        }
        lines.extend(self.seed.map(|seed| (lang.seed(), seed.into())));
        lines
    }

    fn verdict(&self) -> Vec<Text> {
        let (terrain, lang, trial) = (self.terrain, self.terrain.lang(), self.trial);
        let end = if trial.state.is_solved() {
            terrain.solved()
        } else {
            lang.stuck()
        };
        let stopped = trial
            .stopped
            .then(|| lang.stopped(lang.limit_of_neighbours()));
        let hopeless = terrain.why_hopeless(&trial.state);
        super::led_by(end, stopped.into_iter().chain(hopeless))
    }
}
