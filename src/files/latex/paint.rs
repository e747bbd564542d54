//! The commands that colour, shrink or move a text, and so may hide it.

use super::super::flow::{Look, centimetres, points};
use super::super::paint::{FileColour, Paint, is_off_page};
use super::tokens::signs;
use super::{GroupKind, LatexReader};

impl LatexReader<'_> {
    /// Whether it is one of them.
    pub(super) fn paint_command(&mut self, name: &str) -> bool {
        let mut look = self.look();
        match name {
            "color" | "textcolor" => look.paint.ink = Some(self.colour()),
            "colorbox" | "cellcolor" | "pagecolor" => look.paint.background = Some(self.colour()),
            "fcolorbox" => {
                let _frame = self.colour();
                look.paint.background = Some(self.colour());
            }
            "rowcolor" => {
                look.paint.background = Some(self.colour());
                if let Some(table) = self.table() {
                    table.background = look.paint.background;
                }
            }
            "definecolor" => {
                self.tokens.option();
                let [name, model, value] = [(); 3].map(|()| self.tokens.word());
                self.colours.insert(name, in_model(&model, &value));
            }
            "colorlet" => {
                let (name, colour) = (self.tokens.word(), self.colour());
                self.colours.insert(name, colour);
            }
            "fontsize" => {
                let size = self.tokens.word();
                look.paint.points = size.parse().ok().or(points(&size));
                self.tokens.argument();
            }
            "scalebox" => {
                look.paint = look.paint.scaled(self.tokens.word().parse().unwrap_or(1.0));
                self.tokens.option();
            }
            "transparent" | "texttransparent" => {
                look.paint.opacity = self.tokens.word().parse().ok()
            }
            "hspace" | "vspace" => {
                self.tokens.skip_arguments(0);
                let shift = centimetres(&self.tokens.word()).unwrap_or(0.0);
                // Room that is left below only starts a new page.
                look.is_hidden |= is_off_page(shift) && (name == "hspace" || shift < 0.0);
            }
            _ => return false,
        }
        if name.starts_with("text") || name.ends_with("box") {
            self.enclose(look, GroupKind::Braces);
        } else {
            self.declare(look);
        }
        true
    }

    /// It lasts to the end of the group, or of the cell.
    fn declare(&mut self, look: Look) {
        *self
            .groups
            .last_mut()
            .map_or(&mut self.outer, |group| &mut group.look) = look;
    }

    /// A colour that was declared in a cell ends with it.
    pub(super) fn start_cell(&mut self) {
        let around = self
            .groups
            .iter()
            .rev()
            .nth(1)
            .map_or(self.outer, |group| group.look);
        let background = self.table().and_then(|table| table.background);
        self.declare(around.painted(Paint::on(background)));
    }

    /// From `[RGB]{9,9,9}`, `{white}`, or a mix such as `{black!5}` or `{red!50!blue}`.
    fn colour(&mut self) -> FileColour {
        let (model, value) = (self.tokens.option(), self.tokens.word());
        if let Some(model) = model {
            return in_model(&signs(&model), &value);
        }
        let named = |name: &str| {
            self.colours
                .get(name)
                .copied()
                .unwrap_or_else(|| FileColour::parse(name))
        };
        let mut parts = value.split('!');
        let mut colour = named(parts.next().unwrap_or_default());
        while let Some(percent) = parts.next() {
            let other = parts.next().map_or(FileColour::WHITE, named);
            colour = colour.mixed(percent.parse().unwrap_or(100.0) / 100.0, other);
        }
        colour
    }
}

fn in_model(model: &str, value: &str) -> FileColour {
    let numbers: Vec<f64> = value
        .split(',')
        .filter_map(|number| number.parse().ok())
        .collect();
    match (model, &numbers[..]) {
        ("HTML", _) => FileColour::parse(value),
        ("rgb" | "gray", _) => FileColour::of_shares(&numbers),
        ("RGB", &[red, green, blue]) => {
            FileColour::of_shares(&[red, green, blue].map(|part| part / 255.0))
        }
        ("cmyk", &[cyan, magenta, yellow, black]) => {
            FileColour::of_shares(&[cyan, magenta, yellow].map(|part| 1.0 - part - black))
        }
        _ => FileColour::Unknown,
    }
}
