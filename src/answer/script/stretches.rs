//! The runs of lines between two titles or tables, which may be the steps of a search.

use super::ScriptPiece;
use crate::answer::rate::mostly;

use crate::answer::Section;
use crate::answer::fragment::Fragment;
use crate::answer::lexicon::Lexicon;
use crate::answer::shape::fields::Fields;
use crate::answer::shape::steps::{self, Steps};
use crate::answer::shape::{TextLine, fold};
use crate::answer::token::{Lexeme, NumberStyle, Token, Tokens};
use crate::files::Location;

/// Replaces by a section each run of lines that holds the steps of a search.
pub(super) fn with_steps(pieces: Vec<ScriptPiece>, lexicon: &Lexicon) -> Vec<ScriptPiece> {
    let (mut done, mut stretch) = (Vec::new(), Vec::new());
    for piece in pieces {
        match piece {
            ScriptPiece::Line(line) if !line.is_title() => stretch.push(line),
            other => {
                done.extend(read_stretch(std::mem::take(&mut stretch), lexicon));
                done.push(other);
            }
        }
    }
    done.extend(read_stretch(stretch, lexicon));
    done
}

/// A run of steps, and the answers that it holds.
type StepRun = (Steps, Vec<Section>);

fn find(fields: &[Fields], locations: &[Location], lexicon: &Lexicon) -> Vec<StepRun> {
    let read = |mut steps: Steps| {
        fold::tidy(&mut steps.table, lexicon);
        let mut sections = Section::read(&steps.table, lexicon);
        sections
            .iter_mut()
            .for_each(|section| section.is_of_steps = true);

        (!sections.is_empty()).then_some((steps, sections))
    };
    let has_frontier =
        |found: &[StepRun]| found.iter().any(|(_, sections)| sections[0].has_frontier());
    let numbered = steps::numbered(fields, locations, lexicon);
    let numbered: Vec<_> = numbered.into_iter().filter_map(read).collect();
    if has_frontier(&numbered) {
        return numbered;
    }
    let recurring = Vec::from_iter(steps::recurring(fields, locations, lexicon).and_then(read));
    if has_frontier(&recurring) || numbered.is_empty() {
        recurring
    } else {
        numbered
    }
}

/// Whether it is one search, with its pops and its frontier, and no doubt.
fn is_clear(found: &[StepRun]) -> bool {
    let [(_, sections)] = found else { return false };
    let has_pops = sections[0]
        .layout
        .iter()
        .any(|layout| layout.has_popped_column);
    has_pops && sections[0].has_frontier() && sections[0].doubts.is_empty()
}

/// Where the frontier has no numbers, the workings are all that gives them.
fn has_priorities(found: &[StepRun]) -> bool {
    /// The share of entries with a number. The others may have lost theirs by a slip.
    const MOST: f64 = 0.7;
    let layouts = found.iter().flat_map(|(_, sections)| &sections[0].layout);
    let frontiers = layouts
        .flat_map(|layout| &layout.rows)
        .flat_map(|row| &row.frontier);
    mostly(
        frontiers
            .flat_map(|written| &written.cell.items)
            .map(|item| !item.numbers.is_empty()),
        MOST,
    )
}

/// `f(C) = 7 + 6 = 13` or `C: f = 7 + 6`, on the way to a step's frontier.
fn is_working(line: &Fragment, lexicon: &Lexicon) -> bool {
    if !line.contains('+') {
        return false;
    }
    let tokens = Tokens::read(line, lexicon, NumberStyle::Valued);
    let is_sum =
        |lexeme: &Lexeme| matches!(lexeme.token, Token::Number(number) if number.terms.is_some());
    let first = tokens
        .lexemes
        .iter()
        .find(|lexeme| lexeme.token.state().is_some());
    first.is_some_and(|first| {
        first.atoms.start <= 3
            && tokens.atoms[..first.atoms.start]
                .iter()
                .all(|atom| atom.folded.len() == 1)
    }) && tokens.states().count() == 1
        && tokens.lexemes.iter().any(is_sum)
}

fn fields(lines: &[TextLine], lexicon: &Lexicon) -> Vec<Fields> {
    let read = |line: &TextLine| {
        line.fields
            .clone()
            .unwrap_or_else(|| Fields::read(&line.text, lexicon))
    };
    let mut fields: Vec<_> = lines.iter().map(read).collect();
    // A state that looks like a step's marker is one only under the label that counts the steps.
    let counter = steps::step_label(&fields, lexicon).map(str::to_owned);
    for (own, line) in fields.iter_mut().zip(lines) {
        let label = own.marker.as_ref().map(|(label, _)| label);
        if own.is_marker_a_state && label.is_some() && label != counter.as_ref() {
            *own = Fields::with_no_marker(&line.text, lexicon);
        }
    }
    fields
}

/// The steps in `lines`, with the workings left out if that makes them clear.
fn runs(lines: &[TextLine], lexicon: &Lexicon) -> Vec<StepRun> {
    let mut fields = fields(lines, lexicon);
    let locations: Vec<_> = lines.iter().map(|line| line.at.clone()).collect();
    let found = find(&fields, &locations, lexicon);
    let workings: Vec<_> = lines
        .iter()
        .map(|line| is_working(&line.text, lexicon))
        .collect();
    if is_clear(&found) || !workings.windows(2).any(|pair| pair[0] && pair[1]) {
        return found;
    }
    for index in (0..lines.len()).filter(|&index| workings[index]) {
        fields[index] = Fields::default();
    }
    let without = find(&fields, &locations, lexicon);
    if is_clear(&without) && has_priorities(&without) {
        without
    } else {
        found
    }
}

fn read_stretch(lines: Vec<TextLine>, lexicon: &Lexicon) -> Vec<ScriptPiece> {
    if lines.len() < 2 {
        return lines.into_iter().map(ScriptPiece::Line).collect();
    }
    let (mut done, mut runs) = (Vec::new(), runs(&lines, lexicon).into_iter().peekable());
    for (index, line) in lines.into_iter().enumerate() {
        if let Some((steps, sections)) = runs.next_if(|run| run.0.lines.end == index + 1) {
            done.extend(sections.into_iter().map(Box::new).map(ScriptPiece::Section));
            done.push(ScriptPiece::Line(TextLine::new(line.at, steps.rest)));
        } else if runs.peek().is_none_or(|run| index < run.0.lines.start) {
            done.push(ScriptPiece::Line(line));
        }
    }
    done
}
