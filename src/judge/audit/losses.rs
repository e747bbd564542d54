//! A point that is lost needs proof too: it rests on no guess, and nothing unread could earn it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::extent::{Topic, is_in};
use super::sentences::Zone;
use super::{Audit, doubt, quote};
use crate::answer::atom::{Atom, AtomKind, text_of};
use crate::answer::cell::{Cell, IDEM};
use crate::answer::chain::Sentence;
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::entries::PARENT;
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::passage::{Matter, Passage};
use crate::answer::token::{AND, FILLER, NumberStyle, Token, Tokens};
use crate::answer::{Section, title, words};
use crate::judge::{Expected, Place, Reason, Verdict};
use crate::problem::State;

/// A paper clip, say, may stand for a file.
const FIRST_PICTOGRAM: char = '\u{1f300}';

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
            doubts.extend(self.cut_list());
            doubts.extend(self.cut_path());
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
        let is_name = |&&head: &&usize| {
            let is_exact = tokens
                .state(head)
                .is_some_and(|state| lexicon.world.name(state) == tokens.atom(head).written);
            (tokens.is_plain_name(head) || is_exact) && !self.ledger.has(tokens.atom(head))
        };
        let names = apart.flat_map(|chain| &chain.heads).filter(is_name);
        let is_cost = |state: State| {
            lexicon
                .world
                .name(state)
                .parse()
                .is_ok_and(|number| self.known.costs.contains(&number))
        };
        let inner = |&state: &State| !lexicon.is_end(state) && !is_cost(state);
        let states: Vec<_> = names
            .filter_map(|&head| tokens.state(head))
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
        // The table of another search may have this one beside it.
        let mut others = passage
            .cells()
            .iter()
            .skip(1)
            .filter_map(|cell| title::algorithm(cell));
        if others.any(|named| Some(named) == self.answer.algorithm) && !self.is_printed(passage) {
            return true;
        }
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
            // A name may hold that of one state.
            || self.mentions(passage).len() > usize::from(is_field)
    }

    /// No finding rests on a word that was not understood. One that also stands in a right cell is a habit.
    fn unknown_words(&self) -> Option<Cause> {
        let (right, wrong) = self.judged_cells();
        let spellings: FxHashSet<_> = right.iter().flat_map(|own| &own.tokens.guesses).collect();
        let habits =
            FxHashSet::from_iter(right.into_iter().flat_map(remarks).map(|own| &own.folded));
        let is_unknown = |atom: &Atom| {
            let is_among = |list: &&str| atom.is_among(list);
            !habits.contains(&atom.folded) && ![AND, FILLER, PARENT, IDEM].iter().any(is_among)
        };
        let cell = wrong.into_iter().find(|cell| {
            (remarks(cell).any(is_unknown) && !cell.items.is_empty())
                || mixes_cases(cell, self.lexicon)
                || sets_some_apart(cell)
                || cell
                    .tokens
                    .guesses
                    .iter()
                    .any(|own| !spellings.contains(own))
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

    /// The right cells, and the wrong ones.
    fn judged_cells(&self) -> (Vec<&Cell>, Vec<&Cell>) {
        let mut cells = [Vec::new(), Vec::new()];
        for (row, wrong) in self.mark.rows() {
            let places = [Place::Popped, Place::Frontier, Place::Reached];
            for (place, written) in places.iter().zip([&row.popped, &row.frontier, &row.last]) {
                cells[usize::from(wrong.contains(place))]
                    .extend(written.iter().map(|own| &own.cell));
            }
        }
        let others = self
            .mark
            .transcripts
            .iter()
            .skip(self.mark.evidence.tables.len());
        for line in others.flat_map(|transcript| &transcript.lines) {
            cells[usize::from(!line.wrong.is_empty())]
                .extend(line.cells.iter().filter_map(|cell| cell.entries()));
        }
        cells.into()
    }

    /// In a line, the reader guesses where a list ends. A wrong one that goes on with a name was cut short.
    fn cut_list(&self) -> Option<Doubt> {
        if !self.is_of_steps() {
            return None;
        }
        let (_, wrong) = self.judged_cells();
        let ends = wrong.iter().filter_map(|cell| cell.tokens.atoms.last()?.id);
        let ends = FxHashSet::from_iter(ends);
        let goes_on = |passage: &&Passage| {
            let tokens = Tokens::read(&passage.text(), self.lexicon, NumberStyle::Bare);
            tokens.lexemes.array_windows().any(|[last, sign, name]| {
                let end = tokens.atoms[last.atoms.end - 1].id;
                end.is_some_and(|end| ends.contains(&end))
                    && matches!(sign.token, Token::Link | Token::Separator(','))
                    && matches!(name.token, Token::State(_) | Token::NearName)
                    && !self.ledger.has(&tokens.atoms[name.atoms.start])
            })
        };
        let lines = self.answer.passages.iter();
        let mut steps = lines.filter(|line| is_in(line, self.answer.own));
        Some(doubt(Cause::Leftover, steps.find(goes_on)?))
    }

    /// A wrong path that is only a piece of the student's own may go on where the reader did not see it.
    fn cut_path(&self) -> Option<Doubt> {
        let evidence = &self.mark.evidence;
        let finding = self
            .mark
            .findings
            .iter()
            .find(|own| own.place == Place::Path)?;
        let stated = evidence
            .stated
            .path
            .as_ref()
            .filter(|own| !own.is_empty())?;
        let holds_it = |whole: &[State]| {
            whole.len() > stated.len() && whole.windows(stated.len()).any(|piece| piece == stated)
        };
        let is_piece = matches!(&finding.expected, Expected::Path(due) if holds_it(due));
        is_piece.then(|| Doubt::new(Cause::PerhapsResult(quote(&finding.found)), None))
    }

    /// A copy of a row that the judge did not take for one may have stood in for work that is lacking.
    fn pasted_row(&self, section: &Section) -> Option<Doubt> {
        let mut reasons = self.mark.findings.iter().flat_map(|own| &own.reasons);
        if section.layout.is_none() || reasons.any(|own| *own == Reason::Repeated) {
            return None;
        }
        let is_row = |row: &&Passage| {
            (row.cells().len() > 1 || section.is_of_steps) && is_in(row, &[section])
        };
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
}

/// In `S, A, (B), (C)`, the brackets say something of B and C, such as that they are cut off.
fn sets_some_apart(Cell { tokens, items, .. }: &Cell) -> bool {
    let is_apart = |item: &Item| {
        tokens.is_open(item.head.wrapping_sub(1))
            && tokens.token(item.head + 1) == Some(Token::Close)
    };
    let written = || items.iter().filter(|item| !item.lexemes.is_empty());
    written().any(is_apart) && !written().all(is_apart)
}

/// In "on a [4, A]", the small letter is likelier a word than the state A.
fn mixes_cases(
    Cell {
        tokens,
        items,
        names,
        ..
    }: &Cell,
    lexicon: &Lexicon,
) -> bool {
    let is_respelt = |item: &Item| {
        !item.lexemes.is_empty()
            && !tokens.is_plain_name(item.head)
            && lexicon.world.name(item.state) != tokens.atom(item.head).written
    };
    *names > 0 && items.iter().any(is_respelt)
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
    let words = tokens
        .indices()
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
