//! A zip archive as a folder, whose files are unpacked one at a time.

use std::borrow::Cow;
use std::io::{Cursor, Read, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Bytes, FileKind, FileNode, ListedFile, SeekableBytes};
use crate::files::{self, Unreadable};

/// How deep archives may nest: a download of several classes, a class, a student's own archive, and
/// one more.
const MAX_NESTING: usize = 4;
const MAX_ENTRIES: usize = 100_000;
/// An archive may unpack to this many bytes, plus so many times its own size.
const MAX_UNPACKED: u64 = 128 << 20;
const MAX_RATIO: u64 = 20;

type Zip = ZipArchive<Box<dyn SeekableBytes>>;

/// What an archive may hold, the archives in it included.
#[derive(Clone, Copy)]
struct Allowance {
    bytes: u64,
    entries: usize,
    nesting: usize,
}

/// A file in an archive.
#[derive(Clone)]
pub struct Member {
    zip: Arc<Mutex<Zip>>,
    index: usize,
    size: u64,
    /// What it may hold, if it is an archive itself.
    room: Allowance,
}

/// A line of an archive's table of contents.
struct ArchiveEntry {
    name: String,
    size: u64,
    packed: u64,
}

impl FileNode {
    /// The folder that an archive stands for. Anything else is itself.
    pub fn unpacked(&self) -> Cow<'_, Self> {
        let FileKind::File(bytes) = &self.kind else {
            return Cow::Borrowed(self);
        };
        if !self.has_extension("zip") {
            return Cow::Borrowed(self);
        }
        let lost = |cause| Self::file(&self.name, self.path.clone(), Bytes::Lost(cause));
        match open(bytes) {
            Ok((zip, _)) if is_document(&zip) => Cow::Borrowed(self),
            Ok((zip, room)) => Cow::Owned(match entries(zip, room) {
                Ok(entries) => Self::folder(self.title(), self.path.clone(), entries),
                Err(cause) => lost(cause),
            }),
            // It may be something else under that name.
            Err(Unreadable::Damaged) => Cow::Borrowed(self),
            Err(cause) => Cow::Owned(lost(cause)),
        }
    }
}

fn open(bytes: &Bytes) -> Result<(Zip, Allowance), Unreadable> {
    let (reader, room): (Box<dyn SeekableBytes>, _) = match bytes {
        Bytes::Stored(file) => {
            let failure = |error: std::io::Error| Unreadable::Io(error.to_string());
            let mut reader = file.open().map_err(failure)?;
            let size = reader.seek(SeekFrom::End(0)).map_err(failure)?;
            let bytes = size.saturating_mul(MAX_RATIO).saturating_add(MAX_UNPACKED);
            let room = Allowance {
                bytes,
                entries: MAX_ENTRIES,
                nesting: MAX_NESTING,
            };
            (reader, room)
        }
        Bytes::Packed(member) if member.room.nesting == 0 => return Err(Unreadable::Archive),
        Bytes::Packed(member) => (
            Box::new(Cursor::new(member.read(MAX_UNPACKED)?)),
            member.room,
        ),
        Bytes::Lost(cause) => return Err(cause.clone()),
    };
    let zip = ZipArchive::new(reader).map_err(|_| Unreadable::Damaged)?;
    Ok((zip, room))
}

/// Word, Excel and LibreOffice save their documents as archives.
fn is_document(zip: &Zip) -> bool {
    ["[Content_Types].xml", "mimetype"]
        .iter()
        .any(|name| zip.index_for_name(name).is_some())
}

fn entries(zip: Zip, room: Allowance) -> Result<Vec<ListedFile>, Unreadable> {
    if zip.len() > room.entries {
        return Err(Unreadable::TooLarge);
    } else if zip.has_duplicate_names() {
        // The library would show only one of the two.
        return Err(Unreadable::Archive);
    }
    let list = list(&zip).map_err(|_| Unreadable::Damaged)?;
    let size: u64 = list.iter().map(ArchiveEntry::size_if_read).sum();
    let spare = Allowance {
        bytes: room.bytes.checked_sub(size).ok_or(Unreadable::TooLarge)?,
        entries: room.entries - list.len(),
        nesting: room.nesting - 1,
    };
    let archives = || list.iter().filter(|listed| listed.is_archive());
    let count = archives().count();
    let packed = archives().map(|listed| listed.packed as f64).sum();
    let zip = Arc::new(Mutex::new(zip));
    let entry = |(index, listed): (usize, &ArchiveEntry)| {
        let room = spare.share(count, listed.packed as f64 / f64::max(packed, 1.0));
        let member = Member {
            zip: Arc::clone(&zip),
            index,
            size: listed.size,
            room,
        };
        let bytes = (!listed.name.ends_with(['/', '\\'])).then_some(Bytes::Packed(member));
        ListedFile {
            parts: listed.parts(),
            bytes,
        }
    };
    Ok(list.iter().enumerate().map(entry).collect())
}

fn list(zip: &Zip) -> Result<Vec<ArchiveEntry>, ZipError> {
    let listed = |index| {
        let entry = zip.by_index_data(index)?;
        Ok(ArchiveEntry {
            name: entry.name()?.into_owned(),
            size: entry.size(),
            packed: entry.compressed_size(),
        })
    };
    (0..zip.len()).map(listed).collect()
}

impl Allowance {
    /// The room of one of `count` archives, which makes up this fraction of their size.
    fn share(self, count: usize, fraction: f64) -> Self {
        let count = count.max(1);
        let bytes = u64::max(
            self.bytes / count as u64,
            (self.bytes as f64 * fraction) as u64,
        );
        Self {
            bytes,
            entries: self.entries / count,
            ..self
        }
    }
}

impl ArchiveEntry {
    fn is_archive(&self) -> bool {
        self.name.to_lowercase().ends_with(".zip")
    }

    /// A file that is too large is never unpacked, and must not cost the others their room.
    fn size_if_read(&self) -> u64 {
        let most = if self.is_archive() {
            MAX_UNPACKED
        } else {
            files::MAX_BYTES
        };
        if self.size > most { 0 } else { self.size }
    }

    /// Some Windows tools set folders apart with backslashes.
    fn parts(&self) -> Vec<String> {
        let parts = self
            .name
            .split(['/', '\\'])
            .filter(|part| !["", ".", ".."].contains(part));
        parts.map(str::to_owned).collect()
    }
}

impl Member {
    pub(super) fn read(&self, most: u64) -> Result<Vec<u8>, Unreadable> {
        if self.size > most {
            return Err(Unreadable::TooLarge);
        }
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(self.index).map_err(|error| match error {
            ZipError::InvalidArchive(_) | ZipError::Io(_) => Unreadable::Damaged,
            // A password, or a rare kind of compression.
            _ => Unreadable::Archive,
        })?;
        // The size that an archive declares can lie.
        let mut bytes = Vec::new();
        match file.take(self.size + 1).read_to_end(&mut bytes) {
            Ok(size) if size as u64 == self.size => Ok(bytes),
            _ => Err(Unreadable::Damaged),
        }
    }
}
