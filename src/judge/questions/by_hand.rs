//! Keeping the questions that the teacher marks out of the way of the others.

use super::labels::{self, LabelledText};
use crate::judge::Mark;
use crate::judge::paper::{Asked, File, Paper};
use crate::judge::scheme::Scheme;

/// The questions that the tool marks.
pub fn others<'a>(asked: &[Asked<'a>]) -> Vec<Asked<'a>> {
    let others = asked.iter().filter(|own| !own.task.is_by_hand());
    others.copied().collect()
}

/// Numbers the pieces by their rank among the `others`. What stands under the label of a question by
/// hand is dropped, unless another question has no label: its table may then be there.
pub fn set_aside(mut pieces: Vec<LabelledText>, asked: &[Asked]) -> Vec<LabelledText> {
    let is_by_hand = |question: usize| asked[question].task.is_by_hand();
    let marked = Vec::from_iter((0..asked.len()).filter(|&question| !is_by_hand(question)));
    let has_label = |&question: &usize| pieces.iter().any(|own| own.question == Some(question));
    if marked.iter().all(has_label) {
        pieces.retain(|piece| !piece.question.is_some_and(is_by_hand));
    }
    for piece in &mut pieces {
        piece.is_remainder |= piece.question.is_some_and(is_by_hand);
        piece.question = marked.iter().position(|&own| Some(own) == piece.question);
    }
    pieces
}

/// Adds a mark that waits for the teacher to `paper`, which has those of the `others`.
pub fn put_back(paper: &mut Paper, place: &str, files: &[File], asked: &[Asked], scheme: &Scheme) {
    for question in (0..asked.len()).filter(|&question| asked[question].task.is_by_hand()) {
        let holds_it = |file: &&File| {
            let pieces = labels::cut(file, scheme);
            pieces.iter().any(|piece| piece.question == Some(question))
        };
        let file = files.iter().find(holds_it).map_or(place, |file| &file.path);
        let mut mark = Mark::by_hand();
        for doubt in &mut mark.doubts {
            file.clone_into(&mut doubt.file);
        }
        paper.marks.insert(question, (file.to_owned(), mark));
    }
}
