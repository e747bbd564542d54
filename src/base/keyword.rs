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

/// The item that is called `typed`: letter for letter, or else in their [`canonical`] forms.
pub fn find_named<'a, T>(items: &'a [T], typed: &str, name: fn(&T) -> &str) -> Option<&'a T> {
    let exact = items.iter().find(|item| name(item) == typed);
    exact.or_else(|| {
        items
            .iter()
            .find(|item| canonical(name(item)) == canonical(typed))
    })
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
