//! The equations of LibreOffice and of web pages.

use super::{MathWriter, matrix, operand, separated};
use crate::files::flow::{Look, TextFlow, TextLevel};
use crate::files::paint::{FileColour, Paint};
use crate::files::tree::Element;

/// A whole formula. LibreOffice stores one of several lines as a table of one column.
pub fn formula(math: &Element, look: Look, flow: &mut TextFlow) {
    let content = math.child("semantics").unwrap_or(math);
    let parts: Vec<_> = content
        .children()
        .filter(|part| !part.name.starts_with("annotation"))
        .collect();
    match parts[..] {
        [lines]
            if lines.name == "mtable"
                && lines.children().all(|row| row.children().count() <= 1) =>
        {
            separated(lines.children(), "\n", write, look, flow);
        }
        _ => write(math, look, flow),
    }
}

fn write(element: &Element, look: Look, flow: &mut TextFlow) {
    let colour = |name| element.attribute(name).map(FileColour::parse);
    let look = look.painted(Paint {
        ink: colour("mathcolor"),
        ..Paint::on(colour("mathbackground"))
    });
    let (low, high) = (
        look.at(TextLevel::Subscript),
        look.at(TextLevel::Superscript),
    );
    match element.name.as_str() {
        "mi" | "mn" | "mo" | "mtext" | "ms" => token(element, look, flow),
        "mspace" => flow.space(look),
        "msub" | "munder" | "msubsup" | "munderover" => scripted(element, &[look, low, high], flow),
        "msup" | "mover" => scripted(element, &[look, high], flow),
        "mfrac" => {
            let part: MathWriter = |part, look, flow| operand(part, write, look, flow);
            separated(element.children(), "/", part, look, flow);
        }
        "msqrt" => {
            flow.text("√", look);
            operand(element, children, look, flow);
        }
        "mfenced" => {
            let separator = element.attribute("separators").unwrap_or(",");
            let separator: String = separator.trim().chars().take(1).collect();
            flow.text(element.attribute("open").unwrap_or("("), look);
            separated(element.children(), &separator, write, look, flow);
            flow.text(element.attribute("close").unwrap_or(")"), look);
        }
        "mtable" => {
            let rows: Vec<_> = element
                .children()
                .map(|row| row.children().collect())
                .collect();
            matrix(&rows, write, look, flow);
        }
        "menclose"
            if element
                .attribute("notation")
                .is_some_and(|notation| notation.contains("strike")) =>
        {
            children(element, look.struck(), flow);
        }
        "mphantom" => children(element, look.hidden(), flow),
        "annotation" | "annotation-xml" => {}
        _ => children(element, look, flow),
    }
}

fn children(element: &Element, look: Look, flow: &mut TextFlow) {
    let mut follows_a_word = false;
    for child in element.children() {
        // Two names or numbers in a row are shown apart, but TeX makes a name of each letter.
        let is_word =
            child.name == "mn" || (child.name == "mi" && child.text().trim().chars().count() > 1);
        if is_word && follows_a_word {
            flow.space(look);
        }
        write(child, look, flow);
        follows_a_word = is_word;
    }
}

fn token(element: &Element, look: Look, flow: &mut TextFlow) {
    let text = element.text().replace('\n', " ");
    match element.name.as_str() {
        "mtext" => flow.text(&text, look),
        _ => flow.text(text.trim_matches([' ', '\t']), look),
    }
}

fn scripted(element: &Element, looks: &[Look], flow: &mut TextFlow) {
    for (part, &look) in element.children().zip(looks) {
        write(part, look, flow);
    }
}
