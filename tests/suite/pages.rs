//! The folder of `--feedback`, and what a second run makes of the first one's files.

use std::fs;
use std::path::Path;

use crate::class::{saved, ucs, wrong_ucs};
use crate::support::{Ran, run_in};

fn class() -> tempfile::TempDir {
    saved(&vec![
        ("class/Un.txt", ucs()),
        ("class/Deux.txt", wrong_ucs()),
        ("pages/notes.md", b"Mine".into()),
    ])
}

fn mark(folder: &Path, flags: &str) -> Ran {
    run_in(
        folder,
        &format!("check ucs cheikh class --lang en --feedback pages {flags}"),
        b"",
    )
}

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(name).collect();
    names.sort();
    names
}

#[test]
fn marking_twice_brings_the_pages_up_to_date() {
    for (format, extension) in [
        ("html", "html"),
        ("markdown", "md"),
        ("latex", "tex"),
        ("typst", "typ"),
    ] {
        let class = class();
        let page =
            || fs::read_to_string(class.path().join(format!("pages/Deux.{extension}"))).unwrap();
        mark(class.path(), &format!("--format {format}"));
        assert!(page().contains("not updating a cost"));
        fs::write(class.path().join("class/Deux.txt"), ucs()).unwrap();
        mark(class.path(), &format!("--format {format}")).ok();
        assert!(page().contains("20/20") && !page().contains("not updating a cost"));
    }
}

#[test]
fn nothing_is_written_if_a_page_would_replace_someones_file() {
    let class = class();
    fs::write(class.path().join("pages/Un.html"), "Mine").unwrap();
    mark(class.path(), "-o marks.csv").refused(&["Un.html", "not a page that check wrote"]);
    assert_eq!(names(&class.path().join("pages")), ["Un.html", "notes.md"]);
    assert_eq!(names(class.path()), ["class", "pages"]);
    mark(class.path(), "-o pages/Deux.md --format markdown").refused(&["a student's page"]);
    run_in(
        class.path(),
        "check ucs cheikh class --feedback class --lang en",
        b"",
    )
    .refused(&["among the answers"]);
}

#[test]
fn a_page_that_the_teacher_has_edited_is_kept() {
    let edits: [fn(String) -> String; 2] = [
        |page| page.replace("20/20", "19/20"),
        |page| page + "Well done",
    ];
    for edit in edits {
        let class = class();
        let path = class.path().join("pages/Un.html");
        mark(class.path(), "");
        let edited = edit(fs::read_to_string(&path).unwrap());
        fs::write(&path, &edited).unwrap();
        mark(class.path(), "").refused(&["Un.html", "edited"]);
        assert_eq!(fs::read_to_string(&path).unwrap(), edited);
    }
}

#[test]
fn a_page_of_the_first_release_is_replaced() {
    let class = class();
    let path = class.path().join("pages/Deux.md");
    fs::write(
        &path,
        "## La carte de Cheikh : Deux\n\n### UCS : juste, 20/20\n",
    )
    .unwrap();
    assert_eq!(mark(class.path(), "--format markdown").exit, 1);
    assert!(fs::read_to_string(&path).unwrap().contains("UCS: wrong"));
}

#[test]
fn a_stale_page_is_set_aside() {
    let class = class();
    mark(class.path(), "");
    fs::remove_file(class.path().join("class/Deux.txt")).unwrap();
    assert!(mark(class.path(), "").err.contains("Deux.html"));
    assert_eq!(
        names(&class.path().join("pages")),
        ["Un.html", "earlier", "notes.md"]
    );
    assert_eq!(names(&class.path().join("pages/earlier")), ["Deux.html"]);
}

#[test]
fn namesakes_have_a_page_each() {
    let class = saved(&vec![
        ("class/Un_7_assignsubmission_file/a.txt", ucs()),
        ("class/UN_8_assignsubmission_file/a.txt", wrong_ucs()),
        ("class/a+b.txt", ucs()),
        ("class/a=b.txt", ucs()),
    ]);
    mark(class.path(), "");
    let names = names(&class.path().join("pages"));
    assert_eq!(
        (names.len(), &names[..2]),
        (4, &["UN (8).html".to_owned(), "Un (7).html".to_owned()][..])
    );
}

#[test]
fn earlier_outputs_among_the_answers_are_not_students() {
    let class = saved(&vec![("Un/a.txt", ucs()), ("Deux/a.txt", wrong_ucs())]);
    let run = |flags: &str| run_in(class.path(), &format!("check ucs cheikh . {flags}"), b"");
    let first = run("--format json").out;
    for flags in [
        "-o marks.csv --feedback pages",
        "-o marks.csv --feedback pages",
        "-o r.html",
        "-o r.json",
        "-o r.tex",
    ] {
        assert_eq!(run(flags).exit, 1, "{flags}");
    }
    let again = run("--format json");
    assert_eq!(again.out, first);
    assert!(again.err.contains("marks.csv"));
}
