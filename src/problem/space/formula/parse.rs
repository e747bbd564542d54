//! From tokens to a tree, by Python's grammar: one function for each level of precedence.

use strum::VariantArray;

use super::token::{FormulaToken, tokens};
use super::tree::{Clause, Function, Operator, Relation};
use super::{Expr, Expression, FormulaText, MAX_DEPTH, Names, Value, errors};
use crate::base::diagnostic::{Diagnostic, Result, Span};
use crate::base::keyword::Keyword;
use crate::base::message::Message;

const RELATIONS: &[(&str, Relation)] = &[
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
    ("in", Relation::In),
];
const SUMS: &[(&str, Operator)] = &[("+", Operator::Plus), ("-", Operator::Minus)];
const PRODUCTS: &[(&str, Operator)] = &[
    ("*", Operator::Times),
    ("/", Operator::Divide),
    ("//", Operator::Quotient),
    ("%", Operator::Remainder),
];

/// Adds the names in quotes to `names`, and lists them in `quoted`.
pub fn parse(
    text: &FormulaText,
    names: &mut Names,
    quoted: &mut Vec<(String, Span)>,
) -> Result<Expr> {
    let mut parser = Parser {
        tokens: tokens(text)?,
        at: 0,
        depth: 0,
        names,
        quoted,
    };
    let expr = parser.expression()?;
    match parser.peek() {
        FormulaToken::End => Ok(expr),
        FormulaToken::Sign(",") => Err(errors::comma().at(parser.place())),
        _ => Err(parser.unexpected()),
    }
}

struct Parser<'a> {
    tokens: Vec<(FormulaToken, Span)>,
    at: usize,
    depth: usize,
    names: &'a mut Names,
    quoted: &'a mut Vec<(String, Span)>,
}

impl Parser<'_> {
    /// `x if condition else y`
    fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let value = parser.disjunction()?;
            let (start, place) = (value.place.start, parser.place());
            if !parser.eat("if") {
                return Ok(value);
            }
            let condition = parser.disjunction()?;
            if !parser.eat("else") {
                let is_over = matches!(
                    parser.peek(),
                    FormulaToken::End | FormulaToken::Sign(")" | "]" | "for" | ",")
                );
                return Err(if is_over {
                    errors::no_else().at(place)
                } else {
                    parser.unexpected()
                });
            }
            let otherwise = parser.expression()?;
            Ok(parser.since(
                start,
                Expression::If(Box::new([condition, value, otherwise])),
            ))
        })
    }

    fn disjunction(&mut self) -> Result<Expr> {
        self.joined("or", Self::conjunction, Expression::Or)
    }

    fn conjunction(&mut self) -> Result<Expr> {
        self.joined("and", Self::negation, Expression::And)
    }

    fn joined(
        &mut self,
        word: &str,
        operand: fn(&mut Self) -> Result<Expr>,
        node: fn(Vec<Expr>) -> Expression,
    ) -> Result<Expr> {
        let (start, mut operands) = (self.place().start, vec![operand(self)?]);
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(if operands.len() == 1 {
            operands.remove(0)
        } else {
            self.since(start, node(operands))
        })
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.place().start;
        if !self.eat("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::negation)?;
        Ok(self.since(start, Expression::Not(operand.into())))
    }

    fn comparison(&mut self) -> Result<Expr> {
        self.chain(Self::relation, Self::sum, Expression::Comparison)
    }

    fn relation(&mut self) -> Option<Relation> {
        if self.is("not") && *self.peek_next() == FormulaToken::Sign("in") {
            self.at += 2;
            return Some(Relation::NotIn);
        }
        self.eat_one_of(RELATIONS)
    }

    fn sum(&mut self) -> Result<Expr> {
        let sign = |parser: &mut Self| parser.eat_one_of(SUMS);
        self.chain(sign, Self::product, Expression::Arithmetic)
    }

    fn product(&mut self) -> Result<Expr> {
        let sign = |parser: &mut Self| parser.eat_one_of(PRODUCTS);
        self.chain(sign, Self::signed, Expression::Arithmetic)
    }

    /// Operands with a sign between each two, or one alone.
    fn chain<Sign>(
        &mut self,
        sign: fn(&mut Self) -> Option<Sign>,
        operand: fn(&mut Self) -> Result<Expr>,
        node: impl Fn(Box<Expr>, Vec<(Sign, Expr)>) -> Expression,
    ) -> Result<Expr> {
        let (start, first, mut rest) = (self.place().start, operand(self)?, Vec::new());
        while let Some(sign) = sign(self) {
            rest.push((sign, operand(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.since(start, node(first.into(), rest)))
    }

    /// `-x` and `x ** y`. The power binds first: `-2 ** 2` is −4.
    fn signed(&mut self) -> Result<Expr> {
        let place = self.place();
        let (left, operator) = match self.eat_one_of(SUMS) {
            Some(sign) => (Expression::Value(0.into()).at(place.clone()), sign),
            None => {
                let base = self.indexed()?;
                if !self.eat("**") {
                    return Ok(base);
                }
                (base, Operator::Power)
            }
        };
        let right = self.nested(Self::signed)?;
        Ok(self.since(
            place.start,
            Expression::Arithmetic(left.into(), vec![(operator, right)]),
        ))
    }

    /// `list[i]` and `list[start:stop:step]`
    fn indexed(&mut self) -> Result<Expr> {
        let (start, depth) = (self.place().start, self.depth);
        let mut list = self.atom()?;
        while self.is("[") {
            let opening = self.take().1;
            self.deepen()?;
            let node = if self.is(":") {
                self.slice(list, None)?
            } else {
                match self.expression()? {
                    first if self.is(":") => self.slice(list, Some(first))?,
                    index => Expression::Index(Box::new([list, index])),
                }
            };
            self.close("[", "]", opening)?;
            list = self.since(start, node);
        }
        self.depth = depth;
        Ok(list)
    }

    fn slice(&mut self, list: Expr, first: Option<Expr>) -> Result<Expression> {
        let mut bounds = [first, None, None];
        for bound in &mut bounds[1..] {
            if self.eat(":") && !self.is(":") && !self.is("]") {
                *bound = Some(self.expression()?);
            }
        }
        Ok(Expression::Slice(list.into(), bounds.into()))
    }

    fn atom(&mut self) -> Result<Expr> {
        let (token, place) = self.take();
        let node = match token {
            FormulaToken::Number(number) => Expression::Value(Value::Number(number)),
            FormulaToken::Sign(truth @ ("True" | "False")) => {
                Expression::Value((truth == "True").into())
            }
            FormulaToken::Quoted(name) => {
                let value = self.names.add(&name);
                self.quoted.push((name, place.clone()));
                Expression::Value(value)
            }
            FormulaToken::Word(word) if self.is("(") => self.call(&word, place.clone())?,
            FormulaToken::Word(word) => Expression::Word(word),
            FormulaToken::Sign("(") => {
                let inner = self.item()?;
                if self.is(",") {
                    return Err(errors::tuple().at(self.place()));
                }
                self.close("(", ")", place.clone())?;
                inner.node
            }
            FormulaToken::Sign("[") => self.list(place.clone())?,
            FormulaToken::Sign("if") => return Err(errors::no_else().at(place)),
            FormulaToken::Sign(sign) => return Err(errors::no_value_before(sign).at(place)),
            FormulaToken::End => return Err(errors::unfinished().at(place)),
        };
        Ok(self.since(place.start, node))
    }

    fn list(&mut self, opening: Span) -> Result<Expression> {
        let (mut items, mut is_comprehension) = (Vec::new(), false);
        while !self.is("]") {
            let item = self.expression()?;
            is_comprehension = items.is_empty() && self.is("for");
            items.push(if is_comprehension {
                self.generator(item)?
            } else {
                item
            });
            if is_comprehension || !self.eat(",") {
                break;
            }
        }
        self.close("[", "]", opening.clone())?;
        let inner = if is_comprehension {
            items.remove(0)
        } else {
            self.since(opening.start, Expression::Sequence(items))
        };
        Ok(Expression::List(inner.into()))
    }

    fn call(&mut self, word: &str, place: Span) -> Result<Expression> {
        let Some(&function) = Function::VARIANTS
            .iter()
            .find(|function| function.word() == word)
        else {
            return Err(errors::unknown_function(word, Function::words()).at(place));
        };
        let (opening, mut arguments) = (self.take().1, Vec::new());
        while !self.is(")") {
            if let (FormulaToken::Word(key), FormulaToken::Sign("=")) =
                (self.peek(), self.peek_next())
                && ["default", "key", "reverse", "start"].contains(&key.as_str())
            {
                return Err(errors::named_argument(key).at(self.place()));
            }
            arguments.push(self.item()?);
            if !self.eat(",") {
                break;
            }
        }
        self.close("(", ")", opening)?;
        let (fewest, most, example) = function.usage();
        if !(fewest..=most).contains(&arguments.len()) {
            return Err(errors::arguments(word, arguments.len(), example).at(place));
        }
        Ok(Expression::Call(function, arguments))
    }

    /// What round brackets may hold: an expression or a generator.
    fn item(&mut self) -> Result<Expr> {
        let item = self.expression()?;
        if self.is("for") {
            self.generator(item)
        } else {
            Ok(item)
        }
    }

    fn generator(&mut self, item: Expr) -> Result<Expr> {
        let (start, depth, mut clauses) = (item.place.start, self.depth, Vec::new());
        while self.is("for") || self.is("if") {
            self.deepen()?;
            if self.take().0 == FormulaToken::Sign("if") {
                clauses.push(Clause::If(self.disjunction()?));
                continue;
            }
            match self.take() {
                (FormulaToken::Word(variable), _) if self.eat("in") => {
                    clauses.push(Clause::For(variable, self.disjunction()?))
                }
                (_, place) => return Err(errors::malformed_for().at(place)),
            }
        }
        self.depth = depth;
        Ok(self.since(start, Expression::Generator(item.into(), clauses)))
    }
}

/// Moving among the tokens.
impl Parser<'_> {
    /// Past the last token, the end repeats.
    fn token(&self, index: usize) -> &(FormulaToken, Span) {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &FormulaToken {
        &self.token(self.at).0
    }

    fn peek_next(&self) -> &FormulaToken {
        &self.token(self.at + 1).0
    }

    fn place(&self) -> Span {
        self.token(self.at).1.clone()
    }

    fn take(&mut self) -> (FormulaToken, Span) {
        self.at += 1;
        self.token(self.at - 1).clone()
    }

    fn is(&self, sign: &str) -> bool {
        matches!(self.peek(), FormulaToken::Sign(next) if *next == sign)
    }

    fn eat(&mut self, sign: &str) -> bool {
        let is_there = self.is(sign);
        self.at += usize::from(is_there);
        is_there
    }

    fn eat_one_of<T: Copy>(&mut self, signs: &[(&str, T)]) -> Option<T> {
        signs
            .iter()
            .find(|(sign, _)| self.eat(sign))
            .map(|&(_, meaning)| meaning)
    }

    fn close(&mut self, open: &str, close: &str, opening: Span) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        Err(match self.peek() {
            FormulaToken::End | FormulaToken::Sign(")" | "]") => {
                errors::unclosed(open, close).at(opening)
            }
            _ => self.unexpected(),
        })
    }

    /// A node that runs from `start` to the last token taken.
    fn since(&self, start: usize, node: Expression) -> Expr {
        node.at(start..self.token(self.at - 1).1.end)
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(errors::too_deep(MAX_DEPTH).at(self.place()));
        }
        Ok(())
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        self.deepen()?;
        let expr = parse(self)?;
        self.depth -= 1;
        Ok(expr)
    }

    /// The next token cannot follow a whole value.
    fn unexpected(&self) -> Diagnostic {
        let error = match self.peek() {
            FormulaToken::Sign("=") => errors::single_equals(),
            FormulaToken::Sign("for") => errors::bare_generator(),
            FormulaToken::Sign(sign @ (")" | "]")) => errors::unopened(*sign),
            FormulaToken::Sign("(") => errors::no_operator("("),
            FormulaToken::Sign(sign) => errors::stray_sign(*sign),
            FormulaToken::Word(word) => match errors::python_for(word) {
                Some(python) => errors::foreign(word, python),
                None => errors::no_operator(Message::typed(word)),
            },
            FormulaToken::Quoted(name) => errors::no_operator(Message::typed(name)),
            FormulaToken::Number(number) => errors::no_operator(number.to_string()),
            FormulaToken::End => errors::unfinished(),
        };
        error.at(self.place())
    }
}
