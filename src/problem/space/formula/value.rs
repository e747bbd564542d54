//! What a formula is worth.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Rational;

/// `True` and `False` are 1 and 0, as they are in Python's arithmetic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(Rational),
    /// Its rank among the problem's [`Names`].
    Name(usize),
    List(Arc<[Value]>),
}

/// The quoted names of a problem, each kept once so that comparing two is comparing integers.
#[derive(Clone, Debug, Default)]
pub struct Names {
    texts: Vec<String>,
    ranks: FxHashMap<String, usize>,
}

impl From<i64> for Value {
    #[inline]
    fn from(whole: i64) -> Self {
        Self::Number(whole.into())
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        i64::from(truth).into()
    }
}

impl Value {
    #[inline]
    pub fn is_true(&self) -> bool {
        match self {
            Self::Number(number) => !number.is_zero(),
            Self::Name(_) => true,
            Self::List(items) => !items.is_empty(),
        }
    }

    #[inline]
    pub fn whole(&self) -> Option<i64> {
        match self {
            Self::Number(number) => number.whole(),
            _ => None,
        }
    }
}

impl Names {
    pub fn add(&mut self, text: &str) -> Value {
        self.find(text).unwrap_or_else(|| {
            self.ranks.insert(text.to_owned(), self.texts.len());
            self.texts.push(text.to_owned());
            Value::Name(self.texts.len() - 1)
        })
    }

    pub fn find(&self, text: &str) -> Option<Value> {
        self.ranks.get(text).copied().map(Value::Name)
    }

    pub fn text(&self, rank: usize) -> &str {
        &self.texts[rank]
    }

    /// A value as tables write it, with no quotes. A very long list is cut short.
    pub fn show(&self, value: &Value) -> String {
        let mut shown = String::new();
        self.write(value, &mut shown);
        shown
    }

    fn write(&self, value: &Value, out: &mut String) {
        const LONGEST: usize = 1000;
        match value {
            Value::Number(number) => out.push_str(&number.to_string()),
            Value::Name(rank) => out.push_str(self.text(*rank)),
            Value::List(items) => {
                out.push('[');
                for (index, item) in items.iter().enumerate() {
                    if out.len() > LONGEST {
                        out.push('…');
                        break;
                    }
                    if index > 0 {
                        out.push_str(", ");
                    }
                    self.write(item, out);
                }
                out.push(']');
            }
        }
    }
}
