//! A folder that no platform has named is one student,
//! unless several of its files answer the same question.
//!
//! Each file is marked alone, which tells what it answers.
//! Most often those marks are the final ones.

use std::collections::BTreeSet;

use super::{FolderItem, ItemKind, students_of};
use crate::answer::doubt::Ownership;
use crate::class::namesakes::overlap;
use crate::class::person::person_in;
use crate::class::{Answer, FileNode, Marker, Owner, PassedOver, Student};
use crate::files::Unreadable;
use crate::judge::{Mistake, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FolderRole {
    /// It holds all that the teacher has named, and so may well be the class.
    Root,
    Inner,
}

pub(super) fn part(marker: &Marker, folder: &FileNode, role: FolderRole) -> FolderItem {
    let inner_role = if folder.children().len() == 1 {
        role
    } else {
        FolderRole::Inner
    };
    let mut parts = marker.parts(folder.children(), inner_role);
    parts.dedup_by(|part, earlier| {
        let is_copy = is_another_format(part, earlier);
        if let (true, Some(student)) = (is_copy, earlier.students.first_mut()) {
            student
                .passed_over
                .push((part.path.clone(), PassedOver::SameAs(earlier.path.clone())));
        }
        is_copy
    });
    let has = |kind| parts.iter().any(|part| part.kind == kind);
    if has(ItemKind::Download) {
        return FolderItem::new(ItemKind::Download, folder, students_of(parts));
    } else if has(ItemKind::Group) && parts.len() == 1 {
        return FolderItem::new(ItemKind::Group, folder, parts.remove(0).students);
    } else if has(ItemKind::Group) || (role == FolderRole::Root && has_a_folder_each(&parts)) {
        return FolderItem::new(ItemKind::Group, folder, students_of(parts));
    }

    let full = parts
        .iter()
        .filter(|part| part.kind != ItemKind::EmptyFolder);
    let pieces: Vec<_> = full.flat_map(|part| &part.students).collect();
    if are_several_students(&pieces) && !marker.knows(&folder.name) {
        return FolderItem::new(ItemKind::Group, folder, students_of(parts));
    }
    if let Some(student) = one_student(marker, folder, &pieces) {
        return FolderItem::new(ItemKind::Person, folder, vec![student]);
    }
    let is_a_guess = names_one_person(&pieces) || !overlap(&pieces, is_of_its_question);
    let mut students = students_of(parts);
    if is_a_guess {
        for student in &mut students {
            student.doubt(&Ownership::MaybeOneStudent(folder.path.clone()));
        }
    }
    FolderItem::new(ItemKind::Group, folder, students)
}

/// Whether files that cannot be read, such as photos,
/// are named after different students or variants.
fn are_several_students(pieces: &[&Student]) -> bool {
    let seats: BTreeSet<_> = pieces.iter().filter_map(|own| own.seat.sure()).collect();
    let codes: BTreeSet<_> = pieces.iter().flat_map(|piece| &piece.code).collect();
    pieces.iter().any(|piece| !piece.has_answered()) && seats.len().max(codes.len()) > 1
}

/// None if the pieces are several students' work.
fn one_student(marker: &Marker, folder: &FileNode, pieces: &[&Student]) -> Option<Student> {
    let together = || marker.student(Owner::named(&folder.name), std::slice::from_ref(folder));
    if !overlap(pieces, Answer::is_given) {
        // With a roster, the folder's name may call for another variant than the files' own.
        let joined = joined(folder, pieces).filter(|_| marker.roster.is_none());
        return Some(joined.unwrap_or_else(together));
    } else if overlap(pieces, |answer| {
        is_of_its_question(answer) && answer.mark.is_sure()
    }) {
        return None;
    }
    // Alone, a file may have been taken for the answer to a question that is not its own.
    let answering = || pieces.iter().filter(|piece| piece.has_answered());
    if names_one_person(pieces) {
        return Some(together());
    } else if answering().count() > marker.questions() {
        return None;
    }
    let student = together();
    let is_used = |piece: &&Student| {
        student
            .answers
            .iter()
            .any(|answer| answer.file.starts_with(&piece.place))
    };
    answering().all(is_used).then_some(student)
}

fn is_of_its_question(answer: &Answer) -> bool {
    let mut mistakes = answer
        .mark
        .explanations
        .iter()
        .map(|explanation| explanation.mistake);
    answer.is_given() && !mistakes.any(|mistake| mistake == Mistake::OtherAlgorithm)
}

/// The pieces' marks side by side, if reading the files together could change nothing.
fn joined(folder: &FileNode, pieces: &[&Student]) -> Option<Student> {
    let (&first, others) = pieces.split_first()?;
    let is_plain = |piece: &&Student| {
        piece.unread.is_empty()
            && piece.code == first.code
            && piece.answers.iter().all(Answer::is_sure)
    };
    if !others.is_empty() && !pieces.iter().all(is_plain) {
        return None;
    }
    let mut student = Student {
        owner: Owner::named(&folder.name),
        place: folder.path.clone(),
        ..first.clone()
    };
    for piece in others {
        student.signature = student.signature.or(piece.signature.clone());
        student.handed_in.extend(piece.handed_in.iter().cloned());
        student
            .passed_over
            .extend(piece.passed_over.iter().cloned());
        for (answer, other) in student.answers.iter_mut().zip(&piece.answers) {
            if answer.mark.verdict == Verdict::Missing {
                answer.clone_from(other);
            }
        }
    }
    Some(student)
}

/// Whether two files are one document, such as a Word file and the PDF made from it.
fn is_another_format(part: &FolderItem, earlier: &FolderItem) -> bool {
    let are_files = part.kind == ItemKind::File && earlier.kind == ItemKind::File;
    let agree = |(a, b): (&Student, &Student)| {
        a.has_answered()
            && a.answers
                .iter()
                .zip(&b.answers)
                .all(|(a, b)| a.says_the_same_as(b))
    };
    are_files
        && part.title == earlier.title
        && part.students.iter().zip(&earlier.students).all(agree)
}

/// As `devoir.md`, `devoir (2).md` and `ex1.md` do.
fn names_one_person(pieces: &[&Student]) -> bool {
    let answering = pieces.iter().filter(|piece| piece.has_answered());
    let names = answering
        .map(|piece| person_in(&piece.owner.name))
        .filter(|name| !name.is_empty());
    names.collect::<BTreeSet<_>>().len() < 2
}

/// Whether there are only folders, and several bear a name and hold work.
fn has_a_folder_each(parts: &[FolderItem]) -> bool {
    let has_work = |student: &Student| {
        student.has_answered()
            || student
                .unread
                .iter()
                .any(|(_, cause)| *cause != Unreadable::NoTable)
    };
    let with_work = parts
        .iter()
        .filter(|part| part.students.iter().any(has_work));
    let names: BTreeSet<_> = with_work
        .map(|part| person_in(&part.title))
        .filter(|name| !name.is_empty())
        .collect();
    names.len() > 1 && parts.iter().all(|part| part.kind != ItemKind::File)
}

/// A teacher keeps a folder for each student, or one for each group.
/// A folder unlike its siblings may be misread.
pub(super) fn doubt_odd_ones(parts: &mut [FolderItem]) {
    let count = |kind| parts.iter().filter(|part| part.kind == kind).count();
    let are_groups = count(ItemKind::Group) > count(ItemKind::Person);
    for part in parts {
        let has_unread = part
            .students
            .iter()
            .any(|student| !student.unread.is_empty());
        let cause = match part.kind {
            ItemKind::Group if !are_groups => Ownership::MaybeOneStudent(part.path.clone()),
            ItemKind::Person if are_groups && has_unread => {
                Ownership::MaybeSeveralStudents(part.path.clone())
            }
            _ => continue,
        };
        part.students
            .iter_mut()
            .for_each(|student| student.doubt(&cause));
    }
}
