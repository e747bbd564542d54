//! Comparing two names: whether they are the same, or one is a part of the other.

use crate::answer::atom::among;
use crate::base::name;
use crate::base::name::fold;

/// What people put in the name of a file, beside their own.
const FILLER: &str = "devoir devoirs sujet variant sheet answer answers reponse reponses examen \
    exam test controle document doc fichier file scan img image photo print printed imprime \
    participant anon submission rendu travail homework hw assignment lab report rapport solution \
    solutions td tp ia ai recherche search ma mon my de sans titre untitled";

/// The words of a name, whatever their case and accents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name {
    words: Vec<String>,
    /// The words that no wrong encoding can have touched, if there are others that one has.
    intact: Option<Vec<String>>,
    outline: NameRemnant,
}

/// What is left of a name that is stored in an unknown code page, or written backwards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct NameRemnant {
    ascii_letters: Vec<u8>,
    has_other_letters: bool,
    /// Only for a name with no ASCII letter.
    length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Other,
    /// They share a word.
    Slight,
    /// One holds the other, or may be a garbled copy of it.
    Part,
    Whole,
}

fn words(text: &str) -> Vec<String> {
    let folded = fold(text).replace('\'', "");
    name::words(&folded).map(str::to_owned).collect()
}

fn holds(words: &[String], others: &[String]) -> bool {
    let count = |words: &[String], word| words.iter().filter(|own| *own == word).count();
    !others.is_empty()
        && others
            .iter()
            .all(|word| count(words, word) >= count(others, word))
}

fn is_filler(word: &str) -> bool {
    among(word, FILLER) || word.contains(char::is_numeric)
}

/// Canvas runs the words together, the family name first, and `Ndeye Fatou` is also `Ndeyefatou`.
fn run_together(words: &[String], others: &[String]) -> bool {
    let length = |words: &[String]| words.iter().map(String::len).sum::<usize>();
    let turned = |first: usize| [&words[first..], &words[..first]].concat().concat();
    length(words) == length(others)
        && (0..words.len()).any(|first| turned(first) == others.concat())
}

fn are_the_same(words: &[String], others: &[String]) -> bool {
    (words.len() == others.len() && holds(words, others)) || run_together(words, others)
}

impl Name {
    pub fn of(text: &str) -> Self {
        /// The end of the Latin letters.
        /// An old code page shows them as Greek ones, or as parts of boxes.
        const LAST_LATIN: char = '\u{24f}';
        let typed = text.split(|sign: char| sign.is_ascii() && !sign.is_ascii_alphanumeric());
        let typed: Vec<_> = typed
            .filter(|word| !word.is_empty() && !is_filler(&fold(word)))
            .collect();
        let is_garbled = |word: &&str| {
            word.contains(|sign: char| sign.is_ascii())
                && word.contains(|sign: char| {
                    sign != '’' && (sign > LAST_LATIN || !sign.is_alphanumeric())
                })
        };
        let (garbled, intact): (Vec<&str>, Vec<&str>) = typed.iter().copied().partition(is_garbled);
        Self {
            words: words(text),
            intact: (!garbled.is_empty()).then(|| words(&intact.join(" "))),
            outline: NameRemnant::of(&typed.concat()),
        }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Whether it names no person, like `devoir 2` and `Participant` are.
    pub fn is_blank(&self) -> bool {
        self.words.iter().all(|word| is_filler(word))
    }

    /// How well a paper's name matches this one, which is from a list. The paper's may hold other
    /// words too.
    pub fn likeness(&self, paper: &Self) -> Likeness {
        let listed = &self.words[..];
        if are_the_same(listed, &paper.words) {
            return Likeness::Whole;
        }
        let is_telling = |word: &&String| listed.contains(word) || !is_filler(word);
        let mut telling: Vec<_> = paper.words.iter().filter(is_telling).cloned().collect();
        // `Student 2 (2)` says its number once.
        telling.dedup_by(|word, earlier| word == earlier && is_filler(word));
        // `Student 3` is no part of `Student 2`.
        let is_number = |word: &String| word.contains(char::is_numeric);
        let lacks_number = listed
            .iter()
            .any(|word| is_number(word) && !telling.contains(word))
            && paper.words.iter().any(is_number);
        if are_the_same(listed, &telling) {
            Likeness::Whole
        } else if paper.is_blank() || self.is_blank() {
            Likeness::Other
        } else if (!lacks_number && holds(listed, &telling))
            || holds(&telling, listed)
            || self.may_be_garbled_as(paper)
        {
            Likeness::Part
        } else if telling.iter().any(|word| listed.contains(word)) {
            Likeness::Slight
        } else {
            Likeness::Other
        }
    }

    fn may_be_garbled_as(&self, paper: &Self) -> bool {
        (self.outline.has_other_letters && self.outline == paper.outline)
            || paper
                .intact
                .as_ref()
                .is_some_and(|intact| holds(&self.words, intact))
    }

    /// A PDF may give a name that is written from right to left in the order in which it is drawn.
    pub fn is_backwards(&self, paper: &Self) -> bool {
        let turn = |word: &String| word.chars().rev().collect();
        are_the_same(&self.words, &Vec::from_iter(paper.words.iter().map(turn)))
    }
}

impl NameRemnant {
    fn of(letters: &str) -> Self {
        let mut ascii_letters: Vec<_> = letters
            .bytes()
            .filter(u8::is_ascii)
            .map(|letter| letter.to_ascii_lowercase())
            .collect();
        ascii_letters.sort_unstable();
        Self {
            has_other_letters: !letters.is_ascii(),
            length: if ascii_letters.is_empty() {
                fold(letters).chars().count()
            } else {
                0
            },
            ascii_letters,
        }
    }
}
