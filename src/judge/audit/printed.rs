//! What the tool itself prints for a question: its sheet, its key and its trace.

use rustc_hash::FxHashSet;

use crate::answer::passage::{Matter, Passage};
use crate::answer::words;

/// Few answers need it, so it is worked out when one does.
pub trait Prints: Sync {
    fn printed(&self) -> &Printed;
}

/// Only words and numbers are kept, since each format sets signs and spaces in its own way.
#[derive(Default)]
pub struct Printed {
    lines: FxHashSet<Vec<String>>,
    /// A page may break these anywhere.
    paragraphs: FxHashSet<String>,
    vocabulary: FxHashSet<String>,
}

impl Prints for Printed {
    fn printed(&self) -> &Printed {
        self
    }
}

impl Printed {
    /// A row of a table, or a line of a sketch.
    pub fn add_row(&mut self, text: &str) {
        let words = words(text);
        self.vocabulary.extend(words.iter().cloned());
        self.lines.insert(words);
    }

    pub fn add_paragraph(&mut self, text: &str) {
        self.paragraphs.insert(spaced(words(text)));
        self.add_row(text);
    }

    /// A piece of a paragraph counts only if the passages `around` it hold the rest.
    pub(super) fn holds(&self, passage: &Passage, around: &[Passage]) -> bool {
        let own = words(&passage.text());
        let is_in_paragraph = || {
            let whole = around.iter().flat_map(|other| words(&other.text()));
            let (piece, whole) = (spaced(own.clone()), spaced(whole.collect()));
            self.paragraphs
                .iter()
                .any(|paragraph| paragraph.contains(&piece) && whole.contains(paragraph))
        };
        matches!(passage.matter, Matter::Cells(_))
            && (self.lines.contains(&own) || is_in_paragraph())
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        self.vocabulary.contains(word)
    }
}

fn spaced(words: Vec<String>) -> String {
    format!(" {} ", words.join(" "))
}
