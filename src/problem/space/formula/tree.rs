//! A formula as a tree.

use std::ops::Range;

use super::{Rational, Value};
use crate::base::cost::Cost;
use crate::base::diagnostic::Span;
use crate::base::keyword::keywords;

#[derive(Clone, Debug)]
pub struct Expr {
    pub node: Expression,
    /// Where it is in the file.
    pub place: Span,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Value(Value),
    /// A name that is still to be looked up. Compiling leaves none.
    Word(String),
    /// One value of the state, by its rank.
    Part(usize),
    /// A variable that is a list.
    Parts(Range<usize>),
    /// The variable of a comprehension, counted from the outermost.
    Local(usize),
    /// Items that are worked out only as they are asked for.
    Sequence(Vec<Expr>),
    Generator(Box<Expr>, Vec<Clause>),
    /// Square brackets round a sequence or a generator, which work it out whole.
    List(Box<Expr>),
    /// From left to right. `-x` is `0 - x`.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Comparison(Box<Expr>, Vec<(Relation, Expr)>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// The condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    /// A list, and a position in it.
    Index(Box<[Expr; 2]>),
    /// A list, then a start, a stop and a step.
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Debug)]
pub enum Clause {
    For(String, Expr),
    If(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Divide,
    Quotient,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

keywords! {
    pub enum Function { Abs, Min, Max, Sum, All, Any, Len, Range, Sorted }
}

impl Function {
    /// The fewest and the most values that it takes, and an example.
    pub fn usage(self) -> (usize, usize, &'static str) {
        match self {
            Self::Abs => (1, 1, "abs(a - b)"),
            Self::Min => (1, usize::MAX, "min(a, b)"),
            Self::Max => (1, usize::MAX, "max(a, b)"),
            Self::Sum => (1, 2, "sum([a, b, c])"),
            Self::All => (1, 1, "all([a > 0, b > 0])"),
            Self::Any => (1, 1, "any([a > 0, b > 0])"),
            Self::Len => (1, 1, "len([a, b])"),
            Self::Range => (1, 3, "range(1, 5)"),
            Self::Sorted => (1, 1, "sorted([a, b])"),
        }
    }
}

impl Expression {
    pub fn at(self, place: Span) -> Expr {
        Expr { node: self, place }
    }
}

impl Expr {
    pub fn constant(&self) -> Option<&Value> {
        match &self.node {
            Expression::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn children(&self) -> Vec<&Self> {
        match &self.node {
            Expression::Value(_)
            | Expression::Word(_)
            | Expression::Part(_)
            | Expression::Parts(_)
            | Expression::Local(_) => Vec::new(),
            Expression::Sequence(all)
            | Expression::And(all)
            | Expression::Or(all)
            | Expression::Call(_, all) => all.iter().collect(),
            Expression::List(only) | Expression::Not(only) => vec![only],
            Expression::If(all) => all.iter().collect(),
            Expression::Index(all) => all.iter().collect(),
            Expression::Generator(item, clauses) => {
                let rest = clauses
                    .iter()
                    .map(|(Clause::For(_, expr) | Clause::If(expr))| expr);
                rest.chain([&**item]).collect()
            }
            Expression::Arithmetic(first, rest) => operands(first, rest),
            Expression::Comparison(first, rest) => operands(first, rest),
            Expression::Slice(list, bounds) => bounds.iter().flatten().chain([&**list]).collect(),
        }
    }

    /// The parts of the state that it may read, as a set with one bit for each.
    pub fn reads(&self) -> u128 {
        match &self.node {
            Expression::Part(part) => 1 << part,
            Expression::Parts(parts) => parts.clone().fold(0, |set, part| set | 1 << part),
            _ => self
                .children()
                .iter()
                .fold(0, |set, child| set | child.reads()),
        }
    }

    /// How many decimals its value may have, as far as its form tells.
    pub fn decimals(&self) -> u32 {
        match &self.node {
            Expression::Value(value) => decimals_of(value),
            Expression::Comparison(..) | Expression::Not(_) => 0,
            Expression::Arithmetic(first, rest) => {
                rest.iter()
                    .fold(first.decimals(), |left, (operator, right)| {
                        decimals_after(left, *operator, right).min(Cost::MAX_DECIMALS)
                    })
            }
            _ => self
                .children()
                .into_iter()
                .map(Self::decimals)
                .max()
                .unwrap_or(0),
        }
    }
}

fn operands<'a, Sign>(first: &'a Expr, rest: &'a [(Sign, Expr)]) -> Vec<&'a Expr> {
    rest.iter().map(|(_, expr)| expr).chain([first]).collect()
}

fn decimals_of(value: &Value) -> u32 {
    // Lists may share their items, so a full walk could be far longer than the formula.
    const MOST_ITEMS: usize = 10_000;
    let (mut waiting, mut seen, mut most) = (vec![value], 0, 0);
    while let Some(value) = waiting.pop() {
        match value {
            Value::Number(number) => most = most.max(number.decimals()),
            Value::Name(_) => {}
            Value::List(items) => {
                waiting.extend(items.iter().take(MOST_ITEMS.saturating_sub(seen)));
                seen += items.len();
            }
        }
    }
    most
}

fn decimals_after(left: u32, operator: Operator, right: &Expr) -> u32 {
    match (operator, right.constant()) {
        (Operator::Plus | Operator::Minus | Operator::Remainder, _) => left.max(right.decimals()),
        (Operator::Times, _) => left + right.decimals(),
        (Operator::Quotient, _) => 0,
        (Operator::Divide, Some(&Value::Number(divisor))) => {
            left + Rational::from(1)
                .divided(divisor)
                .map_or(0, Rational::decimals)
        }
        (Operator::Power, Some(exponent)) if left == 0 && exponent.whole() >= Some(0) => 0,
        _ => Cost::MAX_DECIMALS,
    }
}
