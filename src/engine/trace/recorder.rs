//! The observer that writes turns down.

use rustc_hash::FxHashMap;

use super::listing::KEPT;
use super::{Known, Listing, News, Popped, RoundTrace, Trace, Turn};
use crate::engine::{Account, Bound, Child, Entry, Event, Fate, NodeId, Observer, Order, Search, Visit};
use crate::problem::{Packed, Space, State};
use crate::engine::rules::Memory;

/// The numbers up to `first`, and those from `from` to `to`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub first: Option<u64>,
    pub from: u64,
    pub to: u64,
}

impl Window {
    pub const ALL: Self = Self { first: None, from: 0, to: u64::MAX };
    pub const NONE: Self = Self { first: None, from: 1, to: 0 };

    fn contains(self, number: u64) -> bool {
        self.first.is_some_and(|first| number <= first) || (self.from..=self.to).contains(&number)
    }
}

/// What to write down.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub rounds: Window,
    /// In each round.
    pub turns: Window,
    /// The longest list that is kept whole.
    pub cap: usize,
    /// The most entries in all.
    pub budget: usize,
}

pub struct Recorder {
    plan: Plan,
    trace: Trace,
    entries: usize,
    rounds_seen: usize,
    in_shown_round: bool,
    number: u64,
    expanded_before: u64,
    node: Option<NodeId>,
    tied: Vec<Visit>,
    events: Listing<Event>,
    /// The engine's own table has no order.
    remembered: Listing<State>,
    news: FxHashMap<State, News>,
    memory: Memory,
}

impl Recorder {
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            trace: Trace::default(),
            entries: 0,
            rounds_seen: 0,
            in_shown_round: false,
            number: 0,
            expanded_before: 0,
            node: None,
            tied: Vec::new(),
            events: Listing::new(plan.cap),
            remembered: Listing::new(plan.cap),
            news: FxHashMap::default(),
            memory: Memory::Path,
        }
    }

    /// The trace, unless it outgrew the budget.
    pub fn finish(self) -> Option<Trace> {
        (self.entries <= self.plan.budget).then_some(self.trace)
    }

    fn is_recording(&self) -> bool {
        self.in_shown_round && self.entries <= self.plan.budget
    }

    fn shows_turn(&self) -> bool {
        self.is_recording() && self.plan.turns.contains(self.number)
    }

    fn remember(&mut self, state: State, news: News) {
        if news == News::Added && self.is_recording() && self.number <= self.plan.turns.to {
            self.remembered.push(state);
        }
        if self.shows_turn() {
            self.news.entry(state).or_insert(news);
        }
    }

    fn write_turn<W: Space>(&mut self, search: &Search<W>) {
        let len = search.frontier_len();
        let shown = search.frontier(if len > self.plan.cap { 2 * KEPT } else { len });
        let priority = |Visit { state, g }| match search.strategy().order {
            Order::Heap(priority) => priority.of(g, search.problem().h(Packed::pack(state))),
            _ => g + search.problem().h(Packed::pack(state)),
        };
        let entry = |id| {
            let Visit { state, g } = search.visit(id);
            Entry { state, g, priority: priority(search.visit(id)), new: search.parent(id) == self.node }
        };
        let known = |&state: &State| Known {
            state,
            g: search.known_g(state).unwrap_or_default(),
            news: self.news.get(&state).copied().unwrap_or(News::None),
        };
        let turn = Turn {
            number: self.number,
            frontier: Listing::beginning(shown.into_iter().map(entry).collect(), len),
            reached: self.remembered.map(known),
            popped: self.node.map(|node| Popped {
                visit: search.visit(node),
                priority: priority(search.visit(node)),
                is_goal: search.problem().is_goal(Packed::pack(search.visit(node).state)),
                path: Listing::of(search.path(node), self.plan.cap),
                tied: std::mem::take(&mut self.tied),
            }),
            events: std::mem::replace(&mut self.events, Listing::new(self.plan.cap)),
            own: None,
        };
        self.news.clear();
        self.keep(turn);
    }

    fn write_account(&mut self, account: &dyn Fn(usize) -> Account) {
        let cap = self.plan.cap;
        let Account { popped, path, is_goal, lists, bearing } = account(cap);
        let [frontier, other] = lists.map(|(mut entries, len)| {
            entries.truncate(if len > cap { 2 * KEPT } else { len });
            Listing::beginning(entries, len)
        });
        let popped = popped.map(|Entry { state, g, priority, .. }| Popped {
            visit: Visit { state, g },
            priority,
            is_goal,
            path: Listing::of(path, cap),
            tied: Vec::new(),
        });
        let events = std::mem::replace(&mut self.events, Listing::new(cap));
        self.entries += other.kept();
        self.trace.shortened |= !other.is_whole();
        self.keep(Turn {
            number: self.number,
            popped,
            frontier,
            reached: Listing::new(0),
            events,
            own: Some((bearing, other)),
        });
    }

    fn open_round(&mut self, bound: Bound) {
        let (index, cap) = (self.rounds_seen, self.plan.cap);
        self.rounds_seen += 1;
        self.in_shown_round = self.plan.rounds.contains(index as u64);
        (self.number, self.node) = (0, None);
        (self.events, self.remembered) = (Listing::new(cap), Listing::new(cap));
        if self.is_recording() {
            self.trace.rounds.push(RoundTrace { index, bound, order: Listing::new(cap), turns: Vec::new() });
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
        // A turn's own fields weigh as much as ten entries.
        self.entries +=
            10 + turn.frontier.kept() + turn.reached.kept() + turn.events.kept() + path.map_or(0, Listing::kept);
        let path_is_cut = self.memory == Memory::Path && path.is_some_and(|path| !path.is_whole());
        self.trace.shortened |= path_is_cut || !turn.frontier.is_whole() || !turn.reached.is_whole();
        if let Some(round) = self.trace.rounds.last_mut() {
            round.turns.push(turn);
        }
    }

    fn close_turn<W: Space>(&mut self, search: &Search<W>) {
        if self.shows_turn() {
            self.write_turn(search);
        }
        self.expanded_before = search.counts().expanded;
        self.number += 1;
    }
}

impl Observer for Recorder {
    fn started<W: Space>(&mut self, search: &Search<W>) {
        self.open_round(search.strategy().bound);
        self.memory = search.strategy().rules.duplicates.memory();
        if self.memory == Memory::Reached {
            self.remember(search.problem().start.unpack(), News::Added);
        }
        self.close_turn(search);
    }

    fn popped<W: Space>(&mut self, search: &Search<W>, node: NodeId) {
        self.node = Some(node);
        if self.memory == Memory::Expanded {
            self.remember(search.visit(node).state, News::Added);
        }
        if let (true, Order::Heap(priority)) = (self.shows_turn(), search.strategy().order) {
            let of = |visit: Visit| priority.of(visit.g, search.problem().h(Packed::pack(visit.state)));
            let next = search.frontier(2 * KEPT).into_iter().map(|id| search.visit(id));
            self.tied = next.take_while(|&other| of(other) == of(search.visit(node))).collect();
        }
    }

    fn event(&mut self, event: Event) {
        if self.shows_turn() {
            self.events.push(event);
        }
        if let (Memory::Reached, Event::Child(Child { visit, fate, .. })) = (self.memory, event) {
            match fate {
                Fate::Entered => self.remember(visit.state, News::Added),
                Fate::Improved { .. } | Fate::Reopened { .. } => self.remember(visit.state, News::Improved),
                Fate::Refused(_) => {}
            }
        }
    }

    fn turn_ended<W: Space>(&mut self, search: &Search<W>) {
        if let Some(node) = self.node.filter(|_| search.counts().expanded > self.expanded_before) {
            self.count(search.visit(node).state);
        }
        self.close_turn(search);
    }

    fn told(&mut self, popped: Option<State>, is_counted: bool, account: &dyn Fn(usize) -> Account) {
        match popped {
            None => self.open_round(Bound::None),
            Some(state) if is_counted => self.count(state),
            Some(_) => {}
        }
        if self.shows_turn() {
            self.write_account(account);
        }
        self.number += 1;
    }
}
