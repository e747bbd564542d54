//! The tables of RBFS and of a bidirectional search, and their turns in words.

use super::explain::SearchWords;
use super::{led_by, or_nothing};
use crate::base::cost::Cost;
use crate::document::Text;
use crate::engine::rules::Algorithm;
use crate::engine::trace::{Listing, Popped, Turn};
use crate::engine::{Entry, StopTest};

impl SearchWords<'_> {
    pub(super) fn header(self) -> Vec<Text> {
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
        led_by(lang.turn(), own)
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

    /// `F (f=9)`.
    pub(super) fn valued(self, popped: &Popped, letter: &str) -> Text {
        let value = self.notation.equation(letter, popped.priority);
        self.notation.state(popped.visit.state).aside(value)
    }

    /// The same, and whether it is the goal.
    pub(super) fn popped(self, popped: &Popped, letter: &str) -> Text {
        let cell = self.valued(popped, letter);
        if popped.is_goal {
            cell + " " + self.notation.lang.goal()
        } else {
            cell
        }
    }

    pub(super) fn side(self, is_backward: bool) -> Text {
        let lang = self.notation.lang;
        if is_backward {
            lang.backward()
        } else {
            lang.forward()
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
                or_nothing(popped.map(|_| self.side(is_backward))),
                or_nothing(popped.map(|popped| self.popped(popped, "g"))),
                self.entries(turn.frontier.with_gap(), |entry| entry.new)
                    .unwrap_or(lang.empty()),
                self.entries(other.with_gap(), |entry| entry.new)
                    .unwrap_or(lang.empty()),
                or_nothing(best.map(|best| notation.valued(best.state, best.g))),
            ],
        };
        led_by(turn.number, own)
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
        let best = best?;
        let may_do_better = ahead.g + behind.g < best;
        let sign = if may_do_better { '<' } else { '≥' };
        let [first, second, sum, least] =
            [ahead.g, behind.g, ahead.g + behind.g, best].map(|cost| notation.number(cost));
        let test = Text::math(format!("{first}+{second}={sum} {sign} {least}"));
        Some(if may_do_better {
            lang.may_do_better(test)
        } else {
            lang.cannot_do_better(test)
        })
    }
}
