//! A student's own short names: those that a legend gives, `D = Dakar, T = Thiès`, or that they use throughout.

use rustc_hash::FxHashMap;

use super::atom::{atoms, is_unspaced};
use super::lexicon::Lexicon;
use crate::base::name::fold;
use crate::files::{Body, Content};
use crate::problem::{Kind, State};

/// With fewer, `F = Fatick` may be a frontier.
const FEWEST: usize = 3;
const LONGEST_SHORT_NAME: usize = 4;
const LONGEST_LEGEND: usize = 2000;

/// The body with no legend and its names in full, and the short names that no legend gave. None if it has no short names.
pub fn written_out(body: &Body, lexicon: &Lexicon) -> Option<(Body, Vec<(String, State)>)> {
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
    let legends = body
        .blocks
        .iter()
        .filter_map(|block| legend(&block.content));
    for (short, state) in legends.flatten() {
        if *states.entry(short).or_insert(state) != state {
            return None;
        }
    }
    let has_legend = states.len() >= FEWEST;
    // A letter that fits one name is read where it stands, and so is told from "A" the word.
    states.retain(|short, own| has_legend && lexicon.resemblance(&atoms(short)).0 != [*own]);
    let habits = habits(body, lexicon);
    if !has_legend && habits.is_empty() {
        return None;
    }
    states.extend(
        habits
            .iter()
            .filter(|(short, _)| !states.contains_key(short))
            .cloned()
            .collect::<Vec<_>>(),
    );
    let mut body = body.clone();
    body.blocks
        .retain(|block| !has_legend || legend(&block.content).is_none());
    body.rewrite(|text| *text = with_names(text, &states, lexicon));
    Some((body, habits))
}

/// The short words that each start one name, if several are written more often than it is. A lone one may be a word.
fn habits(body: &Body, lexicon: &Lexicon) -> Vec<(String, State)> {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    let words = body.texts().flat_map(|text| text.split(is_break));
    words
        .filter(|word| word.len() > 1)
        .for_each(|word| *uses.entry(word).or_default() += 1);
    let habit = |&word: &&str| {
        let atoms = (word.chars().count() <= LONGEST_SHORT_NAME).then(|| atoms(word))?;
        let [state] = lexicon.resemblance(&atoms).0[..] else {
            return None;
        };
        // The `Mans` of `Le Mans` is no short name.
        let is_part = super::words(&lexicon.world.name(state)).contains(&fold(word));
        (!is_part && lexicon.name(&atoms).is_none()).then(|| (word.to_owned(), state))
    };
    let mut habits: Vec<_> = uses.keys().filter_map(habit).collect();
    habits.sort_unstable();
    let count = |word: &str| uses.get(word).copied().unwrap_or(0);
    let starts = habits.iter().filter(|(_, state)| lexicon.is_start(*state));
    let start = starts
        .map(|(short, _)| short.clone())
        .max_by_key(|short| count(short));
    let is_capital = |word: &String| word.starts_with(char::is_uppercase);
    habits.retain(|(short, _)| is_capital(short) == start.as_ref().is_none_or(is_capital));
    // One table of a paper may have short names, and another full ones.
    let has_start = start.is_some_and(|short| count(&short) > 2);
    let recurs = |(short, state): &&(String, State)| {
        count(short) > 1 && (has_start || count(short) > count(&lexicon.world.name(*state)))
    };
    if habits.iter().filter(recurs).count() < FEWEST {
        habits.clear();
    }
    habits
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
    let mut written = String::new();
    let pieces = Vec::from_iter(text.split_inclusive(is_break));
    let is_name = |at: usize| {
        pieces
            .get(at)
            .is_some_and(|own| lexicon.name(&atoms(own)).is_some())
    };
    for (at, piece) in pieces.iter().enumerate() {
        let word = piece.trim_end_matches(is_break);
        // `from Dakar to Touba`
        let is_word = || {
            piece.starts_with(char::is_lowercase) && is_name(at.wrapping_sub(1)) && is_name(at + 1)
        };
        match states.get(word).filter(|_| !is_word()) {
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

fn is_break(letter: char) -> bool {
    !letter.is_alphabetic() || is_unspaced(letter)
}
