//! The problems that travel inside the binary.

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

pub fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|&(name, _)| name)
}
