//! The findings on a search, in words.

use super::Length;
use super::explain::SearchWords;
use crate::document::Text;
use crate::engine::Order;
use crate::engine::rules::{Algorithm, Rule};
use crate::engine::trace::Listing;
use crate::judge::{Expected, Place, Reason};

/// The most entries that a finding lists.
const MOST_ENTRIES: usize = 60;

impl SearchWords<'_> {
    /// None for what needs no knowledge of the problem.
    pub(super) fn expected(self, expected: &Expected) -> Option<Text> {
        let notation = self.notation;
        let entry = |&&(state, value): &&(_, Option<_>)| {
            value.map_or(notation.state(state), |value| notation.valued(state, value))
        };
        Some(match expected {
            Expected::Entries(entries) if entries.is_empty() => notation.lang.empty(),
            Expected::Entries(entries) => notation.list(
                Listing::of(entries, MOST_ENTRIES).with_gap(),
                notation.separator(),
                entry,
            ),
            Expected::Path(states) => notation.path(states, Length::Readable),
            Expected::Number(number) => notation.number(*number).into(),
            _ => return None,
        })
    }

    /// What a column of RBFS or of a bidirectional search must hold.
    pub(super) fn rule_of(self, place: Place) -> Text {
        let lang = self.notation.lang;
        match place {
            Place::Popped if self.method.algorithm == Algorithm::Rbfs => lang.rbfs_follows(),
            Place::Popped => lang.smaller_head_leaves(),
            Place::Limit => lang.limit_is(),
            Place::Successors => lang.successor_f_is(),
            Place::BackedUp => lang.backed_up_is(),
            Place::Meeting => lang.meeting_is(),
            _ => lang.each_side_is_ucs(),
        }
    }

    pub(super) fn reason(self, reason: Reason) -> Text {
        let (notation, lang, rules) = (self.notation, self.notation.lang, self.method.rules);
        let name = |state| notation.state(state);
        let successors = lang.rule(Rule::Successors(rules.successors));
        match reason {
            Reason::WrongStart => lang.starts_at(name(notation.problem.start)),
            Reason::NotNext {
                written,
                due,
                tied: false,
            } if self.method.algorithm == Algorithm::Beam => {
                lang.not_next_in_beam(name(written), name(due.state))
            }
            Reason::NotNext { written, due, tied } => match self.method.order() {
                Order::Queue => lang.not_head(name(written), name(due.state)),
                Order::Stack => lang.not_top(name(written), name(due.state)),
                Order::Heap(_) if tied => lang.loses_tie(
                    name(written),
                    name(due.state),
                    lang.rule(Rule::Ties(rules.ties)),
                ),
                Order::Heap(_) => lang.not_least(name(written), name(due.state)),
            },
            Reason::GoalTooSoon(goal) => lang.goal_too_soon(name(goal)),
            Reason::NotInFrontier(state) => lang.not_in_frontier(name(state)),
            Reason::SeveralPopped => lang.several_popped(),
            Reason::WrongParent { state, parent } => lang.wrong_parent(name(state), name(parent)),
            Reason::Miscopied(state, value) => lang.miscopied(name(state), notation.number(value)),
            Reason::FalseSum => lang.false_sum(),
            Reason::Successor {
                child, parent_g, ..
            } => self.child(child, None, parent_g),
            Reason::Dropped(state) => lang.dropped(name(state)),
            Reason::StillThere(state) => lang.still_there(name(state)),
            Reason::NotASuccessor { state, parent } => {
                lang.not_a_successor(name(state), name(parent))
            }
            Reason::NotYet(state) => lang.not_yet(name(state)),
            Reason::Order if self.method.order() == Order::Stack => lang.order_of_stack(successors),
            Reason::Order => lang.order_of_queue(successors),
            Reason::PathOfNode => lang.path_of_node(),
            Reason::RowMissing => lang.row_missing(),
            Reason::Unfinished { .. } if self.method.algorithm == Algorithm::Bidirectional => {
                lang.stops_at_meeting()
            }
            Reason::Unfinished { at_goal: true } => lang.goal_not_tested_yet(),
            Reason::Unfinished { at_goal: false } => lang.not_finished(),
            Reason::PastTheGoal if self.method.algorithm == Algorithm::Bidirectional => {
                lang.stops_at_meeting()
            }
            Reason::PastTheGoal => lang.stops_at_goal(),
            Reason::FrontierIsEmpty => lang.nothing_left(),
            Reason::Result => lang.read_the_parents(),
            Reason::Bound if self.method.algorithm == Algorithm::Idastar => lang.next_threshold(),
            Reason::Bound => lang.next_limit(),
            Reason::RoundOrder(place) => lang.round_departs(place),
            Reason::Count => lang.count_the_nodes(),
            Reason::Differs
            | Reason::Repeated
            | Reason::Verdict
            | Reason::Definition(_)
            | Reason::ClimbEnded
            | Reason::ClimbGoesOn => Text::default(),
        }
    }
}
