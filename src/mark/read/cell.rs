//! One cell: states, each with the numbers written beside it.

use super::Unreadable;
use super::atom::{Atom, Kind, atoms};
use super::lexicon::Lexicon;
use crate::cost::Cost;
use crate::engine::Priority;
use crate::problem::State;
use crate::problem::grid::SQRT_2;

const IDEM: &str = "idem id same meme memes inchange inchangee inchanges unchanged pareil ditto";
const SKIPPED: &str = "ignore ignoree perime perimee outdated stale skip skipped obsolete deja already";
const PARENT: &str = "via par by from depuis parent pere";
const FILLER: &str = "but goal objectif cible fin stop arret end done trouve trouvee found atteint reached ok vide empty rien none aucun \
    aucune neant init initialisation depart new nouveau maj mise jour update updated et and puis then km min minutes cout cost impasse";

/// Words around an entry, as in "on s'arrête". In capitals, they would be names.
const SMALL_TALK: &str = "on arrete arrivee termine terminee fini pas de no";
const NO_CHANGE: &str = "changement change";

/// A state, as written in a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub state: State,
    pub numbers: Numbers,
    pub struck: bool,
    /// The state that the entry says it comes from.
    pub parent: Option<State>,
    /// A dash or an arrow joins it to the item before.
    linked: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numbers {
    /// Those written `g=3`, and those with no letter.
    pub labelled: Vec<(Priority, Cost)>,
    pub bare: Vec<Cost>,
    /// The first term of a sum such as `26+149=175`.
    pub first_term: Option<Cost>,
    pub has_false_sum: bool,
}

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
}

impl Numbers {
    pub fn is_empty(&self) -> bool {
        self.labelled.is_empty() && self.bare.is_empty()
    }

    pub fn labelled(&self, label: Priority) -> Option<Cost> {
        self.labelled.iter().find(|&&(known, _)| known == label).map(|&(_, value)| value)
    }

    /// The number given for `meaning`, in a column whose bare numbers mean that.
    pub fn main(&self, meaning: Priority) -> Option<Cost> {
        let bare = if meaning == Priority::F { self.bare.iter().max() } else { self.bare.last() };
        self.labelled(meaning).or(bare.copied())
    }
}

impl Cell {
    /// `valued` says whether the column should have numbers, which settles `2 5` when states are numbers.
    pub fn read(text: &str, lexicon: &Lexicon, valued: bool) -> Result<Self, Unreadable> {
        let atoms = split_runs(atoms(text), lexicon);
        let mut parser = Parser {
            lexicon,
            valued,
            atoms: &atoms,
            cell: Self::default(),
            depth: 0,
            open: None,
            separated: false,
            linked: false,
            label: None,
            waiting: None,
        };
        parser.cell.is_blank = atoms.iter().all(|atom| atom.is("?_"));
        parser.cell.repeats = !atoms.is_empty() && atoms.iter().all(|atom| atom.is("\"〃=«»“”'"));
        let mut at = 0;
        while at < atoms.len() {
            at += parser.step(at).ok_or_else(|| {
                let word = crate::name::excerpt(&atoms[at].written);
                Unreadable::Cell {
                    cell: crate::name::excerpt(&super::quoted(text)),
                    // Any short word is near a name of one letter.
                    nearest: match word.as_str() {
                        "0" => lexicon.name(&super::atom::atoms("O")).map(|(state, _)| lexicon.world.name(state)),
                        _ => lexicon.nearest(&word).filter(|name| name.len() > 1),
                    },
                    word,
                }
            })?;
        }
        Ok(parser.cell)
    }

    /// Where whole paths are written for nodes, as in `S-A-B 5, S-C 7`, keeps their last states.
    pub fn ends_of_paths(mut self, lexicon: &Lexicon) -> Self {
        let starts_at_root =
            self.items.iter().filter(|item| !item.linked).all(|item| Some(item.state) == lexicon.start);
        if starts_at_root {
            let goes_on: Vec<_> = self.items.iter().skip(1).map(|item| item.linked).chain([false]).collect();
            self.items =
                self.items.into_iter().zip(goes_on).filter(|(_, goes_on)| !goes_on).map(|(item, _)| item).collect();
        }
        self
    }

    /// The states that are not struck out.
    pub fn states(&self) -> Vec<State> {
        self.items.iter().filter(|item| !item.struck).map(|item| item.state).collect()
    }
}

/// Splits `PMC` into `P-M-C`, when each letter is a state and the word is none.
fn split_runs(atoms: Vec<Atom>, lexicon: &Lexicon) -> Vec<Atom> {
    let split = |index: usize| {
        let atom = &atoms[index];
        let is_unknown = atom.kind == Kind::Word && atom.folded.len() > 1 && lexicon.name(&atoms[index..]).is_none();
        if !is_unknown || is_small_talk(atom) || [IDEM, SKIPPED, PARENT, FILLER].iter().any(|list| atom.is_among(list))
        {
            return None;
        }
        let letters = super::atom::atoms(&atom.written.chars().map(String::from).collect::<Vec<_>>().join("–"));
        let all_states = letters.chunks(2).all(|letter| lexicon.name(&letter[..1]).is_some());
        all_states.then(|| letters.into_iter().map(|letter| Atom { struck: atom.struck, ..letter }).collect())
    };
    (0..atoms.len()).flat_map(|index| split(index).unwrap_or_else(|| vec![atoms[index].clone()])).collect()
}

fn is_small_talk(atom: &Atom) -> bool {
    atom.is_among(SMALL_TALK) && atom.written.ends_with(char::is_lowercase)
}

struct Parser<'a> {
    lexicon: &'a Lexicon,
    valued: bool,
    atoms: &'a [Atom],
    cell: Cell,
    /// In brackets.
    depth: usize,
    /// The depth and the place of the last name, until its brackets close.
    open: Option<(usize, usize)>,
    /// Whether a comma or the like, and whether a dash, has come since that name.
    separated: bool,
    linked: bool,
    label: Option<Priority>,
    /// In a cell that writes `(9, F)`, the numbers that wait for their name.
    waiting: Option<Numbers>,
}

impl Parser<'_> {
    /// Reads what starts at `at`, and says how many atoms that took.
    fn step(&mut self, at: usize) -> Option<usize> {
        let atom = &self.atoms[at];
        if let Some(length) = self.read_label(at) {
            return Some(length);
        }
        let is_elided =
            atom.written == "s" && self.is(at + 1, "'’") && self.atoms.get(at + 2).is_some_and(is_small_talk);
        if is_elided {
            return Some(3);
        }
        let is_empty_set = matches!(atom.written.as_str(), "Ø" | "ø");
        if !is_empty_set
            && !self.expects_number(at)
            && let Some((state, length)) = self.lexicon.name(&self.atoms[at..])
        {
            self.add(state, at);
            return Some(length);
        }
        match atom.kind {
            Kind::Number | Kind::Sign('∞' | '√') => self.read_numbers(at),
            Kind::Sign(sign) => Some(self.read_sign(sign, at)),
            Kind::Word if is_empty_set => Some(1),
            Kind::Word => self.read_word(at),
        }
    }

    /// Within brackets that follow a name: its numbers, its parent, a remark.
    fn is_in_aside(&self) -> bool {
        self.waiting.is_none() && self.open.is_some_and(|(depth, _)| self.depth > depth)
    }

    fn is(&self, at: usize, signs: &str) -> bool {
        self.atoms.get(at).is_some_and(|atom| atom.is(signs))
    }

    fn lacks_number(&self) -> bool {
        self.open.is_some() && self.cell.items.last().is_some_and(|item| item.numbers.is_empty())
    }

    fn expects_number(&self, at: usize) -> bool {
        if self.atoms[at].kind != Kind::Number {
            // After a cell, `(1,5)` is its cost where costs have decimals.
            let is_decimal =
                self.is(at, "(") && self.is(at + 2, ",") && self.atoms.get(at + 3).is_some_and(|next| !next.spaced);
            return is_decimal
                && self.lexicon.decimal
                && self.valued
                && self.lacks_number()
                && !self.separated
                && !self.linked;
        }
        let in_pair = self.open.is_some_and(|(_, name)| name > 0 && self.is(name - 1, "(<"));
        let follows_name = self.valued && self.lacks_number() && !self.linked && (!self.separated || in_pair);
        self.label.is_some()
            || self.is_in_aside()
            || follows_name
            || (at > 0 && self.is(at - 1, ":=") && self.open.is_some())
    }

    /// `g=` or `f(n) =`, unless it is the state G with its value.
    fn read_label(&mut self, at: usize) -> Option<usize> {
        let label = Priority::ALL.into_iter().find(|label| self.atoms[at].folded == label.letter())?;
        let sign = if self.is(at + 1, "(") && self.is(at + 3, ")") { at + 4 } else { at + 1 };
        let is_state = self.lexicon.name(&self.atoms[at..=at]).is_some();
        let only_labels = self.cell.items.last().is_some_and(|item| item.numbers.bare.is_empty());
        let in_pair = self.open.is_some_and(|(_, name)| name > 0 && self.is(name - 1, "(<"));
        let is_lower = self.atoms[at].written == self.atoms[at].folded;
        let belongs_to_name = self.is_in_aside()
            || (self.open.is_some() && only_labels && is_lower && (in_pair || !self.separated || !self.lacks_number()));
        (self.is(sign, "=:") && (!is_state || belongs_to_name)).then(|| {
            self.label = Some(label);
            sign + 1 - at
        })
    }

    fn add(&mut self, state: State, at: usize) {
        if self.is_in_aside() {
            return;
        }
        let numbers = self.waiting.as_mut().map(std::mem::take).unwrap_or_default();
        let linked = self.linked && !self.cell.items.is_empty();
        self.cell.items.push(Item { state, numbers, struck: self.atoms[at].struck, parent: None, linked });
        (self.open, self.separated, self.linked, self.label) = (Some((self.depth, at)), false, false, None);
    }

    fn read_sign(&mut self, sign: char, at: usize) -> usize {
        match sign {
            '(' | '[' | '{' | '⟨' => self.depth += 1,
            ')' | ']' | '}' | '⟩' => {
                self.depth = self.depth.saturating_sub(1);
                self.open = self.open.filter(|&(depth, _)| depth <= self.depth);
            }
            ',' | ';' | '|' => self.separated |= !self.is_in_aside(),
            '-' | '–' | '—' | '→' | '⇒' | '>' | '➔' | '⟶' => self.linked = true,
            '+' if self.cell.items.is_empty() => self.cell.repeats = true,
            '.' if self.is(at + 1, ".") && self.is(at + 2, ".") => {
                self.cell.is_partial = true;
                // Our own `… (12 more)`.
                let count = self.atoms.get(at + 4).is_some_and(|atom| atom.kind == Kind::Number);
                return if self.is(at + 3, "(") && count && self.is(at + 6, ")") { 7 } else { 3 };
            }
            _ => {}
        }
        1
    }

    fn read_word(&mut self, at: usize) -> Option<usize> {
        let atom = &self.atoms[at];
        if atom.is_among(PARENT) {
            return Some(1 + self.lexicon.name(&self.atoms[at + 1..]).map_or(0, |(_, length)| length));
        }
        self.cell.repeats |= atom.is_among(IDEM) || atom.is_among(NO_CHANGE);
        self.cell.is_skipped |= atom.is_among(SKIPPED);
        let is_known = [IDEM, NO_CHANGE, SKIPPED, FILLER].iter().any(|list| atom.is_among(list))
            || is_small_talk(atom)
            || self.lexicon.unit.contains(&atom.folded);
        if is_known || atom.struck || self.is_in_aside() {
            return Some(1);
        }
        let (state, length) = self.lexicon.guess(&self.atoms[at..])?;
        let written: Vec<_> = self.atoms[at..at + length]
            .iter()
            .filter(|atom| atom.kind == Kind::Word)
            .map(|atom| atom.written.as_str())
            .collect();
        self.cell.guesses.push((written.join(" "), state));
        self.add(state, at);
        Some(length)
    }

    /// `9`, `6+3`, or `6+3=9`.
    fn read_numbers(&mut self, at: usize) -> Option<usize> {
        let (first, mut end) = self.product(at)?;
        let (mut value, mut is_false) = (first, false);
        while self.is(end, "+=")
            && let Some((next, after)) = self.product(end + 1)
        {
            is_false |= self.is(end, "=") && !self.lexicon.agrees(value, next);
            (value, end) = (if self.is(end, "+") { value + next } else { next }, after);
        }
        let is_sum = (at..end).any(|index| self.is(index, "+"));
        if self.cell.items.is_empty() && self.waiting.is_none() {
            // Numbers before any name belong to the names after them, if there are some.
            self.atoms[end..].iter().find(|atom| atom.kind == Kind::Word && !self.lexicon.numeric)?;
            self.waiting = Some(Numbers::default());
        }
        let (label, replaces) = (self.label.take(), std::mem::take(&mut self.linked));
        let is_struck = self.cell.items.last().is_some_and(|item| item.struck);
        if self.atoms[at].struck && !is_struck && self.waiting.is_none() {
            return Some(end - at);
        }
        // Among numeric names, a number that follows no name is a name that the problem lacks.
        let numbers = self.waiting.as_mut().or(self.cell.items.last_mut().map(|item| &mut item.numbers))?;
        if self.lexicon.numeric && self.separated && !self.valued {
            return None;
        }
        match label {
            Some(label) => numbers.labelled.push((label, value)),
            // `F 13 → 9`.
            None if replaces => numbers.bare = vec![value],
            None => numbers.bare.push(value),
        }
        numbers.first_term = is_sum.then_some(first).or(numbers.first_term);
        numbers.has_false_sum |= is_false;
        Some(end - at)
    }

    /// `9`, or `1.4×149`.
    fn product(&self, at: usize) -> Option<(Cost, usize)> {
        let (factor, end) = self.number(at)?;
        let is_times =
            self.is(end, "×*·") || self.atoms.get(end).is_some_and(|atom| atom.is_among("x") && !atom.spaced);
        Some(self.number(end + 1).filter(|_| is_times).map_or((factor, end), |(other, end)| (other.times(factor), end)))
    }

    /// The number at `at`, with its decimal comma or its thousands, and where it ends.
    fn number(&self, at: usize) -> Option<(Cost, usize)> {
        if self.is(at, "∞") {
            return Some((Cost::INFINITE, at + 1));
        }
        let digits = |at: usize| self.atoms.get(at).filter(|atom| atom.kind == Kind::Number);
        let is_root = |at| self.is(at, "√") && digits(at + 1).is_some_and(|two| two.written == "2");
        if is_root(at) {
            return Some((SQRT_2, at + 2));
        } else if is_root(at + 1) {
            return Some((SQRT_2 * digits(at)?.written.parse().ok()?, at + 3));
        }
        let (mut text, mut end) = (digits(at)?.written.clone(), at + 1);
        let is_group = |atom: &&Atom| atom.written.len() == 3 && atom.struck == self.atoms[at].struck;
        if let Some(group) =
            digits(end).filter(is_group).filter(|_| text.len() < 3 && !self.lexicon.numeric && self.depth == 0)
        {
            (text, end) = (text + &group.written, end + 1);
        }
        if self.is(end, ",")
            && !self.atoms[end].spaced
            && !text.contains('.')
            && let Some(fraction) = digits(end + 1).filter(|atom| !atom.spaced)
        {
            let is_zero = fraction.written.bytes().all(|digit| digit == b'0');
            if self.lexicon.decimal || (!self.lexicon.numeric && (self.depth == 0 || is_zero)) {
                (text, end) = (format!("{text}.{}", fraction.written), end + 2);
            }
        }
        // A program prints 0.1 + 0.2 with more decimals than any cost has.
        let rounded = || text.parse().ok().map(|float| Cost::from_length(float, Cost::MAX_DECIMALS));
        Some((text.parse().ok().or_else(rounded)?, end))
    }
}
