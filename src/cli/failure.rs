//! Errors and notes on standard error.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Exit;
use crate::problem::file::{Fault, Span};
use crate::base::name::{is_hidden, printable};

/// A fault, with the text that its places point into.
#[derive(Debug, thiserror::Error)]
#[error("{fault}")]
pub struct Located {
    pub fault: Fault,
    pub file: String,
    pub text: String,
}

/// A limit that leaves nothing to show.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OverLimit(pub Fault);

pub fn report(error: &anyhow::Error) -> Exit {
    if let Some(located) = error.downcast_ref::<Located>() {
        print(Level::ERROR, &located.fault, located.snippets());
    } else if let Some(OverLimit(fault)) = error.downcast_ref() {
        stopped(fault);
        return Exit::Limit;
    } else if let Some(fault) = error.downcast_ref::<Fault>() {
        print(Level::ERROR, fault, Vec::new());
    } else {
        print(Level::ERROR, &Fault::new(format!("{error:#}"), ""), Vec::new());
    }
    Exit::BadInput
}

/// Says what stopped a run, and how to go further.
pub fn stopped(fault: &Fault) {
    print(Level::ERROR.with_name("stopped"), fault, Vec::new());
}

/// Says what a run did unasked, or left for the user to do.
pub fn note(fault: &Fault) {
    print(Level::NOTE, fault, Vec::new());
}

fn print(level: Level, fault: &Fault, snippets: Vec<Snippet<annotate_snippets::Annotation>>) {
    let help = (!fault.mend.is_empty()).then(|| Level::HELP.message(printable(&fault.mend)));
    let group = Group::with_title(level.primary_title(printable(&fault.cause))).elements(snippets).elements(help);
    // With standard error closed, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

impl Located {
    pub fn warn(&self) {
        print(Level::WARNING, &self.fault, self.snippets());
    }

    fn snippets(&self) -> Vec<Snippet<'_, annotate_snippets::Annotation<'_>>> {
        let kinds = std::iter::once(AnnotationKind::Primary).chain(std::iter::repeat(AnnotationKind::Context));
        self.fault.places.iter().zip(kinds).map(|(place, kind)| self.snippet(place, kind)).collect()
    }

    /// The line on which `place` starts, or as much of it as is near.
    fn snippet(&self, place: &Span, kind: AnnotationKind) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
        const NEAR: usize = 2000;
        let text = &self.text;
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
        let annotation = kind.span(before.len()..before.len() + marked.len());
        let annotation =
            if kind == AnnotationKind::Context { annotation.label("the other one is here") } else { annotation };
        Snippet::source(before + &marked + &clean(&text[end..to]))
            .line_start(text[..start].matches('\n').count() + 1)
            .path(printable(&self.file))
            .annotation(annotation)
    }
}
