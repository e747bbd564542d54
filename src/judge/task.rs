//! What a student can be asked to hand in.

use super::{Climb, Exercise, Mark, Verification};
use crate::answer::Section;
use crate::answer::facts::FactTable;
use crate::answer::lexicon::Lexicon;
use crate::engine::rules::Algorithm;

pub enum Task {
    Search(Exercise),
    Climb(Climb),
    Verification(Verification),
    ByHand(ByHand),
}

/// A question that the teacher marks.
#[derive(Clone, Debug)]
pub struct ByHand {
    /// The lines that its sheet leaves to write on.
    pub lines: usize,
    /// The paragraphs of its key.
    pub answer: Vec<String>,
}

impl Task {
    pub fn exercise(&self) -> Option<&Exercise> {
        match self {
            Self::Search(exercise) => Some(exercise),
            _ => None,
        }
    }

    pub fn algorithm(&self) -> Option<Algorithm> {
        Some(self.exercise()?.method.algorithm)
    }

    pub fn is_by_hand(&self) -> bool {
        matches!(self, Self::ByHand(_))
    }

    pub fn lexicon(&self) -> Option<&Lexicon> {
        match self {
            Self::Search(exercise) => Some(&exercise.marking.lexicon),
            Self::Verification(verification) => Some(&verification.lexicon),
            Self::Climb(_) | Self::ByHand(_) => None,
        }
    }

    /// Whether `section` is the kind of table that this task asks for.
    pub fn accepts(&self, section: &Section) -> bool {
        match section.sheet() {
            None => matches!(self, Self::Search(_)),
            Some(FactTable::Climb) => matches!(self, Self::Climb(_)),
            Some(_) => matches!(self, Self::Verification(_)),
        }
    }

    /// Marks the answer that `sections` hold.
    pub fn mark(&self, sections: &[&Section]) -> Mark {
        match (self, sections) {
            (Self::ByHand(_), _) => Mark::by_hand(),
            (_, []) => Mark::missing(),
            (Self::Search(exercise), _) => {
                let mark = exercise.mark(sections);
                Mark {
                    right_under: exercise.right_under(&mark, sections),
                    ..mark
                }
            }
            (Self::Climb(climb), [first, ..]) => climb.mark(first).unwrap_or_else(Mark::unreadable),
            (Self::Verification(verification), _) => {
                verification.mark(sections).unwrap_or_else(Mark::unreadable)
            }
        }
    }
}
