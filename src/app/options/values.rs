//! From what is typed to the value of an option.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::app::presentation::Format;
use crate::base::cost::Cost;
use crate::base::keyword::{Keyword, canonical};
use crate::base::message::{Message, message, messages, use_one_of};
use crate::base::name::closest;
use crate::engine::rules::Duplicates;
use crate::engine::trace::TurnRange;
use crate::study::Runs;
use crate::study::exercise::Seed;

const MAX_WEIGHT: Cost = Cost::whole(1000);

/// The error says what to write.
type Read<T> = Result<T, Message>;

pub trait ValueParser<T> {
    fn read(&self, typed: &OsStr) -> Read<T>;

    /// The values, if they are a closed list.
    fn choices(&self) -> Vec<&'static str> {
        Vec::new()
    }
}

impl<T, F: Fn(&str) -> Read<T>> ValueParser<T> for F {
    fn read(&self, typed: &OsStr) -> Read<T> {
        self(&typed.to_string_lossy())
    }
}

/// A path, which need not be Unicode.
pub struct AnyPath;

impl ValueParser<PathBuf> for AnyPath {
    fn read(&self, typed: &OsStr) -> Read<PathBuf> {
        if typed.is_empty() {
            Err(message!("write a name", "écrivez un nom"))
        } else {
            Ok(typed.into())
        }
    }
}

pub struct KeywordParser;

impl<K: Keyword> ValueParser<K> for KeywordParser {
    fn read(&self, typed: &OsStr) -> Read<K> {
        let typed = typed.to_string_lossy();
        let all = || Message::list(K::words());
        K::from_word(&typed).ok_or_else(|| suggestion(&typed, K::words().collect(), all()))
    }

    fn choices(&self) -> Vec<&'static str> {
        K::words().collect()
    }
}

/// The nearest of `choices`, if there is one, and then `all` the values.
fn suggestion(typed: &str, choices: Vec<&str>, all: Message) -> Message {
    match closest(typed, choices) {
        Some(nearest) => nearest_among(nearest, all),
        None => use_one_of(all),
    }
}

/// Reads any format, so that a command can say why it lacks one,
/// but suggests only those that it has.
pub enum Formats {
    OfReports,
    OfSheets,
}

impl ValueParser<Format> for Formats {
    fn read(&self, typed: &OsStr) -> Read<Format> {
        let typed = typed.to_string_lossy();
        Format::from_word(&typed).ok_or_else(|| {
            let all = match self {
                Self::OfReports => {
                    and_special_formats(Message::list(Format::common().map(|format| format.word())))
                }
                Self::OfSheets => Message::list(self.choices()),
            };
            suggestion(&typed, self.choices(), all)
        })
    }

    fn choices(&self) -> Vec<&'static str> {
        match self {
            Self::OfReports => Format::common()
                .chain([Format::Svg, Format::Gradescope])
                .map(Keyword::word)
                .collect(),
            Self::OfSheets => Format::OF_SHEETS.map(Keyword::word).into(),
        }
    }
}

/// A rule for duplicates, or one of the two words of problem sheets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DuplicatesAsked {
    Rule(Duplicates),
    /// Which rule that is depends on the frontier.
    Graph,
}

pub struct DuplicatesWord;

impl ValueParser<DuplicatesAsked> for DuplicatesWord {
    fn read(&self, typed: &OsStr) -> Read<DuplicatesAsked> {
        match canonical(&typed.to_string_lossy()).as_str() {
            "tree" => Ok(DuplicatesAsked::Rule(Duplicates::Path)),
            "graph" => Ok(DuplicatesAsked::Graph),
            _ => KeywordParser.read(typed).map(DuplicatesAsked::Rule),
        }
    }

    fn choices(&self) -> Vec<&'static str> {
        Duplicates::words().chain(["tree", "graph"]).collect()
    }
}

messages! {
    and_special_formats(common) {
        "{common}; for a figure, svg; for `check`, gradescope", "{common} ; pour une figure, svg ; pour `check`, gradescope"
    }
    nearest_among(nearest, all) {
        "did you mean `{nearest}`? The values are {all}", "vouliez-vous dire `{nearest}` ? Les valeurs sont {all}"
    }
    write_positive() { "write a number above 0", "écrivez un nombre supérieur à 0" }
    write_number(least, most) {
        "write a number from {least} to {most}", "écrivez un nombre de {least} à {most}"
    }
    write_whole(least, most) {
        "write a whole number from {least} to {most}", "écrivez un nombre entier de {least} à {most}"
    }
}

pub fn whole<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Read<T>
where
    T: std::str::FromStr + PartialOrd + Copy + Into<Message>,
{
    move |typed| {
        let number = typed
            .trim()
            .parse()
            .ok()
            .filter(|number| range.contains(number));
        number.ok_or_else(|| write_whole(*range.start(), *range.end()))
    }
}

pub fn text(typed: &str) -> Read<String> {
    Ok(typed.to_owned())
}

pub fn boolean(typed: &str) -> Read<bool> {
    canonical(typed).parse().or(Err(message!(
        "write true or false",
        "écrivez true ou false"
    )))
}

/// A number, with a decimal point or a decimal comma.
pub fn real(typed: &str) -> Read<f64> {
    let number = typed
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite());
    number.ok_or(message!("write a number", "écrivez un nombre"))
}

pub fn positive(typed: &str) -> Read<f64> {
    let number = real(typed).ok().filter(|&number| number > 0.0);
    number.ok_or_else(write_positive)
}

/// The mark of a right paper.
pub fn maximum(typed: &str) -> Read<f64> {
    let number = real(typed).ok().filter(|own| (1.0..=1e3).contains(own));
    number.ok_or_else(|| write_number(1u32, 1000u32))
}

pub fn factor(typed: &str) -> Read<f64> {
    let number = positive(typed).ok().filter(|&factor| factor <= 1.0);
    number.ok_or(message!(
        "write a number above 0 and at most 1",
        "écrivez un nombre supérieur à 0, et au plus 1"
    ))
}

pub fn weight(typed: &str) -> Read<Cost> {
    let weight = typed
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|&weight| weight <= MAX_WEIGHT);
    weight.ok_or_else(|| write_number(Cost::ZERO, MAX_WEIGHT))
}

/// In bytes.
pub fn size(typed: &str) -> Read<u64> {
    let size = typed.parse().map(|size: bytesize::ByteSize| size.as_u64());
    size.or(Err(message!(
        "write a size, such as 500MB or 4GiB",
        "écrivez une taille, comme 500MB ou 4GiB"
    )))
}

/// `all`, `5`, `3..8`, `3..` or `..8`.
pub fn turns(typed: &str) -> Read<TurnRange> {
    if typed.eq_ignore_ascii_case("all") {
        return Ok(TurnRange::ALL);
    }
    let dashed = typed.split_once('-').filter(|(from, _)| !from.is_empty());
    let (from, to) = typed.split_once("..").or(dashed).unwrap_or((typed, typed));
    let end = |digits: &str, open| {
        if digits.is_empty() {
            Some(open)
        } else {
            digits.trim().parse().ok()
        }
    };
    match (end(from, 0), end(to, u64::MAX)) {
        (Some(from), Some(to)) if from <= to => Ok(TurnRange { from, to }),
        _ => Err(message!(
            "write a range like 3..8, one turn like 5, or all",
            "écrivez un intervalle comme 3..8, un tour comme 5, ou all"
        )),
    }
}

pub fn runs(typed: &str) -> Read<Runs> {
    match typed.parse() {
        _ if typed.eq_ignore_ascii_case("all") => Ok(Runs::All),
        Ok(count @ 1..) => Ok(Runs::Count(count)),
        _ => Err(message!(
            "write a number of runs, or all",
            "écrivez un nombre d’essais, ou all"
        )),
    }
}

pub fn seed(typed: &str) -> Read<Seed> {
    typed.trim_matches('"').parse().map(Seed).or(Err(message!(
        "a seed is a whole number below 2^128, such as the one in an exam's exam.toml",
        "une graine est un nombre entier inférieur à 2^128, comme celui du fichier exam.toml d’un examen"
    )))
}
