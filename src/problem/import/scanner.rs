//! A place in a text, for the readers that go through it sign by sign.

use super::errors;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::message::Message;

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Scanner<'a> {
    /// It reads the part of `text` that is `within`, and counts from the start of the whole.
    pub fn new(text: &'a str, within: Span) -> Self {
        Self {
            text: &text[..within.end],
            at: within.start,
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    pub fn next(&mut self) -> Option<char> {
        let sign = self.rest().chars().next()?;
        self.at += sign.len_utf8();
        Some(sign)
    }

    pub fn eat(&mut self, start: &str) -> bool {
        let is_there = self.rest().starts_with(start);
        self.at += if is_there { start.len() } else { 0 };
        is_there
    }

    pub fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|sign| !holds(sign)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// What comes before `end`, which is passed too. None if it never comes.
    pub fn take_until(&mut self, end: &str) -> Option<&'a str> {
        let (taken, _) = self.rest().split_once(end)?;
        self.at += taken.len() + end.len();
        Some(taken)
    }

    /// The error of finding here something else than `what`.
    pub fn expected(&self, what: impl Into<Message>) -> Diagnostic {
        let width = self.rest().chars().next().map_or(0, char::len_utf8);
        errors::expected(what).at(self.at..self.at + width)
    }
}
