//! Every word of a report, in French and in English, as methods of [`Lang`].

mod analysis;
mod changes;
mod class;
mod doubts;
mod exam;
mod explain;
mod facts;
mod figures;
mod local;
mod marking;
mod result;
mod rules;
mod score;
mod table;

use crate::document::{NO_BREAK, Role, Text};
use crate::base::lang::Lang;

/// Declares phrases. In them `{name}` stands for an argument, and `$…$` is a formula.
///
/// A missing translation does not compile, nor does one that omits or misspells an argument.
macro_rules! phrases {
    ($($name:ident($($argument:ident),*) { $english:literal, $french:literal $(,)? })*) => {
        impl $crate::base::lang::Lang {$(
            pub fn $name(self $(, $argument: impl Into<$crate::document::Text>)*) -> $crate::document::Text {
                let _ = (format_args!($english $(, $argument = "")*), format_args!($french $(, $argument = "")*));
                let template = match self {
                    Self::En => $english,
                    Self::Fr => $french,
                };
                $crate::report::phrases::fill(template, &[$((stringify!($argument), $argument.into())),*])
            }
        )*}
    };
}
use phrases;

fn fill(template: &str, arguments: &[(&str, Text)]) -> Text {
    // French sets a space before these signs, and no line may start with one of them.
    let spaced = [" :", " ;", " ?", " »", "« "]
        .iter()
        .fold(template.to_owned(), |text, sign| text.replace(sign, &sign.replace(' ', NO_BREAK)));
    let mut text = Text::default();
    for (index, piece) in spaced.split(['{', '}']).enumerate() {
        if index % 2 == 1 {
            text += arguments.iter().find(|(name, _)| *name == piece).map_or(piece.into(), |(_, value)| value.clone());
            continue;
        }
        for (index, part) in piece.split('$').enumerate() {
            text += if index % 2 == 1 { Text::math(part) } else { Text::with_role(Role::Plain, part) };
        }
    }
    text
}

impl Lang {
    /// A number written with a decimal point, as this language writes it.
    pub fn decimal(self, number: impl ToString) -> String {
        match self {
            Self::En => number.to_string(),
            Self::Fr => number.to_string().replace('.', ","),
        }
    }

    /// A measurement, to so many decimals.
    pub fn fixed(self, number: f64, decimals: usize) -> String {
        self.decimal(format!("{number:.decimals$}"))
    }

    pub fn percent(self, part: u64, whole: u64) -> Text {
        let number = if part == whole { "100".to_owned() } else { self.fixed(100.0 * part as f64 / whole as f64, 1) };
        Text::from(number) + if self == Self::Fr { "\u{a0}%" } else { "%" }
    }

    /// The number with this logarithm, to three figures: `12.9`, or `1.11×10^6`.
    pub fn three_figures(self, log10: f64) -> Text {
        // From 9.995 on, it rounds to the next power of ten.
        let exponent = (log10 - 0.9995f64.log10()).floor();
        match exponent as i64 {
            ..=2 => self.fixed(10f64.powf(log10), (2.0 - exponent).min(12.0) as usize).into(),
            _ => Text::math(format!("{}×10^{exponent}", self.fixed(10f64.powf(log10 - exponent), 2))),
        }
    }

    pub fn yes_or_no(self, yes: bool) -> Text {
        if yes { self.yes() } else { self.no() }
    }

    /// A count, with its thousands set apart.
    pub fn count(self, count: impl ToString) -> Text {
        let digits = count.to_string();
        let mut grouped = String::new();
        for (index, digit) in digits.char_indices() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                grouped.push_str(if self == Self::Fr { NO_BREAK } else { "," });
            }
            grouped.push(digit);
        }
        grouped.into()
    }

    /// `label: value`.
    pub fn labelled(self, label: impl Into<Text>, value: impl Into<Text>) -> Text {
        label.into() + if self == Self::Fr { "\u{a0}: " } else { ": " } + value
    }

    /// What stands between two clauses.
    pub fn semicolon(self) -> &'static str {
        if self == Self::Fr { "\u{a0}; " } else { "; " }
    }
}
