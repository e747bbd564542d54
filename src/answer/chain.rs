//! States in a row within a sentence: a path, or an order of expansion.

use std::ops::Range;

use super::atom::{among, words};
use super::fragment::Fragment;
use super::lexicon::Lexicon;
use super::token::{AND, NumberStyle, Token, Tokens};
use crate::problem::State;

// No reading depends on these lists. They settle whether a chain is a path or an order.
pub const PATH: &str = "chemin path solution itineraire trajet route rend returns resultat result camino caminho pfad weg percorso";
pub const ORDER: &str = "ordre order sortis developpes expanded visites visited expansion explores explored parcours traites \
    fermes closed atteints reached orden ordem ordine reihenfolge popped";

/// The most chains that are examined in one line.
pub const MOST_CHAINS: usize = 50;
/// In lexemes. Words that are farther from a chain do not name it.
const LONGEST_LABEL: usize = 40;

#[derive(Clone, Debug)]
pub struct Chain {
    pub states: Vec<State>,
    /// The lexeme of each.
    pub heads: Vec<usize>,
    pub lexemes: Range<usize>,
    /// Dots stand for some of its states.
    pub is_partial: bool,
    /// Dashes or arrows join its states.
    pub has_links: bool,
}

/// What the words before a chain call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Called {
    Path,
    Order,
    Nothing,
}

pub struct Sentence {
    pub tokens: Tokens,
    pub chains: Vec<Chain>,
}

/// What lies between two states.
#[derive(Default)]
struct Gap {
    words: usize,
    /// One of them is not "and".
    has_remark: bool,
    is_link: bool,
    is_comma: bool,
    has_dots: bool,
    is_break: bool,
}

impl Sentence {
    pub fn read(line: &Fragment, lexicon: &Lexicon) -> Self {
        let tokens = Tokens::read(line, lexicon, NumberStyle::Bare);
        let mut chains: Vec<Chain> = Vec::new();
        let mut last_gap = Gap::default();
        for (index, state) in outer_states(&tokens) {
            let gap = chains
                .last()
                .map(|chain| gap(&tokens, chain.lexemes.end..index))
                .unwrap_or_default();
            match chains.last_mut() {
                Some(chain) if chain.goes_on(&gap, &last_gap, state, lexicon) => {
                    chain.states.push(state);
                    chain.heads.push(index);
                    chain.lexemes.end = index + 1;
                    chain.is_partial |= gap.has_dots;
                    chain.has_links |= gap.is_link;
                }
                _ => chains.push(Chain {
                    states: vec![state],
                    heads: vec![index],
                    lexemes: index..index + 1,
                    is_partial: false,
                    has_links: false,
                }),
            }
            last_gap = gap;
        }
        // "From P to O" names two ends, and is no path.
        let is_mention = |chain: &Chain| matches!(chain.heads[..], [from, to] if gap(&tokens, from + 1..to).words > 0);
        chains.retain(|chain| !is_mention(chain));
        Self { tokens, chains }
    }

    /// The words before a chain, back to the one before it.
    pub fn label(&self, chain: &Chain) -> Vec<String> {
        let before = self
            .chains
            .iter()
            .filter(|other| other.states.len() > 2 && other.lexemes.end <= chain.lexemes.start);
        let start = before
            .map(|other| other.lexemes.end)
            .max()
            .unwrap_or(0)
            .max(chain.lexemes.start.saturating_sub(LONGEST_LABEL));
        words(&self.tokens.text(start..chain.lexemes.start))
    }

    pub fn called(&self, chain: &Chain) -> Called {
        let label = self.label(chain);

        let has = |list| label.iter().any(|word| among(word, list));
        let mut named = label
            .iter()
            .rev()
            .filter(|word| among(word, PATH) || among(word, ORDER));
        match named.next() {
            None => Called::Nothing,
            Some(last) if !has("ordre order") && (among(last, PATH) || has("chemin path")) => {
                Called::Path
            }
            Some(_) => Called::Order,
        }
    }

    /// Whether a colon announces the chain, or nothing stands before it.
    pub fn is_set_off(&self, chain: &Chain) -> bool {
        let mut before = self.tokens.lexemes[..chain.lexemes.start]
            .iter()
            .rev()
            .map(|lexeme| lexeme.token);
        let last = before.find(|token| {
            !matches!(
                token,
                Token::Open(_) | Token::Number(_) | Token::Separator(_) | Token::Link
            )
        });
        matches!(last, None | Some(Token::Colon))
    }
}

impl Chain {
    fn goes_on(&self, gap: &Gap, before: &Gap, next: State, lexicon: &Lexicon) -> bool {
        let has_arrived = self.states.len() > 1 && lexicon.ends_at_goal(&self.states);
        let changes_sign = self.states.len() > 1 && before.is_link && !gap.is_link;
        match gap.words {
            _ if gap.is_break => false,
            // In `1–2–5, 12 km`, the comma ends the path.
            0 => {
                let ends_path = changes_sign && !gap.has_dots && (gap.is_comma || lexicon.numeric);
                let is_cost = has_arrived && lexicon.numeric && !gap.is_link && !gap.is_comma;
                !ends_path && !is_cost
            }
            _ if has_arrived || lexicon.is_start(next) => false,
            _ if !gap.has_remark => !self.has_links || lexicon.is_goal(next),
            1 => {
                self.states.len() == 1 && lexicon.is_start(self.states[0]) && !gap.is_comma
                    || before.words > 0 && !before.is_break && self.states.len() > 1
            }
            _ => false,
        }
    }

    pub fn is_whole(&self, lexicon: &Lexicon) -> bool {
        self.starts(lexicon) && lexicon.ends_at_goal(&self.states)
    }

    pub fn is_backwards(&self, lexicon: &Lexicon) -> bool {
        matches!(self.states[..], [first, .., last] if lexicon.is_goal(first) && lexicon.is_start(last))
    }

    pub fn starts(&self, lexicon: &Lexicon) -> bool {
        self.states
            .first()
            .is_some_and(|&first| lexicon.is_start(first))
    }
}

/// The states that are not struck out, nor in brackets beside another.
fn outer_states(tokens: &Tokens) -> Vec<(usize, State)> {
    let (mut states, mut index, mut before) = (Vec::new(), 0, None);
    while let Some(token) = tokens.token(index) {
        match (before.replace(token), token) {
            (Some(Token::State(_)), Token::Open(_)) => index = tokens.closing(index),
            (_, Token::State(state)) if !tokens.atom(index).struck => states.push((index, state)),
            _ => {}
        }
        index += 1;
    }
    states
}

fn gap(tokens: &Tokens, lexemes: Range<usize>) -> Gap {
    let (mut gap, mut depth) = (Gap::default(), 0isize);
    for index in lexemes {
        let is_before_number = tokens.is_number(index + 1);
        match tokens.lexemes[index].token {
            Token::Open(_) => depth += 1,
            Token::Close => depth -= 1,
            _ if depth > 0 => {}

            Token::Word | Token::NearName => {
                gap.words += 1;
                gap.has_remark |= !tokens.is_word_among(index, AND);
            }
            Token::Link | Token::Back => gap.is_link = true,
            Token::Separator(',' | ';') => gap.is_comma = true,
            Token::Separator(_) => gap.is_break = true,
            Token::Colon => gap.is_break |= !is_before_number,
            Token::Dots => gap.has_dots = true,
            _ => {}
        }
    }
    gap.is_break |= depth != 0;
    gap
}
