//! The tables of RBFS and of a bidirectional search, and their turns in words.

use super::{NOTHING, Notation, or_nothing};
use crate::base::cost::Cost;
use crate::document::{NO_BREAK, Text};
use crate::engine::rules::Algorithm;
use crate::engine::trace::{Listing, Popped, Turn};
use crate::engine::{Entry, Method, StopTest};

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
        is_bold: fn(&Entry) -> bool,
    ) -> Option<Text> {
        let notation = self.notation;
        let entry = |entry: &Entry| {
            notation
                .valued(entry.state, entry.priority)
                .bold_if(is_bold(entry))
        };
        Some(notation.list(entries, notation.separator(), entry)).filter(|text| !text.is_empty())
    }

    pub fn popped(self, popped: &Popped, letter: &str) -> Text {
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
                    |_| false,
                )),
                or_nothing(self.entries(other.with_gap(), |_| false)),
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
                self.entries(turn.frontier.with_gap(), |entry| entry.new)
                    .unwrap_or(lang.empty()),
                self.entries(other.with_gap(), |entry| entry.new)
                    .unwrap_or(lang.empty()),
                or_nothing(best.map(|best| notation.valued(best.state, best.g))),
            ],
        };
        [turn.number.into()].into_iter().chain(own).collect()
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
