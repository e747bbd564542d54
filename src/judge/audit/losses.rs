//! A point that is lost needs proof too: it rests on no guess, and nothing unread could earn it.

use rustc_hash::FxHashSet;

use super::extent::{Topic, overlap};
use super::sentences::Zone;
use super::{Audit, doubt, quote};
use crate::answer::atom::{Atom, AtomKind, text_of};
use crate::answer::cell::{Cell, IDEM};
use crate::answer::chain::Sentence;
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::entries::PARENT;
use crate::answer::heading::Role;
use crate::answer::passage::{Matter, Passage};
use crate::answer::token::{AND, FILLER, Token};
use crate::answer::words;
use crate::judge::{Finding, Place, Reason, Verdict};
use crate::problem::State;

/// A paper clip, say, may stand for a file.
const FIRST_PICTOGRAM: char = '\u{1f300}';

/// With fewer wrong rows, a table is not taken to be misread.
const MANY_ROWS: usize = 3;

/// In words, with its label.
const LONGEST_FIELD: usize = 14;

impl Audit<'_> {
    pub(super) fn losses(&self, topics: &[Topic]) -> Vec<Doubt> {
        let passages = || self.answer.passages.iter().zip(topics.iter().copied());
        let mut doubts: Vec<_> = passages()
            .filter_map(|(passage, topic)| self.unread(passage, topic))
            .collect();
        if self.mark.verdict == Verdict::Missing {
            let added = passages().filter(|&(passage, topic)| self.is_added(passage, topic));
            doubts.extend(
                added
                    .take(1)
                    .map(|(passage, _)| doubt(Cause::UnreadWork, passage)),
            );
        } else if let Some(first) = self.answer.own.first().filter(|_| self.mark.loses_points()) {
            let guesses = self
                .answer
                .own
                .iter()
                .flat_map(|section| section.doubts.clone());
            let causes = guesses
                .chain(self.unknown_words())
                .chain(self.unread_spelling())
                .chain(self.misread());
            doubts.extend(causes.map(|cause| Doubt::new(cause, first.at.clone())));
            // The last line of the work may be a turn that was not read as one.
            let end = self
                .answer
                .own
                .iter()
                .map(|section| section.span.end)
                .max()
                .unwrap_or(0);
            let below = passages().filter(|&(passage, topic)| {
                topic == Topic::Own && (passage.ids.end >= end || !first.has_frontier())
            });
            doubts.extend(self.work_in_words(below.map(|(passage, _)| passage)));
        }
        doubts
    }

    /// A picture under the work may replace it. Anything else that was not read can only add to it.
    fn unread(&self, passage: &Passage, topic: Topic) -> Option<Doubt> {
        let may_replace = topic == Topic::Own
            && (self.answer.zone(passage) != Zone::Above || self.mark.loses_points());
        let picture = || Doubt::new(Cause::Picture, Some(passage.at.clone()));
        match passage.matter {
            Matter::Picture if may_replace => Some(picture()),
            _ if !self.mark.lacks_work() => None,
            Matter::Picture | Matter::Drawing => Some(picture()),
            Matter::Unseen(_) => Some(doubt(Cause::Unseen, passage)),
            Matter::Cells(_) => (has_link(passage)
                || (topic == Topic::Own && self.is_note_in_table(passage)))
            .then(|| doubt(Cause::UnreadWork, passage)),
        }
    }

    /// Words in place of a row may say where the rest is.
    fn is_note_in_table(&self, passage: &Passage) -> bool {
        let text = passage.text();
        self.answer.zone(passage) == Zone::Work
            && !self.ledger.has_all(passage)
            && words(&text).len() > 3
            && Sentence::read(&text, self.lexicon).chains.is_empty()
            && !self.is_printed(passage)
    }

    /// The states of a passage that no table, path or print accounts for. The start and the goal are given.
    fn mentions(&self, passage: &Passage) -> Vec<State> {
        if self.ledger.has_all(passage) {
            return Vec::new();
        }
        let (lexicon, Sentence { tokens, chains }) =
            (self.lexicon, Sentence::read(&passage.text(), self.lexicon));
        let apart = chains.iter().filter(|chain| {
            !((chain.is_whole(lexicon) || chain.is_backwards(lexicon))
                && (lexicon.is_path(&chain.states) || self.known.paths.contains(&chain.states)))
        });
        let names = apart
            .flat_map(|chain| &chain.heads)
            .filter(|&&head| tokens.is_plain_name(head) && !self.ledger.has(tokens.atom(head)));
        let is_cost = |state: State| {
            lexicon
                .world
                .name(state)
                .parse()
                .is_ok_and(|number| self.known.costs.contains(&number))
        };
        let inner =
            |&state: &State| !lexicon.is_start(state) && !lexicon.is_goal(state) && !is_cost(state);
        let states: Vec<_> = names
            .filter_map(|&head| tokens.lexemes[head].token.state())
            .filter(inner)
            .collect();
        if states.is_empty() || self.is_printed(passage) {
            Vec::new()
        } else {
            states
        }
    }

    /// Where work is lacking, sentences that name several states may hold it.
    fn work_in_words<'p>(&self, mut passages: impl Iterator<Item = &'p Passage>) -> Option<Doubt> {
        let mut named = FxHashSet::default();
        let names_another = |passage: &&Passage| {
            named.extend(self.mentions(passage));
            named.len() > 1
        };
        let passage = self
            .mark
            .lacks_work()
            .then(|| passages.find(names_another))??;
        Some(doubt(Cause::UnreadWork, passage))
    }

    /// A zero is sure only where the student has added nothing.
    fn is_added(&self, passage: &Passage, topic: Topic) -> bool {
        let is_in = |sections: &[&crate::answer::Section]| {
            sections
                .iter()
                .any(|section| overlap(&passage.ids, &section.span))
        };
        let text = passage.text();
        if is_in(self.answer.others) || self.is_printed(passage) {
            return false;
        }
        // A form prints the numbers of its rows, and asks for a name above them.
        let is_field = text.contains(':')
            && self.answer.zone(passage) == Zone::Above
            && words(&text).len() <= LONGEST_FIELD;
        let words = words(if is_field {
            text.split(':').next().unwrap_or_default()
        } else {
            &text
        });
        let is_new = |word: &String| {
            word.len() > 1
                && word.contains(char::is_alphabetic)
                && !self.answer.prints.printed().has_word(word)
        };
        let numbers = words
            .iter()
            .filter(|word| word.starts_with(char::is_numeric))
            .count();
        let is_own = topic == Topic::Own;
        (is_own && (words.iter().any(is_new) || text.contains(|sign| sign >= FIRST_PICTOGRAM)))
            || (self.answer.algorithm.is_none() && numbers > 3 && !is_in(self.answer.own))
            || (!is_field && !self.mentions(passage).is_empty())
    }

    /// No finding rests on a word that was not understood. One that also stands in a right cell is a habit.
    fn unknown_words(&self) -> Option<Cause> {
        let (mut right, mut wrong) = (Vec::new(), Vec::new());
        for (table, transcript) in self.mark.evidence.tables.iter().zip(&self.mark.transcripts) {
            for (row, line) in table.rows.iter().zip(transcript.lines.iter().skip(1)) {
                for (place, written) in [
                    (Place::Popped, &row.popped),
                    (Place::Frontier, &row.frontier),
                    (Place::Reached, &row.last),
                ] {
                    if line.wrong.contains(&place) {
                        &mut wrong
                    } else {
                        &mut right
                    }
                    .extend(written.iter().map(|written| &written.cell));
                }
            }
        }
        let in_rounds = self
            .mark
            .transcripts
            .iter()
            .skip(self.mark.evidence.tables.len())
            .flat_map(|transcript| &transcript.lines);
        for line in in_rounds {
            if line.wrong.is_empty() {
                &mut right
            } else {
                &mut wrong
            }
            .extend(line.cells.iter().filter_map(|cell| cell.entries()));
        }
        let spellings: FxHashSet<_> = right
            .iter()
            .flat_map(|cell| &cell.tokens.guesses)
            .map(|(word, _)| word)
            .collect();
        let habits: FxHashSet<_> = right
            .into_iter()
            .flat_map(remarks)
            .map(|atom| &atom.folded)
            .collect();
        let is_unknown = |atom: &Atom| {
            !habits.contains(&atom.folded)
                && !self.lexicon.is_unit(atom)
                && ![AND, FILLER, PARENT, IDEM]
                    .iter()
                    .any(|list| atom.is_among(list))
        };
        let is_guessed = |cell: &Cell| {
            cell.tokens
                .guesses
                .iter()
                .any(|guess| !spellings.contains(&guess.0))
        };
        let cell = wrong.into_iter().find(|cell| {
            (remarks(cell).any(is_unknown) && !cell.items.is_empty()) || is_guessed(cell)
        });
        // A symbol of an unknown font, or a formula whose result was not saved.
        let is_unseen = |found: &&String| {
            found.contains('\u{fffd}') || (found.starts_with('=') && found.len() > 2)
        };
        let unseen = self
            .mark
            .findings
            .iter()
            .map(|finding| &finding.found)
            .find(is_unseen);
        let text = cell
            .map(|cell| text_of(&cell.tokens.atoms))
            .or(unseen.cloned())?;
        Some(Cause::Leftover(quote(&text)))
    }

    /// Where work is lacking, a word that was read as a state in one place may be that state in another.
    fn unread_spelling(&self) -> Option<Cause> {
        let rows = self
            .mark
            .evidence
            .tables
            .iter()
            .flat_map(|table| &table.rows);
        let guesses = rows
            .flat_map(|row| row.cells())
            .flat_map(|written| &written.cell.tokens.guesses);
        let spellings: FxHashSet<_> = guesses.map(|(word, _)| word.as_str()).collect();
        let is_unread =
            |atom: &Atom| !self.ledger.has(atom) && spellings.contains(atom.written.as_str());
        let work = self
            .answer
            .passages
            .iter()
            .filter(|passage| self.answer.zone(passage) == Zone::Work);
        let text = work
            .filter(|_| self.mark.lacks_work())
            .map(Passage::text)
            .find(|text| text.atoms.iter().any(is_unread))?;
        Some(Cause::UnreadWork(quote(&text)))
    }

    /// The mistakes that are likelier the reader's than the student's.
    fn misread(&self) -> Option<Cause> {
        let (mark, own) = (self.mark, self.answer.own);
        let layouts = || own.iter().flat_map(|section| &section.layout);
        let rows: usize = layouts().map(|layout| layout.rows.len() - 1).sum();
        // A column of distances that starts right has shown what it holds.
        let is_a_distance = |finding: &&Finding| {
            matches!(finding.reasons[..], [Reason::Miscopied(..)])
                && finding.place == Place::Popped
                && mark.first_wrong_turn() > Some(2)
        };
        let wrong: FxHashSet<_> = mark
            .findings
            .iter()
            .filter(|finding| !is_a_distance(finding))
            .filter_map(|finding| Some((finding.round, finding.turn?)))
            .collect();
        // Hardly anyone gets the start wrong, and a table that is misread often seems to.
        let is_at_start = |finding: &Finding| {
            finding.turn == Some(0) || (finding.turn == Some(1) && finding.place == Place::Popped)
        };
        let starts_wrong = mark.findings.iter().any(is_at_start)
            && own
                .iter()
                .all(|section| section.layout.is_some() && !section.has_named_columns());
        // Steps that do not all say the same things may have been put in the wrong cells.
        let has_holes = own.iter().any(|section| section.is_of_steps)
            && (mark.lacks_work() || !wrong.is_empty())
            && layouts().any(|layout| {
                layout.has_holes() || (layout.frontier.is_none() && mark.lacks_work())
            });
        let has_unknown_fact = mark.lacks_work()
            && own
                .iter()
                .any(|section| section.sheet().is_some() && section.index(Role::Other).is_some());
        if rows > 0 && wrong.len() >= MANY_ROWS && 2 * wrong.len() > rows && !mark.has_one_cause() {
            Some(Cause::MostRowsWrong)
        } else {
            // A column that is wrong as the last one may be the frontier that seems to be lacking.
            let may_be_frontier = mark.lacks_work()
                && layouts().any(|layout| layout.frontier.is_none())
                && mark
                    .findings
                    .iter()
                    .any(|finding| finding.place == Place::Reached);
            // Where states are numbers, the pops that steps seem to lack may have been taken for other numbers.
            let may_hold_pops = self.lexicon.has_numbers_for_names()
                && mark.notes.iter().any(|note| note.is_a_lack())
                && own.iter().any(|section| section.is_of_steps);
            (starts_wrong || may_hold_pops || may_be_frontier || has_holes || has_unknown_fact)
                .then_some(Cause::LayoutUnclear)
        }
    }
}

fn has_link(passage: &Passage) -> bool {
    let text = passage.text();
    text.contains("://") || text.contains("www.")
}

/// The words and the odd signs of a cell, but for those that bring in an earlier value: `(instead of 13)`.
fn remarks(Cell { tokens, .. }: &Cell) -> impl Iterator<Item = &Atom> {
    let gives_value = |index: usize| {
        let is_word = |index: &usize| {
            tokens
                .token(*index)
                .is_some_and(|token| matches!(token, Token::Word | Token::Colon))
        };
        let (before, after) = (
            (0..index).rev().find(|other| !is_word(other)),
            (index..).find(|other| !is_word(other)),
        );
        matches!(
            [before, after].map(|end| tokens.token(end?)),
            [Some(Token::Open(_)), Some(Token::Number(_))]
        )
    };
    let words = (0..tokens.lexemes.len())
        .filter(move |&index| tokens.lexemes[index].token.is_word() && !gives_value(index));
    let signs = tokens
        .atoms
        .iter()
        .filter(|atom| matches!(atom.kind, AtomKind::Sign(_)) && atom.is("*✗✘❌×†"));
    words
        .map(|index| tokens.atom(index))
        .chain(signs)
        .filter(|atom| !atom.struck)
}
