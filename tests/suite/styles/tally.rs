//! How the marks compare with the truth, in all and for each style.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use super::work::{Slip, Work};

/// The styles that are listed, from the one that fails most often.
const LISTED: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    RightAndSure,
    RightButDoubted,
    WrongButDoubted,
    WrongAndSure,
}

impl Outcome {
    pub fn of(work: &Work, mark: &Value) -> Self {
        let turn = mark["first_wrong_turn"].as_u64().map(|turn| turn as usize);
        let is_right = match work.slip {
            Slip::None => mark["verdict"] == "correct",
            Slip::Path | Slip::Cost => {
                mark["verdict"] == "wrong" && turn.is_none_or(|turn| turn >= work.last())
            }
            _ => mark["verdict"] == "wrong" && turn == work.wrong_turn,
        };
        match (is_right, mark["sure"] == true) {
            (true, true) => Self::RightAndSure,
            (true, false) => Self::RightButDoubted,
            (false, false) => Self::WrongButDoubted,
            (false, true) => Self::WrongAndSure,
        }
    }
}

#[derive(Default)]
pub struct Counts([usize; 4]);

impl Counts {
    pub fn of(&self, outcome: Outcome) -> usize {
        self.0[outcome as usize]
    }

    fn total(&self) -> usize {
        self.0.iter().sum()
    }

    pub fn percent_right_and_sure(&self) -> f64 {
        100.0 * self.of(Outcome::RightAndSure) as f64 / self.total() as f64
    }
}

#[derive(Default)]
pub struct Tally {
    pub all: Counts,
    by_style: BTreeMap<String, Counts>,
}

impl Tally {
    pub fn add(&mut self, style: &[String], outcome: Outcome) {
        self.all.0[outcome as usize] += 1;
        for choice in style {
            self.by_style.entry(choice.clone()).or_default().0[outcome as usize] += 1;
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut styles = Vec::from_iter(
            self.by_style
                .iter()
                .map(|(style, counts)| (style.as_str(), counts)),
        );
        styles.retain(|(_, counts)| counts.of(Outcome::RightAndSure) < counts.total());
        styles.sort_by(|a, b| {
            a.1.percent_right_and_sure()
                .total_cmp(&b.1.percent_right_and_sure())
        });
        styles.truncate(LISTED);
        writeln!(
            out,
            "answers  right+sure  right+doubted  wrong+doubted  WRONG+SURE"
        )?;
        for (style, counts) in styles.into_iter().chain([("ALL", &self.all)]) {
            let (total, share) = (counts.total(), counts.percent_right_and_sure());
            let [_, doubted, wrong, wrong_and_sure] = counts.0;
            writeln!(
                out,
                "{total:7}  {share:9.1}%  {doubted:13}  {wrong:13}  {wrong_and_sure:10}  {style}"
            )?;
        }
        Ok(())
    }
}
