//! With no problem file, the names are learnt from the two traces themselves.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::mark::read::cell::Cell;
use crate::mark::read::heading::Role;
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::script::Label;
use crate::mark::read::{Script, Unreadable};
use crate::name;
use crate::problem::World;
use crate::problem::graph::{Graph, Node};
use crate::problem::grid::{Grid, Layout, Moves, Naming};
use crate::problem::puzzle::{MAX_SIDE, Puzzle};

/// Rounds of learning. Each adds, for each cell, the first word that it could not read.
const ROUNDS: usize = 50;

pub fn learn(expected: &Script, answer: &Script) -> Lexicon {
    let cells = |script| {
        state_cells(
            script,
            &[Role::Popped, Role::Frontier, Role::Reached, Role::Expanded, Role::Visited, Role::Path, Role::Order],
        )
    };
    let (own, others) = (cells(expected), cells(answer));
    let is_numeric = state_cells(expected, &[Role::Popped, Role::Order])
        .iter()
        .any(|cell| cell.starts_with(|letter: char| letter.is_ascii_digit()));
    let decimal = own.iter().any(|cell| {
        cell.contains(" ; ") && cell.contains(',')
            || cell.as_bytes().windows(3).any(|three| three[1] == b'.' && three[2].is_ascii_digit())
    });

    if let Some(world) = figures(&state_cells(expected, &[Role::Popped, Role::Order])) {
        let has_roots = own.iter().any(|cell| cell.contains("414") || cell.contains("828"));
        return Lexicon::new(&Arc::new(world), decimal || has_roots, has_roots);
    }
    let mut names = BTreeMap::new();
    let add = |name: &str, names: &mut BTreeMap<String, String>| {
        names.entry(name::fold(name)).or_insert_with(|| name::tidy(name));
    };
    // Only the popped column shows where a name of several words ends.
    for cell in state_cells(expected, &[Role::Popped]) {
        add(&leading_name(&cell), &mut names);
    }
    if is_numeric {
        let pieces = own.iter().chain(&others).flat_map(|cell| cell.split([',', ';', '–', '→', '>']));
        pieces.for_each(|piece| {
            add(&leading_name(piece.trim_start_matches(|sign: char| !sign.is_alphanumeric())), &mut names)
        });
    }
    names.retain(|name, _| name.contains(char::is_alphanumeric) && name != "init");

    for unread in [own, others] {
        let mut unread: Vec<_> = unread.iter().collect();
        for _ in 0..ROUNDS {
            if unread.is_empty() {
                break;
            }
            let lexicon = lexicon(&names, decimal);
            unread.retain(|cell| match Cell::read(cell, &lexicon, true) {
                Err(Unreadable::Cell { word, .. }) if word.starts_with(char::is_alphabetic) => {
                    add(whole_word(cell, &word), &mut names);
                    true
                }
                _ => false,
            });
        }
    }
    lexicon(&names, decimal)
}

/// The grid or the puzzle whose states these cells list, if they list cells or boards.
fn figures(cells: &[String]) -> Option<World> {
    const SIDE: u32 = 1024;
    let first = cells.iter().find(|cell| cell.contains(char::is_numeric))?.trim();
    let layout = Layout { width: SIDE, height: SIDE, naming: Naming::Xy };
    if first.starts_with('(') && layout.state(first.split_inclusive(')').next()?).is_ok() {
        return Some(World::Grid(Grid::new(layout, Moves::straight(), |_, _| 1).into()));
    }
    let board = first.split(|sign: char| !sign.is_ascii_digit() && !" /".contains(sign)).next()?;
    let (rows, columns) = (board.split('/').count(), board.split('/').next()?.split_whitespace().count());
    let is_board = (2..=MAX_SIDE).contains(&rows) && (1..=MAX_SIDE).contains(&columns);
    is_board.then(|| World::Puzzle(Puzzle::new(rows, columns, &[]).into()))
}

fn lexicon(names: &BTreeMap<String, String>, decimal: bool) -> Lexicon {
    let nodes = names.values().map(|name| Node { name: name.clone(), place: None }).collect();
    Lexicon::new(&Arc::new(World::Graph(Arc::new(Graph::new(nodes, &[], true)))), decimal, false)
}

/// The cells that list states; or, with no table, the lines that could.
fn state_cells(script: &Script, roles: &[Role]) -> Vec<String> {
    if script.sections.is_empty() && roles.contains(&Role::Order) {
        let lists = script.lines.iter().map(|line| line.rsplit(':').next().unwrap_or_default().trim());
        return lists
            .filter(|list| list.contains([',', '>', '→', '–', '-']) || script.lines.len() == 1)
            .map(str::to_owned)
            .collect();
    }
    let mut cells = Vec::new();
    for section in &script.sections {
        for row in section.rows.iter().filter(|row| Label::of(&row[0]) != Label::Total) {
            cells.extend(
                row.iter()
                    .zip(&section.columns)
                    .filter(|(_, column)| roles.contains(&column.role))
                    .map(|(cell, _)| cell.clone()),
            );
        }
    }
    cells
}

/// `Rimnicu Vilcea` in `Rimnicu Vilcea (g=220) goal`.
fn leading_name(cell: &str) -> String {
    let before = cell.split(['(', ':', '=', '✓']).next().unwrap_or_default();
    let is_name = |&(index, word): &(usize, &str)| {
        index == 0
            || !(word.starts_with(|letter: char| letter.is_ascii_digit())
                || ["but", "goal", "g", "h", "f"].contains(&word))
    };
    before.split_whitespace().enumerate().take_while(is_name).map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

/// `word` with the digits that touch it, as in `N10`.
fn whole_word<'a>(cell: &'a str, word: &'a str) -> &'a str {
    let runs = cell.split(|letter: char| !letter.is_alphanumeric());
    runs.filter(|run| run.strip_prefix(word).is_some_and(|rest| rest.bytes().all(|digit| digit.is_ascii_digit())))
        .min_by_key(|run| run.len())
        .unwrap_or(word)
}
