//! What the name of a file tells.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// In lower case. It is empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub fn is_zip(path: &Path) -> bool {
    extension(path) == "zip"
}

/// The file that another one calls `name`, with either kind of slash.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(Path::new(""));
    folder.join(name.replace('\\', "/"))
}

/// The path, written the same way on every system.
pub fn shown(path: &Path) -> String {
    path.display().to_string().replace(MAIN_SEPARATOR, "/")
}
