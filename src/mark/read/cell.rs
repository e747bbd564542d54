//! One cell: states, each with the numbers written beside it.

use super::item::Item;
use super::lexicon::Lexicon;
use super::number::Number;
use super::token::FILLER;
use super::token::{Notation, Token, Tokens};
use super::{Unreadable, entries};
use crate::base::cost::Cost;
use crate::base::name::excerpt;
use crate::problem::{Kind, State};

// No reading depends on these lists. They settle what a cell alone leaves open.
const IDEM: &str =
    "idem id same meme memes inchange inchangee inchanges unchanged pareil ditto changement change";
const SKIPPED: &str =
    "ignore ignoree perime perimee outdated stale skip skipped obsolete deja already";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub items: Vec<Item>,
    /// Nothing is written, not even a dash.
    pub is_blank: bool,
    /// "idem" or a leading "+": the cell above, and then these items.
    pub repeats: bool,
    /// Dots stand for some of the items.
    pub is_partial: bool,
    /// It says that its state is outdated, and skipped.
    pub is_skipped: bool,
    /// Words that were taken for the one name that they resemble.
    pub guesses: Vec<(String, State)>,
    /// How many words are no state.
    pub words: usize,
    /// How many states are written as no word of a heading would be: `P` or `Dakar`, but not `g`.
    pub names: usize,
    /// The numbers of a cell that has no state.
    pub loose: Vec<Cost>,
    pub strangers: Vec<Stranger>,
}

/// A word that stands where a state would, and is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stranger {
    pub word: String,
    /// It has a number, or the looks of a name. Otherwise it may well be a remark.
    pub is_like_entry: bool,
}

/// Which state of a run such as `P-M-C` or `(C, 6, M)` is the node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    First,
    Last,
}

impl Cell {
    pub fn parse(text: &str, lexicon: &Lexicon, notation: Notation) -> Self {
        let tokens = Tokens::read(text, lexicon, notation);
        let has_word =
            |list| (0..tokens.lexemes.len()).any(|index| tokens.is_word_among(index, list));
        let count = |is: fn(Token) -> bool| {
            tokens
                .lexemes
                .iter()
                .filter(|lexeme| is(lexeme.token))
                .count()
        };
        let items = entries::read(&tokens, lexicon);
        let before_states = (0..tokens.lexemes.len())
            .take_while(|&index| tokens.lexemes[index].token.state().is_none());
        let is_idem = |index| {
            tokens.is_word_among(index, IDEM)
                || (tokens.token(index) == Some(Token::Plus) && !items.is_empty())
        };
        let opens_with_idem = before_states.into_iter().any(is_idem);
        let is_ditto =
            !tokens.atoms.is_empty() && tokens.atoms.iter().all(|atom| atom.is("\"〃=«»“”'"));
        let number = |lexeme: &super::token::Lexeme| match lexeme.token {
            Token::Number(number)
                if items.is_empty() && !tokens.atoms[lexeme.atoms.start].struck =>
            {
                Some(number.value)
            }
            _ => None,
        };
        Self {
            is_blank: tokens.atoms.iter().all(|atom| atom.is("?_")),
            repeats: is_ditto || opens_with_idem,
            is_partial: count(|token| token == Token::Dots) > 0,
            is_skipped: has_word(SKIPPED),
            words: count(Token::is_word),
            names: (0..tokens.lexemes.len())
                .filter(|&index| tokens.is_plain_name(index))
                .count(),
            loose: tokens.lexemes.iter().filter_map(number).collect(),
            strangers: strangers(&tokens, lexicon),
            items,
            guesses: tokens.guesses,
        }
    }

    /// Refuses a cell that seems to hold an entry which is no state of the problem.
    pub fn read(text: &str, lexicon: &Lexicon, notation: Notation) -> Result<Self, Unreadable> {
        let cell = Self::parse(text, lexicon, notation);
        match cell
            .strangers
            .iter()
            .find(|stranger| stranger.is_like_entry)
        {
            Some(stranger) => Err(stranger.in_cell(text, lexicon)),
            None => Ok(cell),
        }
    }

    /// The states that are not struck out.
    pub fn states(&self) -> Vec<State> {
        self.live().map(|item| item.state).collect()
    }

    pub(super) fn live(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.struck)
    }

    /// The items that are joined to each other.
    pub(super) fn runs(&self) -> impl Iterator<Item = &[Item]> {
        self.items.chunk_by(|_, next| next.linked)
    }

    /// The same cell, with one node for each run, and its neighbour in the run for a parent.
    pub(super) fn nodes(&self, head: Head) -> Self {
        let node = |run: &[Item]| {
            let mut inwards: Vec<_> = run.iter().collect();
            if head == Head::Last {
                inwards.reverse();
            }
            let numbered = inwards.iter().find(|item| !item.numbers.is_empty());
            Item {
                numbers: numbered
                    .map(|item| item.numbers.clone())
                    .unwrap_or_default(),
                parent: inwards.get(1).map(|item| item.state).or(inwards[0].parent),
                linked: false,
                remarked: false,
                ..inwards[0].clone()
            }
        };
        Self {
            items: self.runs().map(node).collect(),
            ..self.clone()
        }
    }
}

impl Stranger {
    pub fn in_cell(&self, text: &str, lexicon: &Lexicon) -> Unreadable {
        let nearest = match self.word.as_str() {
            "0" => lexicon
                .name(&super::atom::atoms("O"))
                .map(|(state, _)| lexicon.world.name(state)),
            // Any short word is near a name of one letter.
            word => lexicon.nearest(word).filter(|name| name.len() > 1),
        };
        Unreadable::Cell {
            cell: excerpt(&super::quoted(text)),
            word: self.word.clone(),
            nearest,
        }
    }
}

fn strangers(tokens: &Tokens, lexicon: &Lexicon) -> Vec<Stranger> {
    const MOST: usize = 8;
    let stranger = |index: usize| {
        let (token, atom) = (tokens.token(index)?, tokens.atom(index));
        let before = index.checked_sub(1).and_then(|before| tokens.token(before));
        let is_listed = matches!(
            before,
            None | Some(Token::Separator(',' | ';') | Token::Open('[' | '{'))
        );
        let (next, second) = (tokens.token(index + 1), tokens.token(index + 2));
        let has_number = matches!(
            (next, second),
            (Some(Token::Number(_)), _)
                | (Some(Token::Colon | Token::Open(_)), Some(Token::Number(_)))
        );
        let is_alone = is_listed && matches!(next, None | Some(Token::Separator(_) | Token::Close));
        let is_short = atom.folded.chars().count() == 1;
        let is_like_entry = match token {
            _ if atom.struck => return None,
            Token::NearName => true,
            // As a grid's map marks its start and its goal.
            Token::Word
                if atom.is_among("s g")
                    && matches!(next, Some(Token::State(_)))
                    && lexicon.world.kind() == Kind::Grid =>
            {
                return None;
            }
            Token::Number(Number { label: Some(_), .. }) => return None,
            // A zero typed for the letter O, or a state that a numbered map lacks.
            Token::Number(_)
                if is_listed && atom.written == "0" && !lexicon.numeric && has_number =>
            {
                true
            }
            Token::Number(_)
                if is_listed
                    && lexicon.numeric
                    && before.is_some()
                    && !is_in_brackets(tokens, index) =>
            {
                true
            }
            Token::Word if !atom.is_capital() || atom.is_among(FILLER) || atom.is_among(IDEM) => {
                return None;
            }
            Token::Word if matches!(before, Some(Token::State(_) | Token::Word)) && !is_short => {
                return None;
            }
            Token::Word
                if has_number
                    && (is_listed || matches!(before, Some(Token::Number(_) | Token::Close))) =>
            {
                true
            }
            Token::Word
                if is_short
                    && !atom.is_among("x")
                    && !matches!(next, Some(Token::Word | Token::Colon)) =>
            {
                true
            }
            Token::Word if is_alone => false,
            _ => return None,
        };
        Some(Stranger {
            word: excerpt(&atom.written),
            is_like_entry,
        })
    };
    (0..tokens.lexemes.len())
        .filter_map(stranger)
        .take(MOST)
        .collect()
}

/// Whether round brackets opened shortly before this lexeme, and are still open.
fn is_in_brackets(tokens: &Tokens, index: usize) -> bool {
    let before = tokens.lexemes[..index]
        .iter()
        .rev()
        .take(12)
        .map(|lexeme| lexeme.token);
    before
        .take_while(|&token| token != Token::Close)
        .any(|token| matches!(token, Token::Open(_)))
}
