//! What a spreadsheet has taken for a date or a time. `?` stands for the mark of a guess.

use super::open_document::{cell, ods, row};
use super::seen;
use super::sheets::styled_cell;

fn last_cell(file: Vec<u8>) -> String {
    let grid = seen(file)
        .pop()
        .unwrap()
        .replace(char::REPLACEMENT_CHARACTER, "?");
    grid.trim_matches(['[', ']'])
        .trim_start_matches("kept // ")
        .to_owned()
}

/// Day 39142 is 1 March 2007, and a time is a share of a day (ECMA-376, 18.17.4 and 18.8.30).
#[test]
fn excel_gives_what_was_typed_or_a_guess() {
    for (format, value, typed) in [
        ("14", 39142.0, "1-3-7?"),
        ("m/d/yyyy", 39085.0, "1-3-7?"),
        ("yyyy\\-mm\\-dd", 36957.0, "1-3-7?"),
        ("16", 39142.0, "1-3?"),
        ("17", 39142.0, "3-7?"),
        ("20", 430.0 / 1440.0, "7:10"),
        ("20", 60.0 / 1440.0, "1:0"),
        ("hh:mm", 425.0 / 1440.0, "7:5"),
        ("46", 1510.0 / 1440.0, "25:10?"),
        ("21", 25805.0 / 86400.0, "7:10:5?"),
        ("18", 430.0 / 1440.0, "7:10?"),
        ("12", 1.5, "1.5?"),
        ("0", 2.1, "2.1"),
    ] {
        assert_eq!(
            last_cell(styled_cell(["", "", format], &format!("><v>{value}</v>"))),
            typed,
            "{format}"
        );
    }
}

#[test]
fn libreoffice_gives_what_was_typed_or_a_guess() {
    for (value, shown, typed) in [
        ("date-value='2007-03-01'", "01/03/07", "1-3-7?"),
        ("date-value='2001-03-07'", "2001-03-07", "1-3-7?"),
        ("date-value='2007-03-01'", "1 mars 2007", "1-3-7?"),
        ("time-value='PT07H10M00S'", "07:10", "7:10"),
        ("time-value='PT07H10M00S'", "07:10:00", "7:10?"),
        ("time-value='PT25H10M00S'", "01:10:00 AM", "25:10?"),
        ("value='2.1'", "2,1", "2,1"),
    ] {
        let cells = row("", &[&cell(&format!("office:{value}"), shown)]);
        assert_eq!(
            last_cell(ods("", &format!("<table:table>{cells}</table:table>"))),
            typed,
            "{shown}"
        );
    }
}
