//! What each question is called and is worth, and how the total is rounded.

/// The finest step. No total is shown with more decimals.
pub const HUNDREDTH: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub struct Scheme {
    pub title: Option<String>,
    /// The paragraphs at the top of the sheet.
    pub instructions: Vec<String>,
    pub questions: Vec<Question>,
    /// The mark of a right paper.
    pub out_of: f64,
    /// The total is a multiple of this.
    pub step: f64,
    /// Whether the students were given the questions' ids, and so may label their tables with them.
    pub has_labels: bool,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub id: String,
    pub points: f64,
    /// The teacher's paragraphs.
    pub text: Vec<String>,
    /// The lines and rows that state its problem, where they name enough states to pass for work.
    pub given: Vec<String>,
    /// Questions on one problem, with the same options, have the same number here.
    pub setting: usize,
}

impl Scheme {
    /// What is printed on the sheet, and so is no part of an answer.
    pub fn printed(&self) -> impl Iterator<Item = &String> {
        let of_questions = self
            .questions
            .iter()
            .flat_map(|question| question.text.iter().chain(&question.given));
        self.instructions.iter().chain(of_questions)
    }

    /// The share of the paper that these scores earn, one for each question.
    pub fn weigh(&self, scores: impl IntoIterator<Item = f64>) -> f64 {
        let points = || self.questions.iter().map(|question| question.points);
        points()
            .zip(scores)
            .map(|(points, score)| points * score)
            .sum::<f64>()
            / points().sum::<f64>()
    }

    /// The mark for a share of the paper, to the nearest step, halves up.
    pub fn total(&self, share: f64) -> f64 {
        if self.step <= HUNDREDTH || share >= 1.0 {
            return hundredths(share, self.out_of);
        }
        // A half that floating point has put a hair too low is still a half.
        let steps = (share * self.out_of / self.step + 0.5 + 1e-9).floor();
        ((steps * self.step * 1e6).round() / 1e6).min(self.out_of)
    }
}

/// A score in points, to two decimals. Only a right answer gets all of them.
pub fn hundredths(score: f64, out_of: f64) -> f64 {
    let most = (out_of * 100.0).round();
    if score < 1.0 {
        (score * most).round().min(most - 1.0) / 100.0
    } else {
        most / 100.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_go_up_and_no_total_passes_the_maximum() {
        let total = |points: f64, out_of: f64, step| {
            Scheme {
                out_of,
                step,
                ..Scheme::default()
            }
            .total(points / out_of)
        };
        assert_eq!(total(14.6, 20.0, 0.5), 14.5);
        assert_eq!(total(14.75, 20.0, 0.5), 15.0);
        assert_eq!(total(0.35, 20.0, 0.1), 0.4);
        assert_eq!(total(7.4, 7.5, 2.0), 7.5);
        assert_eq!(total(7.25, 7.25, 1.0), 7.25);
        assert_eq!(total(19.999, 20.0, HUNDREDTH), 19.99);
    }
}
