//! Brackets, separators, arrows and dots.

use super::{GAP, Lexer, Token};
use crate::answer::atom::AtomKind;

impl Lexer<'_> {
    pub(super) fn read_sign(&mut self, sign: char, at: usize) -> usize {
        let next_is = |signs| self.is(at + 1, signs) && !self.atoms[at + 1].spaced;
        let is_comparison = matches!(self.last(), Some(Token::Number(_))) && self.is_number(at + 1);
        let (token, length) = match sign {
            '<' if next_is("-=") => (Token::Back, 2),
            // `F 9 (<13)` is a remark.
            '<' if self.is(at.wrapping_sub(1), "([")
                && self.is_number(at + 1)
                && self.is(at + 2, ")]") =>
            {
                (Token::Word, 1)
            }
            '<' if is_comparison => (Token::Back, 1),
            '<' if self.atoms.get(at + 1).is_some_and(|next| next.spaced) => {
                (Token::Separator(','), 1)
            }
            '-' | '=' | '–' if next_is(">") => (Token::Link, 2),
            '(' | '[' | '{' | '⟨' | '〈' | '<' => (Token::Open(sign), 1),
            '>' if self.brackets.last() == Some(&'<') => (Token::Close, 1),
            ')' if self.brackets.is_empty() => (Token::Separator('.'), 1),
            ')' | ']' | '}' | '⟩' | '〉' => (Token::Close, 1),
            '.' if next_is(".") => (Token::Dots, self.length_of_dots(at)),
            '⋯' | '⋮' => (Token::Dots, 1),
            ',' | ';' | '|' | GAP | '.' | '。' | '!' => (Token::Separator(sign), 1),
            '•' | '·' | '&' => (Token::Separator(','), 1),
            '←' | '⇐' | '⟵' | '/' | '@' | '^' | '_' => (Token::Back, 1),
            '-'
            | '–'
            | '—'
            | '>'
            | '→'
            | '⇒'
            | '⟶'
            | '⟹'
            | '↦'
            | '›'
            | '▶'
            | '➔'..='➾'
            | '🡠'..='🡲' => (Token::Link, 1),
            ':' | '=' => (Token::Colon, 1),
            '+' | '∪' => (Token::Plus, 1),
            _ => return at + 1,
        };
        self.track(token);
        self.push(token, at..at + length)
    }

    /// The dots at `at`, with our own `(12 more)` after them.
    fn length_of_dots(&self, at: usize) -> usize {
        let dots = self.atoms[at..]
            .iter()
            .take_while(|atom| atom.is("."))
            .count();
        let after = at + dots;
        let has_word = self
            .atoms
            .get(after + 2)
            .is_some_and(|atom| atom.kind == AtomKind::Word);
        if self.is(after, "(") && self.is_number(after + 1) && has_word && self.is(after + 3, ")") {
            dots + 4
        } else {
            dots
        }
    }

    fn track(&mut self, token: Token) {
        let is_in_aside = self.is_in_aside();
        // What a word or an arrow announces is a list of its own.
        let opens_list = matches!(
            (self.last(), token),
            (Some(Token::Word | Token::Link), Token::Open(_))
                | (Some(Token::Word), Token::Colon)
                | (Some(Token::Colon), Token::Open('['))
        );
        if self.lexicon.numeric && !is_in_aside && (opens_list || token == Token::Plus) {
            self.entry = None;
        }
        match (token, &mut self.entry) {
            (Token::Open(bracket), _) => self.brackets.push(bracket),
            (Token::Close, _) => {
                self.brackets.pop();
                self.entry
                    .take_if(|entry| entry.depth > self.brackets.len());
            }
            (Token::Separator(_), Some(entry)) => entry.is_separated |= !is_in_aside,
            (Token::Link, Some(entry)) => entry.is_linked = true,
            _ => {}
        }
    }
}
