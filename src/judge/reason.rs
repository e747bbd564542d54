//! Why an entry of a row is wrong.

use super::compare::Difference;
use super::row::{Compared, Judge};
use super::{Column, Mistake, Reason};
use crate::answer::item::Item;
use crate::base::cost::Cost;
use crate::engine::position::{Position, Step};
use crate::engine::rules::Memory;
use crate::engine::{Admission, Child, Priority, Refusal, Visit};

impl Judge<'_> {
    /// Why `column` differs from what `step` makes of the position `before`.
    pub fn reason(
        &self,
        column: Column,
        difference: Difference,
        compared: &Compared,
        before: &Position,
        step: &Step,
    ) -> Reason {
        let parent = step.popped.visit;
        let Some(state) = difference.state(&compared.wanted, &compared.cell) else {
            return if column == Column::Frontier {
                Reason::Order
            } else {
                Reason::PathOfNode
            };
        };
        if column == Column::Reached && self.layout.last == Memory::Path {
            return Reason::PathOfNode;
        }
        let lists_children = column == Column::Frontier || self.layout.last == Memory::Reached;
        let children = || {
            step.children
                .iter()
                .copied()
                .filter(|child| lists_children && child.visit.state == state)
        };
        let entered = |index: usize| {
            children().find(|child| {
                !matches!(child.admission, Admission::Refused(_))
                    && compared.wanted[index].g == Some(child.visit.g)
            })
        };
        let successor = |child, mistake| Reason::Successor {
            child,
            parent_g: parent.g,
            mistake,
        };
        let meaning = if column == Column::Frontier {
            self.layout.frontier_value.unwrap_or(Priority::G)
        } else {
            self.layout.last_value
        };

        match difference {
            Difference::Missing(index) => match entered(index) {
                Some(child) if matches!(child.admission, Admission::Reopened { .. }) => {
                    successor(child, Mistake::NoReopening)
                }
                Some(child) => successor(child, Mistake::OmittedSuccessor),
                None => Reason::Dropped(state),
            },
            Difference::Value(index, item) => {
                let (item, wanted) = (&compared.cell.items[item], compared.wanted[index]);
                let g = self.g_of(item, meaning);
                match (
                    entered(index),
                    children().find(|child| Some(child.visit.g) == g),
                ) {
                    (Some(child), _) => successor(child, self.miscalculation(child, parent, g)),
                    (None, Some(dearer)) => successor(dearer, Mistake::NoDuplicateCheck),
                    (None, None) if item.numbers.has_false_sum => Reason::FalseSum,
                    (None, None) => {
                        Reason::Miscopied(state, wanted.shown.or(wanted.g).unwrap_or_default())
                    }
                }
            }
            _ if step.after.found.is_some()
                && self.problem.is_goal(parent.state)
                && state != parent.state
                && !before.reached.iter().any(|known| known.state == state) =>
            {
                Reason::PastTheGoal
            }
            _ if !lists_children => Reason::NotYet(state),
            _ => match children().find(|child| matches!(child.admission, Admission::Refused(_))) {
                Some(child) if is_over_threshold(child) => successor(child, Mistake::Arithmetic),
                Some(child) => successor(child, Mistake::NoDuplicateCheck),
                None if state == parent.state => Reason::StillThere(state),
                None => Reason::NotASuccessor {
                    state,
                    parent: parent.state,
                },
            },
        }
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
        let (g, [own_h, parent_h]) = (
            child.visit.g,
            [child.visit.state, parent.state].map(|state| self.problem.h(state)),
        );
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

fn is_over_threshold(child: Child) -> bool {
    matches!(
        child.admission,
        Admission::Refused(Refusal::OverThreshold { .. })
    )
}
