use crate::files::{self, Location};

use super::{links, seen, zipped};

const STYLES: &str = r#"<styleSheet>
    <numFmts><numFmt numFmtId="164" formatCode="&quot;g=&quot;0.0#"/></numFmts>
    <fonts><font/><font><strike/></font></fonts>
    <borders><border/><border diagonalUp="1"><diagonal style="thin"/></border></borders>
    <cellXfs><xf/><xf fontId="1"/><xf borderId="1"/><xf numFmtId="2"/><xf numFmtId="164"/><xf numFmtId="16"/></cellXfs>
    </styleSheet>"#;
const STRINGS: &str = "<sst><si><r><t>F 13</t></r><r><rPr><b/></rPr><t> F 9_x000D_</t></r><rPh><t>x</t></rPh></si></sst>";
const PICTURE: &str = "<xdr:wsDr><xdr:twoCellAnchor><xdr:from><xdr:row>2</xdr:row></xdr:from><xdr:pic/></xdr:twoCellAnchor></xdr:wsDr>";

/// The names have backslashes, as some Windows programs write them.
pub fn xlsx(sheet: &str) -> Vec<u8> {
    let sheets = r#"<sheet name="UCS" r:id="sheet.xml"/>"#;
    zipped(&[
        (
            "xl\\workbook.xml",
            &format!("<workbook><sheets>{sheets}</sheets></workbook>"),
        ),
        (
            "xl\\_rels\\workbook.xml.rels",
            &links(&[("worksheet", "sheet.xml")]),
        ),
        (
            "xl\\_rels\\sheet.xml.rels",
            &links(&[("drawing", "/xl/drawing.xml")]),
        ),
        ("xl\\sheet.xml", &format!("<worksheet>{sheet}</worksheet>")),
        ("xl\\styles.xml", STYLES),
        ("xl\\sharedStrings.xml", STRINGS),
        ("xl\\drawing.xml", PICTURE),
    ])
}

/// Rows from their attributes and the addresses of their cells, each of which shows its address.
pub fn data(rows: &[(&str, &str)]) -> String {
    let cell = |name: &str| format!(r#"<c r="{name}" t="inlineStr"><is><t>{name}</t></is></c>"#);
    let row = |(attributes, cells): &(&str, &str)| {
        format!(
            "<row {attributes}>{}</row>",
            cells.split_whitespace().map(cell).collect::<String>()
        )
    };
    format!(
        "<sheetData>{}</sheetData>",
        rows.iter().map(row).collect::<String>()
    )
}

fn one_row(cells: &str) -> String {
    seen(xlsx(&format!("<sheetData><row>{cells}</row></sheetData>"))).remove(1)
}

#[test]
fn gaps_between_tables_are_kept_and_rows_keep_their_number() {
    let file = xlsx(&data(&[
        ("r='2'", "B2 C2 XFD2"),
        ("r='4'", "C4"),
        ("r='900'", "B900"),
    ]));
    assert_eq!(seen(&file), ["UCS", "[B2|C2||XFD2 //  // |C4]", "[B900]"]);
    assert_eq!(
        files::open(&file).unwrap().blocks[2].at,
        Location::Sheet {
            name: "UCS".to_owned(),
            row: 900
        }
    );
}

#[test]
fn hidden_rows_and_columns_leave_no_gap_even_in_a_merge() {
    let columns =
        r#"<cols><col min="2" max="2" hidden="1"/><col min="3" max="3" width="0"/></cols>"#;
    let rows = data(&[
        ("hidden='1'", "A1 D1"),
        ("", "B2 C2 D2"),
        ("ht='0'", "D3"),
        ("", "D4"),
        ("", "A5"),
    ]);
    let merges = r#"<mergeCells><mergeCell ref="A1:A4"/><mergeCell ref="A5:XFD5"/></mergeCells>"#;
    assert_eq!(
        seen(xlsx(&format!("{columns}{rows}{merges}"))),
        ["UCS", "[A1|D2 // ^|D4 // A5|<]"]
    );
}

#[test]
fn fonts_and_diagonals_strike_out() {
    let cells = r#"<c s="1"><v>7</v></c><c s="2"><v>8</v></c><c s="1" t="s"><v>0</v></c>"#;
    assert_eq!(one_row(cells), "[~7~|~8~|~F 13~ F 9]");
}

#[test]
fn numbers_and_formulas_are_as_shown() {
    let cells = r#"<c><f>0.1+0.2</f><v>0.30000000000000004</v></c><c s="3"><v>3.8284271</v></c><c s="4"><v>7</v></c>
        <c s="5"><v>45385</v></c><c><f>A1+1</f><v/></c>"#;
    assert_eq!(one_row(cells), "[0.3|3.83|g=7.0|3-4\u{fffd}|=A1+1]");
}

#[test]
fn a_picture_comes_between_the_tables_around_it() {
    let sheet = data(&[("r='1'", "A1"), ("r='4'", "A4")]) + r#"<drawing r:id="/xl/drawing.xml"/>"#;
    assert_eq!(seen(xlsx(&sheet)), ["UCS", "[A1]", "PICTURE", "[A4]"]);
}

/// One cell in the second style, with its font, fill and number format, under a plain one.
pub fn styled_cell([font, fill, code]: [&str; 3], cell: &str) -> Vec<u8> {
    let styles = format!(
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='{code}'/></numFmts>
         <fonts><font/><font>{font}</font></fonts><fills><fill/><fill>{fill}</fill></fills>
         <cellXfs><xf/><xf fontId='1' fillId='1' numFmtId='{}'/></cellXfs></styleSheet>",
        code.parse().unwrap_or(164)
    );
    let sheet = format!(
        "<sheetData><row><c t='str'><v>kept</v></c></row><row><c s='1' {cell}</c></row></sheetData>"
    );
    workbook("", &sheet, &[("xl/styles.xml", &styles)])
}

/// `second` is the entry of another sheet, whose part is `other.xml`.
pub fn workbook(second: &str, sheet: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let book = format!("<workbook><sheets><sheet r:id='sheet.xml'/>{second}</sheets></workbook>");
    let sheets = links(&[("worksheet", "sheet.xml"), ("worksheet", "other.xml")]);
    let attached = links(&[
        ("comments", "comments.xml"),
        ("hyperlink", "https://example.org/1234"),
    ]);
    let sheet = format!("<worksheet>{sheet}</worksheet>");
    let own = [
        ("xl/workbook.xml", book.as_str()),
        ("xl/_rels/workbook.xml.rels", &sheets),
        ("xl/_rels/sheet.xml.rels", &attached),
        ("xl/sheet.xml", &sheet),
    ];
    zipped(&[&own, parts].concat())
}
