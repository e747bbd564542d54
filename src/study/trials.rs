//! Local search from many starts.

use super::{Runs, Tick};
use crate::base::rng::Random;
use crate::engine::local::{Climber, Local};
use crate::problem::Landscape;

pub const MAX_RUNS: u64 = 20_000_000;
/// Over the starts of all the runs.
const MAX_QUEENS_PLACED: u64 = 10 * MAX_RUNS;

/// The starts of a batch.
#[derive(Clone, Copy, Debug)]
pub struct Starts<L> {
    /// Any state of the problem.
    pub sample: L,
    pub runs: Runs,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub method: Local,
    /// Those that came to their end: fewer than were asked for, if it was `stopped`.
    pub runs: u64,
    pub successes: u64,
    pub stopped: bool,
    /// Summed over the successes.
    steps: u64,
    starts: u64,
}

impl<L: Landscape> Starts<L> {
    /// None if they are too many.
    pub fn count(&self) -> Option<u64> {
        let count = match self.runs {
            Runs::Count(count) => Some(count),
            Runs::All => self.sample.starts(),
        };
        count.filter(|&count| count <= self.most())
    }

    /// The most runs that are allowed: fewer on a large board, where each takes longer.
    pub fn most(&self) -> u64 {
        MAX_RUNS.min(MAX_QUEENS_PLACED / self.sample.size() as u64)
    }

    /// Whether a few runs take so much more than their share of `budget` that all cannot fit in it.
    pub fn would_exhaust(&self, method: Local, budget: u64) -> bool {
        const PILOT_RUNS: u64 = 10;
        // Ten runs that restart take three times their mean about once in 100,000.
        const MARGIN: u64 = 3;
        let count = self.count().unwrap_or(0);
        let pilot = Self {
            sample: self.sample.clone(),
            runs: Runs::Count(PILOT_RUNS),
            seed: self.seed,
        };
        count > PILOT_RUNS * MARGIN
            && pilot
                .measure(method, budget / count * PILOT_RUNS * MARGIN, &|| {})
                .stopped
    }

    pub fn measure(&self, method: Local, budget: u64, tick: Tick) -> Rates {
        let count = self.count().unwrap_or(0);
        let mut random = Random::new(self.seed);
        // Restarts go on with the generator of the starts, from where it stands once all are drawn.
        let mut carried_on = random.clone();
        if method.restarts() && self.runs != Runs::All {
            for _ in 0..count {
                self.sample.drawn(&mut carried_on);
            }
        }
        let mut climber = Climber::new(method, self.seed, carried_on, budget);
        let mut rates = Rates {
            method,
            runs: 0,
            successes: 0,
            stopped: false,
            steps: 0,
            starts: 0,
        };
        for index in 0..count {
            let start = match self.runs {
                Runs::Count(_) => self.sample.drawn(&mut random),
                Runs::All => self.sample.nth_start(index),
            };
            let trial = climber.run(start, |_, _| {});
            if trial.stopped {
                rates.stopped = true;
                break;
            }
            rates.runs += 1;
            if trial.state.is_solved() {
                rates.successes += 1;
                rates.steps += trial.steps;
                rates.starts += trial.starts;
            }
            tick();
        }
        rates
    }
}

impl Rates {
    fn per_success(self, total: u64) -> Option<f64> {
        (self.successes > 0).then(|| total as f64 / self.successes as f64)
    }

    pub fn mean_steps(self) -> Option<f64> {
        self.per_success(self.steps)
    }

    /// As measured, with restarts.
    pub fn mean_starts(self) -> Option<f64> {
        self.per_success(self.starts)
            .filter(|_| self.method.restarts())
    }

    /// 1/p: what restarts would take, as the number of starts follows a geometric law.
    pub fn expected_starts(self) -> Option<f64> {
        self.per_success(self.runs)
            .filter(|_| !self.method.restarts())
    }
}
