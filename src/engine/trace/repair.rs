//! The turns of one repair by LPA* or D* Lite.

use super::listing::ROW_WEIGHT;
use super::{Audience, Listing, Rows, TooLong, TraceRequest};
use crate::engine::incremental::{Incremental, QueueKey, QueuePop, Update};
use crate::problem::State;

/// What people are shown whole: so many turns, entries in the queue, and updates in a turn.
const READABLE_TURNS: usize = 100;
const READABLE_QUEUE: usize = 12;
const READABLE_UPDATES: usize = 40;
/// A picture shows no longer a queue, and colours no more expansions.
const DRAWN_QUEUE: usize = 300;
const DRAWN_ORDER: usize = 1 << 16;

pub struct RepairTurn {
    pub number: u64,
    /// Turn 0 is the change itself.
    pub expansion: Option<QueuePop>,
    pub updates: Listing<Update>,
    pub queue: Listing<(State, QueueKey)>,
    /// The states of the queue, for a picture, unless they are too many for one.
    pub waiting: Vec<State>,
}

pub struct RepairTrace {
    pub order: Vec<(State, QueueKey)>,
    pub turns: Option<Listing<RepairTurn>>,
}

/// Records repairs one after another, within one budget.
pub struct RepairRecorder {
    request: TraceRequest,
    rows: Option<Rows<RepairTurn>>,
    order: Vec<(State, QueueKey)>,
    number: u64,
    entries: usize,
}

impl RepairRecorder {
    pub fn new(request: TraceRequest) -> Self {
        Self {
            request,
            rows: None,
            order: Vec::new(),
            number: 0,
            entries: 0,
        }
    }

    /// A program gets the turns only if it asks for some. It always gets the order.
    pub fn start(&mut self, is_shown: bool) {
        let request = self.request;
        let has_turns = match request.audience {
            _ if request.turns.is_some() => true,
            Audience::Reader => is_shown,
            Audience::Sheet => true,
            Audience::Program => request.turns_of_rounds,
        };
        self.rows = has_turns.then(|| Rows::new(request, READABLE_TURNS));
        self.number = 0;
    }

    pub fn watch(&mut self, search: &Incremental, expansion: Option<QueuePop>) {
        let is_short = self.request.may_shorten();
        let (number, len) = (self.number, search.queue().len());
        let shown = if is_short && len > READABLE_QUEUE {
            READABLE_QUEUE / 2
        } else {
            len
        };
        let is_drawn = self.request.audience == Audience::Reader && len <= DRAWN_QUEUE;
        let drawn = if is_drawn { len } else { 0 };
        let cap = if is_short {
            READABLE_UPDATES
        } else {
            usize::MAX
        };
        if let Some(rows) = &mut self.rows {
            rows.offer(number, shown + search.updates().len(), || RepairTurn {
                number,
                expansion,
                updates: Listing::of(search.updates().iter().copied(), cap),
                queue: Listing::beginning(search.queue().take(shown).collect(), len),
                waiting: search.queue().take(drawn).map(|(state, _)| state).collect(),
            });
        }
        self.number += 1;
        let is_wanted = self.request.audience == Audience::Program
            || (self.rows.is_some() && self.order.len() < DRAWN_ORDER);
        if is_wanted && self.entries <= self.request.audience.budget() {
            self.order
                .extend(expansion.map(|expansion| (expansion.state, expansion.key)));
            self.entries += usize::from(self.request.audience == Audience::Program);
        }
    }

    pub fn finish(&mut self) -> Result<RepairTrace, TooLong> {
        let turns = self.rows.take().map(Rows::finish).transpose()?;
        self.entries += turns
            .iter()
            .flat_map(Listing::iter)
            .map(|turn| ROW_WEIGHT + turn.queue.kept() + turn.updates.kept())
            .sum::<usize>();
        let budget = self.request.audience.budget();
        if self.entries > budget {
            Err(TooLong(budget))
        } else {
            Ok(RepairTrace {
                order: std::mem::take(&mut self.order),
                turns,
            })
        }
    }
}
