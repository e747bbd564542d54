//! Papers that bear the same name, or nearly.

use std::collections::BTreeMap;

use super::person::person_in;
use super::roster::Seat;
use super::{Answer, Student};
use crate::answer::doubt::Ownership;
use crate::base::name;

/// Each file of a folder is a student, but `name-ex1` and `name-ex2` are more likely one.
pub(super) fn doubt_alike_files(mut files: Vec<&mut Student>) {
    files.retain(|file| file.has_answered());
    if !overlap(
        &Vec::from_iter(files.iter().map(|file| &**file)),
        Answer::is_given,
    ) {
        return doubt_differences(&mut files);
    }
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for file in files {
        alike
            .entry(person_in(&file.owner.name))
            .or_default()
            .push(file);
    }
    alike
        .values_mut()
        .for_each(|files| doubt_differences(files));
}

/// Doubts each answer that another of these papers would replace, if they are one student's.
pub(super) fn doubt_differences(papers: &mut [&mut Student]) {
    let [first, _, ..] = papers else { return };
    for question in 0..first.answers.len() {
        let mut given = papers
            .iter()
            .map(|paper| &paper.answers[question])
            .filter(|answer| answer.is_given());
        let Some(one) = given.next() else { continue };
        let another = given.find(|answer| !answer.says_the_same_as(one));
        let rivals: Vec<Answer> = [one].into_iter().chain(another).cloned().collect();
        for paper in papers.iter_mut() {
            let answer = &mut paper.answers[question];
            if let Some(rival) = rivals.iter().find(|rival| !rival.says_the_same_as(answer)) {
                answer.doubt(Ownership::AlsoHandedIn(rival.file.clone()));
            }
        }
    }
}

/// Sorts the class, and leaves no two students with the same name and number.
pub(super) fn settle(mut students: Vec<Student>) -> Vec<Student> {
    students.iter_mut().for_each(take_signature);
    let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for student in students {
        by_name
            .entry(name::fold(&student.owner.name))
            .or_default()
            .push(student);
    }
    let mut by_name: Vec<_> = by_name.into_iter().collect();
    by_name.sort_by(|(a, _), (b, _)| name::alphabetical(a, b));
    by_name
        .into_iter()
        .flat_map(|(_, namesakes)| tell_apart(namesakes))
        .collect()
}

/// A file that is named by its exam's code and after no person takes the name on the sheet.
fn take_signature(student: &mut Student) {
    let name = &mut student.owner.name;
    let start = name.rfind('/').map_or(0, |slash| slash + 1);
    if let (Some(code), Some(signature)) = (&student.code, &student.signature)
        && person_in(&name[start..]).eq_ignore_ascii_case(code)
    {
        name.replace_range(start.., signature);
    }
}

fn tell_apart(mut namesakes: Vec<Student>) -> Vec<Student> {
    fn id(student: &Student) -> &str {
        student.owner.shown_id().unwrap_or_default()
    }
    namesakes.sort_by(|a, b| name::alphabetical(id(a), id(b)).then_with(|| a.place.cmp(&b.place)));
    namesakes.dedup_by(|again, first| {
        let is_known = first.owner.account.is_some() || matches!(first.seat, Seat::Sure(_));
        let is_same =
            is_known && first.owner.account == again.owner.account && first.seat == again.seat;
        if is_same {
            merge(first, again);
        }
        is_same
    });
    let numbered = namesakes
        .iter()
        .filter(|student| student.owner.account.is_some())
        .count();
    let mut unseated: Vec<_> = namesakes
        .iter_mut()
        .filter(|student| student.seat == Seat::None)
        .collect();
    if numbered > 0 && numbered < unseated.len() {
        // A file that came by another way than the platform.
        doubt_differences(&mut unseated);
    }
    let has_namesakes = namesakes.len() > 1;
    for Student { owner, place, .. } in &mut namesakes {
        if has_namesakes && owner.shown_id().is_none() && !place.is_empty() {
            owner.name = format!("{} ({place})", owner.name);
        }
    }
    namesakes
}

/// One student in two downloads, or in an archive and in the folder unpacked from it.
fn merge(first: &mut Student, again: &Student) {
    first.handed_in.extend(again.handed_in.iter().cloned());
    first.unread.extend(again.unread.iter().cloned());
    first.passed_over.extend(again.passed_over.iter().cloned());
    first.flags.extend(&again.flags);
    first.flags.sort_unstable();
    first.flags.dedup();
    for (answer, other) in first.answers.iter_mut().zip(&again.answers) {
        if !answer.says_the_same_as(other) {
            answer.doubt(Ownership::AlsoHandedIn(other.file.clone()));
        } else if answer.is_sure() {
            answer.mark.doubts.clone_from(&other.mark.doubts);
        }
    }
}

/// Whether two papers have such an answer to one question.
pub(super) fn overlap(papers: &[&Student], counts: impl Fn(&Answer) -> bool) -> bool {
    let questions = papers.first().map_or(0, |paper| paper.answers.len());
    (0..questions).any(|question| {
        let answers = papers.iter().map(|paper| &paper.answers[question]);
        answers.filter(|answer| counts(answer)).count() > 1
    })
}
