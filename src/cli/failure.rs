//! Errors and notes on standard error.

use std::io::Write;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::errors;
use crate::base::diagnostic::{Diagnostic, Severity, Source, Span};
use crate::base::lang::Phrase;
use crate::base::message::{Message, labelled};
use crate::base::name::{is_hidden, printable};

pub fn say(text: &str) {
    // With standard error closed, the error cannot be reported.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// What went wrong on the disk, from the file that it concerns to the system's own reason.
pub fn cause(error: &anyhow::Error) -> Message {
    let worded =
        |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<std::io::Error>() {
            Some(error) => Message::from(error),
            None => cause.to_string().into(),
        };
    let causes = error.chain().rev().map(worded);
    causes
        .reduce(|inner, outer| labelled(outer, inner))
        .unwrap_or_else(|| error.to_string().into())
}

pub fn print(diagnostic: &Diagnostic) {
    let (lang, source) = (diagnostic.lang, diagnostic.source.as_ref());
    let word = |message: &Message| printable(&message.word(lang));
    let (level, name) = match diagnostic.severity {
        Severity::Error => (Level::ERROR, Phrase("error", "erreur")),
        Severity::Stopped => (Level::ERROR, Phrase("stopped", "arrêt")),
        Severity::Warning => (Level::WARNING, Phrase("warning", "attention")),
        Severity::Note => (Level::NOTE, Phrase("note", "remarque")),
    };
    let title = level
        .with_name(lang.pick(name))
        .primary_title(word(&diagnostic.cause));
    let other = |rank: usize| (rank > 0).then(|| word(&errors::the_other_one()));
    let spans = diagnostic.spans.iter().enumerate();
    let snippets = spans.filter_map(|(rank, place)| Some(snippet(source?, place, other(rank))));
    let level = Level::HELP.with_name(lang.pick(Phrase("help", "aide")));
    let help = diagnostic.help.as_ref().map(|own| level.message(word(own)));
    say(&Renderer::styled().render(&[Group::with_title(title).elements(snippets).elements(help)]));
}

/// The line on which `place` starts, or as much of it as is near. `other` labels a second place.
fn snippet(
    source: &Source,
    place: &Span,
    other: Option<String>,
) -> Snippet<'static, Annotation<'static>> {
    const NEAR: usize = 2000;
    let text = &source.text;
    let start = text.floor_char_boundary(place.start.min(text.trim_end().len()));
    let from = text[..start]
        .rfind('\n')
        .map_or(0, |end| end + 1)
        .max(text.floor_char_boundary(start.saturating_sub(NEAR)));
    let to = text[start..]
        .find(['\r', '\n'])
        .map_or(text.len(), |length| start + length)
        .min(text.floor_char_boundary(start + NEAR));
    let end = text.ceil_char_boundary(place.end.clamp(start, to));
    let clean = |part: &str| part.replace(|letter| letter != '\t' && is_hidden(letter), "\u{fffd}");
    let (before, marked) = (clean(&text[from..start]), clean(&text[start..end]));
    let kind = if other.is_some() {
        AnnotationKind::Context
    } else {
        AnnotationKind::Primary
    };
    let annotation = kind
        .span(before.len()..before.len() + marked.len())
        .label(other);
    Snippet::source(before + &marked + &clean(&text[end..to]))
        .line_start(text[..start].matches('\n').count() + 1)
        .path(printable(&source.name))
        .annotation(annotation)
}
