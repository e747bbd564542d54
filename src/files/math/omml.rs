//! Word's equations, whose brackets and commas are settings and not text.

use super::{matrix, operand, separated};
use crate::files::flow::{Look, TextFlow, TextLevel};
use crate::files::paint;
use crate::files::tree::Element;

pub fn write(element: &Element, look: Look, flow: &mut TextFlow) {
    match element.name.as_str() {
        "r" => run(element, look, flow),
        "d" => delimited(element, look, flow),
        "sub" => children(element, look.at(TextLevel::Subscript), flow),
        "sup" => children(element, look.at(TextLevel::Superscript), flow),
        "limLow" => limit(element, TextLevel::Subscript, look, flow),
        "limUpp" => limit(element, TextLevel::Superscript, look, flow),
        "f" => {
            let has_bar = element.part("fPr").setting("type") != Some("noBar");
            operand(element.part("num"), write, look, flow);
            flow.text(if has_bar { "/" } else { " " }, look);
            operand(element.part("den"), write, look, flow);
        }
        "rad" => {
            write(element.part("deg"), look.at(TextLevel::Superscript), flow);
            flow.text("√", look);
            operand(element.part("e"), write, look, flow);
        }
        "nary" => {
            flow.text(element.part("naryPr").setting("chr").unwrap_or("∫"), look);
            children(element, look, flow);
        }
        "m" => {
            let rows: Vec<_> = element
                .all("mr")
                .map(|row| row.all("e").collect())
                .collect();
            matrix(&rows, write, look, flow);
        }
        "eqArr" => separated(element.all("e"), "\n", write, look, flow),
        "oMathPara" => separated(element.all("oMath"), "\n", write, look, flow),
        "borderBox" if is_crossed(element.part("borderBoxPr")) => {
            children(element, look.struck(), flow)
        }
        "phant" if element.part("phantPr").switch("show") == Some(false) => {
            children(element, look.hidden(), flow)
        }
        "del" | "moveFrom" => {}
        _ => children(element, look, flow),
    }
}

fn limit(element: &Element, level: TextLevel, look: Look, flow: &mut TextFlow) {
    write(element.part("e"), look, flow);
    write(element.part("lim"), look.at(level), flow);
}

fn children(element: &Element, look: Look, flow: &mut TextFlow) {
    element
        .children()
        .for_each(|child| write(child, look, flow));
}

/// A tracked change wraps the inside of a run.
fn run(run: &Element, mut look: Look, flow: &mut TextFlow) {
    for child in run.children() {
        match child.name.as_str() {
            "rPr" => {
                look.is_struck |= child.is_on("strike") || child.is_on("dstrike");
                look.is_hidden |= child.is_on("vanish");
                look = look.painted(paint::office::of_run(child));
            }
            // An ampersand marks where the lines of an array are aligned.
            "t" => flow.text(&child.text().replace('&', ""), look),
            "br" => flow.text("\n", look),
            "ins" | "moveTo" => self::run(child, look, flow),
            _ => {}
        }
    }
}

fn delimited(element: &Element, look: Look, flow: &mut TextFlow) {
    let settings = element.part("dPr");
    let sign = |name, default| {
        settings
            .child(name)
            .map_or(default, |sign| sign.value("val"))
    };
    if settings.part("ctrlPr").child("del").is_some() {
        return children(element, look, flow);
    }
    let signs = settings.part("ctrlPr").part("rPr");
    let mut sign_look = look;
    sign_look.is_struck |= signs.is_on("strike");
    flow.text(sign("begChr", "("), sign_look);
    separated(element.all("e"), sign("sepChr", "|"), write, look, flow);
    flow.text(sign("endChr", ")"), sign_look);
}

fn is_crossed(settings: &Element) -> bool {
    ["strikeH", "strikeBLTR", "strikeTLBR"]
        .iter()
        .any(|line| settings.is_on(line))
}
