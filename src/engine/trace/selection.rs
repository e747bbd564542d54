//! Which part of a run is shown. The run is replayed, so that only that part is ever stored.

use super::recorder::{Recorder, Selection, Window};
use super::{Listing, Trace};
use crate::engine::{self, Limits, Method, Notice, Run};
use crate::problem::{Problem, State};

/// Up to this many turns or rounds, and entries in a cell, a table is always whole.
const COURSEWORK: u64 = 200;
/// What is shown of a longer one: its first turns, its last, and the longest whole cell.
const FIRST: u64 = 10;
const LAST: u64 = 5;
const LONG_CELL: usize = 20;
/// With more turns than this in all, only the first ones of each round are shown.
const LONG_ROUNDS: u64 = 5 * COURSEWORK;

/// Who a trace is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// People, who want a long run shortened.
    Reader,
    /// A spreadsheet, which takes the whole table.
    Sheet,
    /// A program, which also takes the turns of each round.
    Program,
}

impl Audience {
    /// The most entries that a trace may list, over all its cells.
    pub(super) fn budget(self) -> usize {
        match self {
            Self::Reader => 500_000,
            Self::Sheet | Self::Program => 8_000_000,
        }
    }
}

/// The turns that the user asks for, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnRange {
    pub from: u64,
    pub to: u64,
}

impl TurnRange {
    pub const ALL: Self = Self {
        from: 0,
        to: u64::MAX,
    };
}

/// What to record.
#[derive(Clone, Copy, Debug)]
pub struct TraceRequest {
    pub audience: Audience,
    pub turns: Option<TurnRange>,
    /// Whether a deepening search shows each round's turns, and not just a row for it.
    pub turns_of_rounds: bool,
    /// Whether each entry of a frontier comes with its path.
    pub has_paths: bool,
}

impl TraceRequest {
    /// Whether a long table may lose its middle.
    pub(super) fn may_shorten(self) -> bool {
        self.audience == Audience::Reader && self.turns.is_none()
    }
}

/// The table would list more entries than this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong(pub usize);

/// Replays `run`, which `method` gave under `limits`, and records what is to be shown.
pub fn record(
    problem: &Problem,
    method: Method,
    limits: Limits,
    run: &Run,
    request: TraceRequest,
) -> Result<Trace, TooLong> {
    let replay = Rerun {
        problem,
        method,
        limits,
        run,
        request,
    };
    if let Some(range) = request.turns {
        return replay.range(range);
    }
    if request.audience == Audience::Reader {
        return replay.readable();
    }
    match replay.whole() {
        Err(_) if run.limit().is_some() => replay.readable(),
        result => result,
    }
}

struct Rerun<'a> {
    problem: &'a Problem,
    method: Method,
    limits: Limits,
    run: &'a Run,
    request: TraceRequest,
}

impl Rerun<'_> {
    fn deepens(&self) -> bool {
        self.method.algorithm.deepens()
    }

    /// All that the audience would want, however long.
    fn everything(&self) -> Selection {
        let TraceRequest {
            audience,
            turns_of_rounds,
            has_paths,
            ..
        } = self.request;
        let has_turns = !self.deepens() || audience == Audience::Program || turns_of_rounds;
        Selection {
            rounds: Window::ALL,
            turns: if has_turns { Window::ALL } else { Window::NONE },
            cap: usize::MAX,
            budget: audience.budget(),
            has_paths,
        }
    }

    /// Stops after so many `expansions`, if the run goes that far.
    fn record(&self, selection: Selection, expansions: u64) -> Result<Trace, TooLong> {
        let mut limits = self.limits;
        limits.expansions = limits.expansions.min(expansions);
        let mut recorder = Recorder::new(selection, self.method);
        engine::observe(self.problem, self.method, limits, &mut |notice| {
            recorder.see(notice)
        });
        recorder.finish().ok_or(TooLong(selection.budget))
    }

    fn range(&self, TurnRange { from, to }: TurnRange) -> Result<Trace, TooLong> {
        let mut selection = self.everything();
        selection.turns = Window::range(from, to);
        let needs_all = self.deepens() || self.request.audience == Audience::Program;
        self.record(selection, if needs_all { u64::MAX } else { to })
    }

    fn whole(&self) -> Result<Trace, TooLong> {
        let selection = self.everything();
        if self.run.counts.turns > selection.budget as u64 {
            return Err(TooLong(selection.budget));
        }
        self.record(selection, u64::MAX)
    }

    /// As much as a person would read.
    fn readable(&self) -> Result<Trace, TooLong> {
        let (run, mut selection) = (self.run, self.everything());
        let rounds_are_long =
            self.deepens() && self.request.turns_of_rounds && run.counts.turns > LONG_ROUNDS;
        if rounds_are_long && self.request.audience == Audience::Reader {
            selection.turns = Window::range(0, FIRST);
        }
        let mut trace = if run.limit().is_some() && run.counts.turns > COURSEWORK {
            self.beginning(selection)?
        } else {
            self.both_ends(selection)?
        };
        let has_cut_round = trace.rounds.iter().any(|round| !round.order.is_whole());
        trace.shortened |= rounds_are_long || (self.deepens() && has_cut_round);
        Ok(trace)
    }

    /// The end of a run that has none teaches nothing, so this shows how it began.
    fn beginning(&self, mut selection: Selection) -> Result<Trace, TooLong> {
        if self.request.audience == Audience::Reader {
            selection.cap = COURSEWORK as usize;
        }
        let expansions = if self.deepens() {
            COURSEWORK
        } else {
            2 * FIRST
        };
        let mut trace = self.record(selection, expansions)?;
        trace.rounds.retain(|round| {
            let full = self.run.rounds.get(round.index);
            full.is_none_or(|full| full.expanded == round.order.kept() as u64)
        });
        trace.shortened = true;
        Ok(trace)
    }

    /// Leaves out the middle rows, if the table is long.
    fn both_ends(&self, mut selection: Selection) -> Result<Trace, TooLong> {
        // Rounds are counted from 0, and turns from 1.
        let (rows, first_row, window) = match self.deepens() {
            true => (self.run.rounds.len() as u64, 0, &mut selection.rounds),
            false => (self.run.counts.turns, 1, &mut selection.turns),
        };
        let is_long = rows > COURSEWORK;
        selection.cap = COURSEWORK as usize;
        if is_long {
            *window = Window::range(first_row + rows - LAST, u64::MAX);
            window.first = Some(FIRST);
            selection.cap = LONG_CELL;
        }
        let mut trace = self.record(selection, u64::MAX)?;
        trace.shortened |= is_long;
        Ok(trace)
    }
}

/// Runs `method`, and keeps no more than the order of the states that count as expanded.
pub fn order(
    problem: &Problem,
    method: Method,
    limits: Limits,
    cap: usize,
) -> (Run, Listing<State>) {
    let mut order = Listing::new(cap);
    let run = engine::observe(problem, method, limits, &mut |notice| {
        if let Notice::TurnEnded(now) = notice
            && let Some(popped) = now.popped()
            && (method.rules.count_goal || !now.is_goal())
        {
            order.push(popped.state);
        }
    });
    (run, order)
}
