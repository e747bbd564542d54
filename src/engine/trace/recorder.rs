//! The observer that writes turns down.

use rustc_hash::FxHashMap;

use super::listing::{KEPT, ROW_WEIGHT};
use super::{Listing, News, Popped, RememberedState, RoundTrace, Trace, Turn};
use crate::engine::rules::Memory;
use crate::engine::{Admission, Bound, Entry, Event, Method, Notice, Order, Snapshot, Visit};
use crate::problem::State;

/// The numbers up to `first`, and those from `from` to `to`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub first: Option<u64>,
    pub from: u64,
    pub to: u64,
}

impl Window {
    pub const ALL: Self = Self::range(0, u64::MAX);
    pub const NONE: Self = Self::range(1, 0);

    pub const fn range(from: u64, to: u64) -> Self {
        Self {
            first: None,
            from,
            to,
        }
    }

    fn contains(self, number: u64) -> bool {
        self.first.is_some_and(|first| number <= first) || (self.from..=self.to).contains(&number)
    }
}

/// What to write down.
#[derive(Clone, Copy, Debug)]
pub struct Selection {
    pub rounds: Window,
    /// In each round.
    pub turns: Window,
    /// The longest list that is kept whole.
    pub cap: usize,
    /// The most entries in all.
    pub budget: usize,
    pub has_paths: bool,
}

pub struct Recorder {
    selection: Selection,
    trace: Trace,
    entries: usize,
    rounds_seen: usize,
    in_shown_round: bool,
    number: u64,
    method: Method,
    tied: Vec<Visit>,
    events: Listing<Event>,
    /// The engine's own table has no order.
    remembered: Listing<State>,
    news: FxHashMap<State, News>,
    memory: Memory,
}

impl Recorder {
    pub fn new(selection: Selection, method: Method) -> Self {
        Self {
            selection,
            trace: Trace::default(),
            entries: 0,
            rounds_seen: 0,
            in_shown_round: false,
            number: 0,
            method,
            tied: Vec::new(),
            events: Listing::new(selection.cap),
            remembered: Listing::new(selection.cap),
            news: FxHashMap::default(),
            memory: if method.algorithm.has_own_loop() {
                Memory::Path
            } else {
                method.rules.duplicates.memory()
            },
        }
    }

    /// The trace, unless it outgrew the budget.
    pub fn finish(self) -> Option<Trace> {
        (self.entries <= self.selection.budget).then_some(self.trace)
    }

    fn is_recording(&self) -> bool {
        self.in_shown_round && self.entries <= self.selection.budget
    }

    fn shows_turn(&self) -> bool {
        self.is_recording() && self.selection.turns.contains(self.number)
    }

    fn remember(&mut self, state: State, news: News) {
        if news == News::Added && self.is_recording() && self.number <= self.selection.turns.to {
            self.remembered.push(state);
        }
        if self.shows_turn() {
            self.news.entry(state).or_insert(news);
        }
    }

    pub fn see(&mut self, notice: Notice) {
        match notice {
            Notice::Popped(now) => self.see_pop(now),
            Notice::Event(event) => self.see_event(event),
            Notice::TurnEnded(now) => self.see_turn(now),
        }
    }

    fn see_pop(&mut self, now: &dyn Snapshot) {
        if self.shows_turn()
            && let (Order::Heap(_), Some(popped)) = (self.method.order(), now.popped())
        {
            let tied = now
                .frontier(2 * KEPT)
                .into_iter()
                .take_while(|other| other.priority == popped.priority);
            self.tied = tied.map(Entry::visit).collect();
        }
    }

    fn see_event(&mut self, event: Event) {
        if self.shows_turn() {
            self.events.push(event);
        }
        if let (Memory::Reached, Event::Child(child)) = (self.memory, event) {
            match child.admission {
                Admission::Entered => self.remember(child.visit.state, News::Added),
                Admission::Refused(_) => {}
                _ => self.remember(child.visit.state, News::Improved),
            }
        }
    }

    fn see_turn(&mut self, now: &dyn Snapshot) {
        if let Some(popped) = now.popped() {
            if self.memory == Memory::Expanded {
                self.remember(popped.state, News::Added);
            }
            if self.method.rules.count_goal || !now.is_goal() {
                self.count(popped.state);
            }
        } else {
            self.open_round(now.bound());
            if self.memory == Memory::Reached
                && let Some(root) = now.frontier(1).first()
            {
                self.remember(root.state, News::Added);
            }
        }
        if self.shows_turn() {
            self.write_turn(now);
        }
        self.number += 1;
    }

    fn write_turn(&mut self, now: &dyn Snapshot) {
        let (cap, len) = (self.selection.cap, now.frontier_len());
        let shown = |len| if len > cap { 2 * KEPT } else { len };
        let known = |&state: &State| RememberedState {
            state,
            g: now.known_g(state).unwrap_or_default(),
            news: self.news.get(&state).copied().unwrap_or(News::None),
        };
        let paths = if self.selection.has_paths {
            now.frontier_paths(shown(len))
        } else {
            Vec::new()
        };
        let turn = Turn {
            number: self.number,
            paths: paths
                .into_iter()
                .map(|path| Listing::of(path, cap))
                .collect(),
            frontier: Listing::beginning(now.frontier(shown(len)), len),
            reached: self.remembered.map(known),
            popped: now.popped().map(|popped| Popped {
                visit: popped.visit(),
                priority: popped.priority,
                is_goal: now.is_goal(),
                path: Listing::of(now.path(), cap),
                tied: std::mem::take(&mut self.tied),
            }),
            events: std::mem::replace(&mut self.events, Listing::new(cap)),
            own: now.own(cap).map(|(stop_test, mut entries, len)| {
                entries.truncate(shown(len));
                (stop_test, Listing::beginning(entries, len))
            }),
        };
        self.news.clear();
        self.keep(turn);
    }

    fn open_round(&mut self, bound: Bound) {
        let (index, cap) = (self.rounds_seen, self.selection.cap);
        self.rounds_seen += 1;
        self.in_shown_round = self.selection.rounds.contains(index as u64);
        self.number = 0;
        (self.events, self.remembered) = (Listing::new(cap), Listing::new(cap));
        if self.is_recording() {
            self.trace.rounds.push(RoundTrace {
                index,
                bound,
                order: Listing::new(cap),
                turns: Vec::new(),
            });
        }
    }

    fn count(&mut self, state: State) {
        if let (true, Some(round)) = (self.is_recording(), self.trace.rounds.last_mut()) {
            round.order.push(state);
            self.entries += usize::from(round.order.is_whole());
        }
    }

    fn keep(&mut self, turn: Turn) {
        let path = turn.popped.as_ref().map(|popped| &popped.path);
        self.entries += ROW_WEIGHT
            + turn.frontier.kept()
            + turn.paths.iter().map(Listing::kept).sum::<usize>()
            + turn.reached.kept()
            + turn.events.kept()
            + path.map_or(0, Listing::kept);
        if let Some((_, other)) = &turn.own {
            self.entries += other.kept();
            self.trace.shortened |= !other.is_whole();
        }
        let path_is_cut = self.memory == Memory::Path && path.is_some_and(|path| !path.is_whole());
        self.trace.shortened |=
            path_is_cut || !turn.frontier.is_whole() || !turn.reached.is_whole();
        if let Some(round) = self.trace.rounds.last_mut() {
            round.turns.push(turn);
        }
    }
}
