//! What a student can be asked to hand in.

use super::{Climb, Exercise, Verification};
use crate::mark::read::lexicon::Lexicon;
use crate::rules::Algorithm;

pub enum Task {
    Search(Exercise),
    Climb(Climb),
    Verification(Verification),
}

impl Task {
    pub fn algorithm(&self) -> Option<Algorithm> {
        if let Self::Search(exercise) = self { Some(exercise.method.algorithm) } else { None }
    }

    pub fn lexicon(&self) -> Option<&Lexicon> {
        if let Self::Search(exercise) = self { Some(&exercise.marking.lexicon) } else { None }
    }
}
