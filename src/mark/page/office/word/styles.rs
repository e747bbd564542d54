//! How Word works out the look of a run, from the styles of its table, its paragraph and itself.

use crate::mark::page::flow::Font;
use crate::mark::page::office::styles::{Format, Styles, level};
use crate::mark::page::tree::Element;

pub struct WordStyles<'a> {
    named: Styles<'a>,
    defaults: Format,
    /// The style of a paragraph that names none.
    normal: Option<&'a str>,
}

impl<'a> WordStyles<'a> {
    pub fn new(part: &'a Element) -> Self {
        let defaults = direct(part.part("docDefaults").part("rPrDefault").part("rPr"));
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
            styles.named.define(
                family,
                name,
                style.setting("basedOn"),
                direct(style.part("rPr")),
            );
            if family == "paragraph" && style.is_set("default") {
                styles.normal = Some(name);
            }
        }
        styles
    }

    pub fn of_table(&self, table: &Element) -> Format {
        self.named
            .format("table", table.part("tblPr").setting("tblStyle"))
    }

    pub fn of_paragraph(&self, paragraph: &Element, cell: Format) -> Format {
        let name = paragraph.part("pPr").setting("pStyle").or(self.normal);
        toggled(self.named.format("paragraph", name), cell)
    }

    pub fn of_run(&self, properties: &Element, paragraph: Format) -> Format {
        let styled = toggled(
            self.named.format("character", properties.setting("rStyle")),
            paragraph,
        );
        direct(properties).over(styled).over(self.defaults)
    }
}

/// From one family of styles to the next, `strike` and `vanish` flip (ECMA-376, 17.7.3).
fn toggled(style: Format, under: Format) -> Format {
    let flip = |asked, current| {
        if asked == Some(true) {
            Some(current != Some(true))
        } else {
            current
        }
    };
    Format {
        strike: flip(style.strike, under.strike),
        hidden: flip(style.hidden, under.hidden),
        ..style.over(under)
    }
}

fn direct(properties: &Element) -> Format {
    Format {
        strike: properties.switch("strike"),
        double_strike: properties.switch("dstrike"),
        diagonal: None,
        hidden: properties.switch("vanish"),
        level: properties.setting("vertAlign").map(level),
        font: properties
            .part("rFonts")
            .attribute("ascii")
            .map(Font::named),
    }
}
