//! How a mark adds up, line by line, so that a student can redo the sum.

use super::feedback::Feedback;
use crate::base::lang::Lang;
use crate::document::{Document, NO_BREAK, Table, Text, TextRole};
use crate::judge::{Conclusion, Sum};

impl Feedback<'_> {
    pub(super) fn add_sum(self, document: &mut Document, sum: Sum) {
        let lang = self.lang;
        document.paragraph(lang.how_it_adds_up().marked(TextRole::New));
        if let Some(price) = sum.price {
            document.paragraph(lang.scored_under(lang.mistake(price.mistake)));
        }
        let header = [lang.sum_item(), lang.sum_working(), lang.sum_amount()];
        let points = if sum.has_table() {
            self.points(sum)
        } else {
            Vec::new()
        };
        document.table(Table::new(
            header,
            points.into_iter().chain(shares(lang, sum)),
        ));
    }

    fn points(self, sum: Sum) -> Vec<Vec<Text>> {
        let (lang, work) = (self.lang, sum.work);
        let [choices, values, faults, cells] = match self.search() {
            Some(_) => [
                lang.right_pops(),
                lang.right_entries(),
                lang.faulty_entries(),
                lang.bad_cells_and_pops(),
            ],
            None => [
                lang.right_moves(),
                lang.right_values(),
                lang.extra_rows(),
                lang.bad_cells(),
            ],
        };
        let counts = [
            (choices, work.choices, 1.0),
            (values, work.values, 1.0),
            (faults, work.faults, -1.0),
            (lang.waived_faults(), sum.waived, 1.0),
            (cells, work.bad_cells, -0.5),
        ];
        let line = |(what, count, each): (Text, usize, f64)| {
            let working = format!("{count} × {}", number(lang, each));
            vec![
                what,
                Text::word(working),
                number(lang, count as f64 * each).into(),
            ]
        };
        let mut lines: Vec<_> = counts
            .into_iter()
            .filter(|&(_, count, _)| count > 0)
            .map(line)
            .collect();
        let out_of = if sum.out_of > work.called_for {
            lang.out_of_right_work()
        } else {
            lang.out_of_own_work()
        };
        let total = lang.points_of(number(lang, sum.points()), sum.out_of);
        lines.push(vec![
            lang.table_points(),
            out_of,
            Text::word(total.to_string()),
        ]);
        lines
    }
}

fn shares(lang: Lang, sum: Sum) -> Vec<Vec<Text>> {
    let table = percent(lang, sum.table_percent());
    let result = percent(lang, sum.result_percent());
    let weighted = format!(
        "{} × {} ÷ {}",
        percent(lang, sum.table_weight()),
        number(lang, sum.points()),
        sum.out_of
    );
    let verdict = match sum.result {
        Conclusion::Right => lang.correct(),
        Conclusion::FollowsTheRule => lang.result_follows_the_rule(),
        Conclusion::Half => lang.result_is_half_right(),
        Conclusion::FollowsASlip => lang.result_follows_a_slip(),
        Conclusion::Wrong => lang.result_is_not_right(),
    };
    let mut lines = vec![
        vec![
            lang.table_share(),
            if sum.has_table() {
                Text::word(weighted)
            } else {
                lang.no_table()
            },
            table.as_str().into(),
        ],
        vec![lang.result_share(), verdict, result.as_str().into()],
    ];
    let mut working = Text::from(format!("{table} + {result}"));
    if sum.is_result_only {
        lines.remove(0);
        working = Text::default();
    }
    if let Some(price) = sum.price {
        let lost = percent(lang, price.percent.into());
        lines.push(vec![
            lang.price_of(lang.mistake(price.mistake)),
            Text::default(),
            format!("−{lost}").into(),
        ]);
        working += format!(" − {lost}");
        if sum.score() == 0.0 {
            working += Text::from(", ") + lang.at_least_zero();
        }
    }
    let total = Text::from(percent(lang, 100.0 * sum.score()));
    lines.push(vec![
        lang.whole_mark().marked(TextRole::New),
        working,
        total.marked(TextRole::New),
    ]);
    lines
}

/// To two decimals at most, with a true minus sign.
pub(super) fn number(lang: Lang, number: f64) -> String {
    lang.decimal((number * 100.0).round() / 100.0 + 0.0)
        .replace('-', "−")
}

fn percent(lang: Lang, percent: f64) -> String {
    number(lang, percent) + if lang == Lang::Fr { NO_BREAK } else { "" } + "%"
}
