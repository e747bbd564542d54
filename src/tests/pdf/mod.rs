//! What is read in PDFs: tiny ones written here, and those that real programs make.

mod printed;

use std::io::Write;

use crate::files::{self, Content, GridCell, Location, STRIKE_OFF, STRIKE_ON, Unreadable};
use proptest::prelude::*;

use crate::tests::support::seeded;

const RESOURCES: &str = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >> >>";
const IMAGE: &str = "q 200 0 0 100 100 500 cm BI /W 3 /H 3 /CS /G /BPC 8 ID aaaaaaaaa EI Q ";

fn stream(keys: &str, data: &[u8]) -> Vec<u8> {
    [
        format!("<< {keys} /Length {} >>\nstream\n", data.len()).as_bytes(),
        data,
        b"\nendstream",
    ]
    .concat()
}

/// The objects are numbered from 1, and the first is the catalogue.
fn file(objects: &[Vec<u8>], trailer: &str) -> Vec<u8> {
    let mut bytes = b"%PDF-1.4\n".to_vec();
    let mut index = format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1);
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", bytes.len());
        bytes.extend(
            [
                format!("{number} 0 obj\n").as_bytes(),
                object,
                b"\nendobj\n",
            ]
            .concat(),
        );
    }
    let size = objects.len() + 1;
    index += &format!(
        "trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{}\n%%EOF",
        bytes.len()
    );
    [bytes, index.into_bytes()].concat()
}

/// The first page's contents are object 4.
fn objects(contents: Vec<Vec<u8>>, page_keys: &str) -> Vec<Vec<u8>> {
    let kids: Vec<_> = (0..contents.len())
        .map(|index| format!("{} 0 R", 3 + 2 * index))
        .collect();
    let tree = format!(
        "/Kids [{}] /Count {} /Resources << {RESOURCES} >>",
        kids.join(" "),
        kids.len()
    );
    let tree = format!("<< /Type /Pages /MediaBox [0 0 600 800] {tree} >>");
    let mut objects = vec![
        b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(),
        tree.into_bytes(),
    ];
    for content in contents {
        let page = format!(
            "<< /Type /Page /Parent 2 0 R /Contents {} 0 R {page_keys} >>",
            objects.len() + 2
        );
        objects.extend([page.into_bytes(), content]);
    }
    objects
}

pub fn pdf_with(pages: &[&str], page_keys: &str) -> Vec<u8> {
    file(
        &objects(
            pages
                .iter()
                .map(|page| stream("", page.as_bytes()))
                .collect(),
            page_keys,
        ),
        "",
    )
}

fn pdf(pages: &[&str]) -> Vec<u8> {
    pdf_with(pages, "")
}

/// In Courier at 10 points, where a letter is 6 points wide. The y axis goes up.
fn text(x: i32, y: i32, words: &str) -> String {
    format!("BT /F 10 Tf {x} {y} Td ({words}) Tj ET ")
}

fn line(x: i32, y: i32, to_x: i32, to_y: i32) -> String {
    format!("{x} {y} m {to_x} {to_y} l S ")
}

/// Cells are set apart by `|`, and the lines of a cell by `/`. Columns are 120 points wide, and rows 30 high.
fn cells(top: i32, rows: &[&str]) -> String {
    let mut ink = String::new();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells.split('|')) {
            for (depth, words) in (1..).zip(cell.split('/')) {
                ink += &text(55 + 120 * column, top - 30 * row - 12 * depth, words);
            }
        }
    }
    ink
}

fn ruled(top: i32, rows: &[&str]) -> String {
    let (height, width) = (rows.len() as i32, rows[0].split('|').count() as i32);
    let across = (0..=height).map(|row| line(50, top - 30 * row, 50 + 120 * width, top - 30 * row));
    let down = (0..=width)
        .map(|column| line(50 + 120 * column, top, 50 + 120 * column, top - 30 * height));
    cells(top, rows) + &across.chain(down).collect::<String>()
}

fn show(content: &Content) -> String {
    let cell = |cell: &GridCell| match cell {
        GridCell::Text(text) => text.replace('\n', " "),
        GridCell::MergedLeft => "<".to_owned(),
        GridCell::MergedUp => "^".to_owned(),
    };
    let row = |row: &Vec<GridCell>| row.iter().map(cell).collect::<Vec<_>>().join("|");
    let shown = match content {
        Content::Line(line) => line.clone(),
        Content::Grid(rows) | Content::Guess(rows, _) => {
            rows.iter().map(row).collect::<Vec<_>>().join("\n")
        }
        other => format!("{other:?}"),
    };
    shown.replace([STRIKE_ON, STRIKE_OFF], "~")
}

fn seen(bytes: &[u8]) -> Vec<String> {
    files::open(bytes)
        .unwrap()
        .blocks
        .iter()
        .map(|block| show(&block.content))
        .collect()
}

const WRAPPED: [&str; 4] = [
    "Turn|Popped|Frontier",
    "0||Dakar 0",
    "1|Dakar|Mbour 83, Saint-/Louis 90",
    "2|Mbour|Kaolack 9, Tiva-/ouane 95",
];
const WHOLE: &str = "Turn|Popped|Frontier\n0||Dakar 0\n1|Dakar|Mbour 83, Saint-Louis 90\n2|Mbour|Kaolack 9, Tivaouane 95";

#[test]
fn a_table_reads_the_same_with_rules_or_none() {
    let horizontal: String = (0..5)
        .map(|row| format!("50 {} 360 0.5 re f ", 700 - 30 * row))
        .collect();
    for table in [
        ruled(700, &WRAPPED),
        cells(700, &WRAPPED),
        cells(700, &WRAPPED) + &horizontal,
    ] {
        let ink = text(50, 730, "My answer is below")
            + &table
            + &text(50, 540, "The cost of the path is 95");
        assert_eq!(
            seen(&pdf(&[&ink])),
            ["My answer is below", WHOLE, "The cost of the path is 95"]
        );
    }
}

#[test]
fn a_turned_page_reads_the_same() {
    let table = ruled(500, &WRAPPED);
    assert_eq!(seen(&pdf_with(&[&table], "/Rotate 90")), [WHOLE]);
    assert_eq!(
        seen(&pdf(&[&format!("0 1 -1 0 600 0 cm {table}")])),
        [WHOLE]
    );
}

#[test]
fn missing_rules_merge_cells() {
    let across = [
        line(50, 700, 410, 700),
        line(170, 670, 410, 670),
        line(50, 640, 410, 640),
        line(50, 610, 410, 610),
    ];
    let down = [
        line(50, 700, 50, 610),
        line(170, 700, 170, 610),
        line(290, 670, 290, 610),
        line(410, 700, 410, 610),
    ];
    let ink =
        cells(700, &["Turn|Lists|", "|Open|Closed", "1|B 3|A"]) + &across.concat() + &down.concat();
    assert_eq!(
        seen(&pdf(&[&ink])),
        ["Turn|Lists|<\n^|Open|Closed\n1|B 3|A"]
    );
}

#[test]
fn a_table_and_its_cut_row_are_made_whole_across_pages() {
    for draw in [ruled, cells] {
        let margins =
            |number: &str| text(50, 770, "Etudiant Un, code K7Q2") + &text(300, 20, number);
        let first = margins("1")
            + &draw(
                150,
                &["Turn|Popped|Frontier", "1|A|B 3, C 4", "2|B|C 4, D 5,"],
            );
        let second = margins("2") + &draw(730, &["Turn|Popped|Frontier", "||E 6", "3|C|D 5, E 6"]);
        let bytes = pdf(&[&first, &(second + &text(50, 500, "Done"))]);
        let table = "Turn|Popped|Frontier\n1|A|B 3, C 4\n2|B|C 4, D 5, E 6\n3|C|D 5, E 6";
        assert_eq!(seen(&bytes), ["Etudiant Un, code K7Q2", table, "Done"]);
        let spots: Vec<_> = files::open(&bytes)
            .unwrap()
            .blocks
            .into_iter()
            .map(|block| block.at)
            .collect();
        assert_eq!(
            spots,
            [Location::Page(1), Location::Page(1), Location::Page(2)]
        );
    }
}

#[test]
fn turns_that_start_again_are_another_table() {
    for draw in [ruled, cells] {
        let first = draw(150, &["Turn|Popped|Frontier", "1|A|B, C", "2|B|C"]);
        let second = draw(730, &["Turn|Popped|Frontier", "1|A|C, B", "2|C|B"]);
        assert_eq!(seen(&pdf(&[&first, &second])).len(), 2);
    }
}

#[test]
fn tables_side_by_side_are_two() {
    let ink = cells(
        700,
        &["Node|Open|Node|Open", "A|B, C|A|C, B", "B|C|C|B", "C|D||"],
    );
    assert_eq!(
        seen(&pdf(&[&ink])),
        ["Node|Open\nA|B, C\nB|C\nC|D", "Node|Open\nA|C, B\nC|B"]
    );
}

#[test]
fn a_line_that_may_belong_to_either_row_is_doubted() {
    let lines = [
        "Node      Open",
        "A         B C D E F G",
        "          H I J K L M",
        "B         C D E F G H",
    ];
    let ink: String = (0..)
        .zip(lines)
        .map(|(row, words)| text(50, 700 - 12 * row, words))
        .collect();
    assert_eq!(seen(&pdf(&[&ink])).last().unwrap(), "Picture");
}

#[test]
fn a_line_through_text_strikes_it_and_one_under_it_does_not() {
    let ink = text(50, 700, "A 3, B 4, C 5")
        + &line(50, 703, 68, 703)
        + &line(80, 698, 98, 698)
        + &line(108, 698, 130, 709);
    assert_eq!(seen(&pdf(&[&ink])), ["~A 3~, B 4, ~C 5~"]);
}

#[test]
fn scripts_accents_and_fake_bold_are_read_as_they_look() {
    let scripts = text(50, 700, "A")
        + "BT /F 7 Tf 56 698 Td (12) Tj ET "
        + &text(80, 700, "B")
        + "BT /F 7 Tf 86 704 Td (S) Tj ET ";
    let accent = "BT /F 10 Tf 50 650 Td [(Thi`) 600 (es)] TJ ET ";
    let bold = text(50, 600, "Allo") + "BT /F 10 Tf 50.3 600 Td (Allo) Tj ET ";
    assert_eq!(
        seen(&pdf(&[&(scripts + accent + &bold)])),
        ["A_12 B^S", "Thiès", "Allo"]
    );
}

#[test]
fn text_that_cannot_be_seen_is_set_apart() {
    let ink = [
        format!("q 1 g {} Q", text(50, 700, "white")),
        format!("q 3 Tr {} Q", text(50, 650, "invisible")),
        format!("{} q 1 g 40 590 100 30 re f Q", text(50, 600, "covered")),
        format!("q 0 0 10 10 re W n {} Q", text(50, 550, "clipped")),
        format!("q 40 490 100 30 re f 1 g {} Q", text(50, 500, "on black")),
    ];
    assert_eq!(
        seen(&pdf(&[&ink.join(" ")])),
        [
            "on black",
            r#"Unseen("white")"#,
            r#"Unseen("invisible")"#,
            r#"Unseen("covered")"#,
            r#"Unseen("clipped")"#
        ]
    );
}

#[test]
fn figures_stand_in_reading_order_without_their_labels() {
    let edges = line(100, 400, 160, 430) + &line(160, 430, 220, 400) + &line(100, 400, 160, 370);
    let labels =
        text(90, 398, "A") + &text(158, 434, "B") + &text(224, 398, "C") + &text(162, 362, "D");
    let ink = text(50, 700, "Before") + IMAGE + &edges + &labels + &text(50, 300, "After");
    assert_eq!(
        seen(&pdf(&[&ink])),
        ["Before", "Picture", "Drawing", "After"]
    );
}

#[test]
fn writing_that_is_not_text_is_a_picture() {
    let letter = |x: i32| {
        format!(
            "q 1 0 0 1 {x} 600 cm 0 0 m 1 0 l 1 4 l 5 4 l 5 0 l 6 0 l 6 9 l 5 9 l 5 5 l 0 5 l f Q "
        )
    };
    let outlines: String = [50, 58, 66, 74].map(letter).concat();
    for ink in [outlines, text(50, 600, "\\001\\002\\003")] {
        assert_eq!(
            seen(&pdf(&[&(text(50, 700, "Title") + &ink)])),
            ["Title", "Picture"]
        );
    }
}

#[test]
fn a_typed_annotation_is_read_or_doubted() {
    let annotated = |keys: &str| {
        let annotation =
            format!("/Annots [<< /Subtype /FreeText /Rect [50 600 250 620] {keys} >>]");
        let mut objects = objects(
            vec![stream("", text(50, 700, "Title").as_bytes())],
            &annotation,
        );
        objects.push(stream(
            "/Subtype /Form /BBox [0 0 200 20]",
            text(2, 5, "Cost 11").as_bytes(),
        ));
        seen(&file(&objects, ""))
    };
    assert_eq!(annotated("/AP << /N 5 0 R >>"), ["Title", "Cost 11"]);
    assert_eq!(annotated("/Contents (Cost 11)"), ["Picture", "Title"]);
}

#[test]
fn a_scan_and_a_locked_file_each_have_their_cause() {
    let words = text(120, 550, "Dakar");
    for scan in [
        IMAGE.to_owned(),
        format!("{IMAGE} 3 Tr {words}"),
        format!("{words} {IMAGE}"),
    ] {
        assert_eq!(files::open(&pdf(&[&scan])), Err(Unreadable::Scan));
    }
    let hash = "ab".repeat(32);
    let lock = format!(
        "/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{hash}> /U <{hash}> >>"
    );
    assert_eq!(
        files::open(&file(&objects(vec![stream("", b"")], ""), &lock)),
        Err(Unreadable::Locked)
    );
    assert_eq!(files::open(b"%PDF-1.7 cut short"), Err(Unreadable::Damaged));
}

#[test]
fn a_small_file_that_unfolds_past_a_limit_is_refused() {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&vec![b' '; 65 << 20]).unwrap();
    let inflating = objects(
        vec![stream("/Filter /FlateDecode", &encoder.finish().unwrap())],
        "",
    );

    let draws = |next: usize| format!("/Resources << /XObject << /X {next} 0 R >> >>");
    let mut nested = objects(vec![stream("", b"/X Do")], &draws(5));
    let form = |next| {
        stream(
            &format!("/Subtype /Form /BBox [0 0 9 9] {}", draws(next)),
            &b"/X Do ".repeat(10),
        )
    };
    nested.extend((6..20).map(form));

    let crowded = pdf(&[&text(50, 700, &"a".repeat(100_001))]);
    for bytes in [
        file(&inflating, ""),
        file(&nested, ""),
        pdf(&[""; 201]),
        crowded,
    ] {
        assert_eq!(files::open(&bytes), Err(Unreadable::TooLarge));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_word_is_lost_in_silence(
        words in prop::collection::vec((0..12, 0..25), 1..40),
        rules in prop::collection::vec((0..12, 0..25, 0..8, any::<bool>()), 0..20),
    ) {
        let places: std::collections::BTreeSet<_> = words.into_iter().collect();
        let mut ink: String = places.iter().map(|(x, y)| text(50 + 30 * x, 300 + 14 * y, "Zz")).collect();
        for (x, y, length, is_across) in rules {
            let (x, y) = (45 + 30 * x, 296 + 14 * y);
            ink += &if is_across { line(x, y, x + 30 * length, y) } else { line(x, y, x, y + 14 * length) };
        }
        prop_assert_eq!(seen(&pdf(&[&ink])).concat().matches("Zz").count(), places.len());
    }
}
