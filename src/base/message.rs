//! Words that wait for a language.

use std::io::{self, ErrorKind};
use std::path::Path;

use strum::VariantArray;

use super::keyword::Keyword;
use super::lang::{Lang, NO_BREAK, Phrase};
use super::name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// A name, a key or a number: the same in every language.
    Verbatim(String),
    /// A phrase, and what each `{name}` in it stands for.
    Phrase(&'static Phrase, Vec<(&'static str, Message)>),
    /// In the order of the languages.
    Worded(Vec<String>),
}

/// A phrase with its arguments. It does not compile if a language omits or misspells one.
macro_rules! message {
    ($english:literal, $french:literal $(, $argument:ident)*) => {{
        let _ = format_args!($english $(, $argument = "")*);
        let _ = format_args!($french $(, $argument = "")*);
        $crate::base::message::Message::Phrase(
            &$crate::base::lang::Phrase($english, $french),
            vec![$((stringify!($argument), $argument.into())),*],
        )
    }};
}
pub(crate) use message;

/// Declares a function for each message.
macro_rules! messages {
    ($($name:ident($($argument:ident),*) { $english:literal, $french:literal $(,)? })*) => {$(
        pub fn $name(
            $($argument: impl Into<$crate::base::message::Message>),*
        ) -> $crate::base::message::Message {
            $crate::base::message::message!($english, $french $(, $argument)*)
        }
    )*};
}
pub(crate) use messages;

messages! {
    did_you_mean(name) { "did you mean `{name}`?", "vouliez-vous dire `{name}` ?" }
    use_one_of(names) { "use one of: {names}", "choisissez parmi : {names}" }
    and_more(list, count) { "{list} and {count} more", "{list} et {count} autres" }
    labelled(label, rest) { "{label}: {rest}", "{label} : {rest}" }
}

impl Message {
    /// What `word` says in each language.
    pub fn worded<T: ToString>(word: impl Fn(Lang) -> T) -> Self {
        let texts = Lang::VARIANTS.iter().map(|&lang| word(lang).to_string());
        Self::Worded(texts.collect())
    }

    pub fn count(count: impl ToString) -> Self {
        Self::worded(|lang| lang.grouped(count.to_string()))
    }

    /// As much of a user's text as a message has room for.
    pub fn typed(text: &str) -> Self {
        name::excerpt(text).into()
    }

    /// The first of `items`, with commas.
    pub fn list(items: impl IntoIterator<Item: AsRef<str>>) -> Self {
        const MOST: usize = 24;
        let mut items = items.into_iter();
        let first: Vec<_> = items
            .by_ref()
            .take(MOST)
            .map(|item| item.as_ref().to_owned())
            .collect();
        match items.count() {
            0 => first.join(", ").into(),
            more => and_more(first.join(", "), more),
        }
    }

    /// The same for values, as they are typed.
    pub fn words<'a, K: Keyword + 'a>(values: impl IntoIterator<Item = &'a K>) -> Self {
        Self::list(values.into_iter().map(|value| value.word()))
    }

    /// The nearest of `known` to what was `typed`, or else all of them.
    pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        name::closest(typed, known.iter().copied())
            .map_or_else(|| use_one_of(Self::list(&known)), did_you_mean)
    }

    pub fn word(&self, lang: Lang) -> String {
        match self {
            Self::Verbatim(text) => text.clone(),
            Self::Worded(texts) => texts[lang as usize].replace(NO_BREAK, " "),
            Self::Phrase(phrase, arguments) => {
                let mut pieces = lang.pick(**phrase).split(['{', '}']);
                let mut text = pieces.next().unwrap_or_default().to_owned();
                while let (Some(name), after) = (pieces.next(), pieces.next()) {
                    let argument = arguments.iter().find(|(known, _)| *known == name);
                    text += &argument.map_or(name.to_owned(), |(_, value)| value.word(lang));
                    text += after.unwrap_or_default();
                }
                text
            }
        }
    }
}

macro_rules! verbatim {
    ($($type:ty),*) => {$(
        impl From<$type> for Message {
            fn from(value: $type) -> Self {
                Self::Verbatim(value.to_string())
            }
        }
    )*};
}
verbatim!(
    &str,
    String,
    &String,
    char,
    u32,
    u64,
    usize,
    i64,
    f64,
    super::cost::Cost
);

impl From<&Path> for Message {
    fn from(path: &Path) -> Self {
        path.display().to_string().into()
    }
}

impl From<&Message> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

/// The system words its errors in English. The usual ones are worded here.
impl From<io::Error> for Message {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

impl From<&io::Error> for Message {
    fn from(error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => message!(
                "no such file or folder",
                "ce fichier ou ce dossier n’existe pas"
            ),
            ErrorKind::PermissionDenied => message!("permission denied", "accès refusé"),
            ErrorKind::IsADirectory => message!("it is a folder", "c’est un dossier"),
            ErrorKind::NotADirectory => message!(
                "a part of its path is a file",
                "une partie du chemin est un fichier"
            ),
            ErrorKind::StorageFull => message!("no space left on the disk", "le disque est plein"),
            ErrorKind::ReadOnlyFilesystem => {
                message!("the disk is read-only", "le disque est en lecture seule")
            }
            _ => error.to_string().into(),
        }
    }
}
