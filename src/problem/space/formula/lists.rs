//! Going through lists, and taking from them.

use std::ops::ControlFlow::{self, Break, Continue};

use super::tree::{Clause, Function};
use super::{Evaluated, Evaluator, Expr, Expression, Rational, Value, errors};

/// What is done with each item. It may break off.
type ItemVisitor<'v, 'a> = dyn FnMut(&mut Evaluator<'a>, Value) -> Evaluated<ControlFlow<()>> + 'v;

/// The whole numbers of a `range(…)`, or the positions of a slice.
struct Stride {
    start: i128,
    stop: i128,
    step: i128,
}

impl Stride {
    fn len(&self) -> i128 {
        ((self.stop - self.start + self.step - self.step.signum()) / self.step).max(0)
    }

    fn iter(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|index| (self.start + index * self.step) as i64)
    }

    fn contains(&self, number: i64) -> bool {
        let offset = i128::from(number) - self.start;
        offset % self.step == 0 && (0..self.len()).contains(&(offset / self.step))
    }
}

/// Where `index` points in a list of `length`. A negative one counts from the end.
#[inline]
pub fn position(index: i64, length: usize) -> Option<usize> {
    let position = if index < 0 {
        index + length as i64
    } else {
        index
    };
    usize::try_from(position)
        .ok()
        .filter(|&position| position < length)
}

impl<'a> Evaluator<'a> {
    /// Calls `visit` with each item of `list`, and builds no list if it can help it.
    pub(super) fn each(
        &mut self,
        list: &'a Expr,
        visit: &mut ItemVisitor<'_, 'a>,
    ) -> Evaluated<ControlFlow<()>> {
        match &list.node {
            Expression::Sequence(items) => {
                for item in items {
                    let value = self.value(item)?;
                    if visit(self, value)?.is_break() {
                        return Ok(Break(()));
                    }
                }
                Ok(Continue(()))
            }
            Expression::Generator(item, clauses) => {
                let depth = self.locals.len();
                self.generate(item, clauses, &mut |evaluator, value| {
                    // Whoever takes the items is outside the comprehension, and counts its own variables from there.
                    let inner = evaluator.locals.split_off(depth);
                    let flow = visit(evaluator, value);
                    evaluator.locals.extend(inner);
                    flow
                })
            }
            Expression::Call(Function::Range, bounds) => {
                let numbers = self.range(bounds)?;
                self.go_through(numbers.iter().map(Value::from), list, visit)
            }
            Expression::Parts(parts) => {
                self.go_through(self.state[parts.clone()].iter().cloned(), list, visit)
            }
            _ => {
                let value = self.operand(list)?;
                self.go_through(self.as_list(&value, list)?.iter().cloned(), list, visit)
            }
        }
    }

    fn go_through(
        &mut self,
        items: impl Iterator<Item = Value>,
        list: &Expr,
        visit: &mut ItemVisitor<'_, 'a>,
    ) -> Evaluated<ControlFlow<()>> {
        for item in items {
            self.spend(1, list)?;
            if visit(self, item)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn generate(
        &mut self,
        item: &'a Expr,
        clauses: &'a [Clause],
        visit: &mut ItemVisitor<'_, 'a>,
    ) -> Evaluated<ControlFlow<()>> {
        match clauses {
            [] => {
                let value = self.value(item)?;
                visit(self, value)
            }
            [Clause::If(condition), rest @ ..] => {
                if self.holds(condition)? {
                    self.generate(item, rest, visit)
                } else {
                    Ok(Continue(()))
                }
            }
            [Clause::For(_, list), rest @ ..] => self.each(list, &mut |evaluator, value| {
                evaluator.locals.push(value);
                let flow = evaluator.generate(item, rest, visit);
                evaluator.locals.pop();
                flow
            }),
        }
    }

    /// Whether some item passes `test`. The items after it are not worked out.
    pub(super) fn any(
        &mut self,
        list: &'a Expr,
        test: impl Fn(&mut Self, Value) -> Evaluated<bool>,
    ) -> Evaluated<bool> {
        let flow = self.each(list, &mut |evaluator, item| {
            let passes = test(evaluator, item)?;
            Ok(if passes { Break(()) } else { Continue(()) })
        })?;
        Ok(flow.is_break())
    }

    pub(super) fn collect(&mut self, list: &'a Expr) -> Evaluated<Vec<Value>> {
        let mut items = Vec::new();
        let _ = self.each(list, &mut |_, item| {
            items.push(item);
            Ok(Continue(()))
        })?;
        Ok(items)
    }

    pub(super) fn as_list<'v>(&self, value: &'v Value, expr: &Expr) -> Evaluated<&'v [Value]> {
        match value {
            Value::List(items) => Ok(items),
            _ => Err(expr.error(errors::not_a_list(self.describe(value)))),
        }
    }

    pub(super) fn contains(&mut self, list: &'a Expr, wanted: &Value) -> Evaluated<bool> {
        match &list.node {
            Expression::Parts(parts) => self.is_among(wanted, &self.state[parts.clone()], list),
            Expression::Call(Function::Range, bounds) => {
                self.spend(1, list)?;
                let numbers = self.range(bounds)?;
                Ok(wanted
                    .whole()
                    .is_some_and(|number| numbers.contains(number)))
            }
            _ => {
                self.spend(1, list)?;
                self.any(list, |evaluator, item| evaluator.equal(wanted, &item, list))
            }
        }
    }

    pub(super) fn is_among(
        &mut self,
        wanted: &Value,
        items: &[Value],
        expr: &Expr,
    ) -> Evaluated<bool> {
        for item in items {
            if self.equal(wanted, item, expr)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn index(&mut self, list: &'a Expr, index: &'a Expr) -> Evaluated<Value> {
        if let Expression::Parts(parts) = &list.node {
            let position = self.position(index, parts.len())?;
            return Ok(self.state[parts.start + position].clone());
        }
        let value = self.operand(list)?;
        let items = self.as_list(&value, list)?;
        Ok(items[self.position(index, items.len())?].clone())
    }

    /// Where the formula `index` points in a list of `length`.
    pub fn position(&mut self, index: &'a Expr, length: usize) -> Evaluated<usize> {
        let number = self.whole(index)?;
        position(number, length).ok_or_else(|| index.error(errors::outside(number, length)))
    }

    pub(super) fn slice(
        &mut self,
        list: &'a Expr,
        [start, stop, step]: &'a [Option<Expr>; 3],
    ) -> Evaluated<Value> {
        let value = self.operand(list)?;
        let items = self.as_list(&value, list)?;
        let (length, step) = (items.len() as i128, self.step(step.as_ref())?);
        let (first, last) = if step > 0 {
            (0, length)
        } else {
            (length - 1, -1)
        };
        let mut bound = |bound: &'a Option<Expr>, default: i128| -> Evaluated<i128> {
            let Some(bound) = bound else {
                return Ok(default);
            };
            let index = i128::from(self.whole(bound)?);
            Ok((if index < 0 { index + length } else { index })
                .clamp(first.min(last), first.max(last)))
        };
        let positions = Stride {
            start: bound(start, first)?,
            stop: bound(stop, last)?,
            step,
        };
        self.spend(positions.len() as u64, list)?;
        let taken = positions.iter().map(|at| items[at as usize].clone());
        Ok(Value::List(taken.collect()))
    }

    pub(super) fn repeat(
        &mut self,
        items: &[Value],
        times: Rational,
        expr: &Expr,
    ) -> Evaluated<Value> {
        let times = times
            .whole()
            .ok_or_else(|| expr.error(errors::not_whole(times.to_string())))?;
        let length = (items.len() as u64).saturating_mul(times.max(0) as u64);
        self.spend(length, expr)?;
        let repeated = items.iter().cycle().take(length as usize);
        Ok(Value::List(repeated.cloned().collect()))
    }

    fn range(&mut self, bounds: &'a [Expr]) -> Evaluated<Stride> {
        let (start, stop) = match bounds {
            [start, stop, ..] => (self.whole(start)?, self.whole(stop)?),
            [stop] => (0, self.whole(stop)?),
            [] => (0, 0),
        };
        Ok(Stride {
            start: start.into(),
            stop: stop.into(),
            step: self.step(bounds.get(2))?,
        })
    }

    fn step(&mut self, step: Option<&'a Expr>) -> Evaluated<i128> {
        let Some(expr) = step else { return Ok(1) };
        match self.whole(expr)? {
            0 => Err(expr.error(errors::no_step())),
            step => Ok(step.into()),
        }
    }
}
