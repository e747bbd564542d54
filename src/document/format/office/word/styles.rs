//! The styles of a Word document, so that a teacher can change its look in one place.

use super::MAIN;
use crate::base::lang::{Lang, Phrase};

/// Each style's id, its name, the settings of its paragraphs and those of its letters.
const STYLES: [[&str; 4]; 8] = [
    [
        "Heading1",
        "heading 1",
        "<w:keepNext/><w:spacing w:after=\"160\"/><w:outlineLvl w:val=\"0\"/>",
        "<w:b/><w:sz w:val=\"28\"/>",
    ],
    [
        "Heading2",
        "heading 2",
        "<w:keepNext/><w:spacing w:before=\"200\" w:after=\"80\"/><w:outlineLvl w:val=\"1\"/>",
        "<w:b/><w:sz w:val=\"23\"/>",
    ],
    ["Lead", "Before a table", "<w:keepNext/>", ""],
    [
        "ListBullet",
        "List Bullet",
        "<w:numPr><w:numId w:val=\"1\"/></w:numPr><w:spacing w:after=\"80\"/>",
        "",
    ],
    [
        "Cell",
        "Table cell",
        "<w:spacing w:before=\"30\" w:after=\"30\"/>",
        "<w:sz w:val=\"18\"/>",
    ],
    [
        "TightCell",
        "Small table cell",
        "<w:spacing w:before=\"20\" w:after=\"20\"/>",
        "<w:sz w:val=\"14\"/>",
    ],
    [
        "Lines",
        "Aligned lines",
        "<w:spacing w:after=\"0\"/>",
        "<w:rFonts w:ascii=\"Courier New\" w:hAnsi=\"Courier New\" w:cs=\"Courier New\"/>\
            <w:sz w:val=\"16\"/>",
    ],
    [
        "Gap",
        "Gap",
        "<w:spacing w:after=\"0\"/>",
        "<w:sz w:val=\"12\"/>",
    ],
];

pub fn styles(lang: Lang) -> String {
    let style = |[id, name, paragraph, letters]: [&str; 4]| {
        format!(
            "<w:style w:type=\"paragraph\" w:styleId=\"{id}\"><w:name w:val=\"{name}\"/>\
             <w:basedOn w:val=\"Normal\"/><w:pPr>{paragraph}</w:pPr><w:rPr>{letters}</w:rPr>\
             </w:style>"
        )
    };
    let border =
        |side| format!("<w:{side} w:val=\"single\" w:sz=\"4\" w:space=\"0\" w:color=\"555555\"/>");
    let borders = ["top", "left", "bottom", "right", "insideH", "insideV"]
        .map(border)
        .concat();
    format!(
        "<w:styles xmlns:w=\"{MAIN}\"><w:docDefaults><w:rPrDefault><w:rPr>\
         <w:rFonts w:ascii=\"Arial\" w:hAnsi=\"Arial\" w:cs=\"Arial\"/><w:sz w:val=\"20\"/>\
         <w:lang w:val=\"{}\"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>\
         <w:spacing w:after=\"120\"/></w:pPr></w:pPrDefault></w:docDefaults>\
         <w:style w:type=\"paragraph\" w:default=\"1\" w:styleId=\"Normal\">\
         <w:name w:val=\"Normal\"/></w:style>{}<w:style w:type=\"table\" w:styleId=\"TableGrid\">\
         <w:name w:val=\"Table Grid\"/><w:tblPr><w:tblBorders>{borders}</w:tblBorders>\
         <w:tblCellMar><w:left w:w=\"80\" w:type=\"dxa\"/><w:right w:w=\"80\" w:type=\"dxa\"/>\
         </w:tblCellMar></w:tblPr></w:style></w:styles>",
        lang.pick(Phrase("en-GB", "fr-FR")),
        STYLES.map(style).concat()
    )
}

pub fn numbering() -> String {
    format!(
        "<w:numbering xmlns:w=\"{MAIN}\"><w:abstractNum w:abstractNumId=\"0\"><w:lvl w:ilvl=\"0\">\
         <w:start w:val=\"1\"/><w:numFmt w:val=\"bullet\"/><w:pStyle w:val=\"ListBullet\"/>\
         <w:lvlText w:val=\"•\"/><w:pPr><w:ind w:left=\"360\" w:hanging=\"240\"/></w:pPr></w:lvl>\
         </w:abstractNum><w:num w:numId=\"1\"><w:abstractNumId w:val=\"0\"/></w:num></w:numbering>"
    )
}

/// Without this, Word opens the file in the mode of its 2007 version,
/// which has no groups of shapes.
pub fn settings() -> String {
    format!(
        "<w:settings xmlns:w=\"{MAIN}\"><w:compat><w:compatSetting w:name=\"compatibilityMode\" \
         w:uri=\"http://schemas.microsoft.com/office/word\" w:val=\"15\"/></w:compat></w:settings>"
    )
}
