//! `[rules]` and `[rules.ALGORITHM]`.

use super::fault::{Fault, Result};
use super::value::{Field, Value};
use crate::keyword::{Keyword, canonical};
use crate::rules::{Algorithm, Choices, Rule};

const KEYS: [&str; 5] = ["successors", "ties", "goal-test", "count-goal", "duplicates"];

pub fn read(value: Value) -> Result<Choices> {
    let mut choices = Choices::default();
    for field in value.table("[rules] on a line, then ties = \"fifo\"")?.fields {
        let Some(table) = field.value.as_table() else {
            choices.general.push(rule(&field)?);
            continue;
        };
        let name = field.value.key;
        let algorithm = Algorithm::named(name)
            .ok_or_else(|| Fault::unknown("algorithm", name, Algorithm::words()).at(field.place))?;
        table.allow(&KEYS)?;
        for field in table.fields {
            let rule = rule(&field)?;
            if !rule.bears_on(algorithm) {
                return Err(Fault::new(format!("`{}` has no effect on {algorithm}", rule.key()), "remove this line")
                    .at(field.place));
            }
            choices.specific.push((algorithm, rule));
        }
    }
    Ok(choices)
}

fn rule(field: &Field) -> Result<Rule> {
    let value = field.value;
    match canonical(value.key).as_str() {
        "successors" => value.keyword().map(Rule::Successors),
        "ties" => value.keyword().map(Rule::Ties),
        "goal-test" => value.keyword().map(Rule::GoalTest),
        "count-goal" => value.boolean().map(Rule::CountGoal),
        "duplicates" => value.keyword().map(Rule::Duplicates),
        _ => Err(field.strayed().unwrap_or_else(|| Fault::unknown("rule", value.key, KEYS).at(field.place.clone()))),
    }
}
