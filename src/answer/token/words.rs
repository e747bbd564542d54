//! Which words are names, which only resemble one, and which are remarks.

use super::{Lexer, Token};
use crate::answer::atom::{Atom, AtomKind, NameMatch, atoms, text_of};
use crate::problem::{State, World};

/// Comparing a word with every name is slow, and no text that people write needs more.
const MOST_GUESSES: usize = 200;

impl Lexer<'_> {
    /// The name at `at`, unless it is one of the small words of an answer: "a", "l'", "goal".
    pub(super) fn name(&self, at: usize) -> Option<NameMatch> {
        let (state, length) = self.lexicon.name(&self.atoms[at..])?;
        let atom = &self.atoms[at];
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
        let is_short = length == 1
            && atom.kind == AtomKind::Word
            && (atom.folded.chars().count() <= 2 || atom.is_among(FILLER));
        let is_word = is_short
            && (self.is_elided(at) || self.is_short_word(at, &self.lexicon.world.name(state)));
        (!is_word).then_some((state, length))
    }

    /// Whether the small word at `at` spells `name` otherwise than the problem does, and stands as a word would.
    fn is_short_word(&self, at: usize, name: &str) -> bool {
        let atom = &self.atoms[at];
        let is_accented = name.is_ascii() && !atom.written.is_ascii();
        // `C (d=1)`, `a_traiter`, `g-value`
        let is_label = (self.is(at + 1, "=") && self.is_in_aside())
            || (self.is(at + 1, "_-") && !atom.is_capital() && self.is_remark(at + 2));
        let is_in_sentence = match self.last() {
            _ if self.is_remark(at + 1) => true,
            // `de S a G`
            Some(Token::State(_) | Token::Close | Token::Number(_)) => {
                let has_value =
                    self.is(at + 1, "=:") || (self.is(at + 1, "(") && !self.atoms[at + 1].spaced);
                self.was_capital && atom.spaced && !has_value
            }
            Some(Token::Word) => {
                let next = self.atoms[at + 1..].iter().find(|next| !next.is("([{⟨"));
                self.entry.is_some_and(|entry| entry.is_capital)
                    || next.is_some_and(Atom::is_capital)
            }
            _ => false,
        };
        atom.written != name && (is_accented || is_label || (is_in_sentence && !atom.is_capital()))
    }

    /// In a path of cells, S and G are the two that a grid's map marks so.
    pub(super) fn end_of_path(&self, at: usize) -> Option<State> {
        match self.atoms[at].written.as_str() {
            _ if !matches!(*self.lexicon.world, World::Grid(_)) => None,
            "S" if self.is(at + 1, "→-–>=") => self.lexicon.start(),
            "G" if !self.path_so_far().is_empty() => self.lexicon.only_goal(),
            _ => None,
        }
    }

    /// An exam's code, such as `D9Y4L`.
    pub(super) fn is_code(&self, at: usize) -> bool {
        let Some(atoms @ [first, ..]) = self.atoms.get(at..at + 5) else {
            return false;
        };
        let is_in_place = |(place, atom): (usize, &Atom)| {
            atom.written.len() == 1
                && atom.kind == [AtomKind::Word, AtomKind::Number][place % 2]
                && (place == 0 || !atom.spaced)
        };
        first.is_capital()
            && atoms.iter().enumerate().all(is_in_place)
            && self
                .atoms
                .get(at + 5)
                .is_none_or(|next| next.spaced || next.kind != AtomKind::Number)
    }

    /// Whether the word at `at` is cut short, as in `l'état`. That of `P's` is not.
    fn is_elided(&self, at: usize) -> bool {
        matches!(&self.atoms[at + 1..], [mark, next, ..] if mark.is("'") && next.kind == AtomKind::Word && !next.spaced && next.written != "s")
    }

    /// Whether a word that is no name stands at `at`.
    fn is_remark(&self, at: usize) -> bool {
        self.atoms
            .get(at)
            .is_some_and(|atom| atom.kind == AtomKind::Word && !atom.is_among(AND))
            && self.lexicon.name(&self.atoms[at..]).is_none()
    }

    /// Whether the word at `at` stands in a sentence or as a label, and so is no short or misspelt name.
    fn is_plain_word(&self, at: usize) -> bool {
        let atom = &self.atoms[at];
        let leads_words = self.is_remark(at + 1) && !self.atoms[at + 1].is_capital();
        let is_short = atom.folded.chars().count() < 4;
        let follows_name = self.was_capital || matches!(self.last(), Some(Token::State(_)));
        let is_in_sentence = if atom.is_capital() {
            is_short && leads_words
        } else {
            leads_words || self.last() == Some(Token::Word) || (is_short && follows_name)
        };
        let is_in_path = self.last() == Some(Token::Link) && (!atom.spaced || atom.is_initial());
        let is_key = self.is(at + 1, "=")
            && (self.is_in_aside() || !self.is_number(at + 2))
            && !atom.is_capital();
        let is_refused_name = self.lexicon.name(&self.atoms[at..=at]).is_some();
        (is_in_sentence && !is_in_path)
            || is_key
            || is_refused_name
            || atom.is_among(AND)
            || atom.is_among(FILLER)
            || self.is_elided(at)
    }

    /// Reads a word that is no name as it stands: glued names, a guess at one, or a remark.
    pub(super) fn read_word(&mut self, at: usize) -> usize {
        if let Some(path) = self.glued(&self.atoms[at]) {
            for (index, state) in path.into_iter().enumerate() {
                if index > 0 {
                    self.push(Token::Link, at..at + 1);
                }
                self.push_state(state, at..at + 1);
            }
            return at + 1;
        }
        if self.tries >= MOST_GUESSES || self.is_plain_word(at) {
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
            None if (!states.is_empty() && self.atoms[at].is_capital())
                || self.is_of_short_names(at) =>
            {
                self.push(Token::NearName, at..at + 1)
            }
            None => self.push(Token::Word, at..at + 1),
        }
    }

    /// `MbDiTh`, which is no path from the start, but is no remark either.
    fn is_of_short_names(&self, at: usize) -> bool {
        let is_name = |piece: &Vec<Atom>| !self.lexicon.resemblance(piece).0.is_empty();
        let word = &self.atoms[at];
        word.written.contains(char::is_lowercase)
            && pieces(word).is_some_and(|pieces| pieces.iter().all(is_name))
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

    /// The states of `PMC`, or of `DaMbDi`. Names that are also shortened must be a path from the start.
    fn glued(&self, word: &Atom) -> Option<Vec<State>> {
        let (mut path, mut is_shortened) = (Vec::new(), false);
        for piece in pieces(word)? {
            let named = self.lexicon.name(&piece).map(|(state, _)| state);
            is_shortened |= named.is_none();
            path.push(named.or_else(|| {
                self.lexicon
                    .settle(&self.lexicon.resemblance(&piece).0, &path)
            })?);
        }
        let is_one_name = || {
            !self
                .lexicon
                .resemblance(std::slice::from_ref(word))
                .0
                .is_empty()
        };
        (!is_shortened || (self.lexicon.is_start(path[0]) && !is_one_name())).then_some(path)
    }
}

/// A word that opens with a capital, cut before each of its others. None if it has no other.
fn pieces(word: &Atom) -> Option<Vec<Vec<Atom>>> {
    let capitals = word
        .written
        .match_indices(char::is_uppercase)
        .map(|(cut, _)| cut);
    let cuts = Vec::from_iter(capitals.chain([word.written.len()]));
    let is_glued =
        (3..=MOST_GUESSES).contains(&cuts.len()) && cuts[0] == 0 && !word.is_among(FILLER);
    is_glued.then(|| {
        cuts.windows(2)
            .map(|cut| atoms(&word.written[cut[0]..cut[1]]))
            .collect()
    })
}

pub const AND: &str = "et and puis then y e und dann luego poi ensuite enfin finally va ve и";

pub const FILLER: &str = "but goal objectif cible fin stop arret end done trouve trouvee found atteint reached ok \
    vide empty rien none null nil aucun aucune neant init initialisation depart start new nouveau maj mise jour update \
    updated km min minutes state etat cout cost impasse via par by from depuis parent pere bfs dfs ucs fifo lifo";
