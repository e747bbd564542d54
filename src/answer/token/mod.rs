//! Text as states, numbers, signs and other words. Each keeps the atoms that it was read from.

mod labels;
mod signs;
mod words;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use self::words::{AND, FILLER};
use super::atom::{Atom, AtomKind, closing_bracket};
use super::fragment::Fragment;
use super::lexicon::Lexicon;
use super::number::{INFINITY, Number, NumberReader};
use crate::base::name::fold;
use crate::engine::Priority;
use crate::problem::State;

/// Stands for a tab or a wide gap in a line.
pub const GAP: char = '¦';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    State(State),
    Number(Number),
    Word,
    /// A word that resembles several names.
    NearName,
    Open(char),
    Close,
    /// A comma, or the like.
    Separator(char),
    /// A dash or an arrow.
    Link,
    /// An arrow that points back, or a sign that hangs a parent on an entry.
    Back,
    /// A colon or an equals sign.
    Colon,
    Dots,
    Plus,
    EmptySet,
}

#[derive(Clone, Debug)]
pub struct Lexeme {
    pub token: Token,
    pub atoms: Range<usize>,
}

/// Where the numbers of a text stand. It matters only if states are numbers too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NumberStyle {
    /// `2 5` is two states.
    Bare,
    /// `2 5` and `(2, 5)` are the state 2, at 5.
    Valued,
    /// `(5, 2)` is the state 2, at 5.
    ValueFirst,
}

#[derive(Debug, Default)]
pub struct Tokens {
    pub atoms: Arc<Vec<Atom>>,
    pub lexemes: Vec<Lexeme>,
    /// Words that were taken for the one name that they resemble.
    pub guesses: Vec<(String, State)>,
}

impl Tokens {
    pub fn read(text: &Fragment, lexicon: &Lexicon, notation: NumberStyle) -> Self {
        let atoms = Arc::clone(&text.atoms);
        let mut lexer = Lexer {
            lexicon,
            notation,
            atoms: &atoms,
            lexemes: Vec::new(),
            guesses: Vec::new(),
            tries: 0,
            brackets: Vec::new(),
            entry: None,
            label: None,
            was_capital: false,
        };
        let mut at = 0;
        while at < atoms.len() {
            at = lexer.step(at);
        }
        let Lexer {
            lexemes, guesses, ..
        } = lexer;
        Self {
            atoms,
            lexemes,
            guesses,
        }
    }

    pub fn token(&self, index: usize) -> Option<Token> {
        self.lexemes.get(index).map(|lexeme| lexeme.token)
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.lexemes.len()
    }

    pub fn state(&self, index: usize) -> Option<State> {
        self.token(index)?.state()
    }

    /// The token before `index`.
    pub fn before(&self, index: usize) -> Option<Token> {
        self.token(index.checked_sub(1)?)
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.token(index) == Some(Token::Word)
    }

    pub fn is_open(&self, index: usize) -> bool {
        matches!(self.token(index), Some(Token::Open(_)))
    }

    /// Whether it is a number, and cannot be a state.
    pub fn is_number(&self, index: usize) -> bool {
        matches!(self.token(index), Some(Token::Number(_)))
    }

    /// The first atom of a lexeme.
    pub fn atom(&self, index: usize) -> &Atom {
        &self.atoms[self.lexemes[index].atoms.start]
    }

    pub fn is_word_among(&self, index: usize, words: &str) -> bool {
        self.token(index) == Some(Token::Word) && self.atom(index).is_among(words)
    }

    pub fn is_plain_name(&self, index: usize) -> bool {
        let atom = self.atom(index);
        let is_small_letter = self.lexemes[index].atoms.len() == 1
            && atom.written.len() == 1
            && atom.written.starts_with(char::is_lowercase);
        self.lexemes[index].token.state().is_some() && !is_small_letter
    }

    /// The lexeme that closes the bracket at `open`, or else the end.
    pub fn closing(&self, open: usize) -> usize {
        let tokens = self.lexemes[open..].iter().map(|lexeme| lexeme.token);
        let signs = tokens.map(|token| (matches!(token, Token::Open(_)), token == Token::Close));
        closing_bracket(signs).map_or(self.lexemes.len(), |length| open + length)
    }

    /// The text of these lexemes.
    pub fn text(&self, lexemes: Range<usize>) -> Fragment {
        Fragment::of(self.atoms[self.atoms_of(lexemes)].to_vec())
    }

    /// The atoms of these lexemes, from the letter of the first if it has one, as `g(M)=3` does.
    pub fn atoms_of(&self, lexemes: Range<usize>) -> Range<usize> {
        let own = self.lexemes.get(lexemes.clone()).unwrap_or_default();
        let Some((first, last)) = own.first().zip(own.last()) else {
            return 0..0;
        };
        let before = self.lexemes[..lexemes.start].last();
        let mut between = before.map_or(0, |before| before.atoms.end)..first.atoms.start;
        let letter = between.find(|&at| self.atoms[at].kind == AtomKind::Word);
        letter.unwrap_or(first.atoms.start)..last.atoms.end
    }

    /// The names of the states at these lexemes, as a list that no notation can misread.
    pub fn names(&self, lexemes: &[usize], lexicon: &Lexicon) -> Fragment {
        let name = |&index: &usize| {
            let name = lexicon.world.name(self.token(index)?.state()?);
            Some(Fragment::standing_for(&name, self.atom(index)))
        };
        Fragment::join(&Vec::from_iter(lexemes.iter().filter_map(name)), " ; ")
    }

    /// The number at `index`, which may also be the name of a state.
    pub fn number(&self, index: usize) -> Option<Number> {
        match self.token(index)? {
            Token::Number(number) => Some(number),
            Token::State(_) if self.lexemes[index].atoms.len() == 1 => {
                self.atom(index).written.parse().ok().map(Number::plain)
            }
            _ => None,
        }
    }

    /// Each with its index.
    pub fn numbers(&self) -> impl Iterator<Item = (usize, Number)> {
        self.indices()
            .filter_map(|index| Some((index, self.number(index)?)))
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = Token> {
        self.lexemes.iter().map(|lexeme| lexeme.token)
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        self.all().filter_map(Token::state)
    }

    /// Whether a word that was not read as a state is `name`, or the start of it.
    pub fn may_hide(&self, name: &str) -> bool {
        let states = self
            .lexemes
            .iter()
            .filter(|own| own.token.state().is_some());
        let read: FxHashSet<_> = states.flat_map(|own| own.atoms.clone()).collect();
        let folded = fold(name);
        self.atoms.iter().enumerate().any(|(at, atom)| {
            let is_start = atom.folded.len() > 1 && folded.starts_with(atom.folded.as_str());
            atom.kind == AtomKind::Word
                && (atom.written == name || is_start)
                && !atom.struck
                && !read.contains(&at)
        })
    }

    /// How many words are no state.
    pub fn words(&self) -> usize {
        self.all().filter(|token| token.is_word()).count()
    }
}

impl Token {
    pub fn state(self) -> Option<State> {
        if let Self::State(state) = self {
            Some(state)
        } else {
            None
        }
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Word | Self::NearName)
    }
}

/// The last state that was read, while what follows may still belong to it.
#[derive(Clone, Copy)]
struct OpenEntry {
    state: State,
    depth: usize,
    /// It opens a pair, as in `(F, 9)`.
    opens_pair: bool,
    is_capital: bool,
    is_struck: bool,
    has_number: bool,
    has_bare_number: bool,
    /// The letter of its last number.
    label: Option<Priority>,
    /// Whether a comma or the like, and whether a dash, has come since.
    is_separated: bool,
    is_linked: bool,
}

struct Lexer<'a> {
    lexicon: &'a Lexicon,
    notation: NumberStyle,
    atoms: &'a [Atom],
    lexemes: Vec<Lexeme>,
    guesses: Vec<(String, State)>,
    tries: usize,
    brackets: Vec<char>,
    entry: Option<OpenEntry>,
    label: Option<Priority>,

    /// Whether the last state was written with a capital.
    was_capital: bool,
}

impl Lexer<'_> {
    /// Reads what starts at `at`, and says where it ends.
    fn step(&mut self, at: usize) -> usize {
        let atom = &self.atoms[at];
        if matches!(atom.written.as_str(), "Ø" | "ø" | "∅" | "⌀") {
            return self.push(Token::EmptySet, at..at + 1);
        }
        if self.is_code(at) {
            return self.push(Token::Word, at..at + 5);
        }
        if let Some(end) = self.read_label(at) {
            return end;
        }
        if !self.expects_number(at)
            && let Some((state, length)) = self.name(at)
        {
            return self.push_state(state, at..at + length);
        }
        if let Some(state) = self.end_of_path(at) {
            return self.push_state(state, at..at + 1);
        }
        match atom.kind {
            AtomKind::Number | AtomKind::Sign('∞' | '√') => self.read_number(at),
            AtomKind::Word if atom.is_among(INFINITY) => self.read_number(at),
            AtomKind::Word if atom.is_among("etc usw") => {
                self.push(Token::Dots, at..at + 1 + usize::from(self.is(at + 1, ".")))
            }
            AtomKind::Word => self.read_word(at),
            AtomKind::Sign(sign) => self.read_sign(sign, at),
        }
    }

    fn push(&mut self, token: Token, atoms: Range<usize>) -> usize {
        let end = atoms.end;
        self.lexemes.push(Lexeme { token, atoms });
        end
    }

    fn push_state(&mut self, state: State, atoms: Range<usize>) -> usize {
        if !self.is_in_aside() {
            let at = atoms.start;
            self.entry = Some(OpenEntry {
                state,
                depth: self.brackets.len(),
                opens_pair: self.opens_pair(),
                is_capital: self.atoms[at].is_capital(),
                is_struck: self.atoms[at].struck,
                has_number: false,
                has_bare_number: false,
                label: None,
                is_separated: false,
                is_linked: false,
            });
        }
        self.was_capital = self.atoms[atoms.start].is_capital();
        self.push(Token::State(state), atoms)
    }

    fn is(&self, at: usize, signs: &str) -> bool {
        self.atoms.get(at).is_some_and(|atom| atom.is(signs))
    }

    fn last(&self) -> Option<Token> {
        self.lexemes.last().map(|lexeme| lexeme.token)
    }

    /// Whether a bracket has just opened that holds one entry, and not a list.
    fn opens_pair(&self) -> bool {
        match self.last() {
            Some(Token::Open('(' | '<' | '⟨')) => true,
            Some(Token::Open(_)) => self.brackets.len() > 1,
            _ => false,
        }
    }

    /// Within brackets that follow a name: its numbers, its parent, a remark.
    fn is_in_aside(&self) -> bool {
        self.entry
            .is_some_and(|entry| self.brackets.len() > entry.depth && !entry.is_separated)
    }

    /// Whether what could be a state's name is a number here.
    fn expects_number(&self, at: usize) -> bool {
        if !self.lexicon.numeric {
            return false;
        }
        let follows_words = matches!(&self.lexemes[..], [.., one, two] if one.token.is_word() && two.token.is_word());
        let wanting = self.entry.filter(|entry| {
            self.notation != NumberStyle::Bare && !entry.has_number && !follows_words
        });
        if self.atoms[at].kind != AtomKind::Number {
            // After a cell of a grid, `(1,5)` is its cost where costs have decimals.
            let is_decimal = self.is(at, "(")
                && self.is(at + 2, ",")
                && self.atoms.get(at + 3).is_some_and(|next| !next.spaced);
            return is_decimal
                && self.lexicon.has_decimals()
                && wanting.is_some_and(|entry| !entry.is_separated && !entry.is_linked);
        }
        let numbers_its_line = at == 0 && self.is(1, ".)") && self.atoms.len() > 2;
        if numbers_its_line
            || self.unit(at + 1).is_some()
            || (self.notation == NumberStyle::ValueFirst && self.opens_pair())
        {
            return true;
        }
        // After a word, `4 (via 5)` names a parent, and `4 (was 5)` an earlier value.
        let name = self.lexicon.name(&self.atoms[at..]).map(|(state, _)| state);
        let is_parent = self.last() == Some(Token::Word)
            && self.entry.zip(name).is_some_and(|(entry, parent)| {
                entry.has_number && self.lexicon.leads(parent, entry.state)
            });
        self.label.is_some()
            || (self.last() == Some(Token::Colon)
                && self.entry.is_some_and(|entry| !entry.is_separated))
            || (self.is_in_aside() && !is_parent)
            || wanting
                .is_some_and(|entry| !entry.is_linked && (!entry.is_separated || entry.opens_pair))
    }

    fn read_number(&mut self, at: usize) -> usize {
        let reader = NumberReader {
            atoms: self.atoms,
            lexicon: Some(self.lexicon),
            depth: self.brackets.len(),
        };
        let Some((number, end)) = reader.read(at) else {
            return self.push(Token::Word, at..at + 1);
        };
        let label = self.label.take();
        if let Some(entry) = self
            .entry
            .as_mut()
            .filter(|entry| entry.is_struck || !self.atoms[at].struck)
        {
            entry.has_number = true;
            entry.label = label;
            entry.has_bare_number |= label.is_none();
            entry.is_separated &= entry.opens_pair;
        }
        let unit = self.unit(end);
        let number = Number {
            label,
            has_unit: unit.is_some_and(|unit| self.lexicon.is_unit(unit)),
            ..number
        };
        self.push(Token::Number(number), at..end + usize::from(unit.is_some()))
    }

    /// The word at `at`, if it is a unit. Students add a usual one where the problem has none.
    fn unit(&self, at: usize) -> Option<&Atom> {
        let word = self.atoms.get(at)?;
        let is_unit = self.lexicon.is_unit(word) || word.is_among("km min minutes");
        (is_unit && word.kind == AtomKind::Word && self.name(at).is_none()).then_some(word)
    }

    fn is_number(&self, at: usize) -> bool {
        self.atoms
            .get(at)
            .is_some_and(|atom| atom.kind == AtomKind::Number)
    }
}
