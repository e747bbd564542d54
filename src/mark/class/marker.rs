//! Marking files that are known to be one student's.

use rustc_hash::FxHashSet;

use super::{Answer, Decision, Node, Owner, Ownership, Student};
use crate::mark::judge::{Mark, Task};
use crate::mark::page::{Page, Unreadable};
use crate::mark::paper::{File, Paper};
use crate::mark::read::{quoted, words};

/// The most files in one student's paper.
const MAX_FILES: usize = 500;

pub struct Variant<'a> {
    /// None outside an exam, where all students have the one problem.
    pub code: Option<&'a str>,
    pub tasks: &'a [Task],
}

/// What the class was asked. There is at least one variant, and all have the same questions.
pub struct Marker<'a> {
    pub variants: Vec<Variant<'a>>,
}

impl Marker<'_> {
    pub(super) fn questions(&self) -> usize {
        self.variants[0].tasks.len()
    }

    fn is_exam(&self) -> bool {
        self.variants[0].code.is_some()
    }

    /// Marks all the files in `nodes` as one paper.
    pub(super) fn student(&self, owner: Owner, nodes: &[Node]) -> Student {
        let place = nodes.first().map_or("", |node| node.path.as_str());
        let mut files = Vec::new();
        let paper = match self.open_all(nodes, &mut files) {
            Ok(()) => self.variant(&files).map(|variant| {
                (
                    variant,
                    Paper::mark(place, &files, self.variants[variant].tasks),
                )
            }),
            Err(cause) => Err(cause),
        };
        let is_paired =
            self.is_exam() && paper.is_ok() && files.iter().any(|file| file.page.is_ok());
        let (variant, paper) = paper.unwrap_or_else(|cause| (0, self.unmarked(place, cause)));
        let mut student = Student {
            owner,
            place: place.to_owned(),
            variant,
            code: None,
            signature: None,
            answers: paper
                .marks
                .into_iter()
                .map(|(file, mark)| Answer::new(file, mark))
                .collect(),
            unread: paper.unread,
            decision: Decision::default(),
        };
        if is_paired {
            student.code = self.variants[variant].code.map(str::to_owned);
            student.signature = signature(&files);
        }
        if files.is_empty() {
            student.doubt(&Ownership::EmptyFolder);
        }
        student
    }

    fn open_all(&self, nodes: &[Node], files: &mut Vec<File>) -> Result<(), Unreadable> {
        for node in nodes {
            let node = node.unpacked();
            // An exam's sheet may come back with its figure.
            let is_figure = self.is_exam() && nodes.len() > 1 && node.has_extension("svg");
            if node.is_folder() {
                self.open_all(node.children(), files)?;
            } else if files.len() == MAX_FILES {
                return Err(Unreadable::TooLarge);
            } else if !is_figure {
                files.push(node.open());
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
        }
    }

    /// The index of the one code that a student's files bear, in their names or in their text.
    fn variant(&self, files: &[File]) -> Result<usize, Unreadable> {
        // Whichever the variant, it is that nothing could be read that the teacher must know.
        if !self.is_exam() || pages(files).next().is_none() {
            return Ok(0);
        }
        let texts = files
            .iter()
            .map(|file| file.path.as_str())
            .chain(pages(files).flat_map(Page::texts));
        let words = texts.flat_map(|text| text.split(|sign: char| !sign.is_alphanumeric()));
        let words: FxHashSet<_> = words.map(str::to_uppercase).collect();
        let codes = self
            .variants
            .iter()
            .filter_map(|variant| variant.code)
            .enumerate();
        let borne: Vec<_> = codes
            .filter(|(_, code)| words.contains(&code.to_uppercase()))
            .collect();
        match borne[..] {
            [(only, _)] => Ok(only),
            _ => Err(Unreadable::Unpaired(
                borne
                    .iter()
                    .take(10)
                    .map(|&(_, code)| code.to_owned())
                    .collect(),
            )),
        }
    }
}

fn pages(files: &[File]) -> impl Iterator<Item = &Page> {
    files.iter().flat_map(|file| &file.page)
}

/// The name written at the top of an exam's sheet.
fn signature(files: &[File]) -> Option<String> {
    pages(files)
        .flat_map(Page::texts)
        .take(20)
        .find_map(|line| {
            let (label, name) = line.split_once(':')?;
            let name = quoted(name.trim_matches(|sign: char| !sign.is_alphanumeric()));
            let is_name = matches!(&words(label)[..], [word] if word == "nom" || word == "name");
            if is_name && !name.is_empty() {
                Some(name)
            } else {
                None
            }
        })
}
