//! Which part of a run is shown. The run is replayed, so that only that part is ever stored.

use super::recorder::{Plan, Recorder, Window};
use super::{Listing, Trace};
use crate::engine::{self, Limits, Method, Run};
use crate::problem::{Problem, State};

/// Up to this many turns or rounds, and entries in a cell, a table is always whole.
const COURSEWORK: u64 = 200;
/// What is shown of a longer one: its first turns, its last, and the longest whole cell.
const FIRST: u64 = 10;
const LAST: u64 = 5;
const LONG_CELL: usize = 20;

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
pub struct Request {
    pub audience: Audience,
    pub turns: Option<TurnRange>,
    /// Whether a deepening search shows each round's turns, and not just a row for it.
    pub turns_of_rounds: bool,
    /// Whether each entry of a frontier comes with its path.
    pub has_paths: bool,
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
    request: Request,
) -> Result<Trace, TooLong> {
    let audience = request.audience;
    let replay = |plan: Plan, limits: Limits| {
        let mut recorder = Recorder::new(plan, method);
        engine::observe(problem, method, limits, &mut |notice| recorder.see(notice));
        recorder.finish().ok_or(TooLong(plan.budget))
    };
    let until = |expansions: u64| Limits {
        expansions: expansions.min(limits.expansions),
        ..limits
    };
    let deepens = method.algorithm.deepens();
    let turns = if deepens && audience != Audience::Program && !request.turns_of_rounds {
        Window::NONE
    } else {
        Window::ALL
    };
    let whole = Plan {
        rounds: Window::ALL,
        turns,
        cap: usize::MAX,
        budget: audience.budget(),
        has_paths: request.has_paths,
    };

    if let Some(TurnRange { from, to }) = request.turns {
        let limits = if deepens || audience == Audience::Program {
            limits
        } else {
            until(to)
        };
        return replay(
            Plan {
                turns: Window {
                    first: None,
                    from,
                    to,
                },
                ..whole
            },
            limits,
        );
    }
    if audience != Audience::Reader {
        let fits = run.counts.turns <= whole.budget as u64;
        match if fits {
            replay(whole, limits)
        } else {
            Err(TooLong(whole.budget))
        } {
            Err(_) if run.limit().is_some() => {}
            result => return result,
        }
    }

    let rows = if deepens {
        run.rounds.len() as u64
    } else {
        run.counts.turns
    };
    let rounds_are_long = deepens && request.turns_of_rounds && run.counts.turns > 5 * COURSEWORK;
    let whole = if rounds_are_long && audience == Audience::Reader {
        Plan {
            turns: Window {
                first: None,
                from: 0,
                to: FIRST,
            },
            ..whole
        }
    } else {
        whole
    };
    let mut trace = if run.limit().is_some() && run.counts.turns > COURSEWORK {
        // The end of a run that has none teaches nothing: show how it began.
        let cap = if audience == Audience::Reader {
            COURSEWORK as usize
        } else {
            usize::MAX
        };
        let mut trace = replay(
            Plan { cap, ..whole },
            until(if deepens { COURSEWORK } else { 2 * FIRST }),
        )?;
        trace.rounds.retain(|round| {
            run.rounds
                .get(round.index)
                .is_none_or(|full| full.expanded == round.order.kept() as u64)
        });
        Trace {
            shortened: true,
            ..trace
        }
    } else if rows > COURSEWORK {
        let ends = Window {
            first: Some(FIRST),
            from: rows - LAST + u64::from(!deepens),
            to: u64::MAX,
        };
        let plan = if deepens {
            Plan {
                rounds: ends,
                ..whole
            }
        } else {
            Plan {
                turns: ends,
                ..whole
            }
        };
        Trace {
            shortened: true,
            ..replay(
                Plan {
                    cap: LONG_CELL,
                    ..plan
                },
                limits,
            )?
        }
    } else {
        replay(
            Plan {
                cap: COURSEWORK as usize,
                ..whole
            },
            limits,
        )?
    };
    trace.shortened |=
        rounds_are_long || deepens && trace.rounds.iter().any(|round| !round.order.is_whole());
    Ok(trace)
}

/// Runs `method`, and keeps no more than the order of the states that count as expanded.
pub fn order(
    problem: &Problem,
    method: Method,
    limits: Limits,
    cap: usize,
) -> (Run, Listing<State>) {
    let mut order = Listing::new(cap);
    let mut observer = |notice: engine::Notice| {
        notice
            .popped_state()
            .filter(|_| {
                method.rules.count_goal
                    || !matches!(notice, engine::Notice::TurnEnded(now) if now.is_goal())
            })
            .into_iter()
            .for_each(|state| order.push(state))
    };
    (
        engine::observe(problem, method, limits, &mut observer),
        order,
    )
}
