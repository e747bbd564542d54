//! What `docs/architecture.md` says of the source itself.

use std::collections::HashMap;
use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn sources(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    let paths = WalkDir::new(folder).into_iter().flatten();
    paths
        .map(walkdir::DirEntry::into_path)
        .filter(|path| path.extension().is_some_and(|end| end == "rs"))
        .map(|path| (path.clone(), read_to_string(path).unwrap()))
}

fn first_word(text: &str) -> &str {
    let mut words = text.split(|letter: char| !letter.is_alphanumeric());
    words.next().unwrap_or_default()
}

#[test]
fn a_room_uses_only_the_rooms_above_it() {
    let page = read_to_string("docs/architecture.md").unwrap();
    let table = page.split("\n## ").next().unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix("| `"));
    let rooms = Vec::from_iter(rows.filter_map(|row| Some(row.split_once("/` |")?.0)));
    assert!(rooms.starts_with(&["base"]) && rooms.ends_with(&["cli"]));
    for (place, room) in rooms.iter().enumerate() {
        for (path, text) in sources(&Path::new("src").join(room)) {
            let mut used = text.split("crate::").skip(1).map(first_word);
            let below = used.find(|used| rooms[place + 1..].contains(used));
            assert_eq!(below, None, "{}", path.display());
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let mut seen = HashMap::new();
    for (path, text) in sources(Path::new("src")) {
        // An indented `type` belongs to a trait or a function.
        for line in text.lines().filter(|line| !line.contains("  type ")) {
            let item = match line.trim_start().split_once(' ') {
                Some((visibility, item)) if visibility.starts_with("pub") => item,
                _ => line.trim_start(),
            };
            if let Some(("struct" | "enum" | "trait" | "type", rest)) = item.split_once(' ') {
                let other = seen.insert(first_word(rest).to_owned(), path.clone());
                assert_eq!(other, None, "`{line}` in {}", path.display());
            }
        }
    }
    assert!(seen.contains_key("Position"));
}
