//! What a program is asked, and what comes back. Nothing in a reply is trusted.

use serde::Deserialize;

use super::TestMap;

/// A student's program, ready to be called.
pub trait Program {
    fn solve(&mut self, map: &TestMap, budget: Budget) -> Reply;

    /// Makes the next call the program's first.
    fn reset(&mut self);

    /// Whether the last call is known to have been its first,
    /// which no earlier one can have changed.
    fn was_fresh(&self) -> bool {
        false
    }
}

/// What one call may spend. These are counts, so that a verdict is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Lines of the student's own code.
    pub lines: u64,
    pub expansions: u64,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Returned(Returned),
    /// What is neither a path nor the lack of one, as the program would print it.
    Other(String),
    Crashed(Crash),
    /// It has spent its budget.
    Endless,
    /// It was stopped by the clock, or for printing too much.
    Stopped,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Returned {
    /// Empty if the program says that there is none.
    pub path: Vec<String>,
    pub cost: Option<f64>,
    /// The states whose neighbours it went through, if it says.
    pub order: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Crash {
    /// In the words of the program's language.
    pub error: String,
    /// The last of the student's own lines that ran.
    pub line: Option<SourceLine>,
    pub sign: Sign,
}

/// What the type of an error suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    Bug,
    /// The program may expect its problem in another form.
    OtherForm,
    /// It lacks a module, a file or a keyboard, which its author had.
    Surroundings,
    /// It ran out of stack or of memory, as an endless search does.
    Overflow,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct SourceLine {
    pub file: String,
    /// In a notebook. Both count from 1.
    pub cell: Option<usize>,
    pub number: usize,
    pub code: String,
}

impl Reply {
    pub fn returned(&self) -> Option<&Returned> {
        if let Self::Returned(returned) = self {
            Some(returned)
        } else {
            None
        }
    }

    pub fn sign(&self) -> Option<Sign> {
        if let Self::Crashed(crash) = self {
            Some(crash.sign)
        } else {
            None
        }
    }

    /// Whether it gives a path of several steps, after a look at our graph.
    pub fn has_searched(&self) -> bool {
        self.returned().is_some_and(|returned| {
            returned.path.len() > 2
                && returned
                    .order
                    .as_ref()
                    .is_none_or(|order| !order.is_empty())
        })
    }

    /// Whether the program may take its problem in another form, or search a graph of its own.
    pub fn suggests_other_form(&self) -> bool {
        match self {
            Self::Returned(returned) => returned.path.len() > 2 && !self.has_searched(),
            _ => self.sign() == Some(Sign::OtherForm),
        }
    }

    /// Whether it has taken a whole budget, or a new process.
    pub fn is_slow(&self) -> bool {
        self.has_no_end() || matches!(self, Self::Crashed(Crash { line: None, .. }))
    }

    pub fn has_no_end(&self) -> bool {
        matches!(self, Self::Endless | Self::Stopped) || self.sign() == Some(Sign::Overflow)
    }
}
