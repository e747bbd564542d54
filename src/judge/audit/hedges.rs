//! Two states or two numbers may be two answers, in any language: `F 9 or 13`, `M / L`.
//!
//! A lone word or slash between them is a hedge, unless the answer often joins them so. This looks
//! at the text as it was written, whatever the reader made of it.

use rustc_hash::FxHashMap;

use super::Audit;
use super::sentences::Zone;
use crate::answer::atom::{Atom, AtomKind};
use crate::answer::entries::PARENT;
use crate::answer::token::{AND, FILLER, Token, Tokens};

/// These join two answers however often they come, and in brackets too: `F 9 (or 13)`.
pub(super) const OR: &str = "or ou oder";
/// The number after one of these counts something, and claims nothing.
pub(super) const NUMBERED: &str =
    "tour turn round etape step iteration table tableau figure question";
/// A word that joins so many pairs is a label, or the answer's own word for "and" or "via".
pub(super) const HABIT: usize = 3;

/// A line that names more states is a list of them, and no remark.
const LONGEST_REMARK: usize = 3;

/// Two neighbouring states or numbers, by their lexemes, and the one word or sign between them.
struct Pair<'a> {
    tokens: &'a Tokens,
    ends: [usize; 2],
    joint: &'a Atom,
}

impl Pair<'_> {
    /// A way of joining states says nothing of numbers.
    fn kind(&self) -> (&str, bool) {
        (&self.joint.folded, self.tokens.is_number(self.ends[1]))
    }
}

impl Audit<'_> {
    pub(super) fn hedges(&mut self, cells: &[(Zone, Tokens)]) {
        let mut suspects = Vec::new();
        for (zone, tokens) in cells {
            // Outside the work and the result, "M before L" is only a remark.
            let lists_states = *zone == Zone::Work
                || self.holds_path(tokens)
                || tokens.states().count() > LONGEST_REMARK;
            if tokens.indices().any(|index| is_queried(tokens, index)) {
                self.ledger.leave(&tokens.atoms);
            }
            let pairs = pairs(tokens).filter(|pair| match zone {
                Zone::Work => true,
                // The row of turn 0 may have passed for a title.
                Zone::Above => pair.joint.is_among(OR) && tokens.state(pair.ends[0]).is_some(),
                _ => !self.is_of_result(pair),
            });
            suspects.extend(pairs.filter(|pair| self.may_be_hedge(pair, lists_states)));
        }
        let mut uses: FxHashMap<_, usize> = FxHashMap::default();
        for pair in &suspects {
            *uses.entry(pair.kind()).or_default() += 1;
        }
        for pair in &suspects {
            if uses[&pair.kind()] < HABIT || pair.joint.is_among(OR) {
                self.ledger.leave(&pair.tokens.atoms);
            }
        }
    }

    /// "From P to O", or where states are numbers, "… 7, cost 11".
    fn is_of_result(
        &self,
        &Pair {
            tokens,
            ends: [one, other],
            joint,
        }: &Pair,
    ) -> bool {
        let is_cost = tokens
            .number(other)
            .is_some_and(|own| self.known.costs.contains(&own.value));
        let is_goal = |end| {
            tokens
                .state(end)
                .is_some_and(|state| self.lexicon.is_goal(state))
        };
        let is_start = tokens
            .state(one)
            .is_some_and(|state| self.lexicon.is_start(state));
        (is_start && is_goal(other) && joint.kind == AtomKind::Word)
            || (is_goal(one) && is_cost && tokens.before(one) != Some(Token::Colon))
    }

    fn may_be_hedge(&self, pair: &Pair, lists_states: bool) -> bool {
        let (tokens, [one, other]) = (pair.tokens, pair.ends);
        let are_states = tokens.state(one).and(tokens.state(other)).is_some();
        let are_numbers = tokens
            .number(one)
            .and(tokens.number(other))
            .is_some_and(|second| second.label.is_none());
        if pair.joint.is_among(OR) {
            true
        } else if [AND, PARENT, FILLER]
            .iter()
            .any(|words| pair.joint.is_among(words))
            || tokens.is_word_among(one.wrapping_sub(1), NUMBERED)
        {
            false
        } else if are_numbers && (one..other).any(|index| tokens.is_open(index)) {
            // The entry's own audit looks at a number in brackets: `F 9 (was 13)`.
            false
        } else if pair.joint.is("~") {
            true
        } else if are_states {
            lists_states || (are_numbers && tokens.before(one) == Some(Token::Colon))
        } else {
            are_numbers && !self.is_update(pair) && !is_working(pair)
        }
    }

    /// `F falls from 13 to 9`.
    fn is_update(&self, &Pair { tokens, ends, .. }: &Pair) -> bool {
        let [Some(old), Some(new)] = ends.map(|end| tokens.number(end)) else {
            return false;
        };
        let has_both = |state| {
            let nodes = self.known.of(state, usize::MAX);
            self.is_value_of(nodes.clone(), old) && self.is_value_of(nodes, new)
        };
        let subject = (0..ends[0]).rev().find_map(|index| tokens.state(index));
        tokens.before(ends[0]) == Some(Token::Word)
            && (!old.value.is_finite() || subject.is_some_and(has_both))
    }
}

/// `9 + 2 beats 15`: a sum that is weighed against a value, and given to no state.
fn is_working(&Pair { tokens, ends, .. }: &Pair) -> bool {
    tokens.states().next().is_none()
        && tokens
            .number(ends[0])
            .is_some_and(|own| own.terms.is_some())
}

/// `(L?)` or `(13?)`.
fn is_queried(tokens: &Tokens, index: usize) -> bool {
    let after = &tokens.atoms[tokens.lexemes[index].atoms.end..];
    (tokens.state(index).is_some() || tokens.is_number(index))
        && matches!(after, [mark, close, ..] if mark.is("?") && !mark.struck && close.is(")]"))
}

fn pairs(tokens: &Tokens) -> impl Iterator<Item = Pair<'_>> {
    let is_claim = |&index: &usize| {
        (tokens.state(index).is_some() || tokens.is_number(index)) && !tokens.atom(index).struck
    };
    let claims = tokens.indices().filter(is_claim);
    claims
        .clone()
        .zip(claims.skip(1))
        .filter_map(|(one, other)| {
            let between = tokens
                .atoms
                .get(tokens.lexemes[one].atoms.end..tokens.lexemes[other].atoms.start)?;
            let mut joints = between
                .iter()
                .filter(|atom| !atom.struck && (atom.kind == AtomKind::Word || atom.is("/~")));
            // After a label or a full stop, another value starts. So it does after `M waits,`.
            let is_apart = between.iter().any(|atom| atom.is(":=.。"))
                || between.last().is_some_and(|last| last.is(",;"));
            let joint = joints
                .next()
                .filter(|_| !is_apart && joints.next().is_none())?;
            Some(Pair {
                tokens,
                ends: [one, other],
                joint,
            })
        })
}
