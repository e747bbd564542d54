use super::{links, seen, zipped};

pub fn docx(body: &str) -> Vec<u8> {
    styled("", body)
}

fn styled(styles: &str, body: &str) -> Vec<u8> {
    zipped(&[
        (
            "word/document.xml",
            &format!("<w:document><w:body>{body}</w:body></w:document>"),
        ),
        ("word/styles.xml", &format!("<w:styles>{styles}</w:styles>")),
    ])
}

fn run(format: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{format}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn paragraph(pieces: &[&str]) -> String {
    format!("<w:p>{}</w:p>", pieces.concat())
}

fn line(text: &str) -> String {
    paragraph(&[&run("", text)])
}

fn cell(settings: &str, content: &str) -> String {
    format!("<w:tc><w:tcPr>{settings}</w:tcPr>{content}</w:tc>")
}

fn cells(texts: &[&str]) -> String {
    texts.iter().map(|text| cell("", &line(text))).collect()
}

fn table(rows: &[String]) -> String {
    format!(
        "<w:tbl>{}</w:tbl>",
        rows.iter()
            .map(|row| format!("<w:tr>{row}</w:tr>"))
            .collect::<String>()
    )
}

pub fn drawing(centimetres: u32, content: &str) -> String {
    let side = centimetres * 360_000;
    format!(
        r#"<w:r><w:drawing><wp:anchor><wp:extent cx="{side}" cy="{side}"/>{content}</wp:anchor></w:drawing></w:r>"#
    )
}

fn shape(content: &str) -> String {
    drawing(
        3,
        &format!(
            "<wps:wsp><wps:txbx><w:txbxContent>{content}</w:txbxContent></wps:txbx></wps:wsp>"
        ),
    )
}

#[test]
fn merged_cells_keep_the_columns_aligned() {
    let wide = r#"<w:gridSpan w:val="2"/>"#;
    let rows = [
        cell(&format!(r#"{wide}<w:vMerge w:val="restart"/>"#), &line("a")) + &cells(&["b"]),
        cell(&format!("{wide}<w:vMerge/>"), &line("not shown")) + &cells(&["c"]),
        r#"<w:trPr><w:gridBefore w:val="1"/></w:trPr>"#.to_owned()
            + &cell(r#"<w:hMerge w:val="restart"/>"#, &line("d"))
            + &cell("<w:hMerge/>", ""),
    ];
    assert_eq!(seen(docx(&table(&rows))), ["[a|<|b // ^|^|c // |d|<]"]);
}

#[test]
fn a_form_is_flattened_but_a_queue_in_boxes_is_its_cell() {
    let queue = cells(&["1"]) + &cell("", &table(&[cells(&["L", "M"])]));
    let turns = table(&[cells(&["Tour", "File"]), cells(&["0", "P"]), queue]);
    let form = table(&[cells(&["BFS"]) + &cell("", &turns), cells(&["Coût", "11"])]);
    assert_eq!(
        seen(docx(&form)),
        ["BFS", "[Tour|File // 0|P // 1|L, M]", "Coût\t11"]
    );
}

#[test]
fn tables_side_by_side_keep_their_titles_and_results() {
    let inner = |state| cell("", &table(&[cells(&["0", "P"]), cells(&["1", state])]));
    let layout = table(&[
        cells(&["BFS", "DFS"]),
        inner("L") + &inner("M"),
        cells(&["15", "11"]),
    ]);
    assert_eq!(
        seen(docx(&layout)),
        ["BFS", "[0|P // 1|L]", "15", "DFS", "[0|P // 1|M]", "11"]
    );
}

#[test]
fn a_text_box_is_read_once_after_its_paragraph() {
    let text_box = shape(&table(&[cells(&["0", "P"])]));
    let twice = format!(
        "<mc:AlternateContent><mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback></mc:AlternateContent>"
    );
    assert_eq!(
        seen(docx(&paragraph(&[&twice, &run("", "UCS")]))),
        ["UCS", "[0|P]"]
    );
}

#[test]
fn labels_among_lines_are_a_drawing_and_a_lone_box_is_text() {
    let sketch = paragraph(&[
        &shape(&line("P")),
        &shape(""),
        &shape(&line("M 3")),
        &shape(&line("Coût : 11")),
    ]);
    assert_eq!(
        seen(docx(&(sketch + &paragraph(&[&shape(&line("BFS"))])))),
        ["DRAWING", "Coût : 11", "BFS"]
    );
}

#[test]
fn icons_are_no_pictures_but_ink_is() {
    let body = [
        drawing(1, "<pic:pic/>"),
        run("", "a"),
        drawing(9, "<pic:pic/>"),
        drawing(1, "<w14:contentPart/>"),
    ];
    assert_eq!(
        seen(docx(&paragraph(&[&body.concat()]))),
        ["a", "PICTURE", "PICTURE"]
    );
}

#[test]
fn styles_strike_out_and_hide() {
    let styles = r#"
        <w:style w:type="character" w:styleId="Out"><w:rPr><w:strike/></w:rPr></w:style>
        <w:style w:type="character" w:styleId="Red"><w:basedOn w:val="Out"/></w:style>
        <w:style w:type="character" w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
        <w:style w:type="paragraph" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>"#;
    let red = r#"<w:rStyle w:val="Red"/>"#;
    let first = paragraph(&[
        &run(red, "a "),
        &run(&format!(r#"{red}<w:strike w:val="0"/>"#), "b "),
        &run("<w:dstrike/>", "c"),
        &run("<w:vanish/>", "d"),
        &run(r#"<w:rStyle w:val="Loop"/>"#, " e"),
    ]);
    let secret = r#"<w:pPr><w:pStyle w:val="Secret"/></w:pPr>"#;
    let second = paragraph(&[
        secret,
        &run("", "f"),
        &run(r#"<w:vanish w:val="false"/>"#, "g"),
    ]);
    assert_eq!(
        seen(styled(styles, &(first + &second))),
        ["~a~ b ~c~ e", "g"]
    );
}

#[test]
fn a_diagonal_strikes_out_any_cell_but_the_corner() {
    let crossed = |text| {
        cell(
            r#"<w:tcBorders><w:tl2br w:val="single"/></w:tcBorders>"#,
            &line(text),
        )
    };
    assert_eq!(
        seen(docx(&table(&[crossed("Tour") + &crossed("F 13")]))),
        ["[Tour|~F 13~]"]
    );
}

#[test]
fn tracked_changes_are_accepted() {
    let (old, new) = (
        format!("<w:del>{}</w:del>", run("", "13")),
        format!("<w:ins>{}</w:ins>", run("", "9")),
    );
    let joined = paragraph(&["<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", &run("", "F ")])
        + &paragraph(&[&old, &new]);
    let rows = [
        "<w:trPr><w:del/></w:trPr>".to_owned() + &cells(&["x", "y"]),
        cells(&["0", "P"]),
    ];
    assert_eq!(seen(docx(&(joined + &table(&rows)))), ["F 9", "[0|P]"]);
}

#[test]
fn fields_and_controls_show_their_result() {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let field = |instruction: &str, result| {
        [
            mark("begin"),
            instruction.to_owned(),
            mark("separate"),
            run("", result),
            mark("end"),
        ]
        .concat()
    };
    let control = |settings, text| {
        format!(
            "<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>",
            run("", text)
        )
    };
    let nested = field(
        &field("<w:r><w:instrText>REF g</w:instrText></w:r>", "6"),
        "9",
    );
    let body = paragraph(&[
        &control("", "F "),
        &nested,
        &control("<w:showingPlcHdr/>", "Cliquez ici"),
    ]);
    assert_eq!(seen(docx(&body)), ["F 9"]);
}

#[test]
fn symbols_and_levels_are_written_out() {
    let symbol = |font, code| format!(r#"<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>"#);
    let low = r#"<w:vertAlign w:val="subscript"/>"#;
    let body = paragraph(&[
        &run("", "F"),
        &run(low, "1"),
        &run(low, "3"),
        &symbol("Wingdings", "F0E0"),
        &symbol("Symbol", "F0A5"),
        &symbol("Symbol", "F0C6"),
        &run(r#"<w:rFonts w:ascii="Wingdings"/>"#, "ü"),
        &run(r#"<w:rFonts w:ascii="Symbol"/>"#, "®"),
    ]);
    assert_eq!(seen(docx(&body)), ["F_13→∞∅✓→"]);
}

#[test]
fn equations_have_their_brackets_and_commas() {
    let part = |text: &str| format!("<m:e><m:r><m:t>{text}</m:t></m:r></m:e>");
    let equation = |content: String| paragraph(&["<m:oMath>", &content, "</m:oMath>"]);
    let signs = r#"<m:dPr><m:begChr m:val="["/><m:sepChr m:val=","/><m:endChr m:val="]"/></m:dPr>"#;
    let entry = format!(
        "<m:e><m:sSub>{}<m:sub><m:r><m:t>3</m:t></m:r></m:sub></m:sSub></m:e>",
        part("𝑀")
    );
    let matrix = |rows: [[&str; 2]; 3]| {
        let rows = rows.map(|row| format!("<m:mr>{}</m:mr>", row.map(part).concat()));
        equation(format!("<m:m>{}</m:m>", rows.concat()))
    };
    let body = equation(format!("<m:d>{signs}{entry}{}</m:d>", part("L")))
        + &matrix([["1", "2"], ["3", "4"], ["5", "0"]])
        + &matrix([["0", "P"], ["1", "M"], ["2", "C"]]);
    assert_eq!(
        seen(docx(&body)),
        ["[M_3,L]", "1 2 / 3 4 / 5 0", "[0|P // 1|M // 2|C]"]
    );
}

#[test]
fn headers_and_footers_that_show_frame_the_body() {
    let section = r#"<w:sectPr><w:headerReference w:type="default" r:id="top.xml"/>
        <w:headerReference w:type="first" r:id="off.xml"/><w:footerReference r:id="foot.xml"/></w:sectPr>"#;
    let targets = [
        ("header", "top.xml"),
        ("header", "off.xml"),
        ("footer", "foot.xml"),
    ];
    let file = zipped(&[
        (
            "word/document.xml",
            &format!(
                "<w:document><w:body>{}{section}</w:body></w:document>",
                line("BFS")
            ),
        ),
        ("word/_rels/document.xml.rels", &links(&targets)),
        (
            "word/top.xml",
            &format!(
                "<w:hdr>{}</w:hdr>",
                paragraph(&[&drawing(4, "<pic:pic/>"), &run("", "Sujet")])
            ),
        ),
        ("word/off.xml", &format!("<w:hdr>{}</w:hdr>", line("off"))),
        (
            "word/foot.xml",
            &format!("<w:ftr>{}{}</w:ftr>", line("2"), line("Etudiant Un")),
        ),
    ]);
    assert_eq!(seen(file), ["Sujet", "BFS", "Etudiant Un"]);
}

#[test]
fn a_board_drawn_in_a_cell_is_its_text() {
    let board = table(&[
        cells(&["2", "7", ""]),
        cells(&["1", "5", "3"]),
        cells(&["8", "4", "6"]),
    ]);
    let turns = table(&[
        cells(&["Tour", "Sort"]),
        cells(&["0", "-"]),
        cells(&["1"]) + &cell("", &board),
    ]);
    assert_eq!(
        seen(docx(&turns)),
        ["[Tour|Sort // 0|- // 1|2 7 _ / 1 5 3 / 8 4 6]"]
    );
}
