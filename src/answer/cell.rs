//! One cell: states, each with the numbers written beside it.

use super::fragment::Fragment;
use super::item::Item;
use super::lexicon::Lexicon;
use super::token::{FILLER, NumberStyle, Token, Tokens};
use super::{Unreadable, entries};
use crate::base::cost::Cost;
use crate::base::name::excerpt;
use crate::problem::State;
use std::sync::Arc;

// No reading depends on these lists. They settle what a cell alone leaves open.
pub const IDEM: &str =
    "idem id same meme memes inchange inchangee inchanges unchanged pareil ditto changement change";
const SKIPPED: &str =
    "ignore ignoree perime perimee outdated stale skip skipped obsolete deja already";

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// All that is written, whether or not it went into an item.
    pub tokens: Arc<Tokens>,
    pub items: Vec<Item>,
    /// Nothing is written, not even a dash.
    pub is_blank: bool,
    /// "idem" or a leading "+": the cell above, and then these items.
    pub repeats: bool,
    /// Dots stand for some of the items.
    pub is_partial: bool,
    /// It says that its state is outdated, and skipped.
    pub is_skipped: bool,

    /// How many words are no state.
    pub words: usize,
    /// How many states are written as no word of a heading would be: `P` or `Dakar`, but not `g`.
    pub names: usize,
    /// The numbers of a cell that has no state.
    pub loose: Vec<Cost>,
}

/// Which state of a run such as `P-M-C` or `(C, 6, M)` is the node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    First,
    Last,
}

impl Cell {
    /// A cell that the table implies, and does not write.
    pub(super) fn of(items: Vec<Item>) -> Self {
        Self {
            items,
            ..Self::default()
        }
    }

    pub fn parse(text: &Fragment, lexicon: &Lexicon, notation: NumberStyle) -> Self {
        if let Some(cell) = text.cell() {
            return cell.clone();
        }
        let tokens = Tokens::read(text, lexicon, notation);
        let items = entries::read(&tokens, lexicon);
        let mut opening = 0..tokens
            .all()
            .take_while(|token| token.state().is_none())
            .count();
        let is_idem = |index| {
            tokens.is_word_among(index, IDEM)
                || (tokens.token(index) == Some(Token::Plus) && !items.is_empty())
        };
        let opens_with_idem = opening.any(is_idem);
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
        let is_partial = tokens.all().any(|token| token == Token::Dots);
        Self {
            is_blank: tokens.atoms.iter().all(|atom| atom.is("?_")),
            repeats: is_ditto || opens_with_idem,
            is_partial,
            is_skipped: tokens
                .indices()
                .any(|index| tokens.is_word_among(index, SKIPPED)),
            words: tokens.words(),
            names: tokens
                .indices()
                .filter(|&index| tokens.is_plain_name(index))
                .count(),
            loose: tokens.lexemes.iter().filter_map(number).collect(),
            items,
            tokens: tokens.into(),
        }
    }

    /// Refuses a cell that seems to hold an entry which is no state of the problem.
    pub fn read(
        text: &Fragment,
        lexicon: &Lexicon,
        notation: NumberStyle,
    ) -> Result<Self, Unreadable> {
        let cell = Self::parse(text, lexicon, notation);
        cell.unknown_name(lexicon).map_or(Ok(cell), Err)
    }

    /// The first word that stands as an entry does, and is no state.
    pub fn unknown_name(&self, lexicon: &Lexicon) -> Option<Unreadable> {
        let tokens = &self.tokens;
        let index = tokens
            .indices()
            .find(|&index| self.is_unknown_name(index))?;
        let word = excerpt(&tokens.atom(index).written);
        Some(Unreadable::Cell {
            cell: excerpt(&super::quoted(&tokens.text(tokens.indices()))),
            // Any short word is near a name of one letter.
            nearest: lexicon.nearest(&word).filter(|name| name.len() > 1),
            word,
        })
    }

    pub(super) fn is_unknown_name(&self, index: usize) -> bool {
        let tokens = &self.tokens;
        let (atom, before) = (tokens.atom(index), tokens.before(index));
        let opens_entry = matches!(
            before,
            None | Some(Token::Separator(',' | ';') | Token::Open('[' | '{'))
        );
        let next = [1, 2].map(|ahead| tokens.token(index + ahead));
        let has_number = matches!(
            next,
            [Some(Token::Number(_)), _]
                | [Some(Token::Colon | Token::Open(_)), Some(Token::Number(_))]
        );
        let is_alone = matches!(next[0], None | Some(Token::Separator(_) | Token::Close));
        let is_initial = atom.folded.chars().count() == 1 && !atom.is_among("x");
        match tokens.lexemes[index].token {
            _ if atom.struck => false,
            Token::NearName => true,
            Token::Word if atom.is_capital() && !atom.is_among(FILLER) && !atom.is_among(IDEM) => {
                // In `Popped 9:F`, the number is that of the entry.
                let opens_next = |item: &Item| {
                    (index + 1..=index + 2).contains(&item.lexemes.start)
                        && item.head > item.lexemes.start
                };
                let is_label = self.items.first().is_some_and(opens_next)
                    || (before.is_some() && next[0] == Some(Token::Colon) && atom.folded.len() > 3);
                let follows_comma = before == Some(Token::Separator(','));
                let is_in_list = self.items.len() > 1 || (follows_comma && !self.items.is_empty());
                (opens_entry && has_number && !is_label)
                    || (is_alone && is_initial)
                    || (opens_entry && is_alone && is_in_list)
            }
            _ => false,
        }
    }

    /// The states that are not struck out.
    pub fn states(&self) -> Vec<State> {
        self.live().map(|item| item.state).collect()
    }

    pub fn live(&self) -> impl Iterator<Item = &Item> {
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
                lexemes: run[0].lexemes.start..run[run.len() - 1].lexemes.end,
                ..inwards[0].clone()
            }
        };
        Self {
            items: self.runs().map(node).collect(),
            ..self.clone()
        }
    }
}
