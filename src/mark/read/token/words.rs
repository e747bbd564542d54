//! Which words are names, which only resemble one, and which are remarks.

use super::{Lexeme, Lexer, Token};
use crate::mark::read::atom::Match;
use crate::mark::read::atom::text_of;
use crate::mark::read::atom::{Atom, Kind, among, atoms};
use crate::problem::{State, World};

/// Comparing a word with every name is slow, and no text that people write needs more.
const MOST_GUESSES: usize = 200;

impl Lexer<'_> {
    /// The name at `at`, unless it is one of the short words of a sentence: "a", "à", "l'".
    pub(super) fn name(&self, at: usize) -> Option<Match> {
        let (state, length) = self.lexicon.name(&self.atoms[at..])?;
        let atom = &self.atoms[at];
        // In `2-1`, the dash is no minus sign.
        if atom.is("-") && at > 0 && !atom.spaced && !self.is(at - 1, ",;([{:=→>–'") {
            return None;
        }
        // The V of "Rimnicu V." ends a name, and starts none.
        if let Some([initial, dot]) = self.atoms.get(at + length..at + length + 2)
            && atom.folded.len() > 2
            && initial.is_capital()
            && initial.folded.len() == 1
            && dot.is(".")
            && self.lexicon.name(&self.atoms[at + length..]).is_none()
        {
            return Some((state, length + 2));
        }
        if length > 1 || atom.kind != Kind::Word || atom.folded.chars().count() > 2 {
            return Some((state, length));
        }
        let name = self.lexicon.world.name(state);
        // `C (d=1)`, `a_traiter`, `de S a G`
        let is_label = (self.is(at + 1, "=") && self.is_in_aside())
            || (self.is(at + 1, "_") && self.is_remark(at + 2))
            || (self.is(at + 1, "(")
                && self
                    .atoms
                    .get(at + 2)
                    .is_some_and(|next| next.written == "n"));
        let is_between = matches!(
            self.last(),
            Some(Token::State(_) | Token::Close | Token::Number(_))
        ) && self.was_capital
            && atom.spaced
            && !atom.is_capital()
            && !self.is(at + 1, "=:(");
        let is_between = is_between
            || (self.was_capital && atom.is_among(AND) && !atom.is_capital() && atom.spaced);
        if atom.written != name && (is_label || is_between) {
            return None;
        }
        let is_accented = name.is_ascii() && !atom.written.is_ascii();
        let is_in_sentence =
            self.last() == Some(Token::Word) && self.ends_word(at + 1) || self.is_remark(at + 1);
        if self.is_elided(at)
            || (atom.written != name && (is_accented || (is_in_sentence && !atom.is_capital())))
        {
            return None;
        }
        Some((state, length))
    }

    /// In a path of cells, S and G are the two that a grid's map marks so.
    pub(super) fn end_of_path(&self, at: usize) -> Option<State> {
        let opens = || {
            self.is(at + 1, "→-–>=")
                && (2..4).any(|gap| {
                    self.atoms
                        .get(at + gap..)
                        .is_some_and(|rest| self.lexicon.name(rest).is_some())
                })
        };
        let closes = matches!(
            self.lexemes[..],
            [
                ..,
                Lexeme {
                    token: Token::State(_),
                    ..
                },
                Lexeme {
                    token: Token::Link,
                    ..
                }
            ]
        );
        match self.atoms[at].written.as_str() {
            _ if !matches!(*self.lexicon.world, World::Grid(_)) => None,
            "S" if opens() => self.lexicon.start(),
            "G" if closes => self.lexicon.only_goal(),
            _ => None,
        }
    }

    /// The atoms of an action's name, which is one word: `disc 2 to C` holds no cost and no state.
    pub(super) fn action(&self, at: usize) -> Option<usize> {
        let (_, length) = self.lexicon.actions.at(&self.atoms[at..])?;
        let has_letters = self.atoms[at..at + length]
            .iter()
            .any(|atom| atom.kind == Kind::Word);
        let is_a_state = || {
            self.lexicon
                .name(&self.atoms[at..])
                .is_some_and(|(_, own)| own >= length)
        };
        (length > 1 && has_letters && !is_a_state()).then_some(length)
    }

    /// An exam's code, such as `D9Y4L`.
    pub(super) fn is_code(&self, at: usize) -> bool {
        let Some(atoms @ [first, ..]) = self.atoms.get(at..at + 5) else {
            return false;
        };
        let is_in_place = |(place, atom): (usize, &Atom)| {
            atom.written.len() == 1
                && atom.kind == [Kind::Word, Kind::Number][place % 2]
                && (place == 0 || !atom.spaced)
        };
        first.is_capital()
            && atoms.iter().enumerate().all(is_in_place)
            && self
                .atoms
                .get(at + 5)
                .is_none_or(|next| next.spaced || next.kind != Kind::Number)
    }

    /// Whether `l'état`, `P's` or `t-il` holds the word at `at`.
    fn is_elided(&self, at: usize) -> bool {
        let touches = |at: usize| {
            self.atoms
                .get(at)
                .is_some_and(|atom| atom.kind == Kind::Word && !atom.spaced)
        };
        let is_apostrophe = |at: usize| self.is(at, "'") && !self.atoms[at].spaced;
        let opens = is_apostrophe(at + 1) && touches(at + 2) && self.atoms[at + 2].written != "s";
        let closes =
            at > 1 && is_apostrophe(at - 1) && touches(at) && self.atoms[at - 2].kind == Kind::Word;
        opens || (closes && self.atoms[at].written == "s")
    }

    /// Whether a word that is no name stands at `at`.
    fn is_remark(&self, at: usize) -> bool {
        self.atoms
            .get(at)
            .is_some_and(|atom| atom.kind == Kind::Word && !atom.is_among(AND))
            && self.lexicon.name(&self.atoms[at..]).is_none()
    }

    /// After a word, a small letter is a name only where a list or a number follows it.
    fn ends_word(&self, at: usize) -> bool {
        self.entry.is_some_and(|entry| entry.is_capital)
            || self.atoms.get(at).is_some_and(Atom::is_capital)
    }

    pub(super) fn read_word(&mut self, at: usize) -> usize {
        if self.read_letters(at) || self.read_glued(at) {
            return at + 1;
        }
        let atom = &self.atoms[at];
        if self.lexicon.numeric && self.last() == Some(Token::Colon) && !self.is_in_aside() {
            self.entry = None;
        }
        let follows_word = self.last() == Some(Token::Word);
        let leads_words = self.is_remark(at + 1) && !self.atoms[at + 1].is_capital();
        let is_short = atom.folded.chars().count() < 4;
        let is_in_sentence = if atom.is_capital() {
            is_short && leads_words
        } else {
            follows_word || leads_words
        };
        let is_known = atom.is_among(AND) || atom.is_among(FILLER);
        let follows_name = (self.was_capital || matches!(self.last(), Some(Token::State(_))))
            && is_short
            && !atom.is_capital();
        let is_function = !atom.is_capital()
            && self.is(at + 1, "([")
            && self.lexicon.name(&self.atoms[at + 2..]).is_some()
            && !self.lexicon.numeric;
        let is_key =
            is_function || self.is(at + 1, "=") && !self.is_number(at + 2) && !atom.is_capital();
        let is_refused = self.lexicon.name(&self.atoms[at..=at]).is_some();
        let is_heading = is_key
            || is_refused
            || self.is(at + 1, "°")
            || (self.atoms.len() == 1 && among(&atom.written, "g h f"))
            || (atom.folded.len() == 1 && !atom.is_capital() && self.is_in_aside());
        let is_in_path = self.last() == Some(Token::Link) && (!atom.spaced || atom.is_initial());
        if ((is_in_sentence || follows_name) && !is_in_path)
            || is_known
            || is_heading
            || self.is_elided(at)
            || self.tries >= MOST_GUESSES
        {
            return self.push(Token::Word, at..at + 1);
        }
        self.tries += 1;
        let (states, length) = self.lexicon.resemblance(&self.atoms[at..]);
        let path = self.path_so_far();
        // Only in a path do the roads say which name is meant.
        let is_settled = states.len() == 1 || !path.is_empty() || self.is(at + length, "-–→>");
        match self.lexicon.settle(&states, &path).filter(|_| is_settled) {
            Some(state) => {
                self.guesses
                    .push((text_of(&self.atoms[at..at + length]), state));
                self.push_state(state, at..at + length)
            }
            None if !states.is_empty() && (atom.is_capital() || !is_short) => {
                self.push(Token::NearName, at..at + 1)
            }
            None => self.push(Token::Word, at..at + 1),
        }
    }

    /// The states that dashes or arrows have joined up to here.
    fn path_so_far(&self) -> Vec<State> {
        let step = |pair: &[super::Lexeme]| {
            pair.first()?
                .token
                .state()
                .filter(|_| pair.last().is_some_and(|link| link.token == Token::Link))
        };
        let mut path: Vec<_> = self
            .lexemes
            .rchunks_exact(2)
            .map_while(step)
            .take(MOST_GUESSES)
            .collect();
        path.reverse();
        path
    }

    /// Reads `DaMbDi` as `Da-Mb-Di`, a path from the start.
    fn read_glued(&mut self, at: usize) -> bool {
        let atom = &self.atoms[at];
        let mut cuts: Vec<_> = atom
            .written
            .match_indices(char::is_uppercase)
            .map(|(cut, _)| cut)
            .collect();
        if cuts.len() < 2
            || cuts[0] > 0
            || cuts.len() > MOST_GUESSES
            || atom.is_among(FILLER)
            || !self.lexicon.resemblance(&self.atoms[at..=at]).0.is_empty()
        {
            return false;
        }
        cuts.push(atom.written.len());
        let mut path = Vec::new();
        for cut in cuts.windows(2) {
            let short = atoms(&atom.written[cut[0]..cut[1]]);
            let named = self.lexicon.name(&short).map(|(state, _)| state);
            match named.or_else(|| {
                self.lexicon
                    .settle(&self.lexicon.resemblance(&short).0, &path)
            }) {
                Some(state) => path.push(state),
                None => return false,
            }
        }
        let is_path = self.lexicon.is_start(path[0]);
        if is_path {
            self.push_path(&path, at);
        }
        is_path
    }

    fn push_path(&mut self, states: &[State], at: usize) {
        for (index, &state) in states.iter().enumerate() {
            if index > 0 {
                self.push(Token::Link, at..at + 1);
            }
            self.push_state(state, at..at + 1);
        }
    }

    /// Reads `PMC` as `P-M-C`. In another case than the names', it must be a path from the start.
    fn read_letters(&mut self, at: usize) -> bool {
        let atom = &self.atoms[at];
        let state = |letter: char| {
            Some(
                self.lexicon
                    .name(&atoms(letter.encode_utf8(&mut [0; 4])))?
                    .0,
            )
        };
        let Some(states) = atom.written.chars().map(state).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let is_capitals = atom.written.chars().all(char::is_uppercase);
        let is_path = states
            .first()
            .is_some_and(|&first| self.lexicon.is_start(first))
            && self.lexicon.is_path(&states)
            && !atom.is_capital()
            && self.last() != Some(Token::Word)
            && !self.is_remark(at + 1);
        if states.len() < 2 || !(is_capitals || is_path) || atom.is_among(FILLER) {
            return false;
        }
        self.push_path(&states, at);
        true
    }
}

pub const AND: &str = "et and puis then y e und dann luego poi ensuite enfin finally va ve и";

pub const FILLER: &str = "but goal objectif cible fin stop arret end done trouve trouvee found atteint reached ok \
    vide empty rien none null nil aucun aucune neant init initialisation depart start new nouveau maj mise jour update \
    updated km min minutes cout cost impasse via par by from depuis parent pere bfs dfs ucs fifo lifo";
