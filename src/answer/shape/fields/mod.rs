//! One line as labelled values: `Step 2: expand M; open = [C:6, L:7]`.

mod units;
mod values;

use std::ops::Range;

use self::units::{Unit, units};
use crate::answer::atom::{Atom, AtomKind, atoms, words};
use crate::answer::cell::Cell;
use crate::answer::fragment::Fragment;
use crate::answer::heading::{Column, Role};
use crate::answer::lexicon::Lexicon;
use crate::answer::shape::distances;
use crate::answer::token::{GAP, NumberStyle, Tokens};
use crate::problem::State;

/// A label has no more words and signs than this.
const LONGEST_LABEL: usize = 7;
/// How far a line is looked along from one place, in units.
const LONGEST_CLAUSE: usize = 200;
/// A marker's number comes within this many units of the start of its line.
const LONGEST_MARKER: usize = 6;
/// Only the last words of a label tell it from others.
const KEY_WORDS: usize = 4;
const MOST_FIELDS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// The words and the number with which it opens, as in `Step 2`.
    pub marker: Option<(String, u64)>,
    /// That number is also a state's name, so the line may have no marker after all.
    pub is_marker_a_state: bool,
    /// Where the line starts.
    pub first: Option<Atom>,
    pub fields: Vec<Field>,
    /// It is a label alone, for what the next lines hold.
    pub announces: Option<Fragment>,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub label: Fragment,
    pub text: Fragment,
    /// What the line holds after it, if no other field is there.
    pub rest: Fragment,
    /// It has one entry, and no brackets of a list.
    pub is_single: bool,
    /// The node that it names, if it is one state or one path.
    pub node: Option<State>,
    /// It goes from the start to a goal, as a result does.
    pub is_whole_path: bool,
}

struct FieldReader<'a> {
    tokens: Tokens,
    units: Vec<(Unit, Range<usize>)>,
    lexicon: &'a Lexicon,
}

impl Fields {
    pub fn read(text: &Fragment, lexicon: &Lexicon) -> Self {
        let line = FieldReader::new(text, lexicon);
        let Some((marker, end)) = line.marker() else {
            return Self::starting_at(&line, 0);
        };
        Self {
            marker: Some(marker),
            first: text.atoms.first().cloned(),
            is_marker_a_state: line.unit(end - 1) == Some(Unit::State),
            ..Self::starting_at(&line, end)
        }
    }

    pub fn with_no_marker(text: &Fragment, lexicon: &Lexicon) -> Self {
        Self::starting_at(&FieldReader::new(text, lexicon), 0)
    }

    fn starting_at(line: &FieldReader, start: usize) -> Self {
        let units = &line.units[start..];
        let fields = line.fields(start);
        let is_label = fields.is_empty()
            && (1..=LONGEST_LABEL).contains(&units.len())
            && units
                .iter()
                .all(|(unit, _)| !unit.is_value() && *unit != Unit::Number);
        Self {
            fields,
            announces: is_label.then(|| line.text(start..line.units.len())),
            ..Self::default()
        }
    }
}

impl Field {
    /// The label, whatever its case and punctuation.
    pub fn key(&self) -> Vec<String> {
        let mut words = words(&self.label);
        words.retain(|word| !word.starts_with(|letter: char| letter.is_ascii_digit()));
        words.split_off(words.len().saturating_sub(KEY_WORDS))
    }
}

impl<'a> FieldReader<'a> {
    fn new(text: &Fragment, lexicon: &'a Lexicon) -> Self {
        let named = distances::with_names(text, lexicon);
        let text = named.as_ref().unwrap_or(text);
        // A program may print each step as an object of JSON, or as a dictionary.
        let own = match &text.atoms[..] {
            [open, inner @ .., close] | [open, inner @ .., close, _]
                if open.is("{")
                    && close.is("}")
                    && inner.iter().any(|atom| atom.is("[{"))
                    && inner[0].is("\"'") =>
            {
                inner
            }
            all => all,
        };
        let gap = atoms(GAP.encode_utf8(&mut [0; 4]));
        let spaced = own
            .iter()
            .flat_map(|atom| gap.iter().filter(|_| atom.follows_gap).chain([atom]));
        let tokens = Tokens::read(
            &Fragment::of(spaced.cloned().collect()),
            lexicon,
            NumberStyle::Valued,
        );
        Self {
            units: units(&tokens),
            tokens,
            lexicon,
        }
    }

    fn unit(&self, at: usize) -> Option<Unit> {
        self.units.get(at).map(|(unit, _)| *unit)
    }

    fn text(&self, units: Range<usize>) -> Fragment {
        match self.units.get(units) {
            Some(units @ [(_, first), ..]) => {
                self.tokens.text(first.start..units[units.len() - 1].1.end)
            }
            _ => Fragment::default(),
        }
    }

    fn is_word_among(&self, at: usize, words: &str) -> bool {
        self.units
            .get(at)
            .is_some_and(|(_, lexemes)| self.tokens.is_word_among(lexemes.start, words))
    }

    /// `Step 2`, `2.`, `t = 2` or `[2]`, and the unit after it.
    fn marker(&self) -> Option<((String, u64), usize)> {
        let is_leading = |at| {
            matches!(
                self.unit(at),
                Some(Unit::Word | Unit::Colon | Unit::Link | Unit::Plus | Unit::Other)
            )
        };
        let dashes = (0..)
            .take_while(|&at| self.unit(at) == Some(Unit::Link))
            .count();
        let at = (dashes..dashes + LONGEST_MARKER).find(|&at| !is_leading(at));
        let at = at.filter(|&at| at == 0 || !self.is_number_first(at))?;
        let (unit, lexemes) = self.units.get(at)?;
        let atoms = self.tokens.atoms[self.tokens.atoms_of(lexemes.clone())].iter();
        let label = self.text(0..at);
        let number = match Vec::from_iter(
            atoms.filter(|atom| !matches!(atom.kind, AtomKind::Sign(_))),
        )[..]
        {
            // Where states are numbers, `pop 2` is no step.
            [_] if unit.is_value()
                && Column::read(&label).role != Role::Turn
                && !self.ends_marker(at) =>
            {
                return None;
            }
            [number] => number,
            // `[step 2]`
            [_, number]
                if matches!(unit, Unit::Aside | Unit::List)
                    && self.tokens.is_word(lexemes.start + 1) =>
            {
                number
            }
            _ => return None,
        };
        Some((
            (words(&label).join(" "), number.written.parse().ok()?),
            at + 1,
        ))
    }

    /// Whether the first punctuation of the line comes right after the unit at `at`.
    fn ends_marker(&self, at: usize) -> bool {
        let is_closed = match self.unit(at + 1) {
            None => self.unit(at) == Some(Unit::State),
            Some(next) => matches!(
                next,
                Unit::Colon | Unit::Separator('.' | '|' | GAP) | Unit::Link
            ),
        };
        is_closed && (0..at).all(|at| self.unit(at) != Some(Unit::Colon))
    }

    /// Each value from `at` on, under the words that come before it.
    fn fields(&self, mut at: usize) -> Vec<Field> {
        let (mut fields, mut label) = (Vec::new(), at..at);
        while let Some(unit) = self.unit(at)
            && fields.len() < MOST_FIELDS
        {
            let has_colon = !label.is_empty() && self.unit(at - 1) == Some(Unit::Colon);
            if let Some(end) = self.value_at(at, has_colon) {
                fields.push(self.field(label, at..end));
                (label, at) = (end..end, end);
                continue;
            }
            match unit {
                Unit::Word if label.end == at => label.end += 1,
                Unit::Word => label = at..at + 1,
                Unit::Separator(sign) if sign != '|' && sign != GAP => label = at + 1..at + 1,
                _ => {}
            }
            at += 1;
        }
        fields
    }

    fn field(&self, label: Range<usize>, value: Range<usize>) -> Field {
        let lexicon = self.lexicon;
        let text = self.text(value.clone());
        let cell = Cell::parse(&text, lexicon, NumberStyle::Valued);
        let states = cell.states();
        let is_list = self.unit(value.start) == Some(Unit::List);
        let is_from_start = states.first().is_some_and(|&first| lexicon.is_start(first));
        let has_numbers = cell.items.iter().any(|item| !item.numbers.is_empty());
        let is_node = if is_list {
            is_from_start && !has_numbers && lexicon.is_path(&states)
        } else {
            cell.runs().count() == 1 && (has_numbers || lexicon.is_path(&states))
        };
        let node = if is_from_start {
            states.last()
        } else {
            states.first()
        };
        Field {
            label: self.text(label),
            rest: self.text(value.end..self.units.len().min(value.end + LONGEST_CLAUSE)),
            is_single: !is_list && !text.starts_with('⟨') && cell.runs().count() == 1,
            node: node.copied().filter(|_| is_node),
            text,
            is_whole_path: lexicon.runs_to_goal(&states),
        }
    }
}
