//! A question that a course platform marks by itself.

use super::{Figure, Text};
use crate::base::cost::Cost;

pub struct QuizQuestion {
    pub code: String,
    pub statement: Text,
    pub figure: Figure,
    /// The figure in words, for a student who cannot see it.
    pub description: String,
    pub parts: Vec<QuizSection>,
}

/// One search. Its rows are numbered from 1.
pub struct QuizSection {
    pub heading: Text,
    pub notes: Vec<Text>,
    pub header: Vec<Text>,
    pub rows: Vec<Vec<QuizGap>>,
    pub results: Vec<(Text, QuizGap)>,
}

pub enum QuizGap {
    Choice {
        weight: u32,
        choices: Vec<String>,
        right: String,
    },
    Number {
        weight: u32,
        right: Cost,
    },
}
