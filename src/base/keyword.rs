//! Enums whose values users type, in files and on the command line.

use crate::base::name;

/// A closed list of words, such as the values of a rule.
pub trait Keyword: strum::VariantArray + Copy + Into<&'static str> {
    fn word(self) -> &'static str {
        self.into()
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::VARIANTS.iter().map(|value| value.word())
    }

    fn from_word(typed: &str) -> Option<Self> {
        let typed = canonical(typed);
        Self::VARIANTS
            .iter()
            .copied()
            .find(|value| value.word() == typed)
    }
}

impl<T: strum::VariantArray + Copy + Into<&'static str>> Keyword for T {}

/// `Goal_Test` is `goal-test`.
pub fn canonical(typed: &str) -> String {
    name::fold(typed).replace(['_', ' '], "-")
}

/// Declares an enum whose variants are typed in kebab case.
macro_rules! keywords {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($variants:tt)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::VariantArray, strum::IntoStaticStr, strum::Display)]
        #[strum(serialize_all = "kebab-case")]
        $(#[$meta])*
        $visibility enum $name { $($variants)* }
    };
}
pub(crate) use keywords;
