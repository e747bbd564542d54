//! The tables alone, one to a worksheet, with numbers as numbers.

use super::{PackagePart, RELATIONS, escape, package};
use crate::base::lang::{Lang, Phrase};
use crate::document::format::layout;
use crate::document::{Document, Text};

/// In characters, the bounds on the width of a column.
const NARROWEST: usize = 6;
const WIDEST: usize = 60;

const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
/// Excel refuses a longer cell. It counts some characters twice.
const LONGEST_CELL: usize = 16_000;
const MOST_COLUMNS: usize = 16_384;
const MOST_ROWS: usize = 1_048_575;
/// Excel would show a longer number with an exponent.
const MOST_DIGITS: usize = 11;

/// Style 1 is that of the headings.
const STYLES: &str = "\
    <fonts count=\"2\"><font><sz val=\"11\"/><name val=\"Calibri\"/></font>\
    <font><b/><sz val=\"11\"/><name val=\"Calibri\"/></font></fonts>\
    <fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill>\
    <fill><patternFill patternType=\"gray125\"/></fill></fills>\
    <borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/></border></borders>\
    <cellStyleXfs count=\"1\"><xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\"/>\
    </cellStyleXfs><cellXfs count=\"2\"><xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" \
    borderId=\"0\" xfId=\"0\"/><xf numFmtId=\"0\" fontId=\"1\" fillId=\"0\" borderId=\"0\" \
    xfId=\"0\" applyFont=\"1\"/></cellXfs><cellStyles count=\"1\">\
    <cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>";

pub fn render(document: &Document) -> Vec<u8> {
    let lang = document.lang;
    let mut worksheets = Vec::new();
    for table in document.tables().filter(|table| !table.is_aside) {
        let mut parts = table.rows.chunks(MOST_ROWS);
        let first = parts.next().unwrap_or_default();
        worksheets.extend(
            [first]
                .into_iter()
                .chain(parts)
                .map(|rows| worksheet(&table.header, rows, lang)),
        );
    }
    if worksheets.is_empty() {
        worksheets.push(worksheet(std::slice::from_ref(&document.title), &[], lang));
    }
    let word = lang.pick(Phrase("Table", "Tableau"));
    let tab = |number| {
        format!("<sheet name=\"{word} {number}\" sheetId=\"{number}\" r:id=\"rId{number}\"/>")
    };
    let tabs: String = (1..=worksheets.len()).map(tab).collect();
    let workbook = format!(
        "<workbook xmlns=\"{MAIN}\" xmlns:r=\"{RELATIONS}\">\
         <bookViews><workbookView/></bookViews><sheets>{tabs}</sheets></workbook>"
    );
    let part =
        |(xml, number)| PackagePart::new(format!("worksheets/sheet{number}.xml"), "worksheet", xml);
    let mut parts: Vec<_> = worksheets.into_iter().zip(1..).map(part).collect();
    let styles = format!("<styleSheet xmlns=\"{MAIN}\">{STYLES}</styleSheet>");
    parts.push(PackagePart::new("styles.xml", "styles", styles));
    package(
        "xl",
        "spreadsheetml",
        PackagePart::new("workbook.xml", "sheet.main", workbook),
        parts,
    )
}

fn worksheet(header: &[Text], rows: &[Vec<Text>], lang: Lang) -> String {
    let all = || [header].into_iter().chain(rows.iter().map(Vec::as_slice));
    let mut xml = format!(
        "<worksheet xmlns=\"{MAIN}\"><sheetPr><pageSetUpPr fitToPage=\"1\"/></sheetPr>\
         <sheetViews><sheetView workbookViewId=\"0\">\
         <pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>\
         </sheetView></sheetViews><cols>"
    );
    for column in 0..header.len().clamp(1, MOST_COLUMNS) {
        let widest = all()
            .filter_map(|row| row.get(column))
            .map(layout::width)
            .max();
        let (number, width) = (column + 1, widest.unwrap_or(0).clamp(NARROWEST, WIDEST) + 2);
        xml += &format!(
            "<col min=\"{number}\" max=\"{number}\" width=\"{width}\" customWidth=\"1\"/>"
        );
    }
    xml += "</cols><sheetData>";
    for (row, line) in all().zip(1..) {
        xml += &format!("<row r=\"{line}\">");
        for (column, text) in row.iter().enumerate().take(MOST_COLUMNS) {
            xml += &cell(&text.to_string(), column, line, lang);
        }
        xml += "</row>";
    }
    xml + "</sheetData><pageSetup paperSize=\"9\" fitToHeight=\"0\" orientation=\"landscape\"/>\
        </worksheet>"
}

/// A text is never a formula, whatever it starts with.
fn cell(text: &str, column: usize, line: usize, lang: Lang) -> String {
    let (place, style) = (format!("{}{line}", letters(column)), usize::from(line == 1));
    match number(text, lang) {
        _ if text.is_empty() => String::new(),
        Some(number) if line > 1 => format!("<c r=\"{place}\"><v>{number}</v></c>"),
        _ => {
            // Excel reads `_x0041_` as a character's code.
            let text = escape(&text.chars().take(LONGEST_CELL).collect::<String>())
                .replace("_x", "_x005F_x");
            format!(
                "<c r=\"{place}\" s=\"{style}\" t=\"inlineStr\"><is>\
                    <t xml:space=\"preserve\">{text}</t></is></c>"
            )
        }
    }
}

/// A, B, … Z, AA.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 {
        last.to_string()
    } else {
        format!("{}{last}", letters(column / 26 - 1))
    }
}

/// The number that a cell holds, if it is written just as we write numbers: `007` is a name.
fn number(text: &str, lang: Lang) -> Option<String> {
    let (sign, size) = text
        .strip_prefix(['-', '−'])
        .map_or(("", text), |size| ("-", size));
    let (whole, fraction) = size
        .split_once(lang.pick(Phrase(".", ",")))
        .unwrap_or((size, "0"));
    let digits: String = whole.chars().filter(char::is_ascii_digit).collect();
    let plain = digits.parse::<u64>().ok()?.to_string();
    let grouped = lang.count(&plain).to_string();
    let has_digits = !fraction.is_empty() && fraction.bytes().all(|digit| digit.is_ascii_digit());
    if has_digits && plain.len() <= MOST_DIGITS && (whole == plain || whole == grouped) {
        Some(if fraction == "0" {
            format!("{sign}{plain}")
        } else {
            format!("{sign}{plain}.{fraction}")
        })
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_show_unchanged_is_a_number() {
        assert_eq!(number("14,5", Lang::Fr).as_deref(), Some("14.5"));
        assert_eq!(number("-1,234", Lang::En).as_deref(), Some("-1234"));
        for text in [
            "007",
            "1,2",
            "1e5",
            "1.",
            "202400012345678",
            "P 3",
            "=1",
            "",
        ] {
            assert_eq!(number(text, Lang::En), None, "{text}");
        }
    }

    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        assert_eq!(
            [0, 25, 26, 701, 702].map(letters),
            ["A", "Z", "AA", "ZZ", "AAA"]
        );
    }
}
