//! The date of the last grade.
//! Moodle writes it in the teacher's language, and reads it back in English alone.
//!
//! A row whose date it cannot read is skipped in silence.
//! The present time would be read, but would let the worksheet replace a newer grade.

use crate::base::name::fold;

const FRENCH_MONTHS: &str =
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre";
const ENGLISH_MONTHS: &str =
    "january february march april may june july august september october november december";

#[derive(Debug, PartialEq, Eq)]
pub enum Date {
    Readable,
    Translated(String),
    Unknown,
}

pub fn for_moodle(cell: &str) -> Date {
    let folded = fold(cell);
    let words: Vec<_> = folded.split(|sign: char| !sign.is_alphabetic()).collect();
    let month = |months: &str| months.split(' ').position(|month| words.contains(&month));
    let numbers = folded.split(|sign: char| !sign.is_ascii_digit());
    let numbers: Vec<u32> = numbers.filter_map(|digits| digits.parse().ok()).collect();
    match (month(FRENCH_MONTHS), &numbers[..]) {
        (Some(month), [day, year, hour, minute]) => Date::Translated(format!(
            "{year}-{:02}-{day:02} {hour:02}:{minute:02}",
            month + 1
        )),
        // There is no grade yet, or the year comes first.
        (_, [] | [1000..=9999, ..]) => Date::Readable,
        _ if month(ENGLISH_MONTHS).is_some() => Date::Readable,
        _ => Date::Unknown,
    }
}
