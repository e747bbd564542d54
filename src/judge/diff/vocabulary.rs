//! With no problem file, the names are learnt from the two traces themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::answer::cell::Cell;
use crate::answer::header;
use crate::answer::heading::{Column, Role};
use crate::answer::lexicon::{Lexicon, Numerals};
use crate::answer::section::RowLabel;
use crate::answer::{quoted, saved};

use crate::answer::token::{FILLER, NumberStyle, Token, Tokens};
use crate::base::name;
use crate::files::{Body, Content, GridCell};
use crate::problem::World;
use crate::problem::graph::{Graph, NamedVertex, Traffic};
use crate::problem::grid::{Grid, GridLayout, Moves, Naming};
use crate::problem::puzzle::{MAX_SIDE, Puzzle};
use crate::problem::space::Formulation;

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
    let popped = state_cells(expected, &POPPED);
    let [own, others] = [expected, answer].map(|body| state_cells(body, &LISTS));
    let [(own_names, numbers), (other_names, _)] = [expected, answer].map(saved_values);
    let exact = [&own_names[..], &other_names].concat();
    let numerals = match own.iter().chain(&numbers).any(|cell| has_decimals(cell)) {
        true => Numerals::Decimal,
        false => Numerals::Whole,
    };
    let samples = if own_names.is_empty() {
        &popped
    } else {
        &own_names
    };
    let world = grid_or_puzzle(samples)
        .or_else(|| tuples(samples, &[&own[..], &others, &exact].concat()))
        .filter(|world| exact.iter().all(|name| world.state(name).is_ok()));
    let lexicon = match world {
        Some(world) if own.iter().chain(&numbers).any(|cell| has_root(cell)) => {
            Lexicon::new(&Arc::new(world), Numerals::Rounded)
        }
        Some(world) => Lexicon::new(&Arc::new(world), numerals),
        None => lexicon(&names(&exact, &popped, &own, &others), numerals),
    };
    let first = |cell: &String| {
        let cell = Cell::parse(&cell.as_str().into(), &lexicon, NumberStyle::Valued);
        cell.states().first().copied()
    };
    let start = match own_names.first() {
        Some(name) => lexicon.world.state(name).ok(),
        None => popped.iter().chain(&own).find_map(first),
    };
    lexicon.starting_at(start)
}

/// The names and the numbers of a file's JSON, each once.
fn saved_values(body: &Body) -> (Vec<String>, Vec<String>) {
    let (mut names, mut numbers, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    if let Some(document) = body.data() {
        saved::each_value(document, &mut |value| match value.as_str() {
            _ if !seen.insert(value) => {}
            Some(name) => names.push(quoted(name)),
            None => numbers.push(value.to_string()),
        });
    }
    (names, numbers)
}

/// Whether it has a decimal point, or a comma in a list whose items are set apart by semicolons.
fn has_decimals(cell: &str) -> bool {
    let mut threes = cell.as_bytes().windows(3);
    (cell.contains(" ; ") && cell.contains(','))
        || threes.any(|three| three[1] == b'.' && three[2].is_ascii_digit())
}

/// Whether it has the decimals of √2 or of 2√2, which diagonals give.
fn has_root(cell: &str) -> bool {
    cell.contains("414") || cell.contains("828")
}

/// By their folded forms. The `exact` ones need no guessing.
fn names(
    exact: &[String],
    popped: &[String],
    own: &[String],
    others: &[String],
) -> BTreeMap<String, String> {
    let mut names = BTreeMap::new();
    for name in exact {
        // Two names may differ only by case or by an accent.
        match names.get(&name::fold(name)) {
            Some(other) if other != name => names.insert(format!("{name}\n"), name.clone()),
            _ => names.insert(name::fold(name), name.clone()),
        };
    }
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
    let is_numbered = |cell: &String| cell.starts_with(|sign: char| sign.is_ascii_digit());
    if popped.iter().any(is_numbered) {
        let cells = own.iter().chain(others);
        for piece in cells.flat_map(|cell| cell.split([',', ';', '–', '→', '>'])) {
            let piece = piece.trim_start_matches(|sign: char| !sign.is_alphanumeric());
            add(&leading_name(piece), &mut names);
        }
    }
    let has_small_names = names
        .values()
        .any(|name| name.starts_with(char::is_lowercase));
    for cells in [own, others] {
        let lexicon = lexicon(&names, Numerals::Whole);
        for cell in cells {
            let tokens = Tokens::read(&cell.as_str().into(), &lexicon, NumberStyle::Valued);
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
fn grid_or_puzzle(cells: &[String]) -> Option<World> {
    /// The true size is not known, so the grid is taken to be larger than any in an exercise.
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
    let vertex = |name| NamedVertex { name, place: None };
    let nodes = names.values().cloned().map(vertex).collect();
    let graph = Graph::new(nodes, &[], Traffic::OneWay);
    Lexicon::new(&Arc::new(World::Graph(graph.into())), numerals)
}

/// The cells whose headings say that they list states. With no such heading, all that could.
fn state_cells(body: &Body, roles: &[Role]) -> Vec<String> {
    let (mut named, mut others, mut columns) = (Vec::new(), Vec::new(), None::<Vec<Column>>);
    for block in &body.blocks {
        if let Content::Line(line) = &block.content
            && (line.contains([',', '>', '→', '–', '-']) || body.blocks.len() == 1)
        {
            others.extend(line.rsplit(':').next().map(|list| list.trim().to_owned()));
        }
        let (Content::Grid(rows) | Content::Guess(rows, _)) = &block.content else {
            continue;
        };
        for (index, row) in rows.iter().enumerate() {
            let cells = Vec::from_iter(row.iter().map(GridCell::text).map(str::to_owned));
            if let Some(header) = header::columns(&cells) {
                columns = Some(header);
            } else if !may_be_a_turn(&cells) {
                continue;
            } else if let Some(columns) = &columns {
                let headed = cells.into_iter().zip(columns);
                named.extend(
                    headed.filter_map(|(cell, own)| roles.contains(&own.role).then_some(cell)),
                );
            } else if index > 0 {
                others.extend(
                    cells
                        .into_iter()
                        .filter(|cell| cell.contains(char::is_alphabetic)),
                );
            }
        }
    }
    if columns.is_some() { named } else { others }
}

/// A title fills one cell, and a total lists no states.
fn may_be_a_turn(cells: &[String]) -> bool {
    cells.iter().filter(|cell| !cell.is_empty()).count() > 1
        && RowLabel::of(&cells[0]) != RowLabel::Total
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
