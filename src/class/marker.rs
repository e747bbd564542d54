//! Marking files that are known to be one student's.

use rustc_hash::FxHashSet;

use super::roster::{self, Roster, Seat};
use super::worksheet::Worksheet;
use super::{Answer, FileNode, Flag, Owner, PassedOver, Student, TeacherMark, namesakes};
use crate::answer::doubt::Ownership;
use crate::answer::{quoted, words};
use crate::base::name::excerpt;
use crate::files::{Body, Unreadable};
use crate::judge::Mark;
use crate::judge::paper::{File, Paper};
use crate::judge::scheme::Scheme;

const NAME_LABELS: &[&str] = &["nom", "name"];
const ID_LABELS: &[&str] = &[
    "id",
    "student id",
    "identifiant",
    "matricule",
    "numero etudiant",
    "numero d etudiant",
    "n etudiant",
];

/// The most files in one student's paper.
const MAX_FILES: usize = 500;
/// A student's name and id are looked for in so many first lines and cells.
const HEAD_OF_A_SHEET: usize = 20;
/// The most codes that a message quotes.
const QUOTED_CODES: usize = 10;

/// The files that are taken for one student's paper.
pub struct Submission<'a> {
    pub place: &'a str,
    pub files: &'a [File],
    /// One for each of the files.
    pub code: &'a [Code],
    pub variant: usize,
}

/// The bytes of a file, or why they could not be read. Only those of a program are kept.
pub type Code = Result<Vec<u8>, Unreadable>;

/// Gives a mark for each question.
pub type Examiner<'a> = dyn Fn(&Submission) -> Paper + Sync + 'a;

/// What the class was asked. There is at least one variant, and all have the same questions.
pub struct Marker<'a> {
    /// That of each variant. None outside an exam, where all students have the one problem.
    pub codes: Vec<Option<&'a str>>,
    pub examine: &'a Examiner<'a>,
    pub scheme: &'a Scheme,
    pub roster: Option<&'a Roster>,
    /// It alone says who is in which of Moodle's groups.
    pub worksheet: Option<&'a Worksheet>,
}

impl Marker<'_> {
    pub(super) fn questions(&self) -> usize {
        self.scheme.questions.len()
    }

    fn is_exam(&self) -> bool {
        self.codes[0].is_some()
    }

    /// Marks all the files in `nodes` as one paper.
    pub(super) fn student(&self, owner: Owner, nodes: &[FileNode]) -> Student {
        self.member(owner, &[], nodes)
    }

    /// The same for one of a group's `members`,
    /// whose paper may bear the name and the code of any of them.
    pub(super) fn member(&self, owner: Owner, members: &[Owner], nodes: &[FileNode]) -> Student {
        let place = nodes.first().map_or("", |node| node.path.as_str());
        let (mut read, mut passed_over) = (Vec::new(), Vec::new());
        let opened = self.open_all(nodes, &mut read, &mut passed_over);
        let (files, code): (Vec<_>, Vec<_>) = read.into_iter().unzip();
        let is_shared = members.len() > 1;
        let codes = self.codes_in(&files);
        let signature = field(&files, NAME_LABELS).filter(|_| !is_shared);
        let seat_of = |owner| {
            self.roster.map_or(Seat::None, |roster| {
                roster.seat(owner, signature.as_deref(), &codes)
            })
        };
        let seat = seat_of(&owner);
        let seats: Vec<_> = members.iter().map(seat_of).chain([seat.clone()]).collect();
        let own: Vec<_> = seats.iter().flat_map(Seat::entries).copied().collect();
        let given = self.given_code(&seat).filter(|_| !is_shared);
        let variant = opened.and_then(|()| self.variant(given, &codes, &files));
        let paper = match &variant {
            &Ok(variant) => (self.examine)(&Submission {
                place,
                files: &files,
                code: &code,
                variant,
            }),
            Err(cause) => self.unmarked(place, cause.clone()),
        };
        let mut student = self.bare(owner, seat);
        student.place = place.to_owned();
        student.handed_in = nodes.iter().map(|node| node.path.clone()).collect();
        let marks = paper.marks.into_iter();
        student.answers = marks.map(|(file, mark)| Answer::new(file, mark)).collect();
        (student.unread, student.passed_over) = (paper.unread, passed_over);
        let tells_variant = pages(&files).next().is_some() || codes.len() == 1;
        if let (Ok(variant), true) = (variant, self.is_exam() && tells_variant) {
            student.variant = variant;
            student.code = self.codes[variant].map(str::to_owned);
            student.signature.clone_from(&signature);
        }
        if let Some(cause) = self.roster.and_then(|list| list.other_holder(&own, &codes)) {
            student.flags.push(Flag::OtherCode);
            student.doubt(&cause);
        } else if let Some(roster) = self.roster.filter(|_| !is_shared) {
            check_signature(&mut student, roster, signature.as_deref(), &files);
        }
        if files.is_empty() {
            student.doubt(&Ownership::EmptyFolder);
        }
        student
    }

    /// Whether the roster surely has a student of this name.
    pub(super) fn knows(&self, name: &str) -> bool {
        self.roster
            .is_some_and(|roster| matches!(roster.find(&Owner::named(name)), Seat::Sure(_)))
    }

    /// A student who has answered nothing.
    fn bare(&self, owner: Owner, seat: Seat) -> Student {
        let code = self.given_code(&seat);
        Student {
            owner,
            place: String::new(),
            handed_in: Vec::new(),
            variant: self.index_of(code),
            code: code.map(str::to_owned),
            signature: None,
            passed_over: Vec::new(),
            seat,
            flags: Vec::new(),
            answers: vec![Answer::new(String::new(), Mark::missing()); self.questions()],
            unread: Vec::new(),
            decision: TeacherMark::default(),
        }
    }

    /// A sheet in Markdown has its figures beside it, named after its code.
    pub(super) fn is_figure(&self, node: &FileNode) -> bool {
        let stem = node.title().split('-').next().unwrap_or_default();
        let is_code =
            stem.len() == 5 && stem.contains(char::is_numeric) && stem == stem.to_uppercase();
        node.has_extension("svg") && is_code && (self.is_exam() || self.scheme.has_labels)
    }

    fn given_code(&self, seat: &Seat) -> Option<&str> {
        self.roster?.entries[seat.sure()?].code.as_deref()
    }

    /// Sorts the class, checks it against the roster, and adds those who are absent.
    pub(super) fn call(&self, mut students: Vec<Student>) -> Vec<Student> {
        if let Some(roster) = self.roster {
            for (index, flag) in roster::call(roster, &mut students) {
                let absent = self.bare(roster.entries[index].owner.clone(), Seat::Sure(index));
                students.push(Student {
                    flags: vec![flag],
                    ..absent
                });
            }
        }
        let mut students = namesakes::settle(students);
        if self.is_exam() && !self.roster.is_some_and(Roster::has_codes) {
            roster::flag_shared_codes(&mut students, self.codes.len());
        }
        students
    }

    fn open_all(
        &self,
        nodes: &[FileNode],
        files: &mut Vec<(File, Code)>,
        passed_over: &mut Vec<(String, PassedOver)>,
    ) -> Result<(), Unreadable> {
        for node in nodes {
            let node = node.unpacked();
            // An exam's sheet may come back with its figure.
            let is_figure = nodes.len() > 1
                && (self.is_figure(&node) || (self.is_exam() && node.has_extension("svg")));
            if node.is_folder() {
                self.open_all(node.children(), files, passed_over)?;
            } else if files.len() == MAX_FILES {
                return Err(Unreadable::TooLarge);
            } else if is_figure {
                passed_over.push((node.path.clone(), PassedOver::Figure));
            } else {
                let bytes = node.bytes();
                let file = node.seen(&bytes);
                let kept = |bytes| if node.is_program() { bytes } else { Vec::new() };
                files.push((file, bytes.map(kept)));
            }
        }
        Ok(())
    }

    fn unmarked(&self, place: &str, cause: Unreadable) -> Paper {
        let mut mark = Mark::unreadable(cause.clone());
        for doubt in &mut mark.doubts {
            doubt.file = place.to_owned();
        }
        Paper {
            marks: vec![(place.to_owned(), mark); self.questions()],
            unread: vec![(place.to_owned(), cause)],
            ..Paper::default()
        }
    }

    /// The exam's codes that a student's files bear, in their names or in their text.
    fn codes_in(&self, files: &[File]) -> Vec<&str> {
        let given = self
            .roster
            .iter()
            .flat_map(|roster| &roster.entries)
            .filter_map(|entry| entry.code.as_deref());
        let mut codes: Vec<_> = self.codes.iter().flatten().copied().chain(given).collect();
        if !codes.is_empty() {
            let texts = files
                .iter()
                .map(|file| file.path.as_str())
                .chain(pages(files).flat_map(Body::texts));
            let words = texts.flat_map(|text| text.split(|sign: char| !sign.is_alphanumeric()));
            let mut words: FxHashSet<_> = words.map(str::to_uppercase).collect();
            codes.retain(|code| words.remove(&code.to_uppercase()));
        }
        codes
    }

    fn index_of(&self, code: Option<&str>) -> usize {
        self.codes.iter().position(|&own| own == code).unwrap_or(0)
    }

    /// The index of the variant that the student was `given`;
    /// else of the one code that their files bear.
    fn variant(
        &self,
        given: Option<&str>,
        borne: &[&str],
        files: &[File],
    ) -> Result<usize, Unreadable> {
        match (given, borne) {
            (Some(code), _) | (None, &[code]) => Ok(self.index_of(Some(code))),
            // If nothing could be read, the teacher is told of that, and not of a missing code.
            _ if !self.is_exam() || pages(files).next().is_none() => Ok(0),
            _ => Err(Unreadable::Unpaired(
                borne
                    .iter()
                    .take(QUOTED_CODES)
                    .map(|&code| code.to_owned())
                    .collect(),
            )),
        }
    }
}

/// Doubts a paper that bears another student's name or id.
fn check_signature(student: &mut Student, roster: &Roster, name: Option<&str>, files: &[File]) {
    if let Some(name) = name
        && roster.is_signed_by_another(&student.seat, name)
    {
        student.doubt(&Ownership::OtherName(excerpt(name)));
    }
    let id = field(files, ID_LABELS);
    student.seat = roster.contest(student.seat.clone(), name, id.as_deref());
}

fn pages(files: &[File]) -> impl Iterator<Item = &Body> {
    files.iter().flat_map(|file| &file.page)
}

/// What is written after one of `labels`, at the top of a sheet.
fn field(files: &[File], labels: &[&str]) -> Option<String> {
    pages(files)
        .flat_map(Body::texts)
        .take(HEAD_OF_A_SHEET)
        .find_map(|line| {
            let (label, name) = line.split_once(':')?;
            let name = quoted(name.trim_matches(|sign: char| !sign.is_alphanumeric()));
            let is_name = labels.contains(&words(label).join(" ").as_str());
            (is_name && !name.is_empty()).then_some(name)
        })
}
