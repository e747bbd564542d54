//! The two languages, and the two styles of table. Problem files and flags both choose them.

use super::keyword::keywords;

/// A space at which no line may break. Formats that never break a line write a plain space.
pub const NO_BREAK: &str = "\u{a0}";

keywords! {
    #[derive(Default)]
    pub enum Lang { Fr, #[default] En }
}

keywords! {
    /// The lecture's two layouts: that of its worked examples, and that of its corrected exercises.
    /// The third has a column for each state, as French schools write Dijkstra's algorithm.
    #[derive(Default)]
    pub enum Style { #[default] Worked, Exercise, Vertices }
}

/// One thing to say, in English and in French.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str, pub &'static str);

impl Phrase {
    /// What is written alike in every language.
    pub const fn same(text: &'static str) -> Self {
        Self(text, text)
    }
}

impl Lang {
    /// Every phrase of the program goes through here.
    pub fn pick(self, Phrase(english, french): Phrase) -> &'static str {
        match self {
            Self::En => english,
            Self::Fr => french,
        }
    }

    /// A number written with a decimal point, as this language writes it.
    pub fn decimal(self, number: impl ToString) -> String {
        number.to_string().replace('.', self.pick(Phrase(".", ",")))
    }

    /// A count, with its thousands set apart.
    pub fn grouped(self, count: impl ToString) -> String {
        let digits = count.to_string();
        let mut grouped = String::new();
        for (index, digit) in digits.char_indices() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                grouped.push_str(self.pick(Phrase(",", NO_BREAK)));
            }
            grouped.push(digit);
        }
        grouped
    }
}
