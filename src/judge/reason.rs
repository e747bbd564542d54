//! Why an entry of a row is wrong.

use super::compare::{Compared, Difference, Wanted};
use super::row::Judge;
use super::{AskedColumn, Mistake, Reason};
use crate::answer::item::Item;
use crate::base::cost::Cost;
use crate::engine::position::{Position, Step};
use crate::engine::rules::Memory;
use crate::engine::{Admission, Child, Priority, Refusal, Visit};
use crate::problem::State;

impl Judge<'_> {
    /// Why `column` differs from what `step` makes of the position `before`.
    pub fn reason(
        &self,
        column: AskedColumn,
        difference: Difference,
        compared: &Compared,
        before: &Position,
        step: &Step,
    ) -> Reason {
        let is_frontier = column == AskedColumn::Frontier;
        let state = match compared.state_of(difference) {
            None if is_frontier => return Reason::Order,
            Some(state) if is_frontier || self.reading.last != Memory::Path => state,
            _ => return Reason::PathOfNode,
        };
        let lists_children = is_frontier || self.reading.last == Memory::Reached;
        let mut children = step.children.clone();
        children.retain(|child| lists_children && child.visit.state == state);
        let offers = Offers {
            parent: step.popped.visit,
            children,
        };
        match difference {
            Difference::Missing(index) => offers.why_missing(compared.wanted[index]),
            Difference::Value(index, item) => {
                let meaning = if is_frontier {
                    self.reading.frontier_value.unwrap_or(Priority::G)
                } else {
                    self.reading.last_value
                };
                let (item, wanted) = (&compared.cell.items[item], compared.wanted[index]);
                self.why_miscounted(&offers, wanted, item, meaning)
            }
            _ if self.is_past_goal(state, before, step) => Reason::PastTheGoal,
            _ if !lists_children => Reason::NotYet(state),
            _ => offers.why_extra(state),
        }
    }

    fn why_miscounted(
        &self,
        offers: &Offers,
        wanted: Wanted,
        item: &Item,
        meaning: Priority,
    ) -> Reason {
        let g = self.g_of(item, meaning);
        if let Some(child) = offers.entered(wanted) {
            offers.blame(child, self.miscalculation(child, offers.parent, g))
        } else if let Some(dearer) = offers.find(|child| Some(child.visit.g) == g) {
            offers.blame(dearer, Mistake::NoDuplicateCheck)
        } else if item.numbers.has_false_sum {
            Reason::FalseSum
        } else {
            Reason::Miscopied(wanted.state, wanted.shown.or(wanted.g).unwrap_or_default())
        }
    }

    /// Whether `state` is new in the turn that pops the goal, which generates nothing.
    fn is_past_goal(&self, state: State, before: &Position, step: &Step) -> bool {
        let popped = step.popped.visit.state;
        step.after.found.is_some()
            && self.problem.is_goal(popped)
            && state != popped
            && before.reached(state).is_none()
    }

    /// The g that a written entry implies.
    pub fn g_of(&self, item: &Item, meaning: Priority) -> Option<Cost> {
        let from_main = || {
            item.numbers
                .main(meaning)
                .and_then(|value| meaning.g_of(value, self.problem.h(item.state)))
        };
        item.numbers.labelled(Priority::G).or_else(from_main)
    }

    /// What a wrong g for a child most looks like.
    fn miscalculation(&self, child: Child, parent: Visit, written: Option<Cost>) -> Mistake {
        let g = child.visit.g;
        let [own_h, parent_h] =
            [child.visit.state, parent.state].map(|state| self.problem.h(state));
        match (written, child.admission) {
            (Some(written), Admission::Improved { known }) if written == known => Mistake::NoUpdate,
            (Some(written), Admission::Reopened { known }) if written == known => {
                Mistake::NoReopening
            }
            (Some(written), _) if written == child.step && written != g => Mistake::EdgeCostAsG,
            (Some(written), _) if written != g && [g + parent_h, g + own_h].contains(&written) => {
                Mistake::HAddedToG
            }
            _ => Mistake::Arithmetic,
        }
    }
}

/// The children of the popped node that have the state of a wrong entry.
struct Offers {
    parent: Visit,
    children: Vec<Child>,
}

impl Offers {
    fn find(&self, test: impl Fn(&Child) -> bool) -> Option<Child> {
        self.children.iter().copied().find(test)
    }

    /// The one that made the `wanted` entry.
    fn entered(&self, wanted: Wanted) -> Option<Child> {
        self.find(|child| child.admission.enters() && wanted.g == Some(child.visit.g))
    }

    fn blame(&self, child: Child, mistake: Mistake) -> Reason {
        Reason::Successor {
            child,
            parent_g: self.parent.g,
            mistake,
        }
    }

    fn why_missing(&self, wanted: Wanted) -> Reason {
        let Some(child) = self.entered(wanted) else {
            return Reason::Dropped(wanted.state);
        };
        match child.admission {
            Admission::Reopened { .. } => self.blame(child, Mistake::NoReopening),
            _ => self.blame(child, Mistake::OmittedSuccessor),
        }
    }

    fn why_extra(&self, state: State) -> Reason {
        let parent = self.parent.state;
        match self.find(|child| !child.admission.enters()) {
            Some(child)
                if let Admission::Refused(Refusal::OverThreshold { .. }) = child.admission =>
            {
                self.blame(child, Mistake::Arithmetic)
            }
            Some(child) => self.blame(child, Mistake::NoDuplicateCheck),
            None if state == parent => Reason::StillThere(state),
            None => Reason::NotASuccessor { state, parent },
        }
    }
}
