//! What a table holds that the comparison did not look at.

use rustc_hash::FxHashSet;

use crate::answer::atom::among;
use crate::answer::cell::Cell;
use crate::answer::chain::{Chain, PATH, Sentence};
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::lexicon::Lexicon;
use crate::answer::passage::{Matter, Passage};
use crate::answer::result::{COST, NODES, ResultContext, STEPS, Stated, sentences};
use crate::answer::row::WrittenCell;
use crate::answer::token::{Token, Tokens};
use crate::answer::{Section, words};
use crate::judge::audit::entries::{AuditedEntry, usual_count};
use crate::judge::audit::ledger::Ledger;
use crate::problem::State;

/// The doubts that are listed for one file.
const MOST: usize = 5;

/// The doubts on one file. A row that `other` has too, word for word, needs no comparing.
pub fn doubts(
    sections: &[Section],
    passages: &[Passage],
    other: &[Passage],
    lexicon: &Lexicon,
) -> Vec<Doubt> {
    let mut ledger = Ledger::new(passages);
    let mut doubts = Vec::new();
    for section in sections.iter().filter(|own| !own.is_of_data()) {
        let stated = Stated::read(&section.below, lexicon, ResultContext::default());
        let causes = stated.doubts.iter().cloned();
        doubts.extend(causes.map(|cause| Doubt::new(cause, None)));
        check_remarks(section, &stated, lexicon, &mut ledger);
        let Some(layout) = &section.layout else {
            continue;
        };
        check_column(layout.rows.iter().map(|row| &row.popped), &mut ledger);
        check_column(layout.rows.iter().map(|row| &row.frontier), &mut ledger);
        for last in &layout.last_columns {
            check_column(last.cells.iter(), &mut ledger);
        }
    }
    let shared: FxHashSet<_> = other.iter().map(|passage| words(&passage.text())).collect();
    doubts.extend(ledger.left(passages, |passage| shared.contains(&words(&passage.text()))));
    let pictures = passages
        .iter()
        .filter(|passage| matches!(passage.matter, Matter::Picture));
    doubts.extend(pictures.map(|passage| Doubt::new(Cause::Picture, Some(passage.at.clone()))));
    doubts.truncate(MOST);
    doubts
}

/// With no map, nothing is entailed but the column's own habits.
fn check_column<'a>(cells: impl Iterator<Item = &'a Option<WrittenCell>>, ledger: &mut Ledger) {
    let cells = Vec::from_iter(cells.flatten().map(|written| &written.cell));
    let entries = Vec::from_iter(cells.iter().map(|cell| AuditedEntry::all_in(cell)));
    let usual = usual_count(entries.iter().flatten());
    for (Cell { tokens, .. }, entries) in cells.iter().zip(entries) {
        for entry in entries {
            let holds = !entry.is_overfull(usual);
            ledger.settle(tokens, entry.lexemes, holds);
        }
        if has_dropped_claim(tokens, ledger) {
            ledger.leave(&tokens.atoms);
        }
    }
}

/// Whether a cell has a number or a state that no entry took. Among several words, a state is part of a remark.
fn has_dropped_claim(tokens: &Tokens, ledger: &Ledger) -> bool {
    let is_remark = tokens
        .lexemes
        .iter()
        .filter(|own| own.token.is_word())
        .count()
        > 1;
    tokens.lexemes.iter().enumerate().any(|(index, lexeme)| {
        let is_claim = match lexeme.token {
            Token::Number(number) => number.value.is_finite(),
            token => token.state().is_some() && !is_remark,
        };
        is_claim && !ledger.has(tokens.atom(index)) && tokens.atom(index).id.is_some()
    })
}

/// Only one path and one cost are compared. Any other list of states, or number beside a state, is left over.
fn check_remarks(section: &Section, stated: &Stated, lexicon: &Lexicon, ledger: &mut Ledger) {
    for line in section
        .below
        .iter()
        .flat_map(|line| sentences(line, lexicon))
    {
        let Sentence { tokens, chains } = &line.sentence;
        let opens_result = |word: &String| among(word, COST) || among(word, PATH);
        let is_on_search = line.words.first().is_some_and(opens_result)
            || (section.layout.is_some() && is_remark(tokens, &line.words));
        let has_other_list = chains.iter().any(|chain| is_other_list(chain, stated));
        let may_count = line.has(STEPS) || line.has(NODES);
        if is_on_search
            && !line.is_aside()
            && (has_other_list || has_other_number(tokens, stated, may_count))
        {
            ledger.leave(&tokens.atoms);
        }
    }
}

/// Whether a sentence says something of a state.
fn is_remark(tokens: &Tokens, words: &[String]) -> bool {
    (0..tokens.lexemes.len()).any(|index| tokens.is_plain_name(index))
        && words
            .iter()
            .any(|word| word.starts_with(char::is_alphabetic))
}

/// Two states are only an edge. More are a list, which may be the stated path either way round.
fn is_other_list(Chain { states, .. }: &Chain, stated: &Stated) -> bool {
    let is_path = |path: &Vec<State>| path == states || path.iter().rev().eq(states);
    states.len() > 2 && !stated.path.iter().any(is_path)
}

/// In a sentence that `may_count` steps or nodes, only a false sum is one.
fn has_other_number(tokens: &Tokens, stated: &Stated, may_count: bool) -> bool {
    (0..tokens.lexemes.len()).any(|index| match tokens.lexemes[index].token {
        Token::Number(number) if !tokens.atom(index).struck => {
            number.is_false_sum || (Some(number.value) != stated.cost && !may_count)
        }
        _ => false,
    })
}
