//! How a table is worded and laid out. Problem files and flags both choose it.

use crate::keyword::keywords;

keywords! {
    #[derive(Default)]
    pub enum Lang { Fr, #[default] En }
}

keywords! {
    /// The lecture's two layouts: that of its worked examples, and that of its corrected exercises.
    #[derive(Default)]
    pub enum Style { #[default] Worked, Exercise }
}
