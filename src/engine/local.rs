//! Local search: one state, replaced step by step by a neighbour.

use crate::base::cost::{Cost, Margin};
use crate::base::rng::Random;
use crate::problem::Landscape;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Local {
    /// With `sideways`, so many moves in a row may leave h as it is, and ties are drawn at random.
    Climbing {
        sideways: Option<u32>,
        restarts: bool,
    },
    Annealing(Cooling),
}

impl Local {
    /// The lecture's hill climbing, in which nothing is drawn at random.
    pub const CLIMB: Self = Self::climbing(None, false);

    pub const fn climbing(sideways: Option<u32>, restarts: bool) -> Self {
        Self::Climbing { sideways, restarts }
    }

    pub fn restarts(self) -> bool {
        matches!(self, Self::Climbing { restarts: true, .. })
    }
}

/// The temperature of step k is `t0 × alpha^k`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cooling {
    pub t0: f64,
    pub alpha: f64,
    pub max_steps: u64,
}

/// What is done in one state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision<Move> {
    /// The least h of a neighbour, how many neighbours have it, and the move if one is made.
    Climb {
        best: Cost,
        equals: usize,
        taken: Option<Move>,
    },
    /// A neighbour drawn at random. The number `draw` decides, unless h does not rise.
    Anneal {
        temperature: f64,
        proposed: Move,
        rise: Margin,
        draw: Option<f64>,
        accepted: bool,
    },
    /// The state has no neighbour.
    DeadEnd,
    /// It is a solution, or the steps have run out.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalStep<Move> {
    /// Which start this is, from 1, and which step of it, from 0.
    pub start: u64,
    pub number: u64,
    pub decision: Decision<Move>,
}

/// How one run ends.
#[derive(Clone, Debug)]
pub struct Trial<L> {
    pub state: L,
    pub starts: u64,
    pub steps: u64,
    /// The accepted moves that raised h.
    pub uphill: u64,
    pub highest: Cost,
    /// It ran out of neighbours to evaluate.
    pub stopped: bool,
}

/// Runs trials one after another. They share its generators, as a Python loop would.
#[derive(Clone)]
pub struct Climber<L: Landscape> {
    method: Local,
    /// One draws the moves, and the other the new starts.
    moves: Random,
    starts: Random,
    /// The neighbours that may still be evaluated.
    budget: u64,
    best: Vec<L::Move>,
}

impl Local {
    /// The most neighbours evaluated in one command, unless the user says otherwise.
    pub fn default_budget(self) -> u64 {
        match self {
            Self::Climbing { .. } => 5_000_000_000,
            Self::Annealing(_) => 500_000_000,
        }
    }
}

impl Default for Cooling {
    fn default() -> Self {
        Self {
            t0: 2.0,
            alpha: 0.995,
            max_steps: 3000,
        }
    }
}

impl Cooling {
    /// The first step whose temperature is below `value`. None if it never cools.
    pub fn first_step_below(self, value: f64) -> Option<u64> {
        if self.t0 < value {
            return Some(0);
        }
        if self.alpha >= 1.0 {
            return None;
        }
        let estimate = ((value.ln() - self.t0.ln()) / self.alpha.ln()) as u64;
        // The logarithms may be off by a rounding, where T meets the value exactly.
        (estimate.saturating_sub(1)..=estimate.saturating_add(2))
            .find(|&step| self.t0 * self.alpha.powf(step as f64) < value)
    }
}

/// The probability that annealing accepts a move that changes h by `rise`.
pub fn acceptance(rise: f64, temperature: f64) -> f64 {
    if rise <= 0.0 {
        1.0
    } else {
        (-rise / temperature).exp()
    }
}

impl<L: Landscape> Climber<L> {
    pub fn new(method: Local, seed: u64, starts: Random, budget: u64) -> Self {
        Self {
            method,
            moves: Random::new(seed),
            starts,
            budget,
            best: Vec::new(),
        }
    }

    /// `observer` sees each state, and what is about to be done in it.
    pub fn run(&mut self, state: L, mut observer: impl FnMut(&L, LocalStep<L::Move>)) -> Trial<L> {
        let mut trial = Trial {
            highest: state.height(),
            state,
            starts: 1,
            steps: 0,
            uphill: 0,
            stopped: false,
        };
        match self.method {
            Local::Annealing(cooling) => self.anneal(&mut trial, cooling, &mut observer),
            Local::Climbing { sideways, restarts } => loop {
                self.climb(&mut trial, sideways, &mut observer);
                if !restarts
                    || trial.state.is_solved()
                    || trial.stopped
                    || !trial.state.has_solution()
                {
                    break;
                }
                trial.state = trial.state.drawn(&mut self.starts);
                trial.starts += 1;
            },
        }
        trial
    }

    fn climb(
        &mut self,
        trial: &mut Trial<L>,
        sideways: Option<u32>,
        observer: &mut impl FnMut(&L, LocalStep<L::Move>),
    ) {
        let (start, mut sideways_in_a_row) = (trial.starts, 0);
        for number in 0.. {
            let step = |decision| LocalStep {
                start,
                number,
                decision,
            };
            if trial.state.is_solved() || !self.spend(trial.state.neighbours().max(1), trial) {
                return observer(&trial.state, step(Decision::End));
            }
            let h = trial.state.height();
            let Some(best) = trial.state.lowest(&mut self.best) else {
                return observer(&trial.state, step(Decision::DeadEnd));
            };
            let taken = match sideways {
                None if best < h => self.best.first().copied(),
                Some(most) if best < h || (best == h && sideways_in_a_row < most) => {
                    self.moves.choice(&self.best)
                }
                _ => None,
            };
            let equals = self.best.len();
            observer(
                &trial.state,
                step(Decision::Climb {
                    best,
                    equals,
                    taken,
                }),
            );
            let Some(taken) = taken else { return };
            sideways_in_a_row = if best < h { 0 } else { sideways_in_a_row + 1 };
            trial.state.play(taken);
            trial.steps += 1;
        }
    }

    fn anneal(
        &mut self,
        trial: &mut Trial<L>,
        cooling: Cooling,
        observer: &mut impl FnMut(&L, LocalStep<L::Move>),
    ) {
        let step = |number, decision| LocalStep {
            start: 1,
            number,
            decision,
        };
        let mut temperature = cooling.t0;
        while !trial.state.is_solved() && trial.steps < cooling.max_steps && self.spend(1, trial) {
            let Some(proposed) = trial.state.random_move(&mut self.moves) else {
                return observer(&trial.state, step(trial.steps, Decision::DeadEnd));
            };
            let (before, after) = (trial.state.height(), trial.state.height_after(proposed));
            let rise = Margin::change(before, after);
            let draw = (after > before).then(|| self.moves.unit());
            let accepted = draw.is_none_or(|draw| draw < acceptance(rise.to_f64(), temperature));
            let decision = Decision::Anneal {
                temperature,
                proposed,
                rise,
                draw,
                accepted,
            };
            observer(&trial.state, step(trial.steps, decision));
            if accepted {
                trial.state.play(proposed);
                trial.uphill += u64::from(after > before);
                trial.highest = trial.highest.max(after);
            }
            temperature *= cooling.alpha;
            trial.steps += 1;
        }
        observer(&trial.state, step(trial.steps, Decision::End));
    }

    #[inline]
    fn spend(&mut self, neighbours: u64, trial: &mut Trial<L>) -> bool {
        trial.stopped = self.budget < neighbours;
        self.budget = self.budget.saturating_sub(neighbours);
        !trial.stopped
    }
}
