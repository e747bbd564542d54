//! The literals of Python and of JSON. Nothing is run.

use crate::base::diagnostic::{Result, Span};
use crate::problem::import::errors;
use crate::problem::import::scanner::Scanner;

/// No graph is nested deeper, and the stack is not endless.
const DEEPEST: usize = 16;
const INFINITIES: [&str; 5] = [
    "float('inf')",
    "float(\"inf\")",
    "math.inf",
    "Infinity",
    "inf",
];

pub struct Literal {
    pub value: PythonValue,
    pub span: Span,
}

pub enum PythonValue {
    Text(String),
    /// Its digits.
    Number(String),
    Boolean(bool),
    Nothing,
    /// A list, a tuple or a set.
    List(Vec<Literal>),
    Dict(Vec<(Literal, Literal)>),
}

/// Passes spaces and comments, and line breaks too if they are `within` brackets.
pub fn skip_blanks(scanner: &mut Scanner, is_within: bool) {
    loop {
        scanner.take_while(|sign| sign.is_whitespace() && (is_within || sign != '\n'));
        if scanner.eat("#") {
            scanner.take_while(|sign| sign != '\n');
        } else if !scanner.eat("\\\n") {
            return;
        }
    }
}

pub fn read(scanner: &mut Scanner, depth: usize) -> Result<Literal> {
    skip_blanks(scanner, depth > 0);
    let start = scanner.at;
    let value = if depth > DEEPEST {
        return Err(scanner.expected(errors::a_literal()));
    } else if scanner.rest().starts_with(['"', '\'']) {
        PythonValue::Text(text(scanner)?)
    } else if scanner.eat("[") {
        container(scanner, "]", depth)?
    } else if scanner.eat("(") {
        container(scanner, ")", depth)?
    } else if scanner.eat("{") {
        container(scanner, "}", depth)?
    } else if scanner.eat("set()") {
        PythonValue::List(Vec::new())
    } else if INFINITIES.iter().any(|word| scanner.eat(word)) {
        PythonValue::Number("inf".to_owned())
    } else {
        word(scanner)?
    };
    Ok(Literal {
        value,
        span: start..scanner.at,
    })
}

fn word(scanner: &mut Scanner) -> Result<PythonValue> {
    let before = scanner.clone();
    match scanner.take_while(|sign| sign.is_alphanumeric() || "_.+-".contains(sign)) {
        "True" | "true" => Ok(PythonValue::Boolean(true)),
        "False" | "false" => Ok(PythonValue::Boolean(false)),
        "None" | "null" => Ok(PythonValue::Nothing),
        digits
            if digits.contains(|sign: char| sign.is_ascii_digit())
                && digits.replace('_', "").parse::<f64>().is_ok() =>
        {
            Ok(PythonValue::Number(digits.replace('_', "")))
        }
        _ => Err(before.expected(errors::a_literal())),
    }
}

fn container(scanner: &mut Scanner, closing: &str, depth: usize) -> Result<PythonValue> {
    let eat = |scanner: &mut Scanner, sign: &str| {
        skip_blanks(scanner, true);
        scanner.eat(sign)
    };
    let (mut items, mut pairs) = (Vec::new(), Vec::new());
    while !eat(scanner, closing) {
        let item = read(scanner, depth + 1)?;
        if closing == "}" && items.is_empty() && eat(scanner, ":") {
            pairs.push((item, read(scanner, depth + 1)?));
        } else if pairs.is_empty() {
            items.push(item);
        } else {
            return Err(scanner.expected("`:`"));
        }
        if !eat(scanner, ",") && !scanner.rest().starts_with(closing) {
            return Err(scanner.expected(format!("`,`, `{closing}`")));
        }
    }
    Ok(if closing == "}" && items.is_empty() {
        PythonValue::Dict(pairs)
    } else {
        PythonValue::List(items)
    })
}

/// A text in single, double or triple quotes.
pub fn text(scanner: &mut Scanner) -> Result<String> {
    let start = scanner.at;
    let quote = ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find(|quote| scanner.eat(quote))
        .unwrap_or_default();
    let mut text = String::new();
    while !scanner.eat(quote) {
        match scanner
            .next()
            .filter(|&sign| sign != '\n' || quote.len() > 1)
        {
            Some('\\') => escape(scanner, &mut text),
            Some(sign) => text.push(sign),
            None => return Err(errors::never_closed(quote).at(start..start + quote.len())),
        }
    }
    Ok(text)
}

/// What follows a backslash. As in Python, one that means nothing stays as it is.
fn escape(scanner: &mut Scanner, text: &mut String) {
    let mut units = Vec::new();
    loop {
        let rest = scanner.rest();
        let digits = if rest.starts_with('u') {
            rest.get(1..5)
        } else {
            rest.get(1..3).filter(|_| rest.starts_with('x'))
        };
        let Some((digits, unit)) =
            digits.and_then(|digits| Some((digits, u16::from_str_radix(digits, 16).ok()?)))
        else {
            break;
        };
        scanner.at += 1 + digits.len();
        units.push(unit);
        // JSON writes a rare character as two halves.
        if !(0xd800..0xdc00).contains(&unit) || !scanner.eat("\\") {
            break;
        }
    }
    if !units.is_empty() {
        return text.push_str(&String::from_utf16_lossy(&units));
    }
    match scanner.next() {
        Some('n' | 't' | 'r') => text.push(' '),
        Some(sign @ ('\\' | '"' | '\'' | '/')) => text.push(sign),
        Some('\n') | None => {}
        Some(other) => text.extend(['\\', other]),
    }
}
