//! One mark in words: each finding, and its likely cause.

pub use super::explain::SearchWords;
use super::{NOTHING, Notation, program};
use crate::base::cost::Margin;
use crate::base::lang::Lang;
use crate::document::{Document, Table, Text, TextRole};
use crate::engine::Method;
use crate::engine::rules::{Algorithm, Memory};
use crate::judge::program::python::Call;
use crate::judge::{
    AskedColumn, ByHand, Climb, Expected, Explanation, Finding, Mark, Mistake, Note, Place, Reason,
    Sum, Verdict, Verification,
};

/// The findings that a page lists. JSON has them all.
const MOST_FINDINGS: usize = 40;

#[derive(Clone, Copy)]
pub struct Feedback<'a> {
    pub lang: Lang,
    pub subject: Subject<'a>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Search(SearchWords<'a>),
    Climb(&'a Climb),
    Verification(&'a Verification, Notation<'a>),
    ByHand(&'a ByHand),
    /// With how it is called, if it is in Python.
    Program(Method, Option<&'a Call>),
}

impl<'a> Feedback<'a> {
    pub(super) fn search(self) -> Option<SearchWords<'a>> {
        match self.subject {
            Subject::Search(search) => Some(search),
            _ => None,
        }
    }

    pub fn subject(self) -> Text {
        match self.subject {
            Subject::Search(search) => search.notation.method(search.method),
            Subject::Program(method, _) => {
                self.lang.pick(method.algorithm.definition().name).into()
            }
            Subject::Climb(_) => "Hill climbing".into(),
            Subject::Verification(..) => self.lang.heuristic(),
            Subject::ByHand(_) => self.lang.open_question(),
        }
    }

    /// As it is typed on the command line.
    pub fn word(self) -> &'static str {
        match self.subject {
            Subject::Search(search) => search.method.algorithm.into(),
            Subject::Program(method, _) => method.algorithm.into(),
            Subject::Climb(_) => "hill-climbing",
            Subject::Verification(..) => "heuristic",
            Subject::ByHand(_) => "by-hand",
        }
    }

    /// The student's table as it was read, what is wrong in it, how the mark adds up,
    /// and the right answer.
    pub fn add_to(self, document: &mut Document, mark: &Mark) {
        if let (Subject::Program(_, call), Some(tested)) = (self.subject, &mark.program) {
            // The list of doubts has already given its caveat.
            return program::add_to(document, tested, call, mark.is_sure());
        }
        if mark.sum.is_none_or(Sum::has_table) {
            self.add_transcripts(document, mark);
        }
        self.add_findings(document, mark);
        // A mark that the teacher has replaced no longer comes from the sum.
        if let Some(sum) = mark.sum.filter(|sum| mark.score == Some(sum.score())) {
            self.add_sum(document, sum);
        }
        // A student who must hand the answer in again does not get the key.
        if mark.verdict != Verdict::Unreadable && mark.is_sure() {
            self.add_key(document);
        }
    }

    /// The findings, the causes and the notes.
    pub(super) fn add_findings(self, document: &mut Document, mark: &Mark) {
        let lang = self.lang;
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
            let first = if self.search().is_some() {
                lang.turn()
            } else {
                lang.row()
            };
            let header = [
                first,
                lang.column(),
                lang.expected(),
                lang.written(),
                lang.why(),
            ];
            document.paragraph(lang.what_is_wrong().marked(TextRole::New));
            document.table(Table::new(
                header,
                mark.findings
                    .iter()
                    .take(MOST_FINDINGS)
                    .map(row)
                    .chain(more),
            ));
        }
        let causes = self.causes(&mark.explanations);
        let praise = (mark.verdict == Verdict::Incomplete && mark.score > Some(0.0))
            .then(|| lang.rest_is_right());
        document.list(
            causes
                .into_iter()
                .chain(mark.notes.iter().map(|note| self.note(note)))
                .chain(praise),
        );
    }

    pub fn turn(self, finding: &Finding) -> Text {
        match (finding.turn, finding.round) {
            (Some(turn), Some(round)) => self.lang.in_round(turn, round + 1),
            (Some(turn), None) => turn.into(),
            (None, _) => finding.row.as_deref().unwrap_or(NOTHING).into(),
        }
    }

    pub fn place(self, place: Place) -> Text {
        let (lang, method) = (self.lang, self.search().map(|search| search.method));
        match (place, method.map(|method| method.rules.duplicates.memory())) {
            (Place::Popped, _) => lang.popped(),
            (Place::Frontier, _) => lang.frontier(),
            (Place::Reached, Some(memory)) => self.memory(memory),
            (Place::Reached | Place::Path, _) => lang.path(),
            (Place::Bound, _)
                if method.is_some_and(|method| method.algorithm == Algorithm::Idastar) =>
            {
                lang.threshold_heading()
            }
            (Place::Bound, _) => lang.limit_heading(),
            (Place::Count, _) => lang.nodes(),
            (Place::Cost, _) => lang.cost(),
            (Place::Limit, _) => lang.f_limit(),
            (Place::Successors, _) => lang.successors_with_f(),
            (Place::BackedUp, _) => lang.backed_up(),
            (Place::Backward, _) => lang.backward_heap(),
            (Place::Meeting, _) => lang.best_meeting(),
            (Place::Fact(fact), _) => lang.fact(fact),
        }
    }

    /// The heading of the column that holds what a search remembers.
    pub(super) fn memory(self, memory: Memory) -> Text {
        match memory {
            Memory::Reached => self.lang.reached(),
            Memory::Expanded => self.lang.expanded_states(),
            Memory::Path => self.lang.path(),
        }
    }

    pub fn expected(self, finding: &Finding) -> Text {
        match &finding.expected {
            Expected::Margin(margin) => self.margin(*margin),
            Expected::YesOrNo(yes) => self.lang.yes_or_no(*yes),
            Expected::Name(name) if !name.is_empty() => name.as_str().into(),
            other => self
                .search()
                .and_then(|search| search.expected(other))
                .unwrap_or(self.lang.nothing()),
        }
    }

    pub(super) fn margin(self, margin: Margin) -> Text {
        Text::from(if margin.is_negative { "-" } else { "" }) + self.lang.decimal(margin.size)
    }

    pub fn found(self, finding: &Finding) -> Text {
        const LONGEST: usize = 1000;
        match finding.found.char_indices().nth(LONGEST) {
            _ if finding.found.is_empty() => self.lang.nothing(),
            Some((end, _)) => Text::from(&finding.found[..end]) + "…",
            None => finding.found.as_str().into(),
        }
    }

    pub fn why(self, finding: &Finding) -> Text {
        let sentence = |&reason: &Reason| match (self.subject, reason, finding.place) {
            (_, Reason::Repeated, _) => self.lang.written_again(),
            (_, Reason::Verdict, _) => self.lang.verdict_is(),
            (Subject::Search(search), Reason::Differs, place) => search.rule_of(place),
            (Subject::Search(search), ..) => search.reason(reason),
            (_, Reason::ClimbEnded, _) => self.lang.climb_ended(),
            (_, Reason::ClimbGoesOn, _) => self.lang.climb_goes_on(),
            (subject, _, Place::Fact(fact)) => self
                .lang
                .definition(fact, matches!(subject, Subject::Climb(_))),
            _ => Text::default(),
        };
        Text::join(finding.reasons.iter().map(sentence), " ")
    }

    /// The sentence that gives the likely causes, if there are any.
    pub(super) fn causes(self, explanations: &[Explanation]) -> Option<Text> {
        let causes = explanations.iter().map(|cause| self.explanation(cause));
        let causes = Text::join(causes, self.lang.semicolon());
        (!causes.is_empty()).then(|| self.lang.consistent_with(causes))
    }

    /// The mistake, and the rule or the algorithm that would make the answer right.
    fn explanation(self, explanation: &Explanation) -> Text {
        let (lang, mistake) = (self.lang, self.lang.mistake(explanation.mistake));
        let Some((SearchWords { notation, method }, other)) = self.search().zip(explanation.method)
        else {
            return mistake;
        };
        let detail = if other.algorithm == method.algorithm {
            lang.rules(&other.rules.departures(method.rules, method.algorithm))
        } else {
            notation.algorithm(other.algorithm)
        };
        let is_a_fault = matches!(
            explanation.mistake,
            Mistake::NoUpdate
                | Mistake::NoReopening
                | Mistake::NoDuplicateCheck
                | Mistake::SharedVisitedSet
                | Mistake::EarlyGoalTest
        );
        let detail = match explanation.preset {
            Some(preset) => lang.labelled(preset.to_string(), detail),
            None if is_a_fault => lang.as_if(detail),
            None => detail,
        };
        mistake + " (" + detail + ")"
    }

    pub fn note(self, note: &Note) -> Text {
        let lang = self.lang;
        match note {
            Note::Unseen(text) => lang.not_shown(text.as_str()),
            Note::ReadAs(word, state) => lang.read_as(word.as_str(), state.as_str()),
            Note::Lacks(column) => lang.lacks(self.place((*column).into())),
            Note::LacksValues => lang.lacks_values(),
            Note::LacksTable => lang.lacks_table(),
            Note::LacksResult => lang.lacks_result(),
            Note::LacksCells => lang.lacks_cells(),
            Note::OtherNumbers(AskedColumn::Frontier) => lang.has_g_for_f(),
            Note::OtherNumbers(_) => lang.has_f_for_g(),
            Note::OtherAlgorithm => lang.is_another_table(),
            Note::StoppedAtFirstDifference => lang.stopped_at_first_difference(),
        }
    }
}
