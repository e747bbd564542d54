//! Why a mark must be seen by the teacher before it counts.

use crate::files::{Location, Unreadable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub cause: Cause,
    /// As the teacher will look for it. Empty until the paper that holds the answer fills it in.
    pub file: String,
    pub at: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Ownership(Ownership),
    Unreadable(Unreadable),
    /// Another file could not be read, and may be no work at all.
    PerhapsUnread(Unreadable),
    Picture,
    /// This text holds a state or a number that was neither judged, entailed nor given.
    Leftover(String),
    /// Work is lacking, and this text may hold it.
    UnreadWork(String),
    /// Work is lacking, and the file holds this text that it does not show.
    Unseen(String),
    /// The teacher marked it when the files or the question were others.
    WorkChanged,
    LayoutUnclear,
    MostRowsWrong,
    /// Ties are free, but this search is marked against one table only.
    OtherTie,
    SeveralAnswers,
    WhichQuestion,
    /// The states that were taken for the order of expansion may be something else.
    PerhapsOrder,
    /// The line that was taken for the result may be a remark.
    PerhapsResult(String),
    ResultUnclear(String),
    /// Only the teacher can mark it: it is in prose, or on paper.
    ByHand,
    /// A program's failure may not be its author's.
    Program(crate::base::message::Message),
}

impl Doubt {
    pub fn new(cause: Cause, at: Option<Location>) -> Self {
        Self {
            cause,
            file: String::new(),
            at,
        }
    }

    /// A doubt on a whole file.
    pub fn in_file(cause: Cause, file: &str) -> Self {
        Self {
            cause,
            file: file.to_owned(),
            at: None,
        }
    }
}

/// Why it is not certain whose work a file is, or that it is all of their work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ownership {
    EmptyFolder,
    /// Teams keeps it among the files that are still being worked on.
    NotTurnedIn,
    /// Teams keeps all of a student's assignments side by side. This one was marked.
    WhichAssignment(String),
    /// This other file may be the same student's, and its answer differs.
    AlsoHandedIn(String),
    /// The files of this folder were taken for several students.
    MaybeOneStudent(String),
    /// The files of this folder were taken for one student.
    MaybeSeveralStudents(String),
    /// The paper bears a code that the roster gave to this other student.
    OtherCode {
        code: String,
        holder: String,
    },
    /// The sheet is signed with this name, which is not its student's.
    OtherName(String),
    /// This other student's paper bears the same code.
    SharedCode {
        code: String,
        other: String,
    },
    /// The paper may be that of one of these students of the roster.
    Uncertain(Vec<String>),
    /// Several of the platform's students have the name of this one of the roster.
    SharedEntry(String),
}

impl Ownership {
    pub fn involves_another(&self) -> bool {
        !matches!(
            self,
            Self::EmptyFolder | Self::NotTurnedIn | Self::WhichAssignment(_)
        )
    }
}
