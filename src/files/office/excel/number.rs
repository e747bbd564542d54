//! A number as its cell shows it. Thousands are not set apart, since a comma also ends an entry.

use crate::files::office::dates::{self, UNSURE};
use crate::files::paint::FileColour;

/// Excel allows no longer format.
const LONGEST_FORMAT: usize = 255;
/// The most digits that a cell with no format shows.
const GENERAL_DIGITS: usize = 11;

/// The formats that a file names by a number alone (ECMA-376, 18.8.30).
pub fn built_in(id: usize) -> &'static str {
    match id {
        1 | 3 | 37 | 38 => "0",
        2 | 4 | 39 | 40 => "0.00",
        9 => "0%",
        10 => "0.00%",
        12 | 13 => "# ?/?",
        // The order of 14 and 22 is that of the reader's country.
        14 | 15 | 22 | 27..=31 | 34..=36 | 50..=58 => "d-m-y",
        16 => "d-m",
        17 => "m-y",
        18 | 19 => "h:mm AM/PM",
        20 => "h:mm",
        21 | 32 | 33 | 45..=47 => "h:mm:ss",
        _ => "",
    }
}

/// A fourth section is for text, which only shows where it has an `@`.
pub fn hides_text(format: &str) -> bool {
    format
        .split(';')
        .nth(3)
        .is_some_and(|section| !section.contains('@') && !section.contains("General"))
}

/// The colour that a format puts in place of the font's.
pub fn ink(format: &str) -> Option<FileColour> {
    let format = format
        .get(..LONGEST_FORMAT)
        .unwrap_or(format)
        .to_ascii_lowercase();
    (format.contains("[white]") || format.contains("[color2]")).then_some(FileColour::WHITE)
}

/// `epoch` is the number that the workbook's day 0 has when days are counted from 1900.
pub fn shown(value: &str, format: &str, epoch: f64) -> String {
    let Ok(number) = value.trim().parse::<f64>() else {
        return value.to_owned();
    };
    if format.len() > LONGEST_FORMAT || format.is_empty() {
        return general(number);
    }
    // The sections are for positive numbers, negative ones, and zero.
    let sections: Vec<_> = format.split(';').collect();
    let (section, number) = match sections[..] {
        [_, negative, ..] if number < 0.0 => (negative, -number),
        [_, _, zero, ..] if number == 0.0 => (zero, number),
        _ => (sections[0], number),
    };
    let Pattern {
        before,
        digits,
        after,
    } = Pattern::new(section);
    let digits = if digits.is_empty() {
        digits
    } else if digits.contains('?') && section.contains('/') {
        return format!("{}{UNSURE}", general(number));
    } else if digits.contains("general") || digits.contains(['@', 'e', '?']) {
        general(number)
    } else if digits.contains(['d', 'y']) {
        return date(number + epoch, &digits);
    } else if digits.contains(['h', 'm', 's']) {
        return dates::time(
            number * 86_400.0,
            matches!(digits.as_str(), "hmm" | "hhmm" | "mm"),
        );
    } else if digits.contains(['0', '#']) {
        let scale = if after.contains('%') { 100.0 } else { 1.0 };
        fixed(number * scale, &digits)
    } else {
        general(number)
    };
    before + &digits + &after
}

/// A format's signs for the number, and the text around them.
#[derive(Default)]
struct Pattern {
    before: String,
    digits: String,
    after: String,
}

impl Pattern {
    fn new(section: &str) -> Self {
        let mut pattern = Self::default();
        let mut signs = section.chars();
        while let Some(sign) = signs.next() {
            let text = if pattern.digits.is_empty() {
                &mut pattern.before
            } else {
                &mut pattern.after
            };
            match sign {
                '"' => text.extend(signs.by_ref().take_while(|&sign| sign != '"')),
                '\\' => text.extend(signs.next()),
                // A colour or a locale, then two kinds of padding.
                '[' => drop(signs.find(|&sign| sign == ']')),
                '_' | '*' => drop(signs.next()),
                '0' | '#' | '?' | '.' | ',' | '@' | 'a'..='z' | 'A'..='Z' => {
                    pattern.digits.push(sign.to_ascii_lowercase());
                }
                _ => text.push(sign),
            }
        }
        pattern
    }
}

fn general(number: f64) -> String {
    if number.fract() == 0.0 {
        return number.to_string();
    }
    format!("{number:.*e}", GENERAL_DIGITS - 1)
        .parse()
        .unwrap_or(number)
        .to_string()
}

/// After the point, `0` is a digit that always shows, and `#` one that shows if it is needed.
fn fixed(number: f64, digits: &str) -> String {
    let decimals = digits.split_once('.').map_or("", |(_, decimals)| decimals);
    let least = decimals.matches('0').count();
    let most = decimals.matches(['0', '#']).count();
    let scale = 10f64.powi(most as i32);
    // Halves go up, even those that binary holds a little short, as it does 1.005.
    let rounded = (number * scale * (1.0 + 4.0 * f64::EPSILON)).round() / scale;
    let mut text = format!("{rounded:.most$}");
    for _ in least..most {
        if text.ends_with('0') {
            text.pop();
        }
    }
    text.trim_end_matches('.').to_owned()
}

/// With the parts that the signs of its format ask for, in their order.
fn date(serial: f64, signs: &str) -> String {
    const CYCLE: i64 = 4 * 365 + 1;
    // Days since 1 March 1900, in cycles of four years that end on a leap day. 1900 had none.
    let days = (serial as i64).saturating_sub(61);
    let in_cycle = days.rem_euclid(CYCLE);
    let years = (in_cycle / 365).min(3);
    let in_year = in_cycle - 365 * years;
    let since_march = (5 * in_year + 2) / 153;
    let mut parts = [
        ('d', in_year - (153 * since_march + 2) / 5 + 1),
        ('m', (since_march + 2) % 12 + 1),
        (
            'y',
            1900 + 4 * days.div_euclid(CYCLE) + years + since_march / 10,
        ),
    ]
    .map(|(sign, number)| (signs.find(sign), number));
    parts.sort_unstable();
    dates::date(
        parts
            .into_iter()
            .filter_map(|(place, number)| place.and(Some(number))),
    )
}
