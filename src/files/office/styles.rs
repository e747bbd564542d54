//! Named styles, each of which changes a few things in the one that it is based on.

use std::collections::HashMap;

use crate::files::flow::{Font, Look, TextLevel};
use crate::files::paint::{FileColour, Paint};

/// Styles may be based on each other in a circle.
const LONGEST_CHAIN: usize = 32;

/// What a style says. `None` leaves the choice to the style under it.
#[derive(Clone, Copy, Default)]
pub struct Formatting {
    pub strike: Option<bool>,
    pub double_strike: Option<bool>,
    /// A cell's border, from corner to corner.
    pub diagonal: Option<bool>,
    pub hidden: Option<bool>,
    pub level: Option<TextLevel>,
    pub font: Option<Font>,
    pub paint: Paint,
}

impl Formatting {
    pub fn on(background: Option<FileColour>) -> Self {
        Self {
            paint: Paint::on(background),
            ..Self::default()
        }
    }

    pub fn over(self, under: Self) -> Self {
        Self {
            strike: self.strike.or(under.strike),
            double_strike: self.double_strike.or(under.double_strike),
            diagonal: self.diagonal.or(under.diagonal),
            hidden: self.hidden.or(under.hidden),
            level: self.level.or(under.level),
            font: self.font.or(under.font),
            paint: self.paint.over(under.paint),
        }
    }

    pub fn look(self) -> Look {
        Look {
            is_struck: [self.strike, self.double_strike, self.diagonal].contains(&Some(true)),
            is_hidden: self.hidden == Some(true),
            level: self.level.unwrap_or_default(),
            font: self.font.unwrap_or_default(),
            paint: self.paint,
        }
    }
}

/// The level that Word and Excel call so.
pub fn level(alignment: &str) -> TextLevel {
    match alignment {
        "subscript" => TextLevel::Subscript,
        "superscript" => TextLevel::Superscript,
        _ => TextLevel::Baseline,
    }
}

struct NamedStyle<'a> {
    parent: Option<&'a str>,
    format: Formatting,
}

/// By family (paragraph, table…) and name.
#[derive(Default)]
pub struct Styles<'a>(HashMap<(&'a str, &'a str), NamedStyle<'a>>);

impl<'a> Styles<'a> {
    pub fn define(
        &mut self,
        family: &'a str,
        name: &'a str,
        parent: Option<&'a str>,
        format: Formatting,
    ) {
        self.0.insert((family, name), NamedStyle { parent, format });
    }

    pub fn format(&self, family: &str, name: Option<&str>) -> Formatting {
        let style = |name: Option<_>| self.0.get(&(family, name?));
        let chain = std::iter::successors(style(name), |child| style(child.parent));
        chain
            .take(LONGEST_CHAIN)
            .fold(Formatting::default(), |format, style| {
                format.over(style.format)
            })
    }
}
