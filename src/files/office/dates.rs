//! What was typed in a cell that a spreadsheet has taken for a date or a time.
//!
//! Where that cannot be known, the likeliest text ends with U+FFFD.

pub const UNSURE: char = char::REPLACEMENT_CHARACTER;

/// From its day, month and year, in the order that the cell shows them.
///
/// `1-3-7`, `1/3/07` and `1.3.2007` are stored alike, and a year that was not typed is made up.
pub fn date(numbers: impl Iterator<Item = i64>) -> String {
    let numbers: Vec<_> = numbers.map(|number| (number % 100).to_string()).collect();
    format!("{}{UNSURE}", numbers.join("-"))
}

/// `7:10` and `7:10:0` are stored alike, so only a cell that shows no seconds tells them apart.
pub fn time(seconds: f64, is_hours_and_minutes: bool) -> String {
    let whole = seconds.round() as i64;
    let text = format!("{}:{}", whole / 3600, whole / 60 % 60);
    match whole % 60 {
        0 if is_hours_and_minutes => text,
        0 => format!("{text}{UNSURE}"),
        seconds => format!("{text}:{seconds}{UNSURE}"),
    }
}

pub fn numbers(text: &str) -> impl DoubleEndedIterator<Item = i64> {
    text.split(|sign: char| !sign.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
}

/// From `2007-03-01T00:00:00`, with the day first.
pub fn iso_date(text: &str) -> String {
    date(numbers(text.split('T').next().unwrap_or_default()).rev())
}
