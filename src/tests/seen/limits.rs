use crate::files::{self, Unreadable};

use super::open_document::{cell, content, ods, row};
use super::sheets::{data, xlsx};
use super::word::docx;
use super::{seen, zipped};

fn refusal(file: impl AsRef<[u8]>) -> Option<Unreadable> {
    files::open(file.as_ref()).err()
}

#[test]
fn nesting_is_read_up_to_its_limit_and_refused_past_it() {
    let tables = |depth| "<table><tr><td>".repeat(depth) + "P</td>";
    let boxes = |depth| {
        let close = "</w:txbxContent></v:shape></w:pict></w:r></w:p>".repeat(depth);
        docx(&("<w:p><w:r><w:pict><v:shape><w:txbxContent>".repeat(depth) + &close))
    };
    assert_eq!(seen(tables(49)), ["P"]);
    assert_eq!(seen("<div>".repeat(200) + "P</div>"), ["P"]);
    assert_eq!(seen(boxes(39)), ["DRAWING"]);
    assert_eq!(refusal(tables(10_000)), Some(Unreadable::TooLarge));
    assert_eq!(refusal(boxes(10_000)), Some(Unreadable::TooLarge));
}

#[test]
fn huge_counts_are_refused_where_they_repeat_something() {
    for count in [300_000, usize::MAX] {
        let wide = row(
            "",
            &[&cell(
                &format!("table:number-columns-repeated='{count}'"),
                "P",
            )],
        );
        let long = row(
            &format!("table:number-rows-repeated='{count}'"),
            &[&cell("", "P")],
        );
        for rows in [wide, long] {
            let table = format!("<table:table>{rows}</table:table>");
            assert_eq!(refusal(ods("", &table)), Some(Unreadable::TooLarge));
            assert_eq!(
                refusal(zipped(&[("content.xml", &content("", &table))])),
                Some(Unreadable::TooLarge)
            );
        }
    }
    let merge = "<mergeCells><mergeCell ref='A1:XFD1048576'/></mergeCells>";
    assert_eq!(seen(xlsx(&(data(&[("", "A1")]) + merge))), ["UCS", "[A1]"]);
    let corners = data(&[("", "A1"), ("r='1048576'", "XFD1048576")]);
    assert_eq!(
        refusal(xlsx(&(corners + merge))),
        Some(Unreadable::TooLarge)
    );
}

#[test]
fn a_grid_is_never_cut_in_silence() {
    let table = |cells: &str| format!("<table><tr>{cells}</table>");
    assert_eq!(refusal(table(&"<td>P".repeat(1024))), None);
    assert_eq!(
        refusal(table(&"<td>P".repeat(1025))),
        Some(Unreadable::TooLarge)
    );
    assert_eq!(
        refusal(table("<td colspan=4000000000>P<td>M")),
        Some(Unreadable::TooLarge)
    );
}

#[test]
fn what_unpacks_too_far_is_refused() {
    assert_eq!(
        refusal(docx(&" ".repeat(65 << 20))),
        Some(Unreadable::TooLarge)
    );
}

#[test]
fn other_archives_and_broken_documents_are_told_apart() {
    assert_eq!(
        refusal(zipped(&[("bfs.md", "P")])),
        Some(Unreadable::Archive)
    );
    assert_eq!(
        refusal(zipped(&[("word/document.xml", "<w:document><w:body>")])),
        Some(Unreadable::Damaged)
    );
    let manifest = "<manifest:manifest><manifest:encryption-data/></manifest:manifest>";
    assert_eq!(
        refusal(zipped(&[
            ("content.xml", "?"),
            ("META-INF/manifest.xml", manifest)
        ])),
        Some(Unreadable::OldOffice)
    );
}

#[test]
fn style_sheets_are_bounded() {
    let page = |selectors: String| {
        format!(
            "<html><style>{selectors} {{ display: none }}</style>{}P",
            "<b>".repeat(100)
        )
    };
    assert_eq!(
        refusal(page("i,".repeat(60_000))),
        Some(Unreadable::TooLarge)
    );
    // There are more ways to pick 20 ancestors out of 100 than could ever be tried.
    assert_eq!(
        refusal(page(format!("i{}", " b".repeat(20)))),
        Some(Unreadable::TooLarge)
    );
}
