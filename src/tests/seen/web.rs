use crate::files::{self, Location};
use serde_json::json;

use super::seen;

#[test]
fn spans_hold_with_the_end_tags_left_out() {
    let table = "<table><caption>UCS</caption><thead><tr><th rowspan=9>a<th colspan=2>b<tbody>
        <tr><td>c<td rowspan=2 colspan=2><p>d<p>e<tr><td>f<tr><td>g<td>h<td>i</table>";
    assert_eq!(
        seen(table),
        ["UCS", "[a|b|< // c|d\ne|< // f|^|^ // g|h|i]"]
    );
}

#[test]
fn style_sheets_strike_out_and_hide() {
    let page = r#"<html><style>/* b { display: none } */ #kept { text-decoration: none }
        .out, div > i { text-decoration: red line-through } @media print { p { display: none } }
        @media screen { u { display: none !important } }</style>
        <p class="x out">a <b style="text-decoration: none">b</b></p><div><i>c</i> <s id="kept">d</s> <del>e</del></div>
        <p><i>f</i><u style="display: inline">x</u><span hidden>x</span></p>
        <p style="visibility: hidden">x<b style="visibility: visible">g</b></p>"#;
    assert_eq!(seen(page), ["~a b~", "~c~ d ~e~", "f", "g"]);
}

#[test]
fn fields_show_their_values() {
    let row = r#"<td><input value="F 9"><input type="hidden" value="x"><td><textarea>L <b></textarea>
        <td><select><option>P<option selected>M</select>"#;
    assert_eq!(seen(format!("<table><tr>{row}</table>")), ["[F 9|L <b>|M]"]);
}

#[test]
fn pictures_lines_and_levels() {
    let page = r#"<p>F<sub>9</sub>
        b<sup>d</sup><img class="icon" src="a"><img width="16" height="16" src="b"></p>
        <p><img src="c"></p><svg><text>P</text><path/></svg><pre>one
two</pre>"#;
    assert_eq!(seen(page), ["F_9 b^d", "PICTURE", "DRAWING", "one", "two"]);
}

#[test]
fn a_notebook_shows_its_text_and_its_outputs_but_not_its_code() {
    let stream = |text| json!({"output_type": "stream", "name": "stdout", "text": text});
    let result = |data| json!({"output_type": "display_data", "data": data});
    let outputs = [
        stream(json!(["10%\rChemin : ", "P"])),
        stream(json!("-M\n")),
        result(json!({"text/plain": "frame", "text/html": ["<table><tr><td>0", "<td>P</table>"]})),
        result(
            json!({"text/plain": "<Figure>", "image/png": "AAAA", "application/json": {"a": 1}}),
        ),
    ];
    let cells = json!([
        {"cell_type": "markdown", "source": ["Mon essai"]},
        {"cell_type": "code", "source": "print('Coût : 3')", "outputs": outputs},
    ]);
    let file = json!({"cells": cells, "nbformat": 4, "metadata": {"version": "3"}}).to_string();
    assert_eq!(
        seen(&file),
        ["Mon essai", "Chemin : P-M", "[0|P]", "PICTURE"]
    );
    assert_eq!(
        files::open(file.as_bytes()).unwrap().blocks[2].at,
        Location::NotebookCell(2)
    );
}

#[test]
fn markdown_may_hold_tags_and_tables_of_both_kinds() {
    let text = "<h2>BFS</h2>\n\n| a | b |\n|---|---|\n| 0 | P |\n\n<table><tr><td>1<td>M</table>";
    assert_eq!(seen(text), ["BFS", "[a|b // 0|P]", "[1|M]"]);
}
