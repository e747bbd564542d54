//! Text as words, numbers and signs.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{STRIKE_OFF, STRIKE_ON};
use crate::base::name;
use crate::problem::State;
use compact_str::CompactString;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomKind {
    Word,
    Number,
    Sign(char),
}

/// The atoms of a file are numbered in reading order.
pub type AtomId = u32;

#[derive(Clone, Debug)]
pub struct Atom {
    pub kind: AtomKind,
    pub written: CompactString,
    /// With no case or accents.
    pub folded: CompactString,
    /// Whether a space comes before it, and whether that is a tab or as wide.
    pub spaced: bool,
    pub follows_gap: bool,
    pub opens_line: bool,
    pub struck: bool,
    /// None for what the reader has added.
    pub id: Option<AtomId>,
}

impl Atom {
    pub fn is(&self, signs: &str) -> bool {
        matches!(self.kind, AtomKind::Sign(sign) if signs.contains(sign))
    }

    pub fn is_capital(&self) -> bool {
        self.written.starts_with(char::is_uppercase)
    }

    /// One capital letter.
    pub fn is_initial(&self) -> bool {
        self.is_capital() && self.written.chars().count() == 1
    }

    pub fn is_among(&self, words: &str) -> bool {
        self.kind == AtomKind::Word && among(&self.folded, words)
    }
}

pub fn atoms(text: &str) -> Vec<Atom> {
    const STROKE: char = '\u{336}';
    const TAB_WIDTH: usize = 3;
    let mut atoms: Vec<Atom> = Vec::new();
    let (mut spaced, mut struck) = (true, false);
    let (mut width, mut opens_line) = (0, false);
    let letters: Vec<char> = if text.is_ascii() {
        text.chars().collect()
    } else {
        plain_letters(text)
    };
    for (index, &letter) in letters.iter().enumerate() {
        let open = atoms
            .last_mut()
            .filter(|last| !spaced && (last.struck == struck || letters[index - 1] == STROKE));
        let is_point = letter == '.' && letters.get(index + 1).is_some_and(char::is_ascii_digit);
        let kind = match (letter, open) {
            (STRIKE_ON | STRIKE_OFF, _) => {
                struck = letter == STRIKE_ON;
                continue;
            }
            (STROKE, last) => {
                if let Some(last) = last {
                    last.struck = true;
                }
                continue;
            }
            _ if name::is_hidden(letter) || letter.is_whitespace() => {
                spaced |= letter.is_whitespace();
                opens_line |= letter == '\n';
                width += if letter == '\t' {
                    TAB_WIDTH
                } else {
                    usize::from(letter == ' ')
                };
                continue;
            }
            (_, Some(last)) if continues(last, letter, is_point) => {
                last.written.push(letter);
                continue;
            }
            _ if letter.is_ascii_digit() => AtomKind::Number,
            _ if letter.is_alphabetic() => AtomKind::Word,
            ('‐' | '−', _) => AtomKind::Sign('-'),
            ('’' | '‘', _) => AtomKind::Sign('\''),
            ('、' | '،', _) => AtomKind::Sign(','),
            _ => AtomKind::Sign(letter),
        };
        atoms.push(Atom {
            kind,
            written: CompactString::from_iter([letter]),
            folded: CompactString::default(),
            spaced,
            follows_gap: width >= TAB_WIDTH,
            opens_line,
            struck,
            id: None,
        });
        (spaced, width, opens_line) = (false, 0, false);
    }
    for atom in &mut atoms {
        atom.folded = match atom.kind {
            AtomKind::Sign(sign) => CompactString::from_iter([sign]),
            _ if atom.written.is_ascii() => atom.written.to_ascii_lowercase(),
            _ => name::fold(&atom.written).into(),
        };
    }
    atoms
}

/// The letters with no ligatures or small figures. `F₉` becomes `F_9`, and stays apart from `F9`.
fn plain_letters(text: &str) -> Vec<char> {
    let mut spelt = String::with_capacity(text.len());
    let mut was_small = false;
    for letter in text.chars() {
        let is_small = ('₀'..='₉').contains(&letter);
        if is_small && !was_small {
            spelt.push('_');
        }
        spelt.push(western(letter));
        was_small = is_small;
    }
    spelt.nfkc().collect()
}

/// The digits of Arabic, Persian, Devanagari, Bengali and Thai each run from their zero.
fn western(letter: char) -> char {
    const ZEROS: [char; 5] = ['٠', '۰', '०', '০', '๐'];
    let digit = |&zero: &char| char::from_digit(u32::from(letter).checked_sub(zero.into())?, 10);
    match letter {
        '٫' => '.',
        ..'٠' => letter,
        _ => ZEROS.iter().find_map(digit).unwrap_or(letter),
    }
}

pub fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{d7af}')
}

/// The text that `atoms` were read from.
pub fn text_of(atoms: &[Atom]) -> String {
    let mut text = String::new();
    for atom in atoms {
        if atom.spaced && !text.is_empty() {
            text.push(' ');
        }
        if atom.struck {
            text.extend(
                [STRIKE_ON]
                    .into_iter()
                    .chain(atom.written.chars())
                    .chain([STRIKE_OFF]),
            );
        } else {
            text += &atom.written;
        }
    }
    text
}

fn continues(atom: &Atom, letter: char, is_point: bool) -> bool {
    match atom.kind {
        AtomKind::Word if is_combining_mark(letter) => true,
        // Chinese, Japanese and Thai set no space before a name in Latin letters.
        AtomKind::Word => {
            letter.is_alphabetic() && is_unspaced(letter) == atom.written.starts_with(is_unspaced)
        }
        AtomKind::Number => letter.is_ascii_digit() || (is_point && !atom.written.contains('.')),
        AtomKind::Sign(_) => false,
    }
}

/// The folded words and numbers of a text. A star stays on its word: `a*`, `h*`.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut after_word = false;
    for atom in atoms(text) {
        match (atom.kind, words.last_mut()) {
            (AtomKind::Sign('*' | '∗'), Some(last)) if after_word => last.push('*'),
            (AtomKind::Sign('^'), _) => continue,
            (AtomKind::Sign(_), _) => {}
            _ => words.push(atom.folded.into()),
        }
        after_word = atom.kind == AtomKind::Word;
    }
    words
}

/// Whether `word` is one of `list`, whose words are set apart by spaces.
pub fn among(word: &str, list: &str) -> bool {
    let mut known = list.as_bytes().split(|&byte| byte == b' ');
    known.any(|known| known == word.as_bytes())
}

/// A name at the start of some atoms, and how many of them it takes.
pub(super) type NameMatch = (State, usize);

/// The index at which the bracket that opens a sequence is closed. Each item says whether it opens
/// a bracket, and whether it closes one.
pub fn closing_bracket(mut signs: impl Iterator<Item = (bool, bool)>) -> Option<usize> {
    let mut depth = 0;
    signs.position(|(opens, closes)| {
        depth += isize::from(opens) - isize::from(closes);
        depth == 0
    })
}
