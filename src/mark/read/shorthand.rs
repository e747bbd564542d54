//! A student's own short names, which a legend gives: `D = Dakar, Di = Diourbel, T = Thiès`.

use rustc_hash::FxHashMap;

use super::atom::atoms;
use super::lexicon::{Lexicon, Resemblance};
use crate::base::name::fold;
use crate::mark::page::{Cell, Content, Page};
use crate::problem::{Kind, State};

/// With fewer, `F = Fatick` may be a frontier.
const FEWEST: usize = 3;
const LONGEST_SHORT_NAME: usize = 4;
const LONGEST_LEGEND: usize = 2000;

/// The page with no legend, and its names in full. None if it has no legend.
pub fn written_out(page: &Page, lexicon: &Lexicon) -> Option<Page> {
    if lexicon.world.kind() != Kind::Graph {
        return None;
    }
    let mut states = FxHashMap::default();
    let legend = |content: &Content| match content {
        Content::Line(line) => pairs(line, lexicon),
        Content::Guess(_, lines) => {
            let pairs: Option<Vec<_>> = lines.iter().map(|line| pairs(line, lexicon)).collect();
            Some(pairs?.concat())
        }
        _ => None,
    };
    let legends = page
        .blocks
        .iter()
        .filter_map(|block| legend(&block.content));
    for (short, state) in legends.flatten() {
        if *states.entry(short).or_insert(state) != state {
            return None;
        }
    }
    if states.len() < FEWEST {
        return None;
    }
    // An abbreviation that fits one name is read where it stands, and so is told from "A" the word.
    states.retain(|short, own| {
        !matches!(lexicon.resemblance(&atoms(short)), Resemblance::One((state, _)) if state == *own)
    });
    let write_out = |text: &mut String| *text = with_names(text, &states, lexicon);
    let mut page = page.clone();
    page.blocks.retain(|block| legend(&block.content).is_none());
    for block in &mut page.blocks {
        let (rows, lines) = match &mut block.content {
            Content::Line(line) => (&mut [][..], std::slice::from_mut(line)),
            Content::Grid(rows) => (&mut rows[..], &mut [][..]),
            Content::Guess(rows, lines) => (&mut rows[..], &mut lines[..]),
            Content::Picture | Content::Drawing | Content::Unseen(_) => continue,
        };
        lines.iter_mut().for_each(write_out);
        for cell in rows.iter_mut().flatten() {
            if let Cell::Text(text) = cell {
                write_out(text);
            }
        }
    }
    Some(page)
}

/// What a line defines, if it does nothing else.
fn pairs(line: &str, lexicon: &Lexicon) -> Option<Vec<(String, State)>> {
    if line.len() > LONGEST_LEGEND || !line.contains(['=', ':']) {
        return None;
    }
    let pair = |short: &str, name: &str| {
        let short = short.trim().rsplit([' ', '(', ':']).next()?;
        let name = name.trim().trim_end_matches([')', '.']);
        let name_atoms = atoms(name);
        let (state, length) = lexicon.name(&name_atoms)?;
        let is_pair = length == name_atoms.len()
            && shortens(short, name)
            && lexicon.name(&atoms(short)).is_none();
        is_pair.then(|| (short.to_owned(), state))
    };
    let pieces = line.split([',', ';', '\t']);
    pieces
        .filter(|piece| !piece.trim().is_empty())
        .map(|piece| {
            let (left, right) = piece.rsplit_once(['=', ':'])?;
            let name = left.rsplit([':', '(']).next()?;
            pair(left, right).or_else(|| pair(right.trim_end_matches([')', '.']), name))
        })
        .collect()
}

/// Whether `short` is a capital, and then a few of the letters of `name` in their order.
fn shortens(short: &str, name: &str) -> bool {
    let name = fold(name);
    let mut letters = name.chars();
    short.starts_with(char::is_uppercase)
        && short.chars().count() <= LONGEST_SHORT_NAME
        && fold(short)
            .chars()
            .all(|own| own.is_alphabetic() && letters.any(|letter| letter == own))
}

fn with_names(text: &str, states: &FxHashMap<String, State>, lexicon: &Lexicon) -> String {
    let is_break = |letter: char| !letter.is_alphabetic();
    let mut written = String::new();
    for piece in text.split_inclusive(is_break) {
        let word = piece.trim_end_matches(is_break);
        match states.get(word) {
            // `A*` and `C'est` name no state.
            Some(&state) if !piece.ends_with(['*', '\'', '’']) => {
                written += &lexicon.world.name(state);
                written += &piece[word.len()..];
            }
            _ => written += piece,
        }
    }
    written
}
