//! A point that is lost needs proof too: it rests on no guess, and nothing unread could earn it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::extent::{Topic, is_in};
use super::sentences::Zone;
use super::{Audit, doubt, quote};
use crate::answer::chain::Sentence;
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::passage::{Matter, Passage};
use crate::answer::token::{NumberStyle, Token, Tokens};
use crate::answer::{Fragment, Section, title, words};
use crate::judge::{Expected, Finding, Note, Place, Reason, Verdict};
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
            doubts.extend(self.skipped_row());
            let lacks_table = self.mark.notes.contains(&Note::LacksTable);
            let beside =
                passages().find(|(own, _)| lacks_table && self.is_titled_beside_another(own));
            doubts.extend(beside.map(|(own, _)| doubt(Cause::UnreadWork, own)));
            doubts.extend(self.end_in_words(topics));
            // The last line of the work may be a turn that was not read as one.
            let ends = self.answer.own.iter().map(|section| section.span.end);
            let end = ends.max().unwrap_or(0);
            let below = passages().filter(|&(passage, topic)| {
                // The rounds of IDS may each be called a DFS.
                let is_free = lacks_table && !is_in(passage, self.answer.others);
                is_free
                    || (topic == Topic::Own && (passage.ids.end >= end || !first.has_frontier()))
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
                || (topic == Topic::Own && self.is_note_in_table(passage))
                || self.may_be_row_of_facts(passage))
            .then(|| doubt(Cause::UnreadWork, passage)),
        }
    }

    /// An answer may have several tables of facts, so a row of numbers that nobody has read may be of one.
    fn may_be_row_of_facts(&self, passage: &Passage) -> bool {
        let has_number = |cell: &&Fragment| cell.contains(|sign: char| sign.is_ascii_digit());
        self.answer.algorithm().is_none()
            && passage.cells().iter().filter(has_number).count() > 1
            && !is_in(passage, self.answer.own)
            && !is_in(passage, self.answer.others)
            && !self.ledger.has_all(passage)
            && !self.is_printed(passage)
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

    /// A first or a last turn that seems to be wrong or lacking may be told beside the work.
    fn end_in_words(&self, topics: &[Topic]) -> Option<Doubt> {
        let (lexicon, mark) = (self.lexicon, self.mark);
        let starts_badly = match mark.findings.first() {
            Some(first) => {
                first.turn.is_some_and(|turn| turn <= 1)
                    && matches!(first.place, Place::Popped | Place::Bound)
            }
            None => mark.notes.contains(&Note::LacksCells),
        };
        let is_goal_due = |finding: &&Finding| match &finding.expected {
            Expected::Entries(due) => due.iter().all(|&(state, _)| lexicon.is_goal(state)),
            _ => false,
        };
        let mut on_goal = mark.findings.iter().filter(is_goal_due);
        let lacks_goal = on_goal.any(|own| own.place == Place::Popped && own.found.is_empty());
        if !starts_badly && !lacks_goal {
            return None;
        }
        let tells = |passage: &Passage| {
            let tokens = Tokens::read(&passage.text(), lexicon, NumberStyle::Bare);
            let open = tokens
                .indices()
                .filter(|&index| !self.ledger.has(tokens.atom(index)));
            let states = Vec::from_iter(open.filter_map(|index| tokens.state(index)));
            let has_start = states.iter().any(|&own| lexicon.is_start(own));
            let has_goal = states.iter().any(|&own| lexicon.is_goal(own));
            // A line that names both is a title, a statement or a result.
            match self.answer.zone(passage) {
                Zone::Above => starts_badly && has_start && !has_goal,
                Zone::Work => (starts_badly && has_start) || (lacks_goal && has_goal),
                _ => lacks_goal && has_goal && !has_start,
            }
        };
        let all = self.answer.passages.iter().zip(topics);
        let mut own = all.filter(|&(_, &topic)| topic == Topic::Own);
        let (passage, _) = own.find(|(passage, _)| tells(passage) && !self.is_printed(passage))?;
        Some(doubt(Cause::UnreadWork, passage))
    }

    /// The table of another search may have this one beside it.
    fn is_titled_beside_another(&self, passage: &Passage) -> bool {
        let cells = passage.cells().iter().flat_map(|cell| cell.split(';'));
        let mut named = cells.skip(1).filter_map(title::algorithm);
        named.any(|own| Some(own) == self.answer.algorithm()) && !self.is_printed(passage)
    }

    /// A zero is sure only where the student has added nothing.
    fn is_added(&self, passage: &Passage, topic: Topic) -> bool {
        let text = passage.text();
        if self.is_titled_beside_another(passage) {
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
            || (self.answer.algorithm().is_none() && numbers > 3 && !is_in(passage, self.answer.own))
            // A name may hold that of one state.
            || self.mentions(passage).len() > usize::from(is_field)
    }

    /// In a line, the reader guesses where a list ends. A wrong one that goes on with a name was cut short.
    fn cut_list(&self) -> Option<Doubt> {
        if !self.is_of_steps() {
            return None;
        }
        let (_, wrong) = self.judged_cells();
        let ends = wrong
            .iter()
            .filter_map(|(_, cell)| cell.tokens.atoms.last()?.id);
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
        // A path may be written road by road.
        let mut once = stated.clone();
        once.dedup();
        let is_piece =
            matches!(&finding.expected, Expected::Path(due) if holds_it(due) || *due == once);
        is_piece.then(|| Doubt::new(Cause::PerhapsResult(quote(&finding.found)), None))
    }

    /// With no column of pops, each follows from the row before. One that was not read then makes the next wrong.
    fn skipped_row(&self) -> Option<Doubt> {
        if self.is_of_steps()
            || self
                .mark
                .evidence
                .tables
                .iter()
                .all(|own| own.has_popped_column)
        {
            return None;
        }
        let is_unread = |cell: &Fragment| {
            let tokens = Tokens::read(cell, self.lexicon, NumberStyle::Valued);
            let names = Vec::from_iter(
                tokens
                    .indices()
                    .filter(|&index| tokens.is_plain_name(index)),
            );
            names.len() > 1
                && !names
                    .iter()
                    .any(|&index| self.ledger.has(tokens.atom(index)))
        };
        let is_skipped =
            |row: &&Passage| row.cells().iter().any(is_unread) && !self.is_printed(row);
        let mut rows = self
            .answer
            .passages
            .iter()
            .filter(|row| is_in(row, self.answer.own));
        Some(doubt(Cause::UnreadWork, rows.find(is_skipped)?))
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
