//! The tables of RBFS and of a bidirectional search, and their turns in words.

use super::explain::Explainer;
use super::{NOTHING, Notation, or_nothing};
use crate::base::cost::Cost;
use crate::document::{NO_BREAK, Text};
use crate::engine::rules::Algorithm;
use crate::engine::trace::{Listing, Popped, Turn};
use crate::engine::{Entry, Event, Method, Priority, StopTest};

#[derive(Clone, Copy)]
pub struct OwnTurns<'a> {
    pub notation: Notation<'a>,
    pub method: Method,
}

impl OwnTurns<'_> {
    pub fn header(self) -> Vec<Text> {
        let lang = self.notation.lang;
        let own = match self.method.algorithm {
            Algorithm::Rbfs => vec![
                lang.popped(),
                lang.f_limit(),
                lang.successors_with_f(),
                lang.backed_up(),
            ],
            _ => vec![
                lang.side(),
                lang.popped(),
                lang.forward_heap(),
                lang.backward_heap(),
                lang.best_meeting(),
            ],
        };
        [lang.turn()].into_iter().chain(own).collect()
    }

    fn entries<'e>(
        self,
        entries: impl Iterator<Item = Result<&'e Entry, usize>>,
        bold: bool,
    ) -> Option<Text> {
        let notation = self.notation;
        let entry = |entry: &Entry| {
            notation
                .valued(entry.state, entry.priority)
                .bold_if(bold && entry.new)
        };
        Some(notation.list(entries, notation.separator(), entry)).filter(|text| !text.is_empty())
    }

    fn popped(self, popped: &Popped, letter: &str) -> Text {
        let cell = self.notation.state(popped.visit.state)
            + " ("
            + Text::math(format!(
                "{letter}={}",
                self.notation.number(popped.priority)
            ))
            + ")";
        if popped.is_goal {
            cell + " " + self.notation.lang.goal()
        } else {
            cell
        }
    }

    pub fn row(self, turn: &Turn, stop_test: StopTest, other: &Listing<Entry>) -> Vec<Text> {
        let (notation, lang, popped) = (self.notation, self.notation.lang, turn.popped.as_ref());
        let own = match stop_test {
            StopTest::Limit(limit) => vec![
                or_nothing(popped.map(|popped| self.popped(popped, "f"))),
                or_nothing(popped.map(|_| notation.number(limit))),
                or_nothing(self.entries(
                    turn.frontier.iter().filter(|entry| entry.new).map(Ok),
                    false,
                )),
                or_nothing(self.entries(other.with_gap(), false)),
            ],
            StopTest::Meeting { best, is_backward } => vec![
                popped.map_or(NOTHING.into(), |_| {
                    if is_backward {
                        lang.backward()
                    } else {
                        lang.forward()
                    }
                }),
                or_nothing(popped.map(|popped| self.popped(popped, "g"))),
                self.entries(turn.frontier.with_gap(), true)
                    .unwrap_or(lang.empty()),
                self.entries(other.with_gap(), true).unwrap_or(lang.empty()),
                or_nothing(best.map(|best| notation.valued(best.state, best.g))),
            ],
        };
        [turn.number.into()].into_iter().chain(own).collect()
    }

    pub fn explanation(self, turn: &Turn, stop_test: StopTest, other: &Listing<Entry>) -> Text {
        let (notation, lang) = (self.notation, self.notation.lang);
        let explainer = Explainer {
            notation,
            method: self.method,
        };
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
                sentences.push(lang.is_followed(
                    self.popped(
                        &Popped {
                            is_goal: false,
                            ..popped.clone()
                        },
                        "f",
                    ),
                    notation.number(limit),
                ));
                sentences.extend(events.flat_map(|(event, popped)| {
                    [explainer.event(event, popped)]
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
                    lang.leaves_side(
                        self.popped(popped, "g"),
                        if is_backward {
                            lang.backward()
                        } else {
                            lang.forward()
                        },
                    )
                };
                sentences.push(popped.as_ref().map_or(lang.starts_at_both_ends(), leaves));
                let say = if is_backward {
                    Explainer::backward_event
                } else {
                    Explainer::event
                };
                sentences.extend(events.map(|(event, popped)| say(explainer, event, popped)));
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
        (child.admission == crate::engine::Admission::Entered && f < parent.priority).then(|| {
            self.notation
                .lang
                .inherits(self.notation.number(parent.priority))
        })
    }

    /// Why a bidirectional search stops after this turn, or goes on although its sides have met.
    pub fn verdict(
        self,
        turn: &Turn,
        best: Option<Cost>,
        backward: &Listing<Entry>,
    ) -> Option<Text> {
        let (notation, lang) = (self.notation, self.notation.lang);
        let (Some(ahead), Some(behind)) = (turn.frontier.iter().next(), backward.iter().next())
        else {
            return Some(lang.one_side_is_empty());
        };
        let (best, sign) = best.map(|best| {
            (
                best,
                if ahead.g + behind.g >= best {
                    '≥'
                } else {
                    '<'
                },
            )
        })?;
        let [first, second, sum, least] =
            [ahead.g, behind.g, ahead.g + behind.g, best].map(|cost| notation.number(cost));
        let test = Text::math(format!(
            "{first}+{second}={sum}{NO_BREAK}{sign}{NO_BREAK}{least}"
        ));
        Some(if sign == '<' {
            lang.may_do_better(test)
        } else {
            lang.cannot_do_better(test)
        })
    }
}
