//! The settings that colour, shrink or move a text, and so may hide it.

use super::super::flow::{Look, centimetres, points};
use super::super::paint::{FileColour, Paint, is_off_page, share};
use super::syntax::{TypstArgument, TypstNode};
use super::{TypstReader, named, placed};

impl<'a> TypstReader<'a> {
    /// The look of what a call holds, or of what follows it in a `set` rule.
    pub(super) fn look_within(
        &self,
        function: &str,
        arguments: &[TypstArgument<'a>],
        mut look: Look,
    ) -> Look {
        let fill = named(arguments, "fill").and_then(|fill| self.colour(fill));
        let number = |node: &TypstNode<'a>| match self.value(node) {
            TypstNode::Number(number) => Some(number),
            _ => None,
        };
        let numbers = |names: [&'static str; 2]| {
            let given = arguments
                .iter()
                .filter(move |argument| argument.name.is_empty() || names.contains(&argument.name));
            given.filter_map(|argument| number(&argument.value))
        };
        match function {
            "text" => {
                let unnamed = placed(arguments)
                    .filter_map(|node| self.colour(node))
                    .find(|&colour| colour != FileColour::Unknown);
                look.paint.ink = fill.or(unnamed).or(look.paint.ink);
                for size in numbers(["size"; 2]) {
                    match size
                        .strip_suffix("em")
                        .and_then(|factor| factor.parse().ok())
                    {
                        Some(factor) => look.paint = look.paint.scaled(factor),
                        None => look.paint.points = points(size),
                    }
                }
            }
            "scale" => {
                let least = numbers(["x", "y"])
                    .filter_map(|factor| share(factor, 1.0))
                    .map(f64::abs)
                    .fold(1.0, f64::min);
                look.paint = look.paint.scaled(least);
            }
            "move" => {
                look.is_hidden |= numbers(["dx", "dy"])
                    .filter_map(centimetres)
                    .any(is_off_page)
            }
            "hide" => look.is_hidden = true,
            "strike" | "cancel" => look.is_struck = true,
            // A table's fill may differ from cell to cell.
            "table" | "grid" if fill == Some(FileColour::Unknown) => {}
            _ => look = look.painted(Paint::on(fill)),
        }
        look
    }

    pub(super) fn colour(&self, node: &TypstNode<'a>) -> Option<FileColour> {
        let (name, arguments) = match self.value(node) {
            TypstNode::Name("none" | "auto") => return None,
            TypstNode::Name(name) => return Some(FileColour::parse(name)),
            TypstNode::Call {
                name, arguments, ..
            } => (name, arguments),
            _ => return Some(FileColour::Unknown),
        };
        let parts = placed(&arguments).filter_map(|part| match part {
            TypstNode::Number(number) => share(number, 255.0),
            _ => None,
        });
        let parts: Vec<_> = parts.collect();
        let function = name.split_once('.').unwrap_or(("", name));
        Some(match (function, placed(&arguments).next(), &parts[..]) {
            ((_, "rgb"), Some(TypstNode::Text(digits)), _) => FileColour::parse(digits),
            ((_, "rgb" | "luma"), ..) => FileColour::of_shares(&parts),
            ((base, "lighten"), _, &[part]) => {
                FileColour::WHITE.mixed(part, FileColour::parse(base))
            }
            ((base, "darken"), _, &[part]) => {
                FileColour::BLACK.mixed(part, FileColour::parse(base))
            }
            ((base, "transparentize"), _, &[part]) => {
                FileColour::Rgba([0; 4]).mixed(part, FileColour::parse(base))
            }
            _ => FileColour::Unknown,
        })
    }
}
