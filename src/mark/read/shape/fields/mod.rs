//! One line as labelled values: `Step 2: expand M; open = [C:6, L:7]`.

mod units;
mod values;

use std::ops::Range;

use self::units::{Unit, units};
use crate::mark::read::atom::{Kind, words};
use crate::mark::read::fragment::Fragment;
use crate::mark::read::heading::{Column, Role};
use crate::mark::read::lexicon::Lexicon;
use crate::mark::read::token::{GAP, Notation, Token, Tokens};
use crate::problem::State;

#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// The words and the number with which it opens, as in `Step 2`.
    pub marker: Option<(String, u64)>,
    /// That number is also a state's name, so the line may have no marker after all.
    pub is_marker_a_state: bool,
    /// Where the line starts.
    pub first: Option<crate::mark::read::atom::Atom>,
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
    pub entries: usize,
    /// The node that it names, if it has one entry and is no list.
    pub node: Option<State>,
    /// It is in the brackets of a list, or a colon announces it.
    pub is_set_off: bool,
    /// It goes from the start to a goal, as a result does.
    pub is_whole_path: bool,
}

struct Line<'a> {
    tokens: Tokens,
    units: Vec<(Unit, Range<usize>)>,
    lexicon: &'a Lexicon,
}

impl Fields {
    pub fn read(text: &Fragment, lexicon: &Lexicon) -> Self {
        let line = Line::new(text, lexicon);
        match line.marker() {
            Some((marker, end)) => {
                let is_marker_a_state = line.unit(end - 1) == Some(Unit::State);
                Self {
                    marker: Some(marker),
                    first: text.atoms.first().cloned(),
                    is_marker_a_state,
                    ..Self::starting_at(&line, end)
                }
            }
            None => Self::starting_at(&line, 0),
        }
    }

    pub fn with_no_marker(text: &Fragment, lexicon: &Lexicon) -> Self {
        Self::starting_at(&Line::new(text, lexicon), 0)
    }

    fn starting_at(line: &Line, start: usize) -> Self {
        let fields = line.fields(start);
        let only_words = line.units[start..]
            .iter()
            .all(|(unit, _)| !unit.is_value() && *unit != Unit::Number);
        let is_label = only_words
            && (1..8).contains(&(line.units.len() - start))
            && fields.iter().all(|field| field.text.is_empty());
        let announces = if is_label {
            Some(line.text(start..line.units.len()))
        } else {
            None
        };
        Self {
            fields,
            announces,
            ..Self::default()
        }
    }
}

impl Field {
    /// The label, whatever its case and punctuation.
    pub fn key(&self) -> Vec<String> {
        let mut words = words(&self.label);
        words.retain(|word| !word.starts_with(|letter: char| letter.is_ascii_digit()));
        words.split_off(words.len().saturating_sub(4))
    }
}

impl<'a> Line<'a> {
    fn new(text: &Fragment, lexicon: &'a Lexicon) -> Self {
        let named = crate::mark::read::shape::distances::with_names(text, lexicon);
        let text = named.as_ref().unwrap_or(text);
        // A program may print each step as an object of JSON, or as a dictionary.
        let atoms = match &text.atoms[..] {
            [open, inner @ .., close] | [open, inner @ .., close, _]
                if open.is("{")
                    && close.is("}")
                    && inner.first().is_some_and(|quote| quote.is("\"'"))
                    && inner.iter().any(|atom| atom.is("[{")) =>
            {
                inner
            }
            all => all,
        };
        let gap = crate::mark::read::atom::atoms(GAP.encode_utf8(&mut [0; 4]));
        let mut spaced = Vec::with_capacity(atoms.len());
        for atom in atoms {
            spaced.extend(
                gap.iter()
                    .filter(|_| atom.follows_gap)
                    .chain([atom])
                    .cloned(),
            );
        }
        let tokens = Tokens::read(&Fragment::of(spaced), lexicon, Notation::Valued);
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
        let is_leading = |unit: Unit| {
            matches!(
                unit,
                Unit::Word | Unit::Colon | Unit::Link | Unit::Plus | Unit::Other
            )
        };
        // `F2 = {…}`, on a map that has a state F.
        let is_indexed = [0, 1, 2, 3].map(|at| self.unit(at))
            == [Unit::State, Unit::Number, Unit::Colon, Unit::List].map(Some)
            && !self.tokens.atom(1).spaced
            && self.text(2..3).as_str() == "="
            && self.units.len() == 4
            && self.text(0..1).len() == 1
            && self.lexicon.start() != self.tokens.states().next();
        let at = (usize::from(is_indexed)..6)
            .find(|&at| self.unit(at).is_none_or(|unit| !is_leading(unit)))?;
        let atoms: Vec<_> = self
            .units
            .get(at)?
            .1
            .clone()
            .flat_map(|index| &self.tokens.atoms[self.tokens.lexemes[index].atoms.clone()])
            .collect();
        let is_bracketed = matches!(self.unit(at), Some(Unit::Aside | Unit::List));
        let number = match atoms
            .iter()
            .filter(|atom| !matches!(atom.kind, Kind::Sign(_)))
            .collect::<Vec<_>>()[..]
        {
            [only] if only.kind == Kind::Number => only.written.parse().ok()?,
            [word, number]
                if is_bracketed
                    && word.kind == Kind::Word
                    && self.tokens.token(self.units[at].1.start + 1) == Some(Token::Word) =>
            {
                number.written.parse().ok()?
            }
            _ => return None,
        };
        let label = self.text(0..at);
        // Where states are numbers, `pop 2` is no step.
        let is_state = self.unit(at).is_some_and(Unit::is_value)
            && !atoms.iter().any(|atom| atom.kind == Kind::Word);
        let is_closed = matches!(
            self.unit(at + 1),
            None | Some(Unit::Colon | Unit::Separator('.' | '|' | GAP) | Unit::Link)
        );
        let has_colon = (0..at).any(|at| self.unit(at) == Some(Unit::Colon));
        let is_closed =
            is_closed && (self.unit(at + 1).is_some() || self.unit(at) == Some(Unit::State));
        if is_state && Column::read(&label).role != Role::Turn && (!is_closed || has_colon) {
            return None;
        }
        Some(((words(&label).join(" "), number), at + 1))
    }

    fn fields(&self, mut at: usize) -> Vec<Field> {
        let (mut fields, mut label): (Vec<(Field, usize)>, _) = (Vec::new(), at..at);
        while let Some(unit) = self.unit(at) {
            let is_label = unit == Unit::Word
                || self.is_named_like_state(at)
                || (unit == Unit::Aside && label.end == at && !label.is_empty());
            let has_colon = at > 0 && self.unit(at - 1) == Some(Unit::Colon) && !label.is_empty();
            // `reached: same + F`
            let added = self.end_of_words(at) + 1;
            let adds = has_colon
                && self.unit(added - 1) == Some(Unit::Plus)
                && self.unit(added).is_some_and(Unit::is_value);
            // `open = empty closed = […]`
            if has_colon && is_label && added > at + 2 && self.unit(added - 1) == Some(Unit::Colon)
            {
                fields.push((self.field(label, at..at + 1), at + 1));
                (label, at) = (at + 1..at + 1, at + 1);
            } else if is_label && !adds && !(has_colon && self.says_nothing(at)) {
                label = if label.end == at {
                    label.start..at + 1
                } else {
                    at..at + 1
                };
                at += 1;
            } else if unit.is_value()
                || adds
                || self.is_number_first(at, &label)
                || (has_colon && (is_label || unit == Unit::Link && self.says_nothing(at)))
            {
                let end = if adds {
                    self.end_of_value(added, has_colon)
                } else if unit.is_value() || unit == Unit::Number {
                    self.end_of_value(at, has_colon)
                } else {
                    self.end_of_words(at).max(at + 1)
                };
                fields.push((self.field(label, at..end), end));
                (label, at) = (end..end, end);
            } else {
                if matches!(unit, Unit::Separator(sign) if sign != '|' && sign != GAP) {
                    label = at + 1..at + 1;
                }
                at += 1;
            }
        }
        if !label.is_empty()
            && self
                .units
                .last()
                .is_some_and(|(unit, _)| *unit == Unit::Colon)
        {
            fields.push((self.field(label, at..at), at));
        }
        let with_rest = |(field, end): (Field, usize)| Field {
            rest: self.text(end..self.units.len().min(end + 200)),
            ..field
        };
        fields.into_iter().take(64).map(with_rest).collect()
    }

    /// `open = 9:F`
    fn is_number_first(&self, at: usize, label: &Range<usize>) -> bool {
        let is_glued = self
            .units
            .get(at + 2)
            .is_some_and(|(_, state)| !self.tokens.atom(state.start).spaced);
        let units = [0, 1, 2].map(|offset| self.unit(at + offset));
        units == [Unit::Number, Unit::Colon, Unit::State].map(Some)
            && is_glued
            && (!label.is_empty() || at > 0)
    }

    /// `O = {…}`, for "open", on a map that has a state O.
    fn is_named_like_state(&self, at: usize) -> bool {
        let is_equals = self
            .units
            .get(at + 1)
            .is_some_and(|(_, colon)| self.tokens.atom(colon.start).is("="));
        self.unit(at) == Some(Unit::State)
            && self.unit(at + 1) == Some(Unit::Colon)
            && is_equals
            && self.unit(at + 2) == Some(Unit::List)
    }

    /// Whether a word or two, or a dash, are all the value: `frontier: empty`.
    fn says_nothing(&self, at: usize) -> bool {
        let end = self.end_of_words(at).max(at + 1);
        end - at <= 3 && matches!(self.unit(end), None | Some(Unit::Separator(_) | Unit::Link))
    }

    fn end_of_words(&self, at: usize) -> usize {
        (at..self.units.len())
            .find(|&end| self.unit(end) != Some(Unit::Word))
            .unwrap_or(self.units.len())
    }

    fn field(&self, label: Range<usize>, value: Range<usize>) -> Field {
        let text = self.text(value.clone());
        let cell = crate::mark::read::cell::Cell::parse(&text, self.lexicon, Notation::Valued);
        let states = cell.states();
        let is_list = self.unit(value.start) == Some(Unit::List);
        let has_ends = states
            .first()
            .is_some_and(|&first| self.lexicon.is_start(first))
            && states
                .last()
                .is_some_and(|&last| self.lexicon.is_goal(last));
        let entries = if is_list {
            states.len()
        } else {
            cell.runs().count()
        };
        let is_path = states
            .first()
            .is_some_and(|&first| self.lexicon.is_start(first));
        let is_node = states.len() == 1
            || cell.items.iter().any(|item| !item.numbers.is_empty())
            || states.windows(2).all(|pair| {
                self.lexicon.leads(pair[0], pair[1]) || self.lexicon.leads(pair[1], pair[0])
            });
        let node = if is_path {
            states.last()
        } else {
            states.first()
        };
        Field {
            node: if (entries == 1 && !is_list && is_node)
                || (is_list
                    && is_path
                    && self.lexicon.is_path(&states)
                    && cell.items.iter().all(|item| item.numbers.is_empty()))
            {
                node.copied()
            } else {
                None
            },
            is_set_off: is_list
                || (value.start > 0
                    && !label.is_empty()
                    && self.unit(value.start - 1) == Some(Unit::Colon)),
            entries,
            is_whole_path: has_ends && states.len() > 1,
            label: self.text(label),
            rest: Fragment::default(),
            text,
        }
    }
}
