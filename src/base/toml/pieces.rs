//! Where the long lists of a file can be cut, so that each piece is parsed alone.

use toml_parser::lexer::TokenKind;

use crate::base::diagnostic::Span;

/// A piece ends at the first comma after so many bytes.
pub const PIECE_BYTES: usize = 32 << 10;

/// Items that follow one another in a list, each with its comma.
pub struct ListPiece {
    /// The place of the list's opening bracket.
    pub list: usize,
    pub items: Span,
}

/// The pieces of each `key = [list]` that is in no other value. Its last items are in no piece.
pub fn find(source: &str, bytes: usize) -> Vec<ListPiece> {
    use TokenKind::*;
    let (mut pieces, mut depth, mut previous) = (Vec::new(), 0usize, Newline);
    // The list that is open, and where its next piece starts.
    let mut open = None;
    for token in toml_parser::Source::new(source).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        match token.kind() {
            Whitespace => continue,
            kind @ (LeftSquareBracket | LeftCurlyBracket) => {
                if depth == 0 {
                    // With no `=` before it, a bracket opens a heading.
                    let is_list = kind == LeftSquareBracket && previous == Equals;
                    open = is_list.then_some((start, end));
                }
                depth += 1;
            }
            RightSquareBracket | RightCurlyBracket => depth = depth.saturating_sub(1),
            Comma if depth == 1 => {
                if let Some((list, first)) = open
                    && end - first >= bytes
                {
                    let items = first..end;
                    pieces.push(ListPiece { list, items });
                    open = Some((list, end));
                }
            }
            _ => {}
        }
        previous = token.kind();
    }
    pieces
}

/// The file with spaces for its `pieces`, so that all else keeps its place.
pub fn blank_out(source: &str, pieces: &[ListPiece]) -> String {
    let mut rest = String::with_capacity(source.len());
    for ListPiece { items, .. } in pieces {
        rest += &source[rest.len()..items.start];
        rest += &" ".repeat(items.len());
    }
    rest += &source[rest.len()..];
    rest
}
