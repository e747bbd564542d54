//! Word documents, with their tracked changes accepted.

mod styles;
mod table;

use std::collections::{HashMap, HashSet};

use super::drawing;
use super::package::{Links, Package, address_in};
use super::styles::Formatting;
use crate::files::budget::SizeBudget;
use crate::files::flow::{self, FlowItem, Font, Look, TextFlow};
use crate::files::math::omml;
use crate::files::paint::FileColour;
use crate::files::tree::Element;
use crate::files::{Body, Unreadable};
use styles::WordStyles;

pub fn read(package: &Package, document: &Element, links: Links) -> Result<Body, Unreadable> {
    let styles = package.optional(links.of_kind("styles").or(Some("word/styles.xml")))?;
    let settings = package.optional(links.of_kind("settings"))?;
    let comments = package.optional(links.of_kind("comments"))?;
    let paper = document
        .part("background")
        .attribute("color")
        .map(FileColour::parse);
    let budget = SizeBudget::default();
    let mut reader = WordReader {
        styles: WordStyles::new(&styles, paper),
        comments: comments
            .all("comment")
            .filter_map(|comment| Some((comment.attribute("id")?, comment)))
            .collect(),
        links: Links::default(),
        budget: &budget,
        fields: Vec::new(),
        instruction: String::new(),
    };

    let mut margins = |reference| -> Result<Vec<FlowItem>, Unreadable> {
        let mut lines = Vec::new();
        for path in shown_margins(document, reference, &settings, &links) {
            lines.extend(flow::margin(reader.part(package, path)?));
        }
        Ok(lines)
    };
    let (mut items, footers) = (margins("headerReference")?, margins("footerReference")?);
    let mut notes = Vec::new();
    for path in ["footnotes", "endnotes"]
        .iter()
        .filter_map(|kind| links.of_kind(kind))
    {
        notes.extend(reader.part(package, path)?);
    }
    reader.links = links;
    items.extend(reader.content(document.part("body"), Formatting::default()));
    items.extend(notes.into_iter().chain(footers));
    flow::body(items, &budget)
}

/// A document keeps the header of its first page and of its even pages even when they are off.
fn shown_margins<'a>(
    document: &Element,
    reference: &str,
    settings: &Element,
    links: &'a Links,
) -> Vec<&'a str> {
    let has_even = settings.is_on("evenAndOddHeaders");
    let mut paths = Vec::new();
    for section in document.find_all("sectPr") {
        let has_first = section.is_on("titlePg");
        let shown = section
            .all(reference)
            .filter(|margin| match margin.attribute("type") {
                Some("first") => has_first,
                Some("even") => has_even,
                _ => true,
            });
        paths.extend(shown.filter_map(|margin| links.target(margin)));
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(*path));
    paths
}

/// The part of a field that is being read.
#[derive(Clone, Copy, PartialEq)]
enum FieldPart {
    Instruction,
    /// The result of a field that is itself in an instruction.
    Argument,
    Result,
}

struct WordReader<'a> {
    styles: WordStyles<'a>,
    /// Those that have not been met yet, by their id.
    comments: HashMap<&'a str, &'a Element>,
    /// Those of the part that is being read.
    links: Links,
    budget: &'a SizeBudget,
    /// The open fields, from the outermost in.
    fields: Vec<FieldPart>,
    instruction: String,
}

impl WordReader<'_> {
    fn part(&mut self, package: &Package, path: &str) -> Result<Vec<FlowItem>, Unreadable> {
        self.links = package.links(path)?;
        Ok(self.content(&package.optional(Some(path))?, Formatting::default()))
    }

    /// The content of the body, of a cell or of a box. A field left open ends with it.
    fn content(&mut self, parent: &Element, format: Formatting) -> Vec<FlowItem> {
        let outer_fields = std::mem::take(&mut self.fields);
        let mut flow = TextFlow::new(self.budget);
        self.children(parent, format, &mut flow);
        self.fields = outer_fields;
        flow.finish()
    }

    fn children(&mut self, parent: &Element, format: Formatting, flow: &mut TextFlow) {
        for child in parent.children() {
            match child.name.as_str() {
                "p" => self.paragraph(child, format, flow),
                "hyperlink" | "fldSimple" => {
                    flow.note(self.links.address(child));
                    flow.note(address_in(child.value("instr")));
                    self.children(child, format, flow);
                }
                "r" => self.run(child, format, flow),
                "tbl" => flow.table(self.table(child)),
                "oMath" | "oMathPara" => omml::write(child, format.look(), flow),
                // Another file, which Word shows in this place.
                "altChunk" | "contentPart" => flow.anchor([FlowItem::Picture]),
                // An empty content control shows an invitation to type.
                "sdt" if child.part("sdtPr").is_on("showingPlcHdr") => {}
                "del" | "moveFrom" | "pPr" | "tcPr" | "sdtPr" | "sectPr" => {}
                _ => self.children(child, format, flow),
            }
        }
    }

    fn paragraph(&mut self, paragraph: &Element, cell: Formatting, flow: &mut TextFlow) {
        let format = self.styles.of_paragraph(paragraph, cell);
        self.children(paragraph, format, flow);
        let mark = paragraph.part("pPr").part("rPr");
        let runs_on = mark.child("del").is_some() || mark.child("moveFrom").is_some();
        if !runs_on {
            flow.end_paragraph();
        }
    }

    fn run(&mut self, run: &Element, paragraph: Formatting, flow: &mut TextFlow) {
        let look = self.styles.of_run(run.part("rPr"), paragraph).look();
        for child in run.children() {
            if child.name == "fldChar" {
                self.field(child, look, flow);
            } else if child.name == "instrText" {
                self.instruction += &child.text();
            } else if !self.is_in_instruction() {
                self.piece(child, look, flow);
            }
        }
    }

    fn piece(&mut self, piece: &Element, look: Look, flow: &mut TextFlow) {
        match piece.name.as_str() {
            "t" => flow.text(&piece.text().replace('\n', " "), look),
            "tab" | "ptab" => flow.text("\t", look),
            "br" | "cr" => flow.text("\n", look),
            "noBreakHyphen" => flow.text("-", look),
            "sym" | "symEx" => {
                let code = piece
                    .attribute("char")
                    .and_then(|code| u32::from_str_radix(code, 16).ok());
                let sign = code
                    .and_then(char::from_u32)
                    .unwrap_or(char::REPLACEMENT_CHARACTER);
                let font = Font::named(piece.value("font"));
                flow.text(&sign.to_string(), Look { font, ..look });
            }
            "drawing" | "pict" | "object" | "contentPart" => {
                let items = drawing::items(piece, &mut |text, background| {
                    self.content(text, Formatting::on(background))
                });
                flow.anchor(if look.is_hidden {
                    flow::hidden(items)
                } else {
                    items
                });
            }
            "commentReference" => {
                let comment = piece
                    .attribute("id")
                    .and_then(|id| self.comments.remove(id));
                for paragraph in comment.iter().flat_map(|comment| comment.find_all("p")) {
                    flow.note(&paragraph.text());
                }
            }
            _ => {}
        }
    }

    fn is_in_instruction(&self) -> bool {
        self.fields
            .last()
            .is_some_and(|&field| field != FieldPart::Result)
    }

    fn field(&mut self, mark: &Element, look: Look, flow: &mut TextFlow) {
        flow.note(address_in(&std::mem::take(&mut self.instruction)));
        match mark.attribute("fldCharType") {
            Some("begin") => {
                flow.text(form_value(mark.part("ffData")), look);
                self.fields.push(FieldPart::Instruction);
            }
            Some("separate") if self.fields.pop().is_some() => {
                self.fields.push(if self.is_in_instruction() {
                    FieldPart::Argument
                } else {
                    FieldPart::Result
                });
            }
            Some("end") => drop(self.fields.pop()),
            _ => {}
        }
    }
}

/// A form's lists and tick boxes keep their value in their settings.
fn form_value(settings: &Element) -> &str {
    if let Some(list) = settings.child("ddList") {
        let chosen = list
            .part("result")
            .number("val")
            .or(list.part("default").number("val"));
        let entry = list.all("listEntry").nth(chosen.unwrap_or(0));
        entry.map_or("", |entry| entry.value("val"))
    } else if let Some(tick) = settings.child("checkBox") {
        if tick.switch("checked").or(tick.switch("default")) == Some(true) {
            "☑"
        } else {
            "☐"
        }
    } else {
        ""
    }
}
