//! What the tool itself prints for a question: its sheet, its key and its trace.

use rustc_hash::{FxHashMap, FxHashSet};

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
    /// For each row of a table, those that are printed just under it.
    followers: FxHashMap<Vec<String>, Vec<Vec<String>>>,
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

    /// The rows of a table, without its header.
    pub fn add_table(&mut self, rows: &[String]) {
        rows.iter().for_each(|row| self.add_row(row));
        for [above, below] in rows.array_windows() {
            self.followers
                .entry(words(above))
                .or_default()
                .push(words(below));
        }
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
            && !self.is_out_of_place(passage, around)
    }

    /// A row may be right in one table and wrong in the next. The row above it tells which table it is in.
    fn is_out_of_place(&self, row: &Passage, around: &[Passage]) -> bool {
        let is_above = |other: &&Passage| {
            other.ids.end == row.ids.start && other.at == row.at && other.cells().len() > 2
        };
        let above = around.iter().find(is_above);
        let followers = above.and_then(|above| self.followers.get(&words(&above.text())));
        followers.is_some_and(|rows| !rows.contains(&words(&row.text())))
    }

    pub(super) fn has_word(&self, word: &str) -> bool {
        self.vocabulary.contains(word)
    }
}

fn spaced(words: Vec<String>) -> String {
    format!(" {} ", words.join(" "))
}
