//! A turn in words: what left and why, and what became of each successor.

use super::Notation;
use super::notation::Offered;
use crate::base::cost::Cost;
use crate::document::Text;
use crate::engine::rules::{Algorithm, Duplicates, GoalTest, Rule};
use crate::engine::trace::{Listing, Popped, Turn};
use crate::engine::{Admission, Child, Entry, Event, Method, Order, Priority, Refusal, StopTest};
use crate::problem::Way;

/// One search on one problem, to be put into words.
#[derive(Clone, Copy)]
pub struct SearchWords<'a> {
    pub notation: Notation<'a>,
    pub method: Method,
}

impl<'a> Notation<'a> {
    pub fn searched_by(self, method: Method) -> SearchWords<'a> {
        let notation = self;
        SearchWords { notation, method }
    }
}

impl SearchWords<'_> {
    pub fn turn(self, turn: &Turn) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        if let Some((stop_test, other)) = &turn.own {
            return self.own_turn(turn, *stop_test, other);
        }
        let early = self.method.rules.goal_test == GoalTest::Generation;
        let Some(popped) = &turn.popped else {
            let start = notation.problem.start;
            let found = (early && notation.problem.is_goal(start))
                .then(|| lang.goal_generated(notation.state(start)));
            let starts = lang.starts_with(notation.state(start));
            return Text::join([starts].into_iter().chain(found), " ");
        };

        let is_skip = |event: &Result<&Event, usize>| matches!(event, Ok(Event::Skipped(_)));
        let mut offered = Offered::new(notation, self.method, popped.visit.state);
        let mut sentence = |event: Result<&Event, usize>| match event {
            Ok(&Event::Child(child)) => self.child(
                child,
                offered.take(child.visit.state, child.step),
                popped.visit.g,
            ),
            Ok(&event) => self.event(event, popped, Way::Forward),
            Err(omitted) => lang.others(omitted),
        };
        let mut sentences: Vec<_> = turn
            .events
            .with_gap()
            .filter(is_skip)
            .map(&mut sentence)
            .collect();
        sentences.push(self.departure(popped));
        let before = sentences.len();
        sentences.extend(
            turn.events
                .with_gap()
                .filter(|event| !is_skip(event))
                .map(sentence),
        );
        if popped.is_goal {
            sentences.push(lang.is_the_goal());
        } else if sentences.len() == before {
            sentences.push(lang.no_successors());
        }
        if early
            && let Some(goal) = turn
                .frontier
                .iter()
                .find(|entry| notation.problem.is_goal(entry.state))
        {
            sentences.push(lang.goal_generated(notation.state(goal.state)));
        } else if !popped.is_goal && turn.frontier.kept() == 0 {
            sentences.push(lang.frontier_is_empty());
        }
        Text::join(sentences, " ")
    }

    /// Why this node left, and not another.
    fn departure(self, popped: &Popped) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        let name = notation.state(popped.visit.state);
        match self.method.order() {
            Order::Queue => lang.leaves_queue(name),
            Order::Stack => lang.leaves_stack(name),
            Order::Heap(priority) if self.method.algorithm == Algorithm::Beam => {
                lang.leaves_beam(name, notation.priority(priority, popped.visit))
            }
            Order::Heap(priority) => {
                let leaves = lang.leaves_heap(name, notation.priority(priority, popped.visit));
                match notation.names(popped.tied.iter().map(|other| other.state)) {
                    others if others.is_empty() => leaves,
                    others => {
                        leaves
                            + " "
                            + lang.tied_with(others, lang.rule(Rule::Ties(self.method.rules.ties)))
                    }
                }
            }
        }
    }

    /// On the backward side of a search, a move leads from the child to the popped node.
    fn event(self, event: Event, popped: &Popped, way: Way) -> Text {
        let lang = self.notation.lang;
        match event {
            Event::Skipped(visit) => lang.skipped(self.notation.state(visit.state)),
            Event::AtLimit => lang.at_limit(),
            Event::Pruned(visit) => lang.pruned(self.notation.state(visit.state), self.method.size),
            Event::Cycle => lang.closes_cycle(),
            Event::Child(child) => {
                let (from, to) = match way {
                    Way::Forward => (popped.visit.state, child.visit.state),
                    Way::Backward => (child.visit.state, popped.visit.state),
                };
                let action = Offered::new(self.notation, self.method, from).take(to, child.step);
                self.child(child, action, popped.visit.g)
            }
        }
    }

    /// What became of a successor of a node that cost `parent_g`.
    pub fn child(self, child: Child, action: Option<Text>, parent_g: Cost) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        let with = |numbers: &[Text]| {
            let aside = action.iter().chain(numbers).cloned();
            notation
                .state(child.visit.state)
                .aside(Text::join(aside, notation.separator()))
        };
        let sum = Text::math(format!(
            "g={}+{}={}",
            notation.number(parent_g),
            notation.number(child.step),
            notation.number(child.visit.g)
        ));
        let (name, with_g) = (with(&[]), with(std::slice::from_ref(&sum)));
        let with_priority = match self.method.priority() {
            Some(priority @ (Priority::H | Priority::F)) => {
                with(&[sum, notation.priority(priority, child.visit)])
            }
            _ => with_g.clone(),
        };
        let g = |known| notation.equation("g", known);
        match child.admission {
            Admission::Entered => lang.enters(with_priority),
            Admission::Improved { known }
                if self.method.rules.duplicates == Duplicates::KeepOutdated =>
            {
                lang.improves_beside(with_priority, g(known))
            }
            Admission::Improved { known } => lang.improves(with_priority, g(known)),
            Admission::Reopened { known } => lang.reopens(with_priority, g(known)),
            Admission::Refused(Refusal::Parent) => lang.refused(name, lang.is_parent()),
            Admission::Refused(Refusal::OnPath) => lang.refused(name, lang.on_path()),
            Admission::Refused(Refusal::Reached) => lang.refused(name, lang.already_reached()),
            Admission::Refused(Refusal::Expanded) => lang.refused(name, lang.already_expanded()),
            Admission::Refused(Refusal::NotCheaper { known }) => {
                lang.refused(with_g, lang.not_cheaper(g(known)))
            }
            Admission::Refused(Refusal::OverThreshold { threshold }) => lang.refused(
                with_priority,
                lang.over_threshold(notation.number(threshold)),
            ),
        }
    }

    /// A turn of RBFS or of a bidirectional search.
    fn own_turn(self, turn: &Turn, stop_test: StopTest, other: &Listing<Entry>) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        let events = turn
            .popped
            .iter()
            .flat_map(|popped| turn.events.iter().map(move |&event| (event, popped)));
        let mut sentences = Vec::new();
        match (stop_test, &turn.popped) {
            (StopTest::Limit(_), None) => {
                sentences.push(lang.starts_with(notation.state(notation.problem.start)))
            }
            (StopTest::Limit(limit), Some(popped)) => {
                sentences.push(lang.is_followed(self.valued(popped, "f"), notation.number(limit)));
                sentences.extend(events.flat_map(|(event, popped)| {
                    [self.event(event, popped, Way::Forward)]
                        .into_iter()
                        .chain(self.inherits(event, popped))
                }));
                sentences.extend(popped.is_goal.then(|| lang.is_the_goal()));
                sentences.extend(other.iter().map(|entry| match entry.priority.finite() {
                    Some(value) => {
                        lang.backs_up(notation.state(entry.state), notation.number(value))
                    }
                    None => lang.backs_up_dead_end(notation.state(entry.state)),
                }));
            }
            (StopTest::Meeting { best, is_backward }, popped) => {
                let leaves = |popped: &Popped| {
                    lang.leaves_side(self.popped(popped, "g"), self.side(is_backward))
                };
                sentences.push(popped.as_ref().map_or(lang.starts_at_both_ends(), leaves));
                let way = if is_backward {
                    Way::Backward
                } else {
                    Way::Forward
                };
                sentences.extend(events.map(|(event, popped)| self.event(event, popped, way)));
                sentences.extend(best.map(|best| {
                    lang.meets_at(notation.state(best.state), notation.number(best.g))
                }));
                sentences.extend(self.verdict(turn, best.map(|best| best.g), other));
            }
        }
        Text::join(sentences, " ")
    }

    /// A child's f is never below its parent's.
    fn inherits(self, event: Event, parent: &Popped) -> Option<Text> {
        let Event::Child(child) = event else {
            return None;
        };
        let f = Priority::F.of(child.visit.g, self.notation.problem.h(child.visit.state));
        (child.admission == Admission::Entered && f < parent.priority).then(|| {
            self.notation
                .lang
                .inherits(self.notation.number(parent.priority))
        })
    }
}
