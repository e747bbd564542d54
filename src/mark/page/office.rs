//! docx, odt and ods, which are XML in a zip archive.

use std::io::{self, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;
use zip::ZipArchive;

use super::Unreadable;
use super::{Builder, Page, xlsx};

/// The most that an archive may unpack to.
const MAX_UNPACKED: u64 = 64 << 20;

pub fn page(bytes: &[u8]) -> Result<Page, Unreadable> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Unreadable::Damaged)?;
    if archive.index_for_name("xl/workbook.xml").is_some() {
        let mut room = MAX_UNPACKED;
        for index in 0..archive.len() {
            unpack(&mut archive, index, &mut room, &mut io::sink())?;
        }
        let has_pictures = archive.file_names_raw().any(|name| name.starts_with(b"xl/media/"));
        let mut page = xlsx::page(bytes)?;
        page.blocks.extend(
            has_pictures.then_some(super::Block { at: super::Spot::Page(1), content: super::Content::Picture }),
        );
        return Ok(page);
    }
    let parts = ["word/document.xml", "word/document2.xml", "content.xml"];
    let index = parts.iter().find_map(|part| archive.index_for_name(part)).ok_or(Unreadable::Archive)?;
    // A page's header may hold the code of an exam's variant.
    let headers: Vec<_> =
        (1..=3).filter_map(|number| archive.index_for_name(&format!("word/header{number}.xml"))).collect();
    let (mut walker, mut room) = (Walker::default(), MAX_UNPACKED);
    for index in headers.into_iter().chain([index]) {
        let mut xml = Vec::new();
        unpack(&mut archive, index, &mut room, &mut xml)?;
        walker.walk(&String::from_utf8_lossy(&xml)).map_err(|_| Unreadable::Damaged)?;
    }
    walker.builder.finish()
}

/// Counts the bytes as they come: the sizes that an archive declares can lie.
fn unpack(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    index: usize,
    room: &mut u64,
    out: &mut impl io::Write,
) -> Result<(), Unreadable> {
    let part = archive.by_index(index).map_err(|_| Unreadable::Damaged)?;
    let size = io::copy(&mut part.take(*room + 1), out).map_err(|_| Unreadable::Damaged)?;
    *room = room.checked_sub(size).ok_or(Unreadable::TooLarge)?;
    Ok(())
}

/// Reads Word's vocabulary (`w:`) and OpenDocument's, which never clash.
#[derive(Default)]
struct Walker {
    builder: Builder,
    /// How many elements that hold text are open, and how many whose text is not shown.
    in_text: usize,
    in_hidden: usize,
    /// Word: whether this run is struck out.
    run_is_struck: bool,
    /// OpenDocument: the style being defined, those that strike, and the open spans.
    style: String,
    striking_styles: FxHashSet<String>,
    spans: Vec<bool>,
    is_spreadsheet: bool,
    copies: usize,
    covered: usize,
}

const HIDDEN: [&str; 5] = ["mc:Fallback", "w:del", "w:moveFrom", "office:annotation", "text:tracked-changes"];

impl Walker {
    fn walk(&mut self, xml: &str) -> quick_xml::Result<()> {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        while !self.builder.is_full() {
            match reader.read_event()? {
                Event::Start(tag) if HIDDEN.contains(&tag.name().as_ref()) => self.in_hidden += 1,
                Event::End(tag) if HIDDEN.contains(&tag.name().as_ref()) => {
                    self.in_hidden = self.in_hidden.saturating_sub(1)
                }
                Event::Eof => break,
                _ if self.in_hidden > 0 => {}
                Event::Start(tag) => self.start(&tag),
                Event::End(tag) => self.end(tag.name().as_ref()),
                Event::Text(text) => self.text(&text.xml10_content()),
                Event::GeneralRef(entity) => match entity.resolve_char_ref()? {
                    Some(letter) => self.text(&letter.to_string()),
                    None => self.text(
                        quick_xml::escape::resolve_predefined_entity(&entity.xml10_content()).unwrap_or_default(),
                    ),
                },
                _ => {}
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &str) {
        if self.in_text > 0 {
            self.builder.text(text, self.run_is_struck || self.spans.last() == Some(&true));
        }
    }

    fn start(&mut self, tag: &BytesStart) {
        let attribute =
            |name: &str| tag.try_get_attribute(name).ok().flatten().map(|attribute| attribute.value.into_owned());
        let count = |name| attribute(name).and_then(|value| value.parse::<usize>().ok()).unwrap_or(1);
        match tag.name().as_ref() {
            "w:tr" | "table:table-row" => self.builder.start_row(),
            "w:tc" | "table:table-cell" | "table:covered-table-cell" => {
                (self.copies, self.covered) = (count("table:number-columns-repeated"), 0)
            }
            "w:gridSpan" => self.covered = count("w:val").saturating_sub(1),
            "w:t" | "m:t" => self.in_text += 1,
            "w:r" | "m:r" => self.run_is_struck = false,
            "w:strike" | "w:dstrike" => {
                self.run_is_struck = !matches!(attribute("w:val").as_deref(), Some("0" | "false" | "off"))
            }
            // With attributes, this element defines a tab stop.
            "w:tab" | "text:tab" if attribute("w:val").is_none() => self.builder.text("\t", false),
            "w:br" | "w:cr" | "text:line-break" => self.builder.end_paragraph(),
            "w:noBreakHyphen" => self.builder.text("-", false),
            // What Word makes of a typed `-->`.
            "w:sym" => self.builder.text("→", false),
            "text:s" => self.builder.text(&" ".repeat(count("text:c").min(200)), false),
            "w:drawing" | "w:pict" | "w:object" | "draw:image" => self.builder.picture(),
            "style:style" => self.style = attribute("style:name").unwrap_or_default(),
            "style:text-properties"
                if attribute("style:text-line-through-style").is_some_and(|line| line != "none") =>
            {
                self.striking_styles.insert(self.style.clone());
            }
            "text:p" | "text:h" | "text:span" => {
                self.in_text += 1;
                let strikes = attribute("text:style-name").is_some_and(|style| self.striking_styles.contains(&style));
                self.spans.push(strikes || self.spans.last() == Some(&true));
            }
            "office:spreadsheet" => self.is_spreadsheet = true,
            // A sheet's name may tell which algorithm it is for.
            "table:table" if self.is_spreadsheet => {
                self.builder.text(&attribute("table:name").unwrap_or_default(), false);
                self.builder.end_paragraph();
            }
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        if matches!(name, "w:t" | "m:t" | "text:p" | "text:h" | "text:span") {
            self.in_text = self.in_text.saturating_sub(1);
            self.spans.pop();
        }
        match name {
            "w:p" | "text:p" | "text:h" => self.builder.end_paragraph(),
            "w:tc" | "table:table-cell" | "table:covered-table-cell" => {
                self.builder.end_cell(self.copies, self.covered)
            }
            "w:tr" | "table:table-row" => self.builder.end_row(),
            _ => {}
        }
    }
}
