//! One algorithm on one problem, ready to mark many answers.

use std::sync::{Arc, Mutex, OnceLock};

use super::AskedColumn;
use super::key::Key;
use super::replay::Replay;
use super::rulebook::Rulebook;
use super::terms::{Convention, Terms};
use crate::answer::lexicon::Lexicon;

use crate::engine::{self, Limits, Method, Round, Run};
use crate::problem::Problem;

/// The longest table of turns that can be marked, and the most turns over all rounds.
const MAX_TURNS: u64 = 1000;
pub(super) const MAX_TURNS_IN_ROUNDS: u64 = 50_000;

/// The right table has more turns than this.
#[derive(Clone, Copy, Debug)]
pub struct TooLongToMark(pub u64);

/// What all the exercises on one problem share.
pub struct Marking {
    /// With its heuristic if it has one, even for a blind search: a student may have used it.
    pub problem: Problem,
    pub lexicon: Lexicon,
    pub terms: Terms,
}

/// An exercise under each convention that an answer has suggested. None where it is then too long.
type Others = Mutex<Vec<(Convention, Option<Arc<Exercise>>)>>;

pub struct Exercise {
    pub marking: Arc<Marking>,
    pub method: Method,
    pub run: Run,
    pub(super) terms: Terms,
    pub(super) rulebook: Rulebook,
    /// The right table of each round.
    keys: OnceLock<Vec<Key>>,
    replays: OnceLock<Vec<Replay>>,
    pub(super) others: Others,
}

impl Exercise {
    pub fn new(marking: Arc<Marking>, method: Method) -> Result<Self, TooLongToMark> {
        let terms = marking.terms.clone();
        Self::with_terms(marking, method, terms)
    }

    pub(super) fn with_terms(
        marking: Arc<Marking>,
        method: Method,
        mut terms: Terms,
    ) -> Result<Self, TooLongToMark> {
        let most = if method.algorithm.deepens() {
            MAX_TURNS_IN_ROUNDS
        } else {
            MAX_TURNS
        };
        let run = engine::solve(&marking.problem, method, Limits::budget(most));
        if run.limit().is_some() {
            return Err(TooLongToMark(most));
        }
        let mut rulebook = Rulebook::new(&marking.problem, method);
        rulebook.problem.heuristic = marking.problem.heuristic.tabulated(&marking.problem.space);
        if method.algorithm.deepens() && terms.asks(AskedColumn::Popped) {
            // The orders of its rounds are a whole answer, so turns that show more must not earn less.
            terms
                .columns
                .retain(|&column| column != AskedColumn::Reached);
        }
        Ok(Self {
            marking,
            terms,
            method,
            run,
            rulebook,
            keys: OnceLock::new(),
            replays: OnceLock::new(),
            others: Others::default(),
        })
    }

    pub(super) fn replays(&self) -> &[Replay] {
        self.replays
            .get_or_init(|| Replay::all(&self.rulebook, &self.run))
    }

    pub(super) fn keys(&self) -> &[Key] {
        let key = |round: &Round| Key::new(self.rulebook.round(round.bound), &self.terms);
        self.keys.get_or_init(|| match &self.run.rounds[..] {
            [] => vec![Key::new(self.rulebook.first_round(), &self.terms)],
            rounds => rounds.iter().map(key).collect(),
        })
    }
}
