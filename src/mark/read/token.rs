//! Text as states, numbers, signs and other words. This cannot fail: other words are remarks.

use std::ops::Range;

use super::atom::{Atom, Kind, atoms};
use super::lexicon::{Lexicon, Match, Resemblance};
use super::number::{INFINITY, Number, NumberReader};
use crate::engine::Priority;
use crate::problem::State;

/// Comparing a word with every name is slow, and no text that people write needs more.
const MOST_GUESSES: usize = 200;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `2 5` is two states.
    Bare,
    /// `2 5` and `(2, 5)` are the state 2, at 5.
    Valued,
    /// `(5, 2)` is the state 2, at 5.
    ValueFirst,
}

pub struct Tokens {
    pub atoms: Vec<Atom>,
    pub lexemes: Vec<Lexeme>,
    /// Words that were taken for the one name that they resemble.
    pub guesses: Vec<(String, State)>,
}

impl Tokens {
    pub fn read(text: &str, lexicon: &Lexicon, notation: Notation) -> Self {
        let atoms = atoms(text);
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
        let Lexer { lexemes, guesses, .. } = lexer;
        Self { atoms, lexemes, guesses }
    }

    pub fn token(&self, index: usize) -> Option<Token> {
        self.lexemes.get(index).map(|lexeme| lexeme.token)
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

    /// The text of these lexemes.
    pub fn text(&self, lexemes: Range<usize>) -> String {
        match self.lexemes.get(lexemes) {
            Some([first, .., last]) => super::atom::text_of(&self.atoms[first.atoms.start..last.atoms.end]),
            Some([only]) => super::atom::text_of(&self.atoms[only.atoms.clone()]),
            _ => String::new(),
        }
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        self.lexemes.iter().filter_map(|lexeme| lexeme.token.state())
    }
}

impl Token {
    pub fn state(self) -> Option<State> {
        if let Self::State(state) = self { Some(state) } else { None }
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Word | Self::NearName)
    }
}

/// The last state that was read, while what follows may still belong to it.
#[derive(Clone, Copy)]
struct Entry {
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
    notation: Notation,
    atoms: &'a [Atom],
    lexemes: Vec<Lexeme>,
    guesses: Vec<(String, State)>,
    tries: usize,
    brackets: Vec<char>,
    entry: Option<Entry>,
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
        match atom.kind {
            Kind::Number | Kind::Sign('∞' | '√') => self.read_number(at),
            Kind::Word if atom.is_among(INFINITY) => self.read_number(at),
            Kind::Word => self.read_word(at),
            Kind::Sign(sign) => self.read_sign(sign, at),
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
            self.entry = Some(Entry {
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

    /// An exam's code, such as `D9Y4L`.
    fn is_code(&self, at: usize) -> bool {
        let Some(atoms @ [first, ..]) = self.atoms.get(at..at + 5) else { return false };
        let is_in_place = |(place, atom): (usize, &Atom)| {
            atom.written.len() == 1
                && atom.kind == [Kind::Word, Kind::Number][place % 2]
                && (place == 0 || !atom.spaced)
        };
        first.is_capital()
            && atoms.iter().enumerate().all(is_in_place)
            && self.atoms.get(at + 5).is_none_or(|next| next.spaced || next.kind != Kind::Number)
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
        self.entry.is_some_and(|entry| self.brackets.len() > entry.depth && !entry.is_separated)
    }

    /// Whether what could be a state's name is a number here.
    fn expects_number(&self, at: usize) -> bool {
        if !self.lexicon.numeric {
            return false;
        }
        let follows_words = matches!(&self.lexemes[..], [.., one, two] if one.token.is_word() && two.token.is_word());
        let wanting = self.entry.filter(|entry| self.notation != Notation::Bare && !entry.has_number && !follows_words);
        if self.atoms[at].kind != Kind::Number {
            // After a cell of a grid, `(1,5)` is its cost where costs have decimals.
            let is_decimal =
                self.is(at, "(") && self.is(at + 2, ",") && self.atoms.get(at + 3).is_some_and(|next| !next.spaced);
            return is_decimal
                && self.lexicon.decimal
                && wanting.is_some_and(|entry| !entry.is_separated && !entry.is_linked);
        }
        if self.notation == Notation::ValueFirst && self.opens_pair() {
            return true;
        }
        let is_after_word = self.last() == Some(Token::Word);
        let has_number = self.entry.is_some_and(|entry| entry.has_number);
        self.label.is_some()
            || (self.is_in_aside() && !(is_after_word && has_number))
            || wanting.is_some_and(|entry| !entry.is_linked && (!entry.is_separated || entry.opens_pair))
            || (self.last() == Some(Token::Colon) && self.entry.is_some_and(|entry| !entry.is_separated))
    }

    /// The name at `at`, unless it is one of the short words of a sentence: "a", "à", "l'".
    fn name(&self, at: usize) -> Option<Match> {
        let (state, length) = self.lexicon.name(&self.atoms[at..])?;
        let atom = &self.atoms[at];
        if length > 1 || atom.kind != Kind::Word || atom.folded.chars().count() > 2 {
            return Some((state, length));
        }
        let name = self.lexicon.world.name(state);
        // `C (d=1)`, `a_traiter`, `de S a G`
        let is_label = (self.is(at + 1, "=") && self.is_in_aside())
            || (self.is(at + 1, "_") && self.is_remark(at + 2))
            || (self.is(at + 1, "(") && self.atoms.get(at + 2).is_some_and(|next| next.written == "n"));
        let is_between = matches!(self.last(), Some(Token::State(_) | Token::Close | Token::Number(_)))
            && self.was_capital
            && atom.spaced
            && !atom.is_capital()
            && !self.is(at + 1, "=:(");
        let is_between =
            is_between || (self.was_capital && atom.is_among(super::cell::AND) && !atom.is_capital() && atom.spaced);
        if atom.written != name && (is_label || is_between) {
            return None;
        }
        let is_accented = name.is_ascii() && !atom.written.is_ascii();
        let is_in_sentence = self.last() == Some(Token::Word) && self.ends_word(at + 1) || self.is_remark(at + 1);
        if self.is_elided(at) || (atom.written != name && (is_accented || (is_in_sentence && !atom.is_capital()))) {
            return None;
        }
        Some((state, length))
    }

    /// Whether `l'état`, `P's` or `t-il` holds the word at `at`.
    fn is_elided(&self, at: usize) -> bool {
        let touches = |at: usize| self.atoms.get(at).is_some_and(|atom| atom.kind == Kind::Word && !atom.spaced);
        let is_apostrophe = |at: usize| self.is(at, "'") && !self.atoms[at].spaced;
        let opens = is_apostrophe(at + 1) && touches(at + 2) && self.atoms[at + 2].written != "s";
        let closes = at > 1 && is_apostrophe(at - 1) && touches(at) && self.atoms[at - 2].kind == Kind::Word;
        opens || (closes && self.atoms[at].written == "s")
    }

    /// Whether a word that is no name stands at `at`.
    fn is_remark(&self, at: usize) -> bool {
        self.atoms.get(at).is_some_and(|atom| atom.kind == Kind::Word && !atom.is_among(super::cell::AND))
            && self.lexicon.name(&self.atoms[at..]).is_none()
    }

    /// After a word, a small letter is a name only where a list or a number follows it.
    fn ends_word(&self, at: usize) -> bool {
        self.entry.is_some_and(|entry| entry.is_capital) || self.atoms.get(at).is_some_and(Atom::is_capital)
    }

    /// `g=`, `f(n) =`, `g(M)=` or `f = g+h =`, unless it is the state G with its value.
    fn read_label(&mut self, at: usize) -> Option<usize> {
        let letter = |at: usize| {
            let atom = self.atoms.get(at)?;
            Priority::ALL.into_iter().find(|label| atom.folded == label.letter())
        };
        let mut label = letter(at)?;
        let (mut sign, argument) = self.after_argument(at + 1);
        let skip_sum = |at: usize| {
            let plus = self.after_argument(at + 1).0;
            let is_sum = letter(at).is_some() && self.is(plus, "+") && letter(plus + 1).is_some();
            if is_sum { Some(self.after_argument(plus + 2).0) } else { None }
        };
        if let Some(end) = skip_sum(at) {
            (label, sign) = (Priority::F, end);
        } else if let Some(end) = skip_sum(sign + 1) {
            sign = end;
        }
        let is_valued = self.atoms.get(sign + 1).is_some_and(|next| next.kind == Kind::Number || next.is("∞√"));
        if !self.is(sign, "=:") || !is_valued || self.is_state_not_label(at, sign) {
            return None;
        }
        if let Some((state, atoms)) = argument
            && self.entry.is_none_or(|entry| entry.state != state || entry.label == Some(label))
        {
            self.push_state(state, atoms);
        }
        self.label = Some(label);
        Some(sign + 1)
    }

    /// Skips `(n)`, and gives the state in it if it is one.
    fn after_argument(&self, at: usize) -> (usize, Option<(State, Range<usize>)>) {
        if !self.is(at, "([") || self.atoms.get(at + 1).is_none_or(|atom| atom.kind != Kind::Word) {
            return (at, None);
        }
        match self.lexicon.name(&self.atoms[at + 1..]) {
            Some((state, length)) if self.is(at + 1 + length, ")]") && self.atoms[at + 1].written != "n" => {
                (at + 2 + length, Some((state, at + 1..at + 1 + length)))
            }
            _ if self.is(at + 2, ")]") => (at + 3, None),
            _ => (at, None),
        }
    }

    fn is_state_not_label(&self, at: usize, sign: usize) -> bool {
        let Some((state, _)) = self.lexicon.name(&self.atoms[at..=at]) else { return false };
        let is_small = !self.atoms[at].is_capital();
        let is_other_case = is_small && self.lexicon.world.name(state) != self.atoms[at].written;
        let belongs = |entry: Entry| {
            let has_only_labels =
                !entry.has_bare_number && (entry.opens_pair || !entry.is_separated || entry.has_number);
            (is_small && has_only_labels) || (is_other_case && entry.is_capital && self.is(sign, "="))
        };
        let opens_entry = is_other_case && self.is(sign, "=") && self.opens_pair();
        !(self.is_in_aside() || self.entry.is_some_and(belongs) || opens_entry || (is_small && sign > at + 1))
    }

    fn read_number(&mut self, at: usize) -> usize {
        let reader = NumberReader { atoms: self.atoms, lexicon: self.lexicon, depth: self.brackets.len() };
        let Some((number, end)) = reader.read(at) else { return self.push(Token::Word, at..at + 1) };
        let label = self.label.take();
        if let Some(entry) = self.entry.as_mut().filter(|entry| entry.is_struck || !self.atoms[at].struck) {
            entry.has_number = true;
            entry.label = label;
            entry.has_bare_number |= label.is_none();
            entry.is_separated &= entry.opens_pair;
        }
        self.push(Token::Number(Number { label, ..number }), at..end)
    }

    fn read_word(&mut self, at: usize) -> usize {
        if self.read_letters(at) {
            return at + 1;
        }
        let atom = &self.atoms[at];
        if self.lexicon.numeric && self.last() == Some(Token::Colon) && !self.is_in_aside() {
            self.entry = None;
        }
        let follows_word = self.last() == Some(Token::Word);
        let leads_words = self.is_remark(at + 1) && !self.atoms[at + 1].is_capital();
        let is_short = atom.folded.chars().count() < 4;
        let is_in_sentence = if atom.is_capital() { is_short && leads_words } else { follows_word || leads_words };
        let is_known = atom.is_among(super::cell::AND) || atom.is_among(super::cell::FILLER);
        let follows_name =
            (self.was_capital || matches!(self.last(), Some(Token::State(_)))) && is_short && !atom.is_capital();
        let is_key = self.is(at + 1, "=") && !self.is_number(at + 2) && !atom.is_capital();
        let is_refused = self.lexicon.name(&self.atoms[at..=at]).is_some();
        let is_heading = is_key
            || is_refused
            || self.is(at + 1, "°")
            || (atom.folded.len() == 1 && !atom.is_capital() && self.is_in_aside());
        if is_in_sentence || is_known || follows_name || is_heading || self.is_elided(at) || self.tries >= MOST_GUESSES
        {
            return self.push(Token::Word, at..at + 1);
        }
        self.tries += 1;
        match self.lexicon.resemblance(&self.atoms[at..]) {
            Resemblance::One((state, length)) => {
                self.guesses.push((super::atom::text_of(&self.atoms[at..at + length]), state));
                self.push_state(state, at..at + length)
            }
            Resemblance::Several if atom.is_capital() || !is_short => self.push(Token::NearName, at..at + 1),
            _ => self.push(Token::Word, at..at + 1),
        }
    }

    /// Reads `PMC` as `P-M-C`. In another case than the names', it must be a path from the start.
    fn read_letters(&mut self, at: usize) -> bool {
        let atom = &self.atoms[at];
        let state = |letter: char| Some(self.lexicon.name(&atoms(letter.encode_utf8(&mut [0; 4])))?.0);
        let Some(states) = atom.written.chars().map(state).collect::<Option<Vec<_>>>() else { return false };
        let is_capitals = atom.written.chars().all(char::is_uppercase);
        let is_path = states.first().is_some_and(|&first| self.lexicon.is_start(first))
            && self.lexicon.is_path(&states)
            && !atom.is_capital()
            && self.last() != Some(Token::Word)
            && !self.is_remark(at + 1);
        if states.len() < 2 || !(is_capitals || is_path) || atom.is_among(super::cell::FILLER) {
            return false;
        }
        for (index, &state) in states.iter().enumerate() {
            if index > 0 {
                self.push(Token::Link, at..at + 1);
            }
            self.push_state(state, at..at + 1);
        }
        true
    }

    fn read_sign(&mut self, sign: char, at: usize) -> usize {
        let next_is = |signs| self.is(at + 1, signs) && !self.atoms[at + 1].spaced;
        let is_comparison = matches!(self.last(), Some(Token::Number(_))) && self.is_number(at + 1);
        let (token, length) = match sign {
            '<' if next_is("-=") => (Token::Back, 2),
            '<' if is_comparison => (Token::Back, 1),
            '<' if self.atoms.get(at + 1).is_some_and(|next| next.spaced) => (Token::Separator(','), 1),
            '-' | '=' | '–' if next_is(">") => (Token::Link, 2),
            '(' | '[' | '{' | '⟨' | '〈' | '<' => (Token::Open(sign), 1),
            '>' if self.brackets.last() == Some(&'<') => (Token::Close, 1),
            ')' if self.brackets.is_empty() => (Token::Separator('.'), 1),
            ')' | ']' | '}' | '⟩' | '〉' => (Token::Close, 1),
            '.' if next_is(".") => (Token::Dots, self.length_of_dots(at)),
            '⋯' | '⋮' => (Token::Dots, 1),
            ',' | ';' | '|' | GAP | '.' | '。' | '!' => (Token::Separator(sign), 1),
            '•' | '·' | '&' => (Token::Separator(','), 1),
            '←' | '⇐' | '⟵' | '/' | '@' | '^' | '_' => (Token::Back, 1),
            '-' | '–' | '—' | '>' | '→' | '⇒' | '⟶' | '⟹' | '↦' | '›' | '▶' | '➔'..='➾' | '🡠'..='🡲' => {
                (Token::Link, 1)
            }
            ':' | '=' => (Token::Colon, 1),
            '+' | '∪' => (Token::Plus, 1),
            _ => return at + 1,
        };
        // `F_9` and `F^{9}` give F its number.
        if matches!(sign, '_' | '^') && (self.is_number(at + 1) || self.is(at + 1, "{(")) {
            return self.push(Token::Colon, at..at + 1);
        }
        let stands_apart = self.atoms[at].spaced && self.atoms.get(at + 1).is_some_and(|next| next.spaced);
        self.track(if sign == '/' && stands_apart { Token::Separator(sign) } else { token });
        self.push(token, at..at + length)
    }

    fn is_number(&self, at: usize) -> bool {
        self.atoms.get(at).is_some_and(|atom| atom.kind == Kind::Number)
    }

    /// The dots at `at`, with our own `(12 more)` after them.
    fn length_of_dots(&self, at: usize) -> usize {
        let dots = self.atoms[at..].iter().take_while(|atom| atom.is(".")).count();
        let after = at + dots;
        let has_word = self.atoms.get(after + 2).is_some_and(|atom| atom.kind == Kind::Word);
        if self.is(after, "(") && self.is_number(after + 1) && has_word && self.is(after + 3, ")") {
            dots + 4
        } else {
            dots
        }
    }

    fn track(&mut self, token: Token) {
        let is_in_aside = self.is_in_aside();
        // What a word or an arrow announces is a list of its own.
        let opens_list = matches!(
            (self.last(), token),
            (Some(Token::Word | Token::Link), Token::Open(_)) | (Some(Token::Word), Token::Colon)
        );
        if self.lexicon.numeric && !is_in_aside && (opens_list || token == Token::Plus) {
            self.entry = None;
        }
        match (token, &mut self.entry) {
            (Token::Open(bracket), _) => self.brackets.push(bracket),
            (Token::Close, _) => {
                self.brackets.pop();
                self.entry.take_if(|entry| entry.depth > self.brackets.len());
            }
            (Token::Separator(_), Some(entry)) => entry.is_separated |= !is_in_aside,
            (Token::Link, Some(entry)) => entry.is_linked = true,
            _ => {}
        }
    }
}
