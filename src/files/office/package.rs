//! The parts of an office file, and the links between them.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::files::tree::{self, Element};
use crate::files::{Unreadable, unseen};

/// The most XML that is unpacked from one file.
const MAX_UNPACKED: u64 = 64 << 20;
/// The least that a part counts for, so that a small one cannot be opened without end.
const LEAST_PART: u64 = 4 << 10;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    indices: HashMap<String, usize>,
    room: Cell<u64>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unreadable::Damaged)?;
        let names = archive
            .file_names_raw()
            .map(|name| normal(&String::from_utf8_lossy(name)));
        let indices = names.zip(0..).collect();
        Ok(Self {
            archive,
            indices,
            room: Cell::new(MAX_UNPACKED),
        })
    }

    pub fn has(&self, path: &str) -> bool {
        self.indices.contains_key(&normal(path))
    }

    /// Counts the bytes as they come: the sizes that an archive declares can lie.
    pub fn xml(&self, path: &str) -> Result<Element, Unreadable> {
        let index = *self.indices.get(&normal(path)).ok_or(Unreadable::Damaged)?;
        let mut archive = self.archive.clone();
        let part = archive.by_index(index).map_err(|_| Unreadable::Damaged)?;
        let mut bytes = Vec::new();
        part.take(self.room.get() + 1)
            .read_to_end(&mut bytes)
            .map_err(|_| Unreadable::Damaged)?;
        let size = LEAST_PART.max(bytes.len() as u64);
        let room = self.room.get().checked_sub(size);
        self.room.set(room.ok_or(Unreadable::TooLarge)?);
        tree::xml(&String::from_utf8_lossy(&bytes))
    }

    /// An empty element, where the file has no such part.
    pub fn optional(&self, path: Option<&str>) -> Result<Element, Unreadable> {
        match path {
            Some(path) if self.has(path) => self.xml(path),
            _ => Ok(Element::default()),
        }
    }

    /// The links that start from a part, or from the package itself if `path` is empty.
    pub fn links(&self, path: &str) -> Result<Links, Unreadable> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let mut links = BTreeMap::new();
        let listed = self.optional(Some(&format!("{folder}/_rels/{name}.rels")))?;
        for element in listed.children() {
            let target = element.value("Target");
            let from = if target.starts_with(['/', '\\']) {
                ""
            } else {
                folder
            };
            let kind = element.value("Type").rsplit('/').next().unwrap_or_default();
            let link = Relationship {
                kind: kind.to_owned(),
                address: target.to_owned(),
                path: normal(&format!("{from}/{target}")),
            };
            links.insert(element.value("Id").to_owned(), link);
        }
        Ok(Links(links))
    }
}

struct Relationship {
    kind: String,
    address: String,
    path: String,
}

#[derive(Default)]
pub struct Links(BTreeMap<String, Relationship>);

impl Links {
    /// The part that an element points to.
    pub fn target(&self, element: &Element) -> Option<&str> {
        Some(&self.0.get(element.attribute("id")?)?.path)
    }

    /// Where a hyperlink leads, or nothing if it stays in the file.
    pub fn address(&self, element: &Element) -> &str {
        let link = element.attribute("id").and_then(|id| self.0.get(id));
        link.map_or("", |link| unseen::target(&link.address))
    }

    pub fn of_kind(&self, kind: &str) -> Option<&str> {
        Some(&self.0.values().find(|link| link.kind == kind)?.path)
    }
}

/// Where a field of Word or a formula of Excel leads, if it is a hyperlink.
pub fn address_in(code: &str) -> &str {
    let mut parts = code.split('"');
    // With the switch `\l`, it names a bookmark.
    let is_link = parts
        .next()
        .is_some_and(|head| head.contains("HYPERLINK") && !head.contains("\\l"));
    parts.next().filter(|_| is_link).map_or("", unseen::target)
}

/// The case of a name does not count, and some Windows programs write backslashes.
fn normal(path: &str) -> String {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/").to_ascii_lowercase()
}
