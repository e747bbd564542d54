//! A turn in words: what left and why, and what became of each successor.

use super::Notation;
use super::notation::Offered;
use super::own_turns::OwnTurns;
use crate::base::cost::Cost;
use crate::document::Text;
use crate::engine::rules::{Algorithm, Duplicates, GoalTest, Rule};
use crate::engine::trace::{Popped, Turn};
use crate::engine::{Admission, Child, Event, Method, Order, Priority, Refusal};

#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    pub notation: Notation<'a>,
    pub method: Method,
}

impl Explainer<'_> {
    pub fn turn(self, turn: &Turn) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        if let Some((stop_test, other)) = &turn.own {
            return OwnTurns {
                notation,
                method: self.method,
            }
            .explanation(turn, *stop_test, other);
        }
        let early = self.method.rules.goal_test == GoalTest::Generation;
        let Some(popped) = &turn.popped else {
            let start = notation.problem.start;
            let found = (early && notation.problem.is_goal(start))
                .then(|| lang.goal_generated(notation.state(start)));
            return Text::join(
                [lang.starts_with(notation.state(start))]
                    .into_iter()
                    .chain(found),
                " ",
            );
        };

        let is_skip = |event: &Result<&Event, usize>| matches!(event, Ok(Event::Skipped(_)));
        let mut offered = Offered::new(notation, self.method, popped.visit.state);
        let mut sentence = |event: Result<&Event, usize>| match event {
            Ok(&Event::Child(child)) => self.child(
                child,
                offered.take(child.visit.state, child.step),
                popped.visit.g,
            ),
            Ok(&event) => self.event(event, popped),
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
                match Text::join(
                    popped.tied.iter().map(|other| notation.state(other.state)),
                    ", ",
                ) {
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

    pub(super) fn event(self, event: Event, popped: &Popped) -> Text {
        let lang = self.notation.lang;
        match event {
            Event::Skipped(visit) => lang.skipped(self.notation.state(visit.state)),
            Event::AtLimit => lang.at_limit(),
            Event::Pruned(visit) => lang.pruned(self.notation.state(visit.state), self.method.size),
            Event::Cycle => lang.closes_cycle(),
            Event::Child(child) => {
                let mut offered = Offered::new(self.notation, self.method, popped.visit.state);
                self.child(
                    child,
                    offered.take(child.visit.state, child.step),
                    popped.visit.g,
                )
            }
        }
    }

    /// The same on the backward side of a search, where a move leads from the child to the popped node.
    pub(super) fn backward_event(self, event: Event, popped: &Popped) -> Text {
        let Event::Child(child) = event else {
            return self.event(event, popped);
        };
        let mut offered = Offered::new(self.notation, self.method, child.visit.state);
        self.child(
            child,
            offered.take(popped.visit.state, child.step),
            popped.visit.g,
        )
    }

    /// What became of a successor of a node that cost `parent_g`.
    pub fn child(self, child: Child, action: Option<Text>, parent_g: Cost) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        let with = |numbers: &[Text]| match Text::join(
            action.iter().chain(numbers).cloned(),
            notation.separator(),
        ) {
            aside if aside.is_empty() => notation.state(child.visit.state),
            aside => notation.state(child.visit.state) + " (" + aside + ")",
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
        let g = |known| Text::math(format!("g={}", notation.number(known)));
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
}
