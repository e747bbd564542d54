//! One line as labelled values: `Step 2: expand M; open = [C:6, L:7]`.

use std::ops::Range;

use crate::mark::read::atom::{Kind, words};
use crate::mark::read::cell::AND;
use crate::mark::read::entries::PARENT;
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
    pub fields: Vec<Field>,
    /// It is a label alone, for what the next lines hold.
    pub announces: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub label: String,
    pub text: String,
    /// What the line holds after it, if no other field is there.
    pub rest: String,
    pub entries: usize,
    /// The node that it names, if it has one entry and is no list.
    pub node: Option<State>,
    /// It is in the brackets of a list, or a colon announces it.
    pub is_set_off: bool,
    /// It goes from the start to a goal, as a result does.
    pub is_whole_path: bool,
}

/// A token, or a pair of brackets with all that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Word,
    State,
    Number,
    /// Round brackets around states.
    Tuple,
    /// Square or curly brackets around states or nothing; or ∅.
    List,
    /// Brackets around no state.
    Aside,
    Colon,
    Link,
    Separator(char),
    Dots,
    Plus,
    Other,
}

impl Unit {
    fn is_value(self) -> bool {
        matches!(self, Self::State | Self::Tuple | Self::List | Self::Dots)
    }
}

struct Line<'a> {
    tokens: Tokens,
    units: Vec<(Unit, Range<usize>)>,
    lexicon: &'a Lexicon,
}

impl Fields {
    pub fn read(text: &str, lexicon: &Lexicon) -> Self {
        let line = Line::new(text, lexicon);
        match line.marker() {
            Some((marker, end)) => {
                let is_marker_a_state = line.unit(end - 1) == Some(Unit::State);
                Self { marker: Some(marker), is_marker_a_state, ..Self::starting_at(&line, end) }
            }
            None => Self::starting_at(&line, 0),
        }
    }

    pub fn with_no_marker(text: &str, lexicon: &Lexicon) -> Self {
        Self::starting_at(&Line::new(text, lexicon), 0)
    }

    fn starting_at(line: &Line, start: usize) -> Self {
        let fields = line.fields(start);
        let only_words = line.units[start..].iter().all(|(unit, _)| !unit.is_value() && *unit != Unit::Number);
        let is_label = only_words
            && (1..8).contains(&(line.units.len() - start))
            && fields.iter().all(|field| field.text.is_empty());
        let announces = if is_label { Some(line.text(start..line.units.len())) } else { None };
        Self { fields, announces, ..Self::default() }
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

fn units(tokens: &Tokens) -> Vec<(Unit, Range<usize>)> {
    let mut units: Vec<(Unit, Range<usize>)> = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.token(at) {
        let end = if let Token::Open(_) = token { closing(tokens, at) } else { at + 1 };
        let has_states = tokens.lexemes[at..end].iter().any(|lexeme| lexeme.token.state().is_some());
        let is_bare =
            tokens.lexemes[at..end].iter().all(|lexeme| !matches!(lexeme.token, Token::Number(_) | Token::Word));
        let is_beside_state =
            units.last().is_some_and(|(unit, _)| matches!(unit, Unit::State | Unit::Tuple)) && !tokens.atom(at).spaced;
        let is_after_label = (1..6).contains(&units.len()) && units.iter().all(|(unit, _)| *unit == Unit::Word);
        let unit = match token {
            Token::Open(_) if is_beside_state => Unit::Aside,
            Token::Open('[' | '{') if has_states || is_bare => Unit::List,
            Token::Open('⟨') if is_bare && !has_states => Unit::List,
            Token::Open('(') if is_bare && (!has_states || matches!(tokens.token(at + 1), Some(Token::Open('[')))) => {
                Unit::List
            }
            Token::Open(_) if has_states => Unit::Tuple,
            Token::Open(_) => Unit::Aside,
            Token::EmptySet => Unit::List,
            Token::State(_) => Unit::State,
            Token::Number(_) => Unit::Number,
            Token::Word | Token::NearName => Unit::Word,
            Token::Colon => Unit::Colon,
            Token::Link | Token::Back => Unit::Link,
            // A label and its value may be two cells of a CSV file.
            Token::Separator(',' | ';')
                if is_after_label
                    && tokens.token(at + 1).is_some()
                    && !tokens.atom(at + 1).spaced
                    && tokens.atom(at).written.is_ascii() =>
            {
                Unit::Colon
            }
            Token::Separator(sign) => Unit::Separator(sign),
            Token::Dots => Unit::Dots,
            Token::Plus => Unit::Plus,
            Token::Close => Unit::Other,
        };
        // A wide gap after a colon, or beside another gap, parts nothing.
        let is_padding = matches!(unit, Unit::Separator('|' | GAP))
            && units.last().is_none_or(|(last, _)| matches!(last, Unit::Colon | Unit::Separator('|' | GAP | ',')));
        if unit == Unit::Colon {
            units.pop_if(|(last, _)| matches!(last, Unit::Separator('|' | GAP)));
        }
        // The name of a program's type: `open = deque([…])`.
        let is_typed =
            matches!(unit, Unit::List | Unit::Tuple) && !tokens.atom(at).spaced && matches!(token, Token::Open('('));
        if is_typed
            && matches!(units[..], [.., (Unit::Colon | Unit::Word, _), (Unit::Word, _)])
            && units.last().is_some_and(|(_, word)| tokens.atom(word.start).written.is_ascii())
        {
            units.pop();
        }
        if !is_padding {
            units.push((unit, at..end));
        }
        at = end;
    }
    units
}

/// Where the brackets that open at `at` end.
fn closing(tokens: &Tokens, at: usize) -> usize {
    let mut depth = 0;
    let closes = |lexeme: &crate::mark::read::token::Lexeme| {
        match lexeme.token {
            Token::Open(_) => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        depth == 0
    };
    tokens.lexemes[at..].iter().position(closes).map_or(tokens.lexemes.len(), |length| at + length + 1)
}

impl<'a> Line<'a> {
    fn new(text: &str, lexicon: &'a Lexicon) -> Self {
        let gap = format!(" {GAP} ");
        let tokens = Tokens::read(&text.replace('\t', &gap).replace("   ", &gap), lexicon, Notation::Valued);
        Self { units: units(&tokens), tokens, lexicon }
    }

    fn unit(&self, at: usize) -> Option<Unit> {
        self.units.get(at).map(|(unit, _)| *unit)
    }

    fn text(&self, units: Range<usize>) -> String {
        match self.units.get(units) {
            Some(units @ [(_, first), ..]) => self.tokens.text(first.start..units[units.len() - 1].1.end),
            _ => String::new(),
        }
    }

    fn is_word_among(&self, at: usize, words: &str) -> bool {
        self.units.get(at).is_some_and(|(_, lexemes)| self.tokens.is_word_among(lexemes.start, words))
    }

    /// `Step 2`, `2.`, `t = 2` or `[2]`, and the unit after it.
    fn marker(&self) -> Option<((String, u64), usize)> {
        let is_leading = |unit: Unit| matches!(unit, Unit::Word | Unit::Colon | Unit::Link | Unit::Plus | Unit::Other);
        let at = (0..6).find(|&at| self.unit(at).is_none_or(|unit| !is_leading(unit)))?;
        let atoms: Vec<_> = self
            .units
            .get(at)?
            .1
            .clone()
            .flat_map(|index| &self.tokens.atoms[self.tokens.lexemes[index].atoms.clone()])
            .collect();
        let is_bracketed = matches!(self.unit(at), Some(Unit::Aside | Unit::List));
        let number = match atoms.iter().filter(|atom| !matches!(atom.kind, Kind::Sign(_))).collect::<Vec<_>>()[..] {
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
        let is_state = self.unit(at).is_some_and(Unit::is_value) && !atoms.iter().any(|atom| atom.kind == Kind::Word);
        let is_closed =
            matches!(self.unit(at + 1), None | Some(Unit::Colon | Unit::Separator('.' | '|' | GAP) | Unit::Link));
        let has_colon = (0..at).any(|at| self.unit(at) == Some(Unit::Colon));
        let is_closed = is_closed && (self.unit(at + 1).is_some() || self.unit(at) == Some(Unit::State));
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
            let adds =
                has_colon && self.unit(added - 1) == Some(Unit::Plus) && self.unit(added).is_some_and(Unit::is_value);
            // `open = empty closed = […]`
            if has_colon && is_label && added > at + 2 && self.unit(added - 1) == Some(Unit::Colon) {
                fields.push((self.field(label, at..at + 1), at + 1));
                (label, at) = (at + 1..at + 1, at + 1);
            } else if is_label && !adds && !(has_colon && self.says_nothing(at)) {
                label = if label.end == at { label.start..at + 1 } else { at..at + 1 };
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
        if !label.is_empty() && self.units.last().is_some_and(|(unit, _)| *unit == Unit::Colon) {
            fields.push((self.field(label, at..at), at));
        }
        let with_rest =
            |(field, end): (Field, usize)| Field { rest: self.text(end..self.units.len().min(end + 200)), ..field };
        fields.into_iter().take(64).map(with_rest).collect()
    }

    /// `open = 9:F`
    fn is_number_first(&self, at: usize, label: &Range<usize>) -> bool {
        let is_glued = self.units.get(at + 2).is_some_and(|(_, state)| !self.tokens.atom(state.start).spaced);
        let units = [0, 1, 2].map(|offset| self.unit(at + offset));
        units == [Unit::Number, Unit::Colon, Unit::State].map(Some) && is_glued && (!label.is_empty() || at > 0)
    }

    /// `O = {…}`, for "open", on a map that has a state O.
    fn is_named_like_state(&self, at: usize) -> bool {
        let is_equals = self.units.get(at + 1).is_some_and(|(_, colon)| self.tokens.atom(colon.start).is("="));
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
        (at..self.units.len()).find(|&end| self.unit(end) != Some(Unit::Word)).unwrap_or(self.units.len())
    }

    fn field(&self, label: Range<usize>, value: Range<usize>) -> Field {
        let text = self.text(value.clone());
        let cell = crate::mark::read::cell::Cell::parse(&text, self.lexicon, Notation::Valued);
        let states = cell.states();
        let is_list = self.unit(value.start) == Some(Unit::List);
        let has_ends = states.first().is_some_and(|&first| self.lexicon.is_start(first))
            && states.last().is_some_and(|&last| self.lexicon.is_goal(last));
        let entries = if is_list { states.len() } else { cell.runs().count() };
        let is_path = states.first().is_some_and(|&first| self.lexicon.is_start(first));
        let is_node = states.len() == 1
            || cell.items.iter().any(|item| !item.numbers.is_empty())
            || states
                .windows(2)
                .all(|pair| self.lexicon.leads(pair[0], pair[1]) || self.lexicon.leads(pair[1], pair[0]));
        let node = if is_path { states.last() } else { states.first() };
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
                || (value.start > 0 && !label.is_empty() && self.unit(value.start - 1) == Some(Unit::Colon)),
            entries,
            is_whole_path: has_ends && states.len() > 1,
            label: self.text(label),
            rest: String::new(),
            text,
        }
    }

    /// Where the value that starts at `start` ends.
    fn end_of_value(&self, start: usize, has_colon: bool) -> usize {
        let (mut end, mut at, mut entries) = (start + 1, start + 1, 1);
        let is_list = self.unit(start) == Some(Unit::List);
        let is_announced = has_colon
            || (start > 1 && self.unit(start - 1) == Some(Unit::Colon) && self.unit(start - 2) != Some(Unit::Number)
                || start > 3 && self.unit(start - 1) == Some(Unit::Colon))
            || (start > 1 && self.unit(start - 1) == Some(Unit::Link) && self.unit(start - 2) != Some(Unit::Number));
        let is_labelled =
            matches!(self.units[..start], [.., (Unit::Word, _)] | [.., (Unit::Word, _), (Unit::Separator(GAP), _)]);
        let is_next = |at: usize| self.unit(at).is_some_and(Unit::is_value) && !self.is_named_like_state(at);
        while let Some(unit) = self.unit(at) {
            let is_lone = entries == 1 && !has_colon;
            let after_comma = self.unit(at - 1) == Some(Unit::Separator(','));
            match unit {
                Unit::Separator('.' | GAP | '!' | '。') => break,

                Unit::Separator(';' | '|') if !is_announced && (!is_labelled || self.has_commas(at)) => break,
                Unit::Colon if is_next(at + 1) && self.unit(start) != Some(Unit::Number) => break,
                Unit::Link
                    if is_lone
                        && !is_announced
                        && self.tokens.atom(self.units[at].1.start).kind != Kind::Word
                        && self.opens_list(start, at + 1) =>
                {
                    break;
                }
                Unit::Separator(_) | Unit::Colon | Unit::Link | Unit::Plus | Unit::Other => {}
                Unit::Word if is_list && self.is_word_among(at, AND) && self.unit(at + 1) == Some(Unit::List) => {
                    at += 1;
                    end = at + 1;
                }
                Unit::Word if is_list => break,
                // Where labels have a colon, a short word that has none means "and".
                Unit::Word
                    if is_announced
                        && self.text(at..at + 1).chars().count() <= 3
                        && is_next(at + 1)
                        && !after_comma => {}
                Unit::Word => match self.past_remark(at, entries == 1 || !after_comma) {
                    Some(past) => at = past - 1,
                    None => break,
                },
                Unit::List
                    if !(is_list
                        && matches!(self.unit(at - 1), Some(Unit::Separator(_)))
                        && (is_announced || is_labelled)) =>
                {
                    break;
                }
                Unit::State if is_list || self.is_named_like_state(at) || self.starts_bare_list(start, at) => break,
                // `open = L, M | g=3`
                Unit::Number
                    if entries > 1 && matches!(self.unit(at - 1), Some(Unit::Separator(_))) && self.has_letter(at) =>
                {
                    break;
                }
                Unit::Number | Unit::Aside if is_list && after_comma => break,
                _ => {
                    entries += usize::from(
                        unit.is_value() && self.unit(at - 1) != Some(Unit::Link) && !(unit == Unit::Tuple && at == end),
                    );
                    end = at + 1;
                }
            }
            at += 1;
        }
        end
    }

    fn has_letter(&self, at: usize) -> bool {
        matches!(self.tokens.token(self.units[at].1.start), Some(Token::Number(number)) if number.label.is_some())
    }

    fn has_commas(&self, from: usize) -> bool {
        let clause = self.units[from..].iter().map(|(unit, _)| *unit).take(200);
        clause
            .take_while(|unit| !matches!(unit, Unit::Word | Unit::Separator('.')))
            .collect::<Vec<_>>()
            .windows(2)
            .any(|pair| pair[0] == Unit::Separator(','))
    }

    /// Whether a list, and no path, follows an arrow: `P → L, M`.
    fn opens_list(&self, start: usize, at: usize) -> bool {
        let clause = self.units[at.min(self.units.len())..].iter().map(|(unit, _)| *unit).take(200);
        let clause: Vec<_> =
            clause.take_while(|unit| !matches!(unit, Unit::Word | Unit::Separator('.' | GAP))).collect();
        let is_spaced = self.units.get(at).is_some_and(|(_, lexemes)| self.tokens.atom(lexemes.start).spaced);
        let is_start = self
            .tokens
            .token(self.units[start].1.start)
            .and_then(Token::state)
            .is_some_and(|first| self.lexicon.is_start(first));
        let is_labelled = start > 0 && self.unit(start - 1) == Some(Unit::Word);
        match clause[..] {
            [Unit::List, ..] => true,
            // `path P → L`
            [Unit::State] if is_start && is_labelled => false,
            // The last arrow of a path is like the one before.
            [Unit::State, ref others @ ..]
                if !others.iter().any(|unit| unit.is_value())
                    && at >= start + 4
                    && self.text(at - 1..at) == self.text(at - 3..at - 2) =>
            {
                false
            }
            [Unit::State | Unit::Tuple, ..] => {
                is_spaced
                    && (at..at + clause.len()).all(|link| {
                        self.unit(link) != Some(Unit::Link) || self.text(link..link + 1) != self.text(at - 1..at)
                    })
            }
            _ => false,
        }
    }

    /// In a row set apart by single spaces, `2 M C 6, L 7`, the frontier starts after the first state.
    fn starts_bare_list(&self, start: usize, at: usize) -> bool {
        start == 1
            && self.unit(0) == Some(Unit::Number)
            && self.units[start + 1..at].iter().all(|(unit, _)| matches!(unit, Unit::Number | Unit::Aside))
    }

    /// If the words at `at` belong to the value, as "and", "via" or a unit do, the unit after them.
    fn past_remark(&self, at: usize, may_take_number: bool) -> Option<usize> {
        let past = self.end_of_words(at);
        let number = if self.unit(past) == Some(Unit::Colon) { past + 1 } else { past };
        let is_valued = |at: usize| matches!(self.unit(at + 1), Some(Unit::Number | Unit::Aside | Unit::Colon));
        let joins = (at..past).all(|word| self.is_word_among(word, AND)) || self.is_word_among(past - 1, PARENT);
        // `M 3 von P`, in a language whose word is not known.
        let is_parent = past == at + 1
            && self.unit(at - 1) == Some(Unit::Number)
            && !is_valued(past)
            && matches!(self.unit(past + 1), None | Some(Unit::Separator(_)))
            && self.unit(past) == Some(Unit::State);
        let belongs = match self.unit(number) {
            Some(Unit::Number) if self.is_number_first(number, &(at..past)) => joins,
            Some(Unit::Number) => may_take_number,
            Some(Unit::Aside) => {
                number == past
                    && may_take_number
                    && self.unit(past + 1) != Some(Unit::Colon)
                    && self.unit(at - 1) == Some(Unit::State)
            }
            Some(Unit::Separator(',')) => number == past && past == at + 1,
            Some(Unit::State | Unit::Tuple) => number == past && (joins || is_parent),
            _ => false,
        };
        if belongs { Some(past) } else { None }
    }
}
