//! A student who shortens names may have written one where the reader saw a word.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Audit;
use super::hedges::HABIT;
use super::sentences::Zone;
use crate::answer::atom::Atom;
use crate::answer::token::Tokens;

impl Audit<'_> {
    /// Leaves each word that is a short name elsewhere in the answer, or that could be another.
    /// One that often stands as a word is a label.
    pub(super) fn short_names(&mut self, cells: &[(Zone, Tokens)]) {
        let spellings = cells.iter().flat_map(|(_, tokens)| &tokens.guesses);
        let spellings = FxHashSet::from_iter(spellings.map(|(word, _)| word.as_str()));
        if spellings.is_empty() {
            return;
        }
        let mut suspects: FxHashMap<&str, Vec<&Tokens>> = FxHashMap::default();
        for (zone, tokens) in cells {
            let may_be_name = |word: &&Atom| {
                // Above the work, a capital may start the student's own name.
                let is_new =
                    *zone != Zone::Above && word.is_capital() && self.lexicon.starts_a_name(word);
                !word.struck
                    && word.folded.len() > 1
                    && (is_new || spellings.contains(word.written.as_str()))
            };
            let words = tokens.indices().filter(|&index| tokens.is_word(index));
            for word in words.map(|index| tokens.atom(index)).filter(may_be_name) {
                suspects.entry(&word.written).or_default().push(tokens);
            }
        }
        for uses in suspects.into_values().filter(|uses| uses.len() < HABIT) {
            uses.iter()
                .for_each(|tokens| self.ledger.leave(&tokens.atoms));
        }
    }
}
