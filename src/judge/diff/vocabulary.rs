//! With no problem file, the names are learnt from the two traces themselves.

use crate::answer::header;
use crate::answer::lexicon::Numerals;
use crate::problem::graph::Traffic;
use crate::problem::space::Formulation;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::lexicon::Lexicon;
use crate::answer::section::Label;
use crate::answer::token::FILLER;
use crate::answer::token::{Notation, Token, Tokens};
use crate::base::name;
use crate::files::{Body, Content};
use crate::problem::World;
use crate::problem::graph::{Graph, NamedVertex};
use crate::problem::grid::{Grid, GridLayout, Moves, Naming};
use crate::problem::puzzle::{MAX_SIDE, Puzzle};

const POPPED: [Role; 2] = [Role::Popped, Role::Order];
const LISTS: [Role; 7] = [
    Role::Popped,
    Role::Frontier,
    Role::Reached,
    Role::Expanded,
    Role::Visited,
    Role::Path,
    Role::Order,
];

pub fn learn(expected: &Body, answer: &Body) -> Lexicon {
    let (own, popped) = (
        state_cells(expected, &LISTS),
        state_cells(expected, &POPPED),
    );
    let decimal = own.iter().any(|cell| {
        cell.contains(" ; ") && cell.contains(',')
            || cell
                .as_bytes()
                .windows(3)
                .any(|three| three[1] == b'.' && three[2].is_ascii_digit())
    });
    let numerals = if decimal {
        Numerals::Decimal
    } else {
        Numerals::Whole
    };
    let lexicon = match figures(&popped).or_else(|| {
        tuples(
            &popped,
            &[own.clone(), state_cells(answer, &LISTS)].concat(),
        )
    }) {
        Some(world) => {
            let has_roots = own
                .iter()
                .any(|cell| cell.contains("414") || cell.contains("828"));
            Lexicon::new(
                &Arc::new(world),
                if has_roots {
                    Numerals::Rounded
                } else {
                    numerals
                },
            )
        }
        None => lexicon(
            &names(&popped, &own, &state_cells(answer, &LISTS)),
            numerals,
        ),
    };
    let first = |cell: &String| {
        Cell::parse(&cell.as_str().into(), &lexicon, Notation::Valued)
            .states()
            .first()
            .copied()
    };
    let start = popped.iter().chain(&own).find_map(first);
    lexicon.starting_at(start)
}

/// By their folded forms.
fn names(popped: &[String], own: &[String], others: &[String]) -> BTreeMap<String, String> {
    let mut names = BTreeMap::new();
    let add = |name: &str, names: &mut BTreeMap<String, String>| {
        let folded = name::fold(name);
        if folded.contains(char::is_alphanumeric) && !FILLER.split(' ').any(|word| word == folded) {
            names.entry(folded).or_insert_with(|| name::tidy(name));
        }
    };
    // Only the popped column shows where a name of several words ends.
    for cell in popped.iter().filter(|cell| !cell.contains([',', '→', '>'])) {
        add(&leading_name(cell), &mut names);
    }
    if popped
        .iter()
        .any(|cell| cell.starts_with(|letter: char| letter.is_ascii_digit()))
    {
        for piece in own
            .iter()
            .chain(others)
            .flat_map(|cell| cell.split([',', ';', '–', '→', '>']))
        {
            add(
                &leading_name(piece.trim_start_matches(|sign: char| !sign.is_alphanumeric())),
                &mut names,
            );
        }
    }
    let has_small_names = names
        .values()
        .any(|name| name.starts_with(char::is_lowercase));
    for cells in [own, others] {
        let lexicon = lexicon(&names, Numerals::Whole);
        for cell in cells {
            let tokens = Tokens::read(&cell.as_str().into(), &lexicon, Notation::Valued);
            let is_name = |&index: &usize| {
                tokens.token(index) == Some(Token::Word)
                    && (has_small_names || tokens.atom(index).is_capital())
            };
            (0..tokens.lexemes.len())
                .filter(is_name)
                .for_each(|index| add(&whole_word(&tokens, index), &mut names));
        }
    }
    names
}

/// The grid or the puzzle whose states these cells list, if they list cells or boards.
fn figures(cells: &[String]) -> Option<World> {
    const SIDE: u32 = 1024;
    let first = cells
        .iter()
        .find(|cell| cell.contains(char::is_numeric))?
        .trim();
    let layout = GridLayout {
        width: SIDE,
        height: SIDE,
        naming: Naming::Xy,
    };
    if first.starts_with('(') && layout.state(first.split_inclusive(')').next()?).is_ok() {
        return Some(World::Grid(
            Grid::new(layout, Moves::straight(), |_, _| 1).into(),
        ));
    }
    let board = first
        .split(|sign: char| !sign.is_ascii_digit() && !" /".contains(sign))
        .next()?;
    let (rows, columns) = (
        board.split('/').count(),
        board.split('/').next()?.split_whitespace().count(),
    );
    let is_board = (2..=MAX_SIDE).contains(&rows) && (1..=MAX_SIDE).contains(&columns);
    is_board.then(|| World::Puzzle(Puzzle::new(rows, columns, &[]).into()))
}

/// The space whose states these cells list, if the popped ones are values in brackets, such as `(3, 3, L)`.
fn tuples(popped: &[String], all: &[String]) -> Option<World> {
    fn within_brackets(cell: &str) -> impl Iterator<Item = Vec<&str>> {
        let groups = cell
            .split('(')
            .skip(1)
            .filter_map(|group| Some(group.split_once(')')?.0));
        groups
            .filter(|group| !group.contains('='))
            .map(|group| group.split([',', ';']).map(str::trim).collect())
    }
    let first = popped
        .iter()
        .find(|cell| cell.contains(char::is_alphanumeric))?
        .trim();
    let length = within_brackets(first).next()?.len();
    if !first.starts_with('(') || length < 2 {
        return None;
    }
    let mut columns = vec![BTreeSet::new(); length];
    for values in all
        .iter()
        .flat_map(|cell| within_brackets(cell))
        .filter(|values| values.len() == length)
    {
        for (column, value) in columns.iter_mut().zip(values) {
            column.insert(name::tidy(value));
        }
    }
    if columns.iter().any(BTreeSet::is_empty) {
        return None;
    }
    Formulation::of_values(&columns).map(|space| World::Space(space.into()))
}

fn lexicon(names: &BTreeMap<String, String>, numerals: Numerals) -> Lexicon {
    let nodes = names
        .values()
        .map(|name| NamedVertex {
            name: name.clone(),
            place: None,
        })
        .collect();
    Lexicon::new(
        &Arc::new(World::Graph(Arc::new(Graph::new(
            nodes,
            &[],
            Traffic::OneWay,
        )))),
        numerals,
    )
}

/// The cells whose headings say that they list states. With no such heading, all that could.
fn state_cells(page: &Body, roles: &[Role]) -> Vec<String> {
    let (mut named, mut others, mut columns) = (Vec::new(), Vec::new(), None);
    for block in &page.blocks {
        match &block.content {
            Content::Grid(rows) | Content::Guess(rows, _) => {
                for (index, row) in rows.iter().enumerate() {
                    let cells: Vec<_> = row.iter().map(|cell| cell.text().to_owned()).collect();
                    match (header::columns(&cells), &columns) {
                        (Some(header), _) => columns = Some(header),
                        _ if cells
                            .first()
                            .is_some_and(|first| Label::of(first) == Label::Total)
                            || cells.iter().filter(|cell| !cell.is_empty()).count() < 2 => {}
                        (None, Some(columns)) => named.extend(
                            cells
                                .into_iter()
                                .zip(columns)
                                .filter(|(_, column)| roles.contains(&column.role))
                                .map(|(cell, _)| cell),
                        ),
                        (None, None) => others.extend(
                            cells
                                .into_iter()
                                .filter(|cell| index > 0 && cell.contains(char::is_alphabetic)),
                        ),
                    }
                }
            }
            Content::Line(line)
                if line.contains([',', '>', '→', '–', '-']) || page.blocks.len() == 1 =>
            {
                others.extend(line.rsplit(':').next().map(|list| list.trim().to_owned()));
            }
            _ => {}
        }
    }
    if columns.is_some() { named } else { others }
}

/// `Rimnicu Vilcea` in `Rimnicu Vilcea (g=220) goal`.
fn leading_name(cell: &str) -> String {
    let before = cell.split(['(', ':', '=', '✓']).next().unwrap_or_default();
    let is_name = |&(index, word): &(usize, &str)| {
        index == 0
            || !(word.starts_with(|letter: char| letter.is_ascii_digit())
                || ["but", "goal", "g", "h", "f"].contains(&word))
    };
    before
        .split_whitespace()
        .enumerate()
        .take_while(is_name)
        .map(|(_, word)| word)
        .collect::<Vec<_>>()
        .join(" ")
}

/// A word with the digits that touch it, as in `N10`; unless it is one letter, as in `F9`.
fn whole_word(tokens: &Tokens, index: usize) -> String {
    let word = tokens.text(index..index + 1).to_string();
    let touches =
        matches!(tokens.token(index + 1), Some(Token::Number(_))) && !tokens.atom(index + 1).spaced;
    let is_valued = matches!(
        tokens.token(index + 2),
        Some(Token::Number(_) | Token::Open(_) | Token::Colon)
    );
    if touches
        && (is_valued
            || tokens
                .lexemes
                .iter()
                .all(|lexeme| lexeme.token.state().is_none_or(|_| lexeme.atoms.len() > 1)))
    {
        word + &tokens.atom(index + 1).written
    } else {
        word
    }
}
