//! Local search in figures: success rates, and the odds of annealing.

use super::local::{LocalView, name, schedule};
use super::{led_by, or_nothing, titled};
use crate::base::lang::Lang;
use crate::document::{Document, Table, Text};
use crate::engine::local::{Cooling, acceptance};
use crate::study::Runs;
use crate::study::trials::{Rates, Starts};

pub fn document<T: LocalView>(
    terrain: T,
    title: Option<&str>,
    starts: &Starts<T::State>,
    all: &[Rates],
) -> Document {
    let lang = terrain.lang();
    let count = lang.count(starts.count().unwrap_or(0));
    let subject = if starts.runs == Runs::All {
        lang.all_starts(count)
    } else {
        lang.random_starts(count, starts.seed)
    };
    let mut document = titled(lang, title, subject);
    let row = |rates: &Rates| {
        let in_starts = rates
            .mean_starts()
            .map(|mean| lang.so_many_starts(lang.fixed(mean, 2)));
        let in_steps = rates
            .mean_steps()
            .map(|mean| lang.so_many_steps(lang.fixed(mean, if mean < 100.0 { 2 } else { 1 })));
        vec![
            name(lang, rates.method),
            Text::from(rates.successes) + Text::word(" / ") + rates.runs,
            or_nothing((rates.runs > 0).then(|| lang.percent(rates.successes, rates.runs))),
            or_nothing(in_starts.or(in_steps)),
            or_nothing(
                rates
                    .expected_starts()
                    .map(|expected| lang.fixed(expected, 2)),
            ),
        ]
    };
    let header = [
        lang.variant(),
        lang.successes(),
        lang.rate(),
        lang.per_success(),
        lang.expected_starts(),
    ];
    document.table(Table::new(header, all.iter().map(row)));
    let notes = [
        (all.len() > 1).then(|| lang.local_guarantees()),
        terrain.why_hopeless(&starts.sample),
        all.iter()
            .any(|rates| rates.stopped)
            .then(|| lang.stopped(lang.limit_of_neighbours())),
    ];
    document.list(notes.into_iter().flatten());
    document
}

/// What `search cooling` is asked.
pub struct Odds {
    pub cooling: Cooling,
    pub rises: Vec<f64>,
    pub temperatures: Vec<f64>,
    pub below: Vec<f64>,
}

impl Odds {
    pub fn document(&self, lang: Lang) -> Document {
        let mut document = Document::new(lang, lang.cooling());
        let row = |&temperature: &f64| {
            let chance = |&rise: &f64| lang.fixed(acceptance(rise, temperature), 3);
            led_by(lang.decimal(temperature), self.rises.iter().map(chance))
        };
        let heading = |rise| Text::math(format!("ΔE={}", lang.decimal(rise)));
        let header = led_by(Text::math("T"), self.rises.iter().map(heading));
        document.table(Table::new(header, self.temperatures.iter().map(row)));
        let schedule = schedule(lang, self.cooling);
        let fall = |&value: &f64| match self.cooling.first_step_below(value) {
            Some(step) => lang.falls_below(&schedule, lang.decimal(value), lang.count(step)),
            None => lang.never_below(&schedule, lang.decimal(value)),
        };
        document.list(self.below.iter().map(fall));
        document
    }
}
