//! The one type of error: what is wrong, where, and a line of help.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::lang::Lang;
use super::message::{Message, labelled, message};

/// A range of bytes in a text.
pub type Span = Range<usize>;

pub type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    /// The input is sound, but goes past a limit.
    Stopped,
    Warning,
    Note,
}

/// An error, a warning or a note. It is worded only when it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub cause: Message,
    pub help: Option<Message>,
    /// The place at fault, and then any other that it clashes with.
    pub spans: Vec<Span>,
    /// What `spans` point into.
    pub source: Option<Arc<Source>>,
    /// The language of the output that it goes with.
    pub lang: Lang,
}

/// A text, and what the user calls it.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Declares a function for each diagnostic: its cause in English and in French, then its help.
///
/// It does not compile if a language omits or misspells an argument.
macro_rules! diagnostics {
    ($($name:ident($($argument:ident),*) {
        $english:literal, $french:literal => $english_help:literal, $french_help:literal $(,)?
    })*) => {$(
        pub fn $name(
            $($argument: impl Into<$crate::base::message::Message>),*
        ) -> $crate::base::diagnostic::Diagnostic {
            use $crate::base::{diagnostic::Diagnostic, lang::Phrase, message::Message};
            let _ = format_args!(concat!($english, $english_help) $(, $argument = "")*);
            let _ = format_args!(concat!($french, $french_help) $(, $argument = "")*);
            let arguments = vec![$((stringify!($argument), $argument.into())),*];
            let cause = Message::Phrase(&Phrase($english, $french), arguments.clone());
            Diagnostic::new(cause, Message::Phrase(&Phrase($english_help, $french_help), arguments))
        }
    )*};
}
pub(crate) use diagnostics;

impl Diagnostic {
    pub fn new(cause: Message, help: impl Into<Option<Message>>) -> Self {
        Self {
            severity: Severity::Error,
            cause,
            help: help.into(),
            spans: Vec::new(),
            source: None,
            lang: Lang::En,
        }
    }

    /// `typed` is not one of `known`. `what` says so, as in "unknown key".
    pub fn unknown<'a>(
        what: Message,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let (help, typed) = (Message::suggestion(typed, known), Message::typed(typed));
        Self::new(
            message!("{what} `{typed}`", "{what} `{typed}`", what, typed),
            help,
        )
    }

    pub fn at(mut self, place: impl Into<Option<Span>>) -> Self {
        self.spans.extend(place.into());
        self
    }

    /// Points at `place`, unless it points somewhere already.
    pub fn or_at(self, place: impl Into<Option<Span>>) -> Self {
        if self.spans.is_empty() {
            self.at(place)
        } else {
            self
        }
    }

    /// Ties its spans to a text, unless they have one.
    pub fn within(mut self, source: &Arc<Source>) -> Self {
        self.source.get_or_insert_with(|| Arc::clone(source));
        self
    }

    /// Says first which flag or file it is about.
    pub fn about(mut self, subject: impl Into<Message>) -> Self {
        self.cause = labelled(subject, self.cause);
        self
    }

    /// With None, it keeps the help that it has.
    pub fn with_help(mut self, help: impl Into<Option<Message>>) -> Self {
        self.help = help.into().or(self.help);
        self
    }

    pub fn in_language(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    pub fn stopped(mut self) -> Self {
        self.severity = Severity::Stopped;
        self
    }

    pub fn warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub fn note(mut self) -> Self {
        self.severity = Severity::Note;
        self
    }
}

/// An error with no help.
impl From<Message> for Diagnostic {
    fn from(cause: Message) -> Self {
        Self::new(cause, None)
    }
}

/// The cause, then the help on a line of its own.
impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.cause.word(self.lang))?;
        self.help
            .iter()
            .try_for_each(|help| write!(out, "\n{}", help.word(self.lang)))
    }
}

impl std::error::Error for Diagnostic {}

/// What `about` says of these `items`, unless there are none.
pub fn listing(
    items: Vec<String>,
    about: impl FnOnce(Message) -> Diagnostic,
) -> Option<Diagnostic> {
    (!items.is_empty()).then(|| about(Message::list(items)))
}
