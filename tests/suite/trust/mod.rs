//! What a sure mark promises, tried on made-up answers and on the product's own tables.
//!
//! The `STYLES_` variables of `styles` work here too. `STYLES_COUNT` is the number of answers that
//! each test starts from, and `STYLES_KEEP` gets a folder for each test.

mod drafts;
mod files;
mod hedged;
mod losses;
mod marks;
mod misread;
mod notations;
mod places;
mod printed;
mod readings;
mod spoil;
mod trial;

use drafts::Source;
use trial::{Case, Trial};

#[test]
fn a_false_claim_never_keeps_a_sure_full_mark() {
    let mut trial = Trial::new("false-claims");
    let cases = trial.cases(Source::Right, 12, spoil::false_claims);
    trial.forbid(&cases, |_, after| after == Some(1.0));
}

#[test]
fn more_mistakes_never_raise_a_sure_mark() {
    let mut trial = Trial::new("more-mistakes");
    let cases = trial.cases(Source::Any, 12, spoil::more_mistakes);
    trial.forbid(&cases, |before, after| before.is_some() && after > before);
}

#[test]
fn a_line_that_claims_nothing_never_lowers_a_sure_mark() {
    let mut trial = Trial::new("asides");
    let cases = trial.cases(Source::Any, 12, spoil::asides);
    trial.forbid(&cases, |before, after| after.is_some() && after < before);
}

#[test]
fn a_right_answer_that_is_sure_has_full_marks() {
    let mut trial = Trial::new("right-answers");
    let cases = trial.cases(Source::Right, 45, |draft, _| vec![Case::untouched(draft)]);
    trial.forbid(&cases, |_, mark| mark.is_some_and(|mark| mark < 1.0));
}

#[test]
fn every_key_and_every_cleanly_filled_sheet_is_sure() {
    let mut trial = Trial::new("keys");
    let drafts = printed::keys_and_sheets(trial.room.path(), &mut trial.dice);
    let cases = Vec::from_iter(
        drafts
            .iter()
            .filter(|draft| draft.is_wanted())
            .map(Case::untouched),
    );
    trial.forbid(&cases, |_, mark| mark != Some(1.0));
}
