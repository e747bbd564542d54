//! The names of searches that stand under their tables, and not above them.

use rustc_hash::FxHashSet;

use super::ScriptPiece;
use crate::answer::lexicon::Lexicon;
use crate::answer::title;

/// Moves each caption above its table, if the first table has no title and each has a caption of its own.
pub(super) fn raise(pieces: &mut [ScriptPiece], lexicon: &Lexicon) {
    let named = |piece: &ScriptPiece| match piece {
        ScriptPiece::Line(line) if title::is_bare_title(&line.text, lexicon) => {
            title::algorithm(&line.text)
        }
        _ => None,
    };
    let is_table = |piece: &ScriptPiece| matches!(piece, ScriptPiece::Section(_));
    let Some(first) = pieces.iter().position(is_table) else {
        return;
    };
    let (top, rest) = pieces.split_at_mut(first);
    let mut answers: Vec<_> = rest.chunk_by_mut(|_, next| !is_table(next)).collect();
    let mut seen = FxHashSet::default();
    let caption = |answer: &&mut [ScriptPiece]| {
        let place = answer.iter().position(|piece| named(piece).is_some())?;
        seen.insert(named(&answer[place])).then_some(place)
    };
    let places: Option<Vec<_>> = answers.iter().map(caption).collect();
    if answers.len() > 1 && top.iter().all(|piece| named(piece).is_none()) {
        for (answer, place) in answers.iter_mut().zip(places.unwrap_or_default()) {
            answer[..=place].rotate_right(1);
        }
    }
}
