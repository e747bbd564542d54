//! What is wrong in an answer, as values that each language puts into words.

use crate::answer::heading::Fact;
use crate::base::cost::{Cost, Margin};
use crate::base::keyword::keywords;
use crate::engine::Method;
use crate::engine::rules::Preset;
use crate::engine::{Child, Visit};
use crate::problem::State;
pub use crate::study::mistake::Mistake;

keywords! {
    /// The columns that an exercise can ask for. `Reached` stands for the table's last column.
    /// The result always counts, so to ask for it matters only when nothing else is.
    /// The others are printed, and held against the student's own rows if they are written.
    pub enum AskedColumn { Popped, Frontier, Reached, Result, Children, G, H, F, Depth, Parent, Path }
}

impl AskedColumn {
    /// Whether the lecture's table has it.
    pub fn is_usual(self) -> bool {
        self <= Self::Result
    }
}

/// Where a finding is: a column of a table, or a part of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Place {
    Popped,
    Frontier,
    Reached,
    Bound,
    Count,
    Path,
    Cost,
    /// The columns of RBFS, and of a bidirectional search.
    Limit,
    Successors,
    BackedUp,
    Backward,
    Meeting,
    Fact(Fact),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// From 0, in the turn tables of a deepening search.
    pub round: Option<usize>,
    /// Counted as the lecture does, or the row in a table of rounds. None for the result.
    pub turn: Option<u64>,
    /// The state or the edge, in a table that has no turns.
    pub row: Option<String>,
    pub place: Place,
    pub expected: Expected,
    pub found: String,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// States, each with the number beside it.
    Entries(Vec<(State, Option<Cost>)>),
    Path(Vec<State>),
    Number(Cost),
    Margin(Margin),
    YesOrNo(bool),
    /// What is written the same in every language.
    Name(String),
    /// The table should have ended.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    WrongStart,
    /// Another node was `due`. If `tied`, only the rule for ties says so.
    NotNext {
        written: State,
        due: Visit,
        tied: bool,
    },
    /// The goal left as soon as it had entered.
    GoalTooSoon(State),
    NotInFrontier(State),
    SeveralPopped,
    /// No move from `parent` gives this entry.
    WrongParent {
        state: State,
        parent: State,
    },
    /// A number differs from the one that the row above gives.
    Miscopied(State, Cost),
    FalseSum,
    /// A successor of a node that cost `parent_g` is left out, wrongly let in, or given a wrong number.
    Successor {
        child: Child,
        parent_g: Cost,
        mistake: Mistake,
    },
    /// It was there before, and nothing takes it out.
    Dropped(State),
    /// It has just left the frontier.
    StillThere(State),
    NotASuccessor {
        state: State,
        parent: State,
    },
    /// It is not among the states that the last column lists.
    NotYet(State),
    /// The right entries, in a wrong order.
    Order,
    PathOfNode,
    RowMissing,
    /// A row or a round says again what an earlier one said.
    Repeated,
    /// If `at_goal`, the last row is the one that generates the goal.
    Unfinished {
        at_goal: bool,
    },
    PastTheGoal,
    FrontierIsEmpty,
    /// The stated path or cost is not the one that the table gives.
    Result,
    Bound,
    /// In a round's order, the first place that differs, from 1.
    RoundOrder(usize),
    Count,
    /// A cell of a table of facts does not fit the definition of its column.
    Definition(Option<Mistake>),
    /// A cell is not the right table's, in a search that is not followed through.
    Differs,
    /// What is said of a heuristic is neither true nor what the rows lead to.
    Verdict,
    ClimbEnded,
    ClimbGoesOn,
}

impl From<AskedColumn> for Place {
    fn from(column: AskedColumn) -> Self {
        match column {
            AskedColumn::Popped => Self::Popped,
            AskedColumn::Frontier => Self::Frontier,
            AskedColumn::Reached => Self::Reached,
            AskedColumn::Result => Self::Path,
            // The rest are about the popped node.
            _ => Self::Popped,
        }
    }
}

impl Place {
    pub fn word(self) -> &'static str {
        if let Self::Fact(fact) = self {
            fact.into()
        } else {
            self.into()
        }
    }
}

impl Finding {
    /// The table stops before `turn`, whose cell at `place` would hold `expected`.
    pub(super) fn unfinished(turn: u64, place: Place, expected: Expected) -> Self {
        let reason = Reason::Unfinished { at_goal: false };
        Self::lacking(turn, place, expected, reason)
    }

    /// Nothing is written where `expected` is due.
    pub(super) fn lacking(turn: u64, place: Place, expected: Expected, reason: Reason) -> Self {
        Self::new(turn, place, expected, "", reason)
    }

    /// Something is written where nothing is due.
    pub(super) fn extra(turn: u64, place: Place, found: &str, reason: Reason) -> Self {
        Self::new(turn, place, Expected::Nothing, found, reason)
    }

    /// A wrong count of nodes.
    pub(super) fn miscount(turn: Option<u64>, right: Cost, written: Cost) -> Self {
        let (expected, found) = (Expected::Number(right), written.to_string());
        Self::new(turn, Place::Count, expected, &found, Reason::Count)
    }

    pub(super) fn new(
        turn: impl Into<Option<u64>>,
        place: Place,
        expected: Expected,
        found: &str,
        reason: Reason,
    ) -> Self {
        Self {
            round: None,
            row: None,
            turn: turn.into(),
            place,
            expected,
            found: found.to_owned(),
            reasons: vec![reason],
        }
    }

    pub(super) fn mistakes(&self) -> impl Iterator<Item = Mistake> {
        self.reasons.iter().flat_map(|reason| reason.mistakes())
    }
}

impl Reason {
    /// The misconceptions that show in this one place, with no replay.
    fn mistakes(self) -> Vec<Mistake> {
        match self {
            Self::WrongStart => vec![Mistake::WrongStart],
            Self::NotNext { tied: true, .. } => vec![Mistake::OtherTies],
            Self::GoalTooSoon(_) => vec![Mistake::EarlyGoalTest],
            Self::Miscopied(..) | Self::FalseSum | Self::Count => vec![Mistake::Arithmetic],
            Self::Successor { mistake, .. } => vec![mistake],
            Self::Unfinished { at_goal: true } => vec![Mistake::EarlyGoalTest, Mistake::Unfinished],
            Self::Definition(mistake) => mistake.into_iter().collect(),
            Self::Unfinished { at_goal: false } | Self::ClimbGoesOn => vec![Mistake::Unfinished],
            Self::PastTheGoal | Self::ClimbEnded => vec![Mistake::PastTheGoal],
            _ => Vec::new(),
        }
    }
}

/// A misconception that an answer is consistent with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub mistake: Mistake,
    /// The method under which the answer does better, if a replay found one.
    pub method: Option<Method>,
    /// The preset that the answer follows, if that is the explanation.
    pub preset: Option<Preset>,
}

impl Explanation {
    pub(super) fn of(mistake: Mistake) -> Self {
        Self {
            mistake,
            method: None,
            preset: None,
        }
    }
}
