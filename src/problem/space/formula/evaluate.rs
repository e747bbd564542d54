//! The value of a formula in one state.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::tree::{Operator, Relation};
use super::{Expr, Expression, MAX_STEPS, Names, Rational, Value, errors};
use crate::base::diagnostic::Diagnostic;
use crate::base::message::Message;

/// Exact fractions are some ten times as slow as whole numbers.
const FRACTION_STEPS: u64 = 10;

/// The fault is boxed so that a result stays small.
pub type Evaluated<T> = Result<T, Box<Diagnostic>>;

pub struct Evaluator<'a> {
    pub(super) state: &'a [Value],
    names: &'a Names,
    /// The variables of the comprehensions under way.
    pub(super) locals: Vec<Value>,
    steps_left: u64,
}

impl Expr {
    #[cold]
    pub fn error(&self, error: Diagnostic) -> Box<Diagnostic> {
        Box::new(error.at(self.place.clone()))
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(state: &'a [Value], names: &'a Names, steps: u64) -> Self {
        Self {
            state,
            names,
            locals: Vec::new(),
            steps_left: steps,
        }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    /// Takes steps before they are made, so that a huge list is refused and not built.
    #[inline]
    pub(super) fn spend(&mut self, steps: u64, expr: &Expr) -> Evaluated<()> {
        match self.steps_left.checked_sub(steps) {
            Some(left) => self.steps_left = left,
            None => return Err(endless(expr)),
        }
        Ok(())
    }

    pub fn value(&mut self, expr: &'a Expr) -> Evaluated<Value> {
        self.spend(1, expr)?;
        Ok(match &expr.node {
            Expression::Value(value) => value.clone(),
            Expression::Part(part) => self.state[*part].clone(),
            Expression::Local(local) => self.locals[*local].clone(),
            Expression::Word(word) => return Err(expr.error(errors::unquoted(word))),
            Expression::Parts(_) | Expression::Sequence(_) | Expression::Generator(..) => {
                Value::List(self.collect(expr)?.into())
            }
            Expression::List(inner) => self.value(inner)?,
            Expression::Arithmetic(first, rest) => {
                let mut result = self.operand(first)?.into_owned();
                for (operator, right) in rest {
                    let value = self.operand(right)?;
                    result = self.calculate((&result, first), *operator, (&value, right), expr)?;
                }
                result
            }
            Expression::Comparison(..) | Expression::Not(_) => self.holds(expr)?.into(),
            Expression::And(operands) => self.first_that(operands, |value| !value.is_true())?,
            Expression::Or(operands) => self.first_that(operands, Value::is_true)?,
            Expression::If(parts) => {
                let [condition, value, otherwise] = &**parts;
                let chosen = if self.holds(condition)? {
                    value
                } else {
                    otherwise
                };
                self.value(chosen)?
            }
            Expression::Index(parts) => self.index(&parts[0], &parts[1])?,
            Expression::Slice(list, bounds) => self.slice(list, bounds)?,
            Expression::Call(function, arguments) => self.call(*function, arguments, expr)?,
        })
    }

    /// Whether a condition is true.
    #[inline(always)]
    pub fn holds(&mut self, expr: &'a Expr) -> Evaluated<bool> {
        // Once written out, most conditions only ask whether two plain values are the same.
        if let Expression::Comparison(first, rest) = &expr.node
            && let [(relation @ (Relation::Equal | Relation::Unequal), second)] = &rest[..]
            && let (Some(left), Some(right)) = (self.at_hand(first), self.at_hand(second))
        {
            return Ok(self.equal(left, right, expr)? == (*relation == Relation::Equal));
        }
        self.test(expr)
    }

    fn test(&mut self, expr: &'a Expr) -> Evaluated<bool> {
        match &expr.node {
            Expression::Not(operand) => {
                self.spend(1, expr)?;
                Ok(!self.holds(operand)?)
            }
            Expression::Comparison(first, rest) => {
                let mut left = self.operand(first)?;
                for (index, (relation, right)) in rest.iter().enumerate() {
                    let is_in = matches!(relation, Relation::In | Relation::NotIn);
                    // At the end of a chain, the list need not be built.
                    if is_in && index + 1 == rest.len() {
                        return Ok(self.contains(right, &left)? == (*relation == Relation::In));
                    }
                    let value = self.operand(right)?;
                    if !self.relate(&left, *relation, &value, expr)? {
                        return Ok(false);
                    }
                    left = value;
                }
                Ok(true)
            }
            _ => Ok(self.value(expr)?.is_true()),
        }
    }

    /// Most operands are constants or parts of the state, which need no work and no copy.
    #[inline(always)]
    fn at_hand(&self, expr: &'a Expr) -> Option<&'a Value> {
        match &expr.node {
            Expression::Value(value) => Some(value),
            Expression::Part(part) => Some(&self.state[*part]),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn operand(&mut self, expr: &'a Expr) -> Evaluated<Cow<'a, Value>> {
        Ok(match self.at_hand(expr) {
            Some(value) => Cow::Borrowed(value),
            None => Cow::Owned(self.value(expr)?),
        })
    }

    pub fn number(&mut self, expr: &'a Expr) -> Evaluated<Rational> {
        let value = self.operand(expr)?;
        self.as_number(&value, expr)
    }

    #[inline]
    pub(super) fn as_number(&self, value: &Value, expr: &Expr) -> Evaluated<Rational> {
        match value {
            Value::Number(number) => Ok(*number),
            _ => Err(expr.error(errors::not_a_number(self.describe(value)))),
        }
    }

    pub(super) fn whole(&mut self, expr: &'a Expr) -> Evaluated<i64> {
        let number = self.number(expr)?;
        number
            .whole()
            .ok_or_else(|| expr.error(errors::not_whole(number.to_string())))
    }

    pub(super) fn describe(&self, value: &Value) -> Message {
        errors::described(value, self.names)
    }

    /// The first operand that settles an `and` or an `or`, or else the last.
    fn first_that(
        &mut self,
        operands: &'a [Expr],
        settles: impl Fn(&Value) -> bool,
    ) -> Evaluated<Value> {
        let mut value = Value::from(false);
        for operand in operands {
            value = self.value(operand)?;
            if settles(&value) {
                break;
            }
        }
        Ok(value)
    }

    /// Each value comes with the formula that gave it, for faults to point at.
    #[inline]
    pub(super) fn calculate(
        &mut self,
        (left, left_expr): (&Value, &Expr),
        operator: Operator,
        (right, right_expr): (&Value, &Expr),
        expr: &Expr,
    ) -> Evaluated<Value> {
        self.spend(1, expr)?;
        let (a, b) = match (left, operator, right) {
            (Value::Number(a), _, Value::Number(b)) => (*a, *b),
            (Value::List(first), Operator::Plus, Value::List(second)) => {
                self.spend((first.len() + second.len()) as u64, expr)?;
                return Ok(Value::List(
                    first.iter().chain(&**second).cloned().collect(),
                ));
            }
            (Value::List(items), Operator::Times, Value::Number(times))
            | (Value::Number(times), Operator::Times, Value::List(items)) => {
                return self.repeat(items, *times, expr);
            }
            _ => (
                self.as_number(left, left_expr)?,
                self.as_number(right, right_expr)?,
            ),
        };

        if operator == Operator::Divide || a.whole().is_none() || b.whole().is_none() {
            self.spend(FRACTION_STEPS, expr)?;
        }
        let result = match operator {
            Operator::Plus => a.plus(b),
            Operator::Minus => a.minus(b),
            Operator::Times => a.times(b),
            Operator::Divide | Operator::Quotient | Operator::Remainder if b.is_zero() => {
                return Err(right_expr.error(errors::division_by_zero()));
            }
            Operator::Divide => a.divided(b),
            Operator::Quotient => a.quotient(b),
            Operator::Remainder => a.remainder(b),
            Operator::Power => match b.whole() {
                None => return Err(right_expr.error(errors::root(b.to_string()))),
                Some(..0) if a.is_zero() => return Err(expr.error(errors::division_by_zero())),
                Some(exponent) => a.power(exponent),
            },
        };
        result
            .map(Value::Number)
            .ok_or_else(|| expr.error(errors::overflow()))
    }

    #[inline]
    fn relate(
        &mut self,
        left: &Value,
        relation: Relation,
        right: &Value,
        expr: &Expr,
    ) -> Evaluated<bool> {
        Ok(match relation {
            Relation::Equal => self.equal(left, right, expr)?,
            Relation::Unequal => !self.equal(left, right, expr)?,
            Relation::Less => self.order(left, right, expr)?.is_lt(),
            Relation::AtMost => self.order(left, right, expr)?.is_le(),
            Relation::Greater => self.order(left, right, expr)?.is_gt(),
            Relation::AtLeast => self.order(left, right, expr)?.is_ge(),
            Relation::In | Relation::NotIn => {
                let items = self.as_list(right, expr)?;
                self.is_among(left, items, expr)? == (relation == Relation::In)
            }
        })
    }

    #[inline(always)]
    pub(super) fn equal(&mut self, left: &Value, right: &Value, expr: &Expr) -> Evaluated<bool> {
        self.spend(1, expr)?;
        Ok(match (left, right) {
            (Value::Number(a), Value::Number(b)) => a == b,
            (Value::Name(a), Value::Name(b)) => a == b,
            (Value::List(a), Value::List(b)) => {
                a.len() == b.len() && self.difference(a, b, expr)?.is_none()
            }
            _ => false,
        })
    }

    /// The first position at which two lists differ.
    fn difference(
        &mut self,
        left: &[Value],
        right: &[Value],
        expr: &Expr,
    ) -> Evaluated<Option<usize>> {
        for (index, (a, b)) in left.iter().zip(right).enumerate() {
            if !self.equal(a, b, expr)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(super) fn order(
        &mut self,
        left: &Value,
        right: &Value,
        expr: &Expr,
    ) -> Evaluated<Ordering> {
        self.spend(1, expr)?;
        match (left, right) {
            (Value::Number(a), Value::Number(b)) => Ok(a.cmp(b)),
            (Value::Name(a), Value::Name(b)) => Ok(self.names.text(*a).cmp(self.names.text(*b))),
            (Value::List(a), Value::List(b)) => match self.difference(a, b, expr)? {
                Some(index) => self.order(&a[index], &b[index], expr),
                None => Ok(a.len().cmp(&b.len())),
            },
            _ => Err(expr.error(errors::unordered(self.describe(left), self.describe(right)))),
        }
    }
}

#[cold]
fn endless(expr: &Expr) -> Box<Diagnostic> {
    expr.error(errors::endless(Message::count(MAX_STEPS)))
}
