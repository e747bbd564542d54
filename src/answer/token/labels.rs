//! The letters that name a number: `g=3`, `f(n) = 9`, `g(M)=3`.

use super::{Lexer, OpenEntry, Token};
use crate::engine::Priority;
use crate::problem::State;
use std::ops::Range;

impl Lexer<'_> {
    /// `g=`, `f(n) =`, `g(M)=` or `f = g+h =`, unless it is the state G with its value.
    pub(super) fn read_label(&mut self, at: usize) -> Option<usize> {
        let letter = |at: usize| {
            let atom = self.atoms.get(at)?;
            Priority::ALL
                .into_iter()
                .find(|label| atom.folded == label.letter())
        };
        let mut label = letter(at)?;
        let (mut sign, argument) = self.after_argument(at + 1);
        let skip_sum = |at: usize| {
            let plus = self.after_argument(at + 1).0;
            let is_sum = letter(at).is_some() && self.is(plus, "+") && letter(plus + 1).is_some();
            is_sum.then(|| self.after_argument(plus + 2).0)
        };
        if let Some(end) = skip_sum(at) {
            (label, sign) = (Priority::F, end);
        } else if let Some(end) = skip_sum(sign + 1) {
            sign = end;
        }
        // `g(n)` needs no sign before its number. With no number it is a heading, and names no state.
        let is_of_node = sign > at + 1 && self.atoms[at + 2].written == "n";
        let number = sign + usize::from(self.is(sign, "=:"));
        let is_valued =
            (self.is_number(number) || self.is(number, "∞√")) && (number > sign || is_of_node);
        if !is_valued || self.is_state_not_label(at, sign) {
            return is_of_node.then(|| self.push(Token::Word, at..at + 4));
        }
        if let Some((state, atoms)) = argument
            && self.entry.is_none_or(|entry| {
                entry.state != state
                    || entry.label == Some(label)
                    || (entry.is_struck && !self.atoms[at].struck)
            })
        {
            self.push_state(state, atoms);
        }
        self.label = Some(label);
        Some(number)
    }

    /// Skips `(n)`, and gives the state in it if it is one.
    fn after_argument(&self, at: usize) -> (usize, Option<(State, Range<usize>)>) {
        if !self.is(at, "([") {
            return (at, None);
        }
        match self.lexicon.name(&self.atoms[at + 1..]) {
            Some((state, length))
                if self.is(at + 1 + length, ")]") && self.atoms[at + 1].written != "n" =>
            {
                (at + 2 + length, Some((state, at + 1..at + 1 + length)))
            }
            _ if self.is(at + 2, ")]") => (at + 3, None),
            _ => (at, None),
        }
    }

    fn is_state_not_label(&self, at: usize, sign: usize) -> bool {
        let Some((state, _)) = self.lexicon.name(&self.atoms[at..=at]) else {
            return false;
        };
        let is_small = !self.atoms[at].is_capital();
        let is_other_case = is_small && self.lexicon.world.name(state) != self.atoms[at].written;
        let belongs = |entry: OpenEntry| {
            let has_only_labels = !entry.has_bare_number
                && (entry.opens_pair || !entry.is_separated || entry.has_number);
            has_only_labels || (is_other_case && entry.is_capital && self.is(sign, "="))
        };
        // In `pop C, open={G=8}`, the braces hold a list, and nothing about C.
        let is_key = !is_small && self.brackets.last() == Some(&'{');
        let ends_path = sign == at + 1 && !is_other_case && self.last() == Some(Token::Link);
        ends_path
            || !((self.is_in_aside() && !is_key)
                || (is_small && (sign > at + 1 || self.entry.is_some_and(belongs))))
    }
}
