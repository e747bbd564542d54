//! Does once what need not be done in each state: looks up the names, writes out the short
//! comprehensions, and works out whatever does not depend on the state.

use std::collections::BTreeMap;

use super::tree::Clause;
use super::{Evaluator, Expr, Expression, FormulaText, MAX_STEPS, Names, Value, errors, parse};
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::message::Message;

/// The most nodes in all the compiled formulas of a problem.
const MAX_NODES: usize = 1_000_000;
/// The steps that reading a problem may take, and those that one shortcut is worth.
const LOADING_STEPS: u64 = 5 * MAX_STEPS;
const SHORTCUT_STEPS: u64 = 2_000;
/// The most items of a comprehension that is written out.
const MAX_WRITTEN_OUT: usize = 128;

/// Compiles all the formulas of one problem.
#[derive(Default)]
pub struct Compiler {
    pub names: Names,
    /// Each name that a formula has put in quotes, and where.
    pub quoted: Vec<(String, Span)>,
    /// The constants and the variables.
    globals: BTreeMap<String, Expression>,
    /// The parameters of an action, then the variables of comprehensions. The last hides the others.
    locals: Vec<(String, Expression)>,
    nodes: usize,
    steps: u64,
}

impl Compiler {
    pub fn parse(&mut self, text: &FormulaText) -> Result<Expr> {
        parse::parse(text, &mut self.names, &mut self.quoted)
    }

    pub fn define(&mut self, word: String, meaning: Expression) {
        self.globals.insert(word, meaning);
    }

    pub fn meaning(&self, word: &str) -> Option<&Expression> {
        let local = self.locals.iter().rfind(|(known, _)| known == word);
        local
            .map(|(_, meaning)| meaning)
            .or_else(|| self.globals.get(word))
    }

    /// Does `work` while `word` has a meaning.
    pub fn with<T>(
        &mut self,
        word: &str,
        meaning: Expression,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.locals.push((word.to_owned(), meaning));
        let result = work(self);
        self.locals.pop();
        result
    }

    /// The value of a formula that may not depend on the state.
    pub fn constant(&mut self, parsed: &Expr) -> Result<Value> {
        let expr = self.compile(parsed)?;
        if expr.reads() != 0 {
            return Err(errors::not_constant().at(expr.place));
        }
        self.evaluate(&expr, MAX_STEPS.min(LOADING_STEPS - self.steps))
    }

    fn evaluate(&mut self, expr: &Expr, steps: u64) -> Result<Value> {
        let mut evaluator = Evaluator::new(&[], &self.names, steps);
        let value = evaluator.value(expr);
        self.steps += steps - evaluator.steps_left();
        value.map_err(|error| *error)
    }

    pub fn compile(&mut self, parsed: &Expr) -> Result<Expr> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(errors::too_large(Message::count(MAX_NODES)).at(parsed.place.clone()));
        }
        let expr = self.node(parsed)?.at(parsed.place.clone());
        Ok(self.shortened(expr))
    }

    fn node(&mut self, parsed: &Expr) -> Result<Expression> {
        Ok(match &parsed.node {
            Expression::Word(word) => match self.meaning(word) {
                Some(meaning) => meaning.clone(),
                None => return Err(self.unknown(word).at(parsed.place.clone())),
            },
            leaf @ (Expression::Value(_)
            | Expression::Part(_)
            | Expression::Parts(_)
            | Expression::Local(_)) => leaf.clone(),
            Expression::Sequence(items) => Expression::Sequence(self.several(items)?),
            Expression::Generator(item, clauses) => self.generator(item, clauses)?,
            Expression::List(inner) => Expression::List(self.compile(inner)?.into()),
            Expression::Arithmetic(first, rest) => {
                Expression::Arithmetic(self.compile(first)?.into(), self.chain(rest)?)
            }
            Expression::Comparison(first, rest) => {
                Expression::Comparison(self.compile(first)?.into(), self.chain(rest)?)
            }
            Expression::Not(operand) => Expression::Not(self.compile(operand)?.into()),
            Expression::And(operands) => Expression::And(self.several(operands)?),
            Expression::Or(operands) => Expression::Or(self.several(operands)?),
            Expression::If(parts) => {
                let [condition, value, otherwise] = parts.each_ref().map(|part| self.compile(part));
                Expression::If(Box::new([condition?, value?, otherwise?]))
            }
            Expression::Index(parts) => Expression::Index(Box::new([
                self.compile(&parts[0])?,
                self.compile(&parts[1])?,
            ])),
            Expression::Slice(list, bounds) => {
                let list = self.compile(list)?;
                let [start, stop, step] = bounds
                    .each_ref()
                    .map(|bound| bound.as_ref().map(|bound| self.compile(bound)).transpose());
                Expression::Slice(list.into(), Box::new([start?, stop?, step?]))
            }
            Expression::Call(function, arguments) => {
                Expression::Call(*function, self.several(arguments)?)
            }
        })
    }

    fn several(&mut self, parsed: &[Expr]) -> Result<Vec<Expr>> {
        parsed.iter().map(|expr| self.compile(expr)).collect()
    }

    fn chain<T: Copy>(&mut self, links: &[(T, Expr)]) -> Result<Vec<(T, Expr)>> {
        links
            .iter()
            .map(|(sign, expr)| Ok((*sign, self.compile(expr)?)))
            .collect()
    }

    /// The same formula, in a form that takes fewer steps.
    fn shortened(&mut self, expr: Expr) -> Expr {
        let children = expr.children();
        let is_constant = children.iter().all(|child| child.constant().is_some())
            && match expr.node {
                Expression::Sequence(_) => true,
                Expression::Generator(..) => false,
                _ => !children.is_empty(),
            };
        // A fault is left for the run, which may never come this way.
        if is_constant
            && self.steps + MAX_STEPS < LOADING_STEPS
            && let Ok(value) = self.evaluate(&expr, SHORTCUT_STEPS)
        {
            return Expression::Value(value).at(expr.place);
        }
        if let Expression::Index(parts) = &expr.node
            && let Expression::Parts(list) = &parts[0].node
            && let Some(index) = parts[1].constant().and_then(Value::whole)
            && let Some(position) = super::lists::position(index, list.len())
        {
            return Expression::Part(list.start + position).at(expr.place);
        }
        expr
    }

    fn generator(&mut self, item: &Expr, clauses: &[Clause]) -> Result<Expression> {
        // Compiled as it is first, so that its names are checked even if it yields nothing.
        let mut compiled = Vec::new();
        let general = self.clauses(item, clauses, &mut compiled)?;
        let mut items = Vec::new();
        Ok(if self.write_out(item, clauses, &mut items)? {
            Expression::Sequence(items)
        } else {
            Expression::Generator(general.into(), compiled)
        })
    }

    /// Compiles each clause, and gives the item that they lead to.
    fn clauses(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        compiled: &mut Vec<Clause>,
    ) -> Result<Expr> {
        match clauses {
            [] => self.compile(item),
            [Clause::If(condition), rest @ ..] => {
                compiled.push(Clause::If(self.compile(condition)?));
                self.clauses(item, rest, compiled)
            }
            [Clause::For(word, list), rest @ ..] => {
                compiled.push(Clause::For(word.clone(), self.compile(list)?));
                let outer = self
                    .locals
                    .iter()
                    .filter(|(_, meaning)| matches!(meaning, Expression::Local(_)));
                self.with(word, Expression::Local(outer.count()), |compiler| {
                    compiler.clauses(item, rest, compiled)
                })
            }
        }
    }

    /// Lists the items of a comprehension. False if they are many, or if the state decides which there are.
    fn write_out(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        items: &mut Vec<Expr>,
    ) -> Result<bool> {
        if items.len() >= MAX_WRITTEN_OUT || self.nodes > MAX_NODES / 2 {
            return Ok(false);
        }
        match clauses {
            [] => items.push(self.compile(item)?),
            [Clause::If(condition), rest @ ..] => match self.compile(condition)?.constant() {
                Some(value) if value.is_true() => return self.write_out(item, rest, items),
                Some(_) => {}
                None => return Ok(false),
            },
            [Clause::For(word, list), rest @ ..] => {
                let meanings: Vec<_> = match self.compile(list)?.node {
                    Expression::Value(Value::List(values)) if values.len() <= MAX_WRITTEN_OUT => {
                        values.iter().cloned().map(Expression::Value).collect()
                    }
                    Expression::Parts(parts) => parts.map(Expression::Part).collect(),
                    _ => return Ok(false),
                };
                for meaning in meanings {
                    if !self.with(word, meaning, |compiler| {
                        compiler.write_out(item, rest, items)
                    })? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    fn unknown(&self, word: &str) -> Diagnostic {
        if self.names.find(word).is_some() {
            return errors::unquoted(word);
        }
        if let Some(python) = errors::python_for(word) {
            return errors::foreign(word, python);
        }
        let locals = self.locals.iter().map(|(known, _)| known);
        let known = Vec::from_iter(self.globals.keys().chain(locals).map(String::as_str));
        let help = known.is_empty().then(errors::declare_it);
        Diagnostic::unknown(errors::unknown_name(), word, known).with_help(help)
    }
}
