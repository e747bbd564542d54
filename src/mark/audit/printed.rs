//! What the tool itself prints for a question: its sheet, its key and its trace.

use rustc_hash::FxHashSet;

use crate::mark::read::passage::{Matter, Passage};
use crate::mark::read::words;

/// So many words in a row are a piece of a printed paragraph, and no chance likeness.
const TELLING: usize = 4;

/// Few answers need it, so it is worked out when one does.
pub trait Prints: Sync {
    fn printed(&self) -> &Printed;
}

/// Only words and numbers are kept, since each format sets signs and spaces in its own way.
#[derive(Default)]
pub struct Printed {
    lines: FxHashSet<Vec<String>>,
    /// A page may break these anywhere.
    paragraphs: String,
    vocabulary: FxHashSet<String>,
}

impl Printed {
    /// A row of a table, or a line of a sketch.
    pub fn add_row(&mut self, text: &str) {
        let words = words(text);
        self.vocabulary.extend(words.iter().cloned());
        self.lines.insert(words);
    }

    pub fn add_paragraph(&mut self, text: &str) {
        self.paragraphs += &format!(" {} \n", words(text).join(" "));
        self.add_row(text);
    }

    pub(super) fn holds(&self, passage: &Passage) -> bool {
        let words = words(&passage.text());
        let is_in_paragraph = || self.paragraphs.contains(&format!(" {} ", words.join(" ")));
        matches!(passage.matter, Matter::Cells(_))
            && (self.lines.contains(&words) || (words.len() >= TELLING && is_in_paragraph()))
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        self.vocabulary.contains(word)
    }
}
