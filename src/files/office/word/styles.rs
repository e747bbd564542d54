//! How Word works out the look of a run, from the styles of its table, its paragraph and itself.

use crate::files::flow::Font;
use crate::files::office::styles::{Formatting, Styles, level};
use crate::files::paint::office::{of_run, shading};
use crate::files::paint::{FileColour, is_off_page};
use crate::files::tree::Element;

pub struct WordStyles<'a> {
    named: Styles<'a>,
    defaults: Formatting,
    /// The style of a paragraph that names none.
    normal: Option<&'a str>,
}

impl<'a> WordStyles<'a> {
    pub fn new(part: &'a Element, paper: Option<FileColour>) -> Self {
        let defaults = direct(part.part("docDefaults").part("rPrDefault").part("rPr"))
            .over(Formatting::on(paper));
        let mut styles = Self {
            named: Styles::default(),
            defaults,
            normal: None,
        };
        for style in part.all("style") {
            let Some(name) = style.attribute("styleId") else {
                continue;
            };
            let family = style.attribute("type").unwrap_or("paragraph");
            styles
                .named
                .define(family, name, style.setting("basedOn"), of_style(style));
            // What a table's style says of its first row, or of its first column.
            for part in style.all("tblStylePr") {
                let place = part.value("type");
                styles
                    .named
                    .define(place, name, style.setting("basedOn"), of_style(part));
            }
            if family == "paragraph" && style.is_set("default") {
                styles.normal = Some(name);
            }
        }
        styles
    }

    /// `places` are those of `firstRow` and `firstCol` that the cell is in.
    pub fn of_cell(&self, table: &Element, places: &[&str], cell: &Element) -> Formatting {
        let settings = table.part("tblPr");
        let styled = |family| self.named.format(family, settings.setting("tblStyle"));
        let whole = Formatting::on(shading(settings)).over(styled("table"));
        let is_on = |place: &&&str| {
            let switch = if **place == "firstRow" {
                "firstRow"
            } else {
                "firstColumn"
            };
            !matches!(
                settings.part("tblLook").attribute(switch),
                Some("0" | "false")
            )
        };
        let format = places
            .iter()
            .filter(is_on)
            .fold(whole, |under, place| styled(place).over(under));
        Formatting::on(shading(cell.part("tcPr"))).over(format)
    }

    pub fn of_paragraph(&self, paragraph: &Element, cell: Formatting) -> Formatting {
        const TWIPS_PER_CENTIMETRE: f64 = 567.0;
        let settings = paragraph.part("pPr");
        let name = settings.setting("pStyle").or(self.normal);
        let mut format = Formatting::on(shading(settings))
            .over(toggled(self.named.format("paragraph", name), cell));
        let indent = ["left", "start"]
            .iter()
            .find_map(|side| settings.part("ind").attribute(side)?.parse::<f64>().ok());
        if indent.is_some_and(|twips| twips < 0.0 && is_off_page(twips / TWIPS_PER_CENTIMETRE)) {
            format.hidden = Some(true);
        }
        format
    }

    pub fn of_run(&self, properties: &Element, paragraph: Formatting) -> Formatting {
        let styled = toggled(
            self.named.format("character", properties.setting("rStyle")),
            paragraph,
        );
        direct(properties).over(styled).over(self.defaults)
    }
}

/// From one family of styles to the next, `strike` and `vanish` flip (ECMA-376, 17.7.3).
fn toggled(style: Formatting, under: Formatting) -> Formatting {
    let flip = |asked, current| {
        if asked == Some(true) {
            Some(current != Some(true))
        } else {
            current
        }
    };
    Formatting {
        strike: flip(style.strike, under.strike),
        hidden: flip(style.hidden, under.hidden),
        ..style.over(under)
    }
}

fn of_style(style: &Element) -> Formatting {
    let background = ["pPr", "tcPr", "tblPr"]
        .iter()
        .find_map(|part| shading(style.part(part)));
    direct(style.part("rPr")).over(Formatting::on(background))
}

fn direct(properties: &Element) -> Formatting {
    Formatting {
        strike: properties.switch("strike"),
        double_strike: properties.switch("dstrike"),
        diagonal: None,
        hidden: properties.switch("vanish"),
        level: properties.setting("vertAlign").map(level),
        font: properties
            .part("rFonts")
            .attribute("ascii")
            .map(Font::named),
        paint: of_run(properties),
    }
}
