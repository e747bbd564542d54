//! The audit, which alone decides whether a mark is sure.
//!
//! The reader may guess and may skip. After the judge, every state and number in the answer must be
//!
//! - judged: the judge compared it with something;
//! - entailed: it is true of the problem or of the student's own table, in the part that its place gives it;
//! - or given: a turn's number, struck text, or what the tool itself prints.
//!
//! What is left over is quoted in a doubt. A point that is lost needs its own proof (`losses`).

mod columns;
pub mod entries;
pub mod extent;
mod facts;
mod hedges;
mod heuristic;
mod layout;
pub mod ledger;
mod losses;
mod names;
mod nodes;
mod notation;
mod printed;
mod readings;
mod rounds;
mod rows;
mod sentences;
mod tables;
mod turns;

use self::extent::{AuditedAnswer, Topic, is_in};
use self::ledger::Ledger;
use self::nodes::Established;
pub use self::printed::{Printed, Prints};
use self::sentences::Zone;
use crate::answer::Fragment;
use crate::answer::atom::{Atom, AtomKind};
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::lexicon::Lexicon;
use crate::answer::passage::{Matter, Passage};
use crate::answer::result::sentences;
use crate::answer::token::{NumberStyle, Token, Tokens};
use crate::base::name::excerpt;
use crate::judge::{Conclusion, Mark, Place};
use crate::problem::State;

/// A teacher reads no more for one answer.
const MOST_DOUBTS: usize = 5;

struct Audit<'a> {
    answer: &'a AuditedAnswer<'a>,
    mark: &'a Mark,
    lexicon: &'a Lexicon,
    known: Established,
    ledger: Ledger,
}

/// The doubts that one file casts on a mark.
pub fn audit(answer: &AuditedAnswer, mark: &Mark) -> Vec<Doubt> {
    let topics = answer.topics();
    let audit = Audit::of(answer, mark, &topics);
    let mut doubts = audit.leftovers();
    doubts.extend(audit.losses(&topics));
    if doubts.is_empty() {
        doubts.extend(audit.better_reading(&topics));
    }
    doubts.truncate(MOST_DOUBTS);
    doubts
}

impl<'a> Audit<'a> {
    /// Accounts for all that it can.
    fn of(answer: &'a AuditedAnswer, mark: &'a Mark, topics: &[Topic]) -> Self {
        let mut audit = Self {
            answer,
            mark,
            lexicon: answer.lexicon,
            known: Established::default(),
            ledger: Ledger::new(answer.passages),
        };
        let others = answer.others.iter().flat_map(|section| section.cells());
        others.for_each(|cell| audit.ledger.take(&cell.atoms));
        answer.own.iter().for_each(|section| audit.frame(section));
        if mark.is_given() {
            audit.tables();
            audit.copied_heuristic(topics);
            audit.passages(topics);
        }
        audit
    }

    fn tables(&mut self) {
        if !self.answer.is_result_only() && !self.answer.own.is_empty() {
            for (index, table) in self.mark.evidence.tables.iter().enumerate() {
                self.turns(index, table);
            }
            self.answer.own.iter().for_each(|own| self.table(own));
        }
        self.known.conclude(&self.mark.evidence, self.lexicon);
    }

    /// What the tables have not accounted for.
    fn passages(&mut self, topics: &[Topic]) {
        let (mut lines, mut cells) = (Vec::new(), Vec::new());
        for (index, (passage, &topic)) in self.answer.passages.iter().zip(topics).enumerate() {
            let zone = match (topic, self.answer.zone(passage)) {
                (Topic::Own, Zone::Work) if self.answer.is_result_only() => continue,
                (Topic::Own, Zone::Above) if self.is_beside_result(index) => Zone::Below,
                // A bare order has no rows, so what its line adds is a conclusion.
                (Topic::Own, Zone::Work) if self.is_bare_order() => Zone::Below,
                (Topic::Own, zone) => zone,
                // Where no path is stated, one that stands apart may be the result.
                (Topic::Nobody, _) if self.mark.evidence.stated.path.is_none() => Zone::Apart,
                // Beside another table, the last row of this one may have passed for its result.
                _ if self.has_stray_path() && is_in(passage, self.answer.others) => Zone::Apart,
                _ => continue,
            };
            for cell in passage.cells().iter().filter(|_| zone != Zone::Apart) {
                if zone != Zone::Above {
                    self.signs(cell);
                }
                cells.push((zone, Tokens::read(cell, self.lexicon, NumberStyle::Bare)));
            }
            if !self.ledger.has_all(passage) {
                lines.push((zone, passage, self.is_bullet(passage)));
            }
        }
        self.hedges(&cells);
        self.short_names(&cells);
        // A list may have a line for each state.
        for list in lines.chunk_by(|above, below| above.2 && below.2 && above.0 == below.0) {
            let zone = list[0].0;
            let texts: Vec<_> = list.iter().map(|(_, passage, _)| passage.text()).collect();
            for line in sentences(&Fragment::join(&texts, ", "), self.lexicon) {
                self.sentence(&line, zone);
            }
        }
    }

    /// The readers pass over signs, and some make a number another one: `-9`, `≥ 9` or `11 ± 2`.
    fn signs(&mut self, cell: &Fragment) {
        let may_negate = !self.lexicon.has_numbers_for_names() && !cell.contains("->");
        let alters = |[before, sign, number]: &[Atom; 3]| {
            let is_minus = may_negate && sign.is("-") && sign.spaced && !number.spaced;
            number.kind == AtomKind::Number
                && !number.struck
                && before.kind != AtomKind::Number
                && !before.is(")]")
                && (is_minus || sign.is("≠≥≤±"))
        };
        if self.answer.algorithm().is_some() && cell.atoms.array_windows().any(alters) {
            self.ledger.leave(&cell.atoms);
        }
    }

    /// Whether the states of the student's own result stand there in their order, among others or not.
    fn holds_path(&self, tokens: &Tokens) -> bool {
        let follows = |path: Vec<&State>| {
            let mut written = tokens.states();
            path.into_iter()
                .all(|&state| written.any(|own| own == state))
        };
        let mut paths = self.known.paths.iter().filter(|path| path.len() > 2);
        paths.any(|path| follows(path.iter().collect()) || follows(path.iter().rev().collect()))
    }

    /// A result may come first. Its path and the cost under it are then a conclusion, and no name or date.
    fn is_beside_result(&self, index: usize) -> bool {
        let read = |index: usize| {
            Tokens::read(
                &self.answer.passages[index].text(),
                self.lexicon,
                NumberStyle::Bare,
            )
        };
        let (own, cost) = (read(index), self.mark.evidence.stated.cost);
        let may_be_cost = cost.is_none_or(|cost| own.numbers().any(|(_, own)| own.value == cost));
        self.holds_path(&own) || (may_be_cost && index > 0 && self.holds_path(&read(index - 1)))
    }

    fn is_bullet(&self, passage: &Passage) -> bool {
        let [line] = passage.cells() else {
            return false;
        };
        let tokens = Tokens::read(line, self.lexicon, NumberStyle::Bare);
        tokens.states().count() == 1 && !tokens.all().any(|own| own == Token::Word)
    }

    fn is_wrong(&self, place: Place) -> bool {
        self.mark.findings.iter().any(|own| own.place == place)
    }

    /// Whether the path that was read is wrong, and does not follow from the student's table either.
    fn has_stray_path(&self) -> bool {
        let follows = [Conclusion::FollowsTheRule, Conclusion::FollowsASlip];
        self.is_wrong(Place::Path)
            && !self
                .mark
                .sum
                .is_some_and(|sum| follows.contains(&sum.result))
    }

    /// Whether the work is in lines, which the reader has put in cells.
    fn is_of_steps(&self) -> bool {
        self.answer.own.iter().any(|section| section.is_of_steps)
    }

    fn is_bare_order(&self) -> bool {
        matches!(self.answer.own, [only] if only.is_order())
    }

    /// Whether the answer is a bare order that nothing calls one. Any other list may then be the one that was meant.
    fn has_guessed_order(&self) -> bool {
        self.is_bare_order() && !self.answer.own[0].doubts.is_empty()
    }

    fn has_guessed_columns(&self) -> bool {
        self.answer.own.iter().any(|own| !own.has_named_columns())
    }

    fn is_informed(&self) -> bool {
        self.answer
            .algorithm()
            .is_none_or(|algorithm| algorithm.is_informed())
    }

    fn is_printed(&self, passage: &Passage) -> bool {
        /// A paragraph is broken into no more lines.
        const NEAR: usize = 12;
        let all = self.answer.passages;
        let index = all.partition_point(|other| other.ids.start < passage.ids.start);
        self.answer.prints.printed().holds(
            passage,
            &all[index.saturating_sub(NEAR)..all.len().min(index + NEAR)],
        )
    }

    fn leftovers(&self) -> Vec<Doubt> {
        if !self.mark.is_given() {
            return Vec::new();
        }
        let is_given = |passage: &Passage| {
            // Among the lines of a step, the key's own result would be a claim about that step.
            let is_in_steps = self.answer.zone(passage) == Zone::Work && self.is_of_steps();
            // Nor can a row that loses points be the key's, though it has the same words.
            let mut wrong = self.mark.rows().filter(|(_, wrong)| !wrong.is_empty());
            let is_wrong =
                wrong.any(|(row, _)| row.first.is_some_and(|id| passage.ids.contains(&id)));
            !is_in_steps && !is_wrong && self.is_printed(passage)
        };
        let left = self.ledger.left(self.answer.passages, is_given);
        left.take(MOST_DOUBTS).collect()
    }
}

fn quote(text: &str) -> String {
    excerpt(&crate::answer::quoted(text))
}

fn doubt(cause: fn(String) -> Cause, passage: &Passage) -> Doubt {
    let text = match &passage.matter {
        Matter::Unseen(text) => quote(text),
        _ => quote(&passage.text()),
    };
    Doubt::new(cause(text), Some(passage.at.clone()))
}
