//! The variables, their domains, and how their values make one [`State`].

use std::ops::Range;
use std::sync::Arc;

use super::errors;
use super::formula::{Names, Value};
use crate::base::diagnostic::Result;
use crate::base::message::Message;
use crate::base::name;
use crate::problem::State;

/// One less than a state has, since the greatest number is kept for other uses.
pub const MAX_BITS: u32 = 127;
/// The most values in a state.
pub const MAX_PARTS: usize = 127;

/// The values that a variable, or each item of a list, may take.
#[derive(Clone, Debug)]
pub enum Domain {
    /// Both ends are included.
    Range(i64, i64),
    /// In alphabetical order, numbers first.
    Listed(Arc<[Value]>),
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub domain: Domain,
    /// Its parts of the state.
    pub parts: Range<usize>,
    pub is_list: bool,
}

/// One value of a state. Its rank in its domain takes some bits of the state.
#[derive(Clone, Debug)]
struct StateField {
    domain: Domain,
    shift: u32,
    bits: u32,
}

/// The first part takes the highest bits, so that states compare in alphabetical order.
#[derive(Clone, Debug, Default)]
pub struct Variables {
    pub list: Vec<Variable>,
    parts: Vec<StateField>,
}

impl Domain {
    pub fn size(&self) -> u128 {
        match self {
            Self::Range(low, high) => u128::from(high.abs_diff(*low)) + 1,
            Self::Listed(values) => values.len() as u128,
        }
    }

    #[inline]
    pub fn rank(&self, value: &Value) -> Option<u64> {
        match self {
            Self::Range(low, high) => {
                let number = value.whole()?;
                (*low..=*high)
                    .contains(&number)
                    .then(|| number.abs_diff(*low))
            }
            Self::Listed(values) => values
                .iter()
                .position(|known| known == value)
                .map(|rank| rank as u64),
        }
    }

    #[inline]
    fn value(&self, rank: u64) -> Value {
        match self {
            Self::Range(low, _) => low.wrapping_add_unsigned(rank).into(),
            Self::Listed(values) => values[rank as usize].clone(),
        }
    }

    /// Whether it has values of the same sort as `value`: numbers, or names.
    pub fn has_sort_of(&self, value: &Value) -> bool {
        match self {
            Self::Range(..) => matches!(value, Value::Number(_)),
            Self::Listed(values) => values
                .iter()
                .any(|known| std::mem::discriminant(known) == std::mem::discriminant(value)),
        }
    }

    pub fn show(&self, names: &Names) -> String {
        match self {
            Self::Range(low, high) => format!("{low}..{high}"),
            Self::Listed(values) => names.show(&Value::List(Arc::clone(values))),
        }
    }

    /// The rank of the value that a user means. Case and accents are free, unless they tell two names apart.
    fn find(&self, typed: &str, names: &Names) -> Option<u64> {
        if let Ok(number) = typed.replace('−', "-").parse::<i64>() {
            return self.rank(&number.into());
        }
        let Self::Listed(values) = self else {
            return None;
        };
        let exact = names
            .find(&name::tidy(typed))
            .and_then(|value| self.rank(&value));
        exact.or_else(|| {
            let folded = name::fold(typed);
            let mut alike = (0..)
                .zip(&**values)
                .filter(|(_, value)| name::fold(&names.show(value)) == folded);
            let (rank, _) = alike.next()?;
            alike.next().is_none().then_some(rank)
        })
    }
}

impl Variables {
    /// `length` is that of a list. False if a state has no room for it.
    pub fn add(&mut self, name: String, domain: Domain, length: Option<usize>) -> bool {
        let (first, count) = (self.parts.len(), length.unwrap_or(1));
        let bits = domain.size().next_power_of_two().ilog2();
        let used: u32 = self.parts.iter().map(|part| part.bits).sum();
        if count > MAX_PARTS - first || used + bits * count as u32 > MAX_BITS {
            return false;
        }
        for _ in 0..count {
            self.parts.iter_mut().for_each(|part| part.shift += bits);
            self.parts.push(StateField {
                domain: domain.clone(),
                shift: 0,
                bits,
            });
        }
        self.list.push(Variable {
            name,
            domain,
            parts: first..first + count,
            is_list: length.is_some(),
        });
        true
    }

    /// The number of values in a state.
    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    /// How many states the domains allow.
    pub fn combinations(&self) -> u128 {
        self.parts.iter().map(|part| part.domain.size()).product()
    }

    /// The state whose values have the ranks that `rank` picks, given the size of each domain.
    pub fn pick(&self, mut rank: impl FnMut(u128) -> u128) -> State {
        State(self.parts.iter().fold(0, |state, part| {
            state | rank(part.domain.size()) << part.shift
        }))
    }

    /// The bits of a state that hold one part.
    #[inline]
    pub fn mask(&self, part: usize) -> u128 {
        ((1 << self.parts[part].bits) - 1) << self.parts[part].shift
    }

    #[inline]
    pub fn with(&self, state: State, part: usize, rank: u64) -> State {
        State(state.0 & !self.mask(part) | u128::from(rank) << self.parts[part].shift)
    }

    #[inline]
    pub fn values(&self, state: State) -> Vec<Value> {
        let value = |part: &StateField| {
            part.domain
                .value((state.0 >> part.shift & ((1 << part.bits) - 1)) as u64)
        };
        self.parts.iter().map(value).collect()
    }

    /// `(4, 0)`, or `4` alone.
    pub fn name(&self, state: State, names: &Names) -> String {
        let values: Vec<_> = self
            .values(state)
            .iter()
            .map(|value| names.show(value))
            .collect();
        match &values[..] {
            [only] => only.clone(),
            _ => format!("({})", values.join(", ")),
        }
    }

    /// `a = 4, b = 0`
    pub fn spell_out(&self, state: State, names: &Names) -> String {
        let values = self.values(state);
        let spelt = self.list.iter().map(|variable| {
            let own = &values[variable.parts.clone()];
            let value = if variable.is_list {
                Value::List(own.into())
            } else {
                own[0].clone()
            };
            format!("{} = {}", variable.name, names.show(&value))
        });
        spelt.collect::<Vec<_>>().join(", ")
    }

    /// The state with these values, each as a user typed it.
    pub fn state_of(&self, words: &[impl AsRef<str>], names: &Names) -> Option<State> {
        if words.len() != self.parts.len() {
            return None;
        }
        let mut state = State(0);
        for (part, word) in words.iter().enumerate() {
            let rank = self.parts[part].domain.find(word.as_ref(), names)?;
            state = self.with(state, part, rank);
        }
        Some(state)
    }

    /// Reads `(4, 0)`, `4,0` or `4 0`, and `GGDG` where each value is one character.
    pub fn state(&self, typed: &str, names: &Names) -> Result<State> {
        let readings = readings(typed);
        if let Some(state) = readings
            .iter()
            .find_map(|words| self.state_of(words, names))
        {
            return Ok(state);
        }
        let words = readings[..2]
            .iter()
            .find(|words| words.len() == self.parts.len());
        for variable in &self.list {
            let own = words.map_or(&[][..], |words| &words[variable.parts.clone()]);
            if let Some(word) = own
                .iter()
                .find(|word| variable.domain.find(word, names).is_none())
            {
                return Err(errors::outside_domain(
                    &variable.name,
                    Message::typed(word),
                    variable.domain.show(names),
                ));
            }
        }
        let order = Message::list(self.list.iter().map(|variable| &variable.name));
        Err(errors::not_a_state(
            Message::typed(typed),
            order,
            self.name(State(0), names),
        ))
    }
}

/// The ways to cut a typed state into values: at its separators, at its spaces too, and into letters.
fn readings(typed: &str) -> [Vec<String>; 3] {
    let split = |also: fn(char) -> bool| -> Vec<String> {
        let words = typed.split(|sign| SEPARATORS.contains(sign) || also(sign));
        let words = words.map(|word| word.trim().trim_matches(['\'', '"']).to_owned());
        words.filter(|word| !word.is_empty()).collect()
    };
    let by_spaces = split(|sign| sign.is_whitespace() || sign == '/');
    let letters = match &by_spaces[..] {
        [word] => word.chars().map(String::from).collect(),
        _ => Vec::new(),
    };
    [split(|_| false), by_spaces, letters]
}

/// What sets the values of a state apart, and so may not be in a name.
pub const SEPARATORS: &str = ",;()[]{}";
