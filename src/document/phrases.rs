//! Phrases that give a [`Text`], and numbers as each language writes them.

use super::{Text, TextRole};
use crate::base::lang::{Lang, NO_BREAK, Phrase};

/// Declares phrases. In them `{name}` stands for an argument, and `$…$` is a formula.
///
/// A missing translation does not compile, nor does one that omits or misspells an argument.
macro_rules! phrases {
    ($($name:ident($($argument:ident),*) { $english:literal, $french:literal $(,)? })*) => {
        impl $crate::base::lang::Lang {$(
            pub fn $name(
                self $(, $argument: impl Into<$crate::document::Text>)*
            ) -> $crate::document::Text {
                let _ = format_args!($english $(, $argument = "")*);
                let _ = format_args!($french $(, $argument = "")*);
                let template = self.pick($crate::base::lang::Phrase($english, $french));
                let arguments = [$((stringify!($argument), $argument.into())),*];
                $crate::document::phrases::fill(template, &arguments)
            }
        )*}
    };
}
pub(crate) use phrases;

pub fn fill(template: &str, arguments: &[(&str, Text)]) -> Text {
    // French sets a space before these signs, and no line may start with one of them.
    let spaced = [" :", " ;", " ?", " »", "« "]
        .iter()
        .fold(template.to_owned(), |text, sign| {
            text.replace(sign, &sign.replace(' ', NO_BREAK))
        });
    let mut text = Text::default();
    let argument = |wanted: &str| {
        arguments
            .iter()
            .find(|(name, _)| *name == wanted)
            .map(|(_, value)| value)
    };
    let pieces: Vec<_> = spaced.split(['{', '}']).collect();
    // The article of the coming name, if the word before it has taken it in.
    let mut merged = "";
    for (index, &piece) in pieces.iter().enumerate() {
        if index % 2 == 1 {
            let value = argument(piece).map_or(piece.into(), Text::clone);
            text += match value.to_string().strip_prefix(merged) {
                Some(rest) if !merged.is_empty() => Text::word(rest),
                _ => value,
            };
            continue;
        }
        let next = pieces.get(index + 1).and_then(|name| argument(name));
        let joined = next.and_then(|next| join(piece, next));
        merged = joined.as_ref().map_or("", |&(_, article)| article);
        let piece = joined.as_ref().map_or(piece, |(piece, _)| piece);
        for (index, part) in piece.split('$').enumerate() {
            text += if index % 2 == 1 {
                Text::math(part)
            } else {
                Text::with_role(TextRole::Plain, part)
            };
        }
    }
    text
}

/// The French words that run into a name, and the article that they take from it: d’Évran,
/// du Havre, aux Sables.
fn join(words: &str, name: &Text) -> Option<(String, &'static str)> {
    let (before, last) = words
        .strip_suffix(' ')?
        .rsplit_once(' ')
        .filter(|(_, last)| ["de", "à"].contains(last))?;
    let name = name.to_string();
    let is_alone = !name.contains([',', '–']);
    let article = ["Le ", "Les "]
        .into_iter()
        .find(|article| is_alone && name.starts_with(article));
    let word = match (last, article) {
        ("de", Some("Le ")) => "du ",
        ("de", Some(_)) => "des ",
        (_, Some("Le ")) => "au ",
        (_, Some(_)) => "aux ",
        ("de", None) if elides(&name) => "d’",
        _ => return None,
    };
    Some((format!("{before} {word}"), article.unwrap_or_default()))
}

/// Whether `de` loses its vowel before this name: d’Évran, but de A, de IDS and de Ouagadougou.
fn elides(name: &str) -> bool {
    let start: String = name.chars().take(3).collect();
    let plain = deunicode::deunicode(&start);
    plain.starts_with(['A', 'E', 'I', 'O', 'U'])
        && start.chars().nth(1).is_some_and(char::is_lowercase)
        && !["Oua", "Oui"].contains(&&*plain)
}

impl Lang {
    pub fn text(self, phrase: Phrase) -> Text {
        fill(self.pick(phrase), &[])
    }

    /// A measurement, to so many decimals.
    pub fn fixed(self, number: f64, decimals: usize) -> String {
        self.decimal(format!("{number:.decimals$}"))
    }

    pub fn percent(self, part: u64, whole: u64) -> Text {
        let number = if part == whole {
            "100".to_owned()
        } else {
            self.fixed(100.0 * part as f64 / whole as f64, 1)
        };
        Text::from(number) + self.pick(Phrase("%", "\u{a0}%"))
    }

    /// The number with this logarithm, to three figures: `12.9`, or `1.11×10^6`.
    pub fn three_figures(self, log10: f64) -> Text {
        // From 9.995 on, it rounds to the next power of ten.
        let exponent = (log10 - 0.9995f64.log10()).floor();
        match exponent as i64 {
            ..=2 => self
                .fixed(10f64.powf(log10), (2.0 - exponent).min(12.0) as usize)
                .into(),
            _ => Text::math(format!(
                "{}×10^{exponent}",
                self.fixed(10f64.powf(log10 - exponent), 2)
            )),
        }
    }

    pub fn yes_or_no(self, yes: bool) -> Text {
        self.text(if yes {
            Phrase("yes", "oui")
        } else {
            Phrase("no", "non")
        })
    }

    /// A count, with its thousands set apart.
    pub fn count(self, count: impl ToString) -> Text {
        self.grouped(count).into()
    }

    /// `label: value`.
    pub fn labelled(self, label: impl Into<Text>, value: impl Into<Text>) -> Text {
        label.into() + self.pick(Phrase(": ", "\u{a0}: ")) + value
    }

    /// What stands between two clauses.
    pub fn semicolon(self) -> &'static str {
        self.pick(Phrase("; ", "\u{a0}; "))
    }
}
