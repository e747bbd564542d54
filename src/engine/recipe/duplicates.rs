//! Whether a child enters the frontier: the rules for states that were met before, and the bound.

use super::search::Search;
use super::tree::NodeId;
use crate::base::cost::Cost;
use crate::engine::plan::Plan;
use crate::engine::rules::Duplicates;
use crate::engine::{Admission, Bound, Refusal};
use crate::problem::Space;

impl<W: Space, P: Plan> Search<'_, W, P> {
    /// Enters the successors that are not in `seen`, and marks them.
    /// If the g of one is too large, it is left in `successors`, where it stops the search.
    #[inline(always)]
    pub(super) fn enter_unseen(&mut self, parent: NodeId, back: Option<W::State>) {
        let Some(seen) = &mut self.seen else { return };
        let (space, tree, left) = (&*self.problem.space, &mut self.tree, &mut self.successors);
        let (parent_g, before, mut all) = (tree.g(parent), tree.len(), 0);
        let left_out = space.onward(
            tree[parent].state(),
            back,
            #[inline(always)]
            |state, step| {
                match parent_g.checked_add(step).filter(|_| left.is_empty()) {
                    Some(g) => tree.add_if(seen.insert(space.number(state)), state, g, parent),
                    None => left.push((state, step)),
                }
                all += 1;
            },
        );
        let count = tree.len() - before;
        self.frontier.extend(count);
        self.waiting += count;
        self.counts.generated += count as u64;
        self.effort += all + left_out;
    }

    /// Puts a child of `parent` in the frontier, unless the rules refuse it.
    #[inline(always)]
    pub(super) fn offer(&mut self, state: W::State, g: Cost, parent: NodeId) -> Admission {
        self.effort += 1;
        let rule = self.rules().duplicates;
        let (mut admission, mut slot) = (Admission::Entered, None);
        match rule {
            Duplicates::Parent if self.came_from == Some(state) => {
                return Admission::Refused(Refusal::Parent);
            }
            Duplicates::Path if self.branch.contains(state) => {
                return Admission::Refused(Refusal::OnPath);
            }
            Duplicates::Reached
            | Duplicates::Replace
            | Duplicates::Reopen
            | Duplicates::KeepOutdated => {
                let found = self.reached.find(state, &self.tree);
                if let Some(rival) = found.node {
                    admission = self.against(rival, g);
                    if !admission.enters() {
                        return admission;
                    }
                }
                slot = Some(found);
            }
            _ => {}
        }
        self.counts.generated += 1;
        if let Bound::Threshold(threshold) = self.plan.strategy().bound {
            let f = g + self.problem.h(state);
            if f > threshold {
                self.least_kept_out = self.least_kept_out.min(f);
                return Admission::Refused(Refusal::OverThreshold { threshold });
            }
        }
        let child = self.enter(state, g, Some(parent));
        if let Some(slot) = slot {
            if let (Some(rival), Admission::Improved { .. }) = (slot.node, admission)
                && rule != Duplicates::KeepOutdated
            {
                self.tree[rival].mark_outdated();
                self.waiting -= 1;
            }
            self.reached.fill(slot, child);
        }
        admission
    }

    /// A child that costs `g`, against the node that already stands for its state.
    #[inline(always)]
    fn against(&self, rival: NodeId, g: Cost) -> Admission {
        let rule = self.rules().duplicates;
        if rule == Duplicates::Reached {
            return Admission::Refused(Refusal::Reached);
        }
        let (known, is_expanded) = (self.tree.g(rival), || self.tree[rival].was_popped());
        if rule == Duplicates::Replace && is_expanded() {
            Admission::Refused(Refusal::Expanded)
        } else if g >= known {
            Admission::Refused(Refusal::NotCheaper { known })
        } else if is_expanded() {
            Admission::Reopened { known }
        } else {
            Admission::Improved { known }
        }
    }
}
