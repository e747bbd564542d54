//! The nine functions.

use std::cmp::Ordering;
use std::ops::ControlFlow::Continue;

use super::tree::{Function, Operator};
use super::{Evaluated, Evaluator, Expr, Expression, Value, errors};
use crate::base::keyword::Keyword;

impl<'a> Evaluator<'a> {
    /// The parser has checked that the `arguments` are as many as `function` takes.
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        expr: &'a Expr,
    ) -> Evaluated<Value> {
        let first = &arguments[0];
        Ok(match function {
            Function::Abs => Value::Number(
                self.number(first)?
                    .abs()
                    .ok_or_else(|| expr.error(errors::overflow()))?,
            ),
            Function::Min | Function::Max => self.extreme(function, arguments, expr)?,
            Function::Sum => self.sum(first, arguments.get(1), expr)?,
            Function::All => (!self.has_one(first, |is_true| !is_true)?).into(),
            Function::Any => self.has_one(first, |is_true| is_true)?.into(),
            Function::Len => (self.collect(first)?.len() as i64).into(),
            Function::Range => Value::List(self.collect(expr)?.into()),
            Function::Sorted => {
                let items = self.collect(first)?;
                Value::List(self.sorted(items, expr)?.into())
            }
        })
    }

    /// Whether the truth of some item is `wanted`. The items after it are not worked out.
    fn has_one(&mut self, list: &'a Expr, wanted: impl Fn(bool) -> bool) -> Evaluated<bool> {
        if let Expression::Sequence(items) = &list.node {
            for item in items {
                if wanted(self.holds(item)?) {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        self.any(list, |_, item| Ok(wanted(item.is_true())))
    }

    fn sum(&mut self, list: &'a Expr, start: Option<&'a Expr>, expr: &Expr) -> Evaluated<Value> {
        let mut total = start.map_or(Ok(0.into()), |start| self.value(start))?;
        let _ = self.each(list, &mut |evaluator, item| {
            total = evaluator.calculate((&total, expr), Operator::Plus, (&item, list), expr)?;
            Ok(Continue(()))
        })?;
        Ok(total)
    }

    fn extreme(
        &mut self,
        function: Function,
        arguments: &'a [Expr],
        expr: &Expr,
    ) -> Evaluated<Value> {
        let better = if function == Function::Min {
            Ordering::Less
        } else {
            Ordering::Greater
        };
        let mut best: Option<Value> = None;
        let mut consider = |evaluator: &mut Self, item: Value| {
            match &best {
                Some(known) if evaluator.order(&item, known, expr)? != better => {}
                _ => best = Some(item),
            }
            Ok(Continue(()))
        };
        if let [list] = arguments {
            let _ = self.each(list, &mut consider)?;
        } else {
            for argument in arguments {
                let item = self.value(argument)?;
                let _ = consider(self, item)?;
            }
        }
        best.ok_or_else(|| expr.error(errors::empty(function.word())))
    }

    /// A merge sort: the library's sort cannot stop at a comparison that fails.
    fn sorted(&mut self, mut items: Vec<Value>, expr: &Expr) -> Evaluated<Vec<Value>> {
        if items.len() < 2 {
            return Ok(items);
        }
        let second_half = items.split_off(items.len() / 2);
        let mut left = self.sorted(items, expr)?.into_iter().peekable();
        let mut right = self.sorted(second_half, expr)?.into_iter().peekable();
        let mut merged = Vec::with_capacity(left.len() + right.len());
        while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
            merged.extend(if self.order(a, b, expr)?.is_le() {
                left.next()
            } else {
                right.next()
            });
        }
        merged.extend(left.chain(right));
        Ok(merged)
    }
}
