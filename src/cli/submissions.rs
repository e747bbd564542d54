//! Finding each student's files among files and folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::input::read_file;
use crate::load::Fault;
use crate::mark::page;
use crate::mark::paper::File;
use crate::mark::read::{self, Unreadable, prose};
use crate::name;

/// What one student handed in.
pub struct Submission {
    pub name: String,
    /// Their one file, or their folder.
    pub place: PathBuf,
    pub files: Vec<PathBuf>,
}

/// The `problem` may lie among the answers, and is not one.
pub fn find(arguments: &[PathBuf], problem: Option<&Path>) -> Result<Vec<Submission>, Fault> {
    let mut submissions = Vec::new();
    for argument in arguments {
        if argument.is_dir() {
            let found = walk(argument, problem);
            if found.is_empty() {
                return Err(Fault::new(
                    format!("the folder {} holds no answer", argument.display()),
                    "unpack the students' files into it",
                ));
            }
            submissions.extend(found);
        } else if argument.exists() || arguments.len() > 1 {
            let name = argument
                .file_name()
                .and_then(|name| moodle_student(&name.to_string_lossy()))
                .unwrap_or_else(|| stem(argument));
            submissions.push(Submission { name, place: argument.clone(), files: vec![argument.clone()] });
        } else {
            return Err(Fault::new(
                format!("there is no file or folder called {}", argument.display()),
                "check the path",
            ));
        }
    }
    tell_namesakes_apart(&mut submissions);
    Ok(submissions)
}

fn walk(root: &Path, problem: Option<&Path>) -> Vec<Submission> {
    let is_own = |entry: &DirEntry| {
        problem.is_some_and(|own| {
            own.file_name() == Some(entry.file_name()) && same_file::is_same_file(own, entry.path()).unwrap_or(false)
        })
    };
    let entries = WalkDir::new(root)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !(is_clutter(entry) || is_own(entry)));
    // By student: their name, and what Moodle or the folders set them apart by.
    let mut groups: BTreeMap<(String, PathBuf), Vec<PathBuf>> = BTreeMap::new();
    let mut loose: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for entry in entries {
        let (path, is_folder) = match entry {
            Ok(entry) => (entry.path().to_owned(), entry.file_type().is_dir()),
            Err(error) => (error.path().unwrap_or(root).to_owned(), false),
        };
        let owner = path.ancestors().take_while(|folder| folder.starts_with(root)).find_map(|part| {
            let written = part.file_name()?.to_string_lossy();
            Some((moodle_student(&written)?, part.with_file_name(written.split_once(MOODLE)?.0)))
        });
        match owner {
            Some(student) => groups.entry(student).or_default().extend((!is_folder).then_some(path)),
            None if is_folder => {}
            None => loose.entry(path.parent().unwrap_or(root).to_owned()).or_default().push(path),
        }
    }
    for (folder, files) in loose {
        let relative = |path: &Path| {
            path.strip_prefix(root)
                .unwrap_or(path)
                .iter()
                .map(|part| part.to_string_lossy())
                .collect::<Vec<_>>()
                .join("/")
        };
        // A folder is one student's if it holds one file, or files named after algorithms.
        let is_named_only =
            |file: &PathBuf| prose::algorithm(&stem(file)).is_some() && read::words(&stem(file)).len() <= 2;
        let algorithms: std::collections::BTreeSet<_> =
            files.iter().filter(|file| is_named_only(file)).map(|file| prose::algorithm(&stem(file))).collect();
        if folder != root && (files.len() == 1 || algorithms.len() == files.len()) {
            groups.insert((relative(&folder), folder), files);
        } else {
            groups
                .extend(files.into_iter().map(|file| ((relative(&file.with_extension("")), file.clone()), vec![file])));
        }
    }
    let submission = |((name, place), mut files): ((String, PathBuf), Vec<PathBuf>)| {
        files.sort();
        Submission {
            name,
            place: if let [only] = &files[..] {
                only.clone()
            } else {
                files.first().and_then(|file| file.parent()).map_or(place, Path::to_owned)
            },
            files,
        }
    };
    let mut submissions: Vec<_> = groups.into_iter().map(submission).collect();
    submissions.sort_by(|a, b| name::alphabetical(&name::fold(&a.name), &name::fold(&b.name)));
    submissions
}

const MOODLE: &str = "_assignsubmission_";

/// The name in Moodle's `Name_12345_assignsubmission_file`.
fn moodle_student(file_name: &str) -> Option<String> {
    let (student, _) = file_name.split_once(MOODLE)?;
    Some(
        student
            .rsplit_once('_')
            .filter(|(_, id)| id.bytes().all(|digit| digit.is_ascii_digit()))
            .map_or(student, |(name, _)| name)
            .to_owned(),
    )
}

/// What systems and editors leave in folders.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.') || name.starts_with("~$") || ["thumbs.db", "desktop.ini", "__macosx"].contains(&name.as_str())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn tell_namesakes_apart(submissions: &mut [Submission]) {
    let mut counts = BTreeMap::new();
    submissions.iter().for_each(|submission| *counts.entry(name::fold(&submission.name)).or_insert(0) += 1);
    for submission in submissions.iter_mut().filter(|submission| counts[&name::fold(&submission.name)] > 1) {
        submission.name = format!("{} ({})", submission.name, shown(&submission.place));
    }
}

/// A path, written the same way on every system.
pub fn shown(path: &Path) -> String {
    path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn open(path: &Path) -> File {
    let page = match read_file(path, page::MAX_BYTES) {
        Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => Err(Unreadable::TooLarge),
        Err(error) => Err(Unreadable::Io(error.to_string())),
        // One file that trips a library must not cost the teacher the rest of the class.
        Ok(bytes) => std::panic::catch_unwind(|| page::open(&bytes)).unwrap_or(Err(Unreadable::Damaged)),
    };
    File { path: shown(path), name: stem(path), page }
}
