//! From what the teacher names to the students in it.

mod folder;

use rayon::prelude::*;

use self::folder::FolderRole;
use super::platform::{self, moodle, teams};
use super::roster::Seat;
use super::{Account, FileNode, Marker, Owner, Student, namesakes};

/// What one child of a folder turns out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    File,
    EmptyFolder,
    /// A folder or an archive that is one student's.
    Person,
    /// A folder or an archive with several students' work.
    Group,
    /// A platform has named its students.
    Download,
}

pub(super) struct FolderItem {
    pub kind: ItemKind,
    /// The name of the file or folder, and its path.
    pub title: String,
    pub path: String,
    pub students: Vec<Student>,
}

impl FolderItem {
    pub fn new(kind: ItemKind, node: &FileNode, students: Vec<Student>) -> Self {
        Self {
            kind,
            title: node.title().to_owned(),
            path: node.path.clone(),
            students,
        }
    }

    /// Those of a group are named with its folder.
    fn into_students(mut self) -> Vec<Student> {
        if self.kind == ItemKind::Group {
            for student in &mut self.students {
                student.owner.name = format!("{}/{}", self.title, student.owner.name);
            }
        }
        self.students
    }
}

impl Marker<'_> {
    /// Every student in `roots`, by name and then by number.
    pub fn class(&self, roots: &[FileNode]) -> Vec<Student> {
        let (claims, others) = platform::claims(roots);
        let (inside, others): (Vec<_>, Vec<_>) = others
            .into_iter()
            .partition(|root| teams::is_part_of_download(root));
        let (folders, loose) = teams::folders(inside);
        let mut students = self.claimed(claims);
        students.extend(teams::students(self, &folders));
        let unclaimed = others.into_par_iter().chain(loose);
        students.par_extend(unclaimed.flat_map(|root| self.root(root)));
        let mut students = self.call(students);
        if let Some(worksheet) = self.worksheet {
            worksheet.enrol(&mut students);
        }
        students
    }

    /// All of `roots` as one student's work, whatever they hold.
    pub fn one_student(&self, roots: &[FileNode]) -> Student {
        let owner = |root: &FileNode| {
            moodle::named(&root.name).map_or(Owner::named(root.title()), |named| named.owner)
        };
        self.student(roots.first().map_or(Owner::named(""), owner), roots)
    }

    fn claimed(&self, claims: platform::FilesByOwner) -> Vec<Student> {
        claims
            .into_par_iter()
            .flat_map(|(owner, nodes)| {
                let owners = self.owners(owner);
                let member = |owner: &Owner| self.member(owner.clone(), &owners, &nodes);
                Vec::from_iter(owners.iter().map(member))
            })
            .collect()
    }

    /// Those whose work a platform's folder is: one student, or the members of a group.
    fn owners(&self, folder: Owner) -> Vec<Owner> {
        let is_moodles = !matches!(folder.account, Some(Account::Canvas(_)));
        match self.worksheet.and_then(|own| own.members(&folder)) {
            Some(members) if is_moodles => members,
            _ if is_moodles && moodle::names_a_group(&folder.name) && !self.is_listed(&folder) => {
                vec![Owner {
                    group: Some(folder.name.clone()),
                    account: None,
                    ..folder
                }]
            }
            _ => vec![folder],
        }
    }

    fn is_listed(&self, owner: &Owner) -> bool {
        let lists = self
            .roster
            .into_iter()
            .chain(self.worksheet.map(|worksheet| &worksheet.participants));
        lists
            .map(|list| list.find(owner))
            .any(|seat| matches!(seat, Seat::Sure(_)))
    }

    /// A folder is a class. An archive may be a class or one student's.
    fn root(&self, root: &FileNode) -> Vec<Student> {
        if !root.is_folder() || root.is_empty() {
            return self.part(root, FolderRole::Root).students;
        }
        match root.children() {
            [only] if is_wrapping(only) => {
                let mut parts = self.parts(root.children(), FolderRole::Root);
                parts.pop().map(|part| part.students).unwrap_or_default()
            }
            children => students_of(self.parts(children, FolderRole::Inner)),
        }
    }

    fn parts(&self, children: &[FileNode], role: FolderRole) -> Vec<FolderItem> {
        let (claims, others) = platform::claims(children);
        let (folders, mut others) = teams::folders(others);
        others.retain(|node| children.len() == 1 || !self.is_figure(node));
        let mut parts: Vec<_> = others
            .into_par_iter()
            .map(|node| self.part(node, role))
            .collect();
        let mut students = self.claimed(claims);
        students.extend(teams::students(self, &folders));
        if !students.is_empty() {
            parts.push(FolderItem {
                kind: ItemKind::Download,
                title: String::new(),
                path: String::new(),
                students,
            });
        }
        parts
    }

    fn part(&self, node: &FileNode, role: FolderRole) -> FolderItem {
        let node = &*node.unpacked();
        if node.is_folder() && !node.is_empty() {
            return folder::part(self, node, role);
        }
        let kind = if node.is_folder() {
            ItemKind::EmptyFolder
        } else {
            ItemKind::File
        };
        let student = self.student(Owner::named(node.title()), std::slice::from_ref(node));
        FolderItem::new(kind, node, vec![student])
    }
}

/// Whether it only holds the class, and so adds nothing to the names in it.
fn is_wrapping(node: &FileNode) -> bool {
    node.has_extension("zip")
        || (node.is_folder() && node.children().iter().all(FileNode::is_folder))
}

/// Takes each of `parts` for a student, or for several.
pub(super) fn students_of(mut parts: Vec<FolderItem>) -> Vec<Student> {
    folder::doubt_odd_ones(&mut parts);
    let files = parts.iter_mut().filter(|part| part.kind == ItemKind::File);
    namesakes::doubt_alike_files(files.flat_map(|part| &mut part.students).collect());
    // An empty folder is only a student's where other students have folders.
    if !parts.iter().any(|part| part.kind == ItemKind::Person) {
        parts.retain(|part| part.kind != ItemKind::EmptyFolder);
    }
    parts
        .into_iter()
        .flat_map(FolderItem::into_students)
        .collect()
}
