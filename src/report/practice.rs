//! Where a practice stands, in words: the question, what can be picked, and what was wrong.

use super::feedback::{Feedback, SearchWords, Subject};
use super::{Length, Notation, led_by, rounds, titled};
use crate::base::cost::Cost;
use crate::document::{Document, Text};
use crate::engine::position::Waiting;
use crate::engine::rules::{Algorithm, Memory, Rule};
use crate::engine::trace::{Scene, Trace, Turn};
use crate::engine::{Event, Method, Order};
use crate::judge::practice::{Practice, Stage};
use crate::judge::{Finding, Place, Reason};
use crate::problem::{Space, State};

/// The mark of a faultless practice, as in `check`.
const OUT_OF: f64 = 20.0;

/// Something to pick, and what the student needs to know of it.
pub struct OfferedState {
    pub state: State,
    pub detail: Text,
    /// For a node of the frontier.
    pub g: Option<Cost>,
}

pub struct PracticeReport<'a> {
    pub notation: Notation<'a>,
    pub title: Option<&'a str>,
    pub method: Method,
    pub practice: &'a Practice<'a>,
    /// Every turn of the right run. Only those that are over are shown.
    pub trace: &'a Trace,
}

impl PracticeReport<'_> {
    fn words(&self) -> SearchWords<'_> {
        self.notation.searched_by(self.method)
    }

    fn turns(&self) -> &[Turn] {
        let (round, last) = self.practice.moment();
        let round = self.trace.rounds.get(round);
        round
            .and_then(|round| round.turns.get(..=last))
            .unwrap_or_default()
    }

    /// The task, with the bound of this round.
    pub fn task(&self) -> Text {
        let task = self.notation.task(self.notation.method(self.method));
        match self.bound() {
            Some(bound) if self.method.algorithm.deepens() => task + ". " + bound,
            _ => task,
        }
    }

    /// The limit, the threshold or the width that each turn must keep to, if there is one.
    pub fn bound(&self) -> Option<Text> {
        match self.method.algorithm {
            Algorithm::Dls | Algorithm::Beam => Some(self.notation.method(self.method)),
            algorithm if algorithm.deepens() => {
                let round = self.trace.rounds.get(self.practice.moment().0)?;
                Some(rounds::heading(self.notation, round))
            }
            _ => None,
        }
    }

    /// The rules that the student must know, and the table so far.
    pub fn record(&self) -> Document {
        let (notation, method, rules) = (self.notation, self.method, self.method.rules);
        let mut document = titled(notation.lang, self.title, self.task());
        let order = if method.algorithm.has_ties() {
            Rule::Ties(rules.ties)
        } else {
            Rule::Successors(rules.successors)
        };
        let in_force = [
            order,
            Rule::GoalTest(rules.goal_test),
            Rule::Duplicates(rules.duplicates),
        ];
        let lang = notation.lang;
        document.paragraph(lang.labelled(lang.rules_in_force(), lang.rules(&in_force)) + ".");
        let table = self.words().table(Length::Readable);
        document.table(table.table(self.turns()));
        document
    }

    /// What the last right move did.
    pub fn told(&self) -> Text {
        match (self.practice.stage, self.turns().last()) {
            (Stage::Enter | Stage::Done, _) | (_, None) => Text::default(),
            (_, Some(turn)) => self.words().turn(turn),
        }
    }

    /// The question, and how to answer it.
    pub fn question(&self) -> (Text, Text) {
        let (lang, order) = (self.notation.lang, self.method.order());
        match self.practice.stage {
            Stage::Pop => {
                let listed = match order {
                    Order::Queue => lang.queue_from_head(),
                    Order::Stack => lang.stack_from_bottom(),
                    Order::Heap(_) => lang.heap_by_age(),
                };
                (lang.which_leaves(self.practice.moment().1 + 1), listed)
            }
            Stage::Enter => {
                let how = match order {
                    Order::Heap(_) => lang.pick_any_order(),
                    _ => lang
                        .pick_in_order(lang.rule(Rule::Successors(self.method.rules.successors))),
                };
                let popped = self.practice.step().map(|step| self.with_g(&step.popped));
                (lang.what_enters(popped.unwrap_or_default()), how)
            }
            Stage::Bound if self.method.algorithm == Algorithm::Idastar => {
                (lang.which_threshold(), Text::default())
            }
            Stage::Bound => (lang.which_limit(), Text::default()),
            Stage::Result => (lang.which_result(), lang.pick_the_path()),
            Stage::Done => {
                let points = super::sum::number(lang, OUT_OF * self.practice.sum().score());
                (
                    lang.your_mark(format!("{points}/{OUT_OF}")),
                    lang.first_tries_count(),
                )
            }
        }
    }

    fn with_g(&self, node: &Waiting) -> Text {
        let name = self.notation.state(node.visit.state);
        if self.practice.numbers().is_empty() {
            return name;
        }
        name.aside(self.notation.equation("g", node.visit.g))
    }

    pub fn choices(&self) -> Vec<OfferedState> {
        match self.practice.stage {
            Stage::Pop => self
                .practice
                .waiting()
                .map(|node| self.waiting(node))
                .collect(),
            Stage::Enter => self.successors(),
            Stage::Result => {
                let reached = &self.practice.position().reached;
                let mut states: Vec<_> = reached.iter().map(|visit| visit.state).collect();
                states.sort_unstable();
                let choice = |state| OfferedState {
                    state,
                    detail: Text::default(),
                    g: None,
                };
                states.into_iter().map(choice).collect()
            }
            Stage::Bound | Stage::Done => Vec::new(),
        }
    }

    fn waiting(&self, node: &Waiting) -> OfferedState {
        let (state, g) = (node.visit.state, node.visit.g);
        let detail = self.method.frontier_value().map(|priority| {
            let value = priority.of(g, self.notation.problem.h(state));
            self.notation.equation(priority.letter(), value)
        });
        OfferedState {
            state,
            detail: detail.unwrap_or_default(),
            g: Some(g),
        }
    }

    /// One for each move, refused or not. They keep their declared order, which a rule may go by.
    fn successors(&self) -> Vec<OfferedState> {
        let (notation, lang) = (self.notation, self.notation.lang);
        let Some(from) = self.practice.step().map(|step| step.popped.visit.state) else {
            return Vec::new();
        };
        let (space, mut moves) = (&notation.problem.space, Vec::new());
        space.successors(from, |state, cost| moves.push((state, cost)));
        // The edges of a graph have no names.
        let mut actions = space.moves(from).into_iter();
        let has_costs = !self.practice.numbers().is_empty();
        let remembers_g =
            self.method.remembers_g() && self.method.rules.duplicates.memory() == Memory::Reached;
        let choice = |(state, cost): (State, Cost)| {
            let mut details = Vec::from_iter(actions.next().map(|step| notation.action(&step)));
            if has_costs {
                details.push(lang.move_costs(notation.number(cost)));
            }
            if self.method.algorithm.is_informed() {
                details
                    .push(format!("h={}", notation.number(notation.problem.plain_h(state))).into());
            }
            let mut reached = self.practice.position().reached.iter();
            if remembers_g && let Some(known) = reached.find(|known| known.state == state) {
                details.push(lang.known_at(format!("g={}", notation.number(known.g))));
            }
            OfferedState {
                state,
                detail: Text::join(details, notation.separator()),
                g: None,
            }
        };
        moves.into_iter().map(choice).collect()
    }

    /// A sentence for each thing that is wrong with the last move.
    pub fn mistakes(&self) -> Vec<Text> {
        let findings = self.practice.findings.iter();
        findings
            .flat_map(|finding| self.sentences(finding))
            .collect()
    }

    fn sentences(&self, finding: &Finding) -> Vec<Text> {
        let (lang, reasons) = (self.notation.lang, self.words());
        let sentence = |&reason: &Reason| match reason {
            Reason::Successor { mistake, .. } => {
                reasons.reason(reason).aside(lang.mistake(mistake))
            }
            Reason::NotASuccessor { .. } => {
                Text::join(led_by(reasons.reason(reason), self.why_childless()), " ")
            }
            Reason::PastTheGoal => lang.is_the_goal(),
            Reason::Order => {
                lang.pick_first_to_leave(lang.rule(Rule::Successors(self.method.rules.successors)))
            }
            Reason::Result if finding.place == Place::Cost => lang.another_cost(),
            Reason::Result => lang.another_path(),
            _ => reasons.reason(reason),
        };
        let mut sentences: Vec<_> = finding.reasons.iter().map(sentence).collect();
        // These sentences give the rule alone, and nobody should stay stuck on it.
        let is_stuck = self.practice.failures > 1;
        if is_stuck && finding.reasons.contains(&Reason::Order) {
            // The finding has the whole frontier as it is written,
            // and a stack is written the other way.
            let states = self.practice.entering().into_iter();
            let order = Text::join(
                states.map(|state| self.notation.state(state)),
                self.notation.separator(),
            );
            sentences.push(lang.labelled(lang.order_to_pick(), order));
        } else if is_stuck && matches!(finding.place, Place::Bound | Place::Path | Place::Cost) {
            let expected = reasons.expected(&finding.expected);
            sentences.extend(expected.map(|expected| lang.labelled(lang.expected(), expected)));
        }
        sentences
    }

    /// Why the node that has left gets no successors, if a rule says so.
    fn why_childless(&self) -> Option<Text> {
        let (round, last) = self.practice.moment();
        let turn = self.trace.rounds.get(round)?.turns.get(last + 1)?;
        turn.events.iter().find_map(|event| match event {
            Event::AtLimit => Some(self.notation.lang.at_limit()),
            Event::Cycle => Some(self.notation.lang.closes_cycle()),
            _ => None,
        })
    }

    /// The path is drawn only once the student has found it.
    pub fn scene(&self) -> Scene {
        let position = self.practice.position();
        let mut scene = Scene {
            expanded: position.expanded.iter().map(|visit| visit.state).collect(),
            frontier: self.practice.waiting().map(|node| node.visit).collect(),
            ..Scene::default()
        };
        match (self.practice.stage, self.practice.step(), &position.found) {
            (Stage::Enter, Some(step), _) => {
                scene.popped = Some(step.popped.visit.state);
                scene.frontier.retain(|&visit| visit != step.popped.visit);
                scene.expanded = step
                    .after
                    .expanded
                    .iter()
                    .map(|visit| visit.state)
                    .collect();
            }
            (Stage::Done, _, Some(path)) => scene.path.clone_from(&path.states),
            _ => {}
        }
        scene
    }

    /// How the mark adds up.
    pub fn mark(&self) -> Document {
        let lang = self.notation.lang;
        let mut document = Document::untitled(lang);
        let subject = Subject::Search(self.words());
        Feedback { lang, subject }.add_sum(&mut document, self.practice.sum());
        document
    }
}
