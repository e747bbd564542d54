//! The mark of an answer that a teacher has held against its key. It goes through the same sum as any other.

use super::prices::Price;
use super::{Conclusion, Explanation, Mark, Mistake, Task, Verdict};

impl Task {
    /// The misconceptions that an answer to it can follow, the cheapest first.
    pub fn misconceptions(&self) -> Vec<Price> {
        let Self::Search(exercise) = self else {
            return Vec::new();
        };
        let replayed = exercise.replays().iter();
        let mistakes = replayed.map(|replay| replay.explanation.mistake);
        let mut prices: Vec<_> = mistakes
            .chain([Mistake::WrongStart])
            .filter_map(|mistake| exercise.marking.terms.prices.of(mistake))
            .collect();
        prices.sort_by_key(|price| (price.percent, price.mistake));
        prices.dedup();
        prices
    }
}

impl Mark {
    /// From the mark of the key, that of an answer which differs from it in these ways.
    ///
    /// The `wrong_rows` earn nothing. They are counted from 0, through the written rows of all its tables.
    pub fn less(&self, wrong_rows: &[usize], is_result_wrong: bool, price: Option<Price>) -> Self {
        let mut sum = self.sum.unwrap_or_default();
        let rows = self.transcripts.iter().flat_map(|table| &table.lines);
        for (index, row) in rows.filter(|row| !row.cells.is_empty()).enumerate() {
            if wrong_rows.contains(&index) {
                sum.work.choices = sum.work.choices.saturating_sub(row.work.choices);
                sum.work.values = sum.work.values.saturating_sub(row.work.values);
            }
        }
        sum.price = price;
        if is_result_wrong {
            sum.result = Conclusion::Wrong;
        }
        let verdict = if sum.score() < 1.0 {
            Verdict::Wrong
        } else {
            Verdict::Correct
        };
        Self {
            sum: Some(sum),
            explanations: Vec::from_iter(price.map(|price| Explanation::of(price.mistake))),
            ..Self::without_answer(verdict, Some(sum.score()), Vec::new())
        }
    }
}
