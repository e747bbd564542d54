//! A line of text whose pieces have roles. No piece is markup: each format does its own escaping.

use std::fmt;
use std::ops::{Add, AddAssign};

use crate::base::lang::NO_BREAK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextRole {
    Plain,
    /// Just entered or improved: the lecture's bold.
    New,
    /// A mistake. Words or a sign always say so too.
    Wrong,
    /// A formula of ours, such as `f=26+149=175` or `b^(d+1)`. Never a user's text.
    Math,
    /// Room for an answer, as wide as the piece's text.
    Blank,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextSpan {
    pub text: String,
    pub role: TextRole,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    spans: Vec<TextSpan>,
}

impl Text {
    pub fn with_role(role: TextRole, text: &str) -> Self {
        let mut new = Self::default();
        new.push(role, text);
        new
    }

    pub fn math(formula: impl AsRef<str>) -> Self {
        Self::with_role(TextRole::Math, &formula.as_ref().replace(' ', NO_BREAK))
    }

    /// A text that stays on one line.
    pub fn word(text: impl AsRef<str>) -> Self {
        text.as_ref().replace(' ', NO_BREAK).into()
    }

    pub fn blank(width: usize) -> Self {
        Self::with_role(TextRole::Blank, &"_".repeat(width))
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            joined.push(TextRole::Plain, if index > 0 { separator } else { "" });
            joined += part;
        }
        joined
    }

    pub fn push(&mut self, role: TextRole, text: &str) {
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.role == role => last.text.push_str(text),
            _ => self.spans.push(TextSpan {
                text: text.to_owned(),
                role,
            }),
        }
    }

    /// Gives `role` to the plain pieces.
    pub fn marked(mut self, role: TextRole) -> Self {
        let spans = self.spans.iter_mut();
        for span in spans.filter(|span| span.role == TextRole::Plain) {
            span.role = role;
        }
        self
    }

    pub fn bold_if(self, new: bool) -> Self {
        if new {
            self.marked(TextRole::New)
        } else {
            self
        }
    }

    /// With `aside` after it in brackets, unless that is empty.
    pub fn aside(self, aside: impl Into<Self>) -> Self {
        match aside.into() {
            aside if aside.is_empty() => self,
            aside => self + " (" + aside + ")",
        }
    }

    /// Itself, or `other` if it is empty.
    pub fn or(self, other: impl Into<Self>) -> Self {
        if self.is_empty() { other.into() } else { self }
    }

    pub fn spans(&self) -> &[TextSpan] {
        &self.spans
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }
}

/// A formula's pieces, each with whether it is an exponent.
pub fn exponents(formula: &str) -> Vec<(&str, bool)> {
    let mut parts = formula.split('^');
    let mut pieces = vec![(parts.next().unwrap_or_default(), false)];
    for part in parts {
        let end = part.find(|sign: char| !sign.is_alphanumeric());
        let bare = || part.split_at(end.unwrap_or(part.len()));
        let (exponent, rest) = part
            .strip_prefix('(')
            .and_then(|inner| inner.split_once(')'))
            .unwrap_or_else(bare);
        pieces.extend([(exponent, true), (rest, false)]);
    }
    pieces
}

/// The bare text, with plain spaces.
impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.spans
            .iter()
            .try_for_each(|span| out.write_str(&span.text.replace(NO_BREAK, " ")))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::with_role(TextRole::Plain, text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

macro_rules! from_integer {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Text {
            fn from(number: $integer) -> Self {
                number.to_string().into()
            }
        }
    )*};
}
from_integer!(u32, u64, usize);

impl<T: Into<Text>> AddAssign<T> for Text {
    fn add_assign(&mut self, other: T) {
        for span in other.into().spans {
            self.push(span.role, &span.text);
        }
    }
}

impl<T: Into<Text>> Add<T> for Text {
    type Output = Self;

    fn add(mut self, other: T) -> Self {
        self += other;
        self
    }
}
