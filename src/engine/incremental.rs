//! LPA*, after Koenig and Likhachev. D* Lite is the same search, run from the goal to the robot.
//!
//! Each state has g, the cost that was last settled, and rhs, the cost that its neighbours' g now
//! give it. The queue holds the states where the two differ.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Limit;
use crate::base::cost::Cost;
use crate::engine::rules::{BlockedCells, Rules, Successors, Ties};
use crate::problem::Way;
use crate::problem::changing::{Change, Changing};
use crate::problem::{Heuristic, Packed, Space, State};

pub type QueueKey = (Cost, Cost);

/// The key, what breaks a tie, and the state.
type QueueEntry = (QueueKey, u64, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimates {
    pub g: Cost,
    pub rhs: Cost,
}

impl Estimates {
    const UNREACHED: Self = Self {
        g: Cost::INFINITE,
        rhs: Cost::INFINITE,
    };

    fn is_consistent(self) -> bool {
        self.g == self.rhs
    }
}

/// One state taken out of the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueuePop {
    pub state: State,
    pub key: QueueKey,
    pub before: Estimates,
    pub after: Estimates,
}

/// What has happened to a state since the last expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    Rhs {
        state: State,
        from: Cost,
        to: Cost,
    },
    /// Its key dated from before the robot moved.
    Key {
        state: State,
        from: QueueKey,
        to: QueueKey,
    },
}

pub struct Incremental {
    pub world: Arc<Changing>,
    rules: Rules,
    /// D* Lite goes backward.
    way: Way,
    /// Sorted. Their rhs is 0.
    sources: Vec<u32>,
    targets: Vec<u32>,
    heuristic: Heuristic,
    /// Added to every key, so that those made before the robot moved stay lower bounds.
    key_modifier: Cost,
    values: Vec<Estimates>,
    queue: BTreeSet<QueueEntry>,
    entries: FxHashMap<u32, QueueEntry>,
    arrivals: u64,
    updates: Vec<Update>,
    overflowed: bool,
}

impl Incremental {
    /// Expands states until the target's g can be trusted; or if `drain`, until none is left.
    /// `observer` sees the queue before the first expansion, and after each.
    pub fn repair(
        &mut self,
        drain: bool,
        budget: u64,
        mut observer: impl FnMut(&Self, Option<QueuePop>),
    ) -> Result<u64, Limit> {
        observer(self, None);
        self.updates.clear();
        let mut expanded = 0;
        while let Some(&(key, _, state)) = self.queue.first()
            && (drain || !self.is_settled(key))
        {
            if key < self.key(state) {
                self.updates.push(Update::Key {
                    state: state.unpack(),
                    from: key,
                    to: self.key(state),
                });
                self.requeue(state);
                continue;
            }
            if expanded == budget {
                return Err(Limit::Expansions);
            }
            let before = self.values[state as usize];
            self.expand(state, before);
            expanded += 1;
            let expansion = QueuePop {
                state: state.unpack(),
                key,
                before,
                after: self.values[state as usize],
            };
            observer(self, Some(expansion));
            self.updates.clear();
        }
        if self.overflowed {
            Err(Limit::Cost)
        } else {
            Ok(expanded)
        }
    }

    fn expand(&mut self, state: u32, Estimates { g, rhs }: Estimates) {
        if g > rhs {
            self.settle(state, rhs);
        } else {
            self.unsettle(state, g);
        }
        self.requeue(state);
    }

    /// The state was overconsistent: its g falls to `g`, which its neighbours may gain from.
    fn settle(&mut self, state: u32, g: Cost) {
        self.values[state as usize].g = g;
        for (next, cost) in self.neighbours(state, self.way) {
            let h = self.heuristic.at(next.unpack()).finite();
            let key = g + cost + h.unwrap_or_default() + self.key_modifier;
            self.overflowed |= !key.is_finite();
            self.set_rhs(next, self.values[next as usize].rhs.min(g + cost));
        }
    }

    /// The state was underconsistent: it loses its `old_g`.
    fn unsettle(&mut self, state: u32, old_g: Cost) {
        self.values[state as usize].g = Cost::INFINITE;
        for (next, cost) in self.neighbours(state, self.way) {
            let mut rhs = self.values[next as usize].rhs;
            // Only a state whose best way came through this one must look for another.
            if rhs == old_g + cost {
                rhs = self.look_ahead(next);
            }
            self.set_rhs(next, rhs);
        }
    }

    /// Whether nothing in the queue, whose least key is `least`, can change the nearest target's g.
    fn is_settled(&self, least: QueueKey) -> bool {
        let target = self.target();
        least >= self.key(target) && self.values[target as usize].is_consistent()
    }

    fn key(&self, state: u32) -> QueueKey {
        let Estimates { g, rhs } = self.values[state as usize];
        let (least, h) = (g.min(rhs), self.heuristic.at(state.unpack()));
        (least + h + self.key_modifier, least)
    }

    /// What rhs should be.
    fn look_ahead(&self, state: u32) -> Cost {
        if self.world.is_blocked(state) {
            return Cost::INFINITE;
        }
        let mut best = if self.sources.binary_search(&state).is_ok() {
            Cost::ZERO
        } else {
            Cost::INFINITE
        };
        self.world
            .neighbours(state, self.way.opposite(), |previous, cost| {
                best = best.min(self.values[previous as usize].g + cost)
            });
        best
    }

    fn set_rhs(&mut self, state: u32, rhs: Cost) {
        let from = std::mem::replace(&mut self.values[state as usize].rhs, rhs);
        if from != rhs {
            self.updates.push(Update::Rhs {
                state: state.unpack(),
                from,
                to: rhs,
            });
        }
        self.requeue(state);
    }

    /// Takes `state` out of the queue, and puts it back if it is inconsistent.
    fn requeue(&mut self, state: u32) {
        if let Some(entry) = self.entries.remove(&state) {
            self.queue.remove(&entry);
        }
        if !self.values[state as usize].is_consistent() {
            self.arrivals += 1;
            // Equal keys have equal g and h, so the rules that look at those fall back on arrival.
            let tie = match self.rules.ties {
                Ties::Alphabetical | Ties::Path => 0,
                Ties::Lifo => u64::MAX - self.arrivals,
                Ties::Fifo | Ties::LowG | Ties::LowH => self.arrivals,
            };
            let entry = (self.key(state), tie, state);
            self.queue.insert(entry);
            self.entries.insert(state, entry);
        }
    }

    /// Changes the world, and queues the states that this makes inconsistent.
    pub fn change(&mut self, change: &Change) {
        Arc::make_mut(&mut self.world).apply(change);
        if self.rules.blocked_cells == BlockedCells::Drop {
            for &state in &change.block {
                self.values[u32::pack(state) as usize].g = Cost::INFINITE;
            }
        }
        let mut touched = Vec::new();
        for state in packed(&[&change.block[..], &change.open].concat()) {
            let neighbours = self.neighbours(state, self.way);
            touched.extend(neighbours.iter().map(|&(next, _)| next).chain([state]));
        }
        for &(from, to, _) in &change.edges {
            touched.extend(packed(&[from, to]));
        }
        for state in touched {
            self.set_rhs(state, self.look_ahead(state));
        }
    }

    /// The robot is now at `target`. No estimate has fallen by more than `shift`.
    pub fn retarget(&mut self, target: State, heuristic: Heuristic, shift: Cost) {
        self.targets = packed(&[target]);
        self.heuristic = heuristic;
        self.key_modifier = self.key_modifier + shift;
    }
}

/// Setting the search up, and looking into it.
impl Incremental {
    pub fn new(
        world: Changing,
        rules: Rules,
        way: Way,
        sources: &[State],
        targets: &[State],
        heuristic: Heuristic,
    ) -> Self {
        let mut search = Self {
            values: vec![Estimates::UNREACHED; world.slots().unwrap_or(0)],
            world: Arc::new(world),
            rules,
            way,
            sources: packed(sources),
            targets: packed(targets),
            heuristic,
            key_modifier: Cost::ZERO,
            queue: BTreeSet::new(),
            entries: FxHashMap::default(),
            arrivals: 0,
            updates: Vec::new(),
            overflowed: false,
        };
        search.sources.sort_unstable();
        for source in packed(sources) {
            search.set_rhs(source, search.look_ahead(source));
        }
        search
    }

    fn neighbours(&self, state: u32, way: Way) -> Vec<(u32, Cost)> {
        let mut list = Vec::with_capacity(8);
        self.world
            .neighbours(state, way, |other, cost| list.push((other, cost)));
        match self.rules.successors {
            Successors::Declared => {}
            Successors::ReverseDeclared => list.reverse(),
            Successors::Alphabetical => list.sort(),
            Successors::ReverseAlphabetical => list.sort_by_key(|&(other, _)| Reverse(other)),
            Successors::ByH => {
                list.sort_by_key(|&(other, _)| (self.heuristic.at(other.unpack()), other))
            }
        }
        list
    }

    /// The target of least key. Among equals, one that is not settled.
    fn target(&self) -> u32 {
        let rank = |&state: &u32| (self.key(state), self.values[state as usize].is_consistent());
        if let [only] = self.targets[..] {
            only
        } else {
            self.targets.iter().copied().min_by_key(rank).unwrap_or(0)
        }
    }

    /// What the g values claim that the best path costs.
    pub fn cost(&self) -> Option<Cost> {
        self.targets
            .iter()
            .filter_map(|&target| self.values[target as usize].g.finite())
            .min()
    }

    /// After a repair: the path, read off the g values, in the direction of travel.
    pub fn path(&self) -> Option<Vec<State>> {
        let g = |state: u32| self.values[state as usize].g;
        let previous = |&state: &u32| {
            let neighbours = self.neighbours(state, self.way.opposite());
            let &(best, _) = neighbours
                .iter()
                .min_by_key(|&&(other, cost)| g(other) + cost)?;
            (g(best) < g(state)).then_some(best)
        };
        let target = Some(self.target()).filter(|&target| g(target).is_finite())?;
        let mut path: Vec<_> = std::iter::successors(Some(target), previous)
            .map(Packed::unpack)
            .collect();
        if self.way == Way::Forward {
            path.reverse();
        }
        Some(path)
    }

    /// The next to leave comes first.
    pub fn queue(&self) -> impl ExactSizeIterator<Item = (State, QueueKey)> {
        self.queue
            .iter()
            .map(|&(key, _, state)| (state.unpack(), key))
    }

    pub fn updates(&self) -> &[Update] {
        &self.updates
    }

    pub fn key_modifier(&self) -> Cost {
        self.key_modifier
    }

    pub fn heuristic(&self) -> &Heuristic {
        &self.heuristic
    }
}

fn packed(states: &[State]) -> Vec<u32> {
    states.iter().copied().map(u32::pack).collect()
}
