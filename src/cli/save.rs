//! Files and folders that are written whole or not at all: first aside, then moved into place.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::interrupt::Delay;

/// Writes or replaces a file. Through a link, it is the link's target that is replaced.
pub fn file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // Declared first, so that it is dropped after the temporary file.
    let delay = Delay::begin();
    // Unlike `tempfile_in`, this gives the permissions of any new file.
    let create = |name: &Path| File::create_new(name);
    let aside = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Ok(earlier) = path.metadata() {
        inherit(aside.as_file(), &earlier);
    }
    write(&mut UntilInterrupted {
        file: aside.as_file(),
        delay: &delay,
    })?;
    aside.as_file().sync_all()?;
    delay.check()?;
    aside.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Keeps the owner and the permissions, where the user may and the disk has any.
fn inherit(file: &File, earlier: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(earlier.gid()));
        let _ = fchown(file, Some(earlier.uid()), None);
    }
    let _ = file.set_permissions(earlier.permissions());
}

struct UntilInterrupted<'a> {
    file: &'a File,
    delay: &'a Delay,
}

impl Write for UntilInterrupted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.delay.check()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Adds all of `files` to a folder, or none, and replaces nothing.
/// Each is a path in the folder, and its bytes.
pub fn folder(path: &Path, files: impl Iterator<Item = (String, Vec<u8>)>) -> Result<()> {
    let delay = Delay::begin();
    let missing: Vec<_> = path
        .ancestors()
        .take_while(|folder| !folder.exists())
        .collect();
    let result = fill(path, files, &delay);
    if result.is_err() {
        for made in missing {
            let _ = fs::remove_dir(made);
        }
    }
    result
}

fn fill(
    folder: &Path,
    files: impl Iterator<Item = (String, Vec<u8>)>,
    delay: &Delay,
) -> Result<()> {
    fs::create_dir_all(folder)?;
    let aside = tempfile::tempdir_in(folder)?;
    for (name, bytes) in files {
        delay.check()?;
        let path = aside.path().join(&name);
        fs::create_dir_all(path.parent().unwrap_or(aside.path()))
            .and_then(|()| fs::write(&path, bytes))
            .context(name)?;
    }
    delay.check()?;
    Ok(move_all(aside.path(), folder)?)
}

/// If one entry cannot be moved, those before it are moved back.
fn move_all(from: &Path, to: &Path) -> io::Result<()> {
    let mut names = from
        .read_dir()?
        .map(|entry| Ok(entry?.file_name()))
        .collect::<io::Result<Vec<OsString>>>()?;
    names.sort();
    for (rank, name) in names.iter().enumerate() {
        if let Err(error) = move_new(&from.join(name), &to.join(name)) {
            for moved in &names[..rank] {
                let _ = fs::rename(to.join(moved), from.join(moved));
            }
            return Err(error);
        }
    }
    Ok(())
}

fn move_new(from: &Path, to: &Path) -> io::Result<()> {
    if to.symlink_metadata().is_ok() {
        return Err(io::Error::new(
            io::ErrorKind::AlreadyExists,
            format!("{} is there already", to.display()),
        ));
    }
    fs::rename(from, to)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<OsString> {
        folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
            .collect()
    }

    fn empty_files(paths: &[&str]) -> impl Iterator<Item = (String, Vec<u8>)> {
        paths.iter().map(|&path| (path.to_owned(), Vec::new()))
    }

    #[test]
    fn a_failed_rename_leaves_no_temporary_file() {
        let work = tempfile::tempdir().unwrap();
        let target = work.path().join("out");
        assert!(
            file(&target, |out| fs::create_dir(&target)
                .and_then(|()| out.write_all(b"text")))
            .is_err()
        );
        assert_eq!(names(work.path()), ["out"]);
    }

    #[test]
    fn a_failed_move_takes_back_the_others() {
        let work = tempfile::tempdir().unwrap();
        fs::write(work.path().join("c"), "mine").unwrap();
        assert!(folder(work.path(), empty_files(&["a/1", "b", "c"])).is_err());
        assert_eq!(names(work.path()), ["c"]);
        assert_eq!(fs::read_to_string(work.path().join("c")).unwrap(), "mine");
    }

    #[test]
    fn a_failed_write_removes_the_folders_that_were_made_for_it() {
        let work = tempfile::tempdir().unwrap();
        assert!(folder(&work.path().join("new/exam"), empty_files(&["a", "a/1"])).is_err());
        assert!(names(work.path()).is_empty());
    }
}
