//! The problems that travel inside the binary.

use crate::base::lang::Lang;
use crate::base::toml::TomlDocument;

macro_rules! bundle {
    ($($name:literal),* $(,)?) => {
        /// Each problem's name and text.
        pub const ALL: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../problems/", $name, ".toml")))),*];
    };
}

bundle![
    "senegal",
    "cheikh",
    "taquin",
    "queens4",
    "queens8",
    "corridor",
    "corridor-sequence",
    "bottleneck",
    "robot",
    "zones",
    "romania",
    "inconsistent",
    "early-goal",
    "first-meeting",
    "exercise-1",
    "exercise-2",
    "exercise-3",
    "jugs",
    "missionaries",
    "wolf-goat-cabbage",
    "hanoi",
    "bridge",
    "vacuum",
    "tiles"
];

/// The text of the problem called `name`.
pub fn find(name: &str) -> Option<&'static str> {
    let name = crate::base::keyword::canonical(name);
    ALL.iter()
        .find(|(known, _)| *known == name)
        .map(|&(_, text)| text)
}

/// The title in a problem's text, in French if it has one and that is asked for.
pub fn title(text: &str, lang: Lang) -> Option<String> {
    let document = TomlDocument::parse(text).ok()?;
    let top = document.top(|_| false);
    let french = top.get("title-fr").filter(|_| lang == Lang::Fr);
    french.or(top.get("title"))?.label().ok()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|&(name, _)| name)
}
