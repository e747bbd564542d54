//! Zip archives. The same files always give the same bytes.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

/// Each file is its path and its text.
pub fn zip(files: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let write = || -> ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_level(Some(2));
        for (path, text) in files {
            archive.start_file(path, options)?;
            archive.write_all(text.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    };
    // Writing to memory cannot fail.
    write().unwrap_or_default()
}
