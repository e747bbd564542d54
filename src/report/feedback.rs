//! One mark in words: each finding, and its likely cause.

use super::Notation;
use super::explain::Explainer;
use super::turns::NOTHING;
use crate::check::{Expected, Explanation, Finding, Mark, Note, Place, Reason};
use crate::document::{Document, Table, Text};
use crate::engine::{Method, Order};
use crate::rules::{Algorithm, Memory, Rule};
use crate::trace::Listing;

/// The findings that a page lists. JSON has them all.
const MOST_FINDINGS: usize = 40;

#[derive(Clone, Copy)]
pub struct Feedback<'a> {
    pub notation: Notation<'a>,
    pub method: Method,
}

impl Feedback<'_> {
    pub fn subject(self) -> Text {
        self.notation.algorithm(self.method.algorithm)
    }

    /// The findings, the causes and the notes.
    pub fn add_to(self, document: &mut Document, mark: &Mark) {
        let lang = self.notation.lang;
        if !mark.findings.is_empty() {
            let row = |finding: &Finding| {
                vec![
                    self.turn(finding),
                    self.place(finding.place),
                    self.expected(finding),
                    self.found(finding),
                    self.why(finding),
                ]
            };
            let more = (mark.findings.len() > MOST_FINDINGS).then(|| vec!["…".into(); 5]);
            let header = [lang.turn(), lang.column(), lang.expected(), lang.written(), lang.why()];
            document.table(Table::new(header, mark.findings.iter().take(MOST_FINDINGS).map(row).chain(more)));
        }
        let causes =
            Text::join(mark.explanations.iter().map(|explanation| self.explanation(explanation)), lang.semicolon());
        let causes = (!causes.is_empty()).then(|| lang.consistent_with(causes));
        document.list(causes.into_iter().chain(mark.notes.iter().map(|note| self.note(note))));
    }

    pub fn turn(self, finding: &Finding) -> Text {
        match (finding.turn, finding.round) {
            (Some(turn), Some(round)) => self.notation.lang.in_round(turn, round + 1),
            (Some(turn), None) => turn.into(),
            (None, _) => NOTHING.into(),
        }
    }

    pub fn place(self, place: Place) -> Text {
        let lang = self.notation.lang;
        match (place, self.method.rules.duplicates.memory()) {
            (Place::Popped, _) => lang.popped(),
            (Place::Frontier, _) => lang.frontier(),
            (Place::Reached, Memory::Reached) => lang.reached(),
            (Place::Reached, Memory::Expanded) => lang.expanded_states(),
            (Place::Reached, Memory::Path) | (Place::Path, _) => lang.path(),
            (Place::Bound, _) if self.method.algorithm == Algorithm::Idastar => lang.threshold_heading(),
            (Place::Bound, _) => lang.limit_heading(),
            (Place::Count, _) => lang.nodes(),
            (Place::Cost, _) => lang.cost(),
        }
    }

    pub fn expected(self, finding: &Finding) -> Text {
        let notation = self.notation;
        match &finding.expected {
            Expected::Nothing => notation.lang.nothing(),
            Expected::Entries(entries) if entries.is_empty() => notation.lang.empty(),
            Expected::Entries(entries) => {
                let entry = |&&(state, value): &&(_, Option<_>)| {
                    value.map_or(notation.state(state), |value| notation.valued(state, value))
                };
                notation.list(Listing::of(entries, 60).with_gap(), notation.separator(), entry)
            }
            Expected::Path(states) => notation.path(states, false),
            Expected::Number(number) => notation.number(*number).into(),
        }
    }

    pub fn found(self, finding: &Finding) -> Text {
        const LONGEST: usize = 1000;
        match finding.found.char_indices().nth(LONGEST) {
            _ if finding.found.is_empty() => self.notation.lang.nothing(),
            Some((end, _)) => Text::from(&finding.found[..end]) + "…",
            None => finding.found.as_str().into(),
        }
    }

    pub fn why(self, finding: &Finding) -> Text {
        Text::join(finding.reasons.iter().map(|&reason| self.reason(reason)), " ")
    }

    fn reason(self, reason: Reason) -> Text {
        let (notation, lang, rules) = (self.notation, self.notation.lang, self.method.rules);
        let name = |state| notation.state(state);
        let successors = lang.rule(Rule::Successors(rules.successors));
        match reason {
            Reason::WrongStart => lang.starts_at(name(notation.problem.start)),
            Reason::NotNext { written, due, tied } => match self.method.order() {
                Order::Queue => lang.not_head(name(written), name(due.state)),
                Order::Stack => lang.not_top(name(written), name(due.state)),
                Order::Heap(_) if tied => {
                    lang.loses_tie(name(written), name(due.state), lang.rule(Rule::Ties(rules.ties)))
                }
                Order::Heap(_) => lang.not_least(name(written), name(due.state)),
            },
            Reason::GoalTooSoon(goal) => lang.goal_too_soon(name(goal)),
            Reason::NotInFrontier(state) => lang.not_in_frontier(name(state)),
            Reason::Miscopied(state, value) => lang.miscopied(name(state), notation.number(value)),
            Reason::FalseSum => lang.false_sum(),
            Reason::Successor { child, parent_g, .. } => {
                Explainer { notation, method: self.method }.child(child, parent_g)
            }
            Reason::Dropped(state) => lang.dropped(name(state)),
            Reason::StillThere(state) => lang.still_there(name(state)),
            Reason::NotASuccessor { state, parent } => lang.not_a_successor(name(state), name(parent)),
            Reason::NotYet(state) => lang.not_yet(name(state)),
            Reason::Order if self.method.order() == Order::Stack => lang.order_of_stack(successors),
            Reason::Order => lang.order_of_queue(successors),
            Reason::PathOfNode => lang.path_of_node(),
            Reason::RowMissing => lang.row_missing(),
            Reason::Unfinished { at_goal: true } => lang.goal_not_tested_yet(),
            Reason::Unfinished { at_goal: false } => lang.not_finished(),
            Reason::PastTheGoal => lang.stops_at_goal(),
            Reason::FrontierIsEmpty => lang.nothing_left(),
            Reason::Result => lang.read_the_parents(),
            Reason::Bound if self.method.algorithm == Algorithm::Idastar => lang.next_threshold(),
            Reason::Bound => lang.next_limit(),
            Reason::RoundOrder(place) => lang.round_departs(place),
            Reason::Count => lang.count_the_nodes(),
        }
    }

    /// The mistake, and the rule or the algorithm that would make the answer right.
    pub fn explanation(self, explanation: &Explanation) -> Text {
        let (lang, algorithm) = (self.notation.lang, self.method.algorithm);
        let detail = explanation.method.map(|other| match other.algorithm == algorithm {
            true => lang.rules(&other.rules.departures(self.method.rules, algorithm)),
            false => self.notation.algorithm(other.algorithm),
        });
        detail.into_iter().fold(lang.mistake(explanation.mistake), |text, detail| text + " (" + detail + ")")
    }

    pub fn note(self, note: &Note) -> Text {
        let lang = self.notation.lang;
        match note {
            Note::Unreadable(cause) => lang.why_unreadable(cause),
            Note::ReadAs(word, state) => lang.read_as(word.as_str(), self.notation.state(*state)),
            Note::Lacks(column) => lang.lacks(self.place((*column).into())),
            Note::LacksValues => lang.lacks_values(),
            Note::LacksCells => lang.lacks_cells(),
            Note::NoHeader => lang.no_header(),
            Note::MatchedByOrder => lang.matched_by_order(),
            Note::SeveralTables => lang.several_tables(),
        }
    }
}
