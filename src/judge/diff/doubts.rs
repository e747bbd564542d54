//! What a table holds that the comparison did not look at.

use rustc_hash::FxHashSet;

use crate::answer::atom::among;
use crate::answer::cell::Cell;
use crate::answer::chain::{PATH, Sentence};
use crate::answer::doubt::{Cause, Doubt};
use crate::answer::lexicon::Lexicon;
use crate::answer::passage::{Matter, Passage};
use crate::answer::result::{COST, NODES, ResultContext, STEPS, Stated, sentences};
use crate::answer::row::{Row, WrittenCell};
use crate::answer::token::Token;
use crate::answer::{Section, words};
use crate::judge::audit::entries::{AuditedEntry, usual_count};
use crate::judge::audit::ledger::Ledger;
use crate::problem::State;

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
    for section in sections {
        let stated = Stated::read(&section.below, lexicon, ResultContext::default());
        doubts.extend(
            stated
                .doubts
                .iter()
                .cloned()
                .map(|cause| Doubt::new(cause, None)),
        );
        check_result(section, &stated, lexicon, &mut ledger);
        let Some(layout) = &section.layout else {
            continue;
        };
        let column = |cell: fn(&Row) -> &Option<WrittenCell>| {
            layout.rows.iter().flat_map(cell).collect::<Vec<_>>()
        };
        let last_columns = layout
            .last_columns
            .iter()
            .map(|last| last.cells.iter().flatten().collect());
        for column in [column(|row| &row.popped), column(|row| &row.frontier)]
            .into_iter()
            .chain(last_columns)
        {
            check_column(
                &Vec::from_iter(column.iter().map(|written| &written.cell)),
                &mut ledger,
            );
        }
    }
    let shared: FxHashSet<_> = other.iter().map(|passage| words(&passage.text())).collect();
    let left = ledger
        .left(passages)
        .filter(|(passage, _)| !shared.contains(&words(&passage.text())));
    doubts.extend(left.map(|(passage, cause)| Doubt::new(cause.clone(), Some(passage.at.clone()))));
    let pictures = passages
        .iter()
        .filter(|passage| matches!(passage.matter, Matter::Picture));
    doubts.extend(pictures.map(|passage| Doubt::new(Cause::Picture, Some(passage.at.clone()))));
    doubts.truncate(MOST);
    doubts
}

/// With no map, nothing is entailed but the column's own habits.
fn check_column(cells: &[&Cell], ledger: &mut Ledger) {
    let entries = |cell: &&Cell| {
        Vec::from_iter(
            cell.items
                .iter()
                .filter_map(|item| AuditedEntry::of(item, cell)),
        )
    };
    let entries: Vec<_> = cells.iter().map(entries).collect();
    let usual = usual_count(entries.iter().flatten());
    for (Cell { tokens, .. }, entries) in cells.iter().zip(entries) {
        for entry in entries {
            if entry.is_overfull(usual) {
                ledger.leave(tokens, entry.lexemes);
            } else {
                ledger.take_lexemes(tokens, entry.lexemes);
            }
        }
        let is_dropped = |&index: &usize| match tokens.lexemes[index].token {
            Token::Number(number) => number.value.is_finite(),
            token => {
                token.state().is_some()
                    && tokens
                        .lexemes
                        .iter()
                        .filter(|other| other.token.is_word())
                        .count()
                        < 2
            }
        };
        if (0..tokens.lexemes.len())
            .filter(is_dropped)
            .any(|index| !ledger.has(tokens.atom(index)) && tokens.atom(index).id.is_some())
        {
            ledger.leave(tokens, 0..tokens.lexemes.len());
        }
    }
}

/// Only one path and one cost are compared. A line that gives another is left over.
fn check_result(section: &Section, stated: &Stated, lexicon: &Lexicon, ledger: &mut Ledger) {
    for line in section
        .below
        .iter()
        .flat_map(|line| sentences(line, lexicon))
    {
        let Sentence { tokens, chains } = &line.sentence;
        let paths: Vec<_> = chains
            .iter()
            .filter(|chain| chain.has_links && chain.states.len() > 2)
            .collect();
        let is_other = |states: &[State]| {
            stated
                .path
                .as_ref()
                .is_some_and(|path| path != states && !path.iter().rev().eq(states))
        };
        let is_other_cost = |index: usize| {
            matches!(tokens.token(index), Some(Token::Number(number)) if Some(number.value) != stated.cost)
                && paths.iter().all(|path| !path.lexemes.contains(&index))
                && !tokens.atom(index).struck
                && ![STEPS, NODES].iter().any(|words| line.has(words))
        };
        if (line.has(PATH) && !line.is_aside() && paths.iter().any(|path| is_other(&path.states)))
            || (stated.path.is_some()
                && line.words.first().is_some_and(|word| among(word, COST))
                && (0..tokens.lexemes.len()).any(is_other_cost))
        {
            ledger.leave(tokens, 0..tokens.lexemes.len());
        }
    }
}
