//! A point that is lost needs proof too: it rests on no guess, and nothing unread could earn it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::extent::{Topic, is_in};
use super::sentences::Zone;
use super::{Audit, doubt, layout, quote};
use crate::answer::atom::{Atom, AtomKind, text_of};
use crate::answer::cell::{Cell, IDEM};
use crate::answer::chain::Sentence;
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::entries::PARENT;
use crate::answer::heading::Role;
use crate::answer::passage::{Matter, Passage};
use crate::answer::token::{AND, FILLER, Token};
use crate::answer::{Section, words};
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
            doubts.extend(added.take(1).map(|(own, _)| doubt(Cause::UnreadWork, own)));
        } else if let Some(first) = self.answer.own.first().filter(|_| self.mark.loses_points()) {
            let guesses = self.answer.own.iter().flat_map(|own| own.doubts.clone());
            let causes = guesses.chain(self.unknown_words()).chain(self.misread());
            doubts.extend(causes.map(|cause| Doubt::new(cause, first.at.clone())));
            doubts.extend(self.answer.own.iter().find_map(|own| self.pasted_row(own)));
            // The last line of the work may be a turn that was not read as one.
            let ends = self.answer.own.iter().map(|section| section.span.end);
            let end = ends.max().unwrap_or(0);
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
            Matter::Cells(_) => (["://", "www."]
                .iter()
                .any(|link| passage.text().contains(link))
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
        let text = passage.text();
        if is_in(passage, self.answer.others) || self.is_printed(passage) {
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
            || (self.answer.algorithm.is_none() && numbers > 3 && !is_in(passage, self.answer.own))
            || (!is_field && !self.mentions(passage).is_empty())
    }

    /// No finding rests on a word that was not understood. One that also stands in a right cell is a habit.
    fn unknown_words(&self) -> Option<Cause> {
        let (tables, transcripts) = (&self.mark.evidence.tables, &self.mark.transcripts);
        // Each cell, with whether it is wrong.
        let mut cells = Vec::new();
        for (table, transcript) in tables.iter().zip(transcripts) {
            for (row, line) in table.rows.iter().zip(transcript.lines.iter().skip(1)) {
                let places = [Place::Popped, Place::Frontier, Place::Reached];
                for (place, written) in places.iter().zip([&row.popped, &row.frontier, &row.last]) {
                    cells.extend(
                        written
                            .iter()
                            .map(|own| (&own.cell, line.wrong.contains(place))),
                    );
                }
            }
        }
        for line in transcripts
            .iter()
            .skip(tables.len())
            .flat_map(|own| &own.lines)
        {
            let entries = line.cells.iter().filter_map(|cell| cell.entries());
            cells.extend(entries.map(|cell| (cell, !line.wrong.is_empty())));
        }
        let cells = |is_wrong: bool| {
            cells
                .iter()
                .filter(move |own| own.1 == is_wrong)
                .map(|own| own.0)
        };
        let spellings: FxHashSet<_> = cells(false).flat_map(|own| &own.tokens.guesses).collect();
        let habits: FxHashSet<_> = cells(false)
            .flat_map(remarks)
            .map(|own| &own.folded)
            .collect();
        let is_unknown = |atom: &Atom| {
            !habits.contains(&atom.folded)
                && !self.lexicon.is_unit(atom)
                && ![AND, FILLER, PARENT, IDEM]
                    .iter()
                    .any(|list| atom.is_among(list))
        };
        let cell = cells(true).find(|cell| {
            (remarks(cell).any(is_unknown) && !cell.items.is_empty())
                // Where states are numbers, a struck entry may have taken its neighbour with it.
                || (self.lexicon.has_numbers_for_names() && cell.tokens.atoms.iter().any(|atom| atom.struck))
                || !cell
                    .tokens
                    .guesses
                    .iter()
                    .all(|own| spellings.contains(own))
        });
        // A symbol of an unknown font, or a formula whose result was not saved.
        let is_unseen = |found: &&String| {
            found.contains('\u{fffd}') || (found.starts_with('=') && found.len() > 2)
        };
        let mut found = self.mark.findings.iter().map(|finding| &finding.found);
        let text = cell.map(|cell| text_of(&cell.tokens.atoms));
        let text = text.or_else(|| found.find(is_unseen).cloned())?;
        Some(Cause::Leftover(quote(&text)))
    }

    /// A copy of a row that the judge did not take for one may have stood in for work that is lacking.
    fn pasted_row(&self, section: &Section) -> Option<Doubt> {
        let mut reasons = self.mark.findings.iter().flat_map(|own| &own.reasons);
        if section.layout.is_none() || reasons.any(|own| *own == Reason::Repeated) {
            return None;
        }
        let is_row = |row: &&Passage| row.cells().len() > 1 && is_in(row, &[section]);
        let mut seen = FxHashMap::default();
        // The small tables of two steps may rightly have a row in common, but not side by side.
        let is_copy = |row: &&Passage| {
            let end = seen.insert(words(&row.text()), row.ids.end);
            end.is_some_and(|end| !section.is_of_steps || end == row.ids.start)
        };
        let mut rows = self
            .answer
            .passages
            .iter()
            .filter(is_row)
            .filter(|row| words(&row.text()).len() > 1);
        Some(doubt(Cause::Leftover, rows.find(is_copy)?))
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
        // The rows past the end are not judged, so none of them shows that the table was read well.
        let unjudged = mark
            .evidence
            .overrun
            .map_or(0, |_| rows.saturating_sub(mark.evidence.steps.len()));
        let is_mostly_wrong = wrong.len() >= MANY_ROWS && 2 * (wrong.len() + unjudged) > rows;
        // Hardly anyone gets the start wrong, and a table that is misread often seems to.
        let is_at_start = |finding: &Finding| {
            finding.turn == Some(0) || (finding.turn == Some(1) && finding.place == Place::Popped)
        };
        let starts_wrong = mark.findings.iter().any(is_at_start)
            && own
                .iter()
                .all(|section| section.layout.is_some() && !section.has_named_columns());
        // Steps that do not all say the same things may have been put in the wrong cells.
        let lacks_frontier = mark.lacks_work() && layouts().any(|own| own.frontier.is_none());
        let has_holes = layouts().any(|layout| layout.has_holes());
        // Where states are numbers, the pops that they seem to lack may have been taken for other numbers.
        let may_hold_pops =
            self.lexicon.has_numbers_for_names() && mark.notes.iter().any(|note| note.is_a_lack());
        let is_scattered = self.is_of_steps()
            && (lacks_frontier
                || may_hold_pops
                || (has_holes && (mark.lacks_work() || !wrong.is_empty())));
        // What seems to be lacking may be in a column that is unknown, or that is wrong as the last one.
        let has_unknown =
            |own: &&Section| own.sheet().is_some() && own.index(Role::Other).is_some();
        let is_misplaced = (mark.lacks_work() && own.iter().any(has_unknown))
            || (lacks_frontier && self.is_wrong(Place::Reached));
        if rows > 0 && is_mostly_wrong && !mark.has_one_cause() {
            Some(Cause::MostRowsWrong)
        } else {
            (starts_wrong || is_scattered || is_misplaced || layout::is_in_doubt(self))
                .then_some(Cause::LayoutUnclear)
        }
    }
}

/// The words and the odd signs of a cell, but for those that bring in an earlier value: `(instead of 13)`.
fn remarks(Cell { tokens, .. }: &Cell) -> impl Iterator<Item = &Atom> {
    let gives_value = |index: usize| {
        let is_sign =
            |other: &usize| !matches!(tokens.token(*other), Some(Token::Word | Token::Colon));
        let ends = [(0..index).rfind(is_sign), (index..).find(is_sign)];
        matches!(
            ends.map(|end| tokens.token(end?)),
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
