//! One long round on every core, with the very result and counts that it has on one.
//!
//! Each entry of the stack is the root of a subtree, and the subtrees share nothing. So the first few
//! are searched at once, a slice of work each, and what they find is added up in their order.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::{PathNode, RoundSearch};
use crate::engine::plan::Plan;
use crate::engine::{Counts, Limit, Limits, Outcome};
use crate::problem::Space;

/// The expansions of one slice. Longer ones would waste more work beyond the goal.
pub const SLICE: u64 = 1 << 13;
/// The subtrees that are taken at once. Many have only a few nodes.
const AT_ONCE: usize = 64;

struct Subtree<'p, W: Space, P> {
    round: RoundSearch<'p, W, P>,
    /// How many entries would lie under it in a single stack.
    below: usize,
    /// None until it has had its slice.
    outcome: Option<Outcome>,
}

impl<W: Space, P: Plan> Subtree<'_, W, P> {
    /// A subtree for each entry that its slice has left, in the order of their turns.
    fn split(&self) -> Vec<Self> {
        let (round, stack) = (&self.round, self.round.stack.iter().enumerate());
        let subtree = |(place, node): (usize, &PathNode<_>)| Self {
            round: RoundSearch {
                stack: vec![*node],
                path: round.path[..node.depth as usize].to_vec(),
                ..RoundSearch::new(round.problem, round.plan, Counts::default(), 0)
            },
            below: self.below + place,
            outcome: None,
        };
        stack.rev().map(subtree).collect()
    }
}

impl<W: Space, P: Plan> RoundSearch<'_, W, P> {
    /// As `run`, for rules that keep no set of the states on the path.
    /// None if a limit is met, since only `run` can say at which turn.
    pub fn run_shared(&mut self, limits: Limits) -> Option<Outcome> {
        let slice = Limits {
            expansions: SLICE,
            ..limits
        };
        let mut subtrees = VecDeque::from([Subtree {
            round: RoundSearch::new(self.problem, self.plan, Counts::default(), 0),
            below: 0,
            outcome: None,
        }]);
        while let Some(mut first) = subtrees.pop_front() {
            let Some(outcome) = first.outcome.take() else {
                subtrees.push_front(first);
                advance(&mut subtrees, slice);
                continue;
            };
            self.add(&first);
            if limits
                .exceeded(self.counts.expanded, self.effort, 0)
                .is_some()
            {
                return None;
            }
            match outcome {
                Outcome::Found(_) => return Some(outcome),
                Outcome::Stopped(Limit::Expansions) | Outcome::Cutoff | Outcome::Exhausted => {}
                Outcome::Stopped(_) => return None,
            }
        }
        Some(self.nothing_left())
    }

    fn add(&mut self, Subtree { round, below, .. }: &Subtree<W, P>) {
        let (all, own) = (&mut self.counts, round.counts);
        all.turns += own.turns;
        all.expanded += own.expanded;
        all.generated += own.generated;
        all.max_frontier = all.max_frontier.max(below + own.max_frontier);
        self.effort += round.effort;
        self.least_kept_out = self.least_kept_out.min(round.least_kept_out);
    }
}

/// Gives a slice to each of the first subtrees that have had none. What is left of one then follows it.
fn advance<W: Space, P: Plan>(subtrees: &mut VecDeque<Subtree<W, P>>, slice: Limits) {
    let mut waiting = (0..subtrees.len()).filter(|&place| subtrees[place].outcome.is_none());
    let end = waiting.nth(AT_ONCE).unwrap_or(subtrees.len());
    let first = Vec::from_iter(subtrees.drain(..end));
    let searched = first.into_par_iter().with_max_len(1).map(|mut subtree| {
        let mut rest = Vec::new();
        if subtree.outcome.is_none() {
            subtree.outcome = Some(subtree.round.run(slice, &mut |_| {}));
            rest = subtree.split();
        }
        rest.insert(0, subtree);
        rest
    });
    for subtree in searched.collect::<Vec<_>>().into_iter().flatten().rev() {
        subtrees.push_front(subtree);
    }
}
