//! Which part of a paper answers which question of an exam: by its label, else by its content.

mod by_hand;
mod content;
mod labels;
mod printed;

pub use labels::words as label_words;

use crate::answer::doubt::{Cause, Doubt};
use crate::files::{Content, Unreadable};
use crate::judge::paper::{Asked, File, NEARLY_RIGHT, Paper};
use crate::judge::scheme::Scheme;
use crate::judge::{Mark, Verdict};
use labels::LabelledText;

/// `place` is where the student's files are. `asked` has each question of `scheme`.
pub fn mark(place: &str, files: &[File], asked: &[Asked], scheme: &Scheme) -> Paper {
    let mut paper = if asked.iter().all(|own| own.task.is_by_hand()) {
        Paper::default()
    } else {
        mark_each(place, files, asked, scheme)
    };
    doubt_missing_tables(&mut paper);
    by_hand::put_back(&mut paper, place, files, asked, scheme);
    paper
}

/// What is left over in one answer may be the table that another lacks.
fn doubt_missing_tables(paper: &mut Paper) {
    let mut doubts = paper.marks.iter().flat_map(|(_, mark)| &mark.doubts);
    let Some(leftover) = doubts
        .find(|doubt| matches!(doubt.cause, Cause::Leftover(_)))
        .cloned()
    else {
        return;
    };
    for (_, mark) in &mut paper.marks {
        if mark.is_sure()
            && mark.is_given()
            && mark
                .sum
                .is_some_and(|sum| !sum.has_table() && !sum.is_result_only)
        {
            mark.doubts.push(leftover.clone());
        }
    }
}

fn mark_each(place: &str, files: &[File], asked: &[Asked], scheme: &Scheme) -> Paper {
    let bare: Vec<_>;
    let files = if scheme.title.is_some() || scheme.printed().next().is_some() {
        bare = files
            .iter()
            .map(|file| printed::remove(file, scheme))
            .collect();
        &bare
    } else {
        files
    };
    if !scheme.has_labels {
        return content::mark(place, files, asked);
    }
    let pieces: Vec<_> = files
        .iter()
        .flat_map(|file| labels::cut(file, scheme))
        .collect();
    let (pieces, asked) = (by_hand::set_aside(pieces, asked), &by_hand::others(asked));
    let mut paper = if pieces.iter().all(|piece| piece.question.is_none()) {
        content::mark(place, &under(None, &pieces), asked)
    } else {
        let paper = by_labels(place, &pieces, asked);
        if paper.has_spare_table && paper.marks.iter().any(|(_, mark)| !mark.is_given()) {
            despite_labels(&paper, content::mark(place, files, asked))
        } else {
            paper
        }
    };
    // A file is not unread because a part of it holds nothing.
    let Paper { marks, unread, .. } = &mut paper;
    unread.retain(|(path, _)| {
        !marks
            .iter()
            .any(|(file, mark)| file == path && mark.verdict != Verdict::Unreadable)
    });
    unread.sort_by(|a, b| a.0.cmp(&b.0));
    unread.dedup_by(|a, b| a.0 == b.0);
    paper
}

fn under(question: Option<usize>, pieces: &[LabelledText]) -> Vec<File> {
    pieces
        .iter()
        .filter(|piece| piece.question == question)
        .map(|piece| piece.file.clone())
        .collect()
}

/// Marks each question on what stands under its label, and then on what has no label.
fn by_labels(place: &str, pieces: &[LabelledText], asked: &[Asked]) -> Paper {
    let own = Vec::from_iter((0..asked.len()).map(|question| under(Some(question), pieces)));
    let mut paper = Paper::default();
    for (files, question) in own.iter().zip(asked) {
        let files = Vec::from_iter(files.iter().filter(|file| !is_label_alone(file)).cloned());
        paper.append(Paper::mark(place, &files, &[*question]));
    }
    doubt_swaps(&mut paper, &own, asked);
    let unlabelled: Vec<_> = pieces
        .iter()
        .filter(|piece| piece.question.is_none() && !is_preamble(piece, asked))
        .map(|piece| piece.file.clone())
        .collect();
    if unlabelled.is_empty() {
        return paper;
    }
    // What has no label is for the questions that have none; or else it may be a second try at any.
    let mut takers = Vec::from_iter(0..asked.len());
    if own.iter().any(Vec::is_empty) {
        takers.retain(|&question| own[question].is_empty());
    }
    let questions = Vec::from_iter(takers.iter().map(|&question| asked[question]));
    let other = content::mark(place, &unlabelled, &questions);
    doubt_unread(&mut paper, &other.unread);
    for (question, (file, mark)) in takers.into_iter().zip(other.marks) {
        let (_, labelled) = &mut paper.marks[question];
        let fills_a_gap = labelled.verdict == Verdict::Missing && mark.verdict != Verdict::Missing;
        if own[question].is_empty() || fills_a_gap {
            paper.marks[question] = (file, mark);
        } else if mark.is_given() && mark.score != labelled.score && mark.score > Some(0.0) {
            labelled.doubt(Doubt::in_file(Cause::SeveralAnswers, &file));
        }
    }
    paper.unread.extend(other.unread);
    paper.has_spare_table |= other.has_spare_table;
    paper
}

/// A file with no label that could not be read may hold the points that any question lost.
fn doubt_unread(paper: &mut Paper, unread: &[(String, Unreadable)]) {
    for (file, cause) in unread.iter().filter(|own| own.1 != Unreadable::NoTable) {
        for (_, mark) in &mut paper.marks {
            mark.doubt_loss(Doubt::in_file(Cause::PerhapsUnread(cause.clone()), file));
        }
    }
}

/// Whether `piece` is the top of a sheet: the student's name and the statement, with no work.
fn is_preamble(piece: &LabelledText, asked: &[Asked]) -> bool {
    if !piece.is_remainder {
        return false;
    }
    let Paper { marks, unread, .. } = content::mark("", std::slice::from_ref(&piece.file), asked);
    !unread.is_empty()
        && unread.iter().all(|own| own.1 == Unreadable::NoTable)
        && !marks.iter().any(|(_, mark)| mark.is_given())
}

fn is_label_alone(file: &File) -> bool {
    /// As in `Question 2 b`.
    const LONGEST_LABEL: usize = 3;
    let Some([only]) = file.page.as_ref().ok().map(|body| &body.blocks[..]) else {
        return false;
    };
    matches!(&only.content, Content::Line(line) if label_words(line).len() <= LONGEST_LABEL)
}

/// Doubts two questions whose labels may be swapped: one's table is wrong for it, and fits the other.
fn doubt_swaps(paper: &mut Paper, own: &[Vec<File>], asked: &[Asked]) {
    for (question, files) in own.iter().enumerate() {
        for other in (0..asked.len()).filter(|&other| other != question) {
            let marks = [question, other].map(|index| &paper.marks[index].1);
            if let Some(file) = swapped_file(files, marks, [asked[question], asked[other]]) {
                for index in [question, other] {
                    let (_, mark) = &mut paper.marks[index];
                    mark.doubt_loss(Doubt::in_file(Cause::WhichQuestion, &file));
                }
            }
        }
    }
}

/// The one of `files`, which are labelled for the first question, that seems to answer the second.
fn swapped_file(files: &[File], marks: [&Mark; 2], [own, other]: [Asked; 2]) -> Option<String> {
    let is_nearly_right = |mark: &Mark| mark.score >= Some(NEARLY_RIGHT);
    let nearly_right = marks.map(is_nearly_right);
    // Two different searches that are each nearly right were not swapped.
    let are_in_place = nearly_right == [true; 2] && own.task.algorithm() != other.task.algorithm();
    if are_in_place || marks[0].verdict != Verdict::Wrong || marks[1].verdict == Verdict::Correct {
        return None;
    }
    let (file, mark) = Paper::mark("", files, &[other]).marks.remove(0);
    let is_better = is_nearly_right(&mark) && nearly_right == [false; 2];
    (mark.verdict == Verdict::Correct || is_better).then_some(file)
}

/// `paper` was marked by content, because the labels left a question unanswered and a table unused.
/// Doubts each of its marks that the labels would change.
fn despite_labels(labelled: &Paper, mut paper: Paper) -> Paper {
    let gist = |mark: &Mark| (mark.verdict, mark.score);
    for ((file, mark), (_, other)) in paper.marks.iter_mut().zip(&labelled.marks) {
        if gist(mark) != gist(other) {
            mark.doubt_loss(Doubt::in_file(Cause::WhichQuestion, file));
        }
    }
    paper
}
