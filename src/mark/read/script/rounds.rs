//! The rounds of a deepening search, written as lines: `Limit 2: S, A, C, B`.

use super::Piece;
use crate::cost::Cost;
use crate::mark::read::Section;
use crate::mark::read::chain::Sentence;
use crate::mark::read::heading::{Column, Role};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::shape::Line;
use crate::mark::read::token::Token;
use crate::problem::State;

struct Round {
    /// What stands before the order, on its line or on the one above.
    label: String,
    numbers: Vec<Cost>,
    order: Vec<State>,
    lines: usize,
}

/// Replaces each run of such lines by a table of rounds.
pub(super) fn with_rounds(pieces: Vec<Piece>, lexicon: &Lexicon) -> Vec<Piece> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < pieces.len() {
        let (mut rounds, start) = (Vec::new(), at);
        while let Some(round) = Round::read(&pieces[at..], lexicon) {
            at += round.lines;
            rounds.push(round);
        }
        found.extend(section(&rounds, lexicon).map(|section| (start..at, section)));
        at += usize::from(at == start);
    }
    let (mut found, mut done) = (found.into_iter().peekable(), Vec::new());
    for (index, piece) in pieces.into_iter().enumerate() {
        match (piece, found.peek()) {
            (Piece::Line(Line { at, .. }), Some((lines, section))) if lines.start == index => {
                done.push(Piece::Section(Box::new(Section { at: Some(at), ..section.clone() })));
            }
            (_, Some((lines, _))) if lines.contains(&index) => {}
            (piece, _) => done.push(piece),
        }
        found.next_if(|(lines, _)| lines.end == index + 1);
    }
    done
}

impl Round {
    fn read(pieces: &[Piece], lexicon: &Lexicon) -> Option<Self> {
        let text = |index: usize| match pieces.get(index)? {
            Piece::Line(line) => Some(line.text.as_str()),
            _ => None,
        };
        let first = text(0)?;
        if first.len() > 60 && !first[..first.floor_char_boundary(60)].contains(char::is_numeric)
            || !first.contains(char::is_numeric)
        {
            return None;
        }
        let is_heading = first.len() < 60
            && (Column::read(first).has(BOUND) || !lexicon.numeric)
            && Self::of_line(first, lexicon).is_none();
        if !is_heading {
            return Self::of_line(first, lexicon);
        }
        Some(Self { lines: 2, ..Self::of_line(&format!("{first} : {}", text(1)?), lexicon)? })
    }

    fn of_line(line: &str, lexicon: &Lexicon) -> Option<Self> {
        let sentence = Sentence::read(line, lexicon);
        let tokens = &sentence.tokens;
        let chain = sentence
            .chains
            .iter()
            .find(|chain| chain.lexemes.start > 1 && chain.starts(lexicon) && sentence.is_set_off(chain))?;
        let number = |index: usize| match tokens.token(index)? {
            Token::Number(number) => Some(number.value),
            Token::State(_) => tokens.text(index..index + 1).parse().ok(),
            _ => None,
        };
        let numbers: Vec<_> = (0..chain.lexemes.start).filter_map(number).collect();
        let others = sentence.chains.iter().filter(|other| other.lexemes != chain.lexemes && (!lexicon.numeric || other.lexemes.start > chain.lexemes.start));
        if !(1..=3).contains(&numbers.len()) || others.map(|other| other.states.len()).sum::<usize>() > 1 {
            return None;
        }
        Some(Self { label: tokens.text(0..chain.lexemes.start), numbers, order: chain.states.clone(), lines: 1 })
    }
}

const BOUND: &str = "limite limit seuil threshold bound borne profondeur depth";

fn section(rounds: &[Round], lexicon: &Lexicon) -> Option<Section> {
    let [first, _, ..] = rounds else { return None };
    let is_named = Column::read(&first.label).has(BOUND);
    // A list that only grows, or a path, starts with the start on each line too.
    let starts_again = rounds.windows(2).any(|pair| !pair[1].order.starts_with(&pair[0].order));
    let are_paths = rounds.iter().all(|round| lexicon.is_path(&round.order));
    let grows = rounds.windows(2).all(|pair| pair[0].order.len() <= pair[1].order.len() + 2);
    if !(is_named || starts_again && !are_paths && grows && first.order.len() == 1) {
        return None;
    }
    // Of `Round 2 (bound 10)`, the bound is the number that does not count the rounds.
    let counts =
        |place: usize| (1..).zip(rounds).all(|(count, round)| round.numbers.get(place) == Some(&Cost::whole(count)));
    let bound = (0..first.numbers.len()).find(|&place| !counts(place)).or(is_named.then(|| first.numbers.len() - 1));
    let row = |round: &Round| {
        let names: Vec<_> = round.order.iter().map(|&state| lexicon.world.name(state)).collect();
        let bound = bound.and_then(|place| round.numbers.get(place));
        vec![bound.map(Cost::to_string).unwrap_or_default(), names.join(" ; ")]
    };
    Some(Section {
        columns: vec![Column::new(&first.label, Role::Bound), Column::new("", Role::Order)],
        rows: rounds.iter().map(row).collect(),
        ..Section::default()
    })
}
