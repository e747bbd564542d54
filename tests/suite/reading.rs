//! Answers as students write them. All of these are made up.

use std::io::Write;

use serde_json::json;

use crate::support::{assert_holds, mark, read};

#[track_caller]
fn right(exercise: &str, answer: impl AsRef<[u8]>) {
    assert_holds(
        &mark(exercise, answer),
        json!({"verdict": "correct", "score": 1, "explanations": []}),
    );
}

/// UCS on Cheikh's map, each entry written by `entry`.
fn ucs(entry: impl Fn(&str, &str) -> String, between: &str) -> Vec<Vec<String>> {
    let cell = |cell: &str| match cell.split_once(' ') {
        Some((_, value)) if value.starts_with(char::is_numeric) => cell
            .split(", ")
            .filter_map(|pair| pair.split_once(' '))
            .map(|(name, value)| entry(name, value))
            .collect::<Vec<_>>()
            .join(between),
        _ => cell.to_owned(),
    };
    read("tests/lecture/cheikh-ucs.tsv")
        .lines()
        .map(|row| row.split('\t').map(cell).collect())
        .collect()
}

fn joined(rows: &[Vec<String>], between: &str) -> String {
    rows.iter().map(|row| row.join(between) + "\n").collect()
}

fn plain() -> Vec<Vec<String>> {
    ucs(|name, value| format!("{name} {value}"), ", ")
}

#[test]
fn every_notation_of_an_entry() {
    for notation in [
        "N(V)",
        "(N,V)",
        "N:V",
        "NV",
        "N = V",
        "(V, 'N')",
        "[N ; V]",
        "N (g=V)",
        "N→V",
        "N V,0",
        "N_{V}",
        "N(V, new)",
        "N V min",
    ] {
        for between in [", ", " ; ", " "] {
            let table = ucs(
                |name, value| {
                    notation
                        .replace('V', value)
                        .replace('N', &name.to_lowercase())
                },
                between,
            );
            assert_eq!(
                mark("ucs cheikh", joined(&table, " | "))["verdict"],
                "correct",
                "{notation}{between}"
            );
        }
    }
}

#[test]
fn every_layout_of_a_table() {
    let table = plain();
    let reordered: Vec<_> = table
        .iter()
        .map(|row| [3, 1, 0, 2].map(|index| row[index].clone()).to_vec())
        .collect();
    let unnumbered: Vec<_> = table.iter().map(|row| row[1..].to_vec()).collect();
    let mut from_one = table.clone();
    from_one
        .iter_mut()
        .enumerate()
        .skip(1)
        .for_each(|(index, row)| row[0] = index.to_string());
    for table in [
        &table,
        &reordered,
        &unnumbered,
        &from_one,
        &table[1..].to_vec(),
        &[&table[..1], &table[2..]].concat(),
    ] {
        for between in ["\t", "\t\t", ";", " | ", "    "] {
            right(
                "ucs cheikh",
                format!(
                    "Exercice 1\nNom : X\n\n{}",
                    joined(table, between).replace('\n', "\r\n\r\n")
                ),
            );
        }
    }
    right(
        "ucs cheikh",
        format!(
            "sep=,\n\"{}",
            joined(&table, "\",\"")
                .replace('\n', "\"\n\"")
                .trim_end_matches('"')
        ),
    );
}

#[test]
fn other_conventions_are_not_mistakes() {
    let outdated = "Tour|Sort|Tas|Fermés\n1|P|L7 M3|P\n2|M|L7 C6 F13|+M\n3|C|L7 F13 F9|idem + C\n4|L|~~F13~~ F9 O15|PMCL\n5|F|F13 O 15→11|PMCLF\n6|O ✓|F13|idem";
    right("ucs cheikh", outdated);
    right(
        "bfs cheikh",
        "Step\tExpanded\tOpen\tVisited\n1\tP\tM L\tP\n2\tL\tO C M\tP L\n3\tM\tF O C\tP L M\n4\tC\tF O\tP L M C\n5\tO\tF\tP L M C O",
    );
    right(
        "bfs cheikh",
        "Open|Node|Closed\nP|P|\nL M|L|P\nM C O|M|P L\nC O F|C|P L M\nO F|O|P L M C",
    );
    right(
        "dfs cheikh --columns popped,frontier",
        "Node|Stack\nP|PL, PM\nPL|PLC, PLO, PM\nPLC|PLCF, PLCM, PLO, PM\nPLCF|PLCFM, PLCFO, PLCM, PLO, PM\nPLCFM|PLCFO, PLCM, PLO, PM\nPLCFO|PLCM, PLO, PM",
    );
    right(
        "ucs cheikh --columns popped",
        "Ordre de sortie : p → m → c → l → f → o\nChemin : P-M-C-F-O (4 étapes), 11 minutes",
    );
    right(
        "ids senegal",
        "Dakar, Dakar, Mbour, Rufisque, Dakar, Mbour, Diourbel, Thies, Rufisque, Thies, Dakar, Mbour, Diourbel, Thies, Touba",
    );
}

#[test]
fn a_guess_is_told_and_a_doubt_is_not_a_zero() {
    let table = read("tests/lecture/senegal-bfs.tsv");
    let guessed = mark(
        "bfs senegal --lang en",
        table.replace("Tivaouane", "Tivaoune"),
    );
    assert_holds(
        &guessed,
        json!({"verdict": "correct", "notes": ["“Tivaoune” was read as Tivaouane."]}),
    );
    // As near to Touba as to Louga.
    let doubtful = table.replacen("Touba", "Touga", 1);
    assert_holds(&mark("bfs senegal", doubtful), json!({"sure": false}));
    let photo = b"\xff\xd8\xff\xe0 photo".as_slice();
    for answer in [
        photo,
        b"%PDF-1.7",
        b"PK\x03\x04 cut short",
        b"",
        b"Voir la photo.",
    ] {
        assert_holds(
            &mark("bfs senegal", answer),
            json!({"verdict": "unreadable", "score": null, "findings": []}),
        );
    }
    assert_holds(
        &mark(
            "bfs senegal",
            crate::support::run("bfs senegal --blank").ok(),
        ),
        json!({"verdict": "missing", "score": 0}),
    );
}

pub fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xml(row: &str, cell: impl Fn(&str) -> String) -> String {
    plain()
        .iter()
        .map(|cells| {
            format!(
                "<{row}>{}</{row}>",
                cells.iter().map(|text| cell(text)).collect::<String>()
            )
        })
        .collect()
}

#[test]
fn word_joins_runs_and_reads_what_is_struck_out() {
    let run = |letter: char| format!("<w:r><w:t>{letter}</w:t></w:r>");
    let struck = "<w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>M 99</w:t></w:r></w:p>";
    let cell = |text: &str| {
        format!(
            "<w:tc><w:p>{}</w:p>{}</w:tc>",
            text.chars().map(run).collect::<String>(),
            if text == "O 11" { struck } else { "" }
        )
    };
    right(
        "ucs cheikh",
        zipped(&[(
            "word/document.xml",
            &format!(
                "<w:document><w:body><w:tbl>{}</w:tbl></w:body></w:document>",
                xml("w:tr", cell)
            ),
        )]),
    );
}

#[test]
fn spreadsheets() {
    let rows = xml("table:table-row", |text| {
        format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>")
    });
    let filler = "<table:table-row table:number-rows-repeated=\"1048000\"><table:table-cell table:number-columns-repeated=\"16384\"/></table:table-row>";
    right(
        "ucs cheikh",
        zipped(&[(
            "content.xml",
            &format!(
                "<office:document-content><office:body><office:spreadsheet><table:table>{rows}{filler}</table:table></office:spreadsheet></office:body></office:document-content>"
            ),
        )]),
    );

    let cell = |text: &str| {
        if text.len() == 1 && text != "–" {
            format!("<c><v>{text}.0</v></c>")
        } else {
            format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>")
        }
    };
    let sheet = format!(
        "<worksheet><sheetData>{}<row r=\"1048576\"><c r=\"XFD1048576\"><v>1</v></c></row></sheetData></worksheet>",
        xml("row", cell)
    );
    let relation = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id=\"a\" Type=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}\" Target=\"{target}\"/></Relationships>"
        )
    };
    let workbook = "<workbook><sheets><sheet name=\"Feuil1\" r:id=\"a\"/></sheets></workbook>";
    let (root, sheets) = (
        relation("officeDocument", "xl/workbook.xml"),
        relation("worksheet", "worksheets/sheet1.xml"),
    );
    right(
        "ucs cheikh",
        zipped(&[
            ("_rels/.rels", &root),
            ("xl/workbook.xml", workbook),
            ("xl/_rels/workbook.xml.rels", &sheets),
            ("xl/worksheets/sheet1.xml", &sheet),
        ]),
    );
}

#[test]
fn an_archive_that_unpacks_too_far_or_nests_too_deep_is_listed() {
    for content in [" ".repeat(65 << 20), "<w:tbl>".repeat(500_000)] {
        assert_eq!(
            mark("ucs cheikh", zipped(&[("word/document.xml", &content)]))["verdict"],
            "unreadable"
        );
    }
}

#[test]
fn a_state_named_g_is_no_label_in_a_printed_dictionary() {
    let problem = crate::support::graph(true, "S A 1, A G 2", "");
    let answer = "iter=1 current=S open={A=1.0}\niter=2 current=A open={G=3.0}\niter=3 current=G open={}\nPath: S -> A -> G (cost 3)";
    let mark = crate::support::mark_on(&problem, "ucs p.toml --columns popped,frontier", answer);
    assert_eq!(mark["verdict"], "correct", "{mark}");
}

#[test]
fn small_tables_under_a_label_keep_their_priorities() {
    let step = |popped, rows| format!("Expand {popped}. Open:\nnode  h  parent\n{rows}\n\n");
    let answer = step("P", "L     6  P\nM     7  P")
        + &step("L", "O     0  L\nC     4  L\nM     7  P")
        + &step("O", "C     4  L\nM     7  P")
        + "Route P, L, O, in 15 minutes.";
    right("greedy cheikh --columns popped,frontier", answer);
}

#[test]
fn a_small_table_may_say_which_vertices_are_fixed() {
    let step = |popped: &str, rows: &str| {
        let rows = rows.replace(' ', " | ").replace(',', " |\n| ");
        format!("Visit {popped}\n\n| Vertex | Distance | Fixed |\n|---|---|---|\n| {rows} |\n\n")
    };
    let steps = [
        step("P", "P 0 yes,M 3 no,L 7 no"),
        step("M", "P 0 yes,M 3 yes,L 7 no,C 6 no,F 13 no"),
        step("C", "P 0 yes,M 3 yes,L 7 no,C 6 yes,F 9 no"),
        step("L", "P 0 yes,M 3 yes,L 7 yes,C 6 yes,F 9 no,O 15 no"),
        step("F", "P 0 yes,M 3 yes,L 7 yes,C 6 yes,F 9 yes,O 11 no"),
        step("O", "P 0 yes,M 3 yes,L 7 yes,C 6 yes,F 9 yes,O 11 yes"),
    ]
    .concat();
    assert_holds(
        &mark("ucs cheikh", &steps),
        json!({"verdict": "correct", "sure": true}),
    );
    assert_holds(
        &mark("ucs cheikh", steps.replace("15", "14")),
        json!({"first_wrong_turn": 4}),
    );
}
