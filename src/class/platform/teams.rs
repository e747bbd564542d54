//! Teams's `Submitted files/student/assignment/Version N`, and `Working files/student/assignment`.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::answer::doubt::Ownership;
use crate::base::name;
use crate::class::{FileNode, Marker, Owner, PassedOver, Student};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Library {
    Submitted,
    Working,
}

/// One student's folder.
pub struct StudentFolder<'a> {
    node: &'a FileNode,
    library: Library,
    /// The student's working files, where others were turned in.
    replaced: Option<&'a FileNode>,
}

/// One student's marks for one of their assignments.
struct AssignmentMarks<'a> {
    assignment: &'a str,
    student: Student,
}

fn library(node: &FileNode) -> Option<Library> {
    match name::fold(&node.name).as_str() {
        "submitted files" | "fichiers envoyes" | "fichiers soumis" => Some(Library::Submitted),
        "working files" | "fichiers de travail" => Some(Library::Working),
        _ => None,
    }
}

/// The N of a folder called `Version N`, or `Versión N`, `Versie N`…
fn version(node: &FileNode) -> Option<u64> {
    let (word, number) = node.name.split_once(' ')?;
    let is_version = node.is_folder() && name::fold(word).starts_with("vers");
    number.parse().ok().filter(|_| is_version)
}

fn has_versions(node: &FileNode) -> bool {
    node.children().iter().any(|child| version(child).is_some())
}

fn is_student(node: &FileNode) -> bool {
    has_versions(node) || node.children().iter().any(has_versions)
}

/// Whether a folder that the teacher names is a library or one student's,
/// and so no class of its own.
pub fn is_part_of_download(node: &FileNode) -> bool {
    library(node).is_some()
        || has_versions(node)
        || matches!(node.children(), [only] if has_versions(only))
}

/// The students' folders among `siblings` or in their libraries, and what is left.
pub fn folders(siblings: Vec<&FileNode>) -> (Vec<StudentFolder<'_>>, Vec<&FileNode>) {
    let has_students = siblings.iter().any(|node| is_student(node));
    let (mut folders, mut others) = (Vec::new(), Vec::new());
    let folder = |node, library| StudentFolder {
        node,
        library,
        replaced: None,
    };
    for node in siblings {
        match library(node) {
            Some(library) if node.is_folder() => {
                let (own, loose): (Vec<_>, Vec<_>) =
                    node.children().iter().partition(|child| child.is_folder());
                folders.extend(own.into_iter().map(|node| folder(node, library)));
                others.extend(loose);
            }
            _ if is_student(node) || (has_students && node.is_empty()) => {
                folders.push(folder(node, Library::Submitted));
            }
            _ => others.push(node),
        }
    }
    let is_submitted =
        |folder: &&StudentFolder| folder.library == Library::Submitted && !folder.node.is_empty();
    let submitted: BTreeSet<_> = folders
        .iter()
        .filter(is_submitted)
        .map(|folder| folder.node.name.clone())
        .collect();
    let is_replaced = |folder: &mut StudentFolder| {
        folder.library == Library::Working && submitted.contains(&folder.node.name)
    };
    let mut replaced: BTreeMap<_, _> = folders
        .extract_if(.., is_replaced)
        .map(|folder| (&folder.node.name, folder.node))
        .collect();
    folders
        .iter_mut()
        .for_each(|folder| folder.replaced = replaced.remove(&folder.node.name));
    (folders, others)
}

/// Each student's marks for the assignment that answers the questions.
pub fn students(marker: &Marker, folders: &[StudentFolder]) -> Vec<Student> {
    let works: Vec<_> = folders
        .par_iter()
        .map(|folder| folder.works(marker))
        .collect();
    let mut totals: BTreeMap<&str, f64> = BTreeMap::new();
    for work in works.iter().flatten() {
        let scores = work
            .student
            .answers
            .iter()
            .filter_map(|answer| answer.mark.score);
        *totals.entry(work.assignment).or_default() += scores.sum::<f64>();
    }
    let asked = totals
        .into_iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or("", |(name, _)| name);
    works
        .into_iter()
        .filter_map(|works| choose(works, asked))
        .collect()
}

/// The choice is only sure if no other assignment could have been meant.
fn choose(mut works: Vec<AssignmentMarks>, asked: &str) -> Option<Student> {
    works.sort_by_key(|work| (work.assignment == asked, work.student.has_answered()));
    let AssignmentMarks {
        assignment,
        mut student,
    } = works.pop()?;
    let others = works.iter().flat_map(|work| &work.student.handed_in);
    student
        .passed_over
        .extend(others.map(|path| (path.clone(), PassedOver::OtherAssignment)));
    let is_another = assignment != asked && !assignment.is_empty();
    if is_another || works.iter().any(|work| work.student.has_answered()) {
        student.doubt(&Ownership::WhichAssignment(assignment.to_owned()));
    }
    Some(student)
}

impl<'a> StudentFolder<'a> {
    fn works(&self, marker: &Marker) -> Vec<AssignmentMarks<'a>> {
        let children = self.node.children();
        let has_assignments = !has_versions(self.node)
            && !children.is_empty()
            && children.iter().all(FileNode::is_folder);
        let mut works: Vec<_> = if has_assignments {
            children
                .iter()
                .map(|node| self.work(marker, &node.name, node))
                .collect()
        } else {
            vec![self.work(marker, "", self.node)]
        };
        if self.library == Library::Working {
            works
                .iter_mut()
                .for_each(|work| work.student.doubt(&Ownership::NotTurnedIn));
        }
        works
    }

    fn work(&self, marker: &Marker, assignment: &'a str, folder: &FileNode) -> AssignmentMarks<'a> {
        let (mut nodes, mut replaced) = (Vec::new(), Vec::from_iter(self.replaced));
        latest(folder, &mut nodes, &mut replaced);
        let mut student = marker.student(Owner::named(&self.node.name), &nodes);
        let passed_over = |node: &FileNode| (node.path.clone(), PassedOver::Replaced);
        student
            .passed_over
            .extend(replaced.into_iter().map(passed_over));
        AssignmentMarks {
            assignment,
            student,
        }
    }
}

/// What `node` holds, without the versions that a later one has replaced.
fn latest<'a>(node: &'a FileNode, kept: &mut Vec<FileNode>, replaced: &mut Vec<&'a FileNode>) {
    if !is_student(node) {
        return kept.push(node.clone());
    }
    let last = node.children().iter().filter_map(version).max();
    for child in node.children() {
        if version(child).is_none() || version(child) == last {
            latest(child, kept, replaced);
        } else {
            replaced.push(child);
        }
    }
}
