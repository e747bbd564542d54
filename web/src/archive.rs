//! A browser saves and opens one file at a time, so a folder travels as a zip archive.

use std::io::{self, Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// Far more than the largest exam takes.
const MAX_UNPACKED: u64 = 512 << 20;

pub fn pack(files: &[(String, Vec<u8>)]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub fn unpack(bytes: &[u8]) -> ZipResult<Vec<(String, Vec<u8>)>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let (mut files, mut room) = (Vec::new(), MAX_UNPACKED);
    for index in 0..archive.len() {
        let file = archive.by_index(index)?;
        let (path, mut bytes) = (file.name()?.replace('\\', "/"), Vec::new());
        let size = file.take(room + 1).read_to_end(&mut bytes)? as u64;
        let too_large = io::Error::from(io::ErrorKind::FileTooLarge);
        room = room.checked_sub(size).ok_or(too_large)?;
        // macOS adds a hidden twin of each file.
        if !path.ends_with('/') && !path.starts_with("__MACOSX") {
            files.push((path, bytes));
        }
    }
    Ok(files)
}
