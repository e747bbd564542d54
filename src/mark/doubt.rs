//! Why a mark must be seen by the teacher before it counts.

use super::judge::Verdict;
use super::page::{Spot, Unreadable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub cause: Cause,
    /// As the teacher will look for it. Empty until the paper that holds the answer fills it in.
    pub file: String,
    pub at: Option<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Ownership(super::class::Ownership),
    Unreadable(Unreadable),
    /// Another file, or a word in a cell, could not be read and may be no work at all.
    PerhapsUnread(Unreadable),
    Picture,
    TableUnread,
    LinesUnread,
    /// A column of states, by its heading, whose part was not found.
    ColumnUnread(String),
    /// A column that is not marked belies those that are.
    ColumnDisagrees(String),
    LayoutUnclear,
    MostRowsWrong,
    SeveralAnswers,
    WhichQuestion,
    /// The states that were taken for the order of expansion may be something else.
    PerhapsOrder,
    /// The line that was taken for the result may be a remark.
    PerhapsResult(String),
    ResultUnclear(String),
}

impl Cause {
    /// Whether it could change a mark with this verdict.
    ///
    /// What can only explain a mistake away casts no doubt on an answer that is right and whole.
    pub fn bears_on(&self, verdict: Verdict) -> bool {
        match self {
            Self::Ownership(_)
            | Self::Unreadable(_)
            | Self::ColumnUnread(_)
            | Self::SeveralAnswers
            | Self::ResultUnclear(_) => true,
            Self::ColumnDisagrees(_) => verdict != Verdict::Wrong,
            Self::PerhapsUnread(_)
            | Self::Picture
            | Self::TableUnread
            | Self::LinesUnread
            | Self::LayoutUnclear
            | Self::MostRowsWrong
            | Self::WhichQuestion
            | Self::PerhapsOrder
            | Self::PerhapsResult(_) => verdict != Verdict::Correct,
        }
    }
}

impl Doubt {
    pub fn new(cause: Cause, at: Option<Spot>) -> Self {
        Self {
            cause,
            file: String::new(),
            at,
        }
    }
}
