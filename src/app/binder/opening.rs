//! From the files that a teacher opens to a binder.

use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use super::{Binder, CLASS_LIST, LABEL, SHEETS, SOURCE, VERSION, damaged};
use crate::app::commands::Command;
use crate::app::exam::folder::{RECORD, ROSTER};
use crate::app::{Host, Request, source};
use crate::base::decode;
use crate::base::diagnostic::{Result, Source, diagnostics};
use crate::base::path::is_zip;
use crate::class::roster::Roster;

/// The most that a saved exam may take, packed or not.
const MAX_BYTES: u64 = 1 << 30;

diagnostics! {
    no_exam() {
        "there is no exam in what was opened", "il n’y a pas d’examen dans ce qui a été ouvert"
        => "open an exam that was saved from the page, an exam.zip, or an exam’s .toml file with its problems",
        "ouvrez un examen enregistré depuis la page, un exam.zip, ou le fichier .toml d’un examen avec ses problèmes"
    }
    newer() {
        "this exam was saved by a newer version", "cet examen a été enregistré par une version plus récente"
        => "open it with that version", "ouvrez-le avec cette version"
    }
    too_large(most) {
        "this archive unpacks to more than {most} MB", "cette archive dépasse {most} Mo une fois ouverte"
        => "make an exam for each group", "faites un examen par groupe"
    }
}

type StoredFile = (String, Vec<u8>);

impl Binder {
    /// The saved exam that `check` is given, if it is given one.
    pub(in crate::app) fn named(host: &dyn Host, request: &Request) -> Result<Option<Self>> {
        let (Command::Check, Some(path)) = (&request.command, request.arguments.first()) else {
            return Ok(None);
        };
        if !is_zip(path) || host.list(path).is_some() {
            return Ok(None);
        }
        let bytes = source::read(host, path, MAX_BYTES)?;
        Self::open(vec![(path.display().to_string(), bytes)]).map(Some)
    }

    /// `files` are a saved exam, the folder of `generate`, or an exam's file with its problems,
    /// zipped or not.
    pub fn open(mut files: Vec<StoredFile>) -> Result<Self> {
        if let [(path, bytes)] = &files[..]
            && is_zip(Path::new(path))
        {
            files = unpack(path, bytes)?;
        }
        if let Some((label, version)) = topmost(&files, |(path, _)| split(path).1 == LABEL) {
            if decode::text(version).trim() != VERSION {
                return Err(newer());
            }
            return Ok(Self::new(under(split(label).0, &files)));
        }
        let (path, exam) = topmost(&files, is_exam).ok_or_else(no_exam)?;
        let (folder, name) = split(path);
        let beside = under(folder, &files);
        let is_made = name == RECORD && beside.iter().any(|(path, _)| path == ROSTER);
        let mut kept = vec![
            (LABEL.to_owned(), VERSION.into()),
            (SOURCE.to_owned(), exam.clone()),
        ];
        for (path, bytes) in beside {
            if is_made && path == ROSTER && Roster::read(ROSTER, &bytes).is_ok() {
                kept.push((format!("{CLASS_LIST}/{ROSTER}"), bytes.clone()));
            } else if path.starts_with("fixed/") || !(is_made || path == name || path == RECORD) {
                kept.push((format!("{}{path}", split(SOURCE).0), bytes.clone()));
            }
            if is_made {
                kept.push((format!("{SHEETS}/{path}"), bytes));
            }
        }
        Ok(Self::new(kept))
    }
}

fn is_exam((name, bytes): &StoredFile) -> bool {
    let source = || Source {
        name: name.clone(),
        text: decode::text(bytes),
    };
    name.to_lowercase().contains(".toml") && source().is_exam()
}

/// Its folder, with the last slash, and its name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn topmost(files: &[StoredFile], is_wanted: impl Fn(&StoredFile) -> bool) -> Option<&StoredFile> {
    let wanted = files.iter().filter(|file| is_wanted(file));
    wanted.min_by_key(|(path, _)| path.matches('/').count())
}

fn under(folder: &str, files: &[StoredFile]) -> Vec<StoredFile> {
    let inside =
        |(path, bytes): &StoredFile| Some((path.strip_prefix(folder)?.to_owned(), bytes.clone()));
    files.iter().filter_map(inside).collect()
}

fn unpack(name: &str, bytes: &[u8]) -> Result<Vec<StoredFile>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| no_exam().about(name))?;
    let (mut files, mut room) = (Vec::new(), MAX_BYTES);
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|_| damaged(name))?;
        let path = file.name().map_err(|_| damaged(name))?.replace('\\', "/");
        let (size, mut bytes) = (file.size(), Vec::new());
        room = room
            .checked_sub(size)
            .ok_or_else(|| too_large((MAX_BYTES >> 20).to_string()))?;
        // The size that an archive declares can lie.
        let read = file.take(size + 1).read_to_end(&mut bytes);
        if read.ok().map(|read| read as u64) != Some(size) {
            return Err(damaged(path));
        }
        // macOS adds a hidden twin of each file.
        if !path.ends_with('/') && !path.starts_with("__MACOSX") {
            files.push((path, bytes));
        }
    }
    Ok(files)
}
