//! The same, in Word, Excel and LibreOffice.

use super::check;
use crate::tests::seen::open_document::{content, ods};
use crate::tests::seen::sheets::{styled_cell, workbook};
use crate::tests::seen::{links, zipped};
use crate::tests::support::converted;

#[test]
fn in_word() {
    let document = |body: &str| {
        let styles = "<styles><style type='character' styleId='W'><rPr><color val='FFFFFF'/></rPr></style>
            <style type='table' styleId='T'><tblStylePr type='firstRow'><tcPr><shd fill='000080'/></tcPr></tblStylePr></style></styles>";
        zipped(&[
            (
                "word/document.xml",
                &format!("<document><body><p><r><t>kept</t></r></p>{body}</body></document>"),
            ),
            ("word/styles.xml", styles),
            (
                "word/comments.xml",
                "<comments><comment id='7'><p><r><t>1234</t></r></p></comment></comments>",
            ),
            (
                "word/_rels/document.xml.rels",
                &links(&[
                    ("comments", "comments.xml"),
                    ("hyperlink", "https://example.org/1234"),
                ]),
            ),
        ])
    };
    check(
        |settings| document(&format!("<p><r><rPr>{settings}</rPr><t>1234</t></r></p>")),
        &[
            "<color val='FFFFFF'/>",
            "<rStyle val='W'/>",
            "<sz val='4'/>",
            "<vanish/>",
            "<color val='000000'/><highlight val='black'/>",
            "<textFill><noFill/></textFill>",
        ],
        &[
            "<rStyle val='W'/><color val='auto'/>",
            "<sz val='12'/>",
            "<shd fill='000000'/>",
            "<rStyle val='W'/><shd val='solid' color='000080'/>",
        ],
    );
    let white = "<p><r><rPr><rStyle val='W'/></rPr><t>@@</t></r></p>";
    let in_a_box = |fill| {
        format!(
            "<p><r><drawing><wsp><spPr><solidFill>{fill}</solidFill></spPr><txbxContent>{white}</txbxContent></wsp></drawing></r></p>"
        )
    };
    check(
        document,
        &[
            "<p><r><commentReference id='7'/></r></p>",
            "<p><hyperlink id='https://example.org/@@'><r><t>here</t></r></hyperlink></p>",
            "<p><r><fldChar fldCharType='begin'/><instrText>HYPERLINK \"https://</instrText><instrText>example.org/@@\"</instrText><fldChar fldCharType='end'/></r></p>",
            "<tbl><tr><trPr><hidden/></trPr><tc><p><r><t>@@</t></r></p></tc></tr></tbl>",
            "<p><oMath><r><rPr><color val='FFFFFF'/></rPr><t>@@</t></r></oMath></p>",
            &format!(
                "<tbl><tblPr><tblStyle val='T'/></tblPr><tr><tc/></tr><tr><tc>{white}</tc></tr></tbl>"
            ),
            &in_a_box("<schemeClr val='lt1'/>"),
        ],
        &[
            &format!("<tbl><tr><tc><tcPr><shd fill='1F3864'/></tcPr>{white}</tc></tr></tbl>"),
            &format!("<tbl><tblPr><tblStyle val='T'/></tblPr><tr><tc>{white}</tc></tr></tbl>"),
            &in_a_box("<srgbClr val='000080'/>"),
        ],
    );
}

#[test]
fn in_excel() {
    // A font, a fill and a number format.
    let style = |case: &str, cell| {
        let parts: Vec<_> = case.split('|').collect();
        styled_cell([parts[0], parts[1], parts[2]], cell)
    };
    let black = "<patternFill patternType='solid'><fgColor theme='1'/></patternFill>";
    let unseen = [
        "<color rgb='FFFFFFFF'/>||",
        "<color theme='0' tint='-0.05'/>||",
        "<color indexed='9'/>||",
        "<sz val='1'/>||",
        &format!("|{black}|"),
        "||;;;",
        "||\"\";\"\";\"\";\"\"",
        "||[White]General",
    ];
    let shown = [
        &format!("<color theme='0'/>|{black}|"),
        "<color rgb='00000000'/>||",
        "||0;-0;;@",
    ];
    for cell in ["><v>1234</v>", "t='str'><v>1234</v>"] {
        check(|case| style(case, cell), &unseen, &shown);
    }
    let cells = "<row><c t='str'><v>kept</v></c><c><v>1234</v></c></row>";
    let kept = "<sheetData><row><c t='str'><v>kept</v></c></row></sheetData>";
    check(
        |sheet| workbook("", sheet, &[]),
        &[
            &format!(
                "<cols><col min='2' max='2' hidden='1'/></cols><sheetData>{cells}</sheetData>"
            ),
            &format!(
                "<sheetData>{cells}</sheetData><mergeCells><mergeCell ref='A1:B1'/></mergeCells>"
            ),
            &kept.replace("</row>", "</row><row ht='1'><c><v>@@</v></c></row>"),
            &format!(
                "{kept}<hyperlinks><hyperlink ref='A1' id='https://example.org/@@'/></hyperlinks>"
            ),
            &kept.replace(
                "<v>",
                "<f>HYPERLINK(\"https://example.org/@@\",\"kept\")</f><v>",
            ),
        ],
        &[],
    );
    let comment = "<comments><commentList><comment ref='A1'><text><t>@@</t></text></comment></commentList></comments>";
    check(
        |part| workbook("", kept, &[("xl/comments.xml", part)]),
        &[comment],
        &[],
    );
    let other = "<worksheet><sheetData><row><c><v>@@</v></c></row></sheetData></worksheet>";
    check(
        |part| {
            workbook(
                "<sheet state='hidden' id='other.xml'/>",
                kept,
                &[("xl/other.xml", part)],
            )
        },
        &[other],
        &[],
    );
}

const ODF_STYLES: &str = "<number:number-style style:name='N'><number:text/></number:number-style>
    <style:style style:name='white' style:family='text'><style:text-properties fo:color='#ffffff'/></style:style>
    <style:style style:name='tiny' style:family='text'><style:text-properties fo:font-size='2pt'/></style:style>
    <style:style style:name='gone' style:family='text'><style:text-properties text:display='none'/></style:style>
    <style:style style:name='dark' style:family='table-cell'><style:table-cell-properties fo:background-color='#000080'/></style:style>
    <style:style style:name='mute' style:family='table-cell' style:data-style-name='N'/>
    <style:style style:name='away' style:family='table'><style:table-properties table:display='false'/></style:style>";
const ODF_UNSEEN: [&str; 4] = [
    "<table:table-cell><text:p><text:span text:style-name='white'>@@</text:span></text:p></table:table-cell>",
    "<table:table-cell><text:p><text:span text:style-name='tiny'>@@</text:span></text:p></table:table-cell>",
    "<table:table-cell><text:p><text:a xlink:href='https://example.org/@@'>here</text:a></text:p></table:table-cell>",
    "<table:table-cell><office:annotation><text:p>@@</text:p></office:annotation><text:p>a</text:p></table:table-cell>",
];
const ODF_SHOWN: [&str; 1] = [
    "<table:table-cell table:style-name='dark'><text:p><text:span text:style-name='white'>@@</text:span></text:p></table:table-cell>",
];
const MUTE: &str = "<table:table-cell table:style-name='mute' office:value-type='float' office:value='@@'><text:p/></table:table-cell>";

fn odf_table(cell: &str) -> String {
    format!(
        "<table:table><table:table-column table:number-columns-repeated='2'/><table:table-row>
         <table:table-cell><text:p>kept</text:p></table:table-cell>{cell}</table:table-row></table:table>"
    )
}

#[test]
fn in_open_documents() {
    let odt = |cell: &str| zipped(&[("content.xml", &content(ODF_STYLES, &odf_table(cell)))]);
    let gone = ODF_UNSEEN[0].replace("white", "gone");
    let row = "</table:table-row><table:table-row table:visibility='collapse'><table:table-cell><text:p>@@</text:p></table:table-cell>";
    let covered = "<table:covered-table-cell><text:p>@@</text:p></table:covered-table-cell>";
    let table = row.replace(" table:visibility='collapse'", "").replacen(
        "><",
        "></table:table><table:table table:style-name='away'><",
        1,
    );
    let unseen = [&ODF_UNSEEN[..], &[&gone, row, covered, &table]].concat();
    check(odt, &unseen, &ODF_SHOWN);
    check(
        |cell| ods(ODF_STYLES, &odf_table(cell)),
        &[&unseen[..], &[MUTE]].concat(),
        &ODF_SHOWN,
    );
}

#[test]
#[ignore = "needs LibreOffice"]
fn in_what_libreoffice_saves() {
    let flat = |kind: &str, cell: &str| {
        let space =
            |name| format!("xmlns:{name}='urn:oasis:names:tc:opendocument:xmlns:{name}:1.0' ");
        format!(
            "<?xml version=\"1.0\"?><office:document {}xmlns:xlink='http://www.w3.org/1999/xlink' \
             xmlns:fo='urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0' \
             xmlns:number='urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0' \
             office:mimetype=\"application/vnd.oasis.opendocument.{kind}\">\
             <office:automatic-styles>{ODF_STYLES}</office:automatic-styles>\
             <office:body><office:{kind}>{}</office:{kind}></office:body></office:document>",
            ["office", "style", "text", "table"].map(space).concat(),
            odf_table(cell)
        )
    };
    // In a text, a comment stands within its paragraph.
    let comment = ODF_UNSEEN[3]
        .replace("<text:p>a", "a")
        .replace("<office:a", "<text:p><office:a");
    for to in ["odt", "docx"] {
        let unseen = [&ODF_UNSEEN[..3], &[&comment]].concat();
        check(
            |cell| converted(["fodt", to], flat("text", cell)),
            &unseen,
            &ODF_SHOWN,
        );
    }
    for to in ["ods", "xlsx"] {
        let unseen = [&ODF_UNSEEN[..], &[MUTE]].concat();
        check(
            |cell| converted(["fods", to], flat("spreadsheet", cell)),
            &unseen,
            &ODF_SHOWN,
        );
    }
}
