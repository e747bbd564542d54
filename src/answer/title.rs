//! Which search the text above a table announces.

use super::atom::{among, words};
use super::fragment::Fragment;
use super::lexicon::Lexicon;
use super::token::{NumberStyle, Tokens};
use crate::engine::rules::Algorithm;

/// In bytes. A search that a line names any later is only mentioned.
const NAMING: usize = 300;

fn opening(line: &str) -> Vec<String> {
    words(&line[..line.floor_char_boundary(NAMING)])
}

/// The algorithm that a title names, if it names just one.
pub fn algorithm(line: &str) -> Option<Algorithm> {
    algorithm_in(&opening(line))
}

fn algorithm_in(words: &[String]) -> Option<Algorithm> {
    let has = |phrases: &str| {
        let is_at = |phrase: &str, at: usize| {
            phrase
                .split(' ')
                .eq(words[at..].iter().take(phrase.split(' ').count()))
        };
        let stands = |phrase: &str| {
            (0..words.len()).any(|at| phrase.starts_with(&words[at]) && is_at(phrase, at))
        };
        phrases.split(", ").any(stands)
    };
    let deepens = has("ids, iddfs, iteratif, iterative");
    let is_astar = has("a*, astar, a star, a etoile");
    let is_limited = has("dls, limitee, limited");
    let is_two_way = has("bidirectional, bidirectionnelle, bidirectionnel");
    let is_by_breadth = has("bfs, largeur, breadth, breitensuche, anchura, largura, ampiezza");
    let is_by_depth =
        has("dfs, en profondeur, depth first, tiefensuche, en profundidad, em profundidade");
    let named = [
        (Algorithm::Dls, is_limited && !deepens),
        (Algorithm::Rbfs, has("rbfs, recursive best first")),
        (Algorithm::Beam, has("beam, faisceau")),
        (Algorithm::Bidirectional, is_two_way),
        (Algorithm::Bfs, is_by_breadth),
        (Algorithm::Dfs, is_by_depth && !deepens && !is_limited),
        (Algorithm::Ids, deepens && !is_astar),
        (
            Algorithm::Ucs,
            has("ucs, uniforme, uniform, dijkstra") && !is_two_way,
        ),
        (
            Algorithm::Greedy,
            has("greedy, glouton, gloutonne, gbfs, voraz, gulosa"),
        ),
        (Algorithm::Astar, is_astar && !deepens),
        (
            Algorithm::Idastar,
            has("ida*, idastar, ida") || (is_astar && deepens),
        ),
    ];
    let mut found = named.into_iter().filter(|&(_, named)| named);
    found
        .next()
        .filter(|_| found.next().is_none())
        .map(|(algorithm, _)| algorithm)
}

/// The algorithm that the text above a table announces.
pub fn announced(above: &[Fragment]) -> Option<Algorithm> {
    above.iter().rev().find_map(|line| algorithm(line))
}

/// The deepening search whose round a line announces, as "Limit 2" does.
pub fn round(line: &str) -> Option<Algorithm> {
    let words = opening(line);
    let opens_with = |list| words.iter().take(3).any(|word| among(word, list));
    if opens_with("limite limit") {
        Some(Algorithm::Ids)
    } else if opens_with("seuil threshold") {
        Some(Algorithm::Idastar)
    } else {
        None
    }
}

/// `Exercise 3`, or `Question b`.
pub fn is_numbered(line: &str) -> bool {
    let words = opening(line);
    matches!(&words[..], [label, number, ..] if among(label, "exercice exercise exo question partie part probleme problem") && number.len() <= 2)
}

/// The heading of a question on something else than a search.
pub fn is_on_theory(line: &str) -> bool {
    const TOPICS: &str = "heuristique heuristiques heuristic heuristics admissibilite admissibility complexite complexity climbing annealing recuit";
    let is_on_topic = |words: Vec<String>| {
        words.len() <= 10 && words.iter().take(4).any(|word| among(word, TOPICS))
    };
    !line.contains([':', '=', '\t', '.']) && is_on_topic(words(line))
}

/// Whether a line opens another search, round or question, and is no step of one.
pub fn is_title(line: &str) -> bool {
    const LONGEST: usize = 100;
    if line.len() >= LONGEST || line.contains(['[', '{']) {
        return false;
    }
    let words = words(line);
    let is_step = words
        .first()
        .is_some_and(|word| among(word, "tour turn etape step iteration"));
    let is_round =
        || line.len() < 30 && words.len() <= 3 && !line.contains(',') && round(line).is_some();
    // A program traces its recursion: `dfs(A)`.
    let is_call = || {
        let (name, argument) = line.trim().split_once('(').unwrap_or_default();
        !name.is_empty() && name.chars().all(char::is_lowercase) && argument.ends_with(')')
    };
    !is_step
        && !is_call()
        && (algorithm_in(&words).is_some() || is_round() || is_numbered(line) || is_on_theory(line))
}

/// Whether a line is a title, and gives no path or order beside it.
pub fn is_bare_title(line: &Fragment, lexicon: &Lexicon) -> bool {
    is_title(line)
        && Tokens::read(line, lexicon, NumberStyle::Bare)
            .states()
            .count()
            < 3
}
