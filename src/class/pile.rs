//! Papers that come in several deliveries: a download, a late paper, the download again.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::person::person_in;
use super::tree::{FileKind, FileNode};
use super::{Flag, Marker, Owner, Student, platform, strays};

/// All that was handed in, each thing once.
pub struct AllPapers {
    roots: Vec<FileNode>,
    pub files: Vec<HandedFile>,
    /// The paths of the files that a platform's later download has replaced with others.
    pub replaced: Vec<String>,
}

/// A file at any depth. Archives are folders.
pub struct HandedFile {
    node: FileNode,
    /// Of its bytes alone, so that it is known again under any name.
    pub digest: String,
    /// Its path in the archive that it came in, and the name of that. Empty if it came alone.
    inner: String,
    archive: String,
    /// Whose it is, where a platform says so.
    owner: Option<Owner>,
}

/// A short name for some bytes, which no others have.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let hash = Sha256::digest(bytes);
    String::from_iter(hash[..16].iter().map(|byte| format!("{byte:02x}")))
}

impl HandedFile {
    pub fn path(&self) -> &str {
        &self.node.path
    }

    /// None if it cannot be read.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        self.node.bytes().ok()
    }

    /// Two students who hand in the same bytes have each handed something in.
    fn gives_way_to(&self, later: &Self) -> bool {
        let has_same_place =
            self.inner.is_empty() || (self.inner == later.inner && self.archive == later.archive);
        let is_same = self.digest == later.digest && self.node.name == later.node.name;
        (is_same && has_same_place) || (self.owner.is_some() && self.owner == later.owner)
    }

    fn collect(root: &FileNode, node: &FileNode, owner: Option<&Owner>, files: &mut Vec<Self>) {
        let node = node.unpacked();
        if !node.is_folder() {
            let mut file = Self {
                digest: String::new(),
                inner: node.path[root.path.len()..].to_owned(),
                archive: person_in(root.title()),
                owner: owner.cloned(),
                node: node.into_owned(),
            };
            file.digest = digest(file.bytes().unwrap_or(file.node.name.clone().into()));
            return files.push(file);
        }
        let (claims, _) = platform::claims(node.children());
        for child in node.children() {
            let claim = claims.iter().find(|(owner, nodes)| {
                owner.account.is_some() && nodes.iter().any(|own| own.path == child.path)
            });
            Self::collect(root, child, owner.or(claim.map(|own| own.0)), files);
        }
    }
}

impl AllPapers {
    /// `deliveries` are in the order in which they came.
    pub fn new(deliveries: Vec<Vec<FileNode>>) -> Self {
        let (mut files, mut gone) = (Vec::<HandedFile>::new(), Vec::new());
        for delivery in &deliveries {
            let mut later = Vec::new();
            for root in delivery {
                HandedFile::collect(root, root, None, &mut later);
            }
            gone.extend(
                files.extract_if(.., |file| later.iter().any(|new| file.gives_way_to(new))),
            );
            files.append(&mut later);
        }
        let replaced = gone
            .iter()
            .filter(|old| files.iter().all(|file| file.digest != old.digest));
        Self {
            roots: without(&deliveries.concat(), &Vec::from_iter(&gone)),
            replaced: replaced.map(|old| old.path().to_owned()).collect(),
            files,
        }
    }

    pub fn of<'a>(&'a self, student: &'a Student) -> impl Iterator<Item = &'a HandedFile> {
        let is_theirs = |file: &&HandedFile| {
            let mut places = student.handed_in.iter();
            places.any(|place| is_at(file.path(), place))
        };
        self.files.iter().filter(is_theirs)
    }

    /// Changes when one of a student's files does, but not with their names or their order.
    pub fn work(&self, student: &Student) -> String {
        let digests: BTreeSet<_> = self.of(student).map(|file| file.digest.as_str()).collect();
        digest(String::from_iter(digests))
    }

    /// The files that play no part in anyone's mark, and were not passed over for a reason.
    pub fn loose(&self, students: &[Student]) -> Vec<String> {
        let places = Vec::from_iter(students.iter().flat_map(|student| {
            let passed_over = student.passed_over.iter().map(|(path, _)| path);
            student.handed_in.iter().chain(passed_over)
        }));
        let is_loose = |file: &&HandedFile| !places.iter().any(|place| is_at(file.path(), place));
        let loose = self.files.iter().filter(is_loose);
        loose.map(|file| file.path().to_owned()).collect()
    }

    /// Marks the class.
    /// The teacher has given each file of `attributions` to someone, whom `find` looks for.
    pub fn mark<Who>(
        &self,
        marker: &Marker,
        attributions: &[(&HandedFile, Who)],
        find: impl Fn(&Who, &[Student]) -> Option<usize>,
    ) -> Vec<Student> {
        let given = Vec::from_iter(attributions.iter().map(|attribution| attribution.0));
        let mut students = marker.class(&without(&self.roots, &given));
        strays::set_aside(&mut students, marker.roster.is_some());
        let takers = Vec::from_iter(
            attributions
                .iter()
                .map(|attribution| find(&attribution.1, &students)),
        );
        for taker in BTreeSet::from_iter(takers.iter().flatten().copied()) {
            let student = &students[taker];
            let own = self.of(student).filter(|file| {
                given
                    .iter()
                    .all(|attribution| attribution.path() != file.path())
            });
            let theirs = given
                .iter()
                .zip(&takers)
                .filter(|own| *own.1 == Some(taker));
            let files = own.chain(theirs.map(|own| *own.0));
            let nodes = Vec::from_iter(files.map(|file| file.node.clone()));
            let mut marked = marker.student(student.owner.clone(), &nodes);
            if marked.code.is_none() {
                (marked.variant, marked.code) = (student.variant, student.code.clone());
            }
            let stays = student
                .flags
                .iter()
                .filter(|&&own| own == Flag::NotOnRoster);
            marked.flags.extend(stays);
            students[taker] = marked;
        }
        students
    }
}

/// An archive stays packed unless it loses a file.
fn without(nodes: &[FileNode], gone: &[&HandedFile]) -> Vec<FileNode> {
    let rest = |node: &FileNode| {
        if !gone.iter().any(|file| is_at(file.path(), &node.path)) {
            return Some(node.clone());
        }
        let node = node.unpacked();
        let children = without(node.children(), gone);
        (!children.is_empty()).then(|| FileNode {
            name: node.name.clone(),
            path: node.path.clone(),
            kind: FileKind::Folder(children),
        })
    };
    nodes.iter().filter_map(rest).collect()
}

/// Whether `path` is `place`, or lies below it.
fn is_at(path: &str, place: &str) -> bool {
    let rest = path.strip_prefix(place);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
