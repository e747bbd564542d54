use super::{seen, zipped};

pub fn content(styles: &str, body: &str) -> String {
    format!(
        "<office:document-content><office:automatic-styles>{styles}</office:automatic-styles>
         <office:body>{body}</office:body></office:document-content>"
    )
}

fn odt(body: &str) -> Vec<u8> {
    zipped(&[("content.xml", &content("", body))])
}

pub fn cell(attributes: &str, text: &str) -> String {
    format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
}

pub fn row(attributes: &str, cells: &[&str]) -> String {
    format!(
        "<table:table-row {attributes}>{}</table:table-row>",
        cells.concat()
    )
}

pub fn ods(styles: &str, sheets: &str) -> Vec<u8> {
    zipped(&[(
        "content.xml",
        &content(
            styles,
            &format!("<office:spreadsheet>{sheets}</office:spreadsheet>"),
        ),
    )])
}

#[test]
fn named_styles_are_inherited_and_can_be_turned_off() {
    let style = |name, parent, format| {
        format!(
            r#"<style:style style:name="{name}" style:family="text" style:parent-style-name="{parent}">
               <style:text-properties {format}/></style:style>"#
        )
    };
    let named = style("Out", "", r#"style:text-line-through-style="solid""#);
    let automatic = style("T1", "Out", "")
        + &style("T2", "Out", r#"style:text-line-through-style="none""#)
        + &style("T3", "", r#"text:display="none""#)
        + &style("T4", "", r#"style:text-position="sub 58%""#);
    let span = |style, text| format!(r#"<text:span text:style-name="{style}">{text}</text:span>"#);
    let spans = [
        span("T1", "a"),
        span("T2", "b"),
        span("T3", "c"),
        span("T4", "9"),
    ]
    .concat();
    let file = zipped(&[
        (
            "content.xml",
            &content(&automatic, &format!("<text:p>{spans}</text:p>")),
        ),
        (
            "styles.xml",
            &format!(
                "<office:document-styles><office:styles>{named}</office:styles></office:document-styles>"
            ),
        ),
    ]);
    assert_eq!(seen(file), ["~a~b_9"]);
}

#[test]
fn comments_deletions_and_hidden_sections_are_gone() {
    let body = r#"<text:tracked-changes><text:deletion><text:p>x</text:p></text:deletion></text:tracked-changes>
        <text:p>F<office:annotation><text:p>y</text:p></office:annotation>
           9</text:p><text:section text:display="none"><text:p>z</text:p></text:section>"#;
    assert_eq!(seen(odt(body)), ["F 9"]);
}

#[test]
fn a_formula_is_read_in_its_line_and_is_no_picture() {
    let frame = r#"<draw:frame svg:width="5cm"><draw:object xlink:href="./Object 1"/><draw:image/></draw:frame>"#;
    let formula = "<math><semantics><mfenced><msub><mi>F</mi><mn>9</mn></msub><mi>L</mi></mfenced>
        <annotation>source</annotation></semantics></math>";
    let body = format!(
        r#"<text:p>File {frame}.</text:p><text:p><draw:frame svg:width="5cm"><draw:image/></draw:frame></text:p>"#
    );
    let file = zipped(&[
        ("content.xml", &content("", &body)),
        ("Object 1/content.xml", formula),
    ]);
    assert_eq!(seen(file), ["File (F_9,L).", "PICTURE"]);
}

#[test]
fn spans_are_the_same_in_a_text_and_in_a_sheet() {
    let covered = r#"<table:covered-table-cell><text:p>old</text:p></table:covered-table-cell>"#;
    let block = cell(
        r#"table:number-columns-spanned="2" table:number-rows-spanned="2""#,
        "a",
    );
    let rows = row("", &[&block, covered, &cell("", "b")])
        + &row("", &[covered, covered, &cell("", "c")])
        + &row("", &[&cell(r#"table:number-columns-repeated="3""#, "d")]);
    let table = format!(r#"<table:table table:name="UCS">{rows}</table:table>"#);
    let grid = "[a|<|b // ^|^|c // d|d|d]";
    assert_eq!(seen(odt(&table)), [grid]);
    assert_eq!(seen(ods("", &table)), ["UCS", grid]);
}

#[test]
fn a_sheet_hides_rows_and_columns_and_strikes_out_by_column() {
    let styles = r#"<style:style style:name="off" style:family="table"><style:table-properties table:display="false"/></style:style>
        <style:style style:name="out" style:family="table-cell">
        <style:text-properties style:text-line-through-style="solid"/></style:style>"#;
    let columns = r#"<table:table-column/><table:table-column table:visibility="collapse"/>
        <table:table-column table:default-cell-style-name="out"/>"#;
    let cells = ["a", "b", "c"].map(|text| cell("", text)).concat();
    let rest = row(
        r#"table:number-rows-repeated="1048000""#,
        &[r#"<table:table-cell table:number-columns-repeated="16384"/>"#],
    );
    let rows = row(r#"table:visibility="filter""#, &[&cells]) + &row("", &[&cells]) + &rest;
    let sheets = format!(
        r#"<table:table table:name="Draft" table:style-name="off">{rows}</table:table>
           <table:table table:name="BFS">{columns}{rows}</table:table>"#
    );
    assert_eq!(seen(ods(styles, &sheets)), ["BFS", "[a|~c~]"]);
}

#[test]
fn a_flat_file_is_read_with_its_header() {
    let file = r#"<?xml version="1.0"?><office:document office:version="1.3"><office:master-styles><style:master-page>
        <style:header><text:p>Sujet</text:p></style:header></style:master-page></office:master-styles>
        <office:body><office:text><text:h>BFS</text:h></office:text></office:body></office:document>"#;
    assert_eq!(seen(file), ["Sujet", "BFS"]);
}

#[test]
fn a_field_of_a_form_shows_what_was_typed() {
    let body = r#"<office:forms><form:form><form:text form:id="c1" form:current-value="11"/></form:form></office:forms>
        <text:p>Coût : <draw:control draw:control="c1"/></text:p>"#;
    assert_eq!(seen(odt(body)), ["Coût : 11"]);
}
